"""Add sounds up into the samples that a device plays.

`Mixer.mix` runs on the device's thread. The game's thread only assigns to attributes, so neither
ever waits for the other.
"""

import logging
from collections.abc import Iterator

import numpy as np

from lunarcade.assets.sounds import RATE, Samples, Sound
from lunarcade.core.errors import AssetError

log = logging.getLogger("lunarcade")

#: Rows mixed at a time. NumPy lets go of the GIL for more than 500 numbers, and to get it back
#: from a busy game takes 5 ms each time, which would leave gaps in the sound.
BLOCK = 240
MAX_PITCH = 8
_RAMP = np.linspace(0, 1, BLOCK + 1, dtype=np.float32)[1:, None]
_STEPS = np.arange(MAX_PITCH * BLOCK + 4, dtype=np.float64)
_NOTHING: Samples = np.zeros((0, 2), np.float32)
_SILENT = 0.0, 0.0


class Voice:
    """One run through a sound. A change of gain is spread over a block, lest it click."""

    def __init__(self, sound: Sound, start: float) -> None:
        self.gains, self.pitch = _SILENT, 1.0
        self.loop = self.paused = self.ended = False
        self._sound, self._stopping = sound, False
        self._row = round(start * RATE)
        # A seek can take long, so it is not left to the device's thread.
        self._pieces: Iterator[Samples] | None = sound._pieces(self._row) if self._row else None
        self._piece = self._carried = _NOTHING
        self._phase = 0.0
        self._heard_gains: tuple[float, float] | None = _SILENT if self._row else None
        self._steady = _NOTHING

    @property
    def position(self) -> float:
        """Seconds from the sound's start to what is mixed next."""
        return self._row / RATE

    def stop(self, at_once: bool) -> None:
        self._stopping = True
        if at_once or self._heard_gains in (None, _SILENT):
            self.ended = True

    def add_to(self, out: Samples) -> None:
        held = self.paused or self._stopping
        old, new = self._heard_gains, _SILENT if held else self.gains
        if held and old in (None, _SILENT):
            if self._stopping:
                self.ended = True
            return
        rows = self._read(len(out)) if self.pitch == 1 else self._resample(len(out))
        if new != old or not len(self._steady):
            self._heard_gains, self._steady = new, _RAMP * 0 + np.array(new, np.float32)
        gains = self._steady
        if old is not None and new != old:
            gains = gains + (1 - _RAMP) * (np.array(old, np.float32) - gains)
        out[: len(rows)] += rows * gains[: len(rows)]
        if len(rows) < len(out):
            self.ended = True

    def _resample(self, count: int) -> Samples:
        pitch = self.pitch
        end = self._phase + count * pitch
        fresh = self._read(int(end) + 2 - len(self._carried))
        # As complex numbers, both channels are interpolated at once.
        window = np.concatenate([self._carried.view(np.complex64), fresh.view(np.complex64)])
        places = self._phase + _STEPS[:count] * pitch
        if len(window) < int(end) + 2:
            places = places[places <= len(window) - 1]
        self._carried, self._phase = window[int(end) :].view(np.float32), end % 1
        if not len(window):
            return _NOTHING
        rows = np.asarray(np.interp(places, _STEPS[: len(window)], window[:, 0]), np.complex64)
        return rows.view(np.float32).reshape(-1, 2)

    def _read(self, count: int) -> Samples:
        """Return the next rows, or fewer at the end."""
        parts = []
        while count > 0 and (len(self._piece) or self._next_piece()):
            parts.append(part := self._piece[:count])
            self._piece = self._piece[count:]
            self._row, count = self._row + len(part), count - len(part)
        return parts[0] if len(parts) == 1 else np.concatenate([_NOTHING, *parts])

    def _next_piece(self) -> bool:
        piece = next(self._pieces, _NOTHING) if self._pieces else _NOTHING
        if not len(piece) and (self.loop or self._pieces is None):
            self._pieces, self._row = self._sound._pieces(), 0
            piece = next(self._pieces, _NOTHING)
            if self.loop and 0 < len(piece) < BLOCK:  # or each of its rounds would cost a step
                piece = np.tile(piece, (BLOCK // len(piece) + 1, 1))
        self._piece = piece
        return len(piece) > 0


class Mixer:
    def __init__(self) -> None:
        #: How many rows have been asked for. It stands still if the device has gone.
        self.rows_mixed = 0
        self._voices: tuple[Voice, ...] = ()

    def add(self, voice: Voice) -> None:
        self.prune()
        self._voices += (voice,)

    def prune(self) -> None:
        """Let go of the voices that have ended, and so of their files."""
        self._voices = tuple(voice for voice in self._voices if not voice.ended)

    def mix(self, count: int) -> Samples:
        """Return the next `count` rows."""
        mixed = np.frombuffer(bytearray(8 * count), np.float32).reshape(-1, 2)
        voices = self._voices
        for start in range(0, count, BLOCK) if voices else ():
            out = mixed[start : start + BLOCK]
            # A streamed file of floats may hold anything.
            with np.errstate(all="ignore"):
                for voice in voices:
                    self._add(voice, out)
                out[out != out] = 0
            np.minimum(np.maximum(out, -1, out=out), 1, out=out)
        self.rows_mixed += count
        return mixed

    def _add(self, voice: Voice, out: Samples) -> None:
        try:
            if not voice.ended:
                voice.add_to(out)
        except AssetError as error:
            voice.ended = True
            log.error("%s", error)
