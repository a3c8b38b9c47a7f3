"""Make small fonts whose every measure is known."""

import io
import struct

import PIL.Image
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont


def ttf(family, characters, advance=1000, style="Regular"):
    """Return a font of 1000 units to the em, in which each character is a square of 500."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in (0, 500), (500, 500), (500, 0):
        pen.lineTo(point)
    pen.closePath()
    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder([".notdef", "square"])
    builder.setupCharacterMap(dict.fromkeys(map(ord, characters), "square"))
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (250, 0), "square": (advance, 0)})
    builder.setupHorizontalHeader(ascent=750, descent=-250)
    builder.setupNameTable({"familyName": family, "styleName": style})
    builder.setupPost()
    builder.save(file := io.BytesIO())
    return file.getvalue()


def ttc(*fonts):
    collection = TTCollection()
    collection.fonts = [TTFont(io.BytesIO(font)) for font in fonts]
    collection.save(file := io.BytesIO())
    return file.getvalue()


def _page(left, right):
    pixels = PIL.Image.new("RGB", (20, 10), left)
    pixels.paste(right, (10, 0, 20, 10))
    pixels.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


FNT = """\
info face="Two pages" size=-16 bold=0 padding=0,0,0,0
common lineHeight=20 base=15 scaleW=20 scaleH=10 pages=2 packed=0
page id=0 file="page 0.png"
page id=1 file="page 1.png"
chars count=4
char id=32 x=0  y=0 width=0  height=0  xoffset=0 yoffset=0 xadvance=5  page=0 chnl=15
char id=65 x=0  y=0 width=10 height=10 xoffset=1 yoffset=2 xadvance=12 page=0 chnl=15 letter="A"
char id=66 x=10 y=0 width=10 height=10 xoffset=0 yoffset=5 xadvance=14 page=1 chnl=15
char id=-1 x=0  y=0 width=1  height=1  xoffset=0 yoffset=0 xadvance=1  page=0 chnl=15
kernings count=1
kerning first=65 second=66 amount=-1
"""
_CHARS = (
    (32, 0, 0, 0, 0, 0, 0, 5, 0),
    (65, 0, 0, 10, 10, 1, 2, 12, 0),
    (66, 10, 0, 10, 10, 0, 5, 14, 1),
)
_BLOCKS = (
    struct.pack("<h12x", -16) + b"Two pages\0",
    struct.pack("<5H5x", 20, 15, 20, 10, 2),
    b"page 0.png\0page 1.png\0",
    b"".join(struct.pack("<I4H3hBx", *char) for char in _CHARS),
    struct.pack("<IIh", 65, 66, -1),
)
BINARY_FNT = b"BMF\3" + b"".join(
    struct.pack("<BI", kind, len(block)) + block for kind, block in enumerate(_BLOCKS, 1)
)
PLIST = """<?xml version="1.0" encoding="UTF-8"?><plist version="1.0"><dict>
<key>textureFilename</key><string>page 0.png</string><key>firstChar</key><integer>48</integer>
<key>itemWidth</key><integer>10</integer><key>itemHeight</key><integer>10</integer></dict></plist>"""

#: In the .fnt, A is a red square and B a blue one. In the .plist, 0 is red and 1 is green.
FILES = {
    "fonts/two.fnt": FNT.encode(),
    "fonts/digits.plist": PLIST.encode(),
    "fonts/page 0.png": _page("red", "lime"),
    "fonts/page 1.png": _page("white", "blue"),
    "fonts/square.ttf": ttf("Square", "x"),
}
