"""What a check reports."""

from typing import NamedTuple


class Finding(NamedTuple):
    file: str  # relative to the game's folder
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"
