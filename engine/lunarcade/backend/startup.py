"""Import Arcade, which reads its options once and for all, and open OpenGL or say why not."""

import os
import sys
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from lunarcade.backend.allocator import keep_freed_memory
from lunarcade.backend.import_watch import ImportWatch
from lunarcade.core.director import Director
from lunarcade.core.errors import DisplayError
from lunarcade.drawing.canvas import Canvas

if TYPE_CHECKING:
    from lunarcade.backend.hosting.host import Host
    from lunarcade.backend.renderer import Renderer
    from lunarcade.backend.window import GameWindow

_LINUX = sys.platform.startswith("linux")
_GET_OPENGL = (
    "update the graphics driver, or on Debian and Ubuntu run: "
    "apt-get install libgl1 libglu1-mesa libegl1 libgl1-mesa-dri libfontconfig1"
    if _LINUX
    else "update the graphics driver"
)


def has_display() -> bool:
    """Whether the system says that it has a screen. pyglet reaches Wayland only through X."""
    return not _LINUX or bool(os.environ.get("DISPLAY"))


def import_window() -> "type[GameWindow]":
    if not has_display():
        raise DisplayError("there is no display (DISPLAY is not set); run with --headless")
    try:
        silenced = _import_arcade()
        from lunarcade.backend.hosting.sound import choose_driver_on_first_use
        from lunarcade.backend.window import GameWindow
    except Exception as error:  # pyglet's and the drivers' errors share no other base
        raise _explain(error) from error
    if silenced:
        choose_driver_on_first_use()
    return GameWindow


def open_window(director: Director, title: str, vsync: bool) -> "GameWindow":
    window_class = import_window()
    try:
        window = window_class(director, title, vsync)
    except Exception as error:
        raise _explain(error) from error
    keep_freed_memory(window.ctx.info.RENDERER)
    director._before_python = window.lend
    return window


def hidden_renderer() -> "Renderer":
    """Return a renderer that opens no window to be seen. On Linux it needs no display either."""
    try:
        _import_arcade()
        _hidden.offer()
        from lunarcade.backend.hosting.host import Host

        return Host.current().renderer
    except DisplayError:
        raise
    except Exception as error:
        raise _explain(error) from error


Canvas.open_painter = lambda: hidden_renderer().trees


def use_hidden_window(director: Director) -> None:
    """Unless there is a window, let Arcade's views and sprite lists use one that is not shown.

    It has the Director's design size. This neither imports Arcade nor opens OpenGL: that waits
    until something needs it.
    """
    _hidden.director = weakref.ref(director)
    if director._before_python is not None:
        director._before_python()
    if "arcade" in sys.modules:
        _hidden.offer()
    else:
        _watch.start()


class _Hidden:
    """The process's one hidden window."""

    def __init__(self) -> None:
        self.director: Callable[[], Director | None] = lambda: None
        self._window: Any = None
        self._host: Host | None = None

    def offer(self) -> None:
        import arcade

        from lunarcade.backend.hidden_window import unopened

        if self._window is None:
            self._window = unopened(self._open)
        if arcade.window_commands._window is None:
            arcade.set_window(self._window)
        if self._host is not None and (director := self.director()) is not None:
            self._host.serve(director)

    def _open(self) -> None:
        from lunarcade.backend.hidden_window import open_in_place
        from lunarcade.backend.hosting.host import Host

        try:
            open_in_place(self._window)
        except Exception as error:
            raise _explain(error) from error
        self._host = Host.of(self._window)
        self._host.has_the_loop = True
        self._host.lend()  # for good, since nothing else has a use for it
        self.offer()


def _set_options() -> None:
    import pyglet

    pyglet.options.audio = ("silent",)  # probing for a sound device is slow and noisy
    pyglet.options.debug_gl = False


def _import_arcade() -> bool:
    """Return whether this was the first import."""
    if "arcade" in sys.modules:
        return False
    _watch.stop()
    _set_options()
    import arcade  # noqa: F401

    return True


_hidden = _Hidden()
_watch = ImportWatch("arcade", _set_options, _hidden.offer)


def _explain(error: Exception) -> DisplayError:
    if type(error).__name__ == "NoSuchDisplayException":  # its module may be what failed to load
        return DisplayError(
            f"cannot open the display {os.environ.get('DISPLAY')!r}; check DISPLAY, "
            "or run with --headless"
        )
    cause = " ".join(str(error).split())[:120] or type(error).__name__
    return DisplayError(f"OpenGL 3.3 is not available ({cause}); {_GET_OPENGL}")
