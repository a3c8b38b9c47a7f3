"""Make the changes to the tree that LuaJIT has put off. scripts/bridge/journal.lua writes them.

An entry is four numbers, of which the first two are handles:

    -sprite, model, row, 0       make a sprite of the model's image, in a row that was lent
    child, parent, z, tag        adopt a sprite that is new
    child, -parent, cleanup, 0   remove an idle leaf from that parent or, if it is 0, from any
"""

from typing import TYPE_CHECKING, Any

import numpy as np

from lunarcade.core import table

if TYPE_CHECKING:
    from lunarcade.lua.bridge import Bridge

_FIELDS, _MAX_ENTRIES, _MAX_LOAN = 4, 1024, 256


class Journal:
    def __init__(self) -> None:
        self._entries = np.zeros(_MAX_ENTRIES * _FIELDS, np.int64)
        self._loan = np.zeros(_MAX_LOAN, np.int32)
        self._lent: list[int] = []

    @property
    def addresses(self) -> tuple[object, ...]:
        """The settings by which Lua finds the two arrays."""
        return b"journal", self._entries.ctypes.data, b"loan", self._loan.ctypes.data

    def lend(self, wanted: int) -> int:
        """Set rows aside for the sprites that Lua makes until it next settles. Return how many."""
        self._lent = table.lend(wanted)
        self._loan[: len(self._lent)] = self._lent
        return len(self._lent)

    def settle(self, bridge: "Bridge", written: int, used: int) -> None:
        if self._lent:
            table.take_back(self._lent[used:])
            self._lent = []
        numbers = iter(self._entries[: written * _FIELDS].tolist())
        nodes: dict[int, Any] = bridge.nodes
        for handle, other, detail, tag in zip(*[numbers] * _FIELDS, strict=True):
            if handle < 0:
                bridge.welcome(nodes[other]._twin_in_row(detail), -handle)
            elif other > 0 and tag == -1:
                nodes[other].add_child(nodes[handle], detail or None)
            elif other > 0:
                nodes[other].add_child(nodes[handle], detail or None, tag=tag)
            elif other < 0:
                nodes[-other].remove_child(nodes[handle], detail == 1)
            else:
                nodes[handle].remove_from_parent(detail == 1)
