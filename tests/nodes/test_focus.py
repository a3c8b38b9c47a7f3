import gc
import weakref

import pytest

from lunarcade import (
    GamepadAxis,
    GamepadButton,
    GamepadListener,
    Key,
    KeyListener,
    Layer,
    Menu,
    MenuItem,
    Scene,
    TouchListener,
)
from lunarcade.transitions import Fade
from support.hands import Hands


@pytest.fixture
def hands(director, scene):
    return Hands(director)


@pytest.fixture
def fired():
    return []


@pytest.fixture
def menu_of(scene, fired):
    def make(*rows, parent=scene, at=(100, 300)):
        menu = Menu(position=at)
        for y, row in enumerate(rows):
            for x, name in enumerate(row):
                item = MenuItem(lambda item: fired.append(item.name), name=name)
                item.content_size, item.position = (40, 20), (50 * x, -30 * y)
                if name != " ":
                    menu.add_child(item)
        return parent.add_child(menu)

    return make


def focus_in(*menus):
    return "".join(item.name for menu in menus for item in menu.children if item.focused)


def walk(hands, menu, *controls):
    return "".join(hands.tap(control) or focus_in(menu) for control in controls)


def test_the_first_press_only_shows_the_focus(hands, menu_of, fired):
    menu = menu_of("a", "b")
    assert focus_in(menu) == ""
    hands.tap(Key.SPACE)
    assert (focus_in(menu), fired) == ("a", [])
    hands.tap(Key.DOWN, Key.ENTER, Key.SPACE, GamepadButton.A)
    assert fired == ["b"] * 3


def test_arrows_move_by_place_and_wrap(hands, menu_of):
    menu = menu_of("abc", "d f", "ghi")
    menu.focus()
    keys = Key.RIGHT, Key.DOWN, Key.LEFT, Key.UP, Key.RIGHT, Key.RIGHT, Key.UP, Key.UP
    assert walk(hands, menu, *keys) == "bhgdfdag"


def test_tab_goes_in_reading_order(hands, menu_of):
    menu = menu_of("ab", "cd")
    assert walk(hands, menu, *[Key.TAB] * 5) == "abcda"
    hands.devices.press_key(Key.LSHIFT)
    assert walk(hands, menu, Key.TAB, Key.TAB) == "dc"


def test_what_cannot_be_clicked_is_skipped(hands, menu_of):
    menu = menu_of(*"abcdef")
    _, b, c, d, e, _ = menu.children
    b.enabled, c.visible, d.focusable, e.x = False, False, False, -5000
    assert walk(hands, menu, *[GamepadButton.DPAD_DOWN] * 3) == "afa"


def test_a_held_stick_or_key_repeats_even_while_paused(director, hands, menu_of):
    menu = menu_of(*"abcdefgh")
    menu.focus()
    director.pause()
    hands.devices.move_gamepad_axis(GamepadAxis.LEFT_Y, -0.9)
    assert [director.tick(dt) or focus_in(menu) for dt in (0, 0.3, 0.11, 0.1)] == list("bbcd")
    hands.devices.move_gamepad_axis(GamepadAxis.LEFT_Y, -0.1)
    hands.devices.press_key(Key.UP)
    assert [director.tick(dt) or focus_in(menu) for dt in (0, 0.3, 0.11)] == list("ccb")


@pytest.mark.parametrize("polls", [False, True])
def test_a_game_keeps_the_keys_that_it_plays_with(director, scene, hands, menu_of, fired, polls):
    menu, heard = menu_of("p"), []
    if polls:
        scene.schedule(lambda dt: director.input.is_key_down(Key.LEFT))
    else:
        scene.add_listener(KeyListener(lambda event: heard.append(event.key)))
    director.tick(0)
    director.tick(0)
    keys = [Key.DOWN, Key.SPACE, Key.SPACE, Key.TAB, Key.ENTER]
    assert walk(hands, menu, *keys) == ""
    hands.click((100, 300))
    hands.tap(GamepadButton.A, Key.SPACE)  # the pad is free, but that gives the keyboard nothing
    assert (fired, heard) == (["p"], [] if polls else [*keys, Key.SPACE])


