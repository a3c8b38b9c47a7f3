"""Know, by their content, the files that playing a game leaves behind."""

import re
import zlib
from pathlib import Path

#: How a file that the engine has saved starts, and a recording once it is unpacked.
_SAVED = re.compile(rb'\{"format": \d+, "version": ')
_RECORDED = b'{"kind":"lunarcade recording"'
_SAVE_FOLDERS = "saves", "mod-data"


def _start(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(1024)
    except OSError:
        return b""


def is_recording(path: Path) -> bool:
    try:
        unpacker = zlib.decompressobj(16 + zlib.MAX_WBITS)
        return unpacker.decompress(_start(path), len(_RECORDED)) == _RECORDED
    except zlib.error:
        return False


def is_save(path: Path) -> bool:
    name = path.name.startswith(("save-", "mods.json")) or path.parent.name in _SAVE_FOLDERS
    return name and _SAVED.match(_start(path)) is not None


def players_files(folder: Path) -> set[str]:
    """Return the names that are the player's in a folder, if it has been used as --save-dir."""
    saved = (path for name in _SAVE_FOLDERS for path in (folder / name).glob("*.json"))
    if is_save(folder / "mods.json") or any(map(is_save, saved)):
        return {*_SAVE_FOLDERS, "mods.json", "files", "changed", "mods"}
    return set()
