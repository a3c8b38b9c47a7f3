"""Time one contender in this process, and print the result as JSON. sprites.py runs this."""

import json
import random
import statistics
import sys
import time
from pathlib import Path

import numpy as np

GAME = Path(__file__).parent / "sprite_game"
STEP = 1 / 60
WARM_UP, FRAMES = 30, 90


def starts(count):
    uniform = random.Random(1).uniform
    return [
        [uniform(10, 790), uniform(10, 590), uniform(-90, 90), uniform(-90, 90)]
        for _ in range(count)
    ]


def arcade_sprites(count):
    import pyglet

    pyglet.options.audio = ("silent",)
    pyglet.options.debug_gl = False  # as Lunarcade sets it
    import arcade

    window = arcade.Window(800, 600, antialiasing=False, vsync=False)
    texture = arcade.load_texture(GAME / "assets" / "dot.png")
    sprites, dots = arcade.SpriteList(), []
    for start in starts(count):
        sprite = arcade.Sprite(texture)
        sprites.append(sprite)
        dots.append([sprite, *start])

    def frame(before_flip):
        window.dispatch_events()
        for dot in dots:
            sprite, x, y, vx, vy = dot
            x, y = x + vx * STEP, y + vy * STEP
            if x < 5 or x > 795:
                dot[3] = -vx
            if y < 5 or y > 595:
                dot[4] = -vy
            dot[1], dot[2] = x, y
            sprite.position = x, y
        window.clear()
        sprites.draw()
        before_flip()
        window.flip()

    return window, frame


def lunarcade_sprites(count, scene, vm):
    from lunarcade import Game
    from lunarcade.backend.startup import open_window

    game = Game(GAME, lua=vm)
    director = game.director
    window = open_window(director, "Sprites", vsync=False)
    director.run_with_scene(game.scene(scene, {"starts": starts(count)}))

    def frame(before_flip):
        def draw():
            with window._host.lending(False):
                window.renderer.draw(director, window.ctx.screen)
                before_flip()
                window.flip()

        window.poll()
        director._run_frame(STEP, draw)

    return window, frame


def measure(window, frame):
    times = []
    for _ in range(WARM_UP + FRAMES):
        started = time.perf_counter()
        frame(lambda: None)
        window.ctx.finish()
        times.append(time.perf_counter() - started)
    shots = []
    for _ in range(2):
        frame(lambda: shots.append(np.frombuffer(window.ctx.screen.read(), np.uint8)))
    return {
        "ms": 1000 * statistics.median(times[WARM_UP:]),
        "lit": int(np.count_nonzero(shots[1][::3] > 127)),
        "moved": bool((shots[0] != shots[1]).any()),
        "gl": window.ctx.info.RENDERER,
    }


if __name__ == "__main__":
    count, scene, *vm = sys.argv[1:]
    setup = lunarcade_sprites(int(count), scene, *vm) if vm else arcade_sprites(int(count))
    print(json.dumps(measure(*setup)))
