"""Flatten values into a tape of scalars, and back. scripts/bridge/wire.lua is the other half.

lupa can hand Lua the wrong Python object, and a Lua table taken from a coroutine can dangle. So
neither ever crosses. A value is a tag and a payload, and perhaps more after them:

    SCALAR     nil, a boolean, a number or a byte string
    NODE       its handle; towards Lua, then its row, its traits and its class's name
    REFERENCE  the id of a function, or of another value that stays in Lua
    LIST       a count, then that many values
    MAP        a count, then that many keys and values
    OTHER      from Lua only: words for a value that cannot cross
    VALUE      from Lua only: a binding's id, then a LIST of the arguments that make the value
    NOTE       what Lua cannot tell of the table that follows. It keeps that, and sends it back
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lunarcade.core.node import Node
from lunarcade.lua.protocol import LIST, MAP, NODE, NOTE, OTHER, REFERENCE, SCALAR, VALUE

if TYPE_CHECKING:
    from lunarcade.lua.bridge import Bridge
    from lunarcade.lua.updates import Updates

_PLAIN_LIST = b"[]"


class Reference:
    """A Lua value that Python refers to by id. Lua lets go of it once this object is gone."""

    __slots__ = ("_bridge", "id")

    def __init__(self, bridge: "Bridge", id_: int) -> None:
        self._bridge, self.id = bridge, id_

    def __del__(self) -> None:
        self._bridge.dead_references.append(self.id)

    def __repr__(self) -> str:
        return "a function"

    @property
    def batch(self) -> "Updates":
        """Lets the scheduler have a run of such functions called in one loop."""
        return self._bridge.updates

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
        fits = -bridge.largest_integer <= value <= bridge.largest_integer
        tape += SCALAR, int(value) if fits else _exactly_as_float(value)
    elif isinstance(value, str):
        tape += SCALAR, to_bytes(value)
    elif isinstance(value, Reference) and value._bridge is bridge:
        tape += REFERENCE, value.id
    elif isinstance(value, dict) or hasattr(value, "_asdict"):
        if isinstance(value, dict) and (note := _note(value.items(), len(value), 1 in value)):
            tape += NOTE, note
        tape += MAP, len(value)
        for key, item in (value if isinstance(value, dict) else value._asdict()).items():
            _put(key, tape, bridge)
            _put(item, tape, bridge)
    elif isinstance(value, list | tuple):
        tape += NOTE, _note(enumerate(value), len(value), is_list=True), LIST, len(value)
        for item in value:
            _put(item, tape, bridge)
    else:
        raise TypeError(f"{value!r} cannot be passed to Lua")


def _exactly_as_float(value: int) -> float:
    if value.bit_length() > 1023 or float(value) != value:
        shown = f"the number {value}" if value.bit_length() < 200 else "a number"
        raise TypeError(f"{shown} has more digits than Lua can hold; pass it as a string")
    return float(value)


def _note(
    items: Iterable[tuple[Any, Any]], count: int, like_a_list: bool = False, is_list: bool = False
) -> bytes:
    """Return what a table loses in Lua: its kind, its Nones, and that a whole number is a float."""
    nones, floats = [], []
    for key, item in items:
        if item is None:
            nones.append(key)
        elif type(item) is float and item.is_integer():
            floats.append(key)
    if nones or floats or like_a_list:
        return json.dumps([is_list, count, nones, floats]).encode()
    return _PLAIN_LIST if is_list else b""


def _as_noted(value: Any, note: bytes) -> Any:
    """Give a table that has come back the form that it had, as far as it still fits that."""
    if note == _PLAIN_LIST or type(value) not in (list, dict):
        return [] if value == {} else value
    is_list, count, nones, floats = json.loads(note)
    table = dict(enumerate(value, 1)) if type(value) is list else value
    for key in (key + 1 if is_list else key for key in floats):
        if type(table.get(key)) is int:
            table[key] = float(table[key])
    if not is_list:
        return table | {key: None for key in nones if key not in table}
    if table.keys() == set(range(1, count + 1)) - {at + 1 for at in nones}:
        return [table.get(at + 1) for at in range(count)]
    return list(table.values()) if type(value) is list or not table else table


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
    if tag == NOTE:
        return _as_noted(_take(next(scalars), scalars, bridge), payload)
    if tag == OTHER:
        return Opaque(to_text(payload))
    if tag == VALUE:
        return Recipe(payload, _take(next(scalars), scalars, bridge))
    count = payload if tag == LIST else 2 * payload
    items = [_take(next(scalars), scalars, bridge) for _ in range(count)]
    return items if tag == LIST else dict(zip(items[::2], items[1::2], strict=True))
