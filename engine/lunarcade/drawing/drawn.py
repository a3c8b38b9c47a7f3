"""What a node says about itself in order to be drawn."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lunarcade.assets.arcade_textures import ArcadeTexture, image_of_texture
from lunarcade.assets.images import Image
from lunarcade.assets.library import AssetName, current_assets
from lunarcade.core import table
from lunarcade.core.blending import BLEND_FACTORS, FACTORS, Blend
from lunarcade.core.geometry import Affine, Color, Rect
from lunarcade.core.node import Node
from lunarcade.core.row import flag

#: A quad's corners, as fractions of it: bottom left and right, top left and right.
WHOLE = np.array([(0, 0), (1, 0), (0, 1), (1, 1)], float)

#: For each row of the node table: how often it has been told what to draw, and its blend factors
#: as source << 16 | destination, which count only with OWN_BLEND.
redraws, blends = np.zeros((2, table.MAX_NODES), np.int64)

_redraw_cells = redraws.data
_BLEND_OF = {factors: blend for blend, factors in BLEND_FACTORS.items()}


class Quads(NamedTuple):
    """What a node draws when it is not one whole image. Each quad has four (x, y) corners."""

    corners: NDArray[np.float64]  # in the node's space, in the order of WHOLE
    parts: NDArray[np.float64]  # the same corners on the quad's image, as fractions of it
    ids: NDArray[np.int64]
    images: list[Image]  # keeps the ids alive
    #: On top of the node's own, from 0 to 1. Anything that broadcasts to (quads, corners, RGBA).
    tint: ArrayLike = 1, 1, 1, 1
    snaps_to_pixels: bool = False
    #: If a child draws some of its parent's quads: each one's place in the parent's full order.
    #: The child's are then drawn among the parent's, unless it has a z order or a global one.
    ranks: NDArray[np.intp] | None = None
    #: For such a child, where its origin lies in the parent while it has not been moved.
    home: complex | None = None
    repeats: bool = False  # whether `parts` go on past the image's edges, where it starts again

    def take(self, chosen: NDArray[np.intp]) -> "Quads":
        """Return some of the quads, which remember their places."""
        tint = np.asarray(self.tint)
        return self._replace(
            corners=self.corners[chosen], parts=self.parts[chosen], ids=self.ids[chosen],
            tint=tint[chosen] if tint.ndim == 3 else self.tint, ranks=chosen,
        )  # fmt: skip


_USUAL = tuple(Quads._field_defaults.values())[1:]  # what follows the tint
_new_tuple = tuple.__new__  # skips a named tuple's own constructor, which is written in Python


def whole_images(corners: NDArray[np.float64], image: Image, tint: ArrayLike) -> Quads:
    """Return quads that each show all of one image."""
    parts, ids = _alike(len(corners), image._id)
    return _new_tuple(Quads, (corners, parts, ids, [image], tint, *_USUAL))


def parts_of_image(
    corners: NDArray[np.float64], parts: NDArray[np.float64], image: Image,
    tint: ArrayLike = (1, 1, 1, 1),
) -> Quads:  # fmt: skip
    ids = _alike(len(corners), image._id)[1]
    return _new_tuple(Quads, (corners, parts, ids, [image], tint, *_USUAL))


@lru_cache(maxsize=1024)
def _alike(count: int, image_id: int) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    # Steps of 0, so they take no memory. `np.broadcast_to` is several times as slow.
    parts = np.ndarray((count, 4, 2), float, WHOLE.tobytes(), strides=(0, *WHOLE.strides))
    return parts, np.ndarray(count, np.int64, np.int64(image_id).tobytes(), strides=(0,))


def rectangles(rects: ArrayLike) -> NDArray[np.float64]:
    """Return the corners of each (x, y, width, height)."""
    boxes = np.asarray(rects, float).reshape(-1, 1, 4)
    return np.asarray(boxes[..., :2] + boxes[..., 2:] * WHOLE)


class Drawn(Node):
    """A node that draws something itself."""

    _adds_light: bool = flag(table.ADDITIVE, "")
    _needs_own_blend: bool = flag(table.OWN_BLEND, "")
    _blend_factors = BLEND_FACTORS[Blend.NORMAL]
    _follows_view = False  # if set, `_note_seen_area` is called before the node is drawn
    _follows_scale = False  # if set, its quads may change when it or an ancestor is scaled
    _prepared_quads: Quads | None = None  # made with those of others, and yet to be asked for

    @property
    def blend(self) -> Blend:
        return _BLEND_OF.get(self._blend_factors, Blend.NORMAL)

    @blend.setter
    def blend(self, blend: Blend) -> None:
        self._blend_by(*BLEND_FACTORS[Blend(blend)])

    def _blend_by(self, source: int, destination: int) -> None:
        if not {source, destination} <= set(FACTORS.values()):
            raise ValueError(f"({source}, {destination}) are not two of OpenGL's blend factors")
        if source == FACTORS["SRC_ALPHA"]:  # the colours have been multiplied by it already
            source = FACTORS["ONE"]
        self._blend_factors = source, destination
        blends[self._table_row] = int(source) << 16 | int(destination)
        blend = _BLEND_OF.get(self._blend_factors)
        self._adds_light = blend is Blend.ADD
        self._needs_own_blend = blend not in (Blend.NORMAL, Blend.ADD)

    def _store_image_id(self, image_id: int) -> None:
        """With MANY_QUADS, also say that the quads have changed."""
        table.image_cells[self._table_row] = image_id
        _redraw_cells[self._table_row] += 1
        table.touched[table.IMAGE] = 1

    def _drawn_quads(self, density: float) -> Quads:
        """Return what to draw while the node shows MANY_QUADS, at so many pixels per unit.

        The answer is kept until the node stores MANY_QUADS again, or its size or flags change.
        A class overrides this, or else has `_prepare_quads` set each node's `_prepared_quads`.
        """
        if self._prepared_quads is None:
            self._prepare_quads([self], density)
        quads, self._prepared_quads = self._prepared_quads, None
        assert quads is not None
        return quads

    @classmethod
    def _prepare_quads(cls, nodes: Sequence[Self], density: float) -> None:
        """Work at once on all the nodes of this class that are about to be asked for quads."""

    def _note_seen_area(self, area: Rect) -> bool:
        """Take note of what can be seen, in the node's space. Return whether the quads change."""
        raise NotImplementedError


class ForeignPlace(NamedTuple):
    matrix: Affine  # from the node's space to design coordinates
    area: Rect  # the design rectangle that the viewport shows
    opacity: float
    color: Color


class Foreign(Drawn):
    """A node that makes draw calls of its own."""

    def __new__(cls, *args: object, **kwargs: object) -> Self:
        self = super().__new__(cls)
        self._store_image_id(table.FOREIGN)
        return self

    def _draw_foreign(self, place: ForeignPlace) -> None:
        """Draw into the active framebuffer, which holds colours premultiplied by alpha."""
        raise NotImplementedError


class Stencil(NamedTuple):
    """Lets a node's children show only where one of them, which is itself hidden, would draw."""

    node: Node | None
    inverted: bool
    threshold: float  # only pixels of a higher alpha count; below 0, whole quads do


def load_image(image: Image | AssetName | ArcadeTexture) -> Image:
    """Return an image, loading it from the running game's assets if it is a name."""
    if isinstance(image, Image):
        return image
    if isinstance(image, str):
        return current_assets().image(image)
    return image_of_texture(image) or current_assets().image(cast(AssetName, image))
