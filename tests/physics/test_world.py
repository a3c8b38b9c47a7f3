"""A world's time and life, and how bodies and nodes follow each other."""

import gc
import math
import random
import subprocess
import sys
import weakref

import pytest
from pytest import approx

from lunarcade import Director, Node, Scene, actions, physics


def test_pymunk_is_loaded_only_by_a_game_that_uses_it():
    code = "import sys, lunarcade.physics, lunarcade.lua.bindings; print('pymunk' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_the_outcome_does_not_depend_on_frame_times(make_lab):
    def outcome(frames):
        lab, chance, log = make_lab(), random.Random(1), []
        lab.floor(elasticity=1)
        bodies = [
            lab.box(chance.uniform(-30, 30), 20 + 25 * n, on_contact=lambda c: log.append(c.node.y))
            for n in range(12)
        ]
        bodies[1].on_post_solve = lambda c: c.body.apply_force((0, 500))
        lab.world.on_step = lambda dt: bodies[0].apply_force((900, 0))
        for dt in frames:
            lab.director.tick(dt)
        return [(*body.node.position, body.node.rotation) for body in bodies], log

    cuts = sorted(random.Random(2).sample(range(1, 1500), 70))
    ragged = [(end - start) / 1000 for start, end in zip([0, *cuts], [*cuts, 1500], strict=True)]
    steady = outcome([1 / 60] * 90)
    assert len(steady[1]) > 12
    assert steady == outcome(ragged) == outcome([1 / 144] * 216) == outcome([1.5])


def test_jitter_in_a_steady_frame_rate_changes_no_frames_count_of_steps(lab):
    steps, counts = [], set()
    lab.director.tick(1 / 240)
    lab.world.on_step = steps.append
    for frame in range(50):
        steps.clear()
        lab.director.tick(1 / 60 + (-1) ** frame / 1000)
        counts.add(len(steps))
    assert counts == {2}


@pytest.mark.parametrize("fps", [20, 60, 300])
def test_a_force_lasts_for_the_frame_in_which_it_is_applied(make_lab, fps):
    lab = make_lab(gravity=(0, 0))
    body = lab.box(0, 0, mass=2)
    for _ in range(fps):
        body.apply_force((100, 0))
        body.apply_torque(body.moment)
        lab.director.tick(1 / fps)
    lab.play(0.1)
    assert (*body.velocity, body.angular_velocity) == approx((50, 0, math.degrees(1)))


@pytest.mark.parametrize("first", list(physics.Kind))
@pytest.mark.parametrize("then", ["dynamic", "kinematic"])
@pytest.mark.parametrize("frames", [0, 1])
def test_a_velocity_given_with_a_change_of_kind_is_kept(make_lab, first, then, frames):
    lab = make_lab(gravity=(0, 0))
    body = lab.box(0, 0, kind=first)
    lab.play(frames / 60)
    body.kind, body.velocity = then, (60, 0)
    lab.play(0.1)
    assert body.node.x == approx(6)


def test_forces_do_not_build_up_while_a_body_or_time_stands_still(make_lab):
    lab = make_lab(gravity=(0, 0))
    body = lab.box(0, 0)
    for owner, name in (body, "enabled"), (lab.scene, "time_scale"):
        setattr(owner, name, 0)
        for _ in range(3):
            body.apply_force((100, 0))
            lab.play(1 / 60)
        setattr(owner, name, 1)
        lab.play(0.1)
    assert body.velocity == (0, 0)


def test_time_scales_multiply_and_a_pause_stops_the_world(make_lab):
    lab = make_lab(gravity=(0, 0), time_scale=3)
    body = lab.box(0, 0)
    body.velocity = 100, 0
    lab.scene.time_scale, lab.director.time_scale = 0.5, 0.5
    lab.play(1)
    lab.director.pause()
    lab.play(1)
    assert body.node.x == approx(75)


def test_a_covered_world_stands_still_and_keeps_its_contacts_and_joints(lab):
    lab.floor()
    log = []
    resting = lab.box(0, 11, on_contact=log.append, on_separate=log.append)
    falling, gone = lab.box(100, 900), lab.box(300, 900)
    joint = physics.Rod(falling, lab.box(150, 900))
    lab.play(0.2)
    lab.director.push_scene(Scene())
    height = falling.node.y
    lab.play(1)
    assert lab.world.shapes_at((100, height)) == [*falling.shapes]
    gone.node.remove_from_parent(cleanup=False)
    lab.director.pop_scene()
    lab.director.tick(1)
    assert falling.node.y == height
    lab.play(0.1)
    assert falling.node.y < height and resting.ground
    assert (len(log), lab.world.joints, gone in lab.world.bodies) == (1, (joint,), False)


