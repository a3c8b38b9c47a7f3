"""The mods that are installed for a game, and which of them the player wants."""

import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from packaging.version import Version

from lunarcade.assets.files import descend, folded
from lunarcade.core.errors import LunarcadeError, ProjectError, suggestion
from lunarcade.mods.manifest import ModManifest, parse_manifest
from lunarcade.mods.order import Plan, natural, plan
from lunarcade.mods.package import MANIFEST, Package, candidates
from lunarcade.saves import store

log = logging.getLogger("lunarcade")

#: By a game's folder, another that has its mods/. A built game has it beside the executable.
MODS_KEPT_IN: dict[Path, Path] = {}


class ModError(LunarcadeError):
    """A mod cannot be enabled or, under the strict setting, has failed."""


class ModInfo(NamedTuple):
    """One installed mod. `state` is "enabled", "disabled", "left out" or "failed"."""

    id: str
    name: str
    version: str
    description: str
    state: str
    reason: str


@dataclass(frozen=True)
class Installed:
    manifest: ModManifest
    package: Package


def mods_folder(game_folder: Path) -> Path | None:
    """Return a game's mods/ folder. A game that has none takes no mods."""
    folder = descend(MODS_KEPT_IN.get(game_folder, game_folder), ["mods"])
    return folder if folder and folder.is_dir() else None


def read_mod(path: Path) -> Installed:
    package = Package(path)
    return Installed(parse_manifest(package.read(MANIFEST)), package)


class Catalog:
    def __init__(
        self, game_folder: Path, player_folder: Path, game_version: Version | None
    ) -> None:
        self.mods: dict[str, Installed] = {}
        #: What could not be read as a mod, or is a second copy, by its file's name.
        self.unusable: list[tuple[str, str]] = []
        self._game_version = game_version
        self._included: set[str] = set()
        self._choices_file = player_folder / "mods.json"
        for folder in mods_folder(game_folder), player_folder / "mods":
            for path in candidates(folder):
                self._add(path)
        try:
            self._choices = self._read_choices()
        except store.SaveError as error:
            log.warning("%s", error)
            self._choices = {}

    def _read_choices(self) -> dict[str, bool]:
        saved = store.read(self._choices_file, lambda data: isinstance(data, dict))
        return saved.data if saved else {}

    def _add(self, path: Path) -> None:
        try:
            mod = read_mod(path)
        except LunarcadeError as error:
            self.unusable.append((path.name, f"is not usable: {error}"))
            return
        if other := self.mods.get(mod.manifest.id):
            # The newer version stays or, of equals, the later copy: the player's.
            other, mod = sorted([other, mod], key=lambda each: each.manifest.version)
            cause = f"is a duplicate of '{mod.manifest.id}'; {mod.package.path} is used instead"
            self.unusable.append((other.package.path.name, cause))
        self.mods[mod.manifest.id] = mod

    def include(self, mod: str | os.PathLike[str]) -> None:
        """Turn a mod on for this run alone: an installed one by its id, or else a folder or zip."""
        name = os.fspath(mod)
        if not isinstance(mod, str) or (id_ := folded(name)) not in self.mods:
            if not Path(mod).exists():
                hint = suggestion(name, self.mods) or "; give its id, folder or zip"
                raise ProjectError(f"there is no mod '{name}'{hint}")
            try:
                found = read_mod(Path(mod).resolve())
            except LunarcadeError as error:
                raise ProjectError(f"mod '{name}' is not usable: {error}") from None
            self.mods[id_ := found.manifest.id] = found
        self._included.add(id_)

    def is_wanted(self, id_: str) -> bool:
        chosen = self._choices.get(id_, self.mods[id_].manifest.enabled)
        return id_ in self._included or bool(chosen)

    def plan(self, failed: Mapping[str, str]) -> Plan:
        absent = {folded(Path(file).stem): cause for file, cause in self.unusable}
        absent |= {id_: "is disabled" for id_ in self.mods if not self.is_wanted(id_)}
        absent |= dict.fromkeys(failed, "has failed")
        wanted = (m.manifest for i, m in self.mods.items() if self.is_wanted(i) and i not in failed)
        return plan(wanted, absent, self._game_version)

    def choose(self, name: str, wanted: bool, failed: Mapping[str, str]) -> str:
        """Record the player's choice and return the mod's id. Refuse one that cannot work."""
        id_ = folded(name.strip())
        if id_ not in self.mods:
            raise ModError(f"there is no mod '{name}'{suggestion(name, self.mods)}")
        before, previous = self.plan(failed), dict(self._choices)
        self._choices[id_] = wanted
        try:
            after = self.plan({other: why for other, why in failed.items() if other != id_})
            for loser in (id_, *before.order) if wanted else ():
                if loser in after.left_out:
                    subject = "it" if loser == id_ else f"'{loser}'"
                    raise ModError(f"cannot enable '{id_}': {subject} {after.left_out[loser]}")
            with store.locked(self._choices_file, self._choices_file.parent):
                choices = self._read_choices() | {id_: wanted}  # another copy may have chosen too
                store.write(self._choices_file, store.serialise(store.Saved(1, choices)))
        except LunarcadeError:
            self._choices = previous
            raise
        self._included.discard(id_)
        return id_

    def describe(self, failed: Mapping[str, str]) -> list[ModInfo]:
        """List the mods that load, in order, and then the rest."""
        decided, rows = self.plan(failed), []
        for id_ in *decided.order, *sorted(self.mods.keys() - decided.order, key=natural):
            mod, reason = self.mods[id_].manifest, failed.get(id_) or decided.left_out.get(id_, "")
            state = "failed" if id_ in failed else "left out" if reason else "enabled"
            state = state if self.is_wanted(id_) else "disabled"
            rows.append(ModInfo(id_, mod.name, str(mod.version), mod.description, state, reason))
        return rows + [ModInfo(file, file, "", "", "left out", why) for file, why in self.unusable]
