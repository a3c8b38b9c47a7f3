"""Follow which shapes touch, and call the game's handlers.

Chipmunk speaks of parts, and a shape may have several, or be rebuilt. So a touch lasts while any
pair of its parts is in contact, and until the end of the step in which it was last seen.
"""

from itertools import count
from typing import TYPE_CHECKING, Any

from lunarcade.core.geometry import Vec2
from lunarcade.physics import seams
from lunarcade.physics.body import Body
from lunarcade.physics.contacts import Contact, ContactListener, Overlap, ShapeTouch, touch_of
from lunarcade.physics.mirror import FOLLOWED, HEARD, PLAIN, SEAMED, WATCHED
from lunarcade.physics.solidity import Solidity, is_attached
from lunarcade.physics.tiles import Bearing

if TYPE_CHECKING:
    from lunarcade.physics.world import World


class Touches:
    def __init__(self, world: "World") -> None:
        self._world = world
        #: Each has a number, which grows in the order that they began.
        self.current: dict[ShapeTouch, int] = {}
        self.solidity = Solidity(world._mirror)
        self._numbers = count()
        self._step = 0
        self._solved: list[ShapeTouch] = []
        self._loose: set[ShapeTouch] = set()  # those that may have no parts in contact
        self._listeners: list[ContactListener] = []
        self._hear_from(world._mirror.space)

    def _hear_from(self, space: Any) -> None:
        for level in range(FOLLOWED + 1):
            for other in range(level + 1):
                # A handler gets the shape of its first type first. The default one leaves them be.
                even = (level, other) == (WATCHED, HEARD)
                handler = (
                    space.add_default_collision_handler()
                    if even
                    else space.add_collision_handler(level, other)
                )
                if level >= HEARD:
                    handler.separate = self._separate
                if (level, other) == (SEAMED, PLAIN):
                    handler.pre_solve = self._pre_solve_unheard
                elif level == HEARD and other != SEAMED:
                    handler.begin = self._begin
                elif level >= HEARD:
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
        if any("pre_solve" in listener._callbacks for listener in self._listeners):
            return WATCHED
        return HEARD if self._listeners else PLAIN

    def close(self) -> None:
        """Let go of game code now. Chipmunk's space holds this object until it is collected."""
        for touch in self.current:
            touch.unlink()
        self._listeners, self.current, self._loose = [], {}, set()

    def start_step(self) -> None:
        self._loosen_recast()
        self._step += 1
        self.solidity.start_step()

    def finish_step(self) -> None:
        if not self._world.debug_draw:
            self._world._mirror.stop_watching()
        solved, self._solved = self._solved, []
        for touch in solved:
            self._tell(touch, "post_solve")
        self.part()

    def part(self) -> None:
        """End the touches that the last step did not find, or that have lost a shape."""
        self._loosen_recast()
        for body in self._world._stale:
            if not body._is_present():
                self._loose.update(t for shape in body._shapes for t in shape._touches.values())
        loose, self._loose = self._loose & self.current.keys(), set()
        for touch in sorted(loose, key=self.current.__getitem__):
            if not (touch.pairs or touch.step == self._step) or not touch.is_present():
                self._end(touch)
            elif not touch.pairs:
                self._loose.add(touch)

    def drop_through(self, body: Body) -> None:
        for shape in body._shapes:
            for other, touch in shape._touches.items():
                if other.one_way:
                    touch.ignored = touch.dropped = True

    def is_left_over(self, first: Any, second: Any) -> bool:
        """Whether two parts' shapes touched in the last step, and have yet to in this one."""
        touch = touch_of(first, second)
        return touch is not None and touch.step != self._step

    def end(self, first: Any, second: Any) -> None:
        """Have two parts' shapes part now."""
        if (touch := touch_of(first, second)) is not None:
            self._end(touch)

    def meet_early(self, *parts: Any) -> bool:
        """Meet two parts that a fast body has brought together. Return whether they collide."""
        first, second = sorted(parts, key=_rank)
        overlap = Overlap(first, second)
        if not overlap.contact_point_set.points:
            return self.solidity.stops(first, second)
        return self.solidity.is_right_side(first, second, overlap) and self._follow(
            first, second, overlap
        )

    def _end(self, touch: ShapeTouch) -> None:
        if self.current.pop(touch, None) is not None:
            touch.unlink()
            self._tell(touch, "separate")

    def _loosen_recast(self) -> None:
        """Have the next step find again the touches of shapes whose parts have been recast."""
        mirror = self._world._mirror
        for shape in mirror.recast:
            for touch in shape._touches.values():
                if touch.pairs and touch in self.current:
                    touch.pairs.clear()
                    touch.step = self._step
                    self._loose.add(touch)
                    mirror.watch(touch.shapes)
        mirror.recast.clear()

    # An exception must not reach cffi, which would print it and carry on.
    def _begin(self, arbiter: Any, space: Any, data: Any) -> bool:
        self._world._faults.call(self._meet_once, arbiter)
        return True

    def _pre_solve(self, arbiter: Any, space: Any, data: Any) -> bool:
        return bool(self._world._faults.call(self._meet, arbiter))

    def _pre_solve_unheard(self, arbiter: Any, space: Any, data: Any) -> bool:
        return bool(self._world._faults.call(self._meet_unheard, arbiter))

    def _separate(self, arbiter: Any, space: Any, data: Any) -> None:
        # Chipmunk also calls this when a part is removed, perhaps by the garbage collector.
        if self._world._locked:
            self._world._faults.call(self._let_go, *arbiter.shapes)

    def _meet_once(self, arbiter: Any) -> None:
        """Meet two parts of which no more will be heard until they part, if they collide."""
        if not self._meet(arbiter):
            # To refuse here would be to refuse until they part.
            seams.unload(arbiter)
            self._world._mirror.watch(part.model for part in arbiter.shapes)

    def _meet_unheard(self, arbiter: Any) -> bool:
        first, second = arbiter.shapes
        verdict = self.solidity.judge(first, second, arbiter)
        if isinstance(verdict, Bearing) and not verdict.loaded:
            seams.unload(arbiter)
        return bool(verdict)

    def _meet(self, arbiter: Any) -> bool:
        (first, second), solidity = arbiter.shapes, self.solidity
        attached = is_attached(first) and is_attached(second)
        verdict = attached and solidity.judge(first, second, arbiter)
        if not (verdict and solidity.is_right_side(first, second, arbiter)):
            self._let_go(first, second)
            return False
        collides = self._follow(first, second, arbiter)
        if (touch := touch_of(first, second)) is not None:
            touch.pairs.add(frozenset((first, second)))
        if isinstance(verdict, Bearing) and not verdict.loaded:
            seams.unload(arbiter)
        return collides

    def _let_go(self, first: Any, second: Any) -> None:
        if (touch := touch_of(first, second)) is not None:
            touch.pairs.discard(frozenset((first, second)))
            self._loose.add(touch)

    def _follow(self, first: Any, second: Any, arbiter: Any) -> bool:
        """Begin or go on with the touch of two parts' shapes. Return whether they collide."""
        a, b = first.model, second.model
        if (touch := a._touches.get(b)) is None:
            touch = ShapeTouch(a, b)
            if (a.one_way or b.one_way) and self.solidity.is_dropping(first, second):
                touch.ignored = touch.dropped = True
        if not touch.is_present():
            return False
        sign = 1 if touch.shapes[0] is a else -1
        if touch.step != self._step:
            new, touch.step = touch.step < 0, self._step
            touch.skipped = touch.adjusted = False
            if new:
                self.current[touch] = next(self._numbers)
                a._touches[b] = b._touches[a] = touch
                self._loose.add(touch)
            if new or self._is_heard(touch, "pre_solve"):
                self._ask(touch, arbiter, sign, new)
                if not touch.is_present():
                    return False
            elif self._world.debug_draw:
                touch.read(arbiter, sign)
        if touch.adjusted:
            arbiter.friction, arbiter.restitution = touch.friction, touch.elasticity
            arbiter.surface_velocity = touch.surface_velocity * sign
        if touch.bodies[0].walk_speed is not None or touch.bodies[1].walk_speed is not None:
            arbiter.friction = 0  # or a walker would cling to walls
        return not (touch.ignored or touch.skipped) and a._collides(b)

    def _ask(self, touch: ShapeTouch, arbiter: Any, sign: int, new: bool) -> None:
        touch.read(arbiter, sign)
        touch.open = True
        if new:
            self._tell(touch, "contact")
        if not touch.ignored:
            self._tell(touch, "pre_solve")
        touch.open = False

    def _post_solve(self, arbiter: Any, space: Any, data: Any) -> None:
        self._world._faults.call(self._note_impulse, arbiter)

    def _note_impulse(self, arbiter: Any) -> None:
        first, second = arbiter.shapes
        touch = touch_of(first, second)
        if touch is not None and self._is_heard(touch, "post_solve"):
            sign = 1 if touch.shapes[0] is first.model else -1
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
        if self._listeners:
            world._scene._stage_director.events._dispatch(
                self._listeners, phase, Contact(touch), world._faults
            )


def _rank(part: Any) -> tuple[bool, bool, int]:
    """Sort two parts as Chipmunk would give them."""
    return part.collision_type < FOLLOWED, part.collision_type < HEARD, len(part.piece.points[:3])
