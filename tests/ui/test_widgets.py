import PIL.Image
import pytest

from lunarcade import GamepadButton, Image, Key, Scene, TouchListener
from lunarcade.ui import Button, CheckBox, ImageView, Layout, LoadingBar, Skin, Slider, Text, Theme
from support.hands import Hands

AT = 200, 200


def block(color, size=(40, 20)):
    return Image(PIL.Image.new("RGB", size, color))


def test_a_button_acts_when_released_over_it_and_hides_the_click(scene, hands, told):
    scene.add_listener(TouchListener(lambda touch: told.append("behind")))
    button = scene.add_child(Button("Play", told.append, position=AT))
    hands.click(AT)
    hands.drag(AT, (0, 0))
    hands.drag(AT, (0, 0), AT)
    assert (told, button.children) == ([button, button], ())
    hands.click((0, 0))
    assert told[2:] == ["behind"]


@pytest.mark.parametrize("attribute", ["enabled", "visible"])
@pytest.mark.parametrize("whose", ["own", "parent's"])
def test_a_disabled_or_hidden_button_is_deaf(scene, hands, told, attribute, whose):
    button = Button("Play", told.append, position=AT)
    panel = scene.add_child(Layout(button))
    hands.devices.press_button(AT)
    hands.director.tick(0)
    setattr(button if whose == "own" else panel, attribute, False)
    hands.click(AT)
    hands.click(AT)
    hands.tap(Key.ENTER, Key.ENTER)
    assert told == []


def test_widgets_are_deaf_while_covered_and_a_held_press_is_dropped(director, scene, hands, told):
    scene.add_child(Button("Play", told.append, position=AT)).focus()
    hands.devices.press_button(AT)
    director.push_scene(cover := Scene())
    cover.overlay = True
    director.tick(0)
    hands.click(AT)
    hands.click(AT)
    hands.tap(Key.ENTER, GamepadButton.A)
    cover.close()
    director.tick(0)
    director.tick(0)
    assert told == []
    hands.tap(Key.ENTER)
    assert len(told) == 1


def test_a_size_follows_the_text_until_one_is_given():
    button = Button("A")
    short = button.content_size.width
    button.text = "A longer title"
    assert button.content_size.width > short
    button.content_size = 50, 20
    button.text = "B"
    assert (button.content_size, button.label.position) == ((50, 20), (25, 10))


def test_text_wraps_in_its_size():
    assert Text("one two three four", size=(80, 200)).label.line_count > 1


def test_a_callback_of_the_wrong_shape_is_refused_at_once():
    with pytest.raises(TypeError, match=r"on_click is called with \(widget\)"):
        Button("Play", lambda: None)


def test_a_slider_follows_a_drag_in_steps(scene, hands, told):
    slider = Slider(0, lambda s: told.append(s.value), step=0.1, size=(120, 20), position=AT)
    scene.add_child(slider)
    hands.drag((181, 200), (182, 200), (200, 0), (900, 200))
    slider.value = -5
    assert (told, slider.value) == ([0.3, 0.5, 1], 0)
    with pytest.raises(ValueError, match="from a minimum up to a maximum"):
        slider.minimum = 2


def test_a_form_is_filled_in_with_a_gamepad(scene, hands, told):
    slider = scene.add_child(Slider(50, maximum=100, position=(200, 300)))
    box = scene.add_child(CheckBox("Music", lambda box: told.append(box.checked), position=AT))
    scene.add_child(Button("Done", lambda button: told.append("done"), position=(200, 100)))
    pad = GamepadButton
    hands.tap(pad.A, pad.DPAD_RIGHT, pad.DPAD_RIGHT, pad.DPAD_DOWN, pad.A, pad.DPAD_DOWN, pad.A)
    assert (slider.value, box.checked, told) == (60, True, [True, "done"])


def test_a_backdrop_keeps_clicks_and_the_focus_from_what_is_behind(scene, hands, told):
    scene.add_child(Button("Behind", told.append, position=AT)).focus()
    answer = Button("Yes", told.append, position=(500, 400))
    scene.add_child(Layout(answer, size=(2000, 2000))).interactive = True
    answer.position = 1300, 1300
    hands.click(AT)
    hands.tap(Key.LEFT, Key.ENTER)
    assert told == [answer]


@pytest.mark.parametrize("theme", ["dark", {"accent": (200, 0, 0)}, Skin()])
@pytest.mark.parametrize("kind", [Button, CheckBox, LoadingBar, Slider, Text])
def test_a_theme_of_the_wrong_type_is_refused_by_name(kind, theme):
    with pytest.raises(TypeError, match=r"theme is a ui\.Theme"):
        kind(theme=theme)


def test_a_layout_needs_no_theme(scene):
    assert scene.add_child(Layout(size=(5, 6), theme=None)).content_size == (5, 6)


def test_a_button_is_drawn_in_its_theme_or_its_skin(stage):
    button = stage.add(Button(size=(60, 30), theme=Theme(accent=(200, 0, 0)), position=(50, 50)))
    assert (stage.lit_box(), stage.at(50, 50)) == ((20, 35, 80, 65), (200, 0, 0))
    assert stage.at(20, 35) == (0, 0, 0)
    for point, color in ((79, 64), (208, 36, 36)), ((81, 64), (200, 0, 0)):
        stage.director.input.move_mouse(point)
        stage.director.tick(0)
        assert stage.at(50, 50) == color
    button.remove_from_parent()
    button = stage.add(Button(skin=Skin(block("lime"), block("blue")), position=(50, 50)))
    assert (stage.lit_box(), stage.at(50, 50)) == ((30, 40, 70, 60), (0, 255, 0))
    Hands(stage.director).devices.press_button((50, 50))
    stage.director.tick(0)
    assert stage.at(50, 50) == (0, 0, 255)
    button.enabled = False
    assert stage.at(50, 50) == (150, 150, 150)


def test_a_loading_bar_uncovers_its_image(stage):
    bar = stage.add(LoadingBar(25, skin=block("red"), position=(50, 50)))
    assert stage.lit_box() == (30, 40, 40, 60)
    bar.from_right = True
    assert stage.lit_box() == (60, 40, 70, 60)
    bar.percent = 0
    assert not stage.pixels().any()


def test_an_image_view_stretches_and_fades(stage):
    view = stage.add(ImageView(block("white"), size=(80, 10), position=(50, 50)))
    view.opacity = 0.5
    assert (stage.lit_box(), stage.at(50, 50)) == ((10, 45, 90, 55), (128, 128, 128))
