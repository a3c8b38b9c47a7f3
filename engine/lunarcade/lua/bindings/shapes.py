"""cc.DrawNode and cc.LayerGradient."""

import cmath
import math
from functools import lru_cache
from typing import Any, NotRequired, TypedDict

import numpy as np

from lunarcade.core.geometry import Color, Pair, Vec2, clamp
from lunarcade.drawing import figures
from lunarcade.drawing.figures import Kind, Points
from lunarcade.lua.bindings.node import node_api
from lunarcade.lua.bindings.sprite import declare_blending, layer_color_api
from lunarcade.lua.convert import Color4, Numbers
from lunarcade.lua.declare import LuaClass, bound_to, private_api, script
from lunarcade.lua.host import LuaHost
from lunarcade.nodes.shapes import DrawNode, LayerGradient, as_points

draw_api = LuaClass("cc.DrawNode", node_api, DrawNode)
gradient_api = LuaClass("cc.LayerGradient", layer_color_api, LayerGradient)
declare_blending(draw_api)
script("cc.shapes")

_MAX_SEGMENTS = 4096
_LINE_WIDTH = 2.0


class Color4F(TypedDict):
    r: float
    g: float
    b: float
    a: NotRequired[float]


def channels(color: Color4F) -> Pair:
    return [
        round(255 * min(1, max(0, c)))
        for c in (color["r"], color["g"], color["b"], color.get("a", 1))
    ]


def _width(node: DrawNode) -> float:
    return float(vars(node).get("_lua_line_width", _LINE_WIDTH))


def _stroke(node: DrawNode, points: Points, color: Color4F, closed: bool = False) -> None:
    node._add_shape(
        Kind.LOOP if closed else Kind.LINE, _loose(points), channels(color), _width(node)
    )


def _loose(points: Points) -> bytes:
    """Pack points that need not be finite. Nothing is drawn at those that are not."""
    return np.where(np.isfinite(points), points, math.nan).tobytes()


def _steps(segments: int) -> Points:
    return np.linspace(0, 1, min(max(segments, 1), _MAX_SEGMENTS) + 1).astype(complex)


@private_api.function("shapeFormat", mods=False)
def shape_format() -> dict[str, float]:
    limits = {"SAFE_CORNERS": figures.SAFE_CORNERS, "MAX_SEGMENTS": _MAX_SEGMENTS}
    return {"MARK": figures.MARK, **limits, **{kind.name: kind.value for kind in Kind}}


@private_api.function("drawShapes", mods=False)
def draw_shapes(host: LuaHost, numbers: Numbers, length: int) -> None:
    """Take `length` numbers of shapes, and then the turns that scripts/cc/shapes.lua describes."""
    shapes, turns = bytearray(numbers[:length].data), numbers[length:].tolist()
    edges = [*(int(start) * numbers.itemsize for start in turns[1::4]), len(shapes)]
    nodes: Any = host.bridge.nodes
    for handle, start, end, cleared, width in zip(
        turns[::4], edges, edges[1:], turns[2::4], turns[3::4], strict=False
    ):
        node, new = nodes[handle], shapes[start:end]
        node._lua_line_width = width
        if not cleared:
            node._add_shapes(new)
        elif new != node._shape_bytes:  # most health bars are drawn just as they were
            node._start_shapes(new)


@draw_api.static("create")
def create_draw_node(host: LuaHost, line_width: float = _LINE_WIDTH) -> DrawNode:
    """Make a node that keeps the shapes drawn on it. Its colours are cc.c4f."""
    set_line_width(node := DrawNode(), line_width)
    return host.own(node)


@draw_api.method("setLineWidth")
def set_line_width(node: DrawNode, width: float) -> None:
    """Set the width of the lines that are drawn from now on."""
    vars(node)["_lua_line_width"] = width


@draw_api.method("getLineWidth")
def get_line_width(node: DrawNode) -> float:
    """Return the width of lines."""
    return _width(node)


@draw_api.method("clear")
def clear(node: DrawNode) -> None:
    """Remove every shape."""
    node.clear()


@draw_api.method("drawDot")
def draw_dot(node: DrawNode, center: Vec2, radius: float, color: Color4F) -> None:
    """Draw a disc."""
    node.circle(center, radius, channels(color))


@draw_api.method("drawPoint")
def draw_point(node: DrawNode, point: Vec2, size: float, color: Color4F) -> None:
    """Draw a square."""
    node.rect((point.x - size / 2, point.y - size / 2, size, size), channels(color))


@draw_api.method("drawPoints")
def draw_points(
    node: DrawNode, points: list[Vec2], count: int, size: float, color: Color4F
) -> None:
    """Draw a square at each point."""
    corners = np.array([-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j]) * size / 2
    quads = _loose(as_points(points[:count])[:, None] + corners)
    node._add_shape(Kind.QUADS, quads, channels(color))


