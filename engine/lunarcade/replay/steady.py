"""What a recorded run and its replay both do, so that nothing falls at a chance moment."""

import gc
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from lunarcade.core.director import Director
from lunarcade.game.aid import Aid
from lunarcade.game.game import Game
from lunarcade.replay.state import StateHash

if TYPE_CHECKING:
    from lunarcade.backend.window import GameWindow

#: How many frames pass between collections of Python's middle and oldest generations.
_MIDDLE, _OLDEST = 16, 1024


class WindowState(NamedTuple):
    width: int
    height: int
    fullscreen: bool
    changed: bool  # so that the next frame announces it

    @staticmethod
    def of(director: Director) -> "WindowState":
        width, height = map(int, director.viewport.window_size)
        return WindowState(
            width, height, bool(director.viewport.fullscreen), director._viewport_changed
        )


class SteadyRun(Aid):
    """Cycles are collected after fixed frames, and Ctrl-C waits for the frame's end."""

    def __init__(self, game: Game) -> None:
        self.game, self._director = game, game.director
        #: How many frames have begun.
        self.frame = 0
        self._state = StateHash(game.director)
        self._in_frame = False
        self._interrupt: Callable[[], object] | None = None
        self._undo = ExitStack()

    def open(self, window: "GameWindow | None") -> None:
        self._undo.callback(gc.enable if gc.isenabled() else gc.disable)
        self._undo.callback(gc.unfreeze)
        gc.disable()
        gc.freeze()  # what is there already need not be looked at
        if threading.current_thread() is threading.main_thread():
            for number in signal.SIGINT, signal.SIGTERM:
                if callable(handler := signal.getsignal(number)):
                    signal.signal(number, ours := partial(self._on_signal, handler))
                    self._undo.callback(_put_back, number, ours, handler)

    def _on_signal(self, handler: Callable[..., object], *args: object) -> None:
        if self._in_frame:
            self._interrupt = partial(handler, *args)
        else:
            handler(*args)

    def _begin_frame(self) -> None:
        self._in_frame = True
        self.frame += 1

    def _end_frame(self) -> None:
        gc.collect((self.frame % _MIDDLE == 0) + (self.frame % _OLDEST == 0))
        self._in_frame = False
        interrupt, self._interrupt = self._interrupt, None
        if interrupt is not None:
            interrupt()

    def look_at(self, field: object) -> None:
        """Only a recorder has passwords to keep out."""

    def close(self) -> None:
        self._undo.close()


def tell_views(event: str, *args: int) -> None:
    """Give Arcade's views one of the window's events."""
    hosting = sys.modules.get("lunarcade.backend.hosting.host")  # without it there is no view
    if hosting is not None and (host := hosting.Host._latest()) is not None:
        host.relay(event, *args)


def _put_back(number: int, ours: object, handler: Any) -> None:
    if signal.getsignal(number) is ours:
        signal.signal(number, handler)
