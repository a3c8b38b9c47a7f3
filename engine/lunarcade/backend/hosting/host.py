"""Lend an Arcade window to game code, and take it back unharmed.

While it is lent, the window has the class `Facade` mixed in, `ctx.screen` is a stand-in, and
pyglet's default clock files each timer with the view or scene that set it. It is still the same
object, so views, cameras and managers that hold it need no change, whenever they were made.
"""

import sys
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from types import FrameType
from typing import Any, ClassVar

import arcade
import pyglet
from arcade.camera.default import DefaultProjector
from arcade.clock import GLOBAL_CLOCK, GLOBAL_FIXED_CLOCK
from pyglet.math import Mat4

from lunarcade.backend.hosting.driver import Driver
from lunarcade.backend.hosting.facade import Facade, RoutingClock
from lunarcade.backend.hosting.gl_state import GlState, read_state, unbind_sampler, write_state
from lunarcade.backend.hosting.guest import Guest
from lunarcade.backend.hosting.picture import PicturePainter
from lunarcade.backend.hosting.screen import Aim, Screen
from lunarcade.backend.renderer import Renderer
from lunarcade.core.context import current_director
from lunarcade.core.director import Director
from lunarcade.core.node import Node
from lunarcade.core.scene import Scene

_CLOCKS = GLOBAL_CLOCK, GLOBAL_FIXED_CLOCK
_DEFAULTS = GlState()


class _DefaultCamera(DefaultProjector):
    """Follows the design size, as Arcade's follows the window's."""

    def __init__(self, host: "Host") -> None:
        super().__init__(context=host.ctx)
        self._host, self._size = host, (0, 0)
        self.plain = self._projection_matrix

    def fit(self) -> Mat4:
        if self._size != (size := self._host.size):
            self._size, self.viewport = size, arcade.LBWH(0, 0, *size)
            self.plain = self._projection_matrix
        return self.plain

    def use(self) -> None:
        self.fit()
        super().use()


