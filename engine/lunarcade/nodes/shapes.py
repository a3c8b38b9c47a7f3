"""Nodes that draw lines, outlines and areas of colour."""

import math
import struct
from collections.abc import Sequence
from itertools import accumulate
from typing import Self

import numpy as np

from lunarcade.assets.images import PLAIN_WHITE
from lunarcade.core import table
from lunarcade.core.accounts import current_account
from lunarcade.core.geometry import WHITE, Pair, alpha_of, clamp, to_color, to_vec
from lunarcade.drawing import figures
from lunarcade.drawing.drawn import WHOLE, Drawn, Quads, whole_images
from lunarcade.drawing.figures import Kind, Points
from lunarcade.nodes.sprite import LayerColor

_PAIR_BYTES = 16
_pack_head = struct.Struct("4d").pack
_FULL_TURN = struct.pack("4d", 1, 0, math.tau, 0)  # the second half of an arc
_NOTHING = whole_images(np.empty((0, 4, 2)), PLAIN_WHITE, np.empty((0, 1, 4), np.float32))


def rgba(color: Pair) -> tuple[float, ...]:
    """Return a colour of three or four channels as four fractions."""
    return tuple(channel / 255 for channel in (*to_color(color), alpha_of(color)))


def _color_number(color: Pair) -> float:
    try:
        red, green, blue, alpha = color if len(color) == 4 else (*color, 255)
        if not (red | green | blue | alpha) >> 8:  # type: ignore[operator]
            return ((red * 256.0 + green) * 256 + blue) * 256 + alpha
    except (TypeError, ValueError, OverflowError):
        pass
    red, green, blue = to_color(color)
    return (red << 24 | green << 16 | blue << 8) + float(alpha_of(color))


def as_points(pairs: Sequence[Pair]) -> Points:
    return np.frombuffer(packed(pairs), complex)


def packed(pairs: Sequence[Pair]) -> bytes:
    """Check points, and return them as doubles."""
    try:
        numbers = [number for x, y in pairs for number in (x, y)]
        doubles = struct.pack(f"{2 * len(pairs)}d", *numbers)
    except (TypeError, ValueError, struct.error):
        raise TypeError(f"expected a list of (x, y) points, got {pairs!r:.80}") from None
    if not all(map(math.isfinite, numbers)):
        raise ValueError(f"a shape's points must be finite, got {pairs!r:.80}")
    return doubles


