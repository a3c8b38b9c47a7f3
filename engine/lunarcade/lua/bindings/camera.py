"""lunarcade.Camera, lunarcade.Parallax, lunarcade.Backdrop and cc.ParallaxNode."""

from typing import TypedDict

from lunarcade.assets.images import Image
from lunarcade.core import table
from lunarcade.core.attachments import LateRank, late_seconds_ahead
from lunarcade.core.geometry import Affine, Rect, Vec2
from lunarcade.core.node import Node
from lunarcade.lua.bindings.node import node_api
from lunarcade.lua.declare import LuaClass, private_api
from lunarcade.lua.host import LuaHost
from lunarcade.nodes.camera import Camera
from lunarcade.nodes.parallax import Backdrop, Parallax


class ParallaxNode(Node):
    """cocos2d-x's kind of parallax: a ratio for each child, of this node's own movement."""

    _late_rank = LateRank.PARALLAX

    def __init__(self) -> None:
        super().__init__()
        self.ratios: dict[Node, tuple[Vec2, Vec2]] = {}
        self.seen_at: Vec2 | None = None

    def remove_child(self, child: Node, cleanup: bool = True) -> None:
        self.ratios.pop(child, None)
        super().remove_child(child, cleanup)

    def _take_late_step(self, dt: float) -> None:
        place = self._place_ahead()
        if place != self.seen_at:
            self.seen_at = place
            for child in self.ratios:
                self.put(child, place)

    def put(self, child: Node, place: Vec2) -> None:
        child.position = self._position_of(child, place)

    def _position_of(self, child: Node, place: Vec2) -> Vec2:
        ratio, offset = self.ratios[child]
        return offset + Vec2(place.x * (ratio.x - 1), place.y * (ratio.y - 1))

    def _place_ahead(self) -> Vec2:
        return sum(map(_position_ahead, self._lineage()), Vec2(0, 0))

    def _child_ahead(self, child: Node) -> Vec2:
        if child not in self.ratios or late_seconds_ahead(self) is None:
            return child.position
        place = self._place_ahead()
        return child.position if place == self.seen_at else self._position_of(child, place)

    def _affine_ahead(self, child: Node | None) -> Affine:
        x, y = (0, 0) if child is None else self._child_ahead(child) - child.position
        return Affine(tx=x, ty=y).then(self._affine_to_parent())


@private_api.function("aimAhead", mods=False)
def aim_ahead(node: Node) -> tuple[int, float | None, float | None]:
    """Return the row of a camera's target, and the position that it will be drawn at."""
    if type(node) is not Camera:
        return table.NO_ROW, None, None
    target = node._camera_target() if node._camera_target else None
    return table.NO_ROW if target is None else target._table_row, *node._position_ahead()


def _position_ahead(node: Node) -> Vec2:
    if isinstance(node, Camera | Parallax):
        return node._position_ahead()
    above = node.parent
    return above._child_ahead(node) if isinstance(above, ParallaxNode) else node.position


class Manner(TypedDict, total=False):
    lag: float
    slack: Vec2
    offset: Vec2


camera_api = LuaClass("lunarcade.Camera", node_api, Camera)
parallax_api = LuaClass("lunarcade.Parallax", node_api, Parallax)
backdrop_api = LuaClass("lunarcade.Backdrop", node_api, Backdrop, mods=False)
parallax_node_api = LuaClass("cc.ParallaxNode", node_api, ParallaxNode)


@camera_api.static("create")
def create_camera(host: LuaHost, bounds: Rect | None = None) -> Camera:
    """Make a node that scrolls the world which is made of its children."""
    return host.own(Camera(bounds=bounds))


@camera_api.method("follow")
def follow(camera: Camera, target: Node | None = None, manner: Manner | None = None) -> None:
    """Keep a node of the world in view, or with nil stop following."""
    camera.follow(target, **(manner or {}))


@camera_api.method("shake")
def shake(camera: Camera, strength: float = 8, seconds: float = 0.3) -> None:
    """Jolt the view, dying away."""
    camera.shake(strength, seconds)


camera_api.attribute("getCenter", "setCenter", "center", Vec2, "what the screen's middle shows")
camera_api.attribute("getZoom", "setZoom", "zoom", float, "the zoom")
camera_api.attribute("getBounds", "setBounds", "bounds", Rect | None, "what the view stays in")
camera_api.attribute("getView", None, "view", Rect, "the part of the world that is seen")


@parallax_api.static("create")
def create_parallax(host: LuaHost, factor: float | Vec2, origin: Vec2 | None = None) -> Parallax:
    """Make a node whose children scroll at a fraction of the world's speed."""
    return host.own(Parallax(factor, origin=origin))


parallax_api.attribute("getFactor", "setFactor", "factor", float | Vec2, "the fraction")


@backdrop_api.static("create")
def create_backdrop(
    host: LuaHost, image: str | Image, repeat_x: bool = True, repeat_y: bool = True
) -> Backdrop:
    """Make an image that repeats as far as can be seen."""
    return host.own(Backdrop(image, repeat_x=repeat_x, repeat_y=repeat_y))


@parallax_node_api.static("create")
def create_parallax_node(host: LuaHost) -> ParallaxNode:
    """Make a node whose children each move at their own ratio of its movement."""
    return host.own(ParallaxNode())


@parallax_node_api.method("addChild")
def add_scrolling_child(node: ParallaxNode, child: Node, z: int, ratio: Vec2, offset: Vec2) -> None:
    """Adopt a node that moves by `ratio`, starting from `offset`."""
    node.add_child(child, z)
    if child.parent is node:
        node.ratios[child], node.seen_at = (ratio, offset), None
        node.put(child, node.position)
