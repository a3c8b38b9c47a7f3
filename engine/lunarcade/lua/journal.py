"""Make the changes to the tree that LuaJIT has put off. scripts/bridge/journal.lua writes them.

An entry is four numbers, of which the first two are handles:

    -sprite, model, row, 0       make a sprite of the model's image, in a row that was lent
    child, parent, z, tag        adopt a sprite that is new
    child, -parent, cleanup, 0   remove an idle leaf, if that is its parent; 0 stands for any
"""

from typing import TYPE_CHECKING, Any

import numpy as np

from lunarcade.core import table
from lunarcade.core.lifecycle import leave_idly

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
        for handle, other, number, tag in zip(*[numbers] * _FIELDS, strict=True):
            if handle < 0:
                bridge.welcome(nodes[other]._twin_in_row(number), -handle)
                continue
            child = nodes[handle]
            if other > 0:
                if number:
                    child._store_local_z(number)
                if tag != -1:
                    child.tag = tag
                nodes[other]._take_on_child(child)
            elif (parent := child._tree_parent) is not None and (
                not other or parent is nodes[-other]
            ):
                leave_idly(child, number == 1)
                child._leave_parent()
