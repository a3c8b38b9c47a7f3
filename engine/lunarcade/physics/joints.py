"""Joints between two bodies.

A joint holds from the moment it is made until it is removed, or one of its bodies leaves the
world. An anchor is measured from the centre of its body. Angles are degrees clockwise, of `b`
relative to `a`.
"""

import math
from collections.abc import Callable
from typing import Any

from lunarcade.core.geometry import Pair, Vec2
from lunarcade.physics.body import Body
from lunarcade.physics.settings import (
    Adjustable,
    PhysicsError,
    limit,
    not_negative,
    number,
    point,
    positive,
    pymunk,
    setting,
    switch,
)

_CENTRE = Vec2(0, 0)


def _radians(degrees: float) -> float:
    return -math.radians(degrees)


def _not_zero(value: Any, what: str) -> float:
    positive(abs(number(value, what)), f"the size of {what}")
    return float(value)


class Joint(Adjustable):
    """The base of all joints. The settings can be given to any joint's constructor."""

    enabled = setting(switch, True)
    #: Whether the two bodies still collide with each other.
    collide = setting(switch, False)
    max_force = setting(limit, math.inf)

    _only_turns = False
    _parts: tuple[Any, ...] = ()
    _joined = False
    _before_acting: Callable[[], None] | None = None  # called once, when both bodies are placed

    def __init__(self, a: Body, b: Body, **settings: Any) -> None:
        _check_bodies(a, b)
        self._bodies = a, b
        self._adjust(settings)
        self._join()

    @property
    def a(self) -> Body:
        return self._bodies[0]

    @property
    def b(self) -> Body:
        return self._bodies[1]

    def remove(self) -> None:
        """Let the bodies go."""
        self._joined = False
        for body in self._bodies:
            body._joints.pop(self, None)
            if body._world is not None:
                body._world._mirror.discard(self)

    def _join(self) -> None:
        self._joined = True
        for body in self._bodies:
            body._joints[self] = None
        self._changed()

    def _changed(self) -> None:
        if self._joined:
            self.a._changed()

    def _part_count(self) -> int:
        return 1

    def _build(self, a: Any, b: Any) -> tuple[Any, ...]:
        """Return Chipmunk's constraints. `_tune` then gives the first its numbers."""
        raise NotImplementedError

    def _tune(self, part: Any) -> None:
        raise NotImplementedError


def _check_bodies(a: Body, b: Body) -> None:
    if not isinstance(a, Body) or not isinstance(b, Body) or a is b:
        raise PhysicsError(f"a joint needs two different bodies, got {a!r} and {b!r}")


class Anchored(Joint):
    anchor_a = setting(point, _CENTRE)
    anchor_b = setting(point, _CENTRE)

    def _tune(self, part: Any) -> None:
        part.anchor_a, part.anchor_b = self.anchor_a, self.anchor_b


def _gap(a: Body, b: Body, settings: dict[str, Any]) -> float:
    _check_bodies(a, b)
    ends = settings.get("anchor_a", _CENTRE), settings.get("anchor_b", _CENTRE)
    return math.dist(a.to_world(ends[0]), b.to_world(ends[1]))


class Pivot(Anchored):
    """A hinge at a point of the world or, without one, between the two anchors."""

    def __init__(self, a: Body, b: Body, at: Pair | None = None, **settings: Any) -> None:
        _check_bodies(a, b)
        if at is not None:
            settings |= {"anchor_a": a.to_local(at), "anchor_b": b.to_local(at)}
        super().__init__(a, b, **settings)

    def _build(self, a: Any, b: Any) -> tuple[Any, ...]:
        return (pymunk().PivotJoint(a, b, _CENTRE, _CENTRE),)


class Weld(Pivot):
    """Holds two bodies as they are now."""

    def __init__(self, a: Body, b: Body, at: Pair | None = None, **settings: Any) -> None:
        _check_bodies(a, b)
        self._phase = _radians(b.rotation - a.rotation)
        super().__init__(a, b, b.position if at is None else at, **settings)

    def _part_count(self) -> int:
        return 1 + any(body._is_dynamic and not body.fixed_rotation for body in self._bodies)

    def _build(self, a: Any, b: Any) -> tuple[Any, ...]:
        parts = *super()._build(a, b), pymunk().GearJoint(a, b, self._phase, 1)
        return parts[: self._part_count()]


class Rod(Anchored):
    """Keeps the anchors `length` apart, which at first is as they are."""

    length = setting(not_negative, 0.0)

    def __init__(self, a: Body, b: Body, **settings: Any) -> None:
        super().__init__(a, b, **{"length": _gap(a, b, settings), **settings})

    def _build(self, a: Any, b: Any) -> tuple[Any, ...]:
        return (pymunk().PinJoint(a, b),)

    def _tune(self, part: Any) -> None:
        super()._tune(part)
        part.distance = self.length


