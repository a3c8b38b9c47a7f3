"""The node table: the state of every node in the process, in NumPy columns with a row per node.

The address space for all rows is reserved at import, and the system backs a page with memory
only once it is used. So the table grows without ever moving, and no NumPy view or LuaJIT
pointer into it can go stale.

Whoever writes a column sets its byte in `touched`. Readers compare `revisions()` with the last
one they saw, and recompute only what depends on a column that changed.
"""

import mmap
from typing import Any, Final, NoReturn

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

# The bits of `standing`, which lets a tree be numbered without a visit to each node.
BRANCH: Final = 1  # has, or has had, children
BEHIND: Final = 2  # its z is below 0
LIFTED: Final = 4  # has a global z
# These two tell Lua which changes to the tree it may not put off.
MINDING: Final = 8  # its class may have its own way to adopt or remove a child
ATTENDED: Final = 16  # is not idle, or has been the child of a MINDING node
TAKES_LOOK: Final = 32  # has its parent's colour and opacity, even if they do not cascade

MANY_QUADS: Final = -1
FOREIGN: Final = -2

_RESET_AT_ONCE = 64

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
standing: Final[NDArray[np.uint8]] = _reserve(MAX_NODES, np.uint8)
#: For a node that has a parent, a stamp of when it was adopted. For any other, 0.
adoptions: Final[NDArray[np.int64]] = _reserve(MAX_NODES, np.int64)
touched: Final = bytearray(IMAGE + 1)

# One number at a time, a memoryview is about twice as fast as NumPy and gives plain floats.
cells: Final[tuple[Any, ...]] = tuple(column.reshape(-1).data for column in pairs)
flag_cells: Final[Any] = flags.data
image_cells: Final[Any] = images.data
standing_cells: Final[Any] = standing.data
adoption_cells: Final[Any] = adoptions.data

#: Counts changes of parent or of draw order, in any tree.
tree_revision = 0

_revisions = [0] * len(touched)
_ready: list[int] = []  # in their default state, the next one last
_spent: list[int] = []
_rows_made = 0


def allocate() -> int:
    """Return a row in its default state."""
    if not _ready:
        _restock()
    return _ready.pop()


def lend(most: int) -> list[int]:
    """Return some of the rows that `allocate` would, in its order; none if the table is full."""
    if not _ready and rows_in_use() < MAX_NODES:
        _restock()
    rows = _ready[: -most - 1 : -1]
    del _ready[-most:]
    return rows


def take_back(unused: list[int]) -> None:
    """Undo `lend` for rows that are still in their default state."""
    _ready.extend(reversed(unused))


def _restock() -> None:
    if len(_spent) >= _RESET_AT_ONCE or (_spent and _rows_made >= MAX_NODES):
        _make_ready(np.sort(_take_all(_spent)))
    else:
        _make_ready(_new_rows(max(min(_RESET_AT_ONCE, MAX_NODES - _rows_made), 1)))


def line_up(count: int) -> None:
    """Have the next `count` rows that are allocated follow one another."""
    free = np.sort(np.concatenate([_take_all(_ready), _take_all(_spent)]))
    # Rows that have yet to be made continue whatever run ends at the last one.
    rows = np.append(free, np.arange(_rows_made, min(_rows_made + count, MAX_NODES)))
    firsts = np.flatnonzero(rows[count - 1 :] - rows[: max(len(rows) - count + 1, 0)] == count - 1)
    if not len(firsts):
        _spent.extend(free.tolist())
        _refuse()
    run = slice(firsts[0], firsts[0] + count)
    _spent.extend(np.delete(free, run).tolist())
    _new_rows(max(int(run.stop) - len(free), 0))
    _make_ready(rows[run])


def _take_all(rows: list[int]) -> NDArray[np.intp]:
    taken = np.array(rows, np.intp)
    del rows[: len(taken)]  # the collector may have released more meanwhile
    return taken


def _new_rows(count: int) -> NDArray[np.intp]:
    global _rows_made
    if _rows_made + count > MAX_NODES:
        _refuse()
    _rows_made += count
    return np.arange(_rows_made - count, _rows_made)


def _refuse() -> NoReturn:
    raise NodeError(
        f"a process can hold {MAX_NODES:,} nodes at once; remove those that are no longer shown"
    )


def _make_ready(rows: NDArray[np.intp]) -> None:
    pairs.view(np.complex128)[:, rows, 0] = _NEW_ROW.view(np.complex128)
    flags[rows] = images[rows] = standing[rows] = adoptions[rows] = 0
    _ready.extend(rows[::-1].tolist())


#: Gives a row back. Bound now, so that it still works while the interpreter shuts down.
release: Final = _spent.append


def rows_in_use() -> int:
    return _rows_made - len(_ready) - len(_spent)


def revisions() -> tuple[int, ...]:
    """Return a number per column, which differs from any earlier one if the column was written."""
    for column, written in enumerate(touched):
        _revisions[column] += written
        touched[column] = 0
    return tuple(_revisions)
