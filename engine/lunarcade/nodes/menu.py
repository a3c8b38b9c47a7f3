"""A layer that routes touches to its items, and can line them up."""

import itertools
from collections.abc import Sequence

from lunarcade.core.errors import NodeError
from lunarcade.core.geometry import Pair
from lunarcade.core.listeners import TouchEvent, TouchListener
from lunarcade.core.node import Node
from lunarcade.core.scene import Layer
from lunarcade.nodes.focus import FocusGroup
from lunarcade.nodes.menu_items import MenuItem

PADDING = 5


class Menu(Layer, FocusGroup):
    """Starts at the centre of the screen. An item acts when a press is released over it.

    The keyboard and gamepads work it too, unless the game uses them itself: see `focus`.
    """

    def __init__(
        self, *items: MenuItem, position: Pair | None = None, name: str | None = None
    ) -> None:
        super().__init__(name=name)
        width, height = self.content_size
        self.position = (width / 2, height / 2) if position is None else position
        self.cascade_color = self.cascade_opacity = True
        self.enabled = True
        self._pressed_item: MenuItem | None = None
        self._menu_tracking = False
        listener = TouchListener(
            self._on_touch_begin, self._on_touch_move, self._on_touch_end, self._on_touch_cancel,
            swallow=True,
        )  # fmt: skip
        listener._outlives_cleanup = True  # a menu that is taken out and put back still works
        listener._engines_own = True
        self._menu_listener = self.add_listener(listener)
        for item in items:
            self.add_child(item)

    def align_vertically(self, padding: float = PADDING) -> None:
        """Stack the items from the top down, centred on the menu's position."""
        heights = [item.content_size.height * item.scale_y for item in self.children]
        for item, y in zip(self.children, _centres(heights, padding), strict=True):
            item.position = 0, -y

    def align_horizontally(self, padding: float = PADDING) -> None:
        """Line the items up from the left, centred on the menu's position."""
        widths = [item.content_size.width * item.scale_x for item in self.children]
        for item, x in zip(self.children, _centres(widths, padding), strict=True):
            item.position = x, 0

    def align_in_rows(self, *counts: int) -> None:
        """Fill rows from the top, with `counts` items in each, spread across the screen."""
        rows, width = self._groups(counts), self.content_size.width
        heights = [max(item.content_size.height for item in row) for row in rows]
        for row, height, y in zip(rows, heights, _centres(heights, PADDING), strict=True):
            for place, item in enumerate(row, 1):
                x = width * place / (len(row) + 1) - width / 2
                item.position = x, (height - item.content_size.height) / 2 - y

    def align_in_columns(self, *counts: int) -> None:
        """Fill columns from the left, with `counts` items in each."""
        columns = self._groups(counts)
        widths = [max(item.content_size.width for item in column) for column in columns]
        for column, x in zip(columns, _centres(widths, 2 * PADDING), strict=True):
            heights = [item.content_size.height for item in column]
            for item, y in zip(column, _centres(heights, 2 * PADDING), strict=True):
                item.position = x, -y

    def _wants_focus(self) -> bool:
        return self.focusable and self.enabled

    def _offers_items(self) -> bool:
        return self.enabled and self._menu_listener._hears

    def _groups(self, counts: Sequence[int]) -> list[list[Node]]:
        if sum(counts) != len(self.children) or min(counts, default=1) < 1:
            raise NodeError(
                f"the menu has {len(self.children)} items, and the counts {list(counts)} must "
                "each be 1 or more and add up to that"
            )
        items = iter(self.children)
        return [list(itertools.islice(items, count)) for count in counts]

    def _item_at(self, point: Pair) -> MenuItem | None:
        for item in self.children:
            if isinstance(item, MenuItem) and item.visible and item.enabled and item._covers(point):
                return item
        return None

    def _press(self, item: MenuItem | None) -> None:
        if item is not self._pressed_item:
            if self._pressed_item is not None:
                self._pressed_item.selected = False
            if item is not None:
                item.selected = True
            self._pressed_item = item

    def _on_touch_begin(self, touch: TouchEvent) -> bool:
        if not self.enabled or not all(node.visible for node in self._lineage()):
            return False
        self._press(self._item_at(touch.position))
        self._menu_tracking = self._pressed_item is not None
        return self._menu_tracking

    def _on_touch_move(self, touch: TouchEvent) -> None:
        if self._menu_tracking:
            self._press(self._item_at(touch.position))

    def _on_touch_end(self, touch: TouchEvent) -> None:
        item = self._pressed_item
        self._on_touch_cancel(touch)
        if item is not None and item.parent is self:
            item._note_click()
            item.activate()

    def _on_touch_cancel(self, touch: TouchEvent | None = None) -> None:
        self._press(None)
        self._menu_tracking = False

    def _drop_script(self) -> None:
        super()._drop_script()
        self._menu_listener._callbacks.clear()  # they refer to the menu, which would keep it alive

    def _go_off_stage(self) -> None:
        self._on_touch_cancel()
        super()._go_off_stage()


def _centres(lengths: Sequence[float], padding: float) -> list[float]:
    """Lay lengths end to end around 0, and return the middle of each."""
    start = -(sum(lengths) + padding * (len(lengths) - 1)) / 2
    starts = itertools.accumulate((length + padding for length in lengths), initial=start)
    return [begin + length / 2 for begin, length in zip(starts, lengths, strict=False)]
