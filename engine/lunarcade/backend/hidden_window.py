"""An Arcade window that is never shown, and that opens OpenGL only when it is first used.

On Linux it runs on EGL and needs no display. Arcade's own headless mode would do that too, but
must be chosen before Arcade is imported, and makes `import arcade.gui` fail.
"""

import ctypes.util
import os
import sys
from collections.abc import Callable
from typing import Any

import arcade
import pyglet


class HiddenWindow(arcade.Window):
    _clipboard = ""

    def get_clipboard_text(self) -> str:
        return self._clipboard

    def set_clipboard_text(self, text: str) -> None:
        self._clipboard = text

    def center_window(self) -> None:
        pass

    def set_visible(self, visible: bool = True) -> None:
        pass

    def __del__(self) -> None:
        pass  # it lasts as long as the process


def unopened(opener: Callable[[], object]) -> arcade.Window:
    """Return a window that calls `opener` before any use. That must `open_in_place` or raise."""

    class Unopened(HiddenWindow):
        def __getattribute__(self, name: str) -> Any:
            opener()
            return getattr(self, name)

        def __setattr__(self, name: str, value: object) -> None:
            opener()
            setattr(self, name, value)

    return Unopened.__new__(Unopened)


def open_in_place(window: arcade.Window) -> None:
    before, kind = type(window), _on_egl() if _wants_egl() else HiddenWindow
    object.__setattr__(window, "__class__", kind)
    try:
        kind.__init__(window, 16, 16, visible=False, antialiasing=False, enable_polling=False)
    except BaseException:
        window.__class__ = before
        raise


def _wants_egl() -> bool:
    if not sys.platform.startswith("linux") or arcade.headless:
        return False
    return not os.environ.get("DISPLAY") or ctypes.util.find_library("EGL") is not None


def _on_egl() -> type[HiddenWindow]:
    """Return `HiddenWindow` as it would be if pyglet had chosen EGL over X11 at import."""
    from pyglet.display.headless import HeadlessDisplay
    from pyglet.gl.headless import HeadlessConfig
    from pyglet.window.headless import HeadlessWindow

    x11 = arcade.Window.__bases__[0]

    class OnEgl(HeadlessWindow):
        def __init__(self, *, config: Any, **options: Any) -> None:
            display = HeadlessDisplay()  # type: ignore[no-untyped-call, abstract, unused-ignore]
            # Or it would become the display of every later window.
            pyglet.display._displays.discard(display)  # type: ignore[attr-defined]
            wanted: Any = dict(config.get_gl_attributes())
            super().__init__(display=display, config=HeadlessConfig(**wanted), **options)

    class WithoutX11(type(x11)):  # type: ignore[misc]
        def mro(cls) -> list[type]:
            order: list[type] = super().mro()
            return [kind for kind in order if kind is not x11]

    made: type[HiddenWindow] = WithoutX11("HiddenWindow", (HiddenWindow, OnEgl), {})
    return made
