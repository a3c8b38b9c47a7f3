"""What a recording is made of: a header, and then a list of entries, each a name and its values."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from lunarcade.core.gamepads import MAX_GAMEPADS, GamepadAxis, GamepadButton
from lunarcade.core.listeners import MouseButton
from lunarcade.core.viewport import MAX_SIDE
from lunarcade.mods.package import is_confined

Entry = list[Any]
_Check = Callable[[Any], object]

#: What a recording may hold of the player's folder.
SAVED = "saves", "mod-data", "mods.json", "files", "changed"
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)


class Header(NamedTuple):
    format: int
    engine: str  # the release that made it
    game: str
    id: str | None
    scripts: dict[str, int]  # a checksum for each
    seed: int
    lua: str
    window: list[int] | None
    entry: str | None
    windowed: bool
    clock: float
    utc_offset: int
    mods: dict[str, str] | None  # the version of each installed one
    mods_run: list[str]
    mods_forced: list[str]
    strict_mods: bool


def _number(low: float, high: float) -> _Check:
    return lambda value: type(value) in (int, float) and low <= value <= high


def _whole(low: float, high: float) -> _Check:
    return lambda value: type(value) is int and low <= value <= high


def _of(kind: type) -> _Check:
    return lambda value: type(value) is kind


def _among(*choices: object) -> _Check:
    return lambda value: type(value) in (int, str) and value in choices


def _optional(check: _Check) -> _Check:
    return lambda value: value is None or check(value)


def _list(check: _Check) -> _Check:
    return lambda value: type(value) is list and all(map(check, value))


def _table(check: _Check) -> _Check:
    return lambda value: type(value) is dict and all(_name(k) and check(value[k]) for k in value)


def _name(value: Any) -> bool:
    """Names are shown in messages, so they must not be able to steer a terminal."""
    return type(value) is str and len(value) <= 1000 and not re.search(r"[\0-\x1f\x7f-\x9f]", value)


def is_saved_name(name: Any) -> bool:
    """Whether a name is that of a file, or with a last "/" a folder, that a recording may hold."""
    if not _name(name) or not is_confined(name) or "\\" in name:
        return False
    parts = name.removesuffix("/").split("/")
    plain = all(part.strip(". ") and not _DEVICE.fullmatch(part) for part in parts)
    return plain and parts[0] in SAVED and len(parts) <= 32


_TEXT, _FLAG, _COUNT = _of(str), _of(bool), _whole(0, 2**63)
_PLACE, _SIDE, _PAD = _number(-1e308, 1e308), _whole(1, 2 * MAX_SIDE), _whole(0, MAX_GAMEPADS - 1)
_KEY, _BUTTON, _PIXEL = _of(int), _among(*MouseButton), _whole(-(2**31), 2**31)

_HEADER: dict[str, _Check] = {
    "format": _whole(1, 2**31),
    "engine": _name,
    "game": _name,
    "id": _optional(_TEXT),
    "scripts": _table(_COUNT),
    "seed": _of(int),
    "lua": _name,
    "window": _optional(lambda size: _list(_whole(1, MAX_SIDE))(size) and len(size) == 2),
    "entry": _optional(lambda name: _name(name) and is_confined(name)),
    "windowed": _FLAG,
    "clock": _number(0, 1e11),
    "utc_offset": _whole(-86_399, 86_399),
    "mods": _optional(_table(_name)),
    "mods_run": _list(_name),
    "mods_forced": _list(_name),
    "strict_mods": _FLAG,
}
_ENTRIES: dict[str, tuple[_Check, ...]] = {
    "file": (is_saved_name, _TEXT),
    # Before a frame.
    "key_down": (_KEY,),
    "key_up": (_KEY,),
    "text": (_TEXT,),
    "button_down": (_PLACE, _PLACE, _BUTTON),
    "button_up": (_PLACE, _PLACE, _BUTTON),
    "move": (_PLACE, _PLACE),
    "scroll": (_PLACE, _PLACE, _PLACE, _PLACE),
    "release_all": (),
    "pad_in": (_PAD, _TEXT),
    "pad_out": (_PAD,),
    "pad_button": (_PAD, _among(*GamepadButton), _FLAG),
    "pad_axis": (_PAD, _among(*GamepadAxis), _number(-1, 1)),
    "window": (_SIDE, _SIDE, _FLAG, _FLAG),
    "view": (_among("on_activate", "on_deactivate", "on_close"),),
    "view_pointer": (_among("on_mouse_enter", "on_mouse_leave"), _PIXEL, _PIXEL),
    "quit": (),
    "frame": (_number(0, 1),),
    # During one.
    "clipboard": (_TEXT,),
    "language": (_name,),
    "platform": (_COUNT,),
    "loaded": (_FLAG,),
    "overrun": (_name, _COUNT, _name),
    "error": (),
    "state": (_whole(0, 0xFFFF),),
}
#: The entries that belong to the frame which has begun, and not to the next.
DURING = frozenset({"clipboard", "language", "platform", "loaded", "overrun", "error"})


def checked_header(fields: dict[str, Any]) -> Header:
    for name, check in _HEADER.items():
        if name not in fields or not check(fields[name]):
            raise ValueError(f"its '{name}' is missing or wrong")
    return Header(**{name: fields[name] for name in _HEADER})


def checked_entry(entry: Any) -> Entry:
    checks = _ENTRIES.get(entry[0]) if type(entry) is list and entry and _TEXT(entry[0]) else None
    if checks is None:
        raise ValueError("it is no entry")
    values = entry[1:]
    if len(values) != len(checks) or not all(c(v) for c, v in zip(checks, values, strict=True)):
        raise ValueError(f"its '{entry[0]}' has a wrong value")
    return [entry[0], *values]
