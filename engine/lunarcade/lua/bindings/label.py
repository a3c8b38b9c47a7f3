"""cc.Label: its fonts, its text and its layout."""

from enum import IntEnum
from typing import NotRequired, TypedDict

from lunarcade.assets.bitmap_fonts import BitmapFont, CharMap, GridFont
from lunarcade.assets.library import current_assets, is_font_file
from lunarcade.core.errors import AssetError, LunarcadeError
from lunarcade.core.geometry import BLACK, Size, Vec2
from lunarcade.lua.bindings.frames import Texture
from lunarcade.lua.bindings.node import node_api
from lunarcade.lua.bindings.sprite import declare_blending
from lunarcade.lua.convert import Color4
from lunarcade.lua.declare import LuaClass, constants
from lunarcade.lua.host import LuaHost
from lunarcade.nodes.label import FITTED, Label, load_font
from lunarcade.nodes.sprite import Sprite
from lunarcade.nodes.text_style import Align, Outline, Overflow, VerticalAlign, checked_size


class LabelType(IntEnum):
    TTF = 0
    BMFONT = 1
    CHARMAP = 2
    STRING_TEXTURE = 3  # a system font


class TTFConfig(TypedDict):
    fontFilePath: str
    fontSize: NotRequired[float]
    outlineSize: NotRequired[float]
    bold: NotRequired[bool]
    italics: NotRequired[bool]
    underline: NotRequired[bool]
    strikethrough: NotRequired[bool]


label_api = LuaClass("cc.Label", node_api, Label)

constants("cc", Align, "TEXT_ALIGNMENT_")
constants("cc", VerticalAlign, "VERTICAL_TEXT_ALIGNMENT_")
constants("cc", {"DYNAMIC": 0, "NEHE": 1, "ASCII": 2, "CUSTOM": 3}, "GLYPHCOLLECTION_")
constants("cc", {"LABEL_AUTOMATIC_WIDTH": -1})
constants("cc.LabelOverflow", Overflow)
constants("cc.LabelType", LabelType)

NO_OFFSET, DEFAULT_SIZE = Vec2(0, 0), 12


def system_font(name: str) -> str:
    """Where a system font is asked for, a file that is not there stands for a family."""
    if is_font_file(name):
        try:
            current_assets().locate(name, "font")
        except AssetError:
            return name.replace("\\", "/").rpartition("/")[2].rpartition(".")[0].replace(".", " ")
    return name


@label_api.static("create")
def create_empty(host: LuaHost) -> Label:
    """Make an empty label."""
    return host.own(Label("", DEFAULT_SIZE))


@label_api.static("createWithTTF")
def create(
    host: LuaHost,
    text: str,
    font: str,
    size: float,
    dimensions: Size = FITTED,
    align: Align = Align.LEFT,
    vertical: VerticalAlign = VerticalAlign.TOP,
) -> Label:
    """Make a label in a font file."""
    return host.own(
        Label(text, size, font, dimensions=dimensions, align=align, vertical_align=vertical)
    )


@label_api.static("createWithSystemFont", "create")
def create_with_system_font(
    host: LuaHost,
    text: str,
    font: str,
    size: float,
    dimensions: Size = FITTED,
    align: Align = Align.LEFT,
    vertical: VerticalAlign = VerticalAlign.TOP,
) -> Label:
    """Make a label in a family such as "Arial", or in a font file."""
    return create(host, text, system_font(font), size, dimensions, align, vertical)


@label_api.static("createWithTTF")
def create_from_config(
    host: LuaHost, config: TTFConfig, text: str, align: Align = Align.LEFT, width: float = 0
) -> Label:
    label = create_empty(host)
    init_from_config(label, config, text, align, width)
    return label


@label_api.static("createWithBMFont")
def create_with_bmfont(
    host: LuaHost,
    file: str,
    text: str,
    align: Align = Align.LEFT,
    max_width: float = 0,
    image_offset: Vec2 = NO_OFFSET,
) -> Label:
    """Make a label in a .fnt font."""
    label = Label(align=align, max_width=max_width)
    set_bmfont(label, file, image_offset)
    label.text = text
    return host.own(label)


@label_api.static("createWithCharMap")
def create_with_char_map(
    host: LuaHost, image: str | Texture, width: int, height: int, first: int
) -> Label:
    """Make an empty label whose font is a grid of characters, or a .plist that describes one."""
    return host.own(Label(font=char_map(image, width, height, first)))


