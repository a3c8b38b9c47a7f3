"""The functions that a game calls. Those that take a key work on the main slot."""

import builtins
from typing import Any, TypeVar, overload

from lunarcade.saves.mapping import Slot
from lunarcade.saves.shelf import MAIN, Migration, current_shelf

T = TypeVar("T")


@overload
def get(key: str, default: T, *, type: builtins.type[T]) -> T: ...
@overload
def get(key: str, *, type: builtins.type[T]) -> T | None: ...
@overload
def get(key: str, default: Any = None, *, type: Any = None) -> Any: ...
def get(key: str, default: Any = None, *, type: Any = None) -> Any:
    """Return a copy of what is saved under a name, or `default`. See `Slot.get` for `type`."""
    return slot().get(key, default, type=type)


def set(key: str, value: object) -> None:
    """Save a copy of a value under a name, as plain data. None deletes the name."""
    slot().set(key, value)


def delete(key: str) -> None:
    """Forget a name, if it is there."""
    slot().delete(key)


def keys() -> list[str]:
    """Return the names that have a value, sorted."""
    return list(slot())


def clear() -> None:
    """Forget every name."""
    slot().clear()


def slot(name: str = MAIN) -> Slot:
    """Return one of the game's save files. It is made when something is first saved in it."""
    return current_shelf().slot(name)


def slots() -> list[str]:
    """Return the names of the slots that hold something, sorted."""
    return current_shelf().names()


def flush() -> None:
    """Write every slot now and wait for the disk. Raise `SaveError` if that fails."""
    current_shelf().flush()


def use_version(version: int, migrate: Migration | None = None) -> None:
    """Declare the shape of the game's data, before using any. Without this call it is 1.

    For a slot of an older version, `migrate(data, its_version)` returns the data in today's shape.
    """
    current_shelf().use_version(version, migrate)


def problems() -> list[str]:
    """Return a message for each file found damaged, and each that cannot be written at present."""
    return current_shelf().all_problems()
