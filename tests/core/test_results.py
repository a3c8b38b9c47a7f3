"""Overlays, and what a scene closes with."""

import pytest

from lunarcade import Key, KeyListener, Menu, MenuItem, Scene
from lunarcade.actions import MoveBy
from lunarcade.transitions import Fade
from support.log import names


@pytest.fixture
def asker(scene, log):
    scene.on_result = lambda result: log.append(f"result {result}")
    return scene


def push(director, scene):
    director.push_scene(scene)
    director.tick(0)
    return scene


def test_the_scene_below_an_overlay_is_paused_and_deaf(director, log, scene):
    scene.add_listener(KeyListener(lambda event: log.append("key")))
    scene.run_action(MoveBy(1, (1, 1)))
    cover = log.scene("O")
    cover.overlay = True
    push(director, cover)
    log.clear()
    director.input.press_key(Key.A)
    director.tick(1)
    assert (log.take(), scene.position) == ("", (0, 0))


@pytest.mark.parametrize("transition", [None, Fade(1)])
def test_a_result_arrives_once_after_the_pusher_has_resumed(director, log, asker, transition):
    dialog = push(director, log.scene("D"))
    dialog.close("yes", transition)
    for _ in range(3):
        director.tick(1)
    assert log[-1] == "result yes"
    assert log.count("result yes") == log.count("S finish") == log.count("D release") == 1


def test_a_double_click_closes_once(director, log, asker):
    push(director, log.scene("M"))
    dialog = push(director, log.scene("D"))
    item = MenuItem(lambda item: dialog.close())
    item.content_size = 10, 10
    dialog.add_child(Menu(item, position=(0, 0)))
    for _ in range(2):
        director.input.press_button((0, 0))
        director.input.release_button((0, 0))
    director.tick(0)
    dialog.close()
    assert names(director) == "SM"


def test_a_plain_pop_gives_no_result(director, log, asker):
    push(director, Scene())
    director.pop_scene()
    director.tick(0)
    assert log[-1] == "S finish"


def test_a_result_waits_for_its_pusher_and_not_for_the_scene_below(director, log, asker):
    lower, upper = log.scene("L"), log.scene("U")
    lower.on_result = log.append
    director.push_scene(lower)
    push(director, upper).close(1)
    director.tick(0)
    assert log[-1] == "L finish"
    lower.close(2)
    director.tick(0)
    assert log[-2:] == ["result 1", "result 2"]


def test_the_next_page_of_a_dialog_answers_in_its_place(director, log, asker):
    push(director, Scene())
    director.replace_scene(second := Scene())
    director.tick(0)
    second.close([1])
    director.tick(0)
    assert log[-1] == "result [1]"


def test_a_result_goes_nowhere_if_its_pusher_has_left(director, log, asker):
    push(director, Scene()).close("lost")
    director.replace_scene(Scene())
    director.tick(0)
    push(director, asker)
    assert "result lost" not in log


def test_a_result_that_is_not_plain_data_leaves_the_scene_open(director, log, asker):
    with pytest.raises(TypeError, match="the result is"):
        push(director, log.scene("D")).close(print)
    assert names(director) == "SD"
