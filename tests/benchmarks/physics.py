"""Time overlap queries against plain Python, and a world's frame against pymunk alone.

Each figure is the median of several runs, and the two sides of a ratio take turns.
"""

import random
import statistics
import time

import pymunk

from lunarcade import Director, Node, Scene, overlapping, overlapping_pairs, physics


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


def overlaps():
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


def pile(count, **settings):
    """Drop the same balls into the same pit, with and without the engine."""
    director, scene, space = Director(), Scene(), pymunk.Space()
    physics.World(scene)
    space.gravity = 0, -980
    pit = [(0, 2000), (0, 0), (800, 0), (800, 2000)]
    physics.terrain(scene, [physics.Chain(pit, 5)])
    walls = [pymunk.Segment(space.static_body, *pit[n : n + 2], 5) for n in range(3)]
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


if __name__ == "__main__":
    overlaps()
    compare("a frame of 500 balls in a pile", *pile(500), "pymunk alone", 31)
    heard = pile(500, on_contact=lambda contact: None)
    compare("the same, each with a contact handler", *heard, "pymunk alone", 31)
