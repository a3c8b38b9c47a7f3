"""Find files by name in the same way on every system, and know where bundled ones are."""

import importlib.util
import itertools
import logging
import os
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from lunarcade.core.errors import AssetError

log = logging.getLogger("lunarcade")

#: The file that marks a folder as made by `lunarcade build`.
BUILD_NOTE = "lunarcade-build.json"
#: The most file names that are searched for a suggestion.
_MAX_LISTED = 5000


def bundled(name: str) -> Path:
    """Return `scripts` or `games`, which are in the package once built and beside it till then."""
    package = Path(__file__).resolve().parents[1]
    built = package / "_bundled" / name
    return built if built.is_dir() else package.parents[1] / name


@cache
def arcade_resources() -> Path:
    """Return the folder of Arcade's art and fonts, without importing Arcade and so OpenGL."""
    spec = importlib.util.find_spec("arcade")
    if spec is None or spec.origin is None:
        raise AssetError("Arcade is not installed, so its images and fonts cannot be used")
    return Path(spec.origin).parent / "resources"


def folded(name: str) -> str:
    """Return a form of `name` that is equal for all ways to type it."""
    return unicodedata.normalize("NFC", name).casefold()


def parts_of(name: str) -> list[str]:
    return [part for part in name.replace("\\", "/").split("/") if part not in ("", ".")]


def read_bytes(path: Path, shown_as: str) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise AssetError(f"cannot read {shown_as}: {error.strerror}") from None


class Folders:
    """An ordered list of folders to look in. The first that has a file wins."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.folders = list(folders)
        self._warned: set[str] = set()
        self._listings: dict[Path, set[str]] = {}

    def find(self, name: str) -> Path | None:
        """Return the file of that name. Other letter case or backslashes give one warning."""
        if os.path.isabs(name):  # noqa: PTH117 (a Path would treat backslashes by system)
            if os.path.isfile(name):  # noqa: PTH113 (never raises)
                return Path(name)
            anchor = Path(name).anchor
            return self._find_in(Path(anchor), name[len(anchor) :])
        return next(filter(None, (self._find_in(folder, name) for folder in self.folders)), None)

    def _find_in(self, folder: Path, name: str) -> Path | None:
        parts = parts_of(name)
        path = descend(folder, parts, self._listings)
        if path is None or not path.is_file():
            return None
        self.check_spelling(name, "/".join(path.parts[-len(parts) :]), parts)
        return path

    def names(self) -> Iterator[str]:
        """Yield the names of the files that could be found, up to a limit."""
        for folder in self.folders:
            yield from itertools.islice(_walk(folder), _MAX_LISTED)

    def check_spelling(self, name: str, real: str, parts: Sequence[str]) -> None:
        """Warn, once for a file, unless the `parts` of `name` are typed as they are in `real`."""
        typed, spelt = (unicodedata.normalize("NFC", path) for path in ("/".join(parts), real))
        if ("\\" in name or typed != spelt) and real not in self._warned:
            self._warned.add(real)
            log.warning("'%s' is really spelt '%s'", name, real)


def descend(
    folder: Path, parts: Sequence[str], listings: dict[Path, set[str]] | None = None
) -> Path | None:
    """Follow `parts` down from `folder`, taking an exact name or else the one that folds alike.

    `listings` remembers what folders hold. One is read again when a name is not in it.
    """
    listings = {} if listings is None else listings
    for part in parts:
        try:
            if part not in (entries := listings.get(folder, set())):
                entries = listings[folder] = {entry.name for entry in os.scandir(folder)}
        except OSError:
            return None
        if part not in entries and part != "..":
            alike = sorted(entry for entry in entries if folded(entry) == folded(part))
            if len(alike) > 1:
                raise AssetError(
                    f"'{part}' could be {' or '.join(map(repr, alike))}; use the exact name"
                )
            if not alike:
                return None
            part = alike[0]
        folder = folder / part
    return folder


def _walk(folder: Path) -> Iterator[str]:
    for count, (parent, folders, files) in enumerate(os.walk(folder)):
        if count > _MAX_LISTED:
            return
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        for name in sorted(files):
            yield Path(parent, name).relative_to(folder).as_posix()
