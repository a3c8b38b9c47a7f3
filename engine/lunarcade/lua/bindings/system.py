"""What the engine's versions of Lua's standard functions call."""

import random

from lunarcade.core import table
from lunarcade.core.errors import suggestion
from lunarcade.lua.declare import private_api
from lunarcade.lua.host import LuaHost, read_source
from lunarcade.lua.wire import to_bytes


@private_api.function("print")
def print_line(text: str) -> None:
    print(to_bytes(text).decode(errors="replace"), flush=True)


@private_api.function("exit")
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
    """Return a module's source and its file's name, or nil and why not."""
    stem = name.removesuffix(".lua").replace(".", "/")
    for candidate in (f"{stem}.lua", f"{stem}/init.lua"):
        if path := host.modules.find(candidate.lstrip("/")):
            shown_as = path.relative_to(host.modules.folders[0]).as_posix()
            return read_source(path, shown_as), shown_as
    known = (file[:-4].replace("/", ".") for file in host.modules.names() if file.endswith(".lua"))
    return None, f"no file '{stem}.lua' in the game{suggestion(name, known)}"


@private_api.function("columns")
def columns() -> dict[str, int]:
    names = "POSITION", "SCALE", "ROTATION", "SIZE", "COLOR", "OPACITY", "VISIBLE"
    return {name: getattr(table, name) for name in names}
