"""Compare a frame with a stored picture."""

import os
import unittest
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import PIL.Image

from lunarcade.backend.startup import hidden_renderer
from lunarcade.core.errors import DisplayError
from lunarcade.game.outputs import SCREENSHOT, discard, write_screenshot

if TYPE_CHECKING:
    from lunarcade.backend.renderer import Renderer

__tracebackhide__ = True

_TO_ACCEPT = "if it is right, run pytest --lunarcade-update, or set LUNARCADE_UPDATE_SCREENSHOTS=1"


def renderer() -> "Renderer":
    try:
        return hidden_renderer()
    except DisplayError as error:
        raise unittest.SkipTest(str(error)) from None  # pytest knows this one too


def compare(frame: PIL.Image.Image, stored: Path, tolerance: float, color_tolerance: int) -> None:
    """Fail unless they match, and leave the frame and the difference beside the stored picture."""
    if not 0 <= tolerance < 1:
        raise ValueError(f"tolerance is a share of the pixels, as 0.01; got {tolerance!r}")
    if stored.suffix.lower() != ".png":
        stored = stored.with_name(f"{stored.name}.png")
    actual, difference = (stored.with_suffix(f".{part}.png") for part in ("actual", "diff"))
    discard(actual, SCREENSHOT)
    discard(difference, SCREENSHOT)
    if (mismatch := _mismatch(frame, stored, tolerance, color_tolerance)) is None:
        return
    stored.parent.mkdir(parents=True, exist_ok=True)
    if os.environ.get("LUNARCADE_UPDATE_SCREENSHOTS", "0") not in ("", "0"):
        frame.save(stored)
        return
    problem, marked = mismatch
    write_screenshot(actual, frame)
    if marked is not None:
        write_screenshot(difference, marked)
        problem += f", which are red in {difference.name}"
    raise AssertionError(f"{stored}: {problem}\nthe frame is in {actual.name}; {_TO_ACCEPT}")


def _mismatch(
    frame: PIL.Image.Image, stored: Path, tolerance: float, color_tolerance: int
) -> tuple[str, PIL.Image.Image | None] | None:
    try:
        with PIL.Image.open(stored) as picture:
            if picture.size != frame.size:
                return "it is {}x{} and the frame is {}x{}".format(*picture.size, *frame.size), None
            expected = np.asarray(picture.convert("RGB"), np.int16)
    except FileNotFoundError:
        return "there is no such picture yet", None
    except OSError as error:
        return f"it cannot be read: {error}", None
    pixels = np.asarray(frame)
    wrong = np.abs(expected - pixels).max(axis=2) > color_tolerance
    if wrong.mean() <= tolerance:
        return None
    marked = pixels // 4
    marked[wrong] = 255, 0, 0
    return f"{wrong.sum():,} pixels differ ({wrong.mean():.3%})", PIL.Image.fromarray(marked)
