"""What a platform game leans on."""

import random

import pytest
from pytest import approx

from lunarcade import actions, physics


def walker(lab, x, y, speed=0):
    return lab.box(x, y, fixed_rotation=True, walk_speed=speed)


def test_a_body_knows_what_it_stands_on_until_it_jumps(lab):
    floor, player = lab.floor(), walker(lab, 0, 50)
    lab.play(0.1)
    assert player.ground is None
    lab.play(0.5)
    assert (player.ground, player.touching) == (floor, (floor,))
    assert player.node.position == approx((0, 10), abs=0.2)
    player.velocity_y = 400
    lab.play(1 / 120, fps=120)
    assert player.ground is None
    lab.play(0.4)
    assert player.node.y == approx(10 + 400**2 / (2 * 980), abs=3)


@pytest.mark.parametrize("speed", [7, 60, 133, -240])
def test_seams_between_tiles_do_not_trip_a_walker(lab, speed):
    physics.terrain(lab.scene, [(x, -16, 16, 16) for x in range(-800, 800, 16)])
    player = walker(lab, 5.9, 10, speed)
    lab.play(2)
    assert player.node.position == approx((5.9 + 2 * speed, 10), abs=1)


def test_a_wall_of_tiles_is_neither_entered_nor_clung_to_nor_stood_on(make_lab):
    for seed in range(6):
        lab = make_lab()
        physics.terrain(lab.scene, [(30, y, 16, 16) for y in range(-400, 100, 16)])
        player, free = walker(lab, random.Random(seed).uniform(-9, 9), 0, 300), walker(lab, -99, 0)
        for _ in range(40):
            lab.play(1 / 60)
            assert player.ground is None
        assert player.node.position == approx((20, free.node.y), abs=0.2)


def test_writing_the_velocity_in_every_frame_does_not_drive_a_body_into_a_wall(lab):
    lab.floor()
    physics.terrain(lab.scene, [(30, 0, 16, 100)])
    player = lab.box(0, 10, fixed_rotation=True)
    for _ in range(60):
        player.velocity_x = 300
        lab.play(1 / 60)
    assert player.node.x == approx(20, abs=0.2)


def test_a_walker_stands_still_on_a_slope_climbs_it_and_is_stopped_by_a_cliff(lab):
    slope = physics.Polygon([(-200, -100), (200, 100), (200, -100)])
    cliff = physics.Polygon([(100, 50), (150, 250), (150, 50)])
    physics.terrain(lab.scene, [slope, cliff])
    player = walker(lab, 0, 16)
    lab.play(0.5)
    start = player.node.position
    lab.play(1)
    assert player.node.position == approx(start, abs=0.1)
    player.walk_speed = 150
    lab.play(2)
    assert player.node.position == approx((90, 60), abs=3)


def test_a_one_way_platform_is_jumped_through_stood_on_and_dropped_through(lab):
    floor, player = lab.floor(), walker(lab, 0, 10)
    ledge = physics.terrain(lab.scene, [(-50, 40, 50, 8), (0, 40, 50, 8)], one_way=True)
    player.velocity_y = 400
    lab.play(1.2)
    assert (player.ground, player.node.y) == (ledge, approx(58, abs=0.2))
    player.drop_through()
    lab.play(1)
    assert player.ground is floor
    player.velocity_y = 290  # its feet do not clear the top
    lab.play(1)
    assert player.ground is floor


def test_a_walker_crosses_from_solid_ground_to_a_one_way_bridge(lab):
    physics.terrain(lab.scene, [(-50, -16, 62, 16)])
    bridge = physics.terrain(lab.scene, [(12, -8, 100, 8)], one_way=True)
    player = walker(lab, 0, 10, 9)
    lab.play(3)
    assert (player.ground, player.node.y) == (bridge, approx(10, abs=0.2))


