"""What all widgets share: a size, a state, and the way in which they follow a touch."""

from collections.abc import Callable
from enum import IntEnum
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from lunarcade.core import table
from lunarcade.core.attachments import Attachment, LateRank
from lunarcade.core.callbacks import check_callback
from lunarcade.core.geometry import Pair, Rect, Size, Vec2, clamp
from lunarcade.core.listeners import Listener, TouchEvent, TouchListener
from lunarcade.core.node import Node
from lunarcade.nodes.focus import Focusable
from lunarcade.nodes.navigator import navigator_of
from lunarcade.ui.looks import DEFAULT_THEME, Face, State, Theme
from lunarcade.ui.placement import Placement

if TYPE_CHECKING:
    from lunarcade.actions import Action, Run
    from lunarcade.core.director import Director

N = TypeVar("N", bound=Node)
Callback = Callable[[Any], object] | None

_LARGEST_SIDE = 1e9


class TouchPhase(IntEnum):
    BEGAN = 0
    MOVED = 1
    ENDED = 2
    CANCELED = 3


def setting(attribute: str, check: Callable[[Any], Any], about: str) -> Any:
    """Make a property after whose change the widget is laid out again."""

    def write(widget: "Widget", value: Any) -> None:
        setattr(widget, attribute, check(value))
        widget._refresh()

    return property(attrgetter(attribute), write, doc=about)


def checked_callback(callback: Callback, name: str) -> Callback:
    if callback is not None:
        check_callback(callback, "widget", name)
    return callback


class _Watcher(Attachment):
    _late_rank = LateRank.LAYOUT

    def __init__(self, widget: "Widget") -> None:
        self._widget = widget

    def _take_late_step(self, dt: float) -> None:
        # Real time, since a pause menu must work while the game's time stands still.
        stage = self._widget._stage_director
        self._widget._catch_up(stage._delta_time if stage else 0)


