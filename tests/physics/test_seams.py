"""Scenery of many pieces is met as if it were one, and its real corners stay corners."""

import cmath
import math

import pytest
from pytest import approx

from lunarcade import Node, physics
from lunarcade.physics import Box, Chain, Circle, Polygon, Segment

LEFT, RIGHT = -96, 352


def row(size, rows=1):
    return [(x, -size * (n + 1), size, size) for x in range(LEFT, RIGHT, size) for n in range(rows)]


def halves(x, y, size, _):
    corners = (x, y), (x + size, y), (x + size, y + size), (x, y + size)
    return Polygon(corners[:3]), Polygon([corners[0], *corners[2:]])


#: The bodies of each floor, as lists of parts. The top is at 0.
FLOORS = {
    "one piece": lambda: [[(LEFT, -32, RIGHT - LEFT, 32)]],
    "terrain": lambda: [row(32, 2)],
    "bodies": lambda: [[rect] for rect in row(32)],
    "kinematic": lambda: [[rect] for rect in row(32)],
    "one-way": lambda: [row(32)],
    "uneven": lambda: [[(x, -16 - x % 96, 32, 16 + x % 96) for x, *_ in row(32)]],  # as rects()
    "small": lambda: [row(4, 2)],
    "segments": lambda: [[Segment((x, 0), (x + 16, 0), 0) for x, *_ in row(16)]],
    "chain": lambda: [[Chain([(x, -2) for x, *_ in row(16)], 2)]],
    "triangles": lambda: [[half for rect in row(32) for half in halves(*rect)]],
    "padded": lambda: [[Box((32, 32), (x + 16, -18), 2) for x, *_ in row(32)]],
    "rounded": lambda: [[Box((30, 30), (x + 16, -16), 1) for x, *_ in row(32)]],
    "mixed": lambda: [[r if r[0] % 64 else Segment((r[0], 0), (r[0] + 32, 0), 0) for r in row(32)]],
}
#: A shape, its height and velocity at the start, and its body's settings.
THROWS = {
    "rolling ball": (lambda: Circle(8, elasticity=0.9), 7.95, 450, {}),
    "sliding crate": (lambda: Box((24, 16), friction=0.2), 7.95, 400, {}),
    "upright crate": (lambda: Box((24, 16), friction=0.2), 7.95, 400, {"fixed_rotation": True}),
    "ball on a seam": (lambda: Circle(8, elasticity=0.9), 40, 0, {}),
    "crate on a seam": (lambda: Box((24, 16), elasticity=0.9, friction=0), 40, 0, {}),
    "thrown ball": (lambda: Circle(8, elasticity=0.9), 30, 300 - 600j, {}),
    "bullet": (lambda: Circle(3, elasticity=0.5), 30, 900 - 4000j, {}),
}


def throw(lab, floor, name, turn=0, gravity=-980j):
    """Return where a body ends up, as the floor sees it. The floor is turned clockwise."""
    holder, spin = lab.scene.add_child(Node()), cmath.rect(1, -math.radians(turn))
    holder.rotation, lab.world.gravity = turn, ((gravity * spin).real, (gravity * spin).imag)
    for parts in FLOORS[floor]():
        body = physics.terrain(holder, parts, elasticity=0.9, one_way=floor == "one-way")
        body.kind = "kinematic" if floor == "kinematic" else "static"
    shape, height, velocity, settings = THROWS[name]
    body = lab.box(0, height, shape(), parent=holder, **settings)
    body.velocity = (velocity * spin).real, (velocity * spin).imag
    lab.play(0.5)
    return (*body.node.position, body.node.rotation)


@pytest.mark.parametrize("floor", list(FLOORS)[1:])
def test_a_floor_of_pieces_is_as_one(make_lab, floor):
    for name in THROWS:
        expected = throw(make_lab(), "one piece", name)
        assert throw(make_lab(), floor, name) == approx(expected, abs=0.1), name


@pytest.mark.parametrize("floor", ["uneven", "chain", "triangles"])
@pytest.mark.parametrize(("turn", "gravity"), [(90, -980j), (180, -980j), (25, 400 - 890j)])
def test_so_are_walls_ceilings_and_slopes(make_lab, floor, turn, gravity):
    for name in "rolling ball", "sliding crate", "thrown ball":
        expected = throw(make_lab(), "one piece", name, turn, gravity)
        assert throw(make_lab(), floor, name, turn, gravity) == approx(expected, abs=0.1), name


def test_a_crate_that_lands_on_its_corner_in_a_seam_is_held(make_lab):
    def landing(floor):
        lab = make_lab()
        physics.terrain(lab.scene, FLOORS[floor]()[0])
        crate = lab.box(0.5, 150)
        crate.node.rotation = 44
        lab.play(2)
        return (*crate.node.position, crate.node.rotation)

    assert landing("terrain") == approx(landing("one piece"), abs=0.1)


@pytest.mark.parametrize("shape", [lambda: Circle(10), lambda: Box((20, 20), friction=0)])
def test_a_step_is_still_a_step_and_a_ledge_a_ledge(make_lab, shape):
    lab = make_lab()
    physics.terrain(lab.scene, [*row(32), (96, 0, 32, 12)])
    stopped, falls = lab.box(40, 10, shape()), lab.box(-40, 10, shape())
    stopped.velocity_x, falls.velocity_x = 150, -250
    lab.play(1)
    assert stopped.node.position == approx((86, 10), abs=1.5)
    assert falls.node.y < -50


