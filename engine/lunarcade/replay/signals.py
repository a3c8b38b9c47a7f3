"""Turn what waits in an input queue into a recording's entries, and back."""

from collections.abc import Callable
from functools import partial
from typing import Any

from lunarcade.core.gamepads import GamepadButton
from lunarcade.core.input import Input
from lunarcade.replay.entries import Entry

_NAMES: dict[Callable[..., object], str] = {
    Input._press_key: "key_down",
    Input._release_key: "key_up",
    Input._type: "text",
    Input._press_button: "button_down",
    Input._release_button: "button_up",
    Input._move: "move",
    Input._scroll: "scroll",
    Input._release_all: "release_all",
    Input._connect: "pad_in",
    Input._disconnect: "pad_out",
    Input._set_pad: "pad_button",
    Input._move_axis: "pad_axis",
}


def entry_for(signal: partial[Any]) -> Entry:
    name = _NAMES[signal.func.__func__]  # type: ignore[attr-defined]
    args = signal.args[:2] if name == "pad_in" else signal.args  # without the pad's motor
    return [name, *(value for arg in args for value in (arg if isinstance(arg, tuple) else [arg]))]


class _Routed(partial[Any]):
    through: Callable[[], object]

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.through()


def routed(signal: partial[Any], route: Callable[[partial[Any]], object]) -> partial[Any]:
    """Return a signal that looks the same in the queue, and in its turn is handed to `route`."""
    copy = _Routed(signal.func, *signal.args)
    copy.through = partial(route, signal)
    return copy


def feed(entry: Entry, devices: Input) -> None:
    """Queue an entry, if it is input."""
    match entry:
        case ["key_down", key]:
            devices.press_key(key)
        case ["key_up", key]:
            devices.release_key(key)
        case ["text", text]:
            devices.type_text(text)
        case ["button_down", x, y, button]:
            devices.press_button((x, y), button)
        case ["button_up", x, y, button]:
            devices.release_button((x, y), button)
        case ["move", x, y]:
            devices.move_mouse((x, y))
        case ["scroll", x, y, across, up]:
            devices.scroll((x, y), (across, up))
        case ["release_all"]:
            devices.release_all()
        case ["pad_in", pad, name]:
            devices.connect_gamepad(pad, name)
        case ["pad_out", pad]:
            devices.disconnect_gamepad(pad)
        case ["pad_button", pad, button, down]:
            (devices.press_gamepad if down else devices.release_gamepad)(GamepadButton(button), pad)
        case ["pad_axis", pad, axis, value]:
            devices.move_gamepad_axis(axis, value, pad)
