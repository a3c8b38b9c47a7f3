"""`lunarcade.mods`, which a game calls, and `mod`, which a mod calls."""

import time
from typing import Any, cast

from lunarcade.assets.files import folded
from lunarcade.core.data import plain_copy
from lunarcade.core.errors import ScriptError, suggestion
from lunarcade.core.node import Node
from lunarcade.core.scene import Scene
from lunarcade.lua.convert import NO_DATA, Data
from lunarcade.lua.declare import LuaTable
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference
from lunarcade.mods import api
from lunarcade.mods.catalog import ModError
from lunarcade.mods.list_scene import ListScene
from lunarcade.mods.mod import Mod
from lunarcade.mods.registries import Patch
from lunarcade.mods.sandbox import GuestHost

game_api = LuaTable("lunarcade.mods")
mod_api = LuaTable("mod", mods=True, only_mods=True)


@game_api.function("emit")
def emit(name: str, data: Data = NO_DATA) -> Any:
    """Pass plain data through each mod's handlers, in load order, and return what comes out."""
    return api.emit(name, data)


@game_api.function("declareEvent")
def declare_event(name: str, shape: Data) -> None:
    """Say what a handler of this event may return."""
    api.declare_event(name, shape)


@game_api.function("declareRegistry")
def declare_registry(name: str, shape: Data = NO_DATA, entries: Data = NO_DATA) -> None:
    """Declare a kind of content, the shape of one entry, and the game's own entries by id."""
    own = cast(Any, entries)
    ordered = dict(sorted(own.items(), key=str)) if isinstance(own, dict) else own  # not as `pairs`
    api.declare_registry(name, shape or "any", ordered)


@mod_api.function("entries")
@game_api.function("entries")
def entries(name: str) -> list[dict[str, Any]]:
    """Return a copy of a registry's entries as a list, each with its `id`."""
    return [entry | {"id": id_} for id_, entry in api.registry(name).items()]


@game_api.function("history")
def history(name: str, id_: str) -> list[Any]:
    """Return who has added and changed an entry: a list of { by, kind, fields }."""
    return api.registry(name).history(id_)


@game_api.function("expose")
def expose(name: str, function: Reference, parameters: Data = NO_DATA) -> None:
    """Let mods call a function with plain data, with a list of the shapes of its arguments."""
    api.expose(name, function.ask, cast(Any, parameters))


@game_api.function("offerLayer")
def offer_layer(name: str, node: Node) -> None:
    """Let mods add nodes to one of the game's, for as long as that lives."""
    api.offer_layer(name, node)


@game_api.function("installed")
def installed() -> list[Any]:
    """List the mods, each as { id, name, version, description, state, reason }."""
    return api.installed()


@game_api.function("enable")
def enable(id_: str) -> None:
    """Load a mod now and from now on."""
    api.enable(id_)


@game_api.function("disable")
def disable(id_: str) -> None:
    """Unload a mod, and those that need it, now and from now on."""
    api.disable(id_)


@game_api.function("listScene")
def list_scene(host: LuaHost) -> Scene:
    """Make the scene in which the player turns mods on and off."""
    scene = host.own(ListScene())
    host.scenes.keep_until_pushed(scene)
    return scene


@mod_api.function("about")
def about(host: GuestHost) -> tuple[str, str]:
    """Return the mod's id and version."""
    return host.mod.id, str(host.mod.manifest.version)


@mod_api.function("on")
def on(host: GuestHost, name: str, handler: Reference) -> None:
    """Handle one of the game's events. What the handler returns replaces the event's data."""
    host.mod.handlers.setdefault(name, []).append((handler, host.mod.charge("listeners", 1)))


@mod_api.function("onLayer")
def on_layer(host: GuestHost, name: str, handler: Reference) -> None:
    """Be given a node to add to, whenever the game offers a layer of that name."""
    mod = host.mod
    mod.layer_handlers.setdefault(name, []).append((handler, mod.charge("listeners", 1)))
    mod.mods.exchange.give_layers(mod, name, handler)


