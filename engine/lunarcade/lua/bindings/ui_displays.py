"""ccui.Text, ccui.TextBMFont and ccui.ImageView."""

from lunarcade.core.geometry import Rect, Size
from lunarcade.lua.bindings import label_effects  # noqa: F401 (its methods are borrowed)
from lunarcade.lua.bindings.label import LabelType, get_type, label_api, set_bmfont, system_font
from lunarcade.lua.bindings.sprite import BlendFunc
from lunarcade.lua.bindings.ui_forms import (
    Source,
    borrow,
    declare_image,
    declare_slicing,
    load,
    numbered,
    theme_of,
)
from lunarcade.lua.bindings.ui_widget import widget_api
from lunarcade.lua.declare import LuaClass
from lunarcade.lua.host import LuaHost
from lunarcade.ui import ImageView, Text
from lunarcade.ui.looks import State

_TOUCH_ZOOM = 0.5


class TextBMFont(Text):
    """Text in a .fnt font."""


text_api = LuaClass("ccui.Text", widget_api, Text)
bmfont_api = LuaClass("ccui.TextBMFont", widget_api, TextBMFont)
image_api = LuaClass("ccui.ImageView", widget_api, ImageView)
numbered("ccui.TextType", "SYSTEM TTF")


@text_api.static("create")
def create_text(host: LuaHost, text: str = "", font: str = "", size: float = 10) -> Text:
    """Make text in a family such as "Arial", or in a font file."""
    widget = Text(theme=theme_of(size))
    init_text(widget, text, font, size)
    return host.own(widget)


@text_api.method("init")
def init_text(widget: Text, text: str, font: str, size: float) -> bool:
    """Set the text, its font and the font's size."""
    if font:
        widget.label.font = system_font(font)
    widget.label.font_size, widget.text = size, text
    return True


@text_api.method("setTextAreaSize")
def set_area(widget: Text, size: Size) -> None:
    """Fix the width, at which lines wrap, and the height. 0 lets a side fit the text."""
    widget.label.dimensions = size
    if not widget._sizes_itself:
        widget._given_size = size
    widget._refresh()


@text_api.method("getAutoRenderSize")
def get_unwrapped_size(widget: Text) -> Size:
    """Return the size that the text would take without a text area."""
    label = widget.label
    area, label.dimensions = label.dimensions, Size(0, 0)
    size, label.dimensions = label.content_size, area
    return size


@text_api.method("setTouchScaleChangeEnabled")
def set_zooms(widget: Text, enabled: bool) -> None:
    """Choose whether the text grows while it is pressed."""
    widget._press_zoom = _TOUCH_ZOOM * enabled


@text_api.method("isTouchScaleChangeEnabled")
def zooms(widget: Text) -> bool:
    """Return whether the text grows while it is pressed."""
    return widget._press_zoom > 0


@text_api.method("getType")
def get_text_type(widget: Text) -> int:
    """Return one of ccui.TextType."""
    return int(get_type(widget.label) is LabelType.TTF)


_STRINGS = "setString getString setText:setString getStringValue:getString getStringLength"
borrow(text_api, "label", label_api, _STRINGS)
borrow(bmfont_api, "label", label_api, f"{_STRINGS} setFntFile:setBMFontFilePath")
borrow(
    text_api, "label", label_api,
    """setFontName:setSystemFontName getFontName:getSystemFontName setFontSize:setSystemFontSize
    getFontSize:getSystemFontSize setTextColor getTextColor getTextAreaSize:getDimensions
    setTextHorizontalAlignment:setHorizontalAlignment
    getTextHorizontalAlignment:getHorizontalAlignment
    setTextVerticalAlignment:setVerticalAlignment getTextVerticalAlignment:getVerticalAlignment
    enableShadow enableOutline enableGlow disableEffect getLabelEffectType getEffectColor
    getOutlineSize isShadowEnabled getShadowOffset getShadowBlurRadius getShadowColor getLetter
    setBlendFunc getBlendFunc""",
)  # fmt: skip


@bmfont_api.static("create")
def create_bmfont(host: LuaHost, text: str = "", file: str = "") -> TextBMFont:
    """Make text in a .fnt font."""
    widget = TextBMFont(theme=theme_of(12))
    if file:
        set_bmfont(widget.label, file)
    widget.text = text
    return host.own(widget)


@image_api.static("create")
def create_image(host: LuaHost, image: str = "", source: Source = Source.FILE) -> ImageView:
    """Make a widget of an image file or of a sprite frame."""
    view = ImageView()
    load(host, view, view._face, State.NORMAL, image, source)
    return host.own(view)


@image_api.method("setTextureRect")
def set_texture_rect(view: ImageView, rect: Rect) -> None:
    """Show a part of the image file, measured from its top left."""
    if (image := view.image) is not None and not view._face.sliced:
        view.image = (image._whole or image)._crop_in_design(rect)


@image_api.method("setBlendFunc")
def set_blend(view: ImageView, blend: BlendFunc) -> None:
    """Blend by two of the gl.* factors."""
    view._face.sprite(State.NORMAL)._blend_by(blend["src"], blend["dst"])


@image_api.method("getBlendFunc")
def get_blend(view: ImageView) -> BlendFunc:
    """Return the blend function."""
    source, destination = view._face.sprite(State.NORMAL)._blend_factors
    return BlendFunc(src=source, dst=destination)


declare_image(
    image_api, "_face", State.NORMAL, loader="loadTexture", file="getRenderFile", insets="CapInsets"
)
declare_image(image_api, "_face", State.NORMAL, loader="init")
declare_slicing(image_api, "_face", insets=False)
