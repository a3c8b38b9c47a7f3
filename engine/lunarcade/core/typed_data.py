"""Turn plain data back into the dataclasses, enums and tuples that a game names."""

import dataclasses
import inspect
import types
import typing
from collections import abc, defaultdict
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from itertools import groupby
from typing import Any, TypeVar, get_args, get_origin, overload

from lunarcade.core.data import path_step, stored_copy
from lunarcade.core.geometry import Color

T = TypeVar("T")

_UNIONS = typing.Union, types.UnionType
_LISTS = list, abc.Sequence, abc.MutableSequence, abc.Iterable, abc.Collection
_TABLES = dict, abc.Mapping, abc.MutableMapping


class MisfitError(TypeError):
    """Data does not have the form of the type that was asked for."""


@overload
def from_data(kind: type[T], data: object, name: str = ...) -> T: ...
@overload
def from_data(kind: object, data: object, name: str = ...) -> Any: ...
def from_data(kind: Any, data: Any, name: str = "the data") -> Any:
    """Return plain data as a `kind`, such as `Hero`, `Vec2` or `dict[Item, list[Hero]]`.

    A field that the data lacks gets its default, and one that the type lacks is left out.
    Data of another form raises `TypeError`, which calls it `name`.
    """
    kind = _unwrapped(kind)
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin in _UNIONS:
        return _first_fit(parts, data, name)
    if origin is typing.Literal:
        return _member(parts, data, kind, name)
    if not isinstance(origin, type) or origin in (Any, object):
        return data
    if issubclass(origin, Enum):
        with suppress(ValueError, TypeError):
            return origin(data)
        return None if data is None else _member(list(origin), data, origin, name)
    if data is None:
        return None
    if is_record(origin):
        if heirs := _heirs_with_more_of(data, origin):
            return _first_fit(heirs, data, name)
        return _record(origin, dict(zip(_type_variables(origin), parts, strict=False)), data, name)
    if issubclass(origin, tuple) or origin in _LISTS:
        return _sequence(kind, data, name)
    if typing.is_typeddict(origin) and isinstance(data, dict):
        hints = _hints(origin)
        return {k: from_data(hints.get(k, Any), v, name + path_step(k)) for k, v in data.items()}
    if issubclass(origin, _TABLES):
        return _table(kind, data, name)
    return _scalar(origin, data, name)


def is_record(kind: type) -> bool:
    """Whether a class is a dataclass or a named tuple."""
    return dataclasses.is_dataclass(kind) or (issubclass(kind, tuple) and hasattr(kind, "_fields"))


def as_annotated(function: Callable[..., object], parameter: str, data: object) -> Any:
    """Return data for a function's parameter, typed if that is annotated as more than plain."""
    hint = getattr(function, "__annotations__", {}).get(parameter)
    if hint is None:
        return data
    alone = types.SimpleNamespace(__annotations__={parameter: hint})
    try:
        kind = typing.get_type_hints(alone, inspect.unwrap(function).__globals__)[parameter]
    except (NameError, AttributeError, TypeError, SyntaxError):  # it is only for a type checker
        return data
    classes = list(_classes_in(kind))
    if any(is_record(each) or issubclass(each, Enum) for each in classes):
        return from_data(kind, data, parameter)
    if any(issubclass(each, tuple) for each in classes):
        with suppress(MisfitError):  # a list does as well, so a loose annotation is no error
            return from_data(kind, data, parameter)
    return data


def _classes_in(kind: Any) -> abc.Iterator[type]:
    kind = _unwrapped(kind)
    if isinstance(origin := get_origin(kind) or kind, type):
        yield origin
    for part in get_args(kind):
        yield from _classes_in(part)


def _unwrapped(kind: Any) -> Any:
    if get_origin(kind) in (typing.Annotated, typing.Final):
        return _unwrapped(get_args(kind)[0])
    if isinstance(kind, typing.NewType):
        return _unwrapped(kind.__supertype__)
    return _unwrapped(kind.__value__) if type(kind).__name__ == "TypeAliasType" else kind


def _hints(kind: type) -> dict[str, Any]:
    try:
        return typing.get_type_hints(kind)
    except NameError:  # a class inside a function can at least name itself
        module = vars(inspect.getmodule(kind) or typing)
        try:
            return typing.get_type_hints(kind, localns={**module, kind.__name__: kind})
        except NameError as error:
            raise TypeError(f"the annotations of {kind.__name__} cannot be read: {error}") from None


def _type_variables(kind: type) -> tuple[object, ...]:
    return getattr(kind, "__parameters__", ())


def field_names(kind: type) -> list[str]:
    """Return those of a dataclass or a named tuple. Another class has none."""
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return list(getattr(kind, "_fields", ()))


def _heirs_with_more_of(data: object, kind: type) -> tuple[type, ...]:
    """Return the subclasses that have all of the data's fields, if the class itself does not."""
    if not isinstance(data, dict) or data.keys() <= set(field_names(kind)):
        return ()
    heirs: list[type] = kind.__subclasses__()
    for heir in heirs:
        heirs += heir.__subclasses__()
    # A file that has run twice, or `slots=True`, leaves an older class of the same name.
    newest = {(heir.__module__, heir.__name__): heir for heir in heirs}
    return tuple(heir for heir in newest.values() if data.keys() <= set(field_names(heir)))


