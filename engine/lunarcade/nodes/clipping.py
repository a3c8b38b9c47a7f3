"""A node whose children show only within a shape."""

from lunarcade.core import table
from lunarcade.core.errors import NodeError
from lunarcade.core.geometry import Pair
from lunarcade.core.node import Node
from lunarcade.drawing.drawn import Stencil


class ClippingNode(Node):
    """Shows its children only where `stencil` would draw or, if `inverted`, where it would not.

    The stencil is any node tree. It lies in this node's space and runs with it, but is not seen.
    Only its pixels with an alpha above `alpha_threshold` count; at 1, its whole rectangles do.
    """

    _clip_stencil: Stencil
    _clip_threshold = 0.05
    _clips_to_box = False  # it shares the table's flag, but its own box means nothing

    def __init__(
        self,
        stencil: Node | None = None,
        *,
        inverted: bool = False,
        alpha_threshold: float = 0.05,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(position=position, name=name)
        self._clip_stencil = Stencil(None, bool(inverted), 0)
        self.alpha_threshold, self.stencil = alpha_threshold, stencil

    @property
    def stencil(self) -> Node | None:
        """With None, nothing shows, or everything if the node is inverted."""
        return self._clip_stencil.node

    @stencil.setter
    def stencil(self, node: Node | None) -> None:
        old = self.stencil
        if node is old:
            return
        if node is not None:
            if not isinstance(node, Node):
                raise NodeError(f"a stencil must be a node, got {node!r}")
            self._adopt_as_part(node)
        self._clip_by(self._clip_stencil._replace(node=node))
        if old is not None:
            self.remove_child(old)

    @property
    def inverted(self) -> bool:
        return self._clip_stencil.inverted

    @inverted.setter
    def inverted(self, inverted: bool) -> None:
        self._clip_by(self._clip_stencil._replace(inverted=bool(inverted)))

    @property
    def alpha_threshold(self) -> float:
        return self._clip_threshold

    @alpha_threshold.setter
    def alpha_threshold(self, alpha: float) -> None:
        self._clip_by(self._clip_stencil._replace(threshold=alpha if alpha < 1 else -1))
        self._clip_threshold = alpha

    def remove_child(self, child: Node, cleanup: bool = True) -> None:
        if child is self.stencil:
            self._clip_by(self._clip_stencil._replace(node=None))
        super().remove_child(child, cleanup)

    def _clip_by(self, stencil: Stencil) -> None:
        self._clip_stencil = stencil
        table.flag_cells[self._table_row] |= table.CLIPS
        table.touched[table.FLAGS] = 1
