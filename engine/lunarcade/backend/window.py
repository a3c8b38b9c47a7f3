"""The Arcade window: it feeds a Director's input and viewport, and shows its frames."""

from typing import TYPE_CHECKING

import arcade
from pyglet import gl

from lunarcade.backend.depth import DeepScreen, WithoutDepth
from lunarcade.backend.hosting.host import Host
from lunarcade.backend.hosting.relay import Relay
from lunarcade.backend.window_input import WindowInput
from lunarcade.core.director import Director
from lunarcade.core.geometry import Size

if TYPE_CHECKING:
    from lunarcade.core.input import Input
    from lunarcade.drawing.slate import Overlay


class GameWindow(arcade.Window, WithoutDepth):
    """The game's loop drives it, not pyglet's: `poll`, then `show_frame`.

    Once the game has Python of its own, which may be written for Arcade, the window is lent to it
    at all other times. That costs time in every frame, which a game in Lua alone is spared.
    """

    def __init__(self, director: Director, title: str, vsync: bool) -> None:
        self._director = director
        self._asked_size = director.viewport.window_size
        width, height = map(int, self._asked_size)
        super().__init__(
            width, height, title, resizable=True, antialiasing=False, vsync=vsync,
            enable_polling=False,
        )  # fmt: skip
        self._size_to_restore = width, height
        self._shows_cursor = True
        self._engine_overlay: Overlay | None = None
        self._deep_screen = DeepScreen(self)
        host = self._host = Host.of(self)
        self.renderer = host.renderer
        self._forwarder = WindowInput(director, self, self._toggle_fullscreen)
        self._forwarder.attach()
        self._relay = Relay(host)
        self.push_handlers(self._relay)
        host.has_the_loop, host.on_last_close = True, self._close_for_good
        host.serve(director)

    def lend(self) -> None:
        if not self._host.lent:
            self._host.lend()

    def send_input_to(self, devices: "Input") -> None:
        self._forwarder.devices = devices

    def show_on_top(self, overlay: "Overlay | None") -> None:
        self._engine_overlay = overlay

    def poll(self) -> None:
        """Do what the game has asked of the window, then pass on what the player has done."""
        if not self._host.lent:
            self._poll()
            return
        with self._host.lending(False):
            self._poll()

    def _poll(self) -> None:
        viewport = self._director.viewport
        if viewport.fullscreen != self.fullscreen:
            self._forwarder.on_deactivate()  # the window is made anew
            if viewport.fullscreen:
                self._size_to_restore = self.get_size()
            self.set_fullscreen(viewport.fullscreen)
            if not viewport.fullscreen:
                self.set_size(*self._size_to_restore)  # pyglet forgets the player's resizing
        elif viewport.window_size != self._asked_size and not self.fullscreen:
            self.set_size(*map(int, viewport.window_size))
        if (viewport._shows_cursor or self._engine_overlay is not None) != self._shows_cursor:
            self._shows_cursor = not self._shows_cursor
            self.set_mouse_visible(self._shows_cursor)
        if gl.current_context is not self.context:
            self.switch_to()
        if read_x11_events := getattr(self.display, "select", None):
            read_x11_events()  # with requests for the clipboard, which dispatch_events leaves
        self.dispatch_events()
        width, height = self.get_size()
        self._asked_size = Size(max(width, 1), max(height, 1))
        viewport._resize(self._asked_size)

    def show_frame(self) -> None:
        if not (self._host.lent or DeepScreen.wanted or self._engine_overlay):
            # Nothing else has drawn, so there is no state to save.
            self.ctx.enable(self.ctx.BLEND)
            self.renderer.draw_in_place(self._director, self.get_pixel_ratio())
            self.flip()
            return
        with self._host.lending(False):
            with self._deep_screen.if_wanted():
                self.renderer.draw(
                    self._director, self.ctx.screen, self.get_pixel_ratio(), self._engine_overlay
                )
            self.flip()

    def _close_for_good(self) -> None:
        self._host.take_back()
        self.close()

    def on_close(self) -> None:
        self._director.end()

    def _toggle_fullscreen(self) -> None:
        self._director.viewport.fullscreen = not self.fullscreen
