"""Tell a game's author what went wrong: one traceback through Lua and Python, theirs alone."""

import logging
import re
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from lunarcade.core.errors import LunarcadeError, ScriptError

log = logging.getLogger("lunarcade")

_Frame = tuple[str, int, str]
_ENGINE = Path(__file__).resolve().parents[1]
_STANDARD = Path(sysconfig.get_path("stdlib"))
_PLACE = re.compile(r"(.{1,500}?):(\d{1,9}): ")
_MAX_FRAMES = 40
_MAX_ERRORS = 100


class ErrorLog:
    """Logs and keeps each different error once, since one that a game survives may recur."""

    def __init__(self, folder: Path) -> None:
        self.texts: list[str] = []
        self.on_new: Callable[[Exception], object] = lambda error: None
        self._folder = folder
        self._seen: set[object] = set()

    def add(self, error: Exception) -> None:
        key = str(error) if isinstance(error, ScriptError) else describe(error, self._folder)
        if key not in self._seen and len(self.texts) < _MAX_ERRORS:
            self._seen.add(key)
            self.texts.append(describe(error, self._folder))
            log.error("%s", self.texts[-1])
            log.debug("with the engine's own frames:", exc_info=error)
            self.on_new(error)


class Diagnosis(NamedTuple):
    frames: list[_Frame]
    traceback: list[str]
    #: The file, the line number and the message.
    message: str
    notes: list[str]
    place: tuple[str, int] | None

    @classmethod
    def of(cls, error: BaseException, folder: Path) -> "Diagnosis":
        chain = list(causes(error))
        frames: list[_Frame] = []
        for link in chain:
            frames += _python_frames(link)
            frames += link.frames if isinstance(link, ScriptError) else ()
        lines = ["Traceback (most recent call last):"] if frames else []
        runs = [(frame, len(list(alike))) for frame, alike in groupby(frames)]
        if earlier := sum(times for _, times in runs[:-_MAX_FRAMES]):
            lines.append(f"  ... {earlier} earlier calls")
        read = cache(source_lines)
        for (file, number, function), times in runs[-_MAX_FRAMES:]:
            place = f'  File "{_shown(file, folder)}", line {number}'
            place += f", in {function}" if function else ""
            lines.append(f"{place} ({times} times)" if times > 1 else place)
            if source := "".join(read(folder / file)[number - 1 : number]).strip():
                lines.append(f"    {source[:200]}")
        message = _headline(chain, folder)
        notes = [note for link in chain for note in getattr(link, "__notes__", ())]
        # The message may blame a caller, and a syntax error has no frame of its own.
        places = [(_shown(file, folder), number) for file, number, _ in frames]
        if named := _PLACE.match(message):
            places.append((named[1], int(named[2])))
        found = (place for place in reversed(places) if read(folder / place[0]))
        return cls(frames, lines, message, notes, next(found, None))

    @property
    def text(self) -> str:
        lines = *self.traceback, self.message, *self.notes
        return "\n".join(lines).encode("utf-8", "replace").decode()


def describe(error: BaseException, folder: Path) -> str:
    """Return a traceback, then a line with the file, the line number and the message."""
    return Diagnosis.of(error, folder).text


def source_lines(path: Path) -> list[str]:
    """Return a file's lines as they are now, or none if it cannot be read."""
    try:
        data = path.read_bytes() if path.is_file() else b""
    except OSError:
        return []
    return [line.decode("utf-8-sig", "surrogateescape") for line in data.splitlines()]


def causes(error: BaseException) -> Iterator[BaseException]:
    yield error
    while isinstance(error, ScriptError) and error.__cause__ is not None:
        error = error.__cause__
        yield error


def _python_frames(error: BaseException) -> list[_Frame]:
    frames = []
    for frame, number in traceback.walk_tb(error.__traceback__):
        file = Path(frame.f_code.co_filename)
        if file.parts[:1] == ("lunarcade",):  # as a built game names the engine's files
            continue
        standard = file.is_relative_to(_STANDARD) and "site-packages" not in file.parts
        if not (standard or file.name.startswith("<") or file.resolve().is_relative_to(_ENGINE)):
            frames.append((str(file), number, frame.f_code.co_name))
    return frames


def _headline(chain: list[BaseException], folder: Path) -> str:
    error = chain[-1]
    if isinstance(error, SyntaxError) and error.filename:
        return f"{_shown(error.filename, folder)}:{error.lineno or 1}: SyntaxError: {error.msg}"
    frames = _python_frames(error)
    if isinstance(error, ScriptError) or (len(chain) > 1 and not frames):
        # Lua's message has the place, and the name of the engine call if that is what failed.
        return str(error if isinstance(error, ScriptError) else chain[-2])
    try:
        text = str(error)
    except Exception:  # the game's own __str__
        text = "an error that cannot be shown"
    if not isinstance(error, LunarcadeError):
        text = f"{type(error).__name__}: {text}"
    return f"{_shown(frames[-1][0], folder)}:{frames[-1][1]}: {text}" if frames else text


def _shown(file: str, folder: Path) -> str:
    return Path(file).relative_to(folder).as_posix() if Path(file).is_relative_to(folder) else file
