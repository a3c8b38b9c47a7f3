"""The flags that say how to play a game."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias, TypeVar

from lunarcade.core.gamepads import GamepadButton
from lunarcade.core.geometry import Size, Vec2
from lunarcade.core.keys import Key
from lunarcade.core.viewport import MAX_SIDE
from lunarcade.play.player import Options
from lunarcade.play.scripted_input import control_named

T = TypeVar("T")
Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def add_play_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--headless", action="store_true", help="no window; each frame is 1/60 s, unpaced")
    add("--frames", type=_frame, metavar="N", help="end after N frames")
    add("--seed", type=int, metavar="N", help="seed Lua's and Python's random generators")
    add("--screenshot", type=_output, metavar="F.png", help="save the last frame")
    add("--report", type=_output, metavar="F.json", help="save what happened")
    add("--lua", choices=["luajit", "lua51"], type=str.lower, help="the Lua VM")
    add(
        "--entry", metavar="FILE", help="another main file for a cocos2d-x project, from its folder"
    )
    about = "the window's size; a cocos2d-x project may have had it only in its C++"
    add("--window", type=_size, metavar="WxH", help=about)
    mods = parser.add_mutually_exclusive_group().add_argument
    mods("--no-mods", action="store_true", help="start without any mod")
    about = "also load a mod, for this run alone: a folder, a zip or an installed one's id"
    mods("--mod", action="append", default=[], help=about)
    add("--strict-mods", action="store_true", help="stop the game if a mod fails")
    add_save_dir(parser)
    add("--watch", action="store_true", help="reload files as they are saved; F5 rebuilds a scene")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--record", type=_output, metavar="F", help="keep all that it takes to replay this run")
    either("--replay", type=Path, metavar="F", help="play a recording, and check that it repeats")
    add("--gif", type=_output, metavar="F.gif", help="save the run as an animation")
    add("--uncapped", action="store_true", help="no vsync and no frame cap")
    for flag, shape, parse, about in (
        ("--click", "FRAME:X,Y", _click, "click, in design coordinates from the bottom left"),
        ("--drag", "FRAME:X,Y:X,Y", _drag, "drag from one point to another"),
        ("--press", "FRAME:KEY", _press, "press a key, by its name in Arcade, or PAD_A and so on"),
    ):
        add(
            flag, type=_shaped(shape, parse), metavar=shape, action="append", default=[], help=about
        )
    about = "type text, as into a text field"
    add("--type", type=_typing, metavar="FRAME:TEXT", action="append", default=[], help=about)
    add("--verbose", action="store_true", help="show the engine's own frames in tracebacks")


def add_save_dir(parser: argparse.ArgumentParser) -> None:
    about = "the folder for the player's own mods and saved data"
    parser.add_argument("--save-dir", type=Path, metavar="DIR", help=about)


def options_from(args: argparse.Namespace) -> Options:
    options = Options(args.headless, args.frames, args.uncapped, args.screenshot, args.report)
    options.debug = "shipped" not in args
    for click in args.click:
        options.script.click(*click)
    for drag in args.drag:
        options.script.drag(*drag)
    for press in args.press:
        options.script.press(*press)
    for typing in args.type:
        options.script.type(*typing)
    return options


def _shaped(shape: str, parse: Callable[..., T]) -> Callable[[str], T]:
    def parse_parts(text: str) -> T:
        parts = [part.strip() for part in text.split(":")]
        try:
            if len(parts) == shape.count(":") + 1:
                return parse(*parts)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"expected {shape}, got '{text}'")

    return parse_parts


def _frame(text: str) -> int:
    if not text.strip().isdecimal():
        raise argparse.ArgumentTypeError(f"a frame is a whole number, 0 or more; got '{text}'")
    return int(text)


def _point(text: str) -> Vec2:
    x, y = map(float, text.split(","))
    if not math.isfinite(x + y):
        raise ValueError(text)
    return Vec2(x, y)


def _size(text: str) -> Size:
    sides = [int(side) if side.strip().isdecimal() else 0 for side in text.lower().split("x")]
    if len(sides) != 2 or not all(1 <= side <= MAX_SIDE for side in sides):
        raise argparse.ArgumentTypeError(
            f"expected a size such as 640x960, with sides from 1 to {MAX_SIDE}; got '{text}'"
        )
    return Size(*sides)


def _click(frame: str, point: str) -> tuple[int, Vec2]:
    return _frame(frame), _point(point)


def _drag(frame: str, start: str, end: str) -> tuple[int, Vec2, Vec2]:
    return _frame(frame), _point(start), _point(end)


def _press(frame: str, name: str) -> tuple[int, Key | GamepadButton]:
    try:
        key = control_named(name)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return _frame(frame), key


def _typing(text: str) -> tuple[int, str]:
    frame, colon, typed = text.partition(":")
    if not colon:
        raise argparse.ArgumentTypeError(f"expected FRAME:TEXT, got '{text}'")
    return _frame(frame), typed


def _output(text: str) -> Path:
    """Check now that a file can be written, so that a long run is not lost at its end."""
    path = Path(text)
    try:
        if path.is_dir():
            raise argparse.ArgumentTypeError(f"'{text}' is a folder; give a file's name")
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise argparse.ArgumentTypeError(f"cannot write '{text}': {error.strerror}") from None
    return path
