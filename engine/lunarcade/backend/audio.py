"""Send a mixer's samples to the system's default sound device."""

import atexit
import logging
import os
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lunarcade.assets.sounds import RATE
from lunarcade.audio.mixer import Mixer
from lunarcade.audio.system import Device

log = logging.getLogger("lunarcade")

#: The device holds this many periods, which is how late the mixer may be without a gap.
PERIOD_MILLISECONDS, PERIODS = 20, 3


class _Output:
    """A device that is closed at exit at the latest, since its thread cannot outlive Python."""

    def __init__(self, device: Device) -> None:
        self._device = device
        atexit.register(self.close)

    def close(self) -> None:
        atexit.unregister(self.close)
        self._device.close()


def open_device(mixer: Mixer, name: str, backends: Sequence[str] = ()) -> Device | None:
    """Start playing, or return None if there is nothing to play on.

    `name` is what the system's volume control shows. `backends` are miniaudio's names of the sound
    systems to try, by default all real ones.
    """
    import miniaudio

    kinds = miniaudio.Backend
    real = sorted(miniaudio.get_enabled_backends() - {kinds.NULL}, key=lambda kind: kind.value)
    with _without_standard_error():
        for backend in [kinds[each] for each in backends] or real:
            try:
                device = miniaudio.PlaybackDevice(
                    miniaudio.SampleFormat.FLOAT32, 2, RATE, PERIOD_MILLISECONDS,
                    callback_periods=PERIODS, backends=[backend], app_name=name,
                )  # fmt: skip
                next(feed := _feed(mixer))
                device.start(feed)
            except miniaudio.MiniaudioError:
                continue
            return _Output(device)
    log.debug("there is no sound device, so the game is silent")
    return None


def _feed(mixer: Mixer) -> Generator[Any, int, None]:
    count = yield b""
    while True:
        count = yield mixer.mix(count).data.cast("B")


@contextmanager
def _without_standard_error() -> Iterator[None]:
    """ALSA and JACK print from C about every device that they do not find."""
    try:
        saved = os.dup(2)
    except OSError:  # a program with no console has none
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