@draw_api.method("drawPoints")
def draw_small_points(node: DrawNode, points: list[Vec2], count: int, color: Color4F) -> None:
    draw_points(node, points, count, 1, color)


@draw_api.method("drawLine")
def draw_line(node: DrawNode, start: Vec2, end: Vec2, color: Color4F) -> None:
    """Draw a line."""
    _stroke(node, as_points([start, end]), color)


@draw_api.method("drawSegment")
def draw_segment(node: DrawNode, start: Vec2, end: Vec2, radius: float, color: Color4F) -> None:
    """Draw a line with round ends."""
    first, last, _ = as_points([start, end, (radius, radius)]).tolist()
    right = (last - first) / abs(last - first) * -1j if last != first else -1j
    radii, half_turn = complex(radius, radius), math.pi
    arcs = np.array([last, radii, right, half_turn, first, radii, -right, half_turn])
    if radius >= 0:
        node._add_shape(Kind.DISC, _loose(arcs), channels(color))
    else:  # its ends are hollow
        outline = figures.along_arcs(figures.Pieces(arcs, np.zeros(len(arcs), np.intp)))
        node._add_shape(Kind.POLYGON, _loose(outline.points), channels(color))


@draw_api.method("drawRect")
def draw_rect(node: DrawNode, corner: Vec2, opposite: Vec2, color: Color4F) -> None:
    """Draw the outline of a rectangle, or of four points."""
    node.rect((*corner, *(opposite - corner)), None, channels(color), _width(node))


@draw_api.method("drawRect")
def draw_quad(node: DrawNode, a: Vec2, b: Vec2, c: Vec2, d: Vec2, color: Color4F) -> None:
    _stroke(node, as_points([a, b, c, d]), color, closed=True)


@draw_api.method("drawSolidRect")
def draw_solid_rect(node: DrawNode, corner: Vec2, opposite: Vec2, color: Color4F) -> None:
    """Fill a rectangle."""
    node.rect((*corner, *(opposite - corner)), channels(color))


@draw_api.method("drawTriangle")
def draw_triangle(node: DrawNode, a: Vec2, b: Vec2, c: Vec2, color: Color4F) -> None:
    """Fill a triangle."""
    node.polygon([a, b, c], channels(color))


@draw_api.method("drawPoly")
def draw_poly(node: DrawNode, points: list[Vec2], count: int, closed: bool, color: Color4F) -> None:
    """Draw a line through the points."""
    _stroke(node, as_points(points[:count]), color, closed)


@draw_api.method("drawSolidPoly")
def draw_solid_poly(node: DrawNode, points: list[Vec2], count: int, color: Color4F) -> None:
    """Fill a polygon."""
    node.polygon(points[:count], channels(color))


@draw_api.method("drawPolygon")
def draw_polygon(
    node: DrawNode, points: list[Vec2], count: int, fill: Color4F, border: float, outline: Color4F
) -> None:
    """Fill a polygon, with a border that reaches `border` to either side of its edge."""
    node.polygon(
        points[:count], channels(fill), channels(outline) if border > 0 else None, 2 * border
    )


def _oval(center: Vec2, radius: float, angle: float, segments: int, x: float, y: float) -> Points:
    sweep = complex(math.tau, clamp(segments, 1, _MAX_SEGMENTS))
    heading = cmath.rect(1, angle) if math.isfinite(angle) else math.nan
    return np.array([complex(*center), complex(radius * x, radius * y), heading, sweep])


@draw_api.method("drawCircle")
def draw_oval(
    node: DrawNode, center: Vec2, radius: float, angle: float, segments: int, spoke: bool,
    scale_x: float, scale_y: float, color: Color4F,
) -> None:  # fmt: skip
    """Draw the outline of a circle that starts at `angle`, in radians."""
    arc = _oval(center, radius, angle, segments, scale_x, scale_y)
    node._add_shape(Kind.RING, _loose(arc), channels(color), _width(node))
    if spoke:
        middle, radii, heading, _ = arc.tolist()
        start = middle + complex(heading.real * radii.real, heading.imag * radii.imag)
        _stroke(node, np.array([start, middle]), color)


@draw_api.method("drawCircle")
def draw_circle(
    node: DrawNode, center: Vec2, radius: float, angle: float, segments: int, spoke: bool,
    color: Color4F,
) -> None:  # fmt: skip
    draw_oval(node, center, radius, angle, segments, spoke, 1, 1, color)