def test_a_world_can_be_searched_and_settled_before_its_scene_runs():
    scene = Scene()
    floor = physics.terrain(scene, [(-50, -10, 100, 10)])
    holder = Node(position=(0, 50))
    ball = physics.Body(holder.add_child(Node()), physics.Circle(5), fixed_rotation=True)
    world = physics.World(scene)
    scene.add_child(holder)
    assert world.ray_cast((0, 99), (0, -99)).body is ball
    world.advance(1)
    assert (ball.ground, ball.node.y) == (floor, approx(-45, abs=0.2))


def test_a_world_goes_with_its_scene(lab):
    floor, body = lab.floor(), lab.box(0, 10, on_contact=lambda contact: None)
    physics.Rod(body, lab.box(50, 10))
    lab.play(0.1)
    watched = [weakref.ref(each) for each in (lab.scene, lab.world, body, floor, body._core.space)]
    lab.director.replace_scene(Scene())
    lab.director.tick(0)
    del lab.scene, lab.world, floor, body
    gc.collect()
    assert [each() for each in watched] == [None] * 5


def test_removed_bodies_do_not_pile_up(lab):
    lab.floor()
    watched = []
    for _ in range(10):
        body = lab.box(0, 10, on_contact=lambda contact: contact.node.remove_from_parent())
        watched.append(weakref.ref(body.node))
        lab.play(1 / 60)
    del body
    lab.play(1 / 30)
    gc.collect()
    assert not any(each() for each in watched)


def test_a_python_scene_that_is_pushed_again_has_its_physics_again(lab):
    floor, body = lab.floor(), lab.box(0, 50)
    lab.play(0.1)
    for scene in Scene(), lab.scene:
        lab.director.replace_scene(scene)
        lab.director.tick(0)
    lab.play(1)
    assert body.ground is floor


def test_a_body_in_a_scene_without_a_world_says_so_once():
    director, scene = Director(), Scene()
    physics.Body(scene.add_child(Node(name="ball")), physics.Circle(1))
    director.run_with_scene(scene)
    with pytest.raises(
        physics.PhysicsError, match=r"'ball'> has a body, but its scene has no world"
    ):
        director.tick(0)
    director.tick(0)


def centre(node):
    return node.to_world((node.content_size.width / 2, node.content_size.height / 2))


@pytest.mark.parametrize("seed", range(8))
def test_a_node_shows_its_body_under_any_parents_and_anchor(make_lab, seed):
    lab, chance = make_lab(gravity=(0, 0)), random.Random(seed)
    node = lab.scene
    for _ in range(3):
        node = node.add_child(Node(position=(chance.uniform(-99, 99), chance.uniform(-99, 99))))
        node.content_size, node.anchor = (40, 20), (chance.random(), chance.random())
        node.rotation, node.scale = chance.uniform(-180, 180), chance.uniform(0.5, 2)
        node.scale_x *= chance.choice([-1, 1])
        node.ignore_anchor = chance.random() < 0.3
    body, start = physics.Body(node), centre(node)
    body.velocity, body.angular_velocity = (30, -10), 70
    turned = body.rotation
    lab.play(1)
    assert centre(node) == approx((start.x + 30, start.y - 10)) == body.position
    assert body.rotation == approx(turned + 70)
    for x, y, inside in (1, 1, True), (39, 19, True), (41, 19, False), (1, -1, False):
        assert bool(lab.world.shapes_at(node.to_world((x, y)))) == inside


def test_a_body_on_another_bodys_node_moves_on_its_own(make_lab):
    lab = make_lab(gravity=(0, 0))
    carrier = lab.box(0, 0)
    free = lab.box(100, 10, parent=carrier.node)
    fixed = lab.box(-100, 10, parent=carrier.node, kind="static")
    carrier.velocity = 0, 60
    lab.play(1)
    assert centre(free.node) == approx((90, 0))
    assert lab.world.shapes_at((-110, 60)) == [*fixed.shapes]


