"""Work out how a piece of scenery would be met if it and its neighbours were one piece.

A *tile* is any convex piece of a body that is not dynamic. Chipmunk sees each alone, so it also
finds contacts with the sides and corners that lie in a seam. Vectors are complex numbers.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from lunarcade.physics.convex import Hull, dot, gap_along, nearest_on, separation

#: A gap or a step up to this size is a seam. Chipmunk lets shapes overlap by as much.
FLUSH = 0.1
#: In place of a face's number: a contact with a corner that really sticks out.
CORNER = -1

_PARALLEL = 1e-6
_SLIGHT = 0.02
_EVERY_WAY = 1 + 0j, 1j, -1 + 0j, -1j

#: Whether a neighbouring part is solid for the body in hand.
Counts = Callable[[Any], bool]


class Bearing(NamedTuple):
    """The contact that takes the place of Chipmunk's."""

    normal: complex  # out of the tile
    point: complex  # on its surface
    depth: float
    loaded: bool  # False if the body only lies across the tile, and others hold its ends


class Face:
    """One side of a tile. A place on it is measured from its start."""

    def __init__(self, tile: "Tile", index: int) -> None:
        hull = tile.hull
        self.normal = hull.normals[index]
        self.along = self.normal * 1j
        self.start = hull.points[index] + self.normal * hull.radius
        self.length = abs(hull.points[(index + 1) % len(hull.points)] - hull.points[index])
        #: The stretches of its line that neighbours lie over.
        self.covers: list[tuple[float, float, Any]] = []
        #: For its start and its end, the neighbours that carry it straight on, and after what gap.
        self.sequels: tuple[list[tuple[Any, float]], ...] = [], []
        for part, other in tile.neighbours:
            self._note_sequel(part, other, hull.radius + other.radius + FLUSH)
            if not part.model.one_way:
                self._note_cover(part, other)
        self.covers.sort(key=lambda cover: cover[0])

    def measure(self, point: complex) -> complex:
        """Return a point's place along the face, and its height over it."""
        return ((point - self.start) / self.along).conjugate()

    def is_covered(self, low: float, high: float, counts: Counts) -> bool:
        for start, end, part in self.covers:
            if start <= low <= end and counts(part):
                if end >= high:
                    return True
                low = end
        return False

    def bare_stretches(self) -> Iterator[tuple[float, float]]:
        low = 0.0
        for start, end, _ in self.covers:
            if low < min(start, self.length):
                yield low, min(start, self.length)
            low = max(low, end)
        if low < self.length:
            yield low, self.length

    def _note_sequel(self, part: Any, other: Hull, widest: float) -> None:
        for ends, normal in zip(other.edges(), other.normals, strict=True):
            if dot(normal, self.normal) > 1 - _PARALLEL:
                low, high = (self.measure(each + normal * other.radius) for each in ends)
                if max(abs(low.imag), abs(high.imag)) > FLUSH:
                    continue
                if low.real < 0 and high.real >= -widest:
                    self.sequels[0].append((part, max(-high.real, 0)))
                if high.real > self.length and low.real <= self.length + widest:
                    self.sequels[1].append((part, max(low.real - self.length, 0)))

    def _note_cover(self, part: Any, other: Hull) -> None:
        if other.furthest(self.normal) - dot(self.start, self.normal) <= FLUSH:
            return
        low, high = -math.inf, math.inf
        for normal in (*other.normals, self.along, -self.along, -self.normal):
            room = other.furthest(normal) + FLUSH - dot(self.start, normal)
            rate = dot(self.along, normal)
            if rate > _PARALLEL:
                high = min(high, room / rate)
            elif rate < -_PARALLEL:
                low = max(low, room / rate)
            elif room < 0:
                return
        if low <= high:
            self.covers.append((low, high, part))


