"""Give a guest its node's time, and the engine's input as the window events that Arcade sends."""

import math

import pyglet
from arcade import key

from lunarcade.backend.hosting.guest import Guest
from lunarcade.core.geometry import Pair
from lunarcade.core.listeners import (
    Event,
    KeyEvent,
    KeyListener,
    MouseButton,
    MouseEvent,
    MouseListener,
    TextEvent,
    TextListener,
    TouchEvent,
    TouchListener,
)
from lunarcade.core.node import Node
from lunarcade.core.scene import Scene

_pyglet_key = pyglet.window.key
_MODIFIERS = {
    key.LSHIFT: key.MOD_SHIFT, key.RSHIFT: key.MOD_SHIFT, key.LCTRL: key.MOD_CTRL,
    key.RCTRL: key.MOD_CTRL, key.LALT: key.MOD_ALT, key.RALT: key.MOD_ALT,
    key.LWINDOWS: key.MOD_WINDOWS, key.RWINDOWS: key.MOD_WINDOWS, key.LCOMMAND: key.MOD_COMMAND,
    key.RCOMMAND: key.MOD_COMMAND, key.LOPTION: key.MOD_OPTION, key.ROPTION: key.MOD_OPTION,
}  # fmt: skip
_MOTIONS = {
    key.UP: key.MOTION_UP, key.DOWN: key.MOTION_DOWN, key.LEFT: key.MOTION_LEFT,
    key.RIGHT: key.MOTION_RIGHT, key.HOME: key.MOTION_BEGINNING_OF_LINE,
    key.END: key.MOTION_END_OF_LINE, key.PAGEUP: key.MOTION_PREVIOUS_PAGE,
    key.PAGEDOWN: key.MOTION_NEXT_PAGE, key.BACKSPACE: key.MOTION_BACKSPACE,
    key.DELETE: key.MOTION_DELETE,
}  # fmt: skip
_MOTIONS_WITH_CONTROL = {
    key.LEFT: key.MOTION_PREVIOUS_WORD, key.RIGHT: key.MOTION_NEXT_WORD,
    key.HOME: key.MOTION_BEGINNING_OF_FILE, key.END: key.MOTION_END_OF_FILE,
    key.C: _pyglet_key.MOTION_COPY, key.V: _pyglet_key.MOTION_PASTE,
}  # fmt: skip
_REPEAT_DELAY, _REPEAT_INTERVAL = 0.4, 0.04


