"""Time overlap queries against plain Python, and a world's frame against pymunk alone.

Each figure is the median of several runs, and the two sides of a ratio take turns.
"""

import random
import statistics
import time
from itertools import pairwise

import pymunk

from lunarcade import Director, Node, Scene, overlapping, overlapping_pairs, overlaps, physics


def compare(title, ours, theirs, their_name, runs=7):
    times = [], []
    for _ in range(runs):
        for function, taken in zip((ours, theirs), times, strict=True):
            start = time.process_time()
            function()
            taken.append(1000 * (time.process_time() - start))
    a, b = map(statistics.median, times)
    print(f"{title:46} {a:8.2f} ms   {their_name} {b:8.2f} ms   ratio {a / b:.3f}")


def scatter(count, chance):
    """Return a layer of 16-point squares, as dense whatever their number."""
    layer, side = Node(), 60 * count**0.5
    for _ in range(count):
        place = chance.uniform(0, side), chance.uniform(0, side)
        layer.add_child(Node(position=place)).content_size = 16, 16
    return layer


def pairs_by_hand(first, second):
    boxes = [(node, node.bounding_box) for node in second]
    return [
        (a, b) for a in first for own in [a.bounding_box] for b, box in boxes if own.intersects(box)
    ]


def groups():
    chance = random.Random(1)
    for count in 30, 300, 1000:
        a, b = scatter(count, chance).children, scatter(count, chance).children
        assert overlapping_pairs(a, b) == pairs_by_hand(a, b)
        compare(
            f"pairs of {count} and {count} nodes",
            lambda a=a, b=b: overlapping_pairs(a, b),
            lambda a=a, b=b: pairs_by_hand(a, b),
            "nested loops",
        )
    compare(
        "one node and 1000",
        lambda: overlapping(a[0], b),
        lambda: pairs_by_hand(a[:1], b),
        "a loop",
    )
    c, d = scatter(10_000, chance), scatter(10_000, chance)
    compare(
        "pairs of 10,000 and 10,000 nodes",
        lambda: overlapping_pairs(c, d),
        lambda: overlapping_pairs(a, b),
        "a tenth as many",
    )


def one_pair():
    layer = scatter(2, random.Random(1))
    (a, b), calls = layer.children, range(1000)
    Scene().add_child(layer)
    b.position = a.x + 5, a.y + 5
    for title, b.rotation in ("1000 overlaps of two nodes", 0), ("the same, with one turned", 30):
        compare(
            title,
            lambda: [overlaps(a, b) for _ in calls],
            lambda: [a.bounding_box.intersects(b.bounding_box) for _ in calls],
            "bounding boxes",
        )


def pile(count, tiled=False, **settings):
    """Drop the same balls into the same pit, with and without the engine."""
    director, scene, space = Director(), Scene(), pymunk.Space()
    physics.World(scene)
    space.gravity = 0, -980
    pit = [(0, 2000), (0, 0), (800, 0), (800, 2000)]
    if tiled:
        pit[2:2] = [(x, 0) for x in range(32, 800, 32)]
    physics.terrain(scene, [physics.Chain(pit, 5)])
    walls = [pymunk.Segment(space.static_body, *ends, 5) for ends in pairwise(pit)]
    space.add(*walls)
    for n in range(count):
        place = 20 + n % 45 * 17 + n // 45 % 2 * 3, 20 + n // 45 * 17
        physics.Body(scene.add_child(Node(position=place)), physics.Circle(8), **settings)
        body = pymunk.Body(2, 64)
        body.position = place
        space.add(body, pymunk.Circle(body, 8))
    for shape in space.shapes:
        shape.friction = 0.7
    director.run_with_scene(scene)

    def ours():
        director.tick(1 / 60)

    def theirs():
        space.step(1 / 120)
        space.step(1 / 120)
        return [(body.position, body.angle) for body in space.bodies]

    for _ in range(90):
        ours(), theirs()
    return ours, theirs


def bullets(count):
    """Have bullets bounce about in a thin box, and compare them with as many slow balls."""

    def box_of(speed):
        director, scene, chance = Director(), Scene(), random.Random(1)
        physics.World(scene, gravity=(0, 0))
        corners = [(0, 0), (1900, 0), (1900, 1000), (0, 1000)]
        physics.terrain(scene, [physics.Chain(corners, 1, closed=True)], elasticity=1, friction=0)
        for _ in range(count):
            node = Node(position=(chance.uniform(9, 1890), chance.uniform(9, 990)))
            shape = physics.Circle(3, elasticity=1, category=1, collides_with=2)
            body = physics.Body(scene.add_child(node), shape)
            body.velocity = speed * chance.choice([-0.8, 0.8]), speed * chance.choice([-0.6, 0.6])
        director.run_with_scene(scene)
        for _ in range(10):
            director.tick(1 / 60)
        return lambda: director.tick(1 / 60)

    return box_of(2000), box_of(200)


if __name__ == "__main__":
    groups()
    one_pair()
    compare("a frame of 500 balls in a pile", *pile(500), "pymunk alone", 31)
    heard = pile(500, on_contact=lambda contact: None)
    compare("the same, each with a contact handler", *heard, "pymunk alone", 31)
    compare("the pile on a floor of 25 pieces", *pile(500, tiled=True), "pymunk alone", 31)
    for count in 1, 200:
        compare(f"a frame of {count} at 2,000 units a second", *bullets(count), "at 200", 31)
