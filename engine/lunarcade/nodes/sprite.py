"""Nodes that fill their rectangle with an image or a colour."""

from enum import Enum

from lunarcade.assets.images import PLAIN_WHITE, Image
from lunarcade.assets.library import AssetName, current_assets
from lunarcade.core import table
from lunarcade.core.geometry import BLACK, Pair
from lunarcade.core.node import Node
from lunarcade.core.row import flag
from lunarcade.core.scene import Layer


class Blend(Enum):
    """How a node's pixels meet those behind them."""

    NORMAL = "normal"
    ADD = "add"  # brightens, for fire and light


class Drawn(Node):
    """A node that draws something itself."""

    _adds_light: bool = flag(table.ADDITIVE, "")

    @property
    def blend(self) -> Blend:
        return Blend.ADD if self._adds_light else Blend.NORMAL

    @blend.setter
    def blend(self, blend: Blend) -> None:
        self._adds_light = Blend(blend) is Blend.ADD

    def _show_image(self, image_id: int) -> None:
        table.image_cells[self._table_row] = image_id
        table.touched[table.IMAGE] = 1


def load_image(image: Image | AssetName) -> Image:
    """Return an image, loading it from the running game's assets if it is a name."""
    return image if isinstance(image, Image) else current_assets().image(image)


class Sprite(Drawn):
    """An image, centred on its position. It stretches if `content_size` is changed."""

    _shown_image: Image | None = None

    flip_x: bool = flag(table.FLIP_X, "Mirrors the image left to right, but not the children.")
    flip_y: bool = flag(table.FLIP_Y, "Mirrors the image top to bottom, but not the children.")

    def __init__(
        self,
        image: Image | AssetName | None = None,
        *,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(position=position, name=name)
        self.anchor = 0.5, 0.5
        if image is not None:
            self.image = image

    @property
    def image(self) -> Image | None:
        """What is shown. Assign an image or an asset's name; the sprite takes its size."""
        return self._shown_image

    @image.setter
    def image(self, image: Image | AssetName | None) -> None:
        shown = self._shown_image = None if image is None else load_image(image)
        self._write_pair(table.SIZE, shown.size if shown else (0, 0))
        self._show_image(shown._id if shown and min(shown.size) else 0)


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
        self._show_image(PLAIN_WHITE._id)
