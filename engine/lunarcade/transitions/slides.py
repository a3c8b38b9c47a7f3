"""Transitions that move whole scenes in a straight line."""

import math
from typing import ClassVar

from lunarcade.transitions.effect import Transition
from lunarcade.transitions.picture import Picture


class _SlideIn(Transition):
    _side: ClassVar[tuple[int, int]]  # the direction from which the new scene comes

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        # Half a unit of overlap keeps a seam from showing between the two.
        dx, dy = (sign * (length - 0.5) for sign, length in zip(self._side, old.size, strict=True))
        done = math.sqrt(progress)
        return [old.moved(-dx * done, -dy * done), new.moved(dx * (1 - done), dy * (1 - done))]


class SlideInL(_SlideIn):
    """The new scene comes from the left and pushes the old one out."""

    _side = -1, 0


class SlideInR(_SlideIn):
    """The new scene comes from the right and pushes the old one out."""

    _side = 1, 0


class SlideInT(_SlideIn):
    """The new scene comes from the top and pushes the old one out."""

    _side = 0, 1


class SlideInB(_SlideIn):
    """The new scene comes from the bottom and pushes the old one out."""

    _side = 0, -1
