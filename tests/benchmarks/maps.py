"""Scroll over a map, and over one with ten times the tiles.

    python tests/benchmarks/maps.py [--rounds N]

A time is the whole frame at 800x600, including the wait for the driver. The two take turns.
"""

import argparse
import json
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
import PIL.Image

from lunarcade import Camera, Director, Scene, TileMap
from lunarcade.backend.startup import hidden_renderer

SIZE, TILE, FRAMES = (800, 600), 16, 200
MAPS = (400, 250), (2000, 500)


def write_map(folder, columns, rows):
    """Two layers: one full, and one a tenth full with an animated tile among them."""
    chance = np.random.default_rng(1)
    PIL.Image.effect_noise((8 * TILE, 8 * TILE), 60).save(folder / "tiles.png")
    animation = [{"tileid": tile, "duration": 100} for tile in range(4)]
    tileset = {
        "firstgid": 1, "image": "tiles.png", "tilewidth": TILE, "tileheight": TILE,
        "tiles": [{"id": 0, "animation": animation}],
    }  # fmt: skip
    size, layers = {"width": columns, "height": rows}, []
    for share in 1, 0.1:
        gids = chance.integers(1, 65, columns * rows) * (chance.random(columns * rows) < share)
        layers.append({"type": "tilelayer", "data": gids.tolist(), **size})
    whole = {"tilewidth": TILE, "tileheight": TILE, "tilesets": [tileset], "layers": layers, **size}
    (path := folder / f"{columns}.json").write_text(json.dumps(whole))
    return path


def start(path):
    director, scene = Director(), Scene()
    director.viewport.set_design(SIZE)
    director.viewport.window_size = SIZE
    began = time.perf_counter()
    scene.add_child(Camera()).add_child(TileMap(path))
    loading = time.perf_counter() - began
    director.run_with_scene(scene)
    director.tick(0)
    return director, loading


def scroll(renderer, target, director):
    """Return the mean frame in seconds. A median would leave out the frames that bring new tiles."""
    camera, began = director.running_scene.children[0], time.perf_counter()
    for frame in range(FRAMES):
        camera.center = 500 + 7 * frame, 500 + 3 * frame
        director.tick(1 / 60)
        renderer.draw(director, target)
        renderer.ctx.finish()
    seconds = (time.perf_counter() - began) / FRAMES
    if np.asarray(renderer.capture(director)).max(axis=2).astype(bool).mean() < 0.9:
        raise SystemExit("the map does not fill the screen")
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    renderer = hidden_renderer()
    target = renderer.ctx.framebuffer(color_attachments=[renderer.ctx.texture(SIZE)])
    with tempfile.TemporaryDirectory() as folder:
        games = [start(write_map(Path(folder), *size)) for size in MAPS]
    times = [[scroll(renderer, target, game) for game, _ in games] for _ in range(rounds)]
    frames = [statistics.median(column) for column in zip(*times, strict=True)]
    for (columns, rows), (_, loading), frame in zip(MAPS, games, frames, strict=True):
        print(
            f"{columns * rows:>9,} cells: {1000 * frame:.2f} ms a frame, "
            f"{frame / frames[0]:.2f}x; loaded in {1000 * loading:.0f} ms"
        )


if __name__ == "__main__":
    main()
