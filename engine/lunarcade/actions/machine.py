"""The steps that NumPy carries out for all runs at once: start, show and end tweens, and loop.

Every game pays for this in every frame, and with few actions the cost is the number of NumPy calls.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lunarcade.actions.channels import CHANNELS, Channel
from lunarcade.actions.easing import _FORMULAS, LINEAR
from lunarcade.actions.pools import ACT, START, Mask, Reals, Rows, extras, runs, steps, tweens
from lunarcade.actions.tweens import KINDS
from lunarcade.core import table
from lunarcade.core.scheduler import EPSILON

#: The most cycles with which RepeatForever catches up in one frame.
MAX_CATCH_UP = 1000
_ROUNDS_AT_A_TIME = 100
_SHORTER_THAN_A_FRAME = 1 / 60 - 1e-6

_ALL = slice(None)
_PLACES = np.arange(8)[:, None]
# NumPy takes these in half the time of Python's numbers.
_ZERO, _ONE, _EPSILON, _ACT = np.array(0.0), np.array(1.0), np.array(EPSILON), np.array(ACT, "u1")


def pass_time(seconds_by_clock: dict[int, float]) -> Mask:
    """Move the clocks of the runs that follow these scenes, and return those runs."""
    ticking = np.zeros(runs.size, bool)
    for clock, seconds in seconds_by_clock.items():
        following = runs.clock == clock
        ticking |= following
        # The first tick counts no time: the frame's dt passed before the action began.
        passed = runs.speed * seconds
        passed *= following & runs.started
        runs.now += passed
        runs.elapsed += passed
    runs.started |= ticking
    return ticking


def only(rows: Any) -> Mask:
    chosen = np.zeros(runs.size, bool)
    chosen[rows] = True
    return chosen


@np.errstate(all="ignore")
def work(working: Mask, with_rivals: bool = False) -> tuple[set[int], int]:
    """Take runs as far as NumPy can, and show their tweens.

    Return the runs that need Python or have not caught up yet, and how many rounds this took.
    `with_rivals` is for when other runs have been shown already, and may be later writers.
    """
    calling, rounds = set((runs.playing & working).nonzero()[0].tolist()), 0
    due = (working & (runs.now + _EPSILON >= steps.time[runs.next])).nonzero()[0]
    while len(due) and rounds < _ROUNDS_AT_A_TIME:
        rounds += 1
        at = runs.next[due]
        ops = steps.op[at]
        if len(mine := (ops < _ACT).nonzero()[0]) < len(due):
            calling.update(due[ops >= _ACT].tolist())
            due, at, ops = due[mine], at[mine], ops[mine]
            if not len(due):
                break
        runs.next[due], links = at + 1, steps.link[at]
        for op, which in _groups(ops, ACT):
            _HANDLERS[op](links[which], due[which])
        due = due[runs.now[due] + _EPSILON >= steps.time[runs.next[due]]]
    calling.update(due.tolist())
    _show_live(working, with_rivals)
    return calling, rounds


def overwriters(nodes: Any) -> list[tuple[int, Channel, int, int]]:
    """Return the tweens that are overwriting these rows of the node table.

    Each is the row, the channel, the run, and how far its START is from the run's first step.
    """
    at = _overwriting(nodes)
    if not len(at):
        return []
    run = tweens.run[at]
    offsets = (steps.op[: steps.used] == START).nonzero()[0][at] - runs.first[run]
    channels = [CHANNELS[number] for number in tweens.channel[at].tolist()]
    return list(zip(tweens.row[at].tolist(), channels, run.tolist(), offsets.tolist(), strict=True))


def _overwriting(nodes: Any) -> Rows:
    marked = np.zeros(table.rows_made(), bool)
    marked[nodes] = True
    at = tweens.live.nonzero()[0]
    at = at[marked[tweens.row[at]]]
    run, overwrites = tweens.run[at], np.array([each.overwrites for each in CHANNELS])
    return at.compress(runs.started[run] & (runs.clock[run] != 0) & overwrites[tweens.channel[at]])


def _groups(keys: NDArray[np.uint8], limit: int) -> list[tuple[int, Any]]:
    """Return each distinct key, and what selects its places. There is at least one."""
    text = keys.tobytes()
    if text == text[:1] * len(text):
        return [(text[0], _ALL)]
    return [(key, (keys == key).nonzero()[0]) for key in range(limit) if key in text]


def _start(at: Rows, run: Rows) -> None:
    if np.count_nonzero(captured := tweens.live[at]):  # by run_action
        at, run = at[~captured], run[~captured]
        if not len(at):
            return
    if np.count_nonzero(joins := tweens.joins[at]):
        # Bring the others to this very moment, or what is captured would depend on the frame rate.
        run = run[joins]
        now = runs.now[run]
        runs.now[run] = np.minimum(now, tweens.time[at[joins]])
        _show_live(only(run), with_rivals=False)
        runs.now[run] = now
    for kind, which in _groups(tweens.kind[at], len(KINDS)):
        tween, some = KINDS[kind], at[which]
        rows = tweens.row[some]
        span = tween._span(tween._channel.cells[rows], tweens.amount[some], rows)
        tweens.start[some], tweens.goal[some] = span
    tweens.shown[at], tweens.live[at] = _ZERO, True


def _end(at: Rows, run: Rows) -> None:
    at.sort()
    t = np.empty(len(at))
    t.fill(1)
    _show(at, t, last=True)
    tweens.live[at] = False


def _loop(at: Rows, run: Rows) -> None:
    """A loop's extras are the rounds left, the rounds in all, its period and its count of steps."""
    left, times, period, back = extras.value[at + _PLACES[:4]]
    left -= _ONE
    extras.value[at] = left
    if np.count_nonzero(over := left <= _ZERO):
        extras.value[at[over]] = times[over]
        run, times, period, back = run[~over], times[~over], period[~over], back[~over]
    step = runs.next[run] - 1
    end = steps.time[step]
    ahead = runs.now[run] - end
    if np.count_nonzero(ahead + _EPSILON >= period):
        # Games use a tiny endless cycle to mean "every frame", so that one does not catch up.
        limit = period * np.where(period < _SHORTER_THAN_A_FRAME, 1, MAX_CATCH_UP)
        within = np.where(period > 0, np.fmod(ahead, period), -2 * EPSILON)
        gives_up = np.isinf(times) & (ahead + EPSILON >= limit)
        ahead = np.where(gives_up, np.minimum(within, period - 2 * EPSILON), ahead)
    runs.now[run], runs.next[run] = end - period + ahead, step - back


