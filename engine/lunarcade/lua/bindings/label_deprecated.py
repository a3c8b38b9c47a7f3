"""cc.LabelTTF, cc.LabelBMFont and cc.LabelAtlas: labels under older names."""

from typing import NotRequired, TypedDict

import numpy as np

from lunarcade.core.context import content_scale
from lunarcade.core.geometry import BLACK, WHITE, Color, Size, Vec2
from lunarcade.drawing.drawn import Quads
from lunarcade.lua.bindings import label as modern
from lunarcade.lua.bindings.frames import Texture
from lunarcade.lua.bindings.label import DEFAULT_SIZE, NO_OFFSET, label_api
from lunarcade.lua.declare import LuaClass
from lunarcade.lua.host import LuaHost
from lunarcade.nodes.label import FITTED, Label
from lunarcade.nodes.text_style import Align, Outline, Shadow, VerticalAlign


class LabelTTF(Label):
    """The one label that can be mirrored."""

    _mirrored_x = _mirrored_y = False

    def _drawn_quads(self, density: float) -> Quads:
        quads, mirrored = super()._drawn_quads(density), [self._mirrored_x, self._mirrored_y]
        if not any(mirrored):
            return quads
        return quads._replace(
            corners=np.where(mirrored, self._label_area - quads.corners, quads.corners)
        )


class LabelBMFont(Label):
    pass


class LabelAtlas(Label):
    """Placed by its bottom left."""

    def __init__(self) -> None:
        super().__init__()
        self.anchor = 0, 0


class FontDefinition(TypedDict):
    fontName: NotRequired[str]
    fontSize: NotRequired[float]
    fontAlignmentH: NotRequired[Align]
    fontAlignmentV: NotRequired[VerticalAlign]
    fontFillColor: NotRequired[Color]
    fontDimensions: NotRequired[Size]
    shadowEnabled: NotRequired[bool]
    shadowOffset: NotRequired[Size]
    shadowBlur: NotRequired[float]
    shadowOpacity: NotRequired[float]
    strokeEnabled: NotRequired[bool]
    strokeColor: NotRequired[Color]
    strokeSize: NotRequired[float]


_DEFAULTS = FontDefinition(
    fontName="Arial", fontSize=32, fontAlignmentH=Align.LEFT, fontAlignmentV=VerticalAlign.TOP,
    fontFillColor=WHITE, fontDimensions=FITTED, shadowEnabled=False, shadowOffset=Size(5, 5),
    shadowBlur=1, shadowOpacity=1, strokeEnabled=False, strokeColor=Color(0, 0, 255), strokeSize=1,
)  # fmt: skip

ttf_api = LuaClass("cc.LabelTTF", label_api, LabelTTF)
bmfont_api = LuaClass("cc.LabelBMFont", label_api, LabelBMFont)
atlas_api = LuaClass("cc.LabelAtlas", label_api, LabelAtlas)


@ttf_api.static("create", "new")
def create_empty_ttf(host: LuaHost) -> LabelTTF:
    """Make a label, in a family such as "Arial" or in a font file."""
    return host.own(LabelTTF("", DEFAULT_SIZE, align=Align.CENTER))


@ttf_api.static("create")
def create_ttf(
    host: LuaHost,
    text: str,
    font: str,
    size: float,
    dimensions: Size = FITTED,
    align: Align = Align.CENTER,
    vertical: VerticalAlign = VerticalAlign.TOP,
) -> LabelTTF:
    label = create_empty_ttf(host)
    init_ttf(label, text, font, size, dimensions, align, vertical)
    return label


@ttf_api.method("initWithString")
def init_ttf(
    label: LabelTTF,
    text: str,
    font: str,
    size: float,
    dimensions: Size = FITTED,
    align: Align = Align.LEFT,
    vertical: VerticalAlign = VerticalAlign.TOP,
) -> bool:
    """Set what `create` takes."""
    font = modern.system_font(font)
    return modern.init_with_ttf(label, text, font, size, dimensions, align, vertical)


@ttf_api.static("createWithFontDefinition")
def create_defined(host: LuaHost, text: str, definition: FontDefinition) -> LabelTTF:
    """Make a label from a table of settings."""
    label = create_empty_ttf(host)
    init_defined(label, text, definition)
    return label


@ttf_api.method("initWithStringAndTextDefinition")
def init_defined(label: LabelTTF, text: str, definition: FontDefinition) -> bool:
    """Set the text, and a table of settings."""
    set_definition(label, definition)
    label.text = text
    return True


@ttf_api.method("setTextDefinition")
def set_definition(label: LabelTTF, definition: FontDefinition) -> None:
    """Set a table of settings. Those that it leaves out go back to their defaults."""
    given = _DEFAULTS | definition
    font, size = given["fontName"], given["fontSize"]
    align, vertical = given["fontAlignmentH"], given["fontAlignmentV"]
    init_ttf(label, label.text, font, size, given["fontDimensions"], align, vertical)
    set_fill(label, given["fontFillColor"])
    label.shadow = label.outline = None
    if given["shadowEnabled"]:
        offset = given["shadowOffset"]
        enable_shadow(label, offset, given["shadowOpacity"], given["shadowBlur"])
    if given["strokeEnabled"]:
        enable_stroke(label, given["strokeColor"], given["strokeSize"])


