"""Copy bodies, shapes and joints into Chipmunk's space. A step may only discard and watch."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from lunarcade.physics.body import Body, Kind
from lunarcade.physics.convex import local_hull
from lunarcade.physics.joints import Joint
from lunarcade.physics.ledger import Ledger
from lunarcade.physics.settings import ALL, pymunk
from lunarcade.physics.shapes import Shape

#: Collision types, by how much Python is told of a part's contacts: nothing; enough to mend those
#: on a seam; when they begin and end; before they are solved in each step; and after that too.
PLAIN, SEAMED, HEARD, WATCHED, FOLLOWED = range(5)

#: A shape that sinks into another by half its thickness may come out on the wrong side. Chipmunk
#: is trusted with this share of that depth.
SAFE_SHARE = 0.9
#: What stands for half the thickness of a line that has none.
_HAIR = 0.5


class Mirror:
    def __init__(self) -> None:
        self.space: Any = pymunk().Space()
        # A fifth of an overlap goes in each 1/120 s, so that a hard landing is not seen to sink.
        self.space.collision_bias = 0.8**120
        #: The collision type that listeners need of every shape that reports contacts.
        self.listening = PLAIN
        self.ledger = Ledger(self.space)
        #: Chipmunk's bodies, other than dynamic ones, that have come, gone or been changed.
        self.changed_scenery: set[Any] = set()
        #: The shapes whose parts have been replaced, or have changed their type.
        self.recast: dict[Shape, None] = {}
        self._watched: dict[Shape, None] = {}  # those that are only heard, but watched for now
        self._last = pymunk().Body(body_type=pymunk().Body.KINEMATIC)
        self._discarded: list[Any] = []
        self._levels: dict[Body, tuple[int, int]] = {}

    def step(self, seconds: float, when_moved: Callable[[], object] | None) -> None:
        """Make a step. `when_moved` is called once the bodies have moved, before they collide."""
        if when_moved is None:
            self.space.step(seconds)
            return
        # Chipmunk has no such hook, but it moves the newest body last.
        self._last.position_func = lambda core, dt: when_moved()
        self.space.add(self._last)
        try:
            self.space.step(seconds)
        finally:
            self.space.remove(self._last)
            self._last.position_func = lambda core, dt: None

    def watch(self, shapes: Iterable[Shape]) -> None:
        """Tell Python of shapes' contacts in each step, until `stop_watching`."""
        for shape in shapes:
            if shape._parts and shape._parts[0].collision_type == HEARD:
                self._watched[shape] = None
                _set_type(shape, WATCHED)

    def stop_watching(self) -> None:
        """Undo `watch`, but for the shapes that have a contact to be refused."""
        for shape in list(self._watched):
            if not any(touch.ignored or touch.skipped for touch in shape._touches.values()):
                del self._watched[shape]
                _set_type(shape, HEARD)

    def discard(self, owner: Shape | Joint) -> None:
        """Take a shape's or a joint's parts from it now, and out of the space at the next flush."""
        if isinstance(owner, Shape) and owner._parts:
            self.recast[owner] = None
            self._watched.pop(owner, None)
        self._discarded += owner._parts
        owner._parts = ()

    def flush(self) -> None:
        discarded, self._discarded = self._discarded, []
        self.space.remove(*discarded)
        for part in discarded:
            if isinstance(part, pymunk().Shape):
                self.ledger.remove_part(part)
                if part.is_tile:
                    self.changed_scenery.add(part.body)

    def take_out(self, body: Body) -> None:
        body._halt()
        if self._levels.pop(body, None) is not None:
            for shape in body._shapes:
                self.discard(shape)
            for joint in body._joints:
                self.discard(joint)
            self.flush()
            self.space.remove(body._core)
            self.ledger.remove_body(body._core)

    def update(self, body: Body) -> None:
        core, kind = body._core, getattr(pymunk().Body, body.kind.name)
        if core.body_type != kind:
            self.take_out(body)
            velocity = core.velocity, core.angular_velocity
            core.body_type, body._is_dynamic = kind, body.kind is Kind.DYNAMIC
            if body.kind is not Kind.STATIC:
                core.velocity, core.angular_velocity = velocity
        arriving, old_centre = body not in self._levels, core.center_of_gravity
        if body._is_dynamic:
            core.mass, moment, centre = body._weight()
            core.moment = math.inf if body.fixed_rotation else moment
            if core.center_of_gravity != centre:
                core.center_of_gravity = centre
                body._jump()
        elif arriving:
            core.center_of_gravity = 0, 0
        body._choose_integrator()
        if arriving:
            body._jump()
            self.space.add(core)
            self.ledger.add_body(core, body)
        if arriving or core.center_of_gravity != old_centre:
            at = complex(*core.center_of_gravity)
            self.ledger.bodies.write(core.row, dynamic=body._is_dynamic, centre=at)
            self.ledger.bodies.write(core.row, kinematic=body.kind is Kind.KINEMATIC)
            for part in (part for shape in body._shapes for part in shape._parts):
                self.ledger.measure(part)
        own = _level(body)
        levels = own, self.listening
        stale = body._stale_shapes if self._levels.get(body) == levels else body._shapes
        self._levels[body], body._stale_shapes = levels, {}
        for shape in stale:
            self._update_shape(shape, body, own)
        if stale and not body._is_dynamic:
            self.changed_scenery.add(core)

    def _build(self, shape: Shape, body: Body) -> None:
        parts = shape._parts = tuple(piece.build(body._core) for piece in shape._pieces())
        for part, piece in zip(parts, shape._pieces(), strict=True):
            part.model, part.piece, part.hull = shape, piece, None
            part.spread = max(math.hypot(*each) for each in piece.points)  # from the body's centre
        widths = (local_hull(part).half_width for part in parts if body.kind is not Kind.STATIC)
        depth = SAFE_SHARE * (max(widths, default=0) or _HAIR)
        self.space.add(*parts)
        for part in parts:
            self.ledger.add_part(part, depth)

    def _update_shape(self, shape: Shape, body: Body, level: int) -> None:
        pieces = shape._pieces()
        # As sets, so that a box which is mirrored keeps its contacts.
        outline = frozenset((frozenset(points), radius) for points, radius in pieces)
        if new := not shape._parts or outline != shape._built_from:
            self.discard(shape)
            self._build(shape, body)
            shape._built_from = outline
        # Chipmunk's filter lets through all that may collide or be reported. Python does the rest.
        reports = shape._report_mask()
        masks = (ALL, ALL) if shape.group > 0 else (shape.category, shape.collides_with | reports)
        if shape.one_way or shape.group or reports & ~shape.collides_with:
            level = max(level, WATCHED)
        if reports:
            level = max(level, self.listening)
        for part in shape._parts:
            part.sensor = shape.sensor
            part.is_tile = not (body._is_dynamic or shape.sensor) and len(part.piece.points) > 1
            part.friction, part.elasticity = shape.friction, shape.elasticity
            part.surface_velocity = shape.surface_velocity
            part.filter = pymunk().ShapeFilter(0, *masks)
            self.ledger.parts.write(
                part.row, category=masks[0], mask=masks[1], sensor=shape.sensor,
                heard=level >= HEARD,
            )  # fmt: skip
        if shape._parts and shape._parts[0].is_tile:
            level = SEAMED if level == PLAIN else max(level, WATCHED)
        if recast := not new and shape._parts[0].collision_type != level:
            self.recast[shape] = None
        self._watched.pop(shape, None)
        _set_type(shape, level)
        # Contacts that have begun already would not be heard of again.
        if recast or (body._world is not None and body._world.debug_draw):
            self.watch([shape])

    def update_joint(self, joint: Joint) -> None:
        bodies = joint.a, joint.b
        # A joint that can move neither body would divide by zero.
        free = any(b._is_dynamic and not (joint._only_turns and b.fixed_rotation) for b in bodies)
        if not (joint.enabled and free and all(body in self._levels for body in bodies)):
            self.discard(joint)
            return
        if (prepare := joint._before_acting) is not None:
            joint._before_acting = None
            prepare()
        if len(joint._parts) != joint._part_count():
            self.discard(joint)
            joint._parts = joint._build(joint.a._core, joint.b._core)
            self.space.add(*joint._parts)
        joint._tune(joint._parts[0])
        for part in joint._parts:
            part.max_force, part.collide_bodies = joint.max_force, joint.collide


def _level(body: Body) -> int:
    """Return the collision type that a body needs of all its shapes."""
    if body.on_post_solve:
        return FOLLOWED
    if body.on_pre_solve or (body._is_dynamic and body.walk_speed is not None):
        return WATCHED
    # The types decide which of two shapes comes first, and so on which a contact's points lie.
    upright = body._is_dynamic and body.fixed_rotation
    return HEARD if body.on_contact or body.on_separate or upright else PLAIN


def _set_type(shape: Shape, level: int) -> None:
    for part in shape._parts:
        part.collision_type = level
