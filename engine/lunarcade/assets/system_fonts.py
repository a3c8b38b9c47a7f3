"""Find installed fonts, by name or by a character that is needed.

Nothing is read until a game names a family that is not bundled, or shows a character that its
font lacks. What has been read is kept for as long as the process runs.
"""

import itertools
import locale
import logging
import os
import sys
import unicodedata
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path

from lunarcade.assets.files import folded
from lunarcade.assets.typefaces import Typeface, open_face, style_of
from lunarcade.core.accounts import excused
from lunarcade.core.errors import AssetError

log = logging.getLogger("lunarcade")

FONT_FILES = (".ttf", ".otf", ".ttc", ".otc")
_MAX_FACES_IN_A_FILE = 100
_PLAIN_STYLES = {"", "regular", "book", "roman", "normal", "w3"}
_STYLE_WORDS = "bold", "italic", "oblique"

# The usual families of Linux, macOS and Windows. Chinese and Japanese share characters and shape
# them differently, so the player's own language goes first.
_FAMILIES_BY_LANGUAGE = {
    ("zh_cn", "zh_sg"): (
        "Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "PingFang SC",
        "Hiragino Sans GB", "Heiti SC", "Microsoft YaHei", "SimHei", "SimSun",
    ),
    ("ja",): (
        "Noto Sans CJK JP", "Noto Sans JP", "Source Han Sans", "Hiragino Sans", "Yu Gothic",
        "Meiryo", "MS Gothic", "IPAGothic",
    ),
    ("zh_tw", "zh_hk", "chinese (traditional)"): (
        "Noto Sans CJK TC", "PingFang TC", "Heiti TC", "Microsoft JhengHei",
    ),
    ("ko",): ("Noto Sans CJK KR", "Apple SD Gothic Neo", "Malgun Gothic", "NanumGothic"),
}  # fmt: skip
_BROAD_FAMILIES = (
    "WenQuanYi Micro Hei", "Droid Sans Fallback", "DejaVu Sans", "Noto Sans", "Segoe UI",
    "Segoe UI Symbol", "Apple Symbols", "Arial Unicode MS",
)  # fmt: skip
_CJK_ADVICE = {
    "darwin": "download PingFang or Hiragino Sans in Font Book",
    "win32": "add the Chinese or Japanese supplemental fonts under Settings, Optional features",
    "linux": "install Noto Sans CJK (the package fonts-noto-cjk on Debian and Ubuntu)",
}


