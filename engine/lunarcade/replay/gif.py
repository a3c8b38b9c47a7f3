"""Write a run as an animated GIF, a picture at a time, so that memory does not grow with it."""

import logging
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import PIL.Image
from PIL import GifImagePlugin, ImageChops, ImageOps

from lunarcade.backend import startup
from lunarcade.core.director import Director
from lunarcade.core.errors import ProjectError
from lunarcade.core.scheduler import EPSILON
from lunarcade.game import outputs
from lunarcade.game.aid import Aid

if TYPE_CHECKING:
    from lunarcade.backend.window import GameWindow

log = logging.getLogger("lunarcade")

RATE, MAX_SIDE, MAX_SECONDS, MAX_BYTES = 30, 960, 120, 64 << 20
#: In hundredths of a second. Browsers show a picture with a shorter delay for much longer.
_LEAST_DELAY = 2


def _ending(checksum: int) -> bytes:
    """Return a comment with the checksum of all before it, and the GIF's last byte."""
    comment = b"Lunarcade %08x" % checksum
    return b"!\xfe%c%s\0;" % (len(comment), comment)


def _is_repeatable(path: Path) -> bool:
    with path.open("rb") as file:
        content = file.read(2 * MAX_BYTES)
    return content.endswith(_ending(zlib.crc32(content[: -len(_ending(0))])))


GIF = outputs.Kind("GIF", b"GIF8", _is_repeatable)


class GifExport(Aid):
    """Its time is the sum of the frames' lengths, however fast they are played.

    Only that of a `repeatable` run, which nobody plays by hand, may be replaced by a later one.
    """

    def __init__(self, director: Director, path: Path, repeatable: bool = False) -> None:
        self.status = self._checksum = 0
        self._repeatable = repeatable
        self._file: BinaryIO | None = None
        self._director, self._path = director, path
        self._seconds = self._dt = 0.0
        self._next_picture = self._hundredths_written = self._bytes_written = 0
        self._waiting: PIL.Image.Image | None = None  # until it is known how long it stays
        self._changed_box = 0, 0, 0, 0
        self._is_open = False

    def open(self, window: "GameWindow | None") -> None:
        self._renderer = window.renderer if window else startup.hidden_renderer()
        self._is_open = True

    def before_frame(self, dt: float) -> float:
        self._dt = dt
        return dt

    def after_frame(self) -> None:
        if not self._is_open or self._director.ended:
            return
        if self._waiting is not None:
            self._seconds += self._dt
        if self._seconds + EPSILON >= MAX_SECONDS or self._bytes_written >= MAX_BYTES:
            log.warning(
                "%s ends after %.1f s, since a GIF is at most %d s and %d MiB",
                self._path, self._seconds, MAX_SECONDS, MAX_BYTES >> 20,
            )  # fmt: skip
            self._dt = 0
            self.close()
        elif (due := int((self._seconds + EPSILON) * RATE)) >= self._next_picture:
            self._next_picture = due + 1
            with self._director._as_current():
                picture = self._renderer.capture(self._director)
            self._add(picture)

    def _add(self, picture: PIL.Image.Image) -> None:
        if self._waiting is None:
            try:  # only now, so that a game that cannot start leaves the last GIF alone
                self._file = outputs.create(self._path, GIF)
            except ProjectError as error:
                log.error("lunarcade: %s", error)
                self.status, self._is_open = 2, False
                return
            picture.thumbnail((MAX_SIDE, MAX_SIDE))
            self._waiting, self._changed_box = picture, (0, 0, *picture.size)
            return
        if picture.size != self._waiting.size:
            picture = ImageOps.pad(picture, self._waiting.size)
        if box := ImageChops.difference(picture, self._waiting).getbbox():
            self._write_waiting()
            self._waiting, self._changed_box = picture, box

    def _write_waiting(self, is_last: bool = False) -> None:
        assert self._waiting is not None and self._file is not None
        part = self._waiting.crop(self._changed_box).quantize(method=PIL.Image.Quantize.FASTOCTREE)
        delay = max(round(self._seconds * 100) - self._hundredths_written, _LEAST_DELAY)
        head = [] if self._bytes_written else GifImagePlugin.getheader(part, info={"loop": 0})[0]
        body = GifImagePlugin.getdata(
            part, self._changed_box[:2], duration=10 * delay, disposal=1, include_color_table=True
        )
        self._hundredths_written += delay
        content = b"".join([*head, *body])
        self._checksum = zlib.crc32(content, self._checksum)
        if is_last:
            content += _ending(self._checksum) if self._repeatable else b";"
        try:
            self._bytes_written += self._file.write(content)
            self._file.flush()
        except OSError as error:
            log.error("lunarcade: cannot go on writing %s: %s", self._path, error.strerror)
            self.status, self._is_open = 2, False
            with suppress(OSError):
                self._file.close()

    def close(self) -> None:
        if not self._is_open:
            return
        self._is_open = False
        if self._file is None:
            log.warning("%s is not written, since the game showed no frame", self._path)
        else:
            self._seconds += self._dt
            self._write_waiting(is_last=True)
            self._file.close()