class Host:
    """One per window. It serves the game whose code is running, or else the last that it served."""

    _latest: ClassVar["Callable[[], Host | None]"] = lambda: None

    def __init__(self, window: arcade.Window) -> None:
        self.window: Any = window
        self.ctx = window.ctx
        #: Not a set, whose order would differ from run to run.
        self.guests: weakref.WeakKeyDictionary[Guest, None] = weakref.WeakKeyDictionary()
        self.guest: Guest | None = None  # whose code is running
        self.lent = self.close_asked = False
        self.ticked_in: object = None  # the last frame in which a view ticked the clocks
        self.fixed_steps = 0  # in that frame
        #: Whether the window is the engine's own, so that pyglet's loop is not running.
        self.has_the_loop = False
        #: Called when the window is closed after the game has ended.
        self.on_last_close: Callable[[], object] | None = None
        self._served: Callable[[], Director | None] = lambda: None
        self._real_class = type(window)
        self._lent_class = type(type(window).__name__, (Facade, type(window)), {})
        self._clock = RoutingClock(self, pyglet.clock.get_default())
        self._other_times = [dict(vars(clock)) for clock in _CLOCKS]
        self._entered_with = _DEFAULTS
        self.screen = Screen(self.ctx, lambda: self.size)
        self.camera = _DefaultCamera(self)
        #: Takes what is asked for by code that belongs to no view or scene, until the game ends.
        self.loose = Guest(self)
        self.window._lunarcade_host = self
        Host._latest = weakref.ref(self)

    @staticmethod
    def of(window: arcade.Window) -> "Host":
        host: Host | None = getattr(window, "_lunarcade_host", None)
        return host or Host(window)

    @staticmethod
    def current() -> "Host":
        """Return the host of Arcade's window, even after `arcade.close_window()`."""
        if arcade.window_commands._window is None and (host := Host._latest()) and host.lent:
            return host
        return Host.of(arcade.get_window())

    def serve(self, director: Director) -> None:
        """Start afresh for a game, unless it is the one being served."""
        if self._served() is not director:
            self._served, self.close_asked = weakref.ref(director), False
            self.loose, self.ticked_in = Guest(self), None
            if self.has_the_loop:
                self.window.background_color = arcade.color.BLACK
                arcade.clock._setup_clock()
                arcade.clock._setup_fixed_clock(self.window._fixed_rate)

    @property
    def director(self) -> Director | None:
        return current_director.get() or self._served()

    @property
    def size(self) -> tuple[int, int]:
        if (director := self.director) is None:
            return self.window._width, self.window._height
        width, height = director.viewport.size
        return round(width), round(height)

    @property
    def pixel_ratio(self) -> float:
        """Pixels per design unit. A small window shrinks the picture, which keeps text smooth."""
        director = self.director
        return float(self.window.scale * (max(1, *director.viewport.scale) if director else 1))

    @property
    def pixels(self) -> tuple[int, int]:
        """The size of a picture of the whole design that needs no resampling to be shown."""
        ratio, director = self.pixel_ratio, self.director
        sides = [side * ratio for side in self.size]
        if director is not None and min(director.viewport.scale) >= 1:
            for axis, bar in enumerate(director.viewport.window_rect[:2]):
                sides[axis] += 2 * (max(bar, 0) % 1) * self.window.scale  # bars are whole pixels
        most = self.ctx.info.MAX_TEXTURE_SIZE
        width, height = (min(max(1, round(side)), most) for side in sides)
        return width, height

    @cached_property
    def renderer(self) -> Renderer:
        return Renderer(self.ctx)

    @cached_property
    def painter(self) -> PicturePainter:
        return PicturePainter(self.ctx)

    def lend(self) -> None:
        """Let game code have the window until `take_back`."""
        ctx = self.ctx
        self._outside = (
            ctx._screen, ctx._default_camera, ctx.active_framebuffer, read_state(ctx),
            pyglet.clock.get_default(),
        )  # fmt: skip
        ctx._screen, ctx._default_camera = self.screen, self.camera
        self.window.__class__, self.lent = self._lent_class, True
        pyglet.clock.set_default(self._clock)
        arcade.set_window(self.window)
        self._swap_times()
        self._write(_DEFAULTS)
        self.screen.use(force=True)

    def take_back(self) -> None:
        ctx = self.ctx
        ctx._screen, ctx._default_camera, framebuffer, state, clock = self._outside
        self.window.__class__, self.lent = self._real_class, False
        pyglet.clock.set_default(clock)
        self._swap_times()
        self._notice_exit()
        write_state(ctx, state)
        framebuffer.use(force=True)

    @contextmanager
    def lending(self, lent: bool = True) -> Iterator[None]:
        """Have the window lent, or not lent, for a while."""
        change, undo = (self.lend, self.take_back) if lent else (self.take_back, self.lend)
        if self.lent == lent:
            yield
            return
        change()
        try:
            yield
        finally:
            undo()

    @contextmanager
    def drawing(self, state: GlState, aim: Aim | None) -> Iterator[None]:
        """Run Arcade code in a state of its own, with the screen aimed somewhere."""
        with self.lending():
            screen = self.screen
            outer = self.state(), screen.aim, self.ctx.active_framebuffer, self._entered_with
            try:
                screen.point(aim or screen.nowhere)
                self._write(state)
                screen.use(force=True)
                self._entered_with = state
                yield
            finally:
                self._entered_with = outer[3]
                screen.point(outer[1])
                self._write(outer[0])
                outer[2].use(force=True)
                unbind_sampler()
                self._notice_exit()

    @contextmanager
    def keeping_state(self, clear: bool) -> Iterator[None]:
        """Let the renderer draw in a window whose owner's cameras and flags must survive that."""
        ctx, screen = self.ctx, self.ctx.screen
        state, framebuffer = read_state(ctx), ctx.active_framebuffer
        screen.scissor = None
        if not clear:
            vars(screen)["clear"] = lambda **options: None
        try:
            yield
        finally:
            vars(screen).pop("clear", None)
            write_state(ctx, state)
            framebuffer.use(force=True)

    def state(self) -> GlState:
        """Return the state of a window that is lent."""
        state = read_state(self.ctx)
        return state._replace(
            camera=None if state.camera is self.camera else state.camera,
            projection=None if state.projection == self.camera.plain else state.projection,
            viewport=self.screen.asked_viewport,
        )

    def state_for_newcomer(self) -> GlState:
        """Return what the code that is running has set, as a view's constructor may have."""
        if not self.lent:
            return _DEFAULTS
        state = self.state().changes_from(self._entered_with)
        if self.guest is None and self.screen.aim is self.screen.nowhere:
            self._write(_DEFAULTS)
        left_by_renderer = state.blend == (self.ctx.ONE, self.ctx.ONE_MINUS_SRC_ALPHA)
        return state._replace(blend=_DEFAULTS.blend) if left_by_renderer else state

    def guest_for(self, owner: arcade.View | Node) -> Guest:
        guest: Guest | None = vars(owner).get("_arcade_guest")
        if guest is None:
            guest = vars(owner)["_arcade_guest"] = Guest(self)
            if isinstance(owner, Node):
                owner._adopt_as_part(Driver(guest))
        return guest

    def asker(self, callback: object = None) -> Guest:
        """Return the guest to which a new handler or timer belongs.

        Arcade's calls do not say, and a view often makes them from its constructor, while another
        scene is running. So it is the nearest view or node that has a method under way.
        """
        if isinstance(view := getattr(callback, "__self__", None), arcade.View):
            return self.guest_for(view)
        frame: FrameType | None = sys._getframe(1)
        while frame is not None:
            owner = frame.f_locals.get("self") if frame.f_code.co_argcount else None
            if isinstance(owner, Guest):
                return owner
            if isinstance(owner, Node) and isinstance(root := owner._tree_top(), Scene):
                owner = root
            if isinstance(owner, arcade.View | Node):
                return self.guest_for(owner)
            if isinstance(owner, Director):
                break
            frame = frame.f_back
        director = current_director.get()
        acting = director._acting_root() if director else None
        return self.loose if acting is None else self.guest_for(acting)

    def relay(self, event: str, *args: object) -> bool:
        """Pass on an event for which the engine has no listener. Return whether it was handled."""
        if (director := self.director) is None or director.in_transition:
            return False
        with director._as_current():
            shown = [guest for guest in self.guests if guest.shown]
            return any([director._faults.call(guest.dispatch, event, *args) for guest in shown])  # noqa: C419

    def _write(self, state: GlState) -> None:
        plain = self.camera.fit()
        write_state(
            self.ctx,
            state._replace(
                camera=state.camera or self.camera,
                projection=state.projection or plain,
                viewport=state.viewport or (0, 0, *self.size),
            ),
        )

    def _swap_times(self) -> None:
        # In somebody else's window, Arcade's loop ticks the same clocks by the wall's time.
        for clock, other in zip(_CLOCKS, self._other_times, strict=True):
            current = dict(vars(clock))
            vars(clock).update(other)
            other.update(current)

    def _notice_exit(self) -> None:
        """Act on `arcade.exit()`, and undo what `arcade.close_window()` does after closing."""
        arcade.set_window(self.window)
        if self.has_the_loop and pyglet.app.event_loop.has_exit and self.director is not None:
            pyglet.app.event_loop.has_exit = False
            self.director.end()
