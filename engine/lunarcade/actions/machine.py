"""The arrays that hold every running action, and the steps that NumPy carries out on them.

There is a row per run and a row per step. Like the node table they serve the whole process; a
run's CLOCK says which scene's time it follows. Python is needed only where a step calls it.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lunarcade.actions.easing import _FORMULAS
from lunarcade.actions.program import Op, Step
from lunarcade.actions.tweens import CHANNELS, KINDS, Tween
from lunarcade.core.scheduler import EPSILON, next_stamp

Rows = NDArray[np.intp]

#: The most cycles with which RepeatForever catches up in one frame.
MAX_CATCH_UP = 1000
_ROUNDS_AT_A_TIME = 100
_SHORTER_THAN_A_FRAME = 1 / 60 - 1e-6

# A run: the scene that it follows (0 while paused), its next step, whether its first tick is to
# come, and whether Python plays a motion for it.
CLOCK, NEXT, FRESH, PLAYING = range(4)
# Its time within the program, its time in all, and its speed.
NOW, ELAPSED, SPEED = range(3)

# A step. STAMP orders writers. Most of the rest is about the tween that a START begins; JOINS
# says that others of its run may be under way then.
OP, THEN, LINK, RUN, STAMP, LIVE, ROW, KIND, CHANNEL, CURVE, JOINS = range(11)
TIME, LENGTH, TIMES, LEFT, SHOWN = range(5)
AMOUNT, PARAMETERS, START, GOAL = 5, 8, 12, 15  # each the first of several


class Pool:
    """Rows of whole and real numbers, a field per line. The arrays move as they grow."""

    def __init__(self, whole: int, real: int) -> None:
        self.whole = np.zeros((whole, 64), np.intp)
        self.real = np.zeros((real, 64))
        self.used = 0
        self.free: list[int] = []

    def take(self) -> int:
        if self.free:
            return self.free.pop()
        if self.used == self.whole.shape[1]:
            self.whole = np.hstack([self.whole, np.zeros_like(self.whole)])
            self.real = np.hstack([self.real, np.zeros_like(self.real)])
        self.used += 1
        return self.used - 1


runs, steps = Pool(4, 3), Pool(11, 18)


def load(program: list[Step]) -> int:
    """Give a program its rows, paused, and return the run's."""
    run = runs.take()
    for step in program:
        step.index = steps.take()
    whole, real = steps.whole, steps.real
    for step, then in zip(program, [*program[1:], program[-1]], strict=True):
        at, tween = step.index, step.action
        whole[:ROW, at] = (
            step.op,
            then.index,
            step.link.index if step.link else 0,
            run,
            next_stamp(),
            0,
        )
        real[TIME, at] = step.time
        if step.op is Op.LOOP:
            real[LENGTH:SHOWN, at] = step.period, step.times, step.times
        elif isinstance(tween, Tween) and step.slot is not None:
            node, curve, width = step.slot.node, step.slot.curve, tween._channel.width
            channel = CHANNELS.index(tween._channel)
            whole[ROW:, at] = (
                node._table_row,
                tween._kind,
                channel,
                curve._curve,
                not step.slot.alone,
            )
            real[LENGTH, at], real[AMOUNT : AMOUNT + width, at] = tween._duration, tween._amount
            if curve._parameters:
                real[PARAMETERS : PARAMETERS + len(curve._parameters), at] = curve._parameters
            if step.slot.at_once:
                _store_span(at, width, *tween._capture(node))
    runs.whole[:, run] = 0, program[0].index, 1, 0
    runs.real[:, run] = 0, 0, 1
    return run


def unload(run: int, program: list[Step]) -> None:
    runs.whole[CLOCK, run] = 0
    runs.free.append(run)
    for step in program:
        steps.whole[LIVE, step.index] = 0
        steps.free.append(step.index)


def pass_time(seconds_by_clock: dict[int, float]) -> Rows:
    """Move the clocks of the runs that follow these scenes, and return those runs."""
    whole, real = runs.whole[:, : runs.used], runs.real[:, : runs.used]
    ticking = np.zeros(runs.used, bool)
    for clock, seconds in seconds_by_clock.items():
        following = whole[CLOCK] == clock
        ticking |= following
        # The first tick counts no time: the frame's dt passed before the action began.
        real[:SPEED] += real[SPEED] * seconds * (following & (whole[FRESH] == 0))
    whole[FRESH] *= ~ticking
    return np.flatnonzero(ticking)


