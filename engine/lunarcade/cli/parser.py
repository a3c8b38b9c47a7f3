"""Parse the command line and run one command. The result is the exit status."""

import argparse
import importlib
import io
import logging
import pkgutil
import sys
from collections.abc import Sequence

import lunarcade.cli.commands
from lunarcade.core.errors import LunarcadeError
from lunarcade.play.player import log


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    args.owns_process = argv is None
    return carry_out(args)


def carry_out(args: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A game may print in any language.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    for flag in "record", "gif":  # these are written in play, in the game's working directory
        if path := vars(args).get(flag):
            setattr(args, flag, path.absolute())
    handler, level = logging.StreamHandler(), log.level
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
        log.setLevel(level)
    return status


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *given: object, **named: object) -> None:
        from importlib.metadata import version  # which is slow to import

        print("lunarcade", version("lunarcade"))
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lunarcade", description="Play 2D games in Lua or Python."
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    for module in pkgutil.iter_modules(
        lunarcade.cli.commands.__path__, f"{lunarcade.cli.commands.__name__}."
    ):
        importlib.import_module(module.name).add_command(commands)
    return parser
