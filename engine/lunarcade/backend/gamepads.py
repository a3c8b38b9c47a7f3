"""Feed a Director's input from pyglet's controllers, as they come and go."""

import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import pyglet

from lunarcade.core.gamepads import MAX_GAMEPADS, STICKS, TRIGGERS, GamepadAxis, GamepadButton
from lunarcade.core.input import Input

log = logging.getLogger("lunarcade")

#: Linux may make /dev/input only when the first device is plugged in.
FRAMES_BETWEEN_SEARCHES = 120
_STEPS_PER_FRAME = 8  # pyglet reads 64 events of a pad in one step
_LINUX_NEEDS = "/dev/input", "/proc/bus/input/devices"
_BUTTONS = frozenset(GamepadButton)


def open_manager() -> Any:
    """Return pyglet's ControllerManager, or None where this machine can have no gamepads."""
    if pyglet.options.headless:  # pyglet.input cannot even be imported then
        return None
    # A manager that fails half way prints an error when it is collected.
    if sys.platform == "linux" and not all(os.access(path, os.R_OK) for path in _LINUX_NEEDS):
        return None
    from pyglet.input import ControllerManager

    try:
        return ControllerManager()
    except OSError as error:
        log.debug("no gamepads: %s", error)
        return None


class Gamepads:
    """Call `poll` once a frame. The `on_*` methods are pyglet's handlers."""

    def __init__(self, devices: Input, find_manager: Callable[[], Any] = open_manager) -> None:
        self._input, self._find_manager = devices, find_manager
        self._manager: Any = None
        self._indices: dict[Any, int] = {}
        self._frames_to_search = 0

    def poll(self) -> None:
        if self._manager is None:
            self._search()
        # A window's dispatch_events() serves that window alone. Pads need the platform's loop.
        if not pyglet.app.event_loop.is_running:
            loop: Any = pyglet.app.platform_event_loop
            try:
                for _ in range(_STEPS_PER_FRAME):
                    if not loop.step(0):
                        break
            except FileNotFoundError:  # /dev/input has gone with its last device
                self.close()

    def close(self) -> None:
        for controller in list(self._indices):
            self.on_disconnect(controller)
        if self._manager is not None:
            self._manager.remove_handlers(self)
            getattr(pyglet.app.platform_event_loop, "select_devices", set()).discard(self._manager)
            self._manager = None

    def _search(self) -> None:
        self._frames_to_search -= 1
        if self._frames_to_search <= 0:
            self._frames_to_search = FRAMES_BETWEEN_SEARCHES
            self._manager = self._find_manager()
            if self._manager is not None:
                self._manager.push_handlers(self)
                for controller in self._manager.get_controllers():
                    self.on_connect(controller)

    def on_connect(self, controller: Any) -> None:
        from pyglet.input import DeviceException

        free = set(range(MAX_GAMEPADS)) - set(self._indices.values())
        if controller in self._indices or not free:
            return
        try:
            controller.open()
        except (DeviceException, OSError) as error:
            log.warning("cannot use the gamepad '%s': %s", controller.name, error)
            with suppress(OSError, AttributeError):  # pyglet's close expects a whole open
                controller.close()
            return
        index = self._indices[controller] = min(free)
        controller.push_handlers(self)
        self._input._plug_in(index, controller.name or "Gamepad", partial(_rumble, controller))

    def on_disconnect(self, controller: Any) -> None:
        if controller in self._indices:
            self._input.disconnect_gamepad(self._indices.pop(controller))
            controller.remove_handlers(self)
            with suppress(OSError):
                controller.close()

    def on_button_press(self, controller: Any, name: str) -> None:
        self._set_button(controller, name, True)

    def on_button_release(self, controller: Any, name: str) -> None:
        self._set_button(controller, name, False)

    def on_dpad_motion(self, controller: Any, vector: Any) -> None:
        x, y = vector
        for name, down in ("dpleft", x < 0), ("dpright", x > 0), ("dpdown", y < 0), ("dpup", y > 0):
            self._set_button(controller, name, down)

    def on_stick_motion(self, controller: Any, name: str, vector: Any) -> None:
        for axis, value in zip(STICKS[name == "rightstick"], vector, strict=True):
            self._input.move_gamepad_axis(axis, value, self._indices[controller])

    def on_trigger_motion(self, controller: Any, name: str, value: float) -> None:
        self._input.move_gamepad_axis(GamepadAxis(name), value, self._indices[controller])

    def _set_button(self, controller: Any, name: str, down: bool) -> None:
        if name in TRIGGERS:  # some pads have switches there
            self.on_trigger_motion(controller, name, down)
        elif name in _BUTTONS:
            change = self._input.press_gamepad if down else self._input.release_gamepad
            change(GamepadButton(name), self._indices[controller])


def _rumble(controller: Any, strength: float, seconds: float) -> None:
    # On Linux, pyglet closes a pad as soon as a read fails, and says that it has gone only later.
    if controller.device.is_open:
        with suppress(OSError):
            if strength and seconds >= 0.001:  # a length of 0 ms would mean for ever
                controller.rumble_play_strong(strength, seconds)
                controller.rumble_play_weak(strength, seconds)
            else:
                controller.rumble_stop_strong()
                controller.rumble_stop_weak()
