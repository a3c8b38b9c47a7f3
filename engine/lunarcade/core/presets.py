"""A class attribute that has the name of a property is that property's starting value.

In `class Title(Label): font_size = 40`, and in a dataclass's field, Python would let the attribute
hide the property, so that it was neither checked nor shown.
"""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

#: In an instance until the engine's `__init__` runs: what has been assigned to its presets.
_EARLY = "_early_presets"
_INHERITED = object()


class _Preset:
    """Reads as the class attribute until the object is made, and is the property from then on."""

    def __init__(self, kind: type, name: str, hidden: Any, needs_init: bool) -> None:
        self.kind, self.name, self.hidden, self.needs_init = kind, name, hidden, needs_init
        self.own = vars(kind).get(name, _INHERITED)

    @property
    def value(self) -> object:
        kind: Any = self.kind
        return getattr(super(kind, kind), self.name) if self.own is _INHERITED else self.own

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None:
            return self.value
        if self.needs_init and (early := vars(instance).get(_EARLY)) is not None:
            return early.get(self.name, self.value)
        return self.hidden.__get__(instance, owner)

    def __set__(self, instance: object, value: object) -> None:
        early = vars(instance).get(_EARLY)
        if early is not None:
            early[self.name] = value
        if early is None or (not self.needs_init and _is_given(value)):
            self.hidden.__set__(instance, value)


def is_the_engines(kind: type) -> bool:
    return kind.__module__.startswith("lunarcade.")


def begin(instance: object, ready: type) -> None:
    """Call this on a new object of a game's class. The properties of `ready` need no `__init__`."""
    kind = type(instance)
    if (presets := vars(kind).get("_class_presets")) is None:
        presets = _find_presets(kind, ready)
        kind._class_presets = presets  # type: ignore[attr-defined]
    if presets:
        vars(instance)[_EARLY] = {}
        for preset in presets:
            if vars(kind).get(preset.name) is not preset:  # the class has been given a new value
                preset.own = vars(kind).get(preset.name, _INHERITED)
                setattr(kind, preset.name, preset)
            preset.__set__(instance, preset.value)


def _find_presets(kind: type, ready: type) -> list[_Preset]:
    engines = [each for each in kind.__mro__ if is_the_engines(each)]
    properties = {name: value for each in reversed(engines) for name, value in vars(each).items()}
    fields, presets = getattr(kind, "__dataclass_fields__", ()), []
    for name, hidden in properties.items():
        if name.startswith("_") or getattr(hidden, "fset", None) is None:
            continue
        found = inspect.getattr_static(kind, name)
        is_plain = isinstance(found, _Preset) or not hasattr(found, "__get__")
        if is_plain or (found is hidden and name in fields):
            needs_init = inspect.getattr_static(ready, name, None) is not hidden
            presets.append(_Preset(kind, name, hidden, needs_init))
    if presets and not hasattr(vars(engines[0]).get("__init__"), "applies_presets"):
        engines[0].__init__ = _applying_presets(engines[0].__init__)  # type: ignore[misc]
    return presets


def _is_given(value: object) -> bool:
    """None only declares a name. A dataclass field with no default is given the property itself."""
    return value is not None and not hasattr(value, "__set__")


def _applying_presets(initialise: Callable[..., None]) -> Callable[..., None]:
    signature = inspect.signature(initialise)

    @wraps(initialise)
    def construct(self: object, *args: object, **options: object) -> None:
        # Taken at once, so that the constructors of the bases find nothing to do.
        early = vars(self).pop(_EARLY, None) if hasattr(self, _EARLY) else None
        initialise(self, *args, **options)
        if early:
            passed = signature.bind(self, *args, **options).arguments
            for name, value in early.items():
                if _is_given(value) and passed.get(name, options.get(name)) is None:
                    setattr(self, name, value)

    construct.applies_presets = True  # type: ignore[attr-defined]
    return construct
