"""Choose the next of some nodes on the screen, by direction or in reading order.

A node with a `_scroll_to_show` method is a view, which can bring what is inside it into sight.
"""

from collections.abc import Sequence
from typing import TypeVar

from lunarcade.core.geometry import Affine, Rect, Vec2
from lunarcade.core.node import Node

N = TypeVar("N", bound=Node)

LEFT, RIGHT, UP, DOWN = Vec2(-1, 0), Vec2(1, 0), Vec2(0, 1), Vec2(0, -1)

_Span = tuple[float, float]


def is_view(node: Node) -> bool:
    return hasattr(node, "_scroll_to_show")


class Survey:
    """Where nodes are at one moment. It works each parent out once, however many it holds."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Affine, Node | None]] = {}

    def box(self, node: Node) -> Rect:
        return self._look_up(node)[0].bounds(node.content_size)

    def view(self, node: Node) -> Node | None:
        """Return the nearest view around a node."""
        return self._look_up(node)[1]

    def _look_up(self, node: Node) -> tuple[Affine, Node | None]:
        unknown = []
        for step in node._lineage():
            if id(step) in self._known:
                break
            unknown.append(step)
        for step in reversed(unknown):
            parent = step._tree_parent
            outer, view = (Affine(), None) if parent is None else self._known[id(parent)]
            view = parent if parent is not None and is_view(parent) else view
            self._known[id(step)] = step._affine_to_parent().then(outer), view
        return self._known[id(node)]


def reading_order(nodes: Sequence[N], survey: Survey) -> list[N]:
    """Sort nodes row by row from the top left, keeping those of one parent together."""
    members: dict[int, dict[int, Node]] = {}  # of each ancestor, and of 0 for the roots
    spans: dict[int, Rect] = {}
    for node in nodes:
        box = survey.box(node)
        for step in node._lineage():
            box = survey.box(step) if is_view(step) else box
            spans[id(step)] = _around(spans.get(id(step), box), box)
            parent = step._tree_parent
            members.setdefault(0 if parent is None else id(parent), {})[id(step)] = step
    wanted, order, waiting = {id(node): node for node in nodes}, [], [0]
    while waiting:
        if (key := waiting.pop()) in wanted:
            order.append(wanted[key])
        waiting += reversed(_by_rows(list(members.get(key, ())), spans))
    return order


def _around(box: Rect, other: Rect) -> Rect:
    x, y = min(box.x, other.x), min(box.y, other.y)
    right = max(box.x + box.width, other.x + other.width)
    return Rect(x, y, right - x, max(box.y + box.height, other.y + other.height) - y)


def _by_rows(keys: list[int], boxes: dict[int, Rect]) -> list[int]:
    rows: list[list[int]] = []
    for key in sorted(keys, key=lambda key: -boxes[key].y - boxes[key].height):
        if rows and boxes[key].y + boxes[key].height / 2 > boxes[rows[-1][0]].y:
            rows[-1].append(key)
        else:
            rows.append([key])
    return [key for row in rows for key in sorted(row, key=lambda key: boxes[key].x)]


def neighbour(start: Node, nodes: Sequence[N], direction: Vec2, survey: Survey) -> N | None:
    """Return the node that lies next in a direction, wrapping round at the end."""
    (along, across), view = _spans(survey.box(start), direction), survey.view(start)
    ahead: list[tuple[float, float, int]] = []
    behind = []
    for index, node in enumerate(nodes):
        box, its_view = survey.box(node), survey.view(node)
        if (
            its_view is not None
            and its_view is not view
            and not survey.box(its_view).intersects(box)
        ):
            continue  # it is scrolled out of sight
        its_along, its_across = _spans(box, direction)
        aside = max(its_across[0] - across[1], across[0] - its_across[1])
        off_centre = abs(sum(its_across) - sum(across)) / 2
        if sum(its_along) / 2 > along[1] or (aside < 0 and sum(its_along) > sum(along)):
            distance = max(its_along[0] - along[1], 0) + 3 * max(aside, 0) + off_centre / 100
            # A list is followed to its end. Sideways, the same row wins however far it is.
            in_list = view is not None and its_view is view and (aside < 0 or direction.y != 0)
            ahead.append((-in_list + (direction.x != 0 and aside >= 0), distance, index))
        elif aside < 0 and sum(its_along) < sum(along):
            behind.append((sum(its_along), off_centre, index))
    return nodes[min(ahead or behind)[2]] if ahead or behind else None


def _spans(box: Rect, direction: Vec2) -> tuple[_Span, _Span]:
    """Return where a box starts and ends along a direction, and across it."""
    xs, ys = (box.x, box.x + box.width), (box.y, box.y + box.height)
    along, across = (xs, ys) if direction.x else (ys, xs)
    return (along if sum(direction) > 0 else (-along[1], -along[0])), across
