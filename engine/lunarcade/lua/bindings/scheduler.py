"""Updates and timers."""

from lunarcade.core.node import Node
from lunarcade.core.scheduler import Timer, checked_seconds
from lunarcade.lua.bindings.node import node_api
from lunarcade.lua.declare import LuaClass, lunarcade_api, ref_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference

scheduler_api = LuaClass("cc.Scheduler", ref_api)


@node_api.method("scheduleUpdateWithPriorityLua")
def schedule_update(node: Node, callback: Reference, priority: int = 0) -> None:
    """Call a function with dt every frame, in place of any earlier one. Low priorities go first."""
    node._choose_own_update(callback, priority)


@node_api.method("unscheduleUpdate")
def unschedule_update(node: Node) -> None:
    """Stop the node's per-frame update."""
    node._choose_own_update(None)


def _entry(host: LuaHost, timer: Timer) -> int:
    host.timers[entry := host.next_id()] = timer
    return entry


@scheduler_api.static("scheduleScriptFunc", mods=True)
def schedule_function(
    host: LuaHost, callback: Reference, interval: float, paused: bool = False
) -> int:
    """Start a timer that belongs to no node, and return its id.

    It outlives scenes, so stop it yourself. It fires at most once a frame.
    """
    try:
        checked_seconds(interval, "the interval")
    except ValueError as error:
        host.tolerate(error)
        interval = interval if interval > 0 else 0
    timer = host.director.scheduler.schedule((lambda dt: None) if paused else callback, interval)
    timer._catches_up = False
    return _entry(host, timer)


@lunarcade_api.function("every", mods=True)
def every(host: LuaHost, node: Node, interval: float, callback: Reference) -> int:
    """Call a function every so many seconds while a node runs, until its cleanup. Return an id."""
    return _entry(host, node.schedule(callback, interval))


@lunarcade_api.function("after", mods=True)
def after(host: LuaHost, node: Node, delay: float, callback: Reference) -> int:
    """Call a function once, when a node has run for so many seconds. Return an id."""
    return _entry(host, node.schedule_once(callback, delay))


@scheduler_api.static("unscheduleScriptEntry", mods=True)
@lunarcade_api.function("cancel", mods=True)
def cancel(host: LuaHost, timer: int) -> None:
    """Stop a timer or a task by its id. One that has ended is left alone."""
    if (found := host.timers.get(timer)) is not None:
        found.cancel()


@scheduler_api.static("setTimeScale")
def set_time_scale(host: LuaHost, scale: float) -> None:
    """Set the speed of all game time."""
    host.director.time_scale = scale


@scheduler_api.static("getTimeScale", mods=True)
def get_time_scale(host: LuaHost) -> float:
    """Return the speed of all game time."""
    return host.director.time_scale
