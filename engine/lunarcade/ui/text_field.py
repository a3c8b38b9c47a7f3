"""A line of text that the player can edit."""

from typing import TYPE_CHECKING, Self

from lunarcade.core.context import current_director
from lunarcade.core.geometry import Pair, Rect, clamp
from lunarcade.core.keys import Key
from lunarcade.core.listeners import MouseEvent, MouseListener, TouchEvent
from lunarcade.core.node import Node
from lunarcade.nodes.label import Align, Label, VerticalAlign
from lunarcade.nodes.navigator import navigator_of
from lunarcade.nodes.plate import Plate
from lunarcade.nodes.sprite import LayerColor
from lunarcade.nodes.text_style import MAX_TEXT_LENGTH, checked_text
from lunarcade.ui.editing import Line, one_line
from lunarcade.ui.looks import DEFAULT_THEME, Face, SkinLike, State, Theme, copy_label
from lunarcade.ui.widget import Callback, TouchPhase, Widget, checked_callback, setting

if TYPE_CHECKING:
    from lunarcade.core.director import Director

#: What can be typed or pasted into a field that has no `max_length`.
MAX_LENGTH = 2000
_BLINK_SECONDS, _CARET_WIDTH = 1.0, 2
_SHIFTS = Key.LSHIFT, Key.RSHIFT
_COMMANDS = Key.LCTRL, Key.RCTRL, Key.LCOMMAND, Key.RCOMMAND
_FUNCTION_KEYS = range(Key.F1, Key.F24 + 1)


def _checked_length(length: int | None) -> int | None:
    if length is not None and (not isinstance(length, int) or length < 0):
        raise ValueError(f"max_length is a whole number, 0 or more, or None; got {length!r}")
    return length


