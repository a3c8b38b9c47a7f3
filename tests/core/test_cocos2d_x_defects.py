"""Sequences of calls that cocos2d-x's Director gets wrong, or right only by luck."""

import pytest

from lunarcade import DirectorError, Key, KeyListener
from lunarcade.transitions import Fade
from support.log import names

A_LEAVES = "A xstart, A exit, A cleanup, A release"


def test_d1_replace_then_push_cleans_up_the_replaced_scene(director, log):
    log.stack(director, "A")
    director.replace_scene(log.scene("B"))
    director.push_scene(log.scene("C"))
    director.tick(0)
    assert names(director) == "BC"
    assert log.take() == f"B retain, C retain, {A_LEAVES}, C enter, C finish"
    director.pop_scene()
    director.tick(0)
    assert log.take() == "C xstart, C exit, C cleanup, C release, B enter, B finish"


def test_d2_pop_then_push_cleans_up_the_popped_scene(director, log):
    log.stack(director, "RA")
    director.pop_scene()
    director.push_scene(log.scene("B"))
    director.tick(0)
    assert names(director) == "RB"
    assert log.take() == f"B retain, {A_LEAVES}, B enter, B finish"


def test_d3_push_then_pop_leaves_the_running_scene_alone(director, log):
    log.stack(director, "A")
    director.push_scene(log.scene("B"))
    director.pop_scene()
    director.tick(0)
    assert log.take() == "B retain, B cleanup, B release"


def test_d4_push_then_replace_does_not_clean_up_the_covered_scene(director, log):
    log.stack(director, "A")
    director.push_scene(log.scene("B"))
    director.replace_scene(log.scene("C"))
    director.tick(0)
    assert names(director) == "AC"
    assert log.take() == (
        "B retain, C retain, B cleanup, B release, A xstart, A exit, C enter, C finish"
    )


def test_d5_two_replaces_clean_up_the_skipped_scene_at_the_switch(director, log):
    log.stack(director, "A")
    director.replace_scene(log.scene("B"))
    director.replace_scene(log.scene("C"))
    assert log.take() == "B retain, C retain"
    director.tick(0)
    assert log.take() == f"B cleanup, B release, {A_LEAVES}, C enter, C finish"


def test_d6_push_then_pop_to_root_exits_the_running_scene_once(director, log):
    log.stack(director, "RA")
    director.push_scene(log.scene("B"))
    director.pop_to_root_scene()
    director.tick(0)
    assert names(director) == "R"
    assert log.take() == f"B retain, B cleanup, B release, {A_LEAVES}, R enter, R finish"


def test_d6_push_then_pop_to_root_leaves_a_lone_scene_alone(director, log):
    log.stack(director, "A")
    director.push_scene(log.scene("B"))
    director.pop_to_root_scene()
    director.tick(0)
    assert log.take() == "B retain, B cleanup, B release"


def test_d7_two_pops_clean_up_the_scene_in_between(director, log):
    log.stack(director, "RMA")
    director.pop_scene()
    director.pop_scene()
    director.tick(0)
    assert log.take() == f"M cleanup, M release, {A_LEAVES}, R enter, R finish"


def test_d7_replace_then_pop_cleans_up_both(director, log):
    log.stack(director, "RA")
    director.replace_scene(log.scene("B"))
    director.pop_scene()
    director.tick(0)
    assert log.take() == f"B retain, B cleanup, B release, {A_LEAVES}, R enter, R finish"


@pytest.mark.parametrize("call", ["push_scene", "replace_scene"])
def test_d8_a_scene_given_after_the_last_pop_keeps_the_game_going(director, log, call):
    log.stack(director, "A")
    director.pop_scene()
    with pytest.raises(DirectorError, match="empty"):
        director.pop_scene()
    with pytest.raises(DirectorError, match="0 or more"):
        director.pop_to_scene_stack_level(-1)
    getattr(director, call)(log.scene("B"))
    director.tick(0)
    assert (names(director), director.ended) == ("B", False)
    assert log.take() == f"B retain, {A_LEAVES}, B enter, B finish"


@pytest.mark.parametrize("hook", ["enter", "finish"])
def test_d9_a_call_while_entering_waits_a_frame(director, log, hook):
    first = log.scene("A", **{hook: lambda: director.replace_scene(log.scene("B"))})
    director.run_with_scene(first)
    director.tick(0)
    assert director.running_scene is first
    assert "A finish" in log.take()
    director.tick(0)
    assert log.take() == f"{A_LEAVES}, B enter, B finish"


@pytest.mark.parametrize("hook", ["xstart", "exit"])
def test_d10_a_push_while_exiting_does_not_redirect_the_switch(director, log, hook):
    (old,) = log.stack(director, "A")
    old.reactions[hook] = lambda: director.push_scene(log.scene("C"))
    director.replace_scene(log.scene("B"))
    director.tick(0)
    assert log.take().endswith("A cleanup, A release, B enter, B finish")
    director.tick(0)
    assert log.take() == "B xstart, B exit, C enter, C finish"


