"""One mod's saved data. Nothing else reads or writes its file, so it outlasts the mod's absence."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lunarcade.mods import budget
from lunarcade.mods.budget import Budget
from lunarcade.saves import store
from lunarcade.saves.merge import merge

log = logging.getLogger("lunarcade")

#: However often a mod saves, its file is written at most once in so many frames.
_FRAMES_BETWEEN_WRITES = 60


class SavedData:
    def __init__(self, path: Path, account: Budget) -> None:
        self._path, self._budget = path, account
        self._base: Any = None  # what the mod had last read or written, before what is unwritten
        self._version: int | None = None
        self._unwritten: store.Saved | None = None
        self._rest = 0
        self._last_problem = ""

    def load(self, version: int, migrate: Callable[[Any, int], Any] | None) -> Any:
        saved = self._unwritten or store.read(self._path)
        if saved is not None and saved.version > version:
            raise store.SaveError(
                f"the saved data has version {saved.version}, from a newer release of this mod, "
                f"which reads version {version}; the data is untouched"
            )
        data = saved.data if saved else None
        if saved is not None and saved.version < version:
            if migrate is None:
                raise store.SaveError(
                    f"the saved data has version {saved.version}; give mod.loadData a function "
                    f"that turns it into version {version}"
                )
            data = migrate(saved.data, saved.version)
            if data is None and saved.data is not None:
                raise store.SaveError("the migration must return the data; the save is untouched")
        self._version, self._base = version, self._base if self._unwritten else data
        return data

    def save(self, data: Any) -> None:
        if self._version is None:
            self.load(1, None)  # which refuses to overwrite data of another version
        saved = store.Saved(self._version or 1, data)
        if len(store.serialise(saved)) > budget.STORAGE:
            raise self._budget.exceed(
                f"over its budget of {budget.STORAGE >> 20} MiB of saved data"
            )
        self._unwritten = saved

    def end_frame(self) -> None:
        self._rest -= 1
        if self._rest <= 0:
            self.flush()

    def flush(self) -> None:
        if self._unwritten is not None:
            self._rest = _FRAMES_BETWEEN_WRITES
            try:
                self._write(self._unwritten)
                self._base, self._unwritten = self._unwritten.data, None
            except store.SaveError as error:  # not the mod's fault, and it is tried again
                if str(error) != self._last_problem:
                    log.error("%s", error)
                self._last_problem = str(error)

    def _write(self, mine: store.Saved) -> None:
        """Write the data, with what another copy of the game has saved meanwhile."""
        with store.locked(self._path, self._path.parent.parent):
            theirs = store.read(self._path)
            if theirs is not None and theirs.version > mine.version:
                raise store.SaveError(f"{self._path} is now a newer mod's, and is left untouched")
            if theirs is not None and theirs.version == mine.version:
                mine = mine._replace(data=merge(self._base, mine.data, theirs.data))
            store.write(self._path, store.serialise(mine))
