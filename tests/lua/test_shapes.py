"""The shapes that Lua writes by itself are those that the bindings would draw."""

import numpy as np
import pytest

from lunarcade import DrawNode
from lunarcade.replay.state import _ink

START = """
    p, C = cc.p, cc.c4f(0.3, 0.5, 2, 0.7)
    L = { p(0, 0), p(40, 5), p(20, 20), p(45, 40), p(3, 33) }
    own, bound = cc.DrawNode:create(3), cc.DrawNode:create(3)
    scene:addChild(own:clear()) scene:addChild(bound)
"""
CALLS = [
    "drawSolidRect(p(30, 2), p(1, 9), C)", "drawLine(p(1, 2), p(30, 9), C)",
    "drawPoint(p(1, 2), 5, { r = 0 / 0, g = -1, b = 0.1 })", "drawRect(p(30, 2), p(1, 9), C)",
    "drawTriangle(L[1], L[2], L[3], C)", "drawPoly(L, 5, false, C)", "drawPoly(L, 5, true, C)",
    "drawSolidPoly(L, 5, C)", "drawPolygon(L, 5, C, 2, cc.c4f(1, 0, 0, 1))",
    "drawPolygon(L, 5, C, 0, C)", "drawDot(p(1, 2), 9, C)", "drawSegment(L[2], L[3], 4, C)",
    "drawSolidCircle(p(1, 2), 9, 1, 7.5, C)", "drawSolidCircle(p(1, 2), 9, 1, 7, 2, -3, C)",
    "drawCircle(p(1, 2), 9, 1, 7, false, C)", "drawCircle(p(1, 2), 9, 1, 7, false, 2, 3, C)",
]  # fmt: skip


@pytest.fixture
def pens(lua):
    lua(START)
    return lua.scene.children


@pytest.fixture
def from_python(monkeypatch):
    """The nodes on which a binding has drawn."""
    nodes, add = [], DrawNode._add_shape
    monkeypatch.setattr(DrawNode, "_add_shape", lambda n, *a: nodes.append(n) or add(n, *a))
    return nodes


def test_the_usual_calls_draw_what_their_bindings_do(lua, pens, from_python):
    for call in CALLS:
        # Only the binding takes a number as a string.
        unusual = call.replace("C)", '{ r = "0.3", g = 0.5, b = 2, a = 0.7 })')
        unusual = unusual.replace("g = -1", 'g = "-1"').replace("cc.c4f(1,", 'cc.c4f("1",')
        from_python.clear()
        lua(f"assert(own:clear():{call} == own) bound:clear():{unusual}")
        assert set(from_python) == {pens[1]}, call
        assert _ink(pens[0]) == pytest.approx(_ink(pens[1])) and _ink(pens[0])[0] > 0, call


def test_shapes_keep_their_order_and_widths_among_nodes_and_other_calls(lua, pens):
    lua("""
        own:drawDot(p(0, 0), 9, C) bound:clear():drawLine(p(0, 0), p(9, 0), C)
        own:clear():drawLine(p(0, 0), p(1, 0), C):setLineWidth(8)
        bound:setLineWidth("6"):drawLine(p(0, 0), p(8, 0), C)
        own:drawQuadBezier(p(0, 0), p(1, 0), p(2, 0), 1, C):drawLine(p(0, 0), p(3, 0), C)
        assert(own:setLineWidth(1):getLineWidth() == 1)
    """)
    sizes = [np.ptp(pen._drawn_quads(1).corners, axis=1).tolist() for pen in pens]
    assert sizes == [[[1, 3], [2, 8], [3, 8]], [[9, 3], [8, 6]]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("own:drawLine(p(0, 0), p(1 / 0, 0), C)", "finite"),
        ("own:drawSolidPoly({ p(0, 0), p(0, 1), 7 }, 3, C)", "a point"),
        ("own:drawPolygon(L, 5, C, 0, 'red')", "drawPolygon"),
        ("own.drawDot(scene, p(0, 0), 1, C)", "cc.DrawNode"),
        ("own.clear()", "clear"),
    ],
)
def test_a_refused_call_draws_nothing_and_loses_nothing(lua, pens, call, message):
    code = f"own:drawPoint(p(0, 0), 2, C) print(pcall(function() {call} end))"
    assert message in lua(code + " own:drawPoint(p(0, 0), 3, C)")
    assert _ink(pens[0])[0] == 13


def test_more_shapes_than_the_buffer_holds(lua, pens):
    lua("for x = 1, 10000 do own:drawPoint(p(x, 0), 2, C) end")
    assert pens[0]._drawn_quads(1).corners[:, 0, 0].tolist() == list(range(10000))
