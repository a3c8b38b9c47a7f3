"""Press real keys in a game that runs under Xvfb, and watch its screen and its output."""

import os
import queue
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager

import PIL.ImageGrab
import pytest

from support.command import environment
from support.xvfb import xvfb

needs_a_window = pytest.mark.skipif(
    not os.environ.get("CI") and not all(map(shutil.which, ["Xvfb", "xdotool"])),
    reason="needs Xvfb and xdotool",
)


@contextmanager
def at_a_desk(command):
    """Run a command on a small display of its own. It must then end by itself, with status 0."""
    with xvfb("640x480") as display:
        env = environment(**display, PYTHONUNBUFFERED="1")
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield Desk(display, process)
                assert process.wait(30) == 0
            finally:
                process.kill()


class Desk:
    def __init__(self, display, process):
        self.display, self.process, self.lines = display, process, queue.Queue()
        threading.Thread(target=lambda: list(map(self.lines.put, process.stdout))).start()

    def xdotool(self, command):
        return subprocess.check_output(
            ["xdotool", *command.split()], env=environment(**self.display), text=True, timeout=30
        ).strip()

    def expect(self, *lines):
        assert [" ".join(self.lines.get(timeout=30).split()) for _ in lines] == list(lines)

    def sees(self, point, color):
        for _ in range(200):
            if PIL.ImageGrab.grab(xdisplay=self.display["DISPLAY"]).getpixel(point) == color:
                return True
            time.sleep(0.05)
        return False
