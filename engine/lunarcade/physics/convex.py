"""Measure convex outlines against each other. Points and vectors are complex numbers."""

import cmath
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from lunarcade.physics import polygons
from lunarcade.physics.shapes import Piece


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


class Hull(NamedTuple):
    """A point, a line or an anticlockwise polygon, padded by a radius.

    Face `i` runs from point `i` to the next. A line has two faces, and a point has none.
    """

    points: list[complex]
    normals: list[complex]
    radius: float

    @classmethod
    def of_piece(cls, piece: Piece) -> "Hull":
        points = [complex(*each) for each in piece.points]
        if len(points) > 2 and polygons.signed_area(piece.points) < 0:  # its node is mirrored
            points.reverse()
        sides = [b - a for a, b in _edges(points)] if len(points) > 1 else []
        return cls(points, [-1j * side / (abs(side) or 1) for side in sides], piece.radius)

    @property
    def middle(self) -> complex:
        return sum(self.points) / len(self.points)

    @property
    def half_width(self) -> float:
        """Half of its thickness where it is thinnest."""
        widths = (
            max(dot(start - each, normal) for each in self.points)
            for start, normal in zip(self.points, self.normals, strict=False)
        )
        return min(widths, default=0) / 2 + self.radius

    def placed(self, position: complex, angle: float) -> "Hull":
        turn = cmath.rect(1, angle)
        points = [position + each * turn for each in self.points]
        return Hull(points, [each * turn for each in self.normals], self.radius)

    def edges(self) -> Iterator[tuple[complex, complex]]:
        return _edges(self.points)

    def furthest(self, direction: complex) -> float:
        """Return how far it reaches along a unit vector."""
        back = direction.conjugate()
        return max([(each * back).real for each in self.points]) + self.radius


def local_hull(part: Any) -> Hull:
    """Return the outline of one of Chipmunk's shapes, measured from its body."""
    hull: Hull | None = part.hull
    if hull is None:
        hull = part.hull = Hull.of_piece(part.piece)
    return hull


def hull_of(part: Any) -> Hull:
    """Return the outline of one of Chipmunk's shapes, where its body is now."""
    core = part.body
    return local_hull(part).placed(complex(*core.position), core.angle)


def nearest_on(start: complex, end: complex, to: complex) -> complex:
    side = end - start
    return start + side * min(max(((to - start) / side).real, 0), 1) if side else start


def gap_along(a: Hull, b: Hull, normal: complex) -> float:
    """Return how far `a` is clear of `b` in one direction."""
    return -a.furthest(-normal) - b.furthest(normal)


def separation(a: Hull, b: Hull) -> tuple[float, complex]:
    """Return their distance, which is below 0 by the depth of an overlap, and the way from `b`."""
    if not (a.normals or b.normals):
        between = a.points[0] - b.points[0]
        return abs(between) - a.radius - b.radius, between / abs(between) if between else 1j
    best, way, facing = -math.inf, 1j, False
    for own, other, sign in (b, a, 1), (a, b, -1):
        for (start, end), normal in zip(own.edges(), own.normals, strict=False):
            back = normal.conjugate()
            offsets = [(each - start) * back for each in other.points]
            nearest = min(offsets, key=_real)
            if nearest.real > best:
                best, way = nearest.real, normal * sign
                facing = 0 <= nearest.imag <= abs(end - start)
    if not facing and best >= -1e-9:  # apart, and perhaps corner to corner
        between = min(
            (
                (each - nearest_on(start, end, each)) * sign
                for own, other, sign in ((b, a, 1), (a, b, -1))
                for start, end in own.edges()
                for each in other.points
            ),
            key=abs,
        )
        best = abs(between)
        way = between / best if best > 1e-9 else way
    return best - a.radius - b.radius, way


def _real(value: complex) -> float:
    return value.real


def _edges(points: list[complex]) -> Iterator[tuple[complex, complex]]:
    return zip(points, points[1:] + points[:1], strict=True)
