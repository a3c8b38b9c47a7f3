"""Split a tree's quads into runs, each of which is one draw call."""

from collections.abc import Collection
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from lunarcade.core import table
from lunarcade.core.blending import BLEND_FACTORS, Blend, BlendFactors
from lunarcade.drawing.drawn import Drawn, Stencil
from lunarcade.drawing.numbering import Indices, Numbering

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

    def __init__(
        self, numbering: Numbering, flags: NDArray[np.uint8], foreign: Collection[int]
    ) -> None:
        self._keys: NDArray[np.int64] | None = None  # equal for nodes that can share a call
        if not foreign and not (flags & (table.CLIPS | table.OWN_BLEND)).any():
            return
        count, self._foreign = numbering.count, foreign
        self._stencils: dict[int, Stencil | None] = {
            index: getattr(node, "_clip_stencil", None)
            for index, node in numbering.nodes(np.flatnonzero(flags & table.CLIPS)).items()
        }
        shapes = [s.node._table_row for s in self._stencils.values() if s and s.node is not None]
        is_stencil = np.isin(numbering.rows, shapes)
        clip, stencil_of = self._clip, self._stencil_of = np.full((2, count), NO_NODE, np.int64)
        for level, parents in numbering.levels:
            clip[level] = np.where(flags[parents] & table.CLIPS, parents, clip[parents])
            stencil_of[level] = np.where(is_stencil[level], parents, stencil_of[parents])
        codes = {NORMAL: 0}
        self._blend = np.zeros(count, np.int64)
        for index, node in numbering.nodes(np.flatnonzero(flags & table.OWN_BLEND)).items():
            factors = cast(Drawn, node)._blend_factors
            self._blend[index] = codes.setdefault(factors, len(codes))
        self._factors = list(codes)
        self._keys = (self._blend * (count + 1) + clip + 1) * (count + 1) + stencil_of + 1
        for index in foreign:
            self._keys[index] = -1 - index

    def runs(self, owners: Indices, materials: NDArray[np.int64]) -> list[QuadRun]:
        """Return the runs of the quads that are shown, given the node and material of each."""
        if not len(owners):
            return []
        differs = materials[1:] != materials[:-1]
        if self._keys is not None:
            keys = self._keys[owners]
            differs |= keys[1:] != keys[:-1]
        starts = [0, *(np.flatnonzero(differs) + 1).tolist()]
        return [
            self._run(start, end - start, int(materials[start]), int(owners[start]))
            for start, end in zip(starts, [*starts[1:], len(owners)], strict=True)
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
