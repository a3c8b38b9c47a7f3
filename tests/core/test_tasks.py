import asyncio

import pytest

from lunarcade import (
    DirectorError,
    Key,
    KeyListener,
    LunarcadeError,
    Node,
    Scene,
    ask,
    wait,
    wait_for_event,
)
from lunarcade.actions import MoveBy
from lunarcade.transitions import Fade


def test_a_task_waits_for_time_an_action_an_event_and_another_task(director, log, scene):
    async def helper():
        await wait()
        return "helped"

    async def story():
        log.append("start")
        await wait(1)
        log.append(await scene.run_action(MoveBy(1, (5, 0))))
        log.append(await wait_for_event("bell"))
        log.append(await scene.start_task(helper()))

    task = scene.start_task(story())
    assert log.take() == "start"
    for dt in 9, 0.5, 0.5, 9, 0.9:
        director.tick(dt)
    assert log == []
    director.tick(0.1)
    director.events.emit("bell", "ding")
    director.events.emit("bell", "dong")
    assert (log, scene.x) == ([True, "ding"], 5)
    director.tick(0)
    assert (log[-1], task.done) == ("helped", True)


@pytest.mark.parametrize("dt", [1 / 60, 0.07, 5])
def test_waits_in_a_row_do_not_drift(director, scene, dt):
    async def count():
        for _ in range(50):
            await wait(0.1)

    task, frames = scene.start_task(count()), 0
    director.tick(0)
    while not task.done:
        director.tick(dt)
        frames += 1
    assert 5 - 1e-6 <= frames * dt < 5 + dt


def test_a_task_that_always_waits_for_nothing_runs_once_a_frame(director, log, scene):
    async def spin():
        while True:
            await wait()
            log.append("turn")

    scene.start_task(spin())
    for dt in 0, 9, 0.01:
        director.tick(dt)
    assert log == ["turn"] * 3


def test_ask_then_act_on_the_answer(director, log, scene):
    scene.on_result = log.append

    async def quit_():
        log.append(f"answer {await ask(log.scene('D'), Fade(1))}")
        log.append(f"answer {await ask(log.scene('E'))}")

    scene.start_task(quit_())
    director.tick(0)
    director.tick(1)
    log.clear()
    director.running_scene.close("yes")
    director.tick(0)
    assert log.take().endswith("D release, S enter, S finish, answer yes, E retain")
    director.tick(0)
    director.pop_scene()
    director.tick(0)
    assert log[-1] == "answer None"


def test_a_task_starts_and_pauses_with_its_scene_and_ends_at_its_cleanup(director, log):
    async def story():
        try:
            log.append("start")
            await wait(1)
            log.append("woke")
            await wait_for_event("never")
        finally:
            log.append("finally")

    scene = Scene()
    task = scene.start_task(story())
    director.run_with_scene(scene)
    director.tick(0)
    log.clear()
    director.tick(0)
    director.push_scene(Scene())
    director.tick(0.5)
    director.pop_scene()
    director.tick(9)
    assert [entry for entry in log if " " not in entry] == ["start"]
    director.replace_scene(Scene())
    director.tick(0.5)
    assert [entry for entry in log if " " not in entry] == ["start", "woke", "finally"]
    assert task.done


def test_a_task_may_remove_its_own_node(director, log, scene):
    node = scene.add_child(Node())

    async def story():
        node.remove_from_parent()
        log.append("still here")
        await wait()
        log.append("too late")

    node.start_task(story())
    director.tick(1)
    assert log == ["still here"]


def test_waiting_for_an_action_that_is_stopped_gives_false(director, log, scene):
    node = scene.add_child(Node())

    async def story():
        log.append(await node.run_action(MoveBy(1, (1, 1))))

    scene.start_task(story())
    node.remove_from_parent()
    director.tick(0)
    assert log == [False]


def test_errors_are_raised_at_the_await_and_end_the_task(director, log, scene):
    async def story():
        with pytest.raises(DirectorError):
            await ask(scene)
        with pytest.raises(LunarcadeError, match="asyncio"):
            await asyncio.sleep(0)
        await wait()
        raise KeyError("late")

    task = scene.start_task(story())
    with pytest.raises(KeyError):
        director.tick(0)
    assert task.done
    with pytest.raises(TypeError, match="the call of an async def"):
        scene.start_task(story)


def test_a_task_hears_every_event_that_an_input_handler_sends(director, log, scene):
    async def count():
        while True:
            log.append(await wait_for_event("kill"))

    scene.start_task(count())
    scene.add_listener(KeyListener(lambda event: [director.events.emit("kill", n) for n in (1, 2)]))
    director.input.press_key(Key.A)
    director.tick(0)
    assert log == [1, 2]
