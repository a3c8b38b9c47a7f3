"""`lunarcade build`: make a folder in which a game runs without Python installed."""

import argparse
import importlib.util
import time
from pathlib import Path

from lunarcade.cli.commands.check import report_findings
from lunarcade.cli.flags import Commands, _size
from lunarcade.cli.games import game_folder
from lunarcade.core.errors import ProjectError
from lunarcade.play.player import log


def add_command(commands: Commands) -> None:
    parser = commands.add_parser("build", help="make a folder that runs without Python installed")
    add = parser.add_argument
    add("game", type=Path, metavar="GAME", help="a game's or a cocos2d-x project's folder")
    add(
        "--out",
        "--output",
        "-o",
        type=Path,
        metavar="DIR",
        help="the folder; dist/NAME if not given",
    )
    add(
        "--no-check", action="store_true", help="build even what `lunarcade check` finds fault with"
    )
    add("--entry", metavar="FILE", help="another main file for a cocos2d-x project")
    add("--window", type=_size, metavar="WxH", help="the window's size")
    add("--verbose", action="store_true", help="show PyInstaller's own messages")
    parser.set_defaults(command=_build)


def _build(args: argparse.Namespace) -> int:
    if importlib.util.find_spec("PyInstaller") is None:
        raise ProjectError('building needs PyInstaller; get it with pip install "lunarcade[build]"')
    from lunarcade.shipping.build import build, check_output, program_name
    from lunarcade.shipping.layout import Note

    started, game = time.monotonic(), game_folder(args.game).resolve()
    out = args.out or Path("dist", program_name(game))
    check_output(game, out)
    log.info("[1/4] %s", "Not checking the game" if args.no_check else "Checking the game")
    if not args.no_check and report_findings(game_folder(args.game), args.entry):
        log.error("Nothing is built. Mend these, or build anyway with --no-check")
        return 1
    try:
        program = build(game, out, Note(game.name, args.entry, args.window))
    except KeyboardInterrupt:  # a script must not take this for a build
        log.error("Interrupted; nothing is built")
        return 1
    size = sum(path.lstat().st_size for path in out.rglob("*")) / 1e6
    log.info("Built %s (%.0f MB) in %.0f s", out / program.name, size, time.monotonic() - started)
    return 0