class Driver(Node):
    """A hidden part of a node. Input that the guest handles goes no further back."""

    def __init__(self, guest: Guest) -> None:
        super().__init__()
        self._guest = guest
        self._repeating: tuple[int, float] | None = None  # a key, and the time until it repeats
        self._touch_handled = False

    def on_enter(self) -> None:
        if not self._own_listeners:
            for listener in (
                KeyListener(self._press_key, self._release_key),
                TextListener(self._type),
                TouchListener(self._touch, swallow=True),
                MouseListener(self._press, self._release, self._move, self._scroll),
            ):
                self.add_listener(listener)
        self._guest.shown, self._repeating = True, None

    def on_exit_transition_did_start(self) -> None:
        self._guest.shown = False

    def on_update(self, dt: float) -> None:
        if self._is_current():
            self._guest.call(self._step, dt)

    def _step(self, dt: float) -> None:
        self._follow_size()
        self._pay_releases()
        self._repeat_key()
        pyglet.app.platform_event_loop.dispatch_posted_events()  # such as a sound's end
        self._guest.run_timers(dt)
        if self._is_current():
            self._update(dt)

    def _update(self, dt: float) -> None:
        self._guest.dispatch("on_update", dt)

    def _is_current(self) -> bool:
        """In Arcade a view hears nothing once it has shown another, though its frame goes on."""
        if self._stage_director is None or not self._guest.shown:
            return False
        root = self._stage_root
        return root is self._stage_director._stack.top or not isinstance(root, Scene)

    def _follow_size(self) -> None:
        guest = self._guest
        if guest.shape != (shape := (guest.host.size, guest.host.pixels)):
            resized = guest.shape is not None and guest.shape[0] != shape[0]
            guest.shape = shape
            guest.call(self._resize, resized)

    def _resize(self, resized: bool) -> None:
        host = self._guest.host
        if resized:
            host.window.viewport = 0, 0, *host.size
            host.window.projection = host.camera.fit()
        self._guest.dispatch("on_resize", *host.size)

    def _send(self, event: Event | None, name: str, *args: object) -> bool:
        handled = self._guest.dispatch(name, *args)
        if handled and event is not None:
            event.stop_propagation()
        return handled

    def _modifiers(self) -> int:
        is_down = self.director.input.is_key_down
        return sum({bit for symbol, bit in _MODIFIERS.items() if is_down(symbol)})

    def _point(self, position: Pair) -> tuple[int, int]:
        """Arcade's positions are whole numbers, which games use to index their grids."""
        x, y = self._to_guest(position)
        return (math.floor(x + 1e-6), math.floor(y + 1e-6)) if math.isfinite(x + y) else (-1, -1)

    def _to_guest(self, position: Pair) -> Pair:
        return position

    def _hears_at(self, point: tuple[int, int]) -> bool:
        width, height = self._guest.host.size
        return self._is_current() and 0 <= point[0] < width and 0 <= point[1] < height

    def _press_key(self, event: KeyEvent) -> None:
        if self._is_current():
            self._guest.keys.add(symbol := int(event.key))
            self._send(event, "on_key_press", symbol, self._modifiers())
            self._repeating = symbol, _REPEAT_DELAY
            self._edit_text(symbol)

    def _edit_text(self, symbol: int) -> None:
        if not self._is_current():
            return
        modifiers = self._modifiers()
        motions = _MOTIONS_WITH_CONTROL if modifiers & key.MOD_ACCEL else _MOTIONS
        if symbol in (key.ENTER, key.NUM_ENTER):
            self._send(None, "on_text", "\r")
        elif symbol in motions:
            selects = modifiers & key.MOD_SHIFT and symbol not in (key.BACKSPACE, key.DELETE)
            name = "on_text_motion_select" if selects else "on_text_motion"
            self._send(None, name, motions[symbol])

    def _repeat_key(self) -> None:
        if self._repeating is None or self._repeating[0] not in self._guest.keys:
            return
        symbol, wait = self._repeating[0], self._repeating[1] - self.director._delta_time
        self._repeating = symbol, wait if wait > 0 else _REPEAT_INTERVAL
        if wait <= 0:
            self._edit_text(symbol)

    def _release_key(self, event: KeyEvent) -> None:
        if event.key in self._guest.keys and self._guest.shown:
            self._guest.keys.remove(event.key)
            self._send(None, "on_key_release", int(event.key), self._modifiers())

    def _pay_releases(self) -> None:
        """A view that comes back through `show_view` has a new scene, which heard no press."""
        state = self.director.input
        for symbol in [symbol for symbol in self._guest.keys if not state.is_key_down(symbol)]:
            self._release_key(KeyEvent(symbol))
        for button in [MouseButton(button) for button in self._guest.buttons]:
            if not state.is_button_down(button):
                self._release(MouseEvent(state.mouse_position, button))

    def _type(self, event: TextEvent) -> None:
        if self._is_current():
            self._send(event, "on_text", event.text)

    def _touch(self, event: TouchEvent) -> bool:
        # The left button is taken as a touch, so that menus and the guest shield each other.
        self._touch_handled = self._send_press(event.position, MouseButton.LEFT)
        return self._touch_handled

    def _press(self, event: MouseEvent) -> None:
        assert event.button is not None
        if event.button is MouseButton.LEFT:
            handled, self._touch_handled = self._touch_handled, False
        else:
            handled = self._send_press(event.position, event.button)
        if handled:
            event.stop_propagation()

    def _send_press(self, position: Pair, button: MouseButton) -> bool:
        point = self._point(position)
        if not self._hears_at(point):
            return False
        self._guest.buttons.add(int(button))
        return self._send(None, "on_mouse_press", *point, int(button), self._modifiers())

    def _release(self, event: MouseEvent) -> None:
        if event.button in self._guest.buttons and self._guest.shown:
            self._guest.buttons.remove(button := int(event.button))
            point = self._point(event.position)
            self._send(None, "on_mouse_release", *point, button, self._modifiers())

    def _move(self, event: MouseEvent) -> None:
        (x, y), delta = event.position, event.delta
        point, before = self._point((x, y)), self._point((x - delta.x, y - delta.y))
        motion = *point, point[0] - before[0], point[1] - before[1]
        if self._guest.buttons and self._is_current():
            self._send(event, "on_mouse_drag", *motion, sum(self._guest.buttons), self._modifiers())
        elif self._hears_at(point):
            self._send(event, "on_mouse_motion", *motion)

    def _scroll(self, event: MouseEvent) -> None:
        if self._hears_at(point := self._point(event.position)):
            self._send(event, "on_mouse_scroll", *point, *event.scroll)
