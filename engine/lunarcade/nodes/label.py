"""Text. It is measured without GL, and drawn as one quad per glyph in the same batch as sprites."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from operator import attrgetter, is_not
from typing import Any, NamedTuple

import numpy as np

from lunarcade.assets.bitmap_fonts import CharMap, grid_font
from lunarcade.assets.fonts import Font
from lunarcade.assets.library import AssetName, current_assets
from lunarcade.core import table
from lunarcade.core.accounts import charge
from lunarcade.core.geometry import WHITE, Pair, Rgba, Size, to_rgba
from lunarcade.core.node import Node, _Lookup
from lunarcade.drawing.drawn import Drawn, Quads, load_image
from lunarcade.nodes import text_layout, text_quads, text_style
from lunarcade.nodes.sprite import Sprite
from lunarcade.nodes.text_layout import Line
from lunarcade.nodes.text_quads import Look, Placed, Tint
from lunarcade.nodes.text_style import Align, Glow, Outline, Overflow, Shadow, VerticalAlign

__all__ = ["DEFAULT_FONT", "FITTED", "Align", "Label", "VerticalAlign", "load_font"]

DEFAULT_FONT = "Liberation Sans"
FITTED = Size(0, 0)

#: The settings that `Label` takes, in order, and their defaults.
_KEYWORDS = {
    "align": Align.LEFT, "vertical_align": VerticalAlign.TOP, "dimensions": FITTED, "max_width": 0,
    "overflow": Overflow.NONE, "wrap": True, "break_anywhere": False, "line_spacing": 0,
    "letter_spacing": 0, "bold": False, "italic": False, "underline": False,
    "strikethrough": False, "text_color": WHITE, "outline": None, "shadow": None, "glow": None,
}  # fmt: skip
_STYLES_PER_FONT = 256
_style_settings = attrgetter(
    "_label_bold", "_label_italic", "_label_underline", "_label_strike", "_label_color",
    "_label_outline", "_label_shadow", "_label_glow", "_label_overflow", "_label_box",
    "_label_max_width", "_label_wraps",
)  # fmt: skip


class _Style(NamedTuple):
    """What follows from a label's settings whatever its text. Like labels share one."""

    look: Look
    tints: list[Tint]
    cost: float  # of a character, to a mod
    rules: list[float]
    overflow: Overflow
    fixed: tuple[float, float]  # the width and the height, or 0
    limit: float  # the width that lines should keep to, or 0
    breaks: bool


class _Setting:
    """A property that checks its value. A game may still keep a node as `label.shadow`."""

    def __init__(self, attribute: str, check: Callable[[Any], Any], about: str) -> None:
        self._attribute, self._check, self.__doc__ = attribute, check, about

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, label: "Label | None", owner: type) -> Any:
        if label is None:
            return self
        own = vars(label)
        return own[self._name] if self._name in own else getattr(label, self._attribute)

    def __set__(self, label: "Label", value: Any) -> None:
        if isinstance(value, Node):
            vars(label)[self._name] = value
        else:
            self.fset(label, value)
            vars(label).pop(self._name, None)

    def fset(self, label: "Label", value: Any) -> None:
        label._change(self._attribute, self._check(value))


def _setting(attribute: str, check: Callable[[Any], Any], about: str) -> Any:
    return _Setting(attribute, check, about)


def _length(what: str) -> Callable[[float], float]:
    return lambda length: text_style.checked_length(length, what)


def load_font(font: AssetName | CharMap) -> Font:
    if isinstance(font, CharMap):
        return grid_font(load_image(font.image), font.cell_size, font.characters)
    return current_assets().font(font)


