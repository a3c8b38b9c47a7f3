import pytest

from lunarcade import Label, MenuItemLabel, actions, transitions


@pytest.fixture
def gallery(play, vm):
    return play("gallery", lua=vm, fps=4)


def choices(gallery):
    return [item.text for item in gallery.find_all(kind=MenuItemLabel) if item.text != "< Back"]


def test_every_transition_leads_to_the_postcard_and_back(gallery, renderer):
    gallery.click("Transitions")
    names = choices(gallery)
    assert {kind.__name__ for kind in transitions.BUILT_IN} < set(names)
    for name in names:
        gallery.click(name)
        if not hasattr(transitions, name):
            gallery.wait(0.5)
            assert gallery.screenshot().getcolors(50) is None
        assert gallery.stack == ["menu", "transitions", "postcard"]
        gallery.press("escape")
    gallery.press("escape")
    assert gallery.stack == ["menu"]


def test_every_action_plays(gallery):
    gallery.click("Actions")
    others = {"Action", "ActionError", "Animation", "CallFuncN", "Run"}
    assert set(choices(gallery)) == set(actions.__all__) - others
    for name in choices(gallery):
        gallery.click(gallery.find(text=name, kind=MenuItemLabel))
        gallery.wait(5.5)
        assert gallery.texts().count(name) == 2


def test_the_easings_and_the_loading_page(gallery):
    gallery.click("Easings")
    assert len([label for label in gallery.find_all(kind=Label) if label.font_size == 12]) == 35
    gallery.click("< Back")
    gallery.click("Loading")
    gallery.wait_until(lambda: gallery.stack == ["menu", "cards"], timeout=25)


def test_quitting_asks_first(gallery):
    gallery.click("Quit")
    gallery.click("No")
    assert gallery.stack == ["menu"]
    gallery.click("Quit")
    gallery.click("Yes")
    gallery.wait_until(lambda: gallery.director.ended)
