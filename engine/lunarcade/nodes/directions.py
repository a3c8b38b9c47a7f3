"""Choose the next of some boxes on the screen, by direction or in reading order."""

from collections.abc import Sequence

from lunarcade.core.geometry import Rect, Vec2

LEFT, RIGHT, UP, DOWN = Vec2(-1, 0), Vec2(1, 0), Vec2(0, 1), Vec2(0, -1)

_Span = tuple[float, float]


def reading_order(boxes: Sequence[Rect]) -> list[int]:
    """Return the indices of the boxes, row by row from the top left."""
    rows: list[list[int]] = []
    for index in sorted(range(len(boxes)), key=lambda i: -boxes[i].y - boxes[i].height / 2):
        if rows and boxes[index].y + boxes[index].height / 2 > boxes[rows[-1][0]].y:
            rows[-1].append(index)
        else:
            rows.append([index])
    return [index for row in rows for index in sorted(row, key=lambda i: boxes[i].x)]


def neighbour(start: Rect, boxes: Sequence[Rect], direction: Vec2) -> int | None:
    """Return the index of the box that lies next in a direction, wrapping round at the end."""
    along, across = _spans(start, direction)
    ahead, behind = [], []
    for index, box in enumerate(boxes):
        its_along, its_across = _spans(box, direction)
        aside = max(its_across[0] - across[1], across[0] - its_across[1])
        off_centre = abs(sum(its_across) - sum(across)) / 2
        if sum(its_along) / 2 > along[1] or (aside < 0 and sum(its_along) > sum(along)):
            gap = max(its_along[0] - along[1], 0)
            distance = gap + 3 * max(aside, 0) + off_centre / 100
            # Sideways, the same row wins however far it is, as the eye expects.
            ahead.append((float(direction.x != 0 and aside >= 0), distance, index))
        elif aside < 0 and sum(its_along) < sum(along):
            behind.append((sum(its_along), off_centre, index))
    return min(ahead or behind)[2] if ahead or behind else None


def _spans(box: Rect, direction: Vec2) -> tuple[_Span, _Span]:
    """Return where a box starts and ends along a direction, and across it."""
    xs, ys = (box.x, box.x + box.width), (box.y, box.y + box.height)
    along, across = (xs, ys) if direction.x else (ys, xs)
    return (along if sum(direction) > 0 else (-along[1], -along[0])), across
