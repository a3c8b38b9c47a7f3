"""A rounded rectangle, filled or as an outline, that is smooth at any scale."""

import math
from functools import lru_cache

import numpy as np
import PIL.Image

from lunarcade.assets.images import Image
from lunarcade.core import table
from lunarcade.core.accounts import as_the_game
from lunarcade.core.geometry import WHITE, Pair, clamp
from lunarcade.drawing.drawn import Drawn, Quads

_LARGEST_RADIUS = 128  # pixels; a larger corner is stretched
_CELLS = np.array([
    [(column + right, 4 + row + top) for top in (0, 1) for right in (0, 1)]
    for row in range(3) for column in range(3)
])  # fmt: skip


class Plate(Drawn):
    """Fills its `content_size`, from its bottom left. A `border` above 0 leaves it hollow."""

    _follows_scale = True
    _made: tuple[object, Quads] | None = None
    _form: tuple[float, float] | None = None

    def __init__(self, color: Pair = WHITE, radius: float = 8, border: float = 0) -> None:
        super().__init__()
        self.color = color
        self.shape(radius, border)

    def shape(self, radius: float, border: float) -> None:
        if (radius, border) != self._form:
            self.radius, self.border = self._form = radius, border
            self._store_image_id(table.MANY_QUADS)

    def _drawn_quads(self, density: float) -> Quads:
        wanted = self.content_size, self.radius, self.border, density, self._zoom_now()
        if self._made is None or self._made[0] != wanted:
            self._made = wanted, self._make_quads(density * wanted[-1])
        return self._made[1]

    def _zoom_now(self) -> float:
        return round(abs(math.prod(node.scale_x for node in self._lineage())), 1)

    def _make_quads(self, density: float) -> Quads:
        width, height = self.content_size
        radius = clamp(self.radius, 0, min(width, height) / 2)
        pixels = math.ceil(clamp(radius * density - 0.01, 1, _LARGEST_RADIUS))
        border = (
            round(clamp(self.border / radius * pixels, 1, pixels)) if self.border and radius else 0
        )
        image = _corners(pixels, border)
        # A clear pixel lies all round the picture, so that the straight edges are smooth too.
        rim, side = radius / pixels, 2 * pixels + 4
        xs, ys = ((-rim, radius, length - radius, length + rim) for length in (width, height))
        cuts = 0, (pixels + 1) / side, (pixels + 3) / side, 1
        return Quads(_cells(xs, ys), _cells(cuts, cuts), np.full(9, image._id), [image])


def _cells(xs: Pair, ys: Pair) -> np.ndarray:
    return np.array([*xs, *ys], float).take(_CELLS)


@lru_cache(64)
def _corners(radius: int, border: int) -> Image:
    """Return four quarter circles, with two straight pixels between them."""
    along = np.maximum(np.abs(np.arange(2 * radius + 4) - radius - 1.5) - 1, 0)
    depth = radius + 0.5 - np.hypot(*np.meshgrid(along, along))
    cover = np.clip(depth, 0, 1) - (np.clip(depth - border, 0, 1) if border else 0)
    picture = PIL.Image.new("RGBA", cover.shape, "white")
    picture.putalpha(PIL.Image.fromarray((cover * 255).round().astype(np.uint8)))
    with as_the_game():
        image = Image(picture, "plate")
    image._sharp = False
    return image