def test_a_game_keeps_the_pad_that_it_plays_with(scene, hands, menu_of, fired):
    menu = menu_of("p")
    scene.add_listener(GamepadListener(lambda event: None))
    assert walk(hands, menu, GamepadButton.A, GamepadButton.A, GamepadButton.DPAD_UP) == ""
    assert fired == []


def test_a_scene_that_polls_does_not_hold_the_next_ones_menu(director, scene, hands, menu_of):
    scene.schedule(lambda dt: director.input.is_key_down(Key.LEFT))
    menu = menu_of("a", parent=Scene())
    director.replace_scene(menu.parent, Fade(1))
    for _ in range(5):
        director.tick(0.4)
    assert walk(hands, menu, Key.DOWN) == "a"


def test_a_focused_menu_takes_the_keys_only_while_it_is_in_sight(scene, hands, menu_of, fired):
    hud, pause, heard = menu_of("p", at=(400, 400)), menu_of("r", "q"), []
    scene.add_listener(KeyListener(lambda e: heard.append(e.key), lambda e: heard.append("up")))
    pause.visible = False
    pause.focus()
    hands.tap(Key.SPACE)
    hands.click((400, 400))
    pause.visible = True
    hands.tap(Key.SPACE, Key.ESCAPE, Key.RIGHT)
    assert focus_in(hud, pause) == "p"
    pause.visible = False
    hands.tap(Key.SPACE)
    assert (fired, focus_in(hud, pause)) == (["p", "r"], "")
    assert heard == [Key.SPACE, "up", Key.ESCAPE, "up", Key.SPACE, "up"]


def test_a_dialog_keeps_the_focus_and_then_hands_it_back(scene, hands, menu_of):
    menu = menu_of("a", "b")
    menu.child_by_name("b").focus()
    hands.tap(Key.F1)
    dialog = scene.add_child(Layer())
    dialog.add_listener(TouchListener(lambda touch: True, swallow=True))
    answers = menu_of("yn", parent=dialog, at=(200, 200))
    assert walk(hands, answers, Key.UP, Key.LEFT, Key.LEFT) == "yny"
    dialog.remove_from_parent()
    assert focus_in(menu) == "b"


def test_a_menu_that_is_built_anew_keeps_the_place(hands, menu_of):
    old = menu_of("a", "b", "c")
    hands.tap(Key.DOWN, Key.DOWN)
    old.remove_from_parent()
    assert focus_in(menu_of("a", "b", "c")) == "b"


def test_a_covered_menu_is_deaf_and_remembers_its_place(director, hands, menu_of, fired):
    menu = menu_of("a", "b")
    menu.focus()
    menu.children[1].callback = lambda item: director.push_scene(Scene())
    hands.tap(Key.DOWN)
    hands.devices.press_key(Key.ENTER)
    hands.tap(Key.SPACE, Key.UP, Key.SPACE)
    assert (len(director.scene_stack), fired, menu.children[1].selected) == (2, [], False)
    director.pop_scene()
    director.tick(0)
    assert focus_in(menu) == "b"


def test_the_focus_keeps_no_scene_alive(director, hands, menu_of):
    cover = Scene()
    menu_of("a", parent=cover).focus()
    director.push_scene(cover)
    hands.tap(Key.DOWN, Key.DOWN)
    cover.close()
    cover = weakref.ref(cover)
    director.tick(0)
    gc.collect()
    assert cover() is None


def test_the_ring_is_drawn_round_the_item_and_goes_at_a_click(stage):
    item, hands = MenuItem(), Hands(stage.director)
    item.content_size, item.scale = (20, 10), 2
    stage.add(Menu(item, position=(50, 50))).focus_color = 0, 255, 0
    hands.tap(Key.DOWN)
    assert stage.lit_box() == (25, 35, 75, 65)
    assert (stage.at(50, 35), stage.at(50, 38), item.children) == ((0, 255, 0), (0, 0, 0), ())
    hands.click((50, 50))
    assert not stage.pixels().any()
