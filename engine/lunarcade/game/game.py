"""One game: a Director with its assets, its scenes by name and its Lua runtime."""

import importlib
import os
import random
import weakref
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, cast

import numpy as np

from lunarcade.assets.files import Folders, descend
from lunarcade.assets.forgiving import ForgivingAssets
from lunarcade.assets.library import Assets, assets_of
from lunarcade.assets.manifest import Manifest, read_manifest
from lunarcade.assets.project import Project, read_project
from lunarcade.assets.search_paths import SearchPaths
from lunarcade.audio.system import Audio
from lunarcade.core import context
from lunarcade.core.director import Director
from lunarcade.core.errors import AssetError, LunarcadeError, ProjectError
from lunarcade.core.geometry import Pair, Size
from lunarcade.core.scene import Scene
from lunarcade.core.scripts import ScriptEngine
from lunarcade.game.scenes import SceneFiles
from lunarcade.game.traceback import ErrorLog, describe
from lunarcade.game.working_folder import GameDirector, WorkingFolder
from lunarcade.lua.vm import choose_vm
from lunarcade.mods.catalog import Catalog, mods_folder
from lunarcade.mods.running import RunningMods
from lunarcade.saves.identity import Identity
from lunarcade.saves.mapping import Slot
from lunarcade.saves.player_folder import PlayerFolder
from lunarcade.saves.shelf import MAIN, Shelf

if TYPE_CHECKING:
    from lunarcade.lua.host import LuaHost
    from lunarcade.lua.project_host import ProjectHost


