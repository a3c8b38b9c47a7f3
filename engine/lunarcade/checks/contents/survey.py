"""Decide which of the files in a folder are the game."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from lunarcade.assets.files import descend
from lunarcade.assets.library import ARCADE_PREFIX
from lunarcade.assets.manifest import Manifest
from lunarcade.assets.project import Project
from lunarcade.checks.contents.mentions import Mention, mentions_in
from lunarcade.checks.contents.reach import MEDIA, Reach, is_playable
from lunarcade.checks.contents.tree import NEVER, Entry, Reason, Tree
from lunarcade.core.errors import ProjectError
from lunarcade.mods.package import MANIFEST, Package, PackageError

_NAMED_AS_TEST = frozenset({Reason.TEST})
#: Maps, sheets and fonts, whose own names are often put together in play.
_DOCUMENT = re.compile(r"\.(t[ms][xj]|plist|fnt)$|(^|/)(assets|res)/.*\.json$", re.IGNORECASE)


@dataclass
class Contents:
    """All names start at the game's folder. Those of folders that are left out end in a slash."""

    files: list[str] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    #: The files that the game's first ones lead to.
    reached: set[str] = field(default_factory=set)
    #: By why they are left out.
    left_out: dict[str, list[str]] = field(default_factory=dict)
    #: The files that are ignored or the like, and in all the same, each with the one that names it.
    named: dict[str, str] = field(default_factory=dict)
    #: The names in `keep` that stand for nothing.
    not_found: list[str] = field(default_factory=list)


def survey(folder: Path, game: Manifest | Project) -> Contents:
    folder, contents = folder.resolve(), Contents()
    try:
        if isinstance(game, Project):
            tree = Tree(folder, game.entry, is_project=True)
            parties = [_of_project(tree, game)]
        else:
            tree = Tree(folder, descend(folder, ["game.toml"]) or folder / "game.toml", False)
            parties = [_of_game(tree.top, game, contents), *_of_mods(tree.top)]
        _fill(contents, tree.top, parties)
    except OSError as error:
        raise ProjectError(f"cannot read {error.filename}: {error.strerror}") from None
    return contents


def _of_project(tree: Tree, project: Project) -> Reach:
    reach = Reach(map(tree.entry_at, project.folders()), None)
    reach.add([tree.entry_at(project.entry), tree.top.find("config.json")])
    reach.add(file for file in tree.top.files() if file.name.lower().endswith(".lua"))
    reach.add(_documents(tree.top))
    reach.follow()
    return reach


def _of_game(top: Entry, manifest: Manifest, contents: Contents) -> Reach:
    scenes, mods = top.find("scenes"), _mods(top)
    overriding = (mod.find("assets") for mod in mods if mod.is_folder)
    reach = Reach([top, top.find("assets"), scenes, *overriding], scenes)
    if (file := top.find("game.toml")) is not None:
        reach.files[file] = ""  # and not read, since a title is no name of a file
    reach.hear([Mention(manifest.entry)], top, "game.toml")
    reach.add([top.find("mod_api.lua"), top.find("mod_api.py"), *_scene_files(scenes)])
    reach.add(file for file in _documents(top) if not set(file.above()) & set(mods))
    for name in manifest.keep:
        if not name.startswith(ARCADE_PREFIX):
            reach.add(kept := reach.kept(name), "game.toml")
            contents.not_found += [] if kept else [name]
    reach.follow()
    if ".py" in reach.computes:  # any module may be the one
        modules = (file for file in top.files(_NAMED_AS_TEST) if file.reasons)
        reach.add(f for f in modules if f.parent and not f.parent.reasons and is_playable(f))
        reach.follow()
    return reach


def _mods(top: Entry) -> list[Entry]:
    return [mod for mod in top.find("mods") or () if not mod.reasons]


def _of_mods(top: Entry) -> Iterator[Reach]:
    """A mod names its own files, and the game's assets and scenes."""
    for mod in _mods(top):
        inner = (folder for folder in (mod, *mod) if folder.find(MANIFEST))
        home = next(inner, mod)
        reach = Reach([home, home.find("assets"), top.find("assets")], top.find("scenes"))
        reach.add([home.find(MANIFEST), home.find("main.lua"), *_documents(mod)])
        reach.add(file for file in mod.files() if file.name.lower().endswith(".lua"))
        scenes = home.find("scenes")
        reach.add(scenes.files(frozenset({Reason.IGNORED})) if scenes else ())
        with suppress(PackageError):
            if not mod.is_folder:
                package = Package(mod.path)
                for name in (name for name in package.names() if not MEDIA.search(name)):
                    reach.hear(mentions_in(name, package.read(name)), mod, mod.name)
        reach.follow()
        yield reach


def _scene_files(scenes: Entry | None) -> Iterator[Entry]:
    files = scenes.files(_NAMED_AS_TEST) if scenes else ()
    return (f for f in files if f.name.lower().endswith((".lua", ".py")) and is_playable(f))


def _documents(folder: Entry) -> Iterator[Entry]:
    return (file for file in folder.files() if _DOCUMENT.search(file.name))


def _fill(contents: Contents, top: Entry, parties: Sequence[Reach]) -> None:
    reached = {file: by for reach in reversed(parties) for file, by in reach.files.items()}
    entered = {folder for file in reached for folder in file.above()}
    wanted = {folder for reach in parties for folder in reach.folders if folder.is_folder}
    contents.reached = {file.name for file in reached}
    left_out: dict[Reason, list[str]] = {reason: [] for reason in Reason}

    def visit(folder: Entry) -> None:
        for entry in sorted(folder, key=lambda entry: entry.is_folder):
            if entry.reasons and entry not in reached and entry not in entered:
                first = next(reason for reason in Reason if reason in entry.reasons)
                left_out[first].append(entry.name + "/" * entry.is_folder)
            elif entry.is_folder:
                contents.folders.append(entry.name)
                visit(entry)
            else:
                contents.files.append(entry.name)
                if entry.reasons - _NAMED_AS_TEST and reached[entry]:
                    contents.named[entry.name] = reached[entry]

    visit(top)
    # The game may write into a folder whose files stay behind.
    contents.folders += sorted(
        f.name for f in wanted - entered if f.reasons and not f.reasons & NEVER
    )
    contents.left_out = {reason.value: names for reason, names in left_out.items() if names}
    if beyond := {name for reach in parties for name in reach.beyond}:
        contents.left_out["outside the game's folder; put a link to each in it"] = sorted(beyond)
