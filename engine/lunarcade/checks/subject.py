"""Open what is to be checked: a game with its mods, a cocos2d-x project, or one mod."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from lunarcade.assets import manifest as game_toml
from lunarcade.assets.files import descend, folded, read_bytes
from lunarcade.assets.library import ARCADE_PREFIX
from lunarcade.assets.project import Project, is_compiled, read_project
from lunarcade.checks.contents import survey
from lunarcade.checks.finding import Finding
from lunarcade.checks.manifests import check_config, line_of, read_toml
from lunarcade.checks.reference import Reference
from lunarcade.checks.sources import Source
from lunarcade.core.errors import AssetError, ScriptError
from lunarcade.lua.host import clean_source
from lunarcade.mods import manifest as mod_toml
from lunarcade.mods.catalog import mods_folder
from lunarcade.mods.order import plan
from lunarcade.mods.package import MANIFEST, Package, PackageError, candidates

_UNKNOWN = "unknown"  # stands in for a value that a manifest lacks


@dataclass
class Subject:
    game: Path | None  # None for a mod that is in no game
    project: Project | None = None
    manifest: game_toml.Manifest | None = None
    uses: list[tuple[Source, Reference]] = field(default_factory=list)  # in game.toml
    mods: list[Package] = field(default_factory=list)
    files: list[str] = field(default_factory=list)  # what a build would ship
    reached: set[str] = field(default_factory=set)
    sources: list[Source] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def add_source(self, file: str, content: bytes, mod: Package | None = None) -> None:
        try:
            source = Source(file, content, mod)
            clean = clean_source(content, file) if source.is_lua else content
            self.sources.append(source._replace(content=clean))
        except ScriptError as error:
            self.findings.append(Finding(file, 1, str(error).removeprefix(f"{file}:1: ")))


def open_subject(folder: Path, entry: str | None) -> Subject:
    """Raise if there is no game or mod."""
    if descend(folder, ["game.toml"]):
        read_project(folder, entry)  # it refuses an entry file
        return _open_game(folder)
    if descend(folder, [MANIFEST]) or (folder.suffix.lower() == ".zip" and folder.is_file()):
        return _open_mod(folder.resolve())
    return _open_project(folder, entry)


def _add_files(subject: Subject, folder: Path, files: list[str]) -> None:
    for file in files:
        try:
            subject.add_source(file, read_bytes(folder / file, file))
        except AssetError as error:
            subject.findings.append(Finding(file, 1, str(error)))


def _open_project(folder: Path, entry: str | None) -> Subject:
    config = descend(folder, ["config.json"])
    subject = Subject(folder)
    if config is not None:
        subject.findings += (finding._replace(is_fatal=True) for finding in check_config(config))
    if subject.findings:
        root = folder.resolve()
        subject.project = Project(game_toml.Manifest(""), root, root / "main.lua")
    else:
        subject.project = read_project(folder, entry)
    subject.files = survey(folder, subject.project or game_toml.read_manifest(folder)).files
    files = [file for file in subject.files if file.lower().endswith(".lua")]
    in_src = [file for file in files if file.startswith("src/")]
    compiled = {f for f in files if in_src and f not in in_src and is_compiled(folder / f)}
    _add_files(subject, folder, [file for file in files if file not in compiled])
    return subject


def _read_game_toml(folder: Path) -> Subject:
    path = descend(folder, ["game.toml"]) or folder
    content, build = read_bytes(path, str(path)), partial(game_toml.manifest_from, path=path)
    manifest, findings = read_toml(path.name, content, build, {"entry": _UNKNOWN})
    subject = Subject(folder, manifest=manifest)
    subject.findings += (finding._replace(is_fatal=True) for finding in findings)
    arcades = (name for name in manifest.keep if name.startswith(ARCADE_PREFIX))
    named = [Reference("media", name, line_of(content, "keep")) for name in arcades]
    if manifest.entry != _UNKNOWN or not findings:
        named.append(Reference("scene", manifest.entry, line_of(content, "entry")))
    subject.uses += ((Source(path.name, content), reference) for reference in named)
    return subject


def _open_game(folder: Path) -> Subject:
    subject = _read_game_toml(folder)
    assert subject.manifest is not None
    contents = survey(folder, subject.manifest)
    subject.files, subject.reached = contents.files, contents.reached
    for name in contents.not_found:
        path = descend(folder, ["game.toml"]) or folder
        line = line_of(path.read_bytes(), "keep")
        subject.findings.append(Finding(path.name, line, f"there is no file or folder '{name}'"))
    code = (file for file in contents.files if file.lower().endswith((".lua", ".py")))
    _add_files(subject, folder, [file for file in code if not folded(file).startswith("mods/")])
    paths = candidates(mods_folder(folder))
    _add_mods(subject, {path: path.relative_to(folder).as_posix() + "/" for path in paths})
    return subject


def _open_mod(path: Path) -> Subject:
    """A mod in a game's mods/ folder is checked against that game and its other mods."""
    game = path.parent.parent
    subject, others = Subject(None), []
    if folded(path.parent.name) == "mods" and descend(game, ["game.toml"]):
        subject = Subject(game, manifest=_read_game_toml(game).manifest)
        others = list(candidates(path.parent))
    _add_mods(subject, dict.fromkeys(others) | {path: ""})
    return subject


def _add_mods(subject: Subject, prefixes: dict[Path, str | None]) -> None:
    """`prefixes` has how each mod's files are named in findings, or None if it is not checked."""
    manifests: dict[str, mod_toml.ModManifest] = {}
    places: dict[str, tuple[str, bytes]] = {}
    for path, prefix in prefixes.items():
        file = f"{prefix}{MANIFEST}"
        try:
            package = Package(path)
            content, required = package.read(MANIFEST), {"id": _UNKNOWN, "version": "0"}
            manifest, findings = read_toml(file, content, mod_toml.manifest_from, required)
            subject.mods.append(package)
            if manifest.id in manifests and not findings:
                findings = [Finding(file, line_of(content, "id"), "another mod has this id")]
            elif not findings:
                manifests[manifest.id] = manifest
            if prefix is not None:
                subject.findings += findings
                if not findings:
                    places[manifest.id] = file, content
                for name in package.names():
                    if name.lower().endswith(".lua"):
                        subject.add_source(prefix + name, package.read(name), package)
        except PackageError as error:
            if prefix is not None:
                subject.findings.append(Finding(prefix[:-1] or path.name, 1, f"not a mod: {error}"))
    if subject.manifest is not None:
        _check_dependencies(subject, subject.manifest, manifests, places)


def _check_dependencies(
    subject: Subject,
    game: game_toml.Manifest,
    manifests: dict[str, mod_toml.ModManifest],
    places: dict[str, tuple[str, bytes]],
) -> None:
    # Mods may be alternatives to each other, as long as they are not all on at first.
    everything = plan(manifests.values(), {}, game.version).left_out
    off = {id_: "is not enabled" for id_, mod in manifests.items() if not mod.enabled}
    at_first = plan((mod for mod in manifests.values() if mod.enabled), off, game.version).left_out
    causes = at_first | {id_: why for id_, why in everything.items() if "conflicts" not in why}
    for id_ in causes.keys() & places.keys():
        (file, content), cause = places[id_], causes[id_]
        key = (
            "game"
            if "game version" in cause
            else "conflicts"
            if "conflicts" in cause
            else "depends"
        )
        subject.findings.append(Finding(file, line_of(content, key), f"the mod {cause}"))