def test_d10_a_replace_while_being_covered_does_not_clean_up_the_covered_scene(director, log):
    (old,) = log.stack(director, "A")
    old.reactions["exit"] = lambda: director.replace_scene(log.scene("C"))
    director.push_scene(log.scene("B"))
    director.tick(0)
    director.tick(0)
    assert names(director) == "AC"
    assert log.take() == (
        "B retain, A xstart, A exit, C retain, B enter, B finish, "
        "B xstart, B exit, B cleanup, B release, C enter, C finish"
    )


def test_d10_a_pop_while_being_popped_cleans_up_the_scene_in_between(director, log):
    *_, top = log.stack(director, "RMA")
    top.reactions["exit"] = director.pop_scene
    director.pop_scene()
    director.tick(0)
    assert log.take() == f"{A_LEAVES}, M enter, M finish"
    director.tick(0)
    assert log.take() == "M xstart, M exit, M cleanup, M release, R enter, R finish"


def fade_from_a_to_b(director, log, below="", **reactions):
    log.stack(director, below + "A")
    director.replace_scene(log.scene("B", **reactions), Fade(1))
    director.tick(0)


def finish_the_fade(director, log):
    log.clear()
    director.tick(0.5)
    assert log.take() == ""
    director.tick(0.5)
    assert log.take() == "A exit, B finish, A cleanup, A release"


def test_d11_a_replace_during_a_transition_waits_for_its_end(director, log):
    fade_from_a_to_b(director, log, enter=lambda: director.replace_scene(log.scene("C")))
    finish_the_fade(director, log)
    director.tick(0)
    assert log.take() == "B xstart, B exit, B cleanup, B release, C enter, C finish"


def test_d11_a_pop_during_a_transition_waits_for_its_end(director, log):
    fade_from_a_to_b(director, log, below="R")
    director.pop_scene()
    finish_the_fade(director, log)
    director.tick(0)
    assert log.take() == "B xstart, B exit, B cleanup, B release, R enter, R finish"


def test_d12_a_push_during_a_transition_waits_and_nothing_replays(director, log):
    fade_from_a_to_b(director, log)
    director.push_scene(log.scene("C"))
    finish_the_fade(director, log)
    director.tick(0)
    assert log.take() == "B xstart, B exit, C enter, C finish"
    director.pop_scene()
    director.tick(0)
    assert log.take().endswith("B enter, B finish")
    assert not director.in_transition


def test_d13_a_second_transition_plays_after_the_first(director, log):
    fade_from_a_to_b(director, log)
    director.replace_scene(log.scene("C"), Fade(1))
    finish_the_fade(director, log)
    director.tick(0)
    assert log.take() == "B xstart, C enter"
    director.tick(1)
    assert log.take() == "B exit, C finish, B cleanup, B release"


@pytest.mark.parametrize("call", ["push_scene", "replace_scene"])
@pytest.mark.parametrize("transition", [None, Fade(1)])
def test_d14_a_call_as_a_transition_finishes_is_not_lost(director, log, call, transition):
    last = log.scene("C")
    fade_from_a_to_b(director, log, finish=lambda: getattr(director, call)(last, transition))
    for _ in range(3):
        director.tick(1)
    assert director.running_scene is last
    assert log.count("C enter") == log.count("C finish") == log.count("A cleanup") == 1


def test_d15_a_scene_cannot_be_on_the_stack_twice(director, log):
    below, top = log.stack(director, "RA")
    for call, scene in ("push_scene", top), ("push_scene", below), ("replace_scene", below):
        with pytest.raises(DirectorError, match="on the stack already"):
            getattr(director, call)(scene)
    director.replace_scene(top, Fade(1))
    director.tick(0)
    assert (names(director), log.take()) == ("RA", "")


def test_d16_end_cleans_up_and_releases_every_scene_once_from_the_top(director, log):
    log.stack(director, "RMA")
    director.end()
    director.tick(0)
    assert log.take() == f"{A_LEAVES}, M cleanup, M release, R cleanup, R release"
    assert (director.ended, director.scene_stack, director.running_scene) == (True, (), None)


def test_d16_end_finishes_a_transition_first(director, log):
    fade_from_a_to_b(director, log)
    log.clear()
    director.end()
    director.tick(0)
    assert log.take() == (
        "A exit, B finish, A cleanup, A release, B xstart, B exit, B cleanup, B release"
    )


def test_d17_calls_before_the_first_frame_see_the_stack(director, log):
    director.run_with_scene(log.scene("B"))
    with pytest.raises(DirectorError, match="already"):
        director.run_with_scene(log.scene("X"))
    director.replace_scene(log.scene("C"))
    assert names(director) == "C"
    director.pop_scene()
    director.tick(0)
    assert director.ended
    assert log.take() == "B retain, C retain, B cleanup, B release, C cleanup, C release"


def test_d18_a_transition_plays_to_its_end_while_paused(director, log):
    fade_from_a_to_b(director, log)
    director.running_scene.add_listener(KeyListener(lambda event: director.resume()))
    director.pause()
    finish_the_fade(director, log)
    director.input.press_key(Key.P)
    director.tick(0)
    assert not director.paused
