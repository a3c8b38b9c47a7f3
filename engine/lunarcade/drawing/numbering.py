"""The shape of a node tree as arrays, so that a whole level can be computed at once."""

from bisect import bisect
from itertools import chain, groupby, islice

import numpy as np
from numpy.typing import NDArray

from lunarcade.core import table
from lunarcade.core.node import Node

Indices = NDArray[np.intp]
Family = dict[int, Node]  # a node's children, by row

_LARGE_FAMILY = 500


class _Roll:
    """The rows of a large family, kept up to date by reading only those of the newcomers.

    A family grows only at its end. Sorting it makes another.
    """

    def __init__(self, family: Family) -> None:
        self._family = family
        self._rows, self._adoptions = np.empty(0, np.intp), np.empty(0, np.int64)

    def rows(self) -> Indices:
        stayed = self._rows[table.adoptions.take(self._rows) == self._adoptions]
        latest = islice(reversed(self._family), len(self._family) - len(stayed))
        self._rows = np.concatenate([stayed, np.fromiter(latest, np.intp)[::-1]])
        self._adoptions = table.adoptions.take(self._rows)
        return self._rows


class Numbering:
    """Numbers the nodes level by level, with the root as 0. It holds until the tree changes."""

    def __init__(self, root: Node, earlier: "Numbering | None") -> None:
        known = earlier._rolls if earlier else {}
        self._rolls: dict[int, _Roll] = {}  # by the id of a large family
        self.root, self.count = root, 1
        #: For each level below the root: its nodes, and the parent of each, or the one of all.
        self.levels: list[tuple[slice, Indices]] = []
        # Most nodes are never visited, since that alone would take longer than all the arithmetic.
        self._families: list[Family] = []
        self._firsts: list[int] = []  # the number of each family's first child
        rows = [np.array([root._table_row], np.intp)]
        standings, start = [table.traits.take(rows[0])], 0
        while branches := self._branches(start, rows[-1]):
            start, families = self.count, []
            for branch in branches.values():
                branch._sort_children()
                branch._ordered_children()
                families.append(children := branch._tree_children or {})
                self._firsts.append(self.count)
                self.count += len(children)
            self._families += families
            counts = [len(family) for family in families] if len(families) > 1 else 1
            self.levels.append((slice(start, self.count), np.repeat(list(branches), counts)))
            rows.append(self._rows_of(families, known))
            standings.append(table.traits.take(rows[-1]))
        self.rows: Indices = np.concatenate(rows)
        standing = np.concatenate(standings)
        #: The nodes' numbers, back to front.
        self.draw_order = self._draw_order()
        takes_look = standing & table.TAKES_LOOK != 0
        #: For each node, whether its parent's look reaches it in any case; or None for none.
        self.takes_look: NDArray[np.bool_] | None = takes_look if takes_look.any() else None

    def nodes(self, numbers: Indices) -> dict[int, Node]:
        """Return some of the nodes, by number."""
        return self._find(numbers, self.rows.take(numbers))

    def _rows_of(self, families: list[Family], known: dict[int, "_Roll"]) -> Indices:
        parts = []
        for large, alike in groupby(families, lambda family: len(family) >= _LARGE_FAMILY):
            if not large:
                parts.append(np.fromiter(chain(*alike), np.intp))
                continue
            for family in alike:
                roll = self._rolls[id(family)] = known.get(id(family)) or _Roll(family)
                parts.append(roll.rows())
        return np.concatenate(parts)

    def _find(self, numbers: Indices, rows: Indices) -> dict[int, Node]:
        families, firsts = self._families, self._firsts
        return {
            number: families[bisect(firsts, number) - 1][row] if number else self.root
            for number, row in zip(numbers.tolist(), rows.tolist(), strict=True)
        }

    def _branches(self, start: int, rows: Indices) -> dict[int, Node]:
        marked = np.flatnonzero(table.links[table.FIRST_CHILD].take(rows) != table.NO_ROW)
        found = self._find(marked + start, rows.take(marked))
        return {number: node for number, node in found.items() if node._tree_children}

    def _draw_order(self) -> Indices:
        behind = table.pairs[table.ORDER].take(self.rows, 0)[:, 0] < 0
        order = np.arange(self.count)
        if len(self.levels) > 1 or behind.any():
            order[self._places(behind)] = order.copy()
        if (global_z := table.pairs[table.MARKS].take(self.rows, 0)[:, 0]).any():
            order = order[np.argsort(global_z[order], kind="stable")]
        return order

    def _places(self, behind: NDArray[np.bool_]) -> Indices:
        # A subtree takes up one run of the order: the children below z 0, the node, the rest.
        sizes, hidden = np.ones(self.count, np.intp), np.zeros(self.count, np.intp)
        levels = [(at, np.broadcast_to(parents, at.stop - at.start)) for at, parents in self.levels]
        for level, parents in reversed(levels):
            np.add.at(sizes, parents, sizes[level].copy())
            np.add.at(hidden, parents, sizes[level] * behind[level])
        starts = np.zeros(self.count, np.intp)
        for level, parents in levels:
            before = np.cumsum(sizes[level]) - sizes[level]
            eldest = np.maximum.accumulate(before * (np.diff(parents, prepend=-1) != 0))
            starts[level] = starts[parents] + before - eldest + ~behind[level]
        return starts + hidden
