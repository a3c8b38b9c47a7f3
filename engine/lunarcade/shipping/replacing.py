"""Put a new build in the place of an earlier one, and delete only what that one wrote."""

import hashlib
import itertools
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lunarcade.assets.files import BUILD_NOTE
from lunarcade.shipping.layout import read_written


class Kept(NamedTuple):
    """The files that no build wrote, or that have been changed since."""

    in_place: list[str]
    aside: list[str]
    folder: Path  # where those that are aside are


def fingerprints(build: Path) -> dict[str, str]:
    return {name: _fingerprint(build / name) for name in _files(build)}


def _files(folder: Path, prefix: str = "") -> Iterator[str]:
    """Yield files, links and empty folders. No link is followed."""
    for path in sorted(folder.iterdir()):
        if _is_folder(path) and any(path.iterdir()):
            yield from _files(path, f"{prefix}{path.name}/")
        else:
            yield prefix + path.name


def _is_folder(path: Path) -> bool:
    return path.is_dir() and path.resolve() == path.parent.resolve() / path.name


def _fingerprint(path: Path) -> str:
    if path.is_symlink():
        return f"link to {path.readlink()}"
    if not path.is_file():
        return "folder" if _is_folder(path) else ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def replace(out: Path, new: Path, may_be_written: Callable[[str], bool]) -> Kept:
    """Move `new` to `out`. Wherever this is stopped, every file is in one of two folders.

    For an earlier build that lists no files, `may_be_written` says which could be its own. Those
    are put aside, since they are neither safe to delete nor right to ship.
    """
    names = (out.with_name(f"{out.name}-earlier-{number}") for number in itertools.count(1))
    kept = Kept([], [], next(path for path in names if not os.path.lexists(path)))
    if not out.exists():
        new.rename(out)
        return kept
    listed, written = read_written(out), read_written(new) or {}
    found = fingerprints(out)
    found.pop(BUILD_NOTE, None)
    out.rename(kept.folder)
    try:
        new.rename(out)
    except BaseException:
        kept.folder.rename(out)
        raise
    for name, fingerprint in found.items():
        path = kept.folder / name
        was_written = may_be_written(name) if listed is None else name in listed
        is_there = fingerprint == "folder" and (out / name).is_dir()
        if is_there or fingerprint in ((listed or {}).get(name), written.get(name)):
            path.rmdir() if fingerprint == "folder" else path.unlink()
        elif not was_written and _is_free(out, name):
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            path.rename(out / name)
            kept.in_place.append(name)
        else:
            kept.aside.append(name)
    if not kept.aside:  # otherwise it marks the folder as no part of a game
        (kept.folder / BUILD_NOTE).unlink(missing_ok=True)
    emptied = {folder for name in found for folder in Path(name).parents} | {Path()}
    for folder in sorted(emptied, reverse=True):
        with suppress(OSError):
            (kept.folder / folder).rmdir()
    return kept


def _is_free(build: Path, name: str) -> bool:
    above = [build / folder for folder in Path(name).parents]
    blocked = any(os.path.lexists(path) and not _is_folder(path) for path in above)
    return not blocked and not os.path.lexists(build / name)
