"""Keep track of which pieces of scenery touch, and mend the contacts that fall on their seams."""

from typing import TYPE_CHECKING, Any

import numpy as np

from lunarcade.physics.contacts import sliding
from lunarcade.physics.convex import hull_of
from lunarcade.physics.ledger import Array
from lunarcade.physics.mirror import PLAIN, SEAMED
from lunarcade.physics.settings import pymunk
from lunarcade.physics.tiles import CORNER, FLUSH, Bearing, Counts, Tile

if TYPE_CHECKING:
    from lunarcade.physics.mirror import Mirror

#: A tile that nothing has touched for about this many steps is forgotten.
_MEMORY = 256


class Seams:
    """A tile is looked at when something first touches it, so a large map costs nothing."""

    def __init__(self, mirror: "Mirror") -> None:
        self._mirror = mirror
        self._tiles: dict[Any, Tile] = {}
        self._cores: dict[Any, set[Any]] = {}  # the bodies of each tile and its neighbours
        self._boxes: dict[Any, tuple[float, ...]] = {}
        self._box_array: Array | None = None
        self._used: set[Any] = set()
        self._steps = 0

    def start_step(self, states: Array, travel: Array) -> None:
        """Forget the tiles near scenery that has changed, or that moves in this step."""
        mirror, ledger = self._mirror, self._mirror.ledger
        changed, mirror.changed_scenery = mirror.changed_scenery, set()
        if not self._tiles:
            return
        self._steps += 1
        if self._steps % _MEMORY == 0:
            self._forget([part for part in self._tiles if part not in self._used])
            self._used = set()
        moving = ((travel > 0) & ~ledger.bodies["dynamic"]).nonzero()[0].tolist()
        changed.update(ledger.bodies.things[row]._core for row in moving)
        if not changed:
            return
        self._forget([part for part, cores in self._cores.items() if not cores.isdisjoint(changed)])
        rows = [core.row for core in changed if core.space is mirror.space]
        if rows and self._tiles:
            if self._box_array is None:
                self._box_array = np.array(list(self._boxes.values())).T[:, :, None]
            left, bottom, right, top = self._box_array
            at, reach = states["position"][rows], ledger.sizes()[2][rows] + travel[rows]
            near = (left <= at.real + reach) & (at.real - reach <= right)
            near &= (bottom <= at.imag + reach) & (at.imag - reach <= top)
            parts = list(self._tiles)
            self._forget([parts[index] for index in near.any(axis=1).nonzero()[0]])

    def tile(self, part: Any) -> Tile | None:
        """Return a part of the scenery among its neighbours, unless it has none."""
        if (tile := self._tiles.get(part)) is None:
            tile = self._survey(part)
        self._used.add(part)
        return tile if tile.neighbours else None

    def _survey(self, part: Any) -> Tile:
        library, (left, bottom, right, top) = pymunk(), part.bb
        box = left - FLUSH, bottom - FLUSH, right + FLUSH, top + FLUSH
        near = self._mirror.space.bb_query(library.BB(*box), library.ShapeFilter())
        others = [each for each in near if each is not part and each.is_tile and part.is_tile]
        others.sort(key=lambda each: each.row)
        tile = Tile(part, hull_of(part), [(each, hull_of(each)) for each in others])
        self._tiles[part], self._boxes[part], self._box_array = tile, box, None
        self._cores[part] = {each.body for each in (part, *others)}
        if not others and part.collision_type == SEAMED:
            part.collision_type = PLAIN
        return tile

    def _forget(self, parts: list[Any]) -> None:
        for part in parts:
            del self._tiles[part], self._cores[part], self._boxes[part]
            self._used.discard(part)
            self._box_array = None
            if part.is_tile and part.collision_type == PLAIN:
                part.collision_type = SEAMED


def judge(tile: Tile, mover: Any, normal: complex, counts: Counts) -> Bearing | bool:
    """Return what takes the place of a contact with a tile, or else whether the contact is real."""
    hull = hull_of(mover)
    face = tile.face_met(hull, normal, counts)
    if face is None or face == CORNER:
        return face == CORNER
    return tile.bearing(face, hull, normal, counts)


def mend(arbiter: Any, bearing: Bearing, sign: int) -> None:
    """Give a contact a new normal and point. `sign` is 1 if the tile is its first shape."""
    found, normal = arbiter.contact_point_set, bearing.normal * sign
    ends = (bearing.point, bearing.point - bearing.normal * bearing.depth)[::sign]
    found.normal = pymunk().Vec2d(normal.real, normal.imag)
    for each in found.points:
        each.point_a, each.point_b = (pymunk().Vec2d(at.real, at.imag) for at in ends)
    arbiter.contact_point_set = found
    first, second = arbiter.shapes
    arbiter.surface_velocity = sliding(first, second, normal)


def unload(arbiter: Any) -> None:
    """Have a contact push nothing in this step. With no normal, it has no way to push."""
    found = arbiter.contact_point_set
    found.normal = 0, 0
    arbiter.contact_point_set = found
