"""Parse the command line and run one command. The result is the exit status."""

import argparse
import importlib.metadata
import io
import logging
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from lunarcade.assets.files import bundled
from lunarcade.backend.startup import has_display
from lunarcade.checks import check_game
from lunarcade.cli.flags import add_play_flags, add_save_dir, options_from
from lunarcade.cli.mod_list import show_mods
from lunarcade.core.errors import LunarcadeError, ProjectError, suggestion
from lunarcade.game.game import Game
from lunarcade.game.player import Player, log

DEMO_SCREENSHOT = "lunarcade-demo.png"


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(
            encoding="utf-8", errors="replace"
        )  # a game may print in any language
    handler = logging.StreamHandler()
    log.addHandler(handler)
    log.setLevel(logging.DEBUG if args.verbose else logging.INFO)
    try:
        status: int = args.command(args)
    except LunarcadeError as error:
        log.error("lunarcade: %s", error, exc_info=args.verbose)
        return 2
    except (KeyboardInterrupt, BrokenPipeError):  # Ctrl-C before a game has started, or `| head`
        return 0
    finally:
        log.removeHandler(handler)
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lunarcade", description="Play 2D games in Lua or Python."
    )
    version = importlib.metadata.version("lunarcade")
    parser.add_argument("--version", action="version", version=f"lunarcade {version}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    run = commands.add_parser("run", help="play the game in a folder")
    run.add_argument(
        "game", type=Path, metavar="GAME", help="a game's or a cocos2d-x project's folder"
    )
    run.set_defaults(command=_run)
    add_play_flags(run)

    demo = commands.add_parser("demo", help="play a bundled game")
    demo.add_argument("name", nargs="?", default="rocks", metavar="NAME", help="default: rocks")
    demo.set_defaults(command=_demo)
    add_play_flags(demo)

    check = commands.add_parser("check", help="list the cc names that a game uses and we lack")
    check.add_argument("game", type=Path, metavar="GAME", help="a game's or a project's folder")
    check.set_defaults(command=_check, verbose=False)

    mods = commands.add_parser("mods", help="list a game's mods, and enable or disable them")
    mods.add_argument("game", type=Path, metavar="GAME", help="a game's folder, or a demo's name")
    for verb in "enable", "disable":
        mods.add_argument(
            f"--{verb}", action="append", default=[], metavar="ID", help=f"{verb} a mod"
        )
    add_save_dir(mods)
    mods.set_defaults(command=_mods, verbose=False)
    return parser


def _folder(game: Path) -> Path:
    return game.parent if game.name.lower() in ("game.toml", "config.json") else game


def _run(args: argparse.Namespace) -> int:
    return _play(_folder(args.game), args)


def _play(folder: Path, args: argparse.Namespace) -> int:
    game = Game(
        folder, lua=args.lua, seed=args.seed, save_dir=args.save_dir, mods=not args.no_mods,
        strict_mods=args.strict_mods, entry=args.entry, window=args.window,
    )  # fmt: skip
    return Player(game, options_from(args)).play()


def _check(args: argparse.Namespace) -> int:
    findings = check_game(_folder(args.game))
    for finding in findings:
        print(finding)
    log.info("%s: %s found", args.game, f"{len(findings):,}" if findings else "nothing")
    return 1 if findings else 0


def _demos() -> dict[str, Path]:
    return {path.parent.name: path.parent for path in sorted(bundled("games").glob("*/game.toml"))}


def _mods(args: argparse.Namespace) -> int:
    return show_mods(
        args.game if args.game.exists() else _demos().get(str(args.game), args.game), args
    )


def _demo(args: argparse.Namespace) -> int:
    games = _demos()
    folder = games.get(args.name.lower())
    if folder is None:
        hint = suggestion(args.name, games) or f"; the demos are {', '.join(games)}"
        raise ProjectError(f"there is no demo '{args.name}'{hint}")
    if args.headless or has_display():
        return _play(folder, args)
    # Each bundled game has the flags with which it plays itself. The caller's come later, and win.
    lines = (folder / "autoplay.txt").read_text(encoding="utf-8").splitlines()
    flags = [word for line in lines if not line.startswith("#") for word in line.split()]
    defaults = _parser().parse_args(["demo", "--screenshot", DEMO_SCREENSHOT, *flags])
    if args.click or args.drag or args.press:
        defaults.click, defaults.drag, defaults.press = [], [], []
    for name, value in vars(args).items():
        if value not in (None, []):
            setattr(defaults, name, value)
    defaults.headless = True
    with tempfile.TemporaryDirectory() as scratch:  # its score is not the player's
        defaults.save_dir = defaults.save_dir or Path(scratch)
        status = _play(folder, defaults)
    if status == 0:
        log.info(
            "There is no display, so %s played itself headless for %d frames and wrote the last "
            "one to %s", folder.name, defaults.frames, defaults.screenshot.resolve(),
        )  # fmt: skip
    return status
