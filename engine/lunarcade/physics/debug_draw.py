"""Draw what the physics sees, over the scene."""

import math
from enum import IntFlag
from typing import TYPE_CHECKING

from lunarcade.core.attachments import LateRank
from lunarcade.core.geometry import Affine, Rect, Vec2
from lunarcade.nodes.shapes import DrawNode
from lunarcade.physics.body import Body, Kind
from lunarcade.physics.placement import between
from lunarcade.physics.shapes import Piece

if TYPE_CHECKING:
    from lunarcade.physics.world import World


class Drawing(IntFlag):
    NONE = 0
    SHAPE = 1
    JOINT = 2
    CONTACT = 4
    ALL = 7


_KINDS = {Kind.DYNAMIC: (255, 80, 80), Kind.KINEMATIC: (80, 200, 255), Kind.STATIC: (80, 255, 120)}
_SENSOR, _JOINT, _CONTACT = (255, 255, 255), (255, 160, 255), (255, 230, 0)
_FILL_OPACITY = 70


class Overlay(DrawNode):
    _late_rank = LateRank.EFFECTS  # after cameras have moved

    def __init__(self, world: "World") -> None:
        super().__init__()
        self._world = world
        self.global_z_order = math.inf

    def _take_late_step(self, dt: float) -> None:
        self.clear()
        world, to_scene = self._world, self._affine_to_world().inverse()
        spaces = {
            body: _space_of(body).then(to_scene) for body in world._bodies if body._is_present()
        }
        screen = self.director.viewport.visible_rect
        view = Affine(tx=screen.x, ty=screen.y).then(to_scene).bounds(screen[2:])
        for body, space in spaces.items() if world.debug_draw & Drawing.SHAPE else ():
            self._draw_body(body, space, view)
        for joint in world.joints if world.debug_draw & Drawing.JOINT else ():
            if joint._parts and joint.a in spaces:
                a, b = (getattr(joint, name, (0, 0)) for name in ("anchor_a", "anchor_b"))
                ends = [
                    spaces[joint.a].apply(p) for p in (joint.a.to_world(a), joint.b.to_world(b))
                ]
                self._dots(ends, _JOINT, view, joined=True)
        for touch in world._touches.current if world.debug_draw & Drawing.CONTACT else ():
            if (shown_in := spaces.get(touch.bodies[0])) is not None:
                self._dots([shown_in.apply(each) for each in touch.points], _CONTACT, view)

    def _dots(
        self, points: list[Vec2], color: tuple[int, ...], view: Rect, joined: bool = False
    ) -> None:
        if _is_seen(points, 3, view):
            for each in points:
                self.circle(each, 3, color)
            if joined:
                self.lines(points, color)

    def _draw_body(self, body: Body, space: Affine, view: Rect) -> None:
        x, y, angle = body._place.pose
        cos, sin = math.cos(angle), math.sin(angle)
        shown = Affine(cos, sin, -sin, cos, x, y).then(space)
        for shape in body._shapes:
            for piece in shape._pieces():
                self._draw_piece(piece, shown, _SENSOR if shape.sensor else _KINDS[body.kind], view)

    def _draw_piece(self, piece: Piece, shown: Affine, color: tuple[int, ...], view: Rect) -> None:
        points = [shown.apply(each) for each in piece.points]
        radius, fill = piece.radius * math.hypot(shown.a, shown.b), (*color, _FILL_OPACITY)
        if not _is_seen(points, radius, view):
            return
        if len(points) == 1:
            self.circle(points[0], radius, fill, color)
            self.line(points[0], shown.apply(piece.points[0] + Vec2(piece.radius, 0)), color)
        elif len(points) == 2:
            self.lines(points, color, max(2 * radius, 1))
        else:
            self.polygon(points, fill, color, max(2 * radius, 1))


def _space_of(body: Body) -> Affine:
    assert body._node is not None
    top = [body._node, *between(body._node)][-1]
    return Affine() if top._tree_parent is None else top._tree_parent._affine_to_world()


def _is_seen(points: list[Vec2], margin: float, view: Rect) -> bool:
    xs, ys = zip(*points, strict=True)
    left, bottom = min(xs) - margin, min(ys) - margin
    return view.intersects(Rect(left, bottom, max(xs) + margin - left, max(ys) + margin - bottom))