def _record(kind: Any, variables: dict[object, Any], data: Any, name: str) -> Any:
    names, hints = field_names(kind), _hints(kind)
    if kind is Color and isinstance(data, list | tuple) and len(data) == 4:
        data = data[:3]  # one of Arcade's, which a node takes in the same way
    if isinstance(data, list | tuple) and issubclass(kind, tuple) and len(data) == len(names):
        data = dict(zip(names, data, strict=True))
    elif isinstance(data, tuple) and hasattr(data, "_asdict"):
        data = data._asdict()
    if not isinstance(data, dict):
        raise _misfit(kind, data, name)
    values = {
        key: from_data(_filled(hints.get(key, Any), variables), data[key], name + path_step(key))
        for key in names
        if key in data
    }
    parameters = inspect.signature(kind).parameters
    given = {key: value for key, value in values.items() if key in parameters}
    for key, parameter in parameters.items():
        if key not in given and parameter.default is parameter.empty:
            if types.NoneType not in get_args(hints.get(key)):  # Lua's tables hold no nil
                raise MisfitError(
                    f"{name} has no '{key}', which {kind.__name__} needs; give that a default"
                )
            given[key] = None
    made = kind(**given)
    if dataclasses.is_dataclass(kind):
        for key, value in values.items():  # also those that __init__ does not take, or has changed
            if key not in given or type(getattr(made, key)) is type(value):
                object.__setattr__(made, key, value)
    return made


def _filled(hint: Any, variables: dict[object, Any]) -> Any:
    if isinstance(hint, TypeVar):
        return variables.get(hint, Any)
    if get_origin(hint) and (open_ := _type_variables(hint)):
        return hint[tuple(variables.get(each, Any) for each in open_)]
    return hint


def _sequence(kind: Any, data: Any, name: str) -> Any:
    origin, parts = get_origin(kind) or kind, get_args(kind) or (Any, ...)
    is_tuple = issubclass(origin, tuple)
    if isinstance(data, dict) and (not data or list(data) in (["x", "y"], ["y", "x"])):
        data = [data[key] for key in sorted(data)]  # Lua's empty table, or its point
    if not isinstance(data, list | tuple):
        raise _misfit(kind, data, name)
    if not is_tuple or parts[-1] is ...:
        parts = (parts[0],) * len(data)
    elif len(parts) != len(data):
        raise _misfit(kind, data, name)
    items = [from_data(part, data[at], f"{name}[{at}]") for at, part in enumerate(parts)]
    return tuple.__new__(origin, items) if is_tuple else items


def _table(kind: Any, data: Any, name: str) -> Any:
    if isinstance(data, list):  # what Lua makes of a table with the keys 1, 2, 3
        data = dict(enumerate(data, 1)) if not data or get_args(kind)[:1] != (str,) else data
    if not isinstance(data, dict):
        raise _misfit(kind, data, name)
    keys, values = (*get_args(kind), Any, Any)[:2]
    table = {
        from_data(keys, key, f"a key of {name}"): from_data(values, item, name + path_step(key))
        for key, item in data.items()
    }
    origin = get_origin(kind) or kind
    if origin in _TABLES:
        return table
    factory = get_origin(values) or values
    has_factory = origin is defaultdict and isinstance(factory, type) and factory is not Any
    made = origin(factory) if has_factory else origin()
    made.update(table)
    return made


def _scalar(kind: type, data: Any, name: str) -> Any:
    # An annotation does not stop a game from putting 2.5 into an int, so any number will do.
    if isinstance(data, kind) or (kind in (int, float) and isinstance(data, int | float)):
        return data
    for base in int, float, str:
        if issubclass(kind, base) and kind is not bool and isinstance(data, base):
            return kind(data)
    raise _misfit(kind, data, name)


def _member(members: abc.Sequence[object], data: Any, kind: Any, name: str) -> Any:
    wanted = stored_copy(data, name)
    for member in members:
        if stored_copy(member, name) == wanted:
            return member
    raise _misfit(kind, data, name)


def _first_fit(kinds: tuple[Any, ...], data: Any, name: str) -> Any:
    """Return the data as the first of some types that it fits, those with its fields first.

    Two dataclasses that fit equally well are an error, since either may have been saved.
    """
    if data is None:
        return None
    kinds = tuple(kind for kind in kinds if kind is not types.NoneType)
    if len(kinds) == 1:
        return from_data(kinds[0], data, name)

    def strangeness(kind: Any) -> int:
        origin = get_origin(kind) or kind
        has_fields = isinstance(data, dict) and isinstance(origin, type) and is_record(origin)
        return len(data.keys() ^ field_names(origin)) if has_fields else 0

    fits: list[Any] = []
    for _, equals in groupby(sorted(kinds, key=strangeness), strangeness):
        for kind in equals:
            with suppress(MisfitError):
                fits.append(from_data(kind, data, name))
        if fits:
            return _only(fits, data, name)
    raise MisfitError(f"{name} is {data!r:.100}, which is none of {', '.join(map(_shown, kinds))}")


def _only(fits: list[Any], data: object, name: str) -> Any:
    rivals = list(dict.fromkeys(type(each) for each in fits if dataclasses.is_dataclass(each)))
    if len(rivals) > 1 and type(fits[0]) in rivals:
        one, other = rivals[0].__name__, rivals[1].__name__
        raise MisfitError(
            f"{name} is {data!r:.100}, which could be {one} or {other}; give each a field that "
            f"tells them apart, as in kind: Literal[{one.lower()!r}] = {one.lower()!r}"
        )
    return fits[0]


def _misfit(kind: Any, data: object, name: str) -> MisfitError:
    return MisfitError(f"{name} is {data!r:.100}, which does not fit {_shown(kind)}")


def _shown(kind: Any) -> str:
    return kind.__name__ if isinstance(kind, type) else str(kind)
