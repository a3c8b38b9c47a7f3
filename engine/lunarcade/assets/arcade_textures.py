"""Take an `arcade.Texture` for an image, without importing Arcade."""

import sys
from typing import Any, Protocol
from weakref import WeakKeyDictionary

import PIL.Image
from PIL.Image import Transpose

from lunarcade.assets.images import Image

# Arcade flips and turns a texture by naming the corner of its pixels that each corner shows,
# in the order top left, top right, bottom left, bottom right.
_TURNS = {
    (1, 0, 3, 2): Transpose.FLIP_LEFT_RIGHT,
    (2, 3, 0, 1): Transpose.FLIP_TOP_BOTTOM,
    (2, 0, 3, 1): Transpose.ROTATE_270,  # Pillow's angles are anticlockwise
    (3, 2, 1, 0): Transpose.ROTATE_180,
    (1, 3, 0, 2): Transpose.ROTATE_90,
    (0, 2, 1, 3): Transpose.TRANSPOSE,
    (3, 1, 2, 0): Transpose.TRANSVERSE,
}
_made: WeakKeyDictionary[Any, tuple[PIL.Image.Image, Image]] = WeakKeyDictionary()


class ArcadeTexture(Protocol):
    """Stands for `arcade.Texture` in annotations."""

    @property
    def image(self) -> PIL.Image.Image: ...

    @property
    def atlas_name(self) -> str: ...


def image_of_texture(texture: Any) -> Image | None:
    """Return a copy of a texture's pixels, made once, or None if this is not a texture."""
    if getattr(sys.modules.get("arcade"), "Texture", None) not in type(texture).__mro__:
        return None
    source, image = _made.get(texture, (None, None))
    if source is not texture.image:
        turn = _TURNS.get(texture._vertex_order)
        pixels = texture.image if turn is None else texture.image.transpose(turn)
        image = Image(pixels, texture.file_path.name if texture.file_path else "")
        _made[texture] = texture.image, image
    return image
