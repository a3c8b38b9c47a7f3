"""Read the files that describe bitmap fonts: BMFont's .fnt, and a character map's .plist."""

import plistlib
import posixpath
import re
import struct
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from lunarcade.assets.bitmap_fonts import BitmapFont, Cell, Metrics, grid_font
from lunarcade.assets.files import parts_of, read_bytes
from lunarcade.assets.images import Image
from lunarcade.core.accounts import charge
from lunarcade.core.errors import AssetError

MAX_BYTES = 8 << 20
MAX_PAGES = 256
MAX_GLYPH_SIDE = 4096

_FIELD = re.compile(r'\b(\w+)=("[^"]*"|\S*)')
_INFO, _COMMON, _PAGES, _CHARS, _KERNING = range(1, 6)  # the binary format's blocks


@dataclass
class _Description:
    size: int = 0
    line_height: int = 0
    base: int = 0
    pages: dict[int, str] = field(default_factory=dict)
    cells: dict[int, Cell] = field(default_factory=dict)
    kerning: dict[tuple[int, int], int] = field(default_factory=dict)


def read_bmfont(path: Path, name: str, load_image: Callable[[str], Image]) -> BitmapFont:
    """Read BMFont's text format, or version 3 of its binary one."""
    data = _read(path, name)
    receipt = charge("pixels", len(data))
    try:
        found = _parse_binary(data) if data.startswith(b"BMF") else _parse_text(data)
        _check(found)
        pages = {id_: load_image(_beside(name, file)) for id_, file in found.pages.items()}
        area = sum(
            width * height
            for _, _, width, height, _ in {(*c[:4], c.page) for c in found.cells.values()}
        )
        if area > 4 * sum(page.size.width * page.size.height for page in pages.values()):
            raise ValueError("its characters are far larger than its pages")
    except (ValueError, AssetError) as error:
        raise AssetError(f"cannot use the font '{name}': {error}") from None
    codes = range(sys.maxunicode + 1)  # BMFont gives -1 to the glyph for missing characters
    cells = {chr(code): cell for code, cell in found.cells.items() if code in codes}
    kerning = {
        (chr(first), chr(second)): amount
        for (first, second), amount in found.kerning.items()
        if first in codes and second in codes
    }
    longest = max(max(cell.width, cell.height) for cell in found.cells.values())
    size = abs(found.size) or found.line_height  # below 0, it is the height of the characters
    base = found.base or found.line_height
    font = BitmapFont(
        name, Metrics(size, found.line_height, base, longest, kerning), pages, cells.get
    )
    font._receipts.append(receipt)
    return font


def read_char_map(path: Path, name: str, load_image: Callable[[str], Image]) -> BitmapFont:
    data = _read(path, name)
    try:
        fields = plistlib.loads(data)
        size = int(fields["itemWidth"]), int(fields["itemHeight"])
        first, image = chr(int(fields["firstChar"])), _beside(name, fields["textureFilename"])
    except Exception:  # plistlib raises whatever its parsers do
        raise AssetError(
            f"'{name}' is not a character map, which is a property list of textureFilename, "
            "itemWidth, itemHeight and firstChar"
        ) from None
    try:
        return grid_font(load_image(image), size, first)
    except AssetError as error:
        raise AssetError(f"cannot use the font '{name}': {error}") from None


def _read(path: Path, name: str) -> bytes:
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise AssetError(f"the font '{name}' is larger than {MAX_BYTES >> 20} MiB")
    return read_bytes(path, f"the font '{name}'")


def _beside(font: str, file: str) -> str:
    """Return the asset name of an image that a font's file names."""
    if PureWindowsPath(file).anchor:  # where it was on the machine that exported the font
        file = PureWindowsPath(file).name
    folder = posixpath.normpath(posixpath.dirname(font.replace("\\", "/")))
    joined = posixpath.normpath(posixpath.join(folder, *parts_of(file)))
    if ":" in file or parts_of(joined).count("..") > parts_of(folder).count(".."):
        raise ValueError(f"its image '{file}' lies outside the assets")
    return joined


def _parse_text(data: bytes) -> _Description:
    found, text = _Description(), data.decode("utf-8-sig", "surrogateescape")
    if text.lstrip().startswith("<"):
        raise ValueError("it is in BMFont's XML format; export it as text or binary")
    for number, line in enumerate(text.splitlines(), 1):
        kind, *rest = line.split(maxsplit=1) or [""]
        fields = dict(reversed(_FIELD.findall("".join(rest))))
        try:
            if kind == "char":
                fields.setdefault("page", "0")
                found.cells[int(fields["id"])] = Cell(
                    *[_whole(fields[key]) for key in Cell._fields]
                )
            elif kind == "kerning":
                found.kerning[int(fields["first"]), int(fields["second"])] = _whole(
                    fields["amount"]
                )
            elif kind == "page":
                found.pages[int(fields["id"])] = fields["file"].strip('"')
            elif kind == "common":
                found.line_height = _whole(fields["lineHeight"])
                found.base = _whole(fields.get("base", "0"))
            elif kind == "info":
                found.size = _whole(fields.get("size", "0"))
        except KeyError as error:
            raise ValueError(f"line {number} has no {error.args[0]}") from None
        except ValueError:
            raise ValueError(f"line {number} has a value that is not a number in range") from None
    return found


def _whole(text: str) -> int:
    """Some exporters write fractions."""
    if not abs(number := float(text)) < 65536:
        raise ValueError
    return round(number)


def _parse_binary(data: bytes) -> _Description:
    if data[3:4] != b"\3":
        raise ValueError("of BMFont's binary formats only version 3 is read; export it again")
    found, at = _Description(), 4
    try:
        while at < len(data):
            kind, length = struct.unpack_from("<BI", data, at)
            block, at = data[at + 5 : at + 5 + length], at + 5 + length
            if len(block) < length or not _INFO <= kind <= _KERNING:
                raise struct.error
            if kind == _INFO:
                (found.size,) = struct.unpack_from("<h", block)
            elif kind == _COMMON:
                found.line_height, found.base = struct.unpack_from("<HH", block)
            elif kind == _PAGES:
                files = block.decode("utf-8", "surrogateescape").rstrip("\0").split("\0", MAX_PAGES)
                found.pages = dict(enumerate(files))
            elif kind == _CHARS:
                for code, *cell in struct.iter_unpack("<I4H3hBx", block):
                    found.cells[code] = Cell(*cell)
            else:
                for first, second, amount in struct.iter_unpack("<IIh", block):
                    found.kerning[first, second] = amount
    except struct.error:
        raise ValueError("it is cut short or damaged") from None
    return found


def _check(found: _Description) -> None:
    if found.line_height <= 0 or not found.pages or not found.cells:
        raise ValueError("a BMFont file needs a lineHeight, a page and a character")
    if len(found.pages) > MAX_PAGES:
        raise ValueError(f"it has more than {MAX_PAGES} pages")
    for code, cell in found.cells.items():
        if not (0 <= cell.width <= MAX_GLYPH_SIDE and 0 <= cell.height <= MAX_GLYPH_SIDE):
            raise ValueError(f"character {code} is {cell.width}x{cell.height} pixels")
        if cell.page not in found.pages and cell.width and cell.height:
            raise ValueError(f"character {code} is on page {cell.page}, which is not listed")
