"""Hand work to Mesa's software driver in the way that it draws fastest.

The calling thread sorts quads into tiles of the screen. Others fill those, but only after a flush,
so flushing early lets both go on at once.
"""

from ctypes import POINTER, c_void_p
from typing import Any

import numpy as np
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
        starts = np.arange(first, min(first + portion, end), _PIECE, dtype=np.intp)
        lengths = (6 * np.minimum(end - starts, _PIECE)).astype(np.intc)
        offsets = starts * _INDEX_BYTES_PER_QUAD
        gl.glMultiDrawElements(
            gl.GL_TRIANGLES, lengths.ctypes.data_as(POINTER(gl.GLsizei)), gl.GL_UNSIGNED_INT,
            offsets.ctypes.data_as(POINTER(c_void_p)), len(starts),
        )  # fmt: skip
        first, portion = first + portion, portion + _PORTION
        if first < end:
            gl.glFlush()
