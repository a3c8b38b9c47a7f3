"""`lunarcade.saves` and `cc.UserDefault`, which is a view of the main slot. Mods get neither."""

import math
from typing import Any, cast

from lunarcade.lua.convert import NO_DATA, Data
from lunarcade.lua.declare import LuaClass, LuaTable, private_api, script
from lunarcade.lua.wire import Reference
from lunarcade.saves import api
from lunarcade.saves.mapping import Slot

saves_api = LuaTable("lunarcade.saves")
slot_api = LuaClass("lunarcade.Slot", None, Slot)
defaults_api = LuaClass("cc.UserDefault", None)
script("saves", mods=True)  # so that a mod is told why its call is refused


@private_api.function("save", mods=False)
def save(slot: Slot, key: str, entry: Data) -> None:
    # The value comes in a table, under its key, so that a refusal of its form names the key.
    slot.set(key, cast(dict[str, Any], entry).get(key))


@slot_api.method("get")
def get_from(slot: Slot, key: str, default: Data = NO_DATA) -> Any:
    """Return a copy of what is saved under a name, or the default."""
    return slot.get(key, default)


@saves_api.function("get")
def get(key: str, default: Data = NO_DATA) -> Any:
    """Return a copy of what is saved under a name, or the default."""
    return api.get(key, default)


@slot_api.method("delete")
def delete_from(slot: Slot, key: str) -> None:
    """Forget a name, if it is there."""
    slot.delete(key)


@slot_api.method("keys")
def keys_of(slot: Slot) -> list[str]:
    """Return the names that have a value, sorted."""
    return list(slot)


@slot_api.method("clear")
def clear_slot(slot: Slot) -> None:
    """Forget every name."""
    slot.clear()


@slot_api.method("flush")
def flush_slot(slot: Slot) -> None:
    """Write the changes now and wait for the disk. It is an error if that fails."""
    slot.flush()


@saves_api.function("useVersion")
def use_version(version: int, migrate: Reference | None = None) -> None:
    """Declare the shape of the game's data. For an older one, `migrate(data, old)` returns it."""
    api.use_version(version, migrate.ask if migrate else None)


slot_api.attribute("getName", None, "name", str, "the slot's name")
saves_api.function("slot", value=True)(api.slot)
for _function in api.delete, api.keys, api.clear, api.slots, api.flush, api.problems:
    saves_api.function(_function.__name__)(_function)


def _number(key: str, default: float) -> float:
    """cocos2d-x keeps text, so a game may read a value as another type than it wrote."""
    value = api.get(key)
    try:
        return value if type(value) is int else float(value)
    except TypeError:
        return default
    except ValueError:
        return 0


@defaults_api.static("getIntegerForKey")
def get_integer(key: str, default: int = 0) -> int:
    """Return a saved number without its fraction."""
    return int(number) if math.isfinite(number := _number(key, default)) else default


@defaults_api.static("getFloatForKey", "getDoubleForKey")
def get_float(key: str, default: float = 0) -> float:
    """Return a saved number."""
    return _number(key, default)


@defaults_api.static("getBoolForKey")
def get_bool(key: str, default: bool = False) -> bool:
    """Return whether true is saved."""
    value = api.get(key, default)
    return value is True or value == "true"


@defaults_api.static("getStringForKey")
def get_string(key: str, default: str = "") -> str:
    """Return a saved string, or the text of a saved number or boolean."""
    match value := api.get(key):
        case str():
            return value
        case float():
            return f"{value:.14g}"
        case int():
            return str(value).lower()
    return default


@defaults_api.static("setIntegerForKey")
def set_integer(key: str, value: int) -> None:
    """Save a number without its fraction."""
    api.set(key, value)


@defaults_api.static("setFloatForKey", "setDoubleForKey")
def set_float(key: str, value: float) -> None:
    """Save a number."""
    api.set(key, value)


@defaults_api.static("setBoolForKey")
def set_bool(key: str, value: bool) -> None:
    """Save true or false."""
    api.set(key, value)


@defaults_api.static("setStringForKey")
def set_string(key: str, value: str) -> None:
    """Save a string."""
    api.set(key, value)


@defaults_api.static("flush", "destroyInstance", "purgeSharedUserDefault")
def flush_defaults() -> None:
    """Write the changes now and wait for the disk. A failure is logged, and the game goes on."""
    api.slot()._flush_or_report()


@defaults_api.static("getXMLFilePath")
def file_path() -> str:
    """Return the path of the save file, which is JSON."""
    return str(api.slot().path)


@defaults_api.static("isXMLFileExist")
def file_exists() -> bool:
    """Return whether anything has been saved."""
    return bool(api.keys())


defaults_api.static("deleteValueForKey")(api.delete)
