"""Combine what two running copies of a game have each made of one value."""

from collections import Counter
from typing import Any


def merge(base: Any, mine: Any, theirs: Any) -> Any:
    """Return `mine` with the progress of `theirs`. Both began as `base`, and None is no value.

    Tables are merged field by field. Of two numbers that moved the same way, the one that went
    further stays. Two lists that only grew keep both's additions. Otherwise `mine` stays.
    """
    if theirs is base or theirs == base:
        return mine
    if mine == base:
        return theirs
    if all(type(each) in (int, float) for each in (base or 0, mine, theirs)):
        start = base or 0
        return theirs if start < mine < theirs or theirs < mine < start else mine
    if type(mine) is not type(theirs) or not (base is None or type(base) is type(mine)):
        return mine
    if isinstance(mine, dict):
        return _merge_tables(base or {}, mine, theirs)
    if isinstance(mine, list) and base is not None and mine[: len(base)] == base:
        return _merge_lists(base, mine, theirs)
    return mine


def _merge_lists(base: list[Any], mine: list[Any], theirs: list[Any]) -> list[Any]:
    """Theirs may have items among those of `base`, from an earlier merge."""
    added = Counter(map(repr, theirs))
    added.subtract(map(repr, base))
    if min(added.values(), default=0) < 0:
        return mine
    merged = list(theirs)
    for item in mine[len(base) :]:
        added[key := repr(item)] -= 1
        if added[key] < 0:
            merged.append(item)
    return merged


def _merge_tables(base: Any, mine: Any, theirs: Any) -> dict[Any, Any]:
    merged = {key: merge(base.get(key), mine.get(key), theirs.get(key)) for key in mine | theirs}
    return {
        key: value
        for key, value in merged.items()
        if value is not None or (mine.get(key, 0) is None and key in theirs)
    }
