"""Check and convert one argument from Lua, as its parameter's Python type asks."""

import math
import types
import typing
from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Any, NamedTuple, NewType

from lunarcade.core.data import plain_copy
from lunarcade.core.geometry import Color, Rect, Size, Vec2, clamp, to_color
from lunarcade.lua.wire import Opaque, Recipe, Reference

#: Plain data, nested to any depth.
Data = NewType("Data", object)
NO_DATA = Data(None)


class Color4(NamedTuple):
    """A colour whose alpha is 255 if Lua gives none."""

    r: int
    g: int
    b: int
    a: int = 255


class MismatchError(Exception):
    """A value is not of the type that was wanted."""


class Converter(NamedTuple):
    wanted: str  # for error messages
    lua_type: str  # in LuaLS's notation
    convert: Callable[[Any], Any]
    as_is: tuple[type, ...] = ()  # types whose values `convert` returns unchanged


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
    color = to_color(fields(value, "r", "g", "b"))
    return Color4(*color, int(clamp(_number(value.get("a", 255)), 0, 255)))


def _instance_of(kind: type) -> Callable[[Any], Any]:
    def convert(value: Any) -> Any:
        if not isinstance(value, kind):
            raise MismatchError
        return value

    return convert


_SIMPLE: dict[Any, Converter] = {
    float: Converter("a number", "number", _number, (float, int)),
    int: Converter("a whole number", "integer", _integer, (int,)),
    str: Converter("a string", "string", _text, (str,)),
    bool: Converter("true or false", "boolean", _boolean, (bool,)),
    Reference: Converter("a function", "function", _instance_of(Reference)),
    Data: Converter("plain data", "any", lambda value: plain_copy(value, "the data")),
    Vec2: Converter("a point (cc.p)", "Point", lambda v: Vec2(*fields(v, *Vec2._fields))),
    Size: Converter("a size (cc.size)", "Size", lambda v: Size(*fields(v, *Size._fields))),
    Rect: Converter("a rectangle (cc.rect)", "Rect", lambda v: Rect(*fields(v, *Rect._fields))),
    Color: Converter("a colour (cc.c3b)", "Color", lambda v: to_color(fields(v, *Color._fields))),
    Color4: Converter("a colour (cc.c4b)", "Color", _color4),
}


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
    return Converter(f"a {name}", name, _instance_of(annotation), (annotation,))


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
    return Converter(wanted, lua_type, convert, options[0].as_is)


def _list_of(item: Converter) -> Converter:
    def convert(value: Any) -> list[Any]:
        if type(value) is not list and value != {}:
            raise MismatchError
        return [item.convert(each) for each in value]

    return Converter(f"a list, each {item.wanted}", f"{item.lua_type}[]", convert)


def _member_of(kind: type[IntEnum]) -> Converter:
    def convert(value: Any) -> IntEnum:
        try:
            return kind(_integer(value))
        except ValueError:
            raise MismatchError from None

    wanted = "one of " + ", ".join(f"{member.name} ({member.value})" for member in kind)
    return Converter(wanted, "integer", convert)


def _record(table: dict[str, Converter], required: frozenset[str]) -> Converter:
    def convert(value: Any) -> dict[str, Any]:
        if type(value) is not dict or not required <= value.keys():
            raise MismatchError
        return {key: field.convert(value[key]) for key, field in table.items() if key in value}

    lua_type = ", ".join(
        f"{key}{'' if key in required else '?'}: {field.lua_type}" for key, field in table.items()
    )
    return Converter(f"a table {{ {lua_type} }}", f"{{ {lua_type} }}", convert)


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
