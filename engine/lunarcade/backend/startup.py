"""Import Arcade, which reads its options once and for all, and open OpenGL or say why not."""

import ctypes.util
import os
import sys
from functools import cache
from typing import TYPE_CHECKING

from lunarcade.core.director import Director
from lunarcade.core.errors import DisplayError
from lunarcade.drawing.canvas import Canvas

if TYPE_CHECKING:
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


def open_window(director: Director, title: str, vsync: bool) -> "GameWindow":
    if not has_display():
        raise DisplayError("there is no display (DISPLAY is not set); run with --headless")
    try:
        _prepare_arcade(headless=False)
        from lunarcade.backend.window import GameWindow

        return GameWindow(director, title, vsync)
    except Exception as error:  # pyglet's and the drivers' errors share no other base
        raise _explain(error) from error


@cache
def hidden_renderer() -> "Renderer":
    """Return a renderer that shows no window. On Linux it needs no display either."""
    try:
        _prepare_arcade(headless=_LINUX and not (has_display() and _lacks_egl()))
        import arcade

        from lunarcade.backend.renderer import Renderer

        return Renderer(arcade.Window(16, 16, visible=False, antialiasing=False).ctx)
    except Exception as error:
        raise _explain(error) from error


Canvas.open_painter = lambda: hidden_renderer().trees


def _lacks_egl() -> bool:
    return ctypes.util.find_library("EGL") is None


def _prepare_arcade(headless: bool) -> None:
    if "arcade" in sys.modules:
        return
    import pyglet

    pyglet.options.audio = ("silent",)  # probing for a sound device is slow and noisy
    pyglet.options.debug_gl = False
    if headless:
        os.environ["ARCADE_HEADLESS"] = "1"
    try:
        import arcade  # noqa: F401
    finally:
        if headless:
            del os.environ["ARCADE_HEADLESS"]  # or child processes would inherit it


def _explain(error: Exception) -> DisplayError:
    if type(error).__name__ == "NoSuchDisplayException":  # its module may be what failed to load
        return DisplayError(
            f"cannot open the display {os.environ.get('DISPLAY')!r}; check DISPLAY, "
            "or run with --headless"
        )
    cause = " ".join(str(error).split())[:120] or type(error).__name__
    return DisplayError(f"OpenGL 3.3 is not available ({cause}); {_GET_OPENGL}")
