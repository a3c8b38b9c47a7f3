"""cc.PhysicsShape and its subclasses."""

import math
from enum import IntEnum
from typing import Any, TypedDict

from lunarcade.core.geometry import Size, Vec2
from lunarcade.lua.declare import LuaClass, ref_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.twins import twin
from lunarcade.lua.wire import Reference
from lunarcade.physics import Box, Chain, Circle, Polygon, Segment, Shape, polygons
from lunarcade.physics.settings import LARGEST, not_negative, number, point, pymunk
from lunarcade.physics.shapes import Piece, box_corners


class Material(TypedDict, total=False):
    density: float
    restitution: float
    friction: float


class EdgePolygon(Chain):
    pass


class EdgeBox(EdgePolygon):
    pass


class ShapeType(IntEnum):
    CIRCLE = 1
    BOX = 2
    POLYGON = 3
    EDGESEGMENT = 4
    EDGEBOX = 5
    EDGEPOLYGON = 6
    EDGECHAIN = 7


ORIGIN = Vec2(0, 0)
DEFAULT = Material(density=0, restitution=0.5, friction=0.5)
#: Stands in for a size of 0, which a sprite without an image has and cocos2d-x accepts.
_SPECK = 0.001
_TYPES = {
    Circle: ShapeType.CIRCLE, Box: ShapeType.BOX, Polygon: ShapeType.POLYGON,
    Segment: ShapeType.EDGESEGMENT, EdgeBox: ShapeType.EDGEBOX,
    EdgePolygon: ShapeType.EDGEPOLYGON, Chain: ShapeType.EDGECHAIN,
}  # fmt: skip

shape_api = LuaClass("cc.PhysicsShape", ref_api, Shape)
circle_api = LuaClass("cc.PhysicsShapeCircle", shape_api, Circle)
polygon_api = LuaClass("cc.PhysicsShapePolygon", shape_api, Polygon)
box_api = LuaClass("cc.PhysicsShapeBox", polygon_api, Box)
segment_api = LuaClass("cc.PhysicsShapeEdgeSegment", shape_api, Segment)
chain_api = LuaClass("cc.PhysicsShapeEdgeChain", shape_api, Chain)
edge_polygon_api = LuaClass("cc.PhysicsShapeEdgePolygon", shape_api, EdgePolygon)
edge_box_api = LuaClass("cc.PhysicsShapeEdgeBox", edge_polygon_api, EdgeBox)


def capped(value: float) -> float:
    """Turn cocos2d-x's infinite mass or moment into the largest that can be simulated."""
    return LARGEST if value > LARGEST else value


def signed(mask: int) -> int:
    return mask - (mask >> 31 << 32)


def _settings(material: Material) -> dict[str, Any]:
    return {
        "density": capped(material.get("density", 0)),
        "elasticity": material.get("restitution", 0),
        "friction": material.get("friction", 0),
    }


def _length(value: float) -> float:
    return max(abs(number(value, "a size")), _SPECK)


def _hull(points: list[Vec2], offset: Vec2) -> list[Vec2]:
    moved = [point(each + offset, "a point") for each in points]
    return [Vec2(*v) for v in pymunk().Poly(None, moved).get_vertices()] if moved else []


def circle(radius: float, material: Material, offset: Vec2) -> Shape:
    return Circle(_length(radius), offset, reports=0, **_settings(material))


def box(size: Size, material: Material, offset: Vec2, radius: float = 0) -> Shape:
    return Box(tuple(map(_length, size)), offset, radius, reports=0, **_settings(material))


def polygon(points: list[Vec2], material: Material, offset: Vec2, radius: float = 0) -> Shape:
    return Polygon(_hull(points, offset), radius, reports=0, **_settings(material))


def segment(a: Vec2, b: Vec2, material: Material, border: float) -> Shape:
    return Segment(a, b, border, reports=0, **_settings(material))


def chain(points: list[Vec2], material: Material, border: float) -> Shape:
    return Chain(points, border, reports=0, **_settings(material))


def edge_polygon(points: list[Vec2], material: Material, border: float) -> Shape:
    return EdgePolygon(points, border, closed=True, reports=0, **_settings(material))


def edge_box(size: Size, material: Material, border: float, offset: Vec2) -> Shape:
    corners = box_corners(size, offset)
    return EdgeBox(corners, border, closed=True, reports=0, **_settings(material))


@circle_api.static("create")
def create_circle(
    host: LuaHost, radius: float, material: Material = DEFAULT, offset: Vec2 = ORIGIN
) -> Reference | None:
    """Make a disc."""
    return twin(host, circle(radius, material, offset))


