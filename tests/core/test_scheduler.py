import pytest

from lunarcade import Node, Scene


def test_a_timer_is_armed_by_its_first_tick_then_catches_up(director, scene):
    fired = []
    scene.schedule(fired.append, 1)
    director.tick(9)
    assert fired == []
    director.tick(2.5)
    assert fired == [1, 1]
    director.tick(0.5)
    assert fired == [1, 1, 1]


def test_delay_and_times(director, scene):
    fired = []
    timer = scene.schedule(fired.append, 1, delay=3, times=3)
    for dt in 0, 2.9, 100:
        director.tick(dt)
    assert (fired, timer.done) == ([3, 1, 1], True)


def test_sixty_frames_make_a_second(director, scene):
    fired = []
    scene.schedule_once(fired.append, 1)
    for _ in range(61):
        director.tick(1 / 60)
    assert fired == [1]


def test_a_tiny_interval_cannot_hang_a_frame(director, scene):
    fired = []
    scene.schedule(fired.append, 1e-30)
    director.tick(0)
    director.tick(1)
    assert len(fired) == 10_000


def test_updates_run_first_then_timers_by_node_then_free_timers_newest_first(director, scene):
    order, other = [], scene.add_child(Node())
    for owner, name in (director.scheduler, "f"), (director.scheduler, "e"), (scene, "b"):
        owner.schedule(lambda dt, name=name: order.append(name))
    other.schedule(lambda dt: order.append("d"))
    scene.schedule(lambda dt: order.append("c"))
    director.tick(0)
    scene.on_update = lambda dt: order.append("a")
    director.tick(0)
    assert "".join(order) == "abcdef"


def test_cancelling_holds_at_once_even_while_catching_up(director, scene):
    fired = []
    first = scene.schedule(lambda dt: (fired.append(dt), first.cancel(), second.cancel()), 1)
    second = scene.schedule(fired.append, 2)
    director.tick(0)
    director.tick(10)
    assert fired == [1]


def test_timers_pause_under_another_scene_and_end_with_their_own(director, scene):
    fired = []
    timer = scene.add_child(Node()).schedule(fired.append, 2)
    director.tick(0)
    director.push_scene(Scene())
    director.tick(1)
    director.pop_scene()
    director.tick(50)
    director.tick(0.9)
    assert fired == []
    director.replace_scene(Scene())
    director.tick(0.1)
    assert (fired, timer.done) == ([2], True)


def test_pause_holds_one_node_until_it_next_enters(director, scene):
    seen = []

    class Counter(Node):
        def on_update(self, dt):
            seen.append(self.name)

    parent = scene.add_child(Counter(name="parent"))
    parent.add_child(Counter(name="child"))
    parent.pause()
    director.tick(0)
    assert seen == ["child"]
    parent.remove_from_parent(cleanup=False)
    scene.add_child(parent)
    director.tick(0)
    assert seen == ["child", "parent", "child"]


def test_a_failing_timer_does_not_skip_the_others(director, scene):
    fired = []
    scene.schedule(lambda dt: 1 / 0)
    scene.schedule(fired.append)
    director.tick(0)
    with pytest.raises(ZeroDivisionError):
        director.tick(1)
    assert fired == [1]


@pytest.mark.parametrize("interval", [-1, float("nan"), float("inf")])
def test_a_bad_interval_is_refused(scene, interval):
    with pytest.raises(ValueError, match="interval"):
        scene.schedule(print, interval)


def test_a_callback_that_could_not_be_called_is_refused_where_it_is_given(scene):
    async def later(dt): ...

    with pytest.raises(TypeError, match=r"is called with \(dt\), which .*lambda"):
        scene.schedule(lambda: None)
    with pytest.raises(TypeError, match="start_task"):
        scene.schedule(later)
    with pytest.raises(TypeError, match=r"on_update is called with \(self, dt\)"):
        type("Wrong", (Node,), {"on_update": lambda self: None})
