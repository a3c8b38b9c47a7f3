"""Time an event per mod, and the loading of 100 mods beside the opening of a window.

python tests/benchmarks/mods.py
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import lunarcade
from support.mods import HOST, mod
from support.xvfb import xvfb

MODS, ROUNDS, EVENTS = 100, 5, 200
MAIN = """
mod.on("score", function(score) score.points = score.points + 1 return score end)
mod.add("enemies", mod.id, { speed = 1 })
mod.onLayer("hud", function(layer) layer:addChild(cc.Node:create()) end)
"""


def measure(folder):
    """Print the three times of one round. It runs in a fresh process, as a game's start does."""
    from lunarcade.backend.startup import open_window

    game = lunarcade.Game(folder, save_dir=Path(folder, "saves"))
    game.scene("main")  # starts the game's own Lua, which is not the mods' doing
    started = time.perf_counter()
    open_window(game.director, "Mods", vsync=False)
    opened = time.perf_counter()
    game.start()
    loaded = time.perf_counter()
    with game.director._as_current():
        for _ in range(EVENTS):
            assert lunarcade.mods.emit("score", {"points": 0}) == {"points": MODS}
    print(opened - started, loaded - opened, (time.perf_counter() - loaded) / EVENTS / MODS)


def main():
    files = {"game.toml": 'entry = "main"', "scenes/main.lua": HOST}
    for number in range(MODS):
        files |= mod(f"mod{number}", MAIN)
    needs_xvfb = sys.platform == "linux" and not os.environ.get("DISPLAY")
    with (
        tempfile.TemporaryDirectory() as folder,
        xvfb() if needs_xvfb else nullcontext({}) as display,
    ):
        for name, text in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        command, env = [sys.executable, __file__, folder], {**os.environ, **display}
        rounds = [subprocess.check_output(command, env=env).split() for _ in range(ROUNDS)]
    window, loading, event = (
        statistics.median(map(float, times)) for times in zip(*rounds, strict=True)
    )
    print(f"opening the window  {1000 * window:6.0f} ms")
    print(f"loading {MODS} mods    {1000 * loading:6.0f} ms  {loading / window:.2f}x")
    print(f"an event, per mod   {1e6 * event:6.1f} us")


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
