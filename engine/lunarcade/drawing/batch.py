"""Turn a node tree into indexed quads, recomputing only what the changed columns affect.

Points are complex numbers here: one array then holds both x and y, and a linear map is the pair
of numbers to which it sends the two axes. Colours are premultiplied by alpha. An additive quad is
simply one whose alpha is 0, so it needs no draw call of its own.
"""

from functools import lru_cache
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from lunarcade.assets.images import PLAIN_WHITE
from lunarcade.core import table
from lunarcade.core.geometry import Affine, Color, Rect
from lunarcade.core.node import Node
from lunarcade.drawing.drawn import Drawn, Foreign, ForeignPlace, Quads
from lunarcade.drawing.figures import Points
from lunarcade.drawing.numbering import Indices, Numbering
from lunarcade.drawing.runs import QuadRun, States

_COLUMNS: list[Points] = list(table.pairs.view(np.complex128)[..., 0])
# A quad's corners are bottom left, bottom right, top left, top right.
_TRIANGLES = np.array([0, 1, 2, 2, 1, 3], dtype=np.uint32)
_CASCADES = table.CASCADE_COLOR | table.CASCADE_OPACITY


class PixelGrid(NamedTuple):
    """How design coordinates fall on the target's pixels."""

    view: Rect  # what the target shows
    density: float  # pixels per design unit


class Texturing(NamedTuple):
    """What the atlas needs in order to give each corner its texture coordinates."""

    images: NDArray[np.int64]  # an id per quad
    flags: NDArray[np.uint8]
    pieces: NDArray[np.intp]  # the quads that may show only a part of their image
    parts: NDArray[np.float64]
    repeating: NDArray[np.intp]  # those among them that show it over and over


class Changes(NamedTuple):
    """The arrays that a refresh has made anew. The others are None."""

    texturing: Texturing | None = None
    corners: NDArray[np.complex64] | None = None
    colors: NDArray[np.uint32] | None = None
    indices: NDArray[np.uint32] | None = None


