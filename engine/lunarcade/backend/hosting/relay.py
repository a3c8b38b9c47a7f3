"""Pass on to views those window events that the engine's input does not have."""

from lunarcade.backend.hosting.host import Host


class Relay:
    """Handlers for the real window. Keep a reference, since pyglet holds them weakly."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def on_activate(self) -> None:
        self._relay("on_activate")

    def on_deactivate(self) -> None:
        self._relay("on_deactivate")

    def on_mouse_enter(self, x: int, y: int) -> None:
        self._relay_at("on_mouse_enter", x, y)

    def on_mouse_leave(self, x: int, y: int) -> None:
        self._relay_at("on_mouse_leave", x, y)

    def on_close(self) -> bool:
        """A view that returns true keeps the window open, as it does in Arcade."""
        return self._relay("on_close")

    def _relay_at(self, event: str, x: int, y: int) -> None:
        if (director := self._host.director) is not None:
            self._relay(event, *map(int, director.viewport.to_design((x, y))))

    def _relay(self, event: str, *args: int) -> bool:
        witness = self._host.director._witness if self._host.director else None
        return (witness is None or witness.admit(event, *args)) and self._host.relay(event, *args)
