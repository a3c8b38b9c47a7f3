"""The folders in which a game looks for its files, which it may change as it runs.

The game's own folder is never written to. What a game writes there goes to a folder of changes
among the player's files, and is found ahead of the original.
"""

import os
import posixpath
from collections.abc import Iterator, Sequence
from pathlib import Path

from lunarcade.assets.files import Folders, descend, parts_of


class SearchPaths(Folders):
    """Looks in the game's `paths`, then in the fixed `folders`, with each of the `resolutions`.

    A resolution is a subfolder that goes just before the file's own name: with "hd/", the name
    "ui/ok.png" is looked for as "ui/hd/ok.png".
    """

    def __init__(self, root: Path, folders: Sequence[Path], player_folder: Path) -> None:
        super().__init__(folders)
        self.root = root
        self.writable, self._changes = player_folder / "files", player_folder / "changed"
        self.paths = self.folders[:1]
        self.resolutions = [""]
        self.aliases: dict[str, str] = {}
        self._found: dict[str, Path] = {}

    def absolute(self, name: str) -> Path:
        """Return a path as it would be if the game's folder were the working directory."""
        return Path(os.path.normpath(self.root / name.replace("\\", "/")))

    def places(self) -> list[Path]:
        return list(dict.fromkeys([*self.paths, *self.folders]))

    def find(self, name: str) -> Path | None:
        if self.is_plain():
            path = super().find(name)
        else:
            found = (self._find_in(*candidate) for candidate in self._candidates(name))
            path = next(filter(None, found), None)
        if path is not None:
            self._found[name] = path
        return path

    def is_plain(self) -> bool:
        """Whether the game has neither said where to look nor written a file."""
        chosen = self.paths != self.folders[:1] or self.aliases or self.resolutions != [""]
        return not (chosen or self._changes.is_dir() or self.writable.is_dir())

    def _candidates(self, name: str) -> Iterator[tuple[Path, str]]:
        name = self.aliases.get(name, name)
        if Path(name).is_absolute():
            yield from self._versions(self.absolute(name))
            return
        folder, file = posixpath.split(name)
        for place in *self.places(), self.writable:
            for resolution in self.resolutions:
                yield from self._versions(place / folder / resolution / file)

    def _versions(self, path: Path) -> Iterator[tuple[Path, str]]:
        """Yield a folder and a name in it: for the changed file if there may be one, then this."""
        for own in self.writable, self._changes:
            if path.is_relative_to(own):
                yield own, path.relative_to(own).as_posix()
                return
        base = self.root if path.is_relative_to(self.root) else Path(path.anchor)
        name = path.relative_to(base).as_posix()
        if base == self.root and self._changes.is_dir():
            yield self._changes, name
        yield base, name

    def find_exactly(self, name: str) -> Path | None:
        """Return the file at a path from the game's folder, without searching."""
        found = (self._find_in(*version) for version in self._versions(self.absolute(name)))
        return next(filter(None, found), None)

    def find_folders(self, name: str) -> list[Path]:
        """Return the first folder of that name: the one with its changes, and the original."""
        for place in *self.places(), self.writable:
            versions = self._versions(place / name.replace("\\", "/"))
            paths = (descend(base, parts_of(rest)) for base, rest in versions)
            if folders := [path for path in paths if path is not None and path.is_dir()]:
                return folders
        return []

    def for_writing(self, name: str) -> Path:
        """Return where to write a file. Its folder exists if the game's own has one like it."""
        path = self.absolute(name)
        if not path.is_relative_to(self.root) or self.is_players(path):
            return path
        relative = path.relative_to(self.root)
        original = descend(self.root, relative.parts[:-1])
        if original is not None and original.is_dir():
            relative = original.relative_to(self.root) / relative.name
            (self._changes / relative).parent.mkdir(parents=True, exist_ok=True)
        return self._changes / relative

    def is_players(self, path: Path) -> bool:
        return path.is_relative_to(self.writable) or path.is_relative_to(self._changes)

    def shown(self, path: Path) -> str:
        """Return a file's name for messages."""
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()

    def moved(self) -> list[str]:
        """Return the names that now lead to another file than when they were last found."""
        return [
            name for name, path in list(self._found.items()) if self.find(name) not in (path, None)
        ]
