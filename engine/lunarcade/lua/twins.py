"""The Lua objects that stand for worlds, bodies, shapes and joints.

Each is a plain value whose recipe looks its object up by number. Python keeps the object until Lua
has collected its twin, so a twin never dangles. While the object belongs to a node, Python also
keeps the twin, so that the fields which a game sets on it last. That ends when the node is freed.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from lunarcade.core.node import Node
from lunarcade.core.scripts import ScriptLink
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference
from lunarcade.physics import Body, Contact, Joint, Shape, World

Thing = World | Body | Shape | Joint


def _owner(thing: Thing | None) -> Node | None:
    match thing:
        case World():
            return thing.scene
        case Body():
            return thing.node
        case Shape():
            return _owner(thing.body)
        case Joint() if thing._joined:
            return thing.a.node
    return None


class Twins:
    def __init__(self, host: LuaHost) -> None:
        self._host = host
        self.things: dict[int, Thing] = {}
        #: The contact whose handler is running.
        self.contact: Contact | None = None
        self._numbers: WeakKeyDictionary[Thing, int] = WeakKeyDictionary()
        self._kept: dict[ScriptLink, dict[Thing, Reference]] = {}

    def of(self, thing: Thing) -> Reference:
        node = _owner(thing)
        link = None if node is None else node._script_link
        if link is not None and (known := self._kept.get(link, {}).get(thing)) is not None:
            return known
        number = self._numbers.setdefault(thing, self._host.next_id())
        self.things[number] = thing
        twin: Reference = self._host.ask(b"physics_twin", number)
        if link is not None:
            self._keep(link, thing, twin)
        return twin

    def keep(self, things: Iterable[Thing]) -> None:
        """Note that some things have come to belong to a node."""
        for thing in things:
            if self._numbers.get(thing) in self.things:
                self.of(thing)

    def _keep(self, link: ScriptLink, thing: Thing, twin: Reference) -> None:
        if link not in self._kept:
            self._kept[link] = {}
            link.on_free += (partial(_forget, self._kept),)
        kept = self._kept[link]
        kept[thing] = twin
        if len(kept).bit_count() == 1:  # whenever it has doubled, drop what has left the node
            self._kept[link] = {t: kept[t] for t in kept if _owner(t) is link.node}


def _forget(kept: dict[ScriptLink, Any], link: ScriptLink, reason: str) -> None:
    del kept[link]


def twins(host: LuaHost) -> Twins:
    if Twins not in host.director._services:
        host.director._services[Twins] = Twins(host)
    found: Twins = host.director._services[Twins]
    return found


def twin(host: LuaHost, thing: Thing | None) -> Reference | None:
    return None if thing is None else twins(host).of(thing)


def twin_list(host: LuaHost, things: Iterable[Thing]) -> list[Reference]:
    return [twins(host).of(thing) for thing in things]
