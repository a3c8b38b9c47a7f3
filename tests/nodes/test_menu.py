import pytest

from lunarcade import (
    Menu,
    MenuItem,
    MenuItemLabel,
    MenuItemSprite,
    MenuItemToggle,
    Node,
    NodeError,
    Scene,
    TouchListener,
)

TOP, BOTTOM, OUTSIDE = (0, 12), (0, -12), (300, 0)


def plain(log, name):
    item = MenuItem(lambda item: log.append(item.name), name=name)
    item.content_size = 40, 20
    return item


@pytest.fixture
def menu(director, log):
    (scene,) = log.stack(director, "S")
    menu = scene.add_child(Menu(plain(log, "top"), plain(log, "bottom"), position=(0, 0)))
    menu.align_vertically()
    return menu


def drag(director, start, end=None):
    director.input.press_button(start)
    director.input.move_mouse(end or start)
    director.input.release_button(end or start)
    director.tick(0)


def test_an_item_acts_when_a_press_on_the_menu_is_released_over_it(director, log, menu):
    for start, end in (TOP, TOP), (TOP, BOTTOM), (TOP, OUTSIDE), (OUTSIDE, TOP):
        drag(director, start, end)
    assert log == ["top", "bottom"]


def test_a_menu_swallows_only_the_touches_that_hit_an_item(director, log, menu):
    menu.parent.add_listener(TouchListener(lambda touch: log.append("scene")))
    drag(director, TOP)
    drag(director, OUTSIDE)
    assert log == ["top", "scene"]


def test_what_is_hidden_or_disabled_ignores_presses(director, log, menu):
    top = menu.children[0]
    for node, switch in (
        (menu, "enabled"),
        (menu.parent, "visible"),
        (top, "enabled"),
        (top, "visible"),
    ):
        setattr(node, switch, False)
        drag(director, TOP)
        setattr(node, switch, True)
    assert log == []


def test_a_press_held_across_a_switch_neither_sticks_nor_acts(director, log, menu):
    director.input.press_button(TOP)
    director.push_scene(Scene())
    director.tick(0)
    assert not menu.children[0].selected
    director.pop_scene()
    director.tick(0)
    director.input.release_button(TOP)
    drag(director, BOTTOM)
    assert [entry for entry in log if " " not in entry] == ["bottom"]


def test_a_menu_that_is_put_back_still_works(director, log, menu):
    scene = menu.parent
    menu.remove_from_parent()
    scene.add_child(menu)
    drag(director, TOP)
    assert log == ["top"]


def test_alignment(log):
    menu = Menu(*(plain(log, "") for _ in range(3)))
    assert menu.position == (480, 270)
    menu.align_horizontally(10)
    assert [item.position for item in menu.children] == [(-50, 0), (0, 0), (50, 0)]
    menu.align_in_rows(2, 1)
    assert [item.position for item in menu.children] == [(-160, 12.5), (160, 12.5), (0, -12.5)]
    menu.align_in_columns(2, 1)
    assert [item.position for item in menu.children] == [(-25, 15), (-25, -15), (25, 0)]
    with pytest.raises(NodeError, match="has 3 items"):
        menu.align_in_rows(2, 2)


def test_a_label_item_zooms_while_pressed_and_greys_when_disabled(director, menu):
    item = menu.add_child(MenuItemLabel("Go", position=OUTSIDE))
    item.scale = 2
    director.input.press_button(OUTSIDE)
    for _ in range(3):
        director.tick(0.06)
    assert item.scale == pytest.approx(2.4)
    director.input.release_button(OUTSIDE)
    director.tick(0)
    assert item.scale == 2
    item.enabled = False
    assert item.label.color == (126, 126, 126)
    item.enabled = True
    assert item.label.color == (255, 255, 255)


def test_a_sprite_item_falls_back_on_its_normal_look():
    normal, pressed = Node(), Node()
    item = MenuItemSprite(normal, pressed)
    item.selected = True
    assert (normal.visible, pressed.visible) == (False, True)
    item.enabled = False
    assert (normal.visible, pressed.visible) == (True, False)


def test_a_toggle_advances_before_it_calls_back(log):
    toggle = MenuItemToggle([plain(log, "on"), plain(log, "off")], lambda t: log.append(t.index))
    toggle.activate()
    assert [item.visible for item in toggle.items] == [False, True]
    toggle.activate()
    assert log == [1, 0]
