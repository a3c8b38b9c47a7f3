"""Hand work to Mesa's software driver in the way that it draws fastest.

The calling thread sorts quads into tiles of the screen. Others fill those, but only after a flush,
so flushing early lets both go on at once.
"""

from ctypes import c_void_p
from typing import Any

from arcade.gl import Geometry, Program
from pyglet import gl

_INDEX_BYTES_PER_QUAD = 6 * 4
#: It cuts a longer call after 1,023 indices, and then no longer sees which quads are rectangles.
_PIECE = 1023 // 6
#: The quads before the first flush. Each later portion is that many more, as flushes cost too.
_PORTION = 12 * _PIECE


def is_driver_of(ctx: Any) -> bool:
    return "llvmpipe" in ctx.info.RENDERER and ctx.gl_api == "opengl"  # ES has no multi-draw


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
