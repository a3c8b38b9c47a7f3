import pytest

from lunarcade import Key, KeyListener, Scene, TextListener
from lunarcade.ui import Button, TextField
from support.hands import Hands

AT = 200, 200


class Clipboard:
    text = ""

    def get_clipboard_text(self):
        return self.text

    def set_clipboard_text(self, text):
        self.text = text


@pytest.fixture
def field(scene, hands):
    field = scene.add_child(TextField(position=AT))
    hands.click(AT)
    return field


@pytest.fixture
def clipboard(director):
    director.input._clipboard = Clipboard()
    return director.input._clipboard


def test_editing_keys(field, hands):
    hands.type("héllo 世界")
    hands.tap(Key.BACKSPACE, Key.HOME, Key.DELETE, Key.RIGHT)
    hands.type("!")
    assert (field.text, field.caret) == ("é!llo 世", 2)
    hands.tap(Key.END, Key.RIGHT, Key.DELETE)
    hands.chord(Key.LCTRL, Key.BACKSPACE)
    hands.chord(Key.LSHIFT, Key.LEFT, Key.LEFT)
    hands.type("e\u0301")
    assert field.text == "é!lle\u0301"
    hands.tap(Key.BACKSPACE, Key.HOME, Key.BACKSPACE, Key.LEFT)
    assert (field.text, field.caret) == ("é!ll", 0)


def test_a_held_key_repeats(director, field, hands):
    field.text = "abcdef"
    hands.devices.press_key(Key.BACKSPACE)
    assert [director.tick(dt) or len(field.text) for dt in (0, 0.3, 0.11, 0.04)] == [5, 5, 4, 3]


def test_enter_submits_and_only_the_players_edits_are_reported(field, hands, told):
    field.on_change = lambda field: told.append(field.text)
    field.on_submit = lambda field: told.append((field.text, field.editing))
    field.text, field.max_length = "a", 3
    hands.type("bcd")
    hands.type("e")
    hands.tap(Key.ENTER)
    hands.type("f")
    assert told == ["abc", ("abc", False)]


def test_the_clipboard(field, hands, clipboard):
    clipboard.text = "one\r\ntwo\0\n"
    hands.chord(Key.LCTRL, Key.V, Key.A, Key.X, Key.V, Key.V)
    assert (field.text, clipboard.text) == ("one twoone two", "one two")
    field.password = True
    hands.chord(Key.LCTRL, Key.A, Key.C, Key.X)
    assert (field._caption.text, clipboard.text) == ("•" * 14, "one two")
    clipboard.text = "x" * 10**6
    hands.chord(Key.LCTRL, Key.V)
    assert len(field.text) == 2000


def test_only_allowed_characters_are_typed(field, hands):
    field.allowed = "0123456789"
    hands.type("4a2")
    assert field.text == "42"


def test_a_click_places_the_caret_and_one_outside_ends_the_editing(field, hands):
    field.text = "iiWW"
    left = field.to_world((12, 24))
    hands.drag(left + (11, 0), left + (200, 0))  # noqa: RUF005
    hands.type("x")
    hands.click((0, 0))
    hands.type("y")
    assert (field.text, field.editing) == ("iix", False)


def test_the_game_does_not_hear_what_is_typed(scene, field, hands, told):
    scene.add_listener(KeyListener(lambda event: told.append(event.key)))
    scene.add_listener(TextListener(lambda event: told.append(event.text)))
    hands.type("p")
    hands.tap(Key.P, Key.SPACE, Key.F1, Key.ESCAPE, Key.ESCAPE)
    hands.type("q")
    assert told == [Key.F1, Key.ESCAPE, "q"]


def test_the_key_that_opens_a_field_is_not_typed_into_it(scene, hands):
    field = scene.add_child(TextField())
    scene.add_listener(KeyListener(lambda event: setattr(field, "editing", True)))
    for key in Key.T, Key.U:
        hands.devices.press_key(key)
        hands.type(chr(key))
    assert field.text == "u"


def test_tab_goes_from_field_to_field(scene, field, hands):
    other = scene.add_child(TextField(position=(200, 100)))
    button = scene.add_child(Button("OK", position=(200, 30)))
    for text in "abc":
        hands.type(text)
        hands.tap(Key.TAB)
    assert (field.text, other.text, button.focused, field.editing) == ("a", "b", False, True)
    hands.click(other.position)
    assert (field.editing, other.editing) == (False, True)


def test_a_covered_field_takes_nothing_and_then_goes_on(director, field, hands):
    director.push_scene(cover := Scene())
    director.tick(0)
    hands.type("a")
    cover.close()
    director.tick(0)
    hands.type("b")
    assert field.text == "b"


def test_long_text_stays_in_the_box_with_the_caret_in_sight(stage):
    field = stage.add(TextField(size=(60, 40), position=(50, 50)))
    field.editing = True
    Hands(stage.director).type("W" * 20)
    assert stage.lit_box() == (20, 30, 80, 70)
    assert stage.at(68, 40) == (242, 245, 255)
