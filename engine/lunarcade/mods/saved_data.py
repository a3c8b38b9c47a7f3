"""One mod's saved data. Nothing else reads or writes its file, so it outlasts the mod's absence."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lunarcade.mods import budget
from lunarcade.mods.budget import Budget
from lunarcade.saves import store

log = logging.getLogger("lunarcade")

#: However often a mod saves, its file is written at most once in so many frames.
_FRAMES_BETWEEN_WRITES = 60


class SavedData:
    def __init__(self, path: Path, account: Budget) -> None:
        self._path, self._budget = path, account
        self._latest: store.Saved | None = None
        self._version: int | None = None
        self._unwritten: bytes | None = None
        self._rest = 0
        self._last_problem = ""

    def load(self, version: int, migrate: Callable[[Any, int], Any] | None) -> Any:
        saved = self._latest or store.read(self._path)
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
        self._version = version
        return data

    def save(self, data: Any) -> None:
        if self._version is None:
            self.load(1, None)  # which refuses to overwrite data of another version
        saved = store.Saved(self._version or 1, data)
        content = store.serialise(saved)
        if len(content) > budget.STORAGE:
            raise self._budget.exceed(
                f"over its budget of {budget.STORAGE >> 20} MiB of saved data"
            )
        self._latest, self._unwritten = saved, content

    def end_frame(self) -> None:
        self._rest -= 1
        if self._rest <= 0:
            self.flush()

    def flush(self) -> None:
        if self._unwritten is not None:
            self._rest = _FRAMES_BETWEEN_WRITES
            try:
                store.write(self._path, self._unwritten)
                self._unwritten = None
            except store.SaveError as error:  # not the mod's fault, and it is tried again
                if str(error) != self._last_problem:
                    log.error("%s", error)
                self._last_problem = str(error)
