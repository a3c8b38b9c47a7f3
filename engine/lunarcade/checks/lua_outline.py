"""Make a stand-in for what a Lua file returns, without running it.

A stand-in is a Lua expression that is made of fixed words and the names of the engine's classes.
"""

import re
from collections.abc import Callable

from lunarcade.checks.lua_code import LuaCode, code_of, defined_names
from lunarcade.definitions.inventory import take_inventory

#: With one of these, a table may make its scenes in some way of its own.
_OWN_WAYS = re.compile(
    r"\b(new|create|__create)\s*=|function\s[\w.]+[.:](new|create)\b|setmetatable"
)
_DEEPEST = 20


class LuaOutlines:
    """`module` gives a module's source, and `game` is all of the game's Lua."""

    def __init__(self, module: Callable[[str], bytes | None], game: list[bytes]) -> None:
        self._module, self._defined = module, defined_names("\n;".join(map(code_of, game)))

    def of(self, source: bytes, depth: int = 0) -> tuple[str | None, int]:
        """Return the stand-in, or None if only running the file would tell, and a line for it."""
        code = LuaCode(source)
        returns = code.returns()
        if not returns:
            return "nil", 1
        line, tokens = returns[0]
        has_own_ways = _OWN_WAYS.search(code_of(source)) is not None
        value = self._value(tokens, code, depth) if len(returns) == 1 else None
        return None if has_own_ways and value and value.startswith(("{", "class")) else value, line

    def _value(self, tokens: list[str], code: LuaCode, depth: int) -> str | None:
        def inner(part: list[str] | None) -> str | None:
            return None if part is None or depth > _DEEPEST else self._value(part, code, depth + 1)

        match tokens:
            case [] | ["nil"]:
                return "nil"
            case ["true" | "false"]:
                return "true"
            case ["function", *_]:
                return "function() end"
            case [text] if text[0] in "\"'[":
                return "''"
            case [number] if number[0].isdigit():
                return "0"
            case ["{", *_, "}"]:
                return "{}"
            case [name] if name not in self._defined and code.mentions_once(name):
                return None if name in take_inventory().members("") | {"cc", "lunarcade"} else "nil"
            case [name]:
                return inner(code.only_value(name))
            case ["cc" | "ccui", ".", _] if "".join(tokens) in take_inventory().tables:
                return "".join(tokens)
            case ["require", text] | ["require", "(", text, ")"] if text[0] in "\"'":
                source = self._module(text[1:-1]) if depth < _DEEPEST else None
                value = self.of(source, depth + 1)[0] if source is not None else None
                return "true" if value == "nil" else value
            case ["class", "(", _, ")"] if "class" not in self._defined:
                return "class('S')"
            case ["class", "(", _, ",", *base, ")"] if "class" not in self._defined:
                value = None if base[:1] == ["function"] else inner(base)
                return value and f"class('S', {value})"
            case [*owner, ":" | ".", "create" | "new", "(", ")"]:
                value = inner(owner)
                return f"{value}:create()" if value and "cc." in value else None
        return None
