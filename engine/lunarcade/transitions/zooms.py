"""Transitions that scale whole scenes."""

import math

from lunarcade.transitions.picture import Picture
from lunarcade.transitions.transition import Transition


class RotoZoom(Transition):
    """The old scene spins twice as it shrinks away, and the new one does the reverse."""

    layered = True

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        gone = 1 - abs(2 * progress - 1)
        return [(old if progress < 0.5 else new).scaled(1 - 0.999 * gone).rotated(720 * gone)]


class JumpZoom(Transition):
    """The old scene shrinks and hops off to the left. The new one hops in and grows."""

    layered = True

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        picture, width = old if progress < 0.5 else new, old.size.width
        quarters = 4 * abs(progress - 0.5)  # from the middle: 0 to 1 hops, 1 to 2 scales
        if quarters >= 1:
            return [picture.scaled(quarters / 2)]
        hop = 2 * quarters % 1
        across = math.copysign(width * (1 - quarters), progress - 0.5)
        return [picture.scaled(0.5).moved(across, width * hop * (1 - hop))]


class ShrinkGrow(Transition):
    """The old scene shrinks towards the left while the new one grows from the right."""

    layered = True

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        done = math.sqrt(progress)
        return [
            old.scaled(1 - 0.99 * done, about=(1 / 3, 0.5)),
            new.scaled(0.001 + 0.999 * done, about=(2 / 3, 0.5)),
        ]
