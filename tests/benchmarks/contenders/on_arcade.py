"""The workloads on Arcade's SpriteList: `on_arcade.py WORKLOAD COUNT`."""

import math
import sys
import time
from collections import deque
from functools import partial
from pathlib import Path
from random import uniform

import pyglet
from conversation import STEP, converse

pyglet.options.audio, pyglet.options.debug_gl = ("silent",), False  # as Lunarcade sets them
import arcade  # noqa: E402

window = arcade.Window(800, 600, antialiasing=False, vsync=False)
ASSETS = Path(__file__).parent / "game/assets"
texture = arcade.load_texture(ASSETS / "dot.png")
sprites = arcade.SpriteList()


def scatter():
    sprite = arcade.Sprite(texture, center_x=uniform(20, 780), center_y=uniform(20, 580))
    sprites.append(sprite)
    return sprite


def still(count):
    for _ in range(count):
        scatter()
    return lambda dt: None


def new_dot():
    return [sprite := scatter(), *sprite.position, uniform(-90, 90), uniform(-90, 90)]


def move(dots, dt):
    for dot in dots:
        sprite, x, y, vx, vy = dot
        x, y = x + vx * dt, y + vy * dt
        if x < 5 or x > 795:
            dot[3] = -vx
        if y < 5 or y > 595:
            dot[4] = -vy
        dot[1], dot[2] = x, y
        sprite.position = x, y


def moved(count):
    return partial(move, [new_dot() for _ in range(count)])


def eased(count):
    tweens = [
        [s := scatter(), *s.position, uniform(-10, 10), uniform(-10, 10), uniform(0.3, 1.3), 0]
        for _ in range(count)
    ]

    def update(dt):
        for tween in tweens:
            sprite, x, y, dx, dy, length, now = tween
            now = tween[6] = (now + dt / length) % 2
            part = 0.5 - 0.5 * math.cos(math.pi * now)
            sprite.position = x + dx * part, y + dy * part

    return update


def nested(count):
    def parent(x, y, children):
        return [complex(x, y), 0.0, uniform(-90, 90), children]

    def near():
        return uniform(-40, 40), uniform(-40, 40)

    def leaves():
        return [(scatter(), complex(*near())) for _ in range(count // 160)]

    def branch():
        return parent(*near(), [parent(*near(), leaves()) for _ in range(5)])

    tops = [
        parent(uniform(180, 620), uniform(180, 420), [branch() for _ in range(4)]) for _ in range(8)
    ]

    def turn(parents, origin, angle, dt, depth):
        axis = complex(math.cos(math.radians(angle)), -math.sin(math.radians(angle)))
        for each in parents:
            if depth == 3:
                sprite, place = each[0], origin + axis * each[1]
                sprite.position, sprite.angle = (place.real, place.imag), angle
            else:
                each[1] += each[2] * dt
                turn(each[3], origin + axis * each[0], angle + each[1], dt, depth + 1)

    return lambda dt: turn(tops, 0, 0, dt, 0)


def churned(count, moving=False):
    dots = deque(new_dot() for _ in range(count))

    def update(dt):
        for _ in range(count // 50):
            sprites.remove(dots.popleft()[0])
            dots.append(new_dot())
        if moving:
            move(dots, dt)

    return update


swarming = partial(churned, moving=True)


def rebuilt(count):
    def update(dt):
        global sprites
        sprites = arcade.SpriteList()
        still(count)

    return update


def bullets(count):
    shot = arcade.load_texture(ASSETS / "f0.png")

    def update(dt):
        for _ in range(30):
            bullet = arcade.Sprite(shot, center_x=400, center_y=300)
            bullet.age, bullet.way = 0, (uniform(-400, 400), uniform(-300, 300))
            sprites.append(bullet)
        for bullet in list(sprites):
            age = bullet.age = bullet.age + dt
            if age >= 1:
                bullet.remove_from_sprite_lists()
            else:
                bullet.position = 400 + bullet.way[0] * age, 300 + bullet.way[1] * age

    return update


update = globals()[sys.argv[1]](int(sys.argv[2]))


def draw():
    window.clear()
    sprites.draw()


def picture():
    draw()
    return arcade.get_image()


talk = converse(lambda: (sprite.position for sprite in sprites), picture)
next(talk)
while True:
    started = time.thread_time()
    window.dispatch_events()
    update(STEP)
    ready = time.thread_time()
    draw()
    window.flip()
    window.ctx.finish()
    talk.send(ready - started)
