"""cc.Control, cc.ControlButton and cc.ControlSlider: cocos2d-x's older widgets."""

from enum import IntFlag
from typing import TypeVar

from lunarcade.assets.images import Image
from lunarcade.core.geometry import WHITE, Color, Pair, Rect, Size, Vec2, clamp
from lunarcade.core.listeners import TouchEvent
from lunarcade.core.node import Node
from lunarcade.lua.bindings.label import get_font_name, set_bmfont, system_font
from lunarcade.lua.bindings.node import layer_api
from lunarcade.lua.bindings.ui_forms import declare_note, declare_setting
from lunarcade.lua.declare import LuaClass, constants
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference
from lunarcade.nodes.label import Label
from lunarcade.nodes.nine_slice import NineSlice
from lunarcade.nodes.sprite import Sprite
from lunarcade.ui import Slider, Widget
from lunarcade.ui.looks import State
from lunarcade.ui.widget import TouchPhase

T = TypeVar("T")


class Event(IntFlag):
    TOUCH_DOWN = 1
    DRAG_INSIDE = 2
    DRAG_OUTSIDE = 4
    DRAG_ENTER = 8
    DRAG_EXIT = 16
    TOUCH_UP_INSIDE = 32
    TOUCH_UP_OUTSIDE = 64
    TOUCH_CANCEL = 128
    VALUE_CHANGED = 256


_NORMAL, _HIGHLIGHTED, _DISABLED, _SELECTED = 1, 2, 4, 8


class Control(Widget):
    def _send(self, events: int) -> None:
        for event in Event:
            if event & events:
                self._tell(f"control {event.value}", event.value)

    @property
    def _state(self) -> int:
        return _DISABLED if not self.enabled else _HIGHLIGHTED if self._held else _NORMAL

    def _is_control(self) -> bool:
        return True


class ControlButton(Control):
    """Shows a label on a background. A state with none of its own shows the normal one's."""

    _margins = Size(8, 2)
    _preferred = Size(0, 0)
    _label_anchor = Vec2(0.5, 0.5)
    _fits_label = _zooms = True
    _zoom_ratio = 1.1

    def __init__(self, label: Node, background: Sprite) -> None:
        super().__init__()
        self._labels: dict[int, Node] = {_NORMAL: self._add_piece(label)}
        self._backgrounds: dict[int, Node] = {_NORMAL: self._body._adopt_as_part(background)}
        self._titles = {_NORMAL: label.text if isinstance(label, Label) else ""}
        self._colors = {_NORMAL: label.color}
        self.interactive = True
        self._refresh()

    def _for_state(self, table: dict[int, T], state: int | None = None) -> T:
        return table.get(self._state if state is None else state, table[_NORMAL])

    def _put(self, table: dict[int, Node], state: int, node: Node) -> None:
        if (old := table.get(state)) is not node:
            table[state] = self._body._adopt_as_part(node, 0 if table is self._labels else -1)
            if old is not None:
                old.remove_from_parent()
        self._refresh()

    def _background_size(self) -> Size:
        text = self._for_state(self._labels).bounding_box[2:]
        if self._fits_label:
            return Size(
                *(side + 2 * margin for side, margin in zip(text, self._margins, strict=True))
            )
        own = self._preferred if any(self._preferred) else self._backgrounds[_NORMAL].content_size
        return Size(*(side if side > 0 else least for side, least in zip(own, text, strict=True)))

    def _natural_size(self) -> Pair:
        label = self._for_state(self._labels)
        if isinstance(label, Label) and (title := self._for_state(self._titles)):
            label.text = title
        label.color = self._for_state(self._colors)
        return list(map(max, self._background_size(), label.bounding_box[2:]))

    def _lay_out(self, box: Rect) -> None:
        for table, anchor in (self._labels, self._label_anchor), (self._backgrounds, (0.5, 0.5)):
            for node in table.values():
                node.visible, node.anchor = node is self._for_state(table), anchor
                node.position = box.width / 2, box.height / 2
        self._for_state(self._backgrounds).content_size = self._background_size()

    def _zoom(self) -> float:
        return self._zoom_ratio if self._held and self._zooms else 1

    def _on_touch(self, phase: TouchPhase, touch: TouchEvent) -> None:
        inside = self._is_hit(touch.position)
        if phase is TouchPhase.MOVED:
            stays = Event.DRAG_INSIDE if inside else Event.DRAG_OUTSIDE
            crosses = Event.DRAG_ENTER if inside else Event.DRAG_EXIT
            self._send(stays if inside == self._held else crosses)
        elif phase is TouchPhase.CANCELED:
            self._send(Event.TOUCH_CANCEL if inside else Event.TOUCH_UP_OUTSIDE)
        else:
            self._send(Event.TOUCH_DOWN if phase is TouchPhase.BEGAN else Event.TOUCH_UP_INSIDE)


