"""What the engine's own Lua calls to start up, and in its versions of the standard functions."""

import random
from typing import Any

from lunarcade.lua.convert import Data
from lunarcade.lua.declare import CELLS, private_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.key_marks import with_marked_keys
from lunarcade.lua.wire import to_bytes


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


@private_api.function("readScript", mods=False)
def read_script(host: LuaHost, file: str) -> tuple[bytes | None, str]:
    return host.read_script(file)


@private_api.function("markKeys")
def mark_keys(source: Data) -> bytes:
    return with_marked_keys(to_bytes(str(source)))


@private_api.function("cells", mods=False)
def cells() -> list[dict[str, Any]]:
    return CELLS


@private_api.function("tolerate")
def tolerate(host: LuaHost, message: str) -> None:
    host.tolerate(ValueError(message))
