"""A moddable game's assets: each loaded mod's assets/ lies over the game's, the last on top."""

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from lunarcade.assets.fonts import Font
from lunarcade.assets.images import Image
from lunarcade.assets.library import ARCADE_PREFIX, AssetName, Assets
from lunarcade.core.errors import AssetError, LunarcadeError, suggestion
from lunarcade.mods.budget import BudgetError
from lunarcade.mods.package import is_confined

if TYPE_CHECKING:
    from lunarcade.mods.mod import Mod
    from lunarcade.mods.running import RunningMods

T = TypeVar("T")

#: The folder within a mod's assets/ that overrides the files which Arcade ships.
ARCADE_FOLDER = "resources/"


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
            return path
        try:
            return super().locate(name, kind)
        except AssetError:
            # The game may still hold a name that came from a mod which has since been unloaded.
            for package in self._mods.retired.values():
                if path := package.file(_within_mod(name)):
                    return path
            raise

    def image(self, name: AssetName) -> Image:
        return self._or_the_next(super().image, os.fspath(name))

    def font(self, name: AssetName) -> Font:
        return self._or_the_next(super().font, os.fspath(name))

    def _or_the_next(self, load: Callable[[str], T], name: str) -> T:
        """A damaged file costs the mod that brought it, and not whoever asked for it."""
        while True:
            try:
                return load(name)
            except LunarcadeError as error:
                if isinstance(error, BudgetError) or (mod := self._provider(name)) is None:
                    raise
                mod.fail(f"the asset '{name}'", error)

    def forget(self) -> None:
        """Look names up afresh, since the mods have changed. Sprites keep what they show."""
        self._images.clear()
        self._fonts.clear()


class GuestAssets(ModdedAssets):
    """What one mod sees: its own files first, and of the game's only assets/."""

    def __init__(self, folders: list[Path], mods: "RunningMods", owner: "Mod") -> None:
        super().__init__(folders[:1], mods)
        self._owner = owner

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
            started = time.thread_time()
            image = super().image(name)
            self._owner.budget.excuse(time.thread_time() - started)  # pixels have their own budget
        return image
