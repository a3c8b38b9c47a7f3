"""Write docs/lua-api.md from the bindings and a live runtime: `python docs/make_lua_api.py`."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from lunarcade.assets.files import bundled
from lunarcade.checks.inventory import Inventory, take_inventory
from lunarcade.lua.declare import BINDINGS

PAGE = Path(__file__).parent / "lua-api.md"
IN_LUA = re.compile(r"^---Does nothing[:,.] (.*)\.\n(?:---.*\n)*function ([\w.:]+)", re.MULTILINE)
HEAD = """# The Lua API, name by name

`python docs/make_lua_api.py` generates this page. It lists what a game has after
`require "cocos.init"`. The names mean what they mean in cocos2d-x 3.17; [Lua](lua.md) has the
differences and the `lunarcade` table. `lunarcade check FOLDER` compares a game with this list.

A class also has the methods of the class in brackets. Of constants, only the families are shown.
"""


def words(names: Iterable[str]) -> str:
    return f"`{' '.join(sorted(name for name in names if name[0] != '_'))}`"


def families(names: Iterable[str]) -> list[str]:
    """Shorten three or more constants with one first word to `WORD_*`."""
    short = []
    for first, group in itertools.groupby(sorted(names), lambda name: name.split("_")[0]):
        members = list(group)
        short += members if len(members) < 3 else [f"{first}_*"]
    return short


def classes(api: Inventory) -> Iterator[str]:
    alike = defaultdict(list)
    for path, table in sorted(api.tables.items()):
        if table.is_class:
            alike[table.parent, table.functions].append(path)
    for (parent, functions), paths in alike.items():
        base = f" ({parent})" if parent else ""
        yield f"- **{', '.join(paths)}**{base}" + (f": {words(functions)}" if functions else "")
    aliases = (f"{path} ({t.parent})" for path, t in sorted(api.tables.items()) if t.is_alias)
    yield f"\nOther names of classes: {', '.join(aliases)}."


def functions(api: Inventory) -> Iterator[str]:
    for path, table in sorted(api.tables.items()):
        if table.functions and not table.is_class:
            yield f"- **{path}**: {words(table.functions)}"


def constants(api: Inventory) -> Iterator[str]:
    sets = []
    for path, table in sorted(api.tables.items()):
        if table.values and "." in path:
            sets.append(path)
        elif table.values:
            yield f"- **{path}**: {words(families(table.values))}"
    yield f"- Tables of constants: {words(sets)}"


def inert(api: Inventory) -> Iterator[str]:
    yield "A getter among these always gives the same answer.\n"
    for why, calls in api.inert.items():
        listed = re.sub(r"(\S+\.\S+) ([^.]+)(?: |$)", r"\1 `\2`, ", " ".join(calls))
        yield f"- {why}: {listed.removesuffix(', ')}."
    by_reason = defaultdict(list)
    for binding in BINDINGS:
        about = binding.overloads[0].function.__doc__ if binding.overloads else None
        if found := re.match(r"Do(?:es)? nothing[:,] (.*)", about or ""):
            by_reason[found[1].rstrip(".")].append(binding.title)
    for script in sorted(bundled("scripts").glob("cc/*.lua")):
        for why, title in IN_LUA.findall(script.read_text(encoding="utf-8")):
            by_reason[why].append(title)
    for why, titles in sorted(by_reason.items()):
        yield f"- {why[0].upper()}{why[1:]}: {words(titles)}."


def lacking(api: Inventory) -> Iterator[str]:
    yield "Using one of these gives an error that names it.\n"
    by_feature, by_class = defaultdict(list), defaultdict(list)
    for path, reason in sorted(api.lacking.items()):
        owner, _, name = path.rpartition(".")
        if "." in owner:
            by_class[owner].append(name)
        else:
            feature = reason.partition("support for ")[2] or "other classes"
            by_feature[feature[0].upper() + feature[1:]].append("ccs.*" if owner == "ccs" else path)
    for feature, paths in sorted(by_feature.items()):
        yield f"- {feature}: {words(set(paths))}"
    yield "\nAnd these methods, most of which serve cocos2d-x's own insides:\n"
    for owner, names in by_class.items():
        yield f"- {owner}: {words(names)}"


def page() -> str:
    sections = {
        "Classes": classes,
        "Functions": functions,
        "Constants": constants,
        "Calls that do nothing": inert,
        "Not implemented": lacking,
    }
    api = take_inventory()
    parts = (
        f"\n## {title}\n\n" + "\n".join(lines(api)) + "\n" for title, lines in sections.items()
    )
    return HEAD + "".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
