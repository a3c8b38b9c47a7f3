"""Split a tree's quads into runs, each of which is one draw call."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lunarcade.core import table
from lunarcade.core.blending import BLEND_FACTORS, Blend, BlendFactors
from lunarcade.drawing.choice import Indices
from lunarcade.drawing.distinct import distinct
from lunarcade.drawing.drawn import Stencil, blends
from lunarcade.drawing.tree import Tree

NO_NODE = -1
NORMAL = BLEND_FACTORS[Blend.NORMAL]


class Clip(NamedTuple):
    """A node that limits where its children show. With no stencil, the limit is its box."""

    node: int
    stencil: Stencil | None


class QuadRun(NamedTuple):
    start: int  # among the quads that are shown
    length: int
    material: int
    blend: BlendFactors = NORMAL
    clips: tuple[Clip, ...] = ()  # the outermost first
    stencil_of: int = NO_NODE  # if set, the run is not drawn but shapes that node's clip
    foreign: int = NO_NODE  # if set, that node draws in place of the run


class States:
    """What each node of a tree needs besides its texture."""

    def __init__(self, tree: Tree, flags: NDArray[np.uint8], foreign: Collection[int]) -> None:
        self._keys: NDArray[np.int64] | None = None  # equal for nodes that can share a call
        if not foreign and not np.count_nonzero(flags & (table.CLIPS | table.OWN_BLEND)):
            return
        size, self._foreign = tree.size, foreign
        clippers = np.flatnonzero(flags & table.CLIPS)
        self._stencils: dict[int, Stencil | None] = {
            slot: getattr(node, "_clip_stencil", None)
            for slot, node in zip(clippers.tolist(), tree.nodes(clippers), strict=True)
        }
        shapes = [s.node._table_row for s in self._stencils.values() if s and s.node is not None]
        is_stencil = np.isin(tree.rows, shapes)
        clip, stencil_of = self._clip, self._stencil_of = np.full((2, size), NO_NODE, np.int64)
        for level, parents in (
            [*tree.levels, (np.arange(size), tree.parents)] if len(clippers) else ()
        ):
            clip[level] = np.where(flags[parents] & table.CLIPS, parents, clip[parents])
            stencil_of[level] = np.where(is_stencil[level], parents, stencil_of[parents])
        own = np.flatnonzero(flags & table.OWN_BLEND)
        codes, which = distinct(blends.take(tree.rows.take(own)))
        self._factors = [NORMAL, *(divmod(code, 1 << 16) for code in codes)]
        self._blend = np.zeros(size, np.int64)
        self._blend[own] = which + 1
        self._keys = (self._blend * (size + 1) + clip + 1) * (size + 1) + stencil_of + 1
        for slot in foreign:
            self._keys[slot] = -1 - slot

    def runs(self, shown: Indices, owners: Indices, materials: Indices) -> list[QuadRun]:
        """Return the runs of the quads that are shown, given every quad's node and material."""
        if not len(shown):
            return []
        materials = materials.take(shown)
        differs = materials[1:] != materials[:-1]
        if self._keys is not None:
            keys = self._keys.take(owners.take(shown))
            differs |= keys[1:] != keys[:-1]
        starts = [0, *(end + 1 for end in differs.nonzero()[0].tolist())]
        return [
            self._run(start, end - start, materials.item(start), owners.item(shown.item(start)))
            for start, end in zip(starts, [*starts[1:], len(shown)], strict=True)
        ]

    def _run(self, start: int, length: int, material: int, node: int) -> QuadRun:
        if self._keys is None:
            return QuadRun(start, length, material)
        clips, outer = [], node
        while (outer := int(self._clip[outer])) != NO_NODE:
            clips.append(Clip(outer, self._stencils[outer]))
        return QuadRun(
            start, length, material, self._factors[self._blend[node]], tuple(clips[::-1]),
            int(self._stencil_of[node]), node if node in self._foreign else NO_NODE,
        )  # fmt: skip
