"""Sound files as samples. A short one is decoded once, and a long one as it plays."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lunarcade.core.errors import AssetError

#: Rows of a left and a right sample, from -1 to 1, `RATE` to the second.
Samples = NDArray[np.float32]

RATE = 44_100
SOUND_FILES = (".wav", ".ogg", ".oga", ".mp3", ".flac")
#: A longer sound is streamed.
MAX_DECODED_SECONDS = 10
MAX_FILE_BYTES = 256 << 20
#: How much a game keeps decoded, beyond what is playing.
CACHED_BYTES = 64 << 20

_PIECE = 16_384
_ADVICE = "use WAV, Ogg Vorbis, MP3 or FLAC"
#: Formats that cannot be played, and bytes near the start of their files.
_UNSUPPORTED = {
    "Opus": b"OpusHead",
    "MIDI": b"MThd",
    "AAC or MP4": b"ftyp",
    "Core Audio": b"caff",
    "WMA": b"\x30\x26\xb2\x75",
    "a Git LFS pointer": b"git-lfs",
}


class Sound:
    """A sound file that is ready to play, any number of times at once."""

    def __init__(self, path: Path, name: str, duration: float, samples: Samples | None) -> None:
        self.name = name
        #: In seconds.
        self.duration = duration
        self._path, self._samples = path, samples

    def __repr__(self) -> str:
        return f"<Sound {self.name!r}, {self.duration:.2f} s>"

    @property
    def _bytes_held(self) -> int:
        return 0 if self._samples is None else self._samples.nbytes

    def _pieces(self, start: int = 0) -> Iterator[Samples]:
        """Return the samples from a row onwards. Seeking is done here, and decoding as they go."""
        if self._samples is not None:
            return iter([self._samples[start:]])
        return _decode(self._path, self.name, start)


def silence(name: str) -> Sound:
    return Sound(Path(), name, 0, np.zeros((0, 2), np.float32))


def read_sound(path: Path, name: str) -> Sound:
    """Open a file by its content, whatever its name ends in."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise AssetError(f"the sound '{name}' is larger than {MAX_FILE_BYTES >> 20} MiB")
        duration = _duration(path.read_bytes(), name)
    except OSError as error:
        raise AssetError(f"cannot read the sound '{name}': {error.strerror}") from None
    streamed, pieces = duration > MAX_DECODED_SECONDS, []
    for piece in _decode(path, name, 0):
        if streamed:
            return Sound(path, name, duration, None)
        pieces.append(piece)
        if len(pieces) * _PIECE > (MAX_DECODED_SECONDS + 1) * RATE:
            raise _damaged(name, "it is longer than its header says")
    if duration and not pieces:
        raise _damaged(name, "none of it can be decoded")
    samples = np.concatenate(pieces) if pieces else np.zeros((0, 2), np.float32)
    np.clip(np.nan_to_num(samples, copy=False), -1, 1, out=samples)
    return Sound(path, name, len(samples) / RATE, samples)


def _damaged(name: str, cause: str) -> AssetError:
    return AssetError(f"the sound '{name}' is damaged: {cause}")


def _duration(content: bytes, name: str) -> float:
    import miniaudio  # not at the top: many games have no sound, and it is slow to import

    readers = {
        b"RIFF": miniaudio.wav_get_info,
        b"RF64": miniaudio.wav_get_info,
        b"OggS": miniaudio.vorbis_get_info,
        b"fLaC": miniaudio.flac_get_info,
    }
    try:
        # An MP3 file has no fixed start.
        info = readers.get(content[:4], miniaudio.mp3_get_info)(content)
    except (miniaudio.MiniaudioError, ZeroDivisionError):
        for kind, mark in _UNSUPPORTED.items():
            if mark in content[:64]:
                raise AssetError(f"the sound '{name}' is {kind}; {_ADVICE}") from None
        raise AssetError(f"the sound '{name}' is damaged or not a sound; {_ADVICE}") from None
    if _is_cut_short(content):
        raise _damaged(name, "the file is cut short")
    return float(info.duration)


def _is_cut_short(content: bytes) -> bool:
    """The decoders play what there is of such a file, and say nothing."""
    if content.startswith(b"RIFF"):
        # Many writers are a few bytes out, and one that writes to a pipe gives the largest size.
        return len(content) + 256 < int.from_bytes(content[4:8], "little") < 0x7FFF_0000
    if content.startswith(b"OggS"):
        page = content[content.rfind(b"OggS") :]
        return len(page) < 27 or len(page) < 27 + page[26] + sum(page[27 : 27 + page[26]])
    return False


def _decode(path: Path, name: str, start: int) -> Iterator[Samples]:
    import miniaudio

    def pieces(stream: Any) -> Iterator[Samples]:
        try:
            for piece in stream:
                yield np.frombuffer(piece, np.float32).reshape(-1, 2)
        except miniaudio.MiniaudioError:
            raise _damaged(name, "a part of it cannot be decoded") from None

    try:
        floats = miniaudio.SampleFormat.FLOAT32
        return pieces(miniaudio.stream_file(str(path), floats, 2, RATE, _PIECE, seek_frame=start))
    except (miniaudio.MiniaudioError, OSError):
        raise AssetError(f"the sound '{name}' cannot be decoded; {_ADVICE}") from None
