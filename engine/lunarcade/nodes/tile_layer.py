"""One layer of a tile map. It is a single node, and draws only the tiles that can be seen."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lunarcade.actions import Animate, Animation, RepeatForever
from lunarcade.assets.images import Image
from lunarcade.assets.tile_grid import TileGrid
from lunarcade.assets.tiles import (
    FLIPPED_DIAGONALLY,
    FLIPPED_X,
    FLIPPED_Y,
    GID_BITS,
    TileKind,
    TileKinds,
)
from lunarcade.core import table
from lunarcade.core.attachments import LateRank
from lunarcade.core.geometry import Pair, Rect, Vec2, clamp
from lunarcade.core.node import Node
from lunarcade.drawing.drawn import WHOLE, Drawn, Quads
from lunarcade.nodes.sprite import Sprite

_BLOCK = 8  # what is drawn changes by so many cells at a time


def _mirrored(bits: int) -> NDArray[np.float64]:
    x, down = abs(WHOLE[:, 0] - bool(bits & 4)), abs(1 - WHOLE[:, 1] - bool(bits & 2))
    return np.stack([down, 1 - x] if bits & 1 else [x, 1 - down], axis=1)


_PARTS = np.array([_mirrored(bits) for bits in range(8)])  # by a gid's top three bits


class Tile(NamedTuple):
    """What one cell holds. `rect` is the cell's box in the layer's space."""

    column: int
    row: int
    gid: int  # without the bits that mirror it
    kind: str  # its class in Tiled
    properties: dict[str, Any]
    image: Image
    rect: Rect


def _mirror(sprite: Sprite, gid: int) -> None:
    sprite.rotation, sprite.flip_x, sprite.flip_y = 0, bool(gid & FLIPPED_X), bool(gid & FLIPPED_Y)
    if gid & FLIPPED_DIAGONALLY:
        sprite.rotation, sprite.flip_x, sprite.flip_y = 90, sprite.flip_y, not sprite.flip_x


def tile_sprite(kind: TileKind, gid: int) -> Sprite:
    """Return a sprite that looks like a tile, and is animated if that is."""
    _mirror(sprite := Sprite(kind.image), gid)
    if kind.frames and kind.ends[-1] > 0:
        units = np.diff(kind.ends, prepend=0).tolist()
        sprite.run_action(RepeatForever(Animate(Animation(kind.frames, 1, units=units))))
    return sprite


class TileLayer(Drawn):
    """`layer[column, row]` reads and writes a cell's gid, which is 0 if it is empty."""

    _follows_view = True
    _late_rank = LateRank.EFFECTS

    def __init__(
        self, grid: TileGrid, kinds: TileKinds, gids: NDArray[np.uint32], corner: tuple[int, int]
    ) -> None:
        """Made by `TileMap`."""
        super().__init__()
        self.properties: dict[str, Any] = {}
        self.content_size = grid.size
        self._tile_grid, self._tile_kinds = grid, kinds
        self._tile_gids, self._tile_corner = gids.copy(), corner
        self._tile_window = 0, 0, 0, 0  # the columns and rows that are drawn, within `gids`
        self._tile_seconds = 0.0
        self._tiles_animated: list[tuple[TileKind, Image]] = []  # and the frame that is shown
        self._tiles_lifted: dict[tuple[int, int], Sprite] = {}  # cells that a child draws
        for gid in np.unique(gids[gids != 0] & GID_BITS).tolist():
            kinds[gid]  # so that a missing image is an error now, and not when it is scrolled to
        self._redraw_tiles()

    def __getitem__(self, cell: tuple[int, int]) -> int:
        return self._gid_with_flips(cell) & GID_BITS

    def __setitem__(self, cell: tuple[int, int], gid: int) -> None:
        if (index := self._index_of(cell)) is None:
            rows, columns = self._tile_gids.shape
            raise IndexError(f"{cell!r} is outside {self!r}, which has {columns}x{rows} cells")
        if not 0 <= gid < 1 << 32:
            raise ValueError(f"{gid!r} is not a tile's gid")
        if gid & GID_BITS:
            self._tile_kinds[gid]
        self._tile_gids[index] = gid if gid & GID_BITS else 0
        self._redraw_tiles()
        if (lifted := self._tiles_lifted.get(cell)) is None:
            return
        if gid & GID_BITS:
            lifted.image = self._tile_kinds[gid].image
            _mirror(lifted, gid)
        else:
            self.remove_child(lifted)

    __iter__ = None  # or Python would count up through __getitem__ for ever

    def tile(self, column: int, row: int) -> Tile | None:
        """Return what a cell holds, or None if it is empty or outside the layer."""
        if not (gid := self[column, row]):
            return None
        kind, box = self._tile_kinds[gid], self._tile_grid.box(column, row)
        return Tile(column, row, gid, kind.kind, kind.properties, kind.image, box)

    def tile_at(self, point: Pair) -> Tile | None:
        """Return the tile at a point in the layer's space."""
        return self.tile(*self._tile_grid.cell_at(point))

    def tiles(self, area: Pair | None = None) -> list[Tile]:
        """Return all tiles, or those whose boxes overlap an (x, y, width, height)."""
        (left, top), gids = self._tile_corner, self._tile_gids
        if area is not None:
            x, y, width, height = area
            first, upper, end, lower = self._window_on(area)
            gids, left, top = gids[upper:lower, first:end], left + first, top + upper
        rows, columns = gids.nonzero()
        found, box_of, kinds = [], self._tile_grid.box, self._tile_kinds
        for row, column in zip(rows.tolist(), columns.tolist()):  # noqa: B905
            box = box_x, box_y, across, up = box_of(left + column, top + row)
            if area is None or (x - across < box_x < x + width and y - up < box_y < y + height):
                kind = kinds[gid := gids.item(row, column) & GID_BITS]
                fields = left + column, top + row, gid, kind.kind, kind.properties, kind.image, box
                found += [tuple.__new__(Tile, fields)] if gid else []
        return found

    def rects(self) -> list[Rect]:
        """Return a few rectangles that cover just the cells that are not empty, as for physics."""
        if self._tile_grid.orientation != "orthogonal":
            raise ValueError("only the cells of an orthogonal map make rectangles")
        filled = np.pad(self._tile_gids != 0, ((0, 1), (1, 1)))
        (left, top), (width, height) = self._tile_corner, self._tile_grid.cell
        rects, growing = [], dict[tuple[int, int], int]()
        for row, cells in enumerate(filled):
            edges = np.flatnonzero(cells[1:] != cells[:-1]).tolist()
            spans = {
                span: growing.pop(span, row) for span in zip(edges[::2], edges[1::2], strict=True)
            }
            for (start, end), first in growing.items():
                x, y, _, _ = self._tile_grid.box(left + start, top + row - 1)
                rects.append(Rect(x, y, (end - start) * width, (row - first) * height))
            growing = spans
        return rects

    def take_sprite(self, column: int, row: int) -> Sprite:
        """Empty a cell, and return a sprite that looks and lies as its tile did."""
        sprite = self._sprite_for((column, row))
        self[column, row] = 0
        return sprite

    def remove_child(self, child: Node, cleanup: bool = True) -> None:
        if child.parent is self and (cell := vars(child).pop("_lifted_from", None)):
            del self._tiles_lifted[cell]
            self[cell] = 0
        super().remove_child(child, cleanup)

    def _lift(self, cell: tuple[int, int]) -> Sprite:
        """Return a child that draws a cell's tile from now on, and stands for it."""
        if cell not in self._tiles_lifted:
            sprite = self._tiles_lifted[cell] = self._sprite_for(cell)
            vars(sprite)["_lifted_from"] = cell
            if not sprite.rotation:
                sprite.position, sprite.anchor = sprite.bounding_box[:2], (0, 0)
            self.add_child(sprite)
            self._redraw_tiles()
        return self._tiles_lifted[cell]

    def _sprite_for(self, cell: tuple[int, int]) -> Sprite:
        if not (gid := self._gid_with_flips(cell)):
            raise IndexError(f"{self!r} has no tile at {cell!r}")
        kind = self._tile_kinds[gid]
        sprite = tile_sprite(kind, gid)
        width, height = kind.image.size[::-1] if gid & FLIPPED_DIAGONALLY else kind.image.size
        middle = (kind.offset + Vec2(width / 2, height / 2)) * (1 / self._tile_grid.density)
        sprite.position = middle + self._tile_grid.box(*cell)[:2]
        return sprite

    def _index_of(self, cell: tuple[int, int]) -> tuple[int, int] | None:
        column, row = cell[0] - self._tile_corner[0], cell[1] - self._tile_corner[1]
        rows, columns = self._tile_gids.shape
        return (row, column) if 0 <= row < rows and 0 <= column < columns else None

    def _gid_with_flips(self, cell: tuple[int, int]) -> int:
        index = self._index_of(cell)
        return 0 if index is None else int(self._tile_gids[index])

    def _window_on(self, area: Pair) -> tuple[int, int, int, int]:
        """Return the columns and rows of `gids` that may touch an area."""
        left, top, right, bottom = self._tile_grid.cells_around(area)
        (x, y), (rows, columns) = self._tile_corner, self._tile_gids.shape
        left, top, right, bottom = left - x, top - y, right - x, bottom - y
        if not (0 <= left <= right <= columns and 0 <= top <= bottom <= rows):
            left, right = clamp(left, 0, columns), clamp(right, 0, columns)
            top, bottom = clamp(top, 0, rows), clamp(bottom, 0, rows)
        return int(left), int(top), math.ceil(right), math.ceil(bottom)

    def _cells_in(self, window: tuple[int, int, int, int]) -> tuple[NDArray[Any], ...]:
        """Return the column, row and gid of each tile in a window."""
        left, top, right, bottom = window
        gids = self._tile_gids[top:bottom, left:right]
        rows, columns = np.nonzero(gids)
        x, y = self._tile_corner
        return columns + left + x, rows + top + y, gids[rows, columns]

    def _redraw_tiles(self) -> None:
        self._tile_quads: Quads | None = None
        self._store_image_id(table.MANY_QUADS)

    def _take_late_step(self, dt: float) -> None:
        self._tile_seconds += dt
        if any(k.image_at(self._tile_seconds) is not shown for k, shown in self._tiles_animated):
            self._tiles_animated = []
            self._redraw_tiles()

    def _note_seen_area(self, area: Rect) -> bool:
        x, y, width, height = area
        reach = self._tile_kinds.reach / self._tile_grid.density
        # Tiles may be larger than their cells, or offset in any direction.
        wider = x - reach, y - reach, width + 2 * reach, height + 2 * reach
        left, top, right, bottom = self._window_on(wider)
        right, bottom = right + -right % _BLOCK, bottom + -bottom % _BLOCK
        window = left - left % _BLOCK, top - top % _BLOCK, right, bottom
        if window != self._tile_window:
            self._tile_window, self._tile_quads = window, None
        return self._tile_quads is None

    def _drawn_quads(self, density: float) -> Quads:
        if self._tile_quads is None:
            self._tile_quads = self._make_quads()
        return self._tile_quads

    def _make_quads(self) -> Quads:
        grid, (columns, rows, gids) = self._tile_grid, self._cells_in(self._tile_window)
        places = grid.corners(columns, rows)
        if grid.orientation == "orthogonal":
            leftwards, upwards = "left" in grid.order, "up" in grid.order
            order = np.lexsort((-columns if leftwards else columns, -rows if upwards else rows))
        else:
            order = np.lexsort((places[:, 0], -places[:, 1]))
        if self._tiles_lifted:
            lifted = [complex(*cell) for cell in self._tiles_lifted]
            order = order[~np.isin((columns + 1j * rows)[order], lifted)]
        gids, places = gids[order], places[order]
        distinct, which = np.unique(gids & GID_BITS, return_inverse=True)
        kinds = [self._tile_kinds[gid] for gid in distinct.tolist()]
        images = [kind.image_at(self._tile_seconds) for kind in kinds]
        self._tiles_animated = [pair for pair in zip(kinds, images, strict=True) if pair[0].frames]
        sizes = np.reshape([image.size for image in images], (-1, 2))[which] / grid.density
        sizes = np.where(gids[:, None] & FLIPPED_DIAGONALLY, sizes[:, ::-1], sizes)
        places += np.reshape([kind.offset for kind in kinds], (-1, 2))[which] / grid.density
        ids = np.array([image._id for image in images], np.int64)[which]
        return Quads(places[:, None] + sizes[:, None] * WHOLE, _PARTS[gids >> 29], ids, images)
