"""Transitions that turn the screen over like a card."""

import math
from enum import IntEnum
from typing import ClassVar

import numpy as np

from lunarcade.transitions.picture import Picture
from lunarcade.transitions.transition import Transition


class Orientation(IntEnum):
    """Which edge comes towards the player and over. Numbered as in cocos2d-x."""

    LEFT_OVER = 0
    RIGHT_OVER = 1
    UP_OVER = 0
    DOWN_OVER = 1


class _Flip(Transition):
    layered = True
    _default: ClassVar[Orientation] = Orientation.RIGHT_OVER
    #: For the old and the new scene: the degrees from the x axis at which its far side lies.
    _directions: ClassVar[tuple[float, float]] = 0, 0
    _zooms: ClassVar[bool] = False

    def __init__(self, duration: float, orientation: Orientation | None = None) -> None:
        super().__init__(duration)
        self.orientation = self._default if orientation is None else Orientation(orientation)

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        second_half = progress >= 0.5
        angle = math.pi * (progress - second_half) * (1 if self.orientation else -1)
        card = (new if second_half else old)._mesh(16, 16)
        if self._zooms:
            card = card.scaled(0.5 + abs(progress - 0.5))
        direction = math.radians(self._directions[second_half])
        across = np.array([math.cos(direction), math.sin(direction)])
        centre = np.divide(card.size, 2)
        points = card._points - centre
        reach = points @ across
        points += np.outer(reach * (math.cos(angle) - 1), across)
        eye = 1.5 * max(card.size)
        nearness = eye / (eye - reach * math.sin(angle))
        return [card._warped(points * nearness[:, None] + centre)]


class FlipX(_Flip):
    """A card flip about the vertical axis."""


class FlipY(_Flip):
    """A card flip about the horizontal axis."""

    _default, _directions = Orientation.UP_OVER, (-90, -90)


class FlipAngular(_Flip):
    """A card flip about one diagonal for the old scene, and the other for the new."""

    _directions = 45, -45


class ZoomFlipX(FlipX):
    """A flip about the vertical axis that shrinks to half and grows back."""

    _zooms = True


class ZoomFlipY(FlipY):
    """A flip about the horizontal axis that shrinks to half and grows back."""

    _zooms = True


class ZoomFlipAngular(FlipAngular):
    """A diagonal flip that shrinks to half and grows back."""

    _zooms = True
