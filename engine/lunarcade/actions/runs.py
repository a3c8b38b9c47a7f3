"""An action as it runs on one node, and the steps that Python takes for it."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Protocol
from weakref import ref

from lunarcade.actions import frames, pools
from lunarcade.actions.action import Action
from lunarcade.actions.composites import Speed
from lunarcade.actions.format_1 import replays_format_1
from lunarcade.actions.passes import Pass, advance, clock_of, passes, runs_by_row
from lunarcade.actions.pools import ACT, BEGIN, DONE, runs, steps
from lunarcade.actions.program import Play, Program
from lunarcade.core.accounts import Account, current_account
from lunarcade.core.errors import Faults
from lunarcade.core.node import Node
from lunarcade.core.run_groups import retag, with_run, without_run
from lunarcade.core.scheduler import EPSILON, checked_seconds, next_stamp
from lunarcade.core.tasks import Outcome

if TYPE_CHECKING:
    from lunarcade.core.director import Director


class Starter(Protocol):
    """A script that keeps track of the runs that it has started."""

    #: Whether an instant that stops its own run is still followed by those that are due with it.
    finishes_instants: bool

    def forget(self, run: "Run", completed: bool) -> None: ...


class Bill:
    """What a mod's run has more than the game's."""

    __slots__ = ("account", "place", "receipt")

    def __init__(self, account: Account, count: int) -> None:
        self.account, self.receipt = account, account.charge("steps", count)
        self.place = ""  # the file and line at which the mod started it


class Run(Outcome[bool]):
    """What `Node.run_action` returns. Awaiting it gives True at its end, or False if stopped."""

    __slots__ = (
        "__weakref__", "_bill", "_final_elapsed", "_held", "_node_stamp", "_paused", "_plays",
        "_reels", "_row", "_script_value", "_serial", "_speed", "_stamp", "_starter", "_tag",
        "node",
    )  # fmt: skip

    _bill: Bill | None
    _plays: dict[Play, None] | None
    _starter: Starter | None
    _serial: int  # by which the starter knows its action
    _script_value: object  # the script's own object for the action

    def __init__(self, node: Node, action: Action, tag: int) -> None:
        self._row, self._done, self._paused = -1, False, False
        self._watchers = self._bill = self._plays = self._starter = self._script_value = None
        self.node, self._tag = node, tag
        speed: float = 1
        if isinstance(action, Speed):
            speed, action = action._speed, action._inner
        if (account := current_account.get()) is not None:
            account.charge("steps", action._size)  # refuses before the work of compiling
        if not pools.free:
            pools.restock()
        program = Program(row := pools.free.pop())
        first = len(pending := steps.pending)
        runs.first_cells[row] = runs.next_cells[row] = steps.used + first
        try:
            if ends := (end := action._compile(program, node, 0.0, True)) < math.inf:
                pending.append((end, DONE, 0, row))
            if account is not None:
                self._bill = Bill(account, len(pending) - first)
            for play in program.early:
                self._begin(play)
        except BaseException:
            pools.release(row)
            raise
        self._held = tuple(program.held)
        self._reels = reels = program.reels and frames.hold(program.reels)
        if ends or program.held or reels:
            runs_by_row[row] = ref(self)
        self._row, self._speed = row, speed
        runs.speed_cells[row] = speed
        self._node_stamp = self._stamp = next_stamp()
        director = node._stage_director
        if others := node._own_runs:
            eldest = next(iter(others))
            self._node_stamp = eldest._node_stamp
            # As in cocos2d-x, a paused node that has no other action does run a new one.
            if not eldest._ticking:
                director = node._active_on()
            node._own_runs = with_run(others, self)
        else:
            node._own_runs = (self,)
            node._end_idleness()
        if director is not None:
            runs.clock_cells[row], director._advance_actions = clock_of(node._stage_root), advance
        if passes:
            passes[-1].note_newcomer(self)

    def __del__(self, release: Any = pools.release) -> None:
        if self._row >= 0:
            release(self._row)
            if self._reels:
                frames.let_go(self._reels)

    @property
    def tag(self) -> int:
        return self._tag

    @tag.setter
    def tag(self, tag: int) -> None:
        retag(self.node._own_runs, self, tag)

    @property
    def elapsed(self) -> float:
        """The seconds of the action's own time that have passed."""
        return float(runs.elapsed_cells[self._row] if self._row >= 0 else self._final_elapsed)

    @property
    def speed(self) -> float:
        """Multiplies the time of this run alone."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._speed = checked_seconds(speed, "a speed")
        if self._row >= 0:
            runs.speed_cells[self._row] = speed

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
        return self._row >= 0 and runs.clock_cells[self._row] != 0

    def _sync(self, director: "Director | None") -> None:
        if self._row >= 0:
            ticks = director is not None and not self._paused
            runs.clock_cells[self._row] = clock_of(self.node._stage_root) if ticks else 0
            if director is not None:
                director._advance_actions = advance

    def _end(self, completed: bool) -> None:
        if (row := self._row) < 0:
            return
        self._row, self._final_elapsed, self._held = -1, runs.elapsed_cells[row], ()
        runs.clock_cells[row] = 0
        runs_by_row.pop(row, None)
        pools.release(row)
        if self._reels:
            frames.let_go(self._reels)
        if self._bill is not None:
            self._bill.receipt = None
        self._plays = self._reels = self._script_value = None
        self.node._own_runs = without_run(self.node._own_runs, self)
        if self._starter is not None:
            self._starter.forget(self, completed)
        # Whoever waits for a stopped run goes on later, not in the middle of a cleanup.
        self._settle(completed, completed)

    def _is_due(self) -> bool:
        row = self._row
        return row >= 0 and runs.now_cells[row] + EPSILON >= steps.time_cells[runs.next_cells[row]]

    def _take_steps(self, within: Pass, faults: Faults) -> bool:
        """Take Python's steps that are due. Return whether one of NumPy's is due after them."""
        followers: list[int] = []  # the links of the instants that are due next, the last first
        # Any step may start actions, which moves the arrays and the steps within them.
        while (row := self._row) >= 0 and runs.clock_cells[row]:
            at = runs.next_cells[row]
            if runs.now_cells[row] + EPSILON < steps.time_cells[at]:
                if self._plays:
                    self._update_plays(within, faults)
                break
            if self._bill is not None:
                self._bill.account.check_time()
            if (op := steps.op_cells[at]) < ACT:
                return True
            runs.next_cells[row] = at + 1
            held, link = self._held, steps.link_cells[at]
            if op == ACT:
                if followers:
                    followers.pop()
                elif self._starter is not None and self._starter.finishes_instants:
                    followers = list(_instants_after(at))[::-1]
                faults.call(held[link]._act, held[link + 1])
                for link in reversed(followers) if self._row < 0 else ():
                    faults.call(held[link]._act, held[link + 1])
            elif op == DONE:
                faults.call(self._end, True)
            else:
                if op == BEGIN:
                    held[link].offset = at - runs.first_cells[row]
                    faults.call(self._begin, held[link])
                else:
                    self._finish(held[link], within, faults)
                if self._row >= 0:
                    runs.playing_cells[row] = bool(self._plays)
        return False

    def _begin(self, play: Play) -> None:
        if play.motion is None:
            play.motion = play.action._begin(play.node)
            self._plays = self._plays or {}
            self._plays[play] = None
        elif self._plays and not replays_format_1():  # begun by run_action, ahead of its turn
            self._plays[play] = self._plays.pop(play)

    def _finish(self, play: Play, within: Pass, faults: Faults) -> None:
        motion, play.motion = play.motion, None
        if motion is not None and self._plays:
            del self._plays[play]
            within.play(self, play, faults, motion.complete)

    def _write_again(self, within: Pass, faults: Faults) -> bool:
        """Repeat what the motions have written in this frame, but none of their calls."""
        if not self._is_due():
            self._update_plays(within, faults, again=True)
        return False

    def _update_plays(self, within: Pass, faults: Faults, again: bool = False) -> None:
        now = runs.now_cells[self._row]
        for play in list(self._plays or ()):
            if self._row >= 0 and play.motion and not (again and play.action._calls_the_game()):
                length = play.action._duration
                t = max(now - play.time, 0) / length if length else 1
                if within.play(self, play, faults, play.motion.update, t) and length == math.inf:
                    faults.call(self._end, True)


def _instants_after(at: int) -> Iterator[int]:
    time = steps.time_cells[at]
    while steps.op_cells[at := at + 1] == ACT and steps.time_cells[at] == time:
        yield steps.link_cells[at]
