"""Who collides, who hears of it, and that a handler may do anything."""

import random

import pytest
from pytest import approx

from lunarcade import Node, Scene, physics, transitions


def test_each_side_hears_a_contact_from_its_own_point_of_view(lab):
    floor, box, log = lab.floor(), lab.box(0, 12, mass=3), []
    for body in floor, box:
        body.on_contact = lambda c: log.append((c.body, c.other, c.normal, len(c.points)))
    box.on_separate = lambda c: log.append("parted")
    lab.play(0.5)
    assert set(log) == {(box, floor, (0, 1), 2), (floor, box, (0, -1), 2)}
    box.on_post_solve = lambda c: log.append(c.impulse)
    lab.play(1 / 120, fps=120)
    assert log[2:] == [approx((0, 3 * 980 / 120), abs=0.01)]
    box.velocity_y = 200
    lab.play(0.1)
    assert log[-1] == "parted"


@pytest.mark.parametrize(
    ("ours", "theirs", "collides", "heard"),
    [
        ({}, {}, True, True),
        ({"collides_with": ~2}, {"category": 2}, False, False),
        ({"category": 2}, {"collides_with": 1}, False, False),
        ({"collides_with": 0, "reports": 2}, {"category": 2}, False, True),
        ({}, {"reports": 0}, True, False),
        ({"group": -1}, {"group": -1}, False, False),
        ({"group": -1}, {"group": -2}, True, True),
        ({"group": 1, "collides_with": 0}, {"group": 1}, True, False),
        ({"group": 1, "collides_with": 0}, {"group": 2}, False, False),
        ({"sensor": True}, {}, False, True),
    ],
)
def test_masks_and_groups(lab, ours, theirs, collides, heard):
    lab.floor(**theirs)
    box, log = lab.box(0, 12, physics.Box((20, 20), **ours)), []
    lab.scene.add_listener(physics.ContactListener(log.append))
    lab.play(0.3)
    assert (box.node.y > 9, len(log)) == (collides, heard)


def test_a_handler_can_let_shapes_pass_or_change_the_bounce(lab):
    lab.floor()
    ghost = lab.box(0, 30, on_contact=lambda c: c.ignore())
    skipper = lab.box(50, 30, on_pre_solve=lambda c: c.skip())
    ball = lab.box(100, 30, on_pre_solve=lambda c: setattr(c, "elasticity", 1))
    lab.play(0.3)
    assert max(ghost.node.y, skipper.node.y) < 0 and ball.velocity_y > 50


def test_a_handler_sees_nodes_where_they_are_and_can_move_them(lab):
    lab.floor()
    seen = []

    def respawn(contact):
        seen.append(contact.node.y)
        contact.node.position, contact.body.velocity = (500, 500), (0, 0)
        contact.ignore()

    box = lab.box(0, 50, on_contact=respawn)
    lab.director.tick(0.3)
    assert seen == [approx(9, abs=1.5)]
    assert box.node.position == approx((500, 500), abs=0.5)


def test_a_body_that_is_removed_meets_nothing_more_and_its_partner_hears_it_go(make_lab):
    lab, log = make_lab(gravity=(0, 0)), []
    for x in -12, 12:
        lab.box(
            x, 0, on_contact=lambda c: log.append("hit"), on_separate=lambda c: log.append("gone")
        )
    lab.box(0, 0, on_contact=lambda contact: contact.node.remove_from_parent())
    lab.play(1 / 60)
    assert log == ["hit", "gone"]


def test_an_error_in_a_handler_is_raised_after_the_frame_is_done(lab):
    lab.floor()
    box = lab.box(0, 11, on_contact=lambda contact: lab.world.advance(1))
    with pytest.raises(physics.PhysicsError, match="from one of its own handlers"):
        lab.director.tick(0.5)
    assert box.ground


def test_a_listener_hears_only_its_own_scene_during_a_transition(lab):
    other, log = Scene(), []
    physics.World(other)
    for _ in range(2):
        physics.Body(other.add_child(Node()), physics.Circle(5))
    lab.scene.add_listener(physics.ContactListener(lambda c: log.append("old")))
    other.add_listener(physics.ContactListener(lambda c: log.append("new")))
    lab.director.replace_scene(other, transitions.Fade(1))
    lab.play(0.2)
    assert log == ["new"]


