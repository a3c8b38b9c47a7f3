"""cc.Node, cc.Layer and cc.Scene."""

from lunarcade.core import lifecycle, table
from lunarcade.core.accounts import answerable
from lunarcade.core.errors import Faults
from lunarcade.core.geometry import Color, Rect, Size, Vec2, clamp
from lunarcade.core.node import Node
from lunarcade.core.scene import Layer, Scene
from lunarcade.lua.declare import Cell, LuaClass, constants, ref_api
from lunarcade.lua.host import LuaHost, has_automatic_hooks
from lunarcade.lua.wire import Reference

node_api = LuaClass("cc.Node", ref_api, Node, mods=True)
layer_api = LuaClass("cc.Layer", node_api, Layer)
scene_api = LuaClass("cc.Scene", node_api, Scene)

constants("cc", {"NODE_TAG_INVALID": -1})

_EVENTS = {
    "on_enter": "enter",
    "on_enter_transition_did_finish": "enterTransitionFinish",
    "on_exit_transition_did_start": "exitTransitionStart",
    "on_exit": "exit",
    "on_cleanup": "cleanup",
}


@node_api.static("create")
def create_node(host: LuaHost) -> Node:
    """Make an empty node."""
    return host.own(Node())


@layer_api.static("create")
def create_layer(host: LuaHost) -> Layer:
    """Make an empty node the size of the screen."""
    return host.own(Layer())


@scene_api.static("create")
def create_scene(host: LuaHost) -> Scene:
    """Make an empty scene."""
    return host.own(Scene())


_STATE = table.OWN_STATE

_kind: object
for _name, _attribute, _kind, _about, _cell in (
    ("PositionX", "x", float, "the x of the position", Cell(table.POSITION, 1)),
    ("PositionY", "y", float, "the y of the position", Cell(table.POSITION, 2)),
    ("ScaleX", "scale_x", float, "the horizontal scale", Cell(table.SCALE, 1)),
    ("ScaleY", "scale_y", float, "the vertical scale", Cell(table.SCALE, 2)),
    ("AnchorPoint", "anchor", Vec2, "the pivot, as fractions of the content size",
     Cell(table.ANCHOR, "x y")),
    ("ContentSize", "content_size", Size, "the size before scaling",
     Cell(table.SIZE, "width height", table.OWN_SIZE)),
    ("Rotation", "rotation", float, "the rotation, in degrees clockwise", Cell(table.ROTATION, 1)),
    ("LocalZOrder", "z_order", int, "the order among siblings; below 0 is behind the parent", None),
    ("GlobalZOrder", "global_z_order", float, "the order that overrides the tree's", None),
    ("Color", "color", Color, "the tint", None),
    ("Tag", "tag", int, "the number by which the parent finds the node", None),
    ("Name", "name", str, "the name by which the parent finds the node", None),
):  # fmt: skip
    node_api.attribute(f"get{_name}", f"set{_name}", _attribute, _kind, _about, _cell)

for _name, _attribute, _about, _cell in (
    ("Visible", "visible", "whether the node and all below it are drawn", None),
    ("IgnoreAnchorPointForPosition", "ignore_anchor", "whether the position is the corner's",
     Cell(table.FLAGS, table.IGNORE_ANCHOR, _STATE)),
    ("CascadeOpacityEnabled", "cascade_opacity", "whether the children fade with the node",
     Cell(table.FLAGS, table.CASCADE_OPACITY, _STATE)),
    ("CascadeColorEnabled", "cascade_color", "whether the children take the node's tint",
     Cell(table.FLAGS, table.CASCADE_COLOR, _STATE)),
):  # fmt: skip
    node_api.attribute(f"is{_name}", f"set{_name}", _attribute, bool, _about, _cell)

node_api.attribute("getScale", None, "scale", float, "the horizontal scale", Cell(table.SCALE, 1))
for _name, _attribute, _kind, _about in (
    ("getAnchorPointInPoints", "anchor_in_points", Vec2, "the pivot in the node's own space"),
    ("getBoundingBox", "bounding_box", Rect, "the box around the node, in its parent's space"),
    ("getDisplayedColor", "displayed_color", Color, "the tint after what cascades down"),
    ("getParent", "parent", Node | None, "the parent"),
    ("isRunning", "is_running", bool, "whether the node has entered and not yet exited"),
):
    node_api.attribute(_name, None, _attribute, _kind, _about)


