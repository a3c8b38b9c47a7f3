"""A recording on disk: lines of JSON in a gzip stream, readable up to wherever it is cut."""

import base64
import io
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lunarcade.core.errors import ProjectError
from lunarcade.replay.entries import DURING, Entry, Header, checked_entry, checked_header

#: In format 1 a game has no id, and a frame's input does not wait for a change of scene.
FORMAT = 2
_KIND = "lunarcade recording"
#: Before compression. They allow over four hours at 60 frames a second.
MAX_BYTES, MAX_LINES, MAX_LINE = 64 << 20, 2_000_000, 1 << 20
MAX_SAVED_BYTES, MAX_SAVED_FILES = 16 << 20, 2000
GZIP, SIGNATURE = 16 + zlib.MAX_WBITS, b"\x1f\x8b"


class RecordingError(ProjectError):
    """A recording cannot be read or written, or is not of this game."""


def line(content: object) -> bytes:
    return json.dumps(content, separators=(",", ":")).encode() + b"\n"


def header_line(header: Header) -> bytes:
    return line({"kind": _KIND, **header._asdict()})


@dataclass
class Frame:
    dt: float = 0
    before: list[Entry] = field(default_factory=list)
    during: list[Entry] = field(default_factory=list)
    state: int | None = None  # None if the frame did not end, or could show a password


class Recording:
    """All of the file is checked here, so that a replay does not fail half way."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._text, self.is_cut = _unpacked(path)
        self.header = self._read_header()
        #: The starting saves, by name.
        self.files: dict[str, bytearray] = {}
        self.length = size = 0
        for name, *values in self._entries():
            self.length += name == "frame"
            if name == "file":
                try:
                    piece = base64.b64decode(values[1], validate=True)
                except ValueError:
                    raise self._damaged(f"'{values[0]}' is not in Base64") from None
                self.files.setdefault(values[0], bytearray()).extend(piece)
                size += len(piece)
                if size > MAX_SAVED_BYTES or len(self.files) > MAX_SAVED_FILES:
                    raise self._damaged("it holds more saves than a recording can")

    def frames(self) -> Iterator[Frame]:
        """Yield the game's start, as a frame 0, and then each frame."""
        frame, before = Frame(), list[Entry]()
        for entry in self._entries():
            if entry[0] == "frame":
                yield frame
                frame, before = Frame(entry[1], before), []
            elif entry[0] == "state":
                frame.state = entry[1]
            elif entry[0] != "file":
                (frame.during if entry[0] in DURING else before).append(entry)
        yield frame

    def _read_header(self) -> Header:
        try:
            fields = json.loads(io.BytesIO(self._text).readline(MAX_LINE))
            is_recording = fields["kind"] == _KIND and type(fields["format"]) is int
        except (ValueError, KeyError, TypeError, RecursionError):
            is_recording = False
        if not is_recording and self.is_cut and not self._text:
            raise self._damaged("it ends before the game starts")
        if not is_recording:
            raise _not_a_recording(self.path)
        if fields["format"] > FORMAT:
            raise RecordingError(
                f"{self.path} was recorded by a newer Lunarcade, in format {fields['format']}; "
                "upgrade to replay it"
            )
        try:
            return checked_header(fields | {"id": None} if fields["format"] == 1 else fields)
        except ValueError as error:
            raise self._damaged(str(error)) from None

    def _entries(self) -> Iterator[Entry]:
        lines = io.BytesIO(self._text)
        lines.readline()
        for number, text in enumerate(lines, 2):
            try:
                if len(text) > MAX_LINE:
                    raise ValueError("it is too long")
                yield checked_entry(json.loads(text))
            except (ValueError, RecursionError) as error:
                raise self._damaged(f"line {number}: {error}") from None

    def _damaged(self, detail: str) -> RecordingError:
        return _damaged(self.path, detail)


def _unpacked(path: Path) -> tuple[bytes, bool]:
    """Return the whole lines in a file, and whether its stream is cut off."""
    unpacker = zlib.decompressobj(GZIP)
    try:
        with path.open("rb") as file:
            packed = file.read(MAX_BYTES + 1)
        if not packed.startswith(SIGNATURE):
            raise _not_a_recording(path)
        text = unpacker.decompress(packed, MAX_BYTES + 1)
    except OSError as error:
        raise RecordingError(f"cannot read {path}: {error.strerror}") from None
    except zlib.error:
        raise _damaged(path, "it does not unpack") from None
    if max(len(packed), len(text)) > MAX_BYTES or text.count(b"\n") > MAX_LINES:
        raise _damaged(path, "it is larger than a recording can be")
    if unpacker.eof:
        return text, False
    return text[: text.rfind(b"\n") + 1], True


def _not_a_recording(path: Path) -> RecordingError:
    return RecordingError(f"{path} is not a recording; make one with --record")


def _damaged(path: Path, detail: str) -> RecordingError:
    return RecordingError(f"{path} is damaged ({detail}); get another copy, or record it again")
