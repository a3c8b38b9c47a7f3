"""An action as it runs on one node, and the pass that advances all runs in a frame.

Python's steps are taken node by node, in the order in which the nodes gained actions.
"""

import math
import weakref
from operator import attrgetter
from typing import TYPE_CHECKING

import numpy as np

from lunarcade.actions import machine
from lunarcade.actions.action import Action, ActionError, Motion
from lunarcade.actions.composites import Speed
from lunarcade.actions.instants import Instant
from lunarcade.actions.machine import CLOCK, ELAPSED, FRESH, NEXT, NOW, PLAYING, SPEED, runs
from lunarcade.actions.program import Op, Program, Step
from lunarcade.core.accounts import Account, charge, current_account
from lunarcade.core.errors import Faults
from lunarcade.core.node import Node
from lunarcade.core.scheduler import EPSILON, checked_seconds, next_stamp
from lunarcade.core.tasks import Outcome

if TYPE_CHECKING:
    from lunarcade.core.director import Director

#: How long a chain of actions, each started by the last, gets its first tick within one frame.
_MAX_GENERATIONS = 16
#: Passes over the arrays are shared, so they cannot be timed for one mod. They are counted.
_MAX_ROUNDS_FOR_MODS = 500

# Weak, so that a node which is dropped with an action on it can still be collected.
_by_row: "weakref.WeakValueDictionary[int, Run]" = weakref.WeakValueDictionary()


