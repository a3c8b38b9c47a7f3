"""The transition that curls a scene like the page of a book."""

import math
from dataclasses import replace

import numpy as np

from lunarcade.transitions.picture import Picture
from lunarcade.transitions.transition import Transition


class PageTurn(Transition):
    """The old scene curls away from its bottom right corner. Backwards, the new one uncurls."""

    def __init__(self, duration: float, backwards: bool = False) -> None:
        super().__init__(duration)
        self.backwards = backwards

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        if self.backwards:
            return [old, _curled(new, 1 - progress)]
        return [new, _curled(old, progress)]


def _curled(page: Picture, turned: float) -> Picture:
    """Roll the page around a cylinder that travels left, and straightens as it goes."""
    page = page._mesh(64, 36)
    radius, slant = 0.09 * min(page.size), math.radians(30) * (1 - turned)
    forward = np.array([math.cos(slant), -math.sin(slant)])
    along = page._points @ forward
    fold = along.max() * (1 - turned) + (along.min() - radius) * turned
    past = np.maximum(along - fold, 0)
    angle = np.minimum(past / radius, math.pi)
    moved = radius * np.sin(angle) - (past - radius * angle) - past
    # The curl is in shadow, and the back of the paper a little darker than its front.
    light = 1 - 0.45 * np.sin(angle) ** 2 - 0.25 * angle / math.pi
    lowest_first = np.argsort(past.reshape(-1, 3).sum(axis=1), kind="stable")
    order = (lowest_first[:, None] * 3 + np.arange(3)).reshape(-1)
    return replace(
        page,
        _points=(page._points + np.outer(moved, forward))[order],
        _origins=page._origins[order],
        _tint=light[order, None] * page._tint,
    )
