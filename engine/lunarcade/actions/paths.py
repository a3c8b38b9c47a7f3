"""Moves along curves. Like straight moves, they add to whatever else moves the node."""

import math
from collections.abc import Iterable

from lunarcade.actions.action import Action, ActionError, Interval, Motion
from lunarcade.actions.channels import BEZIER, JUMP
from lunarcade.actions.tweens import By, PlayedInFormat1
from lunarcade.core.context import design_size
from lunarcade.core.geometry import Pair, Rect, clamp
from lunarcade.core.node import Node


def _point(pair: Pair) -> complex:
    try:
        x, y = pair
        return complex(x + 0.0, y + 0.0)
    except (TypeError, ValueError):
        raise TypeError(f"expected a point (x, y), got {pair!r}") from None


def _pair(point: complex) -> Pair:
    return point.real, point.imag


class _Jump(PlayedInFormat1):
    _channel = JUMP

    def __init__(self, duration: float, point: Pair, height: float, jumps: int = 1) -> None:
        super().__init__(duration, _pair(_point(point)))
        self._extras = float(height), float(int(jumps))


class JumpTo(_Jump):
    """Hop to a point, in a number of jumps of one height."""


class JumpBy(_Jump, By):
    """Hop by an offset, in a number of jumps of one height."""

    def reverse(self) -> Action:
        height, jumps = self._extras
        return JumpBy(self._duration, _pair(-self._amount), height, int(jumps))


class _Bezier(PlayedInFormat1):
    _channel = BEZIER

    def __init__(self, duration: float, first: Pair, second: Pair, end: Pair) -> None:
        super().__init__(duration, _pair(_point(end)))
        self._extras = *_pair(_point(first)), *_pair(_point(second)), not isinstance(self, By)


class BezierTo(_Bezier):
    """Follow a cubic curve to a point, pulled by two control points."""


class BezierBy(_Bezier, By):
    """Follow a cubic curve. The control points and the end are offsets from the start."""

    def reverse(self) -> Action:
        first, second, end = _point(self._extras[:2]), _point(self._extras[2:4]), self._amount
        return BezierBy(self._duration, *map(_pair, (second - end, first - end, -end)))


class _Spline(Interval):
    _absolute = False  # whether the points are places, and not offsets from the start

    def __init__(self, duration: float, points: Iterable[Pair], tension: float = 0.5) -> None:
        super().__init__(duration)
        self._points, self._tension = [_point(point) for point in points], float(tension)
        if not self._points:
            raise ValueError("a spline needs at least one point")

    def _begin(self, node: Node) -> Motion:
        origin = placed = _point(node.position)
        zero = -origin if self._absolute else 0j

        def update(t: float) -> None:
            nonlocal origin, placed
            origin += _point(node.position) - placed
            placed = origin + (self._point_at(t) + zero)
            node.position = _pair(placed)

        return Motion(update)

    def _point_at(self, t: float) -> complex:
        last = len(points := self._points) - 1
        index = int(clamp(t * last, 0, max(last - 1, 0)))
        s = t * last - index
        a, b = points[max(index - 1, 0)], points[index]
        c, d = points[min(index + 1, last)], points[min(index + 2, last)]
        tangents = (1 - self._tension) / 2 * s * (1 - s) * ((1 - s) * (c - a) - s * (d - b))
        blend = s * s * (3 - 2 * s)
        return b * (1 - blend) + c * blend + tangents


class CardinalSplineTo(_Spline):
    """Pass through points, starting at the first. At tension 1 the path is straight lines."""

    _absolute = True

    def reverse(self) -> Action:
        return CardinalSplineTo(self._duration, map(_pair, self._points[::-1]), self._tension)


class CardinalSplineBy(_Spline):
    """Pass through points that are offsets from the start."""

    def reverse(self) -> Action:
        # The first point is jumped to, so the way back ends by undoing that too.
        first, end = self._points[0], self._points[-1]
        back = [_pair(point - end - first) for point in self._points[::-1]]
        return CardinalSplineBy(self._duration, back, self._tension)


class CatmullRomTo(CardinalSplineTo):
    """A cardinal spline through points, with tension 0.5."""

    def __init__(self, duration: float, points: Iterable[Pair]) -> None:
        super().__init__(duration, points)


class CatmullRomBy(CardinalSplineBy):
    """A cardinal spline through offsets, with tension 0.5."""

    def __init__(self, duration: float, points: Iterable[Pair]) -> None:
        super().__init__(duration, points)


class Follow(Action):
    """Move a layer so that one of its nodes stays mid-screen, until that node stops running.

    With `bounds`, nothing outside that rectangle of the layer comes into view.
    """

    _duration = math.inf

    def __init__(self, followed: Node, bounds: Pair | None = None, offset: Pair = (0, 0)) -> None:
        if not isinstance(followed, Node):
            raise ActionError(f"Follow needs a node to follow, got {followed!r}")
        self._followed, self._offset = followed, _point(offset)
        self._bounds = Rect(*bounds) if bounds is not None and any(bounds) else None

    def reverse(self) -> Action:
        return self

    def _begin(self, node: Node) -> Motion:
        def update(t: float) -> bool:
            width, height = design_size()
            x, y = _pair(
                complex(width, height) / 2 + self._offset - _point(self._followed.position)
            )
            if (area := self._bounds) is not None:
                x, y = (
                    _within(x, area.x, area.width, width),
                    _within(y, area.y, area.height, height),
                )
            node.position = x, y
            return not self._followed.is_running

        return Motion(update)


def _within(shift: float, start: float, length: float, screen: float) -> float:
    low, high = screen - start - length, -start
    return clamp(shift, low, high) if low < high else (low + high) / 2
