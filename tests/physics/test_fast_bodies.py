"""Nothing passes through what should stop it, however fast it goes."""

import math
import random

import pymunk
import pytest
from pytest import approx

from lunarcade import actions, physics
from lunarcade.physics import Box, Chain, Circle, Polygon, Segment

SPEEDS = 700, 2000, 17_000, 100_000
LIVELY = {"elasticity": 1, "friction": 0}

BULLETS = {
    "circle": lambda: [Circle(3)],
    "speck": lambda: [Circle(0.5)],
    "box": lambda: [Box((6, 6))],
    "dart": lambda: [Polygon([(-5, -2), (9, 0), (-5, 2)])],
    "needle": lambda: [Box((40, 1))],
    "line": lambda: [Segment((0, -15), (0, 15), 0.5)],
    "dumbbell": lambda: [Circle(2, (0, -10)), Box((4, 4), (0, 10))],
}
WALLS = {
    "box": lambda: [(300, -5000, 1, 10_000)],
    "segment": lambda: [Segment((300, -5000), (300, 5000), 0)],
    "chain": lambda: [Chain([(300, y) for y in (-5000, *range(-90, 91, 9), 5000)], 0)],
    "tiles": lambda: [(300, y, 2, 16) for y in range(-480, 480, 16)],
}


@pytest.fixture
def lab(make_lab):
    return make_lab(gravity=(0, 0))


def shoot(lab, velocity, *shapes, at=(0, 0), **settings):
    body = lab.box(*at, *(shapes or [Circle(3)]), **settings)
    body.velocity = velocity
    return body


def wall(lab, x=300, **settings):
    return physics.terrain(lab.scene, [Segment((x, -900), (x, 900), 0)], **settings)


def listen(body):
    log = []
    for phase in "contact", "pre_solve", "post_solve", "separate":
        setattr(body, f"on_{phase}", lambda contact, phase=phase: log.append(phase))
    return log


@pytest.mark.parametrize("bullet", BULLETS)
@pytest.mark.parametrize("kind", WALLS)
def test_no_bullet_gets_through_a_thin_wall(lab, bullet, kind):
    chance = random.Random(1)
    physics.terrain(lab.scene, WALLS[kind](), elasticity=1)
    bodies = []
    for speed in SPEEDS * 2:
        shapes = BULLETS[bullet]()
        for shape in shapes:
            shape.group, shape.elasticity = -1, 0.5
        at = chance.uniform(200, 260), chance.uniform(-30, 30)
        bodies.append(shoot(lab, (speed, chance.uniform(-0.3, 0.3) * speed), *shapes, at=at))
        bodies[-1].angular_velocity = chance.choice([0, 2000, -20_000])
    lab.play(0.25)
    assert max(body.node.x for body in bodies) < 301


@pytest.mark.parametrize("speed", SPEEDS)
@pytest.mark.parametrize("slope", [0, 0.5, 2.5])
def test_a_bounce_has_the_right_direction_and_the_usual_callbacks(lab, speed, slope):
    wall(lab, elasticity=0.5, friction=0)
    bullet = shoot(lab, (speed, slope * speed), Circle(3, elasticity=1), at=(250, 0))
    log, seen = listen(bullet), []
    lab.scene.add_listener(
        physics.ContactListener(
            lambda c: seen.append((bullet.node.x, c.points[0].x, abs(c.normal.x))),
            on_post_solve=lambda c: seen.append(abs(c.impulse.x) / bullet.mass),
        )
    )
    lab.play(0.2)
    assert bullet.velocity == approx((-speed / 2, slope * speed))
    assert log == ["contact", "pre_solve", "post_solve", "separate"]
    assert seen == [approx((297, 300, 1), abs=2.7), approx(1.5 * speed)]


def test_a_bullet_finds_its_wall_in_a_large_map(lab):
    physics.terrain(lab.scene, [(300 + 9 * x, 9 * y, 1, 9) for x in range(9) for y in range(99)])
    bullet = shoot(lab, (60_000, 0), at=(0, 50))
    lab.play(0.1)
    assert bullet.node.position == approx((297, 50), abs=0.2)


