"""Some of the places in an array, in the form in which NumPy reaches them fastest."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Selector = Indices | slice

#: A slice is so much faster than indices that it pays with this many places for each chosen one.
_SPARSEST = 3
_SHORT = 64


class Choice(NamedTuple):
    """`at` may take in places that were not chosen, so use it only for work that can be redone."""

    mask: Mask
    at: Selector
    span: slice  # from the first to the last


def choose(mask: Mask) -> Choice | None:
    if not (count := np.count_nonzero(mask)):
        return None
    marks = mask.tobytes()
    span = slice(marks.find(1), marks.rfind(1) + 1)
    is_dense = span.stop - span.start <= _SPARSEST * count + _SHORT
    return Choice(mask, span if is_dense else mask.nonzero()[0], span)


def either(*choices: Choice | None) -> Choice | None:
    if len(given := [choice for choice in choices if choice]) < 2:
        return given[0] if given else None
    mask = given[0].mask | given[1].mask
    for choice in given[2:]:
        mask |= choice.mask
    return choose(mask)


def around(first: slice | None, second: slice | None) -> slice | None:
    """Return the least span that holds both."""
    if first is None or second is None:
        return first or second
    return slice(min(first.start, second.start), max(first.stop, second.stop))
