"""What the engine asks of a recording, wherever the world outside could change the game."""

from typing import Protocol, TypeVar

T = TypeVar("T")


class Witness(Protocol):
    """A Director has one while it is recorded or replayed, and must then repeat exactly."""

    #: The time of day at the first frame, in seconds since 1970.
    clock_start: float

    def read(self, kind: str, live: T) -> T:
        """Return what the game is to see of an outside value, such as the clipboard's text."""

    def admit(self, event: str, *args: int) -> bool:
        """Return whether a window's event may reach Arcade's views."""

    def overrun(self, mod: str, step: int, live: str | None, seconds: float) -> str | None:
        """Return why a mod is out of time, if it is, `seconds` into a call.

        `step` counts its crossings to and from the engine in this frame.
        """

    def look_at(self, field: object) -> None:
        """The game is about to change a text field's text or hide it, or has just done so."""

    def check_script(self, source: bytes, shown_as: str) -> None:
        """Raise if a script from among the player's files must not run."""
