"""Write the API's reference pages: an index, and the signatures by topic."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from lunarcade.definitions.catalogue import basic_api, cocos_api, mod_table, signatures
from lunarcade.definitions.inventory import Inventory, Table, take_inventory
from lunarcade.definitions.signature import Signature

_NOTE = "`python -m lunarcade.definitions` generates this page."
_INDEX = f"""# The Lua API

{_NOTE} The names mean what they mean in
cocos2d-x 3.17, and [Lua](lua.md) has the differences. An [editor](editors.md) can show all this as
you type, and `lunarcade check` compares a game with it.

## Classes and functions

"""
_PAGE = f"""# Lua API: {{}}

{_NOTE} The [index](../lua-api.md) has the other topics.
A `?` marks what may be left out, or be nil. `self` is the object, for chaining calls.
"""
_TOPICS = {
    "lunarcade": "the `lunarcade` and `mod` tables, and globals",
    "nodes": "nodes",
    "actions": "actions and transitions",
    "widgets": "widgets",
    "physics": "physics",
    "services": "the Director, events, caches, sound, files and geometry",
    "cocos": 'what `require "cocos.init"` adds',
}


def pages() -> dict[str, str]:
    """Return the text of each page, by its path in docs/."""
    by_topic: defaultdict[str, dict[str, Table]] = defaultdict(dict)
    for path, table in (basic_api().tables | {"mod": mod_table()}).items():
        by_topic[_topic(path)][path] = table
    by_topic["cocos"] = cocos_api().tables
    made, index = {}, _INDEX
    for topic, title in _TOPICS.items():
        tables = {p: t for p, t in by_topic[topic].items() if t.functions or t.is_class}
        sections = (line for path, table in tables.items() for line in _section(path, table))
        made[f"lua-api/{topic}.md"] = _PAGE.format(title) + "\n".join(sections) + "\n"
        names = _words(path for path in tables if path)
        index += f"- [{title[0].upper()}{title[1:]}](lua-api/{topic}.md): {names}\n"
    api = take_inventory()
    aliases = (f"{p} ({t.parent})" for p, t in api.tables.items() if t.is_alias and "." in p)
    index += f"\nOther names of classes: {', '.join(aliases)}. "
    index += "`cocos.init` also gives each class of `cc` its old name, such as CCSprite.\n"
    parts = {"Constants": _constants, "Calls that do nothing": _inert, "Not implemented": _lacking}
    for title, lines in parts.items():
        index += f"\n## {title}\n\n" + "\n".join(lines(api)) + "\n"
    return made | {"lua-api.md": index}


def _topic(path: str) -> str:
    if path.partition(".")[0] in ("", "lunarcade", "mod"):
        return "lunarcade"
    if path.startswith(("ccui", "cc.Control")) and not path.startswith("cc.Controller"):
        return "widgets"
    if path.startswith("cc.Physics"):
        return "physics"
    lineage = set(basic_api().lineage(path))
    if lineage & {"cc.Action", "cc.TransitionScene"}:
        return "actions"
    return "nodes" if "cc.Node" in lineage else "services"


def _section(path: str, table: Table) -> Iterator[str]:
    yield f"\n## {path or 'Globals'}\n"
    if table.parent:
        yield f"Derives from {table.parent}." + "\n" * bool(table.functions)
    alike = defaultdict(list)
    for name, signature in signatures(path, table):
        alike[signature].append(name)
    for signature, names in alike.items():
        mark = ":" if signature.is_method else "." if path else ""
        forms = " or ".join(f"`{mark}{names[0]}{form}`" for form in signature.forms)
        others = f" Likewise {_words(names[1:])}." if names[1:] else ""
        yield f"- {forms} {_summary(signature)}".rstrip() + others


def _summary(signature: Signature) -> str:
    return signature.doc.partition("\n\n")[0].replace("\n", " ")


def _words(names: Iterable[str]) -> str:
    return f"`{' '.join(sorted(name for name in names if name[0] != '_'))}`"


def _families(names: Iterable[str]) -> list[str]:
    """Shorten three or more constants with one first word to `WORD_*`."""
    short = []
    for first, group in itertools.groupby(sorted(names), lambda name: name.split("_")[0]):
        members = list(group)
        short += members if len(members) < 3 else [f"{first}_*"]
    return short


def _constants(api: Inventory) -> Iterator[str]:
    yield "Only the families are shown.\n"
    sets = []
    for path, table in sorted(api.tables.items()):
        if table.values and "." in path:
            sets.append(path)
        elif table.values:
            yield f"- **{path or 'Globals'}**: {_words(_families(table.values))}"
    yield f"- Tables of constants: {_words(sets)}"


def _inert(api: Inventory) -> Iterator[str]:
    yield "A getter among these always gives the same answer.\n"
    for why, calls in api.inert.items():
        listed = re.sub(r"(\S+\.\S+) ([^.]+)(?: |$)", r"\1 `\2`, ", " ".join(calls))
        yield f"- {why}: {listed.removesuffix(', ')}."
    by_reason = defaultdict(list)
    for path, table in basic_api().tables.items():
        for name, signature in signatures(path, table):
            if found := re.match(r"Do(?:es)? nothing[:,] (.*)", signature.doc):
                mark = ":" if signature.is_method else "."
                by_reason[found[1].rstrip(".")].append(path + mark + name)
    for why, titles in sorted(by_reason.items()):
        yield f"- {why[0].upper()}{why[1:]}: {_words(titles)}."


def _lacking(api: Inventory) -> Iterator[str]:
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
        yield f"- {feature}: {_words(set(paths))}"
    yield "\nAnd these methods, most of which serve cocos2d-x's own insides:\n"
    for owner, names in by_class.items():
        yield f"- {owner}: {_words(names)}"
