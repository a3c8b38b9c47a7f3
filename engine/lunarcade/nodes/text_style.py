"""How a label's text is set and what is drawn around it. Lengths are in design units."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from lunarcade.core.geometry import BLACK, WHITE, Pair, to_rgba

MAX_TEXT_LENGTH = 100_000
MAX_FONT_SIZE = 10_000


class Align(IntEnum):
    LEFT = 0
    CENTER = 1
    RIGHT = 2


class VerticalAlign(IntEnum):
    TOP = 0
    CENTER = 1
    BOTTOM = 2


class Overflow(IntEnum):
    """What becomes of text that does not fit a label's dimensions."""

    NONE = 0  # it sticks out
    CLAMP = 1  # it is cut off
    SHRINK = 2  # it is set smaller
    RESIZE_HEIGHT = 3  # it wraps, and the label is as high as its lines


class Outline(NamedTuple):
    """A border around the letters."""

    color: Sequence[float] = BLACK
    width: float = 1


class Shadow(NamedTuple):
    """A copy behind the letters and their outline."""

    color: Sequence[float] = BLACK
    offset: Pair = (2, -2)
    blur: float = 0


class Glow(NamedTuple):
    """A soft light around the letters."""

    color: Sequence[float] = WHITE
    radius: float = 4


def checked_text(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"a label's text is a str, got {text!r}; use str() or an f-string")
    if len(text) > MAX_TEXT_LENGTH:
        raise ValueError(f"a label holds {MAX_TEXT_LENGTH:,} characters at most, got {len(text):,}")
    return text


def checked_size(size: float) -> float:
    if not 0 < size <= MAX_FONT_SIZE:
        raise ValueError(f"a font size is above 0 and at most {MAX_FONT_SIZE:,}, got {size!r}")
    return size


def checked_length(length: float, what: str, least: float = -MAX_FONT_SIZE) -> float:
    if not isinstance(length, int | float) or not least <= length <= MAX_FONT_SIZE:
        raise ValueError(f"{what} is a number from {least:,} to {MAX_FONT_SIZE:,}, got {length!r}")
    return length


def checked_outline(outline: Outline | None) -> Outline | None:
    if outline is None:
        return None
    _check_kind(outline, Outline)
    width = checked_length(outline.width, "an outline's width", 0)
    return Outline(to_rgba(outline.color), width)


def checked_shadow(shadow: Shadow | None) -> Shadow | None:
    if shadow is None:
        return None
    _check_kind(shadow, Shadow)
    x, y = (checked_length(half, "a shadow's offset") for half in shadow.offset)
    blur = checked_length(shadow.blur, "a shadow's blur", 0)
    return Shadow(to_rgba(shadow.color), (x, y), blur)


def checked_glow(glow: Glow | None) -> Glow | None:
    if glow is None:
        return None
    _check_kind(glow, Glow)
    return Glow(to_rgba(glow.color), checked_length(glow.radius, "a glow's radius", 0))


def _check_kind(value: object, kind: type) -> None:
    if not isinstance(value, kind):
        name = kind.__name__
        raise TypeError(f"a label's {name.lower()} is {name}(color, ...) or None, got {value!r}")
