"""Transitions that move scenes, or strips of them, in a straight line."""

import math
from typing import ClassVar

import numpy as np

from lunarcade.actions.easing import power_in_out
from lunarcade.transitions.picture import Picture
from lunarcade.transitions.transition import Transition


class _MoveIn(Transition):
    _side: ClassVar[tuple[int, int]]  # the direction from which the new scene comes

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        left = 1 - math.sqrt(progress)
        return [old, new.moved(*np.multiply(self._side, new.size) * left)]

    def _is_layered(self, brings_a_scene: bool) -> bool:
        return brings_a_scene  # when an overlay goes, nothing else would move in to cover it


class _SlideIn(Transition):
    layered = True
    _side: ClassVar[tuple[int, int]]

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


class MoveInL(_MoveIn):
    """The new scene comes from the left, over the old one."""

    _side = -1, 0


class MoveInR(_MoveIn):
    """The new scene comes from the right, over the old one."""

    _side = 1, 0


class MoveInT(_MoveIn):
    """The new scene comes from the top, over the old one."""

    _side = 0, 1


class MoveInB(_MoveIn):
    """The new scene comes from the bottom, over the old one."""

    _side = 0, -1


class _Split(Transition):
    layered = True
    _axis: ClassVar[int]  # along which the strips lie side by side: 0 for x

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        eased = power_in_out(3)(progress)
        picture, out = old if eased < 0.5 else new, 1 - abs(2 * eased - 1)
        across, size = np.eye(2)[self._axis], np.array(picture.size)
        strip, travel = size * (1 - across * 2 / 3), size * (1 - across) * out
        return [
            picture.cut([*strip * across * index, *strip]).moved(*travel * direction)
            for index, direction in enumerate((-1, 1, -1))
        ]


class SplitCols(_Split):
    """The old scene slides out as three columns, and the new one slides in the same way."""

    _axis = 0


class SplitRows(_Split):
    """The old scene slides out as three rows, and the new one slides in the same way."""

    _axis = 1
