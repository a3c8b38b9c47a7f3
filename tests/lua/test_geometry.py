import pytest

from lunarcade import Rect, Vec2

V, R, BACKWARDS = Vec2(3, 4), Rect(0, 0, 10, 20), Rect(25, 15, -20, -10)
SAME = {
    "pRotateByDegrees(v, 30)": V.rotate(30),
    "pToDegrees(v)": V.angle(),
    "pLimitLength(v, 2)": V.limit_length(2),
    "pLimitLength(zero, 1)": (0, 0),
    "pMoveTowards(v, zero, 1)": V.move_towards((0, 0), 1),
    "pMoveTowards(v, zero, 9)": (0, 0),
    "pReflect(v, cc.p(1, 2))": V.reflect((1, 2)),
    "pProject(v, zero)": (0, 0),
    "rectGetMinX(backwards)": BACKWARDS.left,
    "rectGetMaxY(backwards)": BACKWARDS.top,
    "rectContainsPoint(backwards, cc.p(6, 6)) and 1": 1,
    "rectIntersectsRect(r, backwards) and 1": 1,
    "rectContainsRect(r, backwards) or 0": 0,
    "rectContainsRect(r, r) and 1": 1,
    "rectUnion(r, backwards)": R.union(BACKWARDS),
    "rectIntersection(r, backwards)": R.intersection(BACKWARDS),
    "rectIntersection(r, cc.rect(30, 40, 1, 1))": (30, 40, 0, 0),
    "rectMove(r, 1, 2)": R.move(1, 2),
    "rectInflate(r, -12)": R.inflate(-12),
    "rectClamp(r, backwards)": R.clamp(BACKWARDS),
    "rectClampPoint(backwards, v)": BACKWARDS.clamp(V),
}


def test_lua_works_out_what_python_does(lua):
    lua("""
        v, zero = cc.p(3, 4), cc.p(0, 0)
        r, backwards = cc.rect(0, 0, 10, 20), cc.rect(25, 15, -20, -10)
        function show(a) if type(a) == "table" then print(a.x, a.y, a.width or "", a.height or "") else print(a) end end
    """)
    for code, expected in SAME.items():
        numbers = list(expected) if isinstance(expected, tuple) else [expected]
        assert list(map(float, lua(f"show(cc.{code})").split())) == pytest.approx(numbers), code
