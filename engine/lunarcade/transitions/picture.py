"""The picture of a scene, as a value that a transition can move, cut and fade."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lunarcade.core.geometry import Pair, Size, clamp, to_color

Points = NDArray[np.float64]

# The corners of a unit square, as two triangles.
_SQUARE = np.array([(0, 0), (1, 0), (0, 1), (0, 1), (1, 0), (1, 1)], dtype=np.float64)


class Source(Enum):
    OLD = "old"
    NEW = "new"
    PLAIN = "plain"


@dataclass(frozen=True, eq=False)
class Picture:
    """Triangles cut from what a scene looks like in this frame. Every method returns a new one.

    Coordinates are design units from the bottom left of the screen, which is `size` large.
    """

    size: Size
    _source: Source
    _points: Points  # where each vertex is drawn
    _origins: Points  # where on the scene it was cut from, as fractions of the screen
    _tint: Points  # red, green and blue from 0 to 1: one row, or one per vertex
    _opacity: float = 1.0

    @classmethod
    def _whole(cls, source: Source, size: Size) -> Self:
        return cls(size, source, _SQUARE * size, _SQUARE, np.ones(3))

    def moved(self, dx: float, dy: float) -> Self:
        return replace(self, _points=self._points + np.array((dx, dy)))

    def scaled(self, factor: float | Pair, about: Pair = (0.5, 0.5)) -> Self:
        """Scale by one factor or by (x, y), about a point given as fractions of the screen."""
        pivot = np.multiply(about, self.size)
        return replace(self, _points=(self._points - pivot) * factor + pivot)

    def rotated(self, degrees: float, about: Pair = (0.5, 0.5)) -> Self:
        """Turn clockwise about a point given as fractions of the screen."""
        pivot = np.multiply(about, self.size)
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        turn = np.array([[cos, -sin], [sin, cos]])
        return replace(self, _points=(self._points - pivot) @ turn + pivot)

    def faded(self, opacity: float) -> Self:
        """Multiply the opacity, from 0 to 1."""
        return replace(self, _opacity=self._opacity * clamp(opacity, 0, 1))

    def tinted(self, color: Pair) -> Self:
        """Multiply by a colour, with channels from 0 to 255."""
        return replace(self, _tint=self._tint * to_color(color) / 255)

    def filled(self, color: Pair) -> Self:
        """Keep the shape, but fill it with one colour in place of the scene."""
        return replace(self, _source=Source.PLAIN, _tint=np.divide(to_color(color), 255))

    def _mesh(self, columns: int, rows: int) -> Self:
        """Start again from the whole scene as a grid of tiles, row by row from the bottom left."""
        row, column = np.divmod(np.arange(columns * rows), columns)
        corners = np.stack([column, row], axis=1)[:, None] + _SQUARE
        return self.cut_triangles(corners / (columns, rows) * self.size)

    def _warped(self, points: Points) -> Self:
        return replace(self, _points=points)

    def cut(self, rects: ArrayLike) -> Self:
        """Start again from one (x, y, width, height) of the scene, or from a list of them."""
        boxes = np.asarray(rects, dtype=np.float64).reshape(-1, 1, 4)
        return self.cut_triangles(boxes[..., :2] + boxes[..., 2:] * _SQUARE)

    def cut_triangles(self, points: ArrayLike) -> Self:
        """Start again from triangles of the scene: three (x, y) points each."""
        corners = np.asarray(points, dtype=np.float64).reshape(-1, 2)
        if len(corners) % 3:
            raise ValueError(f"triangles need three points each, got {len(corners)} points")
        return replace(self, _points=corners, _origins=corners / self.size)
