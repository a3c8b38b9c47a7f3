"""Find the scene files that give no scene, by asking the engine itself about their stand-ins."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from lunarcade.assets.files import Folders
from lunarcade.checks.finding import Finding
from lunarcade.checks.lua_outline import LuaOutlines
from lunarcade.checks.python_outline import UNKNOWN, Outline, Outlines, View
from lunarcade.checks.sources import Source
from lunarcade.core.errors import AssetError, LunarcadeError
from lunarcade.definitions.inventory import _runtime
from lunarcade.game.scenes import locate_scene, scene_class, scene_folders
from lunarcade.lua.host import module_files


def find_bad_scenes(
    game: Path, names: Iterable[str], sources: list[Source], python: Outlines
) -> Iterator[Finding]:
    """`sources` are the files that compile. Only named scenes count: the rest may be modules."""
    by_path = {game / source.file: source for source in sources if not source.mod}
    scenes = scene_folders(game)
    modules = Folders([game, *scenes.folders])

    def module(name: str) -> bytes | None:
        with suppress(AssetError):
            path = next(filter(None, map(modules.find, module_files(name))), game)
            return by_path[path].content if path in by_path else None
        return None

    lua = LuaOutlines(module, [source.content for source in by_path.values() if source.is_lua])
    for name in names:
        try:
            source = by_path.get(locate_scene(scenes, name))
        except AssetError:
            continue  # it is reported where it is named
        if source and source.is_lua:
            value, line = lua.of(source.content)
            if problem := value and _lua_problem(value):
                yield Finding(source.file, line, problem)
        elif source and (problem := _python_problem(python.of(game / source.file, "<scene>"))):
            yield Finding(source.file, 1, problem)


@cache
def _lua_problem(value: str) -> str | None:
    with _runtime(None, cocos=False) as host:
        try:
            host.make_scene(host.load_scene_file(f"return {value}".encode(), "file"), "file", None)
        except LunarcadeError as error:
            return str(error).partition(": ")[2]
    return None


def _python_problem(outline: Outline) -> str | None:
    classes = {value for value in outline.values.values() if isinstance(value, type)}
    try:
        scene_class(classes, outline.module, "file", lambda kind: issubclass(kind, View))
    except LunarcadeError as error:
        problem = str(error).partition(": ")[2]
        has_own = any(kind.__module__ == outline.module for kind in classes)
        is_one_too_many = has_own and not problem.endswith("none")
        is_whole = outline.has_all_names and UNKNOWN not in outline.values.values()
        return problem if outline.has_all_classes and (is_whole or is_one_too_many) else None
    return None
