"""The part of a square that a clock hand has swept."""

import itertools
import math

from lunarcade.core.geometry import Pair, Vec2, clamp


def sector(fraction: float, centre: Pair = (0.5, 0.5), clockwise: bool = True) -> list[Vec2]:
    """Return triangles, three points each, covering the unit square from 12 o'clock onwards."""
    x, y = clamp(centre[0], 0, 1), clamp(centre[1], 0, 1)
    if not clockwise:
        return [Vec2(1 - p.x, p.y) for p in sector(fraction, (1 - x, y))]
    swept = math.tau * clamp(fraction, 0, 1)
    corners = Vec2(1, 1), Vec2(1, 0), Vec2(0, 0), Vec2(0, 1)
    # Each corner's bearing is measured within its own quarter, so that none wraps around.
    bearings = (
        math.atan2(1 - x, 1 - y),
        math.pi - math.atan2(1 - x, y),
        math.pi + math.atan2(x, y),
        math.tau - math.atan2(x, 1 - y),
    )
    rim = [Vec2(x, 1), *(c for c, at in zip(corners, bearings, strict=True) if at < swept)]
    dx, dy = math.sin(swept), math.cos(swept)
    reach = min(((d > 0) - at) / d for d, at in ((dx, x), (dy, y)) if abs(d) > 1e-12)
    rim.append(Vec2(x + dx * reach, y + dy * reach))
    return [point for a, b in itertools.pairwise(rim) for point in (Vec2(x, y), a, b)]