def _declare_half(name: str, attribute: str, half: int, about: str) -> None:
    def read(node: Node) -> float:
        value: float = getattr(node, attribute)[half]
        return value

    def write(node: Node, degrees: float) -> None:
        x, y = getattr(node, attribute)
        setattr(node, attribute, (x, degrees) if half else (degrees, y))

    read.__doc__, write.__doc__ = f"Return {about}.", f"Set {about}."
    node_api.method(f"get{name}")(read)
    node_api.method(f"set{name}")(write)
    column = table.SKEW if attribute == "skew" else table.ROTATION
    node_api.cell(f"get{name}", f"set{name}", Cell(column, half + 1, _STATE))


_declare_half("SkewX", "skew", 0, "the shear along x")
_declare_half("SkewY", "skew", 1, "the shear along y")
_declare_half("RotationSkewX", "rotation_skew", 0, "the rotation of the vertical axis")
_declare_half("RotationSkewY", "rotation_skew", 1, "the rotation of the horizontal axis")


@node_api.method("setPosition")
def set_position(node: Node, x: float, y: float) -> None:
    """Place the anchor, measured from the parent's bottom-left corner."""
    node.position = x, y


@node_api.method("setPosition")
def set_position_to(node: Node, point: Vec2) -> None:
    node.position = point


@node_api.method("getPosition")
def get_position(node: Node) -> tuple[float, float]:
    """Return x and y."""
    return node.x, node.y


@node_api.method("setScale")
def set_scale(node: Node, x: float, y: float | None = None) -> None:
    """Set both scales, alike or apart."""
    node.scale_x, node.scale_y = x, x if y is None else y


@node_api.method("setAnchorPoint")
def set_anchor(node: Node, x: float, y: float) -> None:
    node.anchor = x, y


@node_api.method("setContentSize")
def set_size(node: Node, width: float, height: float) -> None:
    node.content_size = width, height


@node_api.method("ignoreAnchorPointForPosition")
def ignore_anchor(node: Node, ignore: bool) -> None:
    """An older name of setIgnoreAnchorPointForPosition."""
    node.ignore_anchor = ignore


@node_api.method("setOpacity")
def set_opacity(node: Node, opacity: float) -> None:
    """Set how opaque the node is, from 0 (invisible) to 255."""
    node.opacity = int(clamp(opacity, 0, 255)) / 255


@node_api.method("getOpacity")
def get_opacity(node: Node) -> int:
    """Return how opaque the node is, from 0 to 255."""
    return int(node.opacity * 255 + 1e-6)


@node_api.method("getDisplayedOpacity")
def get_displayed_opacity(node: Node) -> int:
    """Return the opacity after what cascades down."""
    shown = 255
    for step in node._cascade_chain(table.CASCADE_OPACITY):
        shown = shown * get_opacity(step) // 255
    return shown


@node_api.method("addChild")
def add_child(node: Node, child: Node, z: int | None = None, tag: int | str | None = None) -> None:
    """Adopt a node, with a z order and a tag or a name. If this one runs, the child enters."""
    if tag is None:
        node.add_child(child, z)
    elif isinstance(tag, str):
        node.add_child(child, z, name=tag)
    else:
        node.add_child(child, z, tag=tag)


@node_api.method("removeChild")
def remove_child(node: Node, child: Node, cleanup: bool = True) -> None:
    """Remove a child. Unless it is retained or added elsewhere, it is freed after this frame."""
    node.remove_child(child, cleanup)


@node_api.method("removeChildByTag")
def remove_child_by_tag(node: Node, tag: int, cleanup: bool = True) -> None:
    """Remove the first child with a tag, if there is one."""
    if (child := node.child_by_tag(tag)) is not None:
        node.remove_child(child, cleanup)


@node_api.method("removeChildByName")
def remove_child_by_name(node: Node, name: str, cleanup: bool = True) -> None:
    """Remove the first child with a name, if there is one."""
    if (child := node.child_by_name(name)) is not None:
        node.remove_child(child, cleanup)


@node_api.method("removeFromParent", "removeFromParentAndCleanup")
def remove_from_parent(node: Node, cleanup: bool = True) -> None:
    """Leave the parent. The node can be used until the end of this frame."""
    node.remove_from_parent(cleanup)


