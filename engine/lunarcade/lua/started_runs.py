"""The runs that a script has started, by the serial number that Lua gave their action."""

from collections import OrderedDict
from collections.abc import Collection

from lunarcade.actions import Run
from lunarcade.core.run_groups import with_run, without_run

_REMEMBERED = 1000


class StartedRuns:
    def __init__(self, finishes_instants: bool) -> None:
        self.finishes_instants = finishes_instants
        self._runs: dict[int, Run | Collection[Run]] = {}  # most actions run on one node
        self._stopped: OrderedDict[int, None] = OrderedDict()

    def add(self, run: Run, serial: int) -> None:
        run._starter, run._serial = self, serial
        self._runs[serial] = with_run(self.of(serial), run) if serial in self._runs else run

    def of(self, serial: int) -> Collection[Run]:
        """Return an action's runs that have not ended, oldest first."""
        runs = self._runs.get(serial, ())
        return (runs,) if isinstance(runs, Run) else runs

    def latest(self, serial: int) -> Run | None:
        return next(reversed(self.of(serial)), None)  # type: ignore[call-overload]

    def was_stopped(self, serial: int) -> bool:
        """Whether an action's last run did not complete. Only recent ones are remembered."""
        return serial in self._stopped

    def forget(self, run: Run, completed: bool) -> None:
        serial, stopped = run._serial, self._stopped
        runs = self._runs.pop(serial)
        if runs is not run and (others := without_run(runs, run)):
            self._runs[serial] = others
        stopped.pop(serial, None)
        if not completed:
            stopped[serial] = None
            if len(stopped) > _REMEMBERED:
                stopped.popitem(False)
