"""Convert between where a node is in its parent, and where its body is in the world.

The world's space is that inside the nearest ancestor that is one, such as a camera, or else the
scene's. A body is at the centre of its node's content.
"""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lunarcade.core import table
from lunarcade.core.geometry import Affine, Vec2
from lunarcade.core.node import Node
from lunarcade.physics.settings import LARGEST

if TYPE_CHECKING:
    from lunarcade.physics.body import Body

_PLACING_COLUMNS = table.SIZE + 1
_positions, _scales, _rotations, _skews, _anchors, _sizes = table.cells[:_PLACING_COLUMNS]


class Frame(NamedTuple):
    """How the space inside a node lies in the world."""

    transform: Affine = Affine()
    scale_x: float = 1.0
    scale_y: float = 1.0
    rotation: float = 0.0  # degrees clockwise

    @property
    def handedness(self) -> float:
        """-1 in a mirror, where what turns clockwise is seen to turn the other way."""
        return math.copysign(1, self.scale_x * self.scale_y)

    def inside(self, node: Node) -> "Frame":
        return Frame(
            node._affine_to_parent().then(self.transform),
            self.scale_x * node.scale_x,
            self.scale_y * node.scale_y,
            self.rotation + self.handedness * node.rotation,
        )


_WORLD = Frame()


def between(node: Node) -> list[Node]:
    """Return the ancestors that lie between a node and the world's space, nearest first."""
    found, above = [], node._tree_parent
    while above is not None and above._tree_parent is not None and not above._is_world_space:
        found.append(above)
        above = above._tree_parent
    return found


class Frames(dict[int, Frame]):
    """The frames of parents, each worked out once. It holds until one of them moves."""

    def around(self, node: Node) -> Frame:
        frame = self.get(key := id(node._tree_parent))
        if frame is None:
            frame = _WORLD
            for ancestor in reversed(between(node)):
                frame = frame.inside(ancestor)
            self[key] = frame
        return frame


class Pose(NamedTuple):
    x: float
    y: float
    angle: float  # Chipmunk's: radians anticlockwise


def _state(node: Node) -> tuple[float, ...]:
    x = node._table_cell
    y = x + 1
    return (
        _positions[x], _positions[y], _rotations[x], _rotations[y], _scales[x], _scales[y],
        _skews[x], _skews[y], _anchors[x], _anchors[y], _sizes[x], _sizes[y],
        table.flag_cells[node._table_row] & table.IGNORE_ANCHOR,
    )  # fmt: skip


def _centre(node: Node, transform: Affine) -> Vec2:
    cell = node._table_cell
    return transform.apply((_sizes[cell] / 2, _sizes[cell + 1] / 2))


class Placement:
    """Where one body and its node were when they last agreed."""

    def __init__(self) -> None:
        self.pose, self.scale = Pose(0.0, 0.0, 0.0), Vec2(1, 1)
        #: False while the node's transform holds a NaN or an infinity.
        self.valid = True
        #: How far the body is from the node's centre, in the world's units and degrees.
        self.shift, self.twist = Vec2(0, 0), 0.0
        self.frame = _WORLD
        self._state: tuple[float, ...] = ()

    def forget(self) -> None:
        self._state = ()

    def read(self, node: Node, frames: Frames) -> bool:
        """Take the pose and scale from the node, if something else has moved it."""
        frame, state = frames.around(node), _state(node)
        if state == self._state and frame == self.frame:
            return False
        self.frame, self._state = frame, state
        own = frame.inside(node)
        angle = -math.radians(own.rotation + self.twist)
        pose = Pose(*(_centre(node, own.transform) + self.shift), angle)
        self.valid = all(abs(each) <= LARGEST for each in (*pose, own.scale_x, own.scale_y))
        if self.valid:
            self.pose, self.scale = pose, Vec2(own.scale_x, own.scale_y)
        return True

    def write(self, node: Node, pose: Pose, frames: Frames) -> None:
        """Move and turn the node so that its body has a pose."""
        frame = frames.around(node)
        if pose == self.pose and frame == self.frame:
            return
        x, y = pose.x - self.shift.x, pose.y - self.shift.y
        if frame is not _WORLD:
            x, y = frame.transform.inverse().apply((x, y))
            if not math.isfinite(x + y):  # under a parent of scale 0, no position would do
                return
        cell = node._table_cell
        if pose.angle != self.pose.angle or frame != self.frame:
            degrees = (-math.degrees(pose.angle) - self.twist - frame.rotation) * frame.handedness
            _rotations[cell + 1] += degrees - _rotations[cell]
            _rotations[cell] = degrees
            table.touched[table.ROTATION] = 1
        if _anchors[cell] != 0.5 or _anchors[cell + 1] != 0.5 or self._state[-1]:
            arm = _centre(node, node._affine_to_parent()) - node.position
            x, y = x - arm.x, y - arm.y
        _positions[cell], _positions[cell + 1] = x, y
        table.touched[table.POSITION] = 1
        self.pose, self.frame, self._state = pose, frame, _state(node)


class Roster:
    """A world's bodies, parents first. It finds the few that game code has moved, as arrays."""

    def __init__(self, bodies: Iterable["Body"]) -> None:
        nodes = [(body, body._node) for body in bodies if body._node is not None]
        lines = {id(node._tree_parent): node for _, node in nodes}
        above = {key: between(node) for key, node in lines.items()}
        nodes.sort(key=lambda entry: len(above[id(entry[1]._tree_parent)]))
        self.bodies = [body for body, _ in nodes]
        self._rows = np.array([node._table_row for _, node in nodes], np.intp)
        self._rows_above = np.array(
            [each._table_row for line in above.values() for each in line], np.intp
        )
        self._seen = self._seen_above = np.empty(0)

    def suspects(self) -> list["Body"]:
        """Return the bodies whose nodes may have moved since the last call, or `settle`."""
        seen, seen_above = self._seen, self._seen_above
        self._seen, self._seen_above = _snapshot(self._rows), _snapshot(self._rows_above)
        if not np.array_equal(seen_above, self._seen_above):
            return self.bodies
        return [self.bodies[i] for i in np.flatnonzero((seen != self._seen).any(axis=0))]

    def settle(self) -> None:
        """Accept what the world itself has written. What such a node carries is still suspect."""
        self._seen = _snapshot(self._rows)


def _snapshot(rows: np.ndarray) -> np.ndarray:
    columns = table.pairs[:_PLACING_COLUMNS].view(np.complex128)[:, rows, 0]
    return np.vstack([columns, table.flags[rows] & table.IGNORE_ANCHOR])
