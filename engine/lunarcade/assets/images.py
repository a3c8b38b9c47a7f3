"""Pixels in memory. The renderer uploads an image when it is first drawn."""

import itertools
import math
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple, Protocol
from weakref import WeakSet, WeakValueDictionary

import numpy as np
import PIL.Image
import PIL.ImageOps
from numpy.typing import NDArray

from lunarcade.assets.recent import Recent
from lunarcade.core.accounts import charge, current_account
from lunarcade.core.context import content_scale
from lunarcade.core.errors import AssetError
from lunarcade.core.geometry import Pair, Size

# Pillow reads many more, some through outside programs, and a mod's files are not trusted.
_FORMATS = "PNG", "JPEG", "WEBP", "BMP", "GIF", "TGA"
MAX_IMAGE_SIDE, MAX_IMAGE_AREA = 32768, 8192 * 8192
MAX_FRAMES = 65536  # in one sheet
_STRIP_PIXELS = 1 << 18

#: Left, top, right and bottom, in pixels, as Pillow takes them.
Area = tuple[int, int, int, int]

#: Every live image. The node table refers to them by id, and an id is never used twice.
images_by_id: WeakValueDictionary[int, "Image"] = WeakValueDictionary()
_next_id = itertools.count(1).__next__


class KeepsPixels(Protocol):
    def forget(self, image: "Image") -> None:
        """The image's pixels have changed."""

    def look_again(self) -> None:
        """Some image is to be filtered in another way."""


#: Whatever has copies of images on the graphics card.
atlases: WeakSet[KeepsPixels] = WeakSet()


class Cut(NamedTuple):
    """Where a frame lies in a sheet, from the top left, and how it was packed."""

    x: int
    y: int
    width: int  # when upright
    height: int
    rotated: bool  # a quarter turn clockwise
    left: int  # how much was trimmed off
    top: int
    full_width: int
    full_height: int

    @classmethod
    def plain(cls, x: int, y: int, width: int, height: int) -> "Cut":
        return cls(x, y, width, height, False, 0, 0, width, height)

    def check(self, sheet: str) -> None:
        sizes = (self.full_width, self.full_height), (self.width, self.height)
        for size in sizes:
            _check_size(size, f"a part of {sheet}")
        if max(map(abs, self)) > MAX_IMAGE_SIDE or min(map(min, sizes)) < 0:
            raise AssetError(f"the rectangle {tuple(self[:4])} lies far outside '{sheet}'")

    def apply(self, sheet: PIL.Image.Image) -> PIL.Image.Image:
        across, down = (self.height, self.width) if self.rotated else (self.width, self.height)
        piece = sheet.crop((self.x, self.y, self.x + across, self.y + down))
        if self.rotated:
            piece = piece.transpose(PIL.Image.Transpose.ROTATE_90)
        frame = -self.left, -self.top, self.full_width - self.left, self.full_height - self.top
        return _cropped(piece, frame)

    def within(self, area: Area) -> "Cut":
        """Return the cut that gives one area of this frame."""
        left, top, right, bottom = area
        x, y = max(left - self.left, 0), max(top - self.top, 0)
        width = max(min(right - self.left, self.width) - x, 0)
        height = max(min(bottom - self.top, self.height) - y, 0)
        across, down = (self.height - y - height, x) if self.rotated else (x, y)
        return Cut(
            self.x + across, self.y + down, width, height, self.rotated, self.left + x - left,
            self.top + y - top, right - left, bottom - top,
        )  # fmt: skip


