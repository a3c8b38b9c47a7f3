"""Cut lines and polygons into quads. A point is a complex number, and a quad is four of them."""

import math

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]

#: A concave polygon is cut at the height of every corner, so its cost grows with their square.
MAX_CONCAVE_CORNERS = 1000
_MITRE_LIMIT = 4
_NOTHING: Points = np.empty((0, 4), complex)


def ring(radius: float, start: float = 0, turn: float = math.tau) -> Points:
    """Return points on an arc around 0, both ends included, close enough to look round."""
    steps = max(4, min(256, math.ceil(6 * math.sqrt(abs(radius)) * turn / math.pi)))
    return np.asarray(radius * np.exp(1j * np.linspace(start, start + turn, steps + 1)))


def capsule(start: complex, end: complex, radius: float) -> Points:
    """Return the outline of a line with round ends."""
    cap = ring(radius, float(np.angle(end - start)) - math.pi / 2, math.pi)
    return np.concatenate([end + cap, start - cap])


def stroke(points: Points, width: float, closed: bool) -> Points:
    """Return a line of some width through the points, with mitred corners."""
    points = _distinct(points, closed)
    if len(points) < 2:
        return _NOTHING
    if closed:
        points = np.append(points, points[0])
    ways = np.diff(points)
    ways /= abs(ways)
    before = np.append(ways[-1] if closed else ways[0], ways)
    after = np.append(ways, ways[0] if closed else ways[-1])
    halfway = (before + after) / 2
    reach = abs(halfway) ** 2
    sharp = reach < _MITRE_LIMIT**-2
    mitre = halfway / np.where(sharp, 1, reach)
    # A corner that is too sharp for a mitre is cut off square.
    out = np.where(sharp, after, mitre)[:-1] * 0.5j * width
    back = np.where(sharp, before, mitre)[1:] * 0.5j * width
    first, last = points[:-1], points[1:]
    return np.stack([first - out, last - back, first + out, last + back], axis=1)


def fill(points: Points) -> Points:
    """Return the inside of a polygon. Where it crosses itself, every other part is inside."""
    points = _distinct(points, closed=True)
    if len(points) < 3:
        return _NOTHING
    ways = np.diff(points, append=points[:1])
    turns = np.angle(ways / np.roll(ways, 1))
    if abs(turns).sum() < math.tau + 1e-6:  # convex, so a fan will do, two triangles to a quad
        second = np.arange(1, len(points) - 1, 2)
        fourth = np.minimum(second + 2, len(points) - 1)
        return points.take(np.stack([second, np.zeros_like(second), second + 1, fourth], axis=1))
    if len(points) > MAX_CONCAVE_CORNERS:
        raise ValueError(
            f"a concave polygon has {MAX_CONCAVE_CORNERS:,} corners at most, got {len(points):,}"
        )
    return _trapezoids(points)


def _trapezoids(starts: Points) -> Points:
    ends = np.roll(starts, -1)
    levels = np.unique(np.concatenate([starts.imag, _crossings(starts, ends)]))
    if len(levels) > 2 * MAX_CONCAVE_CORNERS:
        raise ValueError("the polygon crosses itself too often to be filled")
    low, high = np.minimum(starts.imag, ends.imag), np.maximum(starts.imag, ends.imag)
    band, edge = np.nonzero((low <= levels[:-1, None]) & (high >= levels[1:, None]))
    start, way = starts[edge], (ends - starts)[edge]
    below, above = (
        start.real + (y - start.imag) * way.real / way.imag + 1j * y
        for y in (levels[band], levels[band + 1])
    )
    order = np.lexsort(((below + above).real, band))
    left, right = order[::2], order[1::2]
    return np.stack([below[left], below[right], above[left], above[right]], axis=1)


def _crossings(starts: Points, ends: Points) -> NDArray[np.float64]:
    """Return the heights at which two edges cross."""
    ways, apart = ends - starts, starts - starts[:, None]
    with np.errstate(all="ignore"):
        slant = (ways[:, None].conj() * ways).imag
        along = (apart.conj() * ways).imag / slant
    within = (along > 1e-9) & (along < 1 - 1e-9)
    first, second = np.nonzero(np.triu(within & within.T))
    return np.asarray((starts[first] + ways[first] * along[first, second]).imag)


def _distinct(points: Points, closed: bool) -> Points:
    keep = points != np.roll(points, 1)
    keep[:1] |= not closed
    return np.asarray(points[keep])
