"""`ccexp.AudioEngine`. As in cocos2d-x, its sounds belong to no scene.

It does not tell music from effects, so its sounds are those of the group "master".
"""

import math
from functools import partial
from typing import TypedDict
from weakref import WeakKeyDictionary

from lunarcade.assets.library import current_assets
from lunarcade.assets.recent import Recent
from lunarcade.audio.desk import MOD_VOICES, Desk, load
from lunarcade.audio.playback import Playback
from lunarcade.audio.system import current_desk
from lunarcade.core.errors import AssetError
from lunarcade.lua.declare import LuaClass, constants, private_api
from lunarcade.lua.wire import Reference

INVALID_ID = UNKNOWN_TIME = ERROR = -1
PLAYING, PAUSED = 1, 2
MAX_INSTANCES = 32

constants("cc", {"AUDIO_INVAILD_ID": INVALID_ID, "AUDIO_TIME_UNKNOWN": UNKNOWN_TIME})  # sic
constants("ccexp", {})
engine_api = LuaClass("ccexp.AudioEngine", None, mods=True)


class Profile(TypedDict):
    name: str
    maxInstances: int
    minDelay: float


class _Engine:
    def __init__(self, desk: Desk) -> None:
        self.enabled = True
        self.limit = self.highest_limit = MAX_INSTANCES if desk.account is None else MOD_VOICES
        self.profiles: WeakKeyDictionary[Playback, str] = WeakKeyDictionary()
        #: When each of the last thousand profiles started a sound.
        self.started: Recent[float] = Recent(1000 * 256)


def _engine() -> _Engine:
    return current_desk().state(_Engine)


def _all() -> list[Playback]:
    return [p for p in current_desk().playbacks.values() if p._group == "master"]


def _find(id_: int) -> Playback | None:
    playback = current_desk().playbacks.get(id_)
    return playback if playback is not None and playback._group == "master" else None


def _allows(profile: Profile, now: float) -> bool:
    engine, name = _engine(), profile["name"]
    count = sum(engine.profiles.get(playback) == name for playback in _all())
    last = engine.started.get(name)
    since = math.inf if last is None else now - last
    return not 0 < profile["maxInstances"] <= count and since >= profile["minDelay"]


@engine_api.static("play2d")
def play(file: str, loop: bool = False, volume: float = 1, profile: Profile | None = None) -> int:
    """Play a sound and return its id, or -1 if the engine is off or a limit is reached."""
    desk, engine = current_desk(), _engine()
    now = desk.audio._clock
    if not engine.enabled or len(_all()) >= engine.limit or (profile and not _allows(profile, now)):
        return INVALID_ID
    playback = desk.start(desk.prepare(file, "master", volume, loop))
    if playback.done:
        return INVALID_ID
    if profile:
        engine.profiles[playback] = profile["name"]
        engine.started.put(profile["name"], now, 0)
    return playback._id


@private_api.function("audioProfileOf")
def profile_of(id_: int) -> str | None:
    return _engine().profiles.get(playback) if (playback := _find(id_)) else None


@engine_api.static("preload")
def preload_sound(file: str) -> None:
    """Read a sound ahead of its use."""
    load(file)


@engine_api.static("preload")
def preload_and_call(file: str, callback: Reference) -> None:
    """Read a sound ahead of its use, and call a function with whether that worked."""
    try:
        load(file)
    except AssetError:
        callback(False)
    else:
        callback(True)


@engine_api.static("setFinishCallback")
def set_finish_callback(id_: int, callback: Reference) -> None:
    """Call a function with the id and the file when a sound reaches its end."""
    if playback := _find(id_):
        playback.on_finish = partial(callback, id_, playback.name)


@engine_api.static("getState")
def get_state(id_: int) -> int:
    """Return 1 for playing, 2 for paused, and -1 once a sound has ended."""
    playback = _find(id_)
    return ERROR if playback is None else PAUSED if playback.is_paused else PLAYING


