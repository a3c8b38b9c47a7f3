"""Actions that slide one column of the node table from a start to a goal. These run as arrays.

The arithmetic is written once, for NumPy: `rows` is one row or an array of them, and a value has
its two or three numbers along the first axis.
"""

from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from lunarcade.actions.action import Action, ActionError, Interval, Motion
from lunarcade.core import table
from lunarcade.core.geometry import Pair, to_color
from lunarcade.core.node import Node

if TYPE_CHECKING:
    from lunarcade.actions.program import Program, ProgramPlace

Values = Any


class Channel:
    """A column as actions see it. Of two that write it in one frame, the later wins."""

    width = 2
    adds_up = False

    def __init__(self, column: int) -> None:
        self._column, self._numbers = column, table.pairs[column].T

    def read(self, rows: Any) -> Values:
        return np.array([half[rows] for half in self._numbers[: self.width]])

    def write(self, rows: Any, values: Values) -> None:
        for half, value in zip(self._numbers, values, strict=False):
            half[rows] = value
        table.touched[self._column] = 1

    def show(self, rows: Any, start: Values, goal: Values, t: Any, previous: Any) -> None:
        self.write(rows, start * (1 - t) + goal * t)

    def settle(self, rows: Any, goal: Values) -> None:
        """Remove the rounding errors of a tween that has ended."""


class _Position(Channel):
    """Each move adds its own progress, so concurrent moves and outside changes sum."""

    adds_up = True

    def show(self, rows: Any, start: Values, goal: Values, t: Any, previous: Any) -> None:
        for half, step in zip(self._numbers, (goal - start) * (t - previous), strict=True):
            np.add.at(half, rows, step)
        table.touched[self._column] = 1

    def settle(self, rows: Any, goal: Values) -> None:
        reached = self.read(rows)
        self.write(rows, np.where(np.abs(reached - goal) < 1e-7, goal, reached))


class _Opacity(Channel):
    width = 1

    def write(self, rows: Any, values: Values) -> None:
        super().write(rows, np.fmin(np.fmax(values, 0), 1))


