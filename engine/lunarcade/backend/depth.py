"""Open a window with no depth or stencil buffer, and stand in for them where Arcade code draws.

The engine uses neither. Without them llvmpipe draws an upright quad as one rectangle, in about half
the time of two triangles, and every driver has less to clear.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

import arcade
import pyglet.image.buffer
import pyglet.window
from pyglet import gl
from pyglet.image.buffer import Framebuffer, Renderbuffer

_BUFFERS = (
    (gl.GL_RGBA8, gl.GL_COLOR_ATTACHMENT0),
    (gl.GL_DEPTH24_STENCIL8, gl.GL_DEPTH_STENCIL_ATTACHMENT),
)
_BINDERS: list[Any] = [gl, pyglet.image.buffer]
_bind_framebuffer: Any = gl.glBindFramebuffer


class WithoutDepth(pyglet.window.Window):  # type: ignore[misc]
    """Goes after `arcade.Window` among a class's bases, since that always asks for both."""

    def __init__(self, *, config: Any, **options: Any) -> None:
        config.depth_size = config.stencil_size = 0
        super().__init__(config=config, **options)


class DeepScreen:
    """A framebuffer of a window's size that has both."""

    #: Whether a node has been made whose code may count on them.
    wanted: ClassVar[bool] = False

    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self._size = 0, 0

    @contextmanager
    def if_wanted(self) -> Iterator[None]:
        """Take what is drawn to the window's screen, and copy it there afterwards."""
        if not DeepScreen.wanted:
            yield
            return
        screen: Any = self._window.ctx.screen
        width, height = (max(side, 1) for side in self._window.get_framebuffer_size())
        if self._size != (width, height):
            self._make(width, height)
        # In place, since the stand-in that Arcade code gets for the screen shares this number.
        real, screen.glo.value = screen.glo.value, self._framebuffer.id
        screen.use(force=True)
        for module in _BINDERS:
            module.glBindFramebuffer = self._bind
        try:
            yield
        finally:
            for module in _BINDERS:
                module.glBindFramebuffer = _bind_framebuffer
            screen.glo.value = real
            screen.use(force=True)
            whole = 0, 0, width, height
            gl.glScissor(*whole)
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._framebuffer.id)
            gl.glBlitFramebuffer(*whole, *whole, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
            screen.use(force=True)

    def _bind(self, target: int, framebuffer: object) -> None:
        """pyglet goes back to the window by binding 0."""
        _bind_framebuffer(target, framebuffer or self._framebuffer.id)

    def _make(self, width: int, height: int) -> None:
        self._size, self._framebuffer = (width, height), Framebuffer()
        self._buffers = [Renderbuffer(width, height, kind) for kind, _ in _BUFFERS]
        for buffer, (_, place) in zip(self._buffers, _BUFFERS, strict=True):
            self._framebuffer.attach_renderbuffer(buffer, attachment=place)
