"""A moddable game's assets: each loaded mod's assets/ lies over the game's, the last on top."""

import importlib
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import PIL.Image

from lunarcade.assets.files import parts_of
from lunarcade.assets.fonts import Font, font_for_family
from lunarcade.assets.images import Image
from lunarcade.assets.library import ARCADE_PREFIX, AssetName, Assets
from lunarcade.assets.recent import Recent
from lunarcade.assets.sounds import Sound, silence
from lunarcade.core.accounts import current_account
from lunarcade.core.errors import AssetError, LunarcadeError, suggestion
from lunarcade.mods.budget import SOUND_CACHE, BudgetError
from lunarcade.mods.package import Package, is_confined

if TYPE_CHECKING:
    from lunarcade.mods.mod import Mod
    from lunarcade.mods.running import RunningMods

T = TypeVar("T")

#: The folder within a mod's assets/ that overrides the files which Arcade ships.
ARCADE_FOLDER = "resources/"
_BLANK = Image(PIL.Image.new("RGBA", (1, 1)), "blank")


def _within_mod(name: str) -> str:
    return "assets/" + name.replace(ARCADE_PREFIX, ARCADE_FOLDER, 1)


class ModdedAssets(Assets):
    def __init__(self, folders: list[Path], mods: "RunningMods") -> None:
        super().__init__(folders)
        self._mods = mods

    def _providers(self) -> Iterator["Mod"]:
        return reversed(self._mods.loaded())

    def _provider(self, name: str) -> "Mod | None":
        return next((m for m in self._providers() if m.package.spelling(_within_mod(name))), None)

    def locate(self, name: str, kind: str) -> Path:
        if (mod := self._provider(name)) and (path := mod.package.file(_within_mod(name))):
            parts = parts_of(_within_mod(name))[1:]
            real = str(mod.package.spelling(_within_mod(name))).partition("/")[2]
            self.files.check_spelling(name, real, parts)
            return path
        try:
            return super().locate(name, kind)
        except AssetError:
            # The game may still hold a name that came from a mod which has since been unloaded.
            package = self._retired_file(name)
            if package and package not in self._mods.broken:
                return package.file(_within_mod(name)) or Path(name)
            raise

    def image(self, name: AssetName) -> Image:
        return self._images.get(os.fspath(name)) or self._or_the_next(super().image, name, _BLANK)

    def sound(self, name: AssetName) -> Sound:
        key = os.fspath(name)
        return self._sounds.get(key) or self._or_the_next(super().sound, key, silence(key))

    def font(self, name: AssetName) -> Font:
        return self._or_the_next(super().font, name, font_for_family(""))

    def document(self, name: AssetName, read: Callable[[Assets, str], T]) -> T:
        return self._or_the_next(partial(super().document, read=read), name, None)

    def _or_the_next(self, load: Callable[[str], T], asset: AssetName, stand_in: T | None) -> T:
        """A damaged or oversized file costs the mod that brought it, and not the game."""
        name, asker = os.fspath(asset), current_account.get()
        while True:
            mod = self._provider(name)
            token = current_account.set(asker or mod)
            try:
                return load(name)
            except LunarcadeError as error:
                if asker and (mod is None or mod is asker or isinstance(error, BudgetError)):
                    raise
                if mod is not None:
                    self._mods.broken.add(mod.package)
                    mod.fail(f"the asset '{name}'", error)
                elif stand_in is not None and self._retired_file(name) and not self.has_own(name):
                    return stand_in
                else:
                    raise
            finally:
                current_account.reset(token)

    def _retired_file(self, name: str) -> Package | None:
        return next((p for p in self._mods.retired.values() if p.spelling(_within_mod(name))), None)

    def forget(self) -> None:
        """Look names up afresh, since the mods have changed. Sprites keep what they show."""
        self.before_change()
        self._images.clear()
        self._let_go.clear()
        self._documents.clear()
        self._fonts.clear()
        self._sounds.clear()


class GuestAssets(ModdedAssets):
    """What one mod sees: its own files first, and of the game's only assets/."""

    def __init__(self, folders: list[Path], mods: "RunningMods", owner: "Mod") -> None:
        super().__init__(folders[:1], mods)
        self._owner, self._sounds = owner, Recent(SOUND_CACHE)

    def _providers(self) -> Iterator["Mod"]:
        return (mod for mod in (self._owner, *super()._providers()) if mod.active)

    def locate(self, name: str, kind: str) -> Path:
        if not is_confined(name.removeprefix(ARCADE_PREFIX)):
            raise AssetError(f"the path '{name}' leads outside the mod")
        try:
            return super().locate(name, kind)
        except AssetError as error:
            hint = suggestion(name, self._owner.package.names_under("assets"))
            raise AssetError(f"there is no {kind} '{name}'{hint}") if hint else error from None

    def image(self, name: AssetName) -> Image:
        if (image := self._images.get(os.fspath(name))) is None:
            with self._owner.budget.excused():  # pixels have their own budget
                image = super().image(name)
        return image

    def sound(self, name: AssetName) -> Sound:
        with self._owner.budget.excused():  # the first mod to need it must not pay for all
            importlib.import_module("miniaudio")
        return super().sound(name)
