"""Write a recording as it is made, and take back what should not be in it."""

import logging
import os
import shutil
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lunarcade.game import outputs
from lunarcade.replay import file
from lunarcade.replay.entries import Entry, Header

log = logging.getLogger("lunarcade")

RECORDING = outputs.Kind("recording", file.SIGNATURE, is_replaceable=lambda path: False)


class _Checkpoint(NamedTuple):
    """A point in the stream from which it can be written again."""

    slot: int
    offset: int
    packer: "zlib._Compress"


class Writer:
    """After `flush`, the file can be replayed whatever becomes of the process.

    It is a row of slots, each with any number of entries. Amending a recent slot costs little,
    and amending an old one writes the whole file again. A pipe gets nothing until the end.
    """

    def __init__(self, path: Path, header: Header) -> None:
        self.path, self.failed = path, False
        self._slots = [file.header_line(header)]
        self._size, self._lines = len(self._slots[0]), 1
        self._written = 0  # how many slots are on disk as they are now
        self._is_stale = self._is_full = self._wants_checkpoint = False
        self._checkpoint: _Checkpoint | None = None
        self._packer = zlib.compressobj(wbits=file.GZIP)
        self._is_stream = outputs.is_stream(path)
        self._file = outputs.create(path, RECORDING)
        self._real = Path(os.path.realpath(path))

    def add(self, *entry: object) -> None:
        if not self._is_full:
            self._slots.append(b"")
            self.amend(len(self._slots) - 1, [list(entry)])

    def reserve(self) -> int:
        """Return an empty slot, to be filled by `amend`."""
        self._wants_checkpoint = True
        self._slots.append(b"")
        return len(self._slots) - 1

    def amend(self, slot: int, entries: list[Entry]) -> None:
        old, new = self._slots[slot], b"".join(map(file.line, entries))
        size, lines = (
            self._size + len(new) - len(old),
            self._lines + len(entries) - old.count(b"\n"),
        )
        if not self._is_full and (size > file.MAX_BYTES or lines > file.MAX_LINES):
            log.warning("%s is as long as a recording can be; the rest is not recorded", self.path)
            self._is_full = True
        if self._is_full and (not old or size > file.MAX_BYTES or lines > file.MAX_LINES):
            new, size, lines = b"", self._size - len(old), self._lines - old.count(b"\n")
        if new != old:
            self._slots[slot], self._size, self._lines = new, size, lines
            if slot < self._written:
                self._written, self._is_stale = slot, True

    def remove(self, name: str, since: int) -> None:
        """Empty the slots from one on that begin with an entry of that name."""
        start = file.line([name]).removesuffix(b"]\n")
        for slot in range(since, len(self._slots)):
            if self._slots[slot].startswith(start):
                self.amend(slot, [])

    def flush(self, mode: int = zlib.Z_SYNC_FLUSH) -> None:
        is_last = mode == zlib.Z_FINISH
        if self.failed or self._file.closed or (self._is_stream and not is_last):
            return
        try:
            if self._is_stale:
                self._go_back()
            if self._wants_checkpoint and not self._is_stream:
                self._checkpoint = _Checkpoint(
                    self._written, self._file.tell(), self._packer.copy()
                )
            self._wants_checkpoint = False
            if (new := b"".join(self._slots[self._written :])) or is_last:
                self._file.write(self._packer.compress(new) + self._packer.flush(mode))
                self._file.flush()
            self._written = len(self._slots)
        except OSError as error:  # which must not cost the player their game
            log.error("lunarcade: cannot go on writing %s: %s", self.path, error.strerror)
            self.failed = True

    def close(self) -> None:
        self.flush(zlib.Z_FINISH)
        with suppress(OSError):  # the file is whole already, only larger than it need be
            if not (self.failed or self._is_stream or self._file.closed):
                self._replace(zlib.compress(b"".join(self._slots), 9, file.GZIP))
        with suppress(OSError):
            self._file.close()

    def _go_back(self) -> None:
        """Leave on disk only slots that are as they should be."""
        point, self._is_stale = self._checkpoint, False
        if point is None or point.slot > self._written:
            self._packer, self._checkpoint = zlib.compressobj(wbits=file.GZIP), None
            packed = self._packer.compress(b"".join(self._slots))
            with suppress(OSError):
                self._replace(packed + self._packer.flush(zlib.Z_SYNC_FLUSH))
                self._written = len(self._slots)
                return
            point = _Checkpoint(0, 0, zlib.compressobj(wbits=file.GZIP))  # then in its place
        self._written, self._packer = point.slot, point.packer.copy()
        self._file.seek(point.offset)
        self._file.truncate()

    def _replace(self, content: bytes) -> None:
        """Put another file in this one's place in one step, and go on in that."""
        real = self._real
        if not os.path.samestat(real.stat(), os.fstat(self._file.fileno())):
            raise FileExistsError(real)  # a later run has set this one aside, and has the name
        handle, name = tempfile.mkstemp(".tmp", f".{real.name}.", real.parent)
        try:
            with os.fdopen(handle, "wb") as draft:
                draft.write(content)
            shutil.copymode(real, name)
            self._file.close()  # Windows replaces no open file
            try:
                Path(name).replace(real)
            finally:
                self._file = real.open("r+b")
                self._file.seek(0, os.SEEK_END)
        finally:
            Path(name).unlink(missing_ok=True)
