"""Have a game's code run in the game's folder, so that a relative path means the same anywhere."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lunarcade.core.director import Director
from lunarcade.core.scripts import ScriptEngine


class WorkingFolder:
    """While it is entered, the process's working directory is the game's. Entries may nest.

    A game that changes its directory finds it so the next time, and its caller does not.
    """

    def __init__(self, folder: Path) -> None:
        self._games, self._callers = os.fspath(folder), _here()
        self._depth = 0

    def __enter__(self) -> None:
        self._depth += 1
        if self._depth == 1:
            self._callers = _go_to(self._games)

    def __exit__(self, *exception: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._games = _go_to(self._callers)

    @contextmanager
    def left(self) -> Iterator[None]:
        """Go back for a while to where the caller's relative paths start."""
        was = _go_to(self._callers)
        try:
            yield
        finally:
            _go_to(was)


def _here() -> str:
    with suppress(OSError):  # it has been deleted
        return os.getcwd()  # noqa: PTH109 (a Path would cost more than all the rest)
    return ""


def _go_to(folder: str) -> str:
    was = _here()
    with suppress(OSError):
        os.chdir(folder)
    return was


class GameDirector(Director):
    def __init__(self, scripts: ScriptEngine, folder: WorkingFolder) -> None:
        super().__init__(scripts)
        self._working_folder = folder

    def _run_frame(self, dt: float, draw: Callable[[], object] | None) -> None:
        with self._working_folder:
            super()._run_frame(dt, draw)
