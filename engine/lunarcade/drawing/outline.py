"""The shape of a node tree as arrays, so that a whole level can be computed at once."""

import numpy as np
from numpy.typing import NDArray

from lunarcade.core.node import Node

Indices = NDArray[np.intp]


class Outline:
    """Numbers the nodes level by level, with the root as 0. It holds until the tree changes."""

    def __init__(self, root: Node) -> None:
        self.nodes = [root]
        #: For each level below the root: its nodes, and the parent of each.
        self.levels: list[tuple[slice, Indices]] = []
        start = 0
        while True:
            end = len(self.nodes)
            branches = [i for i in range(start, end) if self.nodes[i]._tree_children]
            if not branches:
                break
            counts = []
            for index in branches:
                self.nodes[index]._sort_children()
                before = len(self.nodes)
                self.nodes.extend(self.nodes[index]._each_child())
                counts.append(len(self.nodes) - before)
            self.levels.append((slice(end, len(self.nodes)), np.repeat(branches, counts)))
            start = end
        self.rows: Indices = np.array([node._table_row for node in self.nodes], dtype=np.intp)
        #: The nodes' numbers, back to front.
        self.draw_order = self._draw_order()

    def _draw_order(self) -> Indices:
        # A subtree takes up one run of the order: the children below z 0, the node, the rest.
        count = len(self.nodes)
        behind = np.array([node._local_z < 0 for node in self.nodes])
        sizes, hidden = np.ones(count, np.intp), np.zeros(count, np.intp)
        for level, parents in reversed(self.levels):
            np.add.at(sizes, parents, sizes[level].copy())
            np.add.at(hidden, parents, sizes[level] * behind[level])
        starts = np.zeros(count, np.intp)
        for level, parents in self.levels:
            before = np.cumsum(sizes[level]) - sizes[level]
            eldest = np.searchsorted(parents, parents)
            starts[level] = starts[parents] + before - before[eldest] + ~behind[level]
        order = np.empty(count, np.intp)
        order[starts + hidden] = np.arange(count)
        global_z = [node._global_z for node in self.nodes]
        if any(global_z):
            order = order[np.argsort(np.array(global_z)[order], kind="stable")]
        return order
