"""ccui.ScrollView."""

from typing import Any, TypeVar

from lunarcade.core.geometry import Color, Size, Vec2, clamp
from lunarcade.lua.bindings.ui_forms import declare_note, numbered
from lunarcade.lua.bindings.ui_layouts import as_in_cocos, layout_api
from lunarcade.lua.declare import LuaClass
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference
from lunarcade.ui import Layout, Scrolling, ScrollView
from lunarcade.ui.scroll_bars import BarStyle

S = TypeVar("S", bound=ScrollView)

_EVENTS = {
    "at top": "scrollToTop", "at bottom": "scrollToBottom", "at left": "scrollToLeft",
    "at right": "scrollToRight", "scrolling": "scrolling", "past top": "bounceTop",
    "past bottom": "bounceBottom", "past left": "bounceLeft", "past right": "bounceRight",
    "moved": "containerMoved", "settled": "autoscrollEnded",
}  # fmt: skip
_CODES = {event: code for code, event in enumerate(_EVENTS)}
_BARS = BarStyle(Color(52, 65, 87), opacity=0.4, width=7, hides=True, insets=(Vec2(20, 20),) * 2)

scroll_api = LuaClass("ccui.ScrollView", layout_api, ScrollView)
numbered("ccui.ScrollViewDir", "none vertical horizontal both")
numbered("ccui.ScrollviewEventType", " ".join(_EVENTS.values()))


def new_view(host: LuaHost, view: S) -> S:
    view._bars.style = _BARS
    return host.own(as_in_cocos(view))


@scroll_api.static("create")
def create(host: LuaHost) -> ScrollView:
    """Make a view that scrolls up and down. Give it a content size and an inner size."""
    return new_view(host, ScrollView())


@scroll_api.method("addEventListener", "addEventListenerScrollView", "addScrollViewEventListener")
def add_listener(view: ScrollView, handler: Reference) -> None:
    """Set the one function that gets the view and a ccui.ScrollviewEventType."""
    view._observers["scroll"] = lambda sender, event: handler(sender, _CODES[event])


@scroll_api.method("setInnerContainerSize")
def set_inner_size(view: ScrollView, size: Size) -> None:
    """Set the size of what is scrolled, and go to its top left."""
    view.inner_size = size
    view.scroll_to((0, 0))


@scroll_api.method("getInnerContainerPosition")
def get_inner_position(view: ScrollView) -> Vec2:
    """Return where the bottom left of what is scrolled is in the view."""
    view.content._tidy()
    return view.content.position


@scroll_api.method("setInnerContainerPosition")
def set_inner_position(view: ScrollView, position: Vec2) -> None:
    """Place the bottom left of what is scrolled."""
    view.content._tidy()
    view.scroll_to((-position.x, view._reach.y + position.y))


def _go(view: ScrollView, x: float | None, y: float | None, seconds: float, slows: bool) -> None:
    """Scroll to percentages from the top left. With None, that way stays as it is."""
    view.content._tidy()
    places = zip((x, y), view.offset, view._reach, strict=True)
    goal = [at if percent is None else most * percent / 100 for percent, at, most in places]
    view._glide_to(view._within_reach(goal), seconds, slows)


def _declare_edge(name: str, x: float | None, y: float | None) -> None:
    @scroll_api.method(f"scrollTo{name}")
    def scroll(view: ScrollView, seconds: float, slows: bool = True) -> None:
        """Move to an edge or a corner, over some seconds."""
        _go(view, x, y, seconds, slows)

    @scroll_api.method(f"jumpTo{name}")
    def jump(view: ScrollView) -> None:
        """Move to an edge or a corner at once."""
        _go(view, x, y, 0, False)


for _up, _y in ("Top", 0), ("Bottom", 100), ("", None):
    for _side, _x in ("Left", 0), ("Right", 100), ("", None):
        if _up or _side:
            _declare_edge(_up + _side, _x, _y)


def _declare_percent(name: str, kind: type, spread: Any, gather: Any) -> None:
    def scroll(view: ScrollView, percent: Any, seconds: float, slows: bool = True) -> None:
        """Move to a percentage from the top left, over some seconds."""
        x, y = spread(percent)
        _go(view, x, y, seconds, slows)

    def jump(view: ScrollView, percent: Any) -> None:
        """Move to a percentage from the top left at once."""
        scroll(view, percent, 0)

    def read(view: ScrollView) -> Any:
        """Return how far it has been scrolled from the top left, as a percentage."""
        parts = zip(view.offset, view._reach, strict=True)
        return gather(Vec2(*(100 * at / most if most else 0 for at, most in parts)))

    scroll.__annotations__["percent"] = jump.__annotations__["percent"] = kind
    read.__annotations__["return"] = kind
    scroll_api.method(f"scrollToPercent{name}")(scroll)
    scroll_api.method(f"jumpToPercent{name}")(jump)
    scroll_api.method(f"getScrolledPercent{name}")(read)


