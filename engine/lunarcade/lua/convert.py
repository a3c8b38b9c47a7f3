"""Check and convert one argument from Lua, as its parameter's Python type asks."""

import math
import types
import typing
from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Any, NamedTuple, NewType

import numpy as np
from numpy.typing import NDArray

from lunarcade.core.data import plain_copy
from lunarcade.core.geometry import Color, Rect, Size, Vec2, to_color, to_rgba
from lunarcade.core.node import Node
from lunarcade.lua.wire import Opaque, Recipe, Reference, to_bytes, to_text

#: Plain data, nested to any depth.
Data = NewType("Data", object)
NO_DATA = Data(None)
#: What `store.packed` makes of a list in the engine's own Lua.
Numbers = NewType("Numbers", NDArray[np.float64])


class Color4(NamedTuple):
    """A colour whose alpha is 255 if Lua gives none."""

    r: int
    g: int
    b: int
    a: int = 255


class MismatchError(Exception):
    """A value is not of the type that was wanted."""


class Carrier(NamedTuple):
    """One way for an argument to cross as bare scalars, in the code that generate.py writes."""

    test: str = ""  # Lua: whether the argument `{v}` can go this way
    scalars: tuple[str, ...] = ()  # Lua: what is sent
    take: str = ""  # Python: the argument, from a `take()` for each scalar. It raises on a misfit
    values: dict[str, Any] | None = None  # for the capitals in `take`
    is_value: bool = False  # then the call that made it is sent
    item: "Converter | None" = None  # then it is a list of such

    @property
    def is_nil(self) -> bool:
        return self.test == _NIL.test


class Converter(NamedTuple):
    wanted: str  # for error messages
    lua_type: str  # in LuaLS's notation
    convert: Callable[[Any], Any]
    carriers: tuple[Carrier, ...] = ()  # with none, it crosses only on a tape


_NIL = Carrier("{v} == nil", (), "None")
_IS_NUMBER = 'type({v}) == "number"'
_NUMBER = Carrier(_IS_NUMBER, ("{v}",), "take()")
_STRING = Carrier('type({v}) == "string"', ("{v}",), "TEXT(take())", {"TEXT": to_text})


def _converted_number(convert: Callable[[Any], Any]) -> Carrier:
    return Carrier(_IS_NUMBER, ("{v}",), "CONVERT(take())", {"CONVERT": convert})


def _table_of(
    tests: Mapping[str, str], take: str, **values: object
) -> tuple[Carrier, ...]:  # fmt: skip
    """Return the carrier of a table whose fields are scalars, given a test of each."""
    each = (test.replace("{v}", f'{{v}}["{name}"]') for name, test in tests.items())
    scalars = tuple(f'{{v}}["{name}"]' for name in tests)
    return (Carrier(f'type({{v}}) == "table" and ({") and (".join(each)})', scalars, take, values),)


def _named_tuple(kind: Any, wanted: str) -> Converter:
    take = f"NEW(KIND, ({'take(), ' * len(kind._fields)}))"
    carriers = _table_of(
        dict.fromkeys(kind._fields, _IS_NUMBER), take, NEW=tuple.__new__, KIND=kind
    )
    return Converter(wanted, kind.__name__, lambda v: kind(*fields(v, *kind._fields)), carriers)


def _by_fields(tests: Mapping[str, str], convert: Callable[[Any], Any]) -> tuple[Carrier, ...]:
    def gather(take: Callable[[], Any]) -> Any:
        found = {name: take() for name in tests}
        return convert(
            {k: to_text(v) if type(v) is bytes else v for k, v in found.items() if v is not None}
        )

    return _table_of(tests, "GATHER(take)", GATHER=gather)


def _number(value: Any) -> Any:
    if type(value) in (float, int):
        return value
    try:
        if type(value) is str and math.isfinite(number := float(value)):  # as Lua itself allows
            return number
    except ValueError:
        pass
    raise MismatchError


def _integer(value: Any) -> int:
    if not math.isfinite(number := _number(value)):
        raise MismatchError
    return int(number)


