"""Add sounds up into the samples that a device plays.

`Mixer.mix` runs on the device's thread. The game's thread only assigns to attributes, so neither
ever waits for the other.

NumPy lets go of the GIL for an operation on more than 500 numbers, and to get it back from a busy
game takes 5 ms each time, which would leave gaps in the sound. So the work is done in small blocks,
and a row's left and right sample are one complex number.
"""

import logging
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lunarcade.assets.sounds import RATE, Samples, Sound
from lunarcade.core.errors import AssetError

log = logging.getLogger("lunarcade")

Rows = NDArray[np.complex64]

BLOCK = 480
MAX_PITCH = 8
_RAMP = np.linspace(0, 1, BLOCK + 1, dtype=np.float32)[1:]
_STEPS = np.arange(BLOCK, dtype=np.float64)
_NOTHING: Rows = np.zeros(0, np.complex64)
_SILENT = 0.0, 0.0


def _joined(parts: list[Rows]) -> Rows:
    """As `np.concatenate`, but it keeps the GIL."""
    return np.frombuffer(b"".join([part.data for part in parts]), np.complex64)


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

    @property
    def position(self) -> float:
        """Seconds from the sound's start to what is mixed next."""
        return self._row / RATE

    def stop(self, at_once: bool) -> None:
        self._stopping = True
        if at_once or self._heard_gains in (None, _SILENT):
            self.ended = True

    def add_to(self, out: Rows) -> None:
        held = self.paused or self._stopping
        old, new = self._heard_gains, _SILENT if held else self.gains
        if held and old in (None, _SILENT):
            if self._stopping:
                self.ended = True
            return
        count, self._heard_gains = len(out), new
        bent = self.pitch != 1 or len(self._carried)
        rows = self._resample(count) if bent else self._read(count)
        out, (left, right) = out[: len(rows)], new
        if old is not None and old != new:
            ramp = _RAMP[: len(rows)] * (BLOCK / count)
            out.real += rows.real * (old[0] + (left - old[0]) * ramp)
            out.imag += rows.imag * (old[1] + (right - old[1]) * ramp)
        elif left != right:
            out.real += rows.real * left
            out.imag += rows.imag * right
        else:
            out += rows * left
        if len(rows) < count:
            self.ended = True

    def _resample(self, count: int) -> Rows:
        pitch = self.pitch
        end = self._phase + count * pitch
        window = _joined([self._carried, self._read(int(end) + 2 - len(self._carried))])
        places = self._phase + _STEPS[:count] * pitch
        if len(window) < int(end) + 2:
            places = places[places < len(window) - 1]
        self._carried, self._phase = window[int(end) :], end % 1
        before = places.astype(np.intp)
        rows = window[before]
        rows += (window[1:][before] - rows) * (places - before).astype(np.complex64)
        return rows

    def _read(self, count: int) -> Rows:
        """Return the next rows, or fewer at the end."""
        parts = []
        while count > 0 and (len(self._piece) or self._next_piece()):
            parts.append(part := self._piece[:count])
            self._piece = self._piece[count:]
            self._row, count = self._row + len(part), count - len(part)
        return parts[0] if len(parts) == 1 else _joined(parts)

    def _next_piece(self) -> bool:
        piece = self._decode()
        if not len(piece) and (self.loop or self._pieces is None):
            self._pieces, self._row = self._sound._pieces(), 0
            piece = self._decode()
            if self.loop and 0 < len(piece) < BLOCK:  # or each of its rounds would cost a step
                piece = _joined([piece] * (BLOCK // len(piece) + 1))
        self._piece = piece
        return len(piece) > 0

    def _decode(self) -> Rows:
        samples = next(self._pieces, None) if self._pieces else None
        return _NOTHING if samples is None else samples.view(np.complex64).reshape(-1)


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
        mixed, voices = np.frombuffer(bytearray(8 * count), np.complex64), self._voices
        for start in range(0, count, BLOCK) if voices else ():
            out = mixed[start : start + BLOCK]
            with np.errstate(all="ignore"):  # a streamed file of floats may hold anything
                for voice in voices:
                    self._add(voice, out)
            for side in out.real, out.imag:
                side[side != side] = 0
                np.minimum(np.maximum(side, -1, out=side), 1, out=side)
        self.rows_mixed += count
        return mixed.view(np.float32).reshape(-1, 2)

    def _add(self, voice: Voice, out: Rows) -> None:
        try:
            if not voice.ended:
                voice.add_to(out)
        except AssetError as error:
            voice.ended = True
            log.error("%s", error)