def test_a_static_wall_with_a_velocity_stays_where_it_is(lab):
    wall(lab).velocity = 50_000, 0
    bullet = shoot(lab, (2000, 0))
    lab.play(0.3)
    assert bullet.node.x == approx(297, abs=0.2)


def test_a_corner_that_is_only_clipped_turns_the_bullet(lab):
    physics.terrain(lab.scene, [(300, -50, 2, 50)], **LIVELY)
    clips = shoot(lab, (50_000, 0), Circle(4, group=-1, **LIVELY), at=(0, 2))
    misses = shoot(lab, (50_000, 0), Circle(4, group=-1, **LIVELY), at=(0, 4.2))
    lab.play(1 / 60)
    assert clips.velocity == approx((-25_000, 25_000 * math.sqrt(3)), rel=0.03)
    assert misses.node.position == approx((50_000 / 60, 4.2))


@pytest.mark.parametrize("speed", [3000, 100_000])
def test_a_ball_stays_in_a_closed_box_and_each_bounce_is_heard(lab, speed):
    corners = [(-200, -200), (200, -200), (200, 200), (-200, 200)]
    physics.terrain(lab.scene, [Chain(corners, 0, closed=True)], **LIVELY)
    ball, heard = shoot(lab, (0.6 * speed, 0.8 * speed), Circle(2, **LIVELY)), []
    ball.on_contact, turns = heard.append, 0
    for _ in range(400):
        before = ball.velocity
        lab.play(1 / 120, fps=120)
        turns += math.dist(before, ball.velocity) > 1
        assert max(map(abs, ball.node.position)) < 200
    assert math.hypot(*ball.velocity) == approx(speed)
    assert turns > 30 and len(heard) == approx(turns, rel=0.05)


def test_a_ball_that_is_stopped_at_each_bounce_gains_no_height(make_lab):
    lab = make_lab(gravity=(0, -20_000))
    lab.floor(**LIVELY)
    ball, heights = lab.box(0, 500, Circle(1, **LIVELY)), []
    lab.world.on_step = lambda dt: heights.append(ball.node.y)
    lab.play(8)
    assert max(heights[-60:]) == approx(500, rel=0.03)


def test_speed_that_is_gained_within_a_frame_counts(make_lab):
    lab = make_lab(gravity=(1e7, 0))
    wall(lab, **LIVELY)
    falls = lab.box(0, 0, Circle(2))
    kicked, pushed, struck = (lab.box(280, y, Circle(2), gravity_scale=0) for y in (50, 99, 150))
    shoot(lab, (60_000, 0), Circle(2), at=(0, 150), gravity_scale=0)
    lab.world.on_step = lambda dt: kicked.apply_impulse((kicked.mass * 1e5, 0))
    pushed.apply_force((pushed.mass * 1e7, 0))
    lab.play(0.2)
    assert all(290 < body.node.x < 300 for body in (falls, kicked, pushed, struck))


def test_a_spinning_plank_does_not_swing_through_a_wall(lab):
    physics.terrain(lab.scene, [Segment((40, 0), (40, 9), 0)])
    plank = lab.box(0, 0, Box((2, 100)))
    log, plank.angular_velocity = listen(plank), 20_000
    lab.play(1 / 120, fps=120)
    assert log[0] == "contact" and plank.rotation < 90


@pytest.mark.parametrize("speed", SPEEDS)
def test_two_bullets_meet_head_on(lab, speed):
    left = shoot(lab, (speed, 0), Circle(2, **LIVELY), at=(-51, 0))
    right = shoot(lab, (-speed, 0), Circle(2, **LIVELY), at=(50, 0))
    lab.play(0.2)
    assert (left.velocity_x, right.velocity_x) == approx((-speed, speed))


@pytest.mark.parametrize("speed", SPEEDS)
@pytest.mark.parametrize("mass", [0.1, 1, 20])
def test_a_bullet_drives_a_loose_plank_up_to_a_wall(lab, speed, mass):
    wall(lab)
    plank = lab.box(100, 0, Box((2, 80)), mass=1, fixed_rotation=True)
    bullet = shoot(lab, (speed, 0), mass=mass)
    while not plank.velocity_x:
        lab.play(1 / 120, fps=120)
    assert plank.velocity_x == approx(speed * mass / (mass + 1))
    lab.play(0.5)
    assert bullet.node.x < plank.node.x < 300