class Run(Outcome[bool]):
    """What `Node.run_action` returns. Awaiting it gives True at its end, or False if stopped."""

    _row = -1
    _place = ""  # the file and line at which a mod started it
    _finishes_instants = False  # whether one that stops the run is followed by those due with it
    _script_value: object = None  # the script's own object for the action, while it runs

    def __init__(self, node: Node, action: Action, tag: int) -> None:
        super().__init__()
        self.node, self.action, self.tag = node, action, tag
        inner, speed = (action._inner, action._speed) if isinstance(action, Speed) else (action, 1)
        self._steps = Program(inner, node).steps
        self._mod_account, self._receipt = current_account.get(), charge("steps", len(self._steps))
        self._motions: dict[Step, Motion] = {}
        for step in self._steps:
            if step.op is Op.BEGIN and step.slot is not None and step.slot.at_once:
                self._begin(step)
        self._paused = False
        stamp, others = next_stamp(), node._own_runs
        eldest = next(iter(others)) if others else None
        self._order: tuple[int, int] = eldest._order[0] if eldest else stamp, stamp
        self._row = machine.load(self._steps)
        self._by_index = {step.index: step for step in self._steps}
        _by_row[self._row], self.speed = self, speed
        if others is None:
            others = node._own_runs = {}
            node._end_idleness()
        others[self] = None
        # As in cocos2d-x, a paused node that has no other action does run a new one.
        self._sync(node._stage_director if eldest is None or eldest._ticking else node._active_on())
        if _passes:
            _passes[-1].note_newcomer(self)

    def __del__(self) -> None:
        if self._row >= 0:
            machine.unload(self._row, self._steps)

    @property
    def elapsed(self) -> float:
        """The seconds of the action's own time that have passed."""
        return float(runs.real[ELAPSED, self._row]) if self._row >= 0 else self._final_elapsed

    @property
    def speed(self) -> float:
        """Multiplies the time of this run alone."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._speed = checked_seconds(speed, "a speed")
        if self._row >= 0:
            runs.real[SPEED, self._row] = speed

    def pause(self) -> None:
        """Hold this run until `resume`, whatever its node does meanwhile."""
        self._paused = True
        self._sync(None)

    def resume(self) -> None:
        self._paused = False
        self._sync(self.node._active_on())

    def stop(self) -> None:
        """End now, leaving the node as it is. This may be repeated."""
        self._end(False)

    @property
    def _ticking(self) -> bool:
        return self._row >= 0 and bool(runs.whole[CLOCK, self._row])

    def _sync(self, director: "Director | None") -> None:
        if self._row >= 0:
            ticks = director is not None and not self._paused
            runs.whole[CLOCK, self._row] = _clock_of(self.node._stage_root) if ticks else 0
            if director is not None:
                director._advance_actions = advance

    def _end(self, completed: bool) -> None:
        if self._row < 0:
            return
        self._final_elapsed = self.elapsed
        del _by_row[self._row]
        machine.unload(self._row, self._steps)
        self._row, self._steps, self._by_index, self._motions = -1, [], {}, {}
        self._receipt = None
        assert self.node._own_runs is not None
        del self.node._own_runs[self]
        # Whoever waits for a stopped run goes on later, not in the middle of a cleanup.
        self._settle(completed, at_once=completed)

    def _is_due(self) -> bool:
        step = self._by_index[runs.whole[NEXT, self._row]]
        return bool(runs.real[NOW, self._row] + EPSILON >= step.time)

    def _begin(self, step: Step) -> None:
        assert step.action is not None and step.slot is not None
        if step not in self._motions:
            self._motions[step] = step.action._begin(step.slot.node)

    def _take_steps(self, faults: Faults) -> bool:
        """Take Python's steps that are due. Return whether one of NumPy's is due after them."""
        while self._ticking:
            step = self._by_index[runs.whole[NEXT, self._row]]
            now = float(runs.real[NOW, self._row])
            if now + EPSILON < step.time:
                self._update_motions(now, faults)
                break
            if self._mod_account is not None:
                self._mod_account.check_time()
            if step.op < Op.ACT:
                return True
            runs.whole[NEXT, self._row] = machine.steps.whole[machine.THEN, step.index]
            followers = self._instants_after(step) if self._finishes_instants else ()
            faults.call(self._take, step)
            for follower in followers if self._row < 0 else ():
                faults.call(self._take, follower)
            if self._row >= 0:
                runs.whole[PLAYING, self._row] = bool(self._motions)
        return False

    def _instants_after(self, step: Step) -> list[Step]:
        chain = [step]
        while chain[-1].op is Op.ACT and chain[-1].time == step.time:
            chain.append(self._by_index[machine.steps.whole[machine.THEN, chain[-1].index]])
        return chain[1:-1]

    def _take_steps_for(self, account: Account) -> bool:
        def take() -> bool:
            faults = Faults()
            unfinished = self._take_steps(faults)
            faults.raise_first()
            return unfinished

        unfinished = account.call(f"an action from {self._place}", take)
        if unfinished is None:
            self.stop()
        return bool(unfinished)

    def _take(self, step: Step) -> None:
        if step.op is Op.DONE:
            self._end(True)
        elif step.op is Op.BEGIN:
            self._begin(step)
        elif step.op is Op.ACT:
            assert isinstance(step.action, Instant) and step.slot is not None
            step.action._act(step.slot.node)
        elif step.link is not None and (motion := self._motions.pop(step.link, None)):
            motion.complete()

    def _update_motions(self, now: float, faults: Faults) -> None:
        for step, motion in list(self._motions.items()):
            assert step.action is not None
            length = step.action._duration
            if self._row >= 0:
                over = faults.call(motion.update, max(now - step.time, 0) / length if length else 1)
                if over and length == math.inf:
                    faults.call(self._end, True)


def _clock_of(root: Node) -> int:
    return root._birth_stamp + 1


def _refuse_to_repeat() -> None:
    raise ActionError("an action repeats too often within one frame")


class _Pass:
    """One frame's advance of one game's runs."""

    def __init__(self, director: "Director") -> None:
        self._director, self._faults = director, director._faults
        self._acting: Run | None = None
        self._generations: dict[Run, int] = {}
        self._unfinished: list[Run] = []

    def run(self, working: machine.Rows) -> None:
        rounds = 0
        while len(working):
            rows, taken = machine.work(working)
            calling = [run for row in rows.tolist() if (run := _by_row.get(row))]
            if (rounds := rounds + taken) > _MAX_ROUNDS_FOR_MODS:
                for run in calling:
                    if run._mod_account is not None and run._is_due():
                        run._mod_account.call(f"an action from {run._place}", _refuse_to_repeat)
            self._unfinished = []
            for run in sorted(calling, key=attrgetter("_order")):
                if run._ticking:
                    self._acting, self._director.scheduler._acting_root = run, run.node._stage_root
                    account = run._mod_account
                    if run._take_steps_for(account) if account else run._take_steps(self._faults):
                        self._unfinished.append(run)
            working = np.array([run._row for run in self._unfinished if run._ticking], np.intp)

    def note_newcomer(self, run: Run) -> None:
        """Give a run its first tick now, if the pass has yet to leave its node behind."""
        parent = self._acting
        if parent and parent._order < run._order and run.node._stage_director is self._director:
            generation = self._generations[run] = self._generations.get(parent, 0) + 1
            if run._ticking and generation <= _MAX_GENERATIONS:
                runs.whole[FRESH, run._row] = 0
                self._unfinished.append(run)


_passes: list[_Pass] = []  # more than one if a callback ticks another game


def advance(director: "Director", dt: float) -> None:
    """Give every run in a game its scene's share of `dt`."""
    clocks = {_clock_of(root): dt * root._tree_time_factor for root in director._running_roots()}
    _passes.append(_Pass(director))
    try:
        _passes[-1].run(machine.pass_time(clocks))
    finally:
        _passes.pop()
