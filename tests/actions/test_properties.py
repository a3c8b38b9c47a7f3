"""What must hold for any action."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lunarcade import actions as a
from lunarcade import easing
from support.actions import Playing

START = {"position": (3, 4), "scale": 2, "color": (128, 128, 128), "opacity": 0.5}

times = st.sampled_from([0, 0.1, 0.25, 0.7, 1])
numbers = st.integers(-50, 50)
points = st.tuples(numbers, numbers)
curves = st.sampled_from(
    [easing.SINE_IN, easing.BOUNCE_OUT, easing.CUBIC_IN_OUT, easing.BACK_IN_OUT, easing.power_in(2)]
)
moves = st.one_of(
    st.builds(a.MoveBy, times, points),
    st.builds(a.JumpBy, times, points, numbers, st.integers(1, 3)),
    st.builds(a.BezierBy, times, points, points, points),
    st.builds(a.CatmullRomBy, times, st.lists(points, min_size=1, max_size=4)),
    st.builds(a.DelayTime, times),
)
turns = st.builds(a.RotateBy, times, points)
reversible = st.one_of(
    moves,
    turns,
    st.builds(a.ScaleBy, times, st.sampled_from([0.5, 1.25, -1])),
    st.builds(a.SkewBy, times, points),
    st.builds(a.ResizeBy, times, points),
    st.builds(a.TintBy, times, st.tuples(*[st.integers(-1, 1)] * 3)),
    st.just(a.ToggleVisibility()),
)
absolute = st.one_of(
    st.builds(a.MoveTo, times, points),
    st.builds(a.RotateTo, times, numbers),
    st.builds(a.ScaleTo, times, points),
    st.builds(a.TintTo, times, st.tuples(*[st.integers(0, 255)] * 3)),
    st.builds(a.FadeOut, times),
    st.builds(a.Blink, times, st.integers(1, 3)),
    st.builds(a.Place, points),
    st.just(a.FlipX()),
    st.builds(a.JumpTo, times, points, numbers),
    st.builds(a.BezierTo, times, points, points, points),
)


def composed(leaves, together):
    """Compose actions. Those in `together` do not overwrite each other, so they can be spawned."""
    return st.recursive(
        leaves | st.builds(a.Spawn, together, together, turns) | st.builds(a.Ease, leaves, curves),
        lambda inner: st.one_of(
            st.lists(inner, max_size=3).map(lambda members: a.Sequence(*members)),
            st.builds(a.Repeat, inner, st.integers(0, 3)),
            st.builds(a.Speed, inner, st.sampled_from([0.5, 2])),
            st.builds(a.Ease, inner, st.just(easing.SINE_IN_OUT)),
        ),
        max_leaves=5,
    )


only_moves = st.recursive(
    moves, lambda inner: st.builds(a.Sequence, inner, inner) | st.builds(a.Repeat, inner, st.just(2)),
    max_leaves=3,
)  # fmt: skip
steps = st.lists(st.floats(0, 1.5), max_size=8)


def ending(action, dts):
    playing = Playing(action, **START)
    playing.after(*dts, action.duration + 1)
    assert playing.run.done
    return playing.state()


@settings(max_examples=200)
@given(composed(reversible, only_moves), steps)
def test_an_action_followed_by_its_reverse_returns_to_the_start(action, dts):
    assert ending(action + action.reverse(), dts) == pytest.approx(
        ending(a.Sequence(), []), abs=1e-6
    )


@settings(max_examples=200)
@given(composed(reversible | absolute, only_moves), steps)
def test_the_end_state_does_not_depend_on_the_step_size(action, dts):
    assert ending(action, dts) == pytest.approx(ending(action, []), abs=1e-6)


@settings(max_examples=200)
@given(composed(reversible | absolute, only_moves), st.lists(st.sampled_from([0.013, 0.31, 1.17])))
def test_the_arrays_and_python_play_an_action_alike(action, dts):
    # An easing that is a plain function keeps everything inside it out of the arrays.
    arrays, python = Playing(action, **START), Playing(action.eased(lambda t: t), **START)
    for dt in dts:
        arrays.after(dt)
        python.after(dt)
        assert arrays.state() == pytest.approx(python.state(), abs=1e-6)


@given(st.integers(0, 40), steps)
def test_no_callback_is_lost_or_doubled(count, dts):
    calls = []
    tick = a.DelayTime(0.05) + a.CallFunc(lambda: calls.append(1))
    Playing(tick.repeated(count) + (tick.repeated(count) | a.DelayTime(1))).after(*dts, 10)
    assert len(calls) == 2 * count