class ControlSlider(Control, Slider):
    _allowed: tuple[float | None, float | None] = None, None

    def _limited(self, value: float) -> float:
        low, high = self._allowed
        return clamp(
            value, self.minimum if low is None else low, self.maximum if high is None else high
        )

    def _slide_to(self, value: float) -> None:
        before = self.value
        super()._slide_to(self._limited(value))
        if self.value != before:
            self._send(Event.VALUE_CHANGED)


control_api = LuaClass("cc.Control", layer_api, Control)
button_api = LuaClass("cc.ControlButton", control_api, ControlButton)
slider_api = LuaClass("cc.ControlSlider", control_api, ControlSlider)
constants("cc", Event, "CONTROL_EVENTTYPE_")
constants(
    "cc",
    {"NORMAL": _NORMAL, "HIGH_LIGHTED": _HIGHLIGHTED, "DISABLED": _DISABLED, "SELECTED": _SELECTED},
    "CONTROL_STATE_",
)


@control_api.method("registerControlEventHandler")
def register_handler(control: Control, handler: Reference, events: int) -> None:
    """Set the function that gets the control and the event, for a sum of CONTROL_EVENTTYPE_*."""
    control._observers.update((f"control {e.value}", handler) for e in Event if e & events)


@control_api.method("unregisterControlEventHandler")
def unregister_handler(control: Control, events: int) -> None:
    """Undo registerControlEventHandler."""
    for event in Event:
        if event & events:
            control._observers.pop(f"control {event.value}", None)


@control_api.method("sendActionsForControlEvents")
def send(control: Control, events: int) -> None:
    """Call the handlers for a sum of cc.CONTROL_EVENTTYPE_*."""
    control._send(events)


@control_api.method("needsLayout")
def lay_out(control: Control) -> None:
    """Put the pieces in place."""
    control._refresh()


declare_setting(control_api, "isEnabled", "setEnabled", "enabled", bool, "whether it can be used")
declare_setting(
    control_api, "isHighlighted", "setHighlighted", "_held", bool, "whether it looks pressed"
)
declare_note(control_api, "isSelected", "setSelected", False, "a flag for the game's own use")
control_api.attribute("getState", None, "_state", int, "one of cc.CONTROL_STATE_*")


@button_api.static("create")
def create_button(host: LuaHost, background: Sprite | None = None) -> ControlButton:
    """Make a button of a background, of a label and a background, or of a title and a font."""
    if background is None:
        return create_with_title(host, "", "Arial", 12)
    return create_with_label(host, Label("", 30), background, False)


@button_api.static("create")
def create_with_label(
    host: LuaHost, label: Node, background: Sprite, fits_label: bool = True
) -> ControlButton:
    size, button = background.content_size, ControlButton(label, background)
    if not fits_label:
        set_preferred_size(button, size)
    return host.own(button)


@button_api.static("create")
def create_with_title(host: LuaHost, title: str, font: str, size: float) -> ControlButton:
    return host.own(ControlButton(Label(title, size, system_font(font)), NineSlice()))


@button_api.method("setPreferredSize")
def set_preferred_size(button: ControlButton, size: Size) -> None:
    """Fix the background's size. With (0, 0) it fits the label."""
    button._preferred, button._fits_label = size, not any(size)
    button._refresh()


