"""The thin bars that show where a scroll view is."""

from typing import NamedTuple

from lunarcade.core.geometry import Pair, Size, Vec2, clamp
from lunarcade.core.node import Node
from lunarcade.nodes.plate import Plate
from lunarcade.ui.looks import Theme


class BarStyle(NamedTuple):
    color: Pair
    enabled: bool = True
    opacity: float = 0.6
    width: float = 6
    hides: bool = False  # whether they fade while nothing moves
    hide_seconds: float = 0.2
    #: For the horizontal and the vertical bar: how far it keeps from the corner.
    insets: tuple[Vec2, Vec2] = Vec2(6, 6), Vec2(6, 6)


class ScrollBars(Node):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.cascade_opacity = True
        self.style = BarStyle(theme.hint)
        self._bars = [self._adopt_as_part(Plate(radius=1000)) for _ in range(2)]
        self._lit_for = 0.0

    def follow(self, view: Size, reach: Vec2, offset: Vec2) -> None:
        style = self.style
        for axis, bar in enumerate(self._bars):
            bar.visible = style.enabled and reach[axis] > 0
            if bar.visible:
                inset = style.insets[axis]
                track = max(view[axis] - 2 * inset[axis], 0)
                length = max(track * view[axis] / (view[axis] + reach[axis]), 3 * style.width)
                start = inset[axis] + (track - length) * clamp(offset[axis] / reach[axis], 0, 1)
                if axis:
                    size = style.width, length
                    bar.position = view[0] - inset.x - size[0] / 2, view[1] - start - length
                else:
                    size = length, style.width
                    bar.position = start, inset.y - size[1] / 2
                if (bar.content_size, bar.color) != (size, tuple(style.color)):
                    bar.content_size, bar.color = size, style.color
        self.fade(0)

    def wake(self) -> None:
        self._lit_for = self.style.hide_seconds + 0.3

    def fade(self, dt: float) -> None:
        style, self._lit_for = self.style, max(self._lit_for - dt, 0)
        share = min(self._lit_for / max(style.hide_seconds, 1e-6), 1) if style.hides else 1
        if self.opacity != style.opacity * share:
            self.opacity = style.opacity * share
