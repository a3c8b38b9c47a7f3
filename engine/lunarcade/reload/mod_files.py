"""Load a mod afresh when its files are saved, or when it is added or removed."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from lunarcade.assets.files import folded
from lunarcade.core.errors import AssetError, LunarcadeError, ScriptError
from lunarcade.game.game import Game
from lunarcade.lua.host import clean_source
from lunarcade.lua.syntax import syntax_error
from lunarcade.mods.catalog import Catalog, ModError, read_mod
from lunarcade.mods.package import Package
from lunarcade.reload.lua_tokens import lua_tokens
from lunarcade.reload.outcome import Outcome
from lunarcade.reload.pictures import refresh_assets
from lunarcade.reload.rebuilding import rebuild


class ModFiles:
    def __init__(self, game: Game) -> None:
        self._game = game
        #: The code that each mod runs, by its id. A mod itself keeps no text.
        self._code: dict[str, object] = {}

    def note_new_mods(self) -> None:
        for mod in self._game._mods.loaded():
            if mod.id not in self._code:
                self._code[mod.id] = _code_of(mod.package)

    def reload(self, home: Path, saved: Collection[Path]) -> Outcome | None:
        """`home` is the mod's folder or zip. Return None if the game has no such mod, nor had."""
        game, mods = self._game, self._game._mods
        has_code = any(path == home or path.suffix.lower() in (".lua", ".toml") for path in saved)
        folders = {folded(part) for path in saved for part in path.relative_to(home).parts}
        if not has_code and "assets" not in folders:
            return None
        if is_there := home.exists():
            _check(home, saved)
        if (found := game._read_catalog()) is None:
            return None
        game._catalog = mods.catalog = mods.catalog or found
        ids = _take_over(mods.catalog, found, home)
        before = self._running_code(ids)
        if restarts := bool(has_code or not is_there or ids & mods._failures.keys()):
            _load_again(game, ids)
            self._code = {id_: code for id_, code in self._code.items() if id_ not in ids}
            self.note_new_mods()
        else:
            for mod in mods.loaded():
                mod.package = mods.catalog.mods[mod.id].package
        outcome = refresh_assets(game, {path.resolve() for path in saved})
        if failed := sorted(ids & mods._failures.keys()):
            raise ModError(f"mod '{failed[0]}' {mods._failures[failed[0]]}")
        if self._running_code(ids) != before:
            outcome.changed = True
        elif restarts and before:
            outcome.advise("the mod has started again, with the same code")
        return outcome if ids else None

    def _running_code(self, ids: set[str]) -> dict[str, object]:
        return {m.id: self._code.get(m.id) for m in self._game._mods.loaded() if m.id in ids}


def _code_of(package: Package) -> object:
    """Return what stays the same while only comments and layout are edited."""
    try:
        names = [name for name in package.names() if name.lower().endswith(".lua")]
        code = {name: hash(tuple(lua_tokens(package.read(name)))) for name in names}
        return code, read_mod(package.path).manifest
    except (LunarcadeError, OSError):
        return None


def _check(home: Path, saved: Collection[Path]) -> None:
    """Raise for what can be seen without running the mod, while the old one is still there."""
    try:
        package = read_mod(home).package
    except LunarcadeError as error:
        raise ModError(f"mod '{home.name}' is not usable: {error}") from None
    for name in package.names():
        if name.lower().endswith(".lua") and (home in saved or package.file(name) in saved):
            shown_as = f"mods/{home.name}/{name}"
            if problem := syntax_error(clean_source(package.read(name), shown_as), "lua54"):
                raise ScriptError("{}:{}: {}".format(shown_as, *problem))


def _take_over(catalog: Catalog, found: Catalog, home: Path) -> set[str]:
    """Copy what is now known of one folder or zip, and return the ids that it has or had."""
    both, real = (*catalog.mods.items(), *found.mods.items()), home.resolve()
    ids = {id_ for id_, mod in both if mod.package.path.resolve() == real}
    for id_ in ids:
        if old := catalog.mods.get(id_):
            old.package.close()
        if id_ in found.mods:
            catalog.mods[id_] = found.mods[id_]
        else:
            del catalog.mods[id_]
    catalog.unusable = found.unusable
    return ids


def _load_again(game: Game, ids: set[str]) -> None:
    before = game._mods.loaded()
    game._mods.reload(ids)
    loaded = {mod.id for mod in game._mods.loaded()}
    replaced = [mod for mod in before if not mod.active and mod.id in loaded]
    for scene in game.director.scene_stack:
        if scene._made_by_name and scene._mod_account in replaced:
            with suppress(AssetError):  # its file has gone, so it leaves with the old mod
                rebuild(game, scene)
