"""A copy of a tree's rows of the node table, which tells the nodes that changed from the rest.

Writers only mark a whole column, which costs them next to nothing. One comparison finds the rows.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from lunarcade.core import table
from lunarcade.drawing.choice import Choice, Indices, choose, either
from lunarcade.drawing.drawn import redraws

_COLUMNS = table.points[: table.VISIBLE + 1]
_SHAPE = table.SCALE, table.ROTATION, table.SKEW, table.ANCHOR
_LOOK_FLAGS = table.CASCADE_COLOR | table.CASCADE_OPACITY | table.ADDITIVE


class Differences(NamedTuple):
    """The nodes whose own state has changed. A slot that has changed hands is in each."""

    shape: Choice | None  # all that places the node but for its position
    place: Choice | None  # the same, or its position
    look: Choice | None
    texture: Choice | None  # its image or its flips
    kind: Choice | None  # between nothing, an image, MANY_QUADS and FOREIGN
    visibility: Choice | None
    quads: Choice | None  # if it has many


class Snapshot:
    def __init__(self, rows: Indices) -> None:
        self._rows, size = rows, len(rows)
        self.columns = _COLUMNS.take(rows, 1)
        self.flags, self.traits = table.flags.take(rows), table.traits.take(rows)
        self.images, self.redraws = table.images.take(rows), redraws.take(rows)
        #: 0, MANY_QUADS or FOREIGN, or 1 for any image.
        self.kinds = np.minimum(self.images, 1)
        everything = np.ones(size, bool)
        everything[0] = False
        self.all = Differences(*[Choice(everything, slice(1, size), slice(1, size))] * 7)

    def catch_up(self, fresh: Choice | None, written: Collection[int]) -> Differences:
        """`fresh` are the slots that have changed hands, and `written` the marked columns."""
        if fresh:
            rows = self._rows[at := fresh.mask.nonzero()[0]]
            self.columns[:, at], self.flags[at] = _COLUMNS.take(rows, 1), table.flags.take(rows)
            self.traits[at], self.redraws[at] = table.traits.take(rows), redraws.take(rows)
            self.images[at] = images = table.images.take(rows)
            self.kinds[at] = np.minimum(images, 1)
        found = {column: self._compare(column) for column in written if column <= table.VISIBLE}
        flagged = anchoring = look = flips = image = kind = redrawn = None
        if table.FLAGS in written:
            before, self.flags = self.flags, table.flags.take(self._rows)
            if flagged := choose((bits := before ^ self.flags) != 0):
                any_bits = int(np.bitwise_or.reduce(bits))
                anchoring = flagged if any_bits & table.IGNORE_ANCHOR else None
                look = flagged if any_bits & _LOOK_FLAGS else None
                flips = flagged if any_bits & (table.FLIP_X | table.FLIP_Y) else None
        if table.IMAGE in written:
            images, self.images = self.images, table.images.take(self._rows)
            if image := choose(images != self.images):
                kinds, self.kinds = self.kinds, np.minimum(self.images, 1)
                kind = choose(kinds != self.kinds)
            counts, self.redraws = self.redraws, redraws.take(self._rows)
            redrawn = choose(counts != self.redraws)
        kind, size = either(fresh, kind), found.get(table.SIZE)
        shape = either(fresh, size, anchoring, *map(found.get, _SHAPE))
        return Differences(
            shape,
            either(shape, found.get(table.POSITION)),
            either(fresh, look, found.get(table.COLOR), found.get(table.OPACITY)),
            either(fresh, image, flips),
            kind,
            either(fresh, found.get(table.VISIBLE)),
            either(kind, size, flagged, redrawn),
        )

    def _compare(self, column: int) -> Choice | None:
        now = _COLUMNS[column].take(self._rows)
        # As bits, so that NaN is equal to itself. Two booleans are then read as one number.
        halves = now.view(np.int64) != self.columns[column].view(np.int64)
        if changed := choose(halves.view(np.uint16).astype(bool)):
            self.columns[column] = now
        return changed