@ttf_api.method("getTextDefinition")
def get_definition(label: LabelTTF) -> FontDefinition:
    """Return a table of the settings."""
    definition = FontDefinition(
        fontName=modern.get_font_name(label),
        fontSize=label.font_size,
        fontAlignmentH=label.align,
        fontAlignmentV=label.vertical_align,
        fontFillColor=Color(*label.text_color[:3]),
        fontDimensions=label.dimensions,
        shadowEnabled=label.shadow is not None,
        strokeEnabled=label.outline is not None,
    )
    if shadow := label.shadow:
        definition["shadowOffset"], definition["shadowBlur"] = Size(*shadow.offset), shadow.blur
        definition["shadowOpacity"] = shadow.color[3] / 255
    if outline := label.outline:
        definition["strokeColor"] = Color(*map(int, outline.color[:3]))
        definition["strokeSize"] = outline.width
    return definition


# A last argument `update` says whether to draw the text again at once, which always happens.


@ttf_api.method("enableShadow")
def enable_shadow(
    label: LabelTTF, offset: Size, opacity: float, blur: float, update: bool = True
) -> None:
    """Draw a black shadow, with an opacity from 0 to 1."""
    label.shadow = Shadow((*BLACK, 255 * opacity), offset, max(blur, 0))


@ttf_api.method("disableShadow")
def disable_shadow(label: LabelTTF, update: bool = True) -> None:
    """Remove the shadow."""
    label.shadow = None


@ttf_api.method("enableStroke")
def enable_stroke(label: LabelTTF, color: Color, width: float, update: bool = True) -> None:
    """Draw a border around the letters."""
    label.outline = Outline(color, max(width, 0))


@ttf_api.method("disableStroke")
def disable_stroke(label: LabelTTF, update: bool = True) -> None:
    """Remove the border."""
    label.outline = None


@ttf_api.method("setFontFillColor")
def set_fill(label: LabelTTF, color: Color, update: bool = True) -> None:
    """Set the colour of the letters."""
    label.text_color = *color, 255


@ttf_api.method("setFlippedX")
def set_flipped_x(label: LabelTTF, flipped: bool) -> None:
    """Set whether the text is mirrored left to right."""
    label._change("_mirrored_x", flipped)


@ttf_api.method("setFlippedY")
def set_flipped_y(label: LabelTTF, flipped: bool) -> None:
    """Set whether the text is mirrored top to bottom."""
    label._change("_mirrored_y", flipped)


ttf_api.attribute("getFontSize", "setFontSize", "font_size", float, "the font's size")
ttf_api.attribute("getDimensions", "setDimensions", "dimensions", Size, "the fixed size")
ttf_api.method("getFontName")(modern.get_font_name)
ttf_api.method("setFontName")(modern.set_font_name)


@bmfont_api.static("create", "new")
def create_empty_bmfont(host: LuaHost) -> LabelBMFont:
    """Make a label in a .fnt font."""
    return host.own(LabelBMFont())


@bmfont_api.static("create")
def create_bmfont(
    host: LuaHost,
    text: str,
    file: str,
    width: float = 0,
    align: Align = Align.LEFT,
    image_offset: Vec2 = NO_OFFSET,
) -> LabelBMFont:
    label = create_empty_bmfont(host)
    init_bmfont(label, text, file, width, align, image_offset)
    return label


@bmfont_api.method("initWithString")
def init_bmfont(
    label: LabelBMFont,
    text: str,
    file: str,
    width: float = 0,
    align: Align = Align.LEFT,
    image_offset: Vec2 = NO_OFFSET,
) -> bool:
    """Set what `create` takes."""
    modern.set_bmfont(label, file, image_offset)
    label.max_width, label.align, label.text = width, align, text
    return True


bmfont_api.method("setFntFile")(modern.set_bmfont)
bmfont_api.method("getFntFile")(modern.get_bmfont)
bmfont_api.method("setWidth")(modern.set_max_width)


@atlas_api.static("create", "_create", "new")
def create_empty_atlas(host: LuaHost) -> LabelAtlas:
    """Make a label whose font is a grid of characters, or a .plist that describes one."""
    return host.own(LabelAtlas())


@atlas_api.static("create", "_create")
def create_atlas(
    host: LuaHost, text: str, image: str | Texture, width: int, height: int, first: int
) -> LabelAtlas:
    label = create_empty_atlas(host)
    init_atlas(label, text, image, width, height, first)
    return label


@atlas_api.static("create", "_create")
def create_atlas_from_file(host: LuaHost, text: str, file: str) -> LabelAtlas:
    label = create_empty_atlas(host)
    init_atlas_from_file(label, text, file)
    return label


@atlas_api.method("initWithString")
def init_atlas(
    label: LabelAtlas, text: str, image: str | Texture, width: int, height: int, first: int
) -> bool:
    """Set what `create` takes."""
    scale = content_scale()  # unlike cc.Label, this measures its cells in points
    modern.set_char_map(label, image, round(width * scale), round(height * scale), first)
    label.text = text
    return True


@atlas_api.method("initWithString")
def init_atlas_from_file(label: LabelAtlas, text: str, file: str) -> bool:
    modern.set_char_map_file(label, file)
    label.text = text
    return True
