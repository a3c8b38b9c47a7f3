"""A render texture keeps every drawing, and only so many of them wait in memory."""

import random

import numpy as np
import pytest

from lunarcade import Blend, DrawNode, Image, Label, LayerColor, Node, RenderTexture, Sprite
from lunarcade.core.errors import DisplayError
from lunarcade.drawing import canvas
from lunarcade.drawing.canvas import Canvas
from support.pictures import BLUE, RED, quartered

LIMIT = 20_000


@pytest.fixture(autouse=True)
def _few_wait(monkeypatch):
    monkeypatch.setattr(canvas, "MAX_WAITING_BYTES", LIMIT)


@pytest.fixture
def unopened(renderer, monkeypatch):
    """Be as a game that has yet to open OpenGL."""
    monkeypatch.setattr(Canvas, "painter", None)
    monkeypatch.setattr(
        Canvas, "open_painter", lambda: setattr(Canvas, "painter", renderer.trees) or renderer.trees
    )


def paint(texture):
    texture.draw(LayerColor(RED, (4, 4)))
    for x in range(4, 40):
        texture.draw(LayerColor(BLUE, (1, 4), position=(x, 0)))


def is_whole(texture):
    return [color[:3] for color in texture.to_pillow().getdata()][:40] == [RED] * 4 + [BLUE] * 36


@pytest.mark.usefixtures("unopened")
def test_a_game_with_no_window_carries_drawings_out_when_many_wait(director):
    texture = RenderTexture((40, 4))
    with director._as_current():
        paint(texture)
    assert texture.image._waiting_bytes <= LIMIT
    assert is_whole(texture)


@pytest.mark.usefixtures("unopened")
def test_before_a_game_starts_they_wait_for_its_window():
    paint(texture := RenderTexture((40, 4)))
    assert Canvas.painter is None
    assert is_whole(texture)


@pytest.mark.usefixtures("unopened")
def test_two_textures_can_pass_a_picture_back_and_forth(director):
    one, other = RenderTexture((40, 4)), RenderTexture((40, 4))
    with director._as_current():
        paint(one)
        for _ in range(15):
            other.clear()
            other.draw(Sprite(one.image, position=(20, 2)))
            one, other = other, one
    assert is_whole(one)


def test_a_texture_that_is_shown_later_and_after_a_resize_has_it_all(stage):
    paint(texture := RenderTexture((40, 4), position=(20, 2)))
    stage.pixels()
    stage.director.viewport.window_size = 200, 200
    stage.add(texture)
    assert (stage.at(2, 2), stage.at(70, 2)) == (RED, BLUE)


def test_with_no_opengl_the_game_goes_on_and_only_reading_fails(director, monkeypatch):
    tries = []

    def refuse():
        tries.append(1)
        raise DisplayError("OpenGL 3.3 is not available")

    monkeypatch.setattr(Canvas, "painter", None)
    monkeypatch.setattr(Canvas, "open_painter", refuse)
    with director._as_current():
        paint(texture := RenderTexture((40, 4)))
    assert texture.image._waiting_bytes <= LIMIT and len(tries) == 1
    with pytest.raises(DisplayError, match="OpenGL"):
        texture.to_pillow()


def small_tree(chance, depth=2):
    node = chance.choice([
        Node, lambda: Sprite(Image(quartered((8, 8)))), lambda: Label("Ag", font_size=14),
        lambda: DrawNode().circle((2, 2), 6, (0, 200, 90, 180)),
    ])()  # fmt: skip
    node.position = chance.uniform(5, 25), chance.uniform(5, 25)
    node.rotation, node.z_order = chance.choice([0, 0, 30]), chance.randint(-1, 1)
    node.color, node.opacity = (255, chance.randint(99, 255), 200), chance.uniform(0.5, 1)
    node.cascade_color, node.cascade_opacity = chance.random() < 0.5, chance.random() < 0.5
    node.visible = chance.random() < 0.9
    if isinstance(node, Sprite):
        node.flip_x, node.flip_y = chance.random() < 0.5, chance.random() < 0.5
        node.blend = chance.choice(list(Blend))
    for _ in range(depth):
        node.add_child(small_tree(chance, depth - 1))
    return node


@pytest.mark.parametrize("seed", range(8))
def test_small_drawings_look_the_same_together_as_each_alone(stage, monkeypatch, seed):
    chance = random.Random(seed)
    trees = [small_tree(chance) for _ in range(6)]
    together, alone = RenderTexture((80, 80)), RenderTexture((80, 80))
    for texture in together, alone:
        texture.clear((40, 40, 40))
        texture.draw(*trees)
        monkeypatch.setattr(canvas, "stamps_of", lambda *_: None)
    one, other = (np.asarray(texture.to_pillow(), int) for texture in (together, alone))
    assert one[..., :3].max() > 60 and abs(one - other).max() <= 2


def test_a_texture_is_copied_as_it_is_between_its_own_drawings(stage):
    source, copy = RenderTexture((1, 1)), RenderTexture((3, 1))
    copy.draw(LayerColor(BLUE, (1, 1)))
    for x, color in (1.5, RED), (2.5, BLUE):
        source.draw(LayerColor(color, (1, 1)))
        copy.draw(Sprite(source.image, position=(x, 0.5)))
    source.draw(LayerColor(RED, (1, 1)))
    assert [color[:3] for color in copy.to_pillow().getdata()] == [BLUE, RED, BLUE]
