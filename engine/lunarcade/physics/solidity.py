"""Decide whether two parts stop each other: filters, joints, one-way shapes and seams."""

from itertools import chain
from typing import Any

from lunarcade.physics import footing, seams
from lunarcade.physics.body import Body
from lunarcade.physics.contacts import Overlap, touch_of
from lunarcade.physics.mirror import Mirror
from lunarcade.physics.settings import pymunk
from lunarcade.physics.tiles import CORNER, Bearing, Counts


class Solidity:
    def __init__(self, mirror: Mirror) -> None:
        self._space = mirror.space
        self.seams = seams.Seams(mirror)
        # The one-way parts that have stopped others, with those others, in this step and the last.
        self._landed: set[tuple[Any, Any]] = set()
        self._had_landed = self._landed

    def start_step(self) -> None:
        self._had_landed, self._landed = self._landed, set()

    def are_joined(self, first: Any, second: Any) -> bool:
        """Whether a joint keeps two parts from meeting."""
        a, b = first.model._body, second.model._body
        return any(joint in b._joints and joint._parts and not joint.collide for joint in a._joints)

    def may_collide(self, first: Any, second: Any) -> bool:
        """Whether two parts stop each other, unless a handler says otherwise."""
        a, b = first.model, second.model
        if a.sensor or b.sensor or not (is_attached(first) and is_attached(second)):
            return False
        return bool((a._body._is_dynamic or b._body._is_dynamic) and a._collides(b))

    def solid_for(self, mover: Any) -> Counts:
        """Return a test of whether a part stops `mover`, as far as is known."""
        known: dict[Any, bool] = {}

        def counts(part: Any) -> bool:
            if (solid := known.get(part)) is None:
                solid = known[part] = self.stops(part, mover) and (
                    not part.model.one_way
                    or (part, mover) in self._had_landed
                    or footing.is_over(part, mover)
                )
            return solid

        return counts

    def pressing_on(self, body: Body) -> list[tuple[Any, complex]]:
        """Return the parts that push a body in the step that is under way, and their normals."""
        found, space = [], self._space
        for own in (part for shape in body._shapes for part in shape._parts):
            for part in space.bb_query(own.cache_bb(), pymunk().ShapeFilter()):
                if part.body is own.body or not self.stops(part, own):
                    continue
                part.cache_bb()
                overlap = Overlap(part, own)
                if (
                    overlap.contact_point_set.points
                    and not self.are_joined(part, own)
                    and self.judge(part, own, overlap)
                    and self.is_right_side(part, own, overlap)
                ):
                    found.append((part, complex(*overlap.normal)))
        return found

    def stops(self, part: Any, other: Any) -> bool:
        if not (self.may_collide(part, other) and part.model._body._is_present()):
            return False
        touch = touch_of(part, other)
        return touch is None or not (touch.ignored or touch.skipped)

    def judge(self, first: Any, second: Any, arbiter: Any) -> Bearing | bool:
        """Mend a contact that is on a seam. Return False if there is nothing there to meet."""
        if first.is_tile == second.is_tile:
            return True
        part, mover, sign = (first, second, 1) if first.is_tile else (second, first, -1)
        tile = self.seams.tile(part)
        if tile is None or tile.is_far_from_seams(mover) or not self.may_collide(part, mover):
            return True
        verdict = seams.judge(tile, mover, complex(*arbiter.normal) * sign, self.solid_for(mover))
        if isinstance(verdict, Bearing):
            seams.mend(arbiter, verdict, sign)
        return verdict

    def is_right_side(self, first: Any, second: Any, arbiter: Any) -> bool:
        """False for the wrong side of a one-way shape."""
        for platform, other, sign in (first, second, 1), (second, first, -1):
            if platform.model.one_way and not (platform.model.sensor or other.model.sensor):
                found = arbiter.contact_point_set
                depth = max((a - b).dot(found.normal) for a, b in map(_ends, found.points))
                normal = complex(*found.normal) * sign
                held = any(
                    (part, other) in self._had_landed for part in self._with_sequels(platform)
                )
                if not footing.lands_on(platform, other, normal, depth, held):
                    return False
                self._landed.add((platform, other))
        return True

    def _with_sequels(self, platform: Any) -> list[Any]:
        """Return a one-way part and those that carry its top on."""
        tile = self.seams.tile(platform) if platform.is_tile else None
        if tile is None or (face := tile.face_along(footing.top(platform))) == CORNER:
            return [platform]
        return [platform, *(part for part, _ in chain(*tile.face(face).sequels))]

    def is_dropping(self, first: Any, second: Any) -> bool:
        """Whether one part is dropping through a platform that the other carries on."""
        return any(
            (touch := touch_of(part, other)) is not None and touch.dropped
            for platform, other in ((first, second), (second, first))
            if platform.model.one_way
            for part in self._with_sequels(platform)
        )


def _ends(point: Any) -> tuple[Any, Any]:
    return point.point_a, point.point_b


def is_attached(part: Any) -> bool:
    """False if a handler has taken the part's shape off its body, earlier in this step."""
    body = part.model._body
    return body is not None and body._core is part.body
