"""Values at chosen times, worked out by hand from cocos2d-x's formulas."""

import math

import numpy as np
import PIL.Image
import pytest

from lunarcade import Image, Node, ProgressTimer, Sprite, easing
from lunarcade import actions as a
from lunarcade.actions.easing import _FORMULAS
from support.actions import Playing

SQUARE = [(0, 0), (100, 0), (100, 100), (0, 100)]


@pytest.mark.parametrize(
    ("action", "start", "seconds", "attribute", "expected"),
    [
        (a.MoveTo(2, (30, 50)), (10, 10), 0.5, "position", (15, 20)),
        (a.MoveBy(2, (40, -8)), (10, 10), 0.5, "position", (20, 8)),
        (a.RotateTo(1, 270), 0, 1, "rotation", -90),
        (a.RotateTo(1, 360), 0, 0.5, "rotation", 0),
        (a.RotateTo(1, 720), 0, 0.5, "rotation", 180),
        (a.RotateTo(1, 0), -370, 0.5, "rotation", -5),
        (a.RotateBy(1, (720, 90)), (10, 10), 0.5, "rotation_skew", (370, 55)),
        (a.ScaleTo(1, 3), 2, 0.5, "scale", 2.5),
        (a.ScaleBy(1, (1, 3)), 2, 0.5, "scale_y", 4),
        (a.SkewTo(1, (20, 40)), (190, 0), 0.5, "skew", (15, 20)),
        (a.SkewBy(1, (20, 40)), (1, 1), 0.5, "skew", (11, 21)),
        (a.ResizeTo(1, (20, 0)), (10, 10), 0.5, "content_size", (15, 5)),
        (a.ResizeBy(1, (20, 0)), (10, 10), 0.5, "content_size", (20, 10)),
        (a.TintTo(1, (0, 255, 10)), (255, 0, 10), 0.5, "color", (127, 127, 10)),
        (a.TintBy(1, (-100, 600, 3)), (200, 0, 0), 0.5, "color", (150, 255, 1)),
        (a.FadeTo(1, 0.2), 1, 0.5, "opacity", 0.6),
        (a.FadeIn(1), 0.5, 0.5, "opacity", 0.75),
        (a.FadeOut(1), 0.5, 0.5, "opacity", 0.25),
        (a.FadeOut(1) + a.FadeOut(1).reverse(), 0.4, 2, "opacity", 0.4),
        (a.FadeIn(1) + a.FadeIn(1).reverse(), 0.4, 2, "opacity", 0.4),
        (a.FadeOut(1).reverse(), 0, 1, "opacity", 1),
        (a.FadeIn(1).eased(easing.BACK_OUT), 0, 0.7, "opacity", 1),
        (a.JumpBy(1, (80, 0), 40, 2), (0, 5), 0.125, "position", (10, 35)),
        (a.JumpTo(1, (90, 5), 40, 2), (10, 5), 0.75, "position", (70, 45)),
        (a.BezierBy(1, (0, 80), (80, 80), (80, 0)), (1, 1), 0.5, "position", (41, 61)),
        (a.BezierTo(1, (8, 88), (88, 88), (88, 8)), (8, 8), 0.5, "position", (48, 68)),
        (a.CardinalSplineTo(3, SQUARE, 0), (7, 7), 1.5, "position", (112.5, 50)),
        (a.CardinalSplineBy(3, SQUARE, 1), (7, 7), 1.5, "position", (107, 57)),
        (a.CatmullRomTo(3, SQUARE), (7, 7), 1.5, "position", (106.25, 50)),
        (a.CatmullRomBy(3, SQUARE), (7, 7), 2, "position", (107, 107)),
        (a.CatmullRomTo(3, SQUARE).reverse(), (7, 7), 1, "position", (100, 100)),
        (a.Blink(1, 2), True, 0.2, "visible", False),
        (a.Blink(1, 2), True, 0.3, "visible", True),
        (a.Blink(1, 2), True, 1, "visible", True),
        (a.Blink(1, 2), False, 1, "visible", False),
        (a.ActionTween(1, "fuel", 10, 20).reverse(), 0, 0.25, "fuel", 17.5),
        (a.ToggleVisibility(), True, 0, "visible", False),
        (a.Hide().reverse(), False, 0, "visible", True),
        (a.FlipY(), False, 0, "flip_y", True),
        (a.Place((3, 4)) + a.MoveBy(1, (2, 2)), (0, 0), 0.5, "position", (4, 5)),
        (a.MoveBy(1, (10, 0)).repeated(3), 0, 2.5, "x", 25),
        (a.MoveBy(1, (10, 0)).repeated(0), 0, 2.5, "x", 0),
        (a.MoveBy(1, (10, 0)).forever(), 0, 7.5, "x", 75),
        (a.MoveBy(1, (10, 0)).repeated(2) + a.MoveBy(1, (100, 0)), 0, 2.5, "x", 70),
        (a.MoveBy(1, (10, 0)).repeated(2).repeated(3), 0, 5.5, "x", 55),
        (a.MoveBy(1, (10, 0)) | a.MoveBy(4, (8, 0)), 0, 2, "x", 14),
        (a.Speed(a.MoveBy(1, (10, 0)).forever(), 2), 0, 0.75, "x", 15),
        (a.DelayTime(1) + a.Speed(a.MoveBy(1, (10, 0)), 0.5), 0, 2, "x", 5),
        (a.ReverseTime(a.ScaleTo(1, 5)), 1, 0.25, "scale", 4),
        ((a.MoveBy(1, (10, 0)) + a.MoveBy(1, (30, 0))).eased(easing.QUADRATIC_OUT), 0, 1, "x", 25),
        (a.MoveBy(1, (10, 0)).eased(lambda t: t**3), 0, 0.5, "x", 1.25),
    ],
)
def test_an_action_at_a_time(action, start, seconds, attribute, expected):
    node = Playing(action, **{"scale" if attribute == "scale_y" else attribute: start}).after(
        seconds
    )
    assert getattr(node, attribute) == pytest.approx(expected, abs=1e-9)


