"""The things in a menu that can be pressed."""

from collections.abc import Callable, Sequence
from typing import Any

from lunarcade.actions import Action, CallFunc, Run, ScaleTo
from lunarcade.assets.images import Image
from lunarcade.assets.library import AssetName
from lunarcade.core.callbacks import check_callback
from lunarcade.core.errors import NodeError
from lunarcade.core.geometry import Color, Pair, Rect
from lunarcade.core.node import Node
from lunarcade.nodes.focus import Focusable, FocusGroup
from lunarcade.nodes.label import Label
from lunarcade.nodes.sprite import Sprite

OnActivate = Callable[[Any], object] | None

_ZOOM, _ZOOM_SECONDS = 1.2, 0.1


class MenuItem(Focusable):
    """A pressable rectangle with no look of its own. `callback` receives the item."""

    def __init__(
        self, callback: OnActivate = None, *, position: Pair | None = None, name: str | None = None
    ) -> None:
        super().__init__(position=position, name=name)
        self.anchor = 0.5, 0.5
        self.cascade_color = self.cascade_opacity = True
        if callback is not None:
            check_callback(callback, "item", "a menu item's callback")
        self.callback = callback
        self._item_enabled, self._item_selected = True, False

    @property
    def enabled(self) -> bool:
        return self._item_enabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        if bool(enabled) != self._item_enabled:
            self._item_enabled = bool(enabled)
            self._show_state()

    @property
    def selected(self) -> bool:
        """Whether the item looks pressed."""
        return self._item_selected

    @selected.setter
    def selected(self, selected: bool) -> None:
        if bool(selected) != self._item_selected:
            self._item_selected = bool(selected)
            self._show_state()

    def activate(self) -> None:
        """Act as if clicked, unless disabled."""
        if self._item_enabled and self.callback is not None:
            self.callback(self)

    def focus(self) -> None:
        """As the menu's `focus`, starting from this item."""
        menu = self.parent
        if isinstance(menu, FocusGroup):
            menu.focus()
            self._focus_first()
        else:
            super().focus()

    def blur(self) -> None:
        super().blur()
        if isinstance(menu := self.parent, FocusGroup):
            menu.blur()

    def _takes_focus(self) -> bool:
        menu = self.parent
        return self._item_enabled and isinstance(menu, FocusGroup) and menu._offers_items()

    def _confirm(self) -> None:
        self.activate()

    def _look_held(self, held: bool) -> None:
        self.selected = held

    def _covers(self, point: Pair) -> bool:
        return Rect(0, 0, *self.content_size).contains(self.to_local(point))

    def _show_state(self) -> None:
        """Bring the look into line with `enabled` and `selected`."""

    def _swap_part(self, old: Node | None, new: Node | None) -> None:
        if new is not old:
            if new is not None:
                self.add_child(new).anchor = 0, 0
            if old is not None:
                self.remove_child(old)

    def _drop_script(self) -> None:
        super()._drop_script()
        self.callback = None


