"""Turn keys, the mouse and gamepads into events, so that every press gets its release.

Input waits in a queue until the start of the next frame. The listeners that heard a press are
remembered. If the release comes while one of them cannot hear it (its scene is covered, or a
transition plays), it is owed, and paid before that scene's next update. A scene that was not
there for a press does not get the release. Once the top of the stack has changed, the rest of the
frame's input waits for the switch.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Protocol

from lunarcade.core.accounts import Account, current_account
from lunarcade.core.errors import Faults
from lunarcade.core.events import EventDispatcher
from lunarcade.core.gamepads import TRIGGERS, Gamepad, GamepadAxis, GamepadButton, checked_index
from lunarcade.core.geometry import Pair, Vec2, clamp
from lunarcade.core.keys import Key, key_for
from lunarcade.core.listeners import (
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

_TRIGGER_DOWN, _TRIGGER_UP = 0.55, 0.45


class Guide(Protocol):
    """What moves the focus. It is offered each press first, and returns True to keep it."""

    def press_key(self, key: int) -> bool: ...

    def press_gamepad(self, pad: Gamepad, button: GamepadButton) -> bool: ...

    def type_text(self, text: str) -> bool: ...

    def step(self, blocked: bool) -> None: ...


class Clipboard(Protocol):
    def get_clipboard_text(self) -> str: ...

    def set_clipboard_text(self, text: str) -> None: ...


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
    """The state of the keyboard, mouse and gamepads. The window feeds it, and so can a test.

    Positions are in design coordinates. The left button also acts as a touch.
    """

    def __init__(self, events: EventDispatcher, faults: Faults) -> None:
        self._events, self._faults = events, faults
        self._queue: deque[partial[Any]] = deque()
        self._waiting: deque[partial[Any]] = deque()  # taken from the queue, and not yet delivered
        self._keys: dict[int, _Press] = {}
        self._buttons: dict[MouseButton, _Press] = {}
        self._claimants: list[Listener] = []
        self._debts: list[_Debt] = []
        self._position = self._touch_start = Vec2(0, 0)
        self._blocked = False
        self._pads: dict[int, Gamepad] = {}
        self._pad_presses: dict[tuple[Gamepad, GamepadButton], _Press] = {}
        self._pad_changes = 0
        self._dead_zone = 0.2
        self._pollers: dict[type, set[Account | None]] = {Key: set(), Gamepad: set()}
        self._guide: Guide | None = None
        self._waits_for_switch = True  # not in a recording of format 1
        # Set by the window.
        self._poll_devices: Callable[[], object] | None = None
        self._clipboard: Clipboard | None = None

    @property
    def mouse_position(self) -> Vec2:
        return self._position

    def is_key_down(self, key: int) -> bool:
        """Whether a key is held now, whichever scene it was pressed in."""
        self._note_poll(Key)
        return key in self._keys

    def is_button_down(self, button: MouseButton = MouseButton.LEFT) -> bool:
        return button in self._buttons

    @property
    def gamepads(self) -> tuple[Gamepad, ...]:
        """The pads that are connected, by `index`."""
        return tuple(pad for _, pad in sorted(self._pads.items()))

    @property
    def dead_zone(self) -> float:
        """How far a stick or a trigger must move before it counts, from 0 to below 1."""
        return self._dead_zone

    @dead_zone.setter
    def dead_zone(self, zone: float) -> None:
        if not 0 <= zone < 1:
            raise ValueError(f"a dead zone is from 0 to below 1, as 0.2; got {zone!r}")
        self._dead_zone = zone
        self._pad_changes += 1

    def is_gamepad_down(self, button: GamepadButton, pad: int | None = None) -> bool:
        """Whether a button is held on the pad with that index, or on any."""
        button = GamepadButton(button)
        return any(each.is_down(button) for each in self._polled_pads(pad))

    def gamepad_axis(self, axis: GamepadAxis, pad: int | None = None) -> float:
        """Return an axis of one pad, or of the pad that pushes it furthest. With none it is 0."""
        axis = GamepadAxis(axis)
        return max((each.axis(axis) for each in self._polled_pads(pad)), key=abs, default=0.0)

    def press_key(self, key: int) -> None:
        self._queue.append(partial(self._press_key, key_for(key)))

    def release_key(self, key: int) -> None:
        self._queue.append(partial(self._release_key, key_for(key)))

    def type_text(self, text: str) -> None:
        """Send characters as if typed. No key goes down."""
        if not isinstance(text, str):
            raise TypeError(f"typed text is a str, got {text!r}")
        self._queue.append(partial(self._type, text))

    def press_button(self, position: Pair, button: MouseButton = MouseButton.LEFT) -> None:
        self._queue.append(partial(self._press_button, Vec2(*position), MouseButton(button)))

    def release_button(self, position: Pair, button: MouseButton = MouseButton.LEFT) -> None:
        self._queue.append(partial(self._release_button, Vec2(*position), MouseButton(button)))

    def move_mouse(self, position: Pair) -> None:
        self._queue.append(partial(self._move, Vec2(*position)))

    def scroll(self, position: Pair, amount: Pair) -> None:
        self._queue.append(partial(self._scroll, Vec2(*position), Vec2(*amount)))

    def connect_gamepad(self, pad: int = 0, name: str = "Gamepad") -> None:
        """Plug a pad in. Pressing or moving one that is not there does so too."""
        self._plug_in(checked_index(pad), name, None)

    def disconnect_gamepad(self, pad: int = 0) -> None:
        """Unplug a pad. Its buttons are released and its axes return to 0 first."""
        self._queue.append(partial(self._disconnect, checked_index(pad)))

    def press_gamepad(self, button: GamepadButton, pad: int = 0) -> None:
        self._queue.append(partial(self._set_pad, checked_index(pad), GamepadButton(button), True))

    def release_gamepad(self, button: GamepadButton, pad: int = 0) -> None:
        self._queue.append(partial(self._set_pad, checked_index(pad), GamepadButton(button), False))

    def move_gamepad_axis(self, axis: GamepadAxis, value: float, pad: int = 0) -> None:
        """Put a stick or a trigger somewhere. The dead zone is applied afterwards."""
        axis = GamepadAxis(axis)
        if value != value:
            raise ValueError("an axis is at a number from -1 to 1, got nan")
        value = float(clamp(value, 0 if axis in TRIGGERS else -1, 1))
        self._queue.append(partial(self._move_axis, checked_index(pad), axis, value))

    def release_all(self) -> None:
        """Let go of everything, as when the window loses the focus. A touch is cancelled."""
        self._queue.append(partial(self._release_all))

    def _deliver(self, blocked: bool, switch_is_due: Callable[[], bool]) -> None:
        """Run the input step of a frame. While `blocked`, only the state follows the devices."""
        if self._blocked:  # the scene that was leaving may have polled
            self._forget_polls()
        self._blocked = blocked
        if self._poll_devices is not None:
            self._faults.call(self._poll_devices)
        debts, self._debts = self._debts, []
        for debt in debts:
            if debt.listener._hears and not (blocked and debt.waits_for_transition):
                self._faults.call(debt.listener._call, debt.phase, debt.event)
            elif debt.listener._added:
                debt.waits_for_transition &= debt.listener._hears
                self._debts.append(debt)
        waiting = self._take_queue()  # what a listener adds waits for the next frame
        self._update_pad_listeners()
        while waiting and (blocked or not (self._waits_for_switch and switch_is_due())):
            (signal := waiting.popleft())()
            # What a key types goes where the key went, not into a text field that the key opened.
            if signal.func == self._press_key and waiting and waiting[0].func == self._type:
                waiting.popleft()()
        self._update_pad_listeners()
        if self._guide is not None:
            self._guide.step(blocked)

    def _skip(self) -> None:
        """Follow the devices through a frame in which no game code may run."""
        self._blocked = True
        if self._poll_devices is not None:
            self._faults.call(self._poll_devices)
        waiting = self._take_queue()
        while waiting:
            waiting.popleft()()

    def _take_queue(self) -> deque[partial[Any]]:
        self._waiting += self._queue
        self._queue.clear()
        return self._waiting

    def _interrupt(self) -> None:
        for press in self._presses():
            press.interrupted = True
        self._forget_polls()

    def _forget_polls(self) -> None:
        for accounts in self._pollers.values():
            accounts.clear()

    def _forget_listeners(self) -> None:
        self._debts.clear()
        self._claimants = []
        for press in self._presses():
            press.heard_by, press.interrupted = [], True

    def _presses(self) -> tuple[_Press, ...]:
        return *self._keys.values(), *self._buttons.values(), *self._pad_presses.values()

    def _note_poll(self, device: type) -> None:
        self._pollers[device].add(current_account.get())

    def _users_of(self, device: type) -> set[Account | None]:
        """Return who listens to `Key` or `Gamepad`, or has polled it in this scene.

        None stands for the game, beside the accounts of mods.
        """
        kinds = (KeyListener, TextListener) if device is Key else (GamepadListener,)
        return self._pollers[device] | {
            listener._mod_account
            for kind in kinds
            for listener in self._events._channels.get(kind, ())
            if listener.enabled and not listener._engines_own
            if listener._callbacks.keys() - {"connect", "disconnect"}
        }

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
            # Set first, so that is_key_down holds inside the listeners.
            self._keys[key] = _Press(interrupted=True)
            if self._blocked or self._guide is None or not self._guide.press_key(key):
                self._keys[key] = self._send(KeyListener, "press", KeyEvent(key))

    def _release_key(self, key: int) -> None:
        if press := self._keys.pop(key, None):
            self._release(KeyListener, press, KeyEvent(key))

    def _type(self, text: str) -> None:
        if not self._blocked and (self._guide is None or not self._guide.type_text(text)):
            self._send(TextListener, "text", TextEvent(text))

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

    def _scroll(self, position: Vec2, amount: Vec2) -> None:
        self._send(MouseListener, "scroll", MouseEvent(position, scroll=amount))

    def _release_all(self) -> None:
        for key in list(self._keys):
            self._release_key(key)
        for button in list(self._buttons):
            self._release_button(self._position, button, touch="cancel")
        for pad in self.gamepads:
            self._bring_to_rest(pad)

    def _polled_pads(self, index: int | None) -> list[Gamepad]:
        self._note_poll(Gamepad)
        return [pad for pad in self._pads.values() if index in (None, pad.index)]

    def _plug_in(
        self, index: int, name: str, motor: Callable[[float, float], object] | None
    ) -> None:
        self._queue.append(partial(self._connect, index, name, motor))

    def _connect(
        self, index: int, name: str = "Gamepad",
        motor: Callable[[float, float], object] | None = None,
    ) -> Gamepad:  # fmt: skip
        if index not in self._pads:
            self._pads[index] = Gamepad(self, index, name)
            self._pads[index]._motor = motor
            self._pad_changes += 1
            self._update_pad_listeners()
        return self._pads[index]

    def _disconnect(self, index: int) -> None:
        if (pad := self._pads.get(index)) is not None:
            self._bring_to_rest(pad)
            del self._pads[index]
            pad.connected, pad._motor = False, None
            self._update_pad_listeners()

    def _bring_to_rest(self, pad: Gamepad) -> None:
        pad._raw = dict.fromkeys(GamepadAxis, 0.0)
        for button in GamepadButton:
            self._set_pad_button(pad, button, False)
        self._pad_changes += 1

    def _set_pad(self, index: int, button: GamepadButton, down: bool) -> None:
        if not down and index not in self._pads:
            return
        if button.value in TRIGGERS:
            self._move_axis(index, GamepadAxis(button), float(down))
        else:
            self._set_pad_button(self._connect(index), button, down)

    def _set_pad_button(self, pad: Gamepad, button: GamepadButton, down: bool) -> None:
        event = GamepadEvent(pad, button, value=float(down))
        if not down:
            if press := self._pad_presses.pop((pad, button), None):
                self._release(GamepadListener, press, event)
        elif (pad, button) not in self._pad_presses:
            self._pad_presses[pad, button] = _Press(interrupted=True)
            if self._blocked or self._guide is None or not self._guide.press_gamepad(pad, button):
                self._pad_presses[pad, button] = self._send(GamepadListener, "press", event)

    def _move_axis(self, index: int, axis: GamepadAxis, value: float) -> None:
        pad = self._connect(index)
        pad._raw[axis] = value
        self._pad_changes += 1
        if axis in TRIGGERS and not _TRIGGER_UP <= value <= _TRIGGER_DOWN:
            self._set_pad_button(pad, GamepadButton(axis), value > _TRIGGER_DOWN)

    def _update_pad_listeners(self) -> None:
        if self._blocked or not self._pad_changes:
            return
        for listener in self._events._reach(self._events._listeners(GamepadListener), Event()):
            if listener._told_at != self._pad_changes:
                for phase, event in listener._catch_up(self.gamepads):
                    self._faults.call(listener._call, phase, event)
                    if not listener._hears:
                        break
                else:
                    listener._told_at = self._pad_changes
