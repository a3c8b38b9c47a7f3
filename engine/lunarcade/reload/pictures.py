"""Put saved images and sheets into the sprites that show them, and drop other cached assets."""

from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path

import PIL.Image

from lunarcade.actions import frames
from lunarcade.assets.images import Cut, Image, atlases, images_by_id, read_image
from lunarcade.assets.library import Assets
from lunarcade.assets.sheets import Sheet, SheetLayout
from lunarcade.assets.tiles import keyed
from lunarcade.core.errors import AssetError
from lunarcade.core.geometry import Pair, Size
from lunarcade.core.lifecycle import parents_first
from lunarcade.core.node import Node
from lunarcade.game.game import Game
from lunarcade.nodes.parallax import Backdrop
from lunarcade.nodes.sprite import Sprite
from lunarcade.nodes.tile_map import TileMap
from lunarcade.reload.outcome import Outcome
from lunarcade.ui import looks


def libraries(game: Game) -> list[Assets]:
    return [game.director._services[Assets], *(mod.services[Assets] for mod in game._mods.loaded())]


def is_in_use(game: Game, real: Path) -> bool:
    return any(path.resolve() == real for assets in libraries(game) for path in assets.located)


def refresh_assets(game: Game, saved: Collection[Path]) -> Outcome:
    """Read again what is in `saved`, which are real paths, or now comes from another file."""
    sizes = {image: image._design_size for image in images_by_id.values()}
    others = {path for path in saved if is_in_use(game, path)}
    repainted: list[Image] = []
    try:
        for assets in libraries(game):
            assets.before_change()
            for image, was in list(assets.image_files.items()):
                path = _file_for(assets, image.name)
                if path is not None and (path != was or path.resolve() in saved):
                    if (pixels := read_image(path, image.name)._pixels) != image._pixels:
                        repainted += _repaint(image, pixels)
                    assets.image_files[image] = path
                    others.discard(path.resolve())
            repainted += _refresh_documents(assets, saved, others)
            assets._fonts.clear()
            assets._sounds.clear()
    finally:
        repainted += _repaint_copies(game, set(repainted))
        _fit_sprites(
            game, {each: size for each, size in sizes.items() if each._design_size != size}
        )
    outcome = Outcome(changed=bool(repainted))
    if others:
        outcome.advise("it takes effect when the game next loads it")
    return outcome


def _file_for(assets: Assets, name: str) -> Path | None:
    try:
        path = assets.locate(name, "file")
    except AssetError:
        return None
    return path if path.is_file() else None


def _parts(image: Image) -> list[Image]:
    return [part for part in images_by_id.values() if part._whole is image]


def _repaint(image: Image, pixels: PIL.Image.Image) -> list[Image]:
    """Return the image and its parts."""
    image._own_pixels, image.size = pixels, Size(*pixels.size)
    _upload_again(image)
    for part in (parts := _parts(image)):
        if part._own_pixels is not None and part._cut is not None:
            part._own_pixels = part._cut.apply(pixels)
        _upload_again(part)
    return [image, *parts]


def _repaint_copies(game: Game, changed: set[Image]) -> list[Image]:
    """Make again the tiles that have a colour key, and the grey images of disabled widgets."""
    copies: list[Image] = []
    for node in _nodes(game) if changed else ():
        if isinstance(node, TileMap):
            for copy, clear in _keyed_images(node):
                original = node._map_assets.image(copy.name)
                if original in changed and original is not copy:
                    copies += _repaint(copy, keyed(original, clear)._pixels)
    for original in changed.union(copies).intersection(looks._greys):
        copies += _repaint(looks._greys[original], original._pixels.convert("LA").convert("RGBA"))
    return copies


def _keyed_images(tiles: TileMap) -> Iterator[tuple[Image, Pair | None]]:
    """Yield the images of a map's tilesets and image layers, each with its transparent colour."""
    for first, sheet in tiles._map_kinds._sheets.items():
        yield sheet, tiles._map_file.tilesets[first][0].transparent_color
    for file, layer in tiles._map_layers:
        if clear := getattr(file.about, "transparent_color", None):
            backdrops = (child for child in layer.children if isinstance(child, Backdrop))
            yield from ((each._backdrop_image, clear) for each in islice(backdrops, 1))


def _upload_again(image: Image) -> None:
    for atlas in atlases:
        atlas.forget(image)


def _refresh_documents(assets: Assets, saved: Collection[Path], others: set[Path]) -> list[Image]:
    """A sheet's layout changes in place. The rest are read again when they are next asked for.

    Return the frames that have moved, and take the sheets out of `others`.
    """
    moved: list[Image] = []
    for key, layout in list(assets._documents.items()):
        name, read = key
        if not isinstance(layout, SheetLayout):
            del assets._documents[key]
            continue
        sheets = [
            each for each in assets.image_files if each.name == assets.image_key(layout.image)
        ]
        if (path := _file_for(assets, name)) and path.resolve() in saved and callable(read):
            new = read(assets, name)
            moves = {
                cut: new.cuts[frame] for frame, cut in layout.cuts.items() if frame in new.cuts
            }
            for image in sheets:
                moved += _move_frames(image, moves)
            if (layout.cuts.keys(), layout.anchors, layout.image) == (
                new.cuts.keys(),
                new.anchors,
                new.image,
            ):
                others.discard(path.resolve())
            for field in "cuts", "anchors", "triangles":
                getattr(layout, field).clear()
                getattr(layout, field).update(getattr(new, field))
            assets._documents[key] = layout._replace(image=new.image)
        for image in sheets if layout.triangles else ():
            moved += _cut_polygons(Sheet(name, layout, image))
    return moved


def _move_frames(sheet: Image, moves: dict[Cut, Cut]) -> list[Image]:
    moved = []
    for part in _parts(sheet):
        if part._cut is not None and (cut := moves.get(part._cut, part._cut)) != part._cut:
            part._cut, part.size = cut, Size(cut.full_width, cut.full_height)
            if part._own_pixels is not None:
                part._own_pixels = cut.apply(sheet._pixels)
            _upload_again(part)
            moved.append(part)
    sheet._crops = None
    return moved


def _cut_polygons(sheet: Sheet) -> list[Image]:
    """Take the neighbours out of the frames that were packed as polygons, and return those."""
    names = {sheet._layout.cuts[name]: name for name in sheet._layout.triangles}
    changed = []
    for part in _parts(sheet._image):
        if part._own_pixels is not None and part._cut is not None and part._cut in names:
            pixels = sheet._cut_polygon(names[part._cut])._pixels
            if pixels != part._own_pixels:
                part._own_pixels = pixels
                _upload_again(part)
                changed.append(part)
    return changed


def _fit_sprites(game: Game, old_sizes: dict[Image, Size]) -> None:
    """A sprite takes its image's new size, unless it was given another."""
    if old_sizes:
        frames.measure_again()
    for sprite in _nodes(game) if old_sizes else ():
        if isinstance(sprite, Sprite) and (image := sprite._shown_image) in old_sizes:
            size, old = sprite.content_size, old_sizes[image]
            sprite._take_size_of(image)
            if size != old:
                sprite.content_size = size
            sprite._cut_out(sprite._sprite_cutout)


def _nodes(game: Game) -> Iterator[Node]:
    for link in game.script_engine._links:
        if link.node._tree_parent is None:
            yield from parents_first(link.node)
