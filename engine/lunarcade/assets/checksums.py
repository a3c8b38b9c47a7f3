"""Recognise a game by its scripts."""

import itertools
import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

_MAX_SCRIPTS, _MAX_LOOKED_AT, _MAX_SCRIPT_BYTES = 200, 20_000, 1 << 20
#: These are alike in many games, or are not the game.
_NOT_ITS_OWN = re.compile(r"\..*|cocos|frameworks?|packages|mods|tests|venv|build|dist|__pycache__")


def script_sums(folder: Path) -> dict[str, int]:
    """Return a checksum for each of a game's first scripts, by its name."""
    found = (
        path
        for path in walk(folder, _NOT_ITS_OWN)
        if path.suffix.lower() in (".lua", ".py") and os.access(path, os.R_OK) and path.is_file()
    )
    sums = {}
    for path in itertools.islice(found, _MAX_SCRIPTS):
        if (name := path.relative_to(folder).as_posix()).isprintable() and len(name) <= 200:
            with path.open("rb") as file:
                source = file.read(_MAX_SCRIPT_BYTES).removeprefix(b"\xef\xbb\xbf")
            sums[name] = zlib.crc32(source.replace(b"\r\n", b"\n"))
    return sums


def walk(top: Path, skipped: re.Pattern[str] | None = None) -> Iterator[Path]:
    """Yield a folder's first 20,000 files and folders, in a fixed order."""

    def everything() -> Iterator[Path]:
        for folder, folders, files in os.walk(top):
            folders[:] = sorted(f for f in folders if not (skipped and skipped.fullmatch(f)))
            yield from (Path(folder, name) for name in (*sorted(files), *folders))

    return itertools.islice(everything(), _MAX_LOOKED_AT)
