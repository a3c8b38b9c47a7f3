"""One frame's advance of a game's runs: NumPy's steps and Python's in turn, until none is due.

Python's steps are taken node by node, in the order in which the nodes gained actions.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any
from weakref import ref

from lunarcade.actions import frames, machine, pools
from lunarcade.actions.action import ActionError
from lunarcade.actions.channels import Channel
from lunarcade.actions.format_1 import replays_format_1
from lunarcade.actions.pools import runs
from lunarcade.actions.program import Play
from lunarcade.core.errors import Faults
from lunarcade.core.node import Node

if TYPE_CHECKING:
    from lunarcade.actions.runs import Run
    from lunarcade.core.director import Director

#: How long a chain of actions, each started by the last, gets its first tick within one frame.
_MAX_GENERATIONS = 16
#: Passes over the arrays are shared, so they cannot be timed for one mod. They are counted.
_MAX_ROUNDS_FOR_MODS = 500

#: Those that may need Python. Weak, so that a node which is dropped with an action is collected.
runs_by_row: "dict[int, ref[Run]]" = {}
passes: list["Pass"] = []  # more than one if a callback ticks another game

_order_of = attrgetter("_node_stamp", "_stamp")


def clock_of(root: Node) -> int:
    return root._birth_stamp + 1


def advance(director: "Director", dt: float) -> None:
    """Give every run in a game its scene's share of `dt`."""
    pools.load()
    clocks = {clock_of(root): dt * root._tree_time_factor for root in director._running_roots()}
    calling, rounds = machine.work(machine.pass_time(clocks))
    if calling or frames.unshown:
        passes.append(Pass(director))
        try:
            passes[-1].run(calling, rounds)
        finally:
            passes.pop()


def _run_at(row: int) -> "Run | None":
    # A row keeps the entry of a run that was collected, until another takes its place.
    return weak() if (weak := runs_by_row.get(row)) else None


def _rivals_of(going: list["Run"]) -> list["Run"]:
    """Return the later runs on the nodes of some that go on, whose writes these may cover."""
    eldest: dict[int, Run] = {}
    for run in going:
        if len(run.node._own_runs or ()) > 1:
            other = eldest.setdefault(run._node_stamp, run)
            eldest[run._node_stamp] = run if run._stamp < other._stamp else other
    if not eldest or replays_format_1():
        return []
    return [
        later
        for run in eldest.values()
        for later in run.node._own_runs or ()
        if later._stamp > run._stamp
    ]


def _refuse_to_repeat() -> None:
    raise ActionError("an action repeats too often within one frame")


class Pass:
    def __init__(self, director: "Director") -> None:
        self._director = director
        self._acting: Run | None = None
        self._calling: list[Run] = []
        self._unfinished: list[Run] = []
        self._generations: dict[Run, int] = {}
        #: By a node's row, the run and the offset of the last tween to write each channel.
        self._overwriters: dict[int, dict[Channel, tuple[int, int]]] = {}

    def run(self, rows: set[int], rounds: int) -> None:
        rivals: list[Run] = []
        while True:
            self._calling = [run for row in rows if (run := _run_at(row))]
            self._unfinished, self._overwriters = [], {}
            if frames.unshown:
                self._assign_frames()
            if rounds > _MAX_ROUNDS_FOR_MODS:
                for run in self._calling:
                    if (bill := run._bill) is not None and run._is_due():
                        bill.account.call(f"an action from {bill.place}", _refuse_to_repeat)
            self._call()
            for run in rivals:
                if run._plays and run._ticking and runs.started_cells[run._row]:
                    self._act(run, run._write_again)
            if not (going := [run for run in self._unfinished if run._ticking]):
                return
            rivals = _rivals_of(going)
            pools.load()
            working = machine.only([run._row for run in going])
            rows, taken = machine.work(working, with_rivals=bool(rivals))
            rounds += taken

    def note_newcomer(self, run: "Run") -> None:
        """Give a run its first tick now, if the pass has yet to leave its node behind."""
        parent = self._acting
        if parent and parent._node_stamp <= run._node_stamp:
            if run.node._stage_director is not self._director:
                return
            generation = self._generations[run] = self._generations.get(parent, 0) + 1
            if run._ticking and generation <= _MAX_GENERATIONS:
                runs.started_cells[run._row] = True
                self._unfinished.append(run)

    def play(
        self, run: "Run", play: Play, faults: Faults, move: Callable[..., object], *args: float
    ) -> Any:
        """Move a motion on, but keep what tweens that started after it have written."""
        own, kept = runs.first_cells[run._row] + play.offset, []
        for row in play.rows:
            if row not in self._overwriters:
                self._find_overwriters(row)
            for channel, (other, offset) in self._overwriters[row].items():
                if other < runs.size and runs.first_cells[other] + offset > own:
                    kept.append((channel.cells, row, channel.cells.item(row), other))
        result = faults.call(move, *args)
        for cells, row, value, other in kept:
            if other < runs.size and runs.clock_cells[other]:
                cells[row] = value
        return result

    def _find_overwriters(self, wanted: int) -> None:
        rows = {wanted}
        if not self._overwriters:  # look for all that this round is likely to need
            rows.update(run.node._table_row for run in self._calling)
            rows.update(r for run in self._calling for play in run._plays or () for r in play.rows)
        self._overwriters.update({row: {} for row in rows})
        if not replays_format_1():
            for row, channel, other, offset in machine.overwriters(list(rows)):
                self._overwriters[row][channel] = other, offset

    def _assign_frames(self) -> None:
        waiting = [(_run_at(each[0]), each[1:]) for each in frames.unshown]
        frames.unshown.clear()
        for run, rest in waiting:
            if run is not None and run._reels:
                self._director._faults.call(frames.assign, run._reels, *rest)

    def _call(self) -> None:
        self._calling.sort(key=_order_of)
        for run in self._calling:
            if run._ticking and self._act(run, run._take_steps):
                self._unfinished.append(run)

    def _act(self, run: "Run", job: Callable[["Pass", Faults], bool]) -> bool:
        self._acting, self._director.scheduler._acting_root = run, run.node._stage_root
        if (bill := run._bill) is None:
            return job(self, self._director._faults)
        result = bill.account.call(f"an action from {bill.place}", self._raising, job)
        if result is None:
            run.stop()
        return bool(result)

    def _raising(self, job: Callable[["Pass", Faults], bool]) -> bool:
        result = job(self, faults := Faults())
        faults.raise_first()
        return result
