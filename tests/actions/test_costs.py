"""What runs cost, in bytes and in calls of Python functions."""

import gc
import operator
import random
import sys
import tracemalloc
import weakref

import PIL.Image
import pytest

from lunarcade import Image, Node, Sprite, easing
from lunarcade import actions as a
from lunarcade.actions import ActionError, pools

RIGHT = a.MoveBy(1, (100, 0))
FRAMES = [Image(PIL.Image.new("RGB", (size, 1))) for size in (1, 2, 3)]


def calls_in(function, *args):
    calls = []
    sys.setprofile(lambda frame, event, argument: calls.append(None))
    try:
        function(*args)
    finally:
        sys.setprofile(None)
    return len(calls)


def rows_in_use():
    gc.collect()
    pools.load()
    pools.sweep()
    return pools.runs.size - len(pools.free), pools.steps.used, pools.tweens.used, pools.extras.used


def there_and_back():
    there = a.MoveBy(0.7, (10, 5)).eased(easing.SINE_IN_OUT)
    return (there + there.reverse()).forever()


@pytest.mark.parametrize(
    "make",
    [
        there_and_back,
        lambda: a.MoveTo(1, (5, 5)) + a.RemoveSelf(),
        lambda: a.Animate(a.Animation(FRAMES * 10, 0.1)).forever(),
        lambda: a.JumpBy(1, (5, 5), 5).eased(easing.elastic_out()),
    ],
)
def test_a_run_takes_under_a_kilobyte(director, scene, make):
    nodes = [scene.add_child(Sprite()) for _ in range(2000)]
    rows_in_use()
    tracemalloc.start()  # NumPy reports to it too
    try:
        for pool in pools.runs, pools.steps, pools.tweens, pools.extras:
            pool.resize(pool.size)
        before = tracemalloc.get_traced_memory()[0]
        for node in nodes:
            node.run_action(make())
        director.tick(0)
        gc.collect()  # this empties Python's own lists of spare tuples
        assert (tracemalloc.get_traced_memory()[0] - before) / len(nodes) < 1000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "action",
    [
        (RIGHT | a.RotateBy(1, 9) | a.TintBy(1, (-9, 0, 0))).eased(easing.SINE_IN)
        + a.FadeOut(0.3).repeated(2)
        + (a.ScaleTo(1, 2) | RIGHT.reverse()),
        a.JumpBy(1, (5, 0), 9) + a.BezierTo(1, (0, 1), (2, 3), (4, 5)) | a.Blink(1, 3),
        a.Animate(a.Animation(FRAMES, 0.3, units=[1, 2, 1])),
        a.Animate(a.Animation(FRAMES, 0.3, restore=True)),
        a.Animate(a.Animation(FRAMES, 0.3, loops=99, restore=True)) + RIGHT,
    ],
)
def test_tweens_need_no_python_even_as_they_start_end_and_repeat(director, scene, action):
    def calls_with(count):
        while len(scene.children) < count:
            scene.add_child(Sprite()).run_action(action.forever())
        director.tick(0)
        return calls_in(lambda: [director.tick(0.4) for _ in range(9)])

    few = calls_with(2)
    assert calls_with(1000) < 2 * few


def test_a_games_own_sprites_change_frames_without_python(director, scene):
    class Walker(Sprite):
        pass

    frames = [Image(PIL.Image.new("RGBA", (side, side))) for side in (1, 2, 3)]
    walk, counts = a.Animate(a.Animation(frames, 1)).forever(), []
    for more in 1, 200:
        for _ in range(more):
            walker = scene.add_child(Walker())
            walker.run_action(walk)
        director.tick(0)
        counts.append(calls_in(director.tick, 1))
        assert walker.image is frames[1]
    assert counts[1] < counts[0] + 50


def fold(join):
    def job(node, count):
        path = a.MoveBy(0, (1, 0))
        for _ in range(count):
            path = join(path, a.MoveBy(0, (1, 0)))
        node.run_action(path)
        node.director.tick(0)
        assert node.x == count + 1

    return job


def start_and_stop(node, count):
    runs = [node.run_action(RIGHT) for _ in range(count)]
    assert node.running_actions == tuple(runs)
    for run in runs[::-2]:
        run.stop()
    node.director.tick(0)
    node.director.tick(1)
    assert (node.x, node.running_actions) == (50 * count, ())


def stop_by_tags(node, count):
    for tag in range(count):
        node.run_action(RIGHT).tag = tag
        node.stop_actions(-1)
    for tag in range(count):
        node.stop_actions(tag)
    assert node.running_actions == ()


@pytest.mark.parametrize("job", [fold(operator.add), fold(a.Spawn), start_and_stop, stop_by_tags])
def test_the_work_grows_no_faster_than_the_job(scene, job):
    few, many = (calls_in(job, scene.add_child(Node()), count) for count in (100, 1000))
    assert many < 12 * few


def test_an_action_that_doubles_again_and_again_is_refused():
    action = RIGHT
    with pytest.raises(ActionError, match="1,000,000 others"):
        for _ in range(50):
            action += action


def test_a_dropped_node_takes_its_actions_with_it():
    in_use, node = rows_in_use(), Sprite()
    node.run_action(RIGHT.forever())
    node.run_action(a.Animate(a.Animation([frame := Image(PIL.Image.new("RGB", (1, 1)))], 1)))
    gone = weakref.ref(node), weakref.ref(frame)
    del node, frame
    assert rows_in_use() == in_use
    gc.collect()
    assert [each() for each in gone] == [None, None]


def test_runs_that_never_tick_do_not_pile_up():
    node, steps = Node(), rows_in_use()[1]
    for _ in range(5000):
        node.run_action(RIGHT).stop()
    assert pools.steps.used + len(pools.steps.pending) < 2 * steps + 3 * pools.runs.size + 2000


def test_runs_go_on_unharmed_while_others_come_and_go_from_callbacks(director, scene):
    chance, calls, busy = random.Random(1), [], scene.add_child(Node())
    hop = a.JumpBy(0.1, (1, 0), 3).eased(easing.power_in(2))
    action = (hop + a.CallFunc(lambda: calls.append(1)) + a.TintBy(0.1, (-1, 0, 0))).repeated(5)

    def churn():
        for _ in range(chance.randrange(150)):
            busy.run_action(action).stop()

    scene.add_child(Node()).run_action(a.CallFunc(churn).forever())
    nodes = []
    for _ in range(30):
        nodes.append(scene.add_child(Node()))
        nodes[-1].run_action(action)
        director.tick(0.07)
    director.tick(9)
    assert {(*node.position, *node.color) for node in nodes} == {(5, 0, 250, 255, 255)}
    assert len(calls) == 5 * len(nodes)