def back(t, s=1.70158):
    return t * t * ((s + 1) * t - s)


def elastic(t, p=0.3):
    return -(2 ** (10 * (t - 1))) * math.sin(2 * math.pi * (t - 1 - p / 4) / p)


def bounce_out(t):
    for below, c, k in (1, 0, 0), (2, 1.5, 0.75), (2.5, 2.25, 0.9375), (9, 2.625, 0.984375):
        if 2.75 * t < below:
            return 7.5625 * (t - c / 2.75) ** 2 + k
    raise ValueError(t)


def family(name, ease_in, both=None):
    both = both or ease_in
    yield getattr(easing, f"{name}_IN"), ease_in
    yield getattr(easing, f"{name}_OUT"), lambda t: 1 - ease_in(1 - t)
    yield getattr(easing, f"{name}_IN_OUT"), in_out(both)


def in_out(ease_in):
    return lambda t: ease_in(2 * t) / 2 if t < 0.5 else 1 - ease_in(2 - 2 * t) / 2


EASINGS = [
    *family("SINE", lambda t: 1 - math.cos(math.pi * t / 2)),
    *family("QUADRATIC", lambda t: t**2),
    *family("CUBIC", lambda t: t**3),
    *family("QUARTIC", lambda t: t**4),
    *family("QUINTIC", lambda t: t**5),
    *family("CIRCLE", lambda t: 1 - math.sqrt(1 - t * t)),
    *family("BACK", back, lambda t: back(t, 1.70158 * 1.525)),
    *family("BOUNCE", lambda t: 1 - bounce_out(1 - t)),
    (easing.EXPONENTIAL_IN, lambda t: 2 ** (10 * (t - 1)) - 0.001),
    (easing.EXPONENTIAL_OUT, lambda t: 1 - 2 ** (-10 * t)),
    (easing.EXPONENTIAL_IN_OUT, in_out(lambda t: 2 ** (10 * (t - 1)))),
    (easing.elastic_in(), elastic),
    (easing.elastic_out(0.5), lambda t: 1 - elastic(1 - t, 0.5)),
    (easing.elastic_in_out(0), in_out(lambda t: elastic(t, 0.45))),
    (easing.power_in(3), lambda t: t**3),
    (easing.power_out(4), lambda t: t**0.25),
    (easing.power_in_out(3), in_out(lambda t: t**3)),
    (easing.bezier(0, 2, -1, 1), lambda t: 6 * t * (1 - t) ** 2 - 3 * t * t * (1 - t) + t**3),
    (easing.LINEAR, lambda t: t),
]


