"""cc.Label."""

from typing import NotRequired, TypedDict

from lunarcade.core.geometry import Size
from lunarcade.lua.bindings.node import node_api
from lunarcade.lua.bindings.sprite import declare_blending
from lunarcade.lua.convert import Color4
from lunarcade.lua.declare import LuaClass, constants
from lunarcade.lua.host import LuaHost
from lunarcade.nodes.label import Align, Label, VerticalAlign

label_api = LuaClass("cc.Label", node_api, Label)

constants("cc", Align, "TEXT_ALIGNMENT_")
constants("cc", VerticalAlign, "VERTICAL_TEXT_ALIGNMENT_")

_FITTED = Size(0, 0)
_DEFAULT_SIZE = 12


class TTFConfig(TypedDict):
    fontFilePath: str
    fontSize: NotRequired[float]


@label_api.static("create")
def create_empty(host: LuaHost) -> Label:
    """Make an empty label."""
    return host.own(Label("", _DEFAULT_SIZE))


@label_api.static("createWithSystemFont", "createWithTTF", "create")
def create(
    host: LuaHost,
    text: str,
    font: str,
    size: float,
    dimensions: Size = _FITTED,
    align: Align = Align.LEFT,
    vertical: VerticalAlign = VerticalAlign.TOP,
) -> Label:
    """Make a label, in a font file or in a family such as "Arial"."""
    return host.own(
        Label(text, size, font, dimensions=dimensions, align=align, vertical_align=vertical)
    )


@label_api.static("createWithTTF")
def create_from_config(
    host: LuaHost, config: TTFConfig, text: str, align: Align = Align.LEFT, width: float = 0
) -> Label:
    size = config.get("fontSize", _DEFAULT_SIZE)
    return create(host, text, config["fontFilePath"], size, Size(width, 0), align)


for _name, _attribute, _kind, _about in (
    ("String", "text", str, "the text"),
    ("SystemFontName", "font", str, "the font"),
    ("SystemFontSize", "font_size", float, "the font's size"),
    ("HorizontalAlignment", "align", Align, "one of cc.TEXT_ALIGNMENT_*"),
    ("VerticalAlignment", "vertical_align", VerticalAlign, "one of cc.VERTICAL_TEXT_ALIGNMENT_*"),
):
    label_api.attribute(f"get{_name}", f"set{_name}", _attribute, _kind, _about)

label_api.attribute("getDimensions", None, "dimensions", Size, "the fixed width and height")
declare_blending(label_api)


@label_api.method("setTTFConfig")
def set_config(label: Label, config: TTFConfig) -> None:
    """Set the font and its size."""
    label.font, label.font_size = config["fontFilePath"], config.get("fontSize", _DEFAULT_SIZE)


@label_api.method("getTTFConfig")
def get_config(label: Label) -> TTFConfig:
    """Return the font and its size."""
    return TTFConfig(fontFilePath=str(label.font), fontSize=label.font_size)


@label_api.method("setAlignment")
def set_alignment(label: Label, align: Align, vertical: VerticalAlign | None = None) -> None:
    """Set the horizontal alignment, and perhaps the vertical."""
    label.align = align
    if vertical is not None:
        label.vertical_align = vertical


@label_api.method("setDimensions")
def set_dimensions(label: Label, width: float, height: float) -> None:
    """Fix the width, at which lines wrap, and the height. 0 lets a side fit the text."""
    label.dimensions = width, height


@label_api.method("setWidth", "setMaxLineWidth")
def set_width(label: Label, width: float) -> None:
    """Fix the width, at which lines wrap."""
    label.dimensions = width, label.dimensions.height


@label_api.method("setHeight")
def set_height(label: Label, height: float) -> None:
    """Fix the height."""
    label.dimensions = label.dimensions.width, height


@label_api.method("setTextColor")
def set_text_color(label: Label, color: Color4) -> None:
    """Set the colour of the letters. The node's own colour and opacity multiply it."""
    red, green, blue, alpha = (channel / 255 for channel in color)
    label._change("_label_tint", (red, green, blue, alpha))


@label_api.method("getTextColor")
def get_text_color(label: Label) -> Color4:
    """Return the colour of the letters."""
    return Color4(*(round(255 * channel) for channel in label._label_tint))


@label_api.method("getStringLength")
def get_string_length(label: Label) -> int:
    """Return how many characters there are."""
    return len(label.text)


@label_api.method("getStringNumLines")
def get_line_count(label: Label) -> int:
    """Return how many lines there are, after wrapping."""
    return len(label._label_lines) if label.text else 0


@label_api.method("getLineHeight")
def get_line_height(label: Label) -> float:
    """Return the distance between lines."""
    return label._label_face.line_height * label.font_size
