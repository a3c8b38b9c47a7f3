"""The files in a game's folder, each with the reasons that there are to leave it out.

A folder is read only when it is asked for, since a link may lead to a whole disk.
"""

import os
import re
from collections.abc import Iterator
from enum import Enum
from functools import cached_property
from pathlib import Path

from lunarcade.assets.files import BUILD_NOTE, folded, parts_of
from lunarcade.checks.contents.ignored import Ignored
from lunarcade.checks.contents.played import is_recording, is_save, players_files


class Reason(Enum):
    """Each value is how a build says it. A file is listed under the first that it has."""

    UNUSABLE = "broken links and special files"
    FOREIGN = "repositories, virtual environments, caches and builds"
    LOOP = "links that lead in a circle"
    OUTSIDE = "links that lead outside the game"
    RECORDING = "recordings"
    SAVED = "saves"
    IGNORED = "ignored by git"
    HIDDEN = "dot files"
    LITTER = "editors' and tools' files"
    TEST = "tests"


#: What no name brings in.
NEVER = frozenset({Reason.UNUSABLE, Reason.FOREIGN})

_FOREIGN = {".git", ".hg", ".svn", "__pycache__"}
_FOREIGN_MARKS = BUILD_NOTE, "pyvenv.cfg", "conda-meta"
_LITTER = {
    "__macosx", "node_modules", "pyrightconfig.json", "pytest.ini", "userdefault.xml", "thumbs.db",
    "desktop.ini",
}  # fmt: skip
_BACKUPS = "~", "#", ".bak", ".orig", ".swp"
#: Where a cocos2d-x project keeps the engine's own source, and built copies of the game.
_NOT_THE_PROJECT = {"frameworks", "runtime", "simulator", "publish"}
_TESTS = re.compile(r"(mods/[^/]+/)?tests|(.*/)?(conftest|test_[^/]*|[^/]*_test)\.py")


class Entry:
    """A file or a folder, under one of the names by which the game can get to it."""

    def __init__(self, tree: "Tree", parent: "Entry | None", path: Path) -> None:
        self._tree, self.parent, self.path = tree, parent, path
        self.name: str = f"{parent.name}/{path.name}".removeprefix("/") if parent else ""
        self.is_folder = os.path.isdir(path)  # noqa: PTH112 (never raises)

    @cached_property
    def real(self) -> Path:
        return Path(os.path.realpath(self.path))

    @cached_property
    def children(self) -> dict[str, list["Entry"]]:
        """What it holds, by folded name."""
        children: dict[str, list[Entry]] = {}
        if self.is_folder and not self.reasons & NEVER:
            for path in sorted(self.path.iterdir()):
                children.setdefault(folded(path.name), []).append(Entry(self._tree, self, path))
        return children

    @cached_property
    def names(self) -> list[str]:
        return sorted(self.children)

    def __iter__(self) -> Iterator["Entry"]:
        return (entry for alike in self.children.values() for entry in alike)

    def above(self) -> Iterator["Entry"]:
        if self.parent is not None:
            yield self.parent
            yield from self.parent.above()

    def find(self, name: str) -> "Entry | None":
        """Follow a name as the engine does: in any letter case, but the exact one first."""
        entry: Entry | None = self
        for part in parts_of(name):
            if entry is not None and part == "..":
                entry = entry.parent
            elif entry is not None:
                alike = entry.children.get(folded(part), [])
                exact = [child for child in alike if child.path.name == part]
                entry = next(iter(exact or alike), None)
        return entry

    def files(self, past: frozenset[Reason] = frozenset()) -> Iterator["Entry"]:
        """Yield it or the files in it, unless they have other reasons than those of `past`."""
        if self.reasons <= past and not self.is_folder:
            yield self
        elif self.reasons <= past:
            for child in self:
                yield from child.files(past)

    @cached_property
    def reasons(self) -> frozenset[Reason]:
        if self.parent is None:
            return frozenset()
        return self.parent.reasons.union(self._own_reasons(self.parent))

    def _own_reasons(self, parent: "Entry") -> Iterator[Reason]:
        tree, path, name = self._tree, self.path, folded(self.path.name)
        if not (self.is_folder or os.path.isfile(path)):  # noqa: PTH113 (never raises)
            yield Reason.UNUSABLE
            return
        if name in _FOREIGN or any(os.path.lexists(path / mark) for mark in _FOREIGN_MARKS):
            yield Reason.FOREIGN
        if not self.real.is_relative_to(tree.top.real):
            yield Reason.OUTSIDE
        elif self.real != path and (target := tree.entry_at(self.real)):
            yield from target.reasons
        if self.is_folder and any(other.real.is_relative_to(self.real) for other in self.above()):
            yield Reason.LOOP
        if tree.ignored.has(path, self.is_folder):
            yield Reason.IGNORED
        if name.startswith("."):
            yield Reason.HIDDEN
        at_projects_top = tree.is_project and parent is tree.top and self.is_folder
        is_backup = name.endswith(_BACKUPS)
        if name in _LITTER or is_backup or (at_projects_top and name in _NOT_THE_PROJECT):
            yield Reason.LITTER
        if _TESTS.fullmatch(self.name):
            yield Reason.TEST
        if name in parent._players_files or (not self.is_folder and is_save(path)):
            yield Reason.SAVED
        if not self.is_folder and is_recording(path):
            yield Reason.RECORDING

    @cached_property
    def _players_files(self) -> set[str]:
        names = players_files(self.path)
        return names - {"mods"} if self.parent is None else names


class Tree:
    def __init__(self, game: Path, main_file: Path, is_project: bool) -> None:
        self.is_project, self.ignored = is_project, Ignored(game, main_file)
        self.top = Entry(self, None, game)

    def entry_at(self, path: Path) -> Entry | None:
        inside = path.is_relative_to(self.top.path)
        return self.top.find(path.relative_to(self.top.path).as_posix()) if inside else None
