import math
import random

import pymunk
import pytest

from lunarcade import Node, overlapping, overlapping_pairs, overlaps
from lunarcade.nodes.overlap import find_pairs
from support.mods import HOST, mod


def box(x, y, width=10, height=10, parent=None):
    node = Node(position=(x, y))
    node.content_size = width, height
    return parent.add_child(node) if parent else node


def scatter(chance, count):
    """Nodes under parents of all depths, turned, scaled, skewed and anchored anyhow."""
    nodes = []
    for _ in range(count):
        parent = chance.choice(nodes[:8]) if nodes and chance.random() < 0.7 else None
        node = box(*(chance.uniform(1, 150) for _ in "xy"), chance.uniform(1, 60), 15, parent)
        node.rotation_skew = (turn := chance.uniform(0, 360)), turn + chance.choice([0, 20])
        node.scale_x, node.skew = chance.choice([-1, 0.5, 1.5]), (chance.choice([0, 25]), 5)
        node.anchor, node.ignore_anchor = (chance.random(), 1), chance.random() < 0.3
        nodes.append(node)
    return nodes


def outline(node):
    width, height = node.content_size
    corners = (0, 0), (width, 0), (width, height), (0, height)
    shape = pymunk.Poly(pymunk.Body(), [node.to_world(corner) for corner in corners])
    shape.cache_bb()
    return shape


@pytest.mark.parametrize("count", [20, 120])
def test_all_three_queries_agree_with_chipmunk(count):
    nodes = scatter(random.Random(count), count)
    shapes = {node: outline(node) for node in nodes}
    truth = [
        (a, b) for a in nodes for b in nodes
        if a is not b and shapes[a].bb.intersects(shapes[b].bb) and shapes[a].shapes_collide(shapes[b]).points
    ]  # fmt: skip
    assert len(truth) > count / 4
    left, right = nodes[: count * 2 // 3], nodes[count // 3 :]
    assert overlapping_pairs(left, right) == [(a, b) for a, b in truth if a in left and b in right]
    assert overlapping_pairs(nodes) == [(a, b) for a, b in truth if nodes.index(a) < nodes.index(b)]
    for node in nodes[:10]:
        expected = [b for a, b in truth if a is node]
        assert overlapping(node, nodes) == [n for n in nodes if overlaps(node, n)] == expected


def test_points_rectangles_spaces_and_edges():
    layer = box(100, 0)
    tile, dot = box(0, 0, parent=layer), box(10, 10, 0, 0, layer)
    assert overlapping((110, 10), layer) == [tile, dot]
    assert overlapping((5, 5), layer) == overlapping((0, 0, 99, 99), layer) == []
    assert overlapping((5, 5), layer, space=layer) == overlapping((0, 0, 100, 9), layer) == [tile]
    assert overlapping((0, 0), []) == overlapping_pairs([], layer) == []
    with pytest.raises(TypeError, match="expected a node, got 3"):
        overlapping(tile, [dot, 3])


def test_one_pair_in_any_space_agrees_with_a_group():
    layer = box(100, 0)
    inner = box(0, 0, parent=layer)
    tile, far = box(0, 0, parent=inner), box(50, 0, parent=layer)
    for layer.scale in 1, 2, 0:
        for target in far, inner, layer, (110, 10), (5, 5), (0, 0, 99, 99), (math.nan, 0):
            for space in None, layer, tile, far:
                assert overlaps(tile, target, space) == bool(overlapping(target, [tile], space))
    for wrong in (3, tile), (tile, "ab"), (tile, (0, 0), 3):
        with pytest.raises(TypeError, match="expected a node"):
            overlaps(*wrong)


@pytest.mark.parametrize("across", [1, 40, 2000])
def test_work_follows_the_neighbours_in_a_column_a_grid_or_a_row(across):
    nodes = [box(n % across * 20, n // across * 20) for n in range(2000)]
    odd = [box(-1e9, -1e9, 2e9, 2e9), box(1e12, 1e12), box(math.nan, 0), box(math.inf, 0)]
    pairs = find_pairs(nodes, nodes + odd, most=10 * len(nodes))
    assert pairs == [(node, odd[0]) for node in nodes]


CODE = """
local layer, nodes = cc.Node:create(), {}
for n = 1, %d do
  nodes[n] = cc.Node:create()
  nodes[n]:setContentSize(10, 10)
  nodes[n]:setPosition(n * %d, 0)
  layer:addChild(nodes[n], 0, n)
end
local pairs_ = lunarcade.overlappingPairs(layer)
print(lunarcade.overlaps(nodes[1], nodes[3]), #pairs_, pairs_[2][2]:getTag())
print(#lunarcade.overlapping(cc.p(17, 1), nodes), #lunarcade.overlapping(cc.rect(0, 0, 99, 1), layer))
"""


def test_from_lua(lua):
    assert lua(CODE % (3, 8)) == "false 2 3 2 3"


def test_a_mod_has_overlaps_within_bounds_and_no_physics(start_game, capsys):
    refusals = f"""
        print(pcall(function() {CODE % (200, 0)} end))
        print(pcall(cc.Scene.createWithPhysics, cc.Scene))
        print(pcall(cc.PhysicsBody.createCircle, cc.PhysicsBody, 5))
    """
    start_game({"scenes/main.lua": HOST, **mod("m", CODE % (3, 8) + refusals)})
    printed = " ".join(capsys.readouterr().out.split())
    assert "false 2 3" in printed and "more than 20,000 pairs" in printed
    assert printed.count("not available to mods") == 2
