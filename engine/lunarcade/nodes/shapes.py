"""Nodes that draw lines, outlines and areas of colour."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lunarcade.assets.images import PLAIN_WHITE
from lunarcade.core import table
from lunarcade.core.accounts import charge
from lunarcade.core.geometry import WHITE, Pair, alpha_of, clamp, to_color, to_vec
from lunarcade.drawing import figures
from lunarcade.drawing.drawn import WHOLE, Drawn, Quads
from lunarcade.drawing.figures import Points
from lunarcade.nodes.sprite import LayerColor


def rgba(color: Pair) -> tuple[float, ...]:
    """Return a colour of three or four channels as four fractions."""
    return tuple(channel / 255 for channel in (*to_color(color), alpha_of(color)))


def as_points(pairs: Sequence[Pair]) -> Points:
    try:
        numbers = np.array(pairs, float).reshape(len(pairs), 2)
    except (TypeError, ValueError):
        raise TypeError(f"expected a list of (x, y) points, got {pairs!r:.80}") from None
    if not np.isfinite(numbers).all():
        raise ValueError(f"a shape's points must be finite, got {pairs!r:.80}")
    return numbers.view(complex)[:, 0]


class DrawNode(Drawn):
    """Keeps the shapes that are drawn on it, in order, until `clear`.

    A colour may have a fourth channel, its opacity from 0 to 255. Each call returns the node.
    """

    def __init__(self, *, position: Pair | None = None, name: str | None = None) -> None:
        super().__init__(position=position, name=name)
        DrawNode.clear(self)  # a game's subclass may use the name as its own

    def clear(self) -> Self:
        self._shape_corners: list[Points] = []
        self._shape_tints: list[NDArray[np.float32]] = []
        self._shape_receipts: list[object] = []
        self._shape_quads: Quads | None = None
        self._store_image_id(0)
        return self

    def line(self, start: Pair, end: Pair, color: Pair = WHITE, width: float = 1) -> Self:
        return DrawNode.lines(self, [start, end], color, width)

    def lines(
        self, points: Sequence[Pair], color: Pair = WHITE, width: float = 1, *, closed: bool = False
    ) -> Self:
        """Draw a line through all of the points."""
        return self._add_shape(figures.stroke(as_points(points), width, closed), color)

    def polygon(
        self, points: Sequence[Pair], fill: Pair | None = None, outline: Pair | None = None,
        width: float = 1,
    ) -> Self:  # fmt: skip
        """Draw a polygon, concave or not. With neither colour given it is filled white."""
        return self._add_figure(as_points(points), fill, outline, width)

    def rect(
        self, rect: Pair, fill: Pair | None = None, outline: Pair | None = None, width: float = 1,
        *, radius: float = 0,
    ) -> Self:  # fmt: skip
        """Draw (x, y, width, height), with corners rounded by `radius`."""
        x, y, across, up = rect
        radius = clamp(radius, 0, min(abs(across), abs(up)) / 2)
        left, right = min(x, x + across) + radius, max(x, x + across) - radius
        bottom, top = min(y, y + up) + radius, max(y, y + up) - radius
        corners = as_points([(right, top), (left, top), (left, bottom), (right, bottom)])
        if radius:
            arcs = np.outer(1j ** np.arange(4), figures.ring(radius, 0, math.pi / 2))
            corners = (corners[:, None] + arcs).ravel()
        return self._add_figure(corners, fill, outline, width)

    def circle(
        self, center: Pair, radius: float, fill: Pair | None = None, outline: Pair | None = None,
        width: float = 1,
    ) -> Self:  # fmt: skip
        middle, _ = as_points([center, (radius, radius)])
        return self._add_figure(middle + figures.ring(radius)[:-1], fill, outline, width)

    def _add_figure(
        self, points: Points, fill: Pair | None, outline: Pair | None, width: float
    ) -> Self:
        if fill is not None or outline is None:
            self._add_shape(figures.fill(points), WHITE if fill is None else fill)
        if outline is not None:
            self._add_shape(figures.stroke(points, width, closed=True), outline)
        return self

    def _add_shape(self, corners: Points, color: Pair) -> Self:
        tints = np.full((len(corners), 1, 4), rgba(color), np.float32)
        if receipt := charge("quads", len(corners) + 1):
            self._shape_receipts.append(receipt)
        self._shape_corners.append(corners)
        self._shape_tints.append(tints)
        self._shape_quads = None
        self._store_image_id(table.MANY_QUADS)
        return self

    def _drawn_quads(self, density: float) -> Quads:
        if self._shape_quads is None:
            corners, tints = np.concatenate(self._shape_corners), np.concatenate(self._shape_tints)
            self._shape_corners, self._shape_tints = [corners], [tints]
            self._shape_quads = _plain_quads(corners.view(float).reshape(-1, 4, 2), tints)
        return self._shape_quads


class LayerGradient(LayerColor):
    """A rectangle that shades from one colour to another along `direction`."""

    def __init__(
        self,
        start: Pair,
        end: Pair,
        direction: Pair = (0, -1),
        size: Pair | None = None,
        *,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(WHITE, size, position=position, name=name)
        self._shade(start, end, direction)

    def _shade(self, start: Pair, end: Pair, direction: Pair) -> None:
        self._gradient = rgba(start), rgba(end), to_vec(direction, "a direction")
        self._store_image_id(table.MANY_QUADS)

    def _drawn_quads(self, density: float) -> Quads:
        start, end, direction = self._gradient
        along = WHOLE @ direction
        along = ((along - along.min()) / (np.ptp(along) or 1))[:, None]
        return _plain_quads(WHOLE[None] * self.content_size, (1 - along) * start + along * end)


def _plain_quads(corners: NDArray[np.float64], tint: NDArray[np.float32]) -> Quads:
    ids = np.full(len(corners), PLAIN_WHITE._id, np.int64)
    return Quads(corners, np.broadcast_to(WHOLE, corners.shape), ids, [], tint)
