"""Pixels in memory. The renderer uploads an image when it is first drawn."""

import itertools
import math
from pathlib import Path
from weakref import WeakValueDictionary

import PIL.Image
import PIL.ImageOps

from lunarcade.assets.recent import Recent
from lunarcade.core.accounts import charge
from lunarcade.core.errors import AssetError
from lunarcade.core.geometry import Pair, Size

# Pillow reads many more, some through outside programs, and a mod's files are not trusted.
_FORMATS = "PNG", "JPEG", "WEBP", "BMP", "GIF", "TGA"
MAX_IMAGE_SIDE = 8190  # with its border, an image then fits an 8192 atlas

#: Every live image. The node table refers to them by id, and an id is never used twice.
images_by_id: WeakValueDictionary[int, "Image"] = WeakValueDictionary()
_next_id = itertools.count(1).__next__


class Image:
    """A picture that any number of sprites can show."""

    __slots__ = (
        "__weakref__",
        "_corner",
        "_crops",
        "_id",
        "_pixels",
        "_receipt",
        "_whole",
        "name",
        "size",
    )

    def __init__(self, pixels: PIL.Image.Image, name: str = "") -> None:
        """Copy a Pillow image."""
        _check_size(pixels.size, name)
        self._receipt = charge("pixels", max(pixels.width * pixels.height, 16384))
        if pixels.mode.startswith("I;16"):  # Pillow would clip these to white, not scale them
            pixels = pixels.point(lambda value: value / 257)
        self.name = name
        self.size = Size(*pixels.size)
        self._pixels = pixels.convert("RGBA")
        self._crops: Recent[Image] | None = None
        self._whole: Image | None = None  # what this was cropped from, at `_corner`
        self._corner = 0, 0
        self._id = _next_id()
        images_by_id[self._id] = self

    def __repr__(self) -> str:
        return f"<Image {self.name!r} {self.size.width}x{self.size.height}>"

    def crop(self, rect: Pair) -> "Image":
        """Return the part at (x, y, width, height), measured in pixels from the top left."""
        if len(rect) != 4 or not all(map(math.isfinite, rect)) or min(rect[2:]) < 0:
            raise AssetError(f"{rect!r} is not an (x, y, width, height) within {self!r}")
        x, y, width, height = box = tuple(map(round, rect))
        _check_size((width, height), f"a part of {self.name}")
        if max(abs(x), abs(y)) > MAX_IMAGE_SIDE:
            raise AssetError(f"{rect!r} lies far outside {self!r}")
        if box == (0, 0, *self.size):
            return self
        # All frames of a sheet stay ready, but a rectangle that keeps changing cannot pile up.
        self._crops = self._crops or Recent(4 * self.size.width * self.size.height + 65536)
        if (part := self._crops.get(box)) is None:
            charge("pixels", width * height)  # refuses before the memory is taken
            part = Image(self._pixels.crop((x, y, x + width, y + height)), self.name)
            part._whole = self._whole or self
            part._corner = self._corner[0] + x, self._corner[1] + y
            self._crops.put(box, part, width * height)
        return part


def read_image(path: Path, name: str) -> Image:
    """Decode a file by its content, whatever its extension says."""
    try:
        with PIL.Image.open(path, formats=_FORMATS) as pixels:
            _check_size(pixels.size, name)
            charge("pixels", pixels.width * pixels.height)  # refuses before it is decoded
            return Image(PIL.ImageOps.exif_transpose(pixels), name)
    except PIL.UnidentifiedImageError:
        raise AssetError(f"'{name}' is not an image, or is damaged; save it as PNG") from None
    except (OSError, SyntaxError, ValueError, PIL.Image.DecompressionBombError) as error:
        raise AssetError(f"cannot read the image '{name}': {error}") from None


def _check_size(size: tuple[int, int], name: str) -> None:
    if max(size) > MAX_IMAGE_SIDE:
        raise AssetError(
            f"the image '{name}' is {size[0]}x{size[1]}, and a side can be {MAX_IMAGE_SIDE} "
            "pixels at most; scale it down or cut it up"
        )


PLAIN_WHITE = Image(PIL.Image.new("RGBA", (1, 1), "white"), "white")
