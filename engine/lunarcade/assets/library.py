"""A game's assets by name, each loaded once."""

import gc
import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary, WeakValueDictionary

from lunarcade.assets.bitmap_font_files import read_bmfont, read_char_map
from lunarcade.assets.files import Folders, arcade_resources, descend, folded, parts_of, read_bytes
from lunarcade.assets.fonts import Font, VectorFont, font_for_family
from lunarcade.assets.images import Image, read_image
from lunarcade.assets.recent import Recent
from lunarcade.assets.sounds import CACHED_BYTES, SOUND_FILES, Sound, read_sound
from lunarcade.assets.system_fonts import FONT_FILES
from lunarcade.assets.typefaces import Typeface
from lunarcade.core import context
from lunarcade.core.errors import AssetError, suggestion

T = TypeVar("T")
AssetName = str | os.PathLike[str]

#: As in Arcade, a name that starts like this is one of the files that Arcade ships.
ARCADE_PREFIX = ":resources:"
_IMAGE_FILES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tga")
_BITMAP_FONT_READERS = {".fnt": read_bmfont, ".plist": read_char_map}


class Assets:
    def __init__(self, folders: Sequence[Path]) -> None:
        self.files = Folders(folders)
        self._images: dict[str, Image] = {}
        self._fonts: dict[str, Font] = {}
        self._sounds: Recent[Sound] = Recent(CACHED_BYTES)
        self._documents: dict[tuple[str, object], Any] = {}
        self._let_go: WeakValueDictionary[str, Image] = WeakValueDictionary()
        #: For reloading: the files that have been asked for, and the one behind each live image.
        self.located: set[Path] = set()
        self.image_files: WeakKeyDictionary[Image, Path] = WeakKeyDictionary()
        #: Puts an image on the graphics card ahead of its first use. Set while there is a window.
        self.upload: Callable[[Image], object] | None = None
        #: Called before a name comes to mean another image, or an image changes or is let go.
        self.before_change: Callable[[], object] = lambda: None

    def _search(self, name: str) -> tuple[Folders, str, str]:
        """Return where to look for a name, the prefix that says so, and the rest of the name."""
        if name.startswith(ARCADE_PREFIX):
            return _arcade_files(), ARCADE_PREFIX, name.removeprefix(ARCADE_PREFIX)
        return self.files, "", name

    def has_own(self, name: str) -> bool:
        """Whether the game or Arcade has a file of that name, whatever mods lay over it."""
        files, _, rest = self._search(name)
        return files.find(rest) is not None

    def locate(self, name: str, kind: str) -> Path:
        """Return the file for an asset name, or raise with the nearest name that there is."""
        files, prefix, rest = self._search(name)
        if path := files.find(rest):
            self.located.add(path)
            return path
        hint = suggestion(rest, files.names(), prefix)
        place = "among Arcade's resources" if prefix else f"in {files.folders[0]}"
        raise AssetError(f"there is no {kind} '{name}'{hint or ' ' + place}")

    def media_under(self, name: str) -> list[str]:
        """Return the names of the images and sounds in a folder, or just `name` if it is a file."""
        files, prefix, rest = self._search(name)
        kinds = _IMAGE_FILES + SOUND_FILES
        for folder in () if name.lower().endswith(kinds) else files.folders:
            path = descend(folder, parts_of(rest))
            if path is not None and path.is_dir():
                return sorted(
                    prefix + file.relative_to(folder).as_posix()
                    for file in path.rglob("[!.]*")
                    if file.suffix.lower() in kinds
                )
        return [name]

    def image_key(self, name: str) -> str:
        """Return the name under which an image is kept."""
        return name

    def image(self, name: AssetName) -> Image:
        key = os.fspath(name)
        if (image := self._images.get(key)) is None:
            if (image := self._let_go.pop(key, None)) is None:
                image = read_image(path := self.locate(key, "image"), key)
                self.image_files[image] = path
            self._images[key] = image
        return image

    def image_instead(self, error: AssetError) -> Image:
        """Return what to show for an image or frame that cannot be had, or raise the error."""
        raise error

    def tolerate(self, error: AssetError) -> None:
        """Raise a fault in a file that cocos2d-x would go on with."""
        raise error

    def sound(self, name: AssetName) -> Sound:
        key = os.fspath(name)
        return self._sounds.get(key) or self._keep_sound(read_sound(self.locate(key, "sound"), key))

    def _keep_sound(self, sound: Sound) -> Sound:
        return self._sounds.put(sound.name, sound, sound._bytes_held)

    def let_go(self, name: str) -> None:
        """Keep an image only for as long as something else holds it."""
        self.before_change()
        if image := self._images.pop(key := self.image_key(name), None):
            self._let_go[key] = image

    def forget_names(self, names: Sequence[str]) -> None:
        """Load these afresh when they are next asked for. Sprites keep what they show."""
        self.before_change()
        for name in names:
            self._images.pop(name, None)
            self._let_go.pop(name, None)
        if names:
            self._documents.clear()
            self._fonts.clear()
            self._sounds.clear()

    def document(self, name: AssetName, read: Callable[["Assets", str], T]) -> T:
        """Return what `read` makes of a file, such as a sheet's layout. It must hold no image."""
        key = os.fspath(name), read
        if key not in self._documents:
            self._documents[key] = read(self, key[0])
        return cast(T, self._documents[key])

    def font(self, name: AssetName) -> Font:
        """Return the font in a file or, for a name with no font extension, that of a family."""
        key = os.fspath(name)
        if not is_font_file(key):
            return font_for_family(key)
        if (font := self._fonts.get(alike := folded("/".join(parts_of(key))))) is None:
            font = self._fonts[alike] = self._read_font(self.locate(key, "font"), key)
        return font

    def _read_font(self, path: Path, name: str) -> Font:
        if read := _BITMAP_FONT_READERS.get("." + name.lower().rpartition(".")[2]):
            return read(path, name, self.image)
        return VectorFont(Typeface(read_bytes(path, f"the font '{name}'"), name))


def is_font_file(name: str) -> bool:
    return name.lower().endswith((*FONT_FILES, *_BITMAP_FONT_READERS))


def current_assets() -> Assets:
    """Return the running game's assets. Outside a game, names start at the working directory."""
    return context.service(Assets) or _assets_in(Path.cwd())


def free_unused_images() -> int:
    """Free the loaded images that nothing uses, and return how many. They load again if needed."""
    assets = current_assets()
    for name in list(assets._images):
        assets.let_go(name)
    assets._documents.clear()
    before = len(assets._let_go)
    gc.collect()  # an image and its parts refer to each other
    assets._images.update(assets._let_go)
    assets._let_go.clear()
    return before - len(assets._images)


def assets_of(folder: Path) -> Assets:
    """Make the library of a game: its `assets` folder in any letter case, then its own folder."""
    return Assets([descend(folder, ["assets"]) or folder / "assets", folder])


_assets_in = cache(assets_of)


@cache
def _arcade_files() -> Folders:
    return Folders([arcade_resources() / "assets", arcade_resources() / "system"])
