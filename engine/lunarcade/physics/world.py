"""A scene's physics: when it steps, which bodies are in it, and what is where."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from lunarcade.core import lifecycle
from lunarcade.core.attachments import Attachment, LateRank
from lunarcade.core.errors import Faults
from lunarcade.core.geometry import Pair, Vec2
from lunarcade.core.node import Node
from lunarcade.core.scene import Scene
from lunarcade.physics.body import Body, Kind, body_of
from lunarcade.physics.debug_draw import Drawing, Overlay
from lunarcade.physics.joints import Joint
from lunarcade.physics.mirror import Mirror
from lunarcade.physics.nearby import Slides
from lunarcade.physics.placement import Frames
from lunarcade.physics.roster import Roster
from lunarcade.physics.settings import (
    ALL,
    LARGEST,
    Adjustable,
    PhysicsError,
    bits,
    callback,
    not_negative,
    number,
    point,
    pymunk,
    setting,
    switch,
)
from lunarcade.physics.shapes import Box, Shape
from lunarcade.physics.sweep import Sweep
from lunarcade.physics.touches import Touches

#: Time beyond this many steps in one frame is dropped, so that a slow frame makes no slower one.
MAX_STEPS = 240


def _rate(value: Any, what: str) -> float:
    if not 1 <= (checked := number(value, what)) <= 10_000:
        raise PhysicsError(f"{what} must be from 1 to 10,000; got {value!r}")
    return checked


def _drawing(value: Any, what: str) -> Drawing:
    return value if isinstance(value, Drawing) else Drawing.ALL if value else Drawing.NONE


class Hit(NamedTuple):
    """Where a ray meets a shape."""

    shape: Shape
    body: Body
    point: Vec2
    normal: Vec2
    fraction: float  # of the way from the ray's start to its end


class World(Adjustable, Attachment):
    """Gives a scene physics. It steps after the frame's updates, on the scene's time.

    The settings can be given to the constructor.
    """

    #: In design units per second per second.
    gravity = setting(point, Vec2(0, -980))
    steps_per_second = setting(_rate, 120.0)
    #: How fast its time runs, on top of the scene's.
    time_scale = setting(not_negative, 1.0)
    #: If this is False, only `advance` moves it.
    automatic = setting(switch, True)
    #: Called with the step's length before each step, for what must not depend on frame times.
    on_step = setting(callback("dt"), None)
    #: Whether shapes, joints and the contacts that reach Python are drawn over the scene.
    debug_draw = setting(_drawing, Drawing.NONE)

    _late_rank = LateRank.PHYSICS
    _scene: Scene | None = None
    _overlay: Overlay | None = None
    _locked = _advancing = False  # while Chipmunk steps, and while any game code may be called
    _stepping = False  # from a frame's first step to the end of its last
    _shown = True  # whether the nodes are where the bodies are
    _owed = 0.0  # seconds that have passed and not been stepped; below 0 if it is ahead
    _frames = 0  # in which time has passed
    _before_frame: Callable[[], object] | None = None
    _after_frame: Callable[[], object] | None = None

    def __init__(self, scene: Scene, **settings: Any) -> None:
        if not isinstance(scene, Scene):
            raise PhysicsError(f"a world belongs to a scene, as in World(self); got {scene!r}")
        if scene._simulated_world is not None:
            raise PhysicsError(f"{scene!r} has a world already; get it with physics.world_of")
        self._adjust(settings)
        self._scene = scene
        self._faults = Faults()
        self._bodies: dict[Body, None] = {}
        self._stale: dict[Body, None] = {}  # those that Chipmunk's copy may not match
        self._driven: dict[Body, None] = {}  # those that need something done before a step
        self._unindexed: dict[Body, None] = {}  # those that have jumped since the last step
        self._slid: Slides = {}
        self._pressed: dict[tuple[Any, Any], None] = {}
        self._roster = Roster()
        self._mirror = Mirror()
        self._touches = Touches(self)
        scene._simulated_world = self
        scene._take_attachment(self)
        self._changed()

    @property
    def scene(self) -> Scene | None:
        return self._scene

    @property
    def bodies(self) -> tuple[Body, ...]:
        """The bodies of the scene's nodes, in the order they arrived."""
        self._gather()
        return tuple(body for body in self._bodies if body.world is self)

    @property
    def joints(self) -> tuple[Joint, ...]:
        return tuple(dict.fromkeys(joint for body in self.bodies for joint in body._joints))

    def advance(self, seconds: float) -> None:
        """Let time pass now, in whole steps. What is left over counts towards the next."""
        self._advance(seconds, math.inf)

    def _advance(self, seconds: float, most_steps: float) -> None:
        seconds, step = not_negative(seconds, "the time"), 1 / self.steps_per_second
        self._owed += seconds
        # Keeping to the frame's own count while that is nearly right stops a steady frame rate,
        # with a little jitter, from making one step and then three.
        steps = round(seconds / step)
        if abs(self._owed - steps * step) > 0.75 * step:
            steps = max(round(self._owed / step), 0)
        self._owed -= steps * step
        self._run(seconds, int(min(steps, most_steps)), step)

    def ray_cast(
        self, start: Pair, end: Pair, *, radius: float = 0, mask: int = ALL,
        ignore: Body | None = None,
    ) -> Hit | None:  # fmt: skip
        """Return the first thing on a line, other than a sensor or the body to `ignore`."""
        hits = self.ray_cast_all(start, end, radius=radius, mask=mask)
        return next((h for h in hits if h.body is not ignore and not h.shape.sensor), None)

    def ray_cast_all(
        self, start: Pair, end: Pair, *, radius: float = 0, mask: int = ALL
    ) -> list[Hit]:
        """Return every shape on a line, nearest first, whose category has a bit of `mask`."""
        ray = point(start, "a start"), point(end, "an end"), not_negative(radius, "a radius")
        found = sorted(self._searchable().segment_query(*ray, _any()), key=lambda hit: hit.alpha)
        wanted = set(self._wanted((hit.shape for hit in found), mask))
        hits = []
        for part, at, normal, fraction in found:
            if (shape := part.model) in wanted:
                wanted.remove(shape)
                hits.append(Hit(shape, shape._body, Vec2(*at), Vec2(*normal), fraction))
        return hits

    def shapes_at(self, at: Pair, *, radius: float = 0, mask: int = ALL) -> list[Shape]:
        """Return the shapes that cover a point or come within `radius` of it, nearest first."""
        reach = point(at, "a point"), not_negative(radius, "a radius")
        found = sorted(self._searchable().point_query(*reach, _any()), key=lambda hit: hit.distance)
        return self._wanted((hit.shape for hit in found), mask)

    def shapes_in(self, rect: Pair, *, mask: int = ALL) -> list[Shape]:
        """Return the shapes that overlap a rectangle, given as (x, y, width, height)."""
        probe = Box.of_rect(rect)._pieces()[0].build(pymunk().Body())
        near = self._searchable().bb_query(probe.cache_bb(), _any())
        # Space.shape_query would miss what its filters and sensors keep from colliding.
        return self._wanted((part for part in near if _overlap(probe, part)), mask)

    def _searchable(self) -> Any:
        if not self._locked:
            self._sync()
            self._reindex(self._unindexed)
            if not self._advancing:
                self._faults.raise_first()
        return self._mirror.space

    def _wanted(self, parts: Iterable[Any], mask: int) -> list[Shape]:
        mask = bits(mask, "a mask")
        return [
            shape
            for shape in dict.fromkeys(part.model for part in parts)
            if (mask == ALL or shape.category & mask) and shape._body and shape._body._is_present()
        ]

    def _take_late_step(self, dt: float) -> None:
        if self.automatic:
            self._advance(dt * self.time_scale, MAX_STEPS)
        else:
            self._run(0, 0, 0)

    def _run(self, seconds: float, steps: int, step: float) -> None:
        if self._advancing:
            raise PhysicsError("a world cannot be advanced from one of its own handlers")
        self._advancing = True
        try:
            if self._before_frame is not None and step:
                self._faults.call(self._before_frame)
            self._sync()
            self._frames += step > 0
            for body in list(self._driven) if step else ():
                body._start_frame(seconds, steps * step, self._owed)
            self._stepping = True
            for done in range(steps):
                self._step(step, steps - done)
            self._stepping = False
            self._show()
            if self._scene is not None and self._scene._stage_director is not None:
                self._touches.part()
            if self._after_frame is not None and steps:
                self._faults.call(self._after_frame)
            self._sync()
        finally:
            self._advancing = self._stepping = False
        self._faults.raise_first()

    def _step(self, step: float, steps_left: int) -> None:
        if self.on_step is not None:
            self._show()
            self._faults.call(self.on_step, step)
        if self._shown:  # which it is whenever game code has run
            self._sync()
        self._reindex([body for body in self._unindexed if body.kind is Kind.STATIC])
        self._mirror.changed_scenery.update(b._core for b in self._unindexed if not b._is_dynamic)
        self._unindexed.clear()
        self._driven = {
            body: None
            for body in self._driven
            if body._core.space is not None and body._start_step(step, steps_left)
        }
        self._touches.start_step()
        self._mirror.space.gravity = self.gravity
        sweep = self._look_ahead(step)
        self._locked, self._shown = True, False
        try:
            self._mirror.step(step, partial(self._faults.call, sweep.run) if sweep else None)
        finally:
            self._locked, self._pressed = False, sweep.pressed if sweep else {}
        self._touches.finish_step()

    def _look_ahead(self, step: float) -> Sweep | None:
        """See how far each body is about to move, and return a sweep if any is fast."""
        ledger = self._mirror.ledger
        states, (depth, reach, _) = ledger.read(), ledger.sizes()
        with np.errstate(all="ignore"):
            travel = (abs(states["velocity"]) + abs(states["spin"]) * reach) * step
            self._touches.solidity.seams.start_step(states, travel)
            slid, self._slid = self._slid, {}
            for row, (shift, turn) in slid.items():
                travel[row] += abs(shift) + abs(turn) * reach[row]
            fast = travel > depth
            self._pressed = {
                (a, b): None for a, b in self._pressed if ledger.holds(a) and ledger.holds(b)
            }
            for part in (part for pair in self._pressed for part in pair):
                fast[part.body.row] |= travel[part.body.row] > 0
            if not fast.any():
                return None
        return Sweep(self, fast & (travel < LARGEST), slid, step)

    def _reindex(self, bodies: Iterable[Body]) -> None:
        for body in list(bodies):
            del self._unindexed[body]
            if body._world is self and body._core.space is not None:
                self._mirror.space.reindex_shapes_for_body(body._core)
                if not body._is_dynamic:
                    self._mirror.changed_scenery.add(body._core)

    def _show(self) -> None:
        """Put the nodes where their bodies are. This comes before any game code."""
        if self._shown:
            return
        self._shown, bodies = True, self._mirror.ledger.bodies
        states = self._mirror.ledger.read()
        moving = bodies["kinematic"] & ((states["velocity"] != 0) | (states["spin"] != 0))
        moving[[b._core.row for b in self._driven if b._glide_from and b._core.space]] = False
        rows = (moving | bodies["dynamic"]).nonzero()[0]
        poses = states.view(float).reshape(-1, 6)[rows, :3]
        if len(rows) and not abs(poses).max() <= LARGEST / 3:
            sound = abs(poses).max(axis=1) <= LARGEST / 3
            for row in rows[~sound].tolist():
                self._faults.call(_give_up_on, bodies.things[row])
            rows, poses = rows[sound], poses[sound]
        self._roster.show(bodies["seat"][rows], poses, self._stale)

    def _sync(self) -> None:
        """Bring Chipmunk into line with all that game code has done."""
        self._gather()
        if (listening := self._touches.find_listeners()) != self._mirror.listening:
            self._mirror.listening = listening
            self._stale.update(self._bodies)
        for body in [body for body in self._stale if body.world is not self]:
            self._expel(body)
        self._follow_nodes()
        stale, self._stale = self._stale, {}
        for body in stale:
            self._update(body)
        for joint in dict.fromkeys(joint for body in stale for joint in body._joints):
            if joint.a._world is joint.b._world:
                self._mirror.update_joint(joint)
        self._mirror.flush()

    def _follow_nodes(self) -> None:
        frames = Frames()
        for body in self._roster.suspects():
            if body._node is not None:
                body._follow(body._node, frames)

    def _update(self, body: Body) -> None:
        if body.enabled and body._place.valid:
            self._mirror.update(body)
            self._driven[body] = None
        else:
            self._mirror.take_out(body)
            if body.enabled:
                self._faults.call(_complain_of, body)

    def _gather(self) -> None:
        """Find the bodies of a scene that is not running, whose nodes announce nothing."""
        if self._scene is not None and self._scene._stage_director is None:
            self._admit_all(self._scene)

    def _admit_all(self, scene: Node) -> None:
        self._stale.update(self._bodies)
        for node in lifecycle.parents_first(scene):
            if (body := body_of(node)) is not None and body.world is self:
                self._admit(body)

    def _admit(self, body: Body) -> None:
        if (other := body._world) is not None and other is not self:
            if other._locked:  # that world lets go of it after its step, and then hands it over
                other._stale[body] = None
                return
            other._expel(body, hand_over=False)
        self._show()
        assert body._node is not None
        body._world = self
        self._roster.add(body, body._node)
        self._bodies[body] = self._stale[body] = None

    def _expel(self, body: Body, hand_over: bool = True) -> None:
        self._mirror.take_out(body)
        for joint in body.joints:
            joint.remove()
        for group in self._bodies, self._stale, self._driven, self._unindexed:
            group.pop(body, None)
        self._roster.remove(body)
        body._world = None
        if hand_over and (world := body.world) is not None and world is not self:
            world._admit(body)

    def _changed(self) -> None:
        if self.debug_draw and self._scene is not None:
            self._mirror.watch(shape for body in self._bodies for shape in body._shapes)
        if self._overlay is not None and not self.debug_draw:
            self._overlay.remove_from_parent()
            self._overlay = None
        elif self._overlay is None and self.debug_draw and self._scene is not None:
            self._overlay = self._scene._adopt_as_part(Overlay(self), math.inf)

    def _on_start(self, node: Node) -> None:
        self._admit_all(node)

    def _on_cleanup(self, node: Node) -> None:
        self.on_step = self._before_frame = self._after_frame = None
        for body in list(self._bodies):
            self._expel(body, hand_over=False)
        self._touches.close()
        self._mirror, self._owed, self._pressed = Mirror(), 0.0, {}
        self._touches = Touches(self)

    def _on_free(self, node: Node) -> None:
        self._on_cleanup(node)
        if self._scene is not None:
            self._scene._simulated_world = None
        self._scene = self._overlay = None


def world_of(node: Node) -> World | None:
    """Return the world of a scene, or of the scene that a node is in."""
    return getattr(node._tree_top(), "_simulated_world", None)


def _any() -> Any:
    return pymunk().ShapeFilter()


def _overlap(a: Any, b: Any) -> bool:
    return bool(a.shapes_collide(b).points)


def _complain_of(body: Body) -> None:
    raise PhysicsError(
        f"{body._node!r} is left out of the physics until its position, rotation and scale, and "
        "those of its parents, are finite numbers"
    )


def _give_up_on(body: Body) -> None:
    body.enabled = False
    body._core.velocity, body._core.angular_velocity = (0, 0), 0
    body._core.update_position(body._core, 0)  # which clears the solver's own velocities
    body._jump()
    raise PhysicsError(
        f"the body of {body._node!r} flew off to infinity, and has been disabled; a force or a "
        "spring is too strong for its mass"
    )
