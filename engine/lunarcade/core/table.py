"""The node table: the state of every node in the process, in NumPy columns with a row per node.

The address space for all rows is reserved at import, and the system backs a page with memory
only once it is used. So the table grows without ever moving, and no NumPy view or LuaJIT
pointer into it can go stale.

Whoever writes a column sets its byte in `touched`. Readers compare `revisions()` with the last
one they saw, and recompute only what depends on a column that changed.
"""

import mmap
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from lunarcade.core.errors import NodeError

MAX_NODES: Final = 1_000_000

# Columns that Lua writes. Each holds two numbers per row; COLOR to VISIBLE use only the first.
POSITION: Final = 0
SCALE: Final = 1
ROTATION: Final = 2  # degrees clockwise: of the y axis, then of the x axis
SKEW: Final = 3
ANCHOR: Final = 4
SIZE: Final = 5
COLOR: Final = 6  # 0xRRGGBB
OPACITY: Final = 7  # 0 to 1
VISIBLE: Final = 8  # 0 or 1

# Columns that only Python writes.
FADE_ORIGINS: Final = 9  # the opacities at which the last FadeOut and the last FadeIn began
PAIR_COLUMNS: Final = 10
FLAGS: Final = 10
IMAGE: Final = 11  # the id of the image that fills the node, 0, MANY_QUADS or FOREIGN

IGNORE_ANCHOR: Final = 1
CASCADE_OPACITY: Final = 2
CASCADE_COLOR: Final = 4
FLIP_X: Final = 8
FLIP_Y: Final = 16
ADDITIVE: Final = 32
OWN_BLEND: Final = 64  # neither normal nor additive, so it needs a draw call of its own
CLIPS: Final = 128

MANY_QUADS: Final = -1
FOREIGN: Final = -2

_NEW_ROW = np.zeros((PAIR_COLUMNS, 2))
_NEW_ROW[SCALE] = 1
_NEW_ROW[[COLOR, OPACITY, VISIBLE, FADE_ORIGINS], 0] = 0xFFFFFF, 1, 1, 1


def _reserve(count: int, dtype: type[np.generic]) -> NDArray[Any]:
    # ACCESS_COPY keeps the pages private, so a forked process cannot write to ours.
    memory = mmap.mmap(-1, count * np.dtype(dtype).itemsize, access=mmap.ACCESS_COPY)
    return np.frombuffer(memory, dtype)


numbers: Final[NDArray[np.float64]] = _reserve(PAIR_COLUMNS * MAX_NODES * 2, np.float64)
pairs: Final = numbers.reshape(PAIR_COLUMNS, MAX_NODES, 2)
flags: Final[NDArray[np.uint8]] = _reserve(MAX_NODES, np.uint8)
images: Final[NDArray[np.int64]] = _reserve(MAX_NODES, np.int64)
touched: Final = bytearray(IMAGE + 1)

# One number at a time, a memoryview is about twice as fast as NumPy and gives plain floats.
cells: Final[tuple[Any, ...]] = tuple(column.reshape(-1).data for column in pairs)
flag_cells: Final[Any] = flags.data
image_cells: Final[Any] = images.data

#: Counts changes of parent or of draw order, in any tree.
tree_revision = 0

_revisions = [0] * len(touched)
_free_rows: list[int] = []
_rows_made = 0


def allocate() -> int:
    """Return a row in its default state."""
    global _rows_made
    if _free_rows:
        row = _free_rows.pop()
    elif _rows_made < MAX_NODES:
        row = _rows_made
        _rows_made += 1
    else:
        raise NodeError(
            f"a process can hold {MAX_NODES:,} nodes at once; remove those that are no longer shown"
        )
    pairs[:, row] = _NEW_ROW
    flag_cells[row] = image_cells[row] = 0
    return row


#: Gives a row back. Bound now, so that it still works while the interpreter shuts down.
release: Final = _free_rows.append


def rows_in_use() -> int:
    return _rows_made - len(_free_rows)


def note_tree_change() -> None:
    global tree_revision
    tree_revision += 1


def revisions() -> tuple[int, ...]:
    """Return a number per column, which differs from any earlier one if the column was written."""
    for column, written in enumerate(touched):
        _revisions[column] += written
        touched[column] = 0
    return tuple(_revisions)
