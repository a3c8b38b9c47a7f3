"""Deliver events to listeners in cocos2d-x's order.

The order is: negative priorities, then the listeners of nodes from front to back, then positive
priorities. A node's listeners are here only while it runs. A listener that is removed is silent
at once, and one that is added during a dispatch waits until the outermost dispatch is over.
"""

import math
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from lunarcade.core import table
from lunarcade.core.errors import Faults, NodeError
from lunarcade.core.listeners import Channel, CustomEvent, Event, Listener
from lunarcade.core.scheduler import next_stamp

if TYPE_CHECKING:
    from lunarcade.core.node import Node

L = TypeVar("L", bound=Listener)


def register(listener: Listener, node: "Node | None") -> None:
    """Mark a listener as added, to a node or to none."""
    if not isinstance(listener, Listener):
        raise TypeError(f"expected a listener, such as KeyListener(...); got {listener!r}")
    if listener._added:
        raise NodeError("this listener has been added already; remove it first or make a new one")
    listener._added, listener._node, listener._stamp = True, node, next_stamp()
    listener._knows_until = listener._stamp


def draw_order(node: "Node") -> tuple[Any, ...]:
    """Return a key that grows with how late a running node is drawn."""
    # A node is drawn after its children below z 0 and before all the others.
    path = [(0.0, -1.0)]
    path.extend(step._read_pair(table.ORDER) for step in node._lineage())
    path[-1] = (node._stage_root._stage_rank, 0)
    return node._read_pair(table.MARKS)[0], path[::-1]


def _draw_rank(listener: Listener) -> tuple[Any, ...]:
    assert listener._node is not None
    return *draw_order(listener._node), -listener._stamp


class EventDispatcher:
    """A game's listeners. Those added here belong to no node and outlive scene changes."""

    def __init__(self) -> None:
        self._channels: dict[Channel, dict[Listener, None]] = {}
        self._orders: dict[Channel, tuple[object, list[Listener]]] = {}
        self._newest_heard = math.inf
        self._enabled = True  # while it is not, no listener hears anything

    def add_listener(self, listener: L, priority: int = 1) -> L:
        """Listen until `listener.remove()`. A negative priority comes before all nodes."""
        _check_priority(priority)
        register(listener, None)
        listener._priority = priority
        self._activate(listener)
        return listener

    def emit(self, name: str, data: Any = None) -> CustomEvent:
        """Call the listeners for `name` now. If some raise, the rest still run."""
        return self._emit(CustomEvent(name, data))

    def _emit(self, event: CustomEvent) -> CustomEvent:
        faults = Faults()
        self._dispatch(self._listeners(event.name), "event", event, faults)
        faults.raise_first()
        return event

    def _announce(self, name: str, faults: Faults) -> None:
        if name in self._channels:
            self._dispatch(self._listeners(name), "event", CustomEvent(name), faults)

    def _dispatch(
        self, listeners: Iterable[Listener], phase: str, event: Event, faults: Faults
    ) -> None:
        for listener in self._reach(listeners, event):
            faults.call(listener._call, phase, event)

    def _reach(self, listeners: Iterable[L], event: Event) -> Iterator[L]:
        """Yield each listener that can hear when its turn comes, until the event is stopped."""
        outer = self._newest_heard
        self._newest_heard = min(outer, next_stamp())
        try:
            for listener in listeners:
                if event.stopped or not self._enabled:
                    break
                if listener._hears and listener._stamp < self._newest_heard:
                    yield listener
        finally:
            self._newest_heard = outer

    def _listeners(self, channel: Channel) -> list[Any]:
        listeners = self._channels.get(channel)
        if not listeners:
            return []
        revision, order = self._orders.get(channel, (None, []))
        if revision != table.order_revision():
            fixed = [listener for listener in listeners if listener._node is None]
            fixed.sort(key=lambda listener: (listener._priority, listener._stamp))
            bound = [listener for listener in listeners if listener._node is not None]
            bound.sort(key=_draw_rank, reverse=True)
            early = sum(listener._priority < 0 for listener in fixed)
            order = fixed[:early] + bound + fixed[early:]
            self._orders[channel] = table.order_revision(), order
        return order

    def _set_priority(self, listener: Listener, priority: int) -> None:
        _check_priority(priority)
        listener._priority = priority
        self._orders.pop(listener._channel, None)

    def _activate(self, listener: Listener) -> None:
        listener._dispatcher = self
        self._channels.setdefault(listener._channel, {})[listener] = None
        self._orders.pop(listener._channel, None)

    def _deactivate(self, listener: Listener) -> None:
        listener._dispatcher = None
        listeners = self._channels[listener._channel]
        del listeners[listener]
        if not listeners:
            del self._channels[listener._channel]
        self._orders.pop(listener._channel, None)

    def _all(self) -> list[Listener]:
        return [listener for channel in self._channels.values() for listener in channel]


def _check_priority(priority: int) -> None:
    if priority == 0:
        raise ValueError(
            "priority 0 is for the listeners of nodes; use a negative number to come before "
            "them, or a positive one to come after"
        )
