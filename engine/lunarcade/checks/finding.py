"""What a check reports."""

from typing import NamedTuple


class Finding(NamedTuple):
    file: str  # relative to the game's folder
    line: int
    message: str
    #: Whether it is in the file that says what the folder is, so that nothing could be played.
    is_fatal: bool = False

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"
