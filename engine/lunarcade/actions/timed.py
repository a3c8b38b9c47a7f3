"""Waiting, blinking, frame animation, and sliding a number that is not in the node table."""

import bisect
import copy
import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

from lunarcade.actions.action import Action, Interval, Motion
from lunarcade.actions.instants import require
from lunarcade.core.node import Node
from lunarcade.core.scheduler import EPSILON, checked_seconds

if TYPE_CHECKING:
    from lunarcade.actions.program import Program, ProgramPlace


class DelayTime(Interval):
    """Do nothing for a while."""

    def reverse(self) -> Action:
        return self

    def _begin(self, node: Node) -> Motion:
        return Motion(lambda t: None)

    def _compile(self, program: "Program", slot: "ProgramPlace") -> float:
        return slot.time + self._duration

    def _takes_curve(self) -> bool:
        return True


class Blink(Interval):
    """Hide for the first half of each of `times` periods. At the end the node is as it was."""

    def __init__(self, duration: float, times: int) -> None:
        super().__init__(duration)
        self._times = int(times)

    def reverse(self) -> Action:
        return self

    def _begin(self, node: Node) -> Motion:
        was_visible = node.visible
        return Motion(
            lambda t: setattr(node, "visible", t * self._times % 1 > 0.5 + EPSILON),
            lambda: setattr(node, "visible", was_visible),
        )


@dataclass(frozen=True, init=False)
class Animation:
    """Frames to show in turn: images, or their names.

    Each lasts `delay` seconds, times its entry in `units` if those are given. With `restore`,
    the sprite gets its own image back at the end.
    """

    frames: tuple[Any, ...]
    delay: float
    units: tuple[float, ...]
    loops: int
    restore: bool

    def __init__(
        self,
        frames: Iterable[Any],
        delay: float,
        *,
        units: Iterable[float] | None = None,
        loops: int = 1,
        restore: bool = False,
    ) -> None:
        frames = tuple(frames)
        units = (1,) * len(frames) if units is None else tuple(units)
        if len(units) != len(frames):
            raise ValueError(f"there are {len(frames)} frames, but {len(units)} delay units")
        for value in delay, loops, *units:
            checked_seconds(value, "an animation's delay, units and loops")
        vars(self).update(frames=frames, delay=delay, units=units, loops=loops, restore=restore)

    @property
    def duration(self) -> float:
        """The seconds that one loop takes."""
        return sum(self.units) * self.delay


class Animate(Interval):
    """Play an animation on a sprite."""

    def __init__(self, animation: Animation) -> None:
        super().__init__(animation.duration * animation.loops)
        self._animation = animation
        self._starts = list(itertools.accumulate(animation.units, initial=0.0))

    def reverse(self) -> Action:
        old = self._animation
        return Animate(
            Animation(
                old.frames[::-1], old.delay, units=old.units[::-1], loops=old.loops,
                restore=old.restore,
            )
        )  # fmt: skip

    def _check(self, node: Node) -> None:
        require(node, "_load_frames_ahead", self, "a sprite")
        cast(Any, node)._load_frames_ahead(self._animation.frames)

    def _begin(self, node: Node) -> Motion:
        sprite: Any = node
        animation, original, shown = self._animation, sprite.image, -1

        def update(t: float) -> None:
            nonlocal shown
            within = (max(t, 0) * animation.loops + EPSILON) % 1 if t < 1 else 1
            units = within * self._starts[-1]
            index = bisect.bisect_right(self._starts, units, hi=len(animation.frames)) - 1
            if index != shown:
                shown, sprite.image = index, animation.frames[index]

        def finish() -> None:
            if animation.restore:
                sprite.image = original

        return Motion(update, finish)


class _Number(Interval):
    def __init__(self, duration: float, start: float | None, end: float) -> None:
        super().__init__(duration)
        self._start, self._end = start, end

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
