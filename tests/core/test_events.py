import pytest

from lunarcade import (
    CustomListener,
    Key,
    KeyListener,
    MouseButton,
    MouseListener,
    Node,
    NodeError,
    Scene,
    TouchListener,
)
from lunarcade.transitions import Fade


def hearing(heard, name):
    return CustomListener("ping", lambda event: heard.append(name))


def keys_of(node):
    heard = []
    node.add_listener(
        KeyListener(
            lambda e: heard.append(f"+{e.key.name}"), lambda e: heard.append(f"-{e.key.name}")
        )
    )
    return heard


def touches(heard, name, claims=True, swallow=False):
    def note(phase):
        return lambda event: heard.append(f"{name} {phase}") or claims

    return TouchListener(note("begin"), note("move"), note("end"), note("cancel"), swallow=swallow)


def test_the_order_is_negative_priorities_then_front_to_back_then_positive(director, scene):
    heard = []
    for name, priority in ("j", 2), ("i", 1), ("b", -1), ("a", -5):
        director.events.add_listener(hearing(heard, name), priority)
    behind, low, high = (scene.add_child(Node(), z) for z in (-1, 0, 1))
    raised = behind.add_child(Node())
    raised.global_z_order = 1
    for name, node in zip("hfdcg", (behind, low, high, raised, scene), strict=True):
        node.add_listener(hearing(heard, name))
    high.add_listener(hearing(heard, "e"))
    director.events.emit("ping")
    assert "".join(heard) == "abcdefghij"
    low.z_order = 2
    heard.clear()
    director.events.emit("ping")
    assert "".join(heard) == "abcfdeghij"


def test_an_event_carries_its_data_and_can_be_stopped(director, scene):
    heard = []
    scene.add_listener(
        CustomListener("ping", lambda e: (heard.append((e.data, e.target)), e.stop_propagation()))
    )
    director.events.add_listener(hearing(heard, "late"))
    assert director.events.emit("ping", 5).stopped
    assert heard == [(5, scene)]


def test_changes_during_a_dispatch(director, scene):
    heard = []

    def first(event):
        once.remove()
        doomed.remove()
        scene.add_listener(hearing(heard, "new"))
        director.events.emit("ping")

    once = scene.add_listener(CustomListener("ping", first))
    doomed = scene.add_listener(hearing(heard, "doomed"))
    director.events.emit("ping")
    assert heard == []
    director.events.emit("ping")
    assert heard == ["new"]


def test_misuse_is_refused(director, scene):
    listener = scene.add_listener(KeyListener())
    with pytest.raises(NodeError, match="added already"):
        director.events.add_listener(listener)
    with pytest.raises(ValueError, match="priority 0"):
        director.events.add_listener(KeyListener(), 0)
    with pytest.raises(TypeError, match="expected a listener"):
        scene.add_listener(print)


def test_a_covered_scene_is_deaf_and_cleanup_removes_its_listeners(director, scene):
    heard = []
    scene.add_listener(hearing(heard, "node"))
    director.events.add_listener(hearing(heard, "fixed"))
    director.push_scene(Scene())
    director.tick(0)
    director.events.emit("ping")
    director.remove_scene(scene)
    director.tick(0)
    director.push_scene(scene)
    director.tick(0)
    director.events.emit("ping")
    assert heard == ["fixed", "fixed"]


def test_only_claimants_follow_a_touch_and_swallowing_needs_a_claim(director, scene):
    heard = []
    scene.add_listener(touches(heard, "a", claims=False, swallow=True))
    scene.add_listener(touches(heard, "b"))
    scene.add_listener(touches(heard, "c", swallow=True))
    scene.add_listener(touches(heard, "d"))
    scene.add_listener(MouseListener(lambda event: heard.append(event.button.name)))
    director.input.press_button((1, 1))
    director.input.move_mouse((2, 2))
    director.input.release_button((2, 2))
    director.input.press_button((1, 1), MouseButton.RIGHT)
    director.tick(0)
    assert ", ".join(heard) == (
        "a begin, b begin, c begin, LEFT, b move, c move, b end, c end, RIGHT"
    )


def test_a_held_key_does_not_repeat(director, scene):
    heard = keys_of(scene)
    director.input.press_key(Key.A)
    director.input.press_key(Key.A)
    director.tick(0)
    assert (heard, director.input.is_key_down(Key.A)) == (["+A"], True)
    director.input.release_all()
    director.tick(0)
    assert (heard, director.input.is_key_down(Key.A)) == (["+A", "-A"], False)


@pytest.mark.parametrize("transition", [None, Fade(1)])
def test_a_key_released_under_another_scene_is_released_before_the_next_update(
    director, scene, transition
):
    below, cover = keys_of(scene), Scene()
    above = keys_of(cover)
    director.input.press_key(Key.LEFT)
    director.push_scene(cover, transition)
    director.tick(0)
    director.input.release_key(Key.LEFT)
    director.tick(1)
    director.pop_scene(transition)
    director.tick(0)
    assert below == ["+LEFT"]
    scene.on_update = lambda dt: below.append("update")
    director.tick(0.1)
    assert (below, above) == (["+LEFT", "-LEFT", "update"], [])


def test_a_key_held_all_the_while_is_released_once_when_it_really_is(director, scene):
    heard = keys_of(scene)
    director.input.press_key(Key.A)
    for step in lambda: director.push_scene(Scene()), director.pop_scene, lambda: None:
        step()
        director.tick(0)
    assert heard == ["+A"]
    director.input.release_key(Key.A)
    director.tick(0)
    director.tick(0)
    assert heard == ["+A", "-A"]


def test_input_during_a_transition_is_dropped_with_its_release(director, scene):
    new = Scene()
    heard = keys_of(new)
    new.add_listener(touches(heard, "t"))
    director.replace_scene(new, Fade(1))
    director.tick(0)
    director.input.press_key(Key.A)
    director.input.press_button((1, 1))
    director.tick(1)
    assert director.input.is_key_down(Key.A)
    director.input.release_all()
    director.tick(0)
    assert heard == []


def test_a_touch_that_ends_under_another_scene_is_cancelled(director, scene):
    heard = []
    scene.add_listener(touches(heard, "t"))
    scene.add_listener(TouchListener(lambda e: True, on_end=lambda e: heard.append("only end")))
    scene.add_listener(MouseListener(on_release=lambda e: heard.append("button up")))
    director.input.press_button((1, 1))
    director.push_scene(Scene())
    director.tick(0)
    director.input.release_button((1, 1))
    director.pop_scene()
    director.tick(0)
    director.tick(0)
    assert heard == ["t begin", "t cancel", "only end", "button up"]
