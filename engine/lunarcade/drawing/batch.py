"""Turn a node tree into indexed quads, and from then on redo only those of the nodes that change.

A quad stays in its place in the vertex arrays. The indices alone say which are drawn and in what
order, so a change of z order or of visibility touches no vertex.
"""

from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from lunarcade.core import table
from lunarcade.core.geometry import Color, Rect
from lunarcade.core.node import Node
from lunarcade.drawing.choice import Choice, Indices, Selector, around, choose
from lunarcade.drawing.drawn import Foreign, ForeignPlace
from lunarcade.drawing.looks import Looks
from lunarcade.drawing.pieces import Pieces
from lunarcade.drawing.quads import QuadStore
from lunarcade.drawing.runs import QuadRun, States
from lunarcade.drawing.snapshot import Differences, Snapshot
from lunarcade.drawing.transforms import PixelGrid, Transforms
from lunarcade.drawing.tree import Tree

__all__ = ["Batch", "Changes", "PixelGrid"]

_TRIANGLES = np.array([0, 1, 2, 2, 1, 3], dtype=np.uint32)


class Changes(NamedTuple):
    """What a refresh has written in a batch's `quads`."""

    corners: slice | None = None
    colors: slice | None = None
    textures: tuple[Selector, ...] = ()  # the quads whose images, manners or parts are new
    shown: bool = False
    runs: bool = False  # whether they may be split otherwise, even with the same materials


_NONE = Changes()


class Batch:
    quads: QuadStore
    shown: Indices  # the quads that are drawn, back to front
    foreign: dict[int, Node]  # by slot

    def __init__(self) -> None:
        self._tree: Tree | None = None
        self._revisions: tuple[int, ...] = ()
        self._order_revision = -1, -1

    def refresh(self, root: Node, grid: PixelGrid) -> Changes:
        revisions, order_revision = table.revisions(), table.order_revision()
        tree, reordered = self._tree, order_revision != self._order_revision
        if tree is not None and (tree.root is not root or grid != self._grid):
            tree = None
        if tree is not None and revisions == self._revisions and not reordered:
            return _NONE
        self._tree = None  # if a step below raises, the next refresh starts from nothing
        handed = tree.update() if tree is not None and reordered else None
        # NaN and infinity are a game's own business: such a quad is simply not drawn.
        with np.errstate(all="ignore"):
            if tree is None or (reordered and handed is None):
                tree = self._start(Tree(root, will_grow=tree is not None), grid)
                self._redo(tree, self._state.all, reordered=True, flagged=True)
                changes = self._everything()
            else:
                written = [c for c, seen in enumerate(self._revisions) if seen != revisions[c]]
                fresh = None if handed is None else choose(handed)
                differences = self._state.catch_up(fresh, written)
                changes = self._redo(tree, differences, reordered, table.FLAGS in written)
        self._tree, self._revisions, self._order_revision = tree, revisions, order_revision
        return changes

    def indices(self) -> NDArray[np.uint32]:
        """Return six for each quad that is shown."""
        return _triangles(self.quads.used.bit_length()).take(self.shown, 0)

    def images(self) -> list[int]:
        """Return the ids of the tree's images, hidden or not, as they come in the draw order."""
        ids = self.quads.images.take(self.quads.of(self._order))
        return [each for each in dict.fromkeys(ids.tolist()) if each]

    def runs(self, materials: Indices) -> list[QuadRun]:
        """Return the draw calls, given a number for the texture of each quad."""
        return self._states.runs(self.shown, self.quads.owners, materials)

    def box_of(self, slot: int) -> Rect:
        """Return the box around a node's content, in design coordinates."""
        size = self._state.columns.item(table.SIZE, slot)
        return self._transforms.matrix(slot).bounds((size.real, size.imag))

    def draw_foreign(self, slot: int, view: Rect) -> None:
        color, opacity = self._looks.of(slot)
        place = ForeignPlace(
            self._transforms.matrix(slot), view, opacity, Color(*map(round, color))
        )
        cast(Foreign, self.foreign[slot])._draw_foreign(place)

    def _start(self, tree: Tree, grid: PixelGrid) -> Tree:
        state = self._state = Snapshot(tree.rows)
        self._grid, self.quads, self.foreign = grid, QuadStore(tree.size), {}
        self._transforms, self._looks = Transforms(tree, state, grid.view), Looks(tree, state)
        self._pieces = Pieces(tree, state, self._transforms, self.quads, grid)
        self._hidden, self._out_of_view = np.zeros((2, tree.size), bool)
        return tree

    def _everything(self) -> Changes:
        whole = slice(0, self.quads.used)
        return Changes(whole, whole, (whole,), True, True)

    def _redo(self, tree: Tree, changed: Differences, reordered: bool, flagged: bool) -> Changes:
        state, quads, transforms, pieces = self._state, self.quads, self._transforms, self._pieces
        corners = colors = None
        textures: tuple[Selector, ...] = ()
        reshown = reordered
        reshaped = changed.shape and transforms.reshape(changed.shape)
        if moved := changed.place and transforms.move(changed.place):
            transforms.write_corners(moved.at, quads.corners)
            corners = moved.span
            reshown |= self._cull(moved)
        if repainted := changed.look and self._looks.repaint(changed.look, quads.colors):
            colors = repainted.span
        if changed.texture:
            at = changed.texture.at
            quads.show_images(at, state.images[at], state.flags[at])
            textures = (at,)
        if changed.kind:
            quads.clear(changed.kind.mask, state.kinds)
            self._list_foreign(tree)
        if new := pieces.ask(changed.quads, reshaped, moved):
            textures += (new,)
        corners = around(corners, pieces.place(moved, new))
        colors = around(colors, pieces.paint(self._looks, repainted, new))
        if reordered:
            self._order = tree.draw_order()
        if changed.visibility:
            hidden = choose(state.columns[table.VISIBLE].real == 0)
            self._hidden[:] = hidden is not None and tree.descend(hidden)[1].mask
        if reshown := bool(reshown or new or changed.kind or changed.visibility):
            left_out = (self._hidden | self._out_of_view & (state.kinds == 1)).take(self._order)
            slots = self._order[~left_out] if np.count_nonzero(left_out) else self._order
            self.shown = pieces.interleave(quads.of(slots), self._order)
        if restated := bool(flagged or changed.kind):
            self._states = States(tree, state.flags, self.foreign.keys())
        if new and new.start == 0:  # the store has made its arrays anew
            return self._everything()
        return Changes(corners, colors, textures, reshown, reshown or restated)

    def _cull(self, moved: Choice) -> bool:
        """Return whether an image has come into view or left it."""
        out = self._transforms.are_out_of_view(moved.at)
        if not np.count_nonzero(out != self._out_of_view[moved.at]):
            return False
        self._out_of_view[moved.at] = out
        return True

    def _list_foreign(self, tree: Tree) -> None:
        slots = (self._state.kinds == table.FOREIGN).nonzero()[0]
        if len(slots) or self.foreign:
            self.foreign = dict(zip(slots.tolist(), tree.nodes(slots), strict=True))


@lru_cache(maxsize=4)
def _triangles(bits: int) -> NDArray[np.uint32]:
    """Return the six indices of each of 2 ** `bits` quads."""
    return np.arange(0, 4 << bits, 4, dtype=np.uint32)[:, None] + _TRIANGLES
