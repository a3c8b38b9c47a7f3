"""Actions that slide one column of the node table from a start to a goal. These run as arrays.

A pair of numbers is one complex number. `_span` is written once, for one node and for arrays.
"""

import math
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from lunarcade.actions.action import Action, ActionError, Interval, Motion
from lunarcade.actions.channels import (
    COLOR,
    OPACITY,
    POSITION,
    ROTATION,
    SCALE,
    SIZE,
    SKEW,
    Channel,
    Values,
)
from lunarcade.actions.format_1 import replays_format_1
from lunarcade.core import table
from lunarcade.core.geometry import Pair, to_color
from lunarcade.core.node import Node

if TYPE_CHECKING:
    from lunarcade.actions.program import Program

#: Every kind of tween, by its `_kind`.
KINDS: list[type["Tween"]] = []

_NUMBER = int, float


class Tween(Interval):
    _channel: ClassVar[Channel]
    _kind: ClassVar[int]
    _extras: tuple[float, ...] = ()  # for its channel

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.__module__.startswith("lunarcade.actions."):  # a game's own runs as its base does
            cls._kind = len(KINDS)
            KINDS.append(cls)

    def __init__(self, duration: float, amount: float | Pair) -> None:
        Interval.__init__(self, duration)
        numbers: Any = amount
        try:
            if isinstance(amount, _NUMBER) and self._channel not in (POSITION, SIZE):
                self._amount = complex(amount, amount)
            elif self._channel.is_pair:
                x, y = numbers
                self._amount = complex(x, y)
            else:
                (x,) = numbers
                self._amount = complex(x, x)
        except (TypeError, ValueError):
            raise self._misfit(1 + self._channel.is_pair, amount) from None

    def _misfit(self, count: int, amount: object) -> TypeError:
        return TypeError(f"{type(self).__name__} needs {count} numbers, got {amount!r}")

    @classmethod
    def _span(cls, current: Values, amount: Values, rows: Any) -> tuple[Values, Values]:
        """Return the start and the goal."""
        return current, amount

    def _begin(self, node: Node) -> Motion:
        channel, row, shown = self._channel, node._table_row, 0.0
        start, goal = self._span(channel.cells.item(row), self._amount, row)

        @np.errstate(all="ignore")
        def update(t: float) -> None:
            nonlocal shown
            shown = channel.show(row, start, goal, t, shown, self._extras)
            if t == 1:
                channel.settle(np.array([row]), np.array([start]), np.array([goal]))

        return Motion(update)

    def _compile(self, program: "Program", node: Node, time: float, at_once: bool) -> float:
        return program.add_tween(self, node, time, at_once, self._extras)

    def _takes_curve(self) -> bool:
        return True


class PlayedInFormat1(Tween):
    def _compile(self, program: "Program", node: Node, time: float, at_once: bool) -> float:
        if replays_format_1():
            return program.add_motion(self, node, time, at_once)
        return program.add_tween(self, node, time, at_once, self._extras)

    def _takes_curve(self) -> bool:
        return not replays_format_1()


class By(Tween):
    @classmethod
    def _span(cls, current: Values, amount: Values, rows: Any) -> tuple[Values, Values]:
        return current, current + amount

    def reverse(self) -> Action:
        return KINDS[self._kind](self._duration, (-self._amount.real, -self._amount.imag))


def _short_way(current: Values, goal: Values, turn_of_x: float) -> tuple[Values, Values]:
    def half(now: Values, wanted: Values, turn: float) -> tuple[Values, Values]:
        start = now
        if not isinstance(now, float):
            start = np.fmod(now, turn)
        elif math.isfinite(now):
            start = math.fmod(now, turn)
        return start, wanted - 360 * (wanted - start > 180) + 360 * (wanted - start < -180)

    x, goal_x = half(current.real, goal.real, turn_of_x)
    y, goal_y = half(current.imag, goal.imag, 360)
    return x + 1j * y, goal_x + 1j * goal_y


class MoveTo(Tween):
    """Move to (x, y). The distance is fixed at the start, so other moves add to this one."""

    _channel = POSITION


