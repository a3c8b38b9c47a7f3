"""Choose the files of Arcade's that a game may ask for."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from lunarcade.assets.files import Folders, arcade_resources, folded, parts_of
from lunarcade.assets.library import ARCADE_PREFIX
from lunarcade.checks.library import Library
from lunarcade.checks.reference import Reference
from lunarcade.core.errors import AssetError

#: A name, up to where its string ends or something is filled in.
_NAMED = re.compile(rb""":(?:resources|assets|system):([^"'`\]<{%$*\r\n]*)""")
#: What the engine and Arcade load without being asked, and what Arcade's GUI and fonts add.
_ALWAYS = "shaders/", "gamecontrollerdb.txt", "fonts/ttf/liberation/"
_FOR_ARCADE = "gui_basic_assets/", "fonts/", "logo.png"


def named_in(content: bytes) -> Iterator[str]:
    """Yield the starts of the names that a file has, whether it is code, a map or a sheet."""
    for name in _NAMED.findall(content.replace(b"\\/", b"/")):  # as JSON may write a slash
        yield "/".join(parts_of(name.decode(errors="replace").strip()))


def choose_art(starts: Iterable[str], uses_arcade: bool) -> set[Path]:
    wanted = (*map(folded, starts), *_ALWAYS, *(_FOR_ARCADE if uses_arcade else ()))
    library, chosen = Library(Folders([])), set()
    for folder in arcade_resources() / "assets", arcade_resources() / "system":
        for path in folder.rglob("*.*"):
            name = path.relative_to(folder).as_posix()
            if folded(name).startswith(wanted) and path.is_file() and path.suffix != ".pyc":
                chosen.add(path)
                if path.suffix in (".json", ".tmx"):
                    with suppress(AssetError):  # it is a tileset, which its maps bring in
                        library.load(Reference("map", ARCADE_PREFIX + name, 0))
    return chosen | library.found