@label_api.static("createWithCharMap")
def create_with_char_map_file(host: LuaHost, file: str) -> Label:
    label = Label()
    set_char_map_file(label, file)
    return host.own(label)


@label_api.method("initWithTTF")
def init_with_ttf(
    label: Label,
    text: str,
    font: str,
    size: float,
    dimensions: Size = FITTED,
    align: Align = Align.LEFT,
    vertical: VerticalAlign = VerticalAlign.TOP,
) -> bool:
    """Set what `createWithTTF` takes."""
    label.font, label.font_size, label.dimensions = font, size, dimensions
    label.align, label.vertical_align, label.text = align, vertical, text
    return True


@label_api.method("initWithTTF")
def init_from_config(
    label: Label, config: TTFConfig, text: str, align: Align = Align.LEFT, width: float = 0
) -> bool:
    set_config(label, config)
    label.align, label.dimensions, label.text = align, Size(width, 0), text
    return True


@label_api.method("setTTFConfig")
def set_config(label: Label, config: TTFConfig) -> bool:
    """Set the font and its size, and those of the outline's width and the styles that are given."""
    size = checked_size(config.get("fontSize", DEFAULT_SIZE))
    label.font, label.font_size = config["fontFilePath"], size
    if (width := config.get("outlineSize")) is not None:
        color = label.outline.color if label.outline else BLACK
        label.outline = Outline(color, width) if width > 0 else None
    label.bold = config.get("bold", label.bold)
    label.italic = config.get("italics", label.italic)
    label.underline = config.get("underline", label.underline)
    label.strikethrough = config.get("strikethrough", label.strikethrough)
    return True


@label_api.method("getTTFConfig")
def get_config(label: Label) -> TTFConfig:
    """Return the font, its size, the outline's width and the styles."""
    return TTFConfig(
        fontFilePath=get_font_name(label),
        fontSize=label.font_size,
        outlineSize=label.outline.width if label.outline else 0,
        bold=label.bold,
        italics=label.italic,
        underline=label.underline,
        strikethrough=label.strikethrough,
    )


@label_api.method("setSystemFontName")
def set_font_name(label: Label, font: str) -> None:
    """Set the font."""
    label.font = system_font(font)


@label_api.method("getSystemFontName")
def get_font_name(label: Label) -> str:
    """Return the font."""
    return "" if isinstance(label.font, CharMap) else str(label.font)


@label_api.method("setBMFontFilePath")
def set_bmfont(label: Label, file: str, image_offset: Vec2 = NO_OFFSET, size: float = 0) -> bool:
    """Use a .fnt font, at its own size unless one is given."""
    if not file.lower().endswith(".fnt"):
        raise AssetError(f"'{file}' is not a BMFont, whose name ends in .fnt")
    face = current_assets().font(file)
    if image_offset != NO_OFFSET and isinstance(face, BitmapFont):
        face = face.shifted(*map(round, image_offset))
    label._set_font(file, face, checked_size(size) if size > 0 else None)
    return True


@label_api.method("getBMFontFilePath")
def get_bmfont(label: Label) -> str:
    """Return the .fnt file, or "" for another kind of font."""
    return str(label.font) if get_type(label) is LabelType.BMFONT else ""


@label_api.method("setBMFontSize")
def set_bmfont_size(label: Label, size: float) -> None:
    """Scale a .fnt font to a size."""
    if get_type(label) is LabelType.BMFONT:
        label.font_size = size


def char_map(image: str | Texture, width: int, height: int, first: int) -> CharMap:
    if not 0 <= first <= 0x10FFFF:
        raise ValueError(f"the first character is a code such as string.byte('0'), got {first}")
    return CharMap(image if isinstance(image, str) else image.image, (width, height), chr(first))


@label_api.method("setCharMap")
def set_char_map(label: Label, image: str | Texture, width: int, height: int, first: int) -> bool:
    """Use a grid of characters as the font, or a .plist that describes one."""
    font = char_map(image, width, height, first)
    label._set_font(font, load_font(font), None)
    return True


@label_api.method("setCharMap")
def set_char_map_file(label: Label, file: str) -> bool:
    if not file.lower().endswith(".plist"):
        raise AssetError(f"'{file}' is not a .plist; an image needs a width, height and first code")
    label._set_font(file, current_assets().font(file), None)
    return True


