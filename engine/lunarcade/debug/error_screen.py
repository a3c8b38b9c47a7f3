"""Show an error: its message, the source around it and its traceback."""

from collections.abc import Iterator
from pathlib import Path

from lunarcade.debug.pane import ALARM, AMBER, BLUE, DIM, RED, TEXT, Button, Pane, Scroll, wrapped
from lunarcade.drawing.slate import Ink, cells
from lunarcade.game.traceback import Diagnosis, source_lines

_AROUND = 3
_LONGEST_MESSAGE, _LONGEST_LINE = 10_000, 400

#: A margin, then text with its colour, and the colour behind both.
_Row = tuple[str, str, Ink, Ink | None]


class ErrorScreen:
    """A `plain` one, which is for players, has the message alone."""

    def __init__(self, diagnosis: Diagnosis, folder: Path, plain: bool) -> None:
        self.scroll = Scroll()
        self.diagnosis, self._plain = diagnosis, plain
        #: What is said above the buttons.
        self.advice = "" if plain else "Save a mended file, and the game goes on."
        self._source: list[tuple[int, str]] = []
        if diagnosis.place and not plain:
            file, number = diagnosis.place
            lines = list(enumerate(source_lines(folder / file), 1))
            self._source = lines[max(number - _AROUND - 1, 0) : number + _AROUND]
        self._rows: list[_Row] = []
        self._columns = 0

    def draw(self, pane: Pane, buttons: list[Button]) -> None:
        roomy = pane.rows > 12
        pane.take(roomy)
        pane.write(("The game has stopped on an error", RED))
        pane.take(roomy)
        pane.take(roomy, last=True)
        pane.buttons(buttons, last=True)
        if roomy:
            lines = list(wrapped(self.advice, pane.columns))
            footer = pane.take(len(lines) + 2, last=True)
            footer.take(1)
            footer.say(self.advice, DIM)
        if pane.columns != self._columns:
            self._rows, self._columns = list(self._lay_out(pane.columns)), pane.columns
        for index in self.scroll.shown(pane, len(self._rows)):
            margin, text, ink, back = self._rows[index]
            pane.write((margin, AMBER if back else DIM), (text, ink), back=back)

    def _lay_out(self, columns: int) -> Iterator[_Row]:
        def paragraph(text: str, ink: Ink) -> Iterator[_Row]:
            return (("", line, ink, None) for line in wrapped(text[:_LONGEST_MESSAGE], columns))

        diagnosis = self.diagnosis
        yield from paragraph(diagnosis.message, TEXT)
        if self._plain:
            return
        if self._source and diagnosis.place:
            yield from paragraph(f"\n{diagnosis.place[0]}", BLUE)
            digits = len(str(self._source[-1][0]))
            for number, line in self._source:
                marked = number == diagnosis.place[1]
                margin = cells(f"{'>' if marked else ' '} {number:{digits}} │ ")
                for part in wrapped(line[:_LONGEST_LINE], columns - len(margin)):
                    yield margin, part, TEXT, ALARM if marked else None
                    margin = "│ ".rjust(len(margin))
        yield from paragraph("", TEXT)
        for line in diagnosis.traceback:
            yield from paragraph(line, DIM if line.startswith("    ") else BLUE)
        for line in diagnosis.notes:
            yield from paragraph(line, AMBER)
