"""`cc.SimpleAudioEngine`. As in cocos2d-x, its sounds belong to no scene."""

from lunarcade.assets.library import current_assets
from lunarcade.audio import api
from lunarcade.audio.desk import load
from lunarcade.audio.playback import Playback
from lunarcade.audio.system import current_desk
from lunarcade.lua.declare import LuaClass

engine_api = LuaClass("cc.SimpleAudioEngine", None, mods=True)


def _effects(only: int | None = None) -> list[Playback]:
    return [p for p in api.playing() if p._group == "effects" and only in (None, p._id)]


@engine_api.static("preloadMusic", "preloadBackgroundMusic", "preloadEffect")
def preload(file: str) -> None:
    """Read a sound ahead of its use."""
    load(file)


@engine_api.static("playMusic", "playBackgroundMusic")
def play_music(file: str, loop: bool = False) -> None:
    """Play a track from its start, in place of the last one."""
    desk = current_desk()
    desk.start_music(desk.prepare(file, "music", loop=loop))


@engine_api.static("stopMusic", "stopBackgroundMusic")
def stop_music(release_data: bool = False) -> None:
    """Stop the track. With true, forget it too, so that `rewindMusic` does nothing."""
    desk = current_desk()
    desk.stop_music()
    if release_data:
        desk.last_music = None


@engine_api.static("pauseMusic", "pauseBackgroundMusic")
def pause_music() -> None:
    """Hold the track where it is."""
    if music := api.music():
        music.pause()


@engine_api.static("resumeMusic", "resumeBackgroundMusic")
def resume_music() -> None:
    """Let a paused track go on."""
    if music := api.music():
        music.resume()


@engine_api.static("rewindMusic", "rewindBackgroundMusic")
def rewind_music() -> None:
    """Play the last track from its start, even if it has ended."""
    desk = current_desk()
    if music := desk.music:
        music.position = 0
    elif last := desk.last_music:
        desk.start_music(desk.prepare(last.sound, "music", loop=last.loop))


@engine_api.static("isMusicPlaying", "isBackgroundMusicPlaying")
def is_music_playing() -> bool:
    """Return whether a track is on and not paused."""
    music = api.music()
    return music is not None and music.is_playing


@engine_api.static("willPlayMusic", "willPlayBackgroundMusic")
def will_play_music() -> bool:
    """Return whether there is a track to resume or rewind."""
    return current_desk().last_music is not None


@engine_api.static("getMusicVolume", "getBackgroundMusicVolume")
def get_music_volume() -> float:
    """Return the volume of music, from 0 to 1."""
    return api.get_volume("music")


@engine_api.static("setMusicVolume", "setBackgroundMusicVolume")
def set_music_volume(volume: float) -> None:
    """Set the volume of music, from 0 to 1."""
    api.set_volume(volume, "music")


@engine_api.static("getEffectsVolume")
def get_effects_volume() -> float:
    """Return the volume of effects, from 0 to 1."""
    return api.get_volume("effects")


@engine_api.static("setEffectsVolume")
def set_effects_volume(volume: float) -> None:
    """Set the volume of effects, from 0 to 1."""
    api.set_volume(volume, "effects")


@engine_api.static("playEffect")
def play_effect(
    file: str, loop: bool = False, pitch: float = 1, pan: float = 0, gain: float = 1
) -> int:
    """Play an effect, and return its id."""
    return api.play(file, loop=loop, pitch=pitch, pan=pan, volume=gain, keep=True)._id


@engine_api.static("pauseEffect")
def pause_effect(effect: int) -> None:
    """Hold an effect where it is."""
    for playback in _effects(effect):
        playback.pause()


@engine_api.static("resumeEffect")
def resume_effect(effect: int) -> None:
    """Let a paused effect go on."""
    for playback in _effects(effect):
        playback.resume()


@engine_api.static("stopEffect")
def stop_effect(effect: int) -> None:
    """Stop an effect. One that has ended is left alone."""
    for playback in _effects(effect):
        playback.stop()


@engine_api.static("pauseAllEffects")
def pause_effects() -> None:
    """Hold the effects that are playing."""
    for playback in _effects():
        playback.pause()


@engine_api.static("resumeAllEffects")
def resume_effects() -> None:
    """Let the paused effects go on."""
    for playback in _effects():
        playback.resume()


@engine_api.static("stopAllEffects")
def stop_effects() -> None:
    """Stop the effects, but not the music."""
    for playback in _effects():
        playback.stop()


@engine_api.static("unloadEffect")
def unload_effect(file: str) -> None:
    """Stop the effects of a file, and free its samples."""
    for playback in _effects():
        if playback.name == file:
            playback.stop()
    current_assets()._sounds.drop(file)


@engine_api.static("destroyInstance")
def destroy_instance() -> None:
    """Stop the effects and the music, and put their volumes back to 1."""
    stop_effects()
    stop_music(release_data=True)
    set_effects_volume(1)
    set_music_volume(1)
