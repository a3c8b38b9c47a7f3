"""Transitions that move a hard edge across two scenes that stay where they are."""

from typing import ClassVar

import numpy as np

from lunarcade.core.sectors import sector
from lunarcade.transitions.picture import Picture
from lunarcade.transitions.transition import Transition


class _Radial(Transition):
    _clockwise: ClassVar[bool]

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        swept = np.multiply(sector(progress, clockwise=self._clockwise), new.size)
        return [old, new.cut_triangles(swept)]


class ProgressRadialCW(_Radial):
    """A clock hand wipes the old scene away, from 12 o'clock."""

    _clockwise = True


class ProgressRadialCCW(_Radial):
    """A hand that turns anticlockwise wipes the old scene away."""

    _clockwise = False


class ProgressHorizontal(Transition):
    """The old scene is wiped away from left to right."""

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        width, height = new.size
        return [old, new.cut((0, 0, width * progress, height))]


class ProgressVertical(Transition):
    """The old scene is wiped away from top to bottom."""

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        width, height = old.size
        return [new, old.cut((0, 0, width, height * (1 - progress)))]


def _middle(picture: Picture, fraction: float) -> Picture:
    size = np.array(picture.size)
    return picture.cut([*size * (1 - fraction) / 2, *size * fraction])


class ProgressInOut(Transition):
    """The new scene shows in a rectangle that grows from the centre."""

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        return [old, _middle(new, progress)]


class ProgressOutIn(Transition):
    """The old scene is cropped to a rectangle that shrinks to the centre."""

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        return [new, _middle(old, 1 - progress)]
