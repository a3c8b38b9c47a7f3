"""Continuous collision detection: stop a fast body at what it would have passed through.

Chipmunk moves every body, and then looks for overlaps. Between the two, each fast body's path is
searched in order of time. The body is put back to the first thing that stops it, where Chipmunk
finds and solves the contact as it would any other. What the body only crosses is reported on the
way. A contact that Chipmunk would get right by itself is left alone.
"""

import cmath
import heapq
from collections import defaultdict
from typing import TYPE_CHECKING, Any

import numpy as np

from lunarcade.physics.body import Body, Kind
from lunarcade.physics.contacts import touch_of
from lunarcade.physics.convex import dot, local_hull
from lunarcade.physics.ledger import Array
from lunarcade.physics.mirror import HEARD, SAFE_SHARE
from lunarcade.physics.nearby import Nearby, Slides
from lunarcade.physics.paths import Approach, Path
from lunarcade.physics.tiles import CORNER

if TYPE_CHECKING:
    from lunarcade.physics.world import World

#: The cosine of the angle within which two normals give the same bounce.
_ALIKE = 0.99


class Sweep:
    """One step's search. `fast` is a mask of the bodies, and `slid` has moves of scenery by row."""

    def __init__(self, world: "World", fast: Array, slid: Slides, step: float) -> None:
        self._world, self._touches, self._ledger = world, world._touches, world._mirror.ledger
        self._solidity = world._touches.solidity
        self._fast, self._slid, self._step = fast, slid, step
        self._paths: dict[Body, Path] = {}
        self._held: dict[Body, None] = {}  # those that have been taken off their own paths
        self._partners: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        self._settled: set[tuple[int, int]] = set()
        # A pair waits in the queue to be timed, and then again, with its approach, to be met.
        self._queue: list[tuple[float, int, int]] = []
        self._timed: dict[tuple[int, int], tuple[float, Approach, bool]] = {}
        self._heard = False
        #: The pairs that have run into each other. The next step searches them however slow they
        #: are, since a heavy body takes several steps to stop, and drives a light one ahead of it.
        self.pressed: dict[tuple[Any, Any], None] = {}
        self._was_pressed = world._pressed

    def run(self) -> None:
        self._end = self._ledger.read()
        with np.errstate(all="ignore"):
            self._nearby = Nearby(self._ledger, self._end, self._slid, self._step)
            pairs = self._nearby.pairs(self._fast)
            self._queue = self._nearby.entries(*pairs) if len(pairs[0]) else []
        self._queue += [(0.0, a.row, b.row) for a, b in self._was_pressed]
        if not self._queue:
            return
        self._note(*pairs)
        heapq.heapify(self._queue)
        while self._queue:
            time, i, j = heapq.heappop(self._queue)
            if (i, j) in self._settled:
                continue
            if (timed := self._timed.get((i, j))) is None:
                self._time(i, j, time)
            elif timed[0] == time:
                del self._timed[i, j]
                if self._meet(*timed):
                    self._settled.add((i, j))
        if self._heard:
            self._world._shown = False
            self._world._show()

    def _note(self, firsts: Array, seconds: Array) -> None:
        owners, pairs = (
            self._ledger.parts["body"],
            zip(firsts.tolist(), seconds.tolist(), strict=True),
        )
        for pair, a, b in zip(
            pairs, owners[firsts].tolist(), owners[seconds].tolist(), strict=True
        ):
            self._partners[a].append(pair)
            self._partners[b].append(pair)

    def _path(self, body: Body) -> Path:
        if (path := self._paths.get(body)) is None:
            row, nearby = body._core.row, self._nearby
            columns = self._ledger.bodies["centre"], nearby.origins, nearby.shifts
            numbers = (each.item(row) for each in (*columns, nearby.angles, nearby.turns))
            path = self._paths[body] = Path(*numbers)
        return path

    def _approach(self, i: int, j: int) -> Approach | None:
        rows = self._ledger.parts
        parts = rows.things[i], rows.things[j]
        a, b = _bodies(parts)
        if a is None or b is None or not (self._is_swept(a) and self._is_swept(b)):
            return None
        depths = [rows["depth"].item(row) for row in (i, j)]
        own = [depth for depth, body in zip(depths, (a, b), strict=True) if body._is_dynamic]
        reaches = [rows["reach"].item(row) for row in (i, j)]
        paths = self._path(a), self._path(b)
        return Approach(parts, paths, reaches, min(own) if own else max(depths))

    def _is_swept(self, body: Body) -> bool:
        """False once a handler has removed a body, or put it somewhere else."""
        return not self._heard or (body._is_present() and body not in self._world._unindexed)

    def _time(self, i: int, j: int, now: float) -> None:
        """Queue the moment at which a pair needs attention, if there is one."""
        near = self._approach(i, j)
        if near is None or self._solidity.are_joined(*near.parts):
            return
        pressed = near.parts in self._was_pressed
        if not abs(near.shift) + near.sway > (near.skin if pressed else near.depth):
            return
        start = max(path.since for path in near.paths)
        fresh = near.gap(now)[0] >= 0 or near.gap(start)[0] >= 0
        if fresh:
            time = near.touch(now if near.gap(now)[0] >= 0 else start)
        elif self._solidity.may_collide(*near.parts):
            time = self._time_sinking(near, now, pressed)
        else:
            time = None if touch_of(*near.parts) else now
        if time is not None:
            self._timed[i, j] = time, near, fresh
            heapq.heappush(self._queue, (time, i, j))

    def _time_sinking(self, near: Approach, now: float, pressed: bool) -> float | None:
        """Return when to stop two parts that overlap already, if they would sink too far."""
        overlap = -near.gap(now)[0]
        if overlap > near.depth / SAFE_SHARE and not pressed:
            return None  # one was put inside the other, like a bullet in its gun
        if near.sink(now, overlap + near.skin) is None:
            return None
        self.pressed[near.parts] = None
        if overlap > near.depth:
            return now
        if near.sink(now, near.depth) is None:
            return None
        return near.sink(now, max(near.depth / 2, overlap + near.skin))

    def _meet(self, time: float, near: Approach, fresh: bool) -> bool:
        """Deal with two parts that have come together. Return whether that is the end of them."""
        a, b = _bodies(near.parts)
        if a is None or b is None or not (self._is_swept(a) and self._is_swept(b)):
            return True
        heard = max(part.collision_type for part in near.parts) >= HEARD
        if fresh and heard and self._have_parted(near, time):
            self._hear(near, time, self._touches.end)
            return self._meet(time, near, fresh)
        solid = self._solidity.may_collide(*near.parts)
        if not solid and near.gap(1)[0] < 0:
            return False
        if solid:
            self.pressed[near.parts] = None
        if solid and fresh and not self._is_missed(near, time):
            return False
        if heard:
            velocities = a._core.velocity, b._core.velocity
            solid &= self._hear(near, time, self._touches.meet_early)
            for body, velocity in zip((a, b), velocities, strict=True):
                changed = body._core.velocity != velocity or body.kind is not Kind.DYNAMIC
                if body._is_dynamic and (changed or not body._is_present()):
                    self._divert(body, self._path(body).stopped(time))
        if solid:
            self._hold(a, b, time, fresh)
        return True

    def _is_missed(self, near: Approach, time: float) -> bool:
        """Whether Chipmunk, which sees only the step's end, would get a new contact wrong."""
        if near.sink(time, near.depth) is not None:
            return True
        # The second is the wall, and a tile is known only where it ends the step.
        if not near.parts[0].model._body._is_dynamic:
            near = near.reversed()
        (mover, wall), (own, path) = near.parts, near.paths
        turn = cmath.rect(1, path.turn * (1 - time))
        normal, goes_on, seamed = near.gap(time)[1] * turn, False, False
        if wall.is_tile and (tile := self._solidity.seams.tile(wall)) is not None:
            hull = local_hull(mover).placed(*own.pushed(time, path, True).pose(1))
            counts = self._solidity.solid_for(mover)
            if (index := tile.face_met(hull, normal, counts)) is None:
                return False
            if index != CORNER:
                face = tile.face(index)
                normal, seamed = face.normal, any(face.sequels)
                goes_on = tile.goes_on(index, dot(near.shift, face.along) > 0, counts)
        sunk, sinks = -near.gap_along(time, normal / turn), -near.gap_along(1, normal)
        gap, last_normal = near.gap(1)
        if goes_on or (seamed and gap < 0):
            return sinks > max(near.depth, sunk + near.skin)
        return sinks > sunk + near.skin and not (gap < 0 and dot(normal, last_normal) > _ALIKE)

    def _have_parted(self, near: Approach, time: float) -> bool:
        """Whether two shapes that touched in the last step have been well apart since."""
        if not self._touches.is_left_over(*near.parts):
            return False
        shapes, things = {part.model for part in near.parts}, self._ledger.parts.things
        others = (
            self._approach(i, j)
            for i, j in self._partners[near.parts[0].body.row]
            if {things[i].model, things[j].model} == shapes
        )
        return all(each is None or each.gap(time / 2)[0] > each.depth for each in others)

    def _hear(self, near: Approach, time: float, tell: Any) -> bool:
        """Call the game's handlers with the two bodies where they are at a time."""
        world = self._world
        moved = [
            (part.model._body, part)
            for part, path in zip(near.parts, near.paths, strict=True)
            if path.moves
        ]
        for body, _ in moved:
            _place(body, *self._path(body).pose(time))
        for part in near.parts:
            part.cache_bb()
        world._shown = False
        outcome = bool(tell(*near.parts))
        if world._shown:
            self._heard = True
            world._follow_nodes()
        for body, part in moved:
            if body not in world._unindexed:
                row = body._core.row
                end = self._end["position"].item(row), self._end["angle"].item(row)
                _place(body, *(self._paths[body].pose(1) if body in self._held else end))
                part.cache_bb()
        return outcome

    def _hold(self, a: Body, b: Body, time: float, fresh: bool) -> None:
        """Keep two bodies as they are at a time. One that cannot be stopped takes the other on."""
        for leader, body in (b, a) if a._is_dynamic else (a, b), (a, b):
            path = self._path(leader)
            if not leader._is_dynamic or (leader in self._held and path.moves):
                if fresh and not path.moves:
                    self._undo_fall(body, time)
                self._divert(body, self._path(body).pushed(time, path, not body.fixed_rotation))
                return
        for body in a, b:
            if fresh:
                self._undo_fall(body, time)
            self._divert(body, self._path(body).stopped(time))

    def _undo_fall(self, body: Body, time: float) -> None:
        """Take back gravity's share of the time that a body loses, or bounces would gain height."""
        fall = complex(*self._world.gravity) * (body.gravity_scale * (1 - time) * self._step)
        if fall and body not in self._held:
            velocity = complex(*body._core.velocity)
            velocity -= fall * min(abs((velocity / fall).real), 1)
            body._core.velocity = velocity.real, velocity.imag

    def _divert(self, body: Body, path: Path) -> None:
        """Put a body on a new path, and have its pairs timed again."""
        if body in self._world._unindexed or not (path.moves or self._path(body).moves):
            return
        core = body._core
        self._paths[body], self._held[body] = path, None
        _place(body, *path.pose(1))
        if path.moves:
            chosen = np.arange(len(self._fast)) == core.row
            slack = abs(path.shift) + abs(path.arm) * min(abs(path.swing), 2)
            with np.errstate(all="ignore"):
                self._note(*self._nearby.pairs(chosen, slack))
        for i, j in self._partners[core.row]:
            self._timed.pop((i, j), None)
            heapq.heappush(self._queue, (path.since, i, j))


def _bodies(parts: tuple[Any, Any]) -> list[Body | None]:
    """Return the parts' bodies, or None for a part that a handler has taken off its body."""
    return [
        part.model._body if part.model._parts and part.model._body._core is part.body else None
        for part in parts
    ]


def _place(body: Body, position: complex, angle: float) -> None:
    body._core.angle = angle
    body._core.position = position.real, position.imag