def _text(value: Any) -> str:
    if type(value) is str:
        return value
    return f"{_number(value):.14g}"


def _boolean(value: Any) -> bool:
    if value is not None and type(value) is not bool:
        raise MismatchError
    return bool(value)


def fields(value: Any, *names: str) -> list[Any]:
    """Return the numbers in a table's named fields."""
    if type(value) is not dict:
        raise MismatchError
    return [_number(value.get(name)) for name in names]


def with_zeros(value: Any) -> Any:
    """Complete points, sizes, rectangles and colours as cocos2d-x does: what is absent is 0."""
    if type(value) is list:
        return [with_zeros(item) for item in value]
    if type(value) is dict:
        return dict.fromkeys(Rect._fields + Color._fields, 0) | value
    return value


def _color4(value: Any) -> Color4:
    red, green, blue = fields(value, "r", "g", "b")
    return _rgba(red, green, blue, _number(value.get("a", 255)))


def _rgba(red: float, green: float, blue: float, alpha: float | None) -> Color4:
    return Color4(*to_rgba((red, green, blue, 255 if alpha is None else alpha)))


def _instance_of(kind: type) -> Callable[[Any], Any]:
    def convert(value: Any) -> Any:
        if not isinstance(value, kind):
            raise MismatchError
        return value

    return convert


def _numbers(value: Any) -> NDArray[np.float64]:
    return np.frombuffer(to_bytes(_text(value)))


_WHOLE = "number if type(number := take()) is int else CONVERT(number)"
_RGB = dict.fromkeys(Color._fields, _IS_NUMBER)
_SIMPLE: dict[Any, Converter] = {
    float: Converter("a number", "number", _number, (_NUMBER,)),
    int: Converter(
        "a whole number", "integer", _integer,
        (_converted_number(_integer)._replace(take=_WHOLE),),
    ),
    str: Converter("a string", "string", _text, (_STRING, _converted_number(_text))),
    bool: Converter(
        "true or false", "boolean", _boolean, (_NUMBER._replace(test='type({v}) == "boolean"'),)
    ),
    Reference: Converter(
        "a function", "function", _instance_of(Reference),
        (Carrier("is_reference({v})", ("refer({v})",), "reference(take())"),),
    ),
    Data: Converter("plain data", "any", lambda value: plain_copy(value, "the data")),
    Numbers: Converter(
        "numbers", "string", _numbers,
        (_STRING._replace(take="ARRAY(take())", values={"ARRAY": np.frombuffer}),),
    ),
    Vec2: _named_tuple(Vec2, "a point (cc.p)")._replace(lua_type="Point"),
    Size: _named_tuple(Size, "a size (cc.size)"),
    Rect: _named_tuple(Rect, "a rectangle (cc.rect)"),
    Color: Converter(
        "a colour (cc.c3b)", "Color", lambda v: to_color(fields(v, *Color._fields)),
        _table_of(_RGB, "COLOR((take(), take(), take()))", COLOR=to_color),
    ),
    Color4: Converter(
        "a colour (cc.c4b)", "Color", _color4,
        _table_of(
            _RGB | {"a": f"{_NIL.test} or {_IS_NUMBER}"},
            "RGBA(take(), take(), take(), take())", RGBA=_rgba,
        ),
    ),
}  # fmt: skip


