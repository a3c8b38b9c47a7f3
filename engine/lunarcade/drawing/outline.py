"""The shape of a node tree as arrays, so that a whole level can be computed at once."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from lunarcade.core import table
from lunarcade.core.node import Node

Indices = NDArray[np.intp]


class Outline:
    """Numbers the nodes level by level, with the root as 0. It holds until the tree changes."""

    def __init__(self, root: Node) -> None:
        self.nodes = [root]
        #: For each level below the root: its nodes, and the parent of each, or the one of all.
        self.levels: list[tuple[slice, Indices]] = []
        rows = [np.array([root._table_row], np.intp)]
        start = 0
        while branches := self._branches(start, rows[-1]):
            start, families = len(self.nodes), []
            for index in branches:
                self.nodes[index]._sort_children()
                families.append(children := self.nodes[index]._tree_children or {})
                self.nodes += children.values()
            counts = [len(family) for family in families] if len(families) > 1 else 1
            self.levels.append((slice(start, len(self.nodes)), np.repeat(branches, counts)))
            rows.append(np.fromiter(chain(*families), np.intp, len(self.nodes) - start))
        self.rows: Indices = np.concatenate(rows)
        #: The nodes' numbers, back to front.
        self.draw_order = self._draw_order(table.standing.take(self.rows))

    def _branches(self, start: int, rows: Indices) -> list[int]:
        marked = np.flatnonzero(table.standing.take(rows) & table.BRANCH) + start
        return [index for index in marked.tolist() if self.nodes[index]._tree_children]

    def _draw_order(self, standing: NDArray[np.uint8]) -> Indices:
        behind = (standing & table.BEHIND).astype(bool)
        order = np.arange(len(self.nodes))
        if len(self.levels) > 1 or behind.any():
            order[self._places(behind)] = order.copy()
        if len(lifted := np.flatnonzero(standing & table.LIFTED)):
            global_z = np.zeros(len(order))
            global_z[lifted] = [self.nodes[index]._global_z for index in lifted.tolist()]
            order = order[np.argsort(global_z[order], kind="stable")]
        return order

    def _places(self, behind: NDArray[np.bool_]) -> Indices:
        # A subtree takes up one run of the order: the children below z 0, the node, the rest.
        count = len(self.nodes)
        sizes, hidden = np.ones(count, np.intp), np.zeros(count, np.intp)
        levels = [(at, np.broadcast_to(parents, at.stop - at.start)) for at, parents in self.levels]
        for level, parents in reversed(levels):
            np.add.at(sizes, parents, sizes[level].copy())
            np.add.at(hidden, parents, sizes[level] * behind[level])
        starts = np.zeros(count, np.intp)
        for level, parents in levels:
            before = np.cumsum(sizes[level]) - sizes[level]
            eldest = np.maximum.accumulate(before * (np.diff(parents, prepend=-1) != 0))
            starts[level] = starts[parents] + before - eldest + ~behind[level]
        return starts + hidden
