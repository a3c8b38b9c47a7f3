"""Asking a label for its letters changes nothing that is seen."""

import numpy as np
import pytest

from lunarcade import (
    Align,
    Blend,
    CharMap,
    Glow,
    Image,
    Label,
    LayerColor,
    Outline,
    Overflow,
    RenderTexture,
    Shadow,
)
from support.pictures import BLUE, GREEN, RED, quartered

EFFECTS = {"outline": Outline(RED, 3), "shadow": Shadow(BLUE, (3, -3), 2), "glow": Glow(GREEN, 4)}
STYLES = {
    "plain": {},
    "effects": {**EFFECTS, "underline": True, "strikethrough": True, "letter_spacing": -1.3},
    "slanted": {"italic": True, "bold": True, "font": "serif", "align": Align.RIGHT},
    "wrapped": {"max_width": 51, "align": Align.CENTER, "line_spacing": -4.4},
    "cut off": {"dimensions": (47, 21), "overflow": Overflow.CLAMP, **EFFECTS},
    "shrunk": {"dimensions": (47, 31), "overflow": Overflow.SHRINK},
    "bitmap": {"font": CharMap(Image(quartered((21, 14))), (7, 7), "AVavyW"), **EFFECTS},
    "scaled": {"scale": 1.37, "rotation": 20, **EFFECTS},
    "faint": {"opacity": 0.5, "color": (255, 128, 0), **EFFECTS},
    "light": {"blend": Blend.ADD, **EFFECTS},
    "dark": {"blend": Blend.MULTIPLY, "color": RED},
    "lifted": {"global_z_order": -1},
}


@pytest.mark.parametrize(("window", "every"), [(100, 1), (173, 1), (200, 3)])
@pytest.mark.parametrize("style", STYLES)
def test_the_picture_stays(stage, style, window, every):
    stage.director.viewport.window_size = window, window
    stage.add(LayerColor((60, 60, 90, 128), (100, 50)))
    label = stage.add(Label("Wavy AVA\n\nof it!", 17, position=(50.5, 50)))
    label.add_child(LayerColor(GREEN, (9, 30)))
    for name, value in STYLES[style].items():
        setattr(label, name, value)
    before = stage.pixels()
    letters = [label.letter(index) for index in range(0, len(label.text), every)]
    assert any(letters)
    assert abs(stage.pixels() - before).max() <= 2


def test_a_letter_moves_by_whole_pixels_and_takes_its_effects_along(stage):
    label = stage.add(Label("W", 17, position=(30.3, 50), **EFFECTS))
    before = stage.pixels()
    label.letter(0).x += 20.2
    assert abs(stage.pixels() - np.roll(before, 20, axis=0)).max() <= 2
    label.letter(0).visible = False
    assert not stage.pixels().any()


def test_a_letter_has_the_labels_look_and_other_children_do_not(stage):
    label = stage.add(Label("I", 80, position=(50, 50)))
    child, letter = label.add_child(LayerColor(RED, (1, 1))), label.letter(0)
    label.color, label.opacity, letter.color = (255, 255, 0), 0.5, (0, 255, 255)
    assert stage.at(50, 50) == (0, 128, 0)
    assert (letter.displayed_color, letter.displayed_opacity) == (GREEN, 0.5)
    assert (child.displayed_color, child.displayed_opacity) == (RED, 1)


def test_a_letter_can_be_raised_above_its_neighbours(stage):
    label = stage.add(Label("II", 80, position=(50, 50)))
    first, second = label.letter(0), label.letter(1)
    first.color, first.position = RED, second.position
    assert stage.at(61, 50) == (255, 255, 255)
    first.z_order = 1
    assert stage.at(61, 50) == RED


def test_a_letter_can_be_drawn_alone(stage):
    texture = RenderTexture((60, 100))
    texture.draw(Label("II", 80).letter(1))
    left, _, right, _ = texture.to_pillow().getbbox()
    assert 25 < left < right < 42


def test_letters_follow_a_text_that_empties_and_comes_back(stage):
    label = stage.add(Label("Go on", 17, position=(50, 50), **EFFECTS))
    before = stage.pixels()
    label.letter(3).y += 9
    label.text = ""
    assert not stage.pixels().any()
    label.text = "Go on"
    assert abs(stage.pixels() - before).max() <= 2