def _receipt(mod: Mod, *content: object) -> object:
    return mod.charge("content", 100 + len(repr(content)))


@mod_api.function("patch")
def patch(host: GuestHost, adds: bool, place: str, registry: str, id_: str, fields: Data) -> None:
    if not isinstance(fields, dict) or not all(isinstance(key, str) for key in fields):
        raise TypeError("an entry is a table of named fields")
    if fields.get("id") == id_:  # as `entries` gives it
        del fields["id"]
    receipt = _receipt(host.mod, place, registry, id_, fields)
    change = Patch(id_, "add" if adds else "change", fields, place, receipt)
    host.mod.mods.exchange.patch(host.mod, registry, change)


@mod_api.function("call")
def call(host: GuestHost, name: str, *args: Data) -> Any:
    """Call a function that the game exposes."""
    return host.mod.mods.exchange.call_game(host.mod, name, list(args))


@mod_api.function("export")
def export_function(host: GuestHost, name: str, function: Reference) -> None:
    """Offer a function, or plain data, to the mods that depend on this one."""
    host.mod.exports[name] = function, _receipt(host.mod, name)


@mod_api.function("export")
def export_data(host: GuestHost, name: str, data: Data) -> None:
    host.mod.exports[name] = data, _receipt(host.mod, name, data)


def _dependency(mod: Mod, id_: str) -> Mod | None:
    declared = {**mod.manifest.depends, **mod.manifest.optional}
    if folded(id_) not in declared:
        hint = suggestion(id_, declared) or "; add it to depends or optional in mod.toml"
        raise ModError(f"'{id_}' is not a dependency of this mod{hint}")
    return next((other for other in mod.mods.loaded() if other.id == folded(id_)), None)


@mod_api.function("exportsOf")
def exports_of(host: GuestHost, id_: str) -> tuple[Any, list[str]]:
    """Return a dependency's exported data, or nil if it is absent, and its functions' names."""
    other = _dependency(host.mod, id_)
    exports = {name: value for name, (value, _) in other.exports.items()} if other else {}
    functions = [name for name, value in exports.items() if isinstance(value, Reference)]
    return other and {name: exports[name] for name in exports if name not in functions}, functions


@mod_api.function("callExport")
def call_export(host: GuestHost, id_: str, name: str, *args: Data) -> Any:
    other = _dependency(host.mod, id_)
    function = other.exports.get(name, (None,))[0] if other else None
    if other is None or not isinstance(function, Reference):
        return None  # an optional dependency has been unloaded

    def attempt() -> Any:
        # An error goes to the caller, as it would within one mod. Only an overrun is the callee's.
        try:
            result = other.runtime().bridge.invoke_raising(function.id, args, True)
            return plain_copy(result, f"the result of '{name}'")
        except (ScriptError, TypeError) as error:
            if other.budget.overrun or str(error).endswith("not enough memory"):
                raise
            return error

    started = time.thread_time()
    outcome = other.call(f"its export '{name}'", attempt)
    if not other.failed:  # the caller pays, or it could use up a library's time for everyone
        other.budget.pass_on(time.thread_time() - started, host.mod.budget)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


@mod_api.function("loadData")
def load_data(host: GuestHost, version: int = 1, migrate: Reference | None = None) -> Any:
    """Return what the mod has saved, or nil. Older data goes through migrate(data, version)."""

    def migrated(data: Any, old_version: int) -> Any:
        assert migrate is not None
        result = host.bridge.invoke_raising(migrate.id, (data, old_version), True)
        return plain_copy(result, "the migrated data")

    return host.mod.saved.load(version, migrated if migrate else None)


@mod_api.function("saveData")
def save_data(host: GuestHost, data: Data) -> None:
    """Replace what the mod has saved."""
    host.mod.saved.save(data)
