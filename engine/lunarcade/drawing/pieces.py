"""Ask the nodes that show MANY_QUADS for their pieces when those change, and place them."""

from typing import cast

import numpy as np

from lunarcade.core import table
from lunarcade.drawing.choice import Choice, Indices, Mask, choose
from lunarcade.drawing.drawn import Drawn
from lunarcade.drawing.looks import Looks, packed
from lunarcade.drawing.quads import QuadStore
from lunarcade.drawing.snapshot import Snapshot
from lunarcade.drawing.transforms import PixelGrid, Points, Transforms, mapped
from lunarcade.drawing.tree import Tree


class Pieces:
    def __init__(
        self, tree: Tree, state: Snapshot, transforms: Transforms, quads: QuadStore, grid: PixelGrid
    ) -> None:
        self._tree, self._state, self._transforms = tree, state, transforms
        self._quads, self._grid = quads, grid
        # For each slot that has pieces. A lodger draws a share of its parent's, from its home.
        self._follows_view, self._follows_scale, self._snaps, self._lodges = np.zeros(
            (4, tree.size), bool
        )
        self._origins, self._homes = np.zeros((2, tree.size), complex)
        self._makers = self._lodgers = tree.rows[:0]
        self._any_follows = False

    def ask(
        self, changed: Choice | None, reshaped: Choice | None, moved: Choice | None
    ) -> slice | None:
        """Return the quads that are new or have moved within the store, if a node was asked."""
        if not changed and not (self._any_follows and moved):
            return None
        is_maker = self._state.kinds == table.MANY_QUADS
        stale = changed.mask & is_maker if changed else np.zeros(len(is_maker), bool)
        if reshaped and self._any_follows:
            stale |= reshaped.mask & self._follows_scale & is_maker
        called = stale
        if moved and self._any_follows:
            called = stale | moved.mask & self._follows_view & is_maker
        if changed:
            self._makers = is_maker.nonzero()[0]
            if len(self._lodgers):
                self._list_lodgers()
        if not len(slots := called.nonzero()[0]):
            return None
        nodes = cast(list[Drawn], self._tree.nodes(slots))
        if viewers := [index for index, node in enumerate(nodes) if node._follows_view]:
            for index in viewers:
                stale[slots[index]] |= self._show_view(slots.item(index), nodes[index])
            kept = stale.take(slots)
            slots, nodes = slots[kept], [nodes[index] for index in kept.nonzero()[0].tolist()]
            if not nodes:
                return None
        kinds: dict[type[Drawn], list[Drawn]] = {}
        for node in nodes:
            kinds.setdefault(type(node), []).append(node)
        density = self._grid.density
        for kind, alike in kinds.items():
            kind._prepare_quads(alike, density)
        made = [node._drawn_quads(density) for node in nodes]
        self._any_follows |= any(kind._follows_view or kind._follows_scale for kind in kinds)
        if self._any_follows:
            self._follows_view[slots] = [node._follows_view for node in nodes]
            self._follows_scale[slots] = [node._follows_scale for node in nodes]
        self._snaps[slots] = [quads.snaps_to_pixels for quads in made]
        self._lodges[slots] = lodging = [quads.home is not None for quads in made]
        if any(lodging) or len(self._lodgers):
            self._homes[slots] = [quads.home or 0 for quads in made]
            self._list_lodgers()
        if not self._quads.made.keys().isdisjoint(slots.tolist()):
            self._quads.clear(stale, self._state.kinds)
        return self._quads.add(slots, made)

    def place(self, moved: Choice | None, new: slice | None) -> slice | None:
        """Write corners, and return the span of quads that holds them."""
        if not (chosen := self._choose(moved, new)):
            return None
        quads, transforms, makers, at = self._quads, self._transforms, self._makers, chosen.at
        # Text that is neither scaled nor turned sits on whole pixels, which keeps it sharp.
        tilted, origins = transforms.are_tilted(makers), transforms.origins.take(makers)
        if np.count_nonzero(snapped := self._snaps.take(makers) > tilted):
            corner = complex(*self._grid.view[:2])
            origins = np.where(snapped, self._on_pixels(origins - corner) + corner, origins)
        self._origins[makers] = origins
        if len(self._lodgers):
            self._snap_lodgers()
        owners, corners = quads.piece_owners[at].repeat(4), quads.outlines[at].reshape(-1)
        if np.count_nonzero(tilted):
            corners = mapped(
                corners, transforms.x_axes.take(owners), transforms.y_axes.take(owners)
            )
        quads.corners[quads.slots :][at] = (corners + self._origins.take(owners)).reshape(-1, 4)
        return slice(quads.slots + chosen.span.start, quads.slots + chosen.span.stop)

    def paint(self, looks: Looks, repainted: Choice | None, new: slice | None) -> slice | None:
        """Write colours, and return the span of quads that holds them."""
        if not (chosen := self._choose(repainted, new)):
            return None
        quads, at = self._quads, chosen.at
        inks = looks.inks(quads.piece_owners[at].repeat(4))
        inks *= quads.tints[at].reshape(-1)
        quads.colors[quads.slots :][at] = packed(inks).reshape(-1, 4)
        return slice(quads.slots + chosen.span.start, quads.slots + chosen.span.stop)

    def interleave(self, shown: Indices, order: Indices) -> Indices:
        """Put each lodger's quads back among its parent's. `order` is that of all the slots."""
        if not len(lodgers := self._lodgers):
            return shown
        rows, quads = self._tree.rows.take(lodgers), self._quads
        z, global_z = table.points[table.ORDER].take(rows), table.points[table.MARKS].take(rows)
        lodgers = lodgers[(z.real == 0) & (global_z.real == 0)]
        turns = np.zeros(self._tree.size, np.intp)
        turns[order] = np.arange(len(order))
        turns[lodgers] = turns[self._tree.parents[lodgers]]
        ranks = np.concatenate([np.zeros(quads.slots, np.intp), quads.ranks]).take(shown)
        return shown.take(np.lexsort((ranks, turns.take(quads.owners.take(shown)))))

    def _choose(self, nodes: Choice | None, new: slice | None) -> Choice | None:
        owners, slots = self._quads.piece_owners, self._quads.slots
        if not len(owners) or not (nodes or new):
            return None
        mask = nodes.mask.take(owners) if nodes else np.zeros(len(owners), bool)
        if new:
            mask[max(new.start - slots, 0) :] = True
        return choose(mask)

    def _show_view(self, slot: int, node: Drawn) -> bool:
        """Tell a node what can be seen, and return whether it now draws otherwise."""
        if not node._note_seen_area(
            self._transforms.matrix(slot).inverse().around(self._grid.view)
        ):
            return False
        node._store_image_id(table.MANY_QUADS)  # any other batch that has it must ask again
        self._state.redraws[slot] += 1
        return True

    def _list_lodgers(self) -> None:
        lodgers = self._makers[self._lodges.take(self._makers)]
        hosts = self._state.kinds.take(self._tree.parents.take(lodgers))
        self._lodgers = lodgers[hosts == table.MANY_QUADS]

    def _snap_lodgers(self) -> None:
        """Shift children as far as their snapped parents, and move them from there by pixels."""
        children, exact = self._lodgers, self._transforms.origins
        parents, homes = self._tree.parents.take(children), self._homes.take(children)
        moves = exact[children] - exact[parents] - homes
        moves = np.where(self._are_snapped(children), self._on_pixels(moves), moves)
        shifted = self._origins[parents] + homes + moves
        self._origins[children] = np.where(self._are_snapped(parents), shifted, exact[children])

    def _are_snapped(self, slots: Indices) -> Mask:
        return self._snaps.take(slots) > self._transforms.are_tilted(slots)

    def _on_pixels(self, points: Points) -> Points:
        density = self._grid.density
        return cast(Points, (np.floor(points.view(float) * density + 0.5) / density).view(complex))
