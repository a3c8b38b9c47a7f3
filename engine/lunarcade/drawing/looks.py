"""The colours of a tree's nodes, after what cascades down from their parents.

Vertex colours are premultiplied by alpha. An additive quad is simply one whose alpha is 0, so it
needs no draw call of its own.
"""

import numpy as np
from numpy.typing import NDArray

from lunarcade.core import table
from lunarcade.drawing.choice import Choice, Selector
from lunarcade.drawing.snapshot import Snapshot
from lunarcade.drawing.tree import Tree

_CASCADES = table.CASCADE_COLOR | table.CASCADE_OPACITY


class Looks:
    def __init__(self, tree: Tree, state: Snapshot) -> None:
        self._tree, self._state = tree, state
        #: RGBA from 0 to 255, with each colour as one item, which NumPy moves much faster.
        self._tints, self._inks = np.zeros((2, tree.size), "V16")
        self._opacities = np.zeros(tree.size, np.float32)

    def repaint(self, changed: Choice, colors: NDArray[np.uint32]) -> Choice:
        """Write the colours of the nodes' images. Return the nodes that the change reached."""
        steps, reached = self._tree.descend(changed)
        for step in steps:
            self._inherit(step)
        tints, opacities = self._inherit(at := reached.at)
        inks = tints * opacities.repeat(4)
        if np.count_nonzero(additive := self._state.flags[at] & table.ADDITIVE):
            inks[3::4][additive != 0] = 0
        self._inks[at] = inks.view("V16")
        colors.view("V16")[:, 0][at] = packed(inks).repeat(4).view("V16")
        return reached

    def inks(self, slots: NDArray[np.intp]) -> NDArray[np.float32]:
        """Return premultiplied channels, one after another."""
        return self._inks.take(slots).view(np.float32)

    def of(self, slot: int) -> tuple[list[float], float]:
        """Return a node's colour and its opacity."""
        color = self._tints[slot : slot + 1].view(np.float32)[:3]
        return color.tolist(), self._opacities.item(slot)

    def _inherit(self, at: Selector) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        state, parents = self._state, self._tree.parents[at]
        whole = state.columns[table.COLOR].real[at] * 256 + 255
        tints = whole.astype(">u4").view(np.uint8).astype(np.float32)
        opacities = state.columns[table.OPACITY].real[at].astype(np.float32)
        passed = state.flags.take(parents)
        if np.count_nonzero(takers := state.traits[at] & table.TAKES_LOOK):
            passed[(takers != 0) & (parents != 0)] = _CASCADES
        if np.count_nonzero(tinted := passed & table.CASCADE_COLOR):
            above = self._tints.take(parents).view(np.float32) / 255
            tints *= np.where(tinted.repeat(4), above, 1)
        if np.count_nonzero(faded := passed & table.CASCADE_OPACITY):
            opacities *= np.where(faded, self._opacities.take(parents), 1)
        self._tints[at], self._opacities[at] = tints.view("V16"), opacities
        return tints, opacities


def packed(channels: NDArray[np.float32]) -> NDArray[np.uint32]:
    """Turn each red, green, blue and alpha into the bytes of one number."""
    return (channels + 0.5).astype(np.uint8).view(np.uint32)
