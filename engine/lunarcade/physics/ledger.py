"""What is in Chipmunk's space, as arrays, so that a step need not visit each body in Python."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lunarcade.physics.settings import pymunk

Array = NDArray[Any]

#: A body's state, in the order in which pymunk.batch gives it.
STATE = np.dtype([("position", complex), ("angle", float), ("velocity", complex), ("spin", float)])


class Rows:
    """Things that come and go, with a row of numbers each. A free row is all zeros."""

    def __init__(self, **columns: type) -> None:
        self.things: list[Any] = []
        self._columns: dict[str, Array] = {name: np.zeros(16, of) for name, of in columns.items()}
        self._free: list[int] = []

    def __getitem__(self, name: str) -> Array:
        return self._columns[name][: len(self.things)]

    def add(self, thing: Any) -> int:
        if not self._free:
            self._free.append(len(self.things))
            self.things.append(None)
            for name, column in self._columns.items():
                if len(column) < len(self.things):
                    self._columns[name] = np.concatenate([column, np.zeros_like(column)])
        self.things[row := self._free.pop()] = thing
        return row

    def write(self, row: int, **values: Any) -> None:
        for name, value in values.items():
            self._columns[name][row] = value

    def remove(self, row: int) -> None:
        self.things[row] = None
        self._free.append(row)
        for column in self._columns.values():
            column[row] = 0


class Ledger:
    """A row for each of Chipmunk's bodies and shapes, which each of them knows as its `row`."""

    def __init__(self, space: Any) -> None:
        self.space = space
        #: The centre is that of mass. Row 0 stands for no body.
        self.bodies = Rows(id=np.uintp, seat=np.intp, dynamic=bool, kinematic=bool, centre=complex)
        self.bodies.add(None)
        #: `middle` and `half` give a box round a part's points, which are within `reach` of the
        #: centre of mass. `depth` is how far the part may safely sink into another.
        self.parts = Rows(
            body=np.intp, middle=complex, half=complex, radius=float, reach=float, depth=float,
            category=np.uint32, mask=np.uint32, sensor=bool, heard=bool,
        )  # fmt: skip
        self._orders: dict[bytes, Array] = {}
        self._sizes: tuple[Array, Array, Array] | None = None

    def add_body(self, core: Any, body: Any) -> None:
        core.row = self.bodies.add(body)
        self.bodies.write(core.row, id=core.id, seat=body._place.seat)
        self._orders, self._sizes = {}, None

    def remove_body(self, core: Any) -> None:
        self.bodies.remove(core.row)
        self._orders, self._sizes = {}, None

    def add_part(self, part: Any, depth: float) -> None:
        xs, ys = zip(*part.piece.points, strict=True)
        low, high = complex(min(xs), min(ys)), complex(max(xs), max(ys))
        part.row = self.parts.add(part)
        self.parts.write(
            part.row, body=part.body.row, middle=(low + high) / 2, half=(high - low) / 2,
            radius=part.piece.radius, depth=depth,
        )  # fmt: skip
        self.measure(part)

    def measure(self, part: Any) -> None:
        """Note a part's reach, which changes with its body's centre of mass."""
        centre = complex(self.bodies["centre"][part.body.row])
        reach = max(abs(complex(*each) - centre) for each in part.piece.points)
        self.parts.write(part.row, reach=reach)
        self._sizes = None

    def remove_part(self, part: Any) -> None:
        self.parts.remove(part.row)
        self._sizes = None

    def holds(self, part: Any) -> bool:
        return self.parts.things[part.row] is part

    def sizes(self) -> tuple[Array, Array, Array]:
        """Return each body's least depth, its greatest reach, and that reach with the radius."""
        if self._sizes is None:
            count, parts = len(self.bodies.things), self.parts
            depth, reach, extent = np.full(count, np.inf), np.zeros(count), np.zeros(count)
            np.minimum.at(depth, parts["body"], parts["depth"])
            np.maximum.at(reach, parts["body"], parts["reach"])
            np.maximum.at(extent, parts["body"], parts["reach"] + parts["radius"])
            self._sizes = depth, reach, extent
        return self._sizes

    def read(self) -> Array:
        """Return the `STATE` of every body, by row."""
        buffer, fields = _batch()
        buffer.clear()
        pymunk().batch.get_space_bodies(self.space, fields, buffer)
        ids = buffer.int_buf()[:]
        if (order := self._orders.get(ids)) is None:
            order = self._orders[ids] = self._rows_of(np.frombuffer(ids, np.uintp))
        states = np.zeros((len(self.bodies.things), 6))
        states[order] = np.frombuffer(buffer.float_buf()).reshape(-1, 6)
        return states.view(STATE)[:, 0]

    def _rows_of(self, ids: Array) -> Array:
        known = self.bodies["id"]
        ranked = np.argsort(known)
        rows = ranked[np.searchsorted(known, ids, sorter=ranked) % len(known)]
        return np.where(known[rows] == ids, rows, 0)


@cache
def _batch() -> tuple[Any, Any]:
    """Return the one buffer that all worlds share, since pymunk never frees one."""
    batch = pymunk().batch
    of = batch.BodyFields
    return batch.Buffer(), of.BODY_ID | of.POSITION | of.ANGLE | of.VELOCITY | of.ANGULAR_VELOCITY