class TextField(Widget):
    """Calls `on_change(field)` after each edit, and `on_submit(field)` on Enter.

    While it is being edited, the game's listeners do not hear the keys that it uses.
    """

    on_change: Callback = None
    on_submit: Callback = None
    placeholder: str = setting("_placeholder", checked_text, "Shown while there is no text.")
    align: Align = setting("_text_align", Align, "Where text that fits sits.")

    _COPIED = (
        "_placeholder", "_masked", "_mask", "_text_align", "_vertical_align", "_limit", "_padding",
        "_shares_keys", "_hugs_text", "_touch_area", "_shows_caret", "allowed", "text",
        "on_change", "on_submit",
    )  # fmt: skip

    _mask = "•"
    _text_align, _vertical_align = Align.LEFT, VerticalAlign.CENTER
    _touch_area: Pair | None = None
    _hugs_text = _edits_on_start = False
    _shows_caret = True
    _slid = _blink = 0.0  # how far the text has moved left, to keep the caret in sight

    def __init__(
        self,
        text: str = "",
        on_submit: Callback = None,
        *,
        on_change: Callback = None,
        placeholder: str = "",
        max_length: int | None = None,
        password: bool = False,
        allowed: str | None = None,
        skin: SkinLike = None,
        size: Pair | None = None,
        theme: Theme = DEFAULT_THEME,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(size=size, theme=theme, position=position, name=name)
        for attribute, callback in ("on_submit", on_submit), ("on_change", on_change):
            if callback is not None:
                setattr(self, attribute, checked_callback(callback, attribute))
        #: The only characters that can be typed, or None for all.
        self.allowed = allowed
        self._line, self._limit = Line(), _checked_length(max_length)
        self._placeholder, self._masked = checked_text(placeholder), bool(password)
        self._padding = theme.font_size / 2
        self._face = self._add_piece(Face(skin, theme.field, theme.radius))
        self._rim = self._add_piece(Plate(theme.surface, theme.radius, 2))
        pane = self._pane = self._add_piece(Node())
        pane.cascade_color = pane.cascade_opacity = True
        self._highlight = pane._adopt_as_part(LayerColor(theme.accent, (0, 0)))
        self._hint = pane._adopt_as_part(Label("", theme.font_size, theme.font, color=theme.hint))
        self._caption = pane._adopt_as_part(
            Label("", theme.font_size, theme.font, color=theme.text)
        )
        self._caret = pane._adopt_as_part(LayerColor(theme.text, (0, 0)))
        self._hint.anchor = self._caption.anchor = 0, 0.5
        self._listen(MouseListener(self._on_any_press))
        self.interactive, self.text = True, text

    @property
    def text(self) -> str:
        """Assigning it puts the caret at the end, and does not call `on_change`."""
        return self._line.text

    @text.setter
    def text(self, text: str) -> None:
        text = one_line(checked_text(text))[: self._limit]
        if text != self._line.text:
            self._show_witness()
            self._line.text = text
            self._line.move(len(text))
            self._show_witness()
        self._refresh()

    @property
    def password(self) -> bool:
        """Whether dots are shown, copying is refused, and a recording leaves the text out."""
        return self._masked

    @password.setter
    def password(self, password: bool) -> None:
        if bool(password) != self._masked:
            self._show_witness()
            self._masked = bool(password)
            self._show_witness()
        self._refresh()

    def _show_witness(self) -> None:
        director = self._stage_director or current_director.get()
        if director is not None and director._witness is not None:
            director._witness.look_at(self)

    @property
    def max_length(self) -> int | None:
        """In characters. Lowering it cuts the text short."""
        return self._limit

    @max_length.setter
    def max_length(self, length: int | None) -> None:
        self._limit = _checked_length(length)
        self.text = self.text

    @property
    def caret(self) -> int:
        """How many characters are before the caret."""
        return self._line.caret

    @caret.setter
    def caret(self, index: int) -> None:
        self._line.move(index)
        self._refresh()

    @property
    def editing(self) -> bool:
        """Whether typing goes here. A click or the focus starts it, and so does assigning True."""
        return (
            self._stage_director is not None and navigator_of(self._stage_director).typist is self
        )

    @editing.setter
    def editing(self, editing: bool) -> None:
        self._edits_on_start = bool(editing) and self._stage_director is None
        if self._stage_director is None or bool(editing) == self.editing:
            return
        navigator = navigator_of(self._stage_director)
        if isinstance(navigator.typist, TextField) and editing:
            navigator.typist.editing = False
        navigator.typist, self._blink = self if editing else None, 0
        self._line.move(self._line.caret)
        self._watch()
        self._refresh()
        self._tell("edit", "began" if editing else "ended")

    def select_all(self) -> None:
        self._line.mark, self._line.caret = 0, len(self.text)
        self._refresh()

    def _show_text(self) -> None:
        self._caption.text = self._mask * len(self.text) if self._masked else self.text
        self._hint.text, self._hint.visible = self._placeholder, not self.text

    def _natural_size(self) -> Pair:
        self._show_text()
        if self._hugs_text:
            width = (self._caption if self.text else self._hint).content_size.width
            return width, self._caption.line_height
        return self._face.image_size or (12 * self._theme.font_size, 2 * self._theme.font_size)

    def _lay_out(self, box: Rect) -> None:
        self._show_text()
        editing, caption, line = self.editing, self._caption, self._line
        look = State.PRESSED if editing and self._face.plate is None else State.NORMAL
        self._face.show(look if self._bright else State.DISABLED, box)
        self._rim.visible, self._rim.content_size = self._face.plate is not None, box[2:]
        self._rim.color = self._theme.accent if editing else self._theme.surface

        room, tall = max(box.width - 2 * self._padding, 0), caption.line_height
        offsets = caption._caret_offsets()
        at, spare = offsets[line.caret], room - offsets[-1]
        self._slid = clamp(clamp(self._slid, at - room, at), 0, max(-spare, 0)) if editing else 0
        hint_spare = room - self._hint.content_size.width
        self._pane.position = self._padding, 0
        self._pane.content_size = room + _CARET_WIDTH, box.height
        self._pane._clips_to_box = (spare if self.text else hint_spare) < -0.01

        x = max(spare, 0) * self._text_align / 2 - self._slid
        y = box.height - tall / 2 - (box.height - tall) * self._vertical_align / 2
        caption.position, caption.opacity = (x, y), 1 if self._bright else 0.45
        self._hint.position = max(hint_spare, 0) * self._text_align / 2, y
        start, end = (offsets[index] for index in line.span)
        self._highlight.position = x + start, y - tall / 2
        self._highlight.content_size, self._highlight.visible = (end - start, tall), editing
        self._caret.position, self._caret.content_size = (
            (x + at, y - tall / 2),
            (_CARET_WIDTH, tall),
        )
        self._caret.color, self._caret.visible = caption.color, editing and self._shows_caret

    def _catch_up(self, dt: float) -> None:
        super()._catch_up(dt)
        if self.editing and not self._is_usable():
            self.editing = False
        if self.editing:
            self._blink = (self._blink + dt) % _BLINK_SECONDS
            lit = self._shows_caret and self._blink < _BLINK_SECONDS / 2
            if lit != self._caret.visible:
                self._caret.visible = lit

    def _hit_box(self) -> Rect:
        if self._touch_area is None:
            return super()._hit_box()
        (width, height), (across, up), anchor = self.content_size, self._touch_area, self.anchor
        return Rect((width - across) * anchor.x, (height - up) * anchor.y, across, up)

    def _index_at(self, point: Pair) -> int:
        x, offsets = self._caption.to_local(point).x, self._caption._caret_offsets()
        return min(range(len(offsets)), key=lambda index: abs(offsets[index] - x))

    def _on_touch(self, phase: TouchPhase, touch: TouchEvent) -> None:
        if phase <= TouchPhase.MOVED:
            index, selecting = self._index_at(touch.position), phase is TouchPhase.MOVED
            self.editing = True
            self._line.move(index, selecting or self._is_down(*_SHIFTS))
            self._blink = 0
            self._refresh()

    def _on_any_press(self, event: MouseEvent) -> None:
        if self.editing and not self._is_hit(event.position):
            self.editing = False

    def _is_control(self) -> bool:
        return True

    def _focus_changed(self, focused: bool) -> None:
        if focused or not self._held:  # a click hides the focus, and goes on editing
            self.editing = focused
        super()._focus_changed(focused)

    def _confirm(self) -> None:
        if self.editing:
            self._submit()
        else:
            self.editing = True

    def _submit(self) -> None:
        self.editing = False
        self._tell("edit", "return")
        if self.on_submit is not None:
            self.on_submit(self)

    def _is_down(self, *keys: int) -> bool:
        return self._stage_director is not None and any(
            key in self._stage_director.input._keys for key in keys
        )

    def _type_text(self, text: str) -> bool:
        if self._is_usable() and (text := self._accepted(text)):
            self._replace(text)
        return True

    def _accepted(self, text: str) -> str:
        return self._filter(one_line(text[: 2 * MAX_LENGTH + (self._limit or 0)]))

    def _filter(self, text: str) -> str:
        return text if self.allowed is None else "".join(c for c in text if c in self.allowed)

    def _replace(self, text: str) -> None:
        before = self.text
        limit = MAX_LENGTH if self._limit is None else min(self._limit, MAX_TEXT_LENGTH)
        self._line.replace(text, limit)
        self._blink = 0
        self._refresh()
        if self.text != before:
            self._tell("edit", "inserted" if text else "deleted")
            if self.on_change is not None:
                self.on_change(self)

    def _type_key(self, key: int, repeated: bool) -> bool:
        if not self._is_usable() or key in (Key.TAB, Key.UP, Key.DOWN) or key in _FUNCTION_KEYS:
            return False
        # Windows reports AltGr, which types characters, as Ctrl and the right Alt.
        command = self._is_down(*_COMMANDS) and not self._is_down(Key.RALT)
        line, selecting = self._line, self._is_down(*_SHIFTS)
        by_word = command or self._is_down(Key.LALT, Key.LOPTION)
        way = -1 if key in (Key.LEFT, Key.BACKSPACE, Key.HOME) else 1
        edge = 0 if way < 0 else len(line.text)
        beside = edge if by_word and self._masked else line.beside(way, by_word)
        if key in (Key.LEFT, Key.RIGHT):
            line.move(line.span[way > 0] if line.selected and not selecting else beside, selecting)
        elif key in (Key.HOME, Key.END):
            line.move(edge, selecting)
        elif key in (Key.BACKSPACE, Key.DELETE):
            if not line.selected:
                line.move(beside, selecting=True)
            self._replace("")
        elif repeated:
            return True
        elif key in (Key.ENTER, Key.NUM_ENTER):
            self._submit()
        elif key == Key.ESCAPE:
            self.editing = False
        elif command:
            self._run_shortcut(key)
        self._blink = 0
        self._refresh()
        return True

    def _run_shortcut(self, key: int) -> None:
        clipboard = self._stage_director.input._clipboard if self._stage_director else None
        if key == Key.A:
            self.select_all()
        elif clipboard is not None and key == Key.V:
            self._type_text(clipboard.get_clipboard_text().strip("\r\n"))
        elif clipboard and key in (Key.C, Key.X) and self._line.selected and not self._masked:
            clipboard.set_clipboard_text(self._line.selected.encode(errors="replace").decode())
            if key == Key.X:
                self._replace("")

    def _copy_from(self, other: Self) -> None:
        copy_label(self._caption, other._caption)
        copy_label(self._hint, other._hint)
        super()._copy_from(other)

    def _go_on_stage(self, director: "Director", root: Node) -> None:
        super()._go_on_stage(director, root)
        if self._edits_on_start:
            navigator_of(director).ask(self, setattr, self, "editing", True)

    def _drop_script(self) -> None:
        super()._drop_script()
        self.on_submit = None

    def _go_off_stage(self) -> None:
        self._edits_on_start |= self.editing  # it goes on when the scene is uncovered
        super()._go_off_stage()

    def _calm_down(self) -> bool:
        return super()._calm_down() or self._edits_on_start
