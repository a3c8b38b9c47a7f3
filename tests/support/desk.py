"""Press real keys in a game that runs under Xvfb, and watch its screen and its output."""

import queue
import subprocess
import threading
import time

import PIL.ImageGrab

from support.command import environment


class Desk:
    def __init__(self, display, process):
        self.display, self.lines = display, queue.Queue()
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
