"""What a game can listen for, and the events that its callbacks receive."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import TYPE_CHECKING, Any, TypeAlias

from lunarcade.core.accounts import answerable, charge, current_account
from lunarcade.core.callbacks import check_callback
from lunarcade.core.gamepads import Gamepad, GamepadAxis, GamepadButton
from lunarcade.core.geometry import Vec2

if TYPE_CHECKING:
    from lunarcade.core.events import EventDispatcher
    from lunarcade.core.node import Node


class DirectorEvent(StrEnum):
    """The custom events that the Director emits, under their cocos2d-x names."""

    BEFORE_UPDATE = "director_before_update"
    AFTER_UPDATE = "director_after_update"
    BEFORE_DRAW = "director_before_draw"
    BEFORE_SET_NEXT_SCENE = "director_before_set_next_scene"
    AFTER_SET_NEXT_SCENE = "director_after_set_next_scene"
    AFTER_VISIT = "director_after_visit"
    AFTER_DRAW = "director_after_draw"
    PROJECTION_CHANGED = "director_projection_changed"
    RESET = "director_reset"


class MouseButton(IntEnum):
    """Equal to Arcade's `MOUSE_BUTTON_*` constants."""

    LEFT = 1
    MIDDLE = 2
    RIGHT = 4


@dataclass(eq=False)
class Event:
    """The base of all events. `target` is the node of the listener being called, if it has one."""

    target: "Node | None" = field(default=None, init=False)
    stopped: bool = field(default=False, init=False)

    def stop_propagation(self) -> None:
        """Keep the event from the listeners that come after this one."""
        self.stopped = True


@dataclass(eq=False)
class KeyEvent(Event):
    key: int  # a `Key`, or the bare number of a key that has no name


@dataclass(eq=False)
class TextEvent(Event):
    text: str


@dataclass(eq=False)
class MouseEvent(Event):
    position: Vec2
    button: MouseButton | None = None  # on a move, a button that is held
    delta: Vec2 = Vec2(0, 0)  # noqa: RUF009 (immutable)
    scroll: Vec2 = Vec2(0, 0)  # noqa: RUF009 (immutable); y is positive away from the user


@dataclass(eq=False)
class TouchEvent(Event):
    position: Vec2
    previous: Vec2
    start: Vec2

    @property
    def delta(self) -> Vec2:
        return Vec2(self.position.x - self.previous.x, self.position.y - self.previous.y)


@dataclass(eq=False)
class GamepadEvent(Event):
    gamepad: Gamepad
    button: GamepadButton | None = None  # on a press or a release
    axis: GamepadAxis | None = None  # when an axis has moved
    value: float = 0  # where it is now


@dataclass(eq=False)
class CustomEvent(Event):
    name: str
    data: Any = None


Channel: TypeAlias = type | str  # a kind of listener, or the name of a custom event
_OnKey: TypeAlias = Callable[[KeyEvent], object] | None
_OnMouse: TypeAlias = Callable[[MouseEvent], object] | None
_OnGamepad: TypeAlias = Callable[[GamepadEvent], object] | None
_OnTouch: TypeAlias = Callable[[TouchEvent], object] | None


class Listener:
    """The base of all listeners. Give one to `Node.add_listener` or `director.events`."""

    _engines_own = False  # a control's, so it says nothing about how the game uses a device

    def __init__(self, channel: Channel, **callbacks: Callable[[Any], object] | None) -> None:
        for phase, callback in callbacks.items():
            if callback is not None:
                check_callback(callback, "event", f"on_{phase}")
        self.enabled = True
        self._channel = channel
        self._receipt, self._mod_account = charge("listeners"), current_account.get()
        occasion = (
            f"the event '{channel.partition(chr(0))[0]}'" if isinstance(channel, str) else "input"
        )
        self._callbacks = {
            phase: answerable(call, occasion)
            for phase, call in callbacks.items()
            if call is not None
        }
        self._added = False
        self._node: Node | None = None
        self._dispatcher: EventDispatcher | None = None  # set only while the listener can hear
        self._priority = 0
        self._stamp = 0
        self._knows_until = 0  # the stamp after which a change of the viewport is news to it
        self._outlives_cleanup = self._from_script = False

    def remove(self) -> None:
        """Stop listening, at once. The listener can be added again later."""
        self._suspend()
        if self._node is not None and self._node._own_listeners:
            self._node._own_listeners.pop(self, None)
        self._added, self._node = False, None

    def _suspend(self) -> None:
        if self._dispatcher is not None:
            self._dispatcher._deactivate(self)

    @property
    def _hears(self) -> bool:
        return self._dispatcher is not None and self.enabled

    def _call(self, phase: str, event: Event) -> object:
        callback = self._callbacks.get(phase)
        event.target = self._node
        return callback(event) if callback else None


