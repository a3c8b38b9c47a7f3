"""Run callbacks on game time.

Time moves only in `Scheduler._tick`. It runs per-frame updates by priority, then the timers of
nodes, grouped by node, then the timers that belong to no node, newest first. A node's timers are
here only while it runs, so they pause with it and cost nothing meanwhile.
"""

import itertools
import math
from array import array
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Protocol

from lunarcade.core.accounts import answerable, charge
from lunarcade.core.callbacks import check_callback
from lunarcade.core.errors import Faults

if TYPE_CHECKING:
    from lunarcade.core.node import Node

#: Sums of frame times fall just short of round figures: thirty sixtieths are less than 0.5.
EPSILON = 1e-9
#: The most firings with which a timer catches up in one frame. The rest are dropped.
MAX_CATCH_UP = 10_000

next_stamp = itertools.count(1).__next__  # 0 stands for never


def checked_seconds(value: float, what: str) -> float:
    if not 0 <= value < math.inf:
        raise ValueError(f"{what} must be a finite number, 0 or more; got {value!r}")
    return value


class Batch(Protocol):
    """Calls a script's updates, by id, in one go. A callback that has one is its `batch`."""

    def call_each(self, ids: bytes, dt: float, faults: Faults) -> None:
        """`ids` is 64-bit numbers."""

    def skip(self, id_: int, skipped: bool) -> None:
        """Amend the `call_each` that is under way."""

    def retime(self, dt: float) -> None:
        """Likewise."""


class Timer:
    """A scheduled callback, as the `schedule` methods return it."""

    __slots__ = (
        "__weakref__", "_armed", "_callback", "_elapsed", "_interval", "_lane", "_left", "_node",
        "_order", "_queue", "_receipt", "_wait",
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
        self._queue: TimerQueue | None = None
        self._order = (0, 0)
        self._lane: tuple[Batch, int] | None = None  # updates in one lane can be called together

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
            self._wait = self._interval
            self._left -= 1
            if self._left <= 0:
                self.cancel()
            callback(passed)
            if not self._interval:
                return
        self._elapsed = 0


class TimerQueue:
    """Timers in firing order. One that is added while the queue is walked waits for the next."""

    def __init__(self) -> None:
        self._timers: dict[Timer, None] = {}  # nearly in order, which makes sorting them quick
        self._sorted: list[Timer] | None = None

    def add(self, timer: Timer) -> None:
        timer._queue, self._timers[timer], self._sorted = self, None, None

    def remove(self, timer: Timer) -> None:
        timer._queue = self._sorted = None
        del self._timers[timer]

    def in_order(self) -> list[Timer]:
        if self._sorted is None:
            self._sorted = sorted(self._timers, key=attrgetter("_order"))
        return self._sorted

    def __iter__(self) -> Iterator[Timer]:
        return (timer for timer in self.in_order() if timer._queue is self)


class UpdateQueue(TimerQueue):
    """The per-frame updates. Those of a script that follow one another are called as a batch."""

    def __init__(self) -> None:
        super().__init__()
        self._runs: list[tuple[list[Timer], bytes]] = []
        self._runs_of: list[Timer] | None = None
        self._open: tuple[Batch, Node, float] | None = None  # what is being called, and its time

    def add(self, timer: Timer) -> None:
        super().add(timer)
        callback: Any = timer._callback
        assert timer._node is not None
        if (batch := getattr(type(callback), "batch", None) and callback.batch) is not None:
            timer._lane = batch, timer._node._stage_root._birth_stamp
            if self._open is not None and self._open[0] is batch:
                batch.skip(callback.id, False)

    def remove(self, timer: Timer) -> None:
        super().remove(timer)
        if self._open is not None and timer._lane is not None and timer._lane[0] is self._open[0]:
            self._open[0].skip(_id_of(timer), True)

    def note_time_scale(self) -> None:
        if self._open is not None:
            batch, root, dt = self._open
            batch.retime(dt * root._tree_time_factor)

    def call_all(self, scheduler: "Scheduler", dt: float, faults: Faults) -> None:
        if (ordered := self.in_order()) is not self._runs_of:
            runs = (list(run) for _, run in itertools.groupby(ordered, attrgetter("_lane")))
            self._runs, self._runs_of = [(run, _ids_of(run)) for run in runs], ordered
        for run, ids in self._runs:
            if run[0]._lane is None:
                self._call_singly(run, scheduler, dt, faults)
                continue
            # Nothing can be taken out between here and the call, so what is left is all due.
            due = run if self._sorted is ordered else [t for t in run if t._queue is self]
            if due:
                assert due[0]._lane is not None and due[0]._node is not None
                root = scheduler._acting_root = due[0]._node._stage_root
                self._open = due[0]._lane[0], root, dt
                ids = ids if len(due) == len(run) else _ids_of(due)
                faults.call(self._open[0].call_each, ids, dt * root._tree_time_factor, faults)
                self._open = None
        if self._sorted is not ordered:  # so that nothing here keeps what has gone
            self._runs, self._runs_of = [], None

    def _call_singly(
        self, run: list[Any], scheduler: "Scheduler", dt: float, faults: Faults
    ) -> None:
        for timer in run:
            if timer._queue is self:
                root = scheduler._acting_root = timer._node._stage_root
                faults.call(timer._callback, dt * root._tree_time_factor)


_id_of = attrgetter("_callback.id")


def _ids_of(run: list[Timer]) -> bytes:
    return b"" if run[0]._lane is None else array("q", map(_id_of, run)).tobytes()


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
        timer: Any
        for timer in (queue := self._node_timers).in_order():
            if timer._queue is queue:
                root = timer._node._stage_root
                seconds = dt * root._tree_time_factor
                if timer._armed and timer._elapsed + seconds + EPSILON < timer._wait:
                    timer._elapsed += seconds  # as in most frames, and worth the call that it saves
                else:
                    self._acting_root = root
                    faults.call(timer._advance, seconds)
        self._acting_root = None
        for timer in self._free_timers:
            faults.call(timer._advance, dt)

    def _clear(self) -> None:
        for timer in self._free_timers:
            timer.cancel()
