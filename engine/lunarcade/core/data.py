"""Plain data: what can pass between any two scenes, whatever language each is written in."""

from typing import Any

import numpy as np

MAX_DEPTH = 64
MAX_VALUES = 1_000_000
_SCALARS = bool, int, float, str


def plain_copy(data: object, name: str) -> Any:
    """Copy None, booleans, numbers, strings, and lists and dicts of those. Refuse all else.

    A tuple becomes a list, and a named one such as `Vec2` becomes a dict.
    """
    return _Copier(name).copy(data)


class _Copier:
    def __init__(self, name: str) -> None:
        self._name, self._budget = name, MAX_VALUES
        self._path: list[object] = []

    def copy(self, value: object) -> Any:
        self._budget -= 1
        if self._budget < 0:
            raise TypeError(f"{self._name} holds more than {MAX_VALUES:,} values")
        if isinstance(value, np.generic):
            value = value.item()
        if value is None or isinstance(value, _SCALARS):
            return value
        if isinstance(value, tuple) and hasattr(value, "_asdict"):
            value = value._asdict()
        if len(self._path) >= MAX_DEPTH:
            raise self._refusal(f"nested more than {MAX_DEPTH} deep, or contains itself")
        if isinstance(value, list | tuple):
            return [self._copy_at(index, item) for index, item in enumerate(value)]
        if not isinstance(value, dict):
            raise self._refusal(f"{value!r:.200}")
        for key in value:
            if not isinstance(key, _SCALARS) or key != key:
                raise self._refusal(f"a table with {key!r:.200} as a key")
        return {key: self._copy_at(key, item) for key, item in value.items()}

    def _copy_at(self, key: object, value: object) -> Any:
        self._path.append(key)
        result = self.copy(value)
        self._path.pop()
        return result

    def _refusal(self, problem: str) -> TypeError:
        steps = (f".{key}" if isinstance(key, str) else f"[{key!r}]" for key in self._path[:8])
        return TypeError(
            f"{self._name}{''.join(steps)} is {problem}; plain data is numbers, strings, "
            "booleans, and lists and tables of those"
        )
