"""`lunarcade check`: find a game's faults without playing it."""

import argparse
from pathlib import Path

from lunarcade.checks import check_game
from lunarcade.cli.flags import Commands
from lunarcade.cli.games import game_folder
from lunarcade.play.player import log


def add_command(commands: Commands) -> None:
    check = commands.add_parser("check", help="list the cc names that a game uses and we lack")
    check.add_argument("game", type=Path, metavar="GAME", help="a game's or a project's folder")
    check.set_defaults(command=_check, verbose=False)


def _check(args: argparse.Namespace) -> int:
    findings = check_game(game_folder(args.game))
    for finding in findings:
        print(finding)
    log.info("%s: %s found", args.game, f"{len(findings):,}" if findings else "nothing")
    return 1 if findings else 0