class Rope(Anchored):
    """Keeps the anchors from `min_length` to `length` apart. The latter is at first as they are."""

    min_length = setting(not_negative, 0.0)
    length = setting(not_negative, 0.0)

    def __init__(self, a: Body, b: Body, **settings: Any) -> None:
        super().__init__(a, b, **{"length": _gap(a, b, settings), **settings})

    def _build(self, a: Any, b: Any) -> tuple[Any, ...]:
        return (pymunk().SlideJoint(a, b, _CENTRE, _CENTRE, 0, 0),)

    def _tune(self, part: Any) -> None:
        super()._tune(part)
        part.min, part.max = self.min_length, self.length


class Spring(Anchored):
    """Pulls the anchors towards being `length` apart, which at first is as they are."""

    length = setting(not_negative, 0.0)
    stiffness = setting(not_negative, 100.0)
    damping = setting(not_negative, 1.0)

    def __init__(self, a: Body, b: Body, **settings: Any) -> None:
        super().__init__(a, b, **{"length": _gap(a, b, settings), **settings})

    def _build(self, a: Any, b: Any) -> tuple[Any, ...]:
        return (pymunk().DampedSpring(a, b, _CENTRE, _CENTRE, 0, 0, 0),)

    def _tune(self, part: Any) -> None:
        super()._tune(part)
        part.rest_length, part.stiffness, part.damping = self.length, self.stiffness, self.damping


class Groove(Joint):
    """Lets the anchor of `b` slide from `start` to `end`, which are points of `a`."""

    start = setting(point, _CENTRE)
    end = setting(point, _CENTRE)
    anchor_b = setting(point, _CENTRE)

    def __init__(self, a: Body, b: Body, start: Pair, end: Pair, **settings: Any) -> None:
        if point(start, "start") == point(end, "end"):
            raise PhysicsError("a groove needs two different points; for one, use a pivot")
        super().__init__(a, b, start=start, end=end, **settings)

    def _build(self, a: Any, b: Any) -> tuple[Any, ...]:
        return (pymunk().GrooveJoint(a, b, self.start, self.end, _CENTRE),)

    def _tune(self, part: Any) -> None:
        part.groove_a, part.groove_b, part.anchor_b = self.start, self.end, self.anchor_b


class Motor(Joint):
    """Turns `b` at `speed` degrees a second, with up to `max_force`."""

    speed = setting(number, 0.0)
    _only_turns = True

    def _build(self, a: Any, b: Any) -> tuple[Any, ...]:
        return (pymunk().SimpleMotor(a, b, 0),)

    def _tune(self, part: Any) -> None:
        part.rate = -_radians(self.speed)  # Chipmunk's is that of a, relative to b


class Gear(Joint):
    """Makes `a` turn `ratio` times as far as `b`, less `phase`."""

    ratio = setting(_not_zero, 1.0)
    phase = setting(number, 0.0)
    _only_turns = True

    def _build(self, a: Any, b: Any) -> tuple[Any, ...]:
        return (pymunk().GearJoint(a, b, 0, 1),)

    def _tune(self, part: Any) -> None:
        part.ratio, part.phase = self.ratio, _radians(self.phase)


class RotaryLimit(Joint):
    """Keeps the angle from `low` to `high`."""

    low = setting(number, 0.0)
    high = setting(number, 0.0)
    _only_turns = True

    def _build(self, a: Any, b: Any) -> tuple[Any, ...]:
        return (pymunk().RotaryLimitJoint(a, b, 0, 0),)

    def _tune(self, part: Any) -> None:
        part.min, part.max = _radians(self.high), _radians(self.low)


class RotarySpring(Joint):
    """Turns the bodies towards `angle`. `stiffness` is the torque per radian."""

    angle = setting(number, 0.0)
    stiffness = setting(not_negative, 1000.0)
    damping = setting(not_negative, 10.0)
    _only_turns = True

    def _build(self, a: Any, b: Any) -> tuple[Any, ...]:
        return (pymunk().DampedRotarySpring(a, b, 0, 0, 0),)

    def _tune(self, part: Any) -> None:
        part.rest_angle = -_radians(self.angle)  # as for a motor
        part.stiffness, part.damping = self.stiffness, self.damping


class Ratchet(Joint):
    """Lets `b` turn only the way of `notch`, and catches it every `notch` degrees from `phase`."""

    notch = setting(_not_zero, 90.0)
    phase = setting(number, 0.0)
    _only_turns = True
    _caught: float | None = None  # radians: where Chipmunk is to hold it next

    def _build(self, a: Any, b: Any) -> tuple[Any, ...]:
        return (pymunk().RatchetJoint(a, b, 0, 1),)

    def _tune(self, part: Any) -> None:
        part.ratchet, part.phase = _radians(self.notch), _radians(self.phase)
        if self._caught is not None:
            part.angle, self._caught = self._caught, None
