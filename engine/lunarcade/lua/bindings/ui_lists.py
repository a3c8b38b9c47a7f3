"""ccui.ListView."""

import math
from typing import Any

from lunarcade.core.errors import NodeError
from lunarcade.core.geometry import Vec2
from lunarcade.core.node import Node
from lunarcade.lua.bindings.ui_forms import declare_note, declare_setting, numbered, own_tree
from lunarcade.lua.bindings.ui_scrolling import new_view, scroll_api
from lunarcade.lua.declare import LuaClass, bound_to
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference
from lunarcade.ui import ListView, Scrolling, Widget
from lunarcade.ui.placement import Sides
from lunarcade.ui.widget import TouchPhase

_POINTS = {
    "Center": Vec2(0.5, 0.5), "Leftmost": Vec2(0, 0.5), "Rightmost": Vec2(1, 0.5),
    "Topmost": Vec2(0.5, 1), "Bottommost": Vec2(0.5, 0),
}  # fmt: skip
_CENTER, *_SIDES = _POINTS.values()
# By cocos2d-x's MagneticType: none, the centre, both ends, and then each side.
_MAGNETS = [(), (_CENTER,), (Vec2(0, 1), Vec2(1, 0)), *((side,) for side in _SIDES)]
# By ccui.ListViewGravity: the direction for which it counts, and where items then sit.
_GRAVITIES = {
    0: (Scrolling.VERTICAL, 0), 1: (Scrolling.VERTICAL, 1), 2: (Scrolling.VERTICAL, 0.5),
    3: (Scrolling.HORIZONTAL, 0), 4: (Scrolling.HORIZONTAL, 1), 5: (Scrolling.HORIZONTAL, 0.5),
}  # fmt: skip

list_api = LuaClass("ccui.ListView", scroll_api, ListView)
numbered("ccui.ListViewDirection", "none vertical horizontal")
numbered("ccui.ListViewEventType", "ONSELECTEDITEM_START ONSELECTEDITEM_END")
numbered("ccui.ListViewGravity", "left right centerHorizontal top bottom centerVertical")


@list_api.static("create")
def create(host: LuaHost) -> ListView:
    """Make an empty list that scrolls up and down. Give it a content size."""
    return new_view(host, ListView())


@list_api.method("setDirection")
def set_direction(view: ListView, direction: Scrolling) -> None:
    """Choose between a column and a row, by one of ccui.ScrollViewDir."""
    view.scrolling = direction
    set_gravity(view, view._notes.get("gravity", 5))


@list_api.method("setGravity")
def set_gravity(view: ListView, gravity: int) -> None:
    """Set where the items sit across the list, by one of ccui.ListViewGravity."""
    view._notes["gravity"] = gravity
    direction, align = _GRAVITIES.get(gravity, (None, 0))
    view.content.align = align if direction is view.scrolling else 0


@list_api.method("addEventListener", "addEventListenerListView")
def add_listener(view: ListView, handler: Reference) -> None:
    """Set the one function that gets the list and a ccui.ListViewEventType."""

    def on_select(sender: ListView, phase: TouchPhase, touched: Widget) -> None:
        if touched is not sender:  # only items that take touches count
            handler(sender, int(phase is TouchPhase.ENDED))

    view._observers["select"] = on_select


@list_api.method("setItemModel")
def set_model(view: ListView, model: Widget) -> None:
    """Set the widget of which pushBackDefaultItem and insertDefaultItem make copies."""
    view._notes["model"] = model._clone()


def _default_item(host: LuaHost, view: ListView) -> Widget:
    model: Widget | None = view._notes.get("model")
    if model is None:
        raise NodeError("the list has no item model; call setItemModel first")
    return own_tree(host, model._clone())


@list_api.method("pushBackDefaultItem")
def append_default(host: LuaHost, view: ListView) -> None:
    """Add a copy of the item model at the end."""
    view.add_child(_default_item(host, view))


@list_api.method("insertDefaultItem")
def insert_default(host: LuaHost, view: ListView, index: int) -> None:
    """Add a copy of the item model at an index from 0."""
    view.insert(index, _default_item(host, view))


@list_api.method("pushBackCustomItem")
def append(view: ListView, item: Widget) -> None:
    """Add a widget at the end."""
    view.add_child(item)


@list_api.method("insertCustomItem")
def insert(view: ListView, item: Widget, index: int) -> None:
    """Add a widget at an index from 0."""
    view.insert(index, item)


@list_api.method("getItem")
def get_item(view: ListView, index: int) -> Node | None:
    """Return the item at an index from 0."""
    items = view.items
    return items[index] if 0 <= index < len(items) else None


@list_api.method("getItems")
def get_items(view: ListView) -> list[Node]:
    """Return a new list of the items."""
    return list(view.items)


