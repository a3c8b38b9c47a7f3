"""Give `arcade.Sound` a real driver when it first needs one.

The engine imports Arcade with pyglet's silent driver, since looking for a device is slow and
noisy, and most games never play a sound through Arcade.
"""

import atexit
import importlib
from typing import Any

import pyglet.media.drivers

from lunarcade.backend.audio import _without_standard_error


class _NotYetChosen:
    def __init__(self, silent: Any) -> None:
        self.delete = silent.delete

    def __getattr__(self, name: str) -> Any:
        drivers: Any = pyglet.media.drivers
        self.delete()
        atexit.unregister(drivers._delete_audio_driver)
        with _without_standard_error():
            importlib.reload(drivers)  # chooses among those that Arcade has listed by now
        return getattr(drivers.get_audio_driver(), name)


def choose_driver_on_first_use() -> None:
    drivers: Any = pyglet.media.drivers
    drivers._audio_driver = _NotYetChosen(drivers._audio_driver)
