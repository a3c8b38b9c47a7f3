"""A fading ribbon behind something that moves."""

from collections import deque

import numpy as np

from lunarcade.assets.images import PLAIN_WHITE, Image
from lunarcade.assets.library import AssetName
from lunarcade.core import table
from lunarcade.core.accounts import charge
from lunarcade.core.attachments import LateRank
from lunarcade.core.geometry import Pair
from lunarcade.core.scheduler import checked_seconds
from lunarcade.drawing.drawn import Drawn, Quads, load_image

#: A trail that would be longer loses its oldest points early.
MAX_POINTS = 512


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
        self._streak_points: deque[tuple[complex, float]] = deque(maxlen=MAX_POINTS)
        self._streak_placed = position is not None

    def clear(self) -> None:
        """Drop the ribbon, as before a jump to somewhere else."""
        self._streak_points.clear()
        self._store_image_id(0)

    def _take_late_step(self, dt: float) -> None:
        points, head = self._streak_points, complex(*self.position)
        self._streak_clock += dt
        while points and self._streak_clock - points[0][1] >= self.fade:
            points.popleft()
        # Until it is first moved it waits at (0, 0), and no ribbon should lead from there.
        self._streak_placed |= head != 0
        if self._streak_placed and (not points or abs(head - points[-1][0]) > self.spacing):
            points.append((head, self._streak_clock))
        self._store_image_id(table.MANY_QUADS if len(points) > 1 else 0)

    def _drawn_quads(self, density: float) -> Quads:
        places, births = map(np.array, zip(*self._streak_points, strict=True))
        across = np.exp(1j * np.angle(np.gradient(places))) * 0.5j * self.width
        edges = np.stack([places + across, places - across], axis=1)
        a, b, c, d, tx, ty = self._affine_to_parent().inverse()
        x, y = a * edges.real + c * edges.imag + tx, b * edges.real + d * edges.imag + ty
        heights = np.linspace(1, 0, len(places))[:, None]
        parts = np.stack(np.broadcast_arrays([0.0, 1.0], heights), axis=2)
        tints = np.ones((len(places), 2, 4))
        tints[..., 3] = 1 - (self._streak_clock - births[:, None]) / (self.fade or 1)
        corners, parts, tints = (
            np.concatenate([pairs[1:], pairs[:-1]], axis=1)
            for pairs in (np.stack([x, y], axis=2), parts, tints)
        )
        ids = np.full(len(corners), self.image._id, np.int64)
        return Quads(corners, parts, ids, [self.image], tints)
