"""ccui.TextField and ccui.EditBox."""

import string
from dataclasses import replace

from lunarcade.core.geometry import Color, Rect, Size, Vec2
from lunarcade.lua.bindings.label import get_font_name, system_font
from lunarcade.lua.bindings.ui_forms import (
    Source,
    declare_image,
    declare_note,
    declare_setting,
    load,
    numbered,
    theme_of,
    typed,
)
from lunarcade.lua.bindings.ui_widget import set_size, widget_api
from lunarcade.lua.convert import Color4
from lunarcade.lua.declare import LuaClass, constants, lunarcade_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference
from lunarcade.nodes.label import Align, Label, VerticalAlign
from lunarcade.nodes.nine_slice import NineSlice
from lunarcade.nodes.sprite import Sprite
from lunarcade.ui import Skin, TextField
from lunarcade.ui.looks import SKINNED_STATES, State
from lunarcade.ui.text_field import MAX_LENGTH

_FIELD_EVENTS = {"began": 0, "ended": 1, "inserted": 2, "deleted": 3}
_MODES = "ANY EMAILADDR NUMERIC PHONENUMBER URL DECIMAL SINGLELINE"
_FLAGS = """PASSWORD SENSITIVE INITIAL_CAPS_WORD INITIAL_CAPS_SENTENCE INITIAL_CAPS_ALL_CHARACTERS
    LOWERCASE_ALL_CHARACTERS"""
_ALLOWED = {2: string.digits + "-", 3: string.digits + "+-()#* ", 5: string.digits + "-."}
_PASSWORD, _UPPERCASE, _LOWERCASE = 0, 4, 5


class EditBox(TextField):
    """A field with a background, that can change the case of what is typed."""

    def _filter(self, text: str) -> str:
        change = {_UPPERCASE: str.upper, _LOWERCASE: str.lower}.get(self._notes.get("flag", -1))
        return super()._filter(change(text) if change else text)


field_api = LuaClass("ccui.TextField", widget_api, TextField)
box_api = LuaClass("ccui.EditBox", widget_api, EditBox)
# It is misspelt in cocos2d-x too.
numbered("ccui.TextFiledEventType", "attach_with_ime detach_with_ime insert_text delete_backward")
for _prefix, _names in (
    ("EDITBOX_INPUT_MODE_", _MODES),
    ("EDITBOX_INPUT_FLAG_", _FLAGS),
    ("KEYBOARD_RETURNTYPE_", "DEFAULT DONE SEND SEARCH GO"),
):
    constants("cc", {name: number for number, name in enumerate(_names.split())}, _prefix)


def _restyle(field: TextField, label: Label, font: str | None, size: float | None) -> None:
    if font:
        label.font = system_font(font)
    if size is not None and size > 0:
        label.font_size = size
    field._refresh()


def _paint(label: Label, color: Color4) -> None:
    label.color, label.text_color = Color(*color[:3]), (255, 255, 255, color.a)


def _paint_of(label: Label) -> Color4:
    return Color4(*label.color, int(label.text_color[3]))


@lunarcade_api.function("textField", mods=True)
def themed_field(
    host: LuaHost, placeholder: str = "", on_submit: Reference | None = None
) -> TextField:
    """Make a ccui.TextField in a box. `on_submit` gets the field when Enter is pressed."""
    field = TextField(placeholder=placeholder)
    field.on_submit = on_submit
    return host.own(field)


@field_api.static("create")
def create_field(
    host: LuaHost, placeholder: str = "", font: str = "", size: float = 20
) -> TextField:
    """Make a field with no background, as big as its text."""
    theme = replace(theme_of(size), hint=(127, 127, 127))
    field = TextField(placeholder=placeholder, skin=Skin(), theme=theme)
    field._hugs_text = field._shares_keys = True
    field._padding, field._vertical_align = 0, VerticalAlign.TOP
    set_font_name(field, font)
    return host.own(field)


@field_api.method("addEventListener", "addEventListenerTextField")
def add_field_listener(field: TextField, handler: Reference) -> None:
    """Set the one function that gets the field and a ccui.TextFiledEventType."""

    def on_edit(sender: TextField, event: str) -> None:
        if event in _FIELD_EVENTS:
            handler(sender, _FIELD_EVENTS[event])

    field._observers["edit"] = on_edit


@field_api.method("setFontName")
def set_font_name(field: TextField, font: str) -> None:
    """Set the font."""
    for label in field._caption, field._hint:
        _restyle(field, label, font, None)


@field_api.method("setFontSize")
def set_font_size(field: TextField, size: float) -> None:
    """Set the font's size."""
    for label in field._caption, field._hint:
        _restyle(field, label, None, size)


@field_api.method("attachWithIME")
@box_api.method("openKeyboard")
def begin_editing(field: TextField) -> None:
    """Start to take what is typed."""
    field.editing = True


@field_api.method("didNotSelectSelf")
def end_editing(field: TextField) -> None:
    """Stop taking what is typed."""
    field.editing = False


