"""What a node does over time: its update, timers and listeners, which run only while it does."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar, cast

from lunarcade.core import events
from lunarcade.core.listeners import Listener
from lunarcade.core.row import Row
from lunarcade.core.scheduler import Timer, next_stamp

if TYPE_CHECKING:
    from lunarcade.core.director import Director
    from lunarcade.core.node import Node

L = TypeVar("L", bound=Listener)


class Activity(Row):
    """The part of a node that the scheduler and the event dispatcher know."""

    # Class-level defaults keep the many nodes that use none of this small and quick to make.
    _stage: "Director | None" = None  # set from enter until exit
    _stage_root: "Node"  # the top of the tree, likewise
    _manually_paused = False
    _update_timer: Timer | None = None
    _update_chosen = False  # whether the default, on_update, has been set or overruled
    _own_timers: dict[Timer, None] | None = None
    _own_listeners: dict[Listener, None] | None = None
    _first_timer_stamp = 0

    @property
    def is_running(self) -> bool:
        """Whether the node has entered and not yet exited."""
        return self._stage is not None

    def pause(self) -> None:
        """Hold this node's update, actions, timers and listeners, but not its children's.

        This lasts until `resume`, or until the node next enters.
        """
        self._manually_paused = True
        self._sync_activity()

    def resume(self) -> None:
        self._manually_paused = False
        self._sync_activity()

    def schedule(
        self,
        callback: Callable[[float], object],
        interval: float = 0,
        *,
        delay: float | None = None,
        times: int | None = None,
    ) -> Timer:
        """Call `callback(seconds)` every `interval` seconds, or every frame if that is 0.

        The first call comes after `delay` if one is given. After a long frame the timer fires as
        often as it is due. It waits while the node is not running, and ends at its cleanup.
        """
        timer = Timer(callback, interval, delay, times)
        stamp = next_stamp()
        if not self._own_timers:
            self._own_timers, self._first_timer_stamp = {}, stamp
        timer._node, timer._order = cast("Node", self), (self._first_timer_stamp, stamp)
        self._own_timers[timer] = None
        if director := self._active_on():
            director.scheduler._node_timers.add(timer)
        return timer

    def schedule_once(self, callback: Callable[[float], object], delay: float = 0) -> Timer:
        """Call `callback(seconds)` once, after `delay` seconds."""
        return self.schedule(callback, delay=delay, times=1)

    def add_listener(self, listener: L) -> L:
        """Listen while the node runs, until its cleanup. Nodes in front hear first."""
        events.register(listener, cast("Node", self))
        if self._own_listeners is None:
            self._own_listeners = {}
        self._own_listeners[listener] = None
        if director := self._active_on():
            director.events._activate(listener)
        return listener

    def _set_update(
        self, callback: Callable[[float], object] | None, priority: int = 0, stamp: int = -1
    ) -> None:
        """Replace the node's one per-frame update."""
        if self._update_timer is not None:
            self._update_timer.cancel()
        self._update_chosen = True
        timer = self._update_timer = Timer(callback) if callback else None
        if timer is not None:
            timer._node = cast("Node", self)
            timer._order = priority, next_stamp() if stamp < 0 else stamp
            if director := self._active_on():
                director.scheduler._updates.add(timer)

    def _active_on(self) -> "Director | None":
        return None if self._manually_paused else self._stage

    def _sync_activity(self) -> None:
        """Hand what the node does to its Director, or take it back."""
        director = self._active_on()
        if self._update_timer is not None:
            self._update_timer._suspend()
            if director:
                director.scheduler._updates.add(self._update_timer)
        for timer in self._own_timers or ():
            timer._suspend()
            if director:
                director.scheduler._node_timers.add(timer)
        for listener in self._own_listeners or ():
            listener._suspend()
            if director:
                director.events._activate(listener)

    def _end_activity(self) -> None:
        if self._update_chosen:
            self._set_update(None)
            self._update_chosen = False
        for timer in list(self._own_timers or ()):
            timer.cancel()
        for listener in list(self._own_listeners or ()):
            if not listener._outlives_cleanup:
                listener.remove()
