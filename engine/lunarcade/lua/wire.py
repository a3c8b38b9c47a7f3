"""Flatten values into a tape of scalars, and back. scripts/bridge/wire.lua is the other half.

lupa can hand Lua the wrong Python object, and a Lua table taken from a coroutine can dangle. So
neither ever crosses. A value is a tag and a payload, and perhaps more after them:

    SCALAR     nil, a boolean, a number or a byte string
    NODE       its handle; towards Lua, then its row and its class's name
    REFERENCE  the id of a function, or of another value that stays in Lua
    LIST       a count, then that many values
    MAP        a count, then that many keys and values
    OTHER      from Lua only: words for a value that cannot cross
    VALUE      from Lua only: a binding's id, then a LIST of the arguments that make the value
    KEPT       from Lua only: the number of a value that Python still has
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lunarcade.core.node import Node

if TYPE_CHECKING:
    from lunarcade.lua.bridge import Bridge

SCALAR, NODE, REFERENCE, LIST, MAP, OTHER, VALUE, KEPT = range(8)
_LARGEST_INTEGER = 2**63 - 1


class Reference:
    """A Lua value that Python refers to by id. Lua lets go of it once this object is gone."""

    __slots__ = ("_bridge", "id")

    def __init__(self, bridge: "Bridge", id_: int) -> None:
        self._bridge, self.id = bridge, id_

    def __del__(self) -> None:
        self._bridge.dead_references.append(self.id)

    def __repr__(self) -> str:
        return "a function"

    def __call__(self, *args: object) -> None:
        self._bridge.invoke(self.id, args)

    def ask(self, *args: object) -> Any:
        """Call the function and return its first result."""
        return self._bridge.invoke(self.id, args, wants_result=True)


@dataclass(frozen=True)
class Opaque:
    """Stands in for a Lua value that cannot cross."""

    description: str

    def __repr__(self) -> str:
        return self.description


FREED = Opaque("a node that has been freed")


@dataclass(eq=False)
class Recipe:
    """The call that makes a plain value. It is run when a binding wants that value."""

    binding: int
    args: list[Any]
    value: object = None  # if it is known already

    def __repr__(self) -> str:
        return "an engine object"


def to_text(data: bytes) -> str:
    # Bytes that are not UTF-8 become lone surrogates, and turn back into the same bytes.
    return data.decode("utf-8", "surrogateescape")


def to_bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def encode(values: Iterable[object], bridge: "Bridge") -> list[object]:
    tape: list[object] = []
    for value in values:
        _put(value, tape, bridge)
    return tape


def _put(value: Any, tape: list[object], bridge: "Bridge") -> None:
    if value is None or isinstance(value, (bool, float, bytes)):
        tape += SCALAR, value
    elif isinstance(value, Node):
        tape += bridge.expose(value, NODE)
    elif isinstance(value, int):
        tape += (
            SCALAR,
            int(value) if -_LARGEST_INTEGER - 1 <= value <= _LARGEST_INTEGER else float(value),
        )
    elif isinstance(value, str):
        tape += SCALAR, to_bytes(value)
    elif isinstance(value, Reference) and value._bridge is bridge:
        tape += REFERENCE, value.id
    elif isinstance(value, dict) or hasattr(value, "_asdict"):
        tape += MAP, len(value)
        for key, item in (value if isinstance(value, dict) else value._asdict()).items():
            _put(key, tape, bridge)
            _put(item, tape, bridge)
    elif isinstance(value, list | tuple):
        tape += LIST, len(value)
        for item in value:
            _put(item, tape, bridge)
    else:
        raise TypeError(f"{value!r} cannot be passed to Lua")


def decode(tape: Iterable[Any], bridge: "Bridge") -> list[Any]:
    scalars = iter(tape)
    return [_take(tag, scalars, bridge) for tag in scalars]


def _take(tag: int, scalars: Iterator[Any], bridge: "Bridge") -> Any:
    payload = next(scalars)
    if tag == SCALAR:
        return to_text(payload) if type(payload) is bytes else payload
    if tag == NODE:
        return bridge.nodes.get(payload, FREED)
    if tag == REFERENCE:
        return Reference(bridge, payload)
    if tag == KEPT:
        return Recipe(0, [], bridge.kept[payload - 1])
    if tag == OTHER:
        return Opaque(to_text(payload))
    if tag == VALUE:
        return Recipe(payload, _take(next(scalars), scalars, bridge))
    count = payload if tag == LIST else 2 * payload
    items = [_take(next(scalars), scalars, bridge) for _ in range(count)]
    return items if tag == LIST else dict(zip(items[::2], items[1::2], strict=True))
