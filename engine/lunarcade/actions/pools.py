"""The arrays that hold every running action: a row per run, per step, per tween and per extra.

Like the node table they serve the whole process. New rows wait in a list until `load` writes them
all together. They are only ever appended, so a run's rows follow one another, and of two tweens
the later row is the later writer. The rows of ended runs are swept out once there are enough.
"""

import struct
from collections.abc import Callable
from itertools import starmap
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]
Reals = NDArray[np.float64]
Pairs = NDArray[np.complex128]

# What a step does. NumPy starts and ends a tween, and goes round a loop.
START: Final = 0
END: Final = 1
LOOP: Final = 2
# From here on Python does the work: an instant, the two ends of a motion, and the end of the run.
ACT: Final = 3
BEGIN: Final = 4
FINISH: Final = 5
DONE: Final = 6

_SLACK = 128
_CODES = {"f8": "d", "c16": "dd", "i8": "q", "i4": "i", "u1": "B", "?": "?"}


def _room_for(count: int) -> int:
    return count + count // 4 + _SLACK


class _Pool:
    """An array per field. The arrays move when their size changes."""

    def __init__(self, **fields: str) -> None:
        self._fields, self.size = fields, 0
        for name, kind in fields.items():
            setattr(self, name, np.zeros(0, kind))
        self.resize(_SLACK)

    def resize(self, size: int) -> None:
        kept, self.size = min(size, self.size), size
        for name, kind in self._fields.items():
            line = np.zeros(size, kind)
            line[:kept] = getattr(self, name)[:kept]
            setattr(self, name, line)
            # One number at a time, a memoryview is faster than NumPy and gives plain numbers.
            setattr(self, name + "_cells", line.data)


class _Queue(_Pool):
    """Rows that belong to runs. `pending` has a tuple of the fields for each that is to come."""

    run: NDArray[Any]

    def __init__(self, **fields: str) -> None:
        super().__init__(**fields)
        self.used = 0
        self.pending: list[tuple[Any, ...]] = []
        self._record = np.dtype(list(fields.items()))
        self._pack: Callable[..., bytes] = struct.Struct(
            "=" + "".join(_CODES[kind] for kind in fields.values())
        ).pack

    def load(self) -> None:
        records = np.frombuffer(b"".join(starmap(self._pack, self.pending)), self._record)
        self.pending.clear()
        place = slice(self.used, self.used + len(records))
        self.used = place.stop
        if self.used >= self.size:
            self.resize(_room_for(self.used))
        for name in self._fields:
            getattr(self, name)[place] = records[name]

    def keep(self, alive: Mask) -> Rows:
        """Drop the rows of the other runs. Return the new place for each old one."""
        stays = alive.take(self.run[: self.used])
        places = np.zeros(self.used + 1, np.intp)
        np.cumsum(stays, out=places[1:])
        kept = stays.nonzero()[0]
        for name in self._fields:
            line = getattr(self, name)
            line[: len(kept)], line[len(kept) : self.used] = line[kept], 0
        self.used = len(kept)
        if self.size > 2 * _room_for(self.used):
            self.resize(_room_for(self.used))
        return places


class _Runs(_Pool):
    clock: NDArray[np.int64]  # says which scene's time it follows; 0 while paused
    first: Rows  # of its steps
    next: Rows
    now: Reals  # its time within its steps, which a loop sets back
    elapsed: Reals
    speed: Reals
    started: Mask  # whether it has had its first tick
    playing: Mask  # whether Python plays a motion for it
    clock_cells: Any
    first_cells: Any
    next_cells: Any
    now_cells: Any
    elapsed_cells: Any
    speed_cells: Any
    started_cells: Any
    playing_cells: Any


class _Steps(_Queue):
    time: Reals
    op: NDArray[np.uint8]
    link: Rows  # its tween, the extras of its loop, or its place in the run's list for Python
    time_cells: Any
    op_cells: Any
    link_cells: Any


class _Tweens(_Queue):
    time: Reals
    length: Reals
    amount: Pairs
    start: Pairs
    goal: Pairs
    shown: Reals  # what its channel remembers of the last write
    row: Rows  # in the node table
    extra: Rows  # its channel's extras begin here, and its curve's parameters end here
    kind: NDArray[np.uint8]
    channel: NDArray[np.uint8]
    curve: NDArray[np.uint8]
    live: Mask
    joins: Mask  # whether another tween of its run may be writing its column as it starts


class _Extras(_Queue):
    """The numbers that only some tweens have, and those of loops."""

    value: Reals


runs: Final = _Runs(
    clock="i8", first="i8", next="i8", now="f8", elapsed="f8", speed="f8", started="?", playing="?"
)
steps: Final = _Steps(time="f8", op="u1", link="i8", run="i4")
tweens: Final = _Tweens(
    time="f8", length="f8", amount="c16", start="c16", goal="c16", shown="f8", row="i8",
    extra="i8", run="i8", kind="u1", channel="u1", curve="u1", live="?", joins="?",
)  # fmt: skip
extras: Final = _Extras(value="f8", run="i4")

#: Rows for new runs, the lowest last.
free: Final = list(range(runs.size))[::-1]
_spent: list[int] = []
#: Gives back a run's row, and so all of its rows. The collector may call it at any moment.
release: Final = _spent.append
_sweep_above = 0


def restock() -> None:
    """Put something into `free`."""
    load()
    if not free:
        size = runs.size
        runs.resize(_room_for(size))
        free.extend(range(runs.size - 1, size - 1, -1))


def load() -> None:
    """Write the pending rows. This may move those of every step, tween and extra."""
    for pool in steps, tweens, extras:
        if pool.pending:
            pool.load()
    if _spent and (steps.used + extras.used > _sweep_above or 2 * len(_spent) > runs.size):
        sweep()


def sweep() -> None:
    """Take out the rows of ended runs. Nothing may be pending."""
    global _sweep_above
    gone = _spent.copy()
    del _spent[: len(gone)]
    alive = np.ones(runs.size, bool)
    alive[gone + free] = False
    new_steps, new_tweens, new_extras = steps.keep(alive), tweens.keep(alive), extras.keep(alive)
    ops, links = steps.op[: steps.used], steps.link[: steps.used]
    for which, places in (ops <= END, new_tweens), (ops == LOOP, new_extras):
        at = which.nonzero()[0]
        links[at] = places[links[at]]
    tweens.extra[: tweens.used] = new_extras[tweens.extra[: tweens.used]]
    runs.first[:], runs.next[:] = new_steps[runs.first], new_steps[runs.next]
    for line in runs.clock, runs.next, runs.now, runs.elapsed, runs.started, runs.playing:
        line[~alive] = 0
    needed = _room_for(int(alive.nonzero()[0].max(initial=0)))
    if runs.size > 2 * needed:
        runs.resize(needed)
    free[:] = (~alive[: runs.size]).nonzero()[0][::-1].tolist()
    _sweep_above = _room_for(steps.used + extras.used) + 4 * _SLACK
