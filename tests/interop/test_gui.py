"""arcade.gui inside a scene."""

import arcade.gui
import pytest

from lunarcade import Key, LayerColor, Scene, TouchListener
from lunarcade.interop import ArcadeNode, GuiLayer
from support.views import GREEN, click, tick


def add_button(manager, clicks):
    button = arcade.gui.UIFlatButton(width=40, height=20)
    button.on_click = lambda event: clicks.append("button")
    manager.add(arcade.gui.UIAnchorLayout(children=[button]))


class WithLayer(Scene):
    def __init__(self, clicks):
        super().__init__()
        add_button(self.add_child(GuiLayer()), clicks)


class WithOwnManager(Scene):
    def __init__(self, clicks):
        super().__init__()
        manager = arcade.gui.UIManager()
        manager.enable()
        add_button(manager, clicks)
        self.add_child(ArcadeNode(manager))


class NeverDisables(arcade.View):
    def __init__(self, clicks):
        super().__init__()
        self.manager = arcade.gui.UIManager()
        self.manager.enable()
        add_button(self.manager, clicks)

    def on_draw(self):
        self.clear()
        self.manager.draw()


@pytest.mark.parametrize("kind", [WithLayer, WithOwnManager, NeverDisables])
def test_a_button_works_in_a_scaled_window_and_is_deaf_while_covered(stage, kind):
    director, clicks = stage.director, []
    director.viewport.window_size = 300, 200
    director.push_scene(kind(clicks))
    tick(director, 2)
    assert stage.lit_box() == (110, 80, 190, 120)
    click(director, (50, 50))
    click(director, (50, 70))
    assert clicks == ["button"]
    cover = Scene()
    cover.overlay = True
    director.push_scene(cover)
    tick(director)
    click(director, (50, 50))
    assert clicks == ["button"] and stage.lit_box() == (110, 80, 190, 120)
    director.pop_scene()
    tick(director)
    click(director, (50, 50))
    assert clicks == ["button"] * 2


def test_a_widget_shields_what_is_behind_it_and_the_rest_shows_through(stage):
    clicks = []
    ground = stage.add(LayerColor(GREEN))
    ground.add_listener(TouchListener(lambda touch: clicks.append("ground")))
    add_button(layer := stage.add(GuiLayer()), clicks)
    tick(stage.director)
    click(stage.director, (50, 50))
    click(stage.director, (5, 5))
    assert stage.at(5, 5) == GREEN != stage.at(50, 50)
    layer.visible = False
    click(stage.director, (50, 50))
    assert clicks == ["button", "ground", "ground"]


def test_a_text_box_can_be_typed_in_and_a_held_key_repeats(stage):
    director = stage.director
    field = stage.add(GuiLayer()).add(arcade.gui.UIInputText(width=90, height=30))
    tick(director)
    click(director, (20, 10))
    director.input.type_text("héllo")
    director.input.press_key(Key.BACKSPACE)
    tick(director)
    assert field.text == "héll"
    director.tick(0.4)
    director.input.release_key(Key.BACKSPACE)
    director.tick(1)
    assert field.text == "hél"
