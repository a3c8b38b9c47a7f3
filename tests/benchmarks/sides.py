"""Start contenders, each in a process and on a display of its own, and race them.

A frame is input, logic, drawing, the swap, and waiting for the driver to finish. It is timed from
here, as the mean of a turn, so that nothing a contender does between frames is left out.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import PIL.Image
import psutil

from support.xvfb import xvfb

CONTENDERS = Path(__file__).parent / "contenders"
ARCADE, LOVE = "Arcade", "LÖVE"
TURN = 10  # frames
#: Frames until all that is made also dies, and LuaJIT has compiled a whole game's paths.
WARM_UP, GAME_WARM_UP = 150, 480
#: What Lunarcade asks of glibc on software OpenGL. Every side gets it.
ALLOCATOR = {"MALLOC_TRIM_THRESHOLD_": str(128 * 2**20), "MALLOC_MMAP_THRESHOLD_": str(32 * 2**20)}


def available_peers():
    if shutil.which("love"):
        return [ARCADE, LOVE]
    print("LÖVE is skipped, since there is no `love` here. Debian's package has that name.")
    return [ARCADE]


class Side(ExitStack):
    """`how` is ARCADE, LOVE or the Lua VM of Lunarcade, which plays a scene of `game`."""

    def __init__(self, how, workload, count=0, game=CONTENDERS / "game"):
        super().__init__()
        self.name, self.count = f"{workload} on {how}", count
        self._turns, self._before_driver, self._processor = [], [], 0
        command = {
            ARCADE: [sys.executable, CONTENDERS / "on_arcade.py"],
            LOVE: ["love", CONTENDERS / "love"],
        }.get(how, [sys.executable, CONTENDERS / "on_lunarcade.py", game, how])
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        private = {"XDG_RUNTIME_DIR": str(self._folder), "XDG_DATA_HOME": str(self._folder)}
        environment = {**os.environ, **ALLOCATOR, **self.enter_context(xvfb()), **private}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._process = self.enter_context(
            subprocess.Popen([*command, workload, str(count)], env=environment, **pipes)
        )
        while self._answer().strip():  # what the game printed before it was ready
            pass
        self.ask(f"frames {WARM_UP if game.parent == CONTENDERS else GAME_WARM_UP}")

    def _answer(self):
        return self._process.stdout.readline() or sys.exit(f"{self.name} has stopped")

    def ask(self, order):
        """Give one of the orders in contenders/conversation.py, and return the answer."""
        print(order, file=self._process.stdin, flush=True)
        return np.array(self._answer().split(), float)

    def take_turn(self):
        self.ask("frames 1")  # the first after another's turn finds the caches cold
        usage = psutil.Process(self._process.pid)
        used, started = sum(usage.cpu_times()[:2]), time.perf_counter()
        self._before_driver += list(self.ask(f"frames {TURN}"))
        self._turns.append((time.perf_counter() - started) / TURN)
        self._processor += sum(usage.cpu_times()[:2]) - used

    def finish(self):
        """Note the peak memory, and the brightness of every pixel in two frames in a row."""
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        self.megabytes = int(status.split("VmHWM:")[1].split()[0]) / 1024
        file, self.pictures = self._folder / "picture.png", []
        for _ in range(2):
            self.ask("frames 1")
            self.ask(f"picture {file}")
            self.pictures.append(np.asarray(PIL.Image.open(file).convert("L"), int)[::-1])

    @property
    def frame(self):
        """Milliseconds by the clock, in the median turn."""
        return 1000 * np.median(self._turns)

    @property
    def processor(self):
        """Milliseconds of processor time a frame, in all threads. Other programs disturb it less."""
        return 1000 * self._processor / len(self._before_driver)

    @property
    def before_driver(self):
        """Milliseconds of processor time in the mean frame, as the contender itself tells."""
        return 1000 * np.mean(self._before_driver)

    @property
    def slowest_before_driver(self):
        return 1000 * np.percentile(self._before_driver, 99)


def race(entries, rounds, check=None):
    """Return a side for each entry of arguments, once all have taken their turns.

    All stay alive and take turns of a few frames, so that they meet the same machine. At the end,
    `check` is called with each.
    """
    with ExitStack() as running:
        sides = [running.enter_context(Side(*entry)) for entry in entries]
        for _ in range(rounds):
            for side in sides:
                side.take_turn()
        for side in sides:
            side.finish()
            if check is not None:
                check(side)
    return sides
