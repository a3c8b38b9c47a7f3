"""Turn keys and the mouse into events, so that every press gets its release.

Input waits in a queue until the start of the next frame. The listeners that heard a press are
remembered. If the release comes while one of them cannot hear it (its scene is covered, or a
transition plays), it is owed, and paid before that scene's next update. A scene that was not
there for a press does not get the release.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from lunarcade.core.errors import Faults
from lunarcade.core.events import EventDispatcher
from lunarcade.core.geometry import Pair, Vec2
from lunarcade.core.keys import key_for
from lunarcade.core.listeners import (
    Event,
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


@dataclass(slots=True)
class _Press:
    heard_by: list[Listener] = field(default_factory=list)
    interrupted: bool = False  # by a switch: whoever did not hear it must not get the release


@dataclass(slots=True)
class _Debt:
    listener: Listener
    phase: str
    event: Event
    waits_for_transition: bool  # until the listener has been covered, when it is overdue


class Input:
    """The state of the keyboard and mouse. The window feeds it, and so can a test or a bot.

    Positions are in design coordinates. The left button also acts as a touch.
    """

    def __init__(self, events: EventDispatcher, faults: Faults) -> None:
        self._events, self._faults = events, faults
        self._queue: deque[Callable[[], object]] = deque()
        self._keys: dict[int, _Press] = {}
        self._buttons: dict[MouseButton, _Press] = {}
        self._claimants: list[Listener] = []
        self._debts: list[_Debt] = []
        self._position = self._touch_start = Vec2(0, 0)
        self._blocked = False

    @property
    def mouse_position(self) -> Vec2:
        return self._position

    def is_key_down(self, key: int) -> bool:
        """Whether a key is held now, whichever scene it was pressed in."""
        return key in self._keys

    def is_button_down(self, button: MouseButton = MouseButton.LEFT) -> bool:
        return button in self._buttons

    def press_key(self, key: int) -> None:
        self._queue.append(partial(self._press_key, key_for(key)))

    def release_key(self, key: int) -> None:
        self._queue.append(partial(self._release_key, key_for(key)))

    def type_text(self, text: str) -> None:
        """Send characters as if typed. No key goes down."""
        if not isinstance(text, str):
            raise TypeError(f"typed text is a str, got {text!r}")
        self._queue.append(partial(self._send, TextListener, "text", TextEvent(text)))

    def press_button(self, position: Pair, button: MouseButton = MouseButton.LEFT) -> None:
        self._queue.append(partial(self._press_button, Vec2(*position), MouseButton(button)))

    def release_button(self, position: Pair, button: MouseButton = MouseButton.LEFT) -> None:
        self._queue.append(partial(self._release_button, Vec2(*position), MouseButton(button)))

    def move_mouse(self, position: Pair) -> None:
        self._queue.append(partial(self._move, Vec2(*position)))

    def scroll(self, position: Pair, amount: Pair) -> None:
        event = MouseEvent(Vec2(*position), scroll=Vec2(*amount))
        self._queue.append(partial(self._send, MouseListener, "scroll", event))

    def release_all(self) -> None:
        """Let go of everything, as when the window loses the focus. A touch is cancelled."""
        self._queue.append(self._release_all)

    def _deliver(self, blocked: bool) -> None:
        """Run the input step of a frame. While `blocked`, only the state follows the devices."""
        self._blocked = blocked
        debts, self._debts = self._debts, []
        for debt in debts:
            if debt.listener._hears and not (blocked and debt.waits_for_transition):
                self._faults.call(debt.listener._call, debt.phase, debt.event)
            elif debt.listener._added:
                debt.waits_for_transition &= debt.listener._hears
                self._debts.append(debt)
        for _ in range(len(self._queue)):  # what a listener adds waits for the next frame
            self._queue.popleft()()

    def _skip(self) -> None:
        """Follow the devices through a frame in which no game code may run."""
        self._blocked = True
        while self._queue:
            self._queue.popleft()()

    def _interrupt(self) -> None:
        for press in (*self._keys.values(), *self._buttons.values()):
            press.interrupted = True

    def _forget_listeners(self) -> None:
        self._debts.clear()
        self._claimants = []
        for press in (*self._keys.values(), *self._buttons.values()):
            press.heard_by, press.interrupted = [], True

    def _send(self, channel: type[Listener], phase: str, event: Event) -> _Press:
        press = _Press(interrupted=self._blocked)
        if not self._blocked:
            for listener in self._events._reach(self._events._listeners(channel), event):
                press.heard_by.append(listener)
                self._faults.call(listener._call, phase, event)
        return press

    def _release(self, channel: type[Listener], press: _Press, event: Event) -> None:
        self._owe(press.heard_by, "release", event)
        if not self._blocked:
            listeners = press.heard_by if press.interrupted else self._events._listeners(channel)
            self._events._dispatch(listeners, "release", event, self._faults)

    def _owe(self, listeners: list[Listener], phase: str, event: Event) -> None:
        self._debts.extend(
            _Debt(listener, phase, replace(event), waits_for_transition=listener._hears)
            for listener in listeners
            if listener._added and (self._blocked or not listener._hears)
        )

    def _press_key(self, key: int) -> None:
        if key not in self._keys:
            self._keys[key] = _Press()  # so that is_key_down holds inside the listeners
            self._keys[key] = self._send(KeyListener, "press", KeyEvent(key))

    def _release_key(self, key: int) -> None:
        if press := self._keys.pop(key, None):
            self._release(KeyListener, press, KeyEvent(key))

    def _press_button(self, position: Vec2, button: MouseButton) -> None:
        if button in self._buttons:
            return
        self._position, self._buttons[button] = position, _Press()
        if button is MouseButton.LEFT and not self._blocked:
            self._begin_touch(position)
        self._buttons[button] = self._send(MouseListener, "press", MouseEvent(position, button))

    def _release_button(self, position: Vec2, button: MouseButton, touch: str = "end") -> None:
        press = self._buttons.pop(button, None)
        if press is None:
            return
        previous, self._position = self._position, position
        if button is MouseButton.LEFT:
            event = TouchEvent(position, previous, self._touch_start)
            claimants, self._claimants = self._claimants, []
            self._owe(claimants, "cancel", event)
            if not self._blocked:
                self._events._dispatch(claimants, touch, event, self._faults)
        self._release(MouseListener, press, MouseEvent(position, button))

    def _begin_touch(self, position: Vec2) -> None:
        self._touch_start = position
        event = TouchEvent(position, position, position)
        listeners: list[TouchListener] = sorted(
            self._events._listeners(TouchListener), key=lambda listener: listener._after_others
        )
        for listener in self._events._reach(listeners, event):
            if self._faults.call(listener._call, "begin", event):
                self._claimants.append(listener)
                if listener.swallow:
                    event.stop_propagation()

    def _move(self, position: Vec2) -> None:
        previous, self._position = self._position, position
        if self._blocked:
            return
        touch = TouchEvent(position, previous, self._touch_start)
        self._events._dispatch(self._claimants, "move", touch, self._faults)
        held = min(self._buttons, default=None)
        self._send(MouseListener, "move", MouseEvent(position, held, touch.delta))

    def _release_all(self) -> None:
        for key in list(self._keys):
            self._release_key(key)
        for button in list(self._buttons):
            self._release_button(self._position, button, touch="cancel")
