"""The buttons and axes of a gamepad, and the state of one pad."""

import math
from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING

from lunarcade.core.geometry import Vec2, clamp

if TYPE_CHECKING:
    from lunarcade.core.input import Input

MAX_GAMEPADS = 16
MAX_RUMBLE_SECONDS = 10


class GamepadButton(StrEnum):
    """Named by their places on an Xbox pad: A is the bottom one of the four, on any make."""

    A = "a"
    B = "b"
    X = "x"
    Y = "y"
    DPAD_UP = "dpup"
    DPAD_DOWN = "dpdown"
    DPAD_LEFT = "dpleft"
    DPAD_RIGHT = "dpright"
    LEFT_SHOULDER = "leftshoulder"
    RIGHT_SHOULDER = "rightshoulder"
    LEFT_TRIGGER = "lefttrigger"  # down while it is pulled over half way
    RIGHT_TRIGGER = "righttrigger"
    LEFT_STICK = "leftstick"
    RIGHT_STICK = "rightstick"
    BACK = "back"
    START = "start"
    GUIDE = "guide"


class GamepadAxis(StrEnum):
    """A stick goes from -1 to 1, with y pointing up. A trigger goes from 0 to 1."""

    LEFT_X = "leftx"
    LEFT_Y = "lefty"
    RIGHT_X = "rightx"
    RIGHT_Y = "righty"
    LEFT_TRIGGER = "lefttrigger"
    RIGHT_TRIGGER = "righttrigger"


STICKS = (GamepadAxis.LEFT_X, GamepadAxis.LEFT_Y), (GamepadAxis.RIGHT_X, GamepadAxis.RIGHT_Y)
TRIGGERS = GamepadAxis.LEFT_TRIGGER, GamepadAxis.RIGHT_TRIGGER
_OTHER_HALF = {axis: other for x, y in STICKS for axis, other in ((x, y), (y, x))}


class Gamepad:
    """One pad, from when it is plugged in until it is unplugged. After that it is at rest."""

    def __init__(self, devices: "Input", index: int, name: str) -> None:
        #: From 0. A pad keeps its number while connected, and a new one takes the lowest free.
        self.index = index
        self.name = name
        self.connected = True
        self._devices = devices
        self._raw = dict.fromkeys(GamepadAxis, 0.0)
        self._motor: Callable[[float, float], object] | None = None

    def __repr__(self) -> str:
        return f"<Gamepad {self.index} {self.name!r}>"

    def is_down(self, button: GamepadButton) -> bool:
        self._devices._note_poll(Gamepad)
        return (self, GamepadButton(button)) in self._devices._pad_presses

    def axis(self, axis: GamepadAxis) -> float:
        """Return where an axis is. It is 0 inside the dead zone, and grows smoothly from there."""
        self._devices._note_poll(Gamepad)
        return self._value(GamepadAxis(axis))

    @property
    def left_stick(self) -> Vec2:
        return Vec2(*map(self.axis, STICKS[0]))

    @property
    def right_stick(self) -> Vec2:
        return Vec2(*map(self.axis, STICKS[1]))

    @property
    def dpad(self) -> Vec2:
        """Each half is -1, 0 or 1."""
        down, button = self.is_down, GamepadButton
        return Vec2(
            down(button.DPAD_RIGHT) - down(button.DPAD_LEFT),
            down(button.DPAD_UP) - down(button.DPAD_DOWN),
        )

    def rumble(self, strength: float = 1, seconds: float = 0.2) -> None:
        """Shake the pad, if it can. A strength of 0 stops it."""
        if self._motor is not None:
            self._motor(clamp(strength, 0, 1), clamp(seconds, 0, MAX_RUMBLE_SECONDS))

    def _value(self, axis: GamepadAxis) -> float:
        # The zone is round, so that a stick's direction is kept.
        raw, zone = self._raw[axis], self._devices.dead_zone
        reach = math.hypot(raw, self._raw[_OTHER_HALF[axis]]) if axis in _OTHER_HALF else raw
        return raw / reach * (min(reach, 1) - zone) / (1 - zone) if reach > zone else 0.0


def checked_index(pad: int) -> int:
    if not isinstance(pad, int) or not 0 <= pad < MAX_GAMEPADS:
        raise ValueError(f"a gamepad's index is from 0 to {MAX_GAMEPADS - 1}, got {pad!r}")
    return pad
