"""What one party is playing. The game has a desk, and so has each mod, which reaches no other."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast, get_args

from lunarcade.assets.library import AssetName, current_assets
from lunarcade.assets.sounds import Sound
from lunarcade.audio.playback import Group, Playback, limited
from lunarcade.core.accounts import Account
from lunarcade.core.node import Node

if TYPE_CHECKING:
    from lunarcade.audio.system import Audio

T = TypeVar("T")

#: How many sounds can play at once.
GAME_VOICES, MOD_VOICES = 64, 16


class Desk:
    def __init__(self, audio: "Audio", account: Account | None) -> None:
        self.audio, self.account = audio, account
        #: Those that are not done, by id, oldest first.
        self.playbacks: dict[int, Playback] = {}
        #: The track that was started last, even if it is done.
        self.last_music: Playback | None = None
        self._volumes: dict[Group, float] = dict.fromkeys(get_args(Group), 1.0)
        self._last_id = 0
        self._states: dict[object, Any] = {}

    def state(self, kind: Callable[["Desk"], T]) -> T:
        """Return this desk's one object of a class, such as what a Lua binding remembers."""
        if kind not in self._states:
            self._states[kind] = kind(self)
        return cast(T, self._states[kind])

    @property
    def music(self) -> Playback | None:
        music = self.last_music
        return None if music is None or music.done or music._stopping else music

    def volume(self, group: Group) -> float:
        if group not in self._volumes:
            raise ValueError(f"a group is 'master', 'effects' or 'music', got {group!r}")
        return self._volumes[group]

    def set_volume(self, group: Group, volume: float) -> None:
        self.volume(group)
        self._volumes[group] = limited(volume, 0, 1, "a volume")
        for playback in self.audio.playing if self.account is None else self.playbacks.values():
            playback._tell_voice()

    def gain(self, group: Group) -> float:
        """Return what a group's sounds are multiplied by. The game's volumes bind mods too."""
        gain = self._volumes["master"] * (1 if group == "master" else self._volumes[group])
        return gain if self.account is None else gain * self.audio._desk_of(None).gain(group)

    def prepare(
        self, sound: AssetName | Sound, group: Group, volume: float = 1, loop: bool = False
    ) -> Playback:
        """Return a playback to adjust and then `start`. Until then, an error changes nothing."""
        playback = Playback(self, load(sound), group)
        playback.volume, playback.loop = volume, loop
        return playback

    def start(self, playback: Playback, owner: Node | None = None, keep: bool = True) -> Playback:
        """Play for `owner`, or else for the game if `keep`, or else for the acting scene."""
        _check_owner(owner, keep)
        gone = owner is not None and (owner._cleaned_up or owner._freed_because is not None)
        if gone or self.audio._closed or not self._make_room(playback):
            return playback._never_start()
        if self.account is not None:
            playback._receipt = self.account.charge("sounds", 1)
        self._last_id = playback._id = self._last_id + 1
        self.playbacks[playback._id] = playback
        self.audio._begin(playback)
        self._hand_over(playback, owner, keep)
        return playback

    def start_music(self, playback: Playback, fade: float = 0, keep: bool = True) -> Playback:
        """Play a track in place of the last one."""
        playback._fade_in(fade)
        self.stop_music(fade)
        self.last_music = playback
        return self.start(playback, None, keep)

    def continue_music(self, like: Playback, fade: float, keep: bool) -> Playback | None:
        """If the track of `like` is on already, give it those settings and return it."""
        music = self.music
        if music is None or music.sound._path != like.sound._path:
            return None
        music.fade_to(like.volume, fade)
        music.loop = like.loop
        music.resume()
        # A scene that waits below the caller is still to hear its music afterwards.
        if keep or music._owner not in self.audio._director.scene_stack[:-1]:
            self._hand_over(music, None, keep)
        return music

    def stop_music(self, fade: float = 0) -> None:
        if self.last_music is not None:
            self.last_music.stop(fade)

    def stop_all(self, fade: float = 0) -> None:
        for playback in list(self.playbacks.values()):
            playback.stop(fade)

    def call(self, callback: Callable[[], object]) -> None:
        if self.account is None:
            callback()
        else:
            self.account.call("a sound's callback", callback)

    def _hand_over(self, playback: Playback, owner: Node | None, keep: bool) -> None:
        if owner is None and not keep:
            self.audio._owners.give_to_acting_scene(playback)
        else:
            self.audio._owners.give(playback, owner)

    def _make_room(self, new: Playback) -> bool:
        """The oldest effect gives way. Loops and music are left, as they would be missed."""
        if len(self.playbacks) < (GAME_VOICES if self.account is None else MOD_VOICES):
            return True
        playing = list(self.playbacks.values())
        spare = [p for p in playing if p._stopping or (p._group == "effects" and not p.loop)]
        if spare or (new._group == "music" and self.account is None):
            (spare or playing)[0].stop()
            return True
        return self.account is not None  # whose budget then refuses


def load(sound: AssetName | Sound) -> Sound:
    """Return a sound by its asset name. A short one is decoded now, and kept."""
    return sound if isinstance(sound, Sound) else current_assets().sound(sound)


def _check_owner(owner: object, keep: bool) -> None:
    if owner is not None and not isinstance(owner, Node):
        raise TypeError(f"a sound's owner is a node or a scene, got {owner!r}")
    if owner is not None and keep:
        raise ValueError("a sound has an owner or is kept, not both")
