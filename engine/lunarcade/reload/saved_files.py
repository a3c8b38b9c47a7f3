"""Tell what a saved file is to a game."""

from pathlib import Path

from lunarcade.assets.files import folded
from lunarcade.assets.search_paths import SearchPaths
from lunarcade.game.game import Game
from lunarcade.mods.catalog import mods_folder

_EDITORS_OWN = "~", "#", ".tmp", ".bak", ".orig", "___"
_NOT_THE_GAME = {"__pycache__", "site-packages", "node_modules"}
_BESIDE_THE_GAME = ("tests",), ("dist",)


def places_to_watch(game: Game) -> list[Path]:
    places = [game._folder]
    if game._takes_mods:
        places.append(game._mods.player_folder / "mods")
        # A zip is saved by replacing it, which only its folder hears of.
        places += (home if home.is_dir() else home.parent for home in _given_mods(game))
    return places


def _given_mods(game: Game) -> list[Path]:
    return [Path(mod).resolve() for mod in game._more_mods if Path(mod).exists()]


def mod_home(game: Game, path: Path) -> Path | None:
    """Return the folder or zip of the mod that a file is in."""
    for folder in mods_folder(game._folder), game._mods.player_folder / "mods":
        if folder and path != folder and path.is_relative_to(folder):
            return folder / path.relative_to(folder).parts[0]
    return next((home for home in _given_mods(game) if path.is_relative_to(home)), None)


def is_litter(game: Game, path: Path, top: Path) -> bool:
    """Whether a file is an editor's, a tool's or one that the game has written."""
    files = game._mods.assets.files
    if not path.is_relative_to(top) or (isinstance(files, SearchPaths) and files.is_players(path)):
        return True
    parts = path.relative_to(top).parts
    hidden = any(part.startswith(".") or part in _NOT_THE_GAME for part in parts)
    return hidden or parts[:1] in _BESIDE_THE_GAME or path.name.endswith(_EDITORS_OWN)


def is_among_assets(game: Game, path: Path) -> bool:
    return folded(path.relative_to(game._folder).parts[0]) in ("assets", "res")
