"""Run a Director inside a window that the game has made itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import arcade

from lunarcade.audio.system import Audio
from lunarcade.backend.audio import open_device
from lunarcade.backend.hosting.host import Host
from lunarcade.backend.hosting.relay import Relay
from lunarcade.backend.window_input import WindowInput
from lunarcade.core.director import Director
from lunarcade.core.geometry import Pair, Size
from lunarcade.core.viewport import ResolutionPolicy

_LONGEST_STEP = 0.25


class Embedding:
    """A Director in the game's own window, which calls `update` and `draw`.

    Input is passed on from now until `close`, and the window's own handlers still hear it.
    With a `size`, that design is fitted into the window. Otherwise a new Director's design is
    always the window's size, and one that is given keeps its own.
    """

    def __init__(
        self,
        window: arcade.Window,
        director: Director | None = None,
        *,
        size: Pair | None = None,
        policy: ResolutionPolicy | str = ResolutionPolicy.SHOW_ALL,
    ) -> None:
        if not isinstance(window, arcade.Window):
            raise TypeError(f"expected an arcade.Window, got {window!r}")
        self.window, self.director = window, Director() if director is None else director
        self._host = Host.of(window)
        self._host.serve(self.director)
        viewport = self.director.viewport
        self._design_follows = size is None and director is None
        if size is not None:
            viewport.set_design(size, policy)
        self._seen = viewport.window_size, viewport.fullscreen
        self._renderer = self._host.renderer
        self._forwarder, self._relay = WindowInput(self.director, window), Relay(self._host)
        self._listening = False
        self._own_audio = None if Audio in self.director._services else self._give_audio()
        self.director._services[Audio]._open_device = partial(open_device, name=window.caption)
        self._follow_window()
        self.listening = True

    def _give_audio(self) -> Audio:
        """Do for a bare Director what a `Game` does for its own."""
        audio = self.director._services[Audio] = Audio(self.director)
        self.director._before_switch = audio._before_switch
        self.director._after_frame = audio._end_frame
        return audio

    @property
    def listening(self) -> bool:
        """Whether the window's input reaches the scenes."""
        return self._listening

    @listening.setter
    def listening(self, listening: bool) -> None:
        with self._host.lending(False):
            if listening and not self._listening:
                self._forwarder.attach()
                self.window.push_handlers(self._relay)
            elif self._listening and not listening:
                self._forwarder.detach()
                self.window.remove_handlers(self._relay)
        self._listening = listening

    @contextmanager
    def inside(self) -> Iterator[Director]:
        """Run code as part of the game, so that the scenes and views it makes get its size."""
        with self.director._as_current(), self._host.lending():
            yield self.director

    def update(self, dt: float) -> None:
        """Run one frame. If a view has asked to close the window, that happens after it."""
        self._follow_window()
        try:
            with self.inside():
                self.director.tick(min(dt, _LONGEST_STEP))
        finally:
            if self.director.ended:
                self.listening = False
                if self._own_audio is not None:
                    self._own_audio._close()
                if self._host.close_asked and not self.window.closed:
                    self.window.close()

    def draw(self, clear: bool = True) -> None:
        """Draw the frame. Without `clear`, it goes over what the window has drawn."""
        if self.director.ended:
            return
        self._follow_window()
        with self.director._as_current(), self._host.keeping_state(clear):
            self._renderer.draw(
                self.director, self.window.ctx.screen, self.window.get_pixel_ratio()
            )

    def close(self) -> None:
        """End the Director, so that its scenes exit and are cleaned up. This may be repeated."""
        self.director.end()
        if not self.director._ticking and not self.director.ended:
            if self.window.closed:
                self.director.tick(0)
            else:
                self.update(0)

    def _follow_window(self) -> None:
        """Do what the scenes have asked of the window, then tell them how it is."""
        window, viewport = self.window, self.director.viewport
        if window.closed:
            return
        if viewport.fullscreen != self._seen[1]:
            window.set_fullscreen(viewport.fullscreen)
        elif viewport.window_size != self._seen[0] and not window.fullscreen:
            window.set_size(*map(int, viewport.window_size))
        size = Size(*(max(side, 1) for side in window.get_size()))
        viewport._resize(size)
        if self._design_follows and viewport.size != size:
            viewport.set_design(size)
        viewport.fullscreen = window.fullscreen
        self._seen = size, window.fullscreen


class DirectorView(arcade.View):
    """An `arcade.View` that plays a Director's scenes. The arguments are as for `Embedding`."""

    def __init__(
        self,
        director: Director | None = None,
        *,
        size: Pair | None = None,
        policy: ResolutionPolicy | str = ResolutionPolicy.SHOW_ALL,
        window: arcade.Window | None = None,
    ) -> None:
        super().__init__(window)
        self.embedding = Embedding(self.window, director, size=size, policy=policy)
        self.embedding.listening = False
        self.director = self.embedding.director

    def on_show_view(self) -> None:
        self.embedding.listening = not self.director.ended

    def on_hide_view(self) -> None:
        self.embedding.listening = False

    def on_update(self, delta_time: float) -> None:
        if not self.director.ended:
            self.embedding.update(delta_time)
            if self.director.ended and not self.window.closed:
                self.on_end()

    def on_draw(self) -> None:
        self.embedding.draw()

    def on_close(self) -> None:
        self.embedding.close()

    def on_end(self) -> None:
        """The last scene has gone. This closes the window; override it to show another view."""
        self.window.close()