class Game:
    """The game in a folder. It needs no window: `start()`, then `director.tick(dt)`.

    `lua` is "luajit" or "lua51", by default the fastest there is. `seed` seeds Lua's generator,
    and the global ones of Python and NumPy. `save_dir` stands in for the player's folder.
    `entry` names another main file for a cocos2d-x project, and `window` another size.
    `mods` is False for none, or a list of more to turn on, each an id, a folder or a zip.
    While its code runs, its folder is the working directory.
    As a context manager, the game closes itself.
    """

    _mods: RunningMods
    _scenes: SceneFiles
    _project: Project | None = None
    _more_mods: Sequence[str | os.PathLike[str]] = ()

    def __init__(
        self,
        folder: str | os.PathLike[str],
        *,
        lua: str | None = None,
        seed: int | None = None,
        save_dir: str | os.PathLike[str] | None = None,
        mods: bool | Sequence[str | os.PathLike[str]] = True,
        strict_mods: bool = False,
        entry: str | os.PathLike[str] | None = None,
        window: Pair | None = None,
    ) -> None:
        main, size = None if entry is None else os.fspath(entry), Size(*window) if window else None
        self._more_mods = () if isinstance(mods, int) else mods or ()
        try:
            self._project = read_project(Path(folder), main, size)
            if (project := self._project) is not None:
                if self._more_mods:
                    raise ProjectError(f"{folder} is a cocos2d-x project, which takes no mods")
                self._set_up(project.root, project.manifest, Scene, lua, seed, save_dir)
                self._takes_mods = False
                return
            manifest = read_manifest(Path(folder))
            manifest = replace(manifest, window=size or manifest.window)
            first_scene = partial(self.scene, manifest.entry)
            self._set_up(Path(folder), manifest, first_scene, lua, seed, save_dir)
        except AssetError as error:
            raise ProjectError(str(error)) from None
        try:
            self._scenes.locate(manifest.entry)
        except AssetError as error:
            raise ProjectError(f"{Path(folder, 'game.toml')}: 'entry': {error}") from None
        self._takes_mods, self._mods.strict = bool(mods), strict_mods or manifest.strict_mods

    def _set_up(
        self,
        folder: Path,
        manifest: Manifest,
        first_scene: Callable[[], Scene],
        lua: str | None = None,
        seed: int | None = None,
        save_dir: str | os.PathLike[str] | None = None,
        program: Path | None = None,
    ) -> None:
        self._folder, self._manifest, self._first_scene = folder.resolve(), manifest, first_scene
        self._vm, self._seed, self._takes_mods = lua and choose_vm(lua), seed, True
        self._host: LuaHost | None = None
        self._first_made: Callable[[], Scene | None] = lambda: None
        self.script_engine = ScriptEngine()
        self._working_folder = WorkingFolder(self._folder)
        self.director: Director = GameDirector(self.script_engine, self._working_folder)
        director = self.director
        self._errors = ErrorLog(self._folder)
        project = self._project
        self._identity = Identity(manifest, self._folder, program)
        player = self._player_folder = None if save_dir else PlayerFolder(self._identity)
        saves = player.open() if player else Path(save_dir or "").resolve()
        asset_folders = project.folders() if project else assets_of(self._folder).files.folders
        mods = self._mods = RunningMods(director, self.script_engine, asset_folders, saves, seed)
        files = mods.assets.files = SearchPaths(self._folder, asset_folders, saves)
        assets = ForgivingAssets(files) if project else mods.assets
        mods.scenes = self._scenes = SceneFiles(self._folder, mods, self._lua)
        mods.start_entry = self._run_first_scene
        mods.describe_error = partial(describe, folder=self._folder)
        director._services.update({Game: self, Assets: assets, RunningMods: mods})
        self.audio, self._shelf = (
            Audio(director),
            Shelf(saves / "saves", player.claim if player else None),
        )
        director._services.update({Audio: self.audio, Shelf: self._shelf})
        director._before_switch, director._after_frame = self._before_switch, self._end_frame
        director._after_restart = self._start_again
        director.viewport.set_design(manifest.size, manifest.policy)
        director.viewport.window_size = manifest.window or manifest.size
        director.viewport.fullscreen = manifest.fullscreen
        director.pixel_art = manifest.pixel_art
        director._viewport_changed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def saves(self) -> Slot:
        """The game's main save file, for code that runs outside the game."""
        return self._shelf.slot(MAIN)

    @property
    def errors(self) -> tuple[str, ...]:
        """The errors that a cocos2d-x project has gone on after, each once, with its traceback."""
        return tuple(self._errors.texts)

    def start(self) -> None:
        """Load the mods, then put the entry scene on the stack. It enters at the first tick."""
        if self._seed is not None:
            random.seed(self._seed)
            np.random.seed(self._seed % 2**32)
        with self._working_folder, self.director._as_current():
            if self._project is None:
                self._declare_mod_api()
            if self._catalog is not None:
                self._mods.start(self._catalog)
            self._run_first_scene()

    @cached_property
    def _catalog(self) -> Catalog | None:
        return self._read_catalog()

    def _read_catalog(self) -> Catalog | None:
        if not self._takes_mods or not (self._more_mods or mods_folder(self._folder)):
            return None
        catalog = Catalog(self._folder, self._mods.player_folder, self._manifest.version)
        with self._working_folder.left():
            for mod in self._more_mods:
                catalog.include(mod)
        return catalog

    def _declare_mod_api(self) -> None:
        if descend(self._folder, ["mod_api.lua"]):
            self._lua().ask(b"run_module", "mod_api")
        elif path := descend(self._folder, ["mod_api.py"]):
            self._scenes.open_imports()
            importlib.import_module(path.stem)
            self._scenes.note_python_sources()

    def scene(self, name: str, args: object = None) -> Scene:
        """As `lunarcade.scene`, for code that runs outside the game."""
        with self._working_folder, self.director._as_current():
            return self._scenes.make(name, args)

    def close(self) -> None:
        """End the game if it still runs, and free every script. This may be repeated."""
        try:
            self.director.end()
            self.director.tick(0)
        finally:
            self._shelf.close()
            self.audio._close()
            self._mods.close()
            if self._player_folder is not None:
                self._player_folder.close()
            self.script_engine._free_all()
            if self._host is not None:
                self._host.bridge.close()
            self._scenes.close()

    def _start_again(self) -> None:
        self.audio._stop_all()
        self._mods.restart()
        self._run_first_scene()

    def _run_first_scene(self) -> None:
        if self._project is not None:
            cast("ProjectHost", self._lua()).run_entry()
            self.director._awaiting_scene = not self.director.scene_stack
            return
        self.director._replaced_nothing = False
        first = self._first_scene()
        self._first_made = weakref.ref(first)
        if self.director._replaced_nothing:  # its constructor has put another in its place
            return
        # A constructor may have pushed other scenes already. The entry scene goes below them.
        early = self.director.scene_stack
        for scene in early:
            self.director.remove_scene(scene)
        for scene in first, *(scene for scene in early if scene is not first):
            self.director.push_scene(scene)
        self.director.start_animation()

    def _starts_in_lua(self) -> bool:
        entry = self._manifest.entry
        return bool(
            self._project or (entry and self._scenes.locate(entry).suffix.lower() == ".lua")
        )

    def _lua(self) -> "LuaHost":
        if self._host is None:
            # Not at the top, since a game in Python alone never needs Lua.
            import lunarcade.mods.bindings  # noqa: F401 (they declare themselves)
            from lunarcade.lua.host import LuaHost
            from lunarcade.lua.project_host import ProjectHost

            common = choose_vm(self._vm), self.director, self.script_engine, self._scenes
            if self._project is None:
                modules = Folders([self._folder, *self._scenes.files.folders])
                self._host = LuaHost(*common, modules, self._seed)
            else:
                assets, report = self.director._services[Assets], self._errors.add
                self._host = ProjectHost(*common, assets, self._seed, self._project, report)
            self.director._services[Assets].before_change = self._host.shown_images.forget
        return self._host

    def _before_switch(self) -> None:
        self.audio._before_switch()
        self._mods.settle()
        director = self.director
        if self._project and director._awaiting_scene and not any(director.scheduler._free_timers):
            director._awaiting_scene = False  # nothing is left that could bring a first scene

    def _end_frame(self) -> None:
        self.director._faults.call(self._mods.end_frame)
        self.audio._end_frame()
        self._shelf.end_frame()
        if self.director.ended:
            self._shelf.close()
            self.audio._close()
            self._mods.close()
            self.script_engine._end_waiting()
        playing = self.director._switcher.playing
        self.script_engine._sweep(playing.old_shown if playing else ())
        if self._host is not None:
            self._host.bridge.sweep()
        self._mods.sweep()


def scene(name: str, args: object = None) -> Scene:
    """Make a scene of the running game, from scenes/NAME.lua or scenes/NAME.py.

    It gets a copy of `args`, which must be plain data. The scene that calls this holds the new
    one until it is pushed.
    """
    game = context.service(Game)
    if game is None:
        raise LunarcadeError(
            "lunarcade.scene() needs a running game; from outside one, use Game(folder).scene()"
        )
    return game.scene(name, args)
