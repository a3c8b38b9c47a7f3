"""`lunarcade run`: play the game in a folder."""

import argparse
import os
import sys
from pathlib import Path
from typing import Any

from lunarcade.cli.flags import Commands, add_play_flags, options_from
from lunarcade.cli.games import game_folder
from lunarcade.core.errors import ProjectError
from lunarcade.game.game import Game
from lunarcade.play.player import Player, log

_RECORDED = (
    "seed", "lua", "entry", "window", "no_mods", "strict_mods", "click", "drag", "press", "type",
)  # fmt: skip


def add_command(commands: Commands) -> None:
    run = commands.add_parser("run", help="play the game in a folder")
    run.add_argument(
        "game", type=Path, metavar="GAME", help="a game's or a cocos2d-x project's folder"
    )
    run.set_defaults(command=_run)
    add_play_flags(run)


def _run(args: argparse.Namespace) -> int:
    repeat_hashes(args)
    return play(game_folder(args.game), args)


def play(folder: Path, args: argparse.Namespace) -> int:
    for flag in "record", "replay":
        if args.watch and vars(args)[flag]:
            raise ProjectError(
                f"--watch cannot go with --{flag}: a recording does not keep edits to the game, "
                "so it would not play the same; leave one of them out"
            )
    settings = {
        "lua": args.lua, "seed": args.seed, "save_dir": args.save_dir,
        "mods": args.mod or not args.no_mods, "strict_mods": args.strict_mods,
        "entry": args.entry, "window": args.window,
    }  # fmt: skip
    options = options_from(args)

    def make_game(**settings: Any) -> Game:
        game = Game(folder, **settings)
        if args.watch:
            from lunarcade.reload.reloader import Reloader

            options.aids.append(Reloader(game))
        return game

    if not (args.record or args.replay or args.gif):
        return Player(make_game(**settings), options).play()
    from lunarcade.play.recorded import play_recorded

    for name in _RECORDED if args.replay else ():
        if vars(args)[name] not in (None, False, []):
            log.warning("--%s is ignored, since the recording decides that", name.replace("_", "-"))
    return play_recorded(make_game, settings, options, args.record, args.replay, args.gif)


def repeat_hashes(args: argparse.Namespace) -> None:
    """To record or replay, start the command again with a fixed order for sets of strings."""
    is_fixed = os.environ.get("PYTHONHASHSEED") == "0"
    can_be = args.owns_process and not sys.flags.ignore_environment and not hasattr(sys, "frozen")
    if (args.record or args.replay) and can_be and not is_fixed:
        command, variables = [sys.executable, *sys.orig_argv[1:]], {"PYTHONHASHSEED": "0"}
        if os.name == "posix":
            os.execve(sys.executable, command, os.environ | variables)
        import subprocess

        raise SystemExit(subprocess.call(command, env=os.environ | variables))
