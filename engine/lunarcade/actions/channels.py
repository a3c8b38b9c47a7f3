"""The columns of the node table, as tweens write them.

A pair of numbers is one complex number here. The arithmetic is written once: `rows` is one row or
an array of them, and each of the other arguments is then a number or an array.
"""

from typing import Any

import numpy as np

from lunarcade.core import table
from lunarcade.core.scheduler import EPSILON

Values = Any

#: Every channel, by its `number`.
CHANNELS: list["Channel"] = []


class Channel:
    """One way of writing a column."""

    #: Whether it replaces the value in every frame, so that of two writers the later wins.
    overwrites = True
    is_pair = True
    extras = 0  # how many more numbers each tween has

    def __init__(self, column: int) -> None:
        self.column, self.number = column, len(CHANNELS)
        self.cells: Values = table.points[column] if self.is_pair else table.points[column].real
        CHANNELS.append(self)

    def show(
        self, rows: Any, start: Values, goal: Values, t: Values, shown: Values, extras: Values
    ) -> Values:
        """Write the values for the time `t`. Return what the next call gets as `shown`, or None."""
        self._write(rows, start * (1 - t) + goal * t)

    def settle(self, rows: Values, start: Values, goal: Values) -> None:
        """Finish tweens that have been shown for the last time. This takes only arrays."""

    def _write(self, rows: Any, values: Values) -> None:
        self.cells[rows], table.touched[self.column] = values, 1


class _Position(Channel):
    """Each move adds its own progress, so concurrent moves and outside changes sum."""

    overwrites = False

    def show(
        self, rows: Any, start: Values, goal: Values, t: Values, shown: Values, extras: Values
    ) -> Values:
        np.add.at(self.cells, rows, (goal - start) * (t - shown))
        table.touched[self.column] = 1
        return t

    def settle(self, rows: Values, start: Values, goal: Values) -> None:
        reached = self.cells[rows]
        halves, wanted = reached.view(float), goal.view(float)
        np.putmask(halves, np.abs(halves - wanted) < 1e-7, wanted)  # only rounding errors
        self.cells[rows] = reached


class _Curved(_Position):
    def show(
        self, rows: Any, start: Values, goal: Values, t: Values, shown: Values, extras: Values
    ) -> Values:
        before = self._offset(start, goal, shown, extras)
        np.add.at(self.cells, rows, self._offset(start, goal, t, extras) - before)
        table.touched[self.column] = 1
        return t

    def _offset(self, start: Values, goal: Values, t: Values, extras: Values) -> Values:
        raise NotImplementedError


class _Jump(_Curved):
    extras = 2

    def _offset(self, start: Values, goal: Values, t: Values, extras: Values) -> Values:
        height, jumps = extras
        within = np.fmod(t * jumps, 1)
        return (goal - start) * t + 4j * height * within * (1 - within)


class _Bezier(_Curved):
    extras = 5  # the control points, and 1 if they are places and not offsets

    def _offset(self, start: Values, goal: Values, t: Values, extras: Values) -> Values:
        x1, y1, x2, y2, absolute = extras
        pull = (1 - t) * (x1 + 1j * y1) + t * (x2 + 1j * y2) - absolute * start
        return 3 * t * (1 - t) * pull + t * t * t * (goal - start)


class _Opacity(Channel):
    is_pair = False

    def show(
        self, rows: Any, start: Values, goal: Values, t: Values, shown: Values, extras: Values
    ) -> Values:
        self._write(rows, np.fmin(np.fmax(start.real * (1 - t) + goal.real * t, 0.0), 1.0))


class _Color(Channel):
    is_pair = False
    extras = 4  # red, green, blue, and 1 if they are added to the start

    def show(
        self, rows: Any, start: Values, goal: Values, t: Values, shown: Values, extras: Values
    ) -> Values:
        packed = start.real
        first = np.array([packed // 65536, packed // 256 % 256, packed % 256])
        mixed = first * (1 - t) + (first * extras[3] + extras[:3]) * t
        red, green, blue = np.fmin(np.fmax(np.floor(mixed + 1e-6), 0.0), 255.0)
        self._write(rows, red * 65536 + green * 256 + blue)


class _Blink(Channel):
    """The goal is the number of blinks."""

    is_pair = False

    def show(
        self, rows: Any, start: Values, goal: Values, t: Values, shown: Values, extras: Values
    ) -> Values:
        self._write(rows, t * goal.real % 1 > 0.5 + EPSILON)

    def settle(self, rows: Values, start: Values, goal: Values) -> None:
        self.cells[rows] = start.real


POSITION, JUMP, BEZIER = _Position(table.POSITION), _Jump(table.POSITION), _Bezier(table.POSITION)
SCALE, ROTATION, SKEW, SIZE = map(Channel, (table.SCALE, table.ROTATION, table.SKEW, table.SIZE))
OPACITY, COLOR, BLINK = _Opacity(table.OPACITY), _Color(table.COLOR), _Blink(table.VISIBLE)
