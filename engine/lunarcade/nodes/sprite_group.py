"""Many sprites whose rows follow one another, so that NumPy can view them as arrays."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lunarcade.assets.arcade_textures import ArcadeTexture
from lunarcade.assets.images import Image
from lunarcade.assets.library import AssetName
from lunarcade.core import table
from lunarcade.core.attachments import LateRank
from lunarcade.core.errors import NodeError
from lunarcade.core.geometry import Affine, Pair
from lunarcade.core.node import Node
from lunarcade.drawing.drawn import load_image
from lunarcade.nodes.sprite import Sprite


class _Member(Sprite):
    def _affine_to_parent(self) -> Affine:
        degrees, other = self.rotation_skew
        if degrees != other:  # the array has only the first of a rotation's two halves
            self.rotation = degrees
        return super()._affine_to_parent()


class _Lease:
    """The base of an array. It holds the sprites, so that their rows cannot go to other nodes."""

    def __init__(self, view: NDArray[np.float64], sprites: tuple[Sprite, ...]) -> None:
        self.__array_interface__, self.sprites = view.__array_interface__, sprites


class _Column:
    def __init__(self, column: int, halves: slice | int, doc: str) -> None:
        self._column, self._halves, self.__doc__ = column, halves, doc

    def __get__(self, group: "SpriteGroup", owner: type) -> NDArray[np.float64]:
        return self if group is None else group._view(self._column)[:, self._halves]

    def __set__(self, group: "SpriteGroup", values: ArrayLike) -> None:
        group._view(self._column)[:, self._halves] = values
        group._settle(self._column)


class SpriteGroup(Node):
    """A node with a fixed number of sprites as its children, and arrays of their state.

    The arrays are views: a write to one is a write to the sprites, and the other way round.
    """

    _late_rank = LateRank.EFFECTS

    positions = _Column(table.POSITION, slice(None), "An (x, y) for each sprite.")
    scales = _Column(table.SCALE, slice(None), "A horizontal and a vertical scale for each.")
    rotations = _Column(table.ROTATION, 0, "Degrees clockwise for each.")
    opacities = _Column(table.OPACITY, 0, "For each, from 0 (invisible) to 1.")

    def __init__(
        self,
        image: Image | AssetName | ArcadeTexture,
        count: int,
        *,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(position=position, name=name)
        if not isinstance(count, int | np.integer) or count < 0:
            raise NodeError(f"a group has a whole number of sprites, 0 or more; got {count!r}")
        shown = load_image(image)
        if count:
            table.line_up(int(count))
        self._members: tuple[Sprite, ...] = tuple(_Member(shown) for _ in range(count))
        for sprite in self._members:
            self.add_child(sprite)
        #: For each column that has been viewed: the view, and its bits when last drawn.
        self._views: dict[int, tuple[NDArray[np.float64], NDArray[Any]]] = {}

    @property
    def sprites(self) -> tuple[Sprite, ...]:
        """The sprites, in the order of the arrays."""
        return self._members

    def _view(self, column: int) -> NDArray[np.float64]:
        if column not in self._views:
            first = self._members[0]._table_row if self._members else 0
            rows = table.pairs[column, first : first + len(self._members)]
            view = np.asarray(_Lease(rows, self._members))
            self._views[column] = view, view.view(np.int64).copy()
        table.touched[column] = 1
        return self._views[column][0]

    def _take_late_step(self, dt: float) -> None:
        """Notice what was written through an array that the game has kept."""
        for column, (view, seen) in self._views.items():
            if not np.array_equal(view.view(np.int64), seen):
                self._settle(column)

    def _settle(self, column: int) -> None:
        view, seen = self._views[column]
        if column == table.ROTATION:
            view[:, 1] = view[:, 0]
        elif column == table.OPACITY:
            np.fmin(np.fmax(view, 0), 1, out=view)
        seen[:], table.touched[column] = view.view(np.int64), 1
