"""Put back the player's files that a replayed game has changed by itself, past the engine's saves.

Python's audit events say when the game's code is about to change a file, and Lua's file functions
raise one too.
"""

import filecmp
import logging
import os
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from lunarcade.core.context import current_director
from lunarcade.core.director import Director

log = logging.getLogger("lunarcade")

#: By event, how many of its first arguments are paths.
_CHANGES = {
    "open": 1, "os.remove": 1, "os.rename": 2, "os.truncate": 1, "shutil.rmtree": 1,
    "sqlite3.connect": 1, "lunarcade.change_file": 1,
}  # fmt: skip
_shields: dict[Director | None, "Shield"] = {}


class Shield:
    """Keeps its copies in `scratch`, whose own files it leaves to the game."""

    def __init__(self, director: Director, scratch: Path) -> None:
        self._director, self._scratch = director, scratch.resolve()
        self._copies: dict[Path, Path | None] = {}
        _listen()
        _shields[director] = self

    def keep(self, path: Path) -> None:
        path = Path(os.path.realpath(path))
        if path in self._copies or path.is_relative_to(self._scratch):
            return
        self._copies[path] = None
        if path.is_file() and "__pycache__" not in path.parts:
            copy = Path(tempfile.mkdtemp(prefix="kept-", dir=self._scratch), path.name)
            shutil.copy2(path, copy)
            self._copies[path] = copy

    def close(self) -> None:
        del _shields[self._director]
        for path, copy in self._copies.items():
            try:
                if copy is None or (path.is_file() and filecmp.cmp(path, copy, shallow=False)):
                    continue
                path.parent.mkdir(parents=True, exist_ok=True)
                path.unlink(missing_ok=True)  # the game may still have it open
                shutil.copy2(copy, path)
                log.warning("the replayed game changed %s, which is put back as it was", path)
            except OSError as error:
                log.error("lunarcade: cannot put back %s: %s", path, error.strerror)


@cache
def _listen() -> None:
    sys.addaudithook(_hear)  # for good, since Python removes none


def _hear(event: str, args: tuple[Any, ...]) -> None:
    if event not in _CHANGES or (shield := _shields.get(current_director.get())) is None:
        return
    if event == "open" and not args[2] & (os.O_WRONLY | os.O_RDWR):
        return
    for name in args[: _CHANGES[event]]:
        if isinstance(name, str | bytes | os.PathLike) and "\0" not in os.fsdecode(name):
            path = Path(os.fsdecode(name))
            takes_folders = event in ("os.rename", "shutil.rmtree") and path.is_dir()
            for file in path.rglob("*") if takes_folders else [path]:
                shield.keep(file)
