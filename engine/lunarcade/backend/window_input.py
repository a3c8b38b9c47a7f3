"""Pass what the player does in an Arcade window on to a Director's input."""

from collections.abc import Callable
from typing import Any

import arcade
import pyglet

from lunarcade.backend.gamepads import Gamepads
from lunarcade.core.director import Director
from lunarcade.core.geometry import Vec2
from lunarcade.core.keys import Key
from lunarcade.core.listeners import MouseButton

_PRINTABLE = range(Key.SPACE, Key.ASCIITILDE + 1)
_BUTTONS = frozenset(MouseButton)


class WindowInput:
    """Handlers for any `arcade.Window`. They consume nothing, so the window's own still run.

    Keep a reference while it is attached: pyglet holds handlers weakly. With `toggle_fullscreen`,
    F11 and Alt+Enter call that and do not reach the game.
    """

    def __init__(
        self,
        director: Director,
        window: arcade.Window,
        toggle_fullscreen: Callable[[], object] | None = None,
    ) -> None:
        self._director, self._input = director, director.input
        #: Where the keyboard and the mouse go.
        self.devices = director.input
        self._window: Any = window
        self._toggle_fullscreen = toggle_fullscreen
        self._fullscreen_key: int | None = None
        self._first_half = ""
        self._gamepads = Gamepads(self._input)

    def attach(self) -> None:
        """Start forwarding, ahead of the handlers that the window has now."""
        self._window.push_handlers(self)
        self._input._poll_devices, self._input._clipboard = self._poll_pads, self._window
        if hasattr(self._window, "_event_text_symbol"):
            self._window._event_text_symbol = self._x11_text_and_symbol

    def detach(self) -> None:
        """Stop forwarding, and let go of whatever is held."""
        self._window.remove_handlers(self)
        vars(self._window).pop("_event_text_symbol", None)
        self._gamepads.close()
        self._input._poll_devices = self._input._clipboard = None
        self._input.release_all()

    def _poll_pads(self) -> None:
        # On X11 this would also read the window's events, in mid-frame, when the window is lent to
        # the game and they would never get here.
        watched: set[object] = getattr(pyglet.app.platform_event_loop, "select_devices", set())
        displays = watched & {self._window.display}
        watched -= displays
        try:
            self._gamepads.poll()
        finally:
            watched |= displays

    def _x11_text_and_symbol(self, event: Any) -> Any:
        # On X11, pyglet names a key by what it types. Shift could then change the name between
        # the press and the release, and the key would stick.
        from pyglet.libs.x11 import xlib

        window = self._window
        text, symbol = type(window)._event_text_symbol(window, event)
        plain = xlib.XKeycodeToKeysym(window._x_display, event.xkey.keycode, 0)
        return text, plain if symbol and plain in _PRINTABLE else symbol

    def on_deactivate(self) -> None:
        self.devices.release_all()
        # On X11, pyglet would take the next press of a key whose release it misses for a repeat.
        getattr(self._window, "pressed_keys", set()).clear()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        alt_enter = symbol == Key.ENTER and modifiers & arcade.key.MOD_ALT
        if self._toggle_fullscreen is not None and (symbol == Key.F11 or alt_enter):
            self._fullscreen_key = symbol  # acts on release, or it would repeat in the new window
        else:
            self.devices.press_key(symbol)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.devices.release_key(symbol)
        if self._toggle_fullscreen is not None and symbol == self._fullscreen_key:
            self._fullscreen_key = None
            self._toggle_fullscreen()

    def on_text(self, text: str) -> None:
        # Windows sends a character such as an emoji in two halves.
        text, self._first_half = self._first_half + text, ""
        if "\ud800" <= text[-1:] < "\udc00":
            self._first_half = text
        elif text not in ("\r", "\n"):  # Enter is a key
            self.devices.type_text(
                text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
            )

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self.devices.press_button(self._point(x, y), MouseButton(button))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self.devices.release_button(self._point(x, y), MouseButton(button))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.devices.move_mouse(self._point(x, y))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.devices.move_mouse(self._point(x, y))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.devices.scroll(self._point(x, y), (scroll_x, scroll_y))

    def _point(self, x: float, y: float) -> Vec2:
        return self._director.viewport.to_design((x, y))
