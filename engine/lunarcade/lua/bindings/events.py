"""Python's side of listeners and events. The objects that a game sees are in scripts/cc/."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import Any

from lunarcade.core import lifecycle
from lunarcade.core.data import plain_copy
from lunarcade.core.listeners import (
    CustomEvent,
    CustomListener,
    Event,
    GamepadEvent,
    GamepadListener,
    KeyEvent,
    KeyListener,
    Listener,
    MouseButton,
    MouseEvent,
    MouseListener,
    TextEvent,
    TextListener,
    TouchEvent,
    TouchListener,
)
from lunarcade.core.node import Node
from lunarcade.lua.bindings.controller import gamepad_details
from lunarcade.lua.bindings.keys import CODE_OF_KEY
from lunarcade.lua.bindings.physics_contacts import LuaContactListener
from lunarcade.lua.declare import LuaClass, constants, private_api, ref_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference


class Kind(IntEnum):
    TOUCH_ONE_BY_ONE = 1
    TOUCH_ALL_AT_ONCE = 2
    KEYBOARD = 3
    MOUSE = 4
    ACCELERATION = 5
    CUSTOM = 6
    GAME_CONTROLLER = 7
    TEXT = 8
    PHYSICS_CONTACT = 9


dispatcher_api = LuaClass("cc.EventDispatcher", ref_api, mods=True)
_listener_api = LuaClass("cc.EventListener", ref_api)
_event_api = LuaClass("cc.Event", ref_api)
LuaClass("cc.Touch", ref_api)
for _name in "TouchOneByOne", "TouchAllAtOnce", "Keyboard", "Mouse", "Custom", "Controller":
    LuaClass(f"cc.EventListener{_name}", _listener_api)
LuaClass("cc.EventListenerAcceleration", _listener_api)
for _name in "Touch", "Keyboard", "Mouse", "Custom", "Controller":
    LuaClass(f"cc.Event{_name}", _event_api)

# The first is misspelt in cocos2d-x too.
_HANDLERS = """CUSTIOM KEYBOARD_PRESSED KEYBOARD_RELEASED TOUCH_BEGAN TOUCH_MOVED TOUCH_ENDED
    TOUCH_CANCELLED TOUCHES_BEGAN TOUCHES_MOVED TOUCHES_ENDED TOUCHES_CANCELLED MOUSE_DOWN MOUSE_UP
    MOUSE_MOVE MOUSE_SCROLL"""
_NODE_HANDLERS = "NODE MENU_CLICKED CALLFUNC SCHEDULE TOUCHES KEYPAD ACCELEROMETER"
_BUTTONS = {None: -1, MouseButton.LEFT: 0, MouseButton.RIGHT: 1, MouseButton.MIDDLE: 2}

constants("cc", {kind.name: kind for kind in Kind if kind <= Kind.CUSTOM}, "EVENT_")
constants("cc.Handler", {name: n for n, name in enumerate(_HANDLERS.split(), 37)}, "EVENT_")
constants("cc.Handler", {name: n for n, name in enumerate(_NODE_HANDLERS.split())})
constants("cc.Handler", {"EVENT_ACC": 36})
constants("cc", {"TOUCHES_ALL_AT_ONCE": 0, "TOUCHES_ONE_BY_ONE": 1})
constants("cc.EventCode", {"BEGAN": 0, "MOVED": 1, "ENDED": 2, "CANCELLED": 3})
constants("cc.MouseButton", {b.name if b else "UNSET": n for b, n in _BUTTONS.items()}, "BUTTON_")

_CLAIMED, _STOPPED = 1, 2


@dataclass(eq=False)
class _LuaEvent(CustomEvent):
    """An event that Lua dispatched. Lua's listeners get the very object that it was given."""

    original: Reference | None = None


class _NeverSent:
    """The channel of a sensor that no desktop has."""


def event_details(event: Event) -> tuple[Any, ...]:
    match event:
        case KeyEvent():
            return (CODE_OF_KEY.get(event.key, 0),)
        case TouchEvent():
            return *event.position, *event.previous, *event.start
        case MouseEvent():
            scroll = event.scroll.x, -event.scroll.y
            return *event.position, *event.delta, _BUTTONS[event.button], *scroll
        case GamepadEvent():
            return gamepad_details(event)
        case TextEvent():
            return (event.text,)
        case _LuaEvent():
            return (event.original,)
    assert isinstance(event, CustomEvent)
    return None, plain_copy(event.data, f"the data of the event '{event.name}'")


def _deliver(callback: Reference, phase: str, event: Event) -> bool:
    outcome = callback.ask(phase, event.target, *event_details(event)) or 0
    # A mod hears the Director's events, but cannot keep them from the game.
    shielded = type(event) is CustomEvent and callback._bridge.account is not None
    if outcome & _STOPPED and not shielded:
        event.stop_propagation()
    return bool(outcome & _CLAIMED)


