"""What a built game's executable runs."""

import argparse
import sys
from pathlib import Path

from lunarcade.cli.commands.run import play
from lunarcade.cli.flags import add_play_flags
from lunarcade.cli.parser import carry_out
from lunarcade.core.errors import ProjectError
from lunarcade.mods.catalog import MODS_KEPT_IN
from lunarcade.shipping.layout import read_note


def main() -> int:
    parser = argparse.ArgumentParser(description="Play the game.")
    add_play_flags(parser)
    parser.set_defaults(command=_play, shipped=True)
    return carry_out(parser.parse_args())


def _play(args: argparse.Namespace) -> int:
    if args.watch:
        raise ProjectError("a built game does not watch its files; use `lunarcade run --watch`")
    build = Path(sys.executable).resolve().parent
    note = read_note(build)
    if not args.replay:
        args.entry, args.window = args.entry or note.entry, args.window or note.window
    MODS_KEPT_IN[game := note.game_in(build).resolve()] = build
    return play(game, args)