_declare_percent("Horizontal", float, lambda x: (x, None), lambda both: both.x)
_declare_percent("Vertical", float, lambda y: (None, y), lambda both: both.y)
_declare_percent("BothDirection", Vec2, lambda both: both, lambda both: both)


@scroll_api.method("stopAutoScroll")
def stop_gliding(view: ScrollView) -> None:
    """Stop coasting, or a scrollTo."""
    view._glide = None


@scroll_api.method("stopScroll", "stopOverallScroll")
def stop(view: ScrollView) -> None:
    """Stop all movement, a drag too."""
    view._pulled = view._moving = False
    view.scroll_to(view.offset)


@scroll_api.method("isAutoScrolling")
def is_gliding(view: ScrollView) -> bool:
    """Return whether it is moving by itself."""
    return view._glide is not None


def _declare_bars(getter: str, setter: str, field: str, kind: type, scale: float = 0) -> None:
    def read(view: ScrollView) -> Any:
        value = getattr(view._bars.style, field)
        return round(value * scale) if scale else value

    def write(view: ScrollView, value: Any) -> None:
        _restyle(view, **{field: clamp(value / scale, 0, 1) if scale else value})

    about = f"the scroll bars' {field.replace('_', ' ')}"
    read.__doc__, write.__doc__ = f"Return {about}.", f"Set {about}."
    read.__annotations__["return"] = write.__annotations__["value"] = kind
    scroll_api.method(getter)(read)
    scroll_api.method(setter)(write)


def _restyle(view: ScrollView, **changes: Any) -> None:
    view._bars.style = view._bars.style._replace(**changes)
    view._place_content()


_declare_bars("isScrollBarEnabled", "setScrollBarEnabled", "enabled", bool)
_declare_bars("isScrollBarAutoHideEnabled", "setScrollBarAutoHideEnabled", "hides", bool)
_declare_bars("getScrollBarAutoHideTime", "setScrollBarAutoHideTime", "hide_seconds", float)
_declare_bars("getScrollBarWidth", "setScrollBarWidth", "width", float)
_declare_bars("getScrollBarColor", "setScrollBarColor", "color", Color)
_declare_bars("getScrollBarOpacity", "setScrollBarOpacity", "opacity", int, 255)


@scroll_api.method("setScrollBarPositionFromCorner")
def set_bar_insets(view: ScrollView, inset: Vec2) -> None:
    """Set how far both bars keep from the corner."""
    _restyle(view, insets=(inset, inset))


def _declare_inset(axis: int, name: str) -> None:
    @scroll_api.method(f"getScrollBarPositionFromCornerFor{name}")
    def read(view: ScrollView) -> Vec2:
        """Return how far one bar keeps from the corner."""
        return view._bars.style.insets[axis]

    @scroll_api.method(f"setScrollBarPositionFromCornerFor{name}")
    def write(view: ScrollView, inset: Vec2) -> None:
        """Set how far one bar keeps from the corner."""
        across, down = view._bars.style.insets
        _restyle(view, insets=(across, inset) if axis else (inset, down))


_declare_inset(0, "Horizontal")
_declare_inset(1, "Vertical")

_kind: object
for _getter, _setter, _attribute, _kind, _about in (
    ("getDirection", "setDirection", "scrolling", Scrolling, "one of ccui.ScrollViewDir"),
    ("isBounceEnabled", "setBounceEnabled", "bounces", bool, "whether it gives way at its edges"),
    ("isInertiaScrollEnabled", "setInertiaScrollEnabled", "coasts", bool, "whether it coasts"),
    ("getInnerContainer", None, "content", Layout, "the parent of the children"),
    ("getInnerContainerSize", None, "inner_size", Size, "the size of what is scrolled"),
    ("isScrolling", None, "_moving", bool, "whether it is being dragged"),
):
    scroll_api.attribute(_getter, _setter, _attribute, _kind, _about)
declare_note(
    scroll_api, "getTouchTotalTimeThreshold", "setTouchTotalTimeThreshold", 0.5,
    "a value that changes nothing",
)  # fmt: skip
