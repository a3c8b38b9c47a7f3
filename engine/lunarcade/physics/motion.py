"""The part of a body that moves: velocity, forces, walking, and following an action."""

import math
from typing import TYPE_CHECKING, Any, cast

from lunarcade.core.geometry import Pair, Vec2
from lunarcade.physics import footing
from lunarcade.physics.placement import Placement, Pose
from lunarcade.physics.settings import (
    Adjustable,
    limit,
    not_negative,
    number,
    optional,
    point,
    pymunk,
    setting,
)

if TYPE_CHECKING:
    from lunarcade.physics.body import Body
    from lunarcade.physics.world import World

#: A node that is suddenly faster than this has been put somewhere else, and pushes nothing aside.
JUMP_SPEED = 2000


class Motion(Adjustable):
    #: How much of the world's gravity it feels.
    gravity_scale = setting(number, 1.0)
    #: The share of its speed, and of its spin, that it loses per second.
    damping = setting(not_negative, 0.0)
    angular_damping = setting(not_negative, 0.0)
    max_speed = setting(limit, math.inf)
    max_angular_speed = setting(limit, math.inf)
    #: If it is a number, the body keeps that speed to the right, relative to what it stands on.
    walk_speed = setting(optional(number), None)

    _world: "World | None" = None
    _place: Placement
    _core: Any  # Chipmunk's body
    _is_dynamic = True  # as Chipmunk has it
    _wanted: Vec2 | None = None  # a velocity that waits for the solver
    _force, _torque = Vec2(0, 0), 0.0  # applied since the last frame
    _nudge, _twitch = Vec2(0, 0), 0.0  # the same, applied by code that a step has called
    _push, _spin = Vec2(0, 0), 0.0  # impulses that forces have earned, and steps have yet to give
    _glide_from: Pose | None = None  # where the node was a frame ago, while the body chases it
    _own_velocity = Vec2(0, 0), 0.0  # what to go back to after that
    _slid_from: Pose | None = None  # the same for scenery that does not glide, until it is swept
    _pace = 0j, 0.0, -1  # its node's last velocity and spin, and the frame that had them
    _integrates_itself = False

    @property
    def velocity(self) -> Vec2:
        """In design units per second."""
        return self._wanted or Vec2(*self._core.velocity)

    @velocity.setter
    def velocity(self, value: Pair) -> None:
        velocity, world = point(value, "a velocity"), self._world
        if self._glide_from is not None:
            self._own_velocity = velocity, self._own_velocity[1]
        elif world is not None and self._is_dynamic and not world._locked:
            self._wanted = velocity
            world._driven[cast("Body", self)] = None
        else:
            self._core.velocity, self._wanted = velocity, None

    @property
    def velocity_x(self) -> float:
        return self.velocity.x

    @velocity_x.setter
    def velocity_x(self, value: float) -> None:
        self.velocity = value, self.velocity.y

    @property
    def velocity_y(self) -> float:
        return self.velocity.y

    @velocity_y.setter
    def velocity_y(self, value: float) -> None:
        self.velocity = self.velocity.x, value

    @property
    def angular_velocity(self) -> float:
        """In degrees clockwise per second."""
        return -math.degrees(self._core.angular_velocity)

    @angular_velocity.setter
    def angular_velocity(self, value: float) -> None:
        radians = -math.radians(number(value, "an angular velocity"))
        if self._glide_from is not None:
            self._own_velocity = self._own_velocity[0], radians
        else:
            self._core.angular_velocity = radians

    def _add_force(self, force: Vec2, torque: float) -> None:
        if self._world is not None and self._world._stepping:
            self._nudge, self._twitch = self._nudge + force, self._twitch + torque
        else:
            self._force, self._torque = self._force + force, self._torque + torque
        if self._world is not None:
            self._world._driven[cast("Body", self)] = None

    def _halt(self) -> None:
        """Settle the velocity, before the body leaves the space or changes its kind."""
        if self._wanted is not None:
            self._core.velocity, self._wanted = self._wanted, None
        self._end_glide()
        self._slid_from = None

    def _start_frame(self, dt: float, span: float, behind: float) -> None:
        """Get ready for steps that last `span` in all, and end `behind` the frame of `dt`."""
        if self._is_dynamic and self._core.space is not None:
            self._push, self._spin = self._push + self._force * dt, self._spin + self._torque * dt
        self._force, self._torque = Vec2(0, 0), 0.0
        if self._glide_from is not None:
            self._glide(self._glide_from, dt, span, behind)
        if self._slid_from is not None and self._has_jumped(self._slid_from, dt):
            self._slid_from = None

    def _start_step(self, step: float, steps_left: int) -> bool:
        """Hand Chipmunk what it needs for one step. Return whether the next needs this too."""
        core = self._core
        if not self._is_dynamic:
            self._push = self._nudge = Vec2(0, 0)
            self._spin = self._twitch = 0.0
            if self._slid_from is not None and self._world is not None:
                x, y, turn = (b - a for a, b in zip(self._slid_from, self._place.pose, strict=True))
                self._world._slid[core.row], self._slid_from = (complex(x, y), turn), None
            return self._glide_from is not None
        share = 1 / steps_left
        core.force = self._push * (share / step) + self._nudge
        core.torque = self._spin * (share / step) + self._twitch
        self._push, self._spin = self._push * (1 - share), self._spin * (1 - share)
        self._nudge, self._twitch = Vec2(0, 0), 0.0
        if self.walk_speed is not None or self._wanted is not None:
            footholds = footing.footholds(cast("Body", self))
            if self.walk_speed is not None:
                self._wanted = footing.stride(cast("Body", self), footholds, step)
            # Chipmunk moves a body before it solves. One that touches something gets its new
            # velocity between the two, or it would be driven further into a wall at each step.
            if not footholds:
                core.velocity, self._wanted = self._wanted, None
        self._choose_integrator()
        busy = self._wanted is not None or self.walk_speed is not None
        return busy or bool(self._spin or any(self._push))

    def _choose_integrator(self) -> None:
        usual = self.gravity_scale == 1 and not (self.damping or self.angular_damping)
        usual &= self._wanted is None and self.max_speed == self.max_angular_speed == math.inf
        if (own := self._is_dynamic and not usual) != self._integrates_itself:
            self._integrates_itself = own
            self._core.velocity_func = self._integrate if own else pymunk().Body.update_velocity

    def _integrate(self, core: Any, gravity: Any, damping: float, dt: float) -> None:
        if self._wanted is not None:
            core.velocity, self._wanted = self._wanted, None
        core.update_velocity(core, gravity * self.gravity_scale, 1, dt)
        if self.damping or self.max_speed < math.inf:
            velocity = core.velocity * max(0, 1 - dt * self.damping)
            speed = math.hypot(*velocity)
            core.velocity = velocity * (self.max_speed / speed if speed > self.max_speed else 1)
        if self.angular_damping or self.max_angular_speed < math.inf:
            spin = core.angular_velocity * max(0, 1 - dt * self.angular_damping)
            most = math.radians(self.max_angular_speed)
            core.angular_velocity = max(-most, min(spin, most))

    def _begin_glide(self, start: Pose) -> None:
        assert self._world is not None
        if self._glide_from is None:
            self._glide_from = start
            self._own_velocity = Vec2(*self._core.velocity), self._core.angular_velocity
            self._world._driven[cast("Body", self)] = None

    def _glide(self, start: Pose, dt: float, span: float, behind: float) -> None:
        """Reach the node by moving, and not by jumping, so that riders come along."""
        target, core = self._place.pose, self._core
        if start == target and not dt:
            return
        if start == target or self._has_jumped(start, dt):
            self._end_glide()
            return
        self._glide_from = target
        if span:
            now = *core.position, core.angle
            x, y, spin = (
                (end - (end - begin) * behind / dt - at) / span
                for begin, end, at in zip(start, target, now, strict=True)
            )
            core.velocity, core.angular_velocity = (x, y), spin

    def _has_jumped(self, start: Pose, dt: float) -> bool:
        """Whether the node's move in this frame is too sudden to be motion."""
        if not dt or self._world is None:
            return True
        target, frame = self._place.pose, self._world._frames
        velocity = complex(target.x - start.x, target.y - start.y) / dt
        spin = (target.angle - start.angle) / dt
        before, spun, _ = self._pace if self._pace[2] == frame - 1 else (0j, 0.0, 0)
        self._pace = velocity, spin, frame
        return _is_sudden(velocity, before, JUMP_SPEED) or _is_sudden(spin, spun, math.pi / 2 / dt)

    def _begin_slide(self, start: Pose) -> None:
        assert self._world is not None
        self._slid_from = self._slid_from or start
        self._world._driven[cast("Body", self)] = None

    def _end_glide(self) -> None:
        if self._glide_from is not None:
            self._glide_from = None
            self._core.velocity, self._core.angular_velocity = self._own_velocity
            self._jump()

    def _jump(self) -> None:
        """Put Chipmunk's body where the node is."""
        x, y, self._core.angle = self._place.pose  # the angle first: it turns about the centroid
        self._core.position = x, y
        if self._world is not None:
            self._world._unindexed[cast("Body", self)] = None


def _is_sudden(now: complex, before: complex, limit: float) -> bool:
    return abs(now) > limit and abs(now - before) > 0.8 * abs(now)
