"""ccui.Widget and ccui.Helper."""

from collections.abc import Callable

from lunarcade.core import lifecycle
from lunarcade.core.geometry import Size, Vec2
from lunarcade.core.node import Node
from lunarcade.lua.bindings.node import node_api
from lunarcade.lua.bindings.ui_forms import (
    declare_note,
    declare_setting,
    numbered,
    own_tree,
    size_itself,
)
from lunarcade.lua.declare import LuaClass, bound_to, constants
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference
from lunarcade.nodes.navigator import navigator_of
from lunarcade.ui.looks import Face, State
from lunarcade.ui.widget import TouchPhase, Widget

constants("ccui", {})
numbered("ccui.TextureResType", "localType plistType")
numbered("ccui.TouchEventType", "began moved ended canceled")
numbered("ccui.BrightStyle", "none normal highlight", -1)
numbered("ccui.SizeType", "absolute percent")
numbered("ccui.PositionType", "absolute percent")

widget_api = LuaClass("ccui.Widget", node_api, Widget)
helper_api = LuaClass("ccui.Helper", None, mods=True)


@widget_api.static("create")
def create_widget(host: LuaHost) -> Widget:
    """Make a widget with no look. Give it a content size."""
    return host.own(Widget())


@widget_api.method("clone")
def clone(host: LuaHost, widget: Widget) -> Widget:
    """Return a copy, with copies of the widgets in it and with the same listeners."""
    return own_tree(host, widget._clone())


@widget_api.method("addTouchEventListener")
def add_touch_listener(widget: Widget, handler: Reference) -> None:
    """Set the one function that gets the widget and a ccui.TouchEventType."""
    widget._observers["touch"] = handler


@widget_api.method("addClickEventListener")
def add_click_listener(widget: Widget, handler: Reference) -> None:
    """Set the one function that gets the widget after a click."""
    widget._observers["click"] = handler


@widget_api.method("setContentSize", "setSize")
def set_size(widget: Widget, size: Size) -> None:
    """Set the size. It shows once the widget no longer takes the size of its image or text."""
    widget._given_size, widget._size_share = size, None
    widget._refresh()


@widget_api.method("setContentSize")
def set_size_apart(widget: Widget, width: float, height: float) -> None:
    set_size(widget, Size(width, height))


@widget_api.method("ignoreContentAdaptWithSize")
def ignore_size(widget: Widget, ignore: bool) -> None:
    """Choose between the size of the image or text (true) and the content size that was set."""
    face = _main_piece(widget)
    size_itself(widget, ignore and not (face is not None and face.sliced))


def _main_piece(widget: Widget) -> Face | None:
    return next((piece for piece in vars(widget).values() if isinstance(piece, Face)), None)


@widget_api.method("getVirtualRenderer")
def get_renderer(widget: Widget) -> Node:
    """Return the sprite or the label that shows the widget."""
    face = _main_piece(widget)
    if face is not None and State.NORMAL in face.images:
        return face.sprite(State.NORMAL)
    renderer: Node = getattr(widget, "_caption", widget)
    return renderer


@widget_api.method("getVirtualRendererSize")
def get_natural_size(widget: Widget) -> Size:
    """Return the size of the image or text."""
    return Size(*widget._natural_size())


@widget_api.method("setSwallowTouches")
def set_swallows(widget: Widget, swallow: bool) -> None:
    """Choose whether a touch on the widget is hidden from what is behind it."""
    widget._swallows = swallow
    widget._tune_listener()


@widget_api.method("setBrightStyle")
def set_bright_style(widget: Widget, style: int) -> None:
    """Look pressed or not, by one of ccui.BrightStyle."""
    widget._look_held(style == 1)


@widget_api.method("hitTest")
def hit_test(widget: Widget, point: Vec2) -> bool:
    """Return whether a point of the screen is on the widget."""
    return widget._is_hit(point)


@widget_api.method("isClippingParentContainsPoint")
def shows_at(widget: Widget, point: Vec2) -> bool:
    """Return whether a point of the screen is inside every layout that clips the widget."""
    return widget._shows_at(point)


@widget_api.method("getWorldPosition")
def get_world_position(widget: Widget) -> Vec2:
    """Return where the anchor is on the screen."""
    return widget.to_world(widget.anchor_in_points)


@widget_api.method("updateSizeAndPosition")
def take_shares(widget: Widget) -> None:
    """Work out a size and a position that are fractions of the parent's size again."""
    widget._take_shares()


@widget_api.method("setFocused")
def set_focused(widget: Widget, focused: bool) -> None:
    """Take the focus of the keyboard and gamepads, or give it up."""
    if focused:
        widget.focus()
    else:
        widget.blur()


@widget_api.method("requestFocus")
def request_focus(widget: Widget) -> None:
    """Take the focus of the keyboard and gamepads."""
    widget.focus()


@widget_api.static("getCurrentFocusedWidget")
def get_focused(host: LuaHost) -> Widget | None:
    """Return the widget on which the focus shows."""
    control = navigator_of(host.director).current()
    return control if isinstance(control, Widget) else None


@widget_api.static("enableDpadNavigation")
def enable_navigation(enable: bool) -> None:
    """Do nothing: the arrow keys and gamepads always work widgets."""


def _touch_point(phase: TouchPhase, widget: Widget) -> Vec2:
    return widget._touch_points[phase]


