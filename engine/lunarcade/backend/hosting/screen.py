"""A stand-in for `ctx.screen`, which is measured in design units and draws wherever it is aimed."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

import arcade
from arcade.gl import Framebuffer
from arcade.gl.backends.opengl.framebuffer import OpenGLDefaultFrameBuffer, OpenGLFramebuffer
from arcade.gl.framebuffer import DefaultFrameBuffer

from lunarcade.core.geometry import Rect

Box = tuple[int, int, int, int]


class Behind(Enum):
    """What lies behind the drawing, and so what `clear()` means."""

    OPAQUE = auto()
    SEE_THROUGH = auto()  # an opaque colour clears to nothing, and a translucent one tints
    SHARED = auto()  # other nodes have drawn there, so it does nothing


class Aim(NamedTuple):
    target: Framebuffer
    pixels: Box  # the part of the target that shows `area`
    area: Rect
    clip: Box  # no pixel outside this is touched
    behind: Behind


class Screen(OpenGLDefaultFrameBuffer):
    """Like a HiDPI window's framebuffer, it converts viewports and scissors to pixels."""

    def __init__(self, ctx: arcade.ArcadeContext, size: Callable[[], tuple[int, int]]) -> None:
        DefaultFrameBuffer.__init__(self, ctx)
        self._design_size = size
        self.nowhere = Aim(ctx.screen, (0, 0, 1, 1), Rect(0, 0, 1, 1), (0,) * 4, Behind.SHARED)
        #: None stands for the whole screen, whatever its size becomes.
        self.asked_viewport: Box | None = None
        self._asked_scissor: Box | None = None
        self.point(self.nowhere)

    def point(self, aim: Aim) -> None:
        self.aim = aim
        self._glo = aim.target.glo  # type: ignore[attr-defined]
        self._place()
        if self._ctx.active_framebuffer is self:
            self.use(force=True)

    @property
    def viewport(self) -> Box:
        return self.asked_viewport or (0, 0, *self._design_size())

    @viewport.setter
    def viewport(self, value: Box) -> None:
        if not isinstance(value, tuple) or len(value) != 4:
            raise ValueError("viewport should be a 4-component tuple")
        self.asked_viewport = None if value == (0, 0, *self._design_size()) else value
        self._place()

    @property
    def scissor(self) -> Box | None:
        return self._asked_scissor

    @scissor.setter
    def scissor(self, value: Box | None) -> None:
        self._asked_scissor = value
        self._place()

    def clear(self, *, color: Any = None, color_normalized: Any = None, **options: Any) -> None:
        if self.aim.behind is Behind.SHARED:
            return
        if self.aim.behind is Behind.SEE_THROUGH:
            given: Any = [c / 255 for c in color] if color else color_normalized or (0, 0, 0)
            alpha = given[3] if len(given) == 4 and given[3] < 1 else 0
            color, color_normalized = None, (*(c * alpha for c in given[:3]), alpha)
        scissor = self._asked_scissor  # Arcade would put it back as pixels
        try:
            super().clear(color=color, color_normalized=color_normalized, **options)
        finally:
            self.scissor = scissor

    def _place(self) -> None:
        viewport = self._in_pixels(self.viewport)
        x, y, width, height = self._in_pixels(self._asked_scissor or self.viewport)
        left, bottom, clip_width, clip_height = self.aim.clip
        right, top = min(x + width, left + clip_width), min(y + height, bottom + clip_height)
        left, bottom = max(x, left), max(y, bottom)
        self._scissor = left, bottom, max(0, right - left), max(0, top - bottom)
        OpenGLFramebuffer.viewport.fset(self, viewport)

    def _in_pixels(self, box: Box) -> Box:
        (x, y, width, height), area = self.aim.pixels, self.aim.area
        across, up = width / area.width, height / area.height
        left, right = (round((edge - area.x) * across) for edge in (box[0], box[0] + box[2]))
        bottom, top = (round((edge - area.y) * up) for edge in (box[1], box[1] + box[3]))
        return x + left, y + bottom, right - left, top - bottom
