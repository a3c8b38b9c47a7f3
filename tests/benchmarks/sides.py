"""Start a contender in a process and on a display of its own, and time it on request."""

import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import PIL.Image

from support.xvfb import xvfb

CONTENDERS = Path(__file__).parent / "contenders"
ARCADE, LOVE = "Arcade", "LÖVE"
BURST = 8


def verdict(ratio, of, aim):
    outcome = "" if aim is None else f" (aim {aim:g}: {'met' if ratio <= aim else 'MISSED'})"
    return f"{ratio:.2f}x {of}{outcome}"


class Side(ExitStack):
    """`how` is ARCADE, LOVE or the Lua VM of Lunarcade."""

    def __init__(self, how, workload, sprites):
        super().__init__()
        self.name, self.sprites = f"{workload} on {how}", sprites
        self.times = np.empty((0, 2))  # in milliseconds: of each frame, and before the driver
        command = {
            ARCADE: [sys.executable, CONTENDERS / "on_arcade.py", workload, str(sprites)],
            LOVE: ["love", CONTENDERS / "love", workload, str(sprites)],
        }.get(how, [sys.executable, CONTENDERS / "on_lunarcade.py", workload, str(sprites), how])
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        private = {"XDG_RUNTIME_DIR": str(self._folder), "XDG_DATA_HOME": str(self._folder)}
        environment = {**os.environ, **self.enter_context(xvfb()), **private}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._process = self.enter_context(subprocess.Popen(command, env=environment, **pipes))
        while self._answer().strip():  # what the game printed before it was ready
            pass
        self._ask("frames 30")

    def _answer(self):
        return self._process.stdout.readline() or sys.exit(f"{self.name} has stopped")

    def _ask(self, order):
        print(order, file=self._process.stdin, flush=True)
        return np.array(self._answer().split(), float).reshape(-1, 2)

    def take_turn(self):
        # The first frame after another's turn finds the caches cold.
        self.times = np.vstack([self.times, 1000 * self._ask(f"frames {BURST + 1}")[1:]])

    def finish(self):
        """Note the peak memory, then check that the pixel under every sprite's centre is lit."""
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        self.megabytes = int(status.split("VmHWM:")[1].split()[0]) / 1024
        file = self._folder / "picture.png"
        earlier = self._ask(f"check {file}")
        self._ask("frames 1")
        centres = self._ask(f"check {file}")
        lit = np.asarray(PIL.Image.open(file).convert("L"))[::-1] > 100
        x, y = centres.astype(int).T
        if len(centres) != self.sprites or not lit[y, x].all():
            sys.exit(f"{self.name} drew {lit[y, x].sum():,} of its {self.sprites:,} sprites")
        if lit.sum() > 6 * self.sprites:
            sys.exit(f"{self.name} drew more than its sprites")
        if self.name.startswith("still") != np.array_equal(earlier, centres):
            sys.exit(f"the sprites of {self.name} did not move as they should")

    @property
    def frame(self):
        return np.median(self.times[:, 0])

    @property
    def before_driver(self):
        return np.median(self.times[:, 1])

    def __str__(self):
        return (
            f"{self.frame:8.1f}{np.percentile(self.times[:, 0], 99):8.1f}{self.before_driver:9.1f}"
            f"{self.before_driver / self.frame:6.0%}{self.megabytes:8.0f}"
        )
