"""Give quads their texture coordinates, from a table of where each image lies."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lunarcade.drawing.choice import Selector
from lunarcade.drawing.quads import FLIPS, REPEATS, QuadStore

if TYPE_CHECKING:
    from lunarcade.backend.atlas import Page

#: Left, bottom, right and top.
Box = tuple[float, float, float, float]

#: For each pair of flips, the sides of a box at which a quad's first corner lies, and its last.
_FIRST = np.tile([[0, 1], [2, 1], [0, 3], [2, 3]], 4)
_LAST = _FIRST[::-1]


class Material(NamedTuple):
    page: "Page"
    sharp: bool  # whether its pixels are left so
    repeated: Box | None = None  # the image that starts again where a quad goes past it


class ImageTable:
    """It only grows. Whoever moves an image starts another."""

    def __init__(self) -> None:
        self.materials: list[Material] = []
        self._numbers: dict[Material, int] = {}
        # In the order of the ids. Id 0 is no image, and the last is above every other.
        self.ids = np.array([0, np.iinfo(np.int64).max])
        self._boxes = np.zeros((2, 4), np.float32)
        self._material_of = np.zeros(2, np.intp)
        self._starts = self._spans = np.zeros((8, 8), np.float32)  # for each image and flip

    def add(self, entries: Iterable[tuple[int, Material, Box]]) -> None:
        ids, materials, boxes = zip(*entries, strict=True)
        order = (joined := np.append(self.ids, ids)).argsort(kind="stable")
        self.ids = joined.take(order)
        self._material_of = np.append(self._material_of, [*map(self._number, materials)])[order]
        self._boxes = np.concatenate([self._boxes, np.array(boxes, np.float32)]).take(order, 0)
        self._starts = self._boxes.take(_FIRST, 1).reshape(-1, 8)
        self._spans = self._boxes.take(_LAST, 1).reshape(-1, 8) - self._starts

    def write(self, quads: QuadStore, at: Selector, out: "Textured") -> bool:
        """Return False, having written nothing, if an image is not in the table."""
        ids, manners = quads.images[at], quads.manners[at]
        entries = self.ids.searchsorted(ids)
        if np.count_nonzero(self.ids.take(entries) != ids):
            return False
        variants = 4 * entries + (manners & FLIPS)
        coordinates = self._spans.take(variants, 0)
        coordinates *= quads.parts.view("V32")[:, 0][at].view(np.float32).reshape(-1, 8)
        coordinates += self._starts.take(variants, 0)
        materials = self._material_of.take(entries)
        for quad in (manners >= REPEATS).nonzero()[0].tolist():
            if ids[quad]:
                box = tuple(self._boxes[entries[quad]].tolist())
                materials[quad] = self._number(
                    self.materials[materials[quad]]._replace(repeated=box)
                )
        out.coordinates.view("V32")[at], out.materials[at] = coordinates.view("V32"), materials
        return True

    def _number(self, material: Material) -> int:
        if material not in self._numbers:
            self._numbers[material] = len(self.materials)
            self.materials.append(material)
        return self._numbers[material]


class Textured:
    """For each quad of a store: the coordinates of its corners, and its place in `materials`."""

    def __init__(self, table: ImageTable, size: int) -> None:
        self.table = table
        self.coordinates, self.materials = np.zeros((size, 8), np.float32), np.zeros(size, np.intp)
