"""Compile a game's files, each as it would be compiled in play."""

import ast
import logging
import re
import warnings
from collections.abc import Iterator

from lunarcade.checks.finding import Finding
from lunarcade.checks.lua_code import code_of
from lunarcade.checks.sources import Source
from lunarcade.lua.syntax import syntax_error
from lunarcade.lua.vm import choose_vm

log = logging.getLogger("lunarcade")


def check_lua(source: Source) -> Finding | None:
    vm = "lua54" if source.mod else choose_vm(None)
    if error := syntax_error(source.content, vm):
        return Finding(source.file, *error)
    if vm == "luajit" and (error := syntax_error(source.content, "lua51")):
        log.warning("%s:%d: note: only LuaJIT accepts this; Lua 5.1 says: %s", source.file, *error)
    return None


def find_unreturned_scene(source: Source) -> Iterator[Finding]:
    if "scenes" in source.file.lower().split("/"):
        code = code_of(source.content)
        made = re.search(r'^local (\w+) *= *class\("", *cc\.Scene\)', code, re.MULTILINE)
        if made and not re.search(rf"^return\b|\breturn\s+{made[1]}\b", code, re.MULTILINE):
            line = code.count("\n", 0, made.start()) + 1
            yield Finding(source.file, line, f"the file must end with: return {made[1]}")


def parse_python(source: Source) -> ast.Module | Finding:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source.content, source.file, "exec", dont_inherit=True)  # it finds more
            return ast.parse(source.content)
    except SyntaxError as error:
        return Finding(source.file, error.lineno or 1, error.msg)
    except ValueError:  # for a null byte
        return Finding(source.file, 1, "this is not UTF-8 text; save it as UTF-8")
    except (RecursionError, MemoryError):
        return Finding(source.file, 1, "the code is nested too deeply")
