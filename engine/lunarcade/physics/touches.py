"""Follow which shapes touch, decide whether they collide, and call the game's handlers.

Chipmunk's begin and separate callbacks are not used. It would call them once for each piece of a
shape, whenever a shape is rebuilt, and from the garbage collector. Both are found from which
pairs reach pre-solve in each step.
"""

from itertools import chain
from typing import TYPE_CHECKING, Any

from lunarcade.core.geometry import Vec2
from lunarcade.physics import footing, seams
from lunarcade.physics.body import Body
from lunarcade.physics.contacts import Contact, ContactListener, Overlap, ShapeTouch
from lunarcade.physics.mirror import FOLLOWED, PLAIN, SEAMED, WATCHED
from lunarcade.physics.settings import pymunk
from lunarcade.physics.shapes import Shape
from lunarcade.physics.tiles import CORNER, Bearing, Counts

if TYPE_CHECKING:
    from lunarcade.physics.world import World


class Touches:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.current: dict[tuple[Shape, Shape], ShapeTouch] = {}
        self._step = 0
        self._solved: list[ShapeTouch] = []
        # The one-way parts that have stopped others, with those others, in this step and the last.
        self._landed: set[tuple[Any, Any]] = set()
        self._had_landed = self._landed
        self.seams = seams.Seams(world._mirror)
        self._listeners: list[ContactListener] = []
        world._mirror.space.add_collision_handler(SEAMED, PLAIN).pre_solve = self._pre_solve_seam
        for level in WATCHED, FOLLOWED:
            for other in range(level + 1):
                handler = world._mirror.space.add_collision_handler(level, other)
                handler.pre_solve = self._pre_solve
                if level == FOLLOWED:
                    handler.post_solve = self._post_solve

    def find_listeners(self) -> int:
        """Note who listens to this world now, and return the collision type that they need."""
        scene = self._world._scene
        director = scene._stage_director if scene is not None else None
        self._listeners = [
            listener
            for listener in (director.events._listeners(ContactListener) if director else ())
            if listener._node is None or listener._node._stage_root is scene
        ]
        if any("post_solve" in listener._callbacks for listener in self._listeners):
            return FOLLOWED
        return WATCHED if self._listeners else PLAIN

    def close(self) -> None:
        """Let go of game code now. Chipmunk's space holds this object until it is collected."""
        self._listeners, self.current = [], {}

    def start_step(self) -> None:
        self._step += 1
        self._had_landed, self._landed = self._landed, set()

    def finish_step(self) -> None:
        solved, self._solved = self._solved, []
        for touch in solved:
            self._tell(touch, "post_solve")
        self.part()

    def part(self) -> None:
        """End the touches that the last step did not find, or that have lost a shape."""
        for key, touch in list(self.current.items()):
            if touch.step != self._step or not touch.is_present():
                del self.current[key]
                self._tell(touch, "separate")

    def drop_through(self, body: Body) -> None:
        for touch in self.current.values():
            if body in touch.bodies and touch.shapes[touch.bodies[0] is body].one_way:
                touch.ignored = touch.dropped = True

    def between(self, first: Any, second: Any) -> ShapeTouch | None:
        """Return the touch of two parts' shapes."""
        return self._find(first.model, second.model)[0]

    def is_left_over(self, first: Any, second: Any) -> bool:
        """Whether two parts' shapes touched in the last step, and have yet to in this one."""
        touch = self.between(first, second)
        return touch is not None and touch.step != self._step

    def end(self, first: Any, second: Any) -> None:
        """Have two parts' shapes part now."""
        if (touch := self.between(first, second)) is not None:
            del self.current[touch.shapes]
            self._tell(touch, "separate")

    def are_joined(self, first: Any, second: Any) -> bool:
        """Whether a joint keeps two parts from meeting."""
        a, b = first.model._body, second.model._body
        return any(joint in b._joints and joint._parts and not joint.collide for joint in a._joints)

    def may_collide(self, first: Any, second: Any) -> bool:
        """Whether two parts stop each other, unless a handler says otherwise."""
        a, b = first.model, second.model
        if a.sensor or b.sensor or not (_is_attached(first) and _is_attached(second)):
            return False
        return bool((a._body._is_dynamic or b._body._is_dynamic) and a._collides(b))

    def solid_for(self, mover: Any) -> Counts:
        """Return a test of whether a part stops `mover`, as far as is known."""
        known: dict[Any, bool] = {}

        def counts(part: Any) -> bool:
            if (solid := known.get(part)) is None:
                solid = known[part] = self._stops(part, mover) and (
                    not part.model.one_way
                    or (part, mover) in self._had_landed
                    or footing.is_over(part, mover)
                )
            return solid

        return counts

    def meet_early(self, *parts: Any) -> bool:
        """Meet two parts that a fast body has brought together. Return whether they collide."""
        # In the order that Chipmunk would give them.
        first, second = sorted(
            parts, key=lambda p: (-p.collision_type, min(len(p.piece.points), 3))
        )
        overlap = Overlap(first, second)
        if not overlap.contact_point_set.points:
            return self._stops(first, second)
        return self._is_right_side(first, second, overlap) and self._follow(first, second, overlap)

    def pressing_on(self, body: Body) -> list[tuple[Any, complex]]:
        """Return the parts that push a body in the step that is under way, and their normals."""
        found, space = [], self._world._mirror.space
        for own in (part for shape in body._shapes for part in shape._parts):
            for part in space.bb_query(own.cache_bb(), pymunk().ShapeFilter()):
                if part.body is own.body or not self._stops(part, own):
                    continue
                part.cache_bb()
                overlap = Overlap(part, own)
                if (
                    overlap.contact_point_set.points
                    and not self.are_joined(part, own)
                    and self._judge(part, own, overlap)
                    and self._is_right_side(part, own, overlap)
                ):
                    found.append((part, complex(*overlap.normal)))
        return found

    def _stops(self, part: Any, other: Any) -> bool:
        if not (self.may_collide(part, other) and part.model._body._is_present()):
            return False
        touch = self.between(part, other)
        return touch is None or not (touch.ignored or touch.skipped)

    def _find(self, a: Shape, b: Shape) -> tuple[ShapeTouch | None, int]:
        if (touch := self.current.get((b, a))) is not None:
            return touch, -1
        return self.current.get((a, b)), 1

    def _pre_solve(self, arbiter: Any, space: Any, data: Any) -> bool:
        # An exception must not reach cffi, which would print it and carry on.
        return bool(self._world._faults.call(self._meet, arbiter))

    def _pre_solve_seam(self, arbiter: Any, space: Any, data: Any) -> bool:
        return bool(self._world._faults.call(self._meet_unheard, arbiter))

    def _meet_unheard(self, arbiter: Any) -> bool:
        first, second = arbiter.shapes
        verdict = self._judge(first, second, arbiter)
        if isinstance(verdict, Bearing) and not verdict.loaded:
            seams.unload(arbiter)
        return bool(verdict)

    def _meet(self, arbiter: Any) -> bool:
        first, second = arbiter.shapes
        if not (_is_attached(first) and _is_attached(second)):
            return False
        verdict = self._judge(first, second, arbiter)
        if not (verdict and self._is_right_side(first, second, arbiter)):
            return False
        collides = self._follow(first, second, arbiter)
        if isinstance(verdict, Bearing) and not verdict.loaded:
            seams.unload(arbiter)
        return collides

    def _follow(self, first: Any, second: Any, arbiter: Any) -> bool:
        """Begin or go on with the touch of two parts' shapes. Return whether they collide."""
        a, b = first.model, second.model
        touch, sign = self._find(a, b)
        if touch is None:
            touch = ShapeTouch(a, b)
            if (a.one_way or b.one_way) and self._is_dropping(first, second):
                touch.ignored = touch.dropped = True
        if not touch.is_present():
            return False
        if touch.step != self._step:
            new, touch.step = touch.step < 0, self._step
            touch.skipped = touch.adjusted = False
            if new:
                self.current[a, b] = touch
            if new or self._is_heard(touch, "pre_solve"):
                self._ask(touch, arbiter, sign, new)
            elif self._world.debug_draw:
                touch.read(arbiter, sign)
        if touch.adjusted:
            arbiter.friction, arbiter.restitution = touch.friction, touch.elasticity
            arbiter.surface_velocity = touch.surface_velocity * sign
        if touch.bodies[0].walk_speed is not None or touch.bodies[1].walk_speed is not None:
            arbiter.friction = 0  # or a walker would cling to walls
        return not (touch.ignored or touch.skipped) and a._collides(b) and touch.is_present()

    def _ask(self, touch: ShapeTouch, arbiter: Any, sign: int, new: bool) -> None:
        touch.read(arbiter, sign)
        touch.open = True
        if new:
            self._tell(touch, "contact")
        if not touch.ignored:
            self._tell(touch, "pre_solve")
        touch.open = False

    def _judge(self, first: Any, second: Any, arbiter: Any) -> Bearing | bool:
        """Mend a contact that is on a seam. Return False if there is nothing there to meet."""
        if first.is_tile == second.is_tile:
            return True
        part, mover, sign = (first, second, 1) if first.is_tile else (second, first, -1)
        if (tile := self.seams.tile(part)) is None or not self.may_collide(part, mover):
            return True
        verdict = seams.judge(tile, mover, complex(*arbiter.normal) * sign, self.solid_for(mover))
        if isinstance(verdict, Bearing):
            seams.mend(arbiter, verdict, sign)
        return verdict

    def _is_right_side(self, first: Any, second: Any, arbiter: Any) -> bool:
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

    def _is_dropping(self, first: Any, second: Any) -> bool:
        """Whether one part is dropping through a platform that the other carries on."""
        return any(
            (touch := self.between(part, other)) is not None and touch.dropped
            for platform, other in ((first, second), (second, first))
            if platform.model.one_way
            for part in self._with_sequels(platform)
        )

    def _post_solve(self, arbiter: Any, space: Any, data: Any) -> None:
        self._world._faults.call(self._note_impulse, arbiter)

    def _note_impulse(self, arbiter: Any) -> None:
        first, second = arbiter.shapes
        touch, sign = self._find(first.model, second.model)
        if touch is not None and self._is_heard(touch, "post_solve"):
            if touch.solved_step != self._step:
                touch.solved_step, touch.impulse = self._step, Vec2(0, 0)
                touch.read(arbiter, sign)
                self._solved.append(touch)
            touch.impulse += Vec2(*arbiter.total_impulse) * sign

    def _is_heard(self, touch: ShapeTouch, phase: str) -> bool:
        name, (a, b) = f"on_{phase}", touch.bodies
        return touch.reported and bool(
            getattr(a, name)
            or getattr(b, name)
            or any(phase in listener._callbacks for listener in self._listeners)
        )

    def _tell(self, touch: ShapeTouch, phase: str) -> None:
        """Call the two bodies' handlers, and then the listeners."""
        world = self._world
        if (
            not self._is_heard(touch, phase)
            or world._scene is None
            or not world._scene._stage_director
        ):
            return
        # Both sides hear of a meeting, even if the first to hear removes one of them.
        if phase.endswith("solve") and not touch.is_present():
            return
        world._show()
        for side, body in enumerate(touch.bodies):
            handler = getattr(body, f"on_{phase}")
            if handler is not None and (phase == "contact" or body._is_present()):
                world._faults.call(handler, Contact(touch, side))
        world._scene._stage_director.events._dispatch(
            self._listeners, phase, Contact(touch), world._faults
        )


def _ends(point: Any) -> tuple[Any, Any]:
    return point.point_a, point.point_b


def _is_attached(part: Any) -> bool:
    """False if a handler has taken the part's shape off its body, earlier in this step."""
    body = part.model._body
    return body is not None and body._core is part.body
