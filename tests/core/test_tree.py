import copy
import gc
import math
import re
from functools import partial
from typing import Generic, TypeVar

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lunarcade import Camera, Director, Layer, Node, NodeError, Scene, Sprite
from lunarcade.core import table
from support.log import Log


def box(**properties):
    node = Node()
    node.content_size = 40, 20
    for name, value in properties.items():
        setattr(node, name, value)
    return node


def test_hooks_go_to_children_first_and_cleanup_to_parents_first(director, log):
    scene = log.scene("S")
    scene.add_child(log.node("a")).add_child(log.node("b"))
    scene.add_child(log.node("c"))
    director.run_with_scene(scene)
    director.tick(0)
    director.end()
    director.tick(0)
    hooks = [f"{name} {hook}" for hook in ("enter", "finish", "xstart", "exit") for name in "bacS"]
    assert log == ["S retain", *hooks, *(f"{name} cleanup" for name in "Sabc"), "S release"]


def test_a_child_of_a_running_node_enters_and_exits_at_once(director, log):
    (scene,) = log.stack(director, "S")
    child = scene.add_child(log.node("a"))
    assert log.take() == "a enter, a finish"
    child.remove_from_parent()
    child.remove_from_parent()
    assert log.take() == "a xstart, a exit, a cleanup"
    scene.add_child(child)
    child.remove_from_parent(cleanup=False)
    assert log.take() == "a enter, a finish, a xstart, a exit"


def test_a_child_added_in_on_enter_finishes_with_the_rest(director, log):
    scene = log.scene("S", enter=lambda: scene.add_child(log.node("a")))
    director.run_with_scene(scene)
    director.tick(0)
    assert log.take() == "S retain, S enter, a enter, a finish, S finish"


def test_a_node_that_respawns_on_exit_does_not_hang_the_switch(director, log):
    class Hydra(Node):
        def on_exit(self):
            self.parent.add_child(Hydra())

    (scene,) = log.stack(director, "S")
    scene.add_child(Hydra())
    director.end()
    director.tick(0)
    assert [child.is_running for child in scene.children] == [False, False]


edits = st.tuples(
    st.integers(0, 5),
    st.sampled_from(["enter", "finish", "xstart", "exit", "cleanup"]),
    st.integers(0, 5),
    st.none() | st.integers(-1, 5),
)


@settings(max_examples=400)
@example([-1, 0, 0, 0, 0, 0], [(0, "finish", 1, None), (1, "exit", 0, -1)])
@example([2, -1, 0, 0, 0, 0], [(0, "xstart", 1, None), (0, "cleanup", 2, 1), (1, "exit", 0, 1)])
@given(st.lists(st.integers(-1, 4), min_size=6, max_size=6), st.lists(edits, max_size=8))
def test_hooks_stay_paired_however_they_edit_the_tree(parents, plans):
    log, director = Log(), Director()
    nodes = [*(log.node(str(index)) for index in range(6)), log.scene("S")]

    def move(node, parent):
        node.remove_from_parent()
        if parent is not None and node.parent is None and node not in nodes[parent]._lineage():
            nodes[parent].add_child(node)

    for index, parent in enumerate(parents):
        move(nodes[index], parent)
    for who, hook, moved, parent in plans:
        nodes[who].reactions[hook] = lambda m=moved, p=parent: move(nodes[m], p)
    director.run_with_scene(nodes[-1])
    director.tick(0)
    for _ in range(2):
        for node in nodes:
            assert node.is_running == (node._tree_top() is nodes[-1])
        move(nodes[0], None)
    director.end()
    director.tick(0)
    for node in nodes:
        life = " ".join(e.split()[1] for e in log if e[0] == node.name and "cleanup" not in e)
        assert re.fullmatch(r"(enter (finish )?xstart exit ?)*", life), (node, life)
        assert not node.is_running


def test_bad_parents_are_refused():
    parent = Node()
    child = parent.add_child(Node())
    with pytest.raises(NodeError, match="already a child"):
        Node().add_child(child)
    with pytest.raises(NodeError, match="its own children"):
        child.add_child(parent)
    with pytest.raises(NodeError, match="must be a node"):
        parent.add_child("ship.png")
    with pytest.raises(NodeError, match="z order"):
        parent.add_child(Node(), math.nan)
    assert parent.children == (child,)


def test_children_are_sorted_by_z_then_arrival_at_the_end_of_the_frame(director, log):
    (scene,) = log.stack(director, "S")
    a, b, c = (scene.add_child(Node(), z) for z in (1, 0, 1))
    assert scene.children == (a, b, c)
    director.tick(0)
    assert scene.children == (b, a, c)
    a.z_order = 1
    b.z_order = 1
    director.tick(0)
    assert scene.children == (a, c, b)


def test_look_ups_find_the_first_direct_child():
    parent = Node()
    first = parent.add_child(Node(), name="x", tag=3)
    parent.add_child(Node(name="x"), tag=3).add_child(Node(name="deep"))
    assert parent.child_by_name("x") is parent.child_by_tag(3) is first
    assert parent.child_by_name("deep") is None


def test_a_very_deep_tree_runs(director):
    node = scene = Scene()
    for _ in range(5000):
        node = node.add_child(Node(position=(1, 0)))
    director.run_with_scene(scene)
    director.tick(0)
    assert node.is_running
    assert node.to_world((0, 0)) == (5000, 0)