class Batch:
    """The quads of one tree, back to front."""

    def __init__(self) -> None:
        self._numbering: Numbering | None = None
        self._tree_revision = -1, -1
        self._revisions = (-1,) * len(table.touched)
        self._grid: PixelGrid | None = None
        self._viewers: list[Drawn] = []

    def refresh(self, root: Node, grid: PixelGrid) -> Changes:
        revisions = table.revisions()
        written = {c for c, revision in enumerate(revisions) if revision != self._revisions[c]}
        numbering = self._numbering
        fresh = grid != self._grid or bool(written & {table.IMAGE, table.FLAGS, table.SIZE})
        if (
            numbering is None
            or numbering.root is not root
            or self._tree_revision != table.order_revision()
        ):
            numbering, fresh = Numbering(root, numbering), True
        elif written and not fresh:
            fresh = self._look(root, grid.view)
        self._numbering = None  # if a step below raises, the next refresh starts from nothing
        texturing = corners = colors = indices = None
        reshaped = fresh or bool(written & {table.SCALE, table.ROTATION, table.SKEW, table.ANCHOR})
        # NaN and infinity are a game's own business: such a quad is simply not drawn.
        with np.errstate(all="ignore"):
            if fresh:
                texturing = self._collect_quads(numbering, grid)
            if reshaped:
                self._shape(numbering)
            if reshaped or table.POSITION in written:
                corners = self._place(numbering, grid)
            if fresh or written & {table.COLOR, table.OPACITY}:
                colors = self._paint(numbering)
            if fresh or table.VISIBLE in written:
                indices = self._index(numbering)
        self._numbering, self._grid = numbering, grid
        self._revisions, self._tree_revision = revisions, table.order_revision()
        return Changes(texturing, corners, colors, indices)

    @property
    def follows_view(self) -> bool:
        """Whether any node draws only what is seen."""
        return bool(self._viewers)

    def runs(self, materials: NDArray[np.int64]) -> list[QuadRun]:
        """Return the draw calls, given a number for the texture of each quad."""
        return self._states.runs(self._owners[self._shown], materials[self._shown])

    def box_of(self, node: int) -> Rect:
        """Return the box around a node's content, in design coordinates."""
        size = self._sizes[node]
        return self._matrix(node).bounds((size.real, size.imag))

    def draw_foreign(self, node: int, view: Rect) -> None:
        *color, opacity = self._looks[:, node].tolist()
        place = ForeignPlace(self._matrix(node), view, opacity, Color(*map(round, color)))
        cast(Foreign, self.foreign[node])._draw_foreign(place)

    def _matrix(self, node: int) -> Affine:
        points = self._axes[0][node], self._axes[1][node], self._origins[node]
        return Affine(*np.array(points).view(float).tolist())

    def _look(self, root: Node, view: Rect) -> bool:
        """Tell the nodes that draw only what is seen. Return whether any now draws otherwise."""
        changed = False
        for viewer in self._viewers:
            to_design = Affine()
            for node in viewer._lineage():
                to_design = to_design.then(node._affine_to_parent())
                if node is root:
                    break
            changed |= viewer._note_seen_area(to_design.inverse().around(view))
        return changed

    def _collect_quads(self, numbering: Numbering, grid: PixelGrid) -> Texturing:
        self._flags = table.flags.take(numbering.rows)
        ids = table.images.take(numbering.rows.take(numbering.draw_order))
        foreign = np.flatnonzero(ids == table.FOREIGN)
        ids[foreign] = PLAIN_WHITE._id  # a quad that is never drawn keeps their place in the order
        self.foreign = numbering.nodes(numbering.draw_order[foreign])
        self._states = States(numbering, self._flags, self.foreign.keys())
        counts = (ids > 0).astype(np.intp)
        composed = np.flatnonzero(ids == table.MANY_QUADS)
        makers = self._makers = numbering.draw_order[composed]
        nodes = cast(list[Drawn], list(numbering.nodes(makers).values()))
        self._viewers = [node for node in nodes if node._follows_view]
        self._look(numbering.root, grid.view)
        kinds: dict[type[Drawn], list[Drawn]] = {}
        for node in nodes:
            kinds.setdefault(type(node), []).append(node)
        for kind, alike in kinds.items():
            kind._prepare_quads(alike, grid.density)
        made = self._made = [node._drawn_quads(grid.density) for node in nodes]
        counts[composed] = [len(quads.ids) for quads in made]
        # Each quad's node. Without pieces there is at most one quad to a node.
        places = np.repeat(np.arange(len(ids)), counts) if made else _where(ids != 0)
        self._owners, ids = numbering.draw_order[places], ids[places]
        pieces = np.flatnonzero(ids == table.MANY_QUADS)
        self._snapping = makers[np.array([quads.snaps_to_pixels for quads in made], bool)]
        self._lodgers: list[tuple[int, int, complex]] = []  # each with its parent and its home
        parts, repeating = np.empty((0, 4, 2)), pieces
        if made:
            ids[pieces] = np.concatenate([quads.ids for quads in made])
            parts = np.concatenate([quads.parts for quads in made])
            corners = np.concatenate([quads.corners for quads in made])
            self._piece_corners = np.ascontiguousarray(corners, float).view(complex)[..., 0]
            self._piece_tints = _tints(made, counts[composed])
            if any(quads.home is not None for quads in made):
                order = self._interleave(nodes, composed, cast(Indices, places), pieces)
                self._owners, ids, pieces = self._owners[order], ids[order], order.argsort()[pieces]
            repeating = pieces[np.repeat([quads.repeats for quads in made], counts[composed])]
        self._of_quads, self._pieces = _selector(self._owners), pieces
        return Texturing(ids, self._flags[self._of_quads], pieces, parts, repeating)

    def _interleave(
        self, nodes: list[Drawn], turns: Indices, places: Indices, pieces: Indices
    ) -> Indices:
        """Return the order in which a child's share of its parent's quads is back among them."""
        among = {id(node): index for index, node in enumerate(nodes)}
        turns, numbers, ranks = turns.copy(), self._makers.tolist(), []
        for index, (node, quads) in enumerate(zip(nodes, self._made, strict=True)):
            ranks.append(np.arange(len(quads.ids)) if quads.ranks is None else quads.ranks)
            if quads.home is not None and (parent := among.get(id(node._tree_parent))) is not None:
                self._lodgers.append((numbers[index], numbers[parent], quads.home))
                if quads.ranks is not None:
                    turns[index] = turns[parent]
        keys = np.zeros((2, len(self._owners)), np.intp)
        keys[1] = places
        keys[:, pieces] = np.concatenate(ranks), turns.repeat(list(map(len, ranks)))
        return np.lexsort(keys)

    def _shape(self, numbering: Numbering) -> None:
        """Work out everything about the quads' places that does not depend on positions."""
        scale, size = _gather(table.SCALE, numbering), _gather(table.SIZE, numbering)
        turn, skew = _gather(table.ROTATION, numbering), _gather(table.SKEW, numbering)
        x_axis, y_axis = np.zeros((2, len(scale)), complex)
        x_axis.real, y_axis.imag = scale.real, scale.imag
        if len(turned := np.flatnonzero(_is_set(turn))):
            turn, some = turn.take(turned), _selector(turned)
            spin = _clockwise(turn.imag)
            x_axis[some] *= spin
            y_axis[some] *= spin if (turn.real == turn.imag).all() else _clockwise(turn.real)
        if skewed := (skew.view(float) != 0).any():
            along_x, along_y = np.tan(np.radians(skew.real)), np.tan(np.radians(skew.imag))
            x_axis, y_axis = x_axis + y_axis * along_y, y_axis + x_axis * along_x
        pivot = (_gather(table.ANCHOR, numbering).view(float) * size.view(float)).view(complex)
        self._shift = (pivot.view(float) * -scale.view(float)).view(complex)
        if skewed or len(turned):
            some = slice(None) if skewed else _selector(turned)
            self._shift[some] = _map(-pivot[some], x_axis[some], y_axis[some])
        by_corner = np.flatnonzero(self._flags & table.IGNORE_ANCHOR != 0)
        self._shift[by_corner] += pivot[by_corner]

        self._parent_axes: list[tuple[Points, Points] | None] = []
        for level, parents in numbering.levels:
            axes = x_axis.take(parents), y_axis.take(parents)
            upright = len(parents) == 1 and axes[0] == 1 and axes[1] == 1j
            self._parent_axes.append(None if upright else axes)
            if not upright:
                x_axis[level] = _map(x_axis[level], *axes)
                y_axis[level] = _map(y_axis[level], *axes)

        self._axes, self._sizes = (x_axis, y_axis), size
        snapping = self._snapping
        self._snapped = snapping[(x_axis[snapping] == 1) & (y_axis[snapping] == 1j)]
        pieces = self._pieces
        # A corner at a time, since NumPy is slow along an axis of four.
        offsets = self._offsets = np.empty((4, len(self._owners)), complex)
        if len(pieces) < len(self._owners):
            offsets[0], sides = 0, size[self._of_quads]
            for edge, axis, side in (1, x_axis, sides.real), (2, y_axis, sides.imag):
                along = axis[self._of_quads]
                np.multiply(along.real, side, out=offsets[edge].real)
                np.multiply(along.imag, side, out=offsets[edge].imag)
            np.add(offsets[1], offsets[2], out=offsets[3])
        if len(pieces):
            owners, corners = self._owners[pieces], self._piece_corners.T
            if (x_axis[self._makers] != 1).any() or (y_axis[self._makers] != 1j).any():
                corners = _map(corners, x_axis[owners], y_axis[owners])
            offsets[:, _selector(pieces)] = corners

    def _place(self, numbering: Numbering, grid: PixelGrid) -> NDArray[np.complex64]:
        origins = _gather(table.POSITION, numbering)
        origins += self._shift
        for (level, parents), axes in zip(numbering.levels, self._parent_axes, strict=True):
            if axes is not None:
                origins[level] = _map(origins[level], *axes)
            origins[level] += origins.take(parents)
        if len(self._snapped):
            # Text that is neither scaled nor turned sits on whole pixels, which keeps it sharp.
            corner, exact = (
                complex(grid.view.x, grid.view.y),
                origins.copy() if self._lodgers else origins,
            )
            origins[self._snapped] = _on_pixels(origins[self._snapped] - corner, grid) + corner
            if self._lodgers:
                self._snap_lodgers(origins, exact, grid)
        self._origins, of_quads = origins, origins[self._of_quads]
        corners = np.empty((len(of_quads), 4), np.complex64)
        np.add(of_quads, self._offsets, out=corners.T, casting="same_kind")
        return corners

    def _snap_lodgers(self, origins: Points, exact: Points, grid: PixelGrid) -> None:
        """Shift children as far as their snapped parents, and move them from there by pixels."""
        children, parents, homes = map(np.array, zip(*self._lodgers, strict=True))
        moves = exact[children] - exact[parents] - homes
        moves = np.where(np.isin(children, self._snapped), _on_pixels(moves, grid), moves)
        shifted = origins[parents] + homes + moves
        origins[children] = np.where(np.isin(parents, self._snapped), shifted, exact[children])

    def _paint(self, numbering: Numbering) -> NDArray[np.uint32]:
        packed = _gather(table.COLOR, numbering).real.astype(np.int32)
        rgba = np.empty((4, len(packed)), np.float32)
        rgba[0], rgba[1], rgba[2] = packed >> 16, packed >> 8 & 255, packed & 255
        rgba[3] = _gather(table.OPACITY, numbering).real
        for level, parents in numbering.levels:
            flags = self._flags[parents]
            if numbering.takes_look is not None:
                flags = np.where(numbering.takes_look[level], _CASCADES, flags)
            if (tints := (flags & table.CASCADE_COLOR) > 0).any():
                rgba[:3, level] *= np.where(tints, rgba[:3, parents] / 255, 1)
            if (fades := (flags & table.CASCADE_OPACITY) > 0).any():
                rgba[3, level] *= np.where(fades, rgba[3, parents], 1)
        self._looks = rgba
        rgba = rgba * rgba[3]
        rgba[3] = self._looks[3] * 255 * (self._flags & table.ADDITIVE == 0)
        colors = _four_times(_packed(rgba)[self._of_quads])
        if len(pieces := self._pieces):
            tinted = rgba.take(self._owners[pieces], axis=1)[:, None] * self._piece_tints.T
            colors[_selector(pieces)] = _packed(tinted).T
        return colors

    def _index(self, numbering: Numbering) -> NDArray[np.uint32]:
        visible = _gather(table.VISIBLE, numbering).real != 0
        for level, parents in numbering.levels:
            visible[level] &= visible[parents]
        self._shown = _where(visible[self._of_quads])
        return _triangles(len(self._owners).bit_length())[self._shown]