class DrawNode(Drawn):
    """Keeps the shapes that are drawn on it, in order, until `clear`.

    A colour may have a fourth channel, its opacity from 0 to 255. Each call returns the node.
    """

    def __init__(self, *, position: Pair | None = None, name: str | None = None) -> None:
        super().__init__(position=position, name=name)
        DrawNode.clear(self)  # a game's subclass may use the name as its own

    def clear(self) -> Self:
        self._start_shapes(bytearray())
        return self

    def line(self, start: Pair, end: Pair, color: Pair = WHITE, width: float = 1) -> Self:
        return self._add_shape(Kind.LINE, packed([start, end]), color, width)

    def lines(
        self, points: Sequence[Pair], color: Pair = WHITE, width: float = 1, *, closed: bool = False
    ) -> Self:
        """Draw a line through all of the points."""
        return self._add_shape(Kind.LOOP if closed else Kind.LINE, packed(points), color, width)

    def polygon(
        self, points: Sequence[Pair], fill: Pair | None = None, outline: Pair | None = None,
        width: float = 1,
    ) -> Self:  # fmt: skip
        """Draw a polygon, concave or not. With neither colour given it is filled white."""
        return self._add_figure(Kind.POLYGON, Kind.LOOP, packed(points), fill, outline, width)

    def rect(
        self, rect: Pair, fill: Pair | None = None, outline: Pair | None = None, width: float = 1,
        *, radius: float = 0,
    ) -> Self:  # fmt: skip
        """Draw (x, y, width, height), with corners rounded by `radius`."""
        x, y, across, up = rect
        if outline is None and not radius:
            box = packed([(x, y), (x + across, y + up)])
            return self._add_shape(Kind.BOX, box, WHITE if fill is None else fill)
        radius = clamp(radius, 0, min(abs(across), abs(up)) / 2)
        left, right = min(x, x + across) + radius, max(x, x + across) - radius
        bottom, top = min(y, y + up) + radius, max(y, y + up) - radius
        corners = [(right, top), (left, top), (left, bottom), (right, bottom)]
        if not radius:
            return self._add_figure(Kind.POLYGON, Kind.LOOP, packed(corners), fill, outline, width)
        arcs: list[Pair] = []
        for corner, heading in zip(corners, ((1, 0), (0, 1), (-1, 0), (0, -1)), strict=True):
            arcs += corner, (radius, radius), heading, (math.pi / 2, 0)
        return self._add_figure(Kind.DISC, Kind.RING, packed(arcs), fill, outline, width)

    def circle(
        self, center: Pair, radius: float, fill: Pair | None = None, outline: Pair | None = None,
        width: float = 1,
    ) -> Self:  # fmt: skip
        arc = packed([center, (radius, radius)]) + _FULL_TURN
        return self._add_figure(Kind.DISC, Kind.RING, arc, fill, outline, width)

    def _add_figure(
        self, inside: Kind, edge: Kind, pairs: bytes, fill: Pair | None, outline: Pair | None,
        width: float,
    ) -> Self:  # fmt: skip
        if fill is not None or outline is None:
            self._add_shape(inside, pairs, WHITE if fill is None else fill)
        if outline is not None:
            self._add_shape(edge, pairs, outline, width)
        return self

    def _add_shape(self, kind: Kind, pairs: bytes, color: Pair, width: float = 0) -> Self:
        ink = _color_number(color)
        try:
            shape = _pack_head(figures.MARK, kind, ink, width) + pairs
        except struct.error:
            raise TypeError(f"a line's width must be a number, got {width!r}") from None
        account = current_account.get()
        if account or (len(pairs) > _PAIR_BYTES * figures.SAFE_CORNERS and kind is Kind.POLYGON):
            # Cut now, so that the cost and any error are the caller's.
            corners = figures.cut(shape).corners
            if account:
                self._shape_receipts.append(account.charge("quads", len(corners) + 1))
            corners = np.where(np.isfinite(corners), corners, math.nan)
            shape = _pack_head(figures.MARK, Kind.QUADS, ink, 0) + corners.tobytes()
        self._add_shapes(shape)
        return self

    def _start_shapes(self, shapes: bytearray) -> None:
        #: All since the last `clear`, as drawing/figures.py describes.
        self._shape_bytes = shapes
        self._shape_quads, self._shape_bytes_cut = _NOTHING, 0
        self._shape_receipts: list[object] = []
        self._store_image_id(table.MANY_QUADS if shapes else 0)

    def _add_shapes(self, shapes: bytes | bytearray) -> None:
        if shapes:
            self._shape_bytes += shapes
            self._store_image_id(table.MANY_QUADS)

    @classmethod
    def _prepare_quads(cls, nodes: Sequence["DrawNode"], density: float) -> None:
        nodes = [node for node in nodes if node._shape_bytes_cut < len(node._shape_bytes)]
        if not nodes:
            return
        new = [node._shape_bytes[node._shape_bytes_cut :] for node in nodes]
        points, tints, sources = figures.cut(b"".join(new))
        all_corners = points.view(float).reshape(-1, 4, 2)
        ends = (sources * _PAIR_BYTES).searchsorted(list(accumulate(map(len, new)))).tolist()
        for node, start, end in zip(nodes, [0, *ends], ends, strict=False):
            # Copies, or a node that stays as it is would hold on to the quads of all the others.
            corners, tint = all_corners[start:end].copy(), tints[start:end].copy()
            if node._shape_bytes_cut:
                corners = np.concatenate([node._shape_quads.corners, corners])
                tint = np.concatenate([node._shape_quads.tint, tint])
            node._shape_quads = whole_images(corners, PLAIN_WHITE, tint)
            node._shape_bytes_cut = len(node._shape_bytes)

    def _drawn_quads(self, density: float) -> Quads:
        if self._shape_bytes_cut < len(self._shape_bytes):
            DrawNode._prepare_quads([self], density)
        return self._shape_quads


class LayerGradient(LayerColor):
    """A rectangle that shades from one colour to another along `direction`."""

    def __init__(
        self,
        start: Pair,
        end: Pair,
        direction: Pair = (0, -1),
        size: Pair | None = None,
        *,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(WHITE, size, position=position, name=name)
        self._shade(start, end, direction)

    def _shade(self, start: Pair, end: Pair, direction: Pair) -> None:
        self._gradient = rgba(start), rgba(end), to_vec(direction, "a direction")
        self._store_image_id(table.MANY_QUADS)

    def _drawn_quads(self, density: float) -> Quads:
        start, end, direction = self._gradient
        along = WHOLE @ direction
        along = ((along - along.min()) / (np.ptp(along) or 1))[:, None]
        tint = (1 - along) * start + along * end
        return whole_images(WHOLE[None] * self.content_size, PLAIN_WHITE, tint)