_HANDLERS = _start, _end, _loop


def _show_live(working: Mask, with_rivals: bool) -> None:
    at = tweens.live.nonzero()[0]
    run = tweens.run[at]
    if np.count_nonzero(mine := working[run]) < len(at):
        at, run = at[mine], run[mine]
    if not len(at):
        return
    if with_rivals:
        rivals = _overwriting(tweens.row[at])
        at = np.union1d(at, rivals[np.isin(_cells_of(rivals), _cells_of(at))])
        run = tweens.run[at]
    t = (runs.now[run] - tweens.time[at]) / tweens.length[at]
    _show(at, np.fmax(np.fmin(t, _ONE), _ZERO), last=False)


def _cells_of(at: Rows) -> Rows:
    return tweens.row[at] * len(CHANNELS) + tweens.channel[at]


def _extras(at: Rows, first: int, count: int) -> Any:
    return extras.value[tweens.extra[at] + (_PLACES[:count] + first)]


def _show(at: Rows, t: Reals, last: bool) -> None:
    """Write the values of tweens, which are in order, at the times `t` into the node table."""
    for curve, which in _groups(tweens.curve[at], len(_FORMULAS)):
        if curve != LINEAR._curve:
            formula, count = _FORMULAS[curve]
            t[which] = formula(t[which], *(_extras(at[which], -count, count) if count else ()))
    for number, which in _groups(tweens.channel[at], len(CHANNELS)):
        channel, some = CHANNELS[number], at[which]
        rows, start, goal = tweens.row[some], tweens.start[some], tweens.goal[some]
        more = _extras(some, 0, channel.extras) if channel.extras else ()
        if channel.overwrites:
            channel.show(rows, start, goal, t[which], None, more)
        else:
            tweens.shown[some] = channel.show(rows, start, goal, t[which], tweens.shown[some], more)
        if last:
            channel.settle(rows, start, goal)
