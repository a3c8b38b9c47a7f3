"""The player's saves as a recording holds them: in pieces, and without the passwords it knows."""

import base64
import json
import re
from collections.abc import Iterable

from lunarcade.replay.entries import Entry
from lunarcade.replay.writer import Writer

#: A shorter password is too likely to be part of another text by chance.
SHORTEST_PART = 4
#: How many bytes of a file fit on a line.
_PIECE = 1 << 19
_JSON_STRING = re.compile(r'("(?:[^"\\]|\\.)*+")(\s*+:)?')


class StartingFiles:
    def __init__(self, writer: Writer, files: Iterable[tuple[str, bytes]]) -> None:
        self._writer = writer
        self._files = {writer.reserve(): file for file in files}
        for slot, file in self._files.items():
            writer.amend(slot, _entries(*file))

    def leave_out(self, password: str, stand_in: str) -> None:
        for slot, (name, content) in self._files.items():
            if (cleaned := _without(content, password, stand_in)) != content:
                self._files[slot] = name, cleaned
                self._writer.amend(slot, _entries(name, cleaned))


def _entries(name: str, content: bytes) -> list[Entry]:
    starts = range(0, len(content) or 1, _PIECE)
    return [["file", name, base64.b64encode(content[at : at + _PIECE]).decode()] for at in starts]


def _without(content: bytes, password: str, stand_in: str) -> bytes:
    """Replace the password where it is a whole text or a word of one. JSON keeps its shape."""
    edges = (r"(?<!\w)", r"(?!\w)") if len(password) >= SHORTEST_PART else (r"\A", r"\Z")
    word = re.compile(re.escape(password).join(edges))

    def clean(text: str) -> str:
        return word.sub(lambda _: stand_in, text)

    def clean_string(match: re.Match[str]) -> str:
        string = json.loads(match[1])
        is_kept = match[2] or clean(string) == string  # a key, or nothing to do with it
        return match[0] if is_kept else json.dumps(clean(string))

    try:
        text = content.decode()
    except UnicodeDecodeError:
        return content
    try:
        is_json = isinstance(json.loads(text), dict | list | str)
    except (ValueError, RecursionError):
        is_json = False
    return (_JSON_STRING.sub(clean_string, text) if is_json else clean(text)).encode()
