"""Tell games apart: by id, or else by name, or else by where they are."""

import hashlib
import json
import os
import sys
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lunarcade.assets.checksums import script_sums
from lunarcade.assets.manifest import Manifest

#: A built game has this file in its folder. It holds the `origin` of the game that was built.
ORIGIN_FILE = ".lunarcade-origin"


@dataclass(frozen=True)
class Identity:
    manifest: Manifest
    folder: Path  # resolved
    program: Path | None = None  # the main file, if the game is a plain program

    @property
    def id(self) -> str | None:
        return self.manifest.id and unicodedata.normalize("NFC", self.manifest.id)

    @property
    def name(self) -> str | None:
        return unicodedata.normalize("NFC", self.manifest.name) if self.manifest.named else None

    @property
    def place(self) -> Path:
        return self.program or self.folder

    @cached_property
    def origin(self) -> str:
        """Stands for the place. A build has that of its source, wherever the player puts it."""
        stamp = self.folder / ORIGIN_FILE
        return stamp.read_text("ascii") if stamp.is_file() else digest(os.path.normcase(self.place))

    @cached_property
    def scripts(self) -> list[str]:
        """A code for each script, which stays the same when the game is moved or copied."""
        program = self.program and self.program.name
        return [digest(program, *script) for script in script_sums(self.folder).items()]

    @property
    def key(self) -> str:
        """Is the same for one game, and differs between two."""
        if self.id:
            return digest("id", self.id)
        return digest("name", self.name) if self.name else digest("place", self.origin)


def main_file() -> Path:
    """Return the file that this process was started with."""
    return Path(getattr(sys.modules.get("__main__"), "__file__", None) or "python").resolve()


def digest(*data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]