class KeyListener(Listener):
    """Hears keys go down and up. A held key does not repeat."""

    def __init__(self, on_press: _OnKey = None, on_release: _OnKey = None) -> None:
        super().__init__(KeyListener, press=on_press, release=on_release)


class TextListener(Listener):
    """Hears what is typed, in the player's keyboard layout. A held key repeats."""

    def __init__(self, on_text: Callable[[TextEvent], object]) -> None:
        super().__init__(TextListener, text=on_text)


class MouseListener(Listener):
    """Hears every button, the wheel and movement, anywhere in the window."""

    def __init__(
        self,
        on_press: _OnMouse = None,
        on_release: _OnMouse = None,
        on_move: _OnMouse = None,
        on_scroll: _OnMouse = None,
    ) -> None:
        super().__init__(
            MouseListener, press=on_press, release=on_release, move=on_move, scroll=on_scroll
        )


class TouchListener(Listener):
    """Follows one press of the left button, if `on_begin` claims it by returning true.

    With `swallow`, later listeners do not see a touch that this one claims. A touch that ends
    while the listener cannot hear arrives later at `on_cancel` or, without one, at `on_end`.
    """

    _after_others = False  # cocos2d-x's all-at-once listeners get what the rest leave

    def __init__(
        self,
        on_begin: Callable[[TouchEvent], object],
        on_move: _OnTouch = None,
        on_end: _OnTouch = None,
        on_cancel: _OnTouch = None,
        *,
        swallow: bool = False,
    ) -> None:
        super().__init__(
            TouchListener, begin=on_begin, move=on_move, end=on_end, cancel=on_cancel or on_end
        )
        self.swallow = swallow


class GamepadListener(Listener):
    """Hears every gamepad.

    Whenever it can hear, it is brought up to date on which pads there are and on where their axes
    are. So `on_connect` is also called for a pad that was plugged in before it listened.
    """

    def __init__(
        self,
        on_press: _OnGamepad = None,
        on_release: _OnGamepad = None,
        on_axis: _OnGamepad = None,
        on_connect: _OnGamepad = None,
        on_disconnect: _OnGamepad = None,
    ) -> None:
        super().__init__(
            GamepadListener, press=on_press, release=on_release, axis=on_axis, connect=on_connect,
            disconnect=on_disconnect,
        )  # fmt: skip
        self._told: dict[Gamepad, dict[GamepadAxis, float]] = {}
        self._told_at = 0

    def _catch_up(self, pads: tuple[Gamepad, ...]) -> Iterator[tuple[str, GamepadEvent]]:
        """Yield the phase and the event for each thing that it has not been told."""
        for pad in dict.fromkeys([*self._told, *pads]):
            if pad not in self._told:
                self._told[pad] = dict.fromkeys(GamepadAxis, 0.0)
                yield "connect", GamepadEvent(pad)
            for axis, told in self._told[pad].items():
                if (value := pad._value(axis)) != told:
                    self._told[pad][axis] = value
                    yield "axis", GamepadEvent(pad, axis=axis, value=value)
            if not pad.connected:
                del self._told[pad]
                yield "disconnect", GamepadEvent(pad)


class CustomListener(Listener):
    """Hears the events of one name, from `director.events.emit` or from the Director."""

    def __init__(self, name: str, on_event: Callable[[CustomEvent], object]) -> None:
        super().__init__(str(name), event=on_event)