@node_api.method("removeAllChildren", "removeAllChildrenWithCleanup")
def remove_all_children(node: Node, cleanup: bool = True) -> None:
    """Remove every child."""
    node.remove_all_children(cleanup)


@node_api.method("reorderChild")
def reorder_child(node: Node, child: Node, z: int) -> None:
    """Give a child a z order, and put it in front of the siblings that have the same."""
    child._reorder_at_z(z)


@node_api.method("sortAllChildren")
def sort_all_children(node: Node) -> None:
    """Put the children into draw order now, and not only at the end of the frame."""
    node._sort_children()


@node_api.method("getChildren")
def get_children(node: Node) -> list[Node]:
    """Return a new list of the children."""
    return list(node.children)


@node_api.method("getChildrenCount")
def get_children_count(node: Node) -> int:
    """Return how many children there are."""
    return node._count_children()


@node_api.method("getChildByTag")
def get_child_by_tag(node: Node, tag: int) -> Node | None:
    """Return the first direct child with a tag."""
    return node.child_by_tag(tag)


@node_api.method("getChildByName")
def get_child_by_name(node: Node, name: str) -> Node | None:
    """Return the first direct child with a name."""
    return node.child_by_name(name)


@node_api.method("getScene")
def get_scene(node: Node) -> Scene | None:
    """Return the scene at the top of the node's tree."""
    root = node._tree_top()
    return root if isinstance(root, Scene) else None


@node_api.method("convertToWorldSpace")
def to_world(node: Node, point: Vec2) -> Vec2:
    """Convert from the node's space, measured from its bottom left, to the screen's."""
    return node.to_world(point)


@node_api.method("convertToNodeSpace")
def to_local(node: Node, point: Vec2) -> Vec2:
    """Convert from the screen's space to the node's."""
    return node.to_local(point)


@node_api.method("convertToWorldSpaceAR")
def to_world_from_anchor(node: Node, point: Vec2) -> Vec2:
    """Convert from the node's space, measured from its anchor, to the screen's."""
    pivot = node.anchor_in_points
    return node.to_world((point.x + pivot.x, point.y + pivot.y))


@node_api.method("convertToNodeSpaceAR")
def to_local_from_anchor(node: Node, point: Vec2) -> Vec2:
    """Convert from the screen's space to the node's, measured from its anchor."""
    local, pivot = node.to_local(point), node.anchor_in_points
    return Vec2(local.x - pivot.x, local.y - pivot.y)


@node_api.method("pause")
def pause(node: Node) -> None:
    """Hold this node's update, actions, timers and listeners, until it resumes or next enters."""
    node.pause()


@node_api.method("resume")
def resume(node: Node) -> None:
    """Undo pause."""
    node.resume()


@node_api.method("cleanup")
def cleanup(node: Node) -> None:
    """Send the cleanup event through the tree, and end its actions and timers."""
    faults = Faults()
    lifecycle.clean_up(node, faults)
    lifecycle.begin_life(node)
    faults.raise_first()


@node_api.method("registerScriptHandler")
def register_script_handler(host: LuaHost, node: Node, handler: Reference) -> None:
    """Set the one function that is told "enter", "exit", "cleanup" and the two in between."""
    node._gain_hook()

    def tell(hook: str) -> None:
        event = _EVENTS[hook]
        if not has_automatic_hooks(node):
            handler(event)
            return
        # A cocos2d-x handler calls self:onEnter(), which a scene made by name has just had.
        host.ask(b"mute_hook", node, event)
        try:
            handler(event)
        finally:
            host.ask(b"unmute_hook", node, event)

    host.scripts._link(node).on_hook = answerable(tell, "a node's event")


@node_api.method("unregisterScriptHandler")
def unregister_script_handler(host: LuaHost, node: Node) -> None:
    """Undo registerScriptHandler."""
    host.scripts._link(node).on_hook = None


@node_api.method("retain")
def retain(host: LuaHost, node: Node) -> None:
    """Keep the node alive without a parent, until release."""
    host.scripts.retain_script_object(host, node)


@node_api.method("release")
def release(host: LuaHost, node: Node) -> None:
    """Undo one retain."""
    host.scripts.release_script_object(host, node)


@node_api.method("getReferenceCount")
def get_reference_count(host: LuaHost, node: Node) -> int:
    """Return how many hold the node: its parent, the Director and each retain."""
    return len(host.scripts.owners_of(node))
