"""Reach into the Lua side of nodes. scripts/testing.lua is the other half."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from lunarcade.core.errors import NodeError
from lunarcade.core.lifecycle import parents_first
from lunarcade.core.node import Node
from lunarcade.game.game import Game
from lunarcade.lua.wire import Reference
from lunarcade.mods.mod import Mod
from lunarcade.nodes.label import Label

if TYPE_CHECKING:
    from lunarcade.lua.host import LuaHost

__tracebackhide__ = True

_LISTED = 10


class LuaScript:
    """A Lua node's fields as attributes. A function is a method, and a table is a copy."""

    def __init__(self, node: Node, evaluate: Callable[..., Any]) -> None:
        vars(self)["_LuaScript__run"] = partial(evaluate, node)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name.endswith("__"):
            raise AttributeError(name)
        value = self.__run("return self[...]", name)
        if isinstance(value, Reference):
            return partial(self.__run, "return self[...](self, select(2, ...))", name)
        return value

    def __setattr__(self, name: str, value: object) -> None:
        self.__run("local name, value = ... self[name] = value", name, value)


def host_of(game: Game, node: Node) -> "LuaHost | None":
    """Return the runtime that made a node, or None if Python did."""
    if not isinstance(node, Node):
        raise TypeError(f"expected a node, got {node!r}")
    if node._freed_because is not None:
        raise NodeError(f"{node!r} has been freed, because {node._freed_because}")
    if node._script_link is None or not node._script_link.made_by_script:
        return None
    return game._host if node._mod_account is None else cast(Mod, node._mod_account).host


def evaluate(game: Game, node: Node, code: str, *args: object) -> Any:
    """Run code in the runtime of `node`, or else the game's. Several results make a tuple."""
    host = host_of(game, node) or game._lua()
    with game._working_folder:
        answer = host.ask_module("testing", b"evaluate", code, node, *args)
    count, values = answer or [0, []]  # None from a failed mod
    by_place: Any = dict(enumerate(values, 1)) if isinstance(values, list) else values
    results = tuple(by_place.get(place) for place in range(1, int(count) + 1))
    return results if len(results) > 1 else next(iter(results), None)


def class_name(game: Game, node: Node) -> str:
    host = host_of(game, node)
    return (host and host.ask_module("testing", b"class_of", node)) or type(node).__name__


def is_kind(game: Game, node: Node, name: str) -> bool:
    """Whether a node is of the class with that name, or of one derived from it."""
    if any(kind.__name__ == name for kind in type(node).__mro__):
        return True
    host = host_of(game, node)
    return bool(host and host.ask_module("testing", b"is_kind", node, name))


def describe(game: Game, node: Node) -> str:
    image = getattr(getattr(node, "image", None), "name", None)
    about = node.name or image or (node.text if isinstance(node, Label) else None)
    return f"<{class_name(game, node)}{f' {about!r:.80}' if about else ''}>"


def leaks(game: Game) -> str:
    """Describe what is still retained in a game that has ended, or return nothing."""
    lines = []
    for node, owners in game.script_engine.held():
        if holders := [owner for owner in owners if owner is not node.parent]:
            names = ("retain() in Lua" if o is game._host else repr(o) for o in holders)
            below = len(parents_first(node)) - 1
            more = f", with {below:,} below it" if below else ""
            lines.append(f"  {describe(game, node)} is held by {' and '.join(names)}{more}")
    if not lines:
        return ""
    rest = [f"  and {len(lines) - _LISTED:,} more"] if len(lines) > _LISTED else []
    head = "scripts were leaked; give each retain a release, as in the scene's cleanup hook:"
    return "\n".join([head, *lines[:_LISTED], *rest])