def font_folders(platform: str, environment: Mapping[str, str], home: Path) -> list[Path]:
    """Return where a system keeps fonts, the user's own first."""
    if platform == "win32":
        local = Path(environment.get("LOCALAPPDATA") or home / "AppData/Local")
        return [
            local / "Microsoft/Windows/Fonts",
            Path(environment.get("WINDIR", "C:/Windows"), "Fonts"),
        ]
    if platform == "darwin":
        downloaded = Path("/System/Library").glob("Assets*/com_apple_MobileAsset_Font*")
        return [
            home / "Library/Fonts",
            Path("/Library/Fonts"),
            Path("/System/Library/Fonts"),
            *downloaded,
        ]
    own = environment.get("XDG_DATA_HOME") or home / ".local/share"
    shared = (environment.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    return [home / ".fonts", *(Path(folder, "fonts") for folder in (own, *shared) if folder)]


def name_key(name: str) -> str:
    """Return a form of a font's name in which case, spaces and hyphens do not count."""
    return "".join(filter(str.isalnum, folded(name)))


def family_key(name: str) -> str:
    """As `name_key`, and without the words for a style."""
    key = name_key(name)
    for word in (*_STYLE_WORDS, "regular"):
        key = key.replace(word, "")
    return key


class _Installed:
    """One face in a file, which is opened only when it is needed."""

    def __init__(self, path: Path, index: int, family: str, style: str) -> None:
        self.path, self.index = path, index
        self.family, self.full_name = family_key(family), name_key(family + style)
        self.style = style_of(style)
        self._looks_left = 16
        self.is_plain = family_key(style) in _PLAIN_STYLES  # not light, narrow or the like

    @cached_property
    def typeface(self) -> Typeface | None:
        return self._open()

    def _open(self) -> Typeface | None:
        try:
            return Typeface(self.path, str(self.path), self.index)
        except AssetError:
            return None

    @cached_property
    def _codes(self) -> Sequence[int]:
        with excused():
            from fontTools.ttLib import TTFont  # slow to import, and most games never get here

            try:
                with self.path.open("rb") as file:
                    font = TTFont(file, fontNumber=self.index, lazy=True)
                    font.setGlyphOrder([])  # naming the glyphs would take most of the time
                    return array("I", sorted(font.getBestCmap() or ()))
            except Exception:  # a damaged table raises whatever its parser does
                return ()

    def has(self, character: str) -> bool:
        # A look at one glyph is far quicker than reading the list, so a stray symbol costs little.
        if self._looks_left:
            self._looks_left -= 1
            with excused():
                return (face := self._open()) is not None and face.has(character)
        at = bisect_left(self._codes, ord(character))
        return at < len(self._codes) and self._codes[at] == ord(character)


class SystemFonts:
    """The fonts in some folders. A file that cannot be read is passed over."""

    def __init__(self, folders: Sequence[Path], language: str = "") -> None:
        self._folders, self._language = folders, language.lower()
        self._warned: set[bool] = set()
        self.fallback = lru_cache(maxsize=16384)(self._fallback)

    def find(self, name: str, bold: bool, italic: bool) -> Typeface | None:
        """Return the nearest face of a family, or the one of a name such as "Lato Light"."""
        family, full_name = family_key(name), name_key(name)
        faces = self._families.get(family) or [f for f in self._faces if f.full_name == full_name]
        # A face can be made bolder or be slanted, but not the other way round.
        ranked = sorted(
            faces,
            key=lambda face: (
                face.style[0] > bold or face.style[1] > italic,
                not face.is_plain,
                -sum(face.style),
            ),
        )
        return next((face.typeface for face in ranked if face.typeface), None)

    def _fallback(self, character: str) -> Typeface | None:
        """Return a face that has a character. If none has, warn once."""
        for face in self._stand_ins:
            if face.has(character) and face.typeface:
                return face.typeface
        is_emoji = unicodedata.category(character) in ("So", "Sk", "Cn")
        is_cjk = unicodedata.east_asian_width(character) in ("W", "F", "H") and not is_emoji
        if is_cjk not in self._warned:
            self._warned.add(is_cjk)
            advice = _CJK_ADVICE.get(sys.platform, _CJK_ADVICE["linux"])
            log.warning(
                "no installed font has '%s' (U+%04X); %s, or use a font file that has it",
                character,
                ord(character),
                advice if is_cjk else "install a font for it, such as one of the Noto family",
            )
        return None

    @cached_property
    def _faces(self) -> list[_Installed]:
        with excused():
            files = (
                Path(parent, name)
                for folder in self._folders
                for parent, _, names in sorted(os.walk(folder))
                for name in sorted(names)
                if name.lower().endswith(FONT_FILES)
            )
            return [face for path in dict.fromkeys(files) for face in _faces_in(path)]

    @cached_property
    def _families(self) -> dict[str, list[_Installed]]:
        families: dict[str, list[_Installed]] = {}
        for face in self._faces:
            families.setdefault(face.family, []).append(face)
        return families

    @cached_property
    def _stand_ins(self) -> list[_Installed]:
        """The plainest face of each family, in the order in which they are tried."""
        languages = sorted(
            _FAMILIES_BY_LANGUAGE, key=lambda tags: not self._language.startswith(tags)
        )
        preferred = itertools.chain(
            *map(_FAMILIES_BY_LANGUAGE.__getitem__, languages), _BROAD_FAMILIES
        )
        order = dict.fromkeys([*map(family_key, preferred), *self._families])
        return [
            min(self._families[family], key=lambda face: (sum(face.style), not face.is_plain))
            for family in order
            if family in self._families and family != "lastresort"  # which has a box for everything
        ]


def _faces_in(path: Path) -> Iterator[_Installed]:
    for index in range(_MAX_FACES_IN_A_FILE if path.suffix.lower().endswith("c") else 1):
        try:
            family, style = open_face(path, 16, index).getname()
        except (OSError, UnicodeError):  # past the last face, damaged, or pictures of one size
            return
        yield _Installed(path, index, family or path.stem, style or "")


@cache
def system_fonts() -> SystemFonts:
    try:
        language = locale.getlocale()[0] or ""
    except ValueError:
        language = ""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (never raises)
    return SystemFonts(font_folders(sys.platform, os.environ, home), language)