class Label(Drawn):
    """Text, centred on its position. Its `content_size` follows the text.

    `font` is a .ttf, .otf or .fnt among the assets, a `CharMap`, or a family name such as "Arial".
    Without a `font_size`, a bitmap font has its own size and any other has 24.
    """

    # A label holds only the settings that it has been given.
    _label_align = Align.LEFT
    _label_vertical = VerticalAlign.TOP
    _label_box = FITTED
    _label_max_width = 0.0
    _label_overflow = Overflow.NONE
    _label_wraps = True
    _label_anywhere = _label_bold = _label_italic = _label_underline = _label_strike = False
    _label_line_spacing: float = 0
    _label_letter_spacing: float = 0
    _label_color: Rgba = (*WHITE, 255)
    _label_outline: Outline | None = None
    _label_shadow: Shadow | None = None
    _label_glow: Glow | None = None
    _label_ready = False
    _label_line_height: float | None = None
    _label_letters: "dict[int, _Letter] | None" = None
    _label_quads = text_quads.NOTHING
    _label_density: float | None = None  # at which the quads were made, if they are up to date

    align: Align = _setting("_label_align", Align, "How lines sit across the label's width.")
    vertical_align: VerticalAlign = _setting(
        "_label_vertical", VerticalAlign, "How the lines sit in a fixed height."
    )
    max_width: float = _setting(
        "_label_max_width", float, "Without a fixed width, where lines wrap. 0 is nowhere."
    )
    overflow: Overflow = _setting("_label_overflow", Overflow, "What if the text does not fit.")
    wrap: bool = _setting("_label_wraps", bool, "Whether lines that are too wide are broken.")
    break_anywhere: bool = _setting(
        "_label_anywhere", bool, "Whether a line is filled, even if that breaks a word."
    )
    line_spacing: float = _setting(
        "_label_line_spacing", _length("line spacing"), "What is added between lines."
    )
    letter_spacing: float = _setting(
        "_label_letter_spacing", _length("letter spacing"), "What is added between characters."
    )
    bold: bool = _setting("_label_bold", bool, "Not for bitmap fonts.")
    italic: bool = _setting("_label_italic", bool, "Not for bitmap fonts.")
    underline: bool = _setting("_label_underline", bool, "Draws a rule under each line.")
    strikethrough: bool = _setting("_label_strike", bool, "Draws a rule through each line.")
    text_color: Rgba = _setting(
        "_label_color", to_rgba, "Of the letters alone. `color` tints everything."
    )
    outline: Outline | None = _setting("_label_outline", text_style.checked_outline, "Or None.")
    shadow: Shadow | None = _setting("_label_shadow", text_style.checked_shadow, "Or None.")
    glow: Glow | None = _setting("_label_glow", text_style.checked_glow, "Or None.")

    def __init__(
        self,
        text: str = "",
        font_size: float | None = None,
        font: AssetName | CharMap = DEFAULT_FONT,
        *,
        color: Pair = WHITE,
        align: Align = Align.LEFT,
        vertical_align: VerticalAlign = VerticalAlign.TOP,
        dimensions: Pair = FITTED,
        max_width: float = 0,
        overflow: Overflow = Overflow.NONE,
        wrap: bool = True,
        break_anywhere: bool = False,
        line_spacing: float = 0,
        letter_spacing: float = 0,
        bold: bool = False,
        italic: bool = False,
        underline: bool = False,
        strikethrough: bool = False,
        text_color: Sequence[float] = WHITE,
        outline: Outline | None = None,
        shadow: Shadow | None = None,
        glow: Glow | None = None,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(position=position, name=name)
        self.anchor = 0.5, 0.5
        if color is not WHITE or self._is_a_games:
            self.color = color
        self._label_text = text_style.checked_text(text)
        self._label_size = None if font_size is None else text_style.checked_size(font_size)
        self._label_font, self._label_plain_face = font, load_font(font)
        given = (
            align, vertical_align, dimensions, max_width, overflow, wrap, break_anywhere,
            line_spacing, letter_spacing, bold, italic, underline, strikethrough, text_color,
            outline, shadow, glow,
        )  # fmt: skip
        differs = map(is_not, given, _KEYWORDS.values())
        for setting, value in compress(zip(_KEYWORDS, given, strict=True), differs):
            vars(Label)[setting].fset(self, value)  # a game's subclass may use a name as its own
        self._restyle()
        self._label_ready = True

    @property
    def text(self) -> str:
        return self._label_text

    @text.setter
    def text(self, text: str) -> None:
        if text_style.checked_text(text) != self._label_text:
            self._label_text = text
            self._lay_out()

    @property
    def font_size(self) -> float:
        """The height of an em, in design units."""
        return self._label_size or self._label_plain_face.own_size

    @font_size.setter
    def font_size(self, size: float) -> None:
        self._change("_label_size", text_style.checked_size(size))

    @property
    def font(self) -> AssetName | CharMap:
        return self._label_font

    @font.setter
    def font(self, font: AssetName | CharMap) -> None:
        self._change("_label_plain_face", load_font(font))
        self._label_font = font

    @property
    def dimensions(self) -> Size:
        """A fixed width, at which lines wrap, and a fixed height. 0 lets a side fit the text."""
        return self._label_box

    @dimensions.setter
    def dimensions(self, size: Pair) -> None:
        width, height = size
        self._change("_label_box", Size(width + 0, height + 0))

    @property
    def line_height(self) -> float:
        """The height of a line, without `line_spacing`. Assign None to have the font's again."""
        if self._label_line_height is None:
            return self._label_face.line_height * self.font_size
        return self._label_line_height

    @line_height.setter
    def line_height(self, height: float | None) -> None:
        if height is not None:
            text_style.checked_length(height, "a line's height", 0)
        self._change("_label_line_height", height)

    @_Lookup
    def line_count(self) -> int:
        """How many lines there are, after wrapping."""
        return len(self._label_lines) if self._label_text else 0

    def letter(self, index: int) -> Sprite | None:
        """Return a sprite that shows `text[index]` in its place, or None if nothing shows there.

        It goes back to that place whenever the label changes, and has the label's colour and
        opacity on top of its own.
        """
        if not 0 <= index < len(self._label_text) or self._find_letter(index) is None:
            return None
        letters = self._label_letters = self._label_letters or {}
        if index not in letters or letters[index].parent is not self:
            letters[index] = self._adopt_as_part(_Letter(), 0)
            letters[index]._blend_by(*self._blend_factors)
            self._place_letter(index, letters[index])
            self._redraw()
        return letters[index]

    def _blend_by(self, source: int, destination: int) -> None:
        super()._blend_by(source, destination)
        for letter in (self._label_letters or {}).values():
            letter._blend_by(source, destination)

    def _caret_offsets(self) -> list[float]:
        """Return the x of each of the len(text) + 1 boundaries in a label of one line."""
        line, em, indent = self._label_lines[0], self._label_em, self._origin(0).real
        indices = text_layout.shown_indices(self._label_text)
        return [em * (indent + line.pens[min(index, len(line.text))]) for index in indices]

    def _change(self, attribute: str, value: Any) -> None:
        if not self._label_ready:
            setattr(self, attribute, value)
        elif getattr(self, attribute) != value:
            setattr(self, attribute, value)
            self._restyle()

    def _set_font(self, font: AssetName | CharMap, face: Font, size: float | None) -> None:
        self._label_font, self._label_plain_face, self._label_size = font, face, size
        self._restyle()

    @property
    def _label_face(self) -> Font:
        return self._label_style.look.font

    def _restyle(self) -> None:
        styles = self._label_plain_face.label_styles
        em = self._label_size or self._label_plain_face.own_size
        if (style := styles.get(key := (em, _style_settings(self)))) is None:
            if len(styles) >= _STYLES_PER_FONT:
                styles.clear()
            style = styles[key] = self._make_style(em)
        self._label_style: _Style = style
        self._lay_out()

    def _make_style(self, em: float) -> _Style:
        face = self._label_plain_face.styled(self._label_bold, self._label_italic)
        layers, tints = text_quads.layers_of(
            self._label_color, self._label_outline, self._label_shadow, self._label_glow
        )
        rules = [text_quads.UNDERLINE] * self._label_underline
        rules += [text_quads.STRIKETHROUGH] * self._label_strike
        resizes = self._label_overflow is Overflow.RESIZE_HEIGHT
        width, height = (side if side > 0 else 0 for side in self._label_box)
        limit = width or (self._label_max_width if self._label_max_width > 0 else 0)
        return _Style(
            Look(face, em, layers), tints, text_quads.cost_of_a_character(face, em, layers), rules,
            self._label_overflow, (width, 0 if resizes else height), limit,
            limit > 0 and (self._label_wraps or resizes),
        )  # fmt: skip

    def _lay_out(self) -> None:
        self._text_receipt: object = None
        self._label_lines: list[Line] = []  # all that is drawn, should the charge be refused
        style = self._label_style
        self._text_receipt = charge("text", len(self._label_text) * style.cost)
        em = self._label_size or self._label_plain_face.own_size
        width, height = self._set_at(em)
        if style.overflow is Overflow.SHRINK and not self._fits(width, height):
            sizes = range(math.ceil(em) - 1, 1, -1)
            first = bisect_left(sizes, True, key=lambda size: self._fits(*self._set_at(size)))
            width, height = self._set_at(sizes[first] if first < len(sizes) else min(em, 1))
        fixed_width, fixed_height = style.fixed
        self._label_area = fixed_width or width, fixed_height or height
        self._label_spare = self._label_area[1] - height
        self._label_indices: list[int] | None = None
        self._write_pair(table.SIZE, self._label_area)
        if self._label_letters:
            for index, letter in self._label_letters.items():
                self._place_letter(index, letter)
        self._redraw()

    def _set_at(self, em: float) -> tuple[float, float]:
        """Make the lines at a font size, and return the width and height that they take."""
        style = self._label_style
        face, spacing = style.look.font, self._label_letter_spacing / em
        lines = text_layout.measure(self._label_text, face, spacing)
        if style.breaks:
            lines = text_layout.wrap(lines, face, spacing, style.limit / em, self._label_anywhere)
        tall = em * face.line_height
        if self._label_line_height is not None:
            tall = self._label_line_height * em / self.font_size
        self._label_lines, self._label_em = lines, em
        self._label_pitch = tall + self._label_line_spacing
        height = tall + self._label_pitch * (len(lines) - 1) if self._label_text else 0
        return em * max([line.pens[-1] for line in lines]), height

    def _fits(self, width: float, height: float) -> bool:
        style = self._label_style
        most_width, most_height = style.limit or math.inf, style.fixed[1] or math.inf
        return width <= most_width + 1e-6 and height <= most_height + 1e-6

    def _redraw(self) -> None:
        self._label_density, self._label_quads = None, text_quads.NOTHING
        self._store_image_id(table.MANY_QUADS)

    def _origin(self, number: int) -> complex:
        """Return where a line's baseline starts, in ems."""
        em, (width, height) = self._label_em, self._label_area
        top = height - self._label_spare * self._label_vertical / 2 - number * self._label_pitch
        indent = (width / em - self._label_lines[number].pens[-1]) * self._label_align / 2
        return complex(indent, top / em - self._label_style.look.font.ascent)

    @classmethod
    def _prepare_quads(cls, nodes: Sequence["Label"], density: float) -> None:
        stale: dict[Look, list[Label]] = {}
        for label in nodes:
            if label._label_density != density:
                look, em = label._label_style.look, label._label_em
                stale.setdefault(look if em == look.em else look._replace(em=em), []).append(label)
        for look, labels in stale.items():
            made = text_quads.text_quads([label._placed() for label in labels], look, density)
            for label, quads in zip(labels, made, strict=True):
                if label._label_style.overflow is Overflow.CLAMP:
                    quads = text_quads.clipped(quads, Size(*label._label_area))
                if label._label_letters:
                    quads = label._share_out(quads, label._label_letters.values())
                label._label_density, label._label_quads = density, quads

    def _share_out(self, quads: Quads, letters: Iterable["_Letter"]) -> Quads:
        """Give each letter the quads of its character, and return the rest."""
        inked = (
            i for line in self._label_lines for i, c in enumerate(line.text, line.start) if c != " "
        )
        places = {index: place for place, index in enumerate(inked)}
        by_layer = np.arange(len(quads.ids)).reshape(len(self._label_style.look.layers), -1)
        kept = np.ones(len(quads.ids), bool)
        for letter in letters:
            place = places.get(letter._shown_index)
            share = by_layer[:0, :0].ravel() if place is None else by_layer[:, place]
            letter._take(quads.take(share))
            kept[share] = False
        return quads.take(np.flatnonzero(kept))

    def _drawn_quads(self, density: float) -> Quads:
        """Return the glyphs, placed on whole pixels at `density` pixels per design unit."""
        if self._label_density != density:
            self._prepare_quads([self], density)
        return self._label_quads

    def _placed(self) -> Placed:
        rows, rules, style = [], [], self._label_style
        for number, line in enumerate(self._label_lines):
            origin = self._origin(number)
            rows.append((line.text, line.pens[:-1], origin))
            if style.rules and line.text:
                rules += [(origin + rise * 1j, line.width) for rise in style.rules]
        return Placed(rows or [("", [], 0j)], style.tints, rules)

    def _find_letter(self, index: int) -> tuple[int, int] | None:
        """Return the line and the column at which a character of the text shows."""
        shown = self._label_indices = self._label_indices or text_layout.shown_indices(
            self._label_text
        )
        if index >= len(self._label_text) or shown[index] == shown[index + 1]:
            return None
        number = bisect_right(self._label_lines, shown[index], key=attrgetter("start")) - 1
        line = self._label_lines[number]
        column = shown[index] - line.start
        return (number, column) if line.text[column : column + 1].strip() else None

    def _place_letter(self, index: int, letter: "_Letter") -> None:
        if (found := self._find_letter(index)) is None or letter.parent is not self:
            letter._show(-1, 0)
            return
        (number, column), em, face = found, self._label_em, self._label_face
        line, descent = self._label_lines[number], face.line_height - face.ascent
        size = complex(line.pens[column + 1] - line.pens[column], face.line_height)
        middle = em * (self._origin(number) + line.pens[column] - descent * 1j + size / 2)
        letter.position = middle.real, middle.imag
        letter.content_size = em * size.real, em * size.imag
        letter._show(line.start + column, middle - em * size / 2)


class _Letter(Sprite):
    """One character that its label has left to be moved and tinted alone."""

    _shown_index = -1
    _letter_home = 0j
    _letter_quads = text_quads.NOTHING

    def __init__(self) -> None:
        super().__init__()
        self._set_trait(table.TAKES_LOOK, True)

    def _show(self, index: int, home: complex) -> None:
        self._shown_index, self._letter_home = index, home
        if self.image is None:
            self._store_image_id(table.MANY_QUADS)

    def _take(self, quads: Quads) -> None:
        home = self._letter_home
        corners = quads.corners - (home.real, home.imag)
        self._letter_quads = quads._replace(corners=corners, home=home)

    def _drawn_quads(self, density: float) -> Quads:
        if self.image is not None:
            return super()._drawn_quads(density)
        if not isinstance(label := self.parent, Label) or not self._is_part:
            return text_quads.NOTHING
        label._drawn_quads(density)
        return self._letter_quads
