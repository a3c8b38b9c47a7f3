"""What lives with a node without being in the tree, and the last step before a frame is drawn."""

from enum import IntEnum
from typing import TYPE_CHECKING

from lunarcade.core.errors import Faults

if TYPE_CHECKING:
    from lunarcade.core.node import Node


class LateRank(IntEnum):
    """Who goes first in the late step. Each depends on where the earlier ones have put things."""

    PHYSICS = 0
    LAYOUT = 1
    CAMERA = 2
    PARALLAX = 3
    EFFECTS = 4


class Attachment:
    """Follows a node's life, as a body or a sound does. See `Node._take_attachment`."""

    #: If this is set, `_take_late_step` is called in every frame while the node runs.
    _late_rank: LateRank | None = None

    def _on_start(self, node: "Node") -> None:
        """The node has begun to run, or was running when this was attached. Must not raise."""

    def _on_stop(self, node: "Node") -> None:
        """The node has stopped running, or was running when this was detached. Must not raise."""

    def _on_cleanup(self, node: "Node") -> None:
        """The node has been cleaned up. It may yet be given a parent and run again."""

    def _on_free(self, node: "Node") -> None:
        """The script that made the node has been freed, so the node is gone for good."""

    def _take_late_step(self, dt: float) -> None:
        """Catch up with what the frame's updates have done. `dt` is 0 while time stands still."""


class LateStep:
    """Runs between the switch point and drawing, so even a scene's first frame has had it."""

    def __init__(self) -> None:
        # By id, since a game's node may define `==`. The flag says that it has had a step.
        self._members: dict[int, tuple[Attachment | Node, Node, bool]] = {}

    def add(self, member: "Attachment | Node", node: "Node") -> None:
        if member._late_rank is not None:
            self._members[id(member)] = member, node, False

    def discard(self, member: "Attachment | Node") -> None:
        self._members.pop(id(member), None)

    def run(self, dt: float, faults: Faults) -> None:
        for rank in LateRank if self._members else ():
            for key in [k for k, entry in self._members.items() if entry[0]._late_rank is rank]:
                if key in self._members:
                    self._step(*self._members[key], dt, faults)

    def _step(
        self, member: "Attachment | Node", node: "Node", armed: bool, dt: float, faults: Faults
    ) -> None:
        self._members[id(member)] = member, node, True
        assert node._stage_director is not None
        scheduler = node._stage_director.scheduler
        root = scheduler._acting_root = node._stage_root
        # As for a timer, the first frame's dt passed before the node ran.
        seconds = dt * root._tree_time_factor if armed and not node._manually_paused else 0.0
        if node._mod_account is None:
            faults.call(member._take_late_step, seconds)
        else:
            node._mod_account.call("an update", member._take_late_step, seconds)
        scheduler._acting_root = None
