"""Lay an action out as a list of steps in time order. machine.py runs them.

A tween becomes a START and an END, which NumPy carries out for all due runs at once. Anything
else becomes steps that call Python. A repeat is written once and closed by a LOOP, which sets the
run's clock back, so later steps are timed as if it had played once.
"""

import math
from dataclasses import dataclass
from enum import IntEnum
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from lunarcade.actions.easing import LINEAR, Easing
from lunarcade.core.node import Node

if TYPE_CHECKING:
    from lunarcade.actions.action import Action

#: A repeat that shares its clock with others is written out, up to this many steps in all.
_MAX_UNROLLED = 512
#: A repeat of something shorter would need many passes over the arrays in each frame.
_SHORTEST_LOOP = 1 / 240


class Op(IntEnum):
    START = 0
    END = 1
    LOOP = 2
    # From here on, Python does the work.
    ACT = 3
    BEGIN = 4
    FINISH = 5
    DONE = 6


class ProgramPlace(NamedTuple):
    """Where in a program an action goes."""

    node: Node
    time: float = 0
    curve: Easing = LINEAR
    at_once: bool = True  # its start is captured by run_action, and not when it is first due
    alone: bool = True  # nothing else in the run is under way, so the clock may be set back


@dataclass(slots=True, eq=False)
class Step:
    op: Op
    time: float
    action: "Action | None" = None
    slot: ProgramPlace | None = None
    link: "Step | None" = None  # the START or BEGIN that this ends, or the top of a loop
    period: float = 0
    times: float = 0
    index: int = -1  # its row in the machine


class Program:
    def __init__(self, action: "Action", node: Node) -> None:
        self.steps: list[Step] = []
        self._unrolled = 0
        self._add(Step(Op.DONE, action._compile(self, ProgramPlace(node))))

    def _add(self, step: Step) -> Step:
        self.steps.append(step)
        return step

    def _add_pair(self, first: Op, second: Op, action: "Action", slot: ProgramPlace) -> float:
        start = self._add(Step(first, slot.time, action, slot))
        return self._add(Step(second, slot.time + action._duration, link=start)).time

    def add_tween(self, tween: "Action", slot: ProgramPlace) -> float:
        return self._add_pair(Op.START, Op.END, tween, slot)

    def add_motion(self, action: "Action", slot: ProgramPlace) -> float:
        return self._add_pair(Op.BEGIN, Op.FINISH, action, slot)

    def add_instant(self, action: "Action", slot: ProgramPlace) -> float:
        return self._add(Step(Op.ACT, slot.time, action, slot)).time

    def add_loop(self, body: "Action", times: float, slot: ProgramPlace) -> float:
        first = len(self.steps)
        end = body._compile(self, slot)
        loop = self._add(Step(Op.LOOP, end, period=end - slot.time, times=times))
        loop.link = self.steps[first]
        return end if times < math.inf else math.inf

    def add_repeat(self, repeat: "Action", body: "Action", times: int, slot: ProgramPlace) -> float:
        if slot.alone and times > 1 and body._duration >= _SHORTEST_LOOP:
            return self.add_loop(body, times, slot)
        first, time = len(self.steps), slot.time
        for done in range(times):
            self._unrolled += 1
            if len(self.steps) + self._unrolled > _MAX_UNROLLED:
                del self.steps[first:]
                return self.add_motion(repeat, slot)
            time = body._compile(self, slot._replace(time=time, at_once=slot.at_once and not done))
        return time

    def sort_from(self, first: int) -> None:
        """Merge the steps of actions that run together."""
        self.steps[first:] = sorted(self.steps[first:], key=attrgetter("time"))
