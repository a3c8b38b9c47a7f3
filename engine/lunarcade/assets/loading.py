"""Load images and sounds ahead, on another thread, so that a scene can start at once."""

import os
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor

from lunarcade.assets.images import Image, read_image
from lunarcade.assets.library import AssetName, Assets, current_assets
from lunarcade.assets.sounds import SOUND_FILES, Sound, read_sound
from lunarcade.core.context import current_director
from lunarcade.core.director import Director
from lunarcade.core.errors import LunarcadeError
from lunarcade.core.listeners import CustomListener, DirectorEvent
from lunarcade.core.tasks import Outcome

#: How much goes to the graphics card in one frame, unless a single image is larger.
_PIXELS_PER_FRAME = 1024 * 1024
#: How many files are decoded ahead of the frames. It bounds the work left when a game ends.
_AHEAD = 16

_decoder = ThreadPoolExecutor(1, "lunarcade-loading")  # its thread starts with the first job


class Loading(Outcome[None]):
    """What `preload` returns. Read its `progress` every frame, or await it."""

    def __init__(self, names: Iterable[str], assets: Assets, director: Director) -> None:
        super().__init__()
        self._assets, self._director = assets, director
        self._waiting = deque(
            (name, assets.locate(name, "sound" if _is_sound(name) else "image"))
            for name in dict.fromkeys(names)
        )
        self._decoding: deque[tuple[str, Future[Image | Sound]]] = deque()
        self._total, self._loaded = len(self._waiting), 0
        self._decode_more()
        # Not a timer: loading goes on while the game is paused.
        self._listener = CustomListener(DirectorEvent.BEFORE_DRAW, lambda event: self._collect())
        self._listener._engines_own = True
        director.events.add_listener(self._listener)

    @property
    def progress(self) -> float:
        """The share of the files that are ready, from 0 to 1."""
        return self._loaded / self._total if self._total else 1.0

    def _decode_more(self) -> None:
        while self._waiting and len(self._decoding) < _AHEAD:
            name, path = self._waiting.popleft()
            job: Future[Image | Sound] = Future()
            if kept := self._assets._images.get(name) or self._assets._sounds.get(name):
                job.set_result(kept)
            else:
                job = _decoder.submit(read_sound if _is_sound(name) else read_image, path, name)
            self._decoding.append((name, job))

    def _collect(self) -> None:
        upload, budget = self._assets.upload, float(_PIXELS_PER_FRAME)
        before = self._loaded
        while self._decoding:
            # With no window there is no frame rate to protect, so wait for one file per frame. A
            # test then sees the same progress in every run.
            ready = budget > 0 and self._decoding[0][1].done() if upload else self._loaded == before
            if not self._director._witnessed("loaded", ready):
                break
            name, job = self._decoding.popleft()
            self._loaded += 1
            self._decode_more()
            loaded = self._keep(name, None if job.exception() else job.result())
            if upload is not None and isinstance(loaded, Image):
                upload(loaded)
                budget -= loaded.size.width * loaded.size.height
        if not self._decoding:
            self._listener.remove()
            self._settle(None)

    def _keep(self, name: str, decoded: Image | Sound | None) -> Image | Sound:
        assets = self._assets
        if isinstance(decoded, Sound):
            return assets._keep_sound(decoded)
        if decoded is not None:
            assets._images.setdefault(name, decoded)
        # After a failure, this raises or finds another file.
        return assets.sound(name) if _is_sound(name) else assets.image(name)


def _is_sound(name: str) -> bool:
    return name.lower().endswith(SOUND_FILES)


def preload(names: AssetName | Iterable[AssetName]) -> Loading:
    """Start loading the running game's images and sounds. A folder stands for all those in it.

    A missing file is an error here; a damaged one is an error in the frame that meets it.
    """
    director = current_director.get()
    if director is None:
        raise LunarcadeError("lunarcade.preload() needs a running game; call it from a scene")
    assets = current_assets()
    asked = [names] if isinstance(names, str | os.PathLike) else names
    found = (file for name in asked for file in assets.media_under(os.fspath(name)))
    return Loading(found, assets, director)
