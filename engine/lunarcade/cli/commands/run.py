"""`lunarcade run`: play the game in a folder."""

import argparse
from pathlib import Path

from lunarcade.cli.flags import Commands, add_play_flags, options_from
from lunarcade.cli.games import game_folder
from lunarcade.core.errors import ProjectError
from lunarcade.game.game import Game
from lunarcade.play.player import Player


def add_command(commands: Commands) -> None:
    run = commands.add_parser("run", help="play the game in a folder")
    run.add_argument(
        "game", type=Path, metavar="GAME", help="a game's or a cocos2d-x project's folder"
    )
    run.set_defaults(command=_run)
    add_play_flags(run)


def _run(args: argparse.Namespace) -> int:
    return play(game_folder(args.game), args)


def play(folder: Path, args: argparse.Namespace) -> int:
    for flag in "record", "replay":
        if args.watch and vars(args).get(flag):
            raise ProjectError(
                f"--watch cannot go with --{flag}: a recording does not keep edits to the game, "
                "so it would not play the same; leave one of them out"
            )
    mods = args.mod or not args.no_mods
    game = Game(
        folder, lua=args.lua, seed=args.seed, save_dir=args.save_dir, mods=mods,
        strict_mods=args.strict_mods, entry=args.entry, window=args.window,
    )  # fmt: skip
    options = options_from(args)
    if args.watch:
        from lunarcade.reload.reloader import Reloader

        options.aids.append(Reloader(game))
    return Player(game, options).play()
