"""What a body is made of. Shapes are measured from the centre of their body's node."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from lunarcade.core.geometry import Pair, Size, Vec2
from lunarcade.physics import polygons
from lunarcade.physics.polygons import Points
from lunarcade.physics.settings import (
    ALL,
    Adjustable,
    PhysicsError,
    bits,
    not_negative,
    number,
    optional,
    point,
    positive,
    pymunk,
    setting,
    switch,
    whole,
)

if TYPE_CHECKING:
    from lunarcade.physics.body import Body
    from lunarcade.physics.contacts import ShapeTouch

_ORIGIN = Vec2(0, 0)
#: A shape that is scaled below this is absent, as at the start of a ScaleTo from 0.
_SMALLEST_SCALE = 1e-4


class Piece(NamedTuple):
    """One of Chipmunk's shapes: a circle, a segment or a convex polygon, by its count of points."""

    points: Points
    radius: float

    @property
    def area(self) -> float:
        rim = sum(map(math.dist, self.points, (*self.points[1:], self.points[0])))
        return abs(polygons.signed_area(self.points)) + self.radius * (rim + math.pi * self.radius)

    def gyration(self, about: Vec2) -> float:
        """Return the moment of inertia that a mass of 1 would have."""
        library, points = pymunk(), [each - about for each in self.points]
        if len(points) == 1:
            return float(library.moment_for_circle(1, 0, self.radius, points[0]))
        if len(points) == 2:
            return float(library.moment_for_segment(1, *points, self.radius))
        return float(library.moment_for_poly(1, points, (0, 0), self.radius))

    def build(self, body: Any) -> Any:
        if len(self.points) == 1:
            return pymunk().Circle(body, self.radius, self.points[0])
        if len(self.points) == 2:
            return pymunk().Segment(body, *self.points, self.radius)
        return pymunk().Poly(body, self.points, radius=self.radius)


class Shape(Adjustable):
    """The base of all shapes. The settings can be given to any shape's constructor."""

    #: Multiplied by the other shape's, as `elasticity` is.
    friction = setting(not_negative, 0.7)
    elasticity = setting(not_negative, 0.0)
    #: Mass per square point.
    density = setting(not_negative, 0.01)
    #: Whether it only reports contacts, and stops nothing.
    sensor = setting(switch, False)
    #: Whether it stops only what comes down on its top.
    one_way = setting(switch, False)
    #: How fast its surface moves, as a conveyor belt's does.
    surface_velocity = setting(point, _ORIGIN)
    #: Two shapes collide if each has a bit of the other's `category` in `collides_with`.
    category = setting(bits, ALL)
    collides_with = setting(bits, ALL)
    #: Likewise for whether their contacts are reported. None means the same as `collides_with`.
    reports = setting(optional(bits), None)
    #: Overrules the masks: shapes of one positive group collide, and of one negative group do not.
    group = setting(whole, 0)

    _body: "Body | None" = None
    _given_moment: float | None = None  # only Lua gives a shape one
    _parts: tuple[Any, ...] = ()  # Chipmunk's shapes, while the body is in a space
    _built_from: frozenset[tuple[frozenset[Vec2], float]] = frozenset()

    def __init__(self, pieces: Iterable[Piece], settings: dict[str, Any]) -> None:
        self._unscaled = tuple(pieces)
        self._scaled = Vec2(1, 1), self._unscaled
        self._touches: dict[Shape, ShapeTouch] = {}  # by the other shape
        self._adjust(settings)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}{f' of {self._body.node!r}' if self._body else ''}>"

    @property
    def body(self) -> "Body | None":
        return self._body

    @property
    def area(self) -> float:
        """In square units, at its node's scale."""
        return sum(piece.area for piece in self._pieces())

    def contains(self, at: Pair) -> bool:
        """Whether a point of the world is in the shape."""
        local = point(at, "a point") if self._body is None else self._body.to_local(at)
        holder = pymunk().Body()
        for piece in self._pieces():
            part = piece.build(holder)
            part.cache_bb()
            if part.point_query(local).distance <= 0:
                return True
        return False

    def remove(self) -> None:
        """Take the shape off its body."""
        if self._body is not None:
            self._body._drop_shape(self)

    def _pieces(self) -> tuple[Piece, ...]:
        scale = Vec2(1, 1) if self._body is None else self._body._place.scale
        if scale != self._scaled[0]:
            x, y = scale
            self._scaled = scale, tuple(
                Piece(tuple(Vec2(p.x * x, p.y * y) for p in points), radius * math.sqrt(abs(x * y)))
                for points, radius in self._unscaled
                if min(abs(x), abs(y)) >= _SMALLEST_SCALE
            )  # fmt: skip
        return self._scaled[1]

    def _report_mask(self) -> int:
        return self.collides_with if self.reports is None else self.reports

    def _collides(self, other: "Shape") -> bool:
        if self.group and self.group == other.group:
            return self.group > 0
        return bool(self.category & other.collides_with and other.category & self.collides_with)

    def _is_reported_with(self, other: "Shape") -> bool:
        if self.group < 0 and self.group == other.group:
            return False
        return bool(self.category & other._report_mask() and other.category & self._report_mask())

    def _changed(self) -> None:
        if self._body is not None:
            self._body._reshape(self)