@field_api.method("setMaxLength")
def set_max_length(field: TextField, length: int) -> None:
    """Set the most characters, which holds once setMaxLengthEnabled(true) has been called."""
    field._notes["length"] = max(length, 0)
    set_limited(field, field.max_length is not None)


@field_api.method("setMaxLengthEnabled")
def set_limited(field: TextField, enabled: bool) -> None:
    """Choose whether the length is limited."""
    length = field._notes.get("length")
    # Games turn the limit on first, and give it afterwards.
    field.max_length = (MAX_LENGTH if length is None else length) if enabled else None


@field_api.method("getMaxLength")
def get_max_length(field: TextField) -> int:
    """Return the most characters."""
    return int(field._notes.get("length", 0))


@field_api.method("isMaxLengthEnabled")
def is_limited(field: TextField) -> bool:
    """Return whether the length is limited."""
    return field.max_length is not None


@field_api.method("setPasswordStyleText")
def set_mask(field: TextField, character: str) -> None:
    """Set what is shown for each character of a password."""
    field._mask = character[:1] or field._mask
    field._refresh()


@field_api.method("getStringLength")
def get_length(field: TextField) -> int:
    """Return how many characters there are."""
    return len(field.text)


@field_api.method("setTextAreaSize")
def set_area(field: TextField, size: Size) -> None:
    """Fix the size. The text stays on one line."""
    field._sizes_itself = not all(size)
    set_size(field, size)


@field_api.method("getAutoRenderSize")
def get_text_size(field: TextField) -> Size:
    """Return the size of the text."""
    return Size(*field._natural_size())


@field_api.method("setTouchSize")
def set_touch_size(field: TextField, size: Size) -> None:
    """Set the area that takes clicks, once setTouchAreaEnabled(true) has been called."""
    field._notes["touch size"] = size
    use_touch_size(field, field._touch_area is not None)


@field_api.method("getTouchSize")
def get_touch_size(field: TextField) -> Size:
    """Return the area that takes clicks."""
    return Size(*field._notes.get("touch size", (0, 0)))


@field_api.method("setTouchAreaEnabled")
def use_touch_size(field: TextField, enabled: bool) -> None:
    """Choose between the touch size and the content size."""
    field._touch_area = get_touch_size(field) if enabled else None


@field_api.method("setCursorFromPoint")
def set_caret_at(field: TextField, point: Vec2) -> None:
    """Put the caret nearest to a point of the screen."""
    field.caret = field._index_at(point)


@field_api.method("setCursorChar")
def set_caret_character(field: TextField, character: int | str) -> None:
    """Do nothing: the caret is drawn as a line."""


def _declare_label(api: LuaClass, piece: str, color: str, font: str | None = None) -> None:
    def set_color(widget: TextField, color: Color4) -> None:
        """Set the colour."""
        _paint(getattr(widget, piece), color)
        widget._refresh()

    def get_color(widget: TextField) -> Color4:
        """Return the colour."""
        return _paint_of(getattr(widget, piece))

    def set_font(widget: TextField, font: str, size: float | None = None) -> None:
        """Set the font, and perhaps its size."""
        _restyle(widget, getattr(widget, piece), font, size)

    def set_size(widget: TextField, size: float) -> None:
        """Set the font's size."""
        _restyle(widget, getattr(widget, piece), None, size)

    def get_font(widget: TextField) -> str:
        """Return the font."""
        return get_font_name(getattr(widget, piece))

    api.method(f"set{color}")(typed(api, set_color))
    api.method(f"get{color}")(typed(api, get_color))
    if font is not None:
        api.method(f"get{font}Name")(typed(api, get_font))
        api.attribute(f"get{font}Size", None, f"{piece}.font_size", float, "the font's size")
        if api is box_api:
            api.method(f"set{font}", f"set{font}Name")(typed(api, set_font))
            api.method(f"set{font}Size")(typed(api, set_size))


_declare_label(field_api, "_caption", "TextColor", "Font")
_declare_label(field_api, "_hint", "PlaceHolderColor")
_declare_label(box_api, "_caption", "FontColor", "Font")
_declare_label(box_api, "_hint", "PlaceholderFontColor", "PlaceholderFont")

_kind: object
for _getter, _setter, _attribute, _kind, _about in (
    ("getString", "setString", "text", str, "the text"),
    ("getStringValue", "setText", "text", str, "the text"),
    ("isPasswordEnabled", "setPasswordEnabled", "password", bool, "whether the text is hidden"),
    ("getTextVerticalAlignment", "setTextVerticalAlignment", "_vertical_align", VerticalAlign,
     "one of cc.VERTICAL_TEXT_ALIGNMENT_*"),
    ("", "setCursorEnabled", "_shows_caret", bool, "whether the caret shows"),
    ("", "setCursorPosition", "caret", int, "how many characters are before the caret"),
):  # fmt: skip
    declare_setting(field_api, _getter, _setter, _attribute, _kind, _about)
