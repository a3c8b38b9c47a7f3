"""Work out where a layout's children go. Everything here is boxes, and knows no node."""

from collections.abc import Sequence
from typing import NamedTuple

from lunarcade.core.geometry import Pair, Rect, Size, Vec2


class Sides(NamedTuple):
    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


class Placement(NamedTuple):
    """What one child asks of its layout."""

    margin: Sides = Sides()
    #: In a row or a column: where it sits across, from 0 (left or top) to 1.
    align: tuple[float | None, float | None] = None, None
    #: In a relative layout: a point of its own and one of its target, as fractions of each.
    pin: tuple[Vec2, Vec2] | None = None
    name: str = ""
    target: str | None = None  # the name of a sibling, or None for the layout


def sides_of(padding: float | Pair) -> Sides:
    if isinstance(padding, int | float):
        return Sides(*[padding] * 4)
    if len(padding) != 4:
        raise ValueError(f"padding is a number or (left, top, right, bottom), got {padding!r}")
    return Sides(*padding)


Child = tuple[Size, Placement]


def _outer(child: Child) -> Size:
    (width, height), (left, top, right, bottom) = child[0], child[1].margin
    return Size(width + left + right, height + top + bottom)


def extent(children: Sequence[Child], down: bool, spacing: float, padding: Sides) -> Size:
    """Return the size that a column, or else a row, needs."""
    sizes = [_outer(child) for child in children]
    along = sum(size[down] for size in sizes) + spacing * max(len(sizes) - 1, 0)
    across = max((size[not down] for size in sizes), default=0)
    width, height = (across, along) if down else (along, across)
    return Size(width + padding.left + padding.right, height + padding.top + padding.bottom)


def line_up(
    children: Sequence[Child], room: Size, down: bool, spacing: float, padding: Sides, align: float
) -> list[Vec2]:
    """Return the bottom left of each child, in a column from the top or a row from the left."""
    spare = room.width - padding.left - padding.right, room.height - padding.top - padding.bottom
    corners, reached = [], 0.0
    for child in children:
        (size, placement), outer = child, _outer(child)
        own = placement.align[not down]
        aside = (spare[not down] - outer[not down]) * (align if own is None else own)
        x, drop = (aside, reached) if down else (reached, aside)
        top = room.height - padding.top - drop - placement.margin.top
        corners.append(Vec2(padding.left + x + placement.margin.left, top - size.height))
        reached += outer[down] + spacing
    return corners


def pin(boxes: Sequence[Rect], placements: Sequence[Placement], room: Size) -> list[Vec2]:
    """Return the bottom left of each child. One whose target is never placed stays where it is."""
    corners = [Vec2(box.x, box.y) for box in boxes]
    waiting: dict[str | None, list[int]] = {}
    for index, placement in enumerate(placements):
        waiting.setdefault(placement.target if placement.pin else None, []).append(index)
    targets: list[tuple[str | None, Rect]] = [(None, Rect(0, 0, *room))]
    for name, target in targets:
        for index in waiting.pop(name, ()):
            placement, (_, _, width, height) = placements[index], boxes[index]
            if placement.pin is not None:
                (own, its), margin = placement.pin, placement.margin
                x = target.x + target.width * its.x - width * own.x
                y = target.y + target.height * its.y - height * own.y
                x += {0.0: margin.left, 1.0: -margin.right}.get(own.x, 0)
                y += {0.0: margin.bottom, 1.0: -margin.top}.get(own.y, 0)
                corners[index] = Vec2(x, y)
            targets.append((placement.name, Rect(*corners[index], width, height)))
    return corners
