"""Carry out the writes to the node table that PUC Lua has logged. LuaJIT makes its own.

A write is three numbers: a column times the table's rows plus the row, and then two values. For
FLAGS those are a bit and whether it is on, for ORDER a z order, and for IMAGE an id.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lunarcade.core import family, table
from lunarcade.core.table import FLAGS, IMAGE, MAX_NODES, ORDER

#: Shows an image on a row whose node has to be told.
Show = Callable[[int, int], object]

_numbers: Any = table.numbers.data
_pairs = table.numbers.view(np.complex128)


def read(index: int) -> tuple[float, float]:
    return _numbers[2 * index], _numbers[2 * index + 1]


def write_few(log: Sequence[Any], show: Show) -> None:
    numbers = iter(log)
    for index, first, second in zip(numbers, numbers, numbers, strict=True):
        column, row = divmod(index, MAX_NODES)
        if column == ORDER:
            if first != _numbers[2 * index]:
                family.reorder(row, first)
        elif column == FLAGS:
            table.flag_cells[row] = table.flag_cells[row] & ~first | first * second
        elif column != IMAGE:
            _numbers[2 * index], _numbers[2 * index + 1] = first, second
        elif table.trait_cells[row] & table.PLAIN_SPRITE:
            table.image_cells[row] = first
        else:
            show(row, first)
        table.touched[column] = 1


def write_many(log: NDArray[np.float64], show: Show) -> None:
    """As `write_few`. Of repeated indices, NumPy keeps the last."""
    indices, values = log[:, 0].astype(np.intp), log[:, 1:].copy().view(np.complex128)[:, 0]
    columns = indices // MAX_NODES
    present = np.flatnonzero(np.bincount(columns)).tolist()
    for column in reversed(present):  # a size that is written after an image must be the last
        mine = np.flatnonzero(columns == column) if len(present) > 1 else slice(None)
        rows, first = indices[mine] - column * MAX_NODES, values[mine].real
        if column == ORDER:
            family.reorder_all(rows, first)
        elif column == FLAGS:
            if not _write_flags(rows, first.astype(np.uint8), values[mine].imag != 0):
                continue
        elif column == IMAGE:
            plain = table.traits[rows] & table.PLAIN_SPRITE != 0
            table.images[rows[plain]] = first[plain]
            for row, image in zip(rows[~plain].tolist(), first[~plain].tolist(), strict=True):
                show(row, int(image))
        else:
            _pairs[indices[mine]] = values[mine]
        table.touched[column] = 1


def _write_flags(rows: NDArray[np.intp], bits: NDArray[np.uint8], on: NDArray[np.bool_]) -> bool:
    before = table.flags[rows]
    for bit in np.flatnonzero(np.bincount(bits)).astype(np.uint8):
        mine = bits == bit
        table.flags[rows[mine]] = table.flags[rows[mine]] & ~bit | bit * on[mine]
    return not np.array_equal(before, table.flags[rows])
