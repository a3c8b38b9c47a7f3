import math

import pytest
from pytest import approx

from lunarcade import physics


@pytest.fixture
def pair(lab):
    return lab.box(0, 0, kind="static"), lab.box(100, 0, mass=1, damping=3, angular_damping=3)


@pytest.mark.parametrize(
    ("join", "rest"),
    [
        (lambda a, b: physics.Weld(a, b), (100, 0)),
        (lambda a, b: physics.Rod(a, b), (0, -100)),
        (lambda a, b: physics.Pivot(a, b, at=(40, 0)), (40, -60)),
        (lambda a, b: physics.Rope(a, b, length=150), (0, -150)),
        (lambda a, b: physics.Spring(a, b, stiffness=49), (0, -120)),
        (lambda a, b: physics.Groove(a, b, (100, 0), (130, -30)), (130, -30)),
    ],
)
def test_where_a_joint_lets_a_body_come_to_rest(lab, pair, join, rest):
    join(*pair)
    for _ in range(5):
        lab.director.tick(1)
    assert pair[1].position == approx(rest, abs=1)


@pytest.mark.parametrize(
    ("join", "angle"),
    [
        (lambda a, b: physics.Motor(a, b, speed=20), 100),
        (lambda a, b: physics.Gear(a, b, phase=30, ratio=2), 15),
        (lambda a, b: physics.RotaryLimit(a, b, low=10, high=10.4), 10),
        (lambda a, b: physics.RotarySpring(a, b, angle=30), 30),
    ],
)
def test_angles_are_clockwise(lab, pair, join, angle):
    join(*pair)
    for _ in range(5):
        lab.director.tick(1)
    assert pair[1].node.rotation == approx(angle, abs=0.5)


def test_a_ratchet_turns_one_way(lab, pair):
    physics.Ratchet(*pair, notch=10)
    for spin in 100, -500:
        pair[1].angular_velocity = spin
        lab.director.tick(2)
    assert pair[1].rotation == approx(30, abs=1.5)


def test_a_joint_can_be_changed_suspended_and_ends_with_either_body(lab, pair):
    hook, weight = pair
    rope = physics.Rope(hook, weight)
    lab.play(0.1)
    rope.length = 50
    lab.play(1)
    assert math.hypot(*weight.position) == approx(50, abs=1)
    rope.enabled = False
    lab.play(0.5)
    assert math.hypot(*weight.position) > 99
    hook.node.remove_from_parent()
    lab.play(0.1)
    assert weight.joints == lab.world.joints == ()


def test_a_joint_that_can_move_neither_body_does_nothing(lab):
    a, b = lab.box(0, 0, kind="kinematic"), lab.box(50, 0, kind="kinematic")
    c = lab.box(100, 0, fixed_rotation=True)
    physics.Rod(a, b, length=5), physics.Motor(a, c, speed=9), physics.Weld(b, c)
    lab.play(0.2)
    assert (*a.position, *b.position, *c.position) == approx((0, 0, 50, 0, 100, 0), abs=0.1)
