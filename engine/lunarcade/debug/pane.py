"""Write rows of coloured text and buttons into a part of a slate."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from lunarcade.core.keys import Key
from lunarcade.drawing.slate import FILLER, Action, Ink, Slate, cells

BACK: Ink = 22, 24, 33, 255
RAISED: Ink = 44, 49, 66, 255
CHOSEN: Ink = 48, 76, 128, 255
ALARM: Ink = 104, 32, 44, 255
TEXT: Ink = 226, 230, 240, 255
DIM: Ink = 142, 151, 174, 255
RED: Ink = 255, 128, 128, 255
AMBER: Ink = 255, 200, 100, 255
GREEN: Ink = 126, 218, 150, 255
BLUE: Ink = 120, 180, 255, 255

#: Text that has been through `cells`, and its colour.
Span = tuple[str, Ink]
#: A key's name, what it does, and the same for a click.
Button = tuple[str, str, Action]

_INDENT = re.compile(" *")


@dataclass
class Pane:
    """Rows are taken from the top or the bottom as they are written. What does not fit is cut."""

    slate: Slate
    corner: complex
    columns: int
    rows: int

    @classmethod
    def over(cls, slate: Slate, corner: complex, size: complex, ink: Ink) -> "Pane":
        """Paint a box, and return its inside."""
        slate.box(corner, size, ink)
        cell = slate.cell
        columns, rows = int(size.real) // cell - 2, (int(size.imag) - cell) // (2 * cell)
        return cls(slate, corner + complex(cell, cell // 2), max(columns, 1), max(rows, 0))

    @property
    def size(self) -> complex:
        return self._offset(self.columns, self.rows)

    def take(self, rows: int, *, last: bool = False) -> "Pane":
        part = replace(self, rows=min(max(rows, 0), self.rows))
        self.rows -= part.rows
        if last:
            part.corner += self._offset(0, self.rows)
        else:
            self.corner += self._offset(0, part.rows)
        return part

    def write(self, *spans: Span, back: Ink | None = None, action: Action | None = None) -> None:
        self.take(1).put(0, spans, self.columns, back, action)

    def put(
        self, column: int, spans: Iterable[Span], width: int, back: Ink | None = None,
        action: Action | None = None,
    ) -> None:  # fmt: skip
        """Write in a stretch of the top row, without taking it."""
        if not self.rows:
            return
        end = min(column + width, self.columns)
        area = self.corner + self._offset(column, 0), self._offset(max(end - column, 0), 1)
        if back:
            self.slate.box(*area, back)
        if action:
            self.slate.button(*area, action)
        for text, ink in spans:
            if column < end:
                shown = text if column + len(text) <= end else text[: end - column - 1] + "…"
                self.slate.texts.append((self.corner + self._offset(column, 0), shown, ink))
            column += len(text)

    def say(self, text: str, ink: Ink) -> None:
        for line in wrapped(text, self.columns):
            self.write((line, ink))

    def buttons(self, buttons: Iterable[Button], lit: str = "", *, last: bool = False) -> None:
        """Lay buttons out in as many rows as they need. `lit` is the key of the chosen one."""
        rows: list[list[tuple[int, Button]]] = []
        column = self.columns
        for button in buttons:
            width = len(button[0] + button[1]) + 3
            if column + width > self.columns:
                rows.append([])
                column = 0
            rows[-1].append((column, button))
            column += width + 1
        area = self.take(len(rows), last=last)
        for row in rows:
            line = area.take(1)
            for column, (key, label, action) in row:
                spans = (f" {key} ", AMBER), (label, TEXT)
                line.put(
                    column, spans, len(key + label) + 3, CHOSEN if key == lit else RAISED, action
                )

    def _offset(self, columns: int, rows: int) -> complex:
        return complex(columns, 2 * rows) * self.slate.cell


class Scroll:
    """Which rows of a list are shown."""

    def __init__(self) -> None:
        self.first, self._page = 0, 10

    def press(self, key: int) -> None:
        page, all_ = self._page, 1 << 30
        steps: dict[int, int] = {
            Key.UP: -1, Key.DOWN: 1, Key.PAGEUP: -page, Key.PAGEDOWN: page, Key.HOME: -all_,
            Key.END: all_,
        }  # fmt: skip
        self.move(steps.get(key, 0))

    def move(self, rows: int) -> None:
        self.first = max(self.first + rows, 0)

    def shown(self, pane: Pane, count: int) -> range:
        """Return the rows that fit the pane, and draw a bar beside it if that is not all."""
        self.first, self._page = min(self.first, max(count - pane.rows, 0)), max(pane.rows - 1, 1)
        if count > pane.rows:
            height = pane.size.imag
            thumb = max(height * pane.rows / count, min(8, height))
            top = (height - thumb) * self.first / (count - pane.rows)
            pane.slate.box(pane.corner + complex(pane.size.real + 2, top), complex(3, thumb), DIM)
        return range(self.first, min(self.first + pane.rows, count))

    def show(self, pane: Pane, rows: Sequence[Sequence[Span]]) -> None:
        for index in self.shown(pane, len(rows)):
            pane.write(*rows[index])


def wrapped(text: str, columns: int) -> Iterator[str]:
    """Break text into rows of cells, at spaces where that wastes little. Indents are kept."""
    for line in map(cells, text.splitlines() or [""]):
        indent = _INDENT.match(line)[0][: columns // 3]  # type: ignore[index]
        start, lead = 0, ""
        while len(line) - start > (room := max(columns - len(lead), 2)):
            end = line.rfind(" ", start + room // 2, start + room) + 1 or start + room
            end -= line[end] == FILLER
            yield lead + line[start:end]
            start, lead = end, indent
        yield lead + line[start:]