def test_a_camera_scrolls_without_moving_the_world(lab):
    camera = lab.scene.add_child(Node())
    camera._is_world_space = True
    floor = physics.terrain(camera, [(-50, -10, 100, 10)])
    body = lab.box(0, 30, parent=camera)
    for frame in range(40):
        camera.position, camera.scale, camera.rotation = (frame * 9, 5), 2, frame
        lab.play(1 / 60)
    assert (body.ground, body.position) == (floor, approx((0, 10), abs=0.2))
    assert body.node.position == body.position


def test_a_layer_that_scrolls_takes_its_bodies_along(lab):
    layer = lab.scene.add_child(Node())
    physics.terrain(layer, [(-50, -10, 100, 10)])
    body = lab.box(0, 30, parent=layer)
    layer.run_action(actions.MoveBy(0.5, (-500, 200)))
    lab.play(1)
    assert body.node.position == approx((0, 10), abs=0.2)
    assert body.position == approx((-500, 210), abs=0.2)


def test_actions_move_turn_and_scale_a_body(make_lab):
    lab = make_lab(gravity=(0, 0))
    body = lab.box(0, 0)
    mass, body.node.scale = body.mass, 0
    assert lab.world.shapes_at((0, 0)) == []
    body.node.run_action(
        actions.MoveTo(1, (50, 0)) | actions.RotateTo(1, 45) | actions.ScaleTo(1, 2)
    )
    lab.play(1.1)
    assert (*body.position, body.rotation, body.mass) == approx((50, 0, 45, 4 * mass))
    assert lab.world.ray_cast((0, 0), (50, 0)).point == approx((50 - 20 * math.sqrt(2), 0))


def test_gravity_scale_damping_limits_and_impulses(lab):
    floating, slowed = lab.box(0, 0, gravity_scale=0), lab.box(50, 0, max_speed=30)
    damped = lab.box(100, 0, gravity_scale=0, damping=1, angular_damping=2, mass=2, tag=7)
    damped.apply_impulse((0, 200), at=(110, 0))
    spin = damped.angular_velocity
    assert spin == approx(-math.degrees(2000 / (2 * 800 / 12)))
    lab.play(1)
    assert (floating.node.y, slowed.velocity_y) == (0, approx(-30))
    assert damped.velocity_y == approx(100 / math.e, rel=0.01)
    assert damped.angular_velocity == approx(spin / math.e**2, rel=0.02)


def test_a_concave_polygon_keeps_its_hollow_and_is_one_shape_to_handlers(lab):
    cup = physics.Polygon([(-30, 50), (-20, 50), (0, 0), (20, 50), (30, 50), (30, -9), (-30, -9)])
    physics.terrain(lab.scene, [cup])
    log = []
    ball = lab.box(0, 70, physics.Circle(5), on_contact=log.append)
    lab.play(1)
    assert ball.node.y == approx(5 / math.sin(math.atan(0.4)), abs=0.5)
    assert [contact.other_shape for contact in log] == [cup]


def test_any_simple_polygon_is_covered_exactly():
    chance = random.Random(1)
    for _ in range(150):
        count = chance.randint(4, 24)
        turns = [(2 * math.pi * n / count, chance.randint(4, 9)) for n in range(count)]
        points = [(round(3 * r * math.cos(a)), round(3 * r * math.sin(a))) for a, r in turns]
        pairs = zip(points, points[1:] + points[:1], strict=True)
        area = sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in pairs) / 2
        assert physics.Polygon(points[:: chance.choice([1, -1])]).area == approx(area)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda b: physics.Circle(0), "radius must be more than 0"),
        (lambda b: physics.Box((5, math.nan)), "a size must be a finite number"),
        (lambda b: physics.Polygon([(0, 0), (1, 1), (2, 2)]), "not in one line"),
        (lambda b: physics.Polygon([]), "three points"),
        (lambda b: physics.Polygon([(0, 0), (9, 9), (9, 0), (0, 9)]), "edges cross"),
        (lambda b: physics.Polygon([(0, 9), (5, -7), (-9, 3), (9, 3), (-5, -7)]), "edges cross"),
        (lambda b: physics.Segment((1, 1), (1, 1)), "two different points"),
        (lambda b: physics.Circle(1, friction=-1), "friction must be 0 or more"),
        (lambda b: physics.Circle(1, category=1 << 32), "32 bits"),
        (lambda b: setattr(b, "mass", 0), "a mass must be more than 0"),
        (lambda b: setattr(b, "moment", math.inf), "a moment must be a finite"),
        (lambda b: setattr(b, "velocity", (math.nan, 0)), "a velocity must be a finite"),
        (lambda b: setattr(b, "kind", "solid"), "one of dynamic, kinematic, static"),
        (lambda b: setattr(b.world, "steps_per_second", 0), "from 1 to 10,000"),
        (lambda b: b.apply_impulse(3), "an impulse must be two numbers"),
        (lambda b: physics.Rod(b, b), "two different bodies"),
        (lambda b: physics.World(b.world.scene), "has a world already"),
        (lambda b: physics.Body(physics.Circle(1)), "a body belongs to a node"),
    ],
)
def test_bad_numbers_are_refused_by_name(lab, mistake, message):
    with pytest.raises(physics.PhysicsError, match=message):
        mistake(lab.box(0, 0))
    lab.play(0.05)


