"""ccui.Button and ccui.CheckBox."""

from lunarcade.core.geometry import Color, Size
from lunarcade.core.node import Node
from lunarcade.lua.bindings.label import label_api, system_font
from lunarcade.lua.bindings.ui_forms import (
    Source,
    borrow,
    declare_image,
    declare_setting,
    declare_slicing,
    load,
    numbered,
    theme_of,
)
from lunarcade.lua.bindings.ui_widget import widget_api
from lunarcade.lua.declare import LuaClass, lunarcade_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference
from lunarcade.nodes.label import Label
from lunarcade.ui import Button, CheckBox, Skin
from lunarcade.ui.looks import SKINNED_STATES, State

_ZOOM = 0.1

button_api = LuaClass("ccui.Button", widget_api, Button)
check_api = LuaClass("ccui.CheckBox", widget_api, CheckBox)
numbered("ccui.CheckBoxEventType", "selected unselected")


@lunarcade_api.function("button", mods=True)
def themed_button(host: LuaHost, text: str, on_click: Reference | None = None) -> Button:
    """Make a ccui.Button that needs no images."""
    button = Button(text)
    if on_click is not None:
        button._observers["click"] = on_click
    return host.own(button)


@button_api.static("create")
def create_button(
    host: LuaHost, normal: str = "", pressed: str = "", disabled: str = "",
    source: Source = Source.FILE,
) -> Button:  # fmt: skip
    """Make a button of up to three images. With none it is only its title."""
    button = Button(skin=Skin(), theme=theme_of(12))
    button._press_zoom, button._dims_caption = _ZOOM, False
    load_textures(host, button, normal, pressed, disabled, source)
    return host.own(button)


@button_api.method("loadTextures", "init")
def load_textures(
    host: LuaHost, button: Button, normal: str, pressed: str = "", disabled: str = "",
    source: Source = Source.FILE,
) -> None:  # fmt: skip
    """Set all three images."""
    for state, name in zip(SKINNED_STATES, (normal, pressed, disabled), strict=True):
        load(host, button, button._face, state, name, source)


def _declare_state(state: State, renderer: str) -> None:
    name = state.name.title()
    declare_image(
        button_api, "_face", state, loader=f"loadTexture{name}", renderer=f"getRenderer{renderer}",
        file=f"get{name}File", insets=f"CapInsets{name}Renderer",
    )  # fmt: skip

    @button_api.method(f"reset{name}Render")
    def reset(host: LuaHost, button: Button) -> None:
        """Drop one image."""
        load(host, button, button._face, state, "", Source.FILE)


for _state, _renderer in zip(SKINNED_STATES, ("Normal", "Clicked", "Disabled"), strict=True):
    _declare_state(_state, _renderer)
declare_slicing(button_api, "_face")
borrow(
    button_api, "_caption", label_api,
    """setTitleText:setString getTitleText:getString setTitleFontSize:setSystemFontSize
    getTitleFontSize:getSystemFontSize getTitleFontName:getSystemFontName
    setTitleAlignment:setAlignment""",
)  # fmt: skip
declare_setting(button_api, "getZoomScale", "setZoomScale", "_press_zoom", float, "how it grows")
declare_setting(
    button_api, None, "setPressedActionEnabled", "_always_zooms", bool,
    "whether it grows while pressed, even with an image for that",
)  # fmt: skip
for _getter in "getTitleRenderer", "getTitleLabel":
    button_api.attribute(_getter, None, "label", Label, "the label of the title")


@button_api.method("setTitleFontName")
def set_title_font(button: Button, font: str) -> None:
    """Set the title's font: a family, a font file or a .fnt."""
    label = button.label
    label.font = system_font(font)
    if font.lower().endswith(".fnt"):
        label._change("_label_size", None)
    button._refresh()


@button_api.method("setTitleColor")
def set_title_color(button: Button, color: Color) -> None:
    """Set the colour of the title's letters."""
    button.label.color, button.label.text_color = Color(255, 255, 255), (*color, 255)


@button_api.method("getTitleColor")
def get_title_color(button: Button) -> Color:
    """Return the colour of the title's letters."""
    return Color(*button.label.text_color[:3])


@button_api.method("setTitleLabel")
def set_title_label(button: Button, label: Label) -> None:
    """Show a label of your own as the title."""
    if label is not button._caption:
        old, button._caption = button._caption, button._add_piece(label)
        Node.remove_from_parent(old)
        button._refresh()


@button_api.method("getNormalTextureSize")
def get_normal_size(button: Button) -> Size:
    """Return the size of the normal image."""
    return button._face.image_size or Size(0, 0)


@lunarcade_api.function("checkBox", mods=True)
def themed_check_box(host: LuaHost, text: str, checked: bool = False) -> CheckBox:
    """Make a ccui.CheckBox with text beside it, that needs no images."""
    return host.own(CheckBox(text, checked=checked))


@check_api.static("create")
def create_check_box(
    host: LuaHost, box: str = "", tick: str = "", source: Source = Source.FILE
) -> CheckBox:
    """Make a check box of two images, or of five as `loadTextures` takes them."""
    return create_with_five(host, box, "", tick, "", "", source)


@check_api.static("create")
def create_with_five(
    host: LuaHost, box: str, pressed: str, tick: str, disabled: str, tick_disabled: str,
    source: Source = Source.FILE,
) -> CheckBox:  # fmt: skip
    check = CheckBox()
    check._press_zoom = _ZOOM
    load_five(host, check, box, pressed, tick, disabled, tick_disabled, source)
    return host.own(check)


@check_api.method("loadTextures", "init")
def load_five(
    host: LuaHost, check: CheckBox, box: str, pressed: str, tick: str, disabled: str = "",
    tick_disabled: str = "", source: Source = Source.FILE,
) -> None:  # fmt: skip
    """Set all five images."""
    for state, name in zip(SKINNED_STATES, (box, pressed, disabled), strict=True):
        load(host, check, check._face, state, name, source)
    for state, name in (State.NORMAL, tick), (State.DISABLED, tick_disabled):
        load(host, check, check._tick, state, name, source)


for _piece, _state, _loader, _renderer, _file in (
    ("_face", State.NORMAL, "BackGround", "Background", "BackNormal"),
    ("_face", State.PRESSED, "BackGroundSelected", "BackgroundSelected", "BackPressed"),
    ("_face", State.DISABLED, "BackGroundDisabled", "BackgroundDisabled", "BackDisabled"),
    ("_tick", State.NORMAL, "FrontCross", "FrontCross", "CrossNormal"),
    ("_tick", State.DISABLED, "FrontCrossDisabled", "FrontCrossDisabled", "CrossDisabled"),
):
    declare_image(
        check_api, _piece, _state, loader=f"loadTexture{_loader}",
        renderer=f"getRenderer{_renderer}", file=f"get{_file}File",
    )  # fmt: skip
check_api.attribute("isSelected", "setSelected", "checked", bool, "whether it is ticked")
check_api.attribute("getSelectedState", "setSelectedState", "checked", bool, "whether it is ticked")
declare_setting(check_api, "getZoomScale", "setZoomScale", "_press_zoom", float, "how it grows")


@check_api.method("addEventListener", "addEventListenerCheckBox")
def add_check_listener(check: CheckBox, handler: Reference) -> None:
    """Set the one function that gets the box and a ccui.CheckBoxEventType."""
    check._observers["change"] = lambda sender, ticked: handler(sender, int(not ticked))
