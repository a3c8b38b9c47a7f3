"""Check a mod's data against what the game says it expects, before the game can trip over it.

A shape is a type's name, with "?" after it if the value may be missing; a table of shapes, for a
table with those fields; or a list of one shape, for a list of those.
"""

import math
from collections.abc import Callable, Mapping
from typing import Any

from lunarcade.core.errors import LunarcadeError, suggestion

#: For the types that name something: a function that raises unless it exists.
Lookups = Mapping[str, Callable[[str], object]]

_TYPES: dict[str, Callable[[Any], bool]] = {
    "any": lambda value: True,
    "boolean": lambda value: isinstance(value, bool),
    "number": lambda value: type(value) in (int, float) and math.isfinite(value),
    "string": lambda value: isinstance(value, str),
    "image": lambda value: isinstance(value, str),
    "scene": lambda value: isinstance(value, str),
}


class ShapeError(LunarcadeError):
    """Data is not what the game declared."""


def check_shape(shape: Any) -> None:
    """Refuse a declaration that is not a shape."""
    if isinstance(shape, dict) or (isinstance(shape, list) and len(shape) == 1):
        for part in shape.values() if isinstance(shape, dict) else shape:
            check_shape(part)
    elif not isinstance(shape, str) or shape.removesuffix("?") not in _TYPES:
        raise ShapeError(f"{shape!r} is not a shape; the types are {', '.join(_TYPES)}")


def check(value: Any, shape: Any, name: str, lookups: Lookups) -> Any:
    """Return the value as the game expects it: an empty list as a list, and text as valid text."""
    if isinstance(shape, dict) and isinstance(value, dict):
        for key in value.keys() - shape.keys():
            hint = suggestion(str(key), map(str, shape))
            raise ShapeError(f"{name} cannot have the field '{key}'{hint}")
        fields = {k: check(value.get(k), part, f"{name}.{k}", lookups) for k, part in shape.items()}
        return {key: field for key, field in fields.items() if key in value}
    if isinstance(shape, list) and (isinstance(value, list) or value == {}):
        return [check(item, shape[0], f"{name}[{n}]", lookups) for n, item in enumerate(value, 1)]
    wanted = shape if isinstance(shape, str) else "list" if isinstance(shape, list) else "table"
    if value is None and wanted.endswith("?"):
        return None
    kind = wanted.removesuffix("?")
    if not isinstance(shape, str) or not _TYPES[kind](value):
        got = "nothing" if value is None else f"{value!r:.60}"
        raise ShapeError(f"{name} must be a{'n' * (kind == 'image')} {kind}, got {got}")
    if kind in lookups:
        lookups[kind](value)
    return value.encode(errors="replace").decode() if kind == "string" else value


def as_sent(result: Any, sent: Any) -> Any:
    """Put back what a trip through Lua loses: which empty tables were lists, and fields of None."""
    if isinstance(sent, list) and result == {}:
        return []
    if isinstance(sent, list) and isinstance(result, list):
        return [as_sent(*pair) for pair in zip(result, sent, strict=False)] + result[len(sent) :]
    if isinstance(sent, dict) and isinstance(result, dict):
        nothings = {key: None for key, value in sent.items() if value is None}
        return nothings | {key: as_sent(value, sent.get(key)) for key, value in result.items()}
    return result
