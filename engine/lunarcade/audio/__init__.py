"""Sound effects and music. With no device they play silently, and all else is the same."""

from lunarcade.assets.sounds import Sound
from lunarcade.audio.api import (
    get_volume,
    music,
    play,
    play_music,
    playing,
    set_volume,
    stop_all,
    stop_music,
)
from lunarcade.audio.desk import load
from lunarcade.audio.playback import Playback
from lunarcade.audio.system import Audio

__all__ = [
    "Audio", "Playback", "Sound", "get_volume", "load", "music", "play", "play_music", "playing",
    "set_volume", "stop_all", "stop_music",
]  # fmt: skip
