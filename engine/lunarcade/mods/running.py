"""The mods of one running game: which are loaded, and what happens when one fails.

A mod can fail in the middle of anything, so that only stops its code and withdraws its data. Its
nodes and scenes go in `settle`, which runs just before the switch point and after each frame.
"""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from lunarcade.core.director import Director
from lunarcade.core.scene import Scene
from lunarcade.core.scripts import ScriptEngine
from lunarcade.mods.assets import ModdedAssets
from lunarcade.mods.catalog import Catalog, ModError, ModInfo
from lunarcade.mods.exchange import Exchange
from lunarcade.mods.mod import Mod
from lunarcade.mods.package import Package

log = logging.getLogger("lunarcade")


class SceneFinder(Protocol):
    def make(self, name: str, args: object) -> Scene: ...

    def keep_until_pushed(self, scene: Scene) -> None: ...

    def check_exists(self, name: str) -> None: ...


class RunningMods:
    scenes: SceneFinder
    #: Given by the game: how to start its entry scene, and how to word an error.
    start_entry: Callable[[], object]
    describe_error: Callable[[BaseException], str]

    def __init__(
        self,
        director: Director,
        scripts: ScriptEngine,
        asset_folders: list[Path],
        player_folder: Path,
        seed: int | None,
    ) -> None:
        self.director, self.scripts, self.seed = director, scripts, seed
        self.player_folder = player_folder
        self.assets = ModdedAssets(asset_folders, self)
        self.catalog: Catalog | None = None  # stays None in a game that takes no mods
        self.strict = False
        self.reports: list[str] = []
        #: The files of mods that have been unloaded. The game may still hold their names.
        self.retired: dict[str, Package] = {}
        self.broken: set[Package] = set()  # those of them whose files cannot be used
        self.acting: Mod | None = None  # whose call is the innermost
        self.exchange = Exchange(self)
        self._loaded: list[Mod] = []
        self._leaving: list[Mod] = []
        self._failures: dict[str, str] = {}
        self._said: set[str] = set()
        self._strict_failure: ModError | None = None
        self._mod_switched = self._load_again = False

    def loaded(self) -> list[Mod]:
        """Return the mods in load order. The list is replaced, never changed."""
        return self._loaded

    def installed(self) -> list[ModInfo]:
        # A mod that conflicts with one that has since failed could load now, but has not.
        idle = {"state": "left out", "reason": "was left out when the mods were loaded"}
        loaded = {mod.id for mod in self._loaded}
        return [
            info._replace(**idle) if info.state == "enabled" and info.id not in loaded else info
            for info in (self.catalog.describe(self._failures) if self.catalog else [])
        ]

    def start(self, catalog: Catalog) -> None:
        self.catalog = catalog
        for file, cause in catalog.unusable:
            self._report(f"mod '{file}' is left out: it {cause}")
        self._follow_plan()
        self._raise_if_strict()

    def choose(self, name: str, wanted: bool) -> None:
        if self.catalog is None:
            raise ModError("this game is running without mods")
        self._failures.pop(self.catalog.choose(name, wanted, self._failures), None)
        self._follow_plan()

    def _follow_plan(self, load: bool = True) -> None:
        assert self.catalog is not None
        plan = self.catalog.plan(self._failures)
        for note in plan.notes:
            if note not in self._said:
                self._said.add(note)
                log.warning("%s", note)
        rank = {id_: place for place, id_ in enumerate(plan.order)}
        for mod in self._loaded:
            if mod.id not in rank:
                mod.active, self.retired[mod.id] = False, mod.package
                self._leaving.append(mod)
        self._set_loaded([mod for mod in self._loaded if mod.active], rank)
        if not load:
            return
        for id_, cause in plan.left_out.items():
            if not self._failures and cause + id_ not in self._said:
                self._report(f"mod '{id_}' is left out: it {cause}")
            self._said.add(cause + id_)
        for id_ in plan.order:
            present = {mod.id for mod in self._loaded}
            installed = self.catalog.mods[id_]
            if id_ not in present and present.issuperset(installed.manifest.depends):
                # An earlier life must have made its last save before the next one reads it.
                self._close_idle(id_)
                if any(mod.id == id_ for mod in self._leaving):
                    self._load_again = True
                    continue
                mod = Mod(installed, self)
                self._set_loaded([*self._loaded, mod], rank)
                mod.load()

    def _set_loaded(self, mods: list[Mod], rank: dict[str, int]) -> None:
        self._loaded = sorted(mods, key=lambda mod: rank[mod.id])
        self.assets.forget()
        for registry in self.exchange.registries.values():
            registry._merged = None

    def note_failure(self, mod: Mod, occasion: str, error: Exception) -> None:
        assert self.catalog is not None
        text = self.describe_error(error)
        before = self.catalog.plan(self._failures).order
        if mod.active:
            self._failures[mod.id] = f"failed in {occasion}: {text.splitlines()[-1][:200]}"
            self._follow_plan(load=False)
        left = self.catalog.plan(self._failures).order
        dependants = [f"'{id_}'" for id_ in before if id_ not in left and id_ != mod.id]
        also = f", with {', '.join(dependants)}" if dependants else ""
        self._report(f"mod '{mod.id}' failed in {occasion} and is unloaded{also}:\n{text}")

    def _report(self, text: str) -> None:
        if self.strict:
            self._strict_failure = self._strict_failure or ModError(text)
        else:
            self.reports.append(text)
            log.error("%s", text)

    def _raise_if_strict(self) -> None:
        failure, self._strict_failure = self._strict_failure, None
        if failure is not None:
            self.director.end()
            raise failure

    def note_switch_by_mod(self) -> None:
        self._mod_switched = True

    def settle(self) -> None:
        """Take unloaded mods out of the game, and see that no mod has ended it."""
        director = self.director
        for mod in self._leaving:
            mod.detach()
        if not director._tearing_down:
            for scene in director.scene_stack if self.retired else ():
                if scene._mod_account is not None and not scene._mod_account.active:
                    director.remove_scene(scene)
                    self._mod_switched = True
            switched, self._mod_switched = self._mod_switched, False
            if switched and not director.scene_stack and not director._end_asked:
                self.start_entry()
        self._raise_if_strict()

    def end_frame(self) -> None:
        for mod in self._loaded:
            mod.budget.top_up()
            mod.saved.end_frame()
        if self._leaving or self._mod_switched or self._strict_failure:
            self.settle()
            self._close_idle()
            if self._load_again and not self.director.ended:
                self._load_again = False
                self._follow_plan()

    def _close_idle(self, only: str | None = None) -> None:
        """Close the unloaded mods whose scenes have all been released."""
        staying = {scene._mod_account for scene in self.director._stack.with_departed()}
        done = [mod for mod in self._leaving if mod not in staying and only in (None, mod.id)]
        self._leaving = [mod for mod in self._leaving if mod not in done]
        for mod in done:
            mod.close()

    def restart(self) -> None:
        """Load every mod afresh, since a restart has dropped its timers and listeners."""
        for mod in self._loaded:
            mod.active = False
        self._leaving, self._loaded = self._leaving + self._loaded, []
        if self.catalog is not None:
            self._follow_plan()

    def reload(self, ids: set[str]) -> None:
        """Load these mods afresh, and those that use them. The old lives' scenes leave later."""
        assert self.catalog is not None
        stale = set(ids)
        for id_ in self.catalog.plan({}).order:
            manifest = self.catalog.mods[id_].manifest
            if stale & {*manifest.depends, *manifest.optional}:
                stale.add(id_)
        leaving = [mod for mod in self._loaded if mod.id in stale]
        for mod in leaving:
            mod.active, self.retired[mod.id] = False, mod.package
            mod.detach()
            mod.saved.flush()
        for id_ in stale:
            self._failures.pop(id_, None)
        self._follow_plan()
        self._leaving += leaving

    def sweep(self) -> None:
        for mod in (*self._loaded, *self._leaving):
            if mod.host is not None:
                mod.host.bridge.sweep()

    def close(self) -> None:
        for mod in *self._leaving, *self._loaded:
            for problem in self.exchange.undeclared(mod):
                log.warning("%s", problem)
            mod.active = False
            mod.close()
        for installed in self.catalog.mods.values() if self.catalog else ():
            installed.package.close()