@lru_cache(maxsize=4)
def _triangles(bits: int) -> NDArray[np.uint32]:
    """Return the six indices of each of 2 ** `bits` quads."""
    return np.arange(0, 4 << bits, 4, dtype=np.uint32)[:, None] + _TRIANGLES


def _on_pixels(points: Points, grid: PixelGrid) -> Points:
    return cast(
        Points, np.floor((points * grid.density).view(float) + 0.5).view(complex) / grid.density
    )


def _selector(indices: Indices) -> Indices | slice:
    """Return a slice if the indices follow one another, since that selects without copying."""
    if (
        len(indices)
        and indices[-1] - indices[0] == len(indices) - 1
        and (indices[1:] > indices[:-1]).all()
    ):
        return slice(indices[0], indices[-1] + 1)
    return indices


def _where(chosen: NDArray[np.bool_]) -> Indices | slice:
    """Return a selector of what is true."""
    first = int(chosen.argmax()) if len(chosen) else 0
    if chosen[first:].all():
        return slice(first, len(chosen))
    return _selector(np.flatnonzero(chosen))


def _four_times(values: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Return a row of four for each. Two wide copies take a third of the time of `repeat`."""
    rows = np.empty((len(values), 2), np.uint64)
    rows[:, 0] = rows[:, 1] = values * np.uint64(2**32 + 1)
    return rows.view(np.uint32)


def _is_set(pairs: Points) -> NDArray[np.bool_]:
    return cast(NDArray[np.bool_], (pairs.view(float) != 0).view(np.uint16) != 0)


def _tints(made: list[Quads], counts: NDArray[np.intp]) -> NDArray[np.float32]:
    """Return premultiplied colours: per quad if each node has just one, or else per corner."""
    if plain := all(isinstance(q.tint, tuple) and type(q.tint[0]) in (int, float) for q in made):
        tints = np.array([quads.tint for quads in made], np.float32)[:, None]
    else:
        tints, start = np.empty((counts.sum(), 4, 4), np.float32), 0
        for quads in made:
            tints[start : (start := start + len(quads.ids))] = quads.tint
    tints[..., :3] *= tints[..., 3:]
    return tints.repeat(counts, axis=0) if plain else tints


def _packed(rgba: NDArray[np.float32]) -> NDArray[np.uint32]:
    """Turn four planes into one, whose bytes are red, green, blue and alpha."""
    red, green, blue, alpha = (rgba + 0.5).astype(np.uint8).astype(np.uint32)
    return cast(NDArray[np.uint32], red | green << 8 | blue << 16 | alpha << 24)


def _gather(column: int, numbering: Numbering) -> Points:
    return _COLUMNS[column].take(numbering.rows)


def _clockwise(degrees: NDArray[Any]) -> Points:
    # Single precision is several times as fast, and as much as the vertices keep.
    angle = np.radians(np.fmod(degrees, 360)).astype(np.float32)
    turn = np.empty(len(angle), np.complex128)
    turn.real, turn.imag = np.cos(angle), -np.sin(angle)
    return turn


def _map(points: NDArray[Any], x_axis: NDArray[Any], y_axis: NDArray[Any]) -> NDArray[Any]:
    return cast(NDArray[Any], x_axis * points.real + y_axis * points.imag)
