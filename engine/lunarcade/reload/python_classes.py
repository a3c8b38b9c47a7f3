"""Keep live objects at home in a class whose statement has run again."""

import dataclasses
import enum
import gc
from collections.abc import Collection
from contextlib import ExitStack
from types import CellType, MemberDescriptorType
from typing import Any

from lunarcade.core.typed_data import field_names
from lunarcade.reload.python_functions import assign

_NOT_COPIED = {"__dict__", "__weakref__", "_abc_impl"}


def is_built_from_fields(kind: type) -> bool:
    """Whether the assignments in a class's body mean more than attributes."""
    special = vars(kind).keys() & {"__slots__", "__dataclass_fields__"}
    return bool(special) or issubclass(kind, enum.Enum | tuple)


def can_become(kept: type, new: type) -> bool:
    """Whether the instances of one class have room for what those of the other hold."""
    return not isinstance(kept, enum.EnumType) and _layout(kept) == _layout(new)


def _layout(kind: type) -> object:
    slots = [_slots(each) for each in kind.__mro__ if _slots(each)]
    return slots, field_names(kind) if issubclass(kind, tuple) else None, bool(kind.__dictoffset__)


def _slots(kind: type) -> set[str]:
    return {name for name, value in vars(kind).items() if isinstance(value, MemberDescriptorType)}


def copy_class(new: type, kept: type, unedited: Collection[str], undo: ExitStack) -> None:
    """Make a class that has instances and subclasses what a new one is, but for some attributes."""
    added, left_alone = set(field_names(new)) - set(field_names(kept)), {*unedited, *_slots(kept)}
    if kept.__bases__ != new.__bases__:
        assign(kept, "__bases__", new.__bases__, undo)
    for name in vars(kept).keys() - vars(new).keys() - _NOT_COPIED:
        undo.callback(setattr, kept, name, vars(kept)[name])
        delattr(kept, name)
    for name in vars(new).keys() - _NOT_COPIED - left_alone:
        assign(kept, name, vars(new)[name], undo)
    for cell in gc.get_referrers(new):  # by which methods find their class, as for super()
        if isinstance(cell, CellType):
            cell.cell_contents = kept
    for field in dataclasses.fields(kept) if dataclasses.is_dataclass(kept) else ():
        if field.name in added and field.default_factory is not dataclasses.MISSING:
            # A plain default needs none of this, since it is an attribute of the class.
            for live in [each for each in gc.get_objects() if kept in type(each).__mro__]:
                if not hasattr(live, field.name):
                    object.__setattr__(live, field.name, field.default_factory())
                    undo.callback(object.__delattr__, live, field.name)


def keep_members(old: Any, new: Any, undo: ExitStack) -> bool:
    """Put an enum's live members in the place of a new one's. Return whether all have found one."""
    if not isinstance(old, enum.EnumType) or not isinstance(new, enum.EnumType):
        return False
    kind: Any = new
    members: list[Any] = list(old)
    for live in members:
        twin = kind._member_map_.get(live.name)
        if twin is None or twin.name != live.name or not _can_take_value(live, twin):
            continue
        undo.callback(_become, live, type(live), dict(vars(live)))
        _become(live, kind, vars(twin))
        for table in kind._member_map_, kind._value2member_map_:
            table.update({key: live for key, member in table.items() if member is twin})
        for name, value in list(vars(kind).items()):
            if value is twin:
                type.__setattr__(kind, name, live)
            elif isinstance(value, enum.property) and getattr(value, "member", None) is twin:
                vars(value)["member"] = live
    return all(type(live) is kind for live in members) and not issubclass(kind, enum.Flag)


def _can_take_value(live: Any, twin: Any) -> bool:
    """A member that is a number or a string itself cannot change."""
    base = live._member_type_
    return base is twin._member_type_ and (base is object or live.value == twin.value)


def _become(member: Any, kind: type, attributes: dict[str, Any]) -> None:
    member.__class__ = kind
    vars(member).update(attributes)
