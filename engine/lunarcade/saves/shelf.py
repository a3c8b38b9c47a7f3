"""All the save files of one game."""

import atexit
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lunarcade.core import context
from lunarcade.core.callbacks import check_callback
from lunarcade.core.errors import LunarcadeError
from lunarcade.saves.mapping import Slot

Migration = Callable[[dict[str, Any], int], dict[str, Any]]

MAIN = "main"
#: Such names are distinct files on every system.
_NAME = re.compile(r"[a-z0-9_-]{1,40}")


class Shelf:
    def __init__(self, folder: Path, on_first_change: Callable[[], None] | None = None) -> None:
        self.folder, self._on_first_change = folder, on_first_change
        self.version = 1
        self.migrate: Migration | None = None
        self.problems: list[str] = []
        self._slots: dict[str, Slot] = {}
        self._guarded = self._closed = False

    def slot(self, name: str) -> Slot:
        if (slot := self._slots.get(name)) is None:
            if not isinstance(name, str) or not _NAME.fullmatch(name):
                raise ValueError(
                    "a slot's name is up to 40 small letters, digits, '-' and '_', "
                    f"as in 'slot-1'; got {name!r:.200}"
                )
            slot = self._slots[name] = Slot(self, name, self.folder / f"save-{name}.json")
        return slot

    def names(self) -> list[str]:
        """Return the slots that hold something. One that has not been used is not read."""
        files = (path.stem.removeprefix("save-") for path in self.folder.glob("save-*.json"))
        known = {name: bool(s) for name, s in self._slots.items() if s._is_in_use()}
        held = dict.fromkeys(filter(_NAME.fullmatch, files), True) | known
        return sorted(name for name, holds in held.items() if holds)

    def use_version(self, version: int, migrate: Migration | None) -> None:
        if type(version) is not int or version < 1:
            raise ValueError(f"a version is a whole number, 1 or more; got {version!r}")
        if migrate is not None:
            check_callback(migrate, "data, version", "a migration")
        self.version, self.migrate = version, migrate

    def all_problems(self) -> list[str]:
        return self.problems + [slot._failure for slot in self._slots.values() if slot._failure]

    def note_change(self) -> None:
        if self._closed:  # no frame will come
            self.close()
        elif not self._guarded:  # against a program that ends without closing its game
            self._guarded = True
            atexit.register(self.close)
            if self._on_first_change is not None:
                self._on_first_change()

    def flush(self) -> None:
        for slot in self._slots.values():
            slot.flush()

    def end_frame(self) -> None:
        for slot in self._slots.values():
            slot._end_frame()

    def close(self) -> None:
        self._closed = True
        for slot in self._slots.values():
            slot._flush_or_report()
        atexit.unregister(self.close)


def current_shelf() -> Shelf:
    shelf = context.service(Shelf)
    if shelf is None:
        raise LunarcadeError(
            "lunarcade.saves needs a running game; call it from a scene, and give lunarcade.run "
            "the scene's class. From outside a game, use Game(folder).saves"
        )
    return shelf
