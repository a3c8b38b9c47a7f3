"""Check every number on its way in. Chipmunk ends the process when it meets a bad one."""

import math
from collections.abc import Callable
from functools import cache
from numbers import Integral, Real
from typing import Any, Final, Generic, Self, TypeVar

from lunarcade.core.callbacks import check_callback
from lunarcade.core.errors import LunarcadeError
from lunarcade.core.geometry import Vec2

T = TypeVar("T")
Check = Callable[[Any, str], T]

#: Every category.
ALL: Final = 0xFFFFFFFF
#: Products of numbers up to this stay finite, and their inverses above 0.
LARGEST: Final = 1e15


class PhysicsError(LunarcadeError):
    """A call on a world, body, shape or joint was invalid, or a body cannot be simulated."""


@cache
def pymunk() -> Any:
    """Return the library, which a game without physics never loads."""
    import pymunk.batch
    import pymunk.util

    return pymunk


def _is_real(value: object) -> bool:
    return isinstance(value, float | int | Real)


def number(value: Any, what: str) -> float:
    if not _is_real(value) or not abs(value) <= LARGEST:
        raise PhysicsError(f"{what} must be a finite number, within {LARGEST:g}; got {value!r}")
    return float(value)


def not_negative(value: Any, what: str) -> float:
    if (checked := number(value, what)) < 0:
        raise PhysicsError(f"{what} must be 0 or more, got {value!r}")
    return checked


def positive(value: Any, what: str) -> float:
    if (checked := number(value, what)) < 1 / LARGEST:
        raise PhysicsError(f"{what} must be more than 0, got {value!r}")
    return checked


def limit(value: Any, what: str) -> float:
    """Accept a number from 0 up. Any beyond the largest means no limit."""
    return math.inf if _is_real(value) and value > LARGEST else not_negative(value, what)


def point(value: Any, what: str) -> Vec2:
    try:
        x, y = value
    except (TypeError, ValueError):
        raise PhysicsError(f"{what} must be two numbers, got {value!r}") from None
    return Vec2(number(x, what), number(y, what))


def whole(value: Any, what: str) -> int:
    if not isinstance(value, Integral):
        raise PhysicsError(f"{what} must be a whole number, got {value!r}")
    return int(value)


def bits(value: Any, what: str) -> int:
    """Accept 32 bits. A negative number is a complement, so `~ENEMY` is all but that."""
    if not -ALL - 1 <= (checked := whole(value, what)) <= ALL:
        raise PhysicsError(f"{what} has 32 bits at most, got {value:#x}")
    return checked & ALL


def switch(value: Any, what: str) -> bool:
    return bool(value)


def callback(parameters: str) -> Check[Any]:
    def check(value: Any, what: str) -> Any:
        check_callback(value, parameters, what)
        return value

    return optional(check)


def optional(check: Check[T]) -> Check[T | None]:
    return lambda value, what: None if value is None else check(value, what)


class Setting(Generic[T]):
    """An attribute that is checked when it is written, and then calls its owner's `_changed`."""

    # With no __get__, a read finds the instance's own entry at full speed.
    def __init__(self, check: Check[T], default: T) -> None:
        self._check, self._default = check, default

    def __set_name__(self, owner: type["Adjustable"], name: str) -> None:
        self._name = name
        owner._defaults = {**owner._defaults, name: self._default}

    def __set__(self, owner: "Adjustable", value: Any) -> None:
        value = self._check(value, self._name)
        if vars(owner)[self._name] != value:
            vars(owner)[self._name] = value
            owner._changed()


def setting(check: Check[T], default: T) -> T:
    return Setting(check, default)  # type: ignore[return-value]


class Adjustable:
    """The base of whatever has settings. Each can also be given to the constructor by name."""

    _defaults: dict[str, Any] = {}  # noqa: RUF012 (replaced, never changed)
    #: A number for the game's own use.
    tag = 0

    def __init_subclass__(cls, **options: Any) -> None:
        """A class attribute with a setting's name is its default. It would otherwise hide it."""
        super().__init_subclass__(**options)
        for name, value in list(vars(cls).items()):
            if name in cls._defaults and not isinstance(value, Setting):
                delattr(cls, name)
                cls._defaults = {**cls._defaults, name: getattr(cls, name)._check(value, name)}

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        self = super().__new__(cls)
        vars(self).update(cls._defaults)
        return self

    def _adjust(self, settings: dict[str, Any]) -> None:
        for name, value in settings.items():
            if name.startswith("_") or (name not in self._defaults and name != "tag"):
                known = ", ".join(sorted(key for key in self._defaults if key[0] != "_"))
                raise TypeError(f"a {type(self).__name__} has no setting {name!r}; it has {known}")
            setattr(self, name, value)

    def _changed(self) -> None:
        raise NotImplementedError
