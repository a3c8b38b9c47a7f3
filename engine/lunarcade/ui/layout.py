"""A panel that can line its children up."""

from enum import IntEnum
from typing import ClassVar, Self, TypeVar

import numpy as np

from lunarcade.assets.images import PLAIN_WHITE
from lunarcade.core import table
from lunarcade.core.geometry import Pair, Rect, Size, Vec2, to_rgba
from lunarcade.core.node import Node
from lunarcade.drawing.drawn import WHOLE, Drawn, Quads
from lunarcade.nodes.directions import is_view
from lunarcade.ui import placement
from lunarcade.ui.looks import DEFAULT_THEME, Face, Skin, SkinLike, State, Theme
from lunarcade.ui.placement import Child, Placement, Sides, sides_of
from lunarcade.ui.widget import Widget, setting

N = TypeVar("N", bound=Node)


class Flow(IntEnum):
    NONE = 0  # the children stay where they are put
    COLUMN = 1  # from the top
    ROW = 2  # from the left


class _Wash(Drawn):
    """A rectangle that shades from one colour to another along a direction."""

    def paint(self, size: Pair, start: Pair, end: Pair, along: Vec2) -> None:
        reach = (WHOLE * 2 - 1) @ along / (abs(along.x) + abs(along.y) or 1)
        share = (reach[:, None] + 1) / 2
        self._corner_colors = (np.multiply(start, 1 - share) + np.multiply(end, share)) / 255
        self.content_size = size
        self._store_image_id(table.MANY_QUADS)

    def _drawn_quads(self, density: float) -> Quads:
        tint = np.hstack([self._corner_colors, np.ones((4, 1))])
        corners, ids = WHOLE[None] * self.content_size, np.array([PLAIN_WHITE._id])
        return Quads(corners, WHOLE[None], ids, [PLAIN_WHITE], tint[None])


def _checked_background(color: Pair | None) -> tuple[int, ...] | None:
    return None if color is None else to_rgba(color)


class Layout(Widget):
    """Holds any nodes. Without a size, a column or a row is as big as they need.

    They are put in place before each frame is drawn, and by `arrange`.
    """

    flow: Flow = setting("_flow", Flow, "How the children are lined up.")
    spacing: float = setting("_spacing", float, "The gap between two children.")
    padding: Sides = setting("_padding", sides_of, "One number, or (left, top, right, bottom).")
    align: float = setting("_align", float, "Across the flow: 0 is left or top, 1 the other side.")
    background: Pair | None = setting("_background", _checked_background, "RGB, RGBA or None.")

    _COPIED: ClassVar[tuple[str, ...]] = (
        "_flow", "_spacing", "_padding", "_align", "_background", "_gradient", "_pins", "clips",
        "_stretches_skin", "_arranges_all",
    )  # fmt: skip

    _gradient: tuple[Pair, Vec2] | None = None  # the colour that it shades into, and which way
    _pins = False  # whether the children are placed relative to it and to each other
    _stretches_skin = _arranges_all = True
    _untidy = False
    _wash: _Wash | None = None
    _needed = Size(0, 0)

    def __init__(
        self,
        *children: Node,
        flow: Flow = Flow.NONE,
        spacing: float = 0,
        padding: float | Pair = 0,
        align: float = 0.5,
        background: Pair | None = None,
        skin: SkinLike = None,
        size: Pair | None = None,
        theme: Theme = DEFAULT_THEME,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(size=size, theme=theme, position=position, name=name)
        self._flow, self._spacing, self._align = Flow(flow), float(spacing), float(align)
        self._padding, self._background = sides_of(padding), _checked_background(background)
        self._face = self._add_piece(Face(Skin() if skin is None else skin))
        self._plain_sizes: list[tuple[Node, Size]] = []  # of the children that are not widgets
        self._set_up()
        self._refresh()
        for child in children:
            self.add_child(child)
        self.arrange()

    @property
    def clips(self) -> bool:
        """Whether the children show, and can be clicked, only inside the layout."""
        return self._clips_to_box

    @clips.setter
    def clips(self, clips: bool) -> None:
        self._clips_to_box = clips

    def add_child(
        self, child: N, z_order: float | None = None, *, name: str | None = None,
        tag: int | None = None,
    ) -> N:  # fmt: skip
        self._untidy = True
        return super().add_child(child, z_order, name=name, tag=tag)

    def remove_child(self, child: Node, cleanup: bool = True) -> None:
        self._untidy, self._plain_sizes = True, []
        super().remove_child(child, cleanup)

    def arrange(self) -> None:
        """Put the children in place now."""
        if self._flow is Flow.NONE and not self._pins:
            return
        self._sort_children()
        nodes = [n for n in self._listed_children() if self._arranges_all or isinstance(n, Widget)]
        for node in nodes:
            if isinstance(node, Layout):
                node._tidy()
        boxes = [node.bounding_box for node in nodes]
        asks = [node._placement if isinstance(node, Widget) else Placement() for node in nodes]
        if self._pins:
            corners = placement.pin(boxes, asks, self.content_size)
        else:
            children: list[Child] = [(Size(*b[2:]), a) for b, a in zip(boxes, asks, strict=True)]
            settings = self._flow is Flow.COLUMN, self._spacing, self._padding
            self._needed = placement.extent(children, *settings)
            self._refresh()
            corners = placement.line_up(children, self.content_size, *settings, self._align)
        for node, box, corner in zip(nodes, boxes, corners, strict=True):
            node.position = node.x + corner.x - box.x, node.y + corner.y - box.y
        self._plain_sizes = [(n, n.content_size) for n in nodes if not isinstance(n, Widget)]
        self._untidy = False

    def _set_up(self) -> None:
        """Make a subclass's own parts, before any child is added."""

    def _tidy(self) -> None:
        if self._flow is not Flow.NONE or self._pins:
            self._sort_children()
        if self._untidy or any(node.content_size != size for node, size in self._plain_sizes):
            self.arrange()

    def _natural_size(self) -> Pair:
        if self._flow is Flow.NONE:
            return self._face.image_size or self._given_size
        return self._needed

    def _lay_out(self, box: Rect) -> None:
        self._untidy = True
        if self._flow is not Flow.NONE or self._pins:
            self._watch()
        width, height = (None if self._stretches_skin else self._face.image_size) or box[2:]
        spare = box.width - width, box.height - height
        self._face.show(State.NORMAL, Rect(spare[0] / 2, spare[1] / 2, width, height))
        if self._background is not None:
            self._wash = self._wash or self._body._adopt_as_part(_Wash())
            end, along = self._gradient or (self._background[:3], Vec2(0, -1))
            self._wash.paint(box[2:], self._background[:3], end, along)
            self._wash.opacity = self._background[3] / 255
        if self._wash is not None:
            self._wash.visible = self._background is not None

    def _look_held(self, held: bool) -> None:
        self._held = held  # it looks no different

    def _catch_up(self, dt: float) -> None:
        super()._catch_up(dt)
        self._tidy()

    def _child_resized(self) -> None:
        self._untidy = True

    def _sort_children(self) -> None:
        self._untidy |= table.state_cells[table.UNSORTED][self._table_row] != 0
        super()._sort_children()

    def _is_backdrop(self) -> bool:
        return not any(map(is_view, self._lineage()))

    def _is_control(self) -> bool:
        return self.on_click is not None or "click" in self._observers

    def _copy_from(self, other: Self) -> None:
        super()._copy_from(other)
        self._face.color, self._face.opacity = other._face.color, other._face.opacity
