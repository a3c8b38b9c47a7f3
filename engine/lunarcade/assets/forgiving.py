"""A cocos2d-x project's assets. One that cannot be loaded gives a warning, and the game goes on."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import PIL.Image

from lunarcade.assets.fonts import Font, font_for_family
from lunarcade.assets.images import Image
from lunarcade.assets.library import AssetName, Assets
from lunarcade.assets.search_paths import SearchPaths
from lunarcade.assets.sounds import Sound, silence
from lunarcade.assets.system_fonts import FONT_FILES
from lunarcade.core.errors import AssetError

log = logging.getLogger("lunarcade")

T = TypeVar("T")

_BLANK = Image(PIL.Image.new("RGBA", (0, 0)), "blank")
_MAX_WARNINGS = 1000


class ForgivingAssets(Assets):
    """Silence stands in for a sound, and the default font for a TrueType one."""

    files: SearchPaths

    def __init__(self, files: SearchPaths) -> None:
        super().__init__([])
        self.files = files
        self._warned: set[str] = set()
        self._gives_blanks = False
        self._keys: dict[str, str] = {}

    def warn(self, error: Exception) -> None:
        if (text := str(error)) not in self._warned and len(self._warned) < _MAX_WARNINGS:
            self._warned.add(text)
            log.warning("%s", text)

    @contextmanager
    def giving_blanks(self, wanted: bool) -> Iterator[None]:
        """Choose whether an image of no size stands in for one that cannot be had."""
        before, self._gives_blanks = self._gives_blanks, wanted
        try:
            yield
        finally:
            self._gives_blanks = before

    def image_instead(self, error: AssetError) -> Image:
        if not self._gives_blanks:
            raise error
        self.warn(error)
        return _BLANK

    def tolerate(self, error: AssetError) -> None:
        self.warn(error)

    def image_key(self, name: str) -> str:
        """Return the file's full path, so that all names for it give one texture."""
        if name not in self._keys and (path := self.files.find(name)):
            self._keys[name] = path.as_posix()
        return self._keys.get(name, name)

    def forget_names(self, names: Sequence[str]) -> None:
        self._keys.clear()
        super().forget_names(names)

    def image(self, name: AssetName) -> Image:
        try:
            return super().image(self.image_key(os.fspath(name)))
        except AssetError as error:
            return self.image_instead(error)

    def sound(self, name: AssetName) -> Sound:
        key = os.fspath(name)
        return self._or_else(super().sound, key, lambda: self._keep_sound(silence(key)))

    def font(self, name: AssetName) -> Font:
        if not (key := os.fspath(name)).lower().endswith(FONT_FILES):
            return super().font(name)
        return self._or_else(super().font, key, lambda: font_for_family(""))

    def _or_else(self, load: Callable[[str], T], name: str, stand_in: Callable[[], T]) -> T:
        try:
            return load(name)
        except AssetError as error:
            self.warn(error)
            return stand_in()
