"""One save file's keys and values, in memory.

A change costs only the copy of its value. At the end of a frame, the changes so far go to another
thread to be written, so a file always holds whole frames and the game never waits for the disk.

Another copy of the game may write the file too. Reading shows what that has written, and a value
that the game sets is merged with what has become of it since the game last saw it.
"""

import builtins
import logging
import threading
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, overload

from lunarcade.core.data import plain_copy, stored_copy
from lunarcade.core.typed_data import MisfitError, from_data, is_record
from lunarcade.saves.file import Changes, SaveFile, newer_version
from lunarcade.saves.merge import merge
from lunarcade.saves.store import SaveError

if TYPE_CHECKING:
    from lunarcade.saves.shelf import Shelf

log = logging.getLogger("lunarcade")
T = TypeVar("T")

#: However often values change, a file is written at most once in so many frames.
FRAMES_BETWEEN_WRITES = 30
#: Lua's numbers end here.
_LARGEST_NUMBER = 2**1023


class Slot(MutableMapping[str, Any]):
    """One save file, as a mapping from names to plain data. Values are copied in and out."""

    def __init__(self, shelf: "Shelf", name: str, path: Path) -> None:
        self.name, self.path = name, path
        self._shelf, self._file = shelf, SaveFile(path, shelf.problems)
        self._loaded: dict[str, Any] | None = None
        self._version = self._readings = 0
        self._last_seen: dict[str, Any] = {}  # by key, what the game last read or set
        self._migrating = False
        self._changes, self._unwritten = Changes(), Changes()  # the second is the writer's
        self._writer: threading.Thread | None = None
        self._rest = 0
        self._failure: str | None = None

    def __repr__(self) -> str:
        return f"<Slot {self.name!r}>"

    def __getitem__(self, key: str) -> Any:
        if (value := self._read(key)) is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: object) -> None:
        key = _checked(key)
        values, mine = self._values(), _saveable(key, value)
        old = values.get(key)
        new, self._last_seen[key] = merge(self._last_seen.get(key, old), mine, old), mine
        if type(old) is type(new) and not isinstance(new, list | dict) and old == new:
            return
        if new is None:
            del values[key]
        else:
            values[key] = new
        self._changes.add(key, old, new)
        self._shelf.note_change()

    def __delitem__(self, key: str) -> None:
        if key not in self:
            raise KeyError(key)
        self[key] = None

    def __contains__(self, key: object) -> bool:
        return key in self._values()

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._values()))

    def __len__(self) -> int:
        return len(self._values())

    @overload
    def get(self, key: str, default: T, *, type: builtins.type[T]) -> T: ...
    @overload
    def get(self, key: str, *, type: builtins.type[T]) -> T | None: ...
    @overload
    def get(self, key: str, default: Any = None, *, type: Any = None) -> Any: ...
    def get(self, key: str, default: Any = None, *, type: Any = None) -> Any:
        """Return a copy of what is saved under a name, or `default`.

        It is made into a `type`, such as `list[Hero]`. A default that is a dataclass, a named
        tuple or an enum's member names its own. Data that does not fit raises `SaveError`.
        """
        if (value := self._read(key)) is None:
            return default
        if type is None and (isinstance(default, Enum) or is_record(default.__class__)):
            type = default.__class__
        try:
            return value if type is None else from_data(type, value, key)
        except MisfitError as error:
            raise SaveError(f"{self.path}: {error}. The save is untouched") from None

    def set(self, key: str, value: object) -> None:
        """Keep a copy of a value under a name, as plain data. None deletes the name."""
        self[key] = value

    def delete(self, key: str) -> None:
        """Forget a name, if it is there."""
        self[key] = None

    def clear(self) -> None:
        """Forget every name."""
        for key in self:
            self._last_seen.pop(key, None)
            self[key] = None

    def flush(self) -> None:
        """Write the changes now and wait for the disk. Raise `SaveError` if that fails."""
        if self._writer is not None:
            self._writer.join()
        self._hand_over()
        if self._unwritten:
            self._file.write(self._unwritten, self._version)
            self._unwritten, self._failure = Changes(), None

    def _read(self, key: str) -> Any:
        key = _checked(key)
        value = self._last_seen[key] = self._values().get(key)
        return plain_copy(value, key)

    def _values(self) -> dict[str, Any]:
        wanted, file = self._shelf.version, self._file
        if self._loaded is None:
            file.refresh()
            self._version, data = file.saved or (wanted, {})
            self._loaded, self._readings = dict(data), file.readings
        elif not self._is_writing():
            self._follow_other_copies()
        if self._version > wanted:
            raise newer_version(self.path, self._version, wanted)
        if self._version < wanted:
            self._migrate(self._loaded, wanted)
        return self._loaded

    def _follow_other_copies(self) -> None:
        file = self._file
        with suppress(SaveError):  # the next write will report it
            file.refresh()
        if self._readings != file.readings:
            self._readings, (version, data) = file.readings, file.saved or (self._version, {})
            if version == self._version:
                self._loaded = self._changes.applied_to(self._unwritten.applied_to(data))

    def _is_in_use(self) -> bool:
        return self._loaded is not None and self._version == self._shelf.version

    def _is_writing(self) -> bool:
        return self._writer is not None and self._writer.is_alive()

    def _migrate(self, old: dict[str, Any], wanted: int) -> None:
        migrate, about = self._shelf.migrate, f"{self.path} holds version {self._version}"
        if self._migrating:
            raise SaveError(f"{about}; a migration must work on the data that it is given")
        if old and migrate is None:
            raise SaveError(f"{about}; give a function that turns it into version {wanted}")
        self._migrating = True
        try:
            copy = {key: plain_copy(value, key) for key, value in old.items()}
            new = migrate(copy, self._version) if old and migrate else {}
        finally:
            self._migrating = False
        if not isinstance(new, dict):
            raise SaveError(f"{about}, and is untouched: the migration must return the data")
        values = {_checked(key): _saveable(key, value) for key, value in new.items()}
        self._version = wanted
        if old:
            self._loaded = {key: value for key, value in values.items() if value is not None}
            self._changes, self._last_seen = Changes(migrated=dict(self._loaded)), {}
            self._shelf.note_change()

    def _hand_over(self) -> None:
        self._unwritten.take(self._changes)
        self._changes = Changes()

    def _end_frame(self) -> None:
        self._rest -= 1
        if self._rest > 0 or self._is_writing():
            return
        if self._changes or self._unwritten:
            self._hand_over()
            self._rest = FRAMES_BETWEEN_WRITES
            self._writer = threading.Thread(
                target=self._write, args=(self._version,), name="lunarcade-saves", daemon=False
            )
            self._writer.start()

    def _write(self, version: int) -> None:
        try:
            self._file.write(self._unwritten, version)
            self._unwritten, self._failure = Changes(), None
        except SaveError as error:  # it is tried again
            self._report(error)

    def _flush_or_report(self) -> None:
        try:
            self.flush()
        except SaveError as error:
            self._report(error)

    def _report(self, error: SaveError) -> None:
        if str(error) != self._failure:
            self._failure = str(error)
            log.error("%s", error)


def _checked(key: object) -> str:
    if not isinstance(key, str):
        raise TypeError(f"a saved value's key must be a string, got {key!r:.200}")
    return key if type(key) is str and key.isascii() else str(stored_copy(key, "the key"))


def _saveable(key: str, value: object) -> Any:
    copy = stored_copy(value, f"cannot save '{key}': {key}")
    if copy is None and value is not None:
        raise TypeError(f"cannot save '{key}': {value!r} would delete it; give that another value")
    waiting = [copy]
    while waiting:
        item = waiting.pop()
        if isinstance(item, dict):
            waiting += *item, *item.values()
        elif isinstance(item, list):
            waiting += item
        elif isinstance(item, int) and abs(item) > _LARGEST_NUMBER:
            raise TypeError(f"cannot save '{key}': it holds a number above 2**1023; use a string")
    return copy
