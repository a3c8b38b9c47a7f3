"""Have Lua call a run of its own per-frame updates in one loop. See scripts/bridge/updates.lua."""

from typing import TYPE_CHECKING

from lunarcade.core.errors import Faults

if TYPE_CHECKING:
    from lunarcade.lua.bridge import Bridge


class Updates:
    """The scheduler's `Batch` for one runtime."""

    def __init__(self, bridge: "Bridge") -> None:
        self._bridge = bridge

    def call_each(self, ids: bytes, dt: float, faults: Faults) -> None:
        invoke = self._bridge.invoke
        # An error ends the loop, so it is entered again for the rest.
        if not faults.call(invoke, b"run_updates", (ids, dt), True):
            while invoke(b"updates_remain", (), True):
                faults.call(invoke, b"run_updates", ())

    def skip(self, id_: int, skipped: bool) -> None:
        self._bridge.invoke(b"skip_update", (id_, skipped))

    def retime(self, dt: float) -> None:
        self._bridge.invoke(b"retime_updates", (dt,))
