"""What a label asks of any font, and the fonts that are made of outlines."""

import math
import struct
from abc import ABC, abstractmethod
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
import PIL.Image
import PIL.ImageFilter
import PIL.ImageOps

from lunarcade.assets import system_fonts
from lunarcade.assets.files import arcade_resources, folded
from lunarcade.assets.images import PLAIN_WHITE, Image
from lunarcade.assets.recent import Recent
from lunarcade.assets.typefaces import Mask, Typeface, style_of

#: Larger text is drawn by magnifying glyphs of this many pixels.
MAX_RASTER_SIZE = 512
#: How many pixels of glyphs a font keeps ready.
CACHED_PIXELS = 2 << 20
#: The run over the rise of a slanted stem.
SLANT = 0.2
#: What makes a face bold that has no bold of its own: each stem grows by this on either side.
_EMBOLDEN = 0.02
ZERO_WIDTH_SPACE = "\u200b"

# Liberation has the widths of these, so they need no search and are the same on every machine.
_BUNDLED_FAMILIES = {
    "", "arial", "arialmt", "helvetica", "times", "timesnewroman", "courier", "couriernew",
    "liberationsans", "liberationserif", "liberationmono", "sans", "sansserif", "serif", "mono",
    "monospace",
}  # fmt: skip


#: The corners are each x + yj, in pixels from the pen on the baseline.
GLYPH_RECORD = np.dtype([("corners", complex, 4), ("id", np.int64)])


class Glyph(NamedTuple):
    image: Image
    record: bytes  # one GLYPH_RECORD, so that a text's can be joined into an array


def glyph_of(image: Image, left: float, bottom: float, width: float, height: float) -> Glyph:
    right, top = left + width, bottom + height
    corners = left, bottom, right, bottom, left, top, right, top
    return Glyph(image, struct.pack("=8dq", *corners, image._id))


BLANK = glyph_of(PLAIN_WHITE, 0, 0, 0, 0)


def _area(glyph: Glyph) -> int:
    return max(int(math.prod(glyph.image.size)), 256)


class Effect(NamedTuple):
    """How far a glyph's white silhouette is thickened, and then how far it is blurred."""

    stroke: float = 0
    blur: float = 0


class Font(ABC):
    """Characters at no particular size. Lengths are in ems."""

    ascent: float
    line_height: float
    size: float = 24  # in design units, for a label that gives none
    extent: float = 1  # about the longest side of a glyph

    @property
    def own_size(self) -> float:
        return self.size

    def __init__(self) -> None:
        #: How far a character moves the pen, before another or before "".
        self.advance = lru_cache(maxsize=16384)(self._advance)
        self._sheets: Recent[tuple[dict[str, Glyph], int]] = Recent(CACHED_PIXELS)
        #: What labels have worked out for this font, which goes when the font does.
        self.label_styles: dict[object, Any] = {}

    def styled(self, bold: bool, italic: bool) -> "Font":
        """Return the font in bold or italic, as far as it has those."""
        return self

    def glyphs(self, text: str, pixels: float, effect: Effect | None = None) -> list[Glyph]:
        """Return a glyph per character, at so many pixels to the em. `effect` is in pixels."""
        sheet, area = self._sheets.get((pixels, effect)) or ({}, 0)
        try:
            return list(map(sheet.__getitem__, text))
        except KeyError:
            pass
        if area > CACHED_PIXELS:
            sheet = {character: sheet[character] for character in text if character in sheet}
            area = sum(map(_area, sheet.values()))
        for character in dict.fromkeys(text):
            if character not in sheet:
                blank = character.isspace() or character == ZERO_WIDTH_SPACE
                sheet[character] = BLANK if blank else self._glyph(character, pixels, effect)
                area += _area(sheet[character])
        self._sheets.put((pixels, effect), (sheet, area), area)
        return list(map(sheet.__getitem__, text))

    def _glyph(self, character: str, pixels: float, effect: Effect | None) -> Glyph:
        stroke, blur = effect or Effect()
        if (mask := self._mask(character, pixels, stroke)) is None:
            return BLANK
        coverage, margin = mask.coverage, math.ceil(1.5 * blur)
        if blur:
            coverage = PIL.ImageOps.expand(coverage, margin)
            coverage = coverage.filter(PIL.ImageFilter.GaussianBlur(blur / 2))
        white = PIL.Image.new("RGBA", coverage.size, "white")
        white.putalpha(coverage)
        image = Image(white, character)
        return glyph_of(image, mask.left - margin, mask.bottom - margin, *coverage.size)

    @abstractmethod
    def _advance(self, character: str, following: str) -> float: ...

    @abstractmethod
    def _mask(self, character: str, pixels: float, stroke: float) -> Mask | None: ...