@pytest.mark.parametrize("speed", [0, 9000])
@pytest.mark.parametrize("seed", range(6))
def test_handlers_may_do_anything(lab, seed, speed):
    chance, world, bodies, calls = random.Random(seed), lab.world, [], []
    elsewhere = physics.World(Scene())
    physics.terrain(lab.scene, [(x, -50, 40, 50) for x in range(-600, 600, 40)])

    def spawn():
        phases = chance.sample(["on_contact", "on_pre_solve", "on_post_solve", "on_separate"], 2)
        shape = chance.choice([physics.Circle(12), physics.Box((20, 20), one_way=True)])
        settings = dict.fromkeys(phases, meddle) | {"fixed_rotation": chance.random() < 0.5}
        bodies.append(lab.box(chance.uniform(-40, 40), chance.uniform(0, 60), shape, **settings))
        bodies[-1].velocity = chance.uniform(-speed, speed), -speed

    def move(body, parent):
        body.node.remove_from_parent(chance.random() < 0.5)
        parent.add_child(body.node)

    def meddle(contact):
        calls.append(contact)
        body = chance.choice([contact.body, contact.other, chance.choice(bodies)])
        other = chance.choice(bodies)
        if body not in bodies or body.node is None or chance.random() < 0.7:
            return
        joint = chance.choice([physics.Weld, physics.Rope, physics.Motor, physics.Pivot])
        chance.choice([
            body.node.remove_from_parent, body.remove, spawn, spawn, body.drop_through,
            lambda: move(body, lab.scene), lambda: move(body, elsewhere.scene),
            lambda: setattr(body, "kind", chance.choice(list(physics.Kind))),
            lambda: setattr(body, "enabled", not body.enabled),
            lambda: setattr(body, "walk_speed", 50),
            lambda: setattr(body.node, "scale", chance.choice([0, -1, 1.5])),
            lambda: setattr(body.node, "x", chance.uniform(-40, 40)),
            lambda: [other.add_shape(shape) for shape in body.shapes],
            lambda: [each.remove() for each in body.shapes + body.joints],
            lambda: other.attach(body.node), lambda: body is other or joint(body, other),
            lambda: (world.shapes_in((-50, 0, 99, 50)), elsewhere.shapes_at((0, 0)), body.ground),
        ])()  # fmt: skip

    for _ in range(40):
        spawn()
        lab.play(1 / 60)
    lab.scene.add_listener(physics.ContactListener(on_pre_solve=lambda c: lab.scene.close()))
    lab.box(510, 10)
    lab.play(0.1)
    assert len(calls) > 50 and lab.director.ended and not world._mirror.space.shapes


@pytest.mark.parametrize("phase", ["on_contact", "on_pre_solve", "on_post_solve"])
def test_a_handler_knows_what_a_body_stands_on(lab, phase):
    floor, player, seen = lab.floor(), lab.box(0, 9.95, walk_speed=100), set()
    post = lab.box(50, 20, size=(10, 40), kind="static")
    setattr(post, phase, lambda c: seen.add((player.ground, frozenset(player.touching))))
    lab.play(0.45)
    assert seen == {(floor, frozenset([floor, post]))}


@pytest.mark.parametrize(
    "change",
    [
        lambda lower: setattr(lower.node, "scale", 1.01),
        lambda lower: setattr(lower.shapes[0], "friction", 0.3),
        lambda lower: setattr(lower, "on_contact", None),
        lambda lower: setattr(lower, "on_pre_solve", lambda c: None),
        lambda lower: setattr(lower.world, "debug_draw", True),
    ],
)
def test_a_contact_outlasts_a_change_to_either_body(lab, change):
    lab.floor()
    lower, upper, log = lab.box(0, 9.95), lab.box(0, 29.9), []
    lab.play(0.1)
    upper.on_contact, upper.on_separate = lambda c: log.append("met"), lambda c: log.append("left")
    lower.on_contact = lambda c: None
    lab.play(0.1)
    change(lower)
    lab.director.tick(0)
    lab.play(0.1)
    assert log == ["met"]
    upper.velocity_y = 300
    lab.play(0.1)
    assert log == ["met", "left"]


def test_on_contact_can_skip_one_step_or_keep_the_contact_to_ignore_it_later(lab):
    floor, kept = lab.floor(), []
    box = lab.box(0, 9.95, on_contact=lambda c: (c.skip(), kept.append(c)))
    lab.play(1 / 120, fps=120)
    assert (box.touching, box.velocity_y) == ((), approx(-980 / 120))
    lab.play(0.2)
    assert (box.ground, len(kept)) == (floor, 1)
    kept[0].ignore()
    lab.play(0.2)
    assert box.node.y < 0


def test_a_pile_at_rest_runs_no_python_for_its_contacts(lab, monkeypatch):
    lab.floor()
    for n in range(5):
        lab.box(0, 9.95 + 19.95 * n, on_contact=lambda c: None, on_separate=lambda c: None)
    lab.play(1)
    monkeypatch.setattr(lab.world._touches, "_meet", lambda arbiter: pytest.fail("it was called"))
    lab.play(0.2)
    assert len(lab.world._touches.current) == 5