@label_api.method("getLabelType")
def get_type(label: Label) -> LabelType:
    """Return one of cc.LabelType."""
    if isinstance(label._label_face, BitmapFont):
        return LabelType.CHARMAP if isinstance(label._label_face, GridFont) else LabelType.BMFONT
    return LabelType.TTF if is_font_file(str(label.font)) else LabelType.STRING_TEXTURE


_kind: object
for _name, _attribute, _kind, _about in (
    ("String", "text", str, "the text"),
    ("SystemFontSize", "font_size", float, "the font's size"),
    ("HorizontalAlignment", "align", Align, "one of cc.TEXT_ALIGNMENT_*"),
    ("VerticalAlignment", "vertical_align", VerticalAlign, "one of cc.VERTICAL_TEXT_ALIGNMENT_*"),
    ("Overflow", "overflow", Overflow, "one of cc.LabelOverflow"),
    ("LineHeight", "line_height", float, "the height of a line"),
    ("LineSpacing", "line_spacing", float, "what is added between lines"),
    ("AdditionalKerning", "letter_spacing", float, "what is added between characters"),
):
    label_api.attribute(f"get{_name}", f"set{_name}", _attribute, _kind, _about)

for _name, _attribute, _kind, _about in (
    ("getDimensions", "dimensions", Size, "the fixed width and height"),
    ("getWidth", "dimensions.width", float, "the fixed width"),
    ("getHeight", "dimensions.height", float, "the fixed height"),
    ("getMaxLineWidth", "_label_style.limit", float, "the width at which lines wrap"),
    ("getTextAlignment", "align", Align, "one of cc.TEXT_ALIGNMENT_*"),
    ("getBMFontSize", "font_size", float, "the font's size"),
    ("getRenderingFontSize", "_label_em", float, "the font's size after any shrinking"),
    ("getStringNumLines", "line_count", int, "how many lines there are, after wrapping"),
):
    label_api.attribute(_name, None, _attribute, _kind, _about)

label_api.attribute("isWrapEnabled", "enableWrap", "wrap", bool, "whether lines wrap")
declare_blending(label_api)


@label_api.method("setAlignment")
def set_alignment(label: Label, align: Align, vertical: VerticalAlign | None = None) -> None:
    """Set the horizontal alignment, and perhaps the vertical."""
    label.align = align
    if vertical is not None:
        label.vertical_align = vertical


@label_api.method("setDimensions")
def set_dimensions(label: Label, width: float, height: float) -> None:
    """Fix the width, at which lines wrap, and the height. 0 lets a side fit the text."""
    label.dimensions, label.max_width = Size(width, height), 0


@label_api.method("setWidth")
def set_width(label: Label, width: float) -> None:
    """Fix the width, at which lines wrap."""
    set_dimensions(label, width, label.dimensions.height)


@label_api.method("setHeight")
def set_height(label: Label, height: float) -> None:
    """Fix the height."""
    label.dimensions = Size(label.dimensions.width, height)


@label_api.method("setMaxLineWidth")
def set_max_width(label: Label, width: float) -> None:
    """Wrap lines at a width. Unless the font is a bitmap font, this fixes the width too."""
    if isinstance(label._label_face, BitmapFont):
        label.max_width = width
    else:
        set_width(label, width)


@label_api.method("setLineBreakWithoutSpace")
def set_break_anywhere(label: Label, anywhere: bool) -> None:
    """Set whether a line is filled, even if that breaks a word."""
    label.break_anywhere = anywhere


@label_api.method("setTextColor")
def set_text_color(label: Label, color: Color4) -> None:
    """Set the colour of the letters. The node's own colour and opacity multiply it."""
    label.text_color = color


@label_api.method("getTextColor")
def get_text_color(label: Label) -> Color4:
    """Return the colour of the letters."""
    return Color4(*label.text_color)


@label_api.method("getStringLength")
def get_string_length(label: Label) -> int:
    """Return how many characters there are."""
    return len(label.text)


@label_api.method("getLetter")
def get_letter(label: Label, index: int) -> Sprite | None:
    """Return a sprite for the character at an index from 0, or nil if nothing shows there."""
    return label.letter(index)


@label_api.method("updateContent", "requestSystemFontRefresh")
def update_content(label: Label) -> None:
    """Lay the text out again, which undoes a `setContentSize` and puts the letters back."""
    label._lay_out()


@label_api.method("setClipMarginEnabled", "isClipMarginEnabled", "getFontAtlas")
def not_implemented(label: Label, enabled: bool = False) -> None:
    """Not implemented."""
    raise LunarcadeError("this is not implemented; to cut text off, use cc.LabelOverflow.CLAMP")
