"""Time shapes, progress timers, streaks, emitters, tiles and render textures.

    python tests/benchmarks/effects.py [--rounds N] [--vm VM] [PROGRAM ...]
    python tests/benchmarks/effects.py --calls [--against ENGINE]

The first races whole frames beside LÖVE; sides.py says how. The second times calls from Python,
with their share of the work before the driver, and beside another checkout's engine/ if given.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import PIL.Image
from maps import write_map
from ordinary import check_alike
from sides import LOVE, available_peers, race

from lunarcade import DrawNode, Image, ParticleSystem, RenderTexture, Sprite, TileMap
from lunarcade.drawing.canvas import take_waiting

#: In the order of contenders/game/scenes/effects.lua and contenders/love/ordinary/effects.lua.
PROGRAMS = {
    "discs": "400 filled circles, cleared and drawn again",
    "dots": "400 dots",
    "lines": "400 lines",
    "frames": "400 outlines of rectangles",
    "rings": "400 outlines of circles",
    "polygons": "400 pentagons",
    "health": "500 enemies, each with a DrawNode that is drawn again",
    "progress": "200 progress bars that change",
    "clocks": "200 radial progress timers that change",
    "streaks": "50 streaks",
    "stamps": "50 sprites a frame drawn into a render texture",
}
CALLS = 200


def calls(folder):
    """Return each call, and what finishes the work of many."""
    pen, green = DrawNode(), (0, 255, 0)
    floor, brush = RenderTexture((64, 64)), Sprite(Image(PIL.Image.new("RGB", (4, 4))))
    layer = TileMap(write_map(folder, 40, 40)).children[0]
    star = [(0, 0), (4, 3), (8, 0), (7, 5), (11, 8), (6, 8), (4, 13), (2, 8), (-3, 8), (1, 5)]

    def cut():
        pen._drawn_quads(1)
        pen.clear()

    return {
        "rect": (lambda: pen.rect((1, 2, 16, 3), green), cut),
        "rounded rect": (lambda: pen.rect((1, 2, 40, 20), green, green, radius=4), cut),
        "circle": (lambda: pen.circle((1, 2), 6, green), cut),
        "line": (lambda: pen.line((1, 2), (9, 9), green), cut),
        "concave polygon": (lambda: pen.polygon(star, green), cut),
        "tiles(rect)": (lambda: layer.tiles((100, 100, 8, 16)), list),
        "emitter": (lambda: ParticleSystem(count=20, duration=0, life=0.4, speed=90), list),
        "render texture": (lambda: floor.draw(brush), take_waiting),
    }


def time_calls():
    """Return the microseconds of each call, in its best round."""
    best = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, (call, finish) in [*calls(Path(folder)).items()] * 5:
            started = time.process_time()
            for _ in range(CALLS):
                call()
            finish()
            taken = 1e6 * (time.process_time() - started) / CALLS
            best[name] = min(taken, best.get(name, taken))
    return best


def compare_calls(engine):
    others = {}
    if engine:
        command, path = [sys.executable, __file__, "--json"], {"PYTHONPATH": engine}
        others = json.loads(subprocess.check_output(command, env=os.environ | path))
    for name, ours in time_calls().items():
        beside = f"{others[name]:8.1f} µs there, {others[name] / ours:.1f}x" if others else ""
        print(f"{name:16}{ours:7.1f} µs{beside}")


def compare_frames(names, vm, rounds):
    print("ms a frame   ours  before driver   LÖVE  ratio  by processor")
    for name in names:
        number = list(PROGRAMS).index(name) + 1
        peer, ours = race([(LOVE, "effects", number), (vm, "effects", number)], rounds)
        check_alike(peer, ours)
        print(
            f"{name:10}{ours.frame:7.1f}{ours.before_driver:15.2f}{peer.frame:7.1f}"
            f"{ours.frame / peer.frame:6.2f}x{ours.processor / peer.processor:13.2f}x  {PROGRAMS[name]}",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("programs", nargs="*", metavar="PROGRAM", help=", ".join(PROGRAMS))
    parser.add_argument("--rounds", type=int, default=20, help="how many turns each side takes")
    parser.add_argument("--vm", default="luajit")
    parser.add_argument("--calls", action="store_true", help="time single calls from Python")
    parser.add_argument("--against", metavar="ENGINE", help="another checkout's engine folder")
    parser.add_argument("--json", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if unknown := set(args.programs) - set(PROGRAMS):
        parser.error(f"there is no program {unknown.pop()}; use {', '.join(PROGRAMS)}")
    if args.json:
        print(json.dumps(time_calls()))
    elif args.calls:
        compare_calls(args.against)
    elif LOVE in available_peers():
        compare_frames(args.programs or PROGRAMS, args.vm, args.rounds)


if __name__ == "__main__":
    main()
