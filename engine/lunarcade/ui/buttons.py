"""The widgets that are pressed."""

import math
from typing import ClassVar, Self
from weakref import WeakKeyDictionary

from lunarcade.core.geometry import Pair, Rect
from lunarcade.core.listeners import MouseEvent, MouseListener
from lunarcade.nodes.label import Align, Label
from lunarcade.nodes.plate import Plate
from lunarcade.ui.captioned import Captioned
from lunarcade.ui.looks import DEFAULT_THEME, Face, SkinLike, State, Theme, copy_label
from lunarcade.ui.widget import Callback, checked_callback, setting

#: Where the mouse is in each parent's space, for as long as one event is being delivered.
_local_points: WeakKeyDictionary[MouseEvent, dict[int, Pair]] = WeakKeyDictionary()


class _Pressable(Captioned):
    _COPIED: ClassVar[tuple[str, ...]] = ("_press_zoom", "_always_zooms")

    _press_zoom = 0.06  # how much it grows while held, if it has no other way to show that
    _always_zooms = False
    _face: Face

    def _set_up(self, text: str, face: Face) -> None:
        theme = self._theme
        self._face = self._add_piece(face)
        self._caption = self._add_piece(
            Label(text, theme.font_size, theme.font, color=theme.text, align=Align.CENTER)
        )
        self.interactive = True
        if face.plate is not None:
            self._listen(MouseListener(on_move=self._hover))

    def _hover(self, event: MouseEvent) -> None:
        hovered = event.button is None and self._is_near(event) and self.interactive
        hovered = hovered and self._is_under(event.position)
        if hovered != self._hovered:
            self._hovered = hovered
            self._refresh()

    def _is_near(self, event: MouseEvent) -> bool:
        """A rough test, that keeps a long list of buttons from slowing every move of the mouse."""
        parent, points = self._tree_parent, _local_points.setdefault(event, {})
        if parent is None:
            return True
        if id(parent) not in points:
            points[id(parent)] = parent.to_local(event.position)
        reach = 2 * sum(self._laid_out_size) * max(abs(self.scale_x), abs(self.scale_y))
        return math.dist(points[id(parent)], self.position) <= reach

    def _is_control(self) -> bool:
        return True

    def _zoom(self) -> float:
        plain = self._face.plate is None and State.PRESSED not in self._face.images
        zooms = self._look is State.PRESSED and (plain or self._always_zooms)
        return 1 + self._press_zoom * zooms

    def _copy_from(self, other: Self) -> None:
        super()._copy_from(other)
        copy_label(self._caption, other._caption)


class Button(_Pressable):
    """Calls `on_click(button)` when a press is released over it."""

    _COPIED: ClassVar[tuple[str, ...]] = ("_dims_caption",)

    _dims_caption = True

    def __init__(
        self,
        text: str = "",
        on_click: Callback = None,
        *,
        skin: SkinLike = None,
        size: Pair | None = None,
        theme: Theme = DEFAULT_THEME,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(size=size, theme=theme, position=position, name=name)
        if on_click is not None:
            self.on_click = checked_callback(on_click, "on_click")
        self._set_up(text, Face(skin, theme.accent, theme.radius))
        self._refresh()

    def _natural_size(self) -> Pair:
        (width, height), em = self._caption.content_size, self._theme.font_size
        padded, image = (width + 2 * em, max(height, em) + 0.8 * em), self._face.image_size
        if image is None:
            return (width, height) if self._face.plate is None else padded
        return image if self._face.insets is None else list(map(max, image, padded))

    def _lay_out(self, box: Rect) -> None:
        self._face.show(self._look, box)
        self._caption.position = box.width / 2, box.height / 2
        if self._dims_caption:
            self._caption.opacity = 1 if self._bright else 0.45


class CheckBox(_Pressable):
    """A box that is ticked or not, with its text to the right. Calls `on_change(box)`."""

    on_change: Callback = None
    checked: bool = setting("_ticked", bool, "Assigning it does not call `on_change`.")

    _COPIED: ClassVar[tuple[str, ...]] = ("_ticked", "on_change")

    def __init__(
        self,
        text: str = "",
        on_change: Callback = None,
        *,
        checked: bool = False,
        skin: SkinLike = None,
        tick: SkinLike = None,
        theme: Theme = DEFAULT_THEME,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(theme=theme, position=position, name=name)
        if on_change is not None:
            self.on_change = checked_callback(on_change, "on_change")
        self._ticked = bool(checked)
        self._set_up(text, Face(skin, theme.surface, theme.radius * 0.7))
        self._tick = self._add_piece(Face(tick, theme.text))
        self._tick.drop_plate()
        self._strokes = [self._add_piece(Plate(theme.text)) for _ in range(2)]
        self._refresh()

    def _mark_size(self) -> Pair:
        return self._face.image_size or (self._theme.font_size * 1.2,) * 2

    def _natural_size(self) -> Pair:
        (width, height), text = self._mark_size(), self._caption.content_size
        gap = self._theme.font_size / 2 if self.text else 0
        return width + gap + text.width, max(height, text.height)

    def _lay_out(self, box: Rect) -> None:
        theme, natural = self._theme, self._mark_size()
        width, height = natural if self.text else box[2:]
        mark = Rect(0, (box.height - height) / 2, width, height)
        self._face.plate_color = theme.accent if self._ticked else theme.surface
        self._face.show(self._look, mark)
        self._caption.anchor, self._caption.opacity = (0, 0.5), 1 if self._bright else 0.45
        self._caption.position = width + theme.font_size / 2, box.height / 2
        image = self._tick.image_size
        self._tick.visible = self._ticked
        if image is not None:
            across, up = image[0] * width / (natural[0] or 1), image[1] * height / (natural[1] or 1)
            self._tick.show(
                self._look, Rect((width - across) / 2, (box.height - up) / 2, across, up)
            )
        side = min(width, height)
        for stroke, length, turn in zip(self._strokes, (0.38, 0.66), (-135, -50), strict=True):
            stroke.visible, stroke.opacity = self._ticked and image is None, self._caption.opacity
            stroke.content_size, stroke.rotation = (side * length, side * 0.13), turn
            stroke.anchor = 0.065 / length, 0.5
            stroke.position = width * 0.42, mark.y + height * 0.3

    def _clicked(self) -> None:
        self.checked = not self._ticked
        super()._clicked()
        self._tell("change", self._ticked)
        if self.on_change is not None:
            self.on_change(self)
