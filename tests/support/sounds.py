"""Make sound files, and listen to what a game mixes."""

import struct

import numpy as np

RATE = 44_100


def wav(samples, rate=RATE, bits=16, floats=False):
    """Return a WAV file of samples from -1 to 1, which have a column per channel or only one."""
    rows = np.asarray(samples, float)
    channels = rows.shape[1] if rows.ndim > 1 else 1
    if floats:
        data = rows.astype(f"<f{bits // 8}").tobytes()
    else:
        whole = np.round(rows * 2 ** (bits - 1)).astype("<i4") + (128 if bits == 8 else 0)
        data = whole.reshape(-1, 1).view(np.uint8)[:, : bits // 8].tobytes()
    width = channels * bits // 8
    form = struct.pack(
        "<IHHIIHH", 16, 3 if floats else 1, channels, rate, rate * width, width, bits
    )
    body = b"WAVEfmt " + form + b"data" + struct.pack("<I", len(data)) + data
    return b"RIFF" + struct.pack("<I", len(body)) + body


def tone(seconds, hertz=440, rate=RATE):
    return 0.5 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def level(seconds, value=0.25):
    """Return a file whose samples are all the same, so that a gain can be read off."""
    return wav(np.full(round(seconds * RATE), value))


def hertz_of(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)


class Speaker:
    """Stands in for a game's device, and is asked for samples by the test."""

    def __init__(self, game):
        self.mixer, self.closed = None, False
        game.audio._open_device = self._open

    def _open(self, mixer):
        self.mixer = mixer
        return self

    def close(self):
        self.closed = True

    def hear(self, seconds):
        return self.mixer.mix(round(seconds * RATE))

    def level(self):
        """Return the left and right sample, once any change of gain is over."""
        return tuple(round(float(sample), 4) for sample in self.mixer.mix(960)[-1])