def converter_for(annotation: Any, class_names: Mapping[type, str]) -> Converter:
    """Return the converter for a type. `class_names` gives the Lua names of the engine's own."""
    if annotation in _SIMPLE:
        return _SIMPLE[annotation]
    parts = [part for part in typing.get_args(annotation) if part is not types.NoneType]
    origin = typing.get_origin(annotation)
    if origin in (types.UnionType, typing.Union):
        optional = len(parts) < len(typing.get_args(annotation))
        return _either([converter_for(part, class_names) for part in parts], optional)
    if origin is list:
        return _list_of(converter_for(parts[0], class_names))
    if issubclass(annotation, IntEnum):
        return _member_of(annotation)
    if typing.is_typeddict(annotation):
        hints = typing.get_type_hints(annotation)
        table = {key: converter_for(hint, class_names) for key, hint in hints.items()}
        return _record(table, annotation.__required_keys__)
    name = class_names[annotation]
    values = {"CONVERT": (convert := _instance_of(annotation))}
    if issubclass(annotation, Node):
        take = "nodes[take()]" if annotation is Node else "CONVERT(nodes[take()])"
        carrier = Carrier("handles[{v}]", ("handles[{v}]",), take, values)
    else:
        carrier = Carrier("is_value({v})", (), "CONVERT(forms[take()](take))", values, True)
    return Converter(f"a {name}", name, convert, (carrier,))


def _either(options: list[Converter], optional: bool) -> Converter:
    def convert(value: Any) -> Any:
        if value is None and optional:
            return None
        if type(value) is str and _SIMPLE[str] in options:  # even if it looks like a number
            return value
        for option in options[:-1]:
            try:
                return option.convert(value)
            except MismatchError:
                continue
        return options[-1].convert(value)

    lua_type = "|".join(option.lua_type for option in options) + "?" * optional
    wanted = " or ".join(option.wanted for option in options)
    # Options that Lua cannot tell apart share a carrier, which then tries each.
    carriers = {_NIL.test: _NIL} if optional else {}
    for carrier in (carrier for option in options for carrier in option.carriers):
        alike = carriers.setdefault(carrier.test, carrier)
        if alike is not carrier and (carrier.is_value or "nodes[" in carrier.take):
            carriers[carrier.test] = carrier._replace(values={"CONVERT": convert})
    return Converter(wanted, lua_type, convert, tuple(carriers.values()))


def _list_of(item: Converter) -> Converter:
    def convert(value: Any) -> list[Any]:
        if type(value) is not list and value != {}:
            raise MismatchError
        return [item.convert(each) for each in value]

    return Converter(
        f"a list, each {item.wanted}",
        f"{item.lua_type}[]",
        convert,
        (Carrier(item=item),) if item.carriers else (),
    )


def _member_of(kind: type[IntEnum]) -> Converter:
    def convert(value: Any) -> IntEnum:
        try:
            return kind(_integer(value))
        except ValueError:
            raise MismatchError from None

    wanted = "one of " + ", ".join(f"{member.name} ({member.value})" for member in kind)
    return Converter(wanted, "integer", convert, (_converted_number(convert),))


def _record(table: dict[str, Converter], required: frozenset[str]) -> Converter:
    def convert(value: Any) -> dict[str, Any]:
        if type(value) is not dict or not required <= value.keys():
            raise MismatchError
        return {key: field.convert(value[key]) for key, field in table.items() if key in value}

    lua_type = ", ".join(
        f"{key}{'' if key in required else '?'}: {field.lua_type}" for key, field in table.items()
    )
    tests = {
        key: " or ".join([c.test for c in field.carriers] + [_NIL.test] * (key not in required))
        for key, field in table.items()
        if field.carriers and all(c.scalars == ("{v}",) for c in field.carriers)
    }
    carriers = _by_fields(tests, convert) if required and len(tests) == len(table) else ()
    return Converter(f"a table {{ {lua_type} }}", f"{{ {lua_type} }}", convert, carriers)


def describe(value: Any, class_name: Callable[[type], bytes]) -> str:
    """Say what an argument is, in Lua's terms."""
    match value:
        case None:
            return "nil"
        case bool():
            return str(value).lower()
        case int() | float():
            return f"the number {value:.14g}"
        case str():
            return f'the string "{value[:40]}"'
        case list():
            return f"a list that starts with {describe(value[0], class_name)}"
        case dict():
            keys = sorted(str(key) for key in value)[:6]
            return f"a table with {', '.join(keys)}" if keys else "an empty table"
        case Reference() | Opaque() | Recipe():
            return repr(value)
    return f"a {class_name(type(value)).decode()}"