@pytest.mark.parametrize("speed", SPEEDS)
def test_a_fast_kinematic_wall_bats_a_ball_and_keeps_its_own_pace(lab, speed):
    bat = shoot(lab, (speed, 0), Segment((0, -50), (0, 50), 0, **LIVELY), kind="kinematic")
    ball = lab.box(40, 0, Circle(2, **LIVELY))
    lab.play(0.1)
    assert (bat.node.x, ball.velocity_x) == approx((speed / 10, 2 * speed))
    assert ball.node.x > bat.node.x


@pytest.mark.parametrize("kind", ["kinematic", "static"])
@pytest.mark.parametrize("speed", [900, 6000])
def test_a_wall_that_an_action_moves_pushes_what_is_in_its_way(lab, kind, speed):
    bat, ball = lab.box(0, 0, Box((2, 99)), kind=kind), lab.box(257, 0, Circle(2))
    bat.node.run_action(actions.MoveBy(0.5, (speed / 2, 0)))
    lab.play(0.4)
    assert ball.node.x > bat.node.x > 300


def test_a_flipper_hits_a_ball(lab):
    flipper = lab.box(0, 0, Segment((0, 0), (100, 0), 1, **LIVELY), kind="kinematic")
    ball, flipper.angular_velocity = lab.box(80, 20, Circle(2, **LIVELY)), -6000
    lab.play(1 / 120, fps=120)
    assert math.hypot(*ball.velocity) == approx(2 * math.radians(6000) * 82.4, rel=0.02)


@pytest.mark.parametrize(
    ("ours", "theirs", "handlers"),
    [
        ({"collides_with": 1}, {"category": 2}, {}),
        ({"collides_with": 1, "reports": 2}, {"category": 2}, {"on_contact": lambda c: None}),
        ({"group": -1}, {"group": -1}, {}),
        ({}, {"sensor": True}, {}),
        ({}, {"one_way": True}, {}),
        ({}, {}, {"on_contact": lambda c: c.ignore()}),
        ({}, {}, {"on_pre_solve": lambda c: c.skip()}),
        ({}, {}, {"on_contact": lambda c: c.other_node.remove_from_parent()}),
    ],
)
def test_what_lets_a_body_through_costs_it_no_time(lab, ours, theirs, handlers):
    for y in 100, 108, 700:
        physics.terrain(lab.scene, [(-50, y, 100, 8)], **theirs)
    bullet = shoot(lab, (0, 60_000), Circle(3, **ours), **handlers)
    lab.play(1 / 60)
    assert (bullet.node.y, bullet.velocity_y) == approx((1000, 60_000))


def test_a_joint_that_keeps_bodies_from_colliding_still_does(lab):
    bullet = shoot(lab, (60_000, 0))
    physics.Rope(wall(lab), bullet, length=5000)
    lab.play(1 / 60)
    assert bullet.node.x == approx(1000)


def test_a_wall_behind_one_that_is_ignored_stops_the_bullet(lab):
    ghost = physics.terrain(lab.scene, [(292, -50, 8, 100)])
    physics.terrain(lab.scene, [(300, -50, 8, 100)])
    bullet = shoot(lab, (60_000, 0), on_contact=lambda c: c.other is ghost and c.ignore())
    lab.play(0.1)
    assert bullet.node.x == approx(297, abs=0.2)


@pytest.mark.parametrize("speed", SPEEDS)
def test_a_one_way_platform_stops_a_fast_fall(lab, speed):
    physics.terrain(lab.scene, [Segment((-50, -99), (50, -99), 0)], one_way=True)
    bullet = shoot(lab, (0, -speed))
    lab.play(0.3)
    assert bullet.node.y == approx(-96, abs=0.2)


