"""Keep the images that are drawn in one of Arcade's texture atlases."""

from weakref import WeakKeyDictionary

import arcade
import numpy as np
import PIL.Image
from arcade.gl import Texture2D
from arcade.hitbox import algo_bounding_box
from numpy.typing import NDArray
from pyglet.image.atlas import AllocatorException

from lunarcade.assets.images import Image, images_by_id
from lunarcade.backend.batch import Texturing
from lunarcade.core import table
from lunarcade.core.errors import AssetError

_CAPACITY = 8  # Arcade's unit: 4096 images each


class Atlas:
    """An image is uploaded when first drawn, and its space is reused once the image is gone."""

    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        # Arcade's own border leaves the corners clear, which darkens those of a magnified image.
        self._atlas = arcade.DefaultTextureAtlas(
            (1024, 1024), border=0, ctx=ctx, capacity=_CAPACITY
        )
        self._textures: WeakKeyDictionary[Image, arcade.Texture] = WeakKeyDictionary()

    @property
    def texture(self) -> Texture2D:
        return self._atlas.texture

    @property
    def version(self) -> int:
        """Changes whenever images move within the atlas."""
        return self._atlas.version

    def coordinates(self, texturing: Texturing) -> NDArray[np.float32]:
        """Return the texture coordinates of each quad's four corners."""
        ids, flags, pieces, parts = texturing
        distinct, which = np.unique(ids, return_inverse=True)
        # Add all before reading any, since adding one can move the others.
        textures = [self.load(images_by_id[id_]) for id_ in distinct.tolist()]
        boxes = np.empty((len(textures), 4), np.float32)
        for box, texture in zip(boxes, textures, strict=True):
            region = self._atlas.get_texture_region_info(texture.atlas_name)
            right, bottom = region.x + region.width - 1, region.y + region.height - 1
            box[:] = region.x + 1, bottom, right, region.y + 1  # images lie top row first
        boxes /= self._atlas.size * 2
        corners = boxes[:, [0, 1, 2, 1, 0, 3, 2, 3]].take(which, axis=0).reshape(-1, 4, 2)
        for bit, mirrored in (table.FLIP_X, [1, 0, 3, 2]), (table.FLIP_Y, [2, 3, 0, 1]):
            flipped = np.flatnonzero(flags & bit)
            corners[flipped] = corners[flipped][:, mirrored]
        origin, across, up = (corners[pieces, corner, None] for corner in range(3))
        corners[pieces] = (
            origin + (across - origin) * parts[..., :1] + (up - origin) * parts[..., 1:]
        )
        return corners

    def load(self, image: Image) -> arcade.Texture:
        """Upload an image, unless it is there already."""
        texture = self._textures.get(image)
        if texture is None:
            # Premultiplied, so that filtering cannot pull colour out of clear pixels.
            pixels = np.asarray(image._pixels.convert("RGBa"))
            padded = PIL.Image.fromarray(np.pad(pixels, ((1, 1), (1, 1), (0, 0)), mode="edge"))
            texture = arcade.Texture(
                padded, hit_box_algorithm=algo_bounding_box, hash=f"lunarcade-{image._id}"
            )
            try:
                if len(self._textures) >= _CAPACITY * 4096:
                    raise AllocatorException
                self._atlas.add(texture)
            except AllocatorException:
                raise AssetError(
                    f"there is no room for {image!r} beside the {len(self._textures)} images "
                    "on the graphics card; use fewer or smaller images"
                ) from None
            self._textures[image] = texture
        return texture