@button_api.method("setMargins")
def set_margins(button: ControlButton, across: float, up: float) -> None:
    """Set the gaps between the label and the edge of a background that fits it."""
    button._margins = Size(across, up)
    button._refresh()


@button_api.method("setTitleForState")
def set_title(button: ControlButton, title: str, state: int) -> None:
    """Set the text for one of cc.CONTROL_STATE_*."""
    button._titles[_checked(state)] = title
    button._refresh()


@button_api.method("setTitleColorForState")
def set_title_color(button: ControlButton, color: Color, state: int) -> None:
    """Set the text's colour for one of cc.CONTROL_STATE_*."""
    button._colors[_checked(state)] = color
    button._refresh()


@button_api.method("setTitleLabelForState", "setTitleLabel")
def set_label(button: ControlButton, label: Node, state: int = _NORMAL) -> None:
    """Set the label for one of cc.CONTROL_STATE_*."""
    button._put(button._labels, _checked(state), label)


@button_api.method("setTitleTTFForState")
def set_font(button: ControlButton, font: str, state: int) -> None:
    """Set the font for one of cc.CONTROL_STATE_*."""
    set_label(button, Label(get_title(button, state), 12, system_font(font)), state)


@button_api.method("setTitleBMFontForState")
def set_bitmap_font(button: ControlButton, file: str, state: int) -> None:
    """Set a .fnt font for one of cc.CONTROL_STATE_*."""
    set_bmfont(label := Label(get_title(button, state)), file)
    set_label(button, label, state)


@button_api.method("setTitleTTFSizeForState")
def set_font_size(button: ControlButton, size: float, state: int) -> None:
    """Set the font's size for one of cc.CONTROL_STATE_*."""
    if isinstance(label := get_label(button, state), Label):
        label.font_size = size
        button._refresh()


@button_api.method("setBackgroundSpriteForState", "setBackgroundSprite")
def set_background(button: ControlButton, background: Sprite, state: int = _NORMAL) -> None:
    """Set the background for one of cc.CONTROL_STATE_*."""
    button._put(button._backgrounds, _checked(state), background)


@button_api.method("setBackgroundSpriteFrameForState")
def set_background_frame(button: ControlButton, frame: Image, state: int) -> None:
    """Set the background for one of cc.CONTROL_STATE_* to a sprite frame."""
    set_background(button, NineSlice(frame), state)


@button_api.method("getTitleForState", "getCurrentTitle")
def get_title(button: ControlButton, state: int | None = None) -> str:
    """Return the text."""
    return button._for_state(button._titles, state)


@button_api.method("getTitleColorForState", "getCurrentTitleColor")
def get_title_color(button: ControlButton, state: int | None = None) -> Color:
    """Return the text's colour."""
    return button._for_state(button._colors, state)


@button_api.method("getTitleLabelForState", "getTitleLabel")
def get_label(button: ControlButton, state: int | None = None) -> Node:
    """Return the label."""
    return button._for_state(button._labels, state)


@button_api.method("getTitleTTFForState", "getTitleBMFontForState")
def get_font(button: ControlButton, state: int) -> str:
    """Return the font."""
    return get_font_name(label) if isinstance(label := get_label(button, state), Label) else ""


@button_api.method("getTitleTTFSizeForState")
def get_font_size(button: ControlButton, state: int) -> float:
    """Return the font's size."""
    return label.font_size if isinstance(label := get_label(button, state), Label) else 0


@button_api.method("getBackgroundSpriteForState", "getBackgroundSprite")
def get_background(button: ControlButton, state: int | None = None) -> Node:
    """Return the background."""
    return button._for_state(button._backgrounds, state)


def _checked(state: int) -> int:
    if state not in (_NORMAL, _HIGHLIGHTED, _DISABLED, _SELECTED):
        raise ValueError(f"expected one of cc.CONTROL_STATE_*, got {state}")
    return state


