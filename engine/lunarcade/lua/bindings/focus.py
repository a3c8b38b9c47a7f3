"""The focus of the keyboard and gamepads, which cocos2d-x's menus lack."""

from lunarcade.core.accounts import answerable
from lunarcade.core.errors import NodeError
from lunarcade.core.geometry import Color
from lunarcade.core.node import Node
from lunarcade.lua.declare import lunarcade_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference
from lunarcade.nodes.focus import Focusable, FocusGroup
from lunarcade.nodes.navigator import navigator_of


def _group(node: Node) -> FocusGroup:
    if not isinstance(node, FocusGroup):
        raise NodeError(f"expected a menu, a menu item or a widget, got {node!r}")
    return node


@lunarcade_api.function("focus", mods=True)
def focus(node: Node) -> None:
    """Give a menu, an item or a widget the focus whenever it is in sight."""
    _group(node).focus()


@lunarcade_api.function("blur", mods=True)
def blur(node: Node) -> None:
    """Undo lunarcade.focus, and give the keys back to the game."""
    _group(node).blur()


@lunarcade_api.function("focused", mods=True)
def focused(host: LuaHost) -> Node | None:
    """Return the item or widget on which the focus shows."""
    return navigator_of(host.director).current()


@lunarcade_api.function("setFocusable", mods=True)
def set_focusable(node: Node, focusable: bool) -> None:
    """Choose whether the keyboard and gamepads can reach a menu, an item or a widget."""
    _group(node).focusable = focusable


@lunarcade_api.function("setFocusColor", mods=True)
def set_focus_color(node: Node, color: Color | None = None) -> None:
    """Set the colour of the ring around the focus. With nil there is no ring."""
    _group(node).focus_color = color


@lunarcade_api.function("onFocusChange", mods=True)
def on_focus_change(node: Node, handler: Reference) -> None:
    """Set the function that is told when an item or a widget gains (true) or loses the focus."""
    if not isinstance(node, Focusable):
        raise NodeError(f"expected a menu item or a widget, got {node!r}")
    vars(node)["on_focus_change"] = answerable(handler, "input")
