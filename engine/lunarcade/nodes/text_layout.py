"""Break text into lines and place its characters. Lengths are in ems."""

import re
import unicodedata
from itertools import accumulate
from typing import NamedTuple

from lunarcade.assets.fonts import ZERO_WIDTH_SPACE, Font

_LINE_END = re.compile(r"\r\n|[\r\n\x85\u2028\u2029]")
_UNPAIRED = re.compile("[\ud800-\udfff]")  # how bytes that are not UTF-8 arrive from Lua
# Controls, soft hyphens, joiners, marks of direction, variation selectors and the byte order mark.
_UNSEEN = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200c-\u200f\u202a-\u202e\u2060-\u2069"
    "\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]"
)
_SPACES = " \u3000" + ZERO_WIDTH_SPACE

# Chinese and Japanese have no spaces, and break on either side of any character but those below.
_IDEOGRAPHIC = re.compile(
    "[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f\U00020000-\U0003ffff]"
)
_NEVER_FIRST = frozenset(
    "!%),.:;?]}\xa0°’”‥…‰′″℃、。々〉》」』】〕〗〙〛〜〞〟〻・ー゛゜ゝゞヽヾ゠"  # noqa: RUF001
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
    "！％），．：；？］｝～｠｡｣､･ｧｨｩｪｫｬｭｮｯｰﾞﾟ·–—"  # noqa: RUF001
)
_NEVER_LAST = frozenset("$([{\xa0£¥‘“〈《「『【〔〖〘〚〝＄（［｛｟｢￡￥")  # noqa: RUF001


class Line(NamedTuple):
    text: str
    pens: list[float]  # where each character starts, and last where the line ends
    start: int  # how many characters of the cleaned text come before it

    @property
    def width(self) -> float:
        return self.pens[-1]


def _clean(text: str) -> str:
    text = unicodedata.normalize("NFC", _UNPAIRED.sub("\ufffd", text))
    return _UNSEEN.sub("", text).replace("\t", "    ")


def shown_indices(text: str) -> list[int]:
    """Return where each boundary between characters lies in the text as it is laid out."""
    indices, before, cluster = [0], 0, ""
    for character in text:
        if len(cluster) > 30 or not _is_attached(character):
            before, cluster = indices[-1], ""
        cluster += character
        indices.append(before + len(_clean(cluster)))
    return indices


def _is_attached(character: str) -> bool:
    """Whether it is an accent or a later part of a Hangul syllable."""
    return bool(unicodedata.combining(character)) or "\u1160" <= character <= "\u11ff"


def measure(text: str, font: Font, spacing: float) -> list[Line]:
    """Split at line ends only. `spacing` is added between characters."""
    if text.isascii() and text.isprintable():  # scores and timers, which change in every frame
        return [_line(text, 0, font, spacing)]
    text, lines, start = _clean(text), [], 0
    for end in _LINE_END.finditer(text):
        lines.append(_line(text[start : end.start()], start, font, spacing))
        start = end.end()
    return [*lines, _line(text[start:], start, font, spacing)]


def wrap(lines: list[Line], font: Font, spacing: float, width: float, anywhere: bool) -> list[Line]:
    """Break lines that are wider than `width` between words or, failing that, within one."""
    wrapped = []
    for line in lines:
        if line.width <= width:
            wrapped.append(line)
            continue
        breaks = _breaks(line, width, spacing, anywhere)
        for start, end in zip([0, *breaks], [*breaks, None], strict=True):
            part = line.text[start:end].rstrip(_SPACES) if end else line.text[start:]
            wrapped.append(_line(part, line.start + start, font, spacing))
    return wrapped


def _line(text: str, start: int, font: Font, spacing: float) -> Line:
    pens = [0.0, *accumulate(map(font.advance, text, [*text[1:], ""]))]
    if spacing and text:
        pens = [pen + index * spacing for index, pen in enumerate(pens)]
        pens[-1] -= spacing
    return Line(text, pens, start)


def _breaks(line: Line, width: float, spacing: float, anywhere: bool) -> list[int]:
    """Return where each line but the first starts."""
    text, pens, _ = line
    breaks, start, chance = [], 0, 0
    for index, character in enumerate(text):
        if character in _SPACES:
            continue
        if index and _may_break(text[index - 1], character, anywhere):
            chance = index
        right = pens[index + 1] - (spacing if index + 1 < len(text) else 0)
        while index > start and right - pens[start] > width + 1e-9:
            start = chance if chance > start else index
            breaks.append(start)
    return breaks


def _may_break(before: str, after: str, anywhere: bool) -> bool:
    if before in _SPACES:
        return True
    if not (anywhere or _IDEOGRAPHIC.match(before) or _IDEOGRAPHIC.match(after)):
        return False
    return not (before in _NEVER_LAST or after in _NEVER_FIRST or _is_attached(after))