class MenuItemLabel(MenuItem):
    """Text that grows while pressed and turns grey when disabled. Give a string or any node."""

    disabled_color = Color(126, 126, 126)

    def __init__(
        self,
        label: Node | str,
        callback: OnActivate = None,
        *,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(callback, position=position, name=name)
        self._item_label = Label(label, 32) if isinstance(label, str) else label
        self._enabled_color: Color | None = None  # set while the label is grey
        self._rest_scale: tuple[float, float] | None = None  # set while zoomed or zooming
        self._zoom: Run | None = None
        self._swap_part(None, self._item_label)
        self._fit_label()

    @property
    def label(self) -> Node:
        return self._item_label

    @label.setter
    def label(self, label: Node) -> None:
        self._swap_part(self._item_label, label)
        self._item_label, self._enabled_color = label, None
        self._fit_label()
        self._show_state()

    @property
    def text(self) -> str:
        return self._text_label().text

    @text.setter
    def text(self, text: str) -> None:
        self._text_label().text = text
        self._fit_label()

    def activate(self) -> None:
        if self._item_enabled:
            self._end_zoom()
        super().activate()

    def _text_label(self) -> Label:
        if not isinstance(self._item_label, Label):
            raise NodeError(f"{self!r} shows {self._item_label!r}, which has no text")
        return self._item_label

    def _fit_label(self) -> None:
        self.content_size = self._item_label.content_size

    def _show_state(self) -> None:
        label = self._item_label
        if not self._item_enabled and self._enabled_color is None:
            self._enabled_color, label.color = label.color, self.disabled_color
        elif self._item_enabled and self._enabled_color is not None:
            label.color, self._enabled_color = self._enabled_color, None
        if self._item_selected and self._item_enabled:
            self._rest_scale = self._rest_scale or (self.scale_x, self.scale_y)
            self._zoom_to(_ZOOM)
        else:
            self._zoom_to(1)

    def _zoom_to(self, zoom: float) -> None:
        if self._rest_scale is None:
            return
        if self._zoom is not None:
            self._zoom.stop()
        action: Action = ScaleTo(_ZOOM_SECONDS, [scale * zoom for scale in self._rest_scale])
        self._zoom = self.run_action(action + CallFunc(self._end_zoom) if zoom == 1 else action)

    def _end_zoom(self) -> None:
        if self._zoom is not None:
            self._zoom.stop()
        if self._rest_scale is not None:
            self.scale_x, self.scale_y = self._rest_scale
        self._rest_scale = self._zoom = None

    def _go_off_stage(self) -> None:
        self._end_zoom()
        super()._go_off_stage()


Look = Node | Image | AssetName


class MenuItemSprite(MenuItem):
    """Shows one of up to three looks, each a node, an image or an image's name."""

    def __init__(
        self,
        normal: Look | None,
        selected: Look | None = None,
        disabled: Look | None = None,
        callback: OnActivate = None,
        *,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(callback, position=position, name=name)
        self._item_looks: dict[str, Node | None] = {}
        for state, look in ("normal", normal), ("selected", selected), ("disabled", disabled):
            self._set_look(state, look)

    def _set_look(self, state: str, look: Look | None) -> None:
        node = look if look is None or isinstance(look, Node) else Sprite(look)
        self._swap_part(self._item_looks.get(state), node)
        self._item_looks[state] = node
        if state == "normal" and node is not None:
            self.content_size = node.content_size
        self._show_state()

    def _show_state(self) -> None:
        state = "selected" if self._item_selected else "normal"
        wanted = self._item_looks.get(state if self._item_enabled else "disabled")
        shown = self._item_looks["normal"] if wanted is None else wanted
        for look in self._item_looks.values():
            if look is not None:
                look.visible = look is shown


class MenuItemToggle(MenuItem):
    """Shows one of several items. A click moves on to the next, and then calls back."""

    def __init__(
        self,
        items: Sequence[MenuItem],
        callback: OnActivate = None,
        *,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(callback, position=position, name=name)
        self._toggle_items: list[MenuItem] = []
        self._toggle_index = 0
        for item in items:
            self.add_item(item)

    @property
    def items(self) -> tuple[MenuItem, ...]:
        return tuple(self._toggle_items)

    @property
    def index(self) -> int:
        """Which item is shown, from 0."""
        return self._toggle_index

    @index.setter
    def index(self, index: int) -> None:
        if index not in range(len(self._toggle_items)):
            raise NodeError(
                f"{self!r} has {len(self._toggle_items)} items, counted from 0; got {index!r}"
            )
        self._toggle_index = index
        self._show_state()

    def add_item(self, item: MenuItem) -> None:
        if isinstance(item, MenuItemToggle):
            raise NodeError("a toggle cannot be an item of another toggle")
        self._toggle_items.append(self.add_child(item))
        self._show_state()

    def activate(self) -> None:
        if self._item_enabled and self._toggle_items:
            self.index = (self._toggle_index + 1) % len(self._toggle_items)
        super().activate()

    def _show_state(self) -> None:
        for index, item in enumerate(self._toggle_items):
            item.visible = index == self._toggle_index
            item.enabled = self._item_enabled
            item.selected = self._item_selected and item.visible
            if item.visible:
                width, height = self.content_size = item.content_size
                item.position = width / 2, height / 2