def test_the_table_of_easings_is_complete():
    assert len({curve._curve for curve, _ in EASINGS}) == len(_FORMULAS)


@pytest.mark.parametrize(("curve", "formula"), EASINGS)
def test_an_easing_follows_its_formula_and_ends_exactly(curve, formula):
    playing = Playing(a.MoveBy(1, (100, 0)).eased(curve))
    assert playing.node.x == curve(0) == 0
    for t in np.arange(1, 20) / 20:
        assert curve(t) == pytest.approx(formula(t))
        assert playing.after(0.05).x == pytest.approx(100 * formula(t))
    assert playing.after(1).x == 100
    assert curve(np.array([0.0, 1.0])).tolist() == [0, 1]
    assert not Playing((a.DelayTime(1) + a.Hide()).eased(curve)).after(1).visible


@pytest.mark.parametrize(
    ("curve", "reversed_"),
    [
        (easing.SINE_IN, easing.SINE_OUT),
        (easing.elastic_out(0.5), easing.elastic_in(0.5)),
        (easing.BOUNCE_IN_OUT, easing.BOUNCE_IN_OUT),
        (easing.power_in(4), easing.power_in(0.25)),
        (easing.CUBIC_IN, easing.CUBIC_IN),
    ],
)
def test_the_reverse_of_an_ease(curve, reversed_):
    action = a.MoveBy(1, (1, 0)).eased(curve).reverse()
    assert Playing(action).after(0.3).x == pytest.approx(-reversed_(0.3))


def test_animate_shows_a_frame_once_its_time_has_come():
    frames = [Image(PIL.Image.new("RGB", (size, 1))) for size in (1, 2, 3)]
    animation = a.Animation(frames, 0.5, units=[1, 2, 1], loops=2, restore=True)
    playing = Playing(a.Animate(animation))
    widths = [playing.after(dt).content_size.width for dt in (0, 0.5, 0.99, 0.01, 0.5, 1.99, 0.01)]
    assert widths == [1, 2, 2, 3, 1, 3, 10]
    kept = a.Animate(a.Animation(frames, 0.5)).reverse()
    assert (kept.duration, Playing(kept).after(9).image) == (1.5, frames[0])


def test_progress_and_float_actions():
    timer, values = ProgressTimer(Sprite(), 20), []
    steps = a.ProgressTo(1, 60) + a.ProgressFromTo(1, 0, 300)
    playing = Playing(a.TargetedAction(timer, steps) | a.ActionFloat(1, 2, 4, values.append))
    shown = [playing.after(0.5) and timer.percentage for _ in range(3)]
    assert (shown, values) == ([40, 0, 100], [2, 3, 4])


def test_follow_keeps_a_node_central_within_bounds_until_it_stops_running(director, scene):
    world = scene.add_child(Node())
    hero = world.add_child(Node(position=(1000, 100)))
    run = world.run_action(a.Follow(hero, (0, 0, 2000, 400)))
    director.tick(0)
    assert world.position == (-520, 70)
    hero.x = 1900
    director.tick(0)
    assert (world.x, run.done) == (-1040, False)
    hero.remove_from_parent()
    director.tick(0)
    assert run.done
