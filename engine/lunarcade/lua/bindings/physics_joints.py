"""cc.PhysicsJoint and its subclasses. Their angles are Chipmunk's: radians anticlockwise."""

import math
from collections.abc import Callable
from typing import Any

from lunarcade import physics
from lunarcade.core.geometry import Vec2
from lunarcade.lua.declare import LuaClass
from lunarcade.lua.host import LuaHost
from lunarcade.lua.twins import twin
from lunarcade.lua.wire import Reference
from lunarcade.physics import Body, Joint
from lunarcade.physics.settings import number

joint_api = LuaClass("cc.PhysicsJoint", None, Joint)
fixed_api = LuaClass("cc.PhysicsJointFixed", joint_api, physics.Weld)
pin_api = LuaClass("cc.PhysicsJointPin", joint_api, physics.Pivot)
limit_api = LuaClass("cc.PhysicsJointLimit", joint_api, physics.Rope)
distance_api = LuaClass("cc.PhysicsJointDistance", joint_api, physics.Rod)
spring_api = LuaClass("cc.PhysicsJointSpring", joint_api, physics.Spring)
groove_api = LuaClass("cc.PhysicsJointGroove", joint_api, physics.Groove)
rotary_spring_api = LuaClass("cc.PhysicsJointRotarySpring", joint_api, physics.RotarySpring)
rotary_limit_api = LuaClass("cc.PhysicsJointRotaryLimit", joint_api, physics.RotaryLimit)
ratchet_api = LuaClass("cc.PhysicsJointRatchet", joint_api, physics.Ratchet)
gear_api = LuaClass("cc.PhysicsJointGear", joint_api, physics.Gear)
motor_api = LuaClass("cc.PhysicsJointMotor", joint_api, physics.Motor)


def _clockwise(radians: float) -> float:
    return -math.degrees(radians)


def _loose(host: LuaHost, joint: Joint) -> Reference | None:
    """Hand over a joint that holds nothing until it is added to a world."""
    joint.remove()
    joint.collide = True
    return twin(host, joint)


def _measured_late(host: LuaHost, make: Callable[[], Joint]) -> Reference | None:
    """Measure a joint again when it first acts, as its nodes may have been placed since."""
    joint = make()
    first = dict(vars(joint))

    def measure() -> None:
        (again := make()).remove()
        for name in "anchor_a", "anchor_b", "length", "_phase":
            if name in first and getattr(joint, name) == first[name]:
                setattr(joint, name, getattr(again, name))

    joint._before_acting = measure
    return _loose(host, joint)


@fixed_api.static("construct")
def construct_fixed(host: LuaHost, a: Body, b: Body, at: Vec2) -> Reference | None:
    """Weld two bodies at a point of the world."""
    return _measured_late(host, lambda: physics.Weld(a, b, at))


@pin_api.static("construct")
def construct_pin(host: LuaHost, a: Body, b: Body, pivot: Vec2) -> Reference | None:
    """Hinge two bodies at a point of the world, or at a point of each."""
    return _measured_late(host, lambda: physics.Pivot(a, b, pivot))


@pin_api.static("construct")
def construct_anchored_pin(
    host: LuaHost, a: Body, b: Body, anchor_a: Vec2, anchor_b: Vec2
) -> Reference | None:
    return _loose(host, physics.Pivot(a, b, anchor_a=anchor_a, anchor_b=anchor_b))


@limit_api.static("construct")
def construct_limit(
    host: LuaHost, a: Body, b: Body, anchor_a: Vec2, anchor_b: Vec2, low: float = 0,
    high: float | None = None,
) -> Reference | None:  # fmt: skip
    """Keep two points within a range of distances, by default up to the present one."""
    rope = physics.Rope(a, b, anchor_a=anchor_a, anchor_b=anchor_b, min_length=low)
    rope.remove()
    if high is not None:
        rope.length = high
    return _loose(host, rope)


@distance_api.static("construct")
def construct_distance(
    host: LuaHost, a: Body, b: Body, anchor_a: Vec2, anchor_b: Vec2
) -> Reference | None:
    """Keep two points as far apart as they are."""
    return _measured_late(host, lambda: physics.Rod(a, b, anchor_a=anchor_a, anchor_b=anchor_b))


@spring_api.static("construct")
def construct_spring(
    host: LuaHost, a: Body, b: Body, anchor_a: Vec2, anchor_b: Vec2, stiffness: float,
    damping: float,
) -> Reference | None:  # fmt: skip
    """Pull two points towards being as far apart as they are."""
    anchors = {"anchor_a": anchor_a, "anchor_b": anchor_b}
    return _measured_late(
        host, lambda: physics.Spring(a, b, stiffness=stiffness, damping=damping, **anchors)
    )


@groove_api.static("construct")
def construct_groove(
    host: LuaHost, a: Body, b: Body, start: Vec2, end: Vec2, anchor_b: Vec2
) -> Reference | None:
    """Let a point of `b` slide along a line of `a`."""
    return _loose(host, physics.Groove(a, b, start, end, anchor_b=anchor_b))


@rotary_spring_api.static("construct")
def construct_rotary_spring(
    host: LuaHost, a: Body, b: Body, stiffness: float, damping: float
) -> Reference | None:
    """Turn two bodies towards the angle that they have now."""
    angle = b.rotation - a.rotation
    return _loose(
        host, physics.RotarySpring(a, b, angle=angle, stiffness=stiffness, damping=damping)
    )


