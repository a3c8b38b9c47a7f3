"""Note how small trees look, so that many drawings of them need only one batch between them."""

import math
import struct
from collections.abc import Iterator
from typing import NamedTuple, cast

import numpy as np

from lunarcade.assets.images import Image, images_by_id
from lunarcade.core import table
from lunarcade.core.blending import BlendFactors
from lunarcade.core.geometry import Affine
from lunarcade.core.node import Node
from lunarcade.core.row import Row
from lunarcade.drawing.drawn import WHOLE, Drawn, Quads, parts_of_image

#: A larger tree takes less time in a batch of its own.
_MAX_NODES = 16
_UNIT = WHOLE[None]
_pack = struct.Struct("14d").pack
_sizes, _colors, _opacities, _visible, _order, _marks = (
    table.cells[column]
    for column in (table.SIZE, table.COLOR, table.OPACITY, table.VISIBLE, table.ORDER, table.MARKS)
)


class Stamp(NamedTuple):
    quads: Quads
    numbers: bytes  # the matrix, a scale for the corners, RGBA, and the two flips
    blend: BlendFactors


def stamps_of(root: Node, density: float) -> list[Stamp] | None:
    """Return what a tree draws, back to front, or None if it needs a batch of its own."""
    stamps: list[Stamp] = []
    quota = iter(range(_MAX_NODES))
    return stamps if _note(root, None, (1, 1, 1, 1), density, stamps, quota) else None


def _note(
    node: Node, outer: Affine | None, inherited: tuple[float, ...], density: float,
    stamps: list[Stamp], quota: Iterator[int],
) -> bool:  # fmt: skip
    row, cell = node._table_row, node._table_cell
    flags, image_id = table.flag_cells[row], table.image_cells[row]
    if not _visible[cell]:
        return True
    if next(quota, None) is None or flags & table.CLIPS or image_id == table.FOREIGN:
        return False
    matrix, color = Row._affine_to_parent(node), int(_colors[cell])
    if outer is not None:
        if _marks[cell]:
            return False
        matrix = matrix.then(outer)
    look = (
        inherited[0] * (color >> 16) / 255, inherited[1] * (color >> 8 & 255) / 255,
        inherited[2] * (color & 255) / 255, inherited[3] * _opacities[cell],
    )  # fmt: skip
    place = len(stamps)
    if node._tree_children:
        if _marks[cell]:
            return False
        tint = look[:3] if flags & table.CASCADE_COLOR else (1, 1, 1)
        cascading = *tint, look[3] if flags & table.CASCADE_OPACITY else 1
        node._sort_children()
        for child in node._ordered_children():
            given = look if table.trait_cells[child._table_row] & table.TAKES_LOOK else cascading
            if not _note(child, matrix, given, density, stamps, quota):
                return False
            if _order[child._table_cell] < 0:
                place = len(stamps)
    if not image_id:
        return True
    drawn = cast(Drawn, node)
    if image_id > 0:
        quads = parts_of_image(_UNIT, _UNIT, images_by_id[image_id])
        scale = _sizes[cell], _sizes[cell + 1]
    else:
        if drawn._follows_view:
            return False
        quads, scale = drawn._drawn_quads(density), (1, 1)
        if quads.repeats or quads.ranks is not None or quads.home is not None:
            return False
        if quads.snaps_to_pixels and matrix[:4] == (1, 0, 0, 1) and math.isfinite(sum(matrix)):
            matrix = Affine(
                1, 0, 0, 1, *(math.floor(n * density + 0.5) / density for n in matrix[4:])
            )
    numbers = _pack(*matrix, *scale, *look, flags & table.FLIP_X > 0, flags & table.FLIP_Y > 0)
    stamps.insert(place, Stamp(quads, numbers, drawn._blend_factors))
    return True


class Stamped(Drawn):
    """Draws some stamps that have one blend."""

    def __init__(self, stamps: list[Stamp]) -> None:
        super().__init__()
        self._stamps = stamps
        self._blend_by(*stamps[0].blend)
        self._store_image_id(table.MANY_QUADS)

    def _drawn_quads(self, density: float) -> Quads:
        made, records, _ = zip(*self._stamps, strict=True)
        counts = [len(quads.ids) for quads in made]
        numbers = np.frombuffer(b"".join(records)).reshape(len(made), 1, -1).repeat(counts, 0)
        corners = np.concatenate([quads.corners for quads in made]) * numbers[..., 6:8]
        x_axes, y_axes, origins = numbers[..., 0:2], numbers[..., 2:4], numbers[..., 4:6]
        corners = corners[..., :1] * x_axes + corners[..., 1:] * y_axes + origins
        parts = np.concatenate([quads.parts for quads in made])
        parts = np.where(numbers[..., 12:], 1 - parts, parts)
        tints, end = numbers[..., 8:12].repeat(4, 1), 0
        for quads, count in zip(made, counts, strict=True):
            end += count
            if quads.corners is not _UNIT:
                tints[end - count : end] *= quads.tint
        images: set[Image] = {image for quads in made for image in quads.images}
        ids = np.concatenate([quads.ids for quads in made])
        return Quads(corners, parts, ids, list(images), tints)
