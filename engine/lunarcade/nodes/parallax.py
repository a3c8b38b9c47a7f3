"""Backgrounds: what scrolls more slowly than the world, and what repeats without end."""

import math

import numpy as np

from lunarcade.assets.images import Image
from lunarcade.assets.library import AssetName
from lunarcade.core import table
from lunarcade.core.attachments import LateRank, late_seconds_ahead
from lunarcade.core.context import design_size
from lunarcade.core.geometry import Affine, Pair, Rect, Vec2, to_vec
from lunarcade.core.node import Node
from lunarcade.drawing.drawn import WHOLE, Drawn, Quads, load_image, rectangles

#: More copies than this are drawn as one quad, which takes a draw call of its own.
_MOST_QUADS = 4096


class Parallax(Node):
    """Its children move at `factor` times the speed at which its parent scrolls by.

    At 0 they stand still on the screen, and at 1 they are part of the world. They are where their
    positions say while the middle of the screen shows `origin`, which at first is the middle of an
    unscrolled screen. The node sets its own position.
    """

    _late_rank = LateRank.PARALLAX

    def __init__(
        self, factor: float | Pair, *, origin: Pair | None = None, name: str | None = None
    ) -> None:
        super().__init__(name=name)
        self.factor, self.origin = factor, origin

    @property
    def factor(self) -> Vec2:
        """One number, or one for each axis."""
        return self._parallax_factor

    @factor.setter
    def factor(self, factor: float | Pair) -> None:
        pair = (factor,) * 2 if isinstance(factor, int | float) else factor
        self._parallax_factor = to_vec(pair, "a parallax factor")

    @property
    def origin(self) -> Pair | None:
        return self._parallax_origin

    @origin.setter
    def origin(self, point: Pair | None) -> None:
        self._parallax_origin = None if point is None else to_vec(point, "a parallax origin")

    def _take_late_step(self, dt: float) -> None:
        if (place := self._parallax_place()) != self.position:
            self.position = place

    def _position_ahead(self) -> Vec2:
        return self.position if late_seconds_ahead(self) is None else self._parallax_place()

    def _affine_ahead(self, child: Node | None) -> Affine:
        return self._affine_at(self._position_ahead())

    def _parallax_place(self) -> Vec2:
        if self.parent is None:
            return self.position
        stage = self._tree_top()._stage_director
        middle = Vec2(*(stage.viewport.size if stage else design_size())) * 0.5
        seen = self.parent._affine_as_drawn().inverse().apply(middle)
        x, y = seen - (middle if self.origin is None else self.origin)
        if not math.isfinite(x + y):
            return self.position
        return Vec2(x * (1 - self.factor.x), y * (1 - self.factor.y))


class Backdrop(Drawn):
    """An image that repeats as far as can be seen. Its position is one copy's bottom left."""

    _follows_view = True

    def __init__(
        self,
        image: Image | AssetName,
        *,
        repeat_x: bool = True,
        repeat_y: bool = True,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(position=position, name=name)
        self._backdrop_image = load_image(image)
        self._backdrop_repeats = repeat_x, repeat_y
        self._backdrop_copies = [range(1), range(1)]
        self.content_size = self._backdrop_image._design_size
        self._store_image_id(table.MANY_QUADS if min(self.content_size) else 0)

    def _note_seen_area(self, area: Rect) -> bool:
        before = list(self._backdrop_copies)
        for axis, side in enumerate(self.content_size):
            start, end = area[axis] / (side or 1), (area[axis] + area[axis + 2]) / (side or 1)
            if self._backdrop_repeats[axis] and abs(start) + abs(end) < 1e12:
                self._backdrop_copies[axis] = range(math.floor(start), math.ceil(end))
        return before != self._backdrop_copies

    def _drawn_quads(self, density: float) -> Quads:
        (across, up), image = self._backdrop_copies, self._backdrop_image
        if len(across) * len(up) > _MOST_QUADS:
            parts = rectangles((0, 0, len(across), len(up)))
            corners = (parts + np.array([across.start, up.start])) * self.content_size
            return Quads(corners, parts, np.array([image._id], np.int64), [image], repeats=True)
        steps = np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 1, 2)
        corners = (steps + WHOLE) * self.content_size
        ids = np.full(len(corners), image._id, np.int64)
        return Quads(corners, np.broadcast_to(WHOLE, corners.shape), ids, [image])
