"""The shape of one node tree as arrays, kept up to date from the node table.

Each node has a slot, which is its place in every array about the tree, for as long as it stays.
So only the nodes that come and go are work. Slot 0 is a blank that stands above the root, and a
vacant slot is another blank.
"""

from itertools import chain
from typing import Final

import numpy as np

from lunarcade.core import family, table
from lunarcade.core.node import Node
from lunarcade.drawing.choice import Choice, Indices, Mask, choose

ROOT: Final = 1
#: A row that stays in its default state.
_BLANK: Final = table.allocate()
_RANK_BITS = 42
_SPARE_SLOTS = 64

_parent_rows, _first_children = table.links[table.PARENT], table.links[table.FIRST_CHILD]
_orders, _marks = table.points[table.ORDER], table.points[table.MARKS]
#: For each row of the tree that is being updated, its slot. The rest is left over from others.
_slots = np.zeros(table.MAX_NODES, np.intp)


class Tree:
    def __init__(self, root: Node, will_grow: bool) -> None:
        generations = _with_descendants(np.array([root._table_row]))
        size = 1 + sum(map(len, generations))
        self.root, self.size = root, size + size // 2 + _SPARE_SLOTS if will_grow else size
        self.count = 1  # of nodes
        self.rows, self.parents, self._depths = np.zeros((3, self.size), np.intp)
        self.rows[:], self.rows[ROOT], _slots[root._table_row] = _BLANK, root._table_row, ROOT
        #: The nodes that have had children, and the same by depth with the parent of each.
        self.branches = self.rows[:0]
        self.levels: list[tuple[Indices, Indices]] = []
        self._is_branch = np.zeros(self.size, bool)
        self._by_family = np.arange(self.size)  # as last sorted, which makes the next sort quick
        self._revision = table.tree_revision
        if self._admit(generations[1:], np.zeros(self.size, bool)):
            self._list_branches()

    def update(self) -> Mask | None:
        """Return the slots that have changed hands, or None if it takes a new `Tree`."""
        if (moved := family.moved_since(self._revision)) is None:
            return None
        self._revision, changed, regrouped = table.tree_revision, np.zeros(self.size, bool), False
        if not len(moved):
            return changed
        _slots[self.rows] = np.arange(self.size)
        moved = moved[moved != self.root._table_row]
        changed[_slots.take(moved[self._holds(moved)])] = True
        if gone := choose(changed):
            steps, gone = self.descend(gone)
            changed, regrouped = gone.mask, bool(steps)
            slots = changed.nonzero()[0]
            self.rows[slots], self.parents[slots], self._is_branch[slots] = _BLANK, 0, False
            self.count -= len(slots)
        if len(come := moved[self._holds(_parent_rows.take(moved))]):
            generations = _with_descendants(come)
            if self.count + sum(map(len, generations)) >= self.size:
                return None
            regrouped |= self._admit(generations, changed)
        if regrouped:
            self._list_branches()
        return changed if self.size <= 4 * (self.count + _SPARE_SLOTS) else None

    def descend(self, chosen: Choice) -> tuple[list[Indices], Choice]:
        """Add all that is below some nodes. Return the branches among them by level, and all.

        What a node takes from its parent is right once it is worked out in that order.
        """
        if not np.count_nonzero(chosen.mask.take(self.branches)):
            return [], chosen
        mask, steps = chosen.mask.copy(), []
        for level, parents in self.levels:
            if len(reached := level[mask.take(level) | mask.take(parents)]):
                mask[reached] = True
                steps.append(reached)
        mask |= mask.take(self.parents)
        return steps, choose(mask) or chosen

    def nodes(self, slots: Indices) -> list[Node]:
        families: dict[int, dict[int, Node]] = {0: {self.root._table_row: self.root}}
        parents = self.parents.take(slots).tolist()
        for slot in set(parents):
            way_up = []
            while slot not in families:
                way_up.append(slot)
                slot = self.parents.item(slot)
            for below in reversed(way_up):
                families[below] = families[slot][self.rows.item(below)]._tree_children or {}
                slot = below
        rows = self.rows.take(slots).tolist()
        return [families[parent][row] for parent, row in zip(parents, rows, strict=True)]

    def draw_order(self) -> Indices:
        """Return the nodes' slots, back to front."""
        if self.count == 1:
            return np.array([ROOT])
        # The Director sorts what runs, but other trees are drawn too.
        unsorted = table.states[table.UNSORTED].take(self.rows.take(self.branches))
        if np.count_nonzero(unsorted):
            for node in self.nodes(self.branches[unsorted != 0]):
                node._sort_children()
        keys = (self.parents << _RANK_BITS | table.ranks.take(self.rows)).take(self._by_family)
        self._by_family = self._by_family.take(keys.argsort(kind="stable"))
        children = self._by_family[1 - self.count :]
        behind = _orders.take(self.rows.take(children)).real < 0
        if len(self.branches) == 1:
            place = np.count_nonzero(behind)
            order = np.concatenate([children[:place], [ROOT], children[place:]])
        else:
            order = self._depth_first(children, behind)
        if np.count_nonzero((global_z := _marks.take(self.rows).real) != 0):
            order = order.take(global_z.take(order).argsort(kind="stable"))
        return order

    def _depth_first(self, children: Indices, behind: Mask) -> Indices:
        # A subtree takes up one run of the order: the children below z 0, the node, the rest.
        below = np.bincount(self.parents, minlength=self.size)
        for level, above in self.levels[:0:-1]:
            np.add.at(below, above, below.take(level))
        parents, sizes = self.parents.take(children), below.take(children) + 1
        before = sizes.cumsum() - sizes
        eldest, starts = np.zeros((2, self.size), np.intp)
        eldest[self.branches] = before.take(parents.searchsorted(self.branches), mode="clip")
        starts[children] = within = before - eldest.take(parents) + ~behind
        for level, above in self.levels[1:]:
            starts[level] += starts.take(above)
        hidden = np.bincount(parents[behind], sizes[behind], self.size).astype(np.intp)
        order = np.empty(self.count, np.intp)
        order[starts.take(parents) + within + hidden.take(children)] = children
        order[hidden[ROOT]] = ROOT
        return order

    def _holds(self, rows: Indices) -> Mask:
        return self.rows.take(_slots.take(rows), mode="clip") == rows  # type: ignore[no-any-return]

    def _admit(self, generations: list[Indices], changed: Mask) -> bool:
        """Give rows slots, and mark those. Return whether there is a new branch."""
        vacant, branched = (self.rows == _BLANK).nonzero()[0][1:], False
        for rows in generations:
            slots, vacant = vacant[: len(rows)], vacant[len(rows) :]
            parents = _slots.take(_parent_rows.take(rows))
            self.rows[slots], self.parents[slots], _slots[rows] = rows, parents, slots
            self._depths[slots], changed[slots] = self._depths.take(parents) + 1, True
            self.count += len(rows)
            if np.count_nonzero(self._is_branch.take(parents)) < len(rows):
                self._is_branch[parents] = branched = True
        return branched

    def _list_branches(self) -> None:
        branches = self._is_branch.nonzero()[0]
        depths = self._depths.take(branches)
        branches = self.branches = branches.take(depths.argsort(kind="stable"))
        parents, ends = self.parents.take(branches), np.bincount(depths).cumsum().tolist()
        self.levels = [(branches[at], parents[at]) for at in map(slice, [0, *ends], ends)]


def _with_descendants(rows: Indices) -> list[Indices]:
    """Return some rows, then their children, and so on."""
    generations = [rows]
    while branches := rows[_first_children.take(rows) != table.NO_ROW].tolist():
        generations.append(rows := np.fromiter(chain(*map(family.children_of, branches)), np.intp))
    return generations
