"""Build a game: freeze the engine, add the game and what it needs, and put the folder in place."""

import importlib.metadata
import logging
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from lunarcade.assets.files import BUILD_NOTE, arcade_resources, bundled, descend, folded
from lunarcade.assets.manifest import read_manifest
from lunarcade.assets.project import read_project
from lunarcade.checks.contents import Contents, survey
from lunarcade.core.errors import LunarcadeError, ProjectError
from lunarcade.mods.catalog import mods_folder
from lunarcade.mods.package import Package, PackageError, candidates
from lunarcade.saves.identity import ORIGIN_FILE, Identity
from lunarcade.shipping.art import choose_art, named_in
from lunarcade.shipping.freezing import Frozen, freeze
from lunarcade.shipping.layout import INTERNAL, LICENCES, Note
from lunarcade.shipping.licences import write_licences
from lunarcade.shipping.modules import choose_modules
from lunarcade.shipping.replacing import fingerprints, replace
from lunarcade.shipping.reports import report_choices, report_kept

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
    for name in "assets", "scenes", "mods", "src", "res":
        if (own := descend(game, [name])) and out.resolve().is_relative_to(own.resolve()):
            raise ProjectError(f"{out} is in the game's {name}/; choose another folder with --out")
    if out.exists() and not (out / BUILD_NOTE).is_file() and (out.is_file() or any(out.iterdir())):
        raise ProjectError(
            f"{out} exists, and is not an earlier build; remove it, or choose another with --out"
        )


def build(game: Path, out: Path, note: Note) -> Path:
    """Return the executable. An earlier build at `out` stays until this one is complete."""
    project = read_project(game, note.entry)
    manifest = project.manifest if project else read_manifest(game)
    contents, out = survey(game, project or manifest), out.resolve()
    identity = Identity(manifest, project.root if project else game)
    report_choices(contents)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".lunarcade-", dir=out.parent) as work:
            folder = _assemble(game, contents, note, Path(work), is_project=project is not None)
            stamp = note.game_in(folder) / identity.folder.relative_to(game) / ORIGIN_FILE
            stamp.write_text(identity.origin, encoding="ascii")
            program = next(path.name for path in folder.iterdir() if path.is_file())
            note.write(folder, fingerprints(folder))
            check_output(game, out)
            report_kept(replace(out, folder, partial(_may_be_written, game)))
    except OSError as error:
        raise LunarcadeError(f"cannot build in {out}: {error}") from None
    return out / program


def _may_be_written(game: Path, name: str) -> bool:
    top, _, rest = name.partition("/")
    mods = mods_folder(game) if top == "mods" else None
    return top == INTERNAL or (mods is not None and (mods / rest).exists())


def _assemble(game: Path, contents: Contents, note: Note, work: Path, is_project: bool) -> Path:
    log.info("[2/4] Packing Python and the engine")
    files = contents.files
    python_files = [] if is_project else [file for file in files if file.lower().endswith(".py")]
    modules = choose_modules(game, python_files)
    frozen = freeze(program_name(game), modules, work)
    internal = frozen.folder / INTERNAL
    _add_engine_files(internal)

    def target(name: str) -> Path:
        top, _, rest = name.partition("/")
        in_mods = folded(top) == "mods" and not is_project and mods_folder(game)
        return frozen.folder / "mods" / rest if in_mods else note.game_in(frozen.folder) / name

    log.info("[3/4] Copying the game, and the art that it names")
    if not is_project and mods_folder(game):
        (frozen.folder / "mods").mkdir()
    for name in contents.folders:
        target(name).mkdir(parents=True, exist_ok=True)
    for name in files:
        _copy(game / name, target(name))
    uses_arcade = any(name.startswith(("arcade", "lunarcade.interop")) for name in modules.imported)
    starts = {start for content in _texts(game, files, frozen) for start in named_in(content)}
    art = choose_art(starts, uses_arcade)
    for path in art:
        _copy(path, internal / "arcade/resources" / path.relative_to(arcade_resources()))

    log.info("[4/4] Gathering licences")
    write_licences(frozen.folder / LICENCES, frozen, art)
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
