import gc
import subprocess
import sys
import weakref

import pytest

from lunarcade import CustomListener, Director, DirectorError, DirectorEvent, Node, NodeError, Scene
from lunarcade.transitions import Fade
from support.log import names


def fail(message="boom"):
    raise RuntimeError(message)


def running(director):
    """Run a scene that records its updates, and return it with that list."""
    scene, dts = Scene(), []
    scene.on_update = dts.append
    director.push_scene(scene)
    director.tick(0)
    return scene, dts


def test_importing_the_engine_loads_neither_arcade_nor_lupa():
    code = "import sys, lunarcade; print({'arcade', 'pyglet', 'lupa'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_owner_of_a_scene_is_the_director():
    calls = []

    class Engine:
        def retain_script_object(self, owner, target):
            calls.append((owner, target))

        release_script_object = retain_script_object

    director, scene = Director(script_engine=Engine()), Scene()
    scene.add_child(Node())
    director.run_with_scene(scene)
    director.end()
    director.tick(0)
    assert calls == [(director, scene)] * 2


def test_a_call_from_an_update_switches_in_the_same_frame(director, log):
    (first,) = log.stack(director, "A")
    first.on_update = lambda dt: director.replace_scene(log.scene("B"))
    director.tick(0)
    assert director.running_scene.name == "B"


def test_a_frame_emits_its_events_in_order(director, log):
    (first,) = log.stack(director, "A")
    for event in DirectorEvent:
        director.events.add_listener(CustomListener(event, lambda e: log.append(e.name[9:])))
    first.on_update = lambda dt: log.append("update")
    director.push_scene(log.scene("B"))
    director.tick(0)
    assert log.take() == (
        "B retain, before_update, update, after_update, before_draw, before_set_next_scene, "
        "A xstart, A exit, B enter, B finish, after_set_next_scene, after_visit, after_draw"
    )
    director.pause()
    director.pop_scene(Fade(1))
    director.tick(0)
    assert log.take() == (
        "before_draw, before_set_next_scene, B xstart, A enter, after_visit, after_draw"
    )
    director.end()
    director.tick(0)
    assert log.take().endswith(
        "after_set_next_scene, A xstart, A exit, A cleanup, A release, reset"
    )


@pytest.mark.parametrize("transition", [None, Fade(1)])
def test_inside_on_enter_the_running_scene_is_the_entering_one(director, log, transition):
    log.stack(director, "A")
    seen = []
    scene = log.scene("B", enter=lambda: seen.append(director.running_scene))
    director.replace_scene(scene, transition)
    director.tick(0)
    assert seen == [scene]


def test_the_transition_is_that_of_the_last_call_that_changed_the_top(director, log):
    bottom, _ = log.stack(director, "RA")
    director.push_scene(log.scene("B"), Fade(5))
    director.push_scene(log.scene("C"), Fade(1))
    director.remove_scene(bottom)
    director.pop_to_scene_stack_level(9)
    director.tick(0)
    assert director.in_transition
    director.tick(1)
    assert not director.in_transition
    director.pop_scene(Fade(1))
    director.pop_scene()
    director.tick(0)
    assert not director.in_transition


def test_a_transition_with_no_switch_is_not_kept_for_later(director, log):
    log.stack(director, "A")
    director.push_scene(log.scene("B"))
    director.pop_scene(Fade(1))
    director.tick(0)
    assert not director.in_transition


def test_the_first_scene_can_fade_in(director, log):
    director.run_with_scene(log.scene("A"), Fade(0.5))
    for _ in range(30):
        director.tick(1 / 60)
    assert log.take() == "A retain, A enter"
    director.tick(1 / 60)
    assert log.take() == "A finish"


def test_both_scenes_update_during_a_transition_which_ignores_the_time_scale(director):
    (_, old), new = running(director), Scene()
    new.on_update = old.append
    director.time_scale = 0.5
    director.replace_scene(new, Fade(1))
    director.tick(0)
    director.tick(1)
    assert old == [0, 0.5, 0.5]
    assert not director.in_transition


@pytest.mark.parametrize("bad", [None, "title", Node(), Scene])
def test_an_invalid_call_changes_nothing(director, log, bad):
    log.stack(director, "A")
    for call in director.push_scene, director.replace_scene, director.remove_scene:
        with pytest.raises(DirectorError):
            call(bad)
    with pytest.raises(DirectorError, match="expected a transition"):
        director.replace_scene(log.scene("B"), transition=0.5)
    director.tick(0)
    assert (names(director), log.take()) == ("A", "")


def test_a_scene_belongs_to_one_place_at_a_time(director, log):
    (scene,) = log.stack(director, "A")
    with pytest.raises(DirectorError, match="another Director"):
        Director().push_scene(scene)
    with pytest.raises(NodeError, match="belongs to the Director"):
        Node().add_child(scene)
    with pytest.raises(DirectorError, match="is a child of"):
        director.push_scene(Node().add_child(Scene()))


def test_a_scene_can_be_removed_from_the_middle(director, log):
    _, middle, _ = log.stack(director, "RMA")
    director.remove_scene(middle)
    director.tick(0)
    assert (names(director), log.take()) == ("RA", "M cleanup, M release")


