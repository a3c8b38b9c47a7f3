"""Move many two-pixel sprites every frame at 800x600, on Lunarcade and on Arcade's SpriteList.

    python tests/benchmarks/sprites.py [--sprites N] [--rounds N]

Each contender runs in a process of its own, in turn, so that all meet the same machine. A time is
the whole frame: input, logic, drawing, the swap, and waiting for the driver to finish.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from lunarcade.lua.vm import available_vms
from support.xvfb import xvfb

ARCADE, LUAJIT = "Arcade SpriteList", "setPosition, LuaJIT"
# For each: its arguments, the contender that it is compared with, and the ratio aimed for.
CONTENDERS = {
    ARCADE: (["arcade"], ARCADE, None),
    LUAJIT: (["moved", "luajit"], ARCADE, 0.6),
    "setPosition, Lua 5.1": (["moved", "lua51"], ARCADE, None),
    "eased moves, LuaJIT": (["eased", "luajit"], LUAJIT, 1.1),
}


def run(arguments, sprites, display):
    script = Path(__file__).with_name("contenders.py")
    output = subprocess.check_output(
        [sys.executable, script, str(sprites), *arguments], env={**os.environ, **display}
    )
    result = json.loads(output.splitlines()[-1])
    # Sprites of four pixels, scattered at random, overlap by this much.
    expected = 790 * 590 * (1 - math.exp(-4 * sprites / (790 * 590)))
    if not result["moved"] or not 0.8 < result["lit"] / expected < 1.2:
        raise SystemExit(f"{arguments} did not draw and move all its sprites: {result}")
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sprites", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    has_jit = "luajit" in available_vms()
    times = {name: [] for name, (how, *_) in CONTENDERS.items() if has_jit or "luajit" not in how}
    needs_xvfb = sys.platform == "linux" and not os.environ.get("DISPLAY")
    with xvfb() if needs_xvfb else nullcontext({}) as display:
        for _ in range(args.rounds):
            for name, results in times.items():
                result = run(CONTENDERS[name][0], args.sprites, display)
                results.append(result["ms"])
    print(f"{args.sprites:,} sprites, median of {args.rounds} rounds, {result['gl']}")
    for name, results in times.items():
        _, baseline, aim = CONTENDERS[name]
        median = statistics.median(results)
        ratio = median / statistics.median(times[baseline])
        verdict = "" if aim is None else f"; aim {aim}: {'met' if ratio <= aim else 'MISSED'}"
        print(f"{name:24}{median:7.1f} ms  {ratio:.2f}x {baseline}{verdict}")


if __name__ == "__main__":
    main()
