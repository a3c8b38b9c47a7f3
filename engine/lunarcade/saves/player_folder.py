"""Find the folder that holds one game's files for this player, and bring earlier ones into it.

A game that is known by its name has the folder of that name, unless another game has taken it.
Any other has `LABEL@KEY`. A folder's `game.json` says whose it is.

A folder of a plain name that has no `game.json` was written when games were told apart only by
the first 40 characters of a name, or by their folder's name. Several may have stored into it, so
each of them starts from a copy. The game that takes that folder sets a copy aside for the others.
"""

import json
import logging
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from lunarcade.saves import store
from lunarcade.saves.identity import Identity

log = logging.getLogger("lunarcade")

_OWNER, _SHARED = "game.json", ".shared"
_NAME_LENGTH, _LABEL_LENGTH = 40, 24


def games_folder() -> Path:
    return platformdirs.user_data_path("lunarcade", appauthor=False)


class PlayerFolder:
    """Making one changes nothing on the disk. `path` need not exist."""

    def __init__(self, game: Identity) -> None:
        self._game, self._home = game, games_folder()
        self._claimed = False
        label = game.id or game.name or (game.program or game.folder).stem
        self.path = self._home / f"{_escaped(label[:_LABEL_LENGTH])}@{game.key}"
        if game.name and not game.id and len(game.name) <= _NAME_LENGTH and not self.path.exists():
            plain = self._home / _escaped(game.manifest.name)
            owner = _owner_of(plain)
            if owner.get("key") == game.key or not (owner or self._predecessor()):
                self.path = plain
        elif not game.name and not game.id:  # a build has the key of its source, and any label
            self.path = next(self._home.glob(f"*@{game.key}"), self.path)

    def open(self) -> Path:
        """Bring in what the game has stored elsewhere, and return the folder to use."""
        try:
            if not self.path.exists():
                self._bring_in()
            elif self.path.is_dir() and not _owner_of(self.path) and "@" not in self.path.name:
                _copy(_contents(self.path), self.path / _SHARED)
        except OSError as error:
            log.error("cannot copy the saves into %s, and will try again: %s", self.path, error)
            self._claimed, self.path = True, self.source()
        if self.path.is_dir():
            self.claim()
        return self.path

    def source(self) -> Path:
        """Return where the game's files are now, also if it has not been opened yet."""
        if self.path.exists():
            return self.path
        return self._predecessor() or self._shared() or self.path

    def claim(self) -> None:
        """Write whose the folder is. That makes it, so it waits until there is something in it."""
        game = self._game
        if not self._claimed:
            self._claimed = True
            owner = {"format": 1, "key": game.key, "id": game.id, "name": game.name}
            if not game.id:
                owner |= {"place": str(game.place), "origin": game.origin, "scripts": game.scripts}
            if owner != _owner_of(self.path):
                with suppress(store.SaveError):  # the saves cannot be written either, and say so
                    store.write(self.path / _OWNER, json.dumps(owner).encode())

    def close(self) -> None:
        if self.path.is_dir():
            self.claim()

    def _bring_in(self) -> None:
        game = self._game
        if earlier := self._predecessor():
            if game.id or game.name:  # an earlier release may still use that folder
                _copy(_contents(earlier), self.path)
            else:
                with suppress(FileNotFoundError):  # another copy of the game has been quicker
                    earlier.rename(self.path)
        elif shared := self._shared():
            contents = _contents(shared)
            if game.program and not game.name:  # such programs shared all but their saves
                own = f"{_escaped(game.program.parent.name)}-{_escaped(game.program.stem)}"
                contents["saves"] = shared / "saves" / own
            _copy(contents, self.path)

    def _predecessor(self) -> Path | None:
        """Return the folder that the game had before it was moved, or got its name or id."""
        game = self._game
        if not game.manifest.inherit_saves and (game.id or game.name):
            return None
        folders = sorted((file.parent for file in self._home.glob(f"*/{_OWNER}")), key=_changed_at)
        return next((path for path in reversed(folders) if self._was(_owner_of(path))), None)

    def _was(self, owner: Mapping[str, Any]) -> bool:
        game = self._game
        if "place" not in owner or owner.get("name") not in (None, game.name):
            return False
        if owner.get("origin") == game.origin or owner["place"] == str(game.place):
            return True
        is_gone, scripts = not Path(str(owner["place"])).exists(), owner.get("scripts")
        if owner.get("name"):  # a player may keep the earlier release beside the new one
            return is_gone or any(script in (scripts or ()) for script in game.scripts)
        return is_gone and bool(scripts) and scripts == game.scripts

    def _shared(self) -> Path | None:
        """Return the folder that the game may have shared with others."""
        game = self._game
        name = game.manifest.name if game.name or game.program else game.folder.name
        folder = self._home / _escaped(name)
        if _owner_of(folder):
            folder /= _SHARED
        return folder if game.manifest.inherit_saves and folder.is_dir() else None


def _escaped(text: str) -> str:
    """Return the start of a text as one file's name, and never a path."""
    start = text[:_NAME_LENGTH]
    return "".join(c if c.isalnum() or c in "-_ " else f"%{ord(c):02X}" for c in start)


def _owner_of(folder: Path) -> dict[str, Any]:
    try:
        owner = json.loads((folder / _OWNER).read_bytes())
    except (OSError, ValueError):
        return {}
    return owner if isinstance(owner, dict) else {}


def _changed_at(folder: Path) -> float:
    return (folder / _OWNER).stat().st_mtime


def _contents(folder: Path) -> dict[str, Path]:
    return {p.name: p for p in folder.iterdir() if p.name not in (_OWNER, _SHARED, store.LOCK)}


def _copy(contents: Mapping[str, Path], target: Path) -> None:
    """Make a folder of those that exist, whole or not at all. One that is there is left alone."""
    contents = {name: path for name, path in contents.items() if path.exists()}
    if not contents or target.exists():
        return
    with tempfile.TemporaryDirectory(prefix=".copy-", dir=games_folder()) as scratch:
        (draft := Path(scratch, "draft")).mkdir()
        for name, path in contents.items():
            if path.is_dir():
                shutil.copytree(path, draft / name, symlinks=True)
            else:
                shutil.copy2(path, draft / name)
        try:
            draft.rename(target)
        except OSError:
            if not target.exists():  # or else another copy of the game has been quicker
                raise
