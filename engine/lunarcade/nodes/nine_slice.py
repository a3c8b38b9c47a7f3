"""An image that stretches in the middle and keeps its corners."""

import numpy as np

from lunarcade.assets.images import Image
from lunarcade.assets.library import AssetName
from lunarcade.core import table
from lunarcade.core.geometry import Pair, Size
from lunarcade.drawing.drawn import Quads
from lunarcade.nodes.sprite import Sprite

# For each of the nine quads and each of its corners: which of the four lines across, and up.
_COLUMNS = np.array([[x, x + 1, x, x + 1] for _ in range(3) for x in range(3)])
_ROWS = np.array([[y, y, y + 1, y + 1] for y in range(3) for _ in range(3)])


class NineSlice(Sprite):
    """A panel of any `content_size`. `insets` are the borders that do not stretch, in pixels.

    Give one number, or (left, top, right, bottom). With None, each is a third of the image.
    """

    _slice_insets: tuple[float, ...] | None = None
    _slice_source = Size(0, 0)  # the image's size in design units
    _slices = True  # or else it stretches as any sprite does

    def __init__(
        self,
        image: Image | AssetName | None = None,
        insets: float | Pair | None = None,
        size: Pair | None = None,
        *,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(image, position=position, name=name)
        self.insets = insets
        if size is not None:
            self.content_size = size

    @property
    def insets(self) -> tuple[float, ...]:
        """The borders as (left, top, right, bottom)."""
        if self._slice_insets is not None:
            return self._slice_insets
        width, height = self._slice_source
        return (width / 3, height / 3) * 2

    @insets.setter
    def insets(self, insets: float | Pair | None) -> None:
        sides = (insets,) * 4 if isinstance(insets, int | float) else insets
        if sides is not None and (len(sides) != 4 or not all(side >= 0 for side in sides)):
            raise ValueError(
                f"insets are (left, top, right, bottom), none negative; got {insets!r}"
            )
        self._slice_insets = None if sides is None else tuple(sides)
        self._cut_out(self._sprite_cutout)

    def _take_size_of(self, image: Image | None) -> None:
        self._slice_source = image._design_size if image else Size(0, 0)
        if not any(self.content_size):
            super()._take_size_of(image)

    def _id_for_table(self, image: Image) -> int:
        return table.MANY_QUADS if self._slices else super()._id_for_table(image)

    def _drawn_quads(self, density: float) -> Quads:
        image = self._shown_image
        assert image is not None
        if self._sprite_cutout is not None:
            return super()._drawn_quads(density)
        left, top, right, bottom = self.insets
        across = (right, left) if self.flip_x else (left, right)
        up = (top, bottom) if self.flip_y else (bottom, top)
        xs, us = _lines(*across, self._slice_source.width, self.content_size.width)
        ys, vs = _lines(*up, self._slice_source.height, self.content_size.height)
        corners = np.stack([np.take(xs, _COLUMNS), np.take(ys, _ROWS)], axis=-1)
        parts = np.stack([np.take(us, _COLUMNS), np.take(vs, _ROWS)], axis=-1)
        return Quads(corners, parts, np.full(9, image._id, np.int64), [image])


def _lines(first: float, last: float, source: float, size: float) -> tuple[Pair, Pair]:
    """Return where the four lines of one axis lie on the node, and on the image as fractions."""
    within = min(1, source / (first + last)) if first + last else 1
    first, last = first * within, last * within
    squeeze = min(1, size / (first + last)) if first + last else 1
    return (
        (0.0, first * squeeze, size - last * squeeze, size),
        (0.0, first / source, 1 - last / source, 1.0),
    )
