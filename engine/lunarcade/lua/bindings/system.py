"""What the engine's versions of Lua's standard functions call."""

import random

from lunarcade.core import table
from lunarcade.lua.convert import Data
from lunarcade.lua.declare import private_api
from lunarcade.lua.host import LuaHost


@private_api.function("print")
def print_line(host: LuaHost, text: Data) -> None:
    host.print(str(text))  # as data, since a mod's other strings are kept short


@private_api.function("exit", mods=False)
def exit_game(host: LuaHost, status: int) -> None:
    host.director.end()
    raise SystemExit(status)


@private_api.function("randomState")
def random_state(host: LuaHost, seed: float | None = None) -> tuple[int, int]:
    """Scramble a seed, so that neighbouring ones give unrelated sequences."""
    generator = random.Random(repr(host.seed if seed is None else seed))
    first, second = (1 + int(generator.random() * 2_147_483_398) for _ in range(2))
    return first, second


@private_api.function("findModule")
def find_module(host: LuaHost, name: str) -> tuple[bytes | None, str]:
    return host.find_module(name)


@private_api.function("columns")
def columns() -> dict[str, int]:
    names = "POSITION", "SCALE", "ROTATION", "SIZE", "COLOR", "OPACITY", "VISIBLE"
    return {name: getattr(table, name) for name in names}


@private_api.function("tolerate")
def tolerate(host: LuaHost, message: str) -> None:
    host.tolerate(ValueError(message))
