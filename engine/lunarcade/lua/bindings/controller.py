"""Python's side of cc.Controller. The objects that a game sees are in scripts/cc/controller.lua."""

from typing import Any

from lunarcade.core.gamepads import TRIGGERS, Gamepad, GamepadAxis, GamepadButton
from lunarcade.core.listeners import GamepadEvent
from lunarcade.lua.declare import LuaClass, constants, lunarcade_api, private_api, script
from lunarcade.lua.host import LuaHost

_Axis, _Button = GamepadAxis, GamepadButton
# In order from 1000. Games hard-code these numbers, so they are cocos2d-x's.
_KEYS: dict[str, GamepadAxis | GamepadButton | None] = {
    "JOYSTICK_LEFT_X": _Axis.LEFT_X, "JOYSTICK_LEFT_Y": _Axis.LEFT_Y,
    "JOYSTICK_RIGHT_X": _Axis.RIGHT_X, "JOYSTICK_RIGHT_Y": _Axis.RIGHT_Y,
    "BUTTON_A": _Button.A, "BUTTON_B": _Button.B, "BUTTON_C": None,
    "BUTTON_X": _Button.X, "BUTTON_Y": _Button.Y, "BUTTON_Z": None,
    "BUTTON_DPAD_UP": _Button.DPAD_UP, "BUTTON_DPAD_DOWN": _Button.DPAD_DOWN,
    "BUTTON_DPAD_LEFT": _Button.DPAD_LEFT, "BUTTON_DPAD_RIGHT": _Button.DPAD_RIGHT,
    "BUTTON_DPAD_CENTER": None,
    "BUTTON_LEFT_SHOULDER": _Button.LEFT_SHOULDER, "BUTTON_RIGHT_SHOULDER": _Button.RIGHT_SHOULDER,
    "AXIS_LEFT_TRIGGER": _Axis.LEFT_TRIGGER, "AXIS_RIGHT_TRIGGER": _Axis.RIGHT_TRIGGER,
    "BUTTON_LEFT_THUMBSTICK": _Button.LEFT_STICK, "BUTTON_RIGHT_THUMBSTICK": _Button.RIGHT_STICK,
    "BUTTON_START": _Button.START, "BUTTON_SELECT": _Button.BACK, "BUTTON_PAUSE": _Button.GUIDE,
    "KEY_MAX": None,
}  # fmt: skip
_CONTROL_OF_CODE = {code: each for code, each in enumerate(_KEYS.values(), 1000) if each}
_CODE_OF_CONTROL = {control: code for code, control in _CONTROL_OF_CODE.items()}
_HANDLERS = "CONNECTED", "DISCONNECTED", "KEYDOWN", "KEYUP", "KEYREPEAT", "AXIS"

LuaClass("cc.Controller", None, mods=True)
constants("cc.ControllerKey", {name: code for code, name in enumerate(_KEYS, 1000)})
constants("cc.Handler", {name: n for n, name in enumerate(_HANDLERS, 58)}, "EVENT_CONTROLLER_")
script("cc.controller", mods=True)


def gamepad_details(event: GamepadEvent) -> tuple[Any, ...]:
    control = event.button or event.axis
    return event.gamepad.index, event.gamepad.name, _CODE_OF_CONTROL[control] if control else 0


def _pad(host: LuaHost, index: int) -> Gamepad | None:
    return host.director.input._pads.get(index)


@private_api.function("gamepadIndices")
def gamepad_indices(host: LuaHost) -> list[int]:
    return [pad.index for pad in host.director.input.gamepads]


@private_api.function("gamepadName")
def gamepad_name(host: LuaHost, index: int) -> str | None:
    return pad.name if (pad := _pad(host, index)) else None


@lunarcade_api.function("isGamepadDown", mods=True)
def is_gamepad_down(host: LuaHost, key: int, device_id: int | None = None) -> bool:
    """Return whether the button with a cc.ControllerKey is held, on one pad or on any."""
    control = _CONTROL_OF_CODE.get(key)
    if isinstance(control, GamepadButton) or control in TRIGGERS:
        return host.director.input.is_gamepad_down(GamepadButton(control), device_id)
    return False


@lunarcade_api.function("gamepadAxis", mods=True)
def gamepad_axis(host: LuaHost, key: int, device_id: int | None = None) -> float:
    """Return the axis with a cc.ControllerKey, of one pad or of any. A stick's y points down."""
    control = _CONTROL_OF_CODE.get(key)
    if not isinstance(control, GamepadAxis):
        return float(is_gamepad_down(host, key, device_id))
    value = host.director.input.gamepad_axis(control, device_id)
    return 0.0 - value if control in (_Axis.LEFT_Y, _Axis.RIGHT_Y) else value


@lunarcade_api.function("rumble")
def rumble(
    host: LuaHost, strength: float = 1, seconds: float = 0.2, device_id: int | None = None
) -> None:
    """Shake one pad, or all. A strength goes from 0, which stops it, to 1."""
    for pad in host.director.input.gamepads:
        if device_id in (None, pad.index):
            pad.rumble(strength, seconds)


@lunarcade_api.function("setDeadZone")
def set_dead_zone(host: LuaHost, zone: float) -> None:
    """Set how far a stick or a trigger must move before it counts. It starts at 0.2."""
    host.director.input.dead_zone = zone
