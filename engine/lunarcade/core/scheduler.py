"""Run callbacks on game time.

Time moves only in `Scheduler._tick`. It runs per-frame updates by priority, then the timers of
nodes, grouped by node, then the timers that belong to no node, newest first. A node's timers are
here only while it runs, so they pause with it and cost nothing meanwhile.
"""

import itertools
import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from lunarcade.core.accounts import answerable, charge
from lunarcade.core.callbacks import check_callback
from lunarcade.core.errors import Faults
from lunarcade.core.timer_queues import EPSILON as EPSILON
from lunarcade.core.timer_queues import Queue, TimerQueue, UpdateQueue

if TYPE_CHECKING:
    from lunarcade.core.node import Node

#: The most firings with which a timer catches up in one frame. The rest are dropped.
MAX_CATCH_UP = 10_000

next_stamp = itertools.count(1).__next__  # 0 stands for never


def checked_seconds(value: float, what: str) -> float:
    if not 0 <= value < math.inf:
        raise ValueError(f"{what} must be a finite number, 0 or more; got {value!r}")
    return value


class Timer:
    """A scheduled callback, as the `schedule` methods return it."""

    __slots__ = (
        "__weakref__",
        "_armed",
        "_callback",
        "_catches_up",
        "_elapsed",
        "_interval",
        "_left",
        "_node",
        "_order",
        "_queue",
        "_receipt",
        "_wait",
    )  # fmt: skip

    def __init__(
        self,
        callback: Callable[[float], object],
        interval: float = 0,
        delay: float | None = None,
        times: int | None = None,
        occasion: str = "a timer",
    ) -> None:
        check_callback(callback, "dt", "a timer's callback")
        if times is not None and times < 1:
            raise ValueError(f"times must be 1 or more, or None for no end; got {times!r}")
        self._receipt = charge("timers")
        self._callback: Callable[[float], object] | None = answerable(callback, occasion)
        self._interval = checked_seconds(interval, "a timer's interval")
        self._wait = interval if delay is None else checked_seconds(delay, "a timer's delay")
        self._left = math.inf if times is None else times
        self._elapsed = 0.0
        self._armed = False
        self._node: Node | None = None
        self._queue: Queue | None = None
        self._order = (0, 0)
        self._catches_up = True  # if not, it fires once a frame at most

    @property
    def done(self) -> bool:
        """Whether the timer has been cancelled or has fired for the last time."""
        return self._callback is None

    def cancel(self) -> None:
        """Stop for good. This holds at once, also inside the callback, and may be repeated."""
        self._suspend()
        if self._node is not None and self._node._own_timers:
            self._node._own_timers.pop(self, None)
        self._callback = self._node = self._receipt = None

    def _suspend(self) -> None:
        if self._queue is not None:
            self._queue.remove(self)

    def _advance(self, dt: float) -> None:
        if not self._armed:
            # The frame's dt passed before the timer existed.
            self._armed = True
            return
        self._elapsed += dt
        for _ in range(MAX_CATCH_UP):
            callback, wait = self._callback, self._wait
            if self._queue is None or callback is None or self._elapsed + EPSILON < wait:
                return
            passed = wait or self._elapsed
            self._elapsed -= passed
            if not self._catches_up and wait:
                self._elapsed = (self._elapsed + EPSILON) % wait
            self._wait = self._interval
            self._left -= 1
            if self._left <= 0:
                self.cancel()
            callback(passed)
            if not self._interval or not self._catches_up:
                return
        self._elapsed = 0


class Scheduler:
    """A game's clock. Timers scheduled here belong to no node and outlive scene changes."""

    def __init__(self) -> None:
        self._updates = UpdateQueue()
        self._node_timers = TimerQueue()
        self._free_timers = TimerQueue()
        #: The root of the tree whose callback is running. In a transition, two scenes take turns.
        self._acting_root: Node | None = None

    def schedule(
        self,
        callback: Callable[[float], object],
        interval: float = 0,
        *,
        delay: float | None = None,
        times: int | None = None,
    ) -> Timer:
        """As `Node.schedule`, but until the timer is cancelled or the game ends or restarts."""
        timer = Timer(callback, interval, delay, times)
        timer._order = (0, -next_stamp())
        self._free_timers.add(timer)
        return timer

    def _tick(self, dt: float, faults: Faults) -> None:
        self._updates.call_all(self, dt, faults)
        self._node_timers.advance(self, dt, faults)
        self._acting_root = None
        self._free_timers.advance(self, dt, faults)

    def _clear(self) -> None:
        for timer in self._free_timers:
            timer.cancel()
