"""Pass on to views those window events that the engine's input does not have."""

from lunarcade.backend.hosting.host import Host


class Relay:
    """Handlers for the real window. Keep a reference, since pyglet holds them weakly."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def on_activate(self) -> None:
        self._host.relay("on_activate")

    def on_deactivate(self) -> None:
        self._host.relay("on_deactivate")

    def on_mouse_enter(self, x: int, y: int) -> None:
        self._relay_at("on_mouse_enter", x, y)

    def on_mouse_leave(self, x: int, y: int) -> None:
        self._relay_at("on_mouse_leave", x, y)

    def on_close(self) -> bool:
        """A view that returns true keeps the window open, as it does in Arcade."""
        return self._host.relay("on_close")

    def _relay_at(self, event: str, x: int, y: int) -> None:
        if (director := self._host.director) is not None:
            self._host.relay(event, *map(int, director.viewport.to_design((x, y))))
