"""What real OpenGL draws."""

import math
import random

import numpy as np
import PIL.Image
import pytest

from lunarcade import (
    Align,
    Blend,
    Image,
    Label,
    LayerColor,
    Node,
    ResolutionPolicy,
    Scene,
    Sprite,
    VerticalAlign,
    transitions,
)

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)


def quarters():
    """A 40x20 sprite in the middle: red and green above, blue and white below."""
    pixels = PIL.Image.frombytes("RGB", (2, 2), bytes(RED + GREEN + BLUE + WHITE))
    return Sprite(Image(pixels.resize((40, 20), PIL.Image.Resampling.NEAREST)), position=(50, 50))


def around_the_middle(stage):
    """Return the colours above left, above right, below left and below right of the centre."""
    pixels = stage.pixels()
    return [tuple(pixels[x, y]) for y in (55, 45) for x in (45, 55)]


@pytest.mark.parametrize(
    ("properties", "box", "colors"),
    [
        ({}, (30, 40, 70, 60), [RED, GREEN, BLUE, WHITE]),
        ({"rotation": 90}, (40, 30, 60, 70), [BLUE, RED, WHITE, GREEN]),
        ({"scale_x": -2}, (10, 40, 90, 60), [GREEN, RED, WHITE, BLUE]),
        ({"flip_x": True}, (30, 40, 70, 60), [GREEN, RED, WHITE, BLUE]),
        ({"flip_y": True}, (30, 40, 70, 60), [BLUE, WHITE, RED, GREEN]),
        ({"anchor": (0, 0)}, (50, 50, 90, 70), [BLACK, BLUE, BLACK, BLACK]),
        ({"ignore_anchor": True}, (50, 50, 90, 70), [BLACK, BLUE, BLACK, BLACK]),
        ({"content_size": (20, 60)}, (40, 20, 60, 80), [RED, GREEN, BLUE, WHITE]),
        ({"color": (0, 255, 255)}, (30, 40, 70, 60), [BLACK, GREEN, BLUE, (0, 255, 255)]),
    ],
)
def test_a_change_to_a_sprite_shows_in_the_next_frame(stage, properties, box, colors):
    sprite = stage.add(quarters())
    stage.pixels()
    for name, value in properties.items():
        setattr(sprite, name, value)
    assert around_the_middle(stage) == colors
    assert stage.lit_box() == box


@pytest.mark.parametrize("seed", range(8))
def test_nested_transforms_are_drawn_where_to_world_says(stage, seed):
    uniform, node = random.Random(seed).uniform, stage.scene
    for _ in range(3):
        node = node.add_child(Node(position=(uniform(-9, 9), uniform(-9, 9))))
        node.content_size, node.anchor = (20, 10), (uniform(0, 1), uniform(0, 1))
        node.scale_x, node.scale_y = uniform(0.9, 1.2), uniform(-1.2, -0.9)
        turn = uniform(-400, 400)
        node.rotation_skew, node.skew = (turn, turn + 10), (uniform(-10, 10), uniform(-10, 10))
        node.ignore_anchor = uniform(0, 1) < 0.5
    sprite = node.add_child(quarters())
    x, y = sprite.to_world((20, 10))
    stage.scene.position = 50 - x, 50 - y
    for point, color in ((10, 15), RED), ((30, 15), GREEN), ((10, 5), BLUE), ((20, 25), BLACK):
        assert stage.at(*map(int, sprite.to_world(point))) == color


@pytest.mark.parametrize("seed", range(5))
def test_a_random_tree_is_painted_in_cocos2d_x_order(stage, seed):
    chance, nodes, layers = random.Random(seed), [stage.scene], []
    for index in range(30):
        layer = chance.choice(nodes).add_child(
            LayerColor((8 * index, 99, 0)), chance.randint(-2, 2)
        )
        layer.global_z_order = chance.choice([0] * 8 + [-1, 1])
        nodes.append(layer)

    def visit(node):
        children = sorted(node.children, key=lambda child: child.z_order)
        for child in (child for child in children if child.z_order < 0):
            visit(child)
        layers.extend([node] if node is not stage.scene else [])
        for child in (child for child in children if child.z_order >= 0):
            visit(child)

    visit(stage.scene)
    layers.sort(key=lambda layer: layer.global_z_order)
    for place, layer in enumerate(layers):  # a staircase: each shows one column of pixels
        layer.content_size = 30 - place, 1
    assert [tuple(pixel) for pixel in stage.pixels()[29::-1, 0]] == [x.color for x in layers]


def test_quads_in_pieces_for_llvmpipe_look_as_they_do_in_one_call(stage, monkeypatch):
    chance = random.Random(1)
    for _ in range(7000):
        place = chance.randrange(100), chance.randrange(100)
        stage.add(LayerColor((*chance.randbytes(3), 128), (2, 2), position=place))
    pictures = []
    for in_pieces in True, False:
        monkeypatch.setattr(stage.renderer.trees._caller, "_on_llvmpipe", in_pieces)
        pictures.append(stage.pixels())
    assert pictures[0].any(axis=2).mean() > 0.8
    assert abs(pictures[0] - pictures[1]).max() <= 1


def test_blending(stage):
    stage.add(LayerColor(BLUE))
    veil = stage.add(LayerColor((255, 0, 0, 128)))
    assert stage.at(5, 5) == (128, 0, 127)
    veil.blend = Blend.ADD
    assert stage.at(5, 5) == (128, 0, 255)
    veil.remove_from_parent()
    glass = stage.add(Sprite(Image(PIL.Image.new("RGBA", (20, 20), (0, 255, 0, 128)))))
    glass.opacity = 0.5
    assert stage.at(5, 5) == (0, 64, 191)


