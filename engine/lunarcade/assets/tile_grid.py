"""Where a map's cells lie. Rows count from the top, as in Tiled, and y points up."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lunarcade.core.geometry import Pair, Rect, Size, Vec2
from lunarcade.core.viewport import MAX_SIDE

ORIENTATIONS = "orthogonal", "isometric", "staggered", "hexagonal"
_HAIR = 1e-6  # of a cell, against rounding


class TileGrid:
    def __init__(self, settings: dict[str, Any], density: float = 1) -> None:
        """`density` is how many of the file's pixels make one unit of the map's space."""
        self.orientation = str(settings.get("orientation", "orthogonal"))
        if self.orientation not in ORIENTATIONS:
            raise ValueError(f"the orientation '{self.orientation}' is unknown")
        columns, rows = self.count = int(settings["width"]), int(settings["height"])
        width, height = self.cell = Size(int(settings["tilewidth"]), int(settings["tileheight"]))
        if not all(1 <= side <= MAX_SIDE for side in self.cell):
            raise ValueError(f"a cell's sides are from 1 to {MAX_SIDE}, not {width}x{height}")
        self.density, self.cell_in_pixels = density, self.cell
        if density != 1:
            width, height = self.cell = Size(width / density, height / density)
        self.order = str(settings.get("renderorder", "right-down"))
        self._step, self._shift = (
            Vec2(width, height),
            Vec2(0, 0),
        )  # the shift is of every other line
        self._shifted = int(settings.get("staggerindex", "odd") == "odd")
        self.size = Size(columns * width, rows * height)
        if self.orientation == "isometric":
            self.size = Size((columns + rows) * width / 2, (columns + rows) * height / 2)
        elif self.orientation != "orthogonal":
            side = float(settings.get("hexsidelength", 0)) if self.orientation == "hexagonal" else 0
            side = abs(side) / density
            if settings.get("staggeraxis") == "x":
                self._step, self._shift = Vec2((width + side) / 2, height), Vec2(0, height / 2)
            else:
                self._step, self._shift = Vec2(width, (height + side) / 2), Vec2(width / 2, 0)
            self.size = Size(
                (columns - 1) * self._step.x + width + self._shift.x,
                (rows - 1) * self._step.y + height + self._shift.y,
            )

    def corners(self, columns: ArrayLike, rows: ArrayLike) -> NDArray[np.float64]:
        """Return the bottom left of the box around each cell, as (x, y) in the last axis."""
        return np.stack(self._corner(np.asarray(columns), np.asarray(rows)), axis=-1).astype(float)

    def box(self, column: int, row: int) -> Rect:
        x, y = self._corner(column, row)
        return tuple.__new__(Rect, (float(x), float(y), *self.cell))

    def _corner(self, across: Any, down: Any) -> tuple[Any, Any]:
        """Takes numbers or arrays."""
        width, height = self.cell
        if self.orientation == "orthogonal":
            x, top = across * width, down * height
        elif self.orientation == "isometric":
            x, top = (across - down + self.count[1] - 1) * width / 2, (across + down) * height / 2
        else:
            x = across * self._step.x + (down % 2 == self._shifted) * self._shift.x
            top = down * self._step.y + (across % 2 == self._shifted) * self._shift.y
        return x, self.size.height - top - height

    def cell_at(self, point: Pair) -> tuple[int, int]:
        column, row = map(math.floor, self._roughly(*point))
        if not any(self._shift):
            return column, row
        columns, rows = np.mgrid[column - 1 : column + 2, row - 1 : row + 2].reshape(2, -1)
        apart = self.corners(columns, rows) + np.divide(self.cell, 2) - point
        distance = (
            np.hypot(*apart.T) if self.orientation == "hexagonal" else abs(apart / self.cell).sum(1)
        )
        return int(columns[distance.argmin()]), int(rows[distance.argmin()])

    def cells_around(self, area: Pair) -> tuple[float, float, float, float]:
        """Return the first column and row, and the last, that may touch an area."""
        x, y, width, height = area
        if self.orientation == "orthogonal" and width >= 0 <= height:
            (across, down), below = self.cell, self.size.height - y
            left, top = x / across - _HAIR, (below - height) / down - _HAIR
            return left, top, (x + width) / across + _HAIR, below / down + _HAIR
        corners = (self._roughly(a, b) for a in (x, x + width) for b in (y, y + height))
        columns, rows = zip(*corners, strict=True)
        return min(columns) - 1, min(rows) - 1, max(columns) + 1, max(rows) + 1

    def place_object(self, x: float, y: float) -> Vec2:
        """Convert the coordinates in which Tiled stores objects."""
        x, y = x / self.density, y / self.density
        if self.orientation == "isometric":
            column, row = x / self.cell.height, y / self.cell.height
            x = (column - row + self.count[1]) * self.cell.width / 2
            y = (column + row) * self.cell.height / 2
        return Vec2(x, self.size.height - y)

    def _roughly(self, x: float, y: float) -> tuple[float, float]:
        across, down = x / self._step.x, (self.size.height - y) / self._step.y
        if self.orientation == "isometric":
            across -= self.count[1] / 2
            return down + across, down - across
        return across, down
