"""Follow which shapes touch, decide whether they collide, and call the game's handlers.

Chipmunk's begin and separate callbacks are not used. It would call them once for each piece of a
shape, whenever a shape is rebuilt, and from the garbage collector. Both are found from which
pairs reach pre-solve in each step.
"""

from typing import TYPE_CHECKING, Any

from lunarcade.core.geometry import Vec2
from lunarcade.physics import footing
from lunarcade.physics.body import Body
from lunarcade.physics.contacts import Contact, ContactListener, ShapeTouch
from lunarcade.physics.mirror import FOLLOWED, PLAIN, WATCHED
from lunarcade.physics.shapes import Shape

if TYPE_CHECKING:
    from lunarcade.physics.world import World


class Touches:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.current: dict[tuple[Shape, Shape], ShapeTouch] = {}
        self._step = 0
        self._solved: list[ShapeTouch] = []
        # The normals of the pairs of parts that were found solid, in this step and the last.
        self._solid: dict[tuple[Any, Any], complex] = {}
        self._was_solid = self._solid
        self._listeners: list[ContactListener] = []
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
        self._was_solid, self._solid = self._solid, {}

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
                touch.ignored = True

    def _find(self, a: Shape, b: Shape) -> tuple[ShapeTouch | None, int]:
        if (touch := self.current.get((b, a))) is not None:
            return touch, -1
        return self.current.get((a, b)), 1

    def _pre_solve(self, arbiter: Any, space: Any, data: Any) -> bool:
        # An exception must not reach cffi, which would print it and carry on.
        return bool(self._world._faults.call(self._meet, arbiter))

    def _meet(self, arbiter: Any) -> bool:
        first, second = arbiter.shapes
        a, b = first.model, second.model
        if first.body is not (a._body and a._body._core):
            return False  # a handler has taken it off its body, earlier in this step
        if second.body is not (b._body and b._body._core):
            return False
        touch, sign = self._find(a, b)
        if touch is None:
            touch = ShapeTouch(a, b)
        if not touch.is_present() or not self._is_real(first, second, arbiter):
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

    def _is_real(self, first: Any, second: Any, arbiter: Any) -> bool:
        """False for the wrong side of a one-way shape, and for a seam in the scenery."""
        for solid, other, sign in (first, second, 1), (second, first, -1):
            shape, mover = solid.model, other.model._body
            slides = mover._is_dynamic and mover.fixed_rotation and not shape._body._is_dynamic
            if (shape.one_way or slides) and not (shape.sensor or other.model.sensor):
                normal = complex(*arbiter.normal) * sign
                before = self._was_solid.get((solid, other))
                if shape.one_way:
                    if not footing.lands_on(solid, other, normal, arbiter, before is not None):
                        return False
                elif abs((before or 0) - normal) > 0.01 and footing.is_seam(
                    solid, other, normal, arbiter
                ):
                    return False
                self._solid[solid, other] = normal
        return True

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
