"""Apply changes to one save file. One thread uses it at a time."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lunarcade.saves import store
from lunarcade.saves.store import SaveError


@dataclass
class Changes:
    """What is still to be written. The values are never changed in place."""

    values: dict[str, Any] = field(default_factory=dict)  # None deletes a key
    replace_all: bool = False

    def __bool__(self) -> bool:
        return self.replace_all or bool(self.values)

    def then(self, later: "Changes") -> "Changes":
        return later if later.replace_all else Changes(self.values | later.values, self.replace_all)


class SaveFile:
    def __init__(self, path: Path, problems: list[str]) -> None:
        self.path, self._problems = path, problems
        self._saved: store.Saved | None = None
        self._seen: object = None

    def read(self) -> store.Saved | None:
        """Return what the file holds, with a table of the caller's own."""
        seen = self._fingerprint()
        saved = store.read(self.path, _is_table_of_names, self._problems.append)
        # If the file has been damaged or deleted while the game runs, the last copy is still good.
        self._saved, self._seen = saved or self._saved, seen
        return saved and saved._replace(data=dict(saved.data))

    def write(self, changes: Changes, version: int) -> None:
        if self._fingerprint() != self._seen:  # another copy of the game has written it
            self.read()
        old = self._saved
        if old is not None and old.version > version:
            raise newer_version(self.path, old.version, version)
        merged = changes.values if old is None or changes.replace_all else old.data | changes.values
        saved = store.Saved(version, {k: value for k, value in merged.items() if value is not None})
        if saved.data:
            store.write(self.path, store.serialise(saved))
        else:
            store.remove(self.path)
        self._saved, self._seen = saved, self._fingerprint()

    def _fingerprint(self) -> object:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size


def newer_version(path: Path, found: int, known: int) -> SaveError:
    return SaveError(
        f"{path} holds version {found} of the game's data, and the game asks for version {known}; "
        "it is untouched. Use the newer game, or have this one declare its version first"
    )


def _is_table_of_names(data: Any) -> bool:
    return isinstance(data, dict) and all(isinstance(key, str) for key in data)
