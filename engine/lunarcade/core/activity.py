"""What a node does over time: its update, actions, timers, tasks and listeners.

They run only while the node does, and end at its cleanup.
"""

from collections.abc import Callable, Collection, Coroutine
from typing import TYPE_CHECKING, Any, TypeVar, cast

from lunarcade.core import events
from lunarcade.core.attachments import Attachment
from lunarcade.core.errors import Faults
from lunarcade.core.listeners import Listener
from lunarcade.core.row import Row
from lunarcade.core.run_groups import tagged
from lunarcade.core.scheduler import Timer, next_stamp
from lunarcade.core.tasks import Task

if TYPE_CHECKING:
    from lunarcade.actions import Action, Run
    from lunarcade.core.director import Director
    from lunarcade.core.node import Node

L = TypeVar("L", bound=Listener)


class Activity(Row):
    """The part of a node that the scheduler and the event dispatcher know."""

    _stage_director: "Director | None"  # set from enter until exit
    _stage_root: "Node"  # the top of the tree, likewise
    #: False while the node has had no hook and none of what follows, so that its life is no work.
    _ever_active: bool
    #: False while no code of the game's can run as the node enters or exits.
    _has_hooks: bool
    _manually_paused: bool
    # Class-level defaults keep the many nodes that use none of this small and quick to make.
    _own_update_timer: Timer | None = None
    _update_chosen = False  # whether the default, on_update, has been set or overruled
    _own_timers: dict[Timer, None] | None = None
    _own_listeners: dict[Listener, None] | None = None
    _own_runs: "Collection[Run] | None" = None
    _own_tasks: dict[Task, None] | None = None
    _own_attachments: tuple[Attachment, ...] = ()
    _first_timer_stamp = 0

    @property
    def is_running(self) -> bool:
        """Whether the node has entered and not yet exited."""
        return self._stage_director is not None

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
        self._end_idleness()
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

    def run_action(self, action: "Action", tag: int = -1) -> "Run":
        """Start an action. Its first frame shows its start, and counts no time."""
        if not hasattr(action, "_run_on") or isinstance(action, type):
            raise TypeError(f"expected an action such as MoveBy(1, (10, 0)), got {action!r}")
        return action._run_on(cast("Node", self), tag)

    @property
    def running_actions(self) -> "tuple[Run, ...]":
        """The actions that have not ended, oldest first."""
        return tuple(self._own_runs or ())

    def stop_actions(self, tag: int | None = None) -> None:
        """Stop all of this node's actions, or those with a tag."""
        for run in tuple(self._own_runs or () if tag is None else tagged(self._own_runs, tag)):
            run.stop()

    def start_task(self, coroutine: Coroutine[Any, Any, Any]) -> Task:
        """Run an `async def` call on this node's time, up to its first wait at once if it runs."""
        if not isinstance(coroutine, Coroutine):
            raise TypeError(
                f"expected the call of an async def, as self.intro(); got {coroutine!r}"
            )
        task = Task(cast("Node", self), coroutine)
        task._wake(None, at_once=True)
        return task

    def add_listener(self, listener: L) -> L:
        """Listen while the node runs, until its cleanup. Nodes in front hear first."""
        events.register(listener, cast("Node", self))
        if self._own_listeners is None:
            self._own_listeners = {}
            self._end_idleness()
        self._own_listeners[listener] = None
        if director := self._active_on():
            director.events._activate(listener)
        return listener

    def _end_idleness(self) -> None:
        """To be called whenever the node is given something to run."""
        self._ever_active = True

    def _gain_hook(self) -> None:
        self._ever_active = self._has_hooks = True

    def _choose_own_update(
        self, callback: Callable[[float], object] | None, priority: int = 0, stamp: int = -1
    ) -> None:
        """Replace the node's one per-frame update."""
        if self._own_update_timer is not None:
            self._own_update_timer.cancel()
        self._update_chosen = True
        self._end_idleness()
        timer = self._own_update_timer = Timer(callback, occasion="an update") if callback else None
        if timer is not None:
            timer._node = cast("Node", self)
            timer._order = priority, next_stamp() if stamp < 0 else stamp
            if director := self._active_on():
                director.scheduler._updates.add(timer)

    def _take_attachment(self, attachment: Attachment) -> None:
        self._own_attachments += (attachment,)
        self._gain_hook()
        if self._stage_director is not None:
            self._start_attachment(attachment, self._stage_director)

    def _let_go_of(self, attachment: Attachment) -> None:
        if any(each is attachment for each in self._own_attachments):
            self._own_attachments = tuple(
                each for each in self._own_attachments if each is not attachment
            )
            if self._stage_director is not None:
                self._stop_attachment(attachment, self._stage_director)

    def _start_attachment(self, attachment: Attachment, director: "Director") -> None:
        director._late_step.add(attachment, cast("Node", self))
        attachment._on_start(cast("Node", self))

    def _stop_attachment(self, attachment: Attachment, director: "Director") -> None:
        director._late_step.discard(attachment)
        attachment._on_stop(cast("Node", self))

    def _active_on(self) -> "Director | None":
        return None if self._manually_paused else self._stage_director

    def _sync_activity(self) -> None:
        """Hand what the node does to its Director, or take it back."""
        director = self._active_on()
        if self._own_update_timer is not None:
            self._own_update_timer._suspend()
            if director:
                director.scheduler._updates.add(self._own_update_timer)
        for timer in self._own_timers or ():
            timer._suspend()
            if director:
                director.scheduler._node_timers.add(timer)
        for run in self._own_runs or ():
            run._sync(director)
        for listener in self._own_listeners or ():
            listener._suspend()
            if director:
                director.events._activate(listener)

    def _end_activity(self, faults: Faults) -> None:
        for task in list(self._own_tasks or ()):
            faults.call(task.cancel)  # first, since its `finally` blocks may start more
        if self._own_runs:
            self.stop_actions()
        if self._update_chosen:
            self._choose_own_update(None)
            self._update_chosen = False
        for timer in list(self._own_timers or ()):
            timer.cancel()
        for listener in list(self._own_listeners or ()):
            if not listener._outlives_cleanup:
                listener.remove()
        for attachment in self._own_attachments:
            faults.call(attachment._on_cleanup, self)
