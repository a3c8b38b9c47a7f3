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

# Each of these columns holds two numbers per row; COLOR to VISIBLE use only the first.
POSITION: Final = 0
SCALE: Final = 1
ROTATION: Final = 2  # degrees clockwise: of the y axis, then of the x axis
SKEW: Final = 3
ANCHOR: Final = 4
SIZE: Final = 5
COLOR: Final = 6  # 0xRRGGBB
OPACITY: Final = 7  # 0 to 1
VISIBLE: Final = 8  # 0 or 1
FADE_ORIGINS: Final = 9  # the opacities at which the last FadeOut and the last FadeIn began
ORDER: Final = 10  # z, then a stamp of arrival that orders siblings of one z
MARKS: Final = 11  # global z, then the tag, which is NaN if only Python can hold it
PAIR_COLUMNS: Final = 12
FLAGS: Final = 12
IMAGE: Final = 13  # the id of the image that fills the node, 0, MANY_QUADS or FOREIGN

IGNORE_ANCHOR: Final = 1
CASCADE_OPACITY: Final = 2
CASCADE_COLOR: Final = 4
FLIP_X: Final = 8
FLIP_Y: Final = 16
ADDITIVE: Final = 32
OWN_BLEND: Final = 64  # neither normal nor additive, so it needs a draw call of its own
CLIPS: Final = 128

# The bits of `traits`.
PART: Final = 1  # of its parent, as a button's title is, so not among the children
TAKES_LOOK: Final = 2  # takes its parent's colour and opacity, whether those cascade or not
PLAIN_SPRITE: Final = 4  # its image, size and flips are all that it has to be told
# With each of these, the class has its own way of doing something, so Lua must ask Python.
OWN_SIZE: Final = 8
OWN_CHILDREN: Final = 16
OWN_SPACE: Final = 32
OWN_STATE: Final = 64  # its name, tag, z orders or flags

# The lines of `links`. Each of the first four is a row, or NO_ROW. Children are a linked list.
PARENT: Final = 0
FIRST_CHILD: Final = 1
NEXT_SIBLING: Final = 2
PREVIOUS_SIBLING: Final = 3  # of the first child, the last
CHILD_COUNT: Final = 4  # without the parts
NO_ROW: Final = -1

# The lines of `states`.
RUNNING: Final = 0
UNSORTED: Final = 1  # its children are not in the order of ORDER
RELINKED: Final = 2  # its children have been sorted since Python last listed them
NAME_LENGTH: Final = 3  # in bytes of UTF-8; LONG_NAME if only Python can hold the name

NAME_BYTES: Final = 32
LONG_NAME: Final = 255

# The places in `counters`.
LAST_STAMP: Final = 0  # of adoption or arrival. It grows with every change to any draw order
IN_INPUT: Final = 1  # whether input is being delivered
AIMS: Final = 2  # grows when a camera may come to look elsewhere, other than by a node's move

MANY_QUADS: Final = -1
FOREIGN: Final = -2

_RESET_AT_ONCE = 64

_NEW_ROW = np.zeros((PAIR_COLUMNS, 2))
_NEW_ROW[SCALE], _NEW_ROW[MARKS, 1] = 1, -1
_NEW_LINKS = np.array([[NO_ROW]] * CHILD_COUNT + [[0]])
_NEW_ROW[[COLOR, OPACITY, VISIBLE, FADE_ORIGINS], 0] = 0xFFFFFF, 1, 1, 1


def _reserve(count: int, dtype: type[np.generic]) -> NDArray[Any]:
    # ACCESS_COPY keeps the pages private, so a forked process cannot write to ours.
    memory = mmap.mmap(-1, count * np.dtype(dtype).itemsize, access=mmap.ACCESS_COPY)
    return np.frombuffer(memory, dtype)


numbers: Final[NDArray[np.float64]] = _reserve(PAIR_COLUMNS * MAX_NODES * 2, np.float64)
pairs: Final = numbers.reshape(PAIR_COLUMNS, MAX_NODES, 2)
#: The same columns, with each pair as one complex number.
points: Final[NDArray[np.complex128]] = numbers.view(np.complex128).reshape(PAIR_COLUMNS, MAX_NODES)
flags: Final[NDArray[np.uint8]] = _reserve(MAX_NODES, np.uint8)
images: Final[NDArray[np.int64]] = _reserve(MAX_NODES, np.int64)
traits: Final[NDArray[np.uint8]] = _reserve(MAX_NODES, np.uint8)
links: Final[NDArray[np.int32]] = _reserve(5 * MAX_NODES, np.int32).reshape(5, MAX_NODES)
states: Final[NDArray[np.uint8]] = _reserve(4 * MAX_NODES, np.uint8).reshape(4, MAX_NODES)
names: Final[NDArray[np.uint8]] = _reserve(NAME_BYTES * MAX_NODES, np.uint8)
#: For a node that has a parent, a stamp of when it was adopted. For any other, 0.
adoptions: Final[NDArray[np.int64]] = _reserve(MAX_NODES, np.int64)
#: Grows along each list of children.
ranks: Final[NDArray[np.int64]] = _reserve(MAX_NODES, np.int64)
counters: Final[NDArray[np.int64]] = np.zeros(3, np.int64)
touched: Final = bytearray(IMAGE + 1)


def _cells(array: NDArray[Any]) -> Any:
    """One number at a time, ctypes is several times as fast as NumPy, and gives plain numbers."""
    return (np.ctypeslib.as_ctypes_type(array.dtype) * array.size).from_buffer(array)


cells: Final[tuple[Any, ...]] = tuple(_cells(column) for column in pairs)
flag_cells: Final[Any] = _cells(flags)
image_cells: Final[Any] = _cells(images)
trait_cells: Final[Any] = _cells(traits)
link_cells: Final[tuple[Any, ...]] = tuple(_cells(line) for line in links)
state_cells: Final[tuple[Any, ...]] = tuple(_cells(line) for line in states)
name_cells: Final[Any] = names.data
rank_cells: Final[Any] = _cells(ranks)
counter_cells: Final[Any] = _cells(counters)
adoption_cells: Final[Any] = _cells(adoptions)

#: Counts changes of parent, in any tree.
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
    points[:, rows] = _NEW_ROW.view(np.complex128)
    flags[rows] = images[rows] = traits[rows] = adoptions[rows] = states[:, rows] = 0
    links[:, rows] = _NEW_LINKS
    _ready.extend(rows[::-1].tolist())


#: Gives a row back. Bound now, so that it still works while the interpreter shuts down.
release: Final = _spent.append


def rows_in_use() -> int:
    return _rows_made - len(_ready) - len(_spent)


def rows_made() -> int:
    """Return a number above every row that has been used."""
    return _rows_made


def order_revision() -> tuple[int, int]:
    """Return a value that changes with any parent, and with any draw order."""
    return tree_revision, counter_cells[LAST_STAMP]


def revisions() -> tuple[int, ...]:
    """Return a number per column, which differs from any earlier one if the column was written."""
    for column, written in enumerate(touched):
        _revisions[column] += written
        touched[column] = 0
    return tuple(_revisions)
