"""Put nodes and values into words, whatever a game has made of their classes."""

import reprlib
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from lunarcade.core.director import Director
from lunarcade.core.errors import ScriptError
from lunarcade.core.node import Node
from lunarcade.drawing.slate import cells
from lunarcade.game.game import Game
from lunarcade.nodes.sprite import Sprite

_PROPERTIES = (
    "position", "content_size", "anchor", "scale_x", "scale_y", "rotation", "z_order", "opacity",
    "color", "visible",
)  # fmt: skip
_MOST_FIELDS = 30


def own_name(node: Node) -> str:
    """Return a node's name, whatever its class has put in the property's place."""
    return vars(node).get("name") or Node.name.fget(node)  # type: ignore[attr-defined, no-any-return]


def name_of(node: Node) -> str:
    """Return a node's class, with its name or else its text or its image."""
    own = vars(node)
    image = Sprite._shown_image.fget(node) if isinstance(node, Sprite) else None  # type: ignore[attr-defined]
    label = own_name(node) or own.get("_label_text") or (image and image.name.rpartition("/")[2])
    kind = _ask_lua(b"class_of", node) or type(node).__name__
    return cells(kind[:100] + (f" {words_for(label)}" if label else ""))


def owner_name(owner: object) -> str:
    if isinstance(owner, Director):
        return "the Director"
    if type(owner).__module__.startswith("lunarcade.") and not isinstance(owner, Node):
        return cells(repr(owner).strip("<>"))
    return cells(words_for(owner))


def properties_of(node: Node) -> Iterator[tuple[str, str]]:
    """Yield what every node has, then the fields that its Lua or its Python has given it."""
    for name in _PROPERTIES:
        yield name.removeprefix("content_"), words_for(getattr(Node, name).fget(node))
    for name, own in (
        ("actions", node._own_runs),
        ("timers", node._own_timers),
        ("listeners", node._own_listeners),
    ):
        if own:
            yield name, str(len(own))
    if mod := getattr(node._mod_account, "id", None):
        yield "mod", mod
    fields = (
        (name, value)
        for name, value in vars(node).items()
        if not name.startswith("_") and name != "name" and not callable(value)
    )
    for name, value in islice(chain(_ask_lua(b"fields_of", node) or (), fields), _MOST_FIELDS):
        if value is not None:
            yield name, words_for(value)


def _ask_lua(entry: bytes, node: Node) -> Any:
    """Ask the game's runtime about a node that it knows. A mod's would be charged for that."""
    director = node._tree_top()._held_as_root_by
    host = director._services[Game]._host if director else None
    if host is None or node._script_link not in host.bridge._handles:
        return None
    try:
        return host.ask_module("console", entry, node)
    except ScriptError:  # the game has broken `require`
        return None


def words_for(value: object, depth: int = 1) -> str:
    """No `__repr__` of a game's is called."""
    if isinstance(value, float):
        return f"{value:.6g}"
    if type(value) is int and value.bit_length() > 200:
        return "<a huge int>"
    if value is None or type(value) in (str, int, bool):
        return reprlib.repr(value)
    if isinstance(value, tuple) and len(value) <= 4 and depth:
        return f"({', '.join(words_for(item, depth - 1) for item in value)})"
    if isinstance(value, Node) and depth:
        return f"{type(value).__name__} {words_for(own_name(value), 0)}".removesuffix(" ''")
    if type(value) in (list, tuple, dict, set):
        return f"<{type(value).__name__} of {len(value):,}>"  # type: ignore[arg-type]
    return f"<{type(value).__name__}>"
