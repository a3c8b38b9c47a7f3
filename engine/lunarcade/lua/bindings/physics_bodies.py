"""cc.PhysicsBody."""

import math

from lunarcade.core.geometry import Size, Vec2
from lunarcade.core.node import Node
from lunarcade.lua.bindings import physics_shapes as shapes
from lunarcade.lua.bindings.physics_shapes import ORIGIN, Material, capped, mass_of, moment_of
from lunarcade.lua.declare import LuaClass, ref_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.twins import twin, twin_list
from lunarcade.lua.wire import Reference
from lunarcade.physics import ALL, Body, Kind, Shape
from lunarcade.physics.body import Inertia
from lunarcade.physics.settings import number, point

body_api = LuaClass("cc.PhysicsBody", ref_api, Body)

_DEFAULT = Material(density=0.1, restitution=0.5, friction=0.5)
_MASS, _MOMENT = 1.0, 200.0  # of a body whose shapes weigh nothing


class CocosBody(Body):
    """Turns about its node's centre, and keeps its moment when it is given a mass."""

    _glides = False
    withdrawn = False  # from its world, until its node next enters

    def _weigh(self) -> Inertia:
        mass = self._given_mass or sum(map(mass_of, self._shapes)) or _MASS
        moment = self._given_moment or sum(map(moment_of, self._shapes)) or _MOMENT
        return Inertia(mass, moment, ORIGIN)

    def _on_start(self, node: Node) -> None:
        if self.withdrawn:
            self.withdrawn, self.enabled = False, True
        super()._on_start(node)


def is_withdrawn(body: Body) -> bool:
    return isinstance(body, CocosBody) and body.withdrawn and not body.enabled


def _make(host: LuaHost, shape: Shape, kind: Kind = Kind.DYNAMIC) -> Reference | None:
    return twin(host, CocosBody(None, shape, kind=kind))


@body_api.static("create")
def create(host: LuaHost, mass: float = 0, moment: float = 0) -> Reference | None:
    """Make a body with no shape."""
    body = CocosBody(None)
    set_mass(body, mass)
    set_moment(body, moment)
    return twin(host, body)


@body_api.static("createCircle")
def create_circle(
    host: LuaHost, radius: float, material: Material = _DEFAULT, offset: Vec2 = ORIGIN
) -> Reference | None:
    """Make a disc."""
    return _make(host, shapes.circle(radius, material, offset))


@body_api.static("createBox")
def create_box(
    host: LuaHost, size: Size, material: Material = _DEFAULT, offset: Vec2 = ORIGIN
) -> Reference | None:
    """Make a filled rectangle."""
    return _make(host, shapes.box(size, material, offset))


@body_api.static("createPolygon")
def create_polygon(
    host: LuaHost, points: list[Vec2], material: Material = _DEFAULT, offset: Vec2 = ORIGIN
) -> Reference | None:
    """Make the convex hull of some points."""
    return _make(host, shapes.polygon(points, material, offset))


@body_api.static("createEdgeSegment")
def create_edge_segment(
    host: LuaHost, a: Vec2, b: Vec2, material: Material = _DEFAULT, border: float = 1
) -> Reference | None:
    """Make a line that is not dynamic."""
    return _make(host, shapes.segment(a, b, material, border), Kind.KINEMATIC)


@body_api.static("createEdgeBox")
def create_edge_box(
    host: LuaHost, size: Size, material: Material = _DEFAULT, border: float = 1,
    offset: Vec2 = ORIGIN,
) -> Reference | None:  # fmt: skip
    """Make a hollow rectangle that is not dynamic."""
    return _make(host, shapes.edge_box(size, material, border, offset), Kind.KINEMATIC)


@body_api.static("createEdgePolygon")
def create_edge_polygon(
    host: LuaHost, points: list[Vec2], material: Material = _DEFAULT, border: float = 1
) -> Reference | None:
    """Make a hollow polygon that is not dynamic."""
    return _make(host, shapes.edge_polygon(points, material, border), Kind.KINEMATIC)


@body_api.static("createEdgeChain")
def create_edge_chain(
    host: LuaHost, points: list[Vec2], material: Material = _DEFAULT, border: float = 1
) -> Reference | None:
    """Make lines from point to point that are not dynamic."""
    return _make(host, shapes.chain(points, material, border), Kind.KINEMATIC)


_kind: object
for _name, _attribute, _kind, _about in (
    ("Velocity", "velocity", Vec2, "the velocity"),
    ("VelocityLimit", "max_speed", float, "the highest speed"),
    ("LinearDamping", "damping", float, "the share of its speed that it loses per second"),
    ("AngularDamping", "angular_damping", float, "the share of its spin that it loses per second"),
    ("Tag", "tag", int, "the number by which the world finds the body"),
):
    body_api.attribute(f"get{_name}", f"set{_name}", _attribute, _kind, _about)