class _Color(Channel):
    width = 3

    def read(self, rows: Any) -> Values:
        packed = self._numbers[0][rows]
        return np.array([packed // 65536, packed // 256 % 256, packed % 256])

    def write(self, rows: Any, values: Values) -> None:
        red, green, blue = np.fmin(np.fmax(np.floor(values + 1e-6), 0), 255)
        super().write(rows, [red * 65536 + green * 256 + blue])


POSITION, OPACITY, COLOR = _Position(table.POSITION), _Opacity(table.OPACITY), _Color(table.COLOR)
SCALE, ROTATION, SKEW, SIZE = map(Channel, (table.SCALE, table.ROTATION, table.SKEW, table.SIZE))
CHANNELS = [POSITION, SCALE, ROTATION, SKEW, SIZE, OPACITY, COLOR]

#: Every kind of tween, by its `_kind`.
KINDS: list[type["Tween"]] = []


class Tween(Interval):
    _channel: ClassVar[Channel]
    _kind: ClassVar[int]

    def __init_subclass__(cls) -> None:
        if cls.__module__ == __name__:  # a game's own subclass runs as its base does
            cls._kind = len(KINDS)
            KINDS.append(cls)

    def __init__(self, duration: float, amount: float | Pair) -> None:
        super().__init__(duration)
        width = self._channel.width
        one_for_all = isinstance(amount, int | float) and self._channel not in (POSITION, SIZE)
        try:
            numbers: Any = [amount] * width if one_for_all else amount
            self._amount = tuple(float(number + 0) for number in numbers)
        except TypeError:
            self._amount = ()
        if len(self._amount) != width:
            raise TypeError(f"{type(self).__name__} needs {width} numbers, got {amount!r}")

    @staticmethod
    def _span(current: Values, amount: Values, rows: Any) -> tuple[Values, Values]:
        """Return the start and the goal."""
        return current, amount

    def _capture(self, node: Node) -> tuple[Values, Values]:
        row = node._table_row
        with np.errstate(all="ignore"):
            return self._span(self._channel.read(row), np.array(self._amount), row)

    def _begin(self, node: Node) -> Motion:
        (start, goal), previous = self._capture(node), 0.0

        def update(t: float) -> None:
            nonlocal previous
            with np.errstate(all="ignore"):
                self._channel.show(node._table_row, start, goal, t, previous)
                if t == 1:
                    self._channel.settle(node._table_row, goal)
            previous = t

        return Motion(update)

    def _compile(self, program: "Program", slot: "ProgramPlace") -> float:
        return program.add_tween(self, slot)

    def _takes_curve(self) -> bool:
        return True


class _By(Tween):
    @staticmethod
    def _span(current: Values, amount: Values, rows: Any) -> tuple[Values, Values]:
        return current, current + amount

    def reverse(self) -> Action:
        return KINDS[self._kind](self._duration, [-number for number in self._amount])


def _short_way(start: Values, goal: Values) -> tuple[Values, Values]:
    turn = goal - start
    return start, goal - 360 * (turn > 180) + 360 * (turn < -180)


class MoveTo(Tween):
    """Move to (x, y). The distance is fixed at the start, so other moves add to this one."""

    _channel = POSITION


class MoveBy(_By):
    """Move by (dx, dy)."""

    _channel = POSITION


class RotateTo(Tween):
    """Turn to an angle in degrees, the short way round. A pair sets `rotation_skew`."""

    _channel = ROTATION

    @staticmethod
    def _span(current: Values, amount: Values, rows: Any) -> tuple[Values, Values]:
        return _short_way(np.fmod(current, 360), amount)


class RotateBy(_By):
    """Turn clockwise by degrees."""

    _channel = ROTATION


class ScaleTo(Tween):
    """Scale to a factor, or to (x, y)."""

    _channel = SCALE


class ScaleBy(Tween):
    """Multiply the scale by a factor, or by (x, y)."""

    _channel = SCALE

    @staticmethod
    def _span(current: Values, amount: Values, rows: Any) -> tuple[Values, Values]:
        return current, current * amount

    def reverse(self) -> Action:
        if 0 in self._amount:
            raise ActionError("a ScaleBy of 0 cannot be reversed; use ScaleTo for the way back")
        return ScaleBy(self._duration, [1 / factor for factor in self._amount])


class SkewTo(Tween):
    """Shear to (x, y) degrees."""

    _channel = SKEW

    @staticmethod
    def _span(current: Values, amount: Values, rows: Any) -> tuple[Values, Values]:
        return _short_way(np.array([np.fmod(current[0], 180), np.fmod(current[1], 360)]), amount)


class SkewBy(_By):
    """Shear by (x, y) degrees."""

    _channel = SKEW


class ResizeTo(Tween):
    """Change the content size to (width, height)."""

    _channel = SIZE


class ResizeBy(_By):
    """Add (width, height) to the content size."""

    _channel = SIZE


class TintTo(Tween):
    """Change the tint to a colour."""

    _channel = COLOR

    def __init__(self, duration: float, amount: Pair) -> None:
        super().__init__(duration, to_color(amount))


class TintBy(_By):
    """Add (red, green, blue) to the tint."""

    _channel = COLOR


class FadeTo(Tween):
    """Change the opacity to a value from 0 to 1."""

    _channel = OPACITY


_fade_origins = table.pairs[table.FADE_ORIGINS].T


class _Fade(Tween):
    """Its amount is 1 for in and 0 for out. The node remembers the opacity at which each began."""

    _channel = OPACITY

    @staticmethod
    def _span(current: Values, amount: Values, rows: Any) -> tuple[Values, Values]:
        _fade_origins[amount[0].astype(np.intp), rows] = current[0]
        return current, amount

    def reverse(self) -> Action:
        return _FadeBack(self._duration, self._amount)


class _FadeBack(Tween):
    _channel = OPACITY

    @staticmethod
    def _span(current: Values, amount: Values, rows: Any) -> tuple[Values, Values]:
        return current, np.array([_fade_origins[amount[0].astype(np.intp), rows]])

    def reverse(self) -> Action:
        return _Fade(self._duration, self._amount)


class FadeIn(_Fade):
    """Become opaque. The reverse returns to the opacity at which the node last began to."""

    def __init__(self, duration: float) -> None:
        super().__init__(duration, 1)


class FadeOut(_Fade):
    """Become invisible. The reverse returns to the opacity at which the node last began to."""

    def __init__(self, duration: float) -> None:
        super().__init__(duration, 0)
