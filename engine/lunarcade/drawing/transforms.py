"""Where the nodes of a tree lie, in design coordinates.

Points are complex numbers here: one array then holds both x and y, and a linear map is the pair
of numbers to which it sends the two axes.
"""

from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from lunarcade.core import table
from lunarcade.core.geometry import Affine, Rect
from lunarcade.drawing.choice import Choice, Mask, Selector
from lunarcade.drawing.snapshot import Snapshot
from lunarcade.drawing.tree import Tree

Points = NDArray[np.complex128]


class PixelGrid(NamedTuple):
    """How design coordinates fall on the target's pixels."""

    view: Rect  # what the target shows
    density: float  # pixels per design unit


class Transforms:
    def __init__(self, tree: Tree, state: Snapshot, view: Rect) -> None:
        self._tree, self._state = tree, state
        arrays = np.zeros((12, tree.size), complex)
        self.x_axes, self.y_axes, self.origins = arrays[0], arrays[1], arrays[2]
        # In the parent's space. The shift leads from a node's position to its origin.
        self._own_x, self._own_y, self._shifts = arrays[3], arrays[4], arrays[5]
        # From its origin to each corner of its image. NumPy is slow along an axis of four.
        self._offsets = arrays[6:10]
        # The image shows if its origin is no further from the first than the second, on each axis.
        self._middles, self._reaches = arrays[10], arrays[11]
        self.x_axes[0] = self._own_x[0] = 1
        self.y_axes[0] = self._own_y[0] = 1j
        self._half_view = complex(view.width, view.height) / 2
        self._mid_view = complex(view.x, view.y) + self._half_view
        self._upright = True  # whether no branch is scaled, turned or skewed

    def reshape(self, changed: Choice) -> Choice:
        """Work out all that does not depend on positions. Return the nodes that this reached."""
        self._shape_in_parent(changed.at)
        steps, reached = self._tree.descend(changed)
        self._upright = False
        for step in steps:
            self._orient(step)
        self._upright = not np.count_nonzero(self.are_tilted(self._tree.branches))
        x_axes, y_axes = self._orient(at := reached.at)
        sizes = self._state.columns[table.SIZE][at]
        across, up = x_axes * sizes.real, y_axes * sizes.imag
        self._offsets[1][at], self._offsets[2][at] = across, up
        self._offsets[3][at] = diagonal = across + up
        self._middles[at] = self._mid_view - diagonal * 0.5
        extent = (abs(across.view(float)) + abs(up.view(float))) * 0.5
        self._reaches[at] = extent.view(complex) + self._half_view
        return reached

    def move(self, changed: Choice) -> Choice:
        """Work out the origins. Return the nodes that this reached."""
        steps, reached = self._tree.descend(changed)
        positions = self._state.columns[table.POSITION]
        for at in *steps, reached.at:
            parents, origins = self._tree.parents[at], positions[at] + self._shifts[at]
            if not self._upright:
                origins = mapped(origins, self.x_axes.take(parents), self.y_axes.take(parents))
            origins += self.origins.take(parents)
            self.origins[at] = origins
        return reached

    def write_corners(self, at: Selector, corners: NDArray[np.complex64]) -> None:
        """A quad's corners are bottom left, bottom right, top left, top right."""
        rows = corners[at]
        np.add(self.origins[at], self._offsets[:, at], out=rows.T, casting="same_kind")
        corners[at] = rows

    def are_out_of_view(self, at: Selector) -> Mask:
        apart = abs((self.origins[at] - self._middles[at]).view(float))
        return cast(Mask, (apart > self._reaches[at].view(float)).view(np.uint16).astype(bool))

    def are_tilted(self, at: Selector) -> Mask:
        """Whether each is scaled, turned or skewed."""
        return cast(Mask, (self.x_axes[at] != 1) | (self.y_axes[at] != 1j))

    def matrix(self, slot: int) -> Affine:
        x, y, origin = self.x_axes.item(slot), self.y_axes.item(slot), self.origins.item(slot)
        return Affine(x.real, x.imag, y.real, y.imag, origin.real, origin.imag)

    def _shape_in_parent(self, at: Selector) -> None:
        scale, turn, skew, anchor, size = (
            self._state.columns[column][at] for column in range(table.SCALE, table.SIZE + 1)
        )
        x_axes, y_axes = scale.real.astype(complex), np.zeros(len(scale), complex)
        y_axes.imag = scale.imag
        pivots = anchor.view(float) * size.view(float)
        is_turned, is_skewed = _any(turn), _any(skew)
        if is_turned:
            spin = _clockwise(turn.imag)
            x_axes *= spin
            y_axes *= _clockwise(turn.real) if np.count_nonzero(turn.real != turn.imag) else spin
        if is_skewed:
            along_x, along_y = np.tan(np.radians(skew.real)), np.tan(np.radians(skew.imag))
            x_axes, y_axes = x_axes + y_axes * along_y, y_axes + x_axes * along_x
        if is_turned or is_skewed:
            shifts = mapped((-pivots).view(complex), x_axes, y_axes)
        else:
            shifts = (-pivots * scale.view(float)).view(complex)
        if np.count_nonzero(by_corner := self._state.flags[at] & table.IGNORE_ANCHOR):
            np.add(shifts, pivots.view(complex), out=shifts, where=by_corner.view(bool))
        self._own_x[at], self._own_y[at], self._shifts[at] = x_axes, y_axes, shifts

    def _orient(self, at: Selector) -> tuple[Points, Points]:
        x_axes, y_axes = self._own_x[at], self._own_y[at]
        if not self._upright:
            parents = self._tree.parents[at]
            above = self.x_axes.take(parents), self.y_axes.take(parents)
            x_axes, y_axes = mapped(x_axes, *above), mapped(y_axes, *above)
        self.x_axes[at], self.y_axes[at] = x_axes, y_axes
        return x_axes, y_axes


def mapped(points: Points, x_axes: Points, y_axes: Points) -> Points:
    return x_axes * points.real + y_axes * points.imag


def _any(pairs: Points) -> bool:
    return bool(np.count_nonzero(pairs.view(float) != 0))


def _clockwise(degrees: NDArray[Any]) -> Points:
    # Single precision is several times as fast, and as much as the vertices keep.
    angle = np.radians(np.fmod(degrees, 360)).astype(np.float32)
    turn = np.empty(len(angle), np.complex128)
    turn.real, turn.imag = np.cos(angle), -np.sin(angle)
    return turn
