"""Give a game's Lua runtime a saved scene file or module. scripts/reload/ does the merging."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lunarcade.assets.files import read_bytes
from lunarcade.core.errors import ScriptError
from lunarcade.game.game import Game
from lunarcade.lua.bridge import Bridge
from lunarcade.lua.host import clean_source
from lunarcade.lua.wire import Reference, to_bytes
from lunarcade.reload.lua_tokens import lua_tokens
from lunarcade.reload.outcome import warn_of_old_callback

log = logging.getLogger("lunarcade")


class LuaCode:
    def __init__(self, game: Game) -> None:
        self._game, self._bridge = game, game._lua().bridge
        self._ask(b"prepare_reloads")

    def forget_failures(self) -> None:
        self._ask(b"forget_failures")

    def reload(self, path: Path, shown_as: str, on_edit: Callable[[bytes, bytes], None]) -> bool:
        """Return whether the game's code has changed. After an error it is as it was."""
        source = clean_source(read_bytes(path, shown_as), shown_as)
        self._bridge.sweep()
        self._ask(b"begin_reload", source, shown_as)
        real, others, has_run, changed = path.resolve(), [], False, False
        for target, file in self._runs():
            if file.resolve() == real:
                old_source = to_bytes(self._ask(b"source_of", target))
                # Even for a comment, so that errors name the right lines.
                has_run |= self._rerun(target, source, shown_as)
                if lua_tokens(old_source) != lua_tokens(source):
                    changed = True
                    on_edit(old_source, source)
            else:
                others.append((target, file))
        if has_run:
            self._pass_values_on(others)
        return changed

    def _pass_values_on(self, others: list[tuple[Reference | str, Path]]) -> None:
        """Run the files again that took a value from the saved one as they loaded, once each."""
        while stale := [run for run in others if self._ask(b"is_stale", run[0])]:
            others = [run for run in others if run not in stale]
            for target, file in stale:
                try:
                    self._rerun(target, None, file.name)
                except ScriptError as error:
                    log.warning("lunarcade: %s keeps its old values: %s", file.name, error)

    def _runs(self) -> list[tuple[Reference | str, Path]]:
        """Return the name of each loaded module and the run of each scene file, with the files."""
        modules = self._ask(b"module_files") or {}
        runs = [(name, self._game._folder / file) for name, file in sorted(modules.items())]
        for (file, mod), loaded in self._game._scenes._loaded.items():
            if mod is None and isinstance(loaded.script, Reference):
                runs.append((loaded.script, file))
        return runs

    def _rerun(self, target: Reference | str, source: bytes | None, shown_as: str) -> bool:
        try:
            if not self._ask(b"rerun", target, source):
                return False
        except BaseException:
            self._ask(b"undo_rerun")
            raise
        if line := self._ask(b"keep_rerun"):
            warn_of_old_callback(shown_as, line)
        return True

    def _ask(self, entry: bytes, *args: object) -> Any:
        # Past a cocos2d-x project's own bridge, which would count a refused save as its error.
        return Bridge.invoke(self._bridge, entry, args, wants_result=True)
