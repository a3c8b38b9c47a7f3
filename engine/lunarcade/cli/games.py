"""Find the game that a command is given."""

from pathlib import Path

from lunarcade.assets.files import bundled


def game_folder(game: Path) -> Path:
    return game.parent if game.name.lower() in ("game.toml", "config.json") else game


def demos() -> dict[str, Path]:
    return {path.parent.name: path.parent for path in sorted(bundled("games").glob("*/game.toml"))}
