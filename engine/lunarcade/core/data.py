"""Plain data: what can pass between any two scenes, whatever language each is written in."""

from typing import Any

import numpy as np

MAX_DEPTH = 64
MAX_VALUES = 1_000_000


def plain_copy(data: object, name: str) -> Any:
    """Copy None, booleans, numbers, strings, and lists and dicts of those. Refuse all else.

    A tuple becomes a list, and a named one such as `Vec2` becomes a dict.
    """
    budget = MAX_VALUES
    path: list[object] = []

    def refuse(problem: str) -> TypeError:
        steps = "".join(f".{key}" if isinstance(key, str) else f"[{key!r}]" for key in path[:8])
        return TypeError(
            f"{name}{steps} is {problem}; plain data is numbers, strings, booleans, "
            "and lists and tables of those"
        )

    def copy_at(key: object, value: object) -> Any:
        path.append(key)
        result = copy(value)
        path.pop()
        return result

    def copy(value: object) -> Any:
        nonlocal budget
        budget -= 1
        if budget < 0:
            raise TypeError(f"{name} holds more than {MAX_VALUES:,} values")
        if isinstance(value, np.generic):
            value = value.item()
        if value is None or isinstance(value, bool | int | float | str):
            return value
        if isinstance(value, tuple) and hasattr(value, "_asdict"):
            value = value._asdict()
        if len(path) >= MAX_DEPTH:
            raise refuse(f"nested more than {MAX_DEPTH} deep, or contains itself")
        if isinstance(value, list | tuple):
            return [copy_at(index, item) for index, item in enumerate(value)]
        if not isinstance(value, dict):
            raise refuse(f"{value!r:.200}")
        for key in value:
            if not isinstance(key, bool | int | float | str) or key != key:
                raise refuse(f"a table with {key!r:.200} as a key")
        return {key: copy_at(key, item) for key, item in value.items()}

    return copy(data)
