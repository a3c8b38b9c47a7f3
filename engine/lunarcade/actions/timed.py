"""Waiting, blinking, and sliding a number that is not in the node table."""

import copy
from collections.abc import Callable
from typing import TYPE_CHECKING

from lunarcade.actions.action import Action, Interval, Motion
from lunarcade.actions.channels import BLINK
from lunarcade.actions.instants import require
from lunarcade.actions.tweens import PlayedInFormat1
from lunarcade.core.node import Node
from lunarcade.core.scheduler import EPSILON

if TYPE_CHECKING:
    from lunarcade.actions.program import Program


class DelayTime(Interval):
    """Do nothing for a while."""

    def reverse(self) -> Action:
        return self

    def _begin(self, node: Node) -> Motion:
        return Motion(lambda t: None)

    def _compile(self, program: "Program", node: Node, time: float, at_once: bool) -> float:
        return time + self._duration

    def _takes_curve(self) -> bool:
        return True


class Blink(PlayedInFormat1):
    """Hide for the first half of each of `times` periods. At the end the node is as it was."""

    _channel = BLINK

    def __init__(self, duration: float, times: int) -> None:
        super().__init__(duration, int(times))

    def reverse(self) -> Action:
        return self

    def _begin(self, node: Node) -> Motion:
        was_visible = node.visible
        return Motion(
            lambda t: setattr(node, "visible", t * self._amount.real % 1 > 0.5 + EPSILON),
            lambda: setattr(node, "visible", was_visible),
        )


class _Number(Interval):
    def __init__(self, duration: float, start: float | None, end: float) -> None:
        super().__init__(duration)
        self._start, self._end = start, end

    def _calls_the_game(self) -> bool:
        return True

    def _slide(self, start: float, write: Callable[[float], object]) -> Motion:
        return Motion(lambda t: write(start * (1 - t) + self._end * t))


class ActionFloat(_Number):
    """Call a function every frame with a number that goes from `start` to `end`."""

    _start: float

    def __init__(
        self, duration: float, start: float, end: float, function: Callable[[float], object]
    ) -> None:
        super().__init__(duration, start, end)
        self._function = function

    def reverse(self) -> Action:
        return ActionFloat(self._duration, self._end, self._start, self._function)

    def _begin(self, node: Node) -> Motion:
        return self._slide(self._start, self._function)


class ActionTween(_Number):
    """Take any attribute of the node from `start` to `end`. A `start` of None is its value then."""

    def __init__(self, duration: float, attribute: str, start: float | None, end: float) -> None:
        super().__init__(duration, start, end)
        self._attribute = attribute

    def reverse(self) -> Action:
        if self._start is None:
            return super().reverse()
        back = copy.copy(self)
        back._start, back._end = self._end, self._start
        return back

    def _begin(self, node: Node) -> Motion:
        start = getattr(node, self._attribute) if self._start is None else self._start
        return self._slide(start, lambda value: self._write(node, value))

    def _write(self, node: Node, value: float) -> None:
        setattr(node, self._attribute, value)


class ProgressFromTo(ActionTween):
    """Take a progress timer from one percentage to another."""

    def __init__(self, duration: float, start: float | None, end: float) -> None:
        super().__init__(duration, "percentage", start, end)

    def _check(self, node: Node) -> None:
        require(node, "percentage", self, "a progress timer")


class ProgressTo(ProgressFromTo):
    """Take a progress timer to a percentage."""

    def __init__(self, duration: float, percentage: float) -> None:
        super().__init__(duration, None, percentage)
