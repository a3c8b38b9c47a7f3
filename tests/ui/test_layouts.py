import pytest

from lunarcade import Key, Label, LayerColor
from lunarcade.ui import Button, Flow, Layout, ListView, Scrolling, ScrollView, Text, Widget


def corners(layout):
    return [tuple(child.bounding_box[:2]) for child in layout.children]


def test_a_column_is_as_big_as_its_children_and_follows_them(director, scene):
    wide, narrow = Widget(size=(40, 10)), Widget(size=(20, 30))
    column = scene.add_child(Layout(wide, narrow, flow=Flow.COLUMN, spacing=5, padding=2))
    assert (column.content_size, corners(column)) == ((44, 49), [(2, 37), (12, 2)])
    column.align, wide.content_size = 1, (60, 10)
    director.tick(0)
    assert (column.content_size, corners(column)) == ((64, 49), [(2, 37), (42, 2)])
    wide.remove_from_parent()
    director.tick(0)
    assert column.content_size == (24, 34)


def test_nested_layouts_settle_in_one_frame_with_plain_nodes_too(director, scene):
    label, after = Label("a"), Widget(size=(10, 10))
    scene.add_child(Layout(Layout(label, flow=Flow.ROW), after, flow=Flow.ROW))
    label.text = "a longer text"
    director.tick(0)
    assert after.bounding_box.x == pytest.approx(label.content_size.width)


@pytest.fixture
def view(scene, told):
    """Five buttons of 100x40, in a view that spans 100 to 200 both ways."""
    items = [Button(str(n), lambda b: told.append(b.text), size=(100, 40)) for n in range(5)]
    return scene.add_child(ListView((100, 100), items, position=(150, 150)))


def test_a_drag_scrolls_and_is_no_click(view, hands, told):
    hands.drag((150, 110), (150, 112))
    hands.drag((150, 110), (150, 130), (150, 150))
    assert (told, view.offset) == (["2"], (0, 40))
    hands.click((150, 190))
    hands.click((150, 210))  # item 0 is there, but is cut off
    assert (told, view.selected) == (["2", "1"], 1)


def test_a_flick_coasts_even_while_paused_and_stops_at_the_end(director, view, hands):
    director.pause()
    hands.drag((150, 110), (150, 130), (150, 150), dt=1 / 60)
    assert view.offset.y == 40
    director.tick(2)
    assert view.offset == (0, 100)


def test_a_view_that_bounces_springs_back(director, view, hands):
    view.bounces = True
    hands.drag((150, 190), (150, 150))
    assert view.offset.y == -20
    director.tick(1)
    assert view.offset.y == 0


def test_the_wheel_scrolls_what_is_under_the_mouse(director, view):
    for point in (150, 150), (10, 10):
        director.input.scroll(point, (0, -1))
    director.tick(0)
    assert view.offset == (0, 48)


def test_the_focus_scrolls_to_what_it_reaches(view, hands, told):
    hands.tap(Key.DOWN, Key.UP, Key.ENTER)
    assert (told, view.offset.y) == (["4"], 100)


def test_a_list_is_followed_to_its_end_and_entered_where_it_shows(scene, view, hands, told):
    for name, position in ("below", (150, 70)), ("beside", (40, 20)):
        scene.add_child(
            Button(name, lambda b: told.append(b.text), size=(60, 40), position=position)
        )
    hands.tap(Key.DOWN, *[Key.DOWN, Key.ENTER] * 5, Key.LEFT, Key.ENTER)
    view.scroll_to((0, 0))
    hands.tap(Key.UP, Key.ENTER)
    assert told == [*"1234", "below", "beside", "2"]


def test_tab_finishes_one_panel_before_the_next(scene, hands, told):
    for x, names in (300, "cd"), (100, "ab"):
        buttons = [Button(name, lambda button: told.append(button.text)) for name in names]
        scene.add_child(Layout(*buttons, flow=Flow.COLUMN, position=(x, 200)))
    hands.tap(*[Key.TAB, Key.ENTER] * 4)
    assert told == list("abcd")


def test_plain_items_are_picked_by_click_or_key(scene, hands, told):
    items = [Text(name, size=(100, 40)) for name in "ac"]
    view = ListView((100, 100), items, lambda view: told.append(view.selected), position=(150, 150))
    scene.add_child(view).insert(1, Text("b", size=(100, 40)))
    hands.director.tick(0)
    hands.click((150, 150))
    hands.tap(Key.DOWN, Key.DOWN, Key.ENTER)
    assert ([item.text for item in view.items], told) == (list("abc"), [1, 2])


def test_a_page_of_text_scrolls_by_key(scene, hands):
    view = scene.add_child(ScrollView((100, 100), (100, 300), position=(150, 150)))
    hands.tap(Key.DOWN, Key.DOWN, Key.DOWN)
    assert view.offset == (0, 96)


def test_a_view_shows_only_its_own_box(stage):
    view = ScrollView((40, 40), (200, 40), scrolling=Scrolling.HORIZONTAL, position=(50, 50))
    stage.add(view).add_child(LayerColor((255, 0, 0), (100, 100), position=(90, 0)))
    view.scroll_to((70, 0))
    assert (stage.at(49, 60), stage.at(50, 60)) == ((0, 0, 0), (255, 0, 0))
    assert stage.lit_box()[1:] == (30, 70, 70)
