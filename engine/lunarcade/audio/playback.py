"""One playing of a sound, as the game sees it. It works the same with a device and without."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from lunarcade.assets.sounds import Sound
from lunarcade.audio.mixer import MAX_PITCH, Voice
from lunarcade.core.attachments import Attachment
from lunarcade.core.callbacks import check_callback
from lunarcade.core.node import Node
from lunarcade.core.scheduler import EPSILON, checked_seconds
from lunarcade.core.tasks import Outcome

if TYPE_CHECKING:
    from lunarcade.audio.desk import Desk

Group = Literal["master", "effects", "music"]


def limited(value: float, low: float, high: float, what: str) -> float:
    """Return the nearest number within the limits."""
    try:
        if not math.isnan(value):
            return float(min(max(value, low), high))
    except TypeError:
        pass
    raise ValueError(f"{what} is a number from {low:g} to {high:g}, got {value!r}")


class _Fade(NamedTuple):
    start: float
    end: float
    seconds: float
    elapsed: float = 0

    @property
    def value(self) -> float:
        if self.done:
            return self.end
        return self.start + (self.end - self.start) * self.elapsed / self.seconds

    @property
    def done(self) -> bool:
        return self.elapsed + EPSILON >= self.seconds

    def after(self, dt: float) -> "_Fade":
        return self if self.done else self._replace(elapsed=self.elapsed + dt)


def _steady(value: float) -> _Fade:
    return _Fade(value, value, 0)


class Playback(Outcome[bool], Attachment):
    """What `play` returns. Awaiting it gives True if the sound reached its end, False if stopped.

    Once it is `done`, its methods do nothing.
    """

    def __init__(self, desk: "Desk", sound: Sound, group: Group) -> None:
        super().__init__()
        self.sound = sound
        self._desk, self._group = desk, group
        self._id = 0
        self._volume = self._envelope = _steady(1)  # the second is for fading in and out
        self._position, self._pitch, self._pan = 0.0, 1.0, 0.0
        self._loop = self._paused = self._stopping = self._over = False
        self._on_finish: Callable[[], object] | None = None
        self._owner: Node | None = None
        self._voice: Voice | None = None
        self._receipt: object = None
        self._is_new = False  # the dt of the frame that starts it passed before it began

    def __repr__(self) -> str:
        state = "done" if self._over else "paused" if self._paused else "playing"
        return f"<Playback {self.name!r}, {state}>"

    @property
    def name(self) -> str:
        return self.sound.name

    @property
    def done(self) -> bool:
        """Whether it has reached its end or been stopped."""
        return self._over

    @property
    def is_playing(self) -> bool:
        return not self._over and not self._paused

    @property
    def is_paused(self) -> bool:
        return not self._over and self._paused

    @property
    def volume(self) -> float:
        """From 0 to 1. Setting it ends a `fade_to`."""
        return self._volume.value

    @volume.setter
    def volume(self, volume: float) -> None:
        self.fade_to(volume, 0)

    @property
    def pitch(self) -> float:
        """The speed, from 1/8 to 8. At 2 it is an octave higher and half as long."""
        return self._pitch

    @pitch.setter
    def pitch(self, pitch: float) -> None:
        self._pitch = limited(pitch, 1 / MAX_PITCH, MAX_PITCH, "a pitch")
        self._tell_voice()

    @property
    def pan(self) -> float:
        """From -1, the left speaker alone, to 1, the right."""
        return self._pan

    @pan.setter
    def pan(self, pan: float) -> None:
        self._pan = limited(pan, -1, 1, "a pan")
        self._tell_voice()

    @property
    def loop(self) -> bool:
        return self._loop

    @loop.setter
    def loop(self, loop: bool) -> None:
        self._loop = bool(loop)
        self._tell_voice()

    @property
    def position(self) -> float:
        """Seconds from the sound's start. Set it to seek."""
        return self._position

    @position.setter
    def position(self, seconds: float) -> None:
        seconds = limited(seconds, 0, self.sound.duration, "a position")
        if not self._over:
            self._position = 0.0 if self._loop and seconds == self.sound.duration else seconds
            self._start_voice()

    @property
    def on_finish(self) -> Callable[[], object] | None:
        """Called when the sound reaches its end, but not when it is stopped."""
        return self._on_finish

    @on_finish.setter
    def on_finish(self, callback: Callable[[], object] | None) -> None:
        if callback is not None:
            check_callback(callback, "", "on_finish")
        self._on_finish = None if self._over else callback

    def pause(self) -> None:
        """Hold the sound where it is, with its fades."""
        self._paused = True
        self._tell_voice()

    def resume(self) -> None:
        self._paused = False
        self._tell_voice()

    def fade_to(self, volume: float, seconds: float) -> None:
        """Change the volume evenly. The sound plays on, even at 0."""
        volume = limited(volume, 0, 1, "a volume")
        self._volume = _Fade(self.volume, volume, checked_seconds(seconds, "a fade"))
        self._tell_voice()

    def stop(self, fade: float = 0) -> None:
        """End the sound, now or after fading out for so many seconds."""
        left = self._envelope.seconds - self._envelope.elapsed if self._stopping else math.inf
        if not checked_seconds(fade, "a fade") or self._paused:
            self._end(finished=False)
        elif fade < left:
            self._stopping, self._envelope = True, _Fade(self._envelope.value, 0, fade)

    def _never_start(self) -> "Playback":
        self._over, self._on_finish = True, None
        self._settle(False)
        return self

    def _fade_in(self, seconds: float) -> None:
        self._envelope = _Fade(0, 1, checked_seconds(seconds, "a fade"))

    def _belong_to(self, owner: Node | None) -> None:
        if self._owner is not None:
            self._owner._let_go_of(self)
        self._owner = owner
        if owner is not None:
            owner._take_attachment(self)

    def _on_cleanup(self, node: Node) -> None:
        self._end(finished=False)

    _on_free = _on_cleanup

    def _start_voice(self) -> None:
        if (mixer := self._desk.audio._mixer) is not None:
            self._stop_voice()
            if self._position < self.sound.duration:
                self._voice = Voice(self.sound, self._position)
                self._tell_voice()
                mixer.add(self._voice)

    def _stop_voice(self) -> None:
        if self._voice is not None:
            self._voice.stop(at_once=not self._desk.audio._device_runs)
            self._voice = None

    def _tell_voice(self) -> None:
        if (voice := self._voice) is not None:
            gain = self.volume * self._envelope.value * self._desk.gain(self._group)
            voice.gains = gain * min(1, 1 - self._pan), gain * min(1, 1 + self._pan)
            voice.pitch, voice.loop, voice.paused = self._pitch, self._loop, self._paused

    def _advance(self, dt: float) -> None:
        if self._over or self._paused or self._is_new:
            return
        if not (self._volume.done and self._envelope.done):
            self._volume, self._envelope = self._volume.after(dt), self._envelope.after(dt)
            self._tell_voice()
        duration, audio = self.sound.duration, self._desk.audio
        repeats = audio._director._witness is not None
        if self._voice is not None and audio._device_runs and not repeats:
            # A device's clock goes on while the game stalls, so it is the one to believe.
            position, finished = self._voice.position, self._voice.ended
        else:
            position = self._position + dt * self._pitch
            finished = not (self._loop and duration) and position + EPSILON >= duration
        self._position = position % duration if self._loop and duration else min(position, duration)
        if self._stopping and (finished or self._envelope.done):
            self._end(finished=False)
        elif finished:
            self._position = duration
            if repeats and audio._device_runs:
                self._voice = None  # the device may be a little behind, and plays it out
            self._end(finished=True)

    def _end(self, finished: bool) -> None:
        if self._over:
            return
        callback, self._on_finish = self._on_finish, None
        self._over, self._receipt = True, None
        self._stop_voice()
        self._belong_to(None)
        del self._desk.playbacks[self._id]
        # A stop may come in the middle of anything, so a task hears of it in its next step.
        try:
            self._settle(finished, at_once=finished)
        finally:
            if finished and callback is not None:
                self._desk.call(callback)
