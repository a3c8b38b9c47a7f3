"""Lay an action out as steps in time order, among the pending rows. machine.py runs them.

A tween becomes a START and an END, which NumPy carries out for all due runs at once. Anything
else becomes steps that call Python. A repeat is written once and closed by a LOOP, which sets the
run's clock back, so later steps are timed as if it had played once.
"""

import math
from dataclasses import dataclass
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from lunarcade.actions.action import Action, Motion
from lunarcade.actions.channels import CHANNELS
from lunarcade.actions.easing import LINEAR
from lunarcade.actions.format_1 import replays_format_1
from lunarcade.actions.pools import ACT, BEGIN, END, FINISH, LOOP, START, extras, steps, tweens
from lunarcade.core.node import Node

if TYPE_CHECKING:
    from lunarcade.actions.tweens import Tween

#: A repeat that shares its clock with others is written out, up to this many steps in all.
_MAX_UNROLLED = 512
#: A repeat of something shorter would need many passes over the arrays in each frame.
_SHORTEST_LOOP = 1 / 240

_steps, _tweens, _extras = steps.pending, tweens.pending, extras.pending
_time_of = itemgetter(0)
_CHANNEL = -4  # among a pending tween's fields


@dataclass(slots=True, eq=False)
class Play:
    """An action that Python plays in every frame between a BEGIN and a FINISH."""

    action: Action
    node: Node
    time: float
    rows: list[int]  # of the nodes that it may change
    motion: Motion | None = None
    offset: int = 0  # of its BEGIN from the run's first step


class Program:
    """What an action's `_compile` adds its steps to. This runs none of the game's code.

    Each method returns the time at which what it has added ends. With `at_once`, the start is
    captured by `run_action`, and not when the step is first due.
    """

    __slots__ = ("_first", "_unrolled", "alone", "curve", "early", "held", "reels", "run")

    def __init__(self, run: int) -> None:
        self.run, self._first, self._unrolled = run, len(_steps), 0
        self.curve = LINEAR
        self.alone = True  # nothing else in the run is under way, so the clock may be set back
        self.held: list[Any] = []  # what Python's steps link to, and the nodes that tweens write
        self.early: list[Play] = []  # those to begin at once
        self.reels: list[Any] | None = None  # a reel and its sprite, for each animation

    def add_tween(
        self, tween: "Tween", node: Node, time: float, at_once: bool, more: tuple[float, ...]
    ) -> float:
        run, row, curve, channel = self.run, node._table_row, self.curve, tween._channel
        for value in curve._parameters:
            _extras.append((value, run))
        extra = extras.used + len(_extras)
        for value in more:
            _extras.append((value, run))
        start = goal = amount = tween._amount
        if at_once:
            start, goal = tween._span(channel.cells.item(row), amount, row)
        link, length = tweens.used + len(_tweens), tween._duration
        end = time + length
        _tweens.append((
            time, length, amount.real, amount.imag, start.real, start.imag, goal.real, goal.imag, 0,
            row, extra, run, tween._kind, channel.number, curve._curve, at_once, False,
        ))  # fmt: skip
        _steps.append((time, START, link, run))
        _steps.append((end, END, link, run))
        return end

    def add_motion(self, action: Action, node: Node, time: float, at_once: bool) -> float:
        action._check(node)
        link, end = len(self.held), time + action._duration
        rows = [each._table_row for each in action._reach(node)]
        self.held.append(play := Play(action, node, time, rows))
        if at_once:
            self.early.append(play)
        _steps.extend([(time, BEGIN, link, self.run), (end, FINISH, link, self.run)])
        return end

    def add_instant(self, instant: object, node: Node, time: float) -> float:
        _steps.append((time, ACT, len(self.held), self.run))
        self.held += instant, node
        return time

    def add_loop(self, body: Action, times: float, node: Node, time: float, at_once: bool) -> float:
        first, run = len(_steps), self.run
        end = body._compile(self, node, time, at_once)
        link = extras.used + len(_extras)
        _extras.extend([(times, run), (times, run), (end - time, run), (len(_steps) - first, run)])
        _steps.append((end, LOOP, link, run))
        return end if times < math.inf else math.inf

    def add_repeat(
        self, repeat: Action, body: Action, times: int, node: Node, time: float, at_once: bool
    ) -> float:
        if self.alone and times > 1 and body._duration >= _SHORTEST_LOOP:
            return self.add_loop(body, float(times), node, time, at_once)
        lists: list[list[Any]] = [_steps, _tweens, _extras, self.held, self.early]
        lengths, end = list(map(len, lists)), time
        for done in range(times):
            self._unrolled += 1
            if len(_steps) - self._first + self._unrolled > _MAX_UNROLLED:
                for added, length in zip(lists, lengths, strict=True):
                    del added[length:]
                return self.add_motion(repeat, node, time, at_once)
            end = body._compile(self, node, end, at_once and not done)
        return end

    def add_together(
        self, members: tuple[Action, ...], node: Node, time: float, at_once: bool
    ) -> float:
        first_step, first_tween, end = len(_steps), len(_tweens), time
        was_alone, self.alone = self.alone, False
        for member in members:
            if (last := member._compile(self, node, time, at_once)) > end:
                end = last
        if was_alone:
            self.alone = True
            _merge(first_step, first_tween)
        return end


def _merge(first_step: int, first_tween: int) -> None:
    """Put the steps of actions that run together in order of time, and the tweens as they start."""
    merged, own = sorted(_steps[first_step:], key=_time_of), _tweens[first_tween:]
    columns = {CHANNELS[tween[_CHANNEL]].column for tween in own}
    all_join = replays_format_1()
    if len(columns) < len(own) or len(set(map(_time_of, own))) > 1 or all_join:
        base, places, columns = tweens.used + first_tween, dict[int, int](), set()
        for place, (time, op, link, run) in enumerate(merged):
            if op == START:
                tween = own[link - base]
                column = CHANNELS[tween[_CHANNEL]].column
                _tweens[first_tween + len(places)] = *tween[:-1], all_join or column in columns
                places[link] = base + len(places)
                columns.add(column)
            if op <= END:
                merged[place] = time, op, places[link], run
    _steps[first_step:] = merged
