"""cc.ClippingNode and cc.ClippingRectangleNode."""

from lunarcade.core.geometry import Rect
from lunarcade.core.node import Node
from lunarcade.lua.bindings.node import node_api
from lunarcade.lua.declare import LuaClass
from lunarcade.lua.host import LuaHost
from lunarcade.nodes.clipping import ClippingNode
from lunarcade.nodes.shapes import DrawNode


class ClippingRectangle(ClippingNode):
    def __init__(self, region: Rect) -> None:
        super().__init__(shape := DrawNode())
        self._shape = shape
        self._clip_to(region, True)

    def _clip_to(self, region: Rect, enabled: bool) -> None:
        self._region, self.inverted = region, not enabled
        self._shape.clear().rect(region if enabled else (0, 0, 0, 0))


clipping_api = LuaClass("cc.ClippingNode", node_api, ClippingNode, mods=False)
rectangle_api = LuaClass("cc.ClippingRectangleNode", node_api, ClippingRectangle, mods=False)

_EMPTY = Rect(0, 0, 0, 0)


@clipping_api.static("create")
def create_clipping(host: LuaHost, stencil: Node | None = None) -> ClippingNode:
    """Make a node whose children show only where the stencil would draw."""
    return host.own(ClippingNode(stencil, alpha_threshold=1))


clipping_api.attribute("getStencil", "setStencil", "stencil", Node | None, "the shape")
clipping_api.attribute("isInverted", "setInverted", "inverted", bool, "whether the shape is a hole")
clipping_api.attribute(
    "getAlphaThreshold", "setAlphaThreshold", "alpha_threshold", float,
    "the alpha above which the stencil counts; at 1 all of its rectangles do",
)  # fmt: skip


@rectangle_api.static("create")
def create_rectangle(host: LuaHost, region: Rect = _EMPTY) -> ClippingRectangle:
    """Make a node whose children show only within a rectangle."""
    return host.own(ClippingRectangle(region))


@rectangle_api.method("setClippingRegion")
def set_region(node: ClippingRectangle, region: Rect) -> None:
    """Set the rectangle."""
    node._clip_to(region, not node.inverted)


@rectangle_api.method("setClippingEnabled")
def set_enabled(node: ClippingRectangle, enabled: bool) -> None:
    """Turn the clipping on or off."""
    node._clip_to(node._region, enabled)


@rectangle_api.method("isClippingEnabled")
def is_enabled(node: ClippingRectangle) -> bool:
    """Return whether the children are clipped."""
    return not node.inverted


rectangle_api.attribute("getClippingRegion", None, "_region", Rect, "the rectangle")
