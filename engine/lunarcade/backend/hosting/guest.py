"""What one view, or one scene that uses Arcade, has asked of the window."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import pyglet.clock
from pyglet.event import EventDispatcher
from pyglet.window import BaseWindow

from lunarcade.backend.hosting.gl_state import GlState
from lunarcade.backend.hosting.screen import Aim

if TYPE_CHECKING:
    from lunarcade.backend.hosting.host import Host
    from lunarcade.backend.hosting.views import ViewScene

T = TypeVar("T")


class _Noting(EventDispatcher):
    """Keeps the answer that a window's `dispatch_event` throws away."""

    handled = False

    def dispatch_event(self, event_type: str, *args: Any) -> None:
        self.handled = bool(super().dispatch_event(event_type, *args))


class _Window(BaseWindow, _Noting):  # type: ignore[misc, unused-ignore]
    """Only a stack of handlers. It is a window since `arcade.get_fps` counts windows' events."""

    _enable_event_queue = False

    def __init__(self) -> None:
        pass

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        pass  # pyglet's own would close on Escape

    def on_close(self) -> None:
        pass


class _Time:
    """Game time, for a clock."""

    seconds = 1.0  # pyglet takes 0 for a clock that has not started

    def __call__(self) -> float:
        return self.seconds


class Guest:
    """Its handlers hear and its timers run only when a driver says so. It goes with its owner."""

    def __init__(self, host: "Host") -> None:
        self.host = host
        self.events: Any = _Window()  # type: ignore[abstract]
        self._time = _Time()
        self.clock = pyglet.clock.Clock(self._time)
        self.clock.update_time()
        self.state = GlState()
        self.aim: Aim | None = None
        self.scene: ViewScene | None = None
        self.shown = self.has_updated = False
        #: The size and pixel ratio that it was last told of.
        self.shape: tuple[tuple[int, int], tuple[int, int]] | None = None
        #: The presses that it has heard, and is owed the releases of.
        self.keys: set[int] = set()
        self.buttons: set[int] = set()
        host.guests[self] = None

    def call(self, function: Callable[..., T], *args: object) -> T:
        """Run Arcade code. Cameras and flags stay as it leaves them, for this guest alone."""
        host = self.host
        if host.guest is self:
            return function(*args)
        outer, host.guest = host.guest, self
        try:
            with host.drawing(self.state, self.aim):
                try:
                    return function(*args)
                finally:
                    self.state = host.state()
        finally:
            host.guest = outer

    def dispatch(self, event: str, *args: object) -> bool:
        """Send a window event, and return whether a handler has taken it."""
        self.call(self.events.dispatch_event, event, *args)
        return bool(self.events.handled)

    def run_timers(self, dt: float) -> None:
        # A hair more, or sixty steps of 1/60 could fall just short of a timer's second.
        self._time.seconds += dt * (1 + 1e-9)
        self.clock.tick(poll=True)