for _name, _phase in (
    ("Began", TouchPhase.BEGAN),
    ("Move", TouchPhase.MOVED),
    ("End", TouchPhase.ENDED),
):
    _form = bound_to(_touch_point, _phase, "Return where the last touch was, on the screen.")
    widget_api.method(f"getTouch{_name}Position")(_form)


def _boundary(side: int, widget: Widget) -> float:
    axis, far = side % 2, side // 2
    return widget.position[axis] + (far - widget.anchor[axis]) * widget.content_size[axis]


for _side, _name in enumerate(("Left", "Bottom", "Right", "Top")):
    _form = bound_to(_boundary, _side, "Return where one edge is in the parent, unscaled.")
    widget_api.method(f"get{_name}Boundary", f"get{_name}InParent")(_form)


def _declare_flip(axis: int, name: str) -> None:
    def read(widget: Widget) -> bool:
        """Return whether the widget's own images and text are mirrored."""
        return widget._flips[axis]

    def write(widget: Widget, flipped: bool) -> None:
        """Mirror the widget's own images and text."""
        widget._flips = (widget._flips[0], flipped) if axis else (flipped, widget._flips[1])
        widget._refresh()

    widget_api.method(f"isFlipped{name}", f"isFlip{name}")(read)
    widget_api.method(f"setFlipped{name}", f"setFlip{name}")(write)


def _declare_share(name: str, attribute: str, measure: str) -> None:
    def read(widget: Widget) -> Vec2:
        """Return it as fractions of the parent's size."""
        whole = widget.parent.content_size if widget.parent is not None else (0, 0)
        parts = zip(getattr(widget, measure), whole, strict=True)
        share: Vec2 | None = getattr(widget, attribute)
        return share or Vec2(*(part / total if total else 0 for part, total in parts))

    def write(widget: Widget, share: Vec2) -> None:
        """Set it as fractions of the parent's size, which it then follows."""
        setattr(widget, attribute, share)
        widget._take_shares()

    def read_type(widget: Widget) -> int:
        """Return 1 if it follows the parent's size, or else 0."""
        return int(getattr(widget, attribute) is not None)

    def write_type(widget: Widget, kind: int) -> None:
        """Choose whether it follows the parent's size (1) or not (0)."""
        setattr(widget, attribute, read(widget) if kind else None)

    widget_api.method(f"get{name}Percent")(read)
    widget_api.method(f"set{name}Percent")(write)
    widget_api.method(f"get{name}Type")(read_type)
    widget_api.method(f"set{name}Type")(write_type)


_declare_flip(0, "X")
_declare_flip(1, "Y")
_declare_share("Size", "_size_share", "content_size")
_declare_share("Position", "_position_share", "position")

for _name, _attribute, _about in (
    ("Enabled", "enabled", "whether the widget can be used, and is not greyed"),
    ("TouchEnabled", "interactive", "whether the widget takes touches"),
    ("Bright", "_bright", "whether the widget is not greyed"),
    ("Highlighted", "_held", "whether the widget looks pressed"),
    ("PropagateTouchEvents", "_passes_touches_up", "whether scroll views around it follow a touch"),
    ("FocusEnabled", "focusable", "whether the keyboard and gamepads can reach it"),
):
    declare_setting(widget_api, f"is{_name}", f"set{_name}", _attribute, bool, _about)

_kind: object
for _name, _attribute, _kind, _about in (
    ("isSwallowTouches", "_swallows", bool, "whether a touch is hidden from what is behind"),
    ("isIgnoreContentAdaptWithSize", "_sizes_itself", bool, "whether it sizes itself"),
    ("isFocused", "focused", bool, "whether the focus shows on it"),
    ("getCustomSize", "_given_size", Size, "the content size that was set"),
    ("getLayoutSize", "content_size", Size, "the size"),
    ("getSize", "content_size", Size, "the size"),
):
    widget_api.attribute(_name, None, _attribute, _kind, _about)

declare_note(widget_api, "getActionTag", "setActionTag", 0, "a number for the game's own use")
declare_note(widget_api, "getCallbackName", "setCallbackName", "", "a name for the game's use")
declare_note(widget_api, "getCallbackType", "setCallbackType", "", "a name for the game's use")


def _seek(root: Node, wanted: Callable[[Widget], bool]) -> Widget | None:
    nodes = lifecycle.parents_first(root)
    return next((n for n in nodes if isinstance(n, Widget) and not n._is_part and wanted(n)), None)


@helper_api.static("seekWidgetByName")
def seek_by_name(root: Node, name: str) -> Widget | None:
    """Return the first widget with a name, in or below `root`."""
    return _seek(root, lambda widget: widget.name == name)


@helper_api.static("seekWidgetByTag")
def seek_by_tag(root: Node, tag: int) -> Widget | None:
    """Return the first widget with a tag, in or below `root`."""
    return _seek(root, lambda widget: widget.tag == tag)


@helper_api.static("seekActionWidgetByActionTag")
def seek_by_action_tag(root: Node, tag: int) -> Widget | None:
    """Return the first widget with an action tag, in or below `root`."""
    return _seek(root, lambda widget: widget._notes.get("getActionTag", 0) == tag)


@helper_api.static("getSubStringOfUTF8String")
def substring(text: str, start: int, length: int) -> str:
    """Return some characters of a text, counted from 0."""
    return text[max(start, 0) :][: max(length, 0)]


@helper_api.static("doLayout")
def do_layout(root: Node) -> None:
    """Work out the sizes and positions that are fractions of the node's size again."""
    for child in root.children:
        if isinstance(child, Widget):
            child._take_shares()
