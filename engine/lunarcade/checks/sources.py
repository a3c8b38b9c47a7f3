"""The files that belong to a game, and the code among them."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lunarcade.assets.files import BUILD_NOTE, descend
from lunarcade.mods.package import Package

#: Where a cocos2d-x project keeps the engine's own source, and built copies of the game.
_NOT_THE_PROJECT = {"frameworks", "runtime", "simulator", "publish"}
_LITTER = {"__pycache__", "__MACOSX", "node_modules"}
_FRAMEWORK = re.compile(
    r"""(^|/)(cocos|cocos2d|packages/mvc)/
    | (^|/)(Cocos2d|Cocos2dConstants|Opengl\w*|Deprecated\w*|DrawPrimitives|CCBReaderLoad
        |CocoStudio|(Gui|Studio)Constants)\.lua$""",
    re.VERBOSE,
)
_TEST = re.compile(r"^tests/|(^|/)(conftest|test_[^/]*|[^/]*_test)\.py$")


class Source(NamedTuple):
    file: str  # as findings name it
    content: bytes
    mod: Package | None = None

    @property
    def is_lua(self) -> bool:
        return self.file.lower().endswith(".lua")


def own_files(folder: Path) -> Iterator[str]:
    """Yield a game's files by name, without dot files, virtual environments and builds."""
    is_project = descend(folder, ["game.toml"]) is None
    seen = {folder.resolve()}
    for parent, folders, files in os.walk(folder, followlinks=True):
        skipped = _LITTER | _NOT_THE_PROJECT if is_project and Path(parent) == folder else _LITTER
        inner = [Path(parent, name) for name in sorted(folders) if name not in skipped]
        folders[:] = [path.name for path in inner if _is_own(path, seen)]
        for name in sorted(files):
            if name[0] != "." and Path(parent, name).is_file():
                yield Path(parent, name).relative_to(folder).as_posix()


def _is_own(folder: Path, seen: set[Path]) -> bool:
    if folder.name[0] == "." or any((folder / m).exists() for m in (BUILD_NOTE, "pyvenv.cfg")):
        return False
    if folder.is_symlink():  # it may lead round in a circle
        if any(other.is_relative_to(folder.resolve()) for other in seen):
            return False
        seen.add(folder.resolve())
    return True


def is_framework(file: str) -> bool:
    """Return whether a file is a project's copy of one that comes with cocos2d-x."""
    return _FRAMEWORK.search(file) is not None


def is_test(file: str) -> bool:
    return _TEST.search(file) is not None
