"""`lunarcade definitions`: let an editor know the Lua API in a game's or a mod's folder."""

import argparse
from pathlib import Path

from lunarcade.assets.files import descend
from lunarcade.cli.flags import Commands
from lunarcade.cli.games import game_folder
from lunarcade.core.errors import ProjectError
from lunarcade.play.player import log


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("definitions", help="write or refresh an editor's Lua definitions")
    parser.add_argument("game", type=Path, metavar="GAME", help="a game's or a mod's folder")
    parser.set_defaults(command=_write, verbose=False)


def _write(args: argparse.Namespace) -> int:
    from lunarcade.definitions.editor_setup import LIBRARY, write_definitions

    if not (folder := game_folder(args.game)).is_dir():
        raise ProjectError(f"{folder} is not a folder; give a game's or a mod's")
    write_definitions(folder, mod=descend(folder, ["mod.toml"]) is not None)
    log.info("The definitions are in %s", folder / LIBRARY)
    return 0