def work(working: Rows) -> tuple[Rows, int]:
    """Take runs as far as NumPy can, and show their tweens.

    Return the runs that need Python or have not caught up yet, and how many rounds this took.
    """
    calling = np.zeros(runs.used, bool)
    due, rounds = working, 0
    with np.errstate(all="ignore"):
        while len(due) and rounds < _ROUNDS_AT_A_TIME:
            rounds += 1
            at = runs.whole[NEXT][due]
            reached = runs.real[NOW][due] + EPSILON >= steps.real[TIME][at]
            due, at = due[reached], at[reached]
            ops = steps.whole[OP][at]
            mine = ops < Op.ACT
            calling[due[~mine]] = True
            due, at, ops = due[mine], at[mine], ops[mine]
            runs.whole[NEXT][due] = steps.whole[THEN][at]
            for op, which in _groups(ops):
                _HANDLERS[op](at[which])
        calling[due] = True
        _show_live(working)
    return np.compress(calling[working] | (runs.whole[PLAYING][working] != 0), working), rounds


def _groups(keys: Rows) -> Iterator[tuple[int, Any]]:
    """Yield each distinct key, and what selects its places."""
    distinct = np.flatnonzero(np.bincount(keys)).tolist()
    for key in distinct:
        yield key, keys == key if len(distinct) > 1 else slice(None)


def _fields(first: int, count: int, at: Rows) -> NDArray[np.float64]:
    return steps.real[first : first + count].take(at, axis=1)


def _store_span(at: Any, width: int, start: Any, goal: Any) -> None:
    steps.real[START : START + width, at] = start
    steps.real[GOAL : GOAL + width, at] = goal
    steps.real[SHOWN, at], steps.whole[LIVE, at] = 0, 1


def _start(at: Rows) -> None:
    at = at[steps.whole[LIVE][at] == 0]  # the others were captured by run_action
    if len(joining := at[steps.whole[JOINS][at] != 0]):
        # Bring those to this very moment, or what is captured would depend on the frame rate.
        run = steps.whole[RUN][joining]
        now = runs.real[NOW][run]
        runs.real[NOW][run] = np.minimum(now, steps.real[TIME][joining])
        _show_live(run)
        runs.real[NOW][run] = now
    for kind, which in _groups(steps.whole[KIND][at]):
        tween, some = KINDS[kind], at[which]
        rows, width = steps.whole[ROW][some], tween._channel.width
        span = tween._span(tween._channel.read(rows), _fields(AMOUNT, width, some), rows)
        _store_span(some, width, *span)


def _end(at: Rows) -> None:
    tweens = steps.whole[LINK][at]
    _show(tweens, np.ones(len(tweens)), last=True)
    steps.whole[LIVE][tweens] = 0


def _loop(at: Rows) -> None:
    left = steps.real[LEFT][at] - 1
    again = left > 0
    steps.real[LEFT][at] = np.where(again, left, steps.real[TIMES][at])
    at, endless = at[again], np.isinf(left[again])
    run, period, end = steps.whole[RUN][at], steps.real[LENGTH][at], steps.real[TIME][at]
    ahead = runs.real[NOW][run] - end
    # Games use a tiny endless cycle to mean "every frame", so that one does not catch up.
    limit = period * np.where(period < _SHORTER_THAN_A_FRAME, 1, MAX_CATCH_UP)
    within = np.where(period > 0, np.fmod(ahead, period), -2 * EPSILON)
    ahead = np.where(
        endless & (ahead + EPSILON >= limit), np.minimum(within, period - 2 * EPSILON), ahead
    )
    runs.real[NOW][run] = end - period + ahead
    runs.whole[NEXT][run] = steps.whole[LINK][at]


_HANDLERS = {int(Op.START): _start, int(Op.END): _end, int(Op.LOOP): _loop}


def _show_live(working: Rows) -> None:
    chosen = np.zeros(runs.used, bool)
    chosen[working] = True
    at = np.flatnonzero(steps.whole[LIVE, : steps.used])
    run = steps.whole[RUN][at]
    if not (mine := chosen[run]).all():
        at, run = at[mine], run[mine]
    if len(at):
        t = (runs.real[NOW][run] - steps.real[TIME][at]) / steps.real[LENGTH][at]
        _show(at, np.fmax(np.fmin(t, 1), 0), last=False)


def _show(at: Rows, t: NDArray[np.float64], last: bool) -> None:
    """Write the values of tweens at the times `t` into the node table."""
    for curve, which in _groups(steps.whole[CURVE][at]):
        formula, count = _FORMULAS[curve]
        t[which] = formula(t[which], *_fields(PARAMETERS, count, at[which]))
    for number, which in _groups(steps.whole[CHANNEL][at]):
        channel, some, times = CHANNELS[number], at[which], t[which]
        if not channel.adds_up:
            order = np.argsort(steps.whole[STAMP][some], kind="stable")
            some, times = some[order], times[order]
        rows, goal = steps.whole[ROW][some], _fields(GOAL, channel.width, some)
        channel.show(
            rows, _fields(START, channel.width, some), goal, times, steps.real[SHOWN][some]
        )
        steps.real[SHOWN][some] = times
        if last:
            channel.settle(rows, goal)
