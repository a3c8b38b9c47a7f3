"""Find when two moving outlines meet within a step. Time runs from 0 to 1 over the step."""

import cmath
from dataclasses import dataclass
from typing import Any

from lunarcade.physics.convex import Hull, dot, gap_along, local_hull, separation

#: How deep a body is left in what stops it: enough for Chipmunk to see, and too little to mend.
_SKIN = 0.04
_MOST_TRIES = 400


@dataclass(slots=True, eq=False)
class Path:
    """How a body moves from the time `since`.

    Its centre of mass is at the end of an `arm`, which swings about a point that moves straight.
    Only a body that a turning one pushes has an arm.
    """

    centre: complex  # of mass, measured from the body
    pivot: complex
    shift: complex
    angle: float
    turn: float
    since: float = 0.0
    arm: complex = 0j
    swing: float = 0.0

    @property
    def moves(self) -> bool:
        return bool(self.shift or self.turn or self.swing)

    def pose(self, time: float) -> tuple[complex, float]:
        spent = time - self.since
        angle = self.angle + self.turn * spent
        at = self.pivot + self.shift * spent + self.arm * cmath.rect(1, self.swing * spent)
        return at - self.centre * cmath.rect(1, angle), angle

    def stopped(self, time: float) -> "Path":
        position, angle = self.pose(time)
        at = position + self.centre * cmath.rect(1, angle)
        return Path(self.centre, at, 0j, angle, 0, time)

    def pushed(self, time: float, by: "Path", turns: bool) -> "Path":
        """Return the path that keeps the body, from a time, where it then is on another."""
        here, pivot = self.stopped(time), by.pivot + by.shift * (time - by.since)
        swing = by.swing or by.turn
        if not swing:
            return Path(self.centre, here.pivot, by.shift, here.angle, 0, time)
        arm = here.pivot - pivot
        return Path(self.centre, pivot, by.shift, here.angle, swing * turns, time, arm, swing)


class Approach:
    """Two parts on their paths. `depth` is the overlap that Chipmunk can be left to undo."""

    def __init__(
        self, parts: tuple[Any, Any], paths: tuple[Path, Path], reaches: list[float], depth: float
    ) -> None:
        self.parts, self.paths, self._reaches, self.depth = parts, paths, reaches, depth
        self.skin = min(_SKIN, depth / 4)
        self.shift = paths[0].shift - paths[1].shift
        #: The most that turning can add to how far a point of one moves past the other.
        self.sway = sum(
            abs(path.turn) * reach + abs(path.swing * path.arm)
            for path, reach in zip(paths, reaches, strict=True)
        )
        self._gaps: dict[float, tuple[float, complex]] = {}

    def reversed(self) -> "Approach":
        return Approach(self.parts[::-1], self.paths[::-1], self._reaches[::-1], self.depth)

    def hulls(self, time: float) -> tuple[Hull, Hull]:
        (a, b), (first, second) = self.parts, self.paths
        return local_hull(a).placed(*first.pose(time)), local_hull(b).placed(*second.pose(time))

    def gap(self, time: float) -> tuple[float, complex]:
        """Return their distance, and the way from the second to the first."""
        if (found := self._gaps.get(time)) is None:
            found = self._gaps[time] = separation(*self.hulls(time))
        return found

    def gap_along(self, time: float, normal: complex) -> float:
        return gap_along(*self.hulls(time), normal)

    def touch(self, start: float) -> float | None:
        """Return when they first overlap."""
        return self._advance(start, self.skin, self.depth / 2)

    def sink(self, start: float, depth: float) -> float | None:
        """Return when they first overlap by a depth."""
        return self._advance(start, depth, self.depth / 10)

    def _advance(self, time: float, depth: float, give: float) -> float | None:
        """Go forward by as much as cannot close the gap, over and over.

        That would crawl beside something that turns, so it may go too far by `give` and come back.
        """
        before, give = time, min(give, self.sway)
        for _ in range(_MOST_TRIES):
            gap, normal = self.gap(time)
            if gap + depth <= self.skin / 4:
                return self._narrow(before, time, depth)
            speed = self.sway - dot(self.shift, normal)
            if time == 1 or speed * (1 - time) < gap + depth:
                return None
            before, time = time, min(time + (gap + depth + give) / speed, 1)
        return time

    def _narrow(self, early: float, late: float, depth: float) -> float:
        for _ in range(30):
            if self.gap(late)[0] + depth >= -self.skin or early == late:
                break
            middle = (early + late) / 2
            if self.gap(middle)[0] + depth <= self.skin / 4:
                late = middle
            else:
                early = middle
        return late
