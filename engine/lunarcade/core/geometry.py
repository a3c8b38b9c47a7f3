"""Points, sizes, rectangles, colours and affine transforms, as immutable values.

They are tuples, but no operator joins or repeats them as it would a tuple: each does the
arithmetic or raises TypeError. Angles are degrees clockwise, as a node's rotation is.
"""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple, NoReturn, Self, TypeVar, overload

Pair = Sequence[float]
Rgba = tuple[int, int, int, int]

P = TypeVar("P", bound=tuple[float, float])

_NUMBER: Any = float, int, Real  # the first two are much quicker to check
_new = tuple.__new__


def _numbers(value: Any, count: int, wanted: str) -> Any:
    """Return `value` if it is a sequence of `count` numbers."""
    try:
        if len(value) == count and all(isinstance(value[i], _NUMBER) for i in range(count)):
            return value
    except (TypeError, LookupError):
        pass
    raise TypeError(f"expected {wanted}, got {value!r}")


def _pair(value: Any, wanted: str = "two numbers, as (x, y)") -> Any:
    """As `_numbers`, and quick, since games call it for every sprite in every frame."""
    if isinstance(value, tuple) and len(value) == 2:
        x, y = value
        if isinstance(x, _NUMBER) and isinstance(y, _NUMBER):
            return value
    return _numbers(value, 2, wanted)


def _factors(value: Any) -> Any:
    if not isinstance(value, tuple) and isinstance(value, _NUMBER):
        return value, value
    return _pair(value, "a number, or two as (x, y)")