@engine_api.static("getVolume")
def get_volume(id_: int) -> float:
    """Return a sound's volume, or 0 once it has ended."""
    return playback.volume if (playback := _find(id_)) else 0


@engine_api.static("setVolume")
def set_volume(id_: int, volume: float) -> None:
    """Set a sound's volume, from 0 to 1."""
    if playback := _find(id_):
        playback.volume = volume


@engine_api.static("isLoop")
def is_loop(id_: int) -> bool:
    """Return whether a sound starts again at its end."""
    return playback.loop if (playback := _find(id_)) else False


@engine_api.static("setLoop")
def set_loop(id_: int, loop: bool) -> None:
    """Set whether a sound starts again at its end."""
    if playback := _find(id_):
        playback.loop = loop


@engine_api.static("getDuration")
def get_duration(id_: int) -> float:
    """Return a sound's length in seconds, or -1 once it has ended."""
    return playback.sound.duration if (playback := _find(id_)) else UNKNOWN_TIME


@engine_api.static("getCurrentTime")
def get_current_time(id_: int) -> float:
    """Return the seconds from a sound's start, or 0 once it has ended."""
    return playback.position if (playback := _find(id_)) else 0


@engine_api.static("setCurrentTime")
def set_current_time(id_: int, seconds: float) -> bool:
    """Seek, and return whether the sound is still on."""
    if playback := _find(id_):
        playback.position = seconds
    return playback is not None


@engine_api.static("pause")
def pause(id_: int) -> None:
    """Hold a sound where it is."""
    if playback := _find(id_):
        playback.pause()


@engine_api.static("resume")
def resume(id_: int) -> None:
    """Let a paused sound go on."""
    if playback := _find(id_):
        playback.resume()


@engine_api.static("stop")
def stop(id_: int) -> None:
    """Stop a sound, with no callback."""
    if playback := _find(id_):
        playback.stop()


@engine_api.static("pauseAll")
def pause_all() -> None:
    """Hold this engine's sounds."""
    for playback in _all():
        playback.pause()


@engine_api.static("resumeAll")
def resume_all() -> None:
    """Let this engine's sounds go on."""
    for playback in _all():
        playback.resume()


@engine_api.static("stopAll")
def stop_all() -> None:
    """Stop this engine's sounds."""
    for playback in _all():
        playback.stop()


@engine_api.static("uncache")
def uncache(file: str) -> None:
    """Stop the sounds of a file, and free its samples."""
    for playback in _all():
        if playback.name == file:
            playback.stop()
    current_assets()._sounds.drop(file)


@engine_api.static("uncacheAll", "endToLua")
def uncache_all() -> None:
    """Stop this engine's sounds, and free all samples."""
    stop_all()
    current_assets()._sounds.clear()


@engine_api.static("getPlayingAudioCount")
def count() -> int:
    """Return how many of this engine's sounds are playing or paused."""
    return len(_all())


@engine_api.static("getMaxAudioInstance")
def get_limit() -> int:
    """Return how many sounds this engine plays at once."""
    return _engine().limit


@engine_api.static("setMaxAudioInstance")
def set_limit(limit: int) -> bool:
    """Set how many sounds this engine plays at once. Return false unless that is from 1 to 32."""
    engine = _engine()
    if allowed := 0 < limit <= engine.highest_limit:
        engine.limit = limit
    return allowed


@engine_api.static("isEnabled")
def is_enabled() -> bool:
    """Return whether this engine plays."""
    return _engine().enabled


@engine_api.static("setEnabled")
def set_enabled(enabled: bool) -> None:
    """Turn this engine on, or turn it off and stop its sounds."""
    _engine().enabled = enabled
    if not enabled:
        stop_all()


@engine_api.static("lazyInit")
def lazy_init() -> bool:
    """Return true. The device is opened by the first sound."""
    return True
