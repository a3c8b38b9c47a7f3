"""A cache that is bounded by the pixels it holds."""

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """Keeps what was used last, up to an area. Nothing counts as less than 256 pixels."""

    def __init__(self, area: float) -> None:
        self._room = area
        self._items: dict[Hashable, tuple[T, float]] = {}

    def get(self, key: Hashable) -> T | None:
        if (item := self._items.pop(key, None)) is None:
            return None
        self._items[key] = item
        return item[0]

    def drop(self, key: Hashable) -> None:
        self._room += self._items.pop(key, (None, 0))[1]

    def clear(self) -> None:
        for key in list(self._items):
            self.drop(key)

    def put(self, key: Hashable, value: T, area: float) -> T:
        self.drop(key)
        self._items[key] = value, max(area, 256)
        self._room -= max(area, 256)
        while self._room < 0 and len(self._items) > 1:
            self._room += self._items.pop(next(iter(self._items)))[1]
        return value