@list_api.method("getIndex")
def get_index(view: ListView, item: Node | None) -> int:
    """Return an item's index from 0, or -1."""
    return next((index for index, each in enumerate(view.items) if each is item), -1)


@list_api.method("removeItem")
def remove_item(view: ListView, index: int) -> None:
    """Remove the item at an index from 0, if there is one."""
    if (item := get_item(view, index)) is not None:
        view.remove_child(item)


@list_api.method("removeLastItem")
def remove_last(view: ListView) -> None:
    """Remove the last item, if there is one."""
    remove_item(view, len(view.items) - 1)


@list_api.method("removeAllItems")
def remove_all(view: ListView) -> None:
    """Remove every item."""
    view.remove_all_children()


@list_api.method("getCurSelectedIndex")
def get_selected(view: ListView) -> int:
    """Return the index of the item that was pressed last, or -1."""
    return -1 if view.selected is None else view.selected


@list_api.method("setCurSelectedIndex")
def set_selected(view: ListView, index: int) -> None:
    """Select an item, and tell the listener."""
    if (item := get_item(view, index)) is not None:
        view.selected = index
        view._tell("select", TouchPhase.ENDED, item)


@list_api.method("refreshView", "requestRefreshView")
def refresh(view: ListView) -> None:
    """Put the items in place now."""
    view.arrange()


@list_api.method("jumpToItem")
def jump_to_item(view: ListView, index: int, in_view: Vec2, in_item: Vec2) -> None:
    """Bring a point of an item onto a point of the view, both as fractions."""
    scroll_to_item(view, index, in_view, in_item, 0)


@list_api.method("scrollToItem")
def scroll_to_item(
    view: ListView, index: int, in_view: Vec2, in_item: Vec2, seconds: float | None = None
) -> None:
    """As jumpToItem, over some seconds."""
    if (item := get_item(view, index)) is not None:
        seconds = view._notes.get("getScrollDuration", 1) if seconds is None else seconds
        view.scroll_to(view._offset_for(item, in_view, in_item), seconds)


@list_api.method("getClosestItemToPosition")
def closest_to(view: ListView, point: Vec2, in_item: Vec2) -> Node | None:
    """Return the item of which a point, as fractions, is nearest to a point of the container."""

    def distance(item: Node) -> float:
        x, y, width, height = item.bounding_box
        return math.dist(point, (x + width * in_item.x, y + height * in_item.y))

    view.content._tidy()
    return min(view.items, key=distance, default=None)


@list_api.method("getClosestItemToPositionInCurrentView")
def closest_in_view(view: ListView, in_view: Vec2, in_item: Vec2) -> Node | None:
    """Return the item of which a point is nearest to a point of the view, both as fractions."""
    view.content._tidy()
    width, height = view.content_size
    point = Vec2(width * in_view.x, height * in_view.y) - view.content.position
    return closest_to(view, point, in_item)


def _item_at(point: Vec2, view: ListView) -> Node | None:
    return closest_in_view(view, point, _CENTER)


for _name, _point in _POINTS.items():
    _form = bound_to(_item_at, _point, "Return the item that is nearest to that part of the view.")
    list_api.method(f"get{_name}ItemInCurrentView")(_form)


@list_api.method("setMagneticType")
def set_magnet(view: ListView, kind: int) -> None:
    """Have a drag end on an item: 1 centre, 2 either end, 3 left, 4 right, 5 top, 6 bottom."""
    view._magnets = _MAGNETS[kind] if 0 <= kind < len(_MAGNETS) else ()


@list_api.method("getMagneticType")
def get_magnet(view: ListView) -> int:
    """Return what setMagneticType was given."""
    return _MAGNETS.index(view._magnets)


@list_api.method("setPadding")
def set_padding(view: ListView, left: float, top: float, right: float, bottom: float) -> None:
    """Set the gaps around the items."""
    view.content.padding = Sides(left, top, right, bottom)


def _set_side(side: str, view: ListView, gap: float) -> None:
    change: dict[str, Any] = {side: gap}
    view.content.padding = view.content.padding._replace(**change)


for _name in Sides._fields:
    _method, _about = f"{_name.title()}Padding", "the gap on one side of the items"
    list_api.method(f"set{_method}")(bound_to(_set_side, _name, f"Set {_about}."))
    list_api.attribute(f"get{_method}", None, f"content.padding.{_name}", float, _about)

declare_setting(
    list_api, "getItemsMargin", "setItemsMargin", "content.spacing", float, "the gap between items"
)
declare_note(list_api, "getScrollDuration", "setScrollDuration", 1.0, "scrollToItem's seconds")
declare_note(
    list_api, "getMagneticAllowedOutOfBoundary", "setMagneticAllowedOutOfBoundary", True,
    "a value that changes nothing",
)  # fmt: skip
