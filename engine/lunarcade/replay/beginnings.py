"""What a game starts from: which game it is, and the player's saves."""

import logging
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from lunarcade.assets.checksums import walk
from lunarcade.game.game import Game
from lunarcade.replay.entries import SAVED, is_saved_name
from lunarcade.replay.file import MAX_SAVED_BYTES, MAX_SAVED_FILES

log = logging.getLogger("lunarcade")

#: Lua that only assigns or returns literals. With no name but before "=", it can call nothing.
_LUA_DATA = re.compile(
    rb"""(?: \s | [{}\],;=-] (?!-) | [{}\],;=] | \[ (?![\[=]) | --(?!\[)[^\r\n]*+
    | "(?:[^"\\\r\n]|\\.)*+" | '(?:[^'\\\r\n]|\\.)*+' | \d[\d.]*+(?:[eE][-+]?\d+)?+(?![\w.])
    | (?:return|true|false|nil)\b | [A-Za-z_]\w*+ \s*+ =(?!=) )*+""",
    re.VERBOSE | re.DOTALL,
)


def name_of(game: Game) -> str:
    """Most cocos2d-x projects keep their template's name, so the folder's tells them apart."""
    name = game._folder.name if game._project else game._manifest.name
    return "".join(filter(str.isprintable, name))[:200]


def starting_saves(game: Game) -> Iterator[tuple[str, bytes]]:
    """Yield the player's folders and files, the smallest first, for as long as there is room."""
    tops = {name: game._mods.player_folder / name for name in SAVED}
    found = sorted(
        (path.stat().st_size if path.is_file() else 0, Path(name, path.relative_to(top)), path)
        for name, top in tops.items()
        for path in (top, *walk(top))
        if path.is_file() or path.is_dir()
    )
    room, left_out = MAX_SAVED_BYTES, []
    for count, (size, place, path) in enumerate(found):
        name = place.as_posix() + "/" * path.is_dir()
        fits = size <= room and count < MAX_SAVED_FILES and is_saved_name(name)
        if fits and os.access(path, os.R_OK):
            room -= size
            yield name, b"" if path.is_dir() else path.read_bytes()[:size]
        else:
            left_out.append(name)
    if left_out:
        log.warning(
            "the recording leaves out %d of the saved files, such as %s, so its replay may drift; "
            "it holds up to %d readable files with plain names, and %d MiB",
            len(left_out), left_out[-1], MAX_SAVED_FILES, MAX_SAVED_BYTES >> 20,
        )  # fmt: skip


def restore_saves(files: Mapping[str, bytearray], folder: Path) -> None:
    for name, content in files.items():
        path = folder / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content)


def is_only_data(source: bytes) -> bool:
    return _LUA_DATA.fullmatch(source) is not None