def _make_listener(kind: Kind, name: str, on: Callable[[str], Callable[[Event], bool]]) -> Listener:
    match kind:
        case Kind.KEYBOARD:
            return KeyListener(on("press"), on("release"))
        case Kind.MOUSE:
            return MouseListener(on("press"), on("release"), on("move"), on("scroll"))
        case Kind.GAME_CONTROLLER:
            return GamepadListener(*map(on, ("press", "release", "axis", "connect", "disconnect")))
        case Kind.TEXT:
            return TextListener(on("text"))
        case Kind.ACCELERATION:
            return Listener(_NeverSent)
        case Kind.CUSTOM:
            return CustomListener(name, on("event"))
    listener = TouchListener(on("begin"), on("move"), on("end"), on("cancel"))
    listener._after_others = kind is Kind.TOUCH_ALL_AT_ONCE
    return listener


@private_api.function("addListener")
def add_listener(
    host: LuaHost, kind: Kind, name: str, node: Node | None, priority: int, callback: Reference
) -> int:
    listener: Listener
    if kind is Kind.PHYSICS_CONTACT:
        listener = LuaContactListener(host, name, callback)
    else:
        name = host.event_name(name, listening=True)
        listener = _make_listener(kind, name, lambda phase: partial(_deliver, callback, phase))
    # In cocos2d-x a node that is removed, kept and added again still has its listeners.
    listener._outlives_cleanup = listener._from_script = True
    if node is None:
        host.director.events.add_listener(listener, priority)
    else:
        node.add_listener(listener)
    host.listeners[id_ := host.next_id()] = listener
    return id_


@private_api.function("isListening")
def is_listening(host: LuaHost, id_: int) -> bool:
    listener = host.listeners.get(id_)
    return listener is not None and listener._added


@private_api.function("configureListener")
def configure_listener(host: LuaHost, id_: int, enabled: bool, swallow: bool) -> None:
    if (listener := host.listeners.get(id_)) is not None:
        listener.enabled = enabled
        if isinstance(listener, TouchListener):
            listener.swallow = swallow


@private_api.function("removeListener")
def remove_listener(host: LuaHost, id_: int) -> None:
    if (listener := host.listeners.get(id_)) is not None:
        listener.remove()


@private_api.function("setListenerPriority")
def set_listener_priority(host: LuaHost, id_: int, priority: int) -> None:
    if (listener := host.listeners.get(id_)) is not None:
        host.director.events._set_priority(listener, priority)


@private_api.function("emit")
def emit(host: LuaHost, name: str, event: Reference) -> None:
    events, data, name = host.director.events, None, host.event_name(name, listening=False)
    if not all(listener._from_script for listener in events._listeners(name)):
        data = plain_copy(host.ask(b"event_data", event), f"the data of the event '{name}'")
    events._emit(_LuaEvent(name, data, event))


def _listeners_of(node: Node, recursive: bool) -> list[Listener]:
    nodes = lifecycle.parents_first(node) if recursive else [node]
    return [listener for each in nodes for listener in each._own_listeners or ()]


@dispatcher_api.static("removeEventListenersForTarget")
def remove_for_target(node: Node, recursive: bool = False) -> None:
    """Remove a node's listeners, and perhaps those of all below it."""
    for listener in _listeners_of(node, recursive):
        listener.remove()


@dispatcher_api.static("pauseEventListenersForTarget")
def pause_for_target(node: Node, recursive: bool = False) -> None:
    """Silence a node's listeners until they are resumed or it next enters."""
    for listener in _listeners_of(node, recursive):
        listener._suspend()


@dispatcher_api.static("resumeEventListenersForTarget")
def resume_for_target(node: Node, recursive: bool = False) -> None:
    """Undo pauseEventListenersForTarget."""
    for listener in _listeners_of(node, recursive):
        if listener._node is not None and listener._node._stage_director is not None:
            listener._node._stage_director.events._activate(listener)


def _all_listeners(host: LuaHost) -> list[Listener]:
    return [*host.director.events._all(), *host.listeners.values()]


@dispatcher_api.static("removeCustomEventListeners")
def remove_custom(host: LuaHost, name: str) -> None:
    """Remove every listener for a custom event."""
    channel = host.event_name(name, listening=False)
    for listener in _all_listeners(host):
        if listener._channel == channel:
            listener.remove()


@dispatcher_api.static("removeAllEventListeners", mods=False)
def remove_all(host: LuaHost) -> None:
    """Remove every listener, those of menus too."""
    for listener in _all_listeners(host):
        listener.remove()


@dispatcher_api.static("hasEventListener")
def has_listener(host: LuaHost, name: str) -> bool:
    """Return whether anything would hear a custom event now."""
    return bool(host.director.events._listeners(host.event_name(name, listening=False)))


@dispatcher_api.static("removeEventListenersForType", mods=False)
def remove_for_type(host: LuaHost, kind: Kind) -> None:
    """Remove every listener of one of the cc.EVENT_* kinds."""
    model = _make_listener(kind, "", lambda phase: lambda event: False)
    for listener in _all_listeners(host):
        orders = (getattr(each, "_after_others", None) for each in (listener, model))
        if type(listener) is type(model) and len(set(orders)) == 1:
            listener.remove()


@dispatcher_api.static("setEnabled", mods=False)
def set_enabled(host: LuaHost, enabled: bool) -> None:
    """Silence every listener, until this is undone or Lua starts a transition."""
    host.director.events._enabled = enabled


@dispatcher_api.static("isEnabled")
def is_enabled(host: LuaHost) -> bool:
    """Return whether listeners are called."""
    return host.director.events._enabled