field_api.attribute("getPasswordStyleText", None, "_mask", str, "what a password is shown as")
for _api in field_api, box_api:
    _api.attribute("getPlaceHolder", "setPlaceHolder", "placeholder", str, "the placeholder")
    _api.attribute(
        "getTextHorizontalAlignment", "setTextHorizontalAlignment", "align", Align,
        "one of cc.TEXT_ALIGNMENT_*",
    )  # fmt: skip


def _new_box(host: LuaHost, size: Size) -> EditBox:
    theme = replace(theme_of(max(size.height * 2 / 3, 1)), hint=(166, 166, 166))
    box = EditBox(size=size, skin=Skin(), theme=theme)
    box._padding, box._face.sliced = 5, True
    return host.own(box)


@box_api.static("create")
def create_box(
    host: LuaHost, size: Size, normal: str, source: Source = Source.FILE
) -> EditBox:  # fmt: skip
    """Make a field on a background: up to three images, or as many ccui.Scale9Sprite."""
    return create_box_of_three(host, size, normal, "", "", source)


@box_api.static("create")
def create_box_of_three(
    host: LuaHost, size: Size, normal: str, pressed: str, disabled: str = "",
    source: Source = Source.FILE,
) -> EditBox:  # fmt: skip
    box = _new_box(host, size)
    load_backgrounds(host, box, normal, pressed, disabled, source)
    return box


@box_api.static("create")
def create_box_of_sprites(
    host: LuaHost, size: Size, normal: Sprite, pressed: Sprite | None = None,
    disabled: Sprite | None = None,
) -> EditBox:  # fmt: skip
    box = _new_box(host, size)
    for state, sprite in zip(SKINNED_STATES, (normal, pressed, disabled), strict=True):
        if sprite is not None and sprite.image is not None:
            box._face.load(state, sprite.image)
            shown = box._face.sprite(state)
            shown.color, shown.opacity = sprite.color, sprite.opacity
            shown.insets = sprite.insets if isinstance(sprite, NineSlice) else None
    box._refresh()
    return box


@box_api.method("loadTextures")
def load_backgrounds(
    host: LuaHost, box: EditBox, normal: str, pressed: str = "", disabled: str = "",
    source: Source = Source.FILE,
) -> None:  # fmt: skip
    """Set all three backgrounds."""
    for state, name in zip(SKINNED_STATES, (normal, pressed, disabled), strict=True):
        load(host, box, box._face, state, name, source)


@box_api.method("setCapInsets")
def set_box_insets(box: EditBox, middle: Rect) -> None:
    """Set the part of every background that stretches, from its top left."""
    box._face.middles = dict.fromkeys(State, middle)
    box._refresh()


@box_api.method("registerScriptEditBoxHandler")
def register_box_handler(box: EditBox, handler: Reference) -> None:
    """Set the one function that gets "began", "changed", "ended" or "return", and the box."""
    changes = "inserted", "deleted"
    box._observers["edit"] = lambda sender, event: handler(
        "changed" if event in changes else event, sender
    )


@box_api.method("unregisterScriptEditBoxHandler")
def unregister_box_handler(box: EditBox) -> None:
    """Undo registerScriptEditBoxHandler."""
    box._observers.pop("edit", None)


@box_api.method("setMaxLength")
def set_box_length(box: EditBox, length: int) -> None:
    """Set the most characters. 0 or less is no limit."""
    box.max_length = length if length > 0 else None


@box_api.method("getMaxLength")
def get_box_length(box: EditBox) -> int:
    """Return the most characters, or -1."""
    return box.max_length or -1


@box_api.method("setInputMode")
def set_mode(box: EditBox, mode: int) -> None:
    """Limit what can be typed, by one of cc.EDITBOX_INPUT_MODE_*."""
    box._notes["mode"], box.allowed = mode, _ALLOWED.get(mode)


@box_api.method("getInputMode")
def get_mode(box: EditBox) -> int:
    """Return one of cc.EDITBOX_INPUT_MODE_*."""
    return int(box._notes.get("mode", 6))


@box_api.method("setInputFlag")
def set_flag(box: EditBox, flag: int) -> None:
    """Hide the text, or change the case of all of it, by one of cc.EDITBOX_INPUT_FLAG_*."""
    box._notes["flag"], box.password = flag, flag == _PASSWORD


@box_api.method("getInputFlag")
def get_flag(box: EditBox) -> int:
    """Return one of cc.EDITBOX_INPUT_FLAG_*."""
    return int(box._notes.get("flag", 1))


for _state in SKINNED_STATES:
    _name = _state.name.title()
    declare_image(
        box_api, "_face", _state, loader=f"loadTexture{_name}", insets=f"CapInsets{_name}Renderer"
    )
box_api.attribute("getText", "setText", "text", str, "the text")
declare_note(box_api, "getReturnType", "setReturnType", 0, "the name of a phone's Enter key")
