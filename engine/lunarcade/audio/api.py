"""The functions that a game calls."""

from collections.abc import Callable

from lunarcade.assets.library import AssetName
from lunarcade.assets.sounds import Sound
from lunarcade.audio.playback import Group, Playback
from lunarcade.audio.system import current_desk
from lunarcade.core.node import Node


def play(
    sound: AssetName | Sound,
    *,
    volume: float = 1,
    loop: bool = False,
    pitch: float = 1,
    pan: float = 0,
    fade: float = 0,
    owner: Node | None = None,
    keep: bool = False,
    on_finish: Callable[[], object] | None = None,
) -> Playback:
    """Play an effect, fading in for `fade` seconds.

    It stops at the cleanup of the calling scene, or of the node `owner`. With `keep` it outlives
    scenes.
    """
    desk = current_desk()
    playback = desk.prepare(sound, "effects", volume, loop)
    playback.pitch, playback.pan, playback.on_finish = pitch, pan, on_finish
    playback._fade_in(fade)
    return desk.start(playback, owner, keep)


def play_music(
    sound: AssetName | Sound,
    *,
    volume: float = 1,
    loop: bool = True,
    fade: float = 0,
    keep: bool = False,
    on_finish: Callable[[], object] | None = None,
) -> Playback:
    """Play a track in place of the last one, crossing over for `fade` seconds.

    The track that is on already goes on from where it is. It stops at the cleanup of the calling
    scene; with `keep` it outlives scenes.
    """
    desk = current_desk()
    new = desk.prepare(sound, "music", volume, loop)
    new.on_finish = on_finish
    playback = desk.continue_music(new, fade, keep) or desk.start_music(new, fade, keep)
    playback.on_finish = on_finish
    return playback


def music() -> Playback | None:
    """Return the track that is playing or paused."""
    return current_desk().music


def stop_music(fade: float = 0) -> None:
    """Stop the track, if there is one, after fading out for so many seconds."""
    current_desk().stop_music(fade)


def playing() -> list[Playback]:
    """Return the sounds that are playing or paused, oldest first."""
    return list(current_desk().playbacks.values())


def stop_all(fade: float = 0) -> None:
    """Stop the effects and the music."""
    current_desk().stop_all(fade)


def get_volume(group: Group = "master") -> float:
    """Return the volume of "effects", of "music", or the "master" one that applies to both."""
    return current_desk().volume(group)


def set_volume(volume: float, group: Group = "master") -> None:
    """Set a group's volume, from 0 to 1, for the sounds that are playing and all later ones."""
    current_desk().set_volume(group, volume)
