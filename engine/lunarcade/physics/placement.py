"""Convert between where a node is in its parent, and where its body is in the world.

The world's space is that inside the nearest ancestor that is one, such as a camera, or else the
scene's. A body is at the centre of its node's content.
"""

import math
from typing import NamedTuple

import numpy as np

from lunarcade.core import table
from lunarcade.core.geometry import Affine, Vec2
from lunarcade.core.node import Node
from lunarcade.physics.ledger import Array
from lunarcade.physics.settings import LARGEST

_PLACING_COLUMNS = table.SIZE + 1
_positions, _scales, _rotations, _skews, _anchors, _sizes = table.cells[:_PLACING_COLUMNS]

# A placement's record has the body's pose, its shift and twist, and then the node's state.
ANGLE, _SHIFT, _TWIST = 2, 3, 5
RECORD = _TWIST + 1 + 2 * _PLACING_COLUMNS + 1
STATE = slice(_TWIST + 1, RECORD)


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


def _state(node: Node) -> list[float]:
    x = node._table_cell
    y = x + 1
    return [
        _positions[x], _positions[y], _scales[x], _scales[y], _rotations[x], _rotations[y],
        _skews[x], _skews[y], _anchors[x], _anchors[y], _sizes[x], _sizes[y],
        table.flag_cells[node._table_row] & table.IGNORE_ANCHOR,
    ]  # fmt: skip


def _centre(node: Node, transform: Affine) -> Vec2:
    cell = node._table_cell
    return transform.apply((_sizes[cell] / 2, _sizes[cell + 1] / 2))


class Placement:
    """Where one body and its node were when they last agreed."""

    def __init__(self) -> None:
        #: In a world, this is a row of the roster's array, and `seat` is the row's number.
        self.record = np.zeros(RECORD)
        self.seat: int | None = None
        self.scale = Vec2(1, 1)
        #: False while the node's transform holds a NaN or an infinity.
        self.valid = True
        #: How far the body is from the node's centre, in the world's units and degrees.
        self.shift, self.twist = Vec2(0, 0), 0.0
        self.frame = _WORLD
        self.forget()

    @property
    def pose(self) -> Pose:
        return Pose._make(self.record[: ANGLE + 1].tolist())

    def forget(self) -> None:
        self.record[STATE.start] = math.nan

    def read(self, node: Node, frames: Frames) -> bool:
        """Take the pose and scale from the node, if something else has moved it."""
        frame, state = frames.around(node), _state(node)
        if state == self.record[STATE].tolist() and frame == self.frame:
            return False
        self.frame, self.record[_SHIFT:] = frame, [*self.shift, self.twist, *state]
        own = frame.inside(node)
        angle = -math.radians(own.rotation + self.twist)
        pose = Pose(*(_centre(node, own.transform) + self.shift), angle)
        self.valid = all(abs(each) <= LARGEST for each in (*pose, own.scale_x, own.scale_y))
        if self.valid:
            self.record[: ANGLE + 1], self.scale = pose, Vec2(own.scale_x, own.scale_y)
        return True

    def write(self, node: Node, pose: Pose, frames: Frames) -> None:
        """Move and turn the node so that its body has a pose."""
        frame, before = frames.around(node), self.pose
        if pose == before and frame == self.frame:
            return
        x, y = pose.x - self.shift.x, pose.y - self.shift.y
        if frame is not _WORLD:
            x, y = frame.transform.inverse().apply((x, y))
            if not math.isfinite(x + y):  # under a parent of scale 0, no position would do
                return
        cell = node._table_cell
        if pose.angle != before.angle or frame != self.frame:
            degrees = (-math.degrees(pose.angle) - self.twist - frame.rotation) * frame.handedness
            _rotations[cell + 1] += degrees - _rotations[cell]
            _rotations[cell] = degrees
            table.touched[table.ROTATION] = 1
        if _anchors[cell] != 0.5 or _anchors[cell + 1] != 0.5 or self.record[-1]:
            arm = _centre(node, node._affine_to_parent()) - node.position
            x, y = x - arm.x, y - arm.y
        _positions[cell], _positions[cell + 1] = x, y
        table.touched[table.POSITION] = 1
        self.frame, self.record[:] = frame, [*pose, *self.shift, self.twist, *_state(node)]


def snapshot(rows: Array) -> Array:
    """Return the state of some nodes, a line each, as `_state` would."""
    states = np.empty((len(rows), _PLACING_COLUMNS + 1), complex)
    for column in range(_PLACING_COLUMNS):
        states[:, column] = table.points[column][rows]
    states[:, -1] = table.flags[rows] & table.IGNORE_ANCHOR
    return states.view(float)[:, :-1]


def write_centred(rows: Array, records: Array, poses: Array, frame: Frame) -> bool:
    """As `Placement.write`, for siblings that are anchored at their centres. False if it cannot."""
    x, y, angle = poses.T
    x, y = x - records[:, _SHIFT], y - records[:, _SHIFT + 1]
    if frame is not _WORLD:
        back = frame.transform.inverse()
        if not math.isfinite(sum(back)):
            return False
        x, y = back.a * x + back.c * y + back.tx, back.b * x + back.d * y + back.ty
    state, turned = records[:, STATE], angle != records[:, ANGLE]
    state[:, 2 * table.POSITION], state[:, 2 * table.POSITION + 1] = x, y
    table.points[table.POSITION].real[rows], table.points[table.POSITION].imag[rows] = x, y
    table.touched[table.POSITION] = 1
    if turned.any():
        degrees = (-np.degrees(angle) - records[:, _TWIST] - frame.rotation) * frame.handedness
        rotation = table.points[table.ROTATION][rows]
        np.add(rotation.imag, degrees - rotation.real, out=rotation.imag, where=turned)
        np.copyto(rotation.real, degrees, where=turned)
        table.points[table.ROTATION][rows] = rotation
        state[:, 2 * table.ROTATION], state[:, 2 * table.ROTATION + 1] = (
            rotation.real,
            rotation.imag,
        )
        table.touched[table.ROTATION] = 1
    records[:, : ANGLE + 1] = poses
    return True
