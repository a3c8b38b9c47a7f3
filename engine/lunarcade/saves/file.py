"""Apply changes to one save file, which other copies of the game may write too.

One thread uses it at a time.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lunarcade.saves import store
from lunarcade.saves.merge import merge
from lunarcade.saves.store import SaveError


@dataclass
class Changes:
    """What is still to be written. The values are never changed in place."""

    #: By key, what the value was and what it is now. None is no value.
    values: dict[str, tuple[Any, Any]] = field(default_factory=dict)
    #: What takes the place of a file of an older version.
    migrated: dict[str, Any] | None = None

    def __bool__(self) -> bool:
        return self.migrated is not None or bool(self.values)

    def add(self, key: str, old: Any, new: Any) -> None:
        self.values[key] = self.values.get(key, (old,))[0], new

    def take(self, later: "Changes") -> None:
        if later.migrated is not None:
            self.values, self.migrated = {}, later.migrated
        for key, (old, new) in later.values.items():
            self.add(key, old, new)

    def applied_to(self, data: dict[str, Any]) -> dict[str, Any]:
        changed = {key: merge(old, new, data.get(key)) for key, (old, new) in self.values.items()}
        return {key: value for key, value in (data | changed).items() if value is not None}


class SaveFile:
    def __init__(self, path: Path, problems: list[str]) -> None:
        self.path, self._problems = path, problems
        #: What the file held when it was last read or written.
        self.saved: store.Saved | None = None
        #: How often it has turned out to be written by someone else.
        self.readings = 0
        self._seen: object = "nothing yet"

    def refresh(self) -> None:
        """Read the file, unless it is as it was."""
        if (seen := self._fingerprint()) == self._seen:
            return
        problems = len(self._problems)
        saved = store.read(self.path, _is_table_of_names, self._problems.append)
        if len(self._problems) > problems:  # it was damaged, and the last copy is still good
            self._seen = None
        else:
            self.saved, self._seen = saved, seen
            self.readings += 1

    def write(self, changes: Changes, version: int) -> None:
        with store.locked(self.path, self.path.parent.parent):
            self.refresh()
            old = self.saved
            if old is not None and old.version > version:
                raise newer_version(self.path, old.version, version)
            if changes.migrated is not None and (old is None or old.version < version):
                old = store.Saved(version, changes.migrated)
            saved = store.Saved(version, changes.applied_to(old.data if old else {}))
            if saved.data:
                store.write(self.path, store.serialise(saved))
            else:
                store.remove(self.path)
            self.saved, self._seen = saved, self._fingerprint()

    def _fingerprint(self) -> object:
        try:
            status = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:  # reading it will tell why
            return error
        return status.st_ino, status.st_mtime_ns, status.st_size


def newer_version(path: Path, found: int, known: int) -> SaveError:
    return SaveError(
        f"{path} holds version {found} of the game's data, and the game asks for version {known}; "
        "it is untouched. Use the newer game, or have this one declare its version first"
    )


def _is_table_of_names(data: Any) -> bool:
    return isinstance(data, dict) and all(isinstance(key, str) for key in data)
