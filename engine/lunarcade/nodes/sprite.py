"""Nodes that fill their rectangle with an image or a colour."""

from collections.abc import Iterable, Sequence
from typing import Any

from lunarcade.assets.arcade_textures import ArcadeTexture
from lunarcade.assets.images import PLAIN_WHITE, Image, images_by_id
from lunarcade.assets.library import AssetName
from lunarcade.core import table
from lunarcade.core.geometry import BLACK, Pair
from lunarcade.core.node import Node, overrides
from lunarcade.core.row import flag
from lunarcade.core.scene import Layer
from lunarcade.drawing.cutouts import Cutout, quads_of
from lunarcade.drawing.drawn import Drawn, load_image, parts_of_image

_anchors, _sizes = table.cells[table.ANCHOR], table.cells[table.SIZE]
_OWN_LOOK = (
    "image", "flip_x", "flip_y", "content_size", "_take_size_of", "_id_for_table", "_drawn_quads",
    "_store_image_id",
)  # fmt: skip


class Sprite(Drawn):
    """An image, centred on its position. It stretches if `content_size` is changed."""

    _assigned_image: Image | None = None
    _sprite_cutout: Cutout | None = None

    flip_x: bool = flag(table.FLIP_X, "Mirrors the image left to right, but not the children.")
    flip_y: bool = flag(table.FLIP_Y, "Mirrors the image top to bottom, but not the children.")

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls._class_traits |= 0 if overrides(cls, _OWN_LOOK) else table.PLAIN_SPRITE

    def __init__(
        self,
        image: Image | AssetName | ArcadeTexture | None = None,
        *,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(position=position, name=name)
        cell = self._table_cell
        _anchors[cell] = _anchors[cell + 1] = 0.5
        if image is not None:
            self.image = image

    @staticmethod
    def _of(image: Image) -> "Sprite":
        """Return `Sprite(image)` in a third of the time, by doing without what subclasses need."""
        sprite = Node.__new__(Sprite)
        sprite._assigned_image, cell = image, sprite._table_cell
        _anchors[cell] = _anchors[cell + 1] = 0.5
        width, height = _sizes[cell], _sizes[cell + 1] = image._design_size
        table.image_cells[sprite._table_row] = image._id if width and height else 0
        return sprite

    @property
    def _shown_image(self) -> Image | None:
        """Lua and animations write the image column of a plain sprite, and keep the image alive."""
        image, shown = self._assigned_image, table.image_cells[self._table_row]
        if shown > 0 and (image is None or image._id != shown):
            image = self._assigned_image = images_by_id.get(shown, image)
        return image

    @property
    def image(self) -> Image | None:
        """What is shown. Assign an image or an asset's name; the sprite takes its size."""
        return self._shown_image

    @image.setter
    def image(self, image: Image | AssetName | ArcadeTexture | None) -> None:
        shown = self._assigned_image = None if image is None else load_image(image)
        self._take_size_of(shown)
        self._write_image_column(shown)

    def _take_size_of(self, image: Image | None) -> None:
        cell = self._table_cell
        _sizes[cell], _sizes[cell + 1] = (0, 0) if image is None else image._design_size
        table.touched[table.SIZE] = 1

    def _id_for_table(self, image: Image) -> int:
        return image._id if self._sprite_cutout is None else table.MANY_QUADS

    def _load_frames_ahead(self, frames: Iterable[Image | AssetName]) -> tuple[Image, ...]:
        return tuple(map(load_image, frames))

    def _cut_out(self, cutout: Cutout | None) -> None:
        before, self._sprite_cutout = self._sprite_cutout, cutout
        if before and cutout and table.image_cells[self._table_row] == table.MANY_QUADS:
            self._store_image_id(table.MANY_QUADS)
            return
        is_plain = cutout is None and self._class_traits & table.PLAIN_SPRITE != 0
        self._set_trait(table.PLAIN_SPRITE, is_plain)
        self._write_image_column(self._shown_image)

    def _write_image_column(self, shown: Image | None) -> None:
        self._store_image_id(0 if shown is None or 0 in shown.size else self._id_for_table(shown))

    @classmethod
    def _prepare_quads(cls, nodes: Sequence["Sprite"], density: float) -> None:
        if not (nodes := [node for node in nodes if node._sprite_cutout]):
            return
        parts, counts = quads_of([node._sprite_cutout for node in nodes])  # type: ignore[misc]
        sizes = table.pairs[table.SIZE].take([node._table_row for node in nodes], 0)
        corners, start = parts * sizes.repeat(4 * counts, 0).reshape(-1, 4, 2), 0
        for node, end in zip(nodes, counts.cumsum().tolist(), strict=True):
            image: Image = node._assigned_image  # type: ignore[assignment]
            node._prepared_quads = parts_of_image(corners[start:end], parts[start:end], image)
            start = end


Sprite._class_traits |= table.PLAIN_SPRITE


class LayerColor(Layer, Drawn):
    """A rectangle of one colour, the size of the screen unless given another.

    A fourth channel in `color` sets the opacity, from 0 to 255.
    """

    def __init__(
        self,
        color: Pair = BLACK,
        size: Pair | None = None,
        *,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(position=position, name=name)
        self.color = color
        if len(color) == 4:
            self.opacity = color[3] / 255
        if size is not None:
            self.content_size = size
        self._store_image_id(PLAIN_WHITE._id)