def test_clear_pixels_give_no_fringe_and_a_magnified_image_keeps_its_corners(stage):
    stage.add(LayerColor(WHITE))
    pixels = PIL.Image.new("RGBA", (2, 1), (0, 0, 0, 0))
    pixels.putpixel((0, 0), (*WHITE, 255))
    stage.add(Sprite(Image(pixels), position=(50, 50))).scale = 50
    assert stage.pixels().min() >= 254
    stage.add(Sprite(Image(PIL.Image.new("RGB", (1, 1), RED)), position=(50, 50))).scale = 100
    assert (stage.pixels() == RED).all()


def test_cascade_and_visibility(stage):
    parent = stage.add(Node())
    parent.add_child(Node()).add_child(LayerColor(WHITE, (10, 10)))
    parent.add_child(LayerColor(WHITE, (10, 10), position=(20, 0)))
    parent.color, parent.opacity = (255, 128, 0), 0.5
    assert stage.at(25, 5) == WHITE
    parent.cascade_color = parent.cascade_opacity = True
    assert (stage.at(25, 5), stage.at(5, 5)) == ((128, 64, 0), WHITE)
    parent.visible = False
    assert stage.pixels().max() == 0


@pytest.mark.parametrize("bad", [math.nan, math.inf, 1e300])
@pytest.mark.parametrize("name", ["x", "scale", "rotation", "opacity"])
def test_one_absurd_node_does_not_spoil_the_rest(stage, name, bad):
    for node in quarters(), Label("odd"):
        setattr(stage.add(node), name, bad)
    stage.add(LayerColor(GREEN, (10, 10)))
    assert stage.at(5, 5) == GREEN


def test_a_label_is_drawn_within_its_box_and_follows_its_text(stage):
    label = stage.add(Label("H", 40, color=RED, position=(50, 50)))
    left, bottom, right, top = stage.lit_box()
    assert abs(left + right - 100) <= 2
    assert top - bottom == pytest.approx(0.69 * 40, abs=1.5)  # the height of a capital
    assert stage.at(left + 2, 50) == RED
    label.text = "HH"
    assert stage.lit_box()[0] < left - 10
    label.dimensions, label.align, label.vertical_align = (100, 100), Align.RIGHT, VerticalAlign.TOP
    _, bottom, right, _ = stage.lit_box()
    assert (right > 94, bottom > 60) == (True, True)


def test_text_is_as_sharp_in_a_larger_window(stage):
    stage.add(Label("H", 40, position=(50.3, 50.3)))
    stage.director.viewport.window_size = 400, 400
    row = stage.pixels()[:, 230, 0]
    assert np.count_nonzero((row > 10) & (row < 245)) <= 4  # one pixel at each stem's edge


def test_a_still_scene_uploads_nothing_and_a_move_only_the_corners(stage):
    sprite = stage.add(quarters())
    stage.add(Label("still"))
    stage.pixels()
    stage.pixels()
    assert stage.renderer.trees.uploads == 0
    sprite.x += 1
    stage.pixels()
    assert stage.renderer.trees.uploads == 1


def test_images_survive_the_atlas_growing(stage):
    stage.add(quarters())
    stage.pixels()
    stage.director.notification_node = Node()
    for _ in range(2):
        big = Sprite(Image(PIL.Image.new("RGB", (1100, 1100), GREEN)), position=(-540, 0))
        stage.director.notification_node.add_child(big)
    for _ in range(2):
        assert around_the_middle(stage) == [RED, GREEN, BLUE, WHITE]
        assert stage.at(5, 5) == GREEN


@pytest.mark.parametrize(
    ("policy", "box"),
    [
        (ResolutionPolicy.SHOW_ALL, (50, 0, 150, 100)),
        (ResolutionPolicy.EXACT_FIT, (0, 0, 200, 100)),
        (ResolutionPolicy.FIXED_HEIGHT, (0, 0, 200, 100)),
    ],
)
def test_nothing_is_drawn_over_the_black_bars(stage, policy, box):
    stage.director.clear_color = BLUE
    stage.add(LayerColor(RED, (500, 50), position=(-200, 0)))
    stage.director.viewport.set_design((100, 100), policy)
    stage.director.viewport.window_size = 200, 100
    assert stage.lit_box() == box
    assert (stage.at(100, 25), stage.at(100, 75)) == (RED, BLUE)


def switch(stage, transition):
    stage.add(LayerColor(RED))
    new = Scene()
    new.add_child(LayerColor(BLUE))
    stage.director.replace_scene(new, transition)
    stage.director.tick(0)


def test_a_fade_goes_through_its_colour_below_the_notification_node(stage):
    stage.director.notification_node = LayerColor(WHITE, (10, 10))
    switch(stage, transitions.Fade(1, GREEN))
    for expected in RED, (128, 127, 0), GREEN, (0, 127, 128), BLUE:
        assert (stage.at(50, 50), stage.at(5, 5)) == (expected, WHITE)
        stage.director.tick(0.25)


@pytest.mark.parametrize(
    ("side", "near", "far"),
    [("L", (45, 50), (55, 50)), ("R", (55, 50), (45, 50)),
     ("T", (50, 55), (50, 45)), ("B", (50, 45), (50, 55))],
)  # fmt: skip
def test_a_slide_is_half_way_after_a_quarter_of_its_time(stage, side, near, far):
    switch(stage, getattr(transitions, f"SlideIn{side}")(1))
    stage.director.tick(0.25)
    assert (stage.at(*near), stage.at(*far)) == (BLUE, RED)
    assert stage.pixels().max(axis=2).min() > 100  # no seam
