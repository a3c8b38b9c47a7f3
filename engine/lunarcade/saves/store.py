"""Keep plain data in a file, so that no crash or full disk can cost the last good copy."""

import contextlib
import itertools
import json
import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from lunarcade.core.errors import LunarcadeError

log = logging.getLogger("lunarcade")

FORMAT = 1
#: A draft that is so many seconds old was left by a process that was killed.
_ABANDONED = 600
#: The file in a player's folder that a copy of the game locks while it writes there.
LOCK = ".lock"
_LOCK_SECONDS = 5


class SaveError(LunarcadeError):
    """Saved data cannot be read or written. The file is as it was."""


class Saved(NamedTuple):
    version: int  # of the data's own shape, which its owner chooses
    data: Any


@contextlib.contextmanager
def locked(path: Path, player_folder: Path) -> Iterator[None]:
    """Keep other copies of the game from writing, while `path` is read and written again."""
    import filelock  # not at the top, since it is slow to import

    lock = filelock.FileLock(player_folder / LOCK, timeout=_LOCK_SECONDS)
    try:
        player_folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(poll_interval=0.002)
    except OSError as error:
        is_held = isinstance(error, filelock.Timeout)
        cause = "another copy of the game does not let go of it" if is_held else error.strerror
        raise SaveError(f"cannot write {path}: {cause}; the last save is kept") from None
    try:
        yield
    finally:
        lock.release()


def serialise(saved: Saved) -> bytes:
    content = {"format": FORMAT, "version": saved.version, "data": _pack(saved.data)}
    return json.dumps(content).encode()


def write(path: Path, content: bytes) -> None:
    """Replace a file in one step, with what `serialise` returned."""
    draft = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_native_id()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise SaveError(f"cannot write {path}: {error.strerror}; the last save is kept") from None
    # The new name is safe from a power cut once its folder is written. Windows cannot be asked.
    with contextlib.suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise SaveError(f"cannot delete {path}: {error.strerror}") from None


def read(
    path: Path,
    is_sound: Callable[[Any], bool] = lambda data: True,
    tell: Callable[[str], object] = lambda message: None,
) -> Saved | None:
    """Return what a file holds, or None if there is none.

    A damaged one is moved aside, which is logged and told. So is one whose data is not sound.
    """
    _remove_abandoned_drafts(path)
    try:
        try:
            content = json.loads(path.read_bytes())
            if content["format"] > FORMAT:
                raise SaveError(f"{path} was written by a newer Lunarcade; upgrade to read it")
            saved = Saved(int(content["version"]), _unpack(content["data"]))
            if not is_sound(saved.data):
                raise ValueError
            return saved
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
            names = (path.with_name(f"{path.name}.damaged-{n}") for n in itertools.count(1))
            aside = path.rename(next(name for name in names if not name.exists()))
            log.warning("%s", message := f"{path} is damaged; it has been kept as {aside.name}")
            tell(message)
            return None
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise SaveError(f"cannot read {path}: {error.strerror}") from None


def _remove_abandoned_drafts(path: Path) -> None:
    with contextlib.suppress(OSError):
        for draft in path.parent.glob(".*.tmp"):
            ours = draft.name.startswith(f".{path.name}.")
            if ours and draft.stat().st_mtime < time.time() - _ABANDONED:
                draft.unlink()


# JSON's keys are strings, and a table's may be numbers. Such a table is stored as its pairs.
_PAIRS = "$pairs"


def _pack(value: Any) -> Any:
    if isinstance(value, list):
        return [_pack(item) for item in value]
    if not isinstance(value, dict):
        return value
    if _PAIRS not in value and all(isinstance(key, str) for key in value):
        return {key: _pack(item) for key, item in value.items()}
    return {_PAIRS: [[key, _pack(item)] for key, item in value.items()]}


def _unpack(value: Any) -> Any:
    if isinstance(value, list):
        return [_unpack(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {key: _unpack(item) for key, item in value.get(_PAIRS, value.items())}