def test_a_low_step_stops_a_crate_and_kicks_a_ball(lab):
    physics.terrain(lab.scene, [(-300, -32, 300, 32), (0, -32, 300, 33)], friction=0)
    crate = lab.box(-30, 10, Box((20, 20), group=-1), fixed_rotation=True)
    ball = lab.box(-30, 8, Circle(8, group=-1))
    crate.velocity_x, ball.velocity_x = 60, 300
    lab.play(0.15)
    assert ball.node.y > 11
    lab.play(1)
    assert crate.node.x == approx(-10, abs=0.2)


def test_a_ball_glances_off_the_last_tile_as_off_one_piece(make_lab):
    def glance(floor):
        lab = make_lab()
        physics.terrain(lab.scene, FLOORS[floor]()[0], elasticity=1)
        ball = lab.box(RIGHT + 4, 50, Circle(8, elasticity=1))
        lab.play(0.5)
        return ball.velocity

    assert glance("terrain") == approx(glance("one piece")) and glance("terrain").x > 100


def test_a_crate_slides_from_a_floor_up_a_ramp_of_tiles(lab):
    ramp = [Polygon([(x, x / 4), (x + 32, x / 4), (x + 32, x / 4 + 8)]) for x in range(0, 256, 32)]
    under = [(x, 0, 32, x / 4) for x in range(32, 256, 32)]
    physics.terrain(lab.scene, [*row(32), *ramp, *under], friction=0)
    crate = lab.box(-60, 10)
    crate.velocity_x = 300
    lab.play(1)
    assert crate.node.x > 130 and crate.rotation == approx(-math.degrees(math.atan(0.25)), abs=1)


def test_each_tile_has_its_own_material(lab):
    for rect in row(32):
        physics.terrain(lab.scene, [rect], friction=0 if rect[0] < 96 else 1)
    crate = lab.box(0, 9.95, Box((20, 20), friction=0.5))
    crate.velocity_x = 300
    lab.play(0.25)
    assert crate.velocity_x == approx(300)
    lab.play(1)
    assert (crate.node.x, crate.rotation) == approx((96 + 300**2 / 980, 0), abs=6)


def test_a_plank_touches_every_tile_that_it_lies_on(lab):
    tiles = [physics.terrain(lab.scene, [rect]) for rect in row(32)]
    plank, heard, pushes = lab.box(48, 4.95, size=(80, 10)), [], {}
    plank.on_contact = lambda c: heard.append((c.other, c.normal))
    plank.on_separate = heard.append
    plank.on_post_solve = lambda c: pushes.update({c.other: c.impulse.y})
    lab.play(1)
    assert len(heard) == 3 and set(heard) == {(tile, (0, 1)) for tile in tiles[3:6]}
    assert set(plank.touching) == set(pushes) == set(tiles[3:6])
    assert sum(pushes.values()) == approx(plank.mass * 980 / 120)


@pytest.mark.parametrize("how", ["remove", "move", "sensor", "filter", "ignore"])
def test_a_tile_that_goes_leaves_its_neighbours_with_sides(lab, how):
    tiles = [physics.terrain(lab.scene, [(x, -99, 32, 99)], friction=0) for x in (-32, 0, 32)]
    ball, gone = lab.box(1, 5, Circle(5)), tiles[1]
    lab.play(0.1)
    ball.node.x = 16
    {
        "remove": gone.node.remove_from_parent,
        "move": lambda: setattr(gone.node, "y", -900),
        "sensor": lambda: setattr(gone.shapes[0], "sensor", True),
        "filter": lambda: setattr(gone.shapes[0], "collides_with", 0),
        "ignore": lambda: setattr(gone, "on_pre_solve", lambda c: c.ignore()),
    }[how]()
    lab.play(0.2)
    ball.velocity_x = -200
    lab.play(0.15)
    assert ball.node.x == approx(5, abs=0.2)


def test_a_tile_that_comes_makes_a_seam_of_a_corner(lab):
    floor = physics.terrain(lab.scene, [(-96, -32, 96, 32)], elasticity=1)
    ball = lab.box(-80, 7.95, Circle(8, elasticity=1, friction=0))
    lab.play(0.1)
    for rect in row(32)[3:]:
        floor.add_shape(Box.of_rect(rect, elasticity=1))
    ball.velocity_x = 407
    lab.play(0.8)
    assert (*ball.velocity, ball.node.y) == approx((407, 0, 8), abs=0.1)


def test_tiles_that_move_together_have_no_seams(lab):
    for rect in row(32):
        tile = physics.terrain(lab.scene, [rect], friction=0, elasticity=1)
        tile.kind, tile.velocity = "kinematic", (-100, 30)
    ball = lab.box(0, 7.95, Circle(8, elasticity=1))
    ball.velocity = 200, 30
    lab.play(1)
    assert (*ball.velocity, ball.node.y) == approx((200, 30, 38), abs=0.1)


def test_a_ball_that_is_put_in_the_ground_does_not_fall_through_it(lab):
    physics.terrain(lab.scene, row(32, 3))
    shallow, deep = lab.box(1, -6, Circle(8)), lab.box(80, -40, Circle(8))
    lab.play(1)
    assert shallow.node.position == approx((1, 8), abs=0.2) and deep.node.y > -64


def test_dropping_through_one_tile_of_a_bridge_drops_through_the_next(lab):
    physics.terrain(lab.scene, [(x, -8, 16, 8) for x, *_ in row(16)], one_way=True)
    player = lab.box(0, 10, fixed_rotation=True, walk_speed=400)
    lab.play(0.1)
    player.drop_through()
    lab.play(0.4)
    assert player.node.y < -30
