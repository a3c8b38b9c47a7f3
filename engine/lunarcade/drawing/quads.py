"""Every quad of a tree, in no order: first one for each slot, and then the pieces.

A piece is one of the quads of a node that shows MANY_QUADS. A node's pieces follow one another,
and stay where they are until it changes. New ones go at the end, and the gaps are closed only when
the room has run out.
"""

from typing import Any, Final, cast

import numpy as np
from numpy.typing import NDArray

from lunarcade.core import table
from lunarcade.drawing.choice import Indices, Mask, Selector
from lunarcade.drawing.drawn import WHOLE, Quads

#: The bits of `manners`. The first two are the node's flips.
FLIPS: Final = 3
REPEATS: Final = 4

_FLIP_SHIFT = table.FLIP_X.bit_length() - 1
_LEAST_ROOM = 256
_WHOLE = WHOLE.astype(np.float32).reshape(1, 8)


class QuadStore:
    def __init__(self, slots: int) -> None:
        self.slots = self.used = slots
        self.corners = np.zeros((slots, 4), np.complex64)
        self.colors = np.zeros((slots, 4), np.uint32)
        self.images = np.zeros(slots, np.int64)  # an id, or 0
        self.manners = np.zeros(slots, np.uint8)
        self.parts = _WHOLE.repeat(slots, 0)
        self.owners = np.arange(slots)  # a slot; 0 in a gap
        #: For each slot: its first quad, and how many it draws.
        self.starts, self.counts = np.arange(slots), np.zeros(slots, np.intp)
        #: Of the pieces alone: the corners in the node's space, their premultiplied RGBA, and
        #: `Quads.ranks`.
        self.outlines = np.empty((0, 4), complex)
        self.tints = np.empty((0, 4, 4), np.float32)
        self.ranks = np.empty(0, np.intp)
        #: By slot, for the nodes that have pieces. It keeps their images alive.
        self.made: dict[int, object] = {}

    @property
    def piece_owners(self) -> Indices:
        return self.owners[self.slots : self.used]

    def show_images(self, at: Selector, ids: NDArray[np.int64], flags: NDArray[np.uint8]) -> None:
        self.images[at], self.manners[at] = np.maximum(ids, 0), flags >> _FLIP_SHIFT & FLIPS

    def clear(self, chosen: Mask, kinds: NDArray[np.int64]) -> None:
        """Leave some slots with their own quad or none, as their kinds say, and no pieces."""
        slots = chosen.nonzero()[0]
        kinds = kinds.take(slots)
        self.starts[slots], self.counts[slots] = slots, (kinds != 0) & (kinds != table.MANY_QUADS)
        if not self.made:
            return
        for slot in slots.tolist():
            self.made.pop(slot, None)
        owners = self.piece_owners
        dropped = chosen.take(owners)
        owners[dropped] = self.images[self.slots : self.used][dropped] = 0
        self.used = self.slots + owners.astype(bool).tobytes().rfind(1) + 1

    def add(self, slots: Indices, made: list[Quads]) -> slice:
        """Give pieces to slots that have none. Return the quads that are new or have moved."""
        lengths = [len(quads.ids) for quads in made]
        total, counts = sum(lengths), np.array(lengths)
        first = self.used if self.used + total <= len(self.owners) else self._make_room(total)
        new, self.used = slice(self.used, self.used + total), self.used + total
        own = slice(new.start - self.slots, new.stop - self.slots)
        self.counts[slots], self.starts[slots] = counts, counts.cumsum() - counts + new.start
        self.owners[new] = owners = slots.repeat(counts)
        self.manners[new], self.ranks[own] = self.manners.take(owners), 0
        corners, parts, ids, images, tints, _, ranks, _, repeats = zip(*made, strict=True)
        self.made.update(zip(slots.tolist(), images, strict=True))
        np.concatenate(corners, out=self.outlines[own].view(float).reshape(-1, 4, 2))
        np.concatenate(parts, out=self.parts[new].reshape(-1, 4, 2))
        np.concatenate(ids, out=self.images[new])
        _write_tints(self.tints[own], tints, lengths)
        if any(repeats):
            self.manners[new][np.repeat(repeats, counts)] |= REPEATS
        for index in [index for index, given in enumerate(ranks) if given is not None]:
            start = self.starts[slots[index]] - self.slots
            self.ranks[start : start + lengths[index]] = ranks[index]
        return slice(first, new.stop)

    def of(self, slots: Indices) -> Indices:
        """Return the quads of some nodes, in their order."""
        counts = self.counts.take(slots)
        if not self.made:
            return slots.compress(counts != 0)
        ends = counts.cumsum()
        quads = (self.starts.take(slots) - ends + counts).repeat(counts)
        return cast(Indices, quads + np.arange(len(quads)))

    def _make_room(self, more: int) -> int:
        """Close the gaps, and return the first quad that is not as it was."""
        slots, kept = self.slots, self.piece_owners.nonzero()[0]
        wanted, room = len(kept) + more, len(self.ranks)
        if resized := not 1.5 * wanted <= room <= 8 * wanted + _LEAST_ROOM:
            room = 2 * wanted + _LEAST_ROOM if room else wanted  # the first may be all there is

        def closed(old: NDArray[Any], head: int) -> NDArray[Any]:
            new = old
            if resized:
                new = np.zeros((head + room, *old.shape[1:]), old.dtype)
                new[:head] = old[:head]
            new[head : head + len(kept)] = old[head:].take(kept, 0)
            return new

        self.corners, self.colors, self.images, self.manners, self.parts, self.owners = (
            closed(old, slots)
            for old in (
                self.corners,
                self.colors,
                self.images,
                self.manners,
                self.parts,
                self.owners,
            )
        )
        self.outlines, self.tints, self.ranks = (
            closed(old, 0) for old in (self.outlines, self.tints, self.ranks)
        )
        self.used, pieced = slots + len(kept), self.starts >= slots
        self.starts[pieced] = slots + kept.searchsorted(self.starts[pieced] - slots)
        return 0 if resized else slots


def _write_tints(out: NDArray[np.float32], tints: tuple[Any, ...], lengths: list[int]) -> None:
    if all(type(tint) is tuple and type(tint[0]) in (int, float) for tint in tints):
        plain = np.array([(r * a, g * a, b * a, a) for r, g, b, a in tints], np.float32)
        out.reshape(-1, 4)[:] = plain.repeat([4 * length for length in lengths], 0)
        return
    if [getattr(tint, "shape", None) for tint in tints] == [(length, 1, 4) for length in lengths]:
        plain = np.concatenate(tints, dtype=np.float32).reshape(-1, 4)
        plain.T[:3] *= plain[:, 3]
        out.reshape(-1, 4)[:] = plain.repeat(4, 0)
        return
    start = 0
    for tint, length in zip(tints, lengths, strict=True):
        out[start : (start := start + length)] = tint
    channels = out.reshape(-1)
    factors = channels[3::4].repeat(4)
    factors[3::4] = 1
    channels *= factors
