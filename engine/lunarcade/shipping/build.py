"""Build a game: freeze the engine, add the game and what it needs, and put the folder in place."""

import importlib.metadata
import logging
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lunarcade.assets.files import BUILD_NOTE, arcade_resources, bundled, folded
from lunarcade.assets.manifest import read_manifest
from lunarcade.assets.project import read_project
from lunarcade.core.errors import LunarcadeError, ProjectError
from lunarcade.mods.catalog import mods_folder
from lunarcade.mods.package import Package, PackageError, candidates
from lunarcade.shipping.art import choose_art, named_in
from lunarcade.shipping.freezing import Frozen, freeze
from lunarcade.shipping.game_files import game_files
from lunarcade.shipping.layout import INTERNAL, LICENCES, Note
from lunarcade.shipping.licences import write_licences
from lunarcade.shipping.modules import choose_modules

log = logging.getLogger("lunarcade")

#: No name of Arcade's is looked for in these.
_MEDIA = re.compile(r"\.(png|jpe?g|webp|gif|wav|ogg|mp3|flac|mp4|[ot]tf|zip|md)$", re.IGNORECASE)


def program_name(game: Path) -> str:
    """Return the game's folder's name, unless the build has something else of that name."""
    taken = folded(game.name) in ("mods", LICENCES, INTERNAL, "")
    return f"{game.name}-game" if taken else game.name


def check_output(game: Path, out: Path) -> None:
    if game.is_relative_to(out.resolve()):
        raise ProjectError(f"{out} holds the game itself; choose another folder with --out")
    if out.exists() and not (out / BUILD_NOTE).is_file() and (out.is_file() or any(out.iterdir())):
        raise ProjectError(
            f"{out} exists, and is not an earlier build; remove it, or choose another with --out"
        )


def build(game: Path, out: Path, note: Note) -> Path:
    """Return the executable. An earlier build at `out` stays until this one is complete."""
    read_project(game, note.entry) or read_manifest(game)  # they raise if it could not start
    files, out = game_files(game), out.resolve()
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".lunarcade-", dir=out.parent) as work:
            folder = _assemble(game, files, note, Path(work))
            check_output(game, out)
            if out.exists():
                out.rename(Path(work, "earlier"))
            folder.rename(out)
    except OSError as error:
        raise LunarcadeError(f"cannot build in {out}: {error}") from None
    return next(path for path in out.iterdir() if path.is_file() and path.name != BUILD_NOTE)


def _assemble(game: Path, files: list[str], note: Note, work: Path) -> Path:
    log.info("[2/4] Packing Python and the engine")
    is_project = read_project(game, note.entry) is not None
    python_files = [] if is_project else [file for file in files if file.lower().endswith(".py")]
    modules = choose_modules(game, python_files)
    frozen = freeze(program_name(game), modules, work)
    internal = frozen.folder / INTERNAL
    _add_engine_files(internal)

    log.info("[3/4] Copying the game, and the art that it names")
    if not is_project and mods_folder(game):
        (frozen.folder / "mods").mkdir()
    for file in files:
        top, _, rest = file.partition("/")
        in_mods = rest and folded(top) == "mods" and not is_project
        target = frozen.folder / "mods" / rest if in_mods else note.game_in(frozen.folder) / file
        _copy(game / file, target)
    uses_arcade = any(name.startswith(("arcade", "lunarcade.interop")) for name in modules.imported)
    starts = {start for content in _texts(game, files, frozen) for start in named_in(content)}
    art = choose_art(starts, uses_arcade)
    for path in art:
        _copy(path, internal / "arcade/resources" / path.relative_to(arcade_resources()))

    log.info("[4/4] Gathering licences")
    write_licences(frozen.folder / LICENCES, frozen, art)
    note.write(frozen.folder)
    return frozen.folder


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _add_engine_files(internal: Path) -> None:
    shutil.copytree(bundled("scripts"), internal / "lunarcade/_bundled/scripts")
    _copy(arcade_resources().parent / "VERSION", internal / "arcade/VERSION")
    engine = importlib.metadata.distribution("lunarcade")
    about = internal / f"lunarcade-{engine.version}.dist-info"
    about.mkdir()
    (about / "METADATA").write_text(engine.read_text("METADATA") or "", encoding="utf-8")


def _texts(game: Path, files: list[str], frozen: Frozen) -> Iterator[bytes]:
    """Yield all that may name Arcade's files: game.toml, code, maps, and what is in zipped mods."""
    yield from ((game / file).read_bytes() for file in files if not _MEDIA.search(file))
    for path in candidates(mods_folder(game)):
        with suppress(PackageError):
            mod = Package(path)
            yield from (mod.read(name) for name in mod.names() if not _MEDIA.search(name))
    for name, path in frozen.modules.items():
        if name.startswith("arcade.examples."):
            yield path.read_bytes()
