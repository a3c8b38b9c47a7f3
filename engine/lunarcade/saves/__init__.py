"""Plain data that outlasts the game. It is written by itself, and never by halves."""

from lunarcade.saves.api import (
    clear,
    delete,
    flush,
    get,
    keys,
    problems,
    set,
    slot,
    slots,
    use_version,
)
from lunarcade.saves.mapping import Slot
from lunarcade.saves.store import SaveError

__all__ = [
    "SaveError", "Slot", "clear", "delete", "flush", "get", "keys", "problems", "set", "slot",
    "slots", "use_version",
]  # fmt: skip
