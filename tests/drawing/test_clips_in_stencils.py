"""A stencil counts where it would draw, so the clips inside it hold."""

import pytest

from lunarcade import ClippingNode, LayerColor, Node
from support.pictures import BLACK, RED, WHITE


def box(x, y, width, height):
    return LayerColor(WHITE, (width, height), position=(x, y))


def clipped(stencil, child, **options):
    clip = ClippingNode(stencil, **options)
    clip.add_child(child)
    return clip


def boxed(x, y, width, height, child):
    node = Node(position=(x, y))
    node.content_size, node._clips_to_box = (width, height), True
    node.add_child(child)
    return node


@pytest.mark.parametrize(
    ("stencil", "lit"),
    [
        (lambda: clipped(box(10, 10, 40, 40), box(30, 20, 60, 60)), (30, 20, 50, 50)),
        (lambda: clipped(box(0, 0, 50, 99), box(30, 20, 60, 60), inverted=True), (50, 20, 90, 80)),
        (lambda: boxed(10, 10, 40, 40, box(20, 10, 60, 60)), (30, 20, 50, 50)),
        (
            lambda: clipped(clipped(box(0, 0, 45, 99), box(10, 10, 40, 40)), box(30, 20, 60, 60)),
            (30, 20, 45, 50),
        ),
    ],
)
def test_a_clip_in_a_stencil_cuts_the_stencil(stage, stencil, lit):
    stage.add(clipped(stencil(), LayerColor(RED, (100, 100))))
    assert stage.lit_box() == lit


def test_it_leaves_the_rest_of_the_stencil_and_the_outer_clips_alone(stage):
    stencil = Node()
    stencil.add_child(boxed(0, 0, 20, 20, clipped(box(10, 0, 90, 99), box(0, 0, 99, 99))))
    stencil.add_child(box(40, 40, 50, 20))
    stage.add(
        clipped(box(0, 0, 70, 99), clipped(stencil, LayerColor(RED, (100, 100)), inverted=True))
    )
    assert [stage.at(x, y) for x, y in ((5, 5), (25, 5), (50, 70))] == [RED] * 3
    assert [stage.at(x, y) for x, y in ((15, 5), (50, 50), (80, 80))] == [BLACK] * 3
