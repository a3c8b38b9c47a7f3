"""Decide which Python modules a build has. PyInstaller sees only plain imports, from one script."""

import ast
import logging
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import lunarcade
from lunarcade.checks.python_imports import is_installed
from lunarcade.checks.sources import Source
from lunarcade.checks.syntax import parse_python
from lunarcade.lua.vm import _MODULES, available_vms

log = logging.getLogger("lunarcade")

_FOR_MAKERS = (
    "lunarcade.__main__", "lunarcade.checks", "lunarcade.cli.commands", "lunarcade.definitions",
    "lunarcade.reload", "lunarcade.shipping", "lunarcade.templates", "lunarcade.testing",
)  # fmt: skip
#: These link to libraries under the GPL, or with terms as demanding.
_NEVER = ["readline", "_gdbm", "_dbm"]
#: What the engine's libraries import only for other uses. A game that imports one gets it.
_UNLESS_IMPORTED = """
    IPython PIL.AvifImagePlugin PIL.ImageQt PIL.ImageTk PyInstaller _pytest arcade.examples
    curses distutils doctest gi hypothesis lunarcade.reload matplotlib numpy.distutils numpy.f2py
    numpy.testing pdb pkg_resources psutil pydoc pytest scipy setuptools tkinter watchfiles yaml
"""
#: What only a game's own Python could want, perhaps by way of some library.
_WITHOUT_PYTHON = """
    _hashlib _ssl arcade.future asyncio ftplib http.server lxml multiprocessing
    numpy.polynomial pycparser sqlite3 ssl unittest xmlrpc
    fontTools.colorLib fontTools.designspaceLib fontTools.otlLib fontTools.varLib
    numpy.fft pyglet.media.codecs.ffmpeg pyglet.media.codecs.ffmpeg_lib tarfile
"""
_NOT_ON_LINUX = """
    pyglet.app.cocoa pyglet.app.win32 pyglet.display.cocoa pyglet.display.win32 pyglet.font.dwrite
    pyglet.font.quartz pyglet.font.win32 pyglet.gl.cocoa pyglet.gl.win32 pyglet.input.macos
    pyglet.image.codecs.gdiplus pyglet.image.codecs.quartz pyglet.image.codecs.wic
    pyglet.libs.darwin pyglet.libs.win32 pyglet.media.codecs.coreaudio pyglet.media.codecs.wmf
    pyglet.media.drivers.directsound pyglet.media.drivers.xaudio2 pyglet.window.cocoa
    pyglet.window.win32 pyglet.input.win32
"""
#: What compiled modules import, where PyInstaller cannot see it.
_OF_COMPILED = "_cffi_backend", "secrets"


class Modules(NamedTuple):
    wanted: list[str]
    unwanted: list[str]
    imported: list[str]  # by the game itself


def choose_modules(game: Path, python_files: list[str]) -> Modules:
    imported = {name for file in python_files for name in _imports(game, file)}
    own = {Path(file).parts[0].removesuffix(".py") for file in python_files}
    tops = {name.partition(".")[0] for name in imported}
    present = {top for top in tops - {"__main__"} if is_installed(top, game)}
    for top in sorted(tops - present - own - sys.stdlib_module_names):
        log.warning("note: the game imports '%s', which is not installed, so it is left out", top)
    imported = {name for name in imported if name.partition(".")[0] in present}
    vms = [f"lupa.{name}" for name in (*(_MODULES[vm] for vm in available_vms()), "lua54")]
    unwanted = (_UNLESS_IMPORTED + ("" if python_files else _WITHOUT_PYTHON)).split()
    unwanted = [m for m in unwanted if not any(f"{name}.".startswith(f"{m}.") for name in imported)]
    unwanted += _NOT_ON_LINUX.split() if sys.platform == "linux" else ()
    wanted = [*_engine_modules(), *vms, *_OF_COMPILED]
    return Modules(wanted, unwanted + _NEVER, sorted(imported.difference(_NEVER)))


def _engine_modules() -> Iterator[str]:
    package = Path(lunarcade.__file__).parent
    for path in sorted(package.rglob("*.py")):
        name = ".".join(path.relative_to(package.parent).with_suffix("").parts)
        if not name.startswith((*_FOR_MAKERS, "lunarcade._bundled")):
            yield name.removesuffix(".__init__")


def _imports(game: Path, file: str) -> Iterator[str]:
    """Yield what a file may import. In `from a import b`, b may be a module too."""
    tree = parse_python(Source(file, (game / file).read_bytes()))
    nodes, computes = list(ast.walk(tree)) if isinstance(tree, ast.Module) else [], False
    for node in nodes:
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(str(module), names, 0):
                yield module
                yield from (f"{module}.{alias.name}" for alias in names if alias.name != "*")
            case ast.Call(
                ast.Name("import_module" | "__import__") | ast.Attribute(attr="import_module"),
                [ast.Constant(str(name)), *_],
            ) if all(part.isidentifier() for part in name.split(".")):
                yield name
            case ast.Call(
                ast.Name("import_module" | "__import__") | ast.Attribute(attr="import_module")
            ):
                computes = True
    for node in nodes if computes else ():  # any of the file's strings may be the name
        match node:
            case ast.Constant(str(name)) if all(map(str.isidentifier, name.split("."))):
                if name != "__main__" and is_installed(name.partition(".")[0], game):
                    yield name
