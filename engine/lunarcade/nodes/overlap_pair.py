"""Find whether two boxes overlap. Games ask this in loops, so it is done in bare floats."""

from lunarcade.core import table
from lunarcade.core.attachments import LateRank
from lunarcade.core.geometry import Pair
from lunarcade.core.node import Node

_scales, _sizes = table.cells[table.SCALE], table.cells[table.SIZE]

_Box = tuple[float, float, float, float, float, float]  # the x and y of two sides, and of a corner


def overlaps(node: Node, target: Node | Pair, space: Node | None = None) -> bool:
    """Whether a node overlaps another node, a rectangle or a point.

    The last two are in design coordinates, or in those inside the node `space`.
    """
    if not isinstance(node, Node):
        raise TypeError(f"expected a node, got {node!r}")
    if isinstance(target, Node):
        if target is node:
            return False
        space, cell = target, target._table_cell
        x, y, width, height = 0.0, 0.0, _sizes[cell], _sizes[cell + 1]
    else:
        try:
            x, y, width, height = map(float, (*target, 0, 0) if len(target) == 2 else target)
        except (TypeError, ValueError):
            raise TypeError(f"expected a node, a rectangle or a point, got {target!r}") from None
        if space is not None and not isinstance(space, Node):
            raise TypeError(f"expected a node, got {space!r}")
    top, cell = None if space is None else _shared_space(node, space), node._table_cell
    return _meet(
        _lift(node, top, 0.0, 0.0, _sizes[cell], _sizes[cell + 1]),
        _lift(space, top, x, y, width, height),
    )


def _shared_space(a: Node, b: Node) -> Node | None:
    """Return the nearest node that moves both alike. What is above it cannot part them."""
    top = a._tree_parent
    if top is not b._tree_parent and top is not b:
        line, top = set(), b
        while top is not None:
            line.add(top._table_row)
            top = top._tree_parent
        top = a
        while top is not None and top._table_row not in line:
            top = top._tree_parent
    above = top
    while above is not None:
        if not _scales[above._table_cell] * _scales[above._table_cell + 1]:
            return None  # it squashes them together
        above = above._tree_parent
    return None if top is None or top._late_rank is LateRank.PARALLAX else top


def _lift(
    node: Node | None, top: Node | None, x: float, y: float, width: float, height: float
) -> _Box:
    """Return where a rectangle inside a node is drawn, in the space inside an ancestor."""
    ax, ay, bx, by, child = width, 0.0, 0.0, height, None
    while node is not top and node is not None:
        late = node._late_rank is not None
        a, b, c, d, tx, ty = node._affine_ahead(child) if late else node._affine_to_parent()
        x, y = a * x + c * y + tx, b * x + d * y + ty
        if child is None:
            ax, ay, bx, by = a * ax, b * ax, c * by, d * by
        else:
            ax, ay, bx, by = a * ax + c * ay, b * ax + d * ay, a * bx + c * by, b * bx + d * by
        child, node = node, node._tree_parent
    return ax, ay, bx, by, x, y


def _meet(first: _Box, second: _Box) -> bool:
    """Two convex shapes overlap unless a line along an axis or one of their sides parts them."""
    ax, ay, bx, by, x, y = first
    cx, cy, dx, dy, u, v = second
    # Twice the way from one's centre to the other's.
    x, y = 2 * (u - x) + cx + dx - ax - bx, 2 * (v - y) + cy + dy - ay - by
    if not (
        abs(x) <= abs(ax) + abs(bx) + abs(cx) + abs(dx)
        and abs(y) <= abs(ay) + abs(by) + abs(cy) + abs(dy)
    ):
        return False
    if not (ay or bx or cy or dx):
        return True
    ab, cd = abs(ax * by - ay * bx), abs(cx * dy - cy * dx)
    ac, ad = abs(ax * cy - ay * cx), abs(ax * dy - ay * dx)
    bc, bd = abs(bx * cy - by * cx), abs(bx * dy - by * dx)
    return (
        abs(ax * y - ay * x) <= ab + ac + ad
        and abs(bx * y - by * x) <= ab + bc + bd
        and abs(cx * y - cy * x) <= cd + ac + bc
        and abs(dx * y - dy * x) <= cd + ad + bd
    )
