"""The engine's exceptions, and the means to finish a job before raising one."""

import difflib
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath
from typing import Any


class LunarcadeError(Exception):
    """The base of every error that the engine raises on purpose."""


class DirectorError(LunarcadeError):
    """A call on the Director was invalid. It changed nothing."""


class NodeError(LunarcadeError):
    """A call on a node was invalid. It changed nothing."""


class AssetError(LunarcadeError):
    """An image, font, script or scene is missing or cannot be read."""


class ProjectError(LunarcadeError):
    """A game's folder, its game.toml or an option that it is run with is wrong."""


class DisplayError(LunarcadeError):
    """There is no display, or no OpenGL 3.3, to draw with."""


class ScriptError(LunarcadeError):
    """Lua code failed. If Python code that it called failed first, that is the `__cause__`."""

    def __init__(self, message: str, frames: Iterable[tuple[str, int, str]] = ()) -> None:
        super().__init__(message)
        #: The file, line and function of each of the game's Lua frames, outermost first.
        self.frames = tuple(frames)


def suggestion(name: str, known: Iterable[str], prefix: str = "") -> str:
    """Return "; did you mean 'x'?" for the known name nearest to `name`, or nothing."""
    known = list(known)
    # Failing the whole name, the file's own: it may be in another folder or of another type.
    for simplify in str.casefold, lambda text: PurePosixPath(text.casefold()).stem:
        spellings = {simplify(candidate): candidate for candidate in known}
        if close := difflib.get_close_matches(simplify(name[:200]), spellings, n=1):
            return f"; did you mean '{prefix}{spellings[close[0]]}'?"
    return ""


class Faults:
    """Collects what game code raises, so that one failure does not skip the code after it."""

    __slots__ = ("_count", "_errors")
    _KEPT = 5

    def __init__(self) -> None:
        self._errors: list[BaseException] = []
        self._count = 0

    def call(self, function: Callable[..., Any], *args: object) -> Any:
        """Return what `function` returns, or None if it raises."""
        try:
            return function(*args)
        except BaseException as error:  # also SystemExit: a switch must finish even then
            self._count += 1
            if len(self._errors) < self._KEPT:
                self._errors.append(error)
            return None

    def raise_first(self) -> None:
        """Raise the first error, with the later ones as notes, and forget them all."""
        if not self._count:
            return
        first, *later = self._errors
        untold = self._count - len(self._errors)
        self._errors, self._count = [], 0
        for error in later:
            if error is not first:
                first.add_note(f"followed by {type(error).__name__}: {error}")
        if untold:
            first.add_note(f"followed by {untold} more errors")
        try:
            raise first
        finally:
            del first, later  # or this frame and the traceback would keep each other alive
