"""Points, sizes, rectangles, colours and affine transforms, as immutable values."""

import math
from collections.abc import Sequence
from typing import NamedTuple

Pair = Sequence[float]
Rgba = tuple[int, int, int, int]


class Vec2(NamedTuple):
    """A point or an offset. Y points up."""

    x: float
    y: float

    # As vectors, and not as tuples, which these would join and repeat.
    def __add__(self, other: Pair) -> "Vec2":  # type: ignore[override]
        return Vec2(self.x + other[0], self.y + other[1])

    def __sub__(self, other: Pair) -> "Vec2":
        return Vec2(self.x - other[0], self.y - other[1])

    def __mul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        return Vec2(self.x * factor, self.y * factor)

    def __radd__(self, other: Pair) -> "Vec2":
        return self + other

    def __rmul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        return self * factor


class Size(NamedTuple):
    width: float
    height: float


class Rect(NamedTuple):
    """An axis-aligned rectangle, from its bottom-left corner. Its edges count as inside."""

    x: float
    y: float
    width: float
    height: float

    def contains(self, point: Pair) -> bool:
        x, y = point
        return self.x <= x <= self.x + self.width and self.y <= y <= self.y + self.height

    def intersects(self, other: "Rect") -> bool:
        return (
            self.x <= other.x + other.width
            and other.x <= self.x + self.width
            and self.y <= other.y + other.height
            and other.y <= self.y + self.height
        )


class Color(NamedTuple):
    """Red, green and blue, each from 0 to 255."""

    r: int
    g: int
    b: int


WHITE = Color(255, 255, 255)
BLACK = Color(0, 0, 0)


def clamp(value: float, low: float, high: float) -> float:
    """Limit `value` to a range. NaN gives `low`."""
    return min(value, high) if value > low else low


def to_color(channels: Sequence[float]) -> Color:
    """Clamp three channels into a colour. A fourth, as in Arcade's colours, is left out."""
    if isinstance(channels, str) or len(channels) not in (3, 4):
        raise ValueError(f"a colour is (red, green, blue), each from 0 to 255; got {channels!r}")
    return Color(*(int(clamp(channel, 0, 255)) for channel in channels[:3]))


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
        x, y = point
        return Vec2(self.a * x + self.c * y + self.tx, self.b * x + self.d * y + self.ty)

    def then(self, outer: "Affine") -> "Affine":
        """Return the transform that applies this one first and `outer` second."""
        return Affine(
            outer.a * self.a + outer.c * self.b,
            outer.b * self.a + outer.d * self.b,
            outer.a * self.c + outer.c * self.d,
            outer.b * self.c + outer.d * self.d,
            *outer.apply((self.tx, self.ty)),
        )

    def inverse(self) -> "Affine":
        """Undo this transform. At scale 0 every point maps to NaN, which no rectangle contains."""
        a, b, c, d, tx, ty = self
        det = (a * d - b * c) or math.nan
        return Affine(
            d / det, -b / det, -c / det, a / det, (c * ty - d * tx) / det, (b * tx - a * ty) / det
        )

    def around(self, rect: Rect) -> Rect:
        """Return the box around a rectangle, once transformed."""
        return Affine(tx=rect.x, ty=rect.y).then(self).bounds(rect[2:])

    def bounds(self, size: Pair) -> Rect:
        """Return the box around a rectangle of `size` at the origin, once transformed."""
        width, height = size
        across, up = (self.a * width, self.c * height), (self.b * width, self.d * height)
        return Rect(
            self.tx + min(across[0], 0) + min(across[1], 0),
            self.ty + min(up[0], 0) + min(up[1], 0),
            abs(across[0]) + abs(across[1]),
            abs(up[0]) + abs(up[1]),
        )
