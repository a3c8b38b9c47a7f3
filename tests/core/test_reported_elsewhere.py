"""Faults that users have reported in other engines. Each test's docstring is the report."""

import gc
import weakref

from lunarcade import CustomListener, DirectorEvent, LayerColor, Menu, MenuItem, Scene
from lunarcade.actions import MoveBy
from lunarcade.transitions import Fade, SlideInL
from support.log import names


def with_button(scene, log):
    item = MenuItem(lambda item: log.append(f"{scene.name} clicked"))
    item.content_size = 10, 10
    scene.add_child(Menu(item, position=(0, 0)))
    return scene


def click(director):
    director.input.press_button((0, 0))
    director.input.release_button((0, 0))
    director.tick(0)


def test_pop_takes_a_transition(director, log):
    """https://github.com/cocos2d/cocos2d-x/issues/8222"""
    below, _ = log.stack(director, "RA")
    director.pop_scene(SlideInL(1))
    director.tick(0)
    assert (director.in_transition, director.running_scene) == (True, below)


def test_popping_twice_in_a_frame_leaks_nothing(director, log):
    """https://github.com/cocos2d/cocos2d-x/issues/8284"""
    gone = [weakref.ref(scene) for scene in log.stack(director, "RMA")[1:]]
    director.pop_scene()
    director.pop_scene()
    director.tick(0)
    gc.collect()
    assert (log.count("M cleanup"), log.count("A cleanup")) == (1, 1)
    assert [scene() for scene in gone] == [None, None]


def test_a_push_after_a_replace_does_not_skip_the_cleanup(director, log):
    """https://github.com/cocos2d/cocos2d-x/issues/11508"""
    log.stack(director, "A")
    director.replace_scene(log.scene("B"))
    director.push_scene(log.scene("C"), Fade(1))
    director.tick(0)
    director.tick(1)
    assert (names(director), log.count("A cleanup")) == ("BC", 1)


def test_the_entering_scene_is_the_running_one_with_or_without_a_transition(director, log):
    """https://github.com/axmolengine/axmol/issues/2798"""
    log.stack(director, "A")
    seen = []
    for name, transition in ("B", None), ("C", Fade(1)):
        scene = log.scene(name, enter=lambda: seen.append(director.running_scene.name))
        director.replace_scene(scene, transition)
        director.tick(0)
    assert seen == ["B", "C"]


def test_two_screens_asked_for_in_one_frame_both_appear(director, log):
    """https://github.com/britzl/monarch/issues/43"""
    log.stack(director, "A")
    for scene in log.scene("H"), log.scene("G"):
        scene.overlay = True
        director.push_scene(scene, Fade(1))
    director.tick(0)
    assert [scene.name for scene in director._switcher.shown] == ["A", "H", "G"]


def test_a_popup_reopened_while_it_closes_has_working_buttons(director, log):
    """https://github.com/britzl/monarch/issues/22"""
    log.stack(director, "A")
    popup = with_button(log.scene("P"), log)
    director.push_scene(popup)
    director.tick(0)
    popup.close(transition=Fade(1))
    director.tick(0)
    click(director)
    director.push_scene(popup)
    director.tick(1)
    director.tick(0)
    click(director)
    assert (log.count("P clicked"), log[-1], "P cleanup" in log) == (1, "P clicked", False)


def test_stopping_a_scene_three_times_cleans_it_up_once(director, log):
    """https://github.com/phaserjs/phaser/issues/5826"""
    _, top = log.stack(director, "RA")
    top.close()
    top.close()
    director.tick(0)
    top.close()
    director.tick(0)
    assert (names(director), log.count("A cleanup")) == ("R", 1)


def test_the_widgets_of_a_covered_or_removed_scene_get_no_input(director, log):
    """https://github.com/pythonarcade/arcade/issues/1144"""
    first = with_button(log.scene("A"), log)
    director.run_with_scene(first)
    director.tick(0)
    for step in lambda: director.push_scene(Scene()), first.close:
        step()
        director.tick(0)
        click(director)
    assert "A clicked" not in log


def test_a_time_scale_of_zero_stops_one_scene_while_drawing_and_overlays_go_on(stage):
    """https://github.com/defold/defold/issues/6566"""
    stage.add(LayerColor((255, 0, 0), (10, 10))).run_action(MoveBy(1, (50, 0)))
    stage.scene.time_scale = 0
    for _ in range(2):
        stage.director.tick(1)
    cover = Scene()
    cover.overlay = True
    cover.add_child(LayerColor((0, 0, 255), (10, 10))).run_action(MoveBy(1, (0, 50)))
    stage.director.push_scene(cover)
    for _ in range(3):
        stage.director.tick(1)
    assert (stage.at(5, 5), stage.at(5, 55)) == ((255, 0, 0), (0, 0, 255))


def test_a_level_can_be_loaded_again_from_the_news_that_it_has_gone(director, log):
    """https://github.com/defold/defold/issues/11764"""
    _, level = log.stack(director, "RL")

    def reload(event):
        listener.remove()
        director.push_scene(level)

    listener = director.events.add_listener(
        CustomListener(DirectorEvent.AFTER_SET_NEXT_SCENE, reload)
    )
    director.pop_scene()
    director.tick(0)
    director.tick(0)
    life = [entry[2:] for entry in log if entry[0] == "L"]
    assert life == ["xstart", "exit", "cleanup", "release", "retain", "enter", "finish"]
