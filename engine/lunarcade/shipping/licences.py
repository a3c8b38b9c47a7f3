"""Gather the licences of all that is in a build, from where each thing was installed."""

import importlib.metadata
import logging
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

from fontTools.ttLib import TTFont

from lunarcade.assets.files import arcade_resources
from lunarcade.shipping.freezing import Frozen

log = logging.getLogger("lunarcade")

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_OFL = re.compile(r"SIL OPEN FONT LICENSE Version 1\.1.*?DEALINGS IN THE FONT SOFTWARE\.", re.S)
#: Debian's notes cite the GPL for a library's tools and packaging, which are not shipped.
_COMMON = re.compile(r"/usr/share/common-licenses/(?!GPL)([\w.+-]*\w)")
_MIT = re.compile(rb"Permission is hereby granted.*?DEALINGS IN\s+THE\s+SOFTWARE\.", re.S)
#: What is compiled into a distribution, and is not mentioned in that one's licence file. Each is
#: under the MIT licence, as the distribution is.
_COMPILED_IN = {
    "lupa": ("LuaJIT", "Mike Pall", "https://luajit.org"),
    "pymunk": (
        "Chipmunk2D",
        "Scott Lembcke and Howling Moon Software",
        "https://chipmunk-physics.net",
    ),
}
_HEAD = "This game is made with the works below. Each has its terms in the folder of its name.\n\n"

Part = tuple[str, dict[str, bytes]]  # a folder's name, and the files for it


def write_licences(folder: Path, frozen: Frozen, art: set[Path]) -> None:
    lines = []
    for name, files in _python(), *_distributions(frozen), *_system(frozen), *_art(art):
        for file, content in files.items():
            (folder / name / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / name / file).write_bytes(content)
        if not files:
            log.warning("note: no licence was found for %s; add it to %s/", name, folder.name)
        lines.append(name if files else f"{name} (its licence was not found)")
    (folder / "README.txt").write_text(_HEAD + "\n".join(lines) + "\n", encoding="utf-8")


def _existing(paths: Iterable[Path]) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in paths if path.is_file()}


def _python() -> Part:
    places = sysconfig.get_path("stdlib"), sys.base_prefix
    return "Python", _existing(Path(place, "LICENSE.txt") for place in places)


def _distributions(frozen: Frozen) -> Iterator[Part]:
    shipped = {path.resolve() for path in (*frozen.modules.values(), *frozen.libraries)}
    tops = {part.partition(".")[0] for path in shipped for part in path.parts}
    for distribution in importlib.metadata.distributions():
        name, files = distribution.name.lower(), distribution.files or []
        own = (file for file in files if file.parts[0].partition(".")[0] in tops)
        # An editable install lists no modules, and PyInstaller's part is the executable itself.
        if name in ("lunarcade", "pyinstaller") or any(
            Path(file.locate()).resolve() in shipped for file in own
        ):
            texts = {
                "/".join(part for part in file.parts[1:] if part != "licenses"): file.read_binary()
                for file in files
                if file.parts[0].endswith("-info") and _LICENCE_FILE.search(str(file))
            }
            stated = distribution.metadata.get_all("License", [""])[0]
            if not texts and stated:
                texts["LICENSE"] = stated.encode()
            yield name, texts
            if name in _COMPILED_IN:
                work, holder, address = _COMPILED_IN[name]
                head = f"{work} ({address})\n\nCopyright (c) {holder}\n\n".encode()
                terms = _MIT.search(b"".join(texts.values()))
                yield work, {"LICENSE.txt": head + terms[0] + b"\n"} if terms else {}


def _system(frozen: Frozen) -> Iterator[Part]:
    """Yield the libraries that came with neither Python nor a distribution."""
    homes = [sysconfig.get_path(name) for name in ("platlib", "purelib")]
    for path in frozen.libraries:
        is_pythons = re.match(r"(lib)?python", path.name, re.I) or {"lib-dynload", "DLLs"} & {
            *path.parts
        }
        if not is_pythons and not any(map(path.is_relative_to, homes)):
            yield path.name, _debian_terms(path)


def _debian_terms(library: Path) -> dict[str, bytes]:
    if not shutil.which("dpkg-query"):
        return {}
    command = "dpkg-query", "--search", f"*/{library.parent.name}/{library.name}"
    owner = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    terms = _existing([Path("/usr/share/doc", owner.partition(":")[0], "copyright")])
    cited = _COMMON.findall(b"".join(terms.values()).decode(errors="replace"))
    return terms | _existing(Path("/usr/share/common-licenses", name) for name in cited)


def _art(art: set[Path]) -> Iterator[Part]:
    root = arcade_resources()
    folders = {folder for path in art for folder in path.parents if folder.is_relative_to(root)}
    notes = (note for folder in sorted(folders) for note in folder.glob("*.txt"))
    credits = {
        "-".join(note.relative_to(root).parts[1:]): note.read_bytes()
        for note in notes
        if re.search("licen|readme", note.name, re.I)
    }
    if credits:
        yield "art", credits
    fonts = {path.parent.name: path for path in sorted(art) if path.suffix == ".ttf"}
    for family, path in fonts.items():
        with TTFont(path, lazy=True) as font:  # its copyright, its licence, and where that is
            terms = "\n".join(filter(None, map(font["name"].getDebugName, (0, 13, 14))))
        if "Open Font License" in terms:
            terms += "\n\n" + _open_font_licence()
        yield f"{family}-fonts", {"LICENSE.txt": f"{family} fonts\n{terms}\n".encode()}


def _open_font_licence() -> str:
    """Return the text that Arcade lacks, from fontTools, which has fonts under the same terms."""
    files = (f for f in importlib.metadata.files("fonttools") or () if f.name == "LICENSE.external")
    found = _OFL.search("".join(file.read_text("utf-8") for file in files))
    return found[0] if found else ""
