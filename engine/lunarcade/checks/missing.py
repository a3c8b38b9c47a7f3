"""Find the scenes, modules and assets that a game names and does not have."""

import logging
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

from lunarcade.assets.files import Folders
from lunarcade.assets.library import ARCADE_PREFIX, assets_of
from lunarcade.assets.search_paths import SearchPaths
from lunarcade.checks.finding import Finding
from lunarcade.checks.library import Library, MissingError
from lunarcade.checks.lua_references import LuaReferences
from lunarcade.checks.reference import Reference
from lunarcade.checks.sources import Source
from lunarcade.checks.subject import Subject
from lunarcade.core.errors import LunarcadeError, suggestion
from lunarcade.definitions.inventory import engine_modules
from lunarcade.game.scenes import _in_mod, locate_scene, scene_folders
from lunarcade.mods.package import Package

log = logging.getLogger("lunarcade")

_Use = tuple[Source, Reference]


def find_missing(subject: Subject, lua: LuaReferences, uses: list[_Use]) -> Iterator[Finding]:
    finder = _Finder(subject, lua)
    problems: dict[object, LunarcadeError | None] = {}
    found = []
    for source, reference in uses:
        if (reference.kind == "scene" or reference.name not in lua.excused) and not (
            lua.makes_frames and "frame" in reference.kind
        ):
            if (key := (source.mod, reference._replace(line=0))) not in problems:
                problems[key] = finder.problem(reference, source.mod)
            if problem := problems[key]:
                found.append((source, reference, problem))
    modules = {use.name for source, use, _ in found if use.kind == "module" and not source.mod}
    provided = engine_modules(modules, in_project=bool(subject.project)) if modules else ()
    for source, reference, problem in found:
        if reference.kind == "module" and reference.name in provided and not source.mod:
            continue
        name = problem.name if isinstance(problem, MissingError) else reference.name
        about = "" if name == reference.name else f"'{reference.name}': "
        finding = Finding(source.file, reference.line, f"{about}{problem}")
        is_absent = isinstance(problem, MissingError) and not name.startswith(ARCADE_PREFIX)
        if subject.game is None and is_absent:
            log.warning("%s:%d: note: the game must have '%s'", *finding[:2], name)
        else:
            yield finding


class _Finder:
    def __init__(self, subject: Subject, lua: LuaReferences) -> None:
        self._subject, self._lua = subject, lua
        self._libraries: dict[Package | None, Library] = {}

    def problem(self, reference: Reference, mod: Package | None) -> LunarcadeError | None:
        try:
            if reference.kind == "scene":
                self._find_scene(reference.name)
            elif reference.kind == "module":
                self._find_module(reference.name, mod)
            else:
                self._library(mod).load(reference)
        except LunarcadeError as error:
            return error
        return None

    def _library(self, mod: Package | None) -> Library:
        if mod not in self._libraries:
            game, mods = self._subject.game, self._subject.mods
            if game is None or mod is not None:
                folders = assets_of(game).files.folders[:1] if game else []
                self._libraries[mod] = Library(Folders(folders), mods, mod)
            else:
                is_unknown = self._lua.searches_elsewhere or self._lua.module_paths is None
                anywhere = self._subject.files if is_unknown else ()
                files = self._search_paths(game.resolve())
                self._libraries[mod] = Library(files, mods, None, [game / f for f in anywhere])
        return self._libraries[mod]

    def _search_paths(self, game: Path) -> SearchPaths:
        project = self._subject.project
        folders = project.folders() if project else assets_of(game).files.folders
        files = SearchPaths(project.root if project else game, folders, game / ".no player")
        files.paths += map(files.absolute, self._lua.search_paths)
        files.resolutions += self._lua.resolutions
        return files

    def _find_scene(self, name: str) -> None:
        if not any(mod.spelling(_in_mod(name)) for mod in self._subject.mods):
            if self._subject.game is None:
                raise MissingError("", name)
            locate_scene(scene_folders(self._subject.game), name)

    @cached_property
    def _modules(self) -> Folders:
        game = self._subject.game
        assert game is not None
        if self._subject.project:
            return self._library(None).files
        return Folders([game, *scene_folders(game).folders])

    def _find_module(self, name: str, mod: Package | None) -> None:
        stem = name.removesuffix(".lua").removesuffix(".luac").replace(".", "/").lstrip("/")
        find: Callable[[str], object] = mod.spelling if mod else self._modules.find
        game, paths = self._subject.game, () if mod else self._lua.module_paths
        if self._subject.project or paths is None:
            find = self._library(None).find
        by_path = find if self._subject.project or not game else Folders([game]).find
        on_path = (by_path(path.replace("?", stem)) for path in paths or ())
        if not (find(f"{stem}.lua") or find(f"{stem}/init.lua") or any(on_path)):
            files = mod.names() if mod else self._modules.names()
            known = (file[:-4].replace("/", ".") for file in files if file.endswith(".lua"))
            raise LunarcadeError(f"there is no module '{name}'{suggestion(name, known)}")
