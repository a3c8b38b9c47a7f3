"""Apply saved files to a game between its frames."""

import linecache
import logging
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from lunarcade.assets.files import folded
from lunarcade.core.keys import Key
from lunarcade.game.aid import Aid
from lunarcade.game.game import Game
from lunarcade.game.traceback import describe
from lunarcade.reload import constructors, saved_files
from lunarcade.reload.mod_files import ModFiles
from lunarcade.reload.outcome import Outcome
from lunarcade.reload.pictures import is_in_use, refresh_assets
from lunarcade.reload.python_code import reload_python
from lunarcade.reload.rebuilding import rebuild

if TYPE_CHECKING:
    from lunarcade.backend.window import GameWindow
    from lunarcade.reload.lua_code import LuaCode
    from lunarcade.reload.watcher import Watcher

log = logging.getLogger("lunarcade")


class Reloader(Aid):
    """As an aid it watches from the start, and F5 rebuilds the scene.

    It also works by hand, at any time between frames: `watch`, then `poll` each turn, then `close`.
    """

    watches = True

    def __init__(self, game: Game) -> None:
        self._game = game
        #: How often the game has taken new files, or a scene has been rebuilt.
        self.reloads = 0
        #: The fields that saves have added to constructors, since the last rebuild.
        self.new_fields: set[str] = set()
        #: By the file, or the mod's folder or zip: why it was refused, and what was saved of it.
        self._refused: dict[Path, tuple[Exception, set[Path]]] = {}
        self._failed_rebuild: Exception | None = None
        self._watcher: Watcher | None = None
        self._lua_code: LuaCode | None = None
        self._mod_files = ModFiles(game)
        self._f5_pressed = self._needs_f5 = False
        self._module_count = 0
        self._note_imports()

    @property
    def error(self) -> Exception | None:
        """Why the latest save or rebuild was refused, until that is mended."""
        refusals = (error for error, _ in reversed(self._refused.values()))
        return self._failed_rebuild or next(refusals, None)

    def open(self, window: "GameWindow | None") -> None:
        self.watch()

    def hear_key(self, key: int) -> None:
        self._f5_pressed |= key == Key.F5

    def holds_game(self) -> bool:
        self.poll()
        if self._f5_pressed:
            self._f5_pressed = False
            self.rebuild_scene()
        return False

    def close(self) -> None:
        if self._watcher is not None:
            self._watcher.close()
        self._watcher = None

    def watch(self) -> None:
        """Begin to watch the game's files. This may be repeated."""
        from lunarcade.reload.watcher import Watcher

        self._watcher = self._watcher or Watcher(saved_files.places_to_watch(self._game))

    def poll(self) -> None:
        """Reload what has been saved since the last call."""
        if self._watcher is not None and (saved := self._watcher.take()):
            self.reload(saved)
        self._note_imports()

    def reload(self, paths: Iterable[str | os.PathLike[str]]) -> bool:
        """Reload files now, by paths that are absolute or from the game's folder.

        Return False if one was refused: `error` then says why, and its old code runs on.
        """
        units = self._sort(map(self._absolute, paths))
        if units:
            linecache.clearcache()
            if self._game._host is not None:
                self._lua().forget_failures()
        with self._game.director._as_current():
            taken = [self._take(unit, saved, just_saved=True) for unit, saved in units.items()]
            # A file may have been refused for want of something that another now has.
            while any(taken):
                self.reloads, self._failed_rebuild = self.reloads + 1, None
                taken = [self._take(unit, set(), just_saved=False) for unit in list(self._refused)]
        return not units.keys() & self._refused.keys()

    def rebuild_scene(self) -> bool:
        """Make the top scene anew from its name and args. If that fails, set `error`.

        A cocos2d-x project has no scenes by name, and starts again from its main file.
        """
        game, top = self._game, self._game.director._stack.top
        try:
            with game.director._as_current():
                if game._project is not None:
                    game.director.restart()
                elif top is None:
                    self.start_again()
                else:
                    rebuild(game, top)
        except Exception as error:
            self._failed_rebuild = error
            log.error("lunarcade: the scene was not rebuilt:\n%s", describe(error, game._folder))
            return False
        self.reloads, self._failed_rebuild = self.reloads + 1, None
        self.new_fields.clear()
        return True

    def start_again(self) -> None:
        """Start a game whose `start` has failed. This raises as `start` does."""
        director = self._game.director
        if self._game._host is not None:
            self._lua().forget_failures()
        for scene in director.scene_stack:
            director.remove_scene(scene)
        self._game.start()

    def _note_edit(self, old: bytes, new: bytes) -> None:
        self.new_fields |= constructors.new_fields(old, new)
        self._needs_f5 |= constructors.have_changed(old, new)

    def _note_imports(self) -> None:
        self._mod_files.note_new_mods()
        if self._module_count != len(sys.modules):
            self._module_count = len(sys.modules)
            self._game._scenes.note_python_sources()

    def _lua(self) -> "LuaCode":
        from lunarcade.reload.lua_code import LuaCode  # a game in Python alone never needs Lua

        self._lua_code = self._lua_code or LuaCode(self._game)
        return self._lua_code

    def _absolute(self, given: str | os.PathLike[str]) -> Path:
        """Return a path as the watcher gives it, even if it leads through a link to the game."""
        folder = self._game._folder
        path = folder / given
        if path.is_relative_to(folder):
            return path
        top = next((parent for parent in path.parents if parent.resolve() == folder), None)
        return folder / path.relative_to(top) if top else path

    def _sort(self, paths: Iterable[Path]) -> dict[Path, set[Path]]:
        """Return the files that matter, under what is reloaded as one: a mod, or else the file."""
        game, units = self._game, dict[Path, set[Path]]()
        for path in sorted(paths):
            home = saved_files.mod_home(game, path) if game._project is None else None
            if saved_files.is_litter(game, path, home.parent if home else game._folder):
                continue
            if _is_empty(path):  # an editor has yet to write it
                continue
            if home is not None:
                if game._takes_mods and (home.suffix.lower() == ".zip" or not home.is_file()):
                    units.setdefault(home, set()).add(path)
            elif path.is_file() or path in self._refused:
                units[path] = {path}
        return units

    def _take(self, unit: Path, saved: set[Path], just_saved: bool) -> bool:
        """Reload one file or mod, and return whether that has worked and is news to the game."""
        folder = self._game._folder
        is_mod = self._game._project is None and saved_files.mod_home(self._game, unit)
        shown_as = f"mods/{unit.name}" if is_mod else unit.relative_to(folder).as_posix()
        earlier, unsettled = self._refused.get(unit, (None, set()))
        self._needs_f5 = False
        try:
            outcome = self._apply(unit, saved | unsettled, shown_as)
        except Exception as error:
            if just_saved:
                self._refused.pop(unit, None)
            self._refused[unit] = error, saved | unsettled
            if earlier is None or str(earlier) != str(error):
                text = describe(error, folder)
                log.error("lunarcade: %s was not reloaded:\n%s", shown_as, text)
            return False
        self._refused.pop(unit, None)
        if outcome is None and earlier is None:
            return False
        outcome = outcome or Outcome()
        if self._needs_f5:
            outcome.advise("F5 runs its edited constructor")
        if earlier is not None and not outcome.changed:
            outcome.advise("its error is gone")
        outcome.report(shown_as)
        return True

    def _apply(self, unit: Path, saved: set[Path], shown_as: str) -> Outcome | None:
        """Return None if the game could never use the file."""
        game, suffix = self._game, unit.suffix.lower()
        if game._project is None and saved_files.mod_home(game, unit):
            return self._mod_files.reload(unit, saved)
        if not unit.is_file():
            return Outcome()
        if folded(shown_as) == ("config.json" if game._project else "game.toml"):
            log.warning("lunarcade: %s has changed; start the game again to use it", shown_as)
            return None
        if suffix == ".py":
            return reload_python(game, unit, shown_as, self._note_edit)
        if suffix == ".lua":
            changed = self._lua().reload(unit, shown_as, self._note_edit)
            if game._project is not None and unit == game._project.entry:
                log.warning("lunarcade: %s runs only at the start; F5 starts again", shown_as)
            return Outcome(changed)
        if is_in_use(game, real := unit.resolve()):
            return refresh_assets(game, {real})
        return Outcome() if saved_files.is_among_assets(game, unit) else None


def _is_empty(path: Path) -> bool:
    try:
        return path.is_file() and not path.stat().st_size
    except OSError:
        return True
