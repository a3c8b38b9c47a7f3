"""`lunarcade demo`: play a bundled game, or have it play itself where there is no display."""

import argparse
import tempfile
from pathlib import Path

from lunarcade.backend.startup import has_display
from lunarcade.cli.commands.run import play, repeat_hashes
from lunarcade.cli.flags import Commands, add_play_flags
from lunarcade.cli.games import demos
from lunarcade.core.errors import ProjectError, suggestion
from lunarcade.play.player import log

DEMO_SCREENSHOT = "lunarcade-demo.png"


def add_command(commands: Commands) -> None:
    demo = commands.add_parser("demo", help="play a bundled game")
    demo.add_argument("name", nargs="?", default="rocks", metavar="NAME", help="default: rocks")
    demo.set_defaults(command=_demo)
    add_play_flags(demo)


def _demo(args: argparse.Namespace) -> int:
    games = demos()
    folder = games.get(args.name.lower())
    if folder is None:
        hint = suggestion(args.name, games) or f"; the demos are {', '.join(games)}"
        raise ProjectError(f"there is no demo '{args.name}'{hint}")
    repeat_hashes(args)
    if args.replay and not has_display():
        args.headless = True
    if args.headless or has_display():
        return play(folder, args)
    # Each bundled game has the flags with which it plays itself. The caller's come later, and win.
    lines = (folder / "autoplay.txt").read_text(encoding="utf-8").splitlines()
    flags = [word for line in lines if not line.startswith("#") for word in line.split()]
    parser = argparse.ArgumentParser()
    add_play_flags(parser)
    defaults = parser.parse_args(["--screenshot", DEMO_SCREENSHOT, *flags])
    if args.click or args.drag or args.press:
        defaults.click, defaults.drag, defaults.press = [], [], []
    for name, value in vars(args).items():
        if value not in (None, []):
            setattr(defaults, name, value)
    defaults.headless = True
    with tempfile.TemporaryDirectory() as scratch:  # its score is not the player's
        defaults.save_dir = defaults.save_dir or Path(scratch)
        status = play(folder, defaults)
    if status == 0:
        log.info(
            "There is no display, so %s played itself headless for %d frames and wrote the last "
            "one to %s", folder.name, defaults.frames, defaults.screenshot.resolve(),
        )  # fmt: skip
    return status
