"""The public API is what the manual describes: no name is left out, and none is made up."""

import ast
import inspect
import re
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

import lunarcade
from lunarcade.cli.parser import _parser

ROOT = Path(__file__).parents[1]
MODULES = {"lunarcade": lunarcade, "easing": lunarcade.easing} | {
    name: import_module(f"lunarcade.{name}")
    for name in (
        "actions",
        "audio",
        "interop",
        "mods",
        "physics",
        "saves",
        "testing",
        "transitions",
        "ui",
    )
}
EXPORTS = [(name, getattr(module, name)) for module in MODULES.values() for name in module.__all__]
CLASSES = {value for _, value in EXPORTS if inspect.isclass(value)}


def quoted(page):
    """Return what a page sets as code within its text."""
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    return re.findall(r"`([^`]+)`", prose)


def python_words(page):
    examples = re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    return set(re.findall(r"\w+", " ".join(quoted(page) + examples)))


PAGES = [page for page in sorted((ROOT / "docs").glob("*.md")) if page.stem != "lua-api"]
WORDS = [python_words(page) for page in PAGES]


@cache
def assigned_in(file):
    """Return, for each class in a file, the attributes that its methods give to `self`."""
    return {
        kind.name: {
            node.attr
            for node in ast.walk(kind)
            if isinstance(node, ast.Attribute)
            and isinstance(node.ctx, ast.Store)
            and getattr(node.value, "id", None) == "self"
        }
        for kind in ast.parse(Path(file).read_text("utf-8")).body
        if isinstance(kind, ast.ClassDef)
    }


def own_attributes(kind):
    if not kind.__module__.startswith("lunarcade"):
        return set()
    assigned = assigned_in(inspect.getfile(kind)).get(kind.__name__, ())
    names = {*vars(kind), *inspect.get_annotations(kind), *assigned}
    return {name for name in names if not name.startswith("_")}


def test_every_export_is_in_the_manual():
    assert {name for name, _ in EXPORTS} - set().union(*WORDS) == set()


def test_every_attribute_is_on_a_page_that_names_a_class_with_it():
    """The keys are described as Arcade's, and the particles' variances all at once."""
    missing = set()
    for owner in {parent for kind in CLASSES - {lunarcade.Key} for parent in kind.__mro__}:
        heirs = {kind.__name__ for kind in CLASSES if owner in kind.__mro__}
        described = set().union(*(words for words in WORDS if heirs & words))
        added = own_attributes(owner).difference(*map(own_attributes, owner.__mro__[1:]))
        missing |= {(owner, n) for n in added if n.removesuffix("_variance") not in described}
    assert missing == set()


def test_every_command_and_flag_is_in_the_manual():
    manual = set(re.findall(r"[\w-]+", " ".join(page.read_text("utf-8") for page in PAGES)))
    (commands,) = (each.choices for each in _parser()._actions if isinstance(each.choices, dict))
    flags = {
        max(each.option_strings, key=len)
        for parser in commands.values()
        for each in parser._actions
        if each.option_strings
    }
    assert {*commands, *flags} - manual <= {"--help"}


@pytest.mark.parametrize("page", [ROOT / "README.md", *PAGES], ids=lambda page: page.stem)
def test_the_manual_makes_up_no_name(page):
    definitions = ROOT / "engine/lunarcade/definitions/generated/lunarcade.lua"
    in_lua = set(re.findall(r"lunarcade[\w.]+", definitions.read_text("utf-8")))
    holders = {kind.__name__: kind for kind in CLASSES} | MODULES
    holders |= {
        "director": lunarcade.Director(),
        "node": lunarcade.Node(),
        "scene": lunarcade.Scene(),
    }

    def exists(name):
        first, *rest = name.split(".")
        holder = holders[first]
        for part in rest:
            if inspect.isclass(holder) and part in own_attributes(holder):
                return True
            if not hasattr(holder, part):
                return name in in_lua or part in ("lua", "py", "json")  # the last are files
            holder = getattr(holder, part)
        return True

    dotted = re.findall(r"(?<![\w./-])(?<!-m )(\w+)((?:\.\w+)+)", " ".join(quoted(page)))
    assert [a + b for a, b in dotted if a in holders and not exists(a + b)] == []
