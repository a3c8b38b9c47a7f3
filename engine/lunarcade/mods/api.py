"""What a game calls in order to be moddable. It all works with no mod installed, too."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from lunarcade.core import context
from lunarcade.core.data import plain_copy
from lunarcade.core.errors import LunarcadeError, suggestion
from lunarcade.core.node import Node
from lunarcade.mods.catalog import ModInfo
from lunarcade.mods.registries import Registry
from lunarcade.mods.running import RunningMods
from lunarcade.mods.shapes import ShapeError, check_shape


def _mods() -> RunningMods:
    mods = context.service(RunningMods)
    if mods is None:
        raise LunarcadeError("lunarcade.mods needs a running game; call it from a scene")
    return mods


def _shape(shape: object) -> Any:
    copy = plain_copy(shape, "the shape")
    check_shape(copy)
    return copy


def emit(name: str, data: object = None) -> Any:
    """Pass plain data through each mod's handlers, in load order, and return what comes out."""
    return _mods().exchange.emit(name, data)


def declare_event(name: str, shape: object) -> None:
    """Say what a handler of this event may return. A mod that returns anything else fails."""
    _mods().exchange.event_shapes[name] = _shape(shape)


def declare_registry(
    name: str, shape: object = "any", entries: Mapping[str, Mapping[str, object]] | None = None
) -> Registry:
    """Declare a kind of content, the shape of one entry, and the game's own entries by id."""
    own = plain_copy(dict(entries or {}), "the entries")
    if not all(isinstance(id_, str) and isinstance(entry, dict) for id_, entry in own.items()):
        raise ShapeError("a registry's entries are tables, each under a string")
    return _mods().exchange.declare_registry(name, _shape(shape), own)


def registry(name: str) -> Registry:
    """Return a registry that has been declared."""
    registries = _mods().exchange.registries
    if name not in registries:
        raise LunarcadeError(f"there is no registry '{name}'{suggestion(name, registries)}")
    return registries[name]


def expose(
    name: str, function: Callable[..., object], parameters: Sequence[object] | None = None
) -> None:
    """Let mods call a function with plain data. `parameters` gives the shape of each argument."""
    shapes = None if parameters is None else [_shape(shape) for shape in parameters]
    _mods().exchange.exposed[name] = function, shapes


def offer_layer(name: str, node: Node) -> None:
    """Let mods add nodes to one of the game's, for as long as that lives."""
    _mods().exchange.offer_layer(name, node)


def installed() -> list[ModInfo]:
    """List the mods that are loaded, in order, and then the rest."""
    return _mods().installed()


def enable(mod_id: str) -> None:
    """Load a mod now and from now on. Raises `ModError`, with the cause, if it cannot load."""
    _mods().choose(mod_id, True)


def disable(mod_id: str) -> None:
    """Unload a mod, and those that need it, now and from now on."""
    _mods().choose(mod_id, False)
