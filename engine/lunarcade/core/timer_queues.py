"""Timers in firing order, with columns beside them so that a frame need not visit each.

One that is added while a queue is walked waits for the next walk. One that is taken out leaves its
place vacant, and vacant places are swept out once they are the majority.
"""

import math
from array import array
from bisect import bisect
from collections.abc import Iterable, Iterator, MutableSequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Protocol
from weakref import WeakValueDictionary

import numpy as np

from lunarcade.core.errors import Faults

if TYPE_CHECKING:
    from lunarcade.core.node import Node
    from lunarcade.core.scheduler import Scheduler, Timer

#: Sums of frame times fall just short of round figures: thirty sixtieths are less than 0.5.
EPSILON = 1e-9
#: So many newcomers are put in their places one by one. More are sorted in with the rest.
_FEW = 64


class Batch(Protocol):
    """Calls a script's functions, by id, in one go. A callback that has one is its `batch`."""

    def call_each(self, ids: bytes, dt: float, faults: Faults) -> None:
        """`ids` is 64-bit numbers, among which 0 stands for nothing."""

    def skip(self, id_: int, skipped: bool) -> None:
        """Amend the `call_each` that is under way."""

    def retime(self, dt: float) -> None:
        """Likewise."""


class Queue:
    def __init__(self, *columns: MutableSequence[Any]) -> None:
        self._timers: list[Any] = []  # None in a place that has been vacant since the last walk
        self._orders: list[tuple[int, int]] = []
        self._lanes = array("q")  # what the timer's root has in `_roots`, or 0
        self._columns = self._lanes, *columns
        self._roots: WeakValueDictionary[int, Node] = WeakValueDictionary()
        self._newcomers: dict[Timer, None] = {}
        self._vacated: list[int] = []
        self._vacancies = 0

    def __iter__(self) -> Iterator["Timer"]:
        return iter([t for t in (*self._timers, *self._newcomers) if t and t._queue is self])

    def add(self, timer: "Timer") -> None:
        timer._queue = self
        if self._vacated and self._timers[at := self._place_of(timer)] is timer:
            self._fill(at, timer)
        else:
            self._newcomers[timer] = None

    def remove(self, timer: "Timer") -> None:
        timer._queue = None
        if timer in self._newcomers:
            del self._newcomers[timer]
        else:
            self._vacated.append(at := self._place_of(timer))
            self._vacate(at, timer)

    def _fill(self, at: int, timer: "Timer") -> None:
        """Write a timer into the columns."""
        raise NotImplementedError

    def _vacate(self, at: int, timer: "Timer") -> None:
        """Give a timer back what the columns hold of it."""
        raise NotImplementedError

    def _lane_of(self, root: "Node") -> int:
        if root._birth_stamp not in self._roots:
            self._roots[root._birth_stamp] = root
        return root._birth_stamp

    def _place_of(self, timer: "Timer") -> int:
        return bisect(self._orders, timer._order) - 1

    def _settle(self) -> None:
        """Bring the lists up to date, before a walk."""
        timers = self._timers
        for at in self._vacated:
            if timers[at] is not None and timers[at]._queue is not self:
                timers[at] = None
                self._vacancies += 1
        self._vacated.clear()
        newcomers, self._newcomers = list(self._newcomers), {}
        if 2 * self._vacancies > len(timers) or len(newcomers) > max(_FEW, len(timers) // 8):
            for at, timer in enumerate(timers):
                if timer is not None:
                    self._vacate(at, timer)
                    newcomers.append(timer)
            for column in timers, self._orders, *self._columns:
                del column[:]
            self._vacancies = 0
        for timer in sorted(newcomers, key=attrgetter("_order")):
            timers.insert(at := self._place_of(timer) + 1, timer)
            self._orders.insert(at, timer._order)
            for column in self._columns:
                column.insert(at, 0)
            self._fill(at, timer)


class TimerQueue(Queue):
    """Lets time pass for all its timers at once, and visits those that are due.

    A script's timer that has no node and fires in every frame has no time to keep, so those that
    follow one another are called as a batch.
    """

    def __init__(self) -> None:
        self._elapsed, self._waits = array("d"), array("d")  # a vacant place waits for ever
        self._ids = array("q")  # in the batch, or 0
        super().__init__(self._elapsed, self._waits, self._ids)
        self._open: Batch | None = None
        self._walk: tuple[int, Any] | None = None  # how far it is, and what it has added to each

    def _fill(self, at: int, timer: "Timer") -> None:
        if timer._node is not None:
            self._lanes[at] = self._lane_of(timer._node._stage_root)
        self._elapsed[at], self._waits[at] = timer._elapsed, timer._wait if timer._armed else 0

    def _vacate(self, at: int, timer: "Timer") -> None:
        if self._open is not None and self._ids[at]:
            self._open.skip(self._ids[at], True)
        self._ids[at] = 0
        if self._waits[at] != math.inf:
            timer._elapsed = self._elapsed[at]
            if self._walk is not None and at > self._walk[0]:  # its turn had not come
                timer._elapsed -= float(self._walk[1][at])
            self._waits[at] = math.inf

    def advance(self, scheduler: "Scheduler", dt: float, faults: Faults) -> None:
        if self._vacated or self._newcomers:
            self._settle()
        if not self._timers:
            return
        due, added = self._pass_time(dt)
        for is_batch, places in groupby(due, lambda at: self._ids[at] != 0):
            if is_batch:
                self._call_batch(list(places), dt, faults)
            else:
                self._call_singly(places, added, scheduler, dt, faults)
        self._walk = None

    def _call_batch(self, places: list[int], dt: float, faults: Faults) -> None:
        batch = self._open = self._timers[places[0]]._callback.batch
        ids = array("q", map(self._ids.__getitem__, places))
        faults.call(batch.call_each, ids.tobytes(), dt, faults)
        self._open = None

    def _call_singly(
        self, places: Iterable[int], added: Any, scheduler: "Scheduler", dt: float, faults: Faults
    ) -> None:
        for at in places:
            if (timer := self._timers[at])._queue is self:
                self._walk, self._waits[at] = (at, added), math.inf
                timer._elapsed, seconds = self._elapsed[at], dt
                if timer._node is not None:
                    root = scheduler._acting_root = timer._node._stage_root
                    seconds *= root._tree_time_factor
                faults.call(timer._advance, seconds)
                if timer._queue is self:
                    self._elapsed[at], self._waits[at] = timer._elapsed, timer._wait
                    if timer._node is None and _is_batchable(timer):
                        self._ids[at] = timer._callback.id

    def _pass_time(self, dt: float) -> tuple[list[int], Any]:
        """Return the places that are due, and the seconds that the others have been given."""
        elapsed, added = np.frombuffer(self._elapsed), np.full(len(self._timers), dt, float)
        for lane, root in self._roots.items():
            if root._tree_time_factor != 1:
                added[np.frombuffer(self._lanes, np.int64) == lane] *= root._tree_time_factor
        due = (elapsed + added + EPSILON >= np.frombuffer(self._waits)).nonzero()[0]
        added[due] = 0
        elapsed += added
        return due.tolist(), added


class UpdateQueue(Queue):
    """The per-frame updates. Those of a script that follow one another are called as a batch."""

    def __init__(self) -> None:
        self._ids = array("q")
        super().__init__(self._ids)
        self._batch: Batch | None = None
        self._edges: list[int] = []  # between the runs of one lane
        self._open: tuple[Batch, Node, float] | None = None  # what is being called, and its time

    def _fill(self, at: int, timer: "Timer") -> None:
        callback: Any = timer._callback
        if hasattr(type(callback), "batch") and timer._node is not None:
            self._batch, self._ids[at] = callback.batch, callback.id
            lane = self._lane_of(timer._node._stage_root)
            if self._lanes[at] != lane:
                self._lanes[at], self._edges = lane, []
            if self._open is not None:
                self._open[0].skip(callback.id, False)

    def _vacate(self, at: int, timer: "Timer") -> None:
        if self._open is not None and self._ids[at]:
            self._open[0].skip(self._ids[at], True)
        self._ids[at] = 0

    def note_time_scale(self) -> None:
        if self._open is not None:
            batch, root, dt = self._open
            batch.retime(dt * root._tree_time_factor)

    def call_all(self, scheduler: "Scheduler", dt: float, faults: Faults) -> None:
        if self._vacated or self._newcomers or not self._edges:
            self._settle()
            changes = np.diff(np.frombuffer(self._lanes, np.int64)).nonzero()[0] + 1
            self._edges = [0, *changes.tolist(), len(self._timers)]
        for start, end in pairwise(self._edges if self._timers else ()):
            if not self._lanes[start]:
                self._call_singly(self._timers[start:end], scheduler, dt, faults)
            elif self._batch and (root := self._roots.get(self._lanes[start])) is not None:
                scheduler._acting_root, self._open = root, (self._batch, root, dt)
                ids, seconds = self._ids[start:end].tobytes(), dt * root._tree_time_factor
                faults.call(self._batch.call_each, ids, seconds, faults)
                self._open = None

    def _call_singly(
        self, timers: list[Any], scheduler: "Scheduler", dt: float, faults: Faults
    ) -> None:
        for timer in timers:
            if timer is not None and timer._queue is self:
                root = scheduler._acting_root = timer._node._stage_root
                faults.call(timer._callback, dt * root._tree_time_factor)


def _is_batchable(timer: "Timer") -> bool:
    is_steady = not (timer._interval or timer._wait or timer._elapsed) and timer._left == math.inf
    return is_steady and hasattr(type(timer._callback), "batch")
