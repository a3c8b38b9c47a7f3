"""Change the text of many labels every frame at 800x600, on Lunarcade and with arcade.Text.

    python tests/benchmarks/labels.py [--labels N] [--rounds N]

Each contender runs in a process of its own, in turn, so that all meet the same machine. A time is
the whole frame: input, logic, drawing, the swap, and waiting for the driver to finish. All show
the same 20 characters in Liberation Sans at 12 pixels to the em.
"""

import argparse
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from contenders import STEP, measure

from lunarcade.lua.vm import available_vms
from support.xvfb import xvfb

AIM = 0.25
TEXT, PIXELS = "Score %07d lap %02d", 12
SINGLY, BATCHED = "arcade.Text, drawn singly", "arcade.Text in a Batch"
CONTENDERS = {
    SINGLY: "singly",
    BATCHED: "batched",
    "Label, Python": "python",
    "Label, LuaJIT": "luajit",
    "Label, Lua 5.1": "lua51",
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


def rewrite(labels, frame):
    for index, label in enumerate(labels):
        label.text = TEXT % (frame * 7919 + index, frame % 100)


def arcade_labels(count, batched):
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
        rewrite(labels, next(frames))
        window.clear()
        for drawn in [batch] if batched else labels:
            drawn.draw()
        before_flip()
        window.flip()

    return window, frame


def lunarcade_labels(count, language, folder):
    from lunarcade import Game, Label, Scene
    from lunarcade.backend.startup import open_window

    (folder / "scenes").mkdir()
    (folder / "scenes/scores.lua").write_text(LUA_SCENE)
    (folder / "game.toml").write_text('entry = "scores"\nsize = [800, 600]\n')
    game = Game(folder) if language == "python" else Game(folder, lua=language)
    director = game.director
    window = open_window(director, "Labels", vsync=False)
    if language == "python":
        scene, frames = Scene(), itertools.count(1)
        labels = [scene.add_child(Label("", PIXELS, position=place)) for place in places(count)]
        for label in labels:
            label.anchor = 0, 0
        scene.on_update = lambda dt: rewrite(labels, next(frames))
    else:
        scene = game.scene("scores", {"places": places(count), "text": TEXT, "pixels": PIXELS})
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


def time_one(contender, count):
    with tempfile.TemporaryDirectory() as folder:
        if contender in ("singly", "batched"):
            return measure(*arcade_labels(count, contender == "batched"))
        return measure(*lunarcade_labels(count, contender, Path(folder)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--labels", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=CONTENDERS.values(), help="time one, here, as JSON")
    args = parser.parse_args()
    if args.only:
        print(json.dumps(time_one(args.only, args.labels)))
        return
    has_jit = "luajit" in available_vms()
    results = {name: [] for name, how in CONTENDERS.items() if has_jit or how != "luajit"}
    needs_xvfb = sys.platform == "linux" and not os.environ.get("DISPLAY")
    with xvfb() if needs_xvfb else nullcontext({}) as display:
        for _, name in itertools.product(range(args.rounds), results):
            command = [
                sys.executable,
                __file__,
                f"--labels={args.labels}",
                "--only",
                CONTENDERS[name],
            ]
            output = subprocess.check_output(command, env={**os.environ, **display})
            results[name].append(result := json.loads(output.splitlines()[-1]))
            if not result["moved"] or not 0.75 < result["lit"] / results[SINGLY][0]["lit"] < 1.33:
                raise SystemExit(f"{name} did not draw and change the same text: {result}")
    print(f"{args.labels:,} labels, median of {args.rounds} rounds, {result['gl']}")
    times = {name: statistics.median(r["ms"] for r in runs) for name, runs in results.items()}
    for name, ms in times.items():
        singly, batched = ms / times[SINGLY], ms / times[BATCHED]
        met = "met" if max(singly, batched) <= AIM else "MISSED"
        verdict = "" if name in (SINGLY, BATCHED) else f"; aim {AIM}: {met}"
        print(f"{name:26}{ms:7.1f} ms  {singly:.2f}x singly, {batched:.2f}x batched{verdict}")


if __name__ == "__main__":
    main()
