"""The part of a square that a clock hand has swept."""

import math

import numpy as np
from numpy.typing import NDArray

from lunarcade.core.geometry import Pair, clamp

Floats = NDArray[np.float64]

_CORNERS = np.array([[1, 1, 0, 0], [1, 0, 0, 1]], float)[..., None]


def sector(fraction: float, centre: Pair = (0.5, 0.5), clockwise: bool = True) -> Floats:
    """Return triangles, three points each, covering the unit square from 12 o'clock onwards."""
    hub = np.array([[clamp(along, 0, 1)] for along in centre], float)
    rim, corners = rims(np.array([clamp(fraction, 0, 1)]), hub, np.array([not clockwise]))
    points = np.concatenate([hub, rim[..., 0]], axis=1).T
    return points.take([i for step in range(corners[0] + 1) for i in (0, step + 1, step + 2)], 0)


def rims(
    fractions: Floats, centres: Floats, backwards: NDArray[np.bool_]
) -> tuple[Floats, NDArray[np.intp]]:
    """Return the outer edges of sectors, and how many of the square's corners each has passed.

    `centres` is a line of x and one of y. The edges are indexed by x or y, then by one of six
    points, then by sector. The last point of a shorter edge is repeated.
    """
    x, y = np.where(backwards, 1 - centres[0], centres[0]), centres[1]
    swept, hub = math.tau * fractions, np.array([x, y])
    # Each corner's bearing is measured within its own quarter, so that none wraps around.
    turns = np.arctan2(*abs(_CORNERS - hub[:, None]))
    passed = turns * [[1], [-1], [1], [-1]] + [[0], [math.pi], [math.pi], [math.tau]] < swept
    hand = np.array([np.sin(swept), np.cos(swept)])
    slanted = abs(hand) > 1e-12
    reach = np.where(slanted, ((hand > 0) - hub) / np.where(slanted, hand, 1), math.inf).min(0)
    points = np.empty((2, 6, len(swept)))
    points[0, 0], points[1, 0], points[:, 5] = x, 1, hub + hand * reach
    points[:, 1:5] = np.where(passed, _CORNERS, points[:, 5:])
    points[0] = np.where(backwards, 1 - points[0], points[0])
    return points, passed.sum(0)
