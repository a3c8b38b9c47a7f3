"""Arcade's draw calls and textures in the tree."""

import arcade
import numpy as np
import PIL.Image
import pytest

from lunarcade import (
    Blend,
    ClippingNode,
    LayerColor,
    Node,
    RenderTexture,
    Scene,
    Sprite,
    transitions,
)
from lunarcade.interop import ArcadeNode
from support.views import BLACK, BLUE, GREEN, RED, box, tick

HALF_RED = 255, 0, 0, 128


def sprite_list(color=RED, size=20, at=(0, 0)):
    sprites = arcade.SpriteList()
    sprites.append(arcade.SpriteSolidColor(size, size, *at, color))
    return sprites


def test_it_draws_in_tree_order_and_in_the_nodes_space(stage):
    stage.add(LayerColor(GREEN, (50, 100)))
    parent = stage.add(Node(position=(50, 50)))
    parent.scale, parent.rotation = 2, 90
    parent.add_child(ArcadeNode(sprite_list(), lambda: box(10, -2, 10, 4, BLUE)))
    stage.add(LayerColor((255, 255, 255), (4, 4), position=(48, 48)))
    assert stage.at(31, 69) == RED and stage.at(29, 69) == GREEN and stage.at(71, 69) == BLACK
    assert stage.at(50, 20) == BLUE and stage.at(50, 50) == (255, 255, 255)


def test_a_magnified_sprite_whose_centre_is_off_the_screen_is_not_culled(stage):
    stage.add(ArcadeNode(sprite_list(), position=(-80, 50))).scale = 10
    assert stage.lit_box() == (0, 0, 20, 100)


def test_a_camera_works_in_a_letterboxed_window_and_gives_the_node_back(stage):
    stage.director.viewport.window_size = 300, 200
    camera = arcade.Camera2D(arcade.LBWH(50, 50, 50, 50))

    def draw():
        with camera.activate():
            box(-500, -500, 1000, 1000, GREEN)
        arcade.get_window().clear()
        box(-50, 0, 60, 10)

    stage.add(ArcadeNode(draw, position=(10, 0)))
    assert stage.lit_box() == (50, 0, 250, 200)
    assert stage.at(89, 19) == RED and stage.at(91, 19) == BLACK == stage.at(149, 101)
    assert stage.at(151, 101) == GREEN


def test_opacity_colour_and_blend_apply_to_the_whole(stage):
    stage.add(LayerColor(BLUE))
    node = stage.add(ArcadeNode(sprite_list(), sprite_list((255, 255, 255)), position=(50, 50)))
    node.opacity, node.color = 0.5, GREEN
    assert stage.at(50, 50) == (0, 128, 127)
    node.blend = Blend.ADD
    assert stage.at(50, 50) == (0, 128, 255)


@pytest.mark.parametrize(
    "make",
    [
        lambda: lambda: box(0, 0, 100, 100, HALF_RED),
        lambda: sprite_list(HALF_RED, 200),
        lambda: arcade.SpriteSolidColor(200, 200, color=HALF_RED),
        lambda: arcade.Text("█", -20, -20, HALF_RED, 100, font_name="Liberation Sans"),
    ],
    ids=["shape", "sprite list", "sprite", "text"],
)
def test_translucent_drawing_looks_the_same_in_a_transitions_picture(stage, make):
    arcade.resources.load_liberation_fonts()
    stage.add(LayerColor(BLUE))
    over = Scene()
    over.overlay = True
    over.add_child(ArcadeNode(make()))
    stage.director.push_scene(over, transitions.MoveInL(1))
    for dt in 0, 0.999, 1:
        stage.director.tick(dt)
        assert stage.at(20, 20) == (128, 0, 127) or not dt


@pytest.mark.parametrize("inverted", [False, True])
@pytest.mark.parametrize("opacity", [1, 0.9])
def test_it_is_clipped(stage, inverted, opacity):
    stencil = LayerColor(RED, (30, 100), position=(20, 0))
    clip = stage.add(ClippingNode(stencil, inverted=inverted, alpha_threshold=1))
    clip.add_child(ArcadeNode(lambda: box(0, 0, 50, 50))).opacity = opacity
    assert stage.lit_box() == ((0, 0, 20, 50) if inverted else (20, 0, 50, 50))


def test_it_draws_into_a_render_texture_larger_than_the_design(stage):
    texture = RenderTexture((300, 200))
    texture.draw(ArcadeNode(sprite_list(HALF_RED), position=(250, 190)))
    picture = texture.to_pillow()
    assert picture.getbbox() == (240, 0, 260, 20)
    assert picture.getpixel((250, 10)) == pytest.approx(HALF_RED, abs=2)


def wreck():
    ctx = arcade.get_window().ctx
    elsewhere = ctx.framebuffer(color_attachments=[ctx.texture((4, 4))])
    ctx.scissor = 0, 0, 1, 1
    arcade.Camera2D(render_target=elsewhere, zoom=3).use()
    ctx.enable_only(ctx.DEPTH_TEST, ctx.CULL_FACE)
    ctx.blend_func, ctx.wireframe = (ctx.ZERO, ctx.ZERO), True
    wreck.sampler = ctx.sampler(ctx.texture((1, 1)))
    wreck.sampler.filter = ctx.NEAREST, ctx.NEAREST
    wreck.sampler.use(0)


@pytest.mark.parametrize("raises", [False, True])
@pytest.mark.parametrize("where", ["node", "view"])
def test_arcade_code_leaves_the_engines_drawing_unharmed(stage, where, raises):
    def draw():
        wreck()
        if raises:
            raise KeyError("broken")

    stage.add(ArcadeNode(sprite_list(HALF_RED, 60), lambda: box(50, 0, 9, 9, HALF_RED)), 1)
    stage.add(Sprite(":resources:images/items/star.png", position=(50, 50)), 1).scale = 1.3
    expected = stage.pixels()
    if where == "node":
        culprit = stage.add(ArcadeNode(draw))
    else:
        view = arcade.View()
        view.on_draw = draw
        stage.director.push_scene(view)
    try:
        tick(stage.director)
        assert where == "view" or (stage.pixels() == expected).all()
    except KeyError:
        assert raises
    else:
        assert not raises
    culprit.remove_from_parent() if where == "node" else stage.director.pop_scene()
    tick(stage.director)
    assert (stage.pixels() == expected).all()


def test_what_cannot_be_drawn_is_refused_at_once(stage):
    with pytest.raises(TypeError, match=r"a draw\(\) method.*got 'ship.png'"):
        ArcadeNode("ship.png")


@pytest.mark.parametrize(
    "turns",
    ["", "flip_left_right", "flip_top_bottom", "rotate_90", "rotate_180", "rotate_270", "transpose",
     "transverse", "rotate_90 flip_left_right"],
)  # fmt: skip
def test_a_sprite_shows_a_texture_as_arcade_does(stage, turns):
    noise = np.random.default_rng(1).integers(0, 256, (20, 40, 3), np.uint8)
    texture = arcade.Texture(PIL.Image.fromarray(noise).convert("RGBA"))
    for turn in turns.split():
        texture = getattr(texture, turn)()
    sprites = arcade.SpriteList()
    sprites.append(arcade.Sprite(texture, center_x=50, center_y=50))
    theirs = stage.add(ArcadeNode(lambda: sprites.draw(pixelated=True)))
    expected, theirs.visible = stage.pixels(), False
    sprite = stage.add(Sprite(texture, position=(50, 50)))
    assert sprite.content_size == texture.size and sprite.image is Sprite(texture).image
    assert abs(stage.pixels() - expected).max() <= 2 < expected.max()