@rotary_limit_api.static("construct")
def construct_rotary_limit(
    host: LuaHost, a: Body, b: Body, low: float = 0, high: float = 0
) -> Reference | None:
    """Keep the angle between two bodies within a range."""
    return _loose(host, physics.RotaryLimit(a, b, low=_clockwise(high), high=_clockwise(low)))


@ratchet_api.static("construct")
def construct_ratchet(
    host: LuaHost, a: Body, b: Body, phase: float, ratchet: float
) -> Reference | None:
    """Let `b` turn only one way."""
    return _loose(host, physics.Ratchet(a, b, phase=_clockwise(phase), notch=_clockwise(ratchet)))


@gear_api.static("construct")
def construct_gear(host: LuaHost, a: Body, b: Body, phase: float, ratio: float) -> Reference | None:
    """Make `a` turn `ratio` times as far as `b`."""
    return _loose(host, physics.Gear(a, b, phase=_clockwise(phase), ratio=ratio))


@motor_api.static("construct")
def construct_motor(host: LuaHost, a: Body, b: Body, rate: float) -> Reference | None:
    """Turn `a` at a rate, relative to `b`."""
    return _loose(host, physics.Motor(a, b, speed=math.degrees(rate)))


joint_api.attribute("isEnabled", "setEnable", "enabled", bool, "whether the joint holds")
joint_api.attribute(
    "isCollisionEnabled", "setCollisionEnable", "collide", bool, "whether its bodies collide"
)

_kind: object
for _api, _name, _attribute, _kind, _about in (
    (joint_api, "Tag", "tag", int, "a number for the game's own use"),
    (joint_api, "MaxForce", "max_force", float, "the most force that the joint uses"),
    (limit_api, "Anchr1", "anchor_a", Vec2, "the point of the first body"),
    (limit_api, "Anchr2", "anchor_b", Vec2, "the point of the second body"),
    (limit_api, "Min", "min_length", float, "the least distance"),
    (limit_api, "Max", "length", float, "the greatest distance"),
    (distance_api, "Distance", "length", float, "the distance"),
    (spring_api, "Anchr1", "anchor_a", Vec2, "the point of the first body"),
    (spring_api, "Anchr2", "anchor_b", Vec2, "the point of the second body"),
    (spring_api, "RestLength", "length", float, "the length at rest"),
    (spring_api, "Stiffness", "stiffness", float, "the stiffness"),
    (spring_api, "Damping", "damping", float, "the damping"),
    (groove_api, "GrooveA", "start", Vec2, "the start of the groove"),
    (groove_api, "GrooveB", "end", Vec2, "the end of the groove"),
    (groove_api, "Anchr2", "anchor_b", Vec2, "the point of the second body"),
    (rotary_spring_api, "Stiffness", "stiffness", float, "the stiffness"),
    (rotary_spring_api, "Damping", "damping", float, "the damping"),
    (gear_api, "Ratio", "ratio", float, "the ratio"),
):
    _api.attribute(f"get{_name}", f"set{_name}", _attribute, _kind, _about)


def _declare_angle(api: LuaClass, name: str, attribute: str, sign: int, about: str) -> None:
    def read(joint: Any) -> float:
        return 0 + sign * math.radians(getattr(joint, attribute))

    def write(joint: Any, radians: float) -> None:
        setattr(joint, attribute, sign * math.degrees(radians))

    read.__doc__, write.__doc__ = f"Return {about}, in radians.", f"Set {about}, in radians."
    read.__annotations__["joint"] = write.__annotations__["joint"] = api.kind
    api.method(f"get{name}")(read)
    api.method(f"set{name}")(write)


_declare_angle(rotary_spring_api, "RestAngle", "angle", 1, "the angle at rest")
_declare_angle(rotary_limit_api, "Min", "high", -1, "the least angle")
_declare_angle(rotary_limit_api, "Max", "low", -1, "the greatest angle")
_declare_angle(ratchet_api, "Phase", "phase", -1, "the angle of the first notch")
_declare_angle(ratchet_api, "Ratchet", "notch", -1, "the angle between notches")
_declare_angle(gear_api, "Phase", "phase", -1, "the offset between the bodies")
_declare_angle(motor_api, "Rate", "speed", 1, "the turn per second")


@ratchet_api.method("getAngle")
def get_angle(joint: physics.Ratchet) -> float:
    """Return the angle of the notch that has caught."""
    caught = joint._parts[0].angle if joint._parts else None
    return math.radians(joint.a.rotation - joint.b.rotation) if caught is None else float(caught)


@ratchet_api.method("setAngle")
def set_angle(joint: physics.Ratchet, radians: float) -> None:
    """Set the angle of the notch that has caught."""
    joint._caught = number(radians, "an angle")
    joint._changed()


@joint_api.method("getBodyA")
def get_body_a(host: LuaHost, joint: Joint) -> Reference | None:
    """Return the first body."""
    return twin(host, joint.a)


@joint_api.method("getBodyB")
def get_body_b(host: LuaHost, joint: Joint) -> Reference | None:
    """Return the second body."""
    return twin(host, joint.b)


@joint_api.method("getWorld")
def get_world(host: LuaHost, joint: Joint) -> Reference | None:
    """Return the world that the joint is in."""
    return twin(host, joint.a.world) if joint._joined else None


@joint_api.method("removeFormWorld", "removeFromWorld")
def remove_from_world(joint: Joint) -> None:
    """Let the bodies go. cocos2d-x has only the first spelling."""
    joint.remove()
