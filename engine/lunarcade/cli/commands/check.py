"""`lunarcade check`: find a game's faults without playing it."""

import argparse
from pathlib import Path

from lunarcade.cli.flags import Commands
from lunarcade.cli.games import game_folder
from lunarcade.core.errors import ProjectError
from lunarcade.play.player import log


def add_command(commands: Commands) -> None:
    about = "find syntax errors, bad manifests and missing scenes or assets, without playing"
    check = commands.add_parser("check", help=about)
    about = "a game's, a cocos2d-x project's or a mod's folder"
    check.add_argument("game", type=Path, metavar="GAME", help=about)
    check.add_argument("--entry", metavar="FILE", help="another main file for a cocos2d-x project")
    check.set_defaults(command=_check, verbose=False)


def _check(args: argparse.Namespace) -> int:
    game = args.game.parent if args.game.name.lower() == "mod.toml" else args.game
    return 1 if report_findings(game_folder(game), args.entry) else 0


def report_findings(folder: Path, entry: str | None) -> int:
    """Print what is wrong, and return how much. Raise if the game could not even be opened."""
    from lunarcade.checks.game import check_game

    findings = check_game(folder, entry)
    for finding in findings:
        print(finding, flush=True)
    log.info("%s: %s found", folder, f"{len(findings):,}" if findings else "nothing")
    if fatal := next((finding for finding in findings if finding.is_fatal), None):
        raise ProjectError(f"the game cannot start: {fatal}")
    return len(findings)
