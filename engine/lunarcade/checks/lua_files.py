"""A game's Lua files, and their code without comments and strings."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

#: Where a cocos2d-x project keeps the engine's own source, and built copies of the game.
_NOT_THE_GAME = {"frameworks", "runtime", "simulator", "publish"}
_FRAMEWORK = re.compile(
    r"""(^|/)(cocos|cocos2d|packages/mvc)/
    | (^|/)(Cocos2d|Cocos2dConstants|Opengl\w*|Deprecated\w*|DrawPrimitives|CCBReaderLoad
        |CocoStudio|(Gui|Studio)Constants)\.lua$""",
    re.VERBOSE,
)
_NOT_CODE = re.compile(
    r"""(?:--)?\[(=*)\[.*?(?:\]\1\]|\Z) | --[^\n]*
    | "(?:\\z\s*|\\.|[^"\\\n])*+"? | '(?:\\z\s*|\\.|[^'\\\n])*+'?""",
    re.VERBOSE | re.DOTALL,
)


def lua_files(folder: Path) -> Iterator[str]:
    """Yield the name of each Lua file, relative to the folder."""
    is_project = not (folder / "game.toml").exists()
    for parent, folders, files in os.walk(folder):
        skipped = _NOT_THE_GAME if is_project and Path(parent) == folder else ()
        folders[:] = [name for name in folders if name[0] != "." and name not in skipped]
        for name in files:
            if name.lower().endswith(".lua") and name[0] != "." and Path(parent, name).is_file():
                yield Path(parent, name).relative_to(folder).as_posix()


def is_framework(file: str) -> bool:
    """Return whether a file is a project's copy of one that comes with cocos2d-x."""
    return _FRAMEWORK.search(file) is not None


def code_of(source: bytes) -> str:
    """Return a file with only the line ends of its comments, and with its strings emptied."""
    text = re.sub(r"\r\n?", "\n", source.decode("latin-1"))  # Lua reads bytes
    return _NOT_CODE.sub(
        lambda found: (" " if found[0][0] == "-" else '""') + "\n" * found[0].count("\n"), text
    )