class Widget(Focusable):
    """A rectangle, centred on its position, that can be clicked once it is `interactive`.

    Its size follows what it shows until a `size` is given or `content_size` is assigned.
    """

    #: Called with the widget after a click, or after Enter, Space or A while it has the focus.
    on_click: Callback = None

    #: What `_clone` copies, here and in each subclass.
    _COPIED: ClassVar[tuple[str, ...]] = (
        "name", "tag", "position", "anchor", "scale_x", "scale_y", "rotation_skew", "color",
        "opacity", "visible", "z_order", "focusable", "on_click", "_widget_enabled", "_bright",
        "_sizes_itself", "_given_size", "_size_share", "_position_share", "_placement", "_flips",
        "_swallows", "_passes_touches_up", "interactive",
    )  # fmt: skip

    _widget_enabled = _bright = _sizes_itself = _swallows = _passes_touches_up = True
    _held = _hovered = _touch_abandoned = _watched = False
    _given_size = _laid_out_size = Size(0, 0)
    _size_share: Vec2 | None = None  # of the parent's size
    _position_share: Vec2 | None = None
    _placement = Placement()
    _flips = False, False
    _touch_listener: TouchListener | None = None
    _widget_body: Node | None = None

    def __init__(
        self,
        *,
        size: Pair | None = None,
        theme: Theme = DEFAULT_THEME,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        # A widget that draws nothing of its own needs none.
        if theme is not None and not isinstance(theme, Theme):
            raise TypeError(f"a widget's theme is a ui.Theme(accent=..., ...), got {theme!r:.80}")
        super().__init__(position=position, name=name)
        self.anchor = 0.5, 0.5
        self.cascade_color = self.cascade_opacity = True
        self._theme = theme
        self._observers: dict[str, Callable[..., object]] = {}
        self._notes: dict[str, Any] = {}  # for the bindings' own use
        self._touch_points = dict.fromkeys(TouchPhase, Vec2(0, 0))
        if size is not None:
            self._write_pair(table.SIZE, size)
            self._given_size, self._sizes_itself = self.content_size, False

    @property
    def content_size(self) -> Size:
        return Size(*self._read_pair(table.SIZE))

    @content_size.setter
    def content_size(self, value: Pair) -> None:
        self._write_pair(table.SIZE, value)
        self._given_size, self._sizes_itself, self._size_share = self.content_size, False, None
        self._refresh()

    @property
    def enabled(self) -> bool:
        """A disabled widget is greyed, and neither it nor the widgets in it can be used."""
        return self._widget_enabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        self._widget_enabled = self._bright = bool(enabled)
        self._refresh()

    @property
    def interactive(self) -> bool:
        """Whether the widget takes clicks, and keeps them from what is behind it."""
        return self._touch_listener is not None and self._touch_listener._added

    @interactive.setter
    def interactive(self, interactive: bool) -> None:
        if interactive and not self.interactive:
            self._touch_listener = TouchListener(
                self._begin_touch, self._move_touch, self._end_touch, self._cancel_touch
            )
            self._listen(self._touch_listener)
            self._tune_listener()
        elif not interactive and self._touch_listener is not None:
            self._touch_listener.remove()
            self._touch_listener = None
            self._look_held(False)

    def run_action(self, action: "Action", tag: int = -1) -> "Run":
        self._watch()  # an action writes the size straight into the table
        return super().run_action(action, tag)

    # What subclasses fill in.

    def _natural_size(self) -> Pair:
        return self._given_size

    def _lay_out(self, box: Rect) -> None:
        """Bring the parts into line with the size and the state."""

    def _on_touch(self, phase: TouchPhase, touch: TouchEvent) -> None:
        """Follow a touch that began on this widget."""

    def _intercept(self, phase: TouchPhase, sender: "Widget", touch: TouchEvent) -> None:
        """Follow a touch that began on a widget inside this one."""

    def _clicked(self) -> None:
        self._tell("click")
        if self.on_click is not None:
            self.on_click(self)

    def _catch_up(self, dt: float) -> None:
        """Called before each frame is drawn, once `_watch` has been."""
        if self.content_size != self._laid_out_size:
            self.content_size = self.content_size

    def _child_resized(self) -> None:
        pass

    # Size and look.

    @property
    def _look(self) -> State:
        if not self._bright:
            return State.DISABLED
        return State.PRESSED if self._held else State.HOVERED if self._hovered else State.NORMAL

    @property
    def _body(self) -> Node:
        """The parent of the widget's own pieces, which is zoomed and flipped as one."""
        if self._widget_body is None:
            body = self._widget_body = self._adopt_as_part(Node(), -(2**30))
            body.anchor, body.ignore_anchor = (0.5, 0.5), True
            body.cascade_color = body.cascade_opacity = True
        return self._widget_body

    def _add_piece(self, piece: N) -> N:
        return self._body._adopt_as_part(piece, 0)

    def _zoom(self) -> float:
        return 1

    def _refresh(self) -> None:
        width, height = self._natural_size() if self._sizes_itself else self._given_size
        size = Size(*(float(clamp(side, 0, _LARGEST_SIDE)) for side in (width, height)))
        resized, self._laid_out_size = size != self._laid_out_size, size
        if size != self.content_size:
            self._write_pair(table.SIZE, size)
        self._lay_out(Rect(0, 0, *size))
        if (body := self._widget_body) is not None:
            if body.content_size != size:
                body.content_size = size
            body.scale_x, body.scale_y = (self._zoom() * (-1 if f else 1) for f in self._flips)
        if resized:
            for child in self._each_tree_child():
                if isinstance(child, Widget):
                    child._take_shares()
            if isinstance(self._tree_parent, Widget):
                self._tree_parent._child_resized()

    def _take_shares(self) -> None:
        if self._tree_parent is not None:
            width, height = self._tree_parent.content_size
            if (share := self._position_share) is not None:
                self.position = width * share.x, height * share.y
            if (share := self._size_share) is not None:
                self._given_size = Size(width * share.x, height * share.y)
                self._refresh()

    def _watch(self) -> None:
        if not self._watched:
            self._watched = True
            self._take_attachment(_Watcher(self))

    def _clone(self) -> Self:
        """Return a copy, with copies of the widgets in it."""
        copy = type(self)(theme=self._theme)
        copy._copy_from(self)
        copy._refresh()
        for child in self.children:
            if isinstance(child, Widget):
                copy.add_child(child._clone())
        return copy

    def _copy_from(self, other: Self) -> None:
        self._observers, self._notes = dict(other._observers), dict(other._notes)
        for name, piece in vars(other).items():
            if isinstance(piece, Face):
                getattr(self, name).copy_from(piece)
        for kind in reversed(type(self).__mro__):
            for name in vars(kind).get("_COPIED", ()):
                setattr(self, name, getattr(other, name))
        self._tune_listener()

    # Touches.

    def _listen(self, listener: Listener) -> None:
        listener._outlives_cleanup = True  # a widget that is taken out and put back still works
        self.add_listener(listener)

    def _tune_listener(self) -> None:
        if self._touch_listener is not None:
            self._touch_listener.swallow = self._swallows
            self._touch_listener._engines_own = not self._is_backdrop()

    def _is_backdrop(self) -> bool:
        """Whether it keeps the focus, as well as clicks, from what is behind it."""
        return False

    def _tell(self, topic: str, *details: object) -> None:
        if (observer := self._observers.get(topic)) is not None:
            observer(self, *details)

    def _is_usable(self) -> bool:
        return all(
            node.visible and (not isinstance(node, Widget) or node._widget_enabled)
            for node in self._lineage()
        )

    def _hit_box(self) -> Rect:
        return Rect(0, 0, *self.content_size)

    def _is_hit(self, point: Pair) -> bool:
        return self._hit_box().contains(self.to_local(point))

    def _shows_at(self, point: Pair) -> bool:
        return all(
            Rect(0, 0, *node.content_size).contains(node.to_local(point))
            for node in self._lineage()
            if node._clips_to_box
        )

    def _is_under(self, point: Pair) -> bool:
        return self._is_hit(point) and self._is_usable() and self._shows_at(point)

    def _begin_touch(self, touch: TouchEvent) -> bool:
        if not self._is_under(touch.position):
            return False
        self._touch_abandoned = False
        if self._takes_focus():
            self._note_click()
        self._follow(TouchPhase.BEGAN, touch, held=True)
        return True

    def _move_touch(self, touch: TouchEvent) -> None:
        self._follow(TouchPhase.MOVED, touch, self._is_hit(touch.position))

    def _end_touch(self, touch: TouchEvent) -> None:
        if self._held and self._is_usable():
            self._follow(TouchPhase.ENDED, touch, held=False)
            self._clicked()
        else:
            self._cancel_touch(touch)

    def _cancel_touch(self, touch: TouchEvent) -> None:
        self._follow(TouchPhase.CANCELED, touch, held=False)

    def _follow(self, phase: TouchPhase, touch: TouchEvent, held: bool) -> None:
        self._touch_points[TouchPhase.ENDED if phase is TouchPhase.CANCELED else phase] = (
            touch.position
        )
        for node in list(self._lineage()):
            if isinstance(node, Widget):
                if node is not self:
                    node._intercept(phase, self, touch)
                if not node._passes_touches_up:
                    break
        self._on_touch(phase, touch)
        self._look_held(held and not self._touch_abandoned)
        self._tell("touch", phase)

    # The focus.

    def _takes_focus(self) -> bool:
        return self.interactive and self._is_usable() and (self._is_control() or self._is_choice())

    def _is_choice(self) -> bool:
        """Whether it is an item of a list that wants to know which is picked."""
        view = self._tree_parent._tree_parent if self._tree_parent is not None else None
        return isinstance(view, Widget) and view._offers_choices() and not self._is_part

    def _offers_choices(self) -> bool:
        return False

    def _is_control(self) -> bool:
        return self.on_click is not None or not self._observers.keys().isdisjoint(
            ("click", "touch")
        )

    def _look_held(self, held: bool) -> None:
        if held != self._held:
            self._held = held
            self._refresh()

    def _confirm(self) -> None:
        centre = self.to_world(Vec2(*self.content_size) * 0.5)
        self._touch_abandoned = False
        for phase in TouchPhase.BEGAN, TouchPhase.ENDED:
            self._follow(phase, TouchEvent(centre, centre, centre), held=True)
        self._clicked()

    def _go_on_stage(self, director: "Director", root: Node) -> None:
        super()._go_on_stage(director, root)
        self._tune_listener()
        if self._size_share or self._position_share:
            navigator_of(director).ask(self, self._take_shares)

    def _go_off_stage(self) -> None:
        director = self._stage_director
        super()._go_off_stage()
        if director is not None and self._calm_down():
            navigator_of(director).ask(self, self._refresh)

    def _calm_down(self) -> bool:
        """Forget the press or the hover, as the widget stops. Return whether it looks different."""
        stirred, self._held, self._hovered = self._held or self._hovered, False, False
        return stirred

    def _drop_script(self) -> None:
        super()._drop_script()
        self._observers.clear()
        self._notes.clear()
        self._touch_listener = None
