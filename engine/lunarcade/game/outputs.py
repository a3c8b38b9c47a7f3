"""Write a command's files without losing what had their names.

A file is replaced only if the same kind of output wrote it, it can be made again, and nobody has
changed it since. Any other is kept under a numbered name. A run checks its names before it starts,
and refuses those that can only be a slip.
"""

import itertools
import logging
import os
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import BinaryIO, NamedTuple

import PIL.Image

from lunarcade.core.errors import ProjectError

log = logging.getLogger("lunarcade")

#: Where /dev/stdout and its like are, which may lead to a file that the shell has opened.
_STREAMS = Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd")
_ASSET_FOLDERS = "assets", "res", "mods"
_MARK = b"luNA"  # the name of a private PNG chunk, which an editor may not copy


class Kind(NamedTuple):
    """A kind of output."""

    name: str
    #: What every such file begins with, whoever wrote it. None if only its own are of its kind.
    signature: bytes | None
    is_replaceable: Callable[[Path], bool]


def check(game_folder: Path, outputs: Iterable[tuple[Path | None, Kind]]) -> None:
    """Raise if two of a run's files are one, or one is named after a file that is in use."""
    named = [(path, kind) for path, kind in outputs if path and not is_stream(path)]
    for (one, _), (other, _) in itertools.combinations(named, 2):
        if is_same(one, other):
            raise ProjectError(f"{other} is named for two things; give each a name of its own")
    for path, kind in named:
        try:
            problem = _problem(path, kind, game_folder.resolve())
        except OSError as error:
            raise _cannot_write(path, error) from None
        if problem:
            raise ProjectError(f"{path} {problem}; give the {kind.name} another name")


def _problem(path: Path, kind: Kind, game_folder: Path) -> str | None:
    if path.is_dir():
        return "is a folder"
    if not _is_precious(path, kind):
        return None
    with path.open("rb") as file:
        if kind.signature is None or file.read(len(kind.signature)) != kind.signature:
            return f"is there already, and is not a {kind.name}"
    for place in path.parent.resolve() / path.name, path.resolve():
        inner = place.relative_to(game_folder).parts if place.is_relative_to(game_folder) else ()
        if inner and inner[0].lower() in _ASSET_FOLDERS:
            return "is one of the game's own files"
    return None


def create(path: Path, kind: Kind) -> BinaryIO:
    """Open a new file, in a folder that is made if need be."""
    try:
        if is_stream(path):
            return path.open("ab")
        path.parent.mkdir(parents=True, exist_ok=True)
        if _is_precious(path, kind):
            log.warning("%s was there already, and is kept as %s", path, _set_aside(path))
        real = Path(os.path.realpath(path))
        if real.exists() and not real.stat().st_size:  # as from mktemp, whose caller may hold it
            return real.open("wb")
        real.unlink(missing_ok=True)  # which spares its hard links
        return real.open("xb")
    except OSError as error:
        raise _cannot_write(path, error) from None


def write(path: Path, kind: Kind, content: bytes) -> None:
    try:
        with create(path, kind) as file:
            file.write(content)
    except OSError as error:
        raise _cannot_write(path, error) from None


def discard(path: Path, kind: Kind) -> None:
    """Delete an earlier output, and nothing else."""
    if path.is_file() and kind.is_replaceable(path):
        path.unlink()


def is_stream(path: Path) -> bool:
    """Whether it is a device or a pipe, which has nothing to lose and cannot be written twice."""
    is_special = os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)  # noqa: PTH110, PTH112, PTH113
    return is_special or path.parent in _STREAMS


def is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:  # on many disks, names that differ only in case will be one file
        return os.path.realpath(one).casefold() == os.path.realpath(other).casefold()


def _is_precious(path: Path, kind: Kind) -> bool:
    return path.is_file() and path.stat().st_size > 0 and not kind.is_replaceable(path)


def _set_aside(path: Path) -> Path:
    """Rename a file or, without touching what it leads to, a link."""
    for number in itertools.count(1):
        aside = path.with_name(f"{path.stem}.{number}{path.suffix}")
        try:
            aside.open("xb").close()  # so that no other run takes the name
        except FileExistsError:
            continue
        break
    try:
        return path.replace(aside)
    except OSError:
        aside.unlink()
        raise


def _cannot_write(path: Path, error: OSError) -> ProjectError:
    return ProjectError(f"cannot write {path}: {error.strerror}")


def write_screenshot(path: Path, picture: PIL.Image.Image) -> None:
    """Write a PNG with a checksum of its pixels, by which it is known until someone edits it."""
    from PIL.PngImagePlugin import PngInfo

    notes = PngInfo()
    notes.add(_MARK, _pixel_sum(picture))
    try:
        with create(path, SCREENSHOT) as file:
            picture.save(file, "PNG", pnginfo=notes)
    except OSError as error:
        raise _cannot_write(path, error) from None


def _pixel_sum(picture: PIL.Image.Image) -> bytes:
    return zlib.crc32(picture.tobytes()).to_bytes(4)


def _is_screenshot(path: Path) -> bool:
    try:
        with PIL.Image.open(path, formats=["PNG"]) as picture:
            mark = dict(chunk[:2] for chunk in getattr(picture, "private_chunks", ())).get(_MARK)
            return mark is not None and mark == _pixel_sum(picture)
    except (OSError, ValueError, SyntaxError, PIL.Image.DecompressionBombError):
        return False


SCREENSHOT = Kind("screenshot", b"\x89PNG", _is_screenshot)
