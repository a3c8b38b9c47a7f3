"""Fonts whose glyphs are parts of images: BMFont, and character maps."""

import logging
import math
import os
from collections.abc import Callable, Mapping
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np
import PIL.Image

from lunarcade.assets.fonts import (
    BLANK,
    CACHED_PIXELS,
    ZERO_WIDTH_SPACE,
    Effect,
    Font,
    Glyph,
    glyph_of,
)
from lunarcade.assets.images import Image
from lunarcade.assets.typefaces import Mask
from lunarcade.core.accounts import charge
from lunarcade.core.context import content_scale
from lunarcade.core.errors import AssetError
from lunarcade.core.geometry import Pair

log = logging.getLogger("lunarcade")


class CharMap(NamedTuple):
    """A font that is a grid of equal cells in an image, read in rows from the top left.

    `characters` lists those of the cells. A single one is the first, and the rest follow in
    Unicode's order.
    """

    image: Image | str | os.PathLike[str]
    cell_size: Pair
    characters: str = " "


class Cell(NamedTuple):
    """Where a character is on a page and how it is set, in pixels with y down."""

    x: int
    y: int
    width: int
    height: int
    xoffset: int
    yoffset: int  # from the top of the line
    xadvance: int
    page: int


class Metrics(NamedTuple):
    """In pixels."""

    size: int
    line_height: int
    base: int
    longest_side: int
    kerning: Mapping[tuple[str, str], int]


class BitmapFont(Font):
    """A character that it lacks is left out."""

    def __init__(
        self,
        name: str,
        metrics: Metrics,
        pages: Mapping[int, Image],
        cell_of: Callable[[str], Cell | None],
    ) -> None:
        super().__init__()
        self._name, self._metrics, self._pages, self._cell_of = name, metrics, pages, cell_of
        self.size = metrics.size
        self.ascent, self.line_height = metrics.base / self.size, metrics.line_height / self.size
        self.extent = max(1, metrics.longest_side / self.size)
        self._warns = True
        # Glyphs are cut out while a frame is drawn, when nobody is there to be charged.
        area = sum(math.prod(page.size) for page in pages.values())
        self._receipts = [charge("pixels", min(max(area, 65536), CACHED_PIXELS))]

    @property
    def own_size(self) -> float:
        return self.size / content_scale()

    def shifted(self, x: int, y: int) -> "BitmapFont":
        """Return the font for when its page lies at an offset within a larger image."""

        def cell_of(character: str) -> Cell | None:
            cell = self._cell_of(character)
            return cell and cell._replace(x=cell.x + x, y=cell.y + y)

        font = BitmapFont(self._name, self._metrics, self._pages, cell_of)
        font._warns = False
        return font

    def _advance(self, character: str, following: str) -> float:
        if cell := self._cell_of(character):
            return (
                cell.xadvance + self._metrics.kerning.get((character, following), 0)
            ) / self.size
        if self._warns and not character.isspace() and character != ZERO_WIDTH_SPACE:
            self._warns = False
            log.warning(
                "the font '%s' has no '%s'; what it lacks is left out", self._name, character
            )
        return 0

    def _picture(self, character: str) -> tuple[Image, int, int] | None:
        """Return a character's image, and its bottom left from the pen on the baseline."""
        cell = self._cell_of(character)
        if cell is None or not cell.width or not cell.height:
            return None
        page = self._pages[cell.page]
        if not (0 <= cell.x < page.size.width and 0 <= cell.y < page.size.height):
            return None
        return page.crop(cell[:4]), cell.xoffset, self._metrics.base - cell.yoffset - cell.height

    def _glyph(self, character: str, pixels: float, effect: Effect | None) -> Glyph:
        if effect is not None:
            return super()._glyph(character, pixels, effect)
        if (picture := self._picture(character)) is None:
            return BLANK
        image, left, bottom = picture
        return glyph_of(image, *(pixels / self.size * n for n in (left, bottom, *image.size)))

    def _mask(self, character: str, pixels: float, stroke: float) -> Mask | None:
        if (picture := self._picture(character)) is None:
            return None
        (image, left, bottom), scale = picture, pixels / self.size
        width, height = (max(1, round(side * scale)) for side in image.size)
        alpha = image._pixels.getchannel("A").resize((width, height), PIL.Image.Resampling.BILINEAR)
        radius = math.ceil(stroke - 0.25)
        margin = radius + 1
        return Mask(_thickened(alpha, radius), left * scale - margin, bottom * scale - margin)


def _thickened(alpha: PIL.Image.Image, radius: int) -> PIL.Image.Image:
    """Spread each pixel over a disc. The result has a clear margin of one pixel beyond that."""
    source = np.pad(np.asarray(alpha), radius + 1)
    wide, result, reached = source.copy(), source.copy(), 0
    for rise in range(radius, -1, -1):  # the disc's rows, from the narrowest
        while (reached + 1) ** 2 + rise**2 <= (radius + 0.5) ** 2:
            reached += 1
            for run in -reached, reached:
                np.maximum(wide, np.roll(source, run, axis=1), out=wide)
        for step in -rise, rise:
            np.maximum(result, np.roll(wide, step, axis=0), out=result)
    return PIL.Image.fromarray(result)


class GridFont(BitmapFont):
    """A character that it lacks is an empty cell."""

    def __init__(self, image: Image, width: int, height: int, characters: str) -> None:
        columns, rows = int(image.size.width // width), int(image.size.height // height)

        def cell_of(character: str) -> Cell:
            single = len(characters) == 1
            index = ord(character) - ord(characters) if single else characters.find(character)
            if not 0 <= index < columns * rows:
                return Cell(0, 0, 0, 0, 0, 0, width * (character != ZERO_WIDTH_SPACE), 0)
            row, column = divmod(index, columns)
            return Cell(column * width, row * height, width, height, 0, 0, width, 0)

        metrics = Metrics(height, height, height, max(width, height), {})
        super().__init__(image.name, metrics, {0: image}, cell_of)


_grid_fonts: WeakValueDictionary[tuple[int, int, int, str], GridFont] = WeakValueDictionary()


def grid_font(image: Image, cell_size: Pair, characters: str) -> GridFont:
    if not isinstance(characters, str) or not characters:
        raise TypeError(f"a character map's characters are a str such as '0', got {characters!r}")
    width, height = cell_size
    if not (1 <= width <= image.size.width and 1 <= height <= image.size.height):
        raise AssetError(f"the character map {image!r} has no room for cells of {width}x{height}")
    key = image._id, int(width), int(height), characters
    if (font := _grid_fonts.get(key)) is None:
        font = _grid_fonts[key] = GridFont(image, *key[1:])
    return font