@pytest.mark.parametrize("kind", ["dynamic", "kinematic"])
def test_sensors_are_heard_in_the_order_in_which_they_are_crossed(lab, kind):
    gates, log = {wall(lab, x, sensor=True): x for x in (300, 100, 200)}, []
    bullet = shoot(lab, (60_000, 0), kind=kind)
    bullet.on_contact = lambda c: log.append((gates[c.other], round(c.node.x)))
    bullet.on_separate = lambda c: log.append(gates[c.other])
    lab.play(1 / 60)
    assert log == [(100, 97), (200, 197), (300, 297), 100, 200, 300]
    assert bullet.node.x == approx(1000)


def test_a_sensor_behind_a_wall_is_not_reached(lab):
    wall(lab)
    log = listen(wall(lab, 310, sensor=True))
    shoot(lab, (60_000, 0))
    lab.play(0.1)
    assert log == []


@pytest.mark.parametrize(
    ("act", "x"),
    [
        (lambda c: c.node.remove_from_parent(), 97),
        (lambda c: setattr(c.body, "velocity", (0, 0)), 97),
        (lambda c: setattr(c.body, "kind", "static"), 97),
        (lambda c: setattr(c.node, "x", -2000), -1500),
    ],
)
def test_a_handler_that_ends_a_flight_ends_it_there(lab, act, x):
    first, hit = wall(lab, 100, sensor=True), []
    wall(lab, 200, sensor=True)
    bullet = shoot(lab, (60_000, 0), on_contact=lambda c: (hit.append(c.other), act(c)))
    lab.play(1 / 60)
    assert (hit, bullet.node.x) == ([first], approx(x, abs=0.1))


@pytest.mark.parametrize(
    "settings", [{"steps_per_second": 5}, {"steps_per_second": 2000}, {"time_scale": 20}]
)
def test_the_rate_of_steps_makes_no_difference(make_lab, settings):
    lab = make_lab(gravity=(0, 0), **settings)
    wall(lab)
    bullet = shoot(lab, (30_000, 0))
    lab.play(0.4)
    assert bullet.node.x == approx(297, abs=0.2)


def test_fast_bodies_do_the_same_whatever_the_frame_times(make_lab):
    def outcome(fps):
        lab, chance = make_lab(), random.Random(3)
        physics.terrain(lab.scene, [Chain([(-99, -99), (99, -99), (0, 99)], 0, True)], **LIVELY)
        bodies = [
            shoot(lab, (chance.uniform(-9e3, 9e3), 5000), shape(), at=(x, -50))
            for x in (-30, 0, 30)
            for shape in [chance.choice([lambda: Circle(2, **LIVELY), lambda: Box((9, 3))])]
        ]
        lab.play(0.5, fps)
        return [body.node.position for body in bodies]

    assert outcome(60) == outcome(24) == outcome(120)


def test_slow_bodies_on_a_floor_of_one_piece_move_exactly_as_chipmunk_has_them(make_lab):
    lab, space, chance = make_lab(), pymunk.Space(), random.Random(1)
    space.gravity, space.collision_bias = (0, -980), 0.8**120
    floor = lab.floor(elasticity=1).shapes[0]
    space.add(pymunk.Poly(space.static_body, floor.points))
    space.shapes[0].friction, space.shapes[0].elasticity = 0.7, 1
    twins = {}
    for x in range(-600, 600, 200):
        shape = Box((20, 14), elasticity=0.5) if x % 400 else Circle(8, elasticity=0.5)
        body = shoot(lab, (chance.uniform(-40, 40), 0), shape, at=(x, chance.uniform(20, 200)))
        twin = twins[body] = pymunk.Body(body.mass, body.moment)
        twin.position, twin.velocity = body.position, body.velocity
        part = pymunk.Poly(twin, shape.points) if x % 400 else pymunk.Circle(twin, 8)
        part.friction, part.elasticity = 0.7, 0.5
        space.add(twin, part)
    shoot(lab, (50_000, 0), at=(0, 900))
    lab.play(1.5)
    for _ in range(180):
        space.step(1 / 120)
    assert [body.node.position for body in twins] == [twin.position for twin in twins.values()]
