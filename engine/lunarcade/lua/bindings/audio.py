"""`lunarcade.audio`. Lua knows a playback by its id, which means something only on its own desk."""

from typing import TypedDict, cast

from lunarcade.assets.recent import Recent
from lunarcade.assets.sounds import silence
from lunarcade.audio import api
from lunarcade.audio.desk import Desk, load
from lunarcade.audio.playback import Group, Playback
from lunarcade.audio.system import current_desk
from lunarcade.core.node import Node
from lunarcade.lua.declare import LuaClass, LuaTable, private_api, script
from lunarcade.lua.wire import Reference

audio_api = LuaTable("lunarcade.audio", mods=True)
playback_api = LuaClass("lunarcade.Playback", None, Playback, mods=True)
script("audio", mods=True)

#: Playbacks that are done still answer for a while. Each counts as the samples that it holds.
_KEPT_BYTES, _LEAST_BYTES = 16 << 20, 16 << 10


class MusicOptions(TypedDict, total=False):
    volume: float
    loop: bool
    fade: float
    keep: bool
    onFinish: Reference


class EffectOptions(MusicOptions, total=False):
    pitch: float
    pan: float
    owner: Node


class _Known(Recent[Playback]):
    def __init__(self, desk: Desk) -> None:
        super().__init__(_KEPT_BYTES)


def _id_of(playback: Playback) -> int:
    weight = max(playback.sound._bytes_held, _LEAST_BYTES)
    return playback._desk.state(_Known).put(playback._id, playback, weight)._id


@private_api.function("playback", value=True)
def playback_by_id(id_: int) -> Playback:
    desk = current_desk()
    if found := desk.playbacks.get(id_) or desk.state(_Known).get(id_):
        return found
    return desk.prepare(silence(""), "effects")._never_start()


@audio_api.function("play")
def play(file: str, options: EffectOptions | None = None) -> int:
    """Play an effect. It stops with the calling scene, unless it is kept or has another owner."""
    given = options or {}
    playback = api.play(
        file, volume=given.get("volume", 1), loop=given.get("loop", False),
        pitch=given.get("pitch", 1), pan=given.get("pan", 0), fade=given.get("fade", 0),
        owner=given.get("owner"), keep=given.get("keep", False), on_finish=given.get("onFinish"),
    )  # fmt: skip
    return _id_of(playback)


@audio_api.function("playMusic")
def play_music(file: str, options: MusicOptions | None = None) -> int:
    """Play a track in place of the last one. It stops with the calling scene, unless it is kept."""
    given = options or {}
    playback = api.play_music(
        file, volume=given.get("volume", 1), loop=given.get("loop", True),
        fade=given.get("fade", 0), keep=given.get("keep", False), on_finish=given.get("onFinish"),
    )  # fmt: skip
    return _id_of(playback)


@audio_api.function("music")
def music() -> int | None:
    """Return the track that is playing or paused."""
    return _id_of(found) if (found := api.music()) else None


@audio_api.function("playing")
def playing() -> list[int]:
    """Return the sounds that are playing or paused, oldest first."""
    return [_id_of(playback) for playback in api.playing()]


@audio_api.function("load")
def load_sound(file: str) -> float:
    """Read a sound ahead of its use, and return its length in seconds."""
    return load(file).duration


@audio_api.function("getVolume")
def get_volume(group: str = "master") -> float:
    """Return the volume of "effects", of "music", or the "master" one that applies to both."""
    return api.get_volume(cast(Group, group))


@audio_api.function("setVolume")
def set_volume(volume: float, group: str = "master") -> None:
    """Set a group's volume, from 0 to 1, for the sounds that are playing and all later ones."""
    api.set_volume(volume, cast(Group, group))


audio_api.function("stopMusic")(api.stop_music)
audio_api.function("stopAll")(api.stop_all)

playback_api.attribute("getName", None, "name", str, "the sound's asset name")
playback_api.attribute("getDuration", None, "sound.duration", float, "the length in seconds")
playback_api.attribute("isPlaying", None, "is_playing", bool, "whether it is on and not paused")
playback_api.attribute("isPaused", None, "is_paused", bool, "whether it is paused")
playback_api.attribute("isDone", None, "done", bool, "whether it has ended or been stopped")
playback_api.attribute("getVolume", "setVolume", "volume", float, "the volume, from 0 to 1")
playback_api.attribute("getPitch", "setPitch", "pitch", float, "the speed, from 1/8 to 8")
playback_api.attribute("getPan", "setPan", "pan", float, "the side, from -1 (left) to 1")
playback_api.attribute("isLoop", "setLoop", "loop", bool, "whether it starts again at its end")
playback_api.attribute("getPosition", "setPosition", "position", float, "the place in seconds")


@playback_api.method("pause")
def pause(playback: Playback) -> None:
    """Hold the sound where it is, with its fades."""
    playback.pause()


@playback_api.method("resume")
def resume(playback: Playback) -> None:
    """Let a paused sound go on."""
    playback.resume()


@playback_api.method("stop")
def stop(playback: Playback, fade: float = 0) -> None:
    """End the sound, now or after fading out for so many seconds."""
    playback.stop(fade)


@playback_api.method("fadeTo")
def fade_to(playback: Playback, volume: float, seconds: float) -> None:
    """Change the volume evenly."""
    playback.fade_to(volume, seconds)


@playback_api.method("setOnFinish")
def set_on_finish(playback: Playback, callback: Reference | None = None) -> None:
    """Call a function when the sound reaches its end, but not when it is stopped."""
    playback.on_finish = callback