for _name, _attribute, _kind, _about in (
    ("getNode", "node", Node | None, "the body's node"),
    ("getOwner", "node", Node | None, "the body's node"),
    ("getMass", "mass", float, "the mass"),
    ("getMoment", "moment", float, "the moment of inertia"),
    ("getPositionOffset", "_place.shift", Vec2, "how far the body is from its node's centre"),
    ("getRotationOffset", "_place.twist", float, "how far the body is turned from its node"),
    ("isEnabled", "enabled", bool, "whether the body is simulated"),
):
    body_api.attribute(_name, None, _attribute, _kind, _about)


def _declare_mask(name: str, attribute: str, default: int) -> None:
    def read(body: Body) -> int:
        return shapes.read_mask(body.shapes[0], attribute) if body.shapes else default

    def write(body: Body, mask: int) -> None:
        for shape in body.shapes:
            setattr(shape, attribute, mask)

    read.__doc__ = f"Return the first shape's {name} bitmask."
    write.__doc__ = f"Set the {name} bitmask of the shapes that the body has now."
    body_api.method(f"get{name}Bitmask")(read)
    body_api.method(f"set{name}Bitmask")(write)


for _name, _attribute in shapes.MASKS.items():
    _declare_mask(_name, _attribute, 0 if _attribute == "reports" else shapes.signed(ALL))


@body_api.method("getGroup")
def get_group(body: Body) -> int:
    """Return the first shape's group."""
    return body.shapes[0].group if body.shapes else 0


@body_api.method("setGroup")
def set_group(body: Body, group: int) -> None:
    """Set the group of the shapes that the body has now."""
    for shape in body.shapes:
        shape.group = group


@body_api.method("setEnabled", "setEnable")
def set_enabled(body: Body, enabled: bool) -> None:
    """Choose whether the body is simulated."""
    body.enabled = enabled


@body_api.method("isDynamic")
def is_dynamic(body: Body) -> bool:
    """Return whether gravity, forces and collisions move the body."""
    return body.kind is Kind.DYNAMIC


@body_api.method("setDynamic")
def set_dynamic(body: Body, dynamic: bool) -> None:
    """Choose whether gravity, forces and collisions move the body. Turning that off stops it."""
    if dynamic:
        body.kind = Kind.DYNAMIC
    elif body.kind is Kind.DYNAMIC:
        body.kind, body.velocity, body.angular_velocity = Kind.KINEMATIC, ORIGIN, 0


@body_api.method("isGravityEnabled")
def is_gravity_enabled(body: Body) -> bool:
    """Return whether the body falls."""
    return body.gravity_scale != 0


@body_api.method("setGravityEnable")
def set_gravity_enable(body: Body, enabled: bool) -> None:
    """Choose whether the body falls."""
    body.gravity_scale = float(enabled)


@body_api.method("isRotationEnabled")
def is_rotation_enabled(body: Body) -> bool:
    """Return whether collisions and forces turn the body."""
    return not body.fixed_rotation


@body_api.method("setRotationEnable")
def set_rotation_enable(body: Body, enabled: bool) -> None:
    """Choose whether collisions and forces turn the body."""
    body.fixed_rotation = not enabled


@body_api.method("isResting")
def is_resting(body: Body) -> bool:
    """Return false. As in cocos2d-x, a world lets no body sleep."""
    return False


@body_api.method("setResting")
def set_resting(body: Body, resting: bool) -> None:
    """Accept false. As in cocos2d-x, a world lets no body sleep."""
    if resting:
        raise ValueError("bodies cannot sleep; use setDynamic(false) to hold one still")


@body_api.method("setMass")
def set_mass(body: Body, mass: float) -> None:
    """Set the mass. One of 0 or less is ignored."""
    if not mass <= 0:
        body.mass = capped(mass)


@body_api.method("setMoment")
def set_moment(body: Body, moment: float) -> None:
    """Set the moment of inertia. One of 0 or less is ignored."""
    if not moment <= 0:
        body.moment = capped(moment)


@body_api.method("addMass")
def add_mass(body: Body, mass: float) -> None:
    """Add to the mass. If none is left, it is 1."""
    total = mass + (body._given_mass or sum(map(mass_of, body.shapes)))
    set_mass(body, _MASS if total <= 0 else total)


@body_api.method("addMoment")
def add_moment(body: Body, moment: float) -> None:
    """Add to the moment of inertia. If none is left, it is 200."""
    total = moment + (body._given_moment or sum(map(moment_of, body.shapes)))
    set_moment(body, _MOMENT if total <= 0 else total)


def _count_in(body: Body, shape: Shape, sign: int, counts: bool) -> None:
    """Get the mass and moment ready for a shape to be added or removed."""
    if not counts:
        body.mass, body.moment = capped(body.mass), capped(body.moment)
        return
    if body._given_mass:
        add_mass(body, sign * mass_of(shape))
    if body._given_moment:
        add_moment(body, sign * moment_of(shape))


@body_api.method("addShape")
def add_shape(host: LuaHost, body: Body, shape: Shape, adds_mass: bool = True) -> Reference | None:
    """Add a shape, and return it."""
    if shape.body is not body:
        _count_in(body, shape, 1, adds_mass)
    return twin(host, body.add_shape(shape))


