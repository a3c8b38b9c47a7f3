"""Compile Lua without running it."""

from collections.abc import Callable
from functools import cache

from lunarcade.lua.vm import _MODULES
from lunarcade.lua.wire import to_text


@cache
def _compiler(vm: str) -> Callable[[bytes], bytes | None]:
    import lupa

    runtime = getattr(lupa, _MODULES.get(vm, vm)).LuaRuntime(encoding=None)
    code = b"function(source) return (select(2, (loadstring or load)(source, '='))) end"
    return runtime.eval(code)  # type: ignore[no-any-return]


def syntax_error(source: bytes, vm: str) -> tuple[int, str] | None:
    """Return the line and the text of the first error that a VM, or "lua54", finds."""
    if (problem := _compiler(vm)(source)) is None:
        return None
    line, _, text = to_text(problem).removeprefix(":").partition(": ")
    return (int(line), text) if line.isdecimal() else (1, to_text(problem))
