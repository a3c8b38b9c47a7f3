"""Play ten minutes of Rocks with no window, and watch its memory and Python's collector."""

import gc
import tempfile
import time

import numpy as np
import psutil

from lunarcade import Game, Key
from lunarcade.assets.files import bundled
from lunarcade.game.aid import Aid
from lunarcade.play.player import Options, Player

MINUTE = 3600
FRAMES = 10 * MINUTE


class Pilot(Aid):
    def __init__(self, game):
        self._game, self._frame = game, 0
        self.seconds, self.collecting = np.zeros((2, FRAMES))
        self.megabytes, self.scenes = [], set()

    def note_collection(self, phase, details):
        if self._frame < FRAMES:
            self.collecting[self._frame] += time.perf_counter() * (1 if phase == "stop" else -1)

    def before_frame(self, dt):
        keys = self._game.director.input
        for key, period, held in (Key.SPACE, 12, 3), (Key.LEFT, 50, 15), (Key.ENTER, 240, 3):
            if self._frame % period == 0:
                keys.press_key(key)
            elif self._frame % period == held:
                keys.release_key(key)
        self.collecting[self._frame], self._started = 0, time.perf_counter()
        return dt

    def after_frame(self):
        self.seconds[self._frame] = time.perf_counter() - self._started
        self.scenes.add(self._game.director.running_scene._birth_stamp)
        self._frame += 1
        if self._frame % MINUTE == 0:
            self.megabytes.append(psutil.Process().memory_info().rss / 2**20)


def soak(rounds):
    with tempfile.TemporaryDirectory() as saves:
        game = Game(bundled("games") / "rocks", seed=1, save_dir=saves)
        pilot = Pilot(game)
        gc.callbacks.append(pilot.note_collection)
        status = Player(game, Options(headless=True, frames=FRAMES, aids=[pilot])).play()
        gc.callbacks.remove(pilot.note_collection)
    assert status == 0 and len(pilot.scenes) > 10, "the game was not played"
    frames, pauses = 1000 * pilot.seconds, 1000 * pilot.collecting
    with_them, without = np.percentile([frames, frames - pauses], 99, axis=1)
    print(f"\nTen minutes of Rocks with no window, through {len(pilot.scenes)} scenes")
    print("  MB after each minute:", *(f"{size:.1f}" for size in pilot.megabytes))
    print(
        f"  median {np.median(frames):.2f}, p99 {with_them:.2f}, and {without:.2f} without", end=" "
    )
    print(f"Python's collector, which ran in {np.mean(pauses > 0):.2%} of the frames", end=" ")
    print(f"for {pauses.max():.1f} at most")
