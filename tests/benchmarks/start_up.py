"""Time a process from its start to its first frame: a Lua game, and a bare Arcade window."""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sides import CONTENDERS

import lunarcade
from support.xvfb import xvfb


def first_frame(command, display):
    started = time.perf_counter()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        [sys.executable, *command], env={**os.environ, **display}, **pipes
    ) as run:
        assert run.stdout.readline().strip() == b"shown", command
        return time.perf_counter() - started


def start_up(rounds):
    compileall.compile_dir(Path(lunarcade.__file__).parent, quiet=1)  # as installing does
    with xvfb() as display, tempfile.TemporaryDirectory() as saves:
        game = ["-m", "lunarcade", "run", CONTENDERS / "game", "--uncapped", "--frames=2"]
        commands = [CONTENDERS / "bare_window.py"], [*game, "--save-dir", saves]
        times = [[first_frame(command, display) for command in commands] for _ in range(rounds)]
    bare, ours = (1000 * statistics.median(each) for each in zip(*times, strict=True))
    print(
        f"\nFrom the start of the process to the first frame\n  {'a bare Arcade window':36}{bare:8.0f}"
    )
    print(f"  {'a Lua game':36}{ours:8.0f}   {ours / bare:.2f}x Arcade")
