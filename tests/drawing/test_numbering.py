"""A tree's numbering, which reads only the newcomers of a large family."""

import random

import pytest

from lunarcade import Node
from lunarcade.drawing.numbering import Numbering


def back_to_front(node):
    children = sorted(node.children, key=lambda child: child.z_order)
    behind = [below for child in children if child.z_order < 0 for below in back_to_front(child)]
    rest = [below for child in children if child.z_order >= 0 for below in back_to_front(child)]
    return [*behind, node, *rest]


@pytest.mark.parametrize("seed", range(4))
def test_it_follows_nodes_that_come_go_return_and_change_places(seed):
    chance, root, numbering = random.Random(seed), Node(), None
    parents = [root.add_child(Node()) for _ in range(4)]
    for parent, count in zip(parents, (600, 3, 505, 900), strict=True):
        for _ in range(count):
            parent.add_child(Node())
    for _ in range(25):
        for _ in range(chance.choice([0, 1, 30])):
            parent = chance.choice(parents)
            child = chance.choice(parent.children or [Node()])
            if (luck := chance.random()) < 0.8:
                child.remove_from_parent()
            if luck < 0.5:
                chance.choice([parent, *parents]).add_child(chance.choice([child, Node()]))
            elif luck > 0.97:
                child.z_order = chance.randint(-1, 1)
        numbering = Numbering(root, numbering)
        expected = back_to_front(root)
        assert list(numbering.nodes(numbering.draw_order).values()) == expected
        assert numbering.rows[numbering.draw_order].tolist() == [n._table_row for n in expected]
