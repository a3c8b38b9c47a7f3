"""Break text into lines and place its characters. Lengths are in ems."""

import itertools
import re
import unicodedata
from typing import NamedTuple

from lunarcade.assets.fonts import Font

_LINE_END = re.compile(r"\r\n|[\r\n]")
_UNPAIRED = re.compile("[\ud800-\udfff]")  # how bytes that are not UTF-8 arrive from Lua
_UNSEEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\ufeff]")


class Line(NamedTuple):
    text: str
    pens: list[float]  # where each character starts, and last where the line ends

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
        if len(cluster) > 30 or not (
            unicodedata.combining(character) or "\u1160" <= character <= "\u11ff"  # Hangul's parts
        ):
            before, cluster = indices[-1], ""
        cluster += character
        indices.append(before + len(_clean(cluster)))
    return indices


def lay_out(text: str, font: Font, max_width: float) -> list[Line]:
    """Split at line ends and, if `max_width` is above 0, at spaces or else within a word."""
    lines = [_measure(paragraph, font) for paragraph in _LINE_END.split(_clean(text))]
    if max_width > 0:
        return [_measure(part, font) for line in lines for part in _wrap(line, max_width)]
    return lines


def _measure(text: str, font: Font) -> Line:
    advances = [font.advance(text[i : i + 2]) for i in range(len(text))]
    return Line(text, list(itertools.accumulate(advances, initial=0.0)))


def _wrap(line: Line, max_width: float) -> list[str]:
    text, pens = line
    parts, start, after_space = [], 0, 0
    for index, character in enumerate(text):
        if character == " ":
            after_space = index + 1
            continue
        while index > start and pens[index + 1] - pens[start] > max_width + 1e-9:
            end = after_space if after_space > start else index
            parts.append(text[start:end].rstrip(" "))
            start = end
    return [*parts, text[start:]]