@body_api.method("removeShape")
def remove_shape(body: Body, shape: Shape | int, reduces_mass: bool = True) -> None:
    """Remove a shape, or the first with a tag."""
    if found := next((each for each in body.shapes if shape in (each, each.tag)), None):
        _count_in(body, found, -1, reduces_mass)
        found.remove()


@body_api.method("removeAllShapes")
def remove_all_shapes(body: Body, reduces_mass: bool = True) -> None:
    """Remove every shape."""
    for shape in body.shapes:
        remove_shape(body, shape, reduces_mass)


@body_api.method("getShapes")
def get_shapes(host: LuaHost, body: Body) -> list[Reference]:
    """Return the shapes."""
    return twin_list(host, body.shapes)


@body_api.method("getFirstShape")
def get_first_shape(host: LuaHost, body: Body) -> Reference | None:
    """Return the first shape."""
    return twin(host, next(iter(body.shapes), None))


@body_api.method("getShape")
def get_shape(host: LuaHost, body: Body, tag: int) -> Reference | None:
    """Return the first shape with a tag."""
    return twin(host, next((shape for shape in body.shapes if shape.tag == tag), None))


@body_api.method("getJoints")
def get_joints(host: LuaHost, body: Body) -> list[Reference]:
    """Return the joints that hold the body."""
    return twin_list(host, body.joints)


@body_api.method("getWorld")
def get_world(host: LuaHost, body: Body) -> Reference | None:
    """Return the world that the body is in."""
    return None if is_withdrawn(body) else twin(host, body.world)


@body_api.method("removeFromWorld")
def remove_from_world(body: Body) -> None:
    """Take the body out of its world until its node next enters, and remove its joints."""
    for joint in body.joints:
        joint.remove()
    if isinstance(body, CocosBody) and body.enabled:
        body.withdrawn = True
    body.enabled = False


@body_api.method("getPosition")
def get_position(body: Body) -> Vec2:
    """Return where the centre of the body's node is in the world."""
    return body.position - body._place.shift


@body_api.method("getRotation")
def get_rotation(body: Body) -> float:
    """Return the node's rotation in the world, in degrees clockwise."""
    return body.rotation - body._place.twist


@body_api.method("setPositionOffset")
def set_position_offset(body: Body, offset: Vec2) -> None:
    """Set how far the body is from its node's centre, in the world."""
    body._place.shift = point(offset, "an offset")
    _place_again(body)


@body_api.method("setRotationOffset")
def set_rotation_offset(body: Body, degrees: float) -> None:
    """Set how far the body is turned from its node."""
    body._place.twist = number(degrees, "an offset")
    _place_again(body)


def _place_again(body: Body) -> None:
    body._place.forget()
    body._catch_up()


@body_api.method("getAngularVelocity")
def get_angular_velocity(body: Body) -> float:
    """Return the spin, in radians anticlockwise per second."""
    return 0 - math.radians(body.angular_velocity)


@body_api.method("setAngularVelocity")
def set_angular_velocity(body: Body, radians: float) -> None:
    """Set the spin, in radians anticlockwise per second."""
    body.angular_velocity = -math.degrees(radians)


@body_api.method("getAngularVelocityLimit")
def get_angular_velocity_limit(body: Body) -> float:
    """Return the fastest spin."""
    return math.radians(body.max_angular_speed)


@body_api.method("setAngularVelocityLimit")
def set_angular_velocity_limit(body: Body, radians: float) -> None:
    """Set the fastest spin."""
    body.max_angular_speed = math.degrees(radians)


@body_api.method("local2World")
def local_to_world(body: Body, local: Vec2) -> Vec2:
    """Convert a point that is measured from the body's centre."""
    return body.to_world(local)


@body_api.method("world2Local")
def world_to_local(body: Body, at: Vec2) -> Vec2:
    """Convert a point of the world."""
    return body.to_local(at)


@body_api.method("getVelocityAtWorldPoint")
def velocity_at_world_point(body: Body, at: Vec2) -> Vec2:
    """Return the velocity of one point of the body."""
    return body.velocity_at(at)


@body_api.method("getVelocityAtLocalPoint")
def velocity_at_local_point(body: Body, local: Vec2) -> Vec2:
    """Return the velocity of one point of the body."""
    return body.velocity_at(body.to_world(local))


@body_api.method("applyImpulse")
def apply_impulse(body: Body, impulse: Vec2, offset: Vec2 = ORIGIN) -> None:
    """Kick the body. The impulse and the offset both turn with it."""
    body.apply_impulse(body._turned(point(impulse, "an impulse")), body.to_world(offset))


@body_api.method("applyForce")
def apply_force(body: Body, force: Vec2, offset: Vec2 = ORIGIN) -> None:
    """Push the body for one frame. The force and the offset both turn with it."""
    body.apply_force(body._turned(point(force, "a force")), body.to_world(offset))


@body_api.method("applyTorque")
def apply_torque(body: Body, torque: float) -> None:
    """Turn the body anticlockwise for one frame, in place of any other torque."""
    body.apply_torque(body._torque - torque)


@body_api.method("resetForces")
def reset_forces(body: Body) -> None:
    """Take back this frame's forces."""
    body._force = body._nudge = ORIGIN
