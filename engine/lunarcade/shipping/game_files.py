"""Choose the files in a game's folder that go to its players."""

from pathlib import Path

from lunarcade.assets.files import folded
from lunarcade.checks.sources import is_test, own_files

#: What an editor, a test run or cocos2d-x's own saving leaves beside a game.
_LITTER = "pyrightconfig.json", "pytest.ini", "userdefault.xml", "thumbs.db", "desktop.ini"
#: How a file that the engine has saved starts.
_SAVED = b'{"format": 1, "version": '
_IN_PLAYER_FOLDER = "saves", "mod-data", "mods.json", "files", "changed", "mods"


def game_files(folder: Path) -> list[str]:
    files = [
        file
        for file in own_files(folder)
        if not is_test(file) and folded(Path(file).name) not in _LITTER and file[-1] != "~"
    ]
    players = {_player_folder(Path(file)) for file in files if _is_save(folder / file)}
    saved = [
        player / name
        for player in players
        if player is not None
        for name in (_IN_PLAYER_FOLDER if player.parts else _IN_PLAYER_FOLDER[:3])
    ]
    return [file for file in files if not any(map(Path(file).is_relative_to, saved))]


def _is_save(path: Path) -> bool:
    if path.suffix != ".json":
        return False
    with path.open("rb") as file:
        return file.read(len(_SAVED)) == _SAVED


def _player_folder(save: Path) -> Path | None:
    """Return the folder that was given as --save-dir when a file was saved."""
    if save.name == "mods.json":
        return save.parent
    return save.parents[1] if save.parent.name in _IN_PLAYER_FOLDER[:2] else None