class VectorFont(Font):
    """A typeface, which takes the characters that it lacks from others."""

    def __init__(
        self, face: Typeface, bold: bool = False, italic: bool = False, family: str | None = None
    ) -> None:
        super().__init__()
        self._face, self.family = face, family
        self._bold, self._italic = bold or face.bold, italic or face.italic
        self.ascent, self.line_height = face.ascent, face.line_height
        self._face_of = lru_cache(maxsize=16384)(self._find_face)
        self._styles: dict[tuple[bool, bool], Font] = {}

    def styled(self, bold: bool, italic: bool) -> Font:
        style = bold or self._bold, italic or self._italic
        if style == (self._bold, self._italic):
            return self
        if self.family is not None:
            return font_for_family(self.family, *style)
        if style not in self._styles:
            self._styles[style] = VectorFont(self._face, *style)
        return self._styles[style]

    def _find_face(self, character: str) -> Typeface:
        if character.isspace() or self._face.has(character):
            return self._face
        if (bundled := _liberation("Sans", self._bold, self._italic)).has(character):
            return bundled
        return system_fonts.system_fonts().fallback(character) or self._face

    def _growth(self, face: Typeface) -> float:
        return _EMBOLDEN if self._bold and not face.bold else 0

    def _advance(self, character: str, following: str) -> float:
        if character == ZERO_WIDTH_SPACE:
            return 0
        face = self._face_of(character)
        if character.isspace() and not face.has(character):
            return 1 if character == "\u3000" else face.advance(" ", "")
        if following in ("", ZERO_WIDTH_SPACE) or self._face_of(following) is not face:
            following = ""
        advance = face.advance(character, following)
        return advance and advance + 2 * self._growth(face)

    def _mask(self, character: str, pixels: float, stroke: float) -> Mask | None:
        face = self._face_of(character)
        growth = self._growth(face) * pixels
        if (mask := face.mask(character, pixels, stroke + growth)) is None:
            return None
        mask = mask._replace(left=mask.left + round(growth))
        return _slanted(mask) if self._italic and not face.italic else mask


def _slanted(mask: Mask) -> Mask:
    width, height = mask.coverage.size
    left = math.floor(mask.left + SLANT * mask.bottom)
    shear = 1, SLANT, left - mask.left - SLANT * (mask.bottom + height), 0, 1, 0
    size = width + math.ceil(SLANT * height) + 1, height
    coverage = mask.coverage.transform(
        size, PIL.Image.Transform.AFFINE, shear, PIL.Image.Resampling.BILINEAR
    )
    return Mask(coverage, left, mask.bottom)


def font_for_family(name: str, bold: bool = False, italic: bool = False) -> Font:
    """Return the installed font with a name such as Verdana Bold, or else the nearest bundled."""
    named_bold, named_italic, is_bundled, nearest = _read_family(name)
    bold, italic = bold or named_bold, italic or named_italic
    if not is_bundled and (face := _find(system_fonts.system_fonts(), name, bold, italic)):
        return _installed_font(face, bold, italic)
    return _bundled_font(nearest, bold, italic)


_find = lru_cache(maxsize=256)(system_fonts.SystemFonts.find)


@lru_cache(maxsize=256)
def _read_family(name: str) -> tuple[bool, bool, bool, str]:
    """Return whether a name says bold and italic, if it is bundled, and the nearest that is."""
    words, nearest = folded(name), "Sans"
    if any(word in words for word in ("mono", "courier", "consol", "menlo")):
        nearest = "Mono"
    elif "sans" not in words and any(word in words for word in ("serif", "times", "georgia")):
        nearest = "Serif"
    return *style_of(name), system_fonts.family_key(name) in _BUNDLED_FAMILIES, nearest


@cache
def _installed_font(face: Typeface, bold: bool, italic: bool) -> Font:
    return VectorFont(face, bold, italic, face.name)


@cache
def _bundled_font(family: str, bold: bool, italic: bool) -> Font:
    return VectorFont(_liberation(family, bold, italic), family=f"Liberation {family}")


@cache
def _liberation(family: str, bold: bool, italic: bool) -> Typeface:
    name = f"Liberation_{family}_{'Bold' * bold + 'Italic' * italic or 'Regular'}.ttf"
    return Typeface(arcade_resources() / "system/fonts/ttf/Liberation" / name, name)