def strips(area: Area) -> Iterator[Area]:
    """Divide an area into rows that are small enough to be copied freely."""
    left, top, right, bottom = area
    step = max(_STRIP_PIXELS // max(right - left, 1), 1)
    return ((left, y, right, min(y + step, bottom)) for y in range(top, bottom, step))


def assembled(size: Pair, draw: Callable[[Area], PIL.Image.Image]) -> PIL.Image.Image:
    """Make RGBA pixels a strip at a time, so that no step of `draw` copies them all."""
    width, height = map(int, size)
    pixels = PIL.Image.new("RGBA", (width, height))
    for area in strips((0, 0, width, height)):
        pixels.paste(_as_rgba(draw(area)), area[:2])
    return pixels


def _as_rgba(pixels: PIL.Image.Image) -> PIL.Image.Image:
    if pixels.mode.startswith("I;16"):  # Pillow would clip these to white, not scale them
        pixels = pixels.point(lambda value: value / 257)
    return pixels if pixels.mode == "RGBA" else pixels.convert("RGBA")


def _cropped(pixels: PIL.Image.Image, area: Area) -> PIL.Image.Image:
    return pixels if area == (0, 0, *pixels.size) else pixels.crop(area)


class Image:
    """A picture that any number of sprites can show."""

    name: str
    size: Size
    _own_pixels: PIL.Image.Image | None = None  # a part has none, and is cut out when uploaded
    _crops: "Recent[Image] | None" = None
    _whole: "Image | None" = None  # what this is a part of
    _cut: Cut | None = None
    _sharp: bool | None = None
    _is_asset = False  # so its name will find it again
    #: For a part that reaches past the edge: across and down, whether the picture repeats there or
    #: its last pixel does. With None there is nothing.
    _repeats: tuple[bool, bool] | None = None

    def __init__(self, pixels: PIL.Image.Image, name: str = "") -> None:
        """Copy a Pillow image."""
        if not isinstance(pixels, PIL.Image.Image):
            raise TypeError(f"Image takes a Pillow image, got {pixels!r}; use load_image(name)")
        self._begin(pixels.size, name)
        self._own_pixels = assembled(pixels.size, lambda area: _cropped(pixels, area))

    @staticmethod
    def _drawn_by(size: Pair, draw: Callable[[Area], PIL.Image.Image], name: str) -> "Image":
        """Make an image from a function that returns any area of it."""
        image = Image.__new__(Image)
        image._begin((int(size[0]), int(size[1])), name)
        image._own_pixels = assembled(size, draw)
        return image

    def _begin(self, size: tuple[int, int], name: str) -> None:
        _check_size(size, name)
        self._receipt = charge("pixels", max(size[0] * size[1], 16384))
        self.name, self.size, self._id = name, Size(*size), _next_id()
        images_by_id[self._id] = self

    def __repr__(self) -> str:
        return f"<Image {self.name!r} {self.size.width}x{self.size.height}>"

    @property
    def pixel_art(self) -> bool | None:
        """Whether pixels stay sharp squares when scaled.

        With None, a part is as the image that it was cut from, and that is as the Director says.
        """
        return self._sharp

    @pixel_art.setter
    def pixel_art(self, sharp: bool | None) -> None:
        self._sharp = sharp
        for atlas in atlases:
            atlas.look_again()

    def crop(self, rect: Pair) -> "Image":
        """Return the part at (x, y, width, height), measured in pixels from the top left."""
        if len(rect) != 4 or not all(map(math.isfinite, rect)) or min(rect[2:]) < 0:
            raise AssetError(f"{rect!r} is not an (x, y, width, height) within {self!r}")
        return self._part(Cut.plain(*map(round, rect)))

    @property
    def _design_size(self) -> Size:
        if (scale := content_scale()) == 1:
            return self.size
        return Size(self.size.width / scale, self.size.height / scale)

    def _crop_in_design(self, rect: Pair) -> "Image":
        return self._clamped().crop([number * content_scale() for number in rect])

    def _clamped(self) -> "Image":
        """Have the edge go on outwards, as that of a cocos2d-x texture does, unless it repeats."""
        self._repeats = self._repeats or (False, False)
        return self

    def grid(self, frame_size: Pair, *, margin: int = 0, spacing: int = 0) -> list["Image"]:
        """Return the frames of a regular sheet, row by row from the top left.

        `margin` is the border around them all, and `spacing` the gap between two.
        """
        width, height = map(int, frame_size)
        if min(width, height) < 1 or min(margin, spacing) < 0:
            raise AssetError(f"frames of {width}x{height}, {spacing} apart, do not make a grid")
        xs = range(margin, int(self.size.width) - width + 1, width + spacing)
        ys = range(margin, int(self.size.height) - height + 1, height + spacing)
        if not 0 < len(xs) * len(ys) <= MAX_FRAMES:
            raise AssetError(
                f"{self!r} holds {len(xs) * len(ys):,} frames of {width}x{height}, and a grid "
                f"has from 1 to {MAX_FRAMES:,}; check the frame size"
            )
        return [self._part(Cut.plain(x, y, width, height)) for y in ys for x in xs]

    @property
    def _pixels(self) -> PIL.Image.Image:
        if self._own_pixels is not None:
            return self._own_pixels
        return assembled(self.size, self._pixels_in)

    def _pixels_in(self, area: Area) -> PIL.Image.Image:
        """Return some of the pixels, to read only. Beyond the image they are clear."""
        if self._own_pixels is not None:
            return _cropped(self._own_pixels, area)
        assert self._cut is not None and self._whole is not None
        cut, pixels = self._cut.within(area), self._whole._pixels
        inside = 0 <= cut.x <= pixels.width - cut.width and 0 <= cut.y <= pixels.height - cut.height
        if self._whole._repeats and not (inside or cut.rotated or 0 in cut[2:4] + pixels.size):
            spans = zip(cut[:2], cut[2:4], pixels.size, self._whole._repeats, strict=True)
            xs, ys = (_continued(*span) for span in spans)
            rows, order = np.unique(ys, return_inverse=True)
            lines = (pixels.crop((0, y, pixels.width, y + 1)) for y in rows.tolist())
            continued = np.stack([np.asarray(line)[0, xs] for line in lines])[order]
            cut, pixels = cut._replace(x=0, y=0), PIL.Image.fromarray(continued)
        return cut.apply(pixels)

    def _area_of_cut(self, cut: Cut, area: Area) -> PIL.Image.Image:
        part = cut.within(area)
        across, down = (part.height, part.width) if part.rotated else (part.width, part.height)
        piece = self._pixels_in((part.x, part.y, part.x + across, part.y + down))
        return part._replace(x=0, y=0).apply(piece)

    def _repeat(self, across: bool, down: bool) -> None:
        self._repeats = across, down

    def _is_sharp(self, by_default: bool) -> bool:
        sharp = self._whole._sharp if self._sharp is None and self._whole else self._sharp
        return by_default if sharp is None else bool(sharp)

    def _part(self, cut: Cut) -> "Image":
        if cut == Cut.plain(0, 0, *map(int, self.size)):
            return self
        # All frames of a sheet stay ready, but a rectangle that keeps changing cannot pile up.
        self._crops = self._crops or Recent(4 * self.size.width * self.size.height + 65536)
        if (part := self._crops.get(cut)) is None:
            cut.check(self.name)
            part = Image.__new__(Image)
            part._begin((cut.full_width, cut.full_height), self.name)
            part._whole, part._cut = self._whole or self, cut
            if self._cut is not None:  # a part of a part
                part._own_pixels = assembled(part.size, partial(self._area_of_cut, cut))
                part._sharp = self._sharp
                part._cut = cut._replace(x=self._cut.x + cut.x, y=self._cut.y + cut.y)
            self._crops.put(cut, part, cut.width * cut.height)
        return part


def _continued(start: int, length: int, side: int, repeats: bool) -> NDArray[np.intp]:
    """Return the row or column that shows at each place of a span that may pass the edges."""
    places = np.arange(start, start + length)
    return places % side if repeats else places.clip(0, side - 1)


def read_image(path: Path | BinaryIO, name: str, embedded: bool = False) -> Image:
    """Decode a file by its content, whatever its extension says."""
    # Particle editors embed TIFF, whose many codecs are not for a mod's files.
    formats = (*_FORMATS, "TIFF") if embedded and current_account.get() is None else _FORMATS
    try:
        with PIL.Image.open(path, formats=formats) as pixels:
            _check_size(pixels.size, name)
            charge("pixels", pixels.width * pixels.height)  # refuses before it is decoded
            PIL.ImageOps.exif_transpose(pixels, in_place=True)
            image = Image(pixels, name)
            image._is_asset = not embedded
            return image
    except PIL.UnidentifiedImageError:
        raise AssetError(f"'{name}' is not an image, or is damaged; save it as PNG") from None
    except (OSError, SyntaxError, ValueError, PIL.Image.DecompressionBombError) as error:
        raise AssetError(f"cannot read the image '{name}': {error}") from None


def _check_size(size: tuple[int, int], name: str) -> None:
    if max(size) > MAX_IMAGE_SIDE or size[0] * size[1] > MAX_IMAGE_AREA:
        raise AssetError(
            f"the image '{name}' is {size[0]}x{size[1]}, and the most is {MAX_IMAGE_SIDE} pixels "
            "a side and the area of 8192x8192; scale it down or cut it up"
        )


PLAIN_WHITE = Image(PIL.Image.new("RGBA", (1, 1), "white"), "white")
