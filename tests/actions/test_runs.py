import math

import pytest

from lunarcade import AssetError, Node, Scene, Sprite, easing
from lunarcade import actions as a
from lunarcade.actions import ActionError
from lunarcade.actions.format_1 import Format1
from support.actions import Playing

RIGHT = a.MoveBy(1, (100, 0))


def test_one_second_in_quarters_takes_five_ticks_and_ends_exactly():
    playing = Playing(a.MoveTo(1, (0.3, 0)), x=0.1)
    assert (playing.node.x, playing.run.done) == (0.1, False)
    playing.after(0.25, 0.25, 0.25)
    assert (playing.run.elapsed, playing.run.done) == (0.75, False)
    assert playing.after(0.25).x == 0.3
    assert (playing.run.done, playing.node.running_actions) == (True, ())


def test_a_duration_of_zero_completes_on_the_first_tick():
    playing = Playing(a.ScaleTo(0, 3))
    assert (playing.node.scale, playing.run.done) == (3, True)


def test_a_start_is_captured_by_run_action_but_in_a_sequence_when_its_turn_comes(director, scene):
    plain, stepped = scene.add_child(Node()), scene.add_child(Node())
    plain.run_action(a.ScaleBy(1, 2))
    stepped.run_action(a.Sequence(a.ScaleBy(1, 2)))
    plain.scale = stepped.scale = 10
    director.tick(0)
    director.tick(1)
    assert (plain.scale, stepped.scale) == (2, 20)


def test_moves_add_up_and_of_other_writers_the_last_wins():
    playing = Playing(a.MoveTo(1, (100, 0)) | a.ScaleTo(1, 3))
    playing.node.run_action(a.JumpBy(1, (0, 50), 10) | a.ScaleTo(1, 9))
    playing.after(0, 0.5).x += 7
    assert playing.node.scale == 5
    assert playing.after(0.5).position == pytest.approx((107, 50))
    assert playing.node.scale == 9


def test_one_action_runs_on_many_nodes_at_their_own_times(director, scene):
    action, nodes = RIGHT + RIGHT.clone(), [scene.add_child(Node()) for _ in range(3)]
    for node in nodes:
        node.run_action(action)
        director.tick(0.5)
    assert [node.x for node in nodes] == [100, 50, 0]


def test_callbacks_go_by_node_and_come_before_updates(director, scene):
    order, first, second = [], scene.add_child(Node()), scene.add_child(Node())
    for node, name in (second, "a"), (first, "c"), (second, "b"):
        node.run_action(RIGHT + a.CallFunc(lambda name=name: order.append(name)))
    director.tick(0)
    scene.on_update = lambda dt: order.append("d")
    director.tick(1)
    assert "".join(order) == "abcd"


def test_an_action_started_by_a_callback_has_its_first_tick_in_that_pass():
    playing = Playing(a.DelayTime(1) + a.CallFuncN(lambda node: node.run_action(RIGHT)))
    assert playing.after(1, 0.5).x == 50


def test_an_action_that_restarts_itself_at_once_cannot_hang_a_frame():
    calls = []
    again = a.CallFuncN(lambda node: (calls.append(1), node.run_action(again)))
    Playing(again)
    assert 1 < len(calls) < 100


def test_repeat_forever_catches_up_unless_its_cycle_is_shorter_than_a_frame():
    for cycle, expected in (0.1, 10), (0.001, 1), (0, 2):
        calls = []
        Playing((a.DelayTime(cycle) + a.CallFunc(lambda c=calls: c.append(1))).forever()).after(1)
        assert len(calls) == expected


def test_stopping_from_a_callback_skips_the_rest():
    playing = Playing(RIGHT + a.CallFuncN(Node.stop_actions) + RIGHT)
    assert playing.after(5).x == 100
    playing = Playing(a.RemoveSelf() + RIGHT)
    assert (playing.after(5).x, playing.node.parent) == (0, None)


