"""The part of a sprite that shows, as a bar or as a sector, for many sprites at once."""

import struct
from collections.abc import Sequence
from typing import NewType

import numpy as np
from numpy.typing import NDArray

from lunarcade.core.geometry import Pair
from lunarcade.core.sectors import Floats, rims

Cutout = NewType("Cutout", bytes)

_pack = struct.Struct("d").pack
# The x and y of each quad's corners, as places among: left, bottom, right, top, 0 and 1.
_CORNERS = [0, 1, 2, 1, 0, 3, 2, 3]
_AROUND = np.array([(4, 4, 0, 5), (2, 4, 5, 5), (0, 4, 2, 1), (0, 3, 2, 5)])[:, _CORNERS]
# Two triangles to a quad, as places among the six points of a rim and its centre.
_FAN = [0, 6, 1, 2, 2, 6, 3, 4, 4, 6, 5, 5]


def form(bar: bool, reverse: bool, midpoint: Pair, bar_rate: Pair) -> bytes:
    """Return how a cutout grows. The arguments are as a `ProgressTimer`'s."""
    return struct.pack("6d", bool(bar), bool(reverse), *midpoint, *bar_rate)


def cutout(shown: float, form: bytes) -> Cutout:
    """`shown` is from 0 to 1."""
    return _pack(shown) + form  # type: ignore[return-value]


def quads_of(cutouts: Sequence[Cutout]) -> tuple[Floats, NDArray[np.intp]]:
    """Return all the quads, in fractions of their sprites, and how many each cutout has."""
    lines = np.frombuffer(b"".join(cutouts)).reshape(len(cutouts), -1).T
    shown, bars, backwards, midpoints = lines[0], lines[1] != 0, lines[2] != 0, lines[3:5]
    sides, extents = np.empty((6, len(shown))), 1 - lines[5:] * (1 - shown)
    sides[:2] = np.minimum(np.maximum(midpoints - extents / 2, 0), 1 - extents)
    sides[2:4], sides[4], sides[5] = sides[:2] + extents, 0, 1
    boxes, counts = sides.T.take(_CORNERS, 1), np.ones(len(shown), np.intp)
    if (bars > backwards).all():
        return boxes.reshape(-1, 4, 2), counts
    quads = np.empty((len(shown), 4, 8))
    quads[:, 0] = boxes
    if (inverted := bars & backwards).any():
        quads[inverted], counts[inverted] = sides.T[inverted].take(_AROUND, 1), 4
    if (radial := ~bars).any():
        centres = midpoints[:, radial]
        rim, corners = rims(shown[radial], centres, backwards[radial])
        points = np.concatenate([rim, centres[:, None]], axis=1).T
        quads[radial, :3], counts[radial] = points.take(_FAN, 1).reshape(-1, 3, 8), corners // 2 + 1
    return quads[np.arange(4) < counts[:, None]].reshape(-1, 4, 2), counts
