"""A fading ribbon behind something that moves."""

import math
import struct
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lunarcade.assets.images import PLAIN_WHITE, Image
from lunarcade.assets.library import AssetName
from lunarcade.core import table
from lunarcade.core.accounts import charge
from lunarcade.core.attachments import LateRank
from lunarcade.core.geometry import Pair
from lunarcade.core.scheduler import checked_seconds
from lunarcade.drawing.drawn import Drawn, load_image, parts_of_image

Floats = NDArray[np.float64]

#: A trail that would be longer loses its oldest points early.
MAX_POINTS = 512
_POINT = struct.Struct("3d")  # x, y, and when it was added
_pack_state = struct.Struct("9d").pack


class MotionStreak(Drawn):
    """Leaves a ribbon along the way that its position takes. Each part fades in `fade` seconds.

    The image is stretched over the ribbon, top at the tail. A point is added once the node has
    moved by `spacing`, which by default is a fifth of the width.
    """

    _late_rank = LateRank.EFFECTS

    def __init__(
        self,
        fade: float,
        width: float,
        image: Image | AssetName | None = None,
        *,
        spacing: float | None = None,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(position=position, name=name)
        self.fade, self.width = checked_seconds(fade, "a streak's fade"), width
        self.spacing = width / 5 if spacing is None else spacing
        self.image = PLAIN_WHITE if image is None else load_image(image)
        self._streak_receipt = charge("quads", MAX_POINTS)
        self._streak_clock = 0.0
        self._streak_points = bytearray()
        self._streak_placed = position is not None

    def clear(self) -> None:
        """Drop the ribbon, as before a jump to somewhere else."""
        self._streak_points.clear()
        self._store_image_id(0)

    def _take_late_step(self, dt: float) -> None:
        points, (x, y), size = self._streak_points, self.position, _POINT.size
        now = self._streak_clock = self._streak_clock + dt
        while points and now - _POINT.unpack_from(points)[2] >= self.fade:
            del points[:size]
        # Until it is first moved it waits at (0, 0), and no ribbon should lead from there.
        self._streak_placed |= x != 0 or y != 0
        if self._streak_placed and (
            not points or math.dist((x, y), _POINT.unpack_from(points, -size)[:2]) > self.spacing
        ):
            points += _POINT.pack(x, y, now)
            del points[: -MAX_POINTS * size]
        self._store_image_id(table.MANY_QUADS if len(points) > size else 0)

    @classmethod
    def _prepare_quads(cls, nodes: Sequence["MotionStreak"], density: float) -> None:
        counts = np.array([len(node._streak_points) // _POINT.size for node in nodes])
        states = b"".join([
            _pack_state(*node._affine_to_parent(), node.width, node._streak_clock, node.fade or 1)
            for node in nodes
        ])  # fmt: skip
        points = np.frombuffer(b"".join([node._streak_points for node in nodes])).reshape(-1, 3)
        with np.errstate(all="ignore"):
            corners, parts, tints = _ribbons(points, np.frombuffer(states).reshape(-1, 9), counts)
        start = 0
        for node, count in zip(nodes, counts.tolist(), strict=True):
            own, start = slice(start, start + count - 1), start + count
            node._prepared_quads = parts_of_image(corners[own], parts[own], node.image, tints[own])


def _ribbons(points: Floats, states: Floats, counts: NDArray[np.intp]) -> list[Floats]:
    """Return corners, parts and tints from each point to the next, even to another streak's."""
    a, b, c, d, tx, ty, widths, now, fades = states.T.repeat(counts, 1)
    each, lasts = np.arange(len(points)), counts.cumsum().repeat(counts) - 1
    spans = counts.repeat(counts) - 1
    places = points[:, 0] + 1j * points[:, 1]
    ways = places[np.minimum(each + 1, lasts)] - places[np.maximum(each - 1, lasts - spans)]
    ways[ways == 0] = 1
    across = ways * (0.5j * (widths / abs(ways)))
    edges = np.array([places + across, places - across])
    x, y, scales = edges.real - tx, edges.imag - ty, 1 / (a * d - b * c)
    sides, parts, tints = (
        np.empty((len(each), 2, 2)),
        np.empty((len(each), 2, 2)),
        np.ones((len(each), 2, 4)),
    )
    sides.T[:] = (d * x - c * y) * scales, (a * y - b * x) * scales
    parts[..., 0], parts.T[1] = (0, 1), (lasts - each) / spans
    tints.T[3] = 1 - (now - points[:, 2]) / fades
    return [np.concatenate([pairs[1:], pairs[:-1]], axis=1) for pairs in (sides, parts, tints)]
