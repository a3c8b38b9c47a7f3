"""Text. It is measured without GL, and drawn as one quad per glyph in the same batch as sprites."""

from enum import IntEnum
from typing import Any

import numpy as np

from lunarcade.assets.fonts import MAX_RASTER_SIZE
from lunarcade.assets.library import AssetName, current_assets
from lunarcade.core import table
from lunarcade.core.accounts import charge
from lunarcade.core.geometry import WHITE, Pair, Size
from lunarcade.drawing.drawn import Drawn, Quads
from lunarcade.nodes.text_layout import Line, lay_out, shown_indices

DEFAULT_FONT = "Liberation Sans"
MAX_TEXT_LENGTH = 100_000
MAX_FONT_SIZE = 10_000
_WHOLE = np.array([(0.0, 0), (1, 0), (0, 1), (1, 1)])


class Align(IntEnum):
    LEFT = 0
    CENTER = 1
    RIGHT = 2


class VerticalAlign(IntEnum):
    TOP = 0
    CENTER = 1
    BOTTOM = 2


class Label(Drawn):
    """Text, centred on its position. Its `content_size` follows the text.

    `font` is a .ttf or .otf among the assets, or a family name such as "Arial".
    """

    def __init__(
        self,
        text: str = "",
        font_size: float = 24,
        font: AssetName = DEFAULT_FONT,
        *,
        color: Pair = WHITE,
        align: Align = Align.LEFT,
        vertical_align: VerticalAlign = VerticalAlign.TOP,
        dimensions: Pair = (0, 0),
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(position=position, name=name)
        self.anchor, self.color = (0.5, 0.5), color
        self._label_text, self._label_size = _checked_text(text), _checked_size(font_size)
        self._label_font, self._label_face = font, current_assets().font(font)
        self._label_align, self._label_vertical = Align(align), VerticalAlign(vertical_align)
        self._label_box = Size(*dimensions)
        self._label_tint = 1.0, 1.0, 1.0, 1.0
        self._lay_out()

    def _change(self, attribute: str, value: Any) -> None:
        if getattr(self, attribute) != value:
            setattr(self, attribute, value)
            self._lay_out()

    @property
    def text(self) -> str:
        return self._label_text

    @text.setter
    def text(self, text: str) -> None:
        self._change("_label_text", _checked_text(text))

    @property
    def font_size(self) -> float:
        """The height of an em, in design units."""
        return self._label_size

    @font_size.setter
    def font_size(self, size: float) -> None:
        self._change("_label_size", _checked_size(size))

    @property
    def font(self) -> AssetName:
        return self._label_font

    @font.setter
    def font(self, font: AssetName) -> None:
        self._change("_label_face", current_assets().font(font))
        self._label_font = font

    @property
    def align(self) -> Align:
        """How lines sit across the label's width."""
        return self._label_align

    @align.setter
    def align(self, align: Align) -> None:
        self._change("_label_align", Align(align))

    @property
    def vertical_align(self) -> VerticalAlign:
        """How the lines sit in a fixed height."""
        return self._label_vertical

    @vertical_align.setter
    def vertical_align(self, align: VerticalAlign) -> None:
        self._change("_label_vertical", VerticalAlign(align))

    @property
    def dimensions(self) -> Size:
        """A fixed width, at which lines wrap, and a fixed height. 0 lets a side fit the text."""
        return self._label_box

    @dimensions.setter
    def dimensions(self, size: Pair) -> None:
        self._change("_label_box", Size(*size))

    def _lay_out(self) -> None:
        em, (width, height) = self._label_size, self._label_box
        self._text_receipt: object = None
        self._label_lines: list[Line] = []  # all that is drawn, should the charge be refused
        self._text_receipt = charge("text", len(self._label_text) * max(em, 16) ** 2)
        lines = self._label_lines = lay_out(self._label_text, self._label_face, width / em)
        if not width > 0:
            width = em * max(line.width for line in lines)
        if not height > 0:
            height = em * self._label_face.line_height * len(lines) if self._label_text else 0
        self._label_area = Size(width, height)
        self._write_pair(table.SIZE, self._label_area)
        self._label_quads: tuple[float, Quads] | None = None
        self._show_image(table.MANY_QUADS)

    def _caret_offsets(self) -> list[float]:
        """Return the x of each of the len(text) + 1 boundaries in a label of one line."""
        line, em = self._label_lines[0], self._label_size
        indent = (self._label_area.width - line.width * em) * self._label_align / 2
        last = len(line.text)
        return [indent + em * line.pens[min(i, last)] for i in shown_indices(self._label_text)]

    def _quads(self, density: float) -> Quads:
        """Return the glyphs, placed on whole pixels at `density` pixels per design unit."""
        if self._label_quads is None or self._label_quads[0] != density:
            self._label_quads = density, self._place_glyphs(density)
        return self._label_quads[1]

    def _place_glyphs(self, density: float) -> Quads:
        font, em, (width, height) = self._label_face, self._label_size, self._label_area
        pixels = min(max(em * density, 1), MAX_RASTER_SIZE)  # per em
        spare = height / em - font.line_height * len(self._label_lines)
        baseline = height / em - spare * self._label_vertical / 2 - font.ascent
        rects, images = [], []
        for line in self._label_lines:
            indent = (width / em - line.width) * self._label_align / 2
            for character, pen in zip(line.text, line.pens, strict=False):
                if glyph := font.glyph(character, pixels):
                    x, y = round((indent + pen) * pixels, 0), round(baseline * pixels, 0)
                    rects.append((x + glyph.left, y + glyph.bottom, *glyph.image.size))
                    images.append(glyph.image)
            baseline -= font.line_height
        ids = np.array([image._id for image in images], dtype=np.int64)
        boxes = np.array(rects).reshape(-1, 1, 4) * (em / pixels)
        parts = np.broadcast_to(_WHOLE, (len(ids), 4, 2))
        return Quads(
            boxes[..., :2] + boxes[..., 2:] * parts, parts, ids, images, self._label_tint, True
        )


def _checked_text(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"a label's text is a str, got {text!r}; use str() or an f-string")
    if len(text) > MAX_TEXT_LENGTH:
        raise ValueError(f"a label holds {MAX_TEXT_LENGTH:,} characters at most, got {len(text):,}")
    return text


def _checked_size(size: float) -> float:
    if not 0 < size <= MAX_FONT_SIZE:
        raise ValueError(f"a font size is above 0 and at most {MAX_FONT_SIZE:,}, got {size!r}")
    return size