def test_a_scene_that_rejoins_before_its_cleanup_continues_its_stay(director, log):
    _, lower, upper, _ = log.stack(director, "RLUA")
    upper.reactions["cleanup"] = lambda: director.push_scene(lower)
    director.pop_to_root_scene()
    director.tick(0)
    director.tick(0)
    assert names(director) == "RL"
    assert [entry for entry in log if entry[0] == "L"] == ["L enter", "L finish"]


def test_a_scene_cannot_be_pushed_during_its_cleanup_but_can_afterwards(director, log):
    _, scene = log.stack(director, "RA")
    scene.reactions["cleanup"] = lambda: director.push_scene(scene)
    director.pop_scene()
    with pytest.raises(DirectorError, match="being cleaned up"):
        director.tick(0)
    log.clear()
    director.push_scene(scene)
    director.pop_scene()
    director.tick(0)
    assert log.take() == "A retain, A cleanup, A release"


def test_a_hook_that_raises_does_not_stop_the_switch(director, log):
    (old,) = log.stack(director, "A")
    old.reactions.update(xstart=lambda: fail("first"), cleanup=lambda: fail("second"))
    director.replace_scene(log.scene("B"))
    with pytest.raises(RuntimeError, match="first") as caught:
        director.tick(0)
    assert log.take() == "B retain, A xstart, A exit, A cleanup, A release, B enter, B finish"
    assert caught.value.__notes__ == ["followed by RuntimeError: second"]
    director.tick(0)


def test_end_cannot_be_withdrawn_and_works_with_animation_stopped(director, log):
    log.stack(director, "A")
    director.stop_animation()
    director.pop_to_scene_stack_level(0)
    director.push_scene(log.scene("B"))
    director.tick(0)
    assert director.ended
    assert log.take() == "B retain, A xstart, A exit, B cleanup, B release, A cleanup, A release"
    director.end()
    director.tick(0)
    with pytest.raises(DirectorError, match="has ended"):
        director.push_scene(Scene())


def test_stack_calls_are_refused_during_shutdown(director, log):
    _, top = log.stack(director, "RA")
    top.reactions["exit"] = director.pop_scene
    director.end()
    with pytest.raises(DirectorError, match="shutting down"):
        director.tick(0)
    assert director.ended
    assert log[-1] == "R release"


def test_tick_cannot_be_nested(director):
    scene, _ = running(director)
    scene.on_update = director.tick
    with pytest.raises(DirectorError, match="inside a frame"):
        director.tick(0)


def test_pause_stops_time_and_the_frame_after_resume_is_empty(director):
    _, dts = running(director)
    director.pause()
    director.tick(1)
    director.resume()
    director.tick(2)
    director.resume()
    director.tick(3)
    director.tick(-1)
    assert dts == [0, 3, 0]


def test_stopped_animation_skips_updates_and_switches(director):
    scene, dts = running(director)
    director.stop_animation()
    director.push_scene(Scene())
    director.tick(1)
    assert (director.running_scene, dts) == (scene, [])
    director.start_animation()
    director.tick(1)
    assert dts == [0]
    assert director.running_scene is not scene


def test_a_scenes_time_scale_multiplies_the_directors(director):
    scene, dts = running(director)
    director.time_scale, scene.time_scale = 2, 3
    director.tick(1)
    scene.time_scale = 0
    director.tick(1)
    assert dts == [6, 0]
    with pytest.raises(ValueError, match="time scale"):
        scene.time_scale = float("nan")


def test_restart_ends_every_stay_and_waits_for_a_scene(director, log):
    log.stack(director, "RA")
    director.scheduler.schedule(lambda dt: log.append("timer"), 5)
    director.events.add_listener(CustomListener(DirectorEvent.RESET, lambda e: log.append("reset")))
    director.restart()
    director.tick(0)
    assert log.take() == "A xstart, A exit, A cleanup, A release, R cleanup, R release, reset"
    director.tick(10)
    assert (director.ended, director.running_scene) == (False, None)
    director.run_with_scene(log.scene("B"))
    director.end()
    director.tick(0)
    assert log.take() == "B retain, B cleanup, B release"


def test_the_notification_node_runs_across_switches(director, log):
    log.stack(director, "A")
    node = director.notification_node = log.node("N")
    assert log.take() == "N retain, N enter, N finish"
    fired = []
    node.schedule(fired.append, 1)
    director.replace_scene(Scene())
    director.tick(0)
    director.tick(1)
    assert fired == [1]
    director.end()
    director.tick(0)
    assert log[-4:] == ["N xstart", "N exit", "N cleanup", "N release"]


def test_a_released_scene_can_be_collected(director):
    scene, _ = running(director)
    scene.add_child(Node()).schedule(lambda dt, keep=scene: None)
    scene.add_listener(CustomListener("x", lambda event, keep=scene: None))
    gone = weakref.ref(scene)
    del scene
    director.replace_scene(Scene())
    director.tick(0)
    gc.collect()
    assert gone() is None