class Tile:
    """A piece of scenery among those that touch it. It holds until one of them changes."""

    def __init__(self, part: Any, hull: Hull, neighbours: list[tuple[Any, Hull]]) -> None:
        self.part, self.hull, self.neighbours = part, hull, neighbours
        self._faces: dict[int, Face] = {}
        self._bare: list[tuple[complex, complex, float, float]] | None = None
        self._leads: dict[int, list[tuple[Any, complex]]] = {}

    def face(self, index: int) -> Face:
        index %= len(self.hull.points)
        if (face := self._faces.get(index)) is None:
            face = self._faces[index] = Face(self, index)
        return face

    def is_far_from_seams(self, mover: Any) -> bool:
        """Whether a part is squarely in front of a bare stretch of a face. This is a quick test."""
        at, spread = complex(*mover.body.position), mover.spread
        if self._bare is None:
            faces = map(self.face, range(len(self.hull.points)))
            self._bare = [(f.start, f.along, *ends) for f in faces for ends in f.bare_stretches()]
        for start, along, low, high in self._bare:
            place = (at - start) / along
            if place.imag < 0 and low < place.real - spread and place.real + spread < high:
                return True
        return False

    def face_along(self, normal: complex) -> int:
        for index, each in enumerate(self.hull.normals):
            if abs(each - normal) < _PARALLEL:
                return index
        return CORNER

    def face_met(self, mover: Hull, normal: complex, counts: Counts) -> int | None:
        """Return the face by which a contact really comes, `CORNER`, or None if there is none."""
        hull = self.hull
        if (found := self.face_along(normal)) == CORNER:
            corner = max(range(len(hull.points)), key=lambda i: dot(hull.points[i], normal))
            if self._rise(corner, normal, counts) < -_PARALLEL:
                return CORNER
        elif self._is_open(found, mover, counts):
            return found
        middle = mover.middle
        heights = [dot(middle - at, way) for at, way in zip(hull.points, hull.normals, strict=True)]
        inside = max(heights) < 0
        options = [
            index
            for index, height in enumerate(heights)
            if (inside or height > 0) and self._is_open(index, mover, counts)
        ]
        # A body that has been put deep in the ground must not fall through it.
        buried = CORNER if inside else None
        return max(options, key=lambda i: gap_along(mover, hull, hull.normals[i]), default=buried)

    def goes_on(self, index: int, end: int, counts: Counts) -> bool:
        """Whether the surface goes on level, or rises, at the start (0) or the end of a face."""
        return self._rise(index + end, self.hull.normals[index], counts) > -_PARALLEL

    def bearing(self, index: int, mover: Hull, normal: complex, counts: Counts) -> Bearing | bool:
        """Return where a face holds a body, or else whether Chipmunk's contact stands as it is.

        `normal` is Chipmunk's. On one piece, a body rests on the two ends of its lowest side. So
        each tile takes the ends that lie over it, and none at a seam.
        """
        face, found = self.face(index), index == self.face_along(normal)
        if found and not (mover.normals and any(face.sequels)):
            return True
        left, right = (
            max((gap for part, gap in sequels if counts(part)), default=0) + _PARALLEL
            for sequels in face.sequels
        )
        bounds = -left, face.length + right
        ends = _lowest_side(mover, face)
        if ends[1].real < bounds[0] or ends[0].real > bounds[1]:
            return found
        held, cuts = [], []
        for end, at in enumerate(ends):
            if not bounds[0] <= at.real <= bounds[1]:
                side = ends[1] - ends[0]
                at += side * ((bounds[end] - at.real) / side.real)
                if self._is_seam(face, end, found, counts) and not _leans(mover, face, end):
                    cuts.append(at)
                    continue
                rise = self._rise(index + end, face.normal, counts)
                if not found and -1 < rise < -_PARALLEL and abs(side.imag / abs(side)) > -rise / 2:
                    continue  # a crest, and the body lies on its other slope
            if at.imag <= 0:
                held.append(at)
        if (found and not cuts) or not (held or cuts):
            return found
        # pymunk can give a contact only one new point, and two with a slight slant are better.
        if len(held) == len(mover.points[:2]) == 2 and abs(normal - face.normal) < _SLIGHT:
            return True
        points = held or cuts
        weights = [abs(each.imag) + _PARALLEL for each in points]
        at = sum(each * weight for each, weight in zip(points, weights, strict=True)) / sum(weights)
        return Bearing(face.normal, face.start + face.along * at.real, -at.imag, bool(held))

    def _is_seam(self, face: Face, end: int, same_stuff: bool, counts: Counts) -> bool:
        """Whether a neighbour takes the load beyond one end of a face."""
        for part, gap in face.sequels[end]:
            beyond = face.length + gap + 2 * FLUSH if end else -gap - 2 * FLUSH
            if counts(part) and not face.is_covered(beyond, beyond, counts):
                return not same_stuff or _stuff(part) == _stuff(self.part)
        return False

    def _is_open(self, index: int, mover: Hull, counts: Counts) -> bool:
        """Whether a body can reach some of the stretch of a face that it is in front of."""
        face = self.face(index)
        if face.covers:
            origin = dot(face.start, face.along)
            low = min(max(-mover.furthest(-face.along) - origin, 0), face.length)
            high = min(max(mover.furthest(face.along) - origin, 0), face.length)
            if face.is_covered(low, high, counts):
                return False
        # A line or a one-way shape covers nothing, but a body on top of it is on top of the seam.
        for other, end in ((index - 1, 1), (index + 1, 0)) if len(self.hull.points) > 2 else ():
            top = self.face(other)
            if top.sequels[end] and top.measure(mover.middle).imag > 0:  # noqa: SIM102
                if any(counts(part) for part, _ in top.sequels[end]):
                    return False
        return True

    def _rise(self, corner: int, direction: complex, counts: Counts) -> float:
        """Return how steeply neighbours go on from a corner in a direction, from -1 to 1."""
        corner %= len(self.hull.points)
        if (leads := self._leads.get(corner)) is None:
            leads = self._leads[corner] = self._find_leads(corner)
        return max((dot(way, direction) for part, way in leads if counts(part)), default=-1)

    def _find_leads(self, corner: int) -> list[tuple[Any, complex]]:
        """Return the directions in which neighbours' outlines leave a corner."""
        before, after = self.face(corner - 1), self.face(corner)
        leads = [(part, before.along) for part, _ in before.sequels[1]]
        leads += [(part, -after.along) for part, _ in after.sequels[0]]
        at, radius = self.hull.points[corner], self.hull.radius
        for part, other in self.neighbours:
            if part.model.one_way and not self.part.model.one_way:
                continue
            if separation(Hull([at], [], 0), other)[0] + radius < -FLUSH:
                leads += [(part, way) for way in _EVERY_WAY]
            elif other.radius >= radius - FLUSH:
                for ends in other.edges():
                    if abs((near := nearest_on(*ends, at)) - at) <= FLUSH:
                        ways = (each - near for each in ends)
                        leads += [(part, way / abs(way)) for way in ways if abs(way) > FLUSH]
        return leads


def _stuff(part: Any) -> tuple[object, ...]:
    shape = part.model
    return shape.friction, shape.elasticity, shape.surface_velocity


def _lowest_side(mover: Hull, face: Face) -> list[complex]:
    """Return the ends of the side that a body turns to a face, as the face measures them."""
    count = len(mover.normals)
    first = min(range(count), key=lambda i: dot(mover.normals[i], face.normal), default=0)
    ends = mover.points[first], mover.points[(first + 1) % len(mover.points)]
    return sorted((face.measure(at) - mover.radius * 1j for at in ends), key=lambda at: at.real)


def _leans(mover: Hull, face: Face, end: int) -> bool:
    """Whether a body slants a spike under one end of a face, where it may miss a thin neighbour."""
    tip, second, *rest = sorted(map(face.measure, mover.points), key=lambda at: at.imag)
    way = 1 if end else -1
    behind = all((tip.real - each.real) * way > FLUSH for each in (second, *rest))
    return behind and second.imag > mover.radius
