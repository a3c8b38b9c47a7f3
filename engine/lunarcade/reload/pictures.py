"""Put saved images and sheets into the sprites that show them, and drop other cached assets."""

from collections.abc import Collection, Iterator
from pathlib import Path

from lunarcade.assets.images import Cut, Image, atlases, images_by_id, read_image
from lunarcade.assets.library import Assets
from lunarcade.assets.sheets import SheetLayout
from lunarcade.core import table
from lunarcade.core.errors import AssetError
from lunarcade.core.geometry import Size
from lunarcade.core.lifecycle import parents_first
from lunarcade.game.game import Game
from lunarcade.nodes.sprite import Sprite


def libraries(game: Game) -> list[Assets]:
    return [game.director._services[Assets], *(mod.services[Assets] for mod in game._mods.loaded())]


def refresh_assets(game: Game, saved: Collection[Path]) -> None:
    """Read again what is in `saved`, which are real paths, or now comes from another file."""
    sizes = {image: image._design_size for image in images_by_id.values()}
    try:
        for assets in libraries(game):
            for image, was in list(assets.image_files.items()):
                path = _file_for(assets, image.name)
                if path is not None and (path != was or path.resolve() in saved):
                    _repaint(image, read_image(path, image.name))
                    assets.image_files[image] = path
            _refresh_documents(assets, saved)
            assets._fonts.clear()
            assets._sounds.clear()
    finally:
        _fit_sprites(
            game, {each: size for each, size in sizes.items() if each._design_size != size}
        )


def _file_for(assets: Assets, name: str) -> Path | None:
    try:
        path = assets.locate(name, "file")
    except AssetError:
        return None
    return path if path.is_file() else None


def _parts(image: Image) -> list[Image]:
    return [part for part in images_by_id.values() if part._whole is image]


def _repaint(image: Image, saved: Image) -> None:
    image._own_pixels, image.size = saved._pixels, saved.size
    _upload_again(image)
    for part in _parts(image):
        if part._own_pixels is not None and part._cut is not None:
            part._own_pixels = part._cut.apply(saved._pixels)
        _upload_again(part)


def _upload_again(image: Image) -> None:
    table.touched[table.IMAGE] = 1
    for atlas in atlases:
        atlas.forget(image)


def _refresh_documents(assets: Assets, saved: Collection[Path]) -> None:
    """A sheet's layout changes in place. The rest are read again when they are next asked for."""
    for key, layout in list(assets._documents.items()):
        name, read = key
        if not isinstance(layout, SheetLayout):
            del assets._documents[key]
        elif (path := _file_for(assets, name)) and path.resolve() in saved and callable(read):
            new = read(assets, name)
            moves = {
                cut: new.cuts[frame] for frame, cut in layout.cuts.items() if frame in new.cuts
            }
            for image in list(assets.image_files):
                if image.name == assets.image_key(layout.image):
                    _move_frames(image, moves)
            for field in "cuts", "anchors", "triangles":
                getattr(layout, field).clear()
                getattr(layout, field).update(getattr(new, field))
            assets._documents[key] = layout._replace(image=new.image)


def _move_frames(sheet: Image, moves: dict[Cut, Cut]) -> None:
    for part in _parts(sheet):
        if part._cut is not None and (cut := moves.get(part._cut)) is not None:
            part._cut, part.size = cut, Size(cut.full_width, cut.full_height)
            if part._own_pixels is not None:
                part._own_pixels = cut.apply(sheet._pixels)
            _upload_again(part)
    sheet._crops = None


def _fit_sprites(game: Game, old_sizes: dict[Image, Size]) -> None:
    """A sprite takes its image's new size, unless it was given another."""
    for sprite in _sprites(game) if old_sizes else ():
        if (image := sprite._shown_image) in old_sizes:
            size, old = sprite.content_size, old_sizes[image]
            sprite._take_size_of(image)
            if size != old:
                sprite.content_size = size
            sprite._cut_to_quads(sprite._cutout_quads)


def _sprites(game: Game) -> Iterator[Sprite]:
    for link in game.script_engine._links:
        if link.node._tree_parent is None:
            yield from (node for node in parents_first(link.node) if isinstance(node, Sprite))