def test_a_node_at_nan_is_reported_once_and_comes_back_when_it_is_mended(lab):
    floor, body = lab.floor(), lab.box(0, 10)
    body.node.x = math.nan
    with pytest.raises(physics.PhysicsError, match="left out of the physics"):
        lab.play(1 / 60)
    lab.play(0.1)
    body.node.x = 5
    lab.play(0.1)
    assert body.ground is floor


def test_a_simulation_that_blows_up_is_reported_and_leaves_the_node_finite(lab):
    body = lab.box(50, 0, mass=1e-6)
    joint = physics.Spring(lab.box(0, 0, kind="static"), body, stiffness=1e15, damping=0, length=1)
    with pytest.raises(physics.PhysicsError, match="flew off to infinity"):
        lab.director.tick(1)
    joint.remove()
    body.enabled = True
    lab.play(0.1)
    assert body.node.x == 50 and -9 < body.node.y < 0


def test_advance_lets_all_of_a_long_time_pass(make_lab):
    lab = make_lab(gravity=(0, 0), automatic=False)
    body = lab.box(0, 0)
    body.velocity = 10, 0
    lab.world.advance(5)
    assert body.node.x == approx(50)


def test_a_subclass_gives_a_setting_another_default_and_it_is_still_checked():
    class Ice(physics.Box):
        friction = 0.05

    ice = Ice((10, 10))
    assert (ice.friction, physics.Box((1, 1)).friction, Ice((1, 1), friction=1).friction) == (
        0.05,
        0.7,
        1,
    )
    with pytest.raises(physics.PhysicsError, match="friction"):
        ice.friction = -1
    with pytest.raises(physics.PhysicsError, match="friction"):
        type("Tar", (Ice,), {"friction": -1})


@pytest.mark.parametrize("turned", [False, True])
def test_many_siblings_are_each_shown_where_their_bodies_are(make_lab, turned):
    lab, chance = make_lab(gravity=(0, 0)), random.Random(1)
    layer = lab.scene.add_child(Node(position=(30, 40))) if turned else lab.scene
    layer.rotation, layer.scale_x = (25, -2) if turned else (0, 1)
    bodies = [lab.box(99 * n, 0, physics.Circle(1), parent=layer) for n in range(40)]
    for body in bodies:
        body.node.anchor = chance.choice([(0.5, 0.5), (0.5, 0.5), (0, 1)])
        body.node.ignore_anchor = chance.random() < 0.2
        body.velocity, body.angular_velocity = (10, 20), chance.choice([0, 70])
    starts = [(centre(body.node), body.rotation) for body in bodies]
    lab.play(0.5)
    node, place = bodies[3].node, bodies[3].node.position
    bodies.pop(3).remove()
    del starts[3]
    lab.play(0.5)
    assert node.position == place
    for body, (start, rotation) in zip(bodies, starts, strict=True):
        assert centre(body.node) == approx((start.x + 10, start.y + 20)) == body.position
        body._place.forget()
        assert body.rotation == approx(rotation + body.angular_velocity)


def test_covering_a_scene_changes_nothing_of_what_follows(make_lab):
    def outcome(covered):
        lab = make_lab()
        lab.floor()
        bodies = [lab.box(7 * n, 20 + 25 * n) for n in range(9)]
        for _ in range(4):
            lab.play(0.25)
            if covered:
                lab.director.push_scene(Scene())
                lab.director.tick(0)
                lab.director.pop_scene()
                lab.director.tick(0)
        return [body.node.position for body in bodies]

    assert outcome(True) == outcome(False)
