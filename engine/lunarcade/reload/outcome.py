"""What a save has done to the game, and the lines that the log says about it."""

import logging
from dataclasses import dataclass, field

log = logging.getLogger("lunarcade")


@dataclass
class Outcome:
    #: Whether the running game now has code or pictures that it did not have.
    changed: bool = False
    #: What the game's maker must do to see the rest of the save.
    advice: list[str] = field(default_factory=list)

    def advise(self, advice: str) -> None:
        if advice not in self.advice:
            self.advice.append(advice)

    def report(self, shown_as: str) -> None:
        if self.changed:
            log.info("lunarcade: %s", "; ".join([f"reloaded {shown_as}", *self.advice]))
        elif self.advice:
            log.info("lunarcade: %s", "; ".join([f"{shown_as} was saved", *self.advice]))


def warn_of_old_callback(shown_as: str, line: int) -> None:
    log.warning("lunarcade: %s:%d: this callback keeps its old code until F5", shown_as, line)
