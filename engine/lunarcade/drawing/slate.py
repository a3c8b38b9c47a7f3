"""Boxes and monospaced text in window pixels, for the screens that the engine shows over a game.

Nothing here is a node, so no game can reach it. Places are measured from the window's top left.
"""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field

from lunarcade.core.geometry import Pair

Ink = tuple[int, int, int, int]
Action = Callable[[], object]
#: Takes the second cell of a wide character, so that a text's length is its width.
FILLER = "\0"


@dataclass
class Slate:
    width: int
    height: int
    #: Four corners each, as x + yj and in the order of a triangle strip. They lie under all text.
    quads: list[tuple[tuple[complex, ...], Ink]] = field(default_factory=list)
    texts: list[tuple[complex, str, Ink]] = field(default_factory=list)
    _buttons: list[tuple[complex, complex, Action]] = field(default_factory=list)

    @property
    def cell(self) -> int:
        """A character's width. Its height is twice that."""
        return min(max(min(self.width // 100, self.height // 64), 7 - (self.width < 400)), 12)

    def box(self, corner: complex, size: complex, ink: Ink) -> None:
        corners = corner, corner + size.real, corner + size.imag * 1j, corner + size
        self.quads.append((corners, ink))

    def line(self, start: complex, end: complex, ink: Ink) -> None:
        if start != end:
            side = (end - start) / abs(end - start) * 1j
            self.quads.append(((start + side, end + side, start - side, end - side), ink))

    def button(self, corner: complex, size: complex, action: Action) -> None:
        self._buttons.append((corner, corner + size, action))

    def action_at(self, point: Pair) -> Action | None:
        x, y = point
        for low, high, action in reversed(self._buttons):
            if low.real <= x < high.real and low.imag <= y < high.imag:
                return action
        return None


#: Is given a function that draws the game and returns its draw calls. Returns what goes on top.
Overlay = Callable[[Callable[[], int]], Slate]


def cells(text: str) -> str:
    """Return one line with a character per cell. What cannot be shown is escaped."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(map(_cells_of, unicodedata.normalize("NFC", text.expandtabs(4))))


def _cells_of(character: str) -> str:
    if "\udc80" <= character <= "\udcff":  # a byte that was not UTF-8
        return f"\\x{ord(character) & 255:02x}"
    if not character.isprintable():
        return ascii(character)[1:-1]
    return character + FILLER * (unicodedata.east_asian_width(character) in "WF")
