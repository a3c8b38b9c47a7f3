"""What lives with a node without being in the tree, and the last step before a frame is drawn."""

from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING

from lunarcade.core import table
from lunarcade.core.errors import Faults
from lunarcade.core.geometry import Vec2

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
        self._stepped: set[int] = set()  # in this frame
        self._afterwards: list[tuple[Callable[[], None], Node | None]] = []
        self._is_due = False
        #: Whether the frame's input is being delivered, which belongs to the frame before.
        self.awaits_input = False
        #: What `to_world` last returned meanwhile. It is the one point that the player did not see.
        self.last_converted: Vec2 | None = None

    def add(self, member: "Attachment | Node", node: "Node") -> None:
        if member._late_rank is not None:
            self._members[id(member)] = member, node, False
            self._stepped.discard(id(member))
            if member._late_rank is LateRank.CAMERA:
                note_new_aim()

    def discard(self, member: "Attachment | Node") -> None:
        self._members.pop(id(member), None)

    def afterwards(self, call: Callable[[], None], node: "Node | None" = None) -> None:
        """From a step, have a call made once the whole rank has stepped, if `node` still runs."""
        self._afterwards.append((call, node))

    def begin_frame(self) -> None:
        self._is_due, self.last_converted = True, None
        note_new_aim()

    def note_input(self, under_way: bool) -> None:
        self.awaits_input = under_way
        table.counter_cells[table.IN_INPUT] = under_way
        note_new_aim()

    def run_physics_early(self, dt: float, faults: Faults) -> None:
        """Move the bodies now if there is a camera, since where it will look may depend on them."""
        if any(entry[0]._late_rank is LateRank.CAMERA for entry in self._members.values()):
            self._run_rank(LateRank.PHYSICS, dt, faults)

    def run(self, dt: float, faults: Faults) -> None:
        for rank in LateRank if self._members else ():
            self._run_rank(rank, dt, faults)
        self._stepped.clear()
        self._is_due = False
        note_new_aim()

    def _run_rank(self, rank: LateRank, dt: float, faults: Faults) -> None:
        for key in [k for k, entry in self._members.items() if entry[0]._late_rank is rank]:
            if key in self._members and key not in self._stepped:
                seconds, (member, node, _) = self._seconds_of(key, dt), self._members[key]
                self._members[key] = member, node, True
                self._stepped.add(key)
                _call_for(node, faults, member._take_late_step, seconds)
        calls, self._afterwards = self._afterwards, []
        for call, owner in calls:
            if owner is None:
                faults.call(call)
            elif owner._stage_director is not None:
                _call_for(owner, faults, call)

    def _seconds_of(self, key: int, dt: float) -> float:
        _, node, armed = self._members[key]
        # As for a timer, the first frame's dt passed before the node ran.
        return dt * node._stage_root._tree_time_factor if armed and not node._manually_paused else 0

    def _seconds_ahead(self, key: int, dt: float) -> float | None:
        if not self._is_due or key in self._stepped:
            return None
        return 0 if self.awaits_input or key not in self._members else self._seconds_of(key, dt)


def _call_for(node: "Node", faults: Faults, call: Callable[..., None], *args: float) -> None:
    assert node._stage_director is not None
    scheduler = node._stage_director.scheduler
    scheduler._acting_root = node._stage_root
    if node._mod_account is None:
        faults.call(call, *args)
    else:
        node._mod_account.call("an update", call, *args)
    scheduler._acting_root = None


def note_new_aim() -> None:
    """Say that what any camera will show has to be worked out again."""
    table.counter_cells[table.AIMS] += 1


def late_seconds_ahead(node: "Node") -> float | None:
    """Return the `dt` of the late step that a node takes before it is next drawn, or else None."""
    root = node._tree_top()
    if (director := root._stage_director) is not None:
        return director._late_step._seconds_ahead(id(node), director._game_seconds)
    holder = root._held_as_root_by
    is_covered = holder is not None and any(root is scene for scene in holder._switcher.shown)
    return None if is_covered else 0
