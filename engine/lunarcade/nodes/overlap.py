"""Find which nodes' boxes overlap, as they are drawn, with no physics.

A box is a corner and two sides, each a complex number or an array of them. Edges count as inside.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lunarcade.core import table
from lunarcade.core.attachments import LateRank
from lunarcade.core.errors import NodeError
from lunarcade.core.geometry import Affine, Pair
from lunarcade.core.node import Node

Group = Node | Iterable[Node]
_Indices = NDArray[np.intp]
_Bounds = tuple[Any, Any, Any, Any]  # the left, right, bottom and top

#: Up to this many pairs, it is quicker to try them all than to sort.
_FEW_PAIRS = 2000
#: The same goes for this many boxes, against any number.
_FEW_BOXES = 32


class _Boxes(NamedTuple):
    corner: Any
    across: Any
    up: Any

    def take(self, indices: _Indices) -> "_Boxes":
        return _Boxes(self.corner[indices], self.across[indices], self.up[indices])

    def bounds(self) -> _Bounds:
        corner, across, up = self
        centre = corner + (across + up) / 2
        x, y = (abs(across.real) + abs(up.real)) / 2, (abs(across.imag) + abs(up.imag)) / 2
        return centre.real - x, centre.real + x, centre.imag - y, centre.imag + y


def overlapping(target: Node | Pair, group: Group, space: Node | None = None) -> list[Node]:
    """Return those of a list of nodes, or of a node's children, that overlap a target, in order."""
    box, nodes = _box(target, space), _members(group)
    with np.errstate(all="ignore"):
        found = np.flatnonzero(_meet(_boxes(nodes), box)).tolist()
    return [nodes[index] for index in found if nodes[index] is not target]


def overlapping_pairs(group: Group, others: Group | None = None) -> list[tuple[Node, Node]]:
    """Return the overlapping pairs with a node from each group, or within one, in order."""
    return find_pairs(group, others, None)


def find_pairs(group: Group, others: Group | None, most: int | None) -> list[tuple[Node, Node]]:
    """As `overlapping_pairs`, but refuse if more than `most` pairs are near enough to be tried."""
    firsts = _members(group)
    seconds = firsts if others is None else _members(others)
    with np.errstate(all="ignore"):
        a = _boxes(firsts)
        b = a if others is None else _boxes(seconds)
        i, j = bounds_meeting(a.bounds(), b.bounds(), most)
        if others is None:
            i, j = i[i < j], j[i < j]
        hit = _meet(a.take(i), b.take(j))
    order = np.lexsort((j[hit], i[hit]))
    pairs = zip(i[hit][order].tolist(), j[hit][order].tolist(), strict=True)
    return [(firsts[m], seconds[n]) for m, n in pairs if firsts[m] is not seconds[n]]


def bounds_meeting(a: _Bounds, b: _Bounds, most: int | None = None) -> tuple[_Indices, _Indices]:
    """Return the indices of the pairs of upright boxes that meet, with one box from each set."""
    if len(a[0]) * len(b[0]) <= _FEW_PAIRS or (len(a[0]) <= _FEW_BOXES and most is None):
        i, j = np.nonzero(_bounds_meet([side[:, None] for side in a], b))
        return i, j
    i, j = _near_pairs(a, b, most)
    met = _bounds_meet([side[i] for side in a], [side[j] for side in b])
    return i[met], j[met]


def _members(group: Group) -> list[Node]:
    return list(group._listed_children()) if isinstance(group, Node) else _check(list(group))


def _check(nodes: list[Any]) -> list[Node]:
    for kind in set(map(type, nodes)):
        if not issubclass(kind, Node):
            raise TypeError(f"expected a node, got {next(n for n in nodes if type(n) is kind)!r}")
    return nodes


def _box(target: Node | Pair, space: Node | None) -> _Boxes:
    x = y = 0.0
    if isinstance(target, Node):
        space, (width, height) = target, target.content_size
    else:
        try:
            x, y, width, height = map(float, (*target, 0, 0) if len(target) == 2 else target)
        except (TypeError, ValueError):
            raise TypeError(f"expected a node, a rectangle or a point, got {target!r}") from None
    to = Affine() if space is None else _check([space])[0]._affine_as_drawn()
    corner = complex(*to.apply((x, y)))
    return _Boxes(corner, complex(to.a, to.b) * width, complex(to.c, to.d) * height)


def _boxes(nodes: list[Node]) -> _Boxes:
    """Work up through the ancestors a level at a time, each parent once, and then back down."""
    levels: list[tuple[_Indices, _Indices, dict[int, complex]]] = []
    while nodes:
        rows = np.array([node._table_row for node in nodes], np.intp)
        above = {id(node._tree_parent): node._tree_parent for node in nodes}
        above.pop(id(None), None)
        places = dict(zip(above, range(len(above)), strict=True))
        parents = np.array([places.get(id(node._tree_parent), -1) for node in nodes], np.intp)
        levels.append((rows, parents, _origins_ahead(nodes, above.values(), bool(levels))))
        nodes = [parent for parent in above.values() if parent is not None]
    spaces = _Boxes(*np.empty((3, 0), complex))
    for rows, parents, ahead in reversed(levels):
        origin, x, y = (
            np.append(each, root)[parents] for each, root in zip(spaces, (0, 1, 1j), strict=True)
        )
        corner, across, up = (x * v.real + y * v.imag for v in _in_parents(rows))
        spaces = _Boxes(origin + corner, across, up)
        if ahead:
            spaces.corner[list(ahead)] = list(ahead.values())
    size = table.points[table.SIZE][levels[0][0] if levels else []]
    return _Boxes(spaces.corner, spaces.across * size.real, spaces.up * size.imag)