@pytest.mark.parametrize("fps", [30, 60, 144])
@pytest.mark.parametrize("by_action", [True, False])
def test_a_kinematic_platform_carries_what_is_on_it(lab, fps, by_action):
    lift = lab.box(0, -5, size=(200, 10), kind="kinematic")
    player, crate = walker(lab, 0, 10), lab.box(50, 10)
    lab.play(0.2)
    if by_action:
        lift.node.run_action(actions.MoveBy(4, (160, 80)))
    else:
        lift.velocity = 40, 20
    lab.play(2, fps)
    assert lift.node.position == approx((80, 35), abs=1.5)
    assert player.node.position - lift.node.position == approx((0, 15), abs=1)
    assert crate.node.position - lift.node.position == approx((50, 15), abs=3)
    assert player.ground is lift


def test_a_platform_that_is_put_far_away_flings_nothing(lab):
    lift, crate = lab.box(0, -5, size=(200, 10), kind="kinematic"), lab.box(0, 10)
    lab.play(0.2)
    lift.node.position = 150, 80
    lab.play(0.1)
    assert (lift.position, lift.velocity) == ((150, 80), (0, 0))
    assert crate.velocity_x == approx(0, abs=1) and crate.velocity_y < 0


def test_a_conveyor_moves_walkers_and_crates_alike(lab):
    lab.floor(surface_velocity=(50, 0))
    player, crate = walker(lab, 0, 10), lab.box(100, 10)
    lab.play(1)
    assert (player.velocity_x, crate.velocity_x) == approx((50, 50), abs=1)


def test_turning_round_by_a_negative_scale_keeps_the_ground(lab):
    floor, player = lab.floor(), walker(lab, 0, 10)
    lab.play(0.2)
    player.node.scale_x = -1
    lab.director.tick(0)
    assert player.ground is floor


def test_a_sensor_reports_and_stops_nothing(lab):
    lab.floor()
    coin = lab.box(50, 10, physics.Circle(5, sensor=True), kind="static")
    player, heard = walker(lab, 0, 10, 100), []
    coin.on_contact = lambda contact: (heard.append(contact.other), coin.node.remove_from_parent())
    lab.play(1)
    assert (heard, player.node.x) == ([player], approx(100, abs=1))
    assert coin not in lab.world.bodies


def test_queries_see_a_move_at_once(lab):
    floor, crate = lab.floor(category=1), lab.box(0, 50, physics.Circle(10, category=2))
    zone = lab.box(0, 80, physics.Box((10, 10), sensor=True, category=4), kind="static")
    world = lab.world
    hit = world.ray_cast((0, 100), (0, -100))
    assert (hit.body, hit.point, hit.normal, hit.fraction) == (crate, (0, 60), (0, 1), approx(0.2))
    assert [h.body for h in world.ray_cast_all((0, 100), (0, -100))] == [zone, crate, floor]
    assert world.ray_cast((0, 100), (0, -100), mask=~2).body is floor
    assert world.ray_cast((0, 100), (0, -100), ignore=crate).body is floor
    crate.node.x = zone.node.x = 300
    assert world.shapes_at((0, 50)) == []
    assert world.shapes_at((300, 65), radius=11) == [*crate.shapes, *zone.shapes]
    assert world.shapes_in((308, 58, 5, 5)) == []  # in the circle's bounding box
    assert set(world.shapes_in((295, 55, 9, 25))) == {*crate.shapes, *zone.shapes}


def test_a_lift_that_gathers_great_speed_keeps_its_rider(lab):
    lift, crate = lab.box(0, -5, size=(200, 10), kind="kinematic"), lab.box(0, 10)
    lift.node.run_action(actions.MoveBy(1, (0, 4000)).eased(lambda t: t * t))
    lab.play(0.9)
    assert crate.node.y - lift.node.y == approx(15, abs=3) and crate.velocity_y > 6000


def test_a_tumbling_plank_lands_on_a_one_way_platform(make_lab):
    for spin in range(300, 1000, 100):
        lab = make_lab()
        lab.floor(one_way=True)
        plank = lab.box(0, 45, size=(70, 16))
        plank.angular_velocity = spin
        lab.play(1)
        assert plank.node.y > 7
