"""Run ordinary programs, written the plain way for each engine, on Lunarcade and on a peer.

    python tests/benchmarks/ordinary.py [--rounds N] [WORKLOAD ...]
    python tests/benchmarks/ordinary.py --profile WORKLOAD

The programs are in contenders/game/scenes/, contenders/love/ordinary/ and contenders/on_arcade.py.
The last workload, `horde`, is the peak of games/horde, and has no peer.
Game time advances 1/60 s a frame on every side. sides.py says how frames are timed.
"""

import argparse
import pstats
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1]))

import numpy as np
from sides import ARCADE, CONTENDERS, LOVE, TURN, Side, available_peers, race

from lunarcade.assets.files import bundled
from lunarcade.lua.vm import available_vms


class Workload(NamedTuple):
    about: str
    program: str | None = None  # the peer's, if it has another name than the workload
    scene: str | None = None  # ours, if it has another name than the peer's
    vm: str = "luajit"
    peer: str | None = LOVE
    game: Path = CONTENDERS / "game"


WORKLOADS = {
    "bullets": Workload("30 made a frame, each with an action that removes it"),
    "crowd": Workload("2,000 animated walkers with their own update, sorted by y"),
    "numbers": Workload("5 labels a frame that rise and fade"),
    "scenery": Workload("10,000 still sprites while one comes and goes"),
    "bars": Workload("400 rectangles cleared and drawn again"),
    "crowd51": Workload("the crowd on Lua 5.1", "crowd", vm="lua51"),
    "pybullets": Workload("the bullets from Python", "bullets", "python_bullets", peer=ARCADE),
    "shooter": Workload("the boxes of 100 shots tested against those of 150 ships"),
    "walkers": Workload("1,500 walkers whose frames are set by hand"),
    "squads": Workload("480 enemies with a shadow and a bar, which spawn and die"),
    "tiles": Workload("900 tiles that pop and fall, through callbacks"),
    "scores": Workload("100 labels that change"),
    "timers": Workload("2,000 sprites with a timer each"),
    "sparks": Workload("a burst of 60 particles in every frame"),
    "turrets": Workload("300 turrets found by tag and name, aimed across spaces"),
    "horde": Workload(
        "1,000 enemies at 1280x720", "peak", peer=None, game=bundled("games") / "horde"
    ),
}


def entries(name):
    """Return the arguments of the peer's side and of ours."""
    workload = WORKLOADS[name]
    program = workload.program or name
    return (workload.peer, program), (workload.vm, workload.scene or program, 0, workload.game)


def check_alike(peer, ours):
    """Both pictures must hold about as much light, and both must change."""
    light = ours.pictures[1].sum() / peer.pictures[1].sum()
    if not 0.75 < light < 1.33:
        sys.exit(f"{ours.name} drew {light:.2f} times as much as {peer.name}")
    for side in peer, ours:
        if np.array_equal(*side.pictures):
            sys.exit(f"{side.name} drew the same picture twice")


def compare(name, rounds):
    peer, ours = race(entries(name), rounds)
    check_alike(peer, ours)
    print(
        f"{name:10}{ours.frame:7.1f}{ours.before_driver:15.2f}{peer.frame:7.1f} "
        f"{WORKLOADS[name].peer:7}{ours.frame / peer.frame:6.2f}x"
        f"{ours.processor / peer.processor:12.2f}x  {WORKLOADS[name].about}",
        flush=True,
    )


def time_alone(name, rounds):
    (ours,) = race(entries(name)[1:], rounds)
    if np.array_equal(*ours.pictures):
        sys.exit(f"{ours.name} drew the same picture twice")
    print(
        f"{name:10}{ours.frame:7.1f}{ours.before_driver:15.2f}{'':35}  {WORKLOADS[name].about}; "
        f"{ours.slowest_before_driver:.1f} before the driver at the 99th percentile"
    )


def profile(entry, rounds):
    """Print where our side's time goes. Lua's own counts for the function that entered Lua."""
    with Side(*entry) as side, tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "profile"
        side.ask(f"profile {file}")
        side.ask(f"frames {rounds * TURN}")
        side.ask(f"profile {file}")
        print(f"{rounds * TURN} frames of {side.name}")
        figures = pstats.Stats(str(file)).strip_dirs()
        for order in "tottime", "cumtime":
            figures.sort_stats(order).print_stats(40)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=", ".join(WORKLOADS))
    parser.add_argument("--rounds", type=int, default=20, help="how many turns each side takes")
    parser.add_argument("--profile", action="store_true", help="profile our side, with no peer")
    args = parser.parse_args()
    if unknown := set(args.workloads) - set(WORKLOADS):
        parser.error(f"there is no workload {unknown.pop()}; use {', '.join(WORKLOADS)}")
    names = [name for name in args.workloads or WORKLOADS if WORKLOADS[name].vm in available_vms()]
    if args.profile:
        for name in names:
            profile(entries(name)[1], args.rounds)
        return
    peers = available_peers()
    print("ms a frame   ours  before driver   peer         ratio  by processor")
    for name in names:
        if WORKLOADS[name].peer is None:
            time_alone(name, args.rounds)
        elif WORKLOADS[name].peer in peers:
            compare(name, args.rounds)


if __name__ == "__main__":
    main()
