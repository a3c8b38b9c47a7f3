"""The Arcade window: it feeds a Director's input and viewport, and shows its frames."""

from typing import Any, cast

import arcade

from lunarcade.backend.renderer import Renderer
from lunarcade.core.director import Director
from lunarcade.core.geometry import Size, Vec2
from lunarcade.core.keys import Key
from lunarcade.core.listeners import MouseButton

_PRINTABLE = range(Key.SPACE, Key.ASCIITILDE + 1)
_BUTTONS = frozenset(MouseButton)


class GameWindow(arcade.Window):
    """The game's loop drives it, not pyglet's: `poll`, then `show_frame`."""

    def __init__(self, director: Director, title: str, vsync: bool) -> None:
        self._director = director
        self._fullscreen_key: int | None = None
        self._asked_size = director.viewport.window_size
        width, height = map(int, self._asked_size)
        super().__init__(
            width, height, title, resizable=True, antialiasing=False, vsync=vsync,
            enable_polling=False,
        )  # fmt: skip
        self._size_to_restore = width, height
        self.renderer = Renderer(self.ctx)

    def poll(self) -> None:
        """Do what the game has asked of the window, then pass on what the player has done."""
        viewport = self._director.viewport
        if viewport.fullscreen != self.fullscreen:
            self.on_deactivate()  # the window is made anew
            if viewport.fullscreen:
                self._size_to_restore = self.get_size()
            self.set_fullscreen(viewport.fullscreen)
            if not viewport.fullscreen:
                self.set_size(*self._size_to_restore)  # pyglet forgets the player's resizing
        elif viewport.window_size != self._asked_size and not self.fullscreen:
            self.set_size(*map(int, viewport.window_size))
        self.switch_to()
        self.dispatch_events()
        width, height = self.get_size()
        self._asked_size = Size(max(width, 1), max(height, 1))
        viewport._resize(self._asked_size)

    def show_frame(self) -> None:
        self.renderer.draw(self._director, self.ctx.screen, self.get_pixel_ratio())
        self.flip()

    def _event_text_symbol(self, event: Any) -> Any:
        # On X11, pyglet names a key by what it types. Shift could then change the name between
        # the press and the release, and the key would stick.
        from pyglet.libs.x11 import xlib

        x11: Any = super()
        text, symbol = x11._event_text_symbol(event)
        plain = xlib.XKeycodeToKeysym(cast(Any, self)._x_display, event.xkey.keycode, 0)
        return text, plain if symbol and plain in _PRINTABLE else symbol

    def on_close(self) -> None:
        self._director.end()

    def on_deactivate(self) -> None:
        self._director.input.release_all()
        # On X11, pyglet would take the next press of a key whose release it misses for a repeat.
        getattr(self, "pressed_keys", set()).clear()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == Key.F11 or (symbol == Key.ENTER and modifiers & arcade.key.MOD_ALT):
            self._fullscreen_key = symbol  # acts on release, or it would repeat in the new window
        else:
            self._director.input.press_key(symbol)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._director.input.release_key(symbol)
        if symbol == self._fullscreen_key:
            self._director.viewport.fullscreen, self._fullscreen_key = not self.fullscreen, None

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self._director.input.press_button(self._point(x, y), MouseButton(button))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button in _BUTTONS:
            self._director.input.release_button(self._point(x, y), MouseButton(button))

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        # Arcade sends drags here too.
        self._director.input.move_mouse(self._point(x, y))

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._director.input.scroll(self._point(x, y), (scroll_x, scroll_y))

    def _point(self, x: float, y: float) -> Vec2:
        return self._director.viewport.to_design((x, y))
