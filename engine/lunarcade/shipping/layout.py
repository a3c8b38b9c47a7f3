"""Where things are in a built folder, and the note in it that the launcher reads."""

import json
from pathlib import Path
from typing import NamedTuple

from lunarcade.assets.files import BUILD_NOTE
from lunarcade.core.errors import ProjectError
from lunarcade.core.geometry import Pair

INTERNAL = "_internal"
LICENCES = "licenses"
FORMAT = 2


class Note(NamedTuple):
    folder: str  # the game's own name for its folder, after which its saves may be named
    entry: str | None
    window: Pair | None

    def game_in(self, build: Path) -> Path:
        return build / INTERNAL / "game" / self.folder

    def write(self, build: Path, files: dict[str, str]) -> None:
        """`files` has a fingerprint of each file that the build wrote."""
        text = json.dumps({"format": FORMAT, **self._asdict(), "files": files}, indent=2)
        (build / BUILD_NOTE).write_text(text + "\n", encoding="utf-8")


def read_note(build: Path) -> Note:
    try:
        data = json.loads((build / BUILD_NOTE).read_bytes())
    except (OSError, ValueError):
        raise ProjectError(
            f"{build / BUILD_NOTE} is missing or damaged; copy the game again"
        ) from None
    return Note(*(data[name] for name in Note._fields))


def read_written(build: Path) -> dict[str, str] | None:
    """Return the fingerprints in a build's note, or None if it has none, as in format 1."""
    try:
        data = json.loads((build / BUILD_NOTE).read_bytes())
        return dict(data["files"]) if data["format"] == FORMAT else None
    except (OSError, ValueError, LookupError, TypeError):
        return None
