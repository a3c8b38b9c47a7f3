"""Plain data: what can be saved, or pass between two scenes, whatever language each is in."""

import dataclasses
from collections.abc import Callable
from enum import Enum
from typing import Any

import numpy as np

from lunarcade.core.geometry import Color, Rect, Size, Vec2

MAX_DEPTH = 64
MAX_VALUES = 1_000_000
_SCALARS = frozenset({type(None), bool, int, float, str})
_GEOMETRY = Vec2, Size, Rect, Color


def plain_copy(data: object, name: str) -> Any:
    """Copy None, booleans, numbers, strings, and lists and dicts of those. Refuse all else.

    A tuple becomes a list, a named tuple or a dataclass a dict, and an enum's member its value.
    """
    return _Copier(name, lambda value: value._asdict(), str.__str__).copy(data)


def scene_copy(data: object, name: str) -> Any:
    """Copy a scene's arguments or result. A `Vec2` and its kin stay: Lua has them too."""
    return _Copier(name, None, str.__str__).copy(data)


def stored_copy(data: object, name: str) -> Any:
    """Copy data into the very form that it has when it is read back from JSON."""
    return _Copier(name, list, _joined).copy(data)


def _joined(text: str) -> str:
    """Join the halves of surrogate pairs, as JSON does."""
    if text.isascii():
        return str.__str__(text)
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def _is_only_fields(value: object) -> bool:
    """Whether a value is a game's dataclass, with no base such as `Sprite` that holds more."""
    kind = type(value)
    if not dataclasses.is_dataclass(kind) or kind.__module__.startswith("lunarcade."):
        return False
    return all(dataclasses.is_dataclass(b) or "__init__" not in vars(b) for b in kind.__mro__[:-1])


class _Copier:
    def __init__(
        self, name: str, geometry: Callable[[Any], object] | None, text: Callable[[str], str]
    ) -> None:
        self._name, self._geometry, self._text, self._budget = name, geometry, text, MAX_VALUES
        self._path: list[object] = []

    def copy(self, value: Any) -> Any:
        self._budget -= 1
        if self._budget < 0:
            raise TypeError(f"{self._name} holds more than {MAX_VALUES:,} values")
        if (kind := type(value)) is not dict and kind is not list:
            value = self._simplified(value)
            if type(value) in _SCALARS:
                return value
        if len(self._path) >= MAX_DEPTH:
            raise self._refusal(f"nested more than {MAX_DEPTH} deep, or contains itself")
        if isinstance(value, list | tuple):
            items = [self._copy_at(index, item) for index, item in enumerate(value)]
            return type(value)(*items) if type(value) in _GEOMETRY else items
        if not isinstance(value, dict):
            raise self._refusal(f"{value!r:.200}")
        copy = {self._key(key): self._copy_at(key, item) for key, item in value.items()}
        if len(copy) < len(value):
            raise self._refusal("a table with two keys of one value")
        return copy

    def _simplified(self, value: Any) -> Any:
        """Return the scalar, list or dict that stands for a value, or else the value."""
        if type(value) is str:
            return self._text(value)
        if type(value) in _SCALARS:
            return value
        if isinstance(value, Enum):
            return self._simplified(value.value)
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, str):
            return self._text(value)
        if isinstance(value, int | float) and not isinstance(value, bool):
            return int.__int__(value) if isinstance(value, int) else float.__float__(value)
        if isinstance(value, tuple):
            for kind in _GEOMETRY:  # by its fields, so that Arcade's Vec2 counts too
                if getattr(value, "_fields", None) == kind._fields:
                    return self._geometry(kind(*value)) if self._geometry else kind(*value)
            return value._asdict() if hasattr(value, "_asdict") else value
        if _is_only_fields(value):
            return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return value

    def _key(self, key: object) -> object:
        plain = self._simplified(key)
        if plain is None or type(plain) not in _SCALARS or plain != plain:
            raise self._refusal(f"a table with {key!r:.200} as a key")
        return plain

    def _copy_at(self, key: object, value: object) -> Any:
        self._path.append(key)
        result = self.copy(value)
        self._path.pop()
        return result

    def _refusal(self, problem: str) -> TypeError:
        steps = "".join(map(path_step, self._path[:8]))
        return TypeError(
            f"{self._name}{steps} is {problem}; plain data is numbers, strings, "
            "booleans, and lists and tables of those"
        )


def path_step(key: object) -> str:
    return f".{key}" if isinstance(key, str) else f"[{key!r}]"
