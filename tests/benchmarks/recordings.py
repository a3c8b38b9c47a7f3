"""What recording costs: python tests/benchmarks/recordings.py"""

import random
import tempfile
import time
from pathlib import Path

from lunarcade import Director, Game, Key, Scene, Sprite
from lunarcade.play.player import Options, Player
from lunarcade.replay.recorder import Recorder
from lunarcade.replay.state import StateHash

ROCKS = Path(__file__).parents[2] / "games" / "rocks"
FRAMES = 3600


def rocks(scratch, recorded):
    """Return the processor's milliseconds per frame for a minute with five presses a second."""
    game, options = Game(ROCKS, seed=1, save_dir=scratch / str(recorded)), Options(True, FRAMES)
    keys = random.Random(1).choices([Key.LEFT, Key.RIGHT, Key.UP, Key.SPACE], k=FRAMES // 12)
    for number, key in enumerate([Key.ENTER, *keys], 1):
        options.script.press(12 * number, key)
    if recorded:
        options.aids.append(Recorder(game, scratch / "run.rec"))
    started = time.process_time()
    Player(game, options).play()
    assert game.director.frame_count == FRAMES
    return (time.process_time() - started) * 1000 / FRAMES


def checksum(count):
    """Return the least milliseconds for a still tree, and for one that gains a sprite each frame."""
    director, scene = Director(), Scene()
    for _ in range(count):
        scene.add_child(Sprite())
    director.run_with_scene(scene)
    director.tick(0)
    state, times = StateHash(director), []
    for number in range(40):
        if number % 2:
            scene.add_child(Sprite())
        started = time.process_time()
        state()
        times.append((time.process_time() - started) * 1000)
    return min(times[::2]), min(times[1::2])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        plain, recorded = rocks(scratch, False), rocks(scratch, True)
        size = (scratch / "run.rec").stat().st_size
    print(f"Rocks: {plain:.2f} ms a frame, or {recorded:.2f} ms recorded, and {size:,} bytes")
    print("20,000 sprites: {:.1f} ms, or {:.1f} ms if the tree changes".format(*checksum(20_000)))
