"""A scroll view that keeps its children in a column or a row."""

import math
from collections.abc import Iterable
from typing import TypeVar

from lunarcade.core.errors import NodeError
from lunarcade.core.geometry import Pair, Vec2
from lunarcade.core.listeners import TouchEvent
from lunarcade.core.node import Node
from lunarcade.ui.layout import Flow
from lunarcade.ui.looks import DEFAULT_THEME, SkinLike, Theme
from lunarcade.ui.scroll_view import Scrolling, ScrollView
from lunarcade.ui.widget import Callback, TouchPhase, Widget, checked_callback

N = TypeVar("N", bound=Node)


class ListView(ScrollView):
    """Its items are its children. A click on one sets `selected` and calls `on_select(view)`."""

    on_select: Callback = None
    #: The index of the item that was pressed last, if any.
    selected: int | None = None

    _COPIED = ("on_select", "_magnets")

    #: The points of the view, as fractions, to which the same point of an item is drawn.
    _magnets: tuple[Vec2, ...] = ()

    def __init__(
        self,
        size: Pair = (0, 0),
        items: Iterable[Node] = (),
        on_select: Callback = None,
        *,
        scrolling: Scrolling = Scrolling.VERTICAL,
        spacing: float = 0,
        padding: float | Pair = 0,
        align: float = 0.5,
        background: Pair | None = None,
        skin: SkinLike = None,
        theme: Theme = DEFAULT_THEME,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(
            size, scrolling=scrolling, background=background, skin=skin, theme=theme,
            position=position, name=name,
        )  # fmt: skip
        if on_select is not None:
            self.on_select = checked_callback(on_select, "on_select")
        for attribute, value in ("spacing", spacing), ("padding", padding), ("align", align):
            setattr(self._content, attribute, value)
        for item in items:
            self.add_child(item)
        self.arrange()

    @property
    def scrolling(self) -> Scrolling:
        return self._scrolling

    @scrolling.setter
    def scrolling(self, scrolling: Scrolling) -> None:
        self._scrolling = Scrolling(scrolling)
        if scrolling in (Scrolling.VERTICAL, Scrolling.HORIZONTAL):
            self._content.flow = Flow.COLUMN if scrolling == Scrolling.VERTICAL else Flow.ROW

    @property
    def items(self) -> tuple[Node, ...]:
        content = self._content
        content._sort_children()
        return tuple(
            n for n in content._listed_children() if content._arranges_all or isinstance(n, Widget)
        )

    def add_child(
        self, child: N, z_order: float | None = None, *, name: str | None = None,
        tag: int | None = None,
    ) -> N:  # fmt: skip
        if isinstance(child, Widget) and self.on_select is not None:
            child.interactive = True  # so that the focus can reach it
        return super().add_child(child, z_order, name=name, tag=tag)

    def insert(self, index: int, item: Node) -> None:
        """Add an item before the one that is now at `index`."""
        items = self.items
        if not 0 <= index <= len(items):
            raise NodeError(f"{self!r} has {len(items)} items, so none can go in at {index!r}")
        self.add_child(item, items[min(index, len(items) - 1)].z_order if items else None)
        for later in items[index:]:
            later._reorder_at_z(later.z_order)

    def _offers_choices(self) -> bool:
        return self.on_select is not None or "select" in self._observers

    def _offset_for(self, item: Node, in_view: Vec2, in_item: Vec2) -> Vec2:
        """Return the offset that brings a point of an item onto a point of the view."""
        self._content._tidy()
        box, (width, height) = item.bounding_box, self.content_size
        x = box.x + box.width * in_item.x - width * in_view.x
        y = box.y + box.height * in_item.y - height * in_view.y
        return self._allowed((x, self._reach.y - y))

    def _resting_place(self, offset: Vec2) -> Vec2:
        if not self._magnets or not (items := self.items):
            return self._within_reach(offset)
        magnet = self._magnets[-1 if sum(self._velocity) > 0 else 0]
        places = (self._within_reach(self._offset_for(item, magnet, magnet)) for item in items)
        return min(places, key=lambda place: math.dist(place, offset))

    def _intercept(self, phase: TouchPhase, sender: Widget, touch: TouchEvent) -> None:
        super()._intercept(phase, sender, touch)
        if phase not in (TouchPhase.BEGAN, TouchPhase.ENDED) or not self.interactive:
            return
        index = self._index_under(sender, touch.position)
        if index is not None:
            self.selected = index
            self._tell("select", phase, sender)
            if phase is TouchPhase.ENDED and self.on_select is not None:
                self.on_select(self)

    def _index_under(self, sender: Widget, point: Pair) -> int | None:
        local, lineage = self._content.to_local(point), set(map(id, sender._lineage()))
        for index, item in enumerate(self.items):
            if id(item) in lineage or (sender is self and item.bounding_box.contains(local)):
                return index
        return None
