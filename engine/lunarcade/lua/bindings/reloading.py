"""The timers and listeners that a file starts as it loads, which a reload must not double."""

from lunarcade.lua.declare import private_api
from lunarcade.lua.host import LuaHost


@private_api.function("markActivity", mods=False)
def mark_activity(host: LuaHost) -> int:
    return host.next_id()


@private_api.function("claimActivity", mods=False)
def claim_activity(host: LuaHost, mark: int) -> list[int]:
    """Return the ids since a mark that belong to no node, and to no file that was required."""
    found = []
    for id_ in range(mark, host.next_id()):
        activity = host.timers.get(id_) or host.listeners.get(id_)
        if activity and activity._node is None and activity not in host.claimed:
            host.claimed.add(activity)
            found.append(id_)
    return found


@private_api.function("stopActivity", mods=False)
def stop_activity(host: LuaHost, id_: int) -> None:
    if timer := host.timers.get(id_):
        timer.cancel()
    if listener := host.listeners.get(id_):
        listener.remove()


@private_api.function("stopActivitySince", mods=False)
def stop_activity_since(host: LuaHost, mark: int) -> None:
    for id_ in range(mark, host.next_id()):
        stop_activity(host, id_)
