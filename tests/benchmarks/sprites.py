"""Run the same sprite workloads on Lunarcade, on Arcade's SpriteList and on LÖVE.

    python tests/benchmarks/sprites.py [--rounds N] [--chart FILE.svg] [WORKLOAD ...]

Sprites are translucent, and two pixels wide so that filling does not hide the engine. sides.py says
how frames are timed.
"""

import argparse
import sys
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1]))

import numpy as np
from chart import draw_chart
from sides import ARCADE, available_peers, race
from soak import soak
from start_up import start_up

from lunarcade.lua.vm import available_vms

HEADINGS = "   frame  before driver  peak MB"


class Ours(NamedTuple):
    title: str
    scene: str
    vm: str = "luajit"


WORKLOADS = {
    "moved": (20_000, [
        Ours("moved from LuaJIT", "moved"),
        Ours("moved from Lua 5.1", "moved", "lua51"),
        Ours("moved from Python, one by one", "moved_singly"),
        Ours("moved from Python, as a SpriteGroup", "moved_together"),
    ]),
    "eased": (20_000, [Ours("eased actions", "eased")]),
    "nested": (20_000, [Ours("under 200 turning parents", "nested")]),
    "churned": (10_000, [Ours("200 made and removed per frame", "churned")]),
    "swarming": (10_000, [Ours("the same, while all move", "swarming")]),
    "still": (20_000, [Ours("still", "still")]),
}  # fmt: skip


def check(side):
    """The pixel under every sprite's centre must be lit, and few others."""
    centres, lit = side.ask("centres").reshape(-1, 2), side.pictures[1] > 80
    x, y = centres.astype(int).T
    if len(centres) != side.count or not lit[y, x].all():
        sys.exit(f"{side.name} drew {lit[y, x].sum():,} of its {side.count:,} sprites")
    if lit.sum() > 6 * side.count:
        sys.exit(f"{side.name} drew more than its sprites")
    if side.name.startswith("still") != np.array_equal(*side.pictures):
        sys.exit(f"the sprites of {side.name} did not move as they should")


def row(title, side):
    return f"  {title:36}{side.frame:8.1f}{side.before_driver:15.1f}{side.megabytes:9.0f}"


def compare(workload, peers, rounds):
    """Print a workload's table, and return its title and its bars for the chart."""
    sprites, ours = WORKLOADS[workload]
    ours = [each for each in ours if each.vm in available_vms()]
    entries = [(peer, workload, sprites) for peer in peers]
    sides = race(entries + [(each.vm, each.scene, sprites) for each in ours], rounds, check)
    by_name = dict(zip([*peers, *(each.title for each in ours)], sides, strict=True))
    title = f"{sprites:,} sprites, {workload}"
    print(f"\n{title:38}{HEADINGS}")
    for name, side in by_name.items():
        ratios = [f"{side.frame / by_name[peer].frame:.2f}x {peer}" for peer in peers]
        print(row(name, side), "" if name in peers else "  " + ", ".join(ratios))
    bars = [(name, side.frame, side.before_driver, name in peers) for name, side in by_name.items()]
    return title, bars


def scale(rounds):
    entries = [(available_vms()[0], "moved", count) for count in (10, 20_000, 200_000)]
    empty, small, large = race(entries, rounds, check)
    print(f"\n{'Ten times the sprites, moved from Lua':38}{HEADINGS}")
    for side in small, large:
        print(row(f"{side.count:,}", side))
    print(f"  time per sprite: {large.frame / small.frame / 10:.2f}x that at 20,000")
    few, many = ((side.megabytes - empty.megabytes) / side.count * 2**20 for side in (small, large))
    print(f"  memory per sprite, above a game with ten: {many:.0f} bytes,", end=" ")
    print(f"{many / few:.2f}x that at 20,000")


def rebuild(rounds):
    entries = [(how, "rebuilt", 1000) for how in (ARCADE, available_vms()[0])]
    theirs, ours = race(entries, rounds, check)
    print(f"\n{'1,000 sprites, made anew every frame':38}{HEADINGS}")
    print(row("Arcade, building them", theirs))
    ratio = ours.before_driver / theirs.before_driver
    print(row("replacing a Lua scene", ours), f"  {ratio:.2f}x Arcade before the driver")


def main():
    others = {"scale": scale, "rebuilt": rebuild, "start": start_up, "soak": soak}
    known = [*WORKLOADS, *others]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=", ".join(known))
    parser.add_argument("--rounds", type=int, default=20, help="how many turns each side takes")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg")
    args = parser.parse_args()
    if unknown := set(args.workloads) - set(known):
        parser.error(f"there is no workload {unknown.pop()}; use {', '.join(known)}")
    peers = available_peers()
    print("Times are milliseconds per frame.")
    groups = []
    for name in args.workloads or known:
        if name in others:
            others[name](args.rounds)
        else:
            groups.append(compare(name, peers, args.rounds))
    if args.chart:
        args.chart.write_text(draw_chart(groups), encoding="utf-8")


if __name__ == "__main__":
    main()