class MoveBy(By):
    """Move by (dx, dy)."""

    _channel = POSITION


class RotateTo(Tween):
    """Turn to an angle in degrees, the short way round. A pair sets `rotation_skew`."""

    _channel = ROTATION

    @classmethod
    def _span(cls, current: Values, amount: Values, rows: Any) -> tuple[Values, Values]:
        return _short_way(current, amount, 360)


class RotateBy(By):
    """Turn clockwise by degrees."""

    _channel = ROTATION


class ScaleTo(Tween):
    """Scale to a factor, or to (x, y)."""

    _channel = SCALE


class ScaleBy(Tween):
    """Multiply the scale by a factor, or by (x, y)."""

    _channel = SCALE

    @classmethod
    def _span(cls, current: Values, amount: Values, rows: Any) -> tuple[Values, Values]:
        return current, current.real * amount.real + 1j * (current.imag * amount.imag)

    def reverse(self) -> Action:
        factors = self._amount.real, self._amount.imag
        if 0 in factors:
            raise ActionError("a ScaleBy of 0 cannot be reversed; use ScaleTo for the way back")
        return ScaleBy(self._duration, [1 / factor for factor in factors])


class SkewTo(Tween):
    """Shear to (x, y) degrees."""

    _channel = SKEW

    @classmethod
    def _span(cls, current: Values, amount: Values, rows: Any) -> tuple[Values, Values]:
        return _short_way(current, amount, 180)


class SkewBy(By):
    """Shear by (x, y) degrees."""

    _channel = SKEW


class ResizeTo(Tween):
    """Change the content size to (width, height)."""

    _channel = SIZE


class ResizeBy(By):
    """Add (width, height) to the content size."""

    _channel = SIZE


class TintTo(Tween):
    """Change the tint to a colour."""

    _channel = COLOR

    def __init__(self, duration: float, amount: Pair) -> None:
        super().__init__(duration, 0)
        self._extras = *to_color(amount), 0


class TintBy(Tween):
    """Add (red, green, blue) to the tint."""

    _channel = COLOR

    def __init__(self, duration: float, amount: float | Pair) -> None:
        super().__init__(duration, 0)
        try:
            red, green, blue = (amount,) * 3 if isinstance(amount, _NUMBER) else amount
            self._extras = float(red + 0), float(green + 0), float(blue + 0), 1
        except (TypeError, ValueError):
            raise self._misfit(3, amount) from None

    def reverse(self) -> Action:
        return TintBy(self._duration, [-number for number in self._extras[:3]])


class FadeTo(Tween):
    """Change the opacity to a value from 0 to 1."""

    _channel = OPACITY


_origins_of_out, _origins_of_in = table.pairs[table.FADE_ORIGINS].T


class _Fade(Tween):
    """The node remembers the opacity at which it last began to fade in, and out."""

    _channel = OPACITY
    _origins: ClassVar[Values]

    def __init__(self, duration: float) -> None:
        Interval.__init__(self, duration)

    @classmethod
    def _span(cls, current: Values, amount: Values, rows: Any) -> tuple[Values, Values]:
        cls._origins[rows] = current
        return current, amount


class FadeIn(_Fade):
    """Become opaque. The reverse returns to the opacity at which the node last began to."""

    _origins, _amount = _origins_of_in, 1 + 0j

    def reverse(self) -> Action:
        return _FadeInBack(self._duration)


class FadeOut(_Fade):
    """Become invisible. The reverse returns to the opacity at which the node last began to."""

    _origins, _amount = _origins_of_out, 0j

    def reverse(self) -> Action:
        return _FadeOutBack(self._duration)


class _FadeBack(_Fade):
    _amount = 0j

    @classmethod
    def _span(cls, current: Values, amount: Values, rows: Any) -> tuple[Values, Values]:
        return current, cls._origins[rows]


class _FadeInBack(_FadeBack):
    _origins = _origins_of_in

    def reverse(self) -> Action:
        return FadeIn(self._duration)


class _FadeOutBack(_FadeBack):
    _origins = _origins_of_out

    def reverse(self) -> Action:
        return FadeOut(self._duration)