@box_api.static("create")
def create_box(
    host: LuaHost, size: Size, material: Material = DEFAULT, offset: Vec2 = ORIGIN,
    radius: float = 0,
) -> Reference | None:  # fmt: skip
    """Make a filled rectangle."""
    return twin(host, box(size, material, offset, radius))


@polygon_api.static("create")
def create_polygon(
    host: LuaHost, points: list[Vec2], material: Material = DEFAULT, offset: Vec2 = ORIGIN,
    radius: float = 0,
) -> Reference | None:  # fmt: skip
    """Make the convex hull of some points."""
    return twin(host, polygon(points, material, offset, radius))


@segment_api.static("create")
def create_segment(
    host: LuaHost, a: Vec2, b: Vec2, material: Material = DEFAULT, border: float = 1
) -> Reference | None:
    """Make a line."""
    return twin(host, segment(a, b, material, border))


@chain_api.static("create")
def create_chain(
    host: LuaHost, points: list[Vec2], material: Material = DEFAULT, border: float = 1
) -> Reference | None:
    """Make lines from point to point."""
    return twin(host, chain(points, material, border))


@edge_polygon_api.static("create")
def create_edge_polygon(
    host: LuaHost, points: list[Vec2], material: Material = DEFAULT, border: float = 1
) -> Reference | None:
    """Make a hollow polygon."""
    return twin(host, edge_polygon(points, material, border))


@edge_box_api.static("create")
def create_edge_box(
    host: LuaHost, size: Size, material: Material = DEFAULT, border: float = 0,
    offset: Vec2 = ORIGIN,
) -> Reference | None:  # fmt: skip
    """Make a hollow rectangle."""
    return twin(host, edge_box(size, material, border, offset))


_kind: object
for _name, _attribute, _kind, _about in (
    ("Friction", "friction", float, "the friction"),
    ("Restitution", "elasticity", float, "how much it bounces"),
    ("Group", "group", int, "the group, which overrules the collision bitmask"),
    ("Tag", "tag", int, "the number by which the body finds the shape"),
):
    shape_api.attribute(f"get{_name}", f"set{_name}", _attribute, _kind, _about)
shape_api.attribute("isSensor", "setSensor", "sensor", bool, "whether it stops nothing")
shape_api.attribute("getDensity", None, "density", float, "the mass per square point")
shape_api.attribute("getArea", None, "area", float, "the area")

#: The three bitmasks: their names in Lua and in Python.
MASKS = {"Category": "category", "Collision": "collides_with", "ContactTest": "reports"}


def read_mask(shape: Shape, attribute: str) -> int:
    return signed(shape._report_mask() if attribute == "reports" else getattr(shape, attribute))


def _declare_mask(name: str, attribute: str) -> None:
    def read(shape: Shape) -> int:
        return read_mask(shape, attribute)

    def write(shape: Shape, mask: int) -> None:
        setattr(shape, attribute, mask)

    read.__doc__, write.__doc__ = f"Return the {name} bitmask.", f"Set the {name} bitmask."
    shape_api.method(f"get{name}Bitmask")(read)
    shape_api.method(f"set{name}Bitmask")(write)


for _name, _attribute in MASKS.items():
    _declare_mask(_name, _attribute)


@shape_api.method("getBody")
def get_body(host: LuaHost, shape: Shape) -> Reference | None:
    """Return the body that the shape is part of."""
    return twin(host, shape.body)


@shape_api.method("getType")
def get_type(shape: Shape) -> int:
    """Return a number for the shape's class."""
    return next(number for kind, number in _TYPES.items() if isinstance(shape, kind))


@shape_api.method("setDensity")
def set_density(shape: Shape, density: float) -> None:
    """Set the mass per square point. A negative one is ignored."""
    if not density < 0:
        shape.density = capped(density)


@shape_api.method("getMaterial")
def get_material(shape: Shape) -> Material:
    """Return the density, restitution and friction."""
    return Material(density=shape.density, restitution=shape.elasticity, friction=shape.friction)


@shape_api.method("setMaterial")
def set_material(shape: Shape, material: Material) -> None:
    """Set the density, restitution and friction."""
    shape._adjust(_settings(material))


@shape_api.method("getMass")
def mass_of(shape: Shape) -> float:
    """Return the mass. An edge's is as good as infinite."""
    return LARGEST if isinstance(shape, Chain) else capped(shape.density * shape.area)


@shape_api.method("setMass")
def set_mass(shape: Shape, mass: float) -> None:
    """Set the mass, by way of the density."""
    set_density(shape, mass / (shape.area or math.inf))


