"""The shape of every tree, in the node table's columns, where LuaJIT and NumPy can read it.

A parent's children are a linked list, in draw order as of the last frame and then in order of
adoption. Whoever changes a z order marks the parent, and one sort before drawing mends all lists.
"""

from array import array
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from lunarcade.core import table
from lunarcade.core.table import LAST_STAMP, NO_ROW

_parents, _firsts, _nexts, _previous, _counts = table.link_cells
_unsorted, _order = table.state_cells[table.UNSORTED], table.cells[table.ORDER]
_counters, _adoptions, _ranks = table.counter_cells, table.adoption_cells, table.rank_cells

_STAMP_BITS, _WHOLE_Z = 43, (1 << 20) - 1
#: The row of each of the latest changes of parent, at its `tree_revision` modulo the length.
_MOVES = 1 << 15
_moves = array("i", bytes(4 * _MOVES))


def link(parent: int, child: int, counted: bool) -> None:
    """Put a row at the end of another's children."""
    stamp = _counters[LAST_STAMP] = _counters[LAST_STAMP] + 1
    _order[2 * child + 1] = _adoptions[child] = _ranks[child] = stamp
    _parents[child], _nexts[child] = parent, NO_ROW
    if (first := _firsts[parent]) == NO_ROW:
        _firsts[parent] = _previous[child] = child
    else:
        last = _previous[child] = _previous[first]
        _nexts[last] = _previous[first] = child
        if _order[2 * last] > _order[2 * child]:
            _unsorted[parent] = 1
    _counts[parent] += counted
    _moves[table.tree_revision % _MOVES] = child
    table.tree_revision += 1


def unlink(parent: int, child: int, counted: bool) -> None:
    before, after, first = _previous[child], _nexts[child], _firsts[parent]
    if child == first:
        _firsts[parent] = after
    else:
        _nexts[before] = after
    _previous[first if after == NO_ROW else after] = before
    _parents[child], _adoptions[child] = NO_ROW, 0
    _counts[parent] -= counted
    _moves[table.tree_revision % _MOVES] = child
    table.tree_revision += 1


def unlink_all(parent: int, children: Collection[int]) -> None:
    """`children` are all that the parent has."""
    for revision, child in enumerate(children, table.tree_revision):
        _parents[child], _adoptions[child], _moves[revision % _MOVES] = NO_ROW, 0, child
    _firsts[parent], _counts[parent] = NO_ROW, 0
    table.tree_revision += len(children)


def moved_since(revision: int) -> dict[int, None] | None:
    """Return each row that has got or lost a parent since a `tree_revision`; None if too many."""
    if table.tree_revision - revision > _MOVES:
        return None
    return {_moves[each % _MOVES]: None for each in range(revision, table.tree_revision)}


def reorder(row: int, z: float) -> None:
    """Give a row a z order, in front of the siblings that have the same."""
    _order[2 * row] = z
    if (parent := _parents[row]) != NO_ROW:
        _order[2 * row + 1] = _counters[LAST_STAMP] = _counters[LAST_STAMP] + 1
        _unsorted[parent] = 1


def reorder_all(rows: NDArray[np.intp], z: NDArray[np.float64]) -> None:
    """As `reorder` for each in turn, but for those that have that z order by then."""
    column, turn = table.pairs[table.ORDER], np.argsort(rows, kind="stable")
    rows, z = rows[turn], z[turn]
    before = column[rows, 0]
    again = np.flatnonzero(rows[1:] == rows[:-1])
    before[again + 1] = z[again]
    changed = z != before
    rows, parents = rows[changed], table.links[table.PARENT][rows[changed]]
    column[rows, 0], column[rows, 1] = z[changed], _counters[LAST_STAMP] + 1 + turn[changed]
    table.states[table.UNSORTED][parents[parents != NO_ROW]] = 1
    _counters[LAST_STAMP] += len(turn) if len(rows) else 0


def children_of(parent: int) -> list[int]:
    rows, row = [], _firsts[parent]
    while row != NO_ROW:
        rows.append(row)
        row = _nexts[row]
    return rows


def sort_running() -> None:
    """Sort the children of every running node that needs it."""
    used = table.rows_made()
    states = table.states[:, :used]
    if (chosen := states[table.UNSORTED] & states[table.RUNNING]).any():
        states[table.UNSORTED] ^= chosen
        # The place that is added answers for NO_ROW.
        is_chosen = np.append(chosen, 0).take(table.links[table.PARENT, :used])
        sort(np.flatnonzero(is_chosen))


def sort(rows: NDArray[np.intp]) -> None:
    """Link whole families anew, in draw order."""
    if not len(rows):
        return
    parents, order = table.links[table.PARENT].take(rows), table.pairs[table.ORDER].take(rows, 0)
    # Whole z orders fit into one number with the stamps, which sorts three times as fast.
    whole = np.fmin(np.fmax(order[:, 0], -_WHOLE_Z), _WHOLE_Z).astype(np.int64)
    if np.count_nonzero(whole != order[:, 0]):
        turn = order.view(np.complex128)[:, 0].argsort()  # by the real part first
    else:
        turn = ((whole << _STAMP_BITS) + order[:, 1].astype(np.int64)).argsort()
    if (parents != parents[0]).any():
        turn = turn.take(np.argsort(parents.take(turn), kind="stable"))
    rows, parents = rows.take(turn), parents.take(turn)
    ends = np.append(np.flatnonzero(parents[1:] != parents[:-1]), len(rows) - 1)
    firsts, lasts, parents = rows[np.append(0, ends[:-1] + 1)], rows[ends], parents[ends]
    _, first, after, before, _ = table.links
    after[rows[:-1]], before[rows[1:]] = rows[1:], rows[:-1]
    first[parents], before[firsts], after[lasts] = firsts, lasts, NO_ROW
    table.ranks[rows] = np.arange(len(rows))
    table.states[table.UNSORTED, parents], table.states[table.RELINKED, parents] = 0, 1
