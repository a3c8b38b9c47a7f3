"""Find the names of cocos2d-x's API that a game uses and the engine lacks."""

import re
from collections.abc import Iterable, Iterator

from lunarcade.checks.finding import Finding
from lunarcade.checks.lua_code import code_of, defined_names
from lunarcade.checks.sources import Source, is_framework
from lunarcade.core.errors import suggestion
from lunarcade.definitions.inventory import take_inventory

# `sp` and `gl` are also what games call variables, so only their API's own shapes count.
_ROOT = r"(?:lunarcade|cc|ccui|ccexp|ccs|sp(?=\.Skeleton)|gl(?=\.[a-z]+[A-Z]))"
_PATH = rf"(?<!\w)(?<!(?<!\.)\.)(?<!:){_ROOT}(?:\s*+[.:]\s*+[A-Za-z_]\w*+)++"
_USE = re.compile(rf"({_PATH})|:\s*+(\w++)|\b(RESOURCE_FILENAME)\s*+=(?!=)", re.ASCII)
_DEFINED_PATH = re.compile(rf"\bfunction\s++({_PATH})|({_PATH})\s*+=(?!=)", re.ASCII)
_NO_SUPPORT = "not implemented: Lunarcade has no support for "


def find_lacking_names(sources: Iterable[Source]) -> Iterator[Finding]:
    codes = {source.file: code_of(source.content) for source in sources}
    judge = _Judge("\n;".join(codes.values()))
    for file, code in codes.items():
        line, counted = 1, 0
        for use in () if is_framework(file) else _USE.finditer(code):
            if message := judge.verdict(*use.groups()):
                line, counted = line + code.count("\n", counted, use.start()), use.start()
                yield Finding(file, line, message)


def _steps(written: str) -> list[str]:
    return re.findall(r"\w+", written)


class _Judge:
    """Knows what the engine has, and what a game's code defines for itself."""

    def __init__(self, code: str) -> None:
        self._engine = engine = take_inventory()
        self._own_paths = {".".join(_steps(a or b)) for a, b in _DEFINED_PATH.findall(code)}
        self._own_members = defined_names(code)
        self._verdicts: dict[str, str | None] = {}
        # A call on an object does not show its class, so it counts only if no class has it.
        had = self._own_members.union(*(table.functions for table in engine.tables.values()))
        self._methods: dict[str, str] = {}
        for path, reason in sorted(engine.lacking.items()):
            owner, _, name = path.rpartition(".")
            if "." in owner and name not in had and not name.islower():
                self._methods.setdefault(name, f"{owner}:{name} is {reason}")

    def verdict(self, written: str | None, method: str | None, resource: str | None) -> str | None:
        """Say what is wrong with one match of `_USE`, if anything is."""
        if resource:
            return f"a view's {resource} is {_NO_SUPPORT}Cocos Studio files"
        if written is None:
            return self._methods.get(method or "")
        if written not in self._verdicts:
            self._verdicts[written] = self._judge_path(written)
        return self._verdicts[written]

    def _judge_path(self, written: str) -> str | None:
        engine = self._engine
        owner, *names = _steps(written)
        for name, mark in zip(names, re.findall(r"[.:]", written), strict=True):
            path, shown = f"{owner}.{name}", owner + mark + name
            if path in engine.tables:
                if path in self._own_paths and not engine.tables[path].is_class:
                    return None
                owner = path
                continue
            is_own = path in self._own_paths or ("." in owner and name in self._own_members)
            if is_own or owner == "cc.exports" or name in (members := engine.members(owner)):
                return None
            if owner == "gl":
                return f"{shown} is {_NO_SUPPORT}custom GL programs"
            reasons = (engine.lacking.get(f"{each}.{name}") for each in engine.lineage(owner))
            if reason := next(filter(None, reasons), None):
                return f"{shown} is {reason}"
            return f"{shown} is not defined{suggestion(name, sorted(members), owner + mark)}"
        return None