def test_a_stopped_blink_restores_nothing():
    playing = Playing(a.Blink(1, 1))
    playing.run.stop()
    playing.run.stop()
    assert not playing.after(5).visible


def test_tags_pause_and_speed():
    playing = Playing(a.MoveBy(10, (1000, 0)))
    node, run = playing.node, playing.run
    node.run_action(a.RotateBy(10, 10), tag=7)
    node.stop_actions(tag=7)
    assert node.running_actions == (run,)
    for holder in run, node:
        holder.pause()
        playing.after(1)
        holder.resume()
    run.speed, playing.scene.time_scale, playing.director.time_scale = 2, 0.5, 3
    assert playing.after(1).x == pytest.approx(300)


def test_actions_wait_for_their_scene_and_end_with_it(director, scene):
    node = Node()
    run = node.run_action(RIGHT.forever())
    director.tick(1)
    scene.add_child(node)
    director.tick(1)
    director.push_scene(Scene())
    director.tick(0.25)
    director.pop_scene()
    director.tick(9)
    director.replace_scene(Scene())
    director.tick(0.25)
    assert (node.x, run.done) == (50, True)


def test_a_failing_callback_is_raised_after_the_frame_and_the_action_goes_on():
    playing = Playing(RIGHT + a.CallFunc(lambda: 1 / 0) + RIGHT)
    with pytest.raises(ZeroDivisionError):
        playing.after(1.5)
    assert playing.node.x == 150


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: a.MoveTo(1, (0, 0)).reverse(), ActionError, "MoveTo cannot be reversed"),
        (lambda: a.ScaleBy(1, 0).reverse(), ActionError, "ScaleBy of 0"),
        (lambda: RIGHT | RIGHT.forever(), ActionError, "never ends"),
        (lambda: a.Hide().repeated(10**9), ActionError, "times in a frame"),
        (lambda: a.MoveBy(-1, (0, 0)), ValueError, "duration"),
        (lambda: a.DelayTime(math.nan), ValueError, "duration"),
        (lambda: a.MoveBy((1, 2), 1), TypeError, "duration in seconds first"),
        (lambda: a.MoveBy(1, 5), TypeError, "needs 2 numbers"),
        (lambda: a.Sequence(RIGHT, print), TypeError, "made of actions"),
        (lambda: RIGHT.eased(easing.elastic_in), TypeError, r"call easing.elastic_in\(...\)"),
        (lambda: Node().run_action(RIGHT + a.FlipX()), ActionError, "needs a sprite"),
        (
            lambda: Sprite().run_action(RIGHT + a.Animate(a.Animation(["no.png"], 1))),
            AssetError,
            "no.png",
        ),
        (lambda: a.CallFunc(lambda node: 0), TypeError, r"is called with \(\)"),
        (lambda: Node().run_action(a.Hide), TypeError, "expected an action"),
        (lambda: Node().run_action(a.ProgressTo(1, 5)), ActionError, "needs a progress timer"),
    ],
)
def test_misuse_is_explained(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_an_action_played_in_python_goes_on_beside_a_tween():
    assert Playing(a.JumpBy(1, (100, 0), 5) | a.RotateBy(1, 9)).after(0.25, 0.25).x == 50


def test_within_one_run_the_later_writer_wins_every_time():
    for _ in range(3):
        playing = Playing(a.ScaleTo(1, 5) | a.ScaleTo(1, 0))
        assert playing.after(0.5).scale == 0.5
        playing.after(1)


@pytest.mark.parametrize("dt", [1 / 60, 0.3, 2])
def test_a_tween_that_joins_others_starts_from_where_they_are_at_that_moment(dt):
    playing = Playing(RIGHT | a.DelayTime(0.5) + a.MoveTo(0.5, (0, 0)))
    assert playing.after(*[dt] * 70).x == pytest.approx(50)


def in_python(action):
    return action.eased(lambda t: t)


@pytest.mark.parametrize("second", [a.Sequence, in_python])
@pytest.mark.parametrize(
    "first", [a.Sequence, in_python, lambda action: a.Sequence(a.Speed(action, 1))]
)
@pytest.mark.parametrize("in_one_run", [False, True])
def test_the_later_writer_wins_wherever_each_is_played(first, second, in_one_run):
    early, late = first(a.ScaleTo(1, 5) | a.FadeOut(1)), second(a.ScaleTo(2, 1))
    playing = Playing(early | late if in_one_run else a.Sequence())
    if not in_one_run:
        playing.node.run_action(early)
        playing.node.run_action(late)
    node = playing.after(0, 0.5)
    assert (node.scale, node.opacity) == (1, 0.5)
    assert (playing.after(0.5).scale, node.opacity) == (1, 0)


def test_a_later_tween_wins_over_an_attribute_and_on_another_node():
    playing = Playing(a.ActionTween(1, "opacity", 1, 0))
    other = playing.scene.add_child(Node())
    other.run_action(in_python(a.TargetedAction(playing.node, a.ScaleTo(1, 9))))
    later = playing.node.run_action(a.FadeTo(1, 1) | a.ScaleTo(1, 1))
    assert (playing.after(0, 0.5).opacity, playing.node.scale) == (1, 1)
    later.stop()
    assert (playing.after(0).opacity, playing.node.scale) == (0.5, 5)


@pytest.mark.parametrize("second", [a.Sequence, in_python])
@pytest.mark.parametrize("first", [a.Sequence, in_python])
def test_the_later_writer_also_wins_in_the_frame_of_an_earlier_ones_callback(first, second):
    playing, values = Playing((first(a.ScaleTo(0.5, 5)) + a.CallFunc(lambda: 0)).forever()), []
    playing.node.run_action(second(a.ScaleTo(9, 1)))
    playing.node.run_action(a.ActionFloat(9, 0, 1, values.append))
    assert [playing.after(0.3).scale for _ in range(6)] == pytest.approx([1] * 6)
    assert len(values) == 6


@pytest.mark.parametrize("count", [3, 30])
def test_runs_are_stopped_by_the_tag_that_they_have_now(count):
    node = Node()
    runs = [node.run_action(RIGHT, tag=number % 3) for number in range(count)]
    node.stop_actions(0)
    runs[-1].tag = 1
    node.stop_actions(7)
    runs[1].tag = 2
    late = node.run_action(RIGHT, tag=1)
    late.tag = 5
    node.stop_actions(1)
    assert node.running_actions == (runs[1], *runs[2:-1:3], late)


def test_a_replay_in_format_1_shows_what_was_recorded():
    playing = Playing(a.Sequence())
    playing.director._services[Format1] = Format1()
    node, seen = playing.node, []
    actions = [
        a.DelayTime(0.5) + a.CallFunc(lambda: seen.append(node.y)),
        a.JumpBy(1, (0, 0), 10),
        RIGHT.eased(easing.EXPONENTIAL_IN),
        in_python(a.ScaleTo(9, 10)),
        a.ScaleTo(9, 1),
    ]
    playing.scene.schedule_once(lambda dt: [node.run_action(each) for each in actions])
    playing.after(0, 0, 0, 0.5, 0.5)
    assert (seen, node.x, node.scale) == ([0], pytest.approx(99.9), pytest.approx(2))


def test_a_refused_action_leaves_the_others_as_they_are():
    playing = Playing(RIGHT)
    with pytest.raises(ActionError):
        playing.node.run_action((RIGHT + RIGHT) | a.ScaleTo(1, 9) + a.ProgressTo(1, 5))
    playing.node.run_action(a.RotateBy(1, 10))
    node = playing.after(0, 9)
    assert (node.x, node.scale, node.rotation, node.running_actions) == (100, 1, 10, ())


def test_a_plain_scene_can_be_given_an_update_while_it_runs():
    playing, seen = Playing(RIGHT), []
    playing.scene.on_update = lambda dt: seen.append(playing.node.x)
    playing.after(0.5)
    assert seen == [50]
