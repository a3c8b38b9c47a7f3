"""Find the nodes that the game has moved, and move those that physics has, with arrays."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from lunarcade.core import table
from lunarcade.core.node import Node
from lunarcade.physics.ledger import Array, Rows
from lunarcade.physics.placement import (
    ANGLE,
    RECORD,
    STATE,
    Frame,
    Frames,
    Pose,
    between,
    snapshot,
    write_centred,
)

if TYPE_CHECKING:
    from lunarcade.physics.body import Body

#: Arrays are quicker than a loop from about this many bodies on.
_MANY = 8


@dataclass(eq=False)
class _Family:
    """The bodies whose nodes have one parent."""

    key: tuple[int, ...]
    line: list[Node]  # that parent and its ancestors, up to the world's space
    row: int = 0
    size: int = 0


class Roster:
    """A body's placement has its record here, in the row that is its `seat`."""

    def __init__(self) -> None:
        self._seats = Rows(node=np.intp, family=np.intp, arrival=np.int64, new=bool)
        self._records = np.zeros((16, RECORD))
        self._families = Rows(depth=np.intp)
        self._by_key: dict[tuple[int, ...], _Family] = {}
        self._arrivals = count(1)
        self._rows_above: Array | None = None
        self._seen_above = np.empty(0)

    def add(self, body: "Body", node: Node) -> None:
        """Take in a body, or note that it has a new node or new ancestors."""
        place, seats = body._place, self._seats
        if place.seat is None:
            place.seat = seats.add(body)
            seats.write(place.seat, arrival=next(self._arrivals))
            if place.seat == len(self._records):
                self._grow()
            self._records[place.seat] = place.record
            place.record = self._records[place.seat]
        else:
            self._leave_family(place.seat)
        line = between(node)
        key = tuple(map(id, line))
        if (family := self._by_key.get(key)) is None:
            family = self._by_key[key] = _Family(key, line)
            family.row, self._rows_above = self._families.add(family), None
            self._families.write(family.row, depth=len(line))
        family.size += 1
        seats.write(place.seat, node=node._table_row, family=family.row, new=True)

    def remove(self, body: "Body") -> None:
        place = body._place
        if place.seat is not None:
            self._leave_family(place.seat)
            self._seats.remove(place.seat)
            place.seat, place.record = None, place.record.copy()

    def suspects(self) -> list["Body"]:
        """Return the bodies whose nodes may not be where they were left, parents first."""
        seats = self._seats
        moved = (snapshot(seats["node"]) != self._records[: len(seats.things), STATE]).any(axis=1)
        moved |= seats["new"]
        seats["new"][:] = False
        if self._rows_above is None:
            rows = [node._table_row for family in self._by_key.values() for node in family.line]
            self._rows_above, self._seen_above = np.array(rows, np.intp), np.empty(0)
        if len(self._rows_above):
            seen, self._seen_above = self._seen_above, snapshot(self._rows_above)
            if not np.array_equal(seen, self._seen_above):
                moved |= self._families["depth"][seats["family"]] > 0
        found = (moved & (seats["arrival"] > 0)).nonzero()[0]
        if len(found) > 1:
            depths = self._families["depth"][seats["family"][found]]
            found = found[np.lexsort((seats["arrival"][found], depths))]
        return [seats.things[seat] for seat in found.tolist()]

    def show(self, seats: Array, poses: Array, doubtful: Iterable["Body"]) -> None:
        """Move the nodes in some seats, parents first, to rows of x, y and angle.

        A `doubtful` body may have been taken from its node since it was added.
        """
        frames, families = Frames(), self._seats["family"][seats]
        if not len(seats):
            return
        if families.min() == families.max():
            groups: list[Array | slice] = [slice(None)]
        else:
            order = np.lexsort((families, self._families["depth"][families]))
            groups = [*np.split(order, np.diff(families[order]).nonzero()[0] + 1)]
        alone = np.zeros(len(self._records), bool)
        alone[[body._place.seat for body in doubtful if body._place.seat is not None]] = True
        for group in groups:
            own, wanted = seats[group], poses[group]
            if len(own) >= _MANY and (frame := self._frame(own[~alone[own]], frames)) is not None:
                rest = self._show_centred(own, wanted, ~alone[own], frame)
                own, wanted = own[rest], wanted[rest]
            for seat, pose in zip(own.tolist(), wanted.tolist(), strict=True):
                body = self._seats.things[seat]
                if body._node is not None:
                    body._place.write(body._node, Pose(*pose), frames)

    def _frame(self, seats: Array, frames: Frames) -> Frame | None:
        """Return the frame of some siblings, unless it has moved since they were last shown."""
        if not len(seats):
            return None
        body = self._seats.things[seats[0]]
        frame = frames.around(body._node)
        return frame if frame == body._place.frame else None

    def _show_centred(self, seats: Array, poses: Array, chosen: Array, frame: Frame) -> Array:
        """Move those chosen nodes that turn about their centres. Return a mask of the rest."""
        rows, records = self._seats["node"][seats], self._records[seats]
        anchor, size = table.points[table.ANCHOR][rows], table.points[table.SIZE][rows]
        chosen &= (size == 0) | ((anchor == 0.5 + 0.5j) & (records[:, -1] == 0))
        moved = chosen & (poses != records[:, : ANGLE + 1]).any(axis=1)
        if not moved.all():
            seats, rows, records, poses = seats[moved], rows[moved], records[moved], poses[moved]
        if len(seats) and write_centred(rows, records, poses, frame):
            self._records[seats] = records
        return ~chosen

    def _leave_family(self, seat: int) -> None:
        family = self._families.things[self._seats["family"][seat]]
        family.size -= 1
        if not family.size:
            del self._by_key[family.key]
            self._families.remove(family.row)
            self._rows_above = None

    def _grow(self) -> None:
        self._records = np.concatenate([self._records, np.zeros_like(self._records)])
        for seat, body in enumerate(self._seats.things[:-1]):
            body._place.record = self._records[seat]
