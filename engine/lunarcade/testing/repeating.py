"""Have a game under test repeat as a recorded one does, as in the order of `pairs`."""

from typing import TypeVar

T = TypeVar("T")

_CLOCK_START = 1_700_000_000.0


class Onlooker:
    """A `Witness` that keeps nothing and changes nothing."""

    def __init__(self, seed: int) -> None:
        self.clock_start = _CLOCK_START + seed % 86_400  # games seed their generators from it

    def read(self, kind: str, live: T) -> T:
        return live

    def admit(self, event: str, *args: int) -> bool:
        return True

    def overrun(self, mod: str, step: int, live: str | None, seconds: float) -> str | None:
        return live

    def look_at(self, field: object) -> None:
        pass

    def check_script(self, source: bytes, shown_as: str) -> None:
        pass
