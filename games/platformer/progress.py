"""How far the player has come. It is saved at each flag and each star."""

from dataclasses import dataclass, field
from typing import Self

from lunarcade import saves


@dataclass
class Progress:
    level: str = "meadow.tmx"
    place: str = "start"  # the name of the map's object at which the hero appears
    taken: list[int] = field(default_factory=list)  # the ids of this level's coins that are gone
    coins: int = 0
    falls: int = 0
    seconds: float = 0

    @classmethod
    def load(cls) -> Self:
        return saves.get("progress", cls())

    def save(self) -> None:
        saves.set("progress", self)
