"""Running actions that belong together, oldest first, such as those of one node.

A group is None, a tuple, or for many an ordered dict. Most are small, and a tuple takes a fraction
of a dict's memory.
"""

from collections import OrderedDict
from collections.abc import Collection
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lunarcade.actions import Run

_FEW = 8


class _Many(OrderedDict["Run", None]):
    by_tag: "dict[int, Collection[Run]] | None" = None  # made when it is first needed


def with_run(group: "Collection[Run] | None", run: "Run") -> "Collection[Run]":
    if not group:
        return (run,)
    if not isinstance(group, _Many):
        return (*group, run) if len(group) < _FEW else _Many.fromkeys((*group, run))
    group[run] = None
    if group.by_tag is not None:
        group.by_tag[run.tag] = with_run(group.by_tag.get(run.tag), run)
    return group


def without_run(group: Any, run: "Run") -> "Collection[Run] | None":
    if len(group) == 1:
        return None
    if not isinstance(group, _Many):
        place = group.index(run)
        return (*group[:place], *group[place + 1 :])
    del group[run]
    if group.by_tag is not None and (others := without_run(group.by_tag.pop(run.tag), run)):
        group.by_tag[run.tag] = others
    return group


def tagged(group: "Collection[Run] | None", tag: int) -> "Collection[Run]":
    if not isinstance(group, _Many):
        return [run for run in group or () if run._tag == tag]
    if group.by_tag is None:
        group.by_tag = {}
        for run in group:
            group.by_tag[run.tag] = with_run(group.by_tag.get(run.tag), run)
    return group.by_tag.get(tag, ())


def retag(group: "Collection[Run] | None", run: "Run", tag: int) -> None:
    if isinstance(group, _Many):
        if len(group) > 1 and next(reversed(group)) is run:  # so it is the newest of any tag
            without_run(group, run)
            run._tag = tag
            with_run(group, run)
            return
        group.by_tag = None
    run._tag = tag
