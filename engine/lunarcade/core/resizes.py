"""Tell every listener of a change of the viewport: once, and before its node is next drawn.

A listener that cannot hear when the change is announced is told as soon as it can. The scenes that
show under an overlay or in a transition are told at once, though they do not run.
"""

from collections.abc import Iterable
from itertools import product
from typing import TYPE_CHECKING

from lunarcade.core import lifecycle
from lunarcade.core.attachments import Attachment, LateRank
from lunarcade.core.listeners import CustomEvent, DirectorEvent, Listener
from lunarcade.core.node import Node
from lunarcade.core.scheduler import next_stamp

if TYPE_CHECKING:
    from lunarcade.core.director import Director

_EVENT = DirectorEvent.PROJECTION_CHANGED
_PLACING = LateRank.LAYOUT, LateRank.CAMERA, LateRank.PARALLAX


class Resizes:
    """All moments here are stamps. A listener's `_knows_until` is the last that it knows of."""

    def __init__(self, director: "Director") -> None:
        self._director = director
        #: Whether a change waits for the next frame to announce it.
        self.pending = False
        self._changed_at = self._announced_change = 0
        self._laid_out: set[int] = set()  # the ids of the still scenes that are up to date
        self._left_at: dict[int, int] = {}  # by a scene's id: the last change that it ran through

    def note_change(self) -> None:
        self.pending, self._changed_at = True, next_stamp()

    def announce(self) -> None:
        if self.pending:
            self.pending, self._announced_change = False, self._changed_at
            self._laid_out.clear()
            self._tell(self._director.events._listeners(_EVENT))
        self.catch_up()

    def note_exit(self, scene: Node) -> None:
        self._left_at[id(scene)] = self._announced_change

    def forget(self, scene: Node) -> None:
        self._left_at.pop(id(scene), None)

    def note_entry(self, scene: Node) -> None:
        """A listener that an enter hook has just added has missed what its scene has."""
        for listener in self._director.events._listeners(_EVENT):
            node, is_new = listener._node, listener._knows_until > scene._stage_rank
            if is_new and node is not None and node._stage_root is scene:
                listener._knows_until = max(self._left_at.get(id(scene), 0), node._birth_stamp)

    def catch_up(self) -> None:
        if not self._announced_change:
            return
        self._tell(filter(self._has_missed, self._director.events._listeners(_EVENT)))
        switcher = self._director._switcher
        shown = *(switcher.playing.old_shown if switcher.playing else ()), *switcher.shown
        still = {id(scene): scene for scene in reversed(shown) if not scene.is_running}
        for key, scene in still.items():
            if key not in self._laid_out and not scene._cleaned_up:
                self._lay_out(scene)
        self._laid_out = set(still)

    def _has_missed(self, listener: Listener) -> bool:
        return listener._knows_until < self._announced_change

    def _tell(self, listeners: Iterable[Listener]) -> None:
        if hearing := [listener for listener in listeners if listener._hears]:
            self._mark(hearing)
            director = self._director
            director.events._dispatch(hearing, "event", CustomEvent(_EVENT), director._faults)

    def _mark(self, listeners: list[Listener]) -> None:
        """Beforehand, so that those which `stop_propagation` skips are not told later."""
        for listener in listeners if self._director.events._enabled else ():
            listener._knows_until = self._announced_change

    def _lay_out(self, scene: Node) -> None:
        faults, event = self._director._faults, CustomEvent(_EVENT)
        listeners = [
            listener
            for node in reversed(lifecycle.parents_first(scene))
            if node._own_listeners and not node._manually_paused
            for listener in node._own_listeners
            if listener._channel == _EVENT and listener.enabled and self._has_missed(listener)
        ]
        self._mark(listeners)
        for listener in listeners:
            if listener._added and self._director.events._enabled and not event.stopped:
                faults.call(listener._call, "event", event)
        if listeners or self._left_at.get(id(scene), 0) < self._announced_change:
            self._place(scene)

    def _place(self, scene: Node) -> None:
        """Let widgets, cameras and parallax follow, since a still scene has no late step."""
        for rank, node in product(_PLACING, lifecycle.parents_first(scene)):
            members: tuple[Node | Attachment, ...] = node, *node._own_attachments
            for step in [each._take_late_step for each in members if each._late_rank is rank]:
                if node._mod_account is None:
                    self._director._faults.call(step, 0)
                else:
                    node._mod_account.call("an update", step, 0)