class Circle(Shape):
    """Under unequal scales it stays round, and keeps the area that an ellipse would have."""

    def __init__(self, radius: float, offset: Pair = _ORIGIN, **settings: Any) -> None:
        piece = Piece((point(offset, "an offset"),), positive(radius, "a circle's radius"))
        super().__init__([piece], settings)

    @property
    def radius(self) -> float:
        return self._unscaled[0].radius

    @property
    def offset(self) -> Vec2:
        return self._unscaled[0].points[0]


class Polygon(Shape):
    """A filled outline, convex or concave, in either direction. `radius` pads and rounds it."""

    def __init__(self, points: Iterable[Pair], radius: float = 0, **settings: Any) -> None:
        self._points = _checked_points(points)
        radius = not_negative(radius, "a radius")
        pieces = polygons.convex_pieces(self._points)
        super().__init__((Piece(piece, radius) for piece in pieces), settings)

    @property
    def points(self) -> Points:
        return self._points


class Box(Polygon):
    """A filled rectangle, centred on `offset`."""

    def __init__(
        self, size: Pair, offset: Pair = _ORIGIN, radius: float = 0, **settings: Any
    ) -> None:
        self._size = Size(*(positive(side, "a box's side") for side in point(size, "a size")))
        super().__init__(box_corners(self._size, point(offset, "an offset")), radius, **settings)

    @classmethod
    def of_rect(cls, rect: Pair, **settings: Any) -> Self:
        """Make a box from its left, bottom, width and height."""
        if len(rect) != 4:
            raise PhysicsError(f"a rectangle is (x, y, width, height), got {rect!r}")
        x, y, width, height = (number(each, "a rectangle") for each in rect)
        return cls((width, height), (x + width / 2, y + height / 2), **settings)

    @property
    def size(self) -> Size:
        return self._size


class Chain(Shape):
    """Lines from point to point, `radius` thick on each side. A closed one is hollow."""

    def __init__(
        self, points: Iterable[Pair], radius: float = 1, closed: bool = False, **settings: Any
    ) -> None:
        self._points = _checked_points(points)
        radius = not_negative(radius, "a radius")
        path = self._points + self._points[:closed]
        pieces = [Piece((a, b), radius) for a, b in pairwise(path) if a != b]
        if not pieces:
            raise PhysicsError("a line needs two different points")
        super().__init__(pieces, settings)

    @property
    def points(self) -> Points:
        return self._points


class Segment(Chain):
    """One line."""

    def __init__(self, a: Pair, b: Pair, radius: float = 1, **settings: Any) -> None:
        super().__init__((a, b), radius, **settings)


def box_corners(size: Pair, centre: Vec2) -> Points:
    x, y = size[0] / 2, size[1] / 2
    return tuple(centre + corner for corner in ((-x, -y), (x, -y), (x, y), (-x, y)))


def _checked_points(points: Iterable[Pair]) -> Points:
    return tuple(point(each, "a point") for each in points)
