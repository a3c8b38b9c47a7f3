"""Turn any outline into the convex pieces that Chipmunk needs, or say what is wrong with it."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

from lunarcade.core.geometry import Vec2
from lunarcade.physics.settings import PhysicsError

Points = tuple[Vec2, ...]

MAX_CONCAVE_POINTS = 200


def _turn(a: Vec2, b: Vec2, c: Vec2) -> float:
    """Positive if the way from a through b to c bends left."""
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)


def _corners(points: Sequence[Vec2]) -> Iterator[tuple[Vec2, Vec2, Vec2]]:
    return zip([*points[-1:], *points[:-1]], points, [*points[1:], *points[:1]], strict=True)


def signed_area(points: Sequence[Vec2]) -> float:
    return sum(_turn(points[0], b, c) for _, b, c in _corners(points)) / 2


def centroid(points: Sequence[Vec2]) -> Vec2:
    """Return the centre of a polygon's area or, if it has none, the mean of its points."""
    if not (area := signed_area(points)):
        return sum(points, Vec2(0, 0)) * (1 / len(points))
    first = points[0]
    weighted = ((first + b + c) * _turn(first, b, c) for _, b, c in _corners(points))
    return sum(weighted, Vec2(0, 0)) * (1 / (6 * area))


def _without_straights(points: Sequence[Vec2]) -> list[Vec2]:
    distinct = [b for _, b, c in _corners(points) if b != c]
    return [b for a, b, c in _corners(distinct) if _turn(a, b, c)]


def _is_convex(points: Sequence[Vec2]) -> bool:
    # A star also bends one way at every corner, but goes round more than once.
    bends = [
        math.atan2(_turn(a, b, c), (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y))
        for a, b, c in _corners(points)
    ]
    return min(bends) >= 0 and sum(bends) < 3 * math.pi


def _crosses_itself(points: Sequence[Vec2]) -> bool:
    return any(
        _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0
        for (_, a, b), (_, c, d) in combinations(_corners(points), 2)
    )


def convex_pieces(outline: Sequence[Vec2]) -> list[Points]:
    """Return anticlockwise convex polygons that cover an outline exactly."""
    points = _without_straights(outline)
    if len(points) < 3:
        raise PhysicsError(
            "a polygon needs three points that are not in one line; for a line, use a segment"
        )
    if signed_area(points) < 0:
        points.reverse()
    if _is_convex(points):
        return [tuple(points)]
    if len(points) > MAX_CONCAVE_POINTS:
        raise PhysicsError(
            f"a concave polygon has {MAX_CONCAVE_POINTS} points at most, got {len(points)}; "
            "split it, or use a chain"
        )
    tangled = PhysicsError("this polygon's edges cross; give its points in order, once round")
    if _crosses_itself(points):
        raise tangled
    # Chipmunk's own decomposition is approximate, and aborts on outlines that it cannot split.
    pieces: list[Points] = []
    while len(points) > 3 and not _is_convex(points):
        if (index := _find_ear(points)) is None:
            raise tangled
        pieces.append((points[index - 1], points[index], points[(index + 1) % len(points)]))
        points = _without_straights(points[:index] + points[index + 1 :])
    if signed_area(points) < 0:
        raise tangled
    return [*pieces, tuple(points)] if len(points) > 2 else pieces


def _find_ear(points: Sequence[Vec2]) -> int | None:
    """Return a corner that can be cut off as a triangle."""
    dents = [b for a, b, c in _corners(points) if _turn(a, b, c) < 0]
    for index, (a, b, c) in enumerate(_corners(points)):
        if _turn(a, b, c) > 0 and not any(
            _turn(a, b, p) >= 0 and _turn(b, c, p) >= 0 and _turn(c, a, p) >= 0
            for p in dents
            if p not in (a, b, c)
        ):
            return index
    return None
