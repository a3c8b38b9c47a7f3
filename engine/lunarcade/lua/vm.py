"""Choose a Lua virtual machine and start the engine's own scripts in it."""

import importlib.util
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from lunarcade.assets.files import bundled
from lunarcade.core import table
from lunarcade.core.errors import ProjectError
from lunarcade.lua import protocol
from lunarcade.lua.declare import SCRIPTS

_MODULES = {"luajit": "luajit21", "lua51": "lua51"}
#: These do without Python's checks, so they are only for a game's own code.
TRUSTED_PARTS = (
    "std.files", "bridge.updates", "cc.node_state", "cc.node_tree", "cc.node_space", "cc.shown",
    "cc.action_makers",
)  # fmt: skip
_NOT_FOR_MODS = (
    b"cocos.", b"project.", b"reload.", b"bridge.encoders", b"cc.lacking", b"inventory",
    *map(str.encode, TRUSTED_PARTS),
)  # fmt: skip
_PROTOCOL = protocol.constants_of(vars(protocol))


class Entries(NamedTuple):
    """All that Python holds of a runtime, which closes when these are dropped."""

    invoke: Callable[..., Any]
    feed: Callable[..., Any]
    pull: Callable[..., Any]
    limit_memory: Callable[[int], None]  # 0 lifts the limit
    memory_used: Callable[[], int]  # in bytes, and counted only in a sandbox


def available_vms() -> list[str]:
    """Return the VMs that lupa ships on this system, the fastest first."""
    return [name for name, module in _MODULES.items() if importlib.util.find_spec(f"lupa.{module}")]


def choose_vm(wanted: str | None) -> str:
    available = available_vms()
    if wanted is not None and wanted not in available:
        raise ProjectError(f"there is no Lua VM '{wanted}' here; use {' or '.join(available)}")
    return wanted or available[0]


def prepare(wanted: str | None) -> None:
    """Do ahead of time what the first runtime of a kind has to."""
    _compiled(_MODULES[choose_vm(wanted)])


def start(vm: str, dispatch: Callable[..., Any], repeats: bool) -> Entries:
    """Start a game's own runtime, which is trusted with the address of the node table.

    If it `repeats`, its tables have the same order in every process.
    """
    settings = [b"repeats", repeats, *protocol.constants_of(vars(table))]
    settings += b"touched", np.frombuffer(table.touched, np.uint8).ctypes.data
    for name, array in vars(table).items():
        if isinstance(array, np.ndarray) and not name.startswith("_"):
            settings += name.encode(), array.ctypes.data
    return _start(_MODULES[vm], dispatch, tuple(settings))


def start_sandbox(
    dispatch: Callable[..., Any], max_tape: int, max_bytes: int, repeats: bool = False
) -> Entries:
    """Start a mod's runtime. Lua 5.4 is the VM that pure Lua cannot crash."""
    limits = b"max_tape", max_tape, b"max_bytes", max_bytes, b"repeats", repeats
    return _start("lua54", dispatch, limits, max_memory=0, attribute_handlers=(_deny, _deny))


def _deny(*access: object) -> None:
    raise AttributeError


def _start(
    module: str, dispatch: Callable[..., Any], settings: tuple[object, ...], **options: object
) -> Entries:
    import lupa

    runtime = getattr(lupa, module).LuaRuntime(
        encoding=None, register_eval=False, register_builtins=False, unpack_returned_tuples=True,
        **options,
    )  # fmt: skip
    sources = dict(_compiled(module))
    define, connect = runtime.execute(sources.pop(b"boot"))
    for name, bytecode in sources.items():
        define(name, bytecode)
    invoke, feed, pull = connect(dispatch, *_PROTOCOL, *settings)
    return Entries(invoke, feed, pull, runtime.set_max_memory, runtime.get_memory_used)


@cache
def _compiled(module: str) -> dict[bytes, bytes]:
    """Return the engine's scripts as bytecode, since every mod starts a runtime with them."""
    import lupa

    runtime = getattr(lupa, module).LuaRuntime(encoding=None)
    dump = runtime.eval(b"function(...) return string.dump(assert((loadstring or load)(...))) end")
    folder, chunks = bundled("scripts"), {}
    for path in folder.rglob("*.lua"):
        name = ".".join(path.relative_to(folder).with_suffix("").parts).encode()
        is_for_mods = not name.startswith(_NOT_FOR_MODS) and SCRIPTS.get(name.decode(), True)
        if module == "lua54" and not is_for_mods:
            continue  # mods do without these, and every script slows their loading
        chunks[name] = dump(path.read_bytes(), b"@[lunarcade]/" + name)
    return chunks
