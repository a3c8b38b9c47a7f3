"""Find the few different values among many, as with the images of a frame's quads."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def distinct(values: NDArray[Any]) -> tuple[list[int], NDArray[np.intp]]:
    """Return the different whole numbers in order, and for each value its place among them."""
    if not len(values) or (span := int(values.max()) - int(low := values.min())) > 8 * len(values):
        found, which = np.unique(values, return_inverse=True)
        return found.tolist(), which
    # Within a narrow range, marking them is several times as fast as sorting.
    offsets, places = (values - low).astype(np.intp, copy=False), np.zeros(span + 1, np.intp)
    places[offsets] = 1
    found = np.flatnonzero(places)
    places[found] = np.arange(len(found))
    return (found + int(low)).tolist(), places.take(offsets)
