"""Render textures and clips with maps, light and Arcade's drawing in them."""

import gc

import arcade
import pytest

from lunarcade import (
    Backdrop,
    Blend,
    Camera,
    ClippingNode,
    Image,
    LayerColor,
    RenderTexture,
    Sprite,
    ui,
)
from lunarcade.backend.startup import use_hidden_window
from lunarcade.interop import ArcadeNode
from support.pictures import BLACK, BLUE, RED, quartered


@pytest.fixture
def square(stage):
    """A node that draws its `box` with Arcade."""
    use_hidden_window(stage.director)
    node = ArcadeNode(lambda: arcade.draw_lbwh_rectangle_filled(*node.box, RED))
    node.box = 10, 10, 20, 20
    yield node
    stage.director.end()
    stage.director.tick(0)


def test_a_world_that_is_also_drawn_into_a_texture_keeps_up_on_the_screen(stage):
    camera = stage.add(Camera())
    camera.add_child(Backdrop(Image(quartered())))
    texture = RenderTexture((100, 100))
    assert stage.lit_box() == (0, 0, 100, 100)
    camera.center = 5000, 50
    texture.draw(camera)
    assert stage.pixels().any(axis=2).all()


def test_arcades_drawing_goes_into_a_texture_as_it_is_at_the_call(stage, square):
    texture = stage.add(RenderTexture((100, 100), position=(50, 50)))
    texture.draw(square)
    square.box = 60, 60, 20, 20
    texture.draw(square)
    assert stage.lit_box() == (10, 10, 80, 80)


@pytest.mark.parametrize("threshold", [0.05, 1])
def test_arcades_drawing_is_a_stencil(stage, square, threshold):
    clip = stage.add(ClippingNode(square, alpha_threshold=threshold))
    clip.add_child(LayerColor(BLUE))
    assert (stage.at(20, 20), stage.at(50, 50)) == (BLUE, BLACK)
    clip.inverted = True
    assert (stage.at(20, 20), stage.at(50, 50)) == (BLACK, BLUE)


def test_light_is_a_stencil(stage):
    light = LayerColor(RED, (30, 30))
    light.blend = Blend.ADD
    stage.add(ClippingNode(light)).add_child(LayerColor(BLUE))
    assert (stage.at(20, 20), stage.at(50, 50)) == (BLUE, BLACK)


def test_light_on_a_clear_texture_is_there_when_it_is_read(stage):
    light, texture = LayerColor((128, 0, 0), (4, 4)), RenderTexture((4, 4))
    light.blend = Blend.ADD
    texture.draw(light)
    assert texture.to_pillow().getpixel((1, 1)) == (255, 0, 0, 128)


def test_textures_that_are_only_read_are_freed_with_no_frame_drawn(stage):
    def alive():
        for _ in range(5):
            RenderTexture((4, 4)).to_pillow()
        gc.collect()
        RenderTexture((4, 4)).to_pillow()
        made, freed = stage.renderer.ctx.stats.framebuffer
        return made - freed

    assert alive() >= alive()


def test_a_texture_that_is_read_before_any_frame_has_the_games_pixel_art(stage):
    stage.pixels()
    stage.director.pixel_art = True
    brush = Sprite(Image(quartered((2, 2))), position=(20, 20))
    brush.scale = 20
    with stage.director._as_current():
        texture = RenderTexture((40, 40))
        texture.draw(brush)
    assert len(texture.to_pillow().getcolors(2000)) == 4


def test_a_widget_within_a_stencil_can_be_clicked(stage):
    clicks = []
    clip = stage.add(ClippingNode(LayerColor(RED)))
    button = clip.add_child(ui.Button("Go", clicks.append, position=(50, 50)))
    stage.director.input.press_button((52, 52))
    stage.director.input.release_button((52, 52))
    stage.director.tick(0)
    assert clicks == [button]