class _PartByPart:
    """The operators of Vec2 and Size.

    A wrong operand raises, since after NotImplemented Python would try the tuple's own operator.
    """

    __slots__ = ()

    def __add__(self: P, other: Pair) -> P:  # type: ignore[misc]
        x, y = _pair(other)
        return _new(type(self), (self[0] + x, self[1] + y))

    def __radd__(self: P, other: Pair | int) -> P:  # type: ignore[misc]
        x, y = (0, 0) if type(other) is int and other == 0 else _pair(other)  # sum() starts at 0
        return _new(type(self), (x + self[0], y + self[1]))

    def __sub__(self: P, other: Pair) -> P:  # type: ignore[misc]
        x, y = _pair(other)
        return _new(type(self), (self[0] - x, self[1] - y))

    def __rsub__(self: P, other: Pair) -> P:  # type: ignore[misc]
        x, y = _pair(other)
        return _new(type(self), (x - self[0], y - self[1]))

    def __mul__(self: P, other: float | Pair) -> P:  # type: ignore[misc]
        x, y = _factors(other)
        return _new(type(self), (self[0] * x, self[1] * y))

    __rmul__ = __mul__

    def __truediv__(self: P, other: float | Pair) -> P:  # type: ignore[misc]
        x, y = _factors(other)
        return _new(type(self), (self[0] / x, self[1] / y))

    def __rtruediv__(self: P, other: float | Pair) -> P:  # type: ignore[misc]
        x, y = _factors(other)
        return _new(type(self), (x / self[0], y / self[1]))

    def __floordiv__(self: P, other: float | Pair) -> P:  # type: ignore[misc]
        x, y = _factors(other)
        return _new(type(self), (self[0] // x, self[1] // y))

    def __mod__(self: P, other: float | Pair) -> P:  # type: ignore[misc]
        x, y = _factors(other)
        return _new(type(self), (self[0] % x, self[1] % y))

    def __neg__(self: P) -> P:  # type: ignore[misc]
        return _new(type(self), (-self[0], -self[1]))

    def __pos__(self) -> Self:
        return self

    def __abs__(self: P) -> P:  # type: ignore[misc]
        return _new(type(self), map(abs, self))

    def __round__(self: P, digits: int | None = None) -> P:  # type: ignore[misc]
        return _new(type(self), (round(self[0], digits), round(self[1], digits)))

    def __floor__(self: P) -> P:  # type: ignore[misc]
        return _new(type(self), map(math.floor, self))

    def __ceil__(self: P) -> P:  # type: ignore[misc]
        return _new(type(self), map(math.ceil, self))


class _Vec2(NamedTuple):
    x: float
    y: float


class Vec2(_PartByPart, _Vec2):  # type: ignore[misc]
    """A point or an offset. Y points up. Vectors sort by x and then y, so a heap can hold them."""

    __slots__ = ()

    @staticmethod
    def from_angle(degrees: float, length: float = 1) -> "Vec2":
        """Return the vector that points so far clockwise from the x axis."""
        return Vec2(length, 0).rotate(degrees)

    def length(self) -> float:
        return math.hypot(*self)

    def length_squared(self) -> float:
        return self.dot(self)

    def distance(self, other: Pair) -> float:
        return math.dist(self, _pair(other))

    def dot(self, other: Pair) -> float:
        x, y = _pair(other)
        return self.x * x + self.y * y  # type: ignore[no-any-return]

    def cross(self, other: Pair) -> float:
        """Positive if `other` points to the left of this vector."""
        x, y = _pair(other)
        return self.x * y - self.y * x  # type: ignore[no-any-return]

    def normalize(self) -> "Vec2":
        """Return the vector of length 1 in this direction. The zero vector stays zero."""
        return self / (self.length() or 1)

    def limit_length(self, longest: float) -> "Vec2":
        length = self.length()
        return self * (max(longest, 0) / length) if length > max(longest, 0) else self

    def angle(self) -> float:
        """Return the degrees clockwise from the x axis, from -180 to 180."""
        return math.degrees(math.atan2(0 - self.y, self.x + 0))  # so that no -0.0 flips it

    def angle_to(self, other: Pair) -> float:
        """Return the shortest turn that `rotate` needs to point the way that `other` does."""
        return Vec2(self.dot(other), self.cross(other)).angle()

    def rotate(self, degrees: float) -> "Vec2":
        """Turn clockwise about the origin. Quarter turns are exact."""
        radians = math.radians(degrees % 360)
        cos, sin = math.cos(radians), math.sin(radians)
        if degrees % 90 == 0:
            cos, sin = round(cos), round(sin)
        return Vec2(self.x * cos + self.y * sin, self.y * cos - self.x * sin)

    def reflect(self, normal: Pair) -> "Vec2":
        """Bounce off a surface that faces along `normal`, which may have any length."""
        unit = Vec2(*_pair(normal)).normalize()
        return self - unit * (2 * self.dot(unit))

    def lerp(self, other: Pair, fraction: float) -> "Vec2":
        """Return this point at 0, `other` at 1, and a point on their line at any other number."""
        x, y = _pair(other)
        return Vec2(_lerp(self.x, x, fraction), _lerp(self.y, y, fraction))

    def move_towards(self, target: Pair, distance: float) -> "Vec2":
        """Step towards `target`, and stop on it."""
        goal = Vec2(*_pair(target))
        gap = goal - self
        return goal if gap.length() <= distance else self + gap.normalize() * distance

    def clamp(self, low: Pair, high: Pair) -> "Vec2":
        """Limit each part to the range between those of two corners."""
        return Vec2(*map(clamp, self, _pair(low), _pair(high)))

    # As Godot and pygame spell them.
    normalized, rotated, distance_to = normalize, rotate, distance


class _Size(NamedTuple):
    width: float
    height: float


class Size(_PartByPart, _Size):  # type: ignore[misc]
    """A width and a height, with the operators of a Vec2."""

    __slots__ = ()


class _Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def _edges(rect: Sequence[float]) -> tuple[float, float, float, float]:
    """Return left, bottom, right and top."""
    if type(rect) is not Rect:
        rect = _numbers(rect, 4, "a rectangle, as (x, y, width, height)")
    x, y, width, height = rect
    left, right = (x + width, x) if width < 0 else (x, x + width)
    bottom, top = (y + height, y) if height < 0 else (y, y + height)
    return left, bottom, right, top


def _is_rect(shape: Any) -> bool:
    return hasattr(shape, "__len__") and len(shape) == 4


_POINT_OR_RECT = "a point, as (x, y), or a rectangle, as (x, y, width, height)"


class Rect(_Rect):
    """An axis-aligned rectangle, from its bottom-left corner. Its edges count as inside.

    A negative width or height reaches left or down from (x, y), as a drag may.
    """

    __slots__ = ()

    @property
    def left(self) -> float:
        return _edges(self)[0]

    @property
    def bottom(self) -> float:
        return _edges(self)[1]

    @property
    def right(self) -> float:
        return _edges(self)[2]

    @property
    def top(self) -> float:
        return _edges(self)[3]

    @property
    def center(self) -> Vec2:
        return Vec2(self.x + self.width / 2, self.y + self.height / 2)

    @property
    def size(self) -> Size:
        return Size(abs(self.width), abs(self.height))

    def contains(self, shape: Sequence[float]) -> bool:
        """Whether a point, or the whole of a rectangle, is inside."""
        left, bottom, right, top = _edges(self)
        if _is_rect(shape):
            x, y, far_x, far_y = _edges(shape)
        else:
            x, y = far_x, far_y = _pair(shape, _POINT_OR_RECT)
        return left <= x and far_x <= right and bottom <= y and far_y <= top

    def __contains__(self, shape: Any) -> bool:
        return self.contains(shape)

    def intersects(self, other: Sequence[float]) -> bool:
        (left, bottom, right, top), (x, y, far_x, far_y) = _edges(self), _edges(other)
        return left <= far_x and x <= right and bottom <= far_y and y <= top

    def intersection(self, other: Sequence[float]) -> "Rect | None":
        """Return the part that both cover, or None if they do not meet."""
        if not self.intersects(other):
            return None
        a, b = _edges(self), _edges(other)
        x, y = max(a[0], b[0]), max(a[1], b[1])
        return Rect(x, y, min(a[2], b[2]) - x, min(a[3], b[3]) - y)

    def union(self, other: Sequence[float]) -> "Rect":
        """Return the smallest rectangle that holds both."""
        a, b = _edges(self), _edges(other)
        x, y = min(a[0], b[0]), min(a[1], b[1])
        return Rect(x, y, max(a[2], b[2]) - x, max(a[3], b[3]) - y)

    def move(self, x: float | Pair, y: float | None = None) -> "Rect":
        """Shift by two numbers or by a pair."""
        x, y = _pair(x if y is None else (x, y))
        return Rect(self.x + x, self.y + y, self.width, self.height)

    def inflate(self, x: float | Pair, y: float | None = None) -> "Rect":
        """Add to the width and the height, about the centre. It shrinks to nothing at most."""
        width, height = self.size + _factors(x if y is None else (x, y))
        size = Size(max(width, 0), max(height, 0))
        return Rect(*self.center - size / 2, *size)

    @overload
    def clamp(self, shape: tuple[float, float, float, float]) -> "Rect": ...

    @overload
    def clamp(self, shape: tuple[float, float]) -> Vec2: ...

    def clamp(self, shape: Sequence[float]) -> "Rect | Vec2":
        """Given bounds, move inside them, or to their middle where they are too small.

        Given a point, return the nearest one in this rectangle.
        """
        own = _edges(self)
        if not _is_rect(shape):
            return Vec2(*_pair(shape, _POINT_OR_RECT)).clamp(own[:2], own[2:])
        bounds = _edges(shape)
        x, y = map(_fit, own[:2], self.size, bounds[:2], bounds[2:])
        return Rect(x, y, *self.size)

    def __add__(self, other: object) -> NoReturn:
        raise TypeError("a Rect has no + or *; use its move, inflate or union")

    __radd__ = __mul__ = __rmul__ = __add__


def _fit(start: float, length: float, low: float, high: float) -> float:
    return (low + high - length) / 2 if length > high - low else clamp(start, low, high - length)


def _lerp(start: float, end: float, fraction: float) -> float:
    return end if fraction == 1 else start + (end - start) * fraction


class _Color(NamedTuple):
    r: int
    g: int
    b: int


def _channels(color: Any) -> Any:
    """As floats, since a NumPy byte would wrap around."""
    return map(float, _numbers(color, 3, "a colour, as (red, green, blue)"))


class Color(_Color):
    """Red, green and blue, each from 0 to 255. Arithmetic rounds, and stays in that range."""

    __slots__ = ()

    def lerp(self, other: Sequence[float], fraction: float) -> "Color":
        """Return this colour at 0, and `other` at 1."""
        return _rounded(*map(_lerp, self, _channels(other), [fraction] * 3))

    def __add__(self, other: Sequence[float]) -> Any:  # type: ignore[override]
        """Add a colour or, as in `color + (128,)`, join an alpha."""
        if isinstance(other, tuple) and len(other) == 1:
            return *self, *_numbers(other, 1, "an alpha")
        return self.__radd__(other)

    def __radd__(self, other: Sequence[float]) -> "Color":
        r, g, b = _channels(other)
        return _rounded(self.r + r, self.g + g, self.b + b)

    def __sub__(self, other: Sequence[float]) -> "Color":
        r, g, b = _channels(other)
        return _rounded(self.r - r, self.g - g, self.b - b)

    def __mul__(self, factor: float) -> "Color":  # type: ignore[override]
        if not isinstance(factor, _NUMBER):
            raise TypeError(f"a colour is multiplied by a number, got {factor!r}")
        return _rounded(*(channel * float(factor) for channel in self))

    __rmul__ = __mul__  # type: ignore[assignment]

    def __truediv__(self, divisor: float) -> "Color":
        return self * (1 / divisor)


def _rounded(*channels: float) -> Color:
    return Color(*(round(clamp(channel, 0, 255)) for channel in channels))


WHITE = Color(255, 255, 255)
BLACK = Color(0, 0, 0)


def clamp(value: float, low: float, high: float) -> float:
    """Limit `value` to a range. NaN gives `low`."""
    return min(value, high) if value > low else low


def to_color(channels: Sequence[float]) -> Color:
    """Clamp three channels into a colour. A fourth, as in Arcade's colours, is left out."""
    if isinstance(channels, str) or len(channels) not in (3, 4):
        raise ValueError(f"a colour is (red, green, blue), each from 0 to 255; got {channels!r}")
    red, green, blue = channels[0], channels[1], channels[2]
    return Color(int(clamp(red, 0, 255)), int(clamp(green, 0, 255)), int(clamp(blue, 0, 255)))


def alpha_of(channels: Sequence[float]) -> float:
    """Return a colour's fourth channel, clamped. A colour without one is opaque."""
    return clamp(channels[3], 0, 255) if len(channels) == 4 else 255


def to_rgba(channels: Sequence[float]) -> Rgba:
    """Clamp three or four channels into four whole numbers."""
    return *to_color(channels), int(alpha_of(channels))


def to_vec(pair: Pair, what: str) -> Vec2:
    """Check two numbers that will only be used later, when an error would not show the cause."""
    try:
        x, y = pair
        return Vec2(x + 0, y + 0)
    except (TypeError, ValueError):
        raise TypeError(f"{what} must be two numbers, got {pair!r}") from None


class Affine(NamedTuple):
    """Maps (x, y) to (a x + c y + tx, b x + d y + ty)."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    tx: float = 0.0
    ty: float = 0.0

    def apply(self, point: Pair) -> Vec2:
        (a, b, c, d, tx, ty), (x, y) = self, point
        return _new(Vec2, (a * x + c * y + tx, b * x + d * y + ty))

    def then(self, outer: "Affine") -> "Affine":
        """Return the transform that applies this one first and `outer` second."""
        (a, b, c, d, x, y), (e, f, g, h, tx, ty) = self, outer
        x, y = e * x + g * y + tx, f * x + h * y + ty
        return _new(Affine, (e * a + g * b, f * a + h * b, e * c + g * d, f * c + h * d, x, y))

    def inverse(self) -> "Affine":
        """Undo this transform. At scale 0 every point maps to NaN, which no rectangle contains."""
        a, b, c, d, tx, ty = self
        det = (a * d - b * c) or math.nan
        x, y = (c * ty - d * tx) / det, (b * tx - a * ty) / det
        return _new(Affine, (d / det, -b / det, -c / det, a / det, x, y))

    def around(self, rect: Rect) -> Rect:
        """Return the box around a rectangle, once transformed."""
        return Affine(tx=rect.x, ty=rect.y).then(self).bounds(rect[2:])

    def bounds(self, size: Pair) -> Rect:
        """Return the box around a rectangle of `size` at the origin, once transformed."""
        (a, b, c, d, x, y), (width, height) = self, size
        a, b, c, d = a * width, b * width, c * height, d * height
        x, y = x + min(a, 0) + min(c, 0), y + min(b, 0) + min(d, 0)
        return _new(Rect, (x, y, abs(a) + abs(c), abs(b) + abs(d)))
