"""Run the same sprite workloads on Lunarcade, on Arcade's SpriteList and on LÖVE.

    python tests/benchmarks/sprites.py [--rounds N] [--chart FILE.svg] [WORKLOAD ...]

All sides of a workload stay alive and take turns of a few frames, so that they meet the same
machine. A frame is input, logic, drawing, the swap, and waiting for the driver to finish.
"""

import argparse
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1]))

from chart import draw_chart
from sides import ARCADE, LOVE, Side, verdict
from soak import soak
from start_up import start_up

from lunarcade.lua.vm import available_vms


class Ours(NamedTuple):
    title: str
    scene: str
    peer: str
    aim: float | None  # the most that the frame may be, as a multiple of the peer's
    vm: str = "luajit"
    aim_before_driver: float | None = None


WORKLOADS = {
    "moved": (20_000, [
        Ours("moved from LuaJIT", "moved", LOVE, 1, aim_before_driver=0.7),
        Ours("moved from Lua 5.1", "moved", ARCADE, 0.8, "lua51"),
        Ours("moved from Python, one by one", "moved_singly", ARCADE, 0.7),
        Ours("moved from Python, as a SpriteGroup", "moved_together", LOVE, 1),
    ]),
    "eased": (20_000, [Ours("eased actions", "eased", LOVE, 1)]),
    "nested": (20_000, [Ours("under 200 turning parents", "nested", LOVE, 1)]),
    "churned": (10_000, [Ours("200 made and removed per frame", "churned", ARCADE, 0.6)]),
    "swarming": (10_000, [Ours("the same, while all move", "swarming", ARCADE, 0.6)]),
    "still": (20_000, [Ours("still", "still", LOVE, None)]),
}  # fmt: skip


def race(entries, rounds):
    """Return a side for each (how, workload, sprites), once they have taken their turns."""
    with ExitStack() as running:
        sides = [running.enter_context(Side(*entry)) for entry in entries]
        for _ in range(rounds):
            for side in sides:
                side.take_turn()
        for side in sides:
            side.finish()
    return sides


def compare(workload, peers, rounds):
    """Print a workload's table, and return its title and its bars for the chart."""
    sprites, ours = WORKLOADS[workload]
    ours = [each for each in ours if each.vm in available_vms()]
    entries = [(peer, workload, sprites) for peer in peers]
    sides = race(entries + [(each.vm, each.scene, sprites) for each in ours], rounds)
    names = [*peers, *(each.title for each in ours)]
    by_name = dict(zip(names, sides, strict=True))
    print(f"\n{f'{sprites:,} sprites, {workload}':38}  median     p99  before driver  peak MB")
    for peer in peers:
        print(f"  {peer:36}{by_name[peer]}")
    for each in ours:
        side, peer, notes = by_name[each.title], by_name.get(each.peer), []
        if peer is not None:
            notes.append(verdict(side.frame / peer.frame, each.peer, each.aim))
        if peer is not None and each.aim_before_driver:
            ratio = side.before_driver / peer.before_driver
            notes.append(verdict(ratio, "before the driver", each.aim_before_driver))
        if workload == "still":
            notes.append("nothing recomputed or uploaded")  # or on_lunarcade.py would have stopped
        print(f"  {each.title:36}{side}   {'; '.join(notes)}")
    bars = [(name, side.frame, side.before_driver, name in peers) for name, side in by_name.items()]
    return f"{sprites:,} sprites, {workload}", bars


def scale(rounds):
    vm = available_vms()[0]
    empty, small, large = race([(vm, "moved", count) for count in (10, 20_000, 200_000)], rounds)
    print(f"\n{'Ten times the sprites, moved from Lua':38}")
    for side in small, large:
        print(f"  {f'{side.sprites:,}':36}{side}")
    print("  time per sprite:", verdict(large.frame / small.frame / 10, "that at 20,000", 1.3))
    few, many = (
        (side.megabytes - empty.megabytes) / side.sprites * 2**20 for side in (small, large)
    )
    print(f"  memory per sprite, above a game with ten: {many:.0f} bytes,", end=" ")
    print(verdict(many / few, "that at 20,000", 1.3))


def rebuild(rounds):
    theirs, ours = race([(how, "rebuilt", 1000) for how in (ARCADE, available_vms()[0])], rounds)
    print("\n1,000 sprites, made anew in every frame")
    print(f"  {'Arcade, building them':36}{theirs}")
    ratio = verdict(ours.before_driver / theirs.before_driver, "before the driver", 1)
    print(f"  {'replacing a Lua scene':36}{ours}   {ratio}")


def main():
    others = {"scale": scale, "rebuilt": rebuild, "start": start_up, "soak": soak}
    known = [*WORKLOADS, *others]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=", ".join(known))
    parser.add_argument("--rounds", type=int, default=25, help="how many turns each side takes")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg")
    args = parser.parse_args()
    if unknown := set(args.workloads) - set(known):
        parser.error(f"there is no workload {unknown.pop()}; use {', '.join(known)}")
    peers = [ARCADE, LOVE] if shutil.which("love") else [ARCADE]
    if LOVE not in peers:
        print("LÖVE is skipped, since there is no `love` here. Debian's package has that name.")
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
