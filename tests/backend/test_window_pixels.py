"""What the real window shows. It has no depth buffer, and the driver draws into it another way."""

import sys

import numpy as np
import PIL.Image
import PIL.ImageGrab
import pytest

from support.desk import at_a_desk, needs_a_window
from support.pictures import BLUE, GREEN, RED

pytestmark = needs_a_window

PROGRAM = """
import sys
import lunarcade
from lunarcade import *

class Main(Scene):
    frames_in_place = 0

    def on_enter(self):
        fill(self)
        print("open")

    def on_update(self, dt):
        self.frames_in_place += self.director.input.is_key_down(Key.A)
        if self.frames_in_place == 3:
            print("drawn")
        if self.director.input.is_key_down(Key.Q):
            self.director.end()
%s
lunarcade.run(Main, name="game", size=(200, 150), screenshot=sys.argv[1])
"""

CROWD = """
import math, random
import PIL.Image

def fill(scene):
    dice = random.Random(1)
    image = Image(PIL.Image.frombytes("RGBA", (4, 4), dice.randbytes(64)))
    scene.add_child(Sprite(image, position=(100, 75))).scale = 3000
    for _ in range(900):
        place = dice.randrange(-80, 1680) / 8, dice.randrange(-80, 1280) / 8
        sprite = scene.add_child(Sprite(image, position=place))
        sprite.scale_x, sprite.scale_y = dice.choices([1, 1, 2.5, -3, 0], k=2)
        sprite.rotation = dice.choice([0, 0, 0, 90, 180])
        sprite.flip_x, sprite.visible = dice.random() < 0.5, dice.random() < 0.9
        sprite.color, sprite.opacity = tuple(dice.randbytes(3)), dice.uniform(0.5, 1)
    for far in 1e9, -1e30, math.inf:
        scene.add_child(Sprite(image, position=(far, 75)))
    clip = scene.add_child(ClippingNode(LayerColor(size=(30, 30)), position=(180, 20)))
    clip.add_child(LayerColor((255, 0, 0)))
    scene.add_child(LayerColor((0, 0, 255), (10, 10), position=(95, 5)))
"""

DEEP = """
import arcade
from pyglet import gl
from pyglet.image.buffer import Framebuffer
from lunarcade.interop import ArcadeNode

def square(color, x, depth):
    sprites = arcade.SpriteList()
    sprites.append(arcade.SpriteSolidColor(60, 60, x, 110, color))
    sprites[0].depth = depth
    return sprites

def fill(scene):
    near, far = square((255, 0, 0), 40, 10), square((0, 255, 0), 70, -10)

    def by_depth():
        with near.ctx.enabled(near.ctx.DEPTH_TEST):
            near.draw()
            far.draw()

    def by_stencil():
        Framebuffer().unbind()
        gl.glClear(gl.GL_STENCIL_BUFFER_BIT)
        gl.glEnable(gl.GL_STENCIL_TEST)
        gl.glStencilFunc(gl.GL_EQUAL, 0, 255)
        gl.glStencilOp(gl.GL_KEEP, gl.GL_KEEP, gl.GL_INCR)
        arcade.draw_lbwh_rectangle_filled(10, 10, 60, 60, (255, 0, 0))
        arcade.draw_lbwh_rectangle_filled(40, 10, 60, 60, (0, 255, 0))
        gl.glDisable(gl.GL_STENCIL_TEST)

    scene.add_child(LayerColor((0, 0, 255)))
    scene.add_child(ArcadeNode(by_depth, by_stencil))
"""


def program(tmp_path, code):
    (tmp_path / "main.py").write_text(PROGRAM % code)
    return at_a_desk([sys.executable, tmp_path / "main.py", tmp_path / "shot.png"])


def corner_window(desk):
    desk.expect("open")
    window = desk.xdotool("search --sync --name ^game$")
    desk.xdotool(f"windowmove {window} 0 0 mousemove 50 50 windowfocus --sync {window}")
    desk.xdotool("keydown a")
    desk.expect("drawn")
    return window


@pytest.mark.parametrize("width", [200, 261])
def test_the_window_shows_what_a_screenshot_does_also_between_black_bars(tmp_path, width):
    with program(tmp_path, CROWD) as desk:
        window = corner_window(desk)
        desk.xdotool(f"windowsize {window} {width} 150")
        assert desk.sees((width // 2, 140), BLUE)
        seen = PIL.ImageGrab.grab((0, 0, width, 150), xdisplay=desk.display["DISPLAY"])
        desk.xdotool("keydown q")
    difference = np.asarray(seen, int) - np.asarray(PIL.Image.open(tmp_path / "shot.png"))
    assert len(seen.getcolors(2**16)) > 3000
    assert abs(difference).max() <= 2


def test_an_arcade_node_has_depth_and_a_stencil_at_any_size_of_the_window(tmp_path):
    with program(tmp_path, DEEP) as desk:
        window = corner_window(desk)
        for scale, bar in (1, 0), (3, 20):
            desk.xdotool(f"windowsize {window} {200 * scale + 2 * bar} {150 * scale}")
            for y in 40, 110:
                for x, color in (195, BLUE), (55, RED), (85, GREEN):
                    assert desk.sees((bar + x * scale, y * scale), color)
        desk.xdotool("keydown q")