@pytest.mark.parametrize(
    ("properties", "expected"),
    [
        ({"position": (5, 7)}, (45, 27)),
        ({"anchor": (0.5, 0.5)}, (20, 10)),
        ({"anchor": (0.5, 0.5), "ignore_anchor": True, "scale": 2}, (60, 30)),
        ({"rotation": 90}, (20, -40)),
        ({"rotation_skew": (90, 0)}, (60, 0)),
        ({"skew": (45, 0), "scale_x": 2}, (120, 20)),
        ({"skew": (0, 45), "rotation": 90}, (60, -40)),
    ],
)
def test_the_top_right_corner_lands_where_cocos2d_x_puts_it(properties, expected):
    assert box(**properties).to_world((40, 20)) == pytest.approx(expected, abs=1e-9)


def test_children_are_placed_from_the_parents_corner_and_conversion_inverts():
    parent = box(position=(100, 100), anchor=(0.5, 0.5), rotation=90, scale=2)
    child = parent.add_child(box(position=(10, 0)))
    assert child.to_world((0, 0)) == pytest.approx((80, 120))
    assert child.to_local((80, 120)) == pytest.approx((0, 0), abs=1e-9)
    assert parent.bounding_box == pytest.approx((80, 60, 40, 80))


@pytest.mark.parametrize("properties", [{"scale": 0}, {"rotation": math.inf}, {"x": math.nan}])
def test_a_degenerate_node_contains_no_point(properties):
    assert math.isnan(box(**properties).to_local((1, 1)).x)


def test_opacity_and_colour_cascade_one_level_at_a_time():
    top = box(opacity=0.5, color=(255, 128, 0), cascade_opacity=True, cascade_color=True)
    middle = top.add_child(box(opacity=0.5, color=(128, 128, 128)))
    bottom = middle.add_child(Node())
    assert (middle.displayed_opacity, middle.displayed_color) == (0.25, (128, 64, 0))
    assert (bottom.displayed_opacity, bottom.displayed_color) == (1, (255, 255, 255))
    middle.cascade_opacity = True
    assert bottom.displayed_opacity == 0.25


def test_a_row_is_reused_clean_and_never_while_its_node_lives():
    gc.collect()
    before, kept = table.rows_in_use(), box(position=(1, 2))
    dropped = box(position=(3, 4), opacity=0, cascade_color=True)
    row = dropped._table_row
    del dropped
    [Node() for _ in range(100)]  # rows are reset many at a time
    by_row = {node._table_row: node for node in (Node() for _ in range(table._rows_made - before))}
    assert kept._table_row not in by_row
    fresh = by_row.pop(row)
    by_row.clear()
    assert (fresh.position, fresh.opacity, fresh.cascade_color) == ((0, 0), 1, False)
    assert (kept.position, table.rows_in_use()) == ((1, 2), before + 2)
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.copy(kept)


def test_a_full_table_refuses_new_nodes(monkeypatch):
    monkeypatch.setattr(table, "MAX_NODES", 0)
    monkeypatch.setattr(table, "_ready", [])
    monkeypatch.setattr(table, "_spent", [])
    with pytest.raises(NodeError, match="nodes at once"):
        Node()


def test_a_subclass_may_use_ordinary_names_and_skip_super_init(director):
    class Tile(Scene):
        def __init__(self):
            self.director, self.size, self.running = "mine", 3, True
            self._row = self._parent = self._children = self._timers = 7
            self.position = 1, 2

    tile = Tile()
    director.run_with_scene(tile)
    director.tick(0)
    assert (tile.is_running, tile.director, tile.position) == (True, "mine", (1, 2))


ORDINARY = """start stop stage root detach attach attachments update_timer time_factor account cascade
reorder to_world to_parent late_update look_at quads show_image cut load_frames physics_world aim"""


@pytest.mark.parametrize("base", [Node, Layer, Scene, Sprite, Camera])
def test_ordinary_private_names_are_the_games(base):
    assert [name for name in ORDINARY.split() if hasattr(base(), f"_{name}")] == []


def test_positions_add_as_vectors():
    node = Node(position=(1, 2))
    node.position += (10, 20)
    assert (node.position, 2 * node.position - (2, 4)) == ((11, 22), (20, 40))


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_plain_node_hears_the_hooks_that_it_is_given(director, scene, when):
    heard, node = [], Node()
    if when == "after":
        scene.add_child(node)
    node.on_exit, node.on_cleanup = partial(heard.append, "exit"), partial(heard.append, "cleanup")
    if when == "before":
        node.on_enter = partial(heard.append, "enter")
        scene.add_child(node)
    node.remove_from_parent()
    assert heard == ["enter", "exit", "cleanup"][when == "after" :]
    del node.on_exit
    assert node.on_exit() is None


def test_a_hook_that_is_patched_into_the_engines_own_class_is_called(scene, monkeypatch):
    entered = []
    monkeypatch.setattr(Node, "on_enter", lambda node: entered.append(node))
    assert [scene.add_child(Node())] == entered


@pytest.mark.parametrize("base", [Node, Scene, Sprite])
def test_a_games_class_can_be_generic(base):
    class Holder(base, Generic[TypeVar("Held")]):
        pass

    assert isinstance(Holder[int](), base)
