"""The names that a game's Lua can use, as a live runtime has them."""

import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lunarcade.game.game import Game

_MAIN = 'require "cocos.init"; require "lunarcade.inventory"'


class Table(NamedTuple):
    functions: frozenset[str]
    values: frozenset[str]
    parent: str | None
    is_class: bool
    is_alias: bool  # another name of the class that `parent` names


class Inventory(NamedTuple):
    tables: dict[str, Table]  # by dotted path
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
            names |= self.tables[owner].functions | self.tables[owner].values
            names |= {name for holder, _, name in inner if holder == owner}
        return names


@cache
def take_inventory() -> Inventory:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.lua").write_text(_MAIN, encoding="utf-8")
        with Game(folder, save_dir=folder) as game:
            game.start()
            found = game._lua().ask(b"inventory")
    tables = {
        path: Table(
            frozenset(entry["functions"]), frozenset(entry["values"]), entry.get("parent") or None,
            bool(entry.get("is_class")), "alias" in entry,
        )
        for path, entry in found["tables"].items()
    }  # fmt: skip
    inert = {group["why"]: group["calls"].split() for group in found["inert"]}
    return Inventory(tables, found["lacking"], inert)
