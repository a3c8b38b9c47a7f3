"""The names that a game's Lua can use, as a live runtime has them."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lunarcade.game.game import Game

if TYPE_CHECKING:
    from lunarcade.lua.host import LuaHost


class Origin(NamedTuple):
    """Where a function comes from."""

    script: str  # a module in scripts/
    line: int
    binding: int = 0  # the id of the binding that it calls
    new_name: str = ""  # of the method that it is an old name for
    answer: str = ""  # the type of what it returns, if it does nothing


class Table(NamedTuple):
    functions: dict[str, Origin]
    values: dict[str, float | str]  # a number, or else the name of the value's type
    parent: str | None
    is_class: bool
    is_alias: bool  # another name of the class that `parent` names


class Inventory(NamedTuple):
    tables: dict[str, Table]  # by dotted path, which is empty for the globals
    lacking: dict[str, str]  # what to say of each class and method that only cocos2d-x has
    inert: dict[str, list[str]]  # by why they do nothing: classes, each followed by methods

    def lineage(self, path: str | None) -> Iterator[str]:
        """Yield a table's path, and those of the classes that it derives from."""
        while path is not None:
            yield path
            path = self.tables[path].parent

    def members(self, path: str) -> set[str]:
        """Return the names in a table, with those that it inherits."""
        names: set[str] = set()
        for owner in self.lineage(path):
            inner = (p.rpartition(".") for p in self.tables if p.startswith(owner + "."))
            names.update(self.tables[owner].functions, self.tables[owner].values)
            names |= {name for holder, _, name in inner if holder == owner}
        return names


@contextmanager
def _runtime(vm: str | None, cocos: bool) -> Iterator["LuaHost"]:
    files = {"main.lua": 'require "cocos.init"'}
    if not cocos:
        files = {"game.toml": 'entry = "empty"', "scenes/empty.lua": 'return class("E", cc.Scene)'}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "scenes").mkdir()
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        with Game(folder, lua=vm, save_dir=folder) as game:
            game.start()
            game._lua().ask(b"run_module", "lunarcade.inventory")
            yield game._lua()


def engine_modules(names: Iterable[str], *, in_project: bool) -> set[str]:
    """Return those of some modules that `require` finds without any file of the game's."""
    with _runtime(None, in_project) as lua:
        return {name for name in names if lua.ask(b"has_module", name)}


@cache
def take_inventory(*, cocos: bool = True) -> Inventory:
    """List what a project has after `require "cocos.init"`, or else what every game has."""
    with _runtime("lua51", cocos) as lua:
        found = lua.ask(b"inventory")
    tables = {
        path: Table(
            {name: Origin(**origin) for name, origin in sorted(entry["functions"].items())},
            dict(sorted(entry["values"].items())),
            entry.get("parent") or None, bool(entry.get("is_class")), "alias" in entry,
        )
        for path, entry in sorted(found["tables"].items())
    }  # fmt: skip
    inert = {group["why"]: group["calls"].split() for group in found["inert"]}
    return Inventory(tables, dict(sorted(found["lacking"].items())), inert)
