"""Kill a saving game at random moments, and check its save after each. Print what happened.

python kills.py GAME SAVE_DIR COUNT. Each run is a fork, which spares it the start of Python.
"""

import json
import os
import random
import signal
import sys
import time
from pathlib import Path

from lunarcade import Game
from lunarcade.saves.shelf import Shelf

folder, save_dir, count = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])


def state_at(turn):
    return {"turn": turn, "twin": -turn, "text": f"{turn} " * (1000 + turn % 7 * 1000)}


def play(tell, flushes):
    turn = game.saves.get("turn", 0)
    os.write(tell, b"%d\n" % turn)
    while True:
        turn += 1
        game.saves.update(state_at(turn))
        game.director.tick(1 / 60)
        if flushes:
            game.saves.flush()
            os.write(tell, b"%d\n" % turn)


with Game(folder, save_dir=save_dir) as first:
    first.saves.update(state_at(0))

game = Game(folder, save_dir=save_dir)  # each fork reads the save for itself
game.start()
game.director.tick(0)

chance, turn, advanced = random.Random(1), 0, 0
for run in range(count):
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            play(writer, flushes=run % 2)
        finally:
            os._exit(1)
    os.close(writer)
    with os.fdopen(reader, "rb") as told:
        promised = [told.readline()]
        time.sleep(chance.uniform(0, 0.008))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        promised += told.readlines()
    state = dict(Shelf(save_dir / "saves").slot("main"))
    assert state == state_at(state["turn"]), "the save is not that of one frame"
    assert state["turn"] >= int(promised[-1]) >= turn, "the save has gone back"
    turn, advanced = state["turn"], advanced + (state["turn"] > turn)

files = [path.suffix for path in (save_dir / "saves").iterdir()]
print(
    json.dumps(
        {"advanced": advanced, "mid_write": files.count(".tmp"), "kinds": sorted(set(files))}
    )
)
