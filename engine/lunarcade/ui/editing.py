"""One line of text with a caret and a selection."""

import re
import unicodedata

_WORD = re.compile(r"\w+")
_BREAKS = re.compile(r"\r\n|[\t-\r\x85\u2028\u2029]")


def one_line(text: str) -> str:
    """Turn line breaks and tabs into spaces, and leave other control characters out."""
    return "".join(c for c in _BREAKS.sub(" ", text) if unicodedata.category(c) != "Cc")


class Line:
    """The selection lies between `caret` and `mark`, which count characters."""

    def __init__(self) -> None:
        self.text, self.caret, self.mark = "", 0, 0

    @property
    def span(self) -> tuple[int, int]:
        return min(self.caret, self.mark), max(self.caret, self.mark)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def move(self, index: int, selecting: bool = False) -> None:
        self.caret = min(max(index, 0), len(self.text))
        if not selecting:
            self.mark = self.caret

    def beside(self, way: int, by_word: bool) -> int:
        """Return the place one character, with its accents, or one word from the caret."""
        if by_word:
            words = [word.span() for word in _WORD.finditer(self.text)]
            if way < 0:
                return max((start for start, _ in words if start < self.caret), default=0)
            return min((end for _, end in words if end > self.caret), default=len(self.text))
        index = self.caret + way
        while 0 < index < len(self.text) and unicodedata.category(self.text[index]) == "Mn":
            index += way
        return index

    def replace(self, text: str, limit: int) -> None:
        """Put as much of `text` as fits in the place of the selection."""
        start, end = self.span
        text = text[: max(limit - len(self.text) + end - start, 0)]
        self.text = self.text[:start] + text + self.text[end:]
        self.move(start + len(text))
