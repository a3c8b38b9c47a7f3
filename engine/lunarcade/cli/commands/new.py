"""`lunarcade new`: make a small game or mod to start from."""

import argparse
import importlib.util
import os
import shlex
import subprocess
import sys
from pathlib import Path

from lunarcade.cli.flags import Commands
from lunarcade.core.errors import ProjectError


def add_command(commands: Commands) -> None:
    new = commands.add_parser("new", help="make a small game or mod to start from")
    add = new.add_argument
    add("name", metavar="NAME", help="its folder, which must be new or empty")
    add("--lang", choices=["lua", "python"], type=str.lower, default="lua", help="default: lua")
    add("--mod", action="store_true", help="make a mod and not a game")
    new.set_defaults(command=_new, verbose=False)


def _new(args: argparse.Namespace) -> int:
    from lunarcade.templates import create

    if args.mod and args.lang != "lua":
        raise ProjectError("a mod is written in Lua, which can be sandboxed; leave out --lang")
    if not args.name.strip():
        raise ProjectError("NAME is empty; give one, as in: lunarcade new my-game")
    folder = Path(args.name)
    create(folder, "mod" if args.mod else args.lang)

    play = "lunarcade demo rocks --mod . --watch" if args.mod else "lunarcade run . --watch"
    steps = [] if folder == Path() else [f"cd {_quoted(folder)}"]
    steps.append(play)
    if importlib.util.find_spec("pytest") is None:
        steps.append(f"{_quoted(Path(sys.executable))} -m pip install pytest")
    steps.append("pytest")
    what = "a mod" if args.mod else f"a {args.lang.title()} game"
    print(f"Made {what} in {folder}. To play it, see each edit as you save it, and test it:\n")
    print("\n".join(f"  {step}" for step in steps))
    return 0


def _quoted(path: Path) -> str:
    text = f"./{path}" if str(path).startswith("-") else str(path)
    return subprocess.list2cmdline([text]) if os.name == "nt" else shlex.quote(text)
