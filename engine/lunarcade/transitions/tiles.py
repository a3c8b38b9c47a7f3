"""Transitions that take the old scene away tile by tile, on a grid of twelve rows."""

import random
from functools import lru_cache
from typing import Any

import numpy as np

from lunarcade.transitions.picture import Picture
from lunarcade.transitions.transition import Transition

_ROWS = 12


class _Tiles(Transition):
    _keeps_width = False

    def _size(self, t: float, column: Any, row: Any, columns: int) -> Any:
        """Return each tile's size at time t. Above 1 counts as 1."""
        raise NotImplementedError

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        if not 0 < progress < 1:
            return [new if progress else old]
        columns = max(1, int(_ROWS * old.size.width / old.size.height))
        row, column = np.divmod(np.arange(columns * _ROWS), columns)
        size = np.minimum(self._size(progress, column, row, columns), 1)
        size *= min(1, 10 * (1 - progress))  # a wave has not quite passed the last tiles by the end
        scale = np.stack([np.ones_like(size) if self._keeps_width else size, size], axis=1)
        tiles = old._mesh(columns, _ROWS)
        corners = tiles._points.reshape(-1, 6, 2)
        centres = corners.mean(axis=1, keepdims=True)
        return [new, tiles._warped(((corners - centres) * scale[:, None] + centres).reshape(-1, 2))]


@lru_cache(maxsize=4)
def _shuffled(count: int) -> list[int]:
    # A generator of its own, so that a transition takes nothing from the game's.
    return random.Random(count).sample(range(count), count)


class TurnOffTiles(_Tiles):
    """The old scene's tiles vanish in a random order."""

    def _size(self, t: float, column: Any, row: Any, columns: int) -> Any:
        return (np.array(_shuffled(len(row))) >= int(t * len(row))).astype(float)


class FadeTR(_Tiles):
    """The old scene's tiles shrink in a wave that moves to the top right."""

    def _size(self, t: float, column: Any, row: Any, columns: int) -> Any:
        return ((column + row) / (t * (columns + _ROWS))) ** 6


class FadeBL(_Tiles):
    """The old scene's tiles shrink in a wave that moves to the bottom left."""

    def _size(self, t: float, column: Any, row: Any, columns: int) -> Any:
        return ((1 - t) * (columns + _ROWS) / np.maximum(column + row, 0.1)) ** 6


class FadeUp(_Tiles):
    """The old scene's rows thin out in a wave that moves up."""

    _keeps_width = True

    def _size(self, t: float, column: Any, row: Any, columns: int) -> Any:
        return (row / (t * _ROWS)) ** 6


class FadeDown(_Tiles):
    """The old scene's rows thin out in a wave that moves down."""

    _keeps_width = True

    def _size(self, t: float, column: Any, row: Any, columns: int) -> Any:
        return ((1 - t) * _ROWS / np.maximum(row, 0.1)) ** 6
