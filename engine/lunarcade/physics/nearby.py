"""Find, with arrays, the pairs of parts that fast bodies may bring together within a step."""

import numpy as np

from lunarcade.nodes.overlap import bounds_meeting
from lunarcade.physics.ledger import Array, Ledger
from lunarcade.physics.settings import pymunk

#: The shift and the turn of each body that its node has moved, by its row.
Slides = dict[int, tuple[complex, float]]

#: A query of Chipmunk's index takes as long as measuring about this many parts.
_PARTS_PER_QUERY = 100


class Nearby:
    """Has a box round each part as the step starts, and the shift that the step gives it."""

    def __init__(self, ledger: Ledger, end: Array, slid: Slides, step: float) -> None:
        self._ledger, parts = ledger, ledger.parts
        centre = ledger.bodies["centre"]
        self._fixed = ~(ledger.bodies["dynamic"] | ledger.bodies["kinematic"])
        lasts = step * ~self._fixed  # a static body may have a velocity, but does not move
        #: How far each body moves and turns. Chipmunk also eases a body out of its overlaps. That
        #: counts as done at the start, so that a body which is held back does not miss it.
        self.shifts, self.turns = end["velocity"] * lasts, end["spin"] * lasts
        for row, (shift, turn) in slid.items():
            self.shifts[row] += shift
            self.turns[row] += turn
            self._fixed[row] = False
        #: Where each body's centre of mass starts, and at what angle.
        self.origins = end["position"] + centre * np.exp(1j * end["angle"]) - self.shifts
        self.angles = end["angle"] - self.turns
        # These are filled in only for the parts that come into question.
        self._middle, self._shift = np.empty((2, len(parts.things)), complex)
        self._sway, self._across, self._up = np.empty((3, len(parts.things)))

    def pairs(self, bodies: Array, slack: float = 0) -> tuple[Array, Array]:
        """Return the pairs that matter and whose ways cross, given a mask of the bodies to try.

        Those bodies may stray from their paths by `slack`.
        """
        parts = self._ledger.parts
        owners, category, mask = parts["body"], parts["category"], parts["mask"]
        chosen = bodies[owners]
        rows = chosen.nonzero()[0]
        self._measure(others := self._in_question(rows, slack))
        i, j = bounds_meeting(self._swept(rows, slack), self._swept(others, 0))
        i, j = rows[i], others[j]
        keep = (owners[i] != owners[j]) & ((i < j) | ~chosen[j])
        i, j = i[keep], j[keep]
        if not len(i):
            return i, j
        dynamic, sensor = self._ledger.bodies["dynamic"], parts["sensor"]
        keep = (dynamic[owners[i]] | dynamic[owners[j]]) & ~(sensor[i] | sensor[j])
        keep |= parts["heard"][i] | parts["heard"][j]
        keep &= (category[i] & mask[j] != 0) & (category[j] & mask[i] != 0)
        i, j = np.minimum(i[keep], j[keep]), np.maximum(i[keep], j[keep])
        order = np.lexsort((j, i))
        return i[order], j[order]

    def entries(self, i: Array, j: Array) -> list[tuple[float, int, int]]:
        """Return when the boxes first meet, for the pairs that close fast enough to need it."""
        apart, shift = self._middle[j] - self._middle[i], self._shift[i] - self._shift[j]
        depth = self._ledger.parts["depth"]
        fast = abs(shift) + self._sway[i] + self._sway[j] > np.minimum(depth[i], depth[j])
        enter, leave = np.zeros(len(i)), np.ones(len(i))
        for gap, speed, half in (
            (apart.real, shift.real, self._across),
            (apart.imag, shift.imag, self._up),
        ):
            room = half[i] + half[j]
            a, b = (gap - room) / speed, (gap + room) / speed
            enter, leave = np.fmax(enter, np.minimum(a, b)), np.fmin(leave, np.maximum(a, b))
        keep = fast & (enter <= leave)
        return list(zip(enter[keep].tolist(), i[keep].tolist(), j[keep].tolist(), strict=True))

    def _measure(self, rows: Array) -> None:
        parts = self._ledger.parts
        owners, half, reach = parts["body"][rows], parts["half"][rows], parts["reach"][rows]
        facing, turn = np.exp(1j * self.angles[owners]), abs(self.turns[owners])
        offset = parts["middle"][rows] - self._ledger.bodies["centre"][owners]
        self._middle[rows] = self.origins[owners] + offset * facing
        self._shift[rows], self._sway[rows] = self.shifts[owners], turn * reach
        cos, sin = abs(facing.real), abs(facing.imag)
        margin = parts["radius"][rows] + np.minimum(turn, 2) * reach
        self._across[rows] = cos * half.real + sin * half.imag + margin
        self._up[rows] = sin * half.real + cos * half.imag + margin

    def _in_question(self, rows: Array, slack: float) -> Array:
        """Return the parts that some may meet. In a large map, Chipmunk's index finds those."""
        wanted = ~self._fixed[self._ledger.parts["body"]]
        if len(wanted) - np.count_nonzero(wanted) <= _PARTS_PER_QUERY * (len(rows) + 4):
            return np.arange(len(wanted))
        self._measure(rows)
        library, anything = pymunk(), pymunk().ShapeFilter()
        for left, right, bottom, top in np.transpose(self._swept(rows, slack)).tolist():
            found = self._ledger.space.bb_query(library.BB(left, bottom, right, top), anything)
            wanted[[part.row for part in found]] = True
        return wanted.nonzero()[0]

    def _swept(self, rows: Array, slack: float) -> tuple[Array, Array, Array, Array]:
        half = self._shift[rows] / 2
        middle = self._middle[rows] + half
        x, y = self._across[rows] + abs(half.real) + slack, self._up[rows] + abs(half.imag) + slack
        return middle.real - x, middle.real + x, middle.imag - y, middle.imag + y
