import copy
import heapq
import math
import pickle

import numpy as np
import pytest
from pyglet.math import Vec2 as PygletVec2

from lunarcade import Color, Node, Rect, Size, Vec2

NAMES = {
    "v": Vec2(2, 3), "s": Size(4, 6), "r": Rect(0, 0, 10, 20), "c": Color(200, 100, 0),
    "Vec2": Vec2, "Rect": Rect, "np": np, "math": math, "PygletVec2": PygletVec2,
}  # fmt: skip

RIGHT = {
    "v * Vec2(4, 5)": Vec2(8, 15), "(4, 5) * v": Vec2(8, 15), "[4, 5] * v": Vec2(8, 15),
    "2 * v": Vec2(4, 6), "v * np.int64(2)": Vec2(4, 6), "v * np.array([4, 5])": Vec2(8, 15),
    "v + PygletVec2(1, 1)": Vec2(3, 4), "[1, 1] + v": Vec2(3, 4), "(5, 5) - v": Vec2(3, 2),
    "v + s": Vec2(6, 9), "v / 2": Vec2(1, 1.5), "6 / v": Vec2(3, 2), "v // (2, 2)": Vec2(1, 1),
    "v % s": Vec2(2, 3), "-v": Vec2(-2, -3), "abs(-v)": Vec2(2, 3), "round(v / 3)": Vec2(1, 1),
    "round(v / 3, 1)": Vec2(0.7, 1), "math.floor(v / 2)": Vec2(1, 1), "sum([v, v])": Vec2(4, 6),
    "s * 2": Size(8, 12), "2 * s": Size(8, 12), "s / 2": Size(2, 3), "s + s": Size(8, 12),
    "c * 2": Color(255, 200, 0), "0.5 * c": Color(100, 50, 0), "c + c": Color(255, 200, 0),
    "c - (0, 150, 0)": Color(200, 0, 0), "c + (128,)": (200, 100, 0, 128),
    "c + np.array([100, 0, 0], np.uint8)": Color(255, 100, 0),
    "c.lerp((0, 0, 100), 0.5)": Color(100, 50, 50),
    "Vec2(3, 4).length()": 5.0, "v.length_squared()": 13, "v.distance((5, 7))": 5.0,
    "v.dot((4, 5))": 23, "v.cross((4, 5))": -2, "Vec2(0, 5).normalize()": Vec2(0, 1),
    "Vec2(0, 0).normalized()": Vec2(0, 0), "Vec2(0, 8).limit_length(2)": Vec2(0, 2),
    "Vec2(0, 0).limit_length(0)": Vec2(0, 0), "v.rotate(90)": Vec2(3, -2),
    "Vec2.from_angle(-90, 2)": Vec2(0, 2), "Vec2(0, -1).angle()": 90.0,
    "Vec2(0, 1).angle_to((1, 0))": 90.0, "v.lerp((4, 7), 0.5)": Vec2(3, 5),
    "v.move_towards((2, 9), 2)": Vec2(2, 5), "v.move_towards((2, 9), 99)": Vec2(2, 9),
    "v.reflect((0, 5))": Vec2(2, -3), "v.clamp((0, 4), (1, 9))": Vec2(1, 4),
    "(5, 5) in r": True, "(10, 21) in r": False, "r.contains((1, 1, 9, 19))": True,
    "r.contains(Rect(1, 1, 10, 1))": False, "r.intersects((10, 20, 1, 1))": True,
    "r.intersects([11, 0, 1, 1])": False, "r.contains((math.nan, 1))": False,
    "Rect(10, 10, -5, -5).contains((7, 7))": True, "r.intersects((15, 5, -6, 1))": True,
    "Rect(10, 10, -5, -5).left": 5, "r.center": Vec2(5, 10),
    "r.union((20, 5, -5, -10))": Rect(0, -5, 20, 25), "r.intersection((11, 0, 1, 1))": None,
    "r.intersection((5, 5, 50, 5))": Rect(5, 5, 5, 5), "r.move(v)": Rect(2, 3, 10, 20),
    "r.inflate(2, 4)": Rect(-1, -2, 12, 24), "r.inflate(-12)": Rect(5, 6, 0, 8),
    "r.clamp((5, -30, 40, 40))": Rect(5, -10, 10, 20), "r.clamp((0, 0, 4, 40))": Rect(-3, 0, 10, 20),
    "r.clamp((-4, 7))": Vec2(0, 7),
}  # fmt: skip


@pytest.mark.parametrize("code", RIGHT)
def test_an_operation_is_right(code):
    result = eval(code, NAMES)
    assert (result, type(result)) == (RIGHT[code], type(RIGHT[code]))


@pytest.mark.parametrize(
    "code",
    """v + 1; 1 + v; v + (1, 2, 3); (1, 2, 3) + v; v - (1,); v * 'a'; v * 'ab'; v * None; v + r
    v + np.ones((2, 2)); v * ([1], [2]); v + {1, 2}; v.dot((1, 2, 3)); s + c
    r + r; r * 2; 2 * r; r + v; (1,) + r; 5 in r; r.contains((1, 2, 3)); r.intersects(v)
    c * c; c + v; (1,) + c""".replace("\n", ";").split(";"),
)
def test_what_has_no_meaning_is_refused(code):
    with pytest.raises(TypeError):
        eval(code.strip(), NAMES)


def test_in_place_operators_make_a_new_value():
    start = moved = Vec2(1, 2)
    moved += 1, 1
    moved *= 2
    assert (start, moved) == ((1, 2), (4, 6))


@pytest.mark.parametrize("name", "vsrc")
def test_they_are_still_tuples(name):
    value = NAMES[name]
    assert {tuple(value): 1}[value] == 1
    assert repr(value).startswith(f"{type(value).__name__}({value._fields[0]}=")
    assert not hasattr(value, "__dict__")
    for again in copy.deepcopy(value), pickle.loads(pickle.dumps(value)), value._replace():
        assert (again, type(again)) == (value, type(value))


def test_vectors_break_ties_in_a_heap():
    assert heapq.nsmallest(1, [(1, Vec2(2, 0)), (1, Vec2(1, 5))]) == [(1, (1, 5))]


def test_a_vector_turns_as_a_node_does():
    node = Node()
    node.rotation = 30
    assert Vec2(4, 1).rotate(30) == pytest.approx(node.to_world((4, 1)))
    assert node.to_world((1, 0)).angle() == pytest.approx(30)
