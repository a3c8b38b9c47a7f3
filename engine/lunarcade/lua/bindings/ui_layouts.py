"""ccui.Layout, ccui.HBox and ccui.VBox. The layout parameters are in scripts/cc/widgets.lua."""

from typing import Any, TypeVar

from lunarcade.core.geometry import WHITE, Color, Size, Vec2, clamp
from lunarcade.lua.bindings.ui_forms import declare_image, declare_note, numbered
from lunarcade.lua.bindings.ui_widget import widget_api
from lunarcade.lua.declare import LuaClass, private_api, ref_api, script
from lunarcade.lua.host import LuaHost
from lunarcade.ui import Flow, Layout, Widget
from lunarcade.ui.looks import State
from lunarcade.ui.placement import Placement, Sides

L = TypeVar("L", bound=Layout)


class HBox(Layout):
    """A layout that starts as a row."""


class VBox(Layout):
    """A layout that starts as a column."""


_RELATIVE = 3
_SOLID, _GRADIENT = 1, 2
_BACKGROUND: dict[str, Any] = {
    "type": 0, "color": WHITE, "start": WHITE, "end": WHITE, "opacity": 255, "vector": Vec2(0, -1),
}  # fmt: skip
# By ccui.LinearGravity: where a child sits across a column, and across a row.
_GRAVITIES = {
    1: (0, None),
    2: (None, 0),
    3: (1, None),
    4: (None, 1),
    5: (None, 0.5),
    6: (0.5, None),
}
_HALVES = 0, 0.5, 1
# By ccui.RelativeAlign, from 1: a point of the child, and the point of its target where that goes.
_PINS = [
    *((Vec2(x, y), Vec2(x, y)) for y in _HALVES[::-1] for x in _HALVES),
    *((Vec2(x, 0), Vec2(x, 1)) for x in _HALVES),
    *((Vec2(1, y), Vec2(0, y)) for y in _HALVES[::-1]),
    *((Vec2(0, y), Vec2(1, y)) for y in _HALVES[::-1]),
    *((Vec2(x, 1), Vec2(x, 0)) for x in _HALVES),
]
_PARENT_PINS = 9

layout_api = LuaClass("ccui.Layout", widget_api, Layout)
_parameter_api = LuaClass("ccui.LayoutParameter", ref_api)
for _name in "Linear", "Relative":
    LuaClass(f"ccui.{_name}LayoutParameter", _parameter_api)
script("cc.widgets")

numbered("ccui.LayoutType", "ABSOLUTE VERTICAL HORIZONTAL RELATIVE")
numbered("ccui.LayoutBackGroundColorType", "none solid gradient")
numbered("ccui.LayoutParameterType", "none linear relative")
numbered("ccui.LinearGravity", "none left top right bottom centerVertical centerHorizontal")
numbered(
    "ccui.RelativeAlign",
    """alignNone alignParentTopLeft alignParentTopCenterHorizontal alignParentTopRight
    alignParentLeftCenterVertical centerInParent alignParentRightCenterVertical
    alignParentLeftBottom alignParentBottomCenterHorizontal alignParentRightBottom
    locationAboveLeftAlign locationAboveCenter locationAboveRightAlign locationLeftOfTopAlign
    locationLeftOfCenter locationLeftOfBottomAlign locationRightOfTopAlign locationRightOfCenter
    locationRightOfBottomAlign locationBelowLeftAlign locationBelowCenter
    locationBelowRightAlign""",
)


def as_in_cocos(layout: L) -> L:
    """Give a new layout cocos2d-x's defaults."""
    for each in layout, holder_of(layout):
        each.anchor, each.align = (0, 0), 0
        each._arranges_all = each._stretches_skin = False
    layout._sizes_itself = False
    return layout


def holder_of(layout: Layout) -> Layout:
    """Return the parent of a layout's children, which in a scroll view is not the view."""
    holder: Layout = getattr(layout, "_content", layout)
    return holder


@layout_api.static("create")
def create_layout(host: LuaHost) -> Layout:
    """Make an empty panel, anchored at its bottom left."""
    return host.own(as_in_cocos(Layout()))


def _declare_box(kind: type[Layout], flow: Flow) -> None:
    api = LuaClass(f"ccui.{kind.__name__}", layout_api, kind)

    @api.static("create")
    def create(host: LuaHost, size: Size | None = None) -> Layout:
        """Make a panel that lines its widgets up."""
        return host.own(as_in_cocos(kind(flow=flow, size=size or (0, 0))))


_declare_box(HBox, Flow.ROW)
_declare_box(VBox, Flow.COLUMN)


@layout_api.method("setLayoutType")
def set_type(layout: Layout, kind: int) -> None:
    """Choose how the widgets are placed, by one of ccui.LayoutType."""
    holder = holder_of(layout)
    holder._pins, holder.flow = kind == _RELATIVE, Flow.NONE if kind == _RELATIVE else Flow(kind)