def _origins_ahead(
    nodes: list[Node], parents: Iterable[Node | None], are_ancestors: bool
) -> dict[int, complex]:
    """Return, by index, where the nodes that a camera or parallax has yet to move will be drawn."""
    scrolling = {id(each) for each in parents if each and each._late_rank is LateRank.PARALLAX}
    return {
        index: complex(*node._affine_as_drawn()[4:])
        for index, node in enumerate(nodes if are_ancestors or scrolling else ())
        if node._late_rank in (LateRank.CAMERA, LateRank.PARALLAX)
        or id(node._tree_parent) in scrolling
    }


def _in_parents(rows: _Indices) -> _Boxes:
    """Return each node's origin and axes in its parent's space, as `_affine_to_parent` would."""
    position, scale, rotation, skew, anchor, size = table.points[: table.SIZE + 1, rows]
    across, up = scale.real + 0j, scale.imag * 1j
    if rotation.any():
        across = across * np.exp(-1j * np.radians(rotation.imag))
        up = up * np.exp(-1j * np.radians(rotation.real))
    if skew.any():
        slant_x, slant_y = np.tan(np.radians(skew.real)), np.tan(np.radians(skew.imag))
        across, up = across + up * slant_y, up + across * slant_x
    x, y = anchor.real * size.real, anchor.imag * size.imag
    position = position + (x + 1j * y) * (table.flags[rows] & table.IGNORE_ANCHOR)
    return _Boxes(position - across * x - up * y, across, up)


def _bounds_meet(a: Any, b: Any) -> Any:
    return (a[0] <= b[1]) & (b[0] <= a[1]) & (a[2] <= b[3]) & (b[2] <= a[3])


def _meet(a: _Boxes, b: _Boxes) -> Any:
    """Two convex shapes overlap unless a line along one of their sides separates them."""
    sides = a.across, a.up, b.across, b.up
    apart = 2 * (b.corner - a.corner) + b.across + b.up - a.across - a.up
    met = _bounds_meet(a.bounds(), b.bounds())  # which also settles boxes that have no sides
    for side in sides if met is not False else ():
        turn = side.conjugate()
        met = met & (abs((apart * turn).imag) <= sum(abs((each * turn).imag) for each in sides))
    return met


def _near_pairs(a: _Bounds, b: _Bounds, most: int | None) -> tuple[_Indices, _Indices]:
    """Cut the plane into horizontal strips, and sweep along each.

    Coordinates become ranks, so the strips are thin where the boxes are dense, and one that is far
    away or huge slows nothing.
    """
    bounds = np.concatenate([a, b], axis=1)
    boxes = np.flatnonzero(np.isfinite(bounds).all(axis=0))
    bounds, count = bounds[:, boxes], len(boxes)
    left, right = np.searchsorted(np.sort(bounds[0]), bounds[:2], "right")
    low, high = np.searchsorted(np.sort(bounds[2]), bounds[2:], "right") >> 2
    while (high - low).sum() > count:  # until a box is in two strips on average
        low, high = low >> 1, high >> 1
    owners, strips = _spread(low, high + 1)
    starts = strips * (count + 1) + left[owners]
    order = np.argsort(starts)
    owners, strips, starts = owners[order], strips[order], starts[order]
    ends = starts + (right - left)[owners]
    in_a = boxes[owners] < len(a[0])
    of_a, of_b = np.flatnonzero(in_a), np.flatnonzero(~in_a)
    # Of two that overlap along a strip, one starts within the other. A tie counts once.
    b_in_a = (
        np.searchsorted(starts[of_b], starts[of_a], "left"),
        np.searchsorted(starts[of_b], ends[of_a], "right"),
    )
    a_in_b = (
        np.searchsorted(starts[of_a], starts[of_b], "right"),
        np.searchsorted(starts[of_a], ends[of_b], "right"),
    )
    if most is not None and sum((stop - start).sum() for start, stop in (b_in_a, a_in_b)) > most:
        raise NodeError(f"more than {most:,} pairs of these nodes are close together")
    (i, j), (n, m) = _spread(*b_in_a), _spread(*a_in_b)
    i, j = of_a[np.concatenate([i, m])], of_b[np.concatenate([j, n])]
    first_shared = strips[i] == np.maximum(low[owners[i]], low[owners[j]])
    return boxes[owners[i[first_shared]]], boxes[owners[j[first_shared]]] - len(a[0])


def _spread(starts: _Indices, stops: _Indices) -> tuple[_Indices, _Indices]:
    """List every number in some ranges, with the index of its range."""
    lengths = stops - starts
    ranges = np.repeat(np.arange(len(lengths)), lengths)
    return ranges, np.arange(len(ranges)) + (starts - np.cumsum(lengths) + lengths)[ranges]
