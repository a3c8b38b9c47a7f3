"""Change the text of many labels every frame at 800x600, on Lunarcade and with arcade.Text.

    python tests/benchmarks/labels.py [--labels N] [--rounds N] [--text FORMAT]

Each contender has a process of its own. They take turns of a few frames, so that all meet the same
machine. A time is the whole frame: input, logic, drawing, the swap, and waiting for the driver to
finish. All show the same text, by default of 20 characters, in Liberation Sans at 12 pixels.
"""

import argparse
import itertools
import json
import operator
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import numpy as np

from lunarcade.lua.vm import available_vms
from support.xvfb import xvfb

STEP, WARM_UP = 1 / 60, 120
PIXELS, FRAMES_IN_A_TURN = 12, 11
SINGLY, BATCHED = "arcade.Text, drawn singly", "arcade.Text in a Batch"
STILL = "Label, text left alone"  # what the driver takes to draw the frame
CONTENDERS = {
    SINGLY: "singly",
    BATCHED: "batched",
    "Label, Python": "python",
    "Label, LuaJIT": "luajit",
    "Label, Lua 5.1": "lua51",
    STILL: "still",
}
LUA_SCENE = """
local Scores = class("Scores", cc.Scene)
function Scores:ctor(args)
  self.labels, self.frame, self.text = {}, 0, args.text
  for index, place in ipairs(args.places) do
    local label = cc.Label:createWithSystemFont("", "Liberation Sans", args.pixels)
    label:setAnchorPoint(0, 0)
    label:setPosition(place[1], place[2])
    self:addChild(label)
    self.labels[index] = label
  end
end
function Scores:update()
  self.frame = self.frame + 1
  for index, label in ipairs(self.labels) do
    label:setString(self.text:format(self.frame * 7919 + index - 1, self.frame % 100))
  end
end
return Scores
"""


def places(count):
    return [[10 + index % 5 * 158, 10 + index // 5 % 20 * 29] for index in range(count)]


def rewrite(labels, text, frame):
    for index, label in enumerate(labels):
        label.text = text % (frame * 7919 + index, frame % 100)


def arcade_labels(count, text, batched):
    import pyglet

    pyglet.options.audio = ("silent",)
    pyglet.options.debug_gl = False  # as Lunarcade sets it
    import arcade

    window = arcade.Window(800, 600, antialiasing=False, vsync=False)
    arcade.resources.load_liberation_fonts()
    batch, frames = pyglet.graphics.Batch() if batched else None, itertools.count(1)
    style = {"font_size": PIXELS * 72 / 96, "font_name": "Liberation Sans", "batch": batch}
    labels = [arcade.Text("", x, y, **style) for x, y in places(count)]

    def frame(before_flip):
        window.dispatch_events()
        rewrite(labels, text, next(frames))
        window.clear()
        for drawn in [batch] if batched else labels:
            drawn.draw()
        before_flip()
        window.flip()

    return window, frame


def lunarcade_labels(count, text, language, folder):
    from lunarcade import Game, Label, Scene
    from lunarcade.backend.startup import open_window

    (folder / "scenes").mkdir()
    (folder / "scenes/scores.lua").write_text(LUA_SCENE)
    (folder / "game.toml").write_text('entry = "scores"\nsize = [800, 600]\n')
    game = Game(folder, lua=language) if language.startswith("lua") else Game(folder)
    director = game.director
    window = open_window(director, "Labels", vsync=False)
    if not language.startswith("lua"):
        scene, frames = Scene(), itertools.count(1)
        labels = [scene.add_child(Label("", PIXELS, position=place)) for place in places(count)]
        for label in labels:
            label.anchor = 0, 0
        rewrite(labels, text, 0)
        if language == "python":
            scene.on_update = lambda dt: rewrite(labels, text, next(frames))
    else:
        scene = game.scene("scores", {"places": places(count), "text": text, "pixels": PIXELS})
    director.run_with_scene(scene)

    def frame(before_flip):
        def draw():
            with window._host.lending(False):
                window.renderer.draw(director, window.ctx.screen)
                before_flip()
                window.flip()

        window.poll()
        director._run_frame(STEP, draw)

    return window, frame


def check(window, frame):
    """Warm up, and return how many pixels are lit and whether they change."""
    for _ in range(WARM_UP):
        frame(lambda: None)
    shots = []
    for _ in range(2):
        frame(lambda: shots.append(np.frombuffer(window.ctx.screen.read(), np.uint8)))
    return {
        "lit": int(np.count_nonzero(shots[1][::3] > 127)),
        "moved": bool((shots[0] != shots[1]).any()),
        "gl": window.ctx.info.RENDERER,
    }


def take_turns(contender, count, text):
    """Show what is drawn, and then time a few frames for each line of input."""
    with tempfile.TemporaryDirectory() as folder:
        if contender in ("singly", "batched"):
            window, frame = arcade_labels(count, text, contender == "batched")
        else:
            window, frame = lunarcade_labels(count, text, contender, Path(folder))
        print(json.dumps(check(window, frame)), flush=True)
        for _ in sys.stdin:
            times = []
            for _ in range(FRAMES_IN_A_TURN):
                started = time.perf_counter()
                frame(lambda: None)
                window.ctx.finish()
                times.append(time.perf_counter() - started)
            print(1000 * statistics.median(times), flush=True)


def start(name, args, display):
    command = [sys.executable, __file__, f"--labels={args.labels}", f"--text={args.text}"]
    return subprocess.Popen(
        [*command, "--only", CONTENDERS[name]], env={**os.environ, **display},
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
    )  # fmt: skip


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--labels", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--text", default="Score %07d lap %02d", help="a format of two numbers")
    parser.add_argument("--only", choices=CONTENDERS.values(), help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.only:
        take_turns(args.only, args.labels, args.text)
        return
    has_jit = "luajit" in available_vms()
    times = {name: [] for name, how in CONTENDERS.items() if has_jit or how != "luajit"}
    needs_xvfb = sys.platform == "linux" and not os.environ.get("DISPLAY")
    with ExitStack() as stack:
        processes, shown = {}, {}
        for name in times:
            # A display each, since a window that another covers has less to do.
            display = stack.enter_context(xvfb()) if needs_xvfb else {}
            processes[name] = stack.enter_context(start(name, args, display))
            drawn = shown[name] = json.loads(processes[name].stdout.readline())
            if (
                drawn["moved"] != (name != STILL)
                or not 0.75 < drawn["lit"] / shown[SINGLY]["lit"] < 1.33
            ):
                raise SystemExit(f"{name} did not draw and change the same text: {drawn}")
        for _, name in itertools.product(range(args.rounds), times):
            print(file=processes[name].stdin, flush=True)
            times[name].append(float(processes[name].stdout.readline()))
    print(f"{args.labels:,} labels, median of {args.rounds} rounds, {drawn['gl']}")
    for name, results in times.items():
        singly, batched = (
            statistics.median(map(operator.truediv, results, times[rival]))
            for rival in (SINGLY, BATCHED)
        )
        ms = statistics.median(results)
        print(f"{name:26}{ms:7.1f} ms  {singly:.2f}x singly, {batched:.2f}x batched")


if __name__ == "__main__":
    main()