_kind: object
for _getter, _setter, _attribute, _kind, _about in (
    ("getZoomOnTouchDown", "setZoomOnTouchDown", "_zooms", bool, "whether it grows while pressed"),
    ("getScaleRatio", "setScaleRatio", "_zoom_ratio", float, "how much it grows"),
    ("getLabelAnchorPoint", "setLabelAnchorPoint", "_label_anchor", Vec2, "the label's anchor"),
    ("doesAdjustBackgroundImage", "setAdjustBackgroundImage", "_fits_label", bool,
     "whether the background fits the label"),
):  # fmt: skip
    declare_setting(button_api, _getter, _setter, _attribute, _kind, _about)
button_api.attribute("getPreferredSize", None, "_preferred", Size, "the background's fixed size")
button_api.attribute("getHorizontalOrigin", None, "_margins.width", float, "the gap at each side")
button_api.attribute("getVerticalMargin", None, "_margins.height", float, "the gap above and below")
button_api.attribute("isPushed", None, "_held", bool, "whether it is held down")


@slider_api.static("create")
def create_slider(
    host: LuaHost, track: str | Sprite, fill: str | Sprite, thumb: str | Sprite,
    pressed_thumb: str | Sprite | None = None,
) -> ControlSlider:  # fmt: skip
    """Make a slider from 0 to 1, of image files or of the images that some sprites show."""
    slider = ControlSlider()
    slider._knob_zoom = 0
    for look, face, state in (
        (track, slider._track, State.NORMAL),
        (fill, slider._fill, State.NORMAL),
        (thumb, slider._knob, State.NORMAL),
        (pressed_thumb, slider._knob, State.PRESSED),
    ):
        face.load(state, look.image if isinstance(look, Sprite) else look)
        face.sprite(state).color = look.color if isinstance(look, Sprite) else WHITE
    slider._refresh()
    return host.own(slider)


@slider_api.method("setValue")
def set_value(slider: ControlSlider, value: float) -> None:
    """Set the value, and call the handler for cc.CONTROL_EVENTTYPE_VALUE_CHANGED."""
    slider.value = value
    slider._send(Event.VALUE_CHANGED)


@slider_api.method("setMinimumValue")
def set_minimum(slider: ControlSlider, value: float) -> None:
    """Set the value at the left end."""
    slider._allowed = None, slider._allowed[1]
    slider._set_range(value, slider.maximum if slider.maximum > value else value + 1)


@slider_api.method("setMaximumValue")
def set_maximum(slider: ControlSlider, value: float) -> None:
    """Set the value at the right end."""
    slider._allowed = slider._allowed[0], None
    slider._set_range(slider.minimum if slider.minimum < value else value - 1, value)


def _declare_limit(end: int, name: str) -> None:
    @slider_api.method(f"set{name}AllowedValue")
    def write(slider: ControlSlider, value: float) -> None:
        """Set how far the player can move the thumb."""
        slider._allowed = (slider._allowed[0], value) if end else (value, slider._allowed[1])

    @slider_api.method(f"get{name}AllowedValue")
    def read(slider: ControlSlider) -> float:
        """Return how far the player can move the thumb."""
        return slider._range[end] if (limit := slider._allowed[end]) is None else limit

    slider_api.attribute(f"get{name}Value", None, name.lower(), float, "the value at one end")


def _declare_sprite(name: str, piece: str, state: State) -> None:
    @slider_api.method(f"get{name}Sprite")
    def read(slider: ControlSlider) -> Node:
        """Return the sprite of one piece."""
        sprite: Node = getattr(slider, piece).sprite(state)
        return sprite

    @slider_api.method(f"set{name}Sprite")
    def write(slider: ControlSlider, sprite: Sprite) -> None:
        """Give one piece the image that a sprite shows."""
        getattr(slider, piece).load(state, sprite.image)
        slider._refresh()


_declare_limit(0, "Minimum")
_declare_limit(1, "Maximum")
_declare_sprite("Background", "_track", State.NORMAL)
_declare_sprite("Progress", "_fill", State.NORMAL)
_declare_sprite("Thumb", "_knob", State.NORMAL)
_declare_sprite("SelectedThumb", "_knob", State.PRESSED)
slider_api.attribute("getValue", None, "value", float, "the value")
