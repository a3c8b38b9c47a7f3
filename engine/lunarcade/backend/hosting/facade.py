"""How a window, and pyglet's clock, look to game code: as if each view had them to itself."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import arcade
import pyglet.clock

from lunarcade.core.director import Director
from lunarcade.core.errors import LunarcadeError
from lunarcade.core.listeners import MouseButton

if TYPE_CHECKING:
    from lunarcade.backend.hosting.host import Host


class Facade:
    """Mixed into a window's class. Its size is the design size, and its views are scenes."""

    _lunarcade_host: "Host"

    @property
    def director(self) -> Director:
        """The Director, for a view that wants more than `show_view`."""
        if (director := self._lunarcade_host.director) is None:
            raise LunarcadeError("this window is in no game yet; use it from a scene or a view")
        return director

    @director.setter
    def director(self, director: object) -> None:
        vars(self)["director"] = director  # a game's own window may keep it under this name

    def get_size(self) -> tuple[int, int]:
        return self._lunarcade_host.size

    def get_framebuffer_size(self) -> tuple[int, int]:
        return self._lunarcade_host.pixels

    def get_pixel_ratio(self) -> float:
        return self._lunarcade_host.pixel_ratio

    def set_size(self, width: int, height: int) -> None:
        viewport = self.director.viewport
        viewport.set_design((width, height), viewport.policy)
        if not viewport.fullscreen:
            viewport.window_size = width, height

    @property
    def fullscreen(self) -> bool:
        return self.director.viewport.fullscreen

    def set_fullscreen(self, fullscreen: bool = True, *args: object, **kwargs: object) -> None:
        self.director.viewport.fullscreen = bool(fullscreen)

    def get_clipboard_text(self) -> str:
        text: str = super().get_clipboard_text()  # type: ignore[misc]
        director = self._lunarcade_host.director
        return text if director is None else director._witnessed("clipboard", text)

    def set_update_rate(self, rate: float) -> None:
        self.director.frame_interval = rate

    def set_draw_rate(self, rate: float) -> None:
        """The engine draws once after each update."""

    def flip(self) -> None:
        """The engine shows the frame when all scenes have drawn."""

    def dispatch_events(self) -> None:
        """Input comes at the start of each frame."""

    def close(self) -> None:
        host = self._lunarcade_host
        host.close_asked = True
        if (director := host.director) is not None:
            director.end()
        if (director is None or director.ended) and host.on_last_close is not None:
            host.on_last_close()

    def on_close(self) -> None:
        self.close()

    @property
    def keyboard(self) -> "_Keyboard":
        return _Keyboard(self.director)

    @property
    def mouse(self) -> "_Mouse":
        return _Mouse(self.director)

    @property
    def current_view(self) -> arcade.View | None:
        from lunarcade.backend.hosting.views import ViewScene

        director = self._lunarcade_host.director
        top = director._stack.top if director else None
        return top.view if isinstance(top, ViewScene) else None

    def show_view(self, new_view: arcade.View) -> None:
        from lunarcade.backend.hosting.views import show_view

        show_view(self.director, new_view)

    def hide_view(self) -> None:
        if self.current_view is not None:
            self.director.pop_scene()

    def run(self, view: arcade.View | None = None) -> None:
        if view is not None:
            self.show_view(view)

    def push_handlers(self, *args: Any, **kwargs: Any) -> None:
        self._lunarcade_host.asker().events.push_handlers(*args, **kwargs)

    def set_handlers(self, *args: Any, **kwargs: Any) -> None:
        self._lunarcade_host.asker().events.push_handlers(*args, **kwargs)

    def set_handler(self, name: str, handler: Callable[..., Any]) -> None:
        events = self._lunarcade_host.asker().events
        if not events._event_stack:
            events.push_handlers()
        events.set_handler(name, handler)

    def pop_handlers(self) -> None:
        self._lunarcade_host.asker().events.pop_handlers()

    def remove_handlers(self, *args: Any, **kwargs: Any) -> None:
        for guest in list(self._lunarcade_host.guests):
            guest.events.remove_handlers(*args, **kwargs)

    def remove_handler(self, name: str, handler: Callable[..., Any]) -> None:
        for guest in list(self._lunarcade_host.guests):
            guest.events.remove_handler(name, handler)

    def dispatch_event(self, event: str, *args: object) -> object:
        host = self._lunarcade_host
        if event.startswith("_"):  # pyglet's own, which wait for the real window
            host.window._event_queue.append((event, *args))
            return None
        handled = (host.guest or host.asker()).dispatch(event, *args)
        if event == "on_close" and not handled:
            self.close()
        return handled or None


class _Keyboard:
    """As pyglet's `KeyStateHandler`."""

    def __init__(self, director: Director) -> None:
        self._input = director.input

    @property
    def data(self) -> dict[int, bool]:
        return dict.fromkeys(self._input._keys, True)

    def __getitem__(self, key: int) -> bool:
        return self._input.is_key_down(key)


class _Mouse:
    """As pyglet's `MouseStateHandler`."""

    def __init__(self, director: Director) -> None:
        self._input = director.input

    @property
    def x(self) -> int:
        return int(self._input.mouse_position.x // 1)

    @property
    def y(self) -> int:
        return int(self._input.mouse_position.y // 1)

    @property
    def data(self) -> dict[str | int, int]:
        held = {int(button): self._input.is_button_down(button) for button in MouseButton}
        return dict([*held.items(), ("x", self.x), ("y", self.y)])

    def __getitem__(self, key: str | int) -> int:
        return self.data.get(key, False)


def _routed(name: str) -> Callable[..., None]:
    def schedule(self: "RoutingClock", func: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
        getattr(self._host.asker(func).clock, name)(func, *args, **kwargs)

    return schedule


class RoutingClock(pyglet.clock.Clock):
    """Takes `arcade.schedule` and the like to the clock of the view or scene that is asking."""

    def __init__(self, host: "Host", real: pyglet.clock.Clock) -> None:
        super().__init__()
        self._host, self._real = host, real

    schedule = _routed("schedule")
    schedule_once = _routed("schedule_once")
    schedule_interval = _routed("schedule_interval")
    schedule_interval_soft = _routed("schedule_interval_soft")
    schedule_interval_for_duration = _routed("schedule_interval_for_duration")

    def unschedule(self, func: Callable[..., Any]) -> None:
        for clock in self._real, *(guest.clock for guest in self._host.guests):
            clock.unschedule(func)

    def get_frequency(self) -> float:
        return self._host.asker().clock.get_frequency()
