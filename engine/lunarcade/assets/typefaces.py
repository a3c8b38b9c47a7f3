"""Measure and rasterise one TrueType or OpenType face with FreeType, through Pillow.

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

from lunarcade.core.errors import AssetError

_MEASURING_SIZE = 2048
_IN_NO_FONT = "\U0010ffff"  # U+FFFF, which ends a table of characters, has a glyph in some fonts


class Mask(NamedTuple):
    """A glyph's coverage, and its bottom left in pixels from the pen on the baseline."""

    coverage: PIL.Image.Image
    left: float
    bottom: float


def open_face(source: Path | bytes, pixels: float, index: int = 0) -> PIL.ImageFont.FreeTypeFont:
    # The basic layout gives the same widths whether or not a shaping library is installed.
    layout = PIL.ImageFont.Layout.BASIC
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    return PIL.ImageFont.FreeTypeFont(file, pixels, index, layout_engine=layout)


def style_of(name: str) -> tuple[bool, bool]:
    """Return whether a name such as "Arial Bold Oblique" says bold, and whether italic."""
    name = name.lower()
    return "bold" in name, "italic" in name or "oblique" in name


class Typeface:
    """One face at no particular size. Lengths are in ems."""

    def __init__(self, source: Path | bytes, name: str, index: int = 0) -> None:
        self._sized = lru_cache(maxsize=16)(lambda pixels: open_face(source, pixels, index))
        try:
            face = self._measuring = open_face(source, _MEASURING_SIZE, index)
            face.getlength(string.printable)  # finds most damage now, and not in a frame
            self._missing_box = face.getbbox(_IN_NO_FONT)
        except OSError:
            raise AssetError(
                f"'{name}' is not a TrueType or OpenType font, or is damaged"
            ) from None
        ascent, descent = face.getmetrics()
        self.ascent = ascent / _MEASURING_SIZE
        self.line_height = (ascent + descent) / _MEASURING_SIZE
        family, style = (part or "" for part in face.getname())
        self.name = f"{family} {style}"
        self.bold, self.italic = style_of(style)

    def has(self, character: str) -> bool:
        """Whether the character has a glyph other than the one that stands for all missing ones."""
        # FreeType is asked, and not fontTools, since the file may be a mod's.
        try:
            box = self._measuring.getbbox(character)
            return box != self._missing_box or self._print(character) != self._print(_IN_NO_FONT)
        except OSError:
            return False

    def _print(self, character: str) -> bytes | None:
        mask = self.mask(character, 32, 0)
        return mask and mask.coverage.tobytes()

    def advance(self, character: str, following: str) -> float:
        """Return how far a character moves the pen, with its kerning if another follows."""
        length = self._measuring.getlength
        try:
            alone = length(character)
            # Pillow's basic layout adds whole pixels of kerning to a length in sixty-fourths.
            kerning = 64 * (length(character + following) - alone - length(following))
        except OSError:  # a damaged outline, which is not drawn either
            return 0
        return (alone + kerning) / _MEASURING_SIZE

    def mask(self, character: str, pixels: float, stroke: float) -> Mask | None:
        """Draw a character at so many pixels to the em, `stroke` pixels thicker all round."""
        try:
            face = self._sized(pixels)
            left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
            if not (0 < right - left <= 4 * pixels + 2 and 0 < bottom - top <= 4 * pixels + 2):
                return None
            # A clear margin lets the edges fade out when the glyph is scaled or turned.
            margin = 1 + math.ceil(stroke)
            coverage = PIL.Image.new("L", (right - left + 2 * margin, bottom - top + 2 * margin))
            pen = margin - left, margin - top
            draw = PIL.ImageDraw.Draw(coverage)
            draw.text(pen, character, 255, face, anchor="ls")
            if stroke:
                draw.text(pen, character, 255, face, anchor="ls", stroke_width=stroke)
        except OSError:  # a damaged outline, met in the middle of drawing a frame
            return None
        if (ink := coverage.getbbox()) is None:
            return None
        # The box above takes in the side bearings and the baseline, and clear pixels cost time too.
        box = ink[0] - 1, ink[1] - 1, ink[2] + 1, ink[3] + 1
        return Mask(coverage.crop(box), box[0] - pen[0], pen[1] - box[3])
