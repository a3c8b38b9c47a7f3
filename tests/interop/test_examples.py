"""Arcade's own examples, imported unmodified from the installed package."""

import subprocess
import sys

import numpy as np
import PIL.Image
import pytest

from lunarcade import Key, LayerColor, Scene, transitions
from support import arcade_alone
from support.arcade_alone import SIZE, make_view
from support.views import click, tick

pytestmark = pytest.mark.filterwarnings("ignore:draw_text is an extremely slow")

FRAMES = 2
EXAMPLES = [
    "sprite_collect_coins:GameView",
    "sprite_move_scrolling:GameView",  # two cameras
    "camera_platform:GameView",  # a tile map
    "light_demo:GameView",  # framebuffers and shaders
    "minimap_texture:GameView",  # draws into the atlas
    "sections_demo_1:GameView",
    "fixed_update_interpolation:GameView",
    "gui.0_basic_setup:GreenView",
]


@pytest.fixture(scope="module")
def drawn_by_arcade(renderer, tmp_path_factory):
    folder = tmp_path_factory.mktemp("arcade")
    subprocess.run(
        [sys.executable, arcade_alone.__file__, folder, str(FRAMES), *EXAMPLES], check=True
    )
    return lambda example: PIL.Image.open(folder / f"{EXAMPLES.index(example)}.bmp")


@pytest.fixture
def director(stage):
    stage.director.viewport.set_design(SIZE)
    stage.director.viewport.window_size = SIZE
    return stage.director


def difference(image, other):
    return abs(np.asarray(image, np.int16) - np.asarray(other, np.int16)).max()


@pytest.mark.parametrize("example", EXAMPLES)
def test_it_draws_as_in_arcade_and_survives_being_covered(
    example, director, renderer, drawn_by_arcade
):
    director.push_scene(view := make_view(example))
    tick(director, FRAMES)
    before = renderer.capture(director)
    assert difference(before, drawn_by_arcade(example)) <= 2 < len(before.getcolors(1 << 24))

    glass, wall = Scene(), Scene()
    glass.overlay = True
    wall.add_child(LayerColor((9, 9, 9)))
    director.push_scene(glass)
    tick(director)
    director.input.press_key(Key.RIGHT)
    click(director, (640, 360))
    assert renderer.capture(director) == before
    director.push_scene(wall)
    tick(director)

    director.pause()
    director.pop_to_scene_stack_level(2, transitions.CrossFade(1 / 60))
    tick(director, 2)
    assert director.running_scene.view is view and renderer.capture(director) == before
    director.resume()
    tick(director, 2)


def test_the_pause_example_goes_from_view_to_view_and_back(director):
    def press(key):
        director.input.press_key(key)
        director.input.release_key(key)
        tick(director)
        return director.running_scene.view

    director.replace_scene(make_view("view_pause_screen:MenuView"))
    tick(director)
    click(director, (10, 10))
    game = director.running_scene.view
    assert type(press(Key.ESCAPE)).__name__ == "PauseView"
    paused_at = game.player_sprite.position
    assert press(Key.ESCAPE) is game and game.player_sprite.position == paused_at
    tick(director)
    assert game.player_sprite.position != paused_at and len(director.scene_stack) == 1


def test_the_gui_example_changes_view_at_a_click(director):
    director.push_scene(make_view("gui.0_basic_setup:GreenView"))
    tick(director)
    click(director, (640, 360))
    assert director.running_scene.name == "BlueView"
