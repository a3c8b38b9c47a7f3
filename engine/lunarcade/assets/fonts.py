"""Measure and rasterise glyphs with FreeType, through Pillow.

Measurements are taken once at a large size and scaled. So they need no GL, and a label has the
same size in every window, while its glyphs are drawn at the window's own resolution.
"""

import io
import math
import string
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import PIL.Image
import PIL.ImageDraw
import PIL.ImageFont

from lunarcade.assets.files import arcade_resources, folded, read_bytes
from lunarcade.assets.images import Image
from lunarcade.assets.recent import Recent
from lunarcade.core.errors import AssetError

_MEASURING_SIZE = 2048
#: Larger text is drawn by magnifying glyphs of this many pixels.
MAX_RASTER_SIZE = 512


class Glyph(NamedTuple):
    """A white image, and its bottom left in pixels from the pen on the baseline."""

    image: Image
    left: int
    bottom: int


class Font:
    """A typeface at no particular size. Lengths are in ems."""

    def __init__(self, path: Path, name: str) -> None:
        self._data = read_bytes(path, f"the font '{name}'")
        try:
            self._measuring = self._face(_MEASURING_SIZE)
            self._measuring.getlength(string.printable)  # finds most damage now, and not in a frame
        except OSError:
            raise AssetError(
                f"'{name}' is not a TrueType or OpenType font, or is damaged"
            ) from None
        ascent, descent = self._measuring.getmetrics()
        self.ascent = ascent / _MEASURING_SIZE
        self.line_height = (ascent + descent) / _MEASURING_SIZE
        self.advance = lru_cache(maxsize=16384)(self._advance)
        self._glyphs: Recent[Glyph] = Recent(2 << 20)
        self._sized = lru_cache(maxsize=16)(self._face)

    def _face(self, pixels: float) -> PIL.ImageFont.FreeTypeFont:
        # The basic layout gives the same widths whether or not a shaping library is installed.
        layout = PIL.ImageFont.Layout.BASIC
        return PIL.ImageFont.truetype(io.BytesIO(self._data), pixels, layout_engine=layout)

    def _advance(self, pair: str) -> float:
        """Return how far the first of one or two characters moves the pen, with kerning."""
        length = self._measuring.getlength
        try:
            alone = length(pair[0])
            # Pillow's basic layout adds whole pixels of kerning to a length in sixty-fourths.
            kerning = 64 * (length(pair) - alone - length(pair[1:]))
        except OSError:  # a damaged outline, which is not drawn either
            return 0
        return (alone + kerning) / _MEASURING_SIZE

    def glyph(self, character: str, pixels: float) -> Glyph | None:
        """Return a character at a size in pixels, or None if there is nothing to draw."""
        if (glyph := self._glyphs.get((character, pixels))) is None and not character.isspace():
            try:
                glyph = self._draw(character, pixels)
            except OSError:  # a damaged outline, met in the middle of drawing a frame
                return None
            if glyph is not None:
                self._glyphs.put((character, pixels), glyph, math.prod(glyph.image.size))
        return glyph

    def _draw(self, character: str, pixels: float) -> Glyph | None:
        face = self._sized(pixels)
        left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
        if not (0 < right - left <= 4 * pixels + 2 and 0 < bottom - top <= 4 * pixels + 2):
            return None
        # A clear margin lets the edges fade out when the glyph is scaled or turned.
        mask = PIL.Image.new("L", (right - left + 2, bottom - top + 2))
        PIL.ImageDraw.Draw(mask).text((1 - left, 1 - top), character, 255, face, anchor="ls")
        white = PIL.Image.new("RGBA", mask.size, "white")
        white.putalpha(mask)
        return Glyph(Image(white, character), left - 1, -bottom - 1)


def font_for_family(name: str) -> Font:
    """Return the Liberation face nearest to a family name, such as Arial or Courier New Bold."""
    words = folded(name)
    if any(word in words for word in ("mono", "courier", "consol", "menlo")):
        family = "Mono"
    elif "sans" not in words and any(word in words for word in ("serif", "times", "georgia")):
        family = "Serif"
    else:
        family = "Sans"
    style = "Bold" * ("bold" in words) + "Italic" * ("italic" in words or "oblique" in words)
    return _liberation(f"Liberation_{family}_{style or 'Regular'}.ttf")


@lru_cache
def _liberation(file_name: str) -> Font:
    return Font(arcade_resources() / "system/fonts/ttf/Liberation" / file_name, file_name)
