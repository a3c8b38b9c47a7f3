"""The shape of one node tree as arrays, kept up to date from the node table.

Each node has a slot, which is its place in every array about the tree, for as long as it stays.
So only the nodes that come and go are work. Slot 0 is a blank that stands above the root, and a
vacant slot is another blank.
"""

from heapq import heappop, heappush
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

_parent_rows, _first_children = table.link_cells[table.PARENT], table.link_cells[table.FIRST_CHILD]
_orders, _marks = table.points[table.ORDER], table.points[table.MARKS]


class Tree:
    def __init__(self, root: Node, will_grow: bool) -> None:
        rows = _with_descendants([root._table_row])
        size = 1 + len(rows)
        self.root, self.size = root, size + size // 2 + _SPARE_SLOTS if will_grow else size
        # Depths count from 1, and only for the branches: the nodes that have had children.
        self.rows, self.parents, self._depths = np.zeros((3, self.size), np.intp)
        self.rows[:], self.rows[ROOT] = _BLANK, root._table_row
        self._slots = {root._table_row: ROOT}
        self._vacated: list[int] = []  # a heap. The slots above these and `_slots` are unused
        self.branches = self.rows[:0]
        #: The branches by depth, with the parent of each.
        self.levels: list[tuple[Indices, Indices]] = []
        self._by_family = np.arange(self.size)  # as last sorted, which makes the next sort quick
        self._revision = table.tree_revision
        if len(rows) > 1:
            self._admit(rows[1:], np.zeros(self.size, bool))
            self._list_branches()

    def update(self) -> Mask | None:
        """Return the slots that have changed hands, or None if it takes a new `Tree`."""
        if (moved := family.moved_since(self._revision)) is None:
            return None
        self._revision, changed = table.tree_revision, np.zeros(self.size, bool)
        moved.pop(self.root._table_row, None)
        regrouped = self._dismiss(
            [self._slots[row] for row in moved if row in self._slots], changed
        )
        if come := _with_descendants([row for row in moved if _parent_rows[row] in self._slots]):
            if len(self._slots) + len(come) >= self.size:
                return None
            regrouped |= self._admit(come, changed)
        if regrouped:
            self._list_branches()
        return changed if self.size <= 4 * (len(self._slots) + _SPARE_SLOTS) else None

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
        if len(self._slots) == 1:
            return np.array([ROOT])
        # The Director sorts what runs, but other trees are drawn too.
        unsorted = table.states[table.UNSORTED].take(self.rows.take(self.branches))
        if np.count_nonzero(unsorted):
            for node in self.nodes(self.branches[unsorted != 0]):
                node._sort_children()
        keys = (self.parents << _RANK_BITS | table.ranks.take(self.rows)).take(self._by_family)
        self._by_family = self._by_family.take(keys.argsort(kind="stable"))
        children = self._by_family[1 - len(self._slots) :]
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
        order = np.empty(len(self._slots), np.intp)
        order[starts.take(parents) + within + hidden.take(children)] = children
        order[hidden[ROOT]] = ROOT
        return order

    def _dismiss(self, slots: list[int], changed: Mask) -> bool:
        """Vacate slots and all below them, and mark those. Return whether a branch has gone."""
        if not slots:
            return False
        gone = np.array(slots)
        changed[gone] = True
        if had_branch := any(map(self._depths.item, slots)):
            gone = self.descend(Choice(changed, gone, slice(None)))[1].mask.nonzero()[0]
            slots, changed[gone], self._depths[gone] = gone.tolist(), True, 0
        for slot, row in zip(slots, self.rows.take(gone).tolist(), strict=True):
            del self._slots[row]
            heappush(self._vacated, slot)
        self.rows[gone], self.parents[gone] = _BLANK, 0
        return had_branch

    def _admit(self, rows: list[int], changed: Mask) -> bool:
        """Give rows slots, parents first, and mark those. Return whether there is a new branch."""
        taken, vacated, depths = self._slots, self._vacated, self._depths
        unused = ROOT + len(taken) + len(vacated)
        slots = [heappop(vacated) for _ in range(min(len(rows), len(vacated)))]
        slots += range(unused, unused + len(rows) - len(slots))
        taken.update(zip(rows, slots, strict=True))
        parents, at = [taken[_parent_rows[row]] for row in rows], np.array(slots)
        self.rows[at], self.parents[at], changed[at] = rows, parents, True
        branches = [parent for parent in dict.fromkeys(parents) if not depths.item(parent)]
        for branch in branches:
            depths[branch] = depths.item(self.parents.item(branch)) + 1
        return bool(branches)

    def _list_branches(self) -> None:
        branches = self._depths.astype(bool).nonzero()[0]
        depths = self._depths.take(branches)
        branches = self.branches = branches.take(depths.argsort(kind="stable"))
        parents, ends = self.parents.take(branches), np.bincount(depths).cumsum().tolist()
        self.levels = [(branches[at], parents[at]) for at in map(slice, ends, ends[1:])]


def _with_descendants(rows: list[int]) -> list[int]:
    for row in rows:  # which goes on into what is added
        if _first_children[row] != table.NO_ROW:
            rows += family.children_of(row)
    return rows
