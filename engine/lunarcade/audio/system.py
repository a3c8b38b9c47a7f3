"""All the sound of one game: its desks, their clock, and the device if there is one."""

from collections import deque
from collections.abc import Callable
from typing import Protocol

from lunarcade.audio.desk import Desk
from lunarcade.audio.mixer import Mixer
from lunarcade.audio.owners import Owners
from lunarcade.audio.playback import Playback
from lunarcade.core import context
from lunarcade.core.accounts import Account, current_account
from lunarcade.core.director import Director
from lunarcade.core.errors import LunarcadeError

_REMEMBERED = 1000
#: A device that has asked for nothing in so many seconds has gone, and the frames keep time.
_PATIENCE = 1.0


class Device(Protocol):
    def close(self) -> None: ...


class Audio:
    """What a game is playing, for tests and tools. It is `Game.audio`."""

    def __init__(self, director: Director) -> None:
        self._director = director
        self._desks: dict[Account | None, Desk] = {}
        self._owners = Owners(director)
        self._played: deque[str] = deque(maxlen=_REMEMBERED)
        #: Set while there is a window. It is tried once, for the first sound.
        self._open_device: Callable[[Mixer], Device | None] | None = None
        self._device: Device | None = None
        self._mixer: Mixer | None = None
        self._rows_seen, self._unheard_for = 0, 0.0
        self._clock = 0.0  # unscaled seconds
        self._closed = False

    @property
    def playing(self) -> list[Playback]:
        """Every sound that is not done, paused ones and those of mods too."""
        return [playback for desk in self._desks.values() for playback in desk.playbacks.values()]

    @property
    def played(self) -> list[str]:
        """The names of the last thousand sounds that were started, oldest first."""
        return list(self._played)

    @property
    def music(self) -> Playback | None:
        """The game's track, if one is on."""
        return self._desk_of(None).music

    @property
    def _device_runs(self) -> bool:
        return self._unheard_for < _PATIENCE

    def _desk_of(self, account: Account | None) -> Desk:
        if account not in self._desks:
            self._desks = {**self._desks, account: Desk(self, account)}
        return self._desks[account]

    def _begin(self, playback: Playback) -> None:
        if self._open_device is not None and self._device is None:
            open_device, self._open_device, mixer = self._open_device, None, Mixer()
            self._device = open_device(mixer)
            self._mixer = mixer if self._device else None
        self._played.append(playback.name)
        playback._is_new = self._director._ticking
        playback._start_voice()

    def _before_switch(self) -> None:
        director = self._director
        self._stop_unloaded_mods()
        if not director._animation_stopped and not director._end_asked:
            self._clock += director._delta_time
            self._watch_device(director._delta_time)
            for playback in self.playing:
                owner = playback._owner
                director.scheduler._acting_root = None if owner is None else owner._tree_top()
                director._faults.call(playback._advance, director._delta_time)
            director.scheduler._acting_root = None
        self._owners.settle()

    def _end_frame(self) -> None:
        self._stop_unloaded_mods()
        for playback in self.playing:
            playback._is_new = False

    def _watch_device(self, dt: float) -> None:
        if self._mixer is not None:
            self._mixer.prune()
            rows = self._mixer.rows_mixed
            self._unheard_for = self._unheard_for + dt if rows == self._rows_seen else 0
            self._rows_seen = rows

    def _stop_unloaded_mods(self) -> None:
        for account in [account for account in self._desks if account and not account.active]:
            self._desks.pop(account).stop_all()

    def _stop_all(self) -> None:
        for playback in self.playing:
            playback.stop()

    def _close(self) -> None:
        self._closed = True
        self._stop_all()
        device, self._device, self._mixer = self._device, None, None
        if device is not None:
            device.close()


def current_desk() -> Desk:
    """Return the desk of the game or mod whose code is running."""
    audio = context.service(Audio)
    if audio is None:
        raise LunarcadeError("lunarcade.audio needs a running game; call it from a scene")
    return audio._desk_of(current_account.get())