@draw_api.method("drawSolidCircle")
def draw_solid_oval(
    node: DrawNode, center: Vec2, radius: float, angle: float, segments: int, scale_x: float,
    scale_y: float, color: Color4F,
) -> None:  # fmt: skip
    """Fill a circle."""
    arc = _oval(center, radius, angle, segments, scale_x, scale_y)
    node._add_shape(Kind.DISC, _loose(arc), channels(color))


@draw_api.method("drawSolidCircle")
def draw_solid_circle(
    node: DrawNode, center: Vec2, radius: float, angle: float, segments: int, color: Color4F
) -> None:
    draw_solid_oval(node, center, radius, angle, segments, 1, 1, color)


@lru_cache(maxsize=32)
def _bezier_weights(degree: int, segments: int) -> Points:
    t = _steps(segments)
    return np.array(
        [math.comb(degree, i) * t**i * (1 - t) ** (degree - i) for i in range(degree + 1)]
    )


def _bezier(points: list[Vec2], segments: int) -> Points:
    terms = _bezier_weights(len(points) - 1, segments) * as_points(points)[:, None]
    return np.asarray(terms.sum(0))


@draw_api.method("drawQuadBezier", "drawQuadraticBezier")
def draw_quadratic(
    node: DrawNode, start: Vec2, control: Vec2, end: Vec2, segments: int, color: Color4F
) -> None:
    """Draw a curve with one control point."""
    _stroke(node, _bezier([start, control, end], segments), color)


@draw_api.method("drawCubicBezier")
def draw_cubic(
    node: DrawNode, start: Vec2, first: Vec2, second: Vec2, end: Vec2, segments: int, color: Color4F
) -> None:
    """Draw a curve with two control points."""
    _stroke(node, _bezier([start, first, second, end], segments), color)


@draw_api.method("drawCardinalSpline")
def draw_spline(
    node: DrawNode, points: list[Vec2], tension: float, segments: int, color: Color4F
) -> None:
    """Draw a curve through the points."""
    if len(points) < 2:
        return
    along = _steps(segments).real * (len(points) - 1)
    index = np.minimum(along.astype(int), len(points) - 2)
    t, padded = along - index, np.pad(as_points(points), 1, mode="edge")
    before, start, end, after = (padded[index + offset] for offset in range(4))
    leaving, arriving = (end - before) * (1 - tension) / 2, (after - start) * (1 - tension) / 2
    bend = t * (1 - t) * ((1 - t) * leaving - t * arriving)
    _stroke(node, start + (end - start) * t * t * (3 - 2 * t) + bend, color)


@draw_api.method("drawCatmullRom")
def draw_catmull_rom(node: DrawNode, points: list[Vec2], segments: int, color: Color4F) -> None:
    """Draw a curve through the points, at a tension of 0.5."""
    draw_spline(node, points, 0.5, segments, color)


_BLACK, _DOWN = Color4(0, 0, 0), Vec2(0, -1)


@gradient_api.static("create")
def create_gradient(
    host: LuaHost, start: Color4 = _BLACK, end: Color4 = _BLACK, direction: Vec2 = _DOWN
) -> LayerGradient:
    """Make a rectangle the size of the screen that shades from one colour to another."""
    return host.own(LayerGradient(start, end, direction))


def _ends(layer: LayerGradient) -> list[list[int]]:
    return [[round(channel * 255) for channel in end] for end in layer._gradient[:2]]


def _get_color(end: int, layer: LayerGradient) -> Color:
    return Color(*_ends(layer)[end][:3])


def _get_opacity(end: int, layer: LayerGradient) -> int:
    return _ends(layer)[end][3]


def _set_color(end: int, layer: LayerGradient, color: Color) -> None:
    (ends := _ends(layer))[end][:3] = color
    layer._shade(ends[0], ends[1], layer._gradient[2])


def _set_opacity(end: int, layer: LayerGradient, opacity: int) -> None:
    (ends := _ends(layer))[end][3] = opacity
    layer._shade(ends[0], ends[1], layer._gradient[2])


for _end, _name in enumerate(("Start", "End")):
    gradient_api.method(f"get{_name}Color")(bound_to(_get_color, _end, "Return one end's colour."))
    gradient_api.method(f"set{_name}Color")(bound_to(_set_color, _end, "Set one end's colour."))
    gradient_api.method(f"get{_name}Opacity")(bound_to(_get_opacity, _end, "Return its opacity."))
    gradient_api.method(f"set{_name}Opacity")(bound_to(_set_opacity, _end, "Set its opacity."))


@gradient_api.method("setVector")
def set_direction(layer: LayerGradient, direction: Vec2) -> None:
    """Set the way from the start colour to the end colour."""
    start, end = _ends(layer)
    layer._shade(start, end, direction)


@gradient_api.method("getVector")
def get_direction(layer: LayerGradient) -> Vec2:
    """Return the way from the start colour to the end colour."""
    return layer._gradient[2]