@layout_api.method("getLayoutType")
def get_type(layout: Layout) -> int:
    """Return one of ccui.LayoutType."""
    return _RELATIVE if holder_of(layout)._pins else holder_of(layout).flow


@layout_api.method("forceDoLayout", "doLayout")
def arrange(layout: Layout) -> None:
    """Put the widgets in place now."""
    layout.arrange()


@layout_api.method("requestDoLayout")
def arrange_later(layout: Layout) -> None:
    """Put the widgets in place before the next frame is drawn."""
    holder_of(layout)._untidy = True


@private_api.function("placeWidget")
def place_widget(
    widget: Widget, left: float, top: float, right: float, bottom: float, gravity: int, align: int,
    name: str, target: str,
) -> None:  # fmt: skip
    widget._placement = Placement(
        Sides(left, top, right, bottom),
        _GRAVITIES.get(gravity, (None, None)),
        _PINS[max(align, 1) - 1] if 0 <= align <= len(_PINS) else None,
        name,
        target if align > _PARENT_PINS else None,
    )
    if isinstance(widget.parent, Layout):
        widget.parent._untidy = True


def _background(layout: Layout) -> dict[str, Any]:
    return {**_BACKGROUND, **layout._notes.get("background", {})}


def _paint(layout: Layout, **changes: Any) -> None:
    look = layout._notes["background"] = _background(layout) | changes
    shades = look["type"] == _GRADIENT
    layout._gradient = (look["end"], look["vector"]) if shades else None
    color = *look["start" if shades else "color"], look["opacity"]
    layout.background = color if look["type"] in (_SOLID, _GRADIENT) else None


@layout_api.method("setBackGroundColor")
def set_color(layout: Layout, color: Color, end: Color | None = None) -> None:
    """Set the solid colour or, with two, those of the gradient."""
    _paint(layout, **({"color": color} if end is None else {"start": color, "end": end}))


def _declare_paint(name: str, key: str, about: str, settable: bool = True) -> None:
    def read(layout: Layout) -> Any:
        return _background(layout)[key]

    def write(layout: Layout, value: Any) -> None:
        _paint(layout, **{key: value})

    read.__doc__, write.__doc__ = f"Return {about}.", f"Set {about}."
    read.__annotations__["return"] = write.__annotations__["value"] = type(_BACKGROUND[key])
    layout_api.method(f"getBackGround{name}")(read)
    if settable:
        layout_api.method(f"setBackGround{name}")(write)


_declare_paint("ColorType", "type", "one of ccui.LayoutBackGroundColorType")
_declare_paint("ColorOpacity", "opacity", "the colour's opacity, from 0 to 255")
_declare_paint("ColorVector", "vector", "the direction of the gradient")
_declare_paint("Color", "color", "the solid colour", settable=False)
_declare_paint("StartColor", "start", "the gradient's first colour", settable=False)
_declare_paint("EndColor", "end", "the gradient's last colour", settable=False)


@layout_api.method("setBackGroundImageScale9Enabled")
def set_sliced(layout: Layout, enabled: bool) -> None:
    """Choose between an image that fills the panel and keeps its corners, and a centred one."""
    layout._face.sliced = layout._stretches_skin = enabled
    layout._refresh()


@layout_api.method("removeBackGroundImage")
def remove_image(layout: Layout) -> None:
    """Drop the image."""
    layout._face.load(State.NORMAL, None)
    layout._refresh()


@layout_api.method("getBackGroundImageTextureSize")
def get_image_size(layout: Layout) -> Size:
    """Return the image's own size."""
    return layout._face.image_size or Size(0, 0)


@layout_api.method("setBackGroundImageColor")
def set_image_color(layout: Layout, color: Color) -> None:
    """Tint the image."""
    layout._face.color = color


@layout_api.method("setBackGroundImageOpacity")
def set_image_opacity(layout: Layout, opacity: int) -> None:
    """Set how opaque the image is, from 0 to 255."""
    layout._face.opacity = clamp(opacity, 0, 255) / 255


@layout_api.method("getBackGroundImageOpacity")
def get_image_opacity(layout: Layout) -> int:
    """Return how opaque the image is, from 0 to 255."""
    return round(layout._face.opacity * 255)


declare_image(
    layout_api, "_face", State.NORMAL, loader="setBackGroundImage", file="getRenderFile",
    insets="BackGroundImageCapInsets",
)  # fmt: skip
layout_api.attribute("getBackGroundImageColor", None, "_face.color", Color, "the image's tint")
layout_api.attribute(
    "isBackGroundImageScale9Enabled", None, "_face.sliced", bool, "whether the image is sliced"
)
layout_api.attribute(
    "isClippingEnabled", "setClippingEnabled", "clips", bool, "whether children are cut off"
)
declare_note(layout_api, "getClippingType", "setClippingType", 0, "a value that changes nothing")
declare_note(layout_api, "isLoopFocus", "setLoopFocus", False, "a value that changes nothing")
declare_note(
    layout_api, "isPassFocusToChild", "setPassFocusToChild", True, "a value that changes nothing"
)
