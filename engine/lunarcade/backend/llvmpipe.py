"""Hand work to Mesa's software driver in the way that it draws fastest.

The calling thread sorts quads into tiles of the screen. Others fill those, but only after a flush,
so flushing early lets both go on at once.

It draws an upright quad as one rectangle, in about half the time of two triangles, but not in a
call in which anything has to be clipped. One sprite on the window's edge would be enough for that.
"""

from ctypes import c_void_p
from typing import Any

from arcade.gl import Framebuffer, Geometry, Program
from pyglet import gl

_INDEX_BYTES_PER_QUAD = 6 * 4
#: It cuts a longer call after 1,023 indices, and then no longer sees which quads are rectangles.
_PIECE = 1023 // 6
#: The quads before the first flush. Each later portion is that many more, as flushes cost too.
_PORTION = 12 * _PIECE


def is_driver_of(ctx: Any) -> bool:
    return "llvmpipe" in ctx.info.RENDERER and ctx.gl_api == "opengl"  # ES has no multi-draw


class GuardBand:
    """Enlarges the window's viewport for one program, and leaves the edges to the scissor test."""

    def __init__(self, ctx: Any, program: Program) -> None:
        self._program, self._longest_side = program, min(ctx.info.MAX_VIEWPORT_DIMS)
        self._viewport: tuple[int, int, int, int] | None = None  # the true one, while it is on

    def on(self, target: Framebuffer) -> None:
        if self._viewport is None and target.is_default:  # no other has rectangles
            x, y, width, height = self._viewport = target._viewport
            # With a power of two, every vertex comes out the same to the last bit.
            times = 8
            while times > 1 and times * max(width, height) > self._longest_side:
                times //= 2
            left, bottom = x - (times - 1) * width / 2, y - (times - 1) * height / 2
            gl.glEnable(gl.GL_SCISSOR_TEST)
            gl.glViewportIndexedf(0, left, bottom, times * width, times * height)
            self._program["margin"] = times - 1

    def off(self) -> None:
        if self._viewport is not None:
            gl.glViewport(*self._viewport)
            self._program["margin"], self._viewport = 0, None


def draw_quads(geometry: Geometry, program: Program, start: int, count: int) -> None:
    """Draw what `geometry.render` would."""
    geometry.render(program, first=6 * start, vertices=6 * min(count, _PIECE))  # binds it all
    first, end, portion = start + _PIECE, start + count, _PORTION
    while first < end:
        starts = range(first, min(first + portion, end), _PIECE)
        lengths = (gl.GLsizei * len(starts))(*[6 * min(end - at, _PIECE) for at in starts])
        offsets = (c_void_p * len(starts))(*[at * _INDEX_BYTES_PER_QUAD for at in starts])
        gl.glMultiDrawElements(gl.GL_TRIANGLES, lengths, gl.GL_UNSIGNED_INT, offsets, len(starts))
        first, portion = first + portion, portion + _PORTION
        if first < end:
            gl.glFlush()
