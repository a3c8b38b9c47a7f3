"""Keep plain data in a file, so that no crash or full disk can cost the last good copy."""

import itertools
import json
import logging
import os
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from lunarcade.core.errors import LunarcadeError

log = logging.getLogger("lunarcade")

FORMAT = 1


class StoreError(LunarcadeError):
    """Saved data cannot be read or written. The file is as it was."""


class Saved(NamedTuple):
    version: int  # of the data's own shape, which its owner chooses
    data: Any


def player_folder(game_name: str) -> Path:
    """Return where a game keeps one player's files. The name is escaped, so it is only a name."""
    name = "".join(c if c.isalnum() or c in "-_" else f"%{ord(c):02X}" for c in game_name[:40])
    return platformdirs.user_data_path("lunarcade", appauthor=False) / name.replace("%20", " ")


def serialise(saved: Saved) -> bytes:
    content = {"format": FORMAT, "version": saved.version, "data": _pack(saved.data)}
    return json.dumps(content).encode()


def write(path: Path, content: bytes) -> None:
    """Replace a file in one step, with what `serialise` returned."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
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
        raise StoreError(f"cannot write {path}: {error.strerror}; the last save is kept") from None


def read(path: Path) -> Saved | None:
    """Return what a file holds, or None if there is none. A damaged one is moved aside."""
    try:
        try:
            content = json.loads(path.read_bytes())
            if content["format"] > FORMAT:
                raise StoreError(f"{path} was written by a newer Lunarcade; upgrade to read it")
            return Saved(int(content["version"]), _unpack(content["data"]))
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
            names = (path.with_name(f"{path.name}.damaged-{n}") for n in itertools.count(1))
            aside = path.rename(next(name for name in names if not name.exists()))
            log.warning("%s is damaged; it has been kept as %s", path, aside.name)
            return None
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise StoreError(f"cannot read {path}: {error.strerror}") from None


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
