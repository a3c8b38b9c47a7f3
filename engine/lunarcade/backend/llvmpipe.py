"""Hand many quads to Mesa's software driver in the way that it draws fastest."""

from ctypes import POINTER, c_void_p
from typing import Any

import numpy as np
from arcade.gl import Geometry, Program
from pyglet import gl

_INDEX_BYTES_PER_QUAD = 6 * 4
#: It cuts a longer call after 1,023 indices, and then no longer sees which quads are rectangles.
_PIECE = 1023 // 6
#: Its other threads fill nothing before a flush. They can fill these while it sorts the next.
_PIECES_TO_A_FLUSH = 32


def is_driver_of(ctx: Any) -> bool:
    return "llvmpipe" in ctx.info.RENDERER and ctx.gl_api == "opengl"  # ES has no multi-draw


def draw_quads(geometry: Geometry, program: Program, start: int, count: int) -> None:
    """Draw what `geometry.render` would."""
    geometry.render(program, first=6 * start, vertices=6 * min(count, _PIECE))  # binds it all
    end, stride = start + count, _PIECE * _PIECES_TO_A_FLUSH
    for first in range(start + _PIECE, end, stride):
        if first > start + _PIECE:
            gl.glFlush()
        starts = np.arange(first, min(first + stride, end), _PIECE, dtype=np.intp)
        lengths = (6 * np.minimum(end - starts, _PIECE)).astype(np.intc)
        offsets = starts * _INDEX_BYTES_PER_QUAD
        gl.glMultiDrawElements(
            gl.GL_TRIANGLES, lengths.ctypes.data_as(POINTER(gl.GLsizei)), gl.GL_UNSIGNED_INT,
            offsets.ctypes.data_as(POINTER(c_void_p)), len(starts),
        )  # fmt: skip
