"""Transitions that blend."""

from lunarcade.core.geometry import BLACK, Pair, to_color
from lunarcade.transitions.picture import Picture
from lunarcade.transitions.transition import Transition


class Fade(Transition):
    """A sheet of colour covers the old scene, then clears over the new."""

    def __init__(self, duration: float, color: Pair = BLACK) -> None:
        super().__init__(duration)
        self.color = to_color(color)

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        sheet = old.filled(self.color).faded(1 - abs(2 * progress - 1))
        return [old if progress < 0.5 else new, sheet]


class CrossFade(Transition):
    """The old scene fades out over the new."""

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        return [new, old.faded(1 - progress)]
