import pytest

from lunarcade import Game, Key, Label, MenuItemLabel, actions, transitions
from lunarcade.assets.files import bundled
from lunarcade.core.lifecycle import parents_first


class Gallery:
    def __init__(self, director):
        self.director = director

    def nodes(self, kind):
        return [n for n in parents_first(self.director.running_scene) if isinstance(n, kind)]

    def choices(self):
        return [item.text for item in self.nodes(MenuItemLabel) if item.text != "< Back"]

    def play(self, seconds):
        for _ in range(round(seconds * 4)):
            self.director.tick(0.25)

    def click(self, text, seconds=2):
        (item,) = (item for item in self.nodes(MenuItemLabel) if item.text == text)
        self.director.input.press_button(item.to_world(item.anchor_in_points))
        self.director.input.release_button(item.to_world(item.anchor_in_points))
        self.play(seconds)

    def escape(self):
        self.director.input.press_key(Key.ESCAPE)
        self.director.input.release_key(Key.ESCAPE)
        self.play(2)

    def stack(self):
        return [scene.name for scene in self.director.scene_stack]


@pytest.fixture
def gallery(vm):
    with Game(bundled("games") / "gallery", lua=vm) as game:
        game.start()
        game.director.tick(0)
        yield Gallery(game.director)
        game.director.end()
        game.director.tick(0)
        assert game.script_engine.retained_count == 0


def test_every_transition_leads_to_the_postcard_and_back(gallery, renderer):
    gallery.click("Transitions")
    choices = gallery.choices()
    assert {kind.__name__ for kind in transitions.BUILT_IN} < set(choices)
    for name in choices:
        gallery.click(name, 0.75)
        if not hasattr(transitions, name):
            assert renderer.capture(gallery.director).getcolors(50) is None
        gallery.play(1)
        assert gallery.stack() == ["menu", "transitions", "postcard"]
        gallery.escape()
    gallery.escape()
    assert gallery.stack() == ["menu"]


def test_every_action_plays(gallery):
    gallery.click("Actions")
    others = {"Action", "ActionError", "Animation", "CallFuncN", "Run"}
    assert set(gallery.choices()) == set(actions.__all__) - others
    for name in gallery.choices():
        gallery.click(name, 6)
        assert [label.text for label in gallery.nodes(Label)].count(name) == 2


def test_the_easings_and_the_loading_page(gallery):
    gallery.click("Easings")
    assert len([label for label in gallery.nodes(Label) if label.font_size == 12]) == 35
    gallery.click("< Back")
    gallery.click("Loading", 25)
    assert gallery.stack() == ["menu", "cards"]


def test_quitting_asks_first(gallery):
    gallery.click("Quit")
    gallery.click("No")
    assert gallery.stack() == ["menu"]
    gallery.click("Quit")
    gallery.click("Yes")
    assert gallery.director.ended