@shape_api.method("calculateDefaultMoment")
def default_moment(shape: Shape) -> float:
    """Return the moment of inertia that follows from the mass and the outline."""
    if isinstance(shape, Chain):
        return LARGEST
    return capped(sum(shape.density * p.area * p.gyration(ORIGIN) for p in shape._pieces()))


@shape_api.method("getMoment")
def moment_of(shape: Shape) -> float:
    """Return the moment of inertia."""
    return default_moment(shape) if shape._given_moment is None else shape._given_moment


@shape_api.method("setMoment")
def set_moment(shape: Shape, moment: float) -> None:
    """Set the moment of inertia. A negative one is ignored."""
    if not moment < 0:
        shape._given_moment = capped(moment)


@shape_api.method("containsPoint")
def contains_point(shape: Shape, at: Vec2) -> bool:
    """Return whether a point of the world is in the shape."""
    return shape.contains(at)


def _scale(shape: Shape) -> Vec2:
    if shape.body is None:
        return Vec2(1, 1)
    shape.body._catch_up()
    return shape.body._place.scale


def _points(shape: Shape) -> list[Vec2]:
    x, y = _scale(shape)
    points = shape.points if isinstance(shape, Polygon | Chain) else shape._unscaled[0].points
    return [Vec2(each.x * x, each.y * y) for each in points]


@shape_api.method("getCenter")
def get_center(shape: Shape) -> Vec2:
    """Return the shape's centre, measured from the body's."""
    return polygons.centroid(_points(shape))


@shape_api.method("getOffset")
def get_offset(shape: Shape) -> Vec2:
    """Return the centre of a circle or a box, and (0, 0) for any other shape."""
    return get_center(shape) if isinstance(shape, Circle | Box | EdgeBox) else ORIGIN


@shape_api.static("getPolygonCenter", "getPolyonCenter")
def polygon_center(points: list[Vec2]) -> Vec2:
    """Return the centre of a polygon's area."""
    return polygons.centroid(points) if points else ORIGIN


@shape_api.static("recenterPoints")
def recenter_points(points: list[Vec2], center: Vec2 = ORIGIN) -> list[Vec2]:
    """Return a polygon's points, moved so that its centre is at `center`."""
    shift = center - polygon_center(points)
    return [each + shift for each in points]


@circle_api.method("getRadius")
def get_radius(shape: Circle) -> float:
    """Return the radius, at the node's scale."""
    return shape.radius * math.sqrt(abs(math.prod(_scale(shape))))


@circle_api.static("calculateArea")
def circle_area(radius: float) -> float:
    """Return the area of a disc."""
    return math.pi * radius * radius


@circle_api.static("calculateMoment")
def circle_moment(mass: float, radius: float, offset: Vec2 = ORIGIN) -> float:
    """Return the moment of inertia of a disc."""
    return mass * Piece((offset,), radius).gyration(ORIGIN)


@polygon_api.static("calculateArea")
def polygon_area(points: list[Vec2]) -> float:
    """Return the area of a polygon."""
    return abs(polygons.signed_area(points))


@polygon_api.static("calculateMoment")
def polygon_moment(
    mass: float, points: list[Vec2], offset: Vec2 = ORIGIN, radius: float = 0
) -> float:
    """Return the moment of inertia of a polygon."""
    hull = Polygon(_hull(points, offset), not_negative(radius, "a radius"))
    return mass * hull._unscaled[0].gyration(ORIGIN)


@polygon_api.method("getPoint")
def get_point(shape: Polygon, index: int) -> Vec2:
    """Return a corner, counted from 0."""
    if not 0 <= index < len(shape.points):
        raise ValueError(f"the corners are numbered 0 to {len(shape.points) - 1}, got {index}")
    return _points(shape)[index]


@polygon_api.method("getPoints")
@chain_api.method("getPoints")
@edge_polygon_api.method("getPoints")
def get_points(shape: Polygon | Chain) -> list[Vec2]:
    """Return the corners, at the node's scale."""
    return _points(shape)


@polygon_api.method("getPointsCount")
@chain_api.method("getPointsCount")
@edge_polygon_api.method("getPointsCount")
def count_points(shape: Polygon | Chain) -> int:
    """Return the number of corners."""
    return len(shape.points)


@box_api.method("getSize")
def get_size(shape: Box) -> Size:
    """Return the size, at the node's scale."""
    x, y = _scale(shape)
    return Size(shape.size.width * abs(x), shape.size.height * abs(y))


@segment_api.method("getPointA")
def get_point_a(shape: Segment) -> Vec2:
    """Return the first end."""
    return _points(shape)[0]


@segment_api.method("getPointB")
def get_point_b(shape: Segment) -> Vec2:
    """Return the second end."""
    return _points(shape)[1]
