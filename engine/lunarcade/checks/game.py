"""Run every check on a game, a cocos2d-x project or a mod."""

import ast
import tempfile
from collections.abc import Iterator
from pathlib import Path

from lunarcade.assets.files import folded
from lunarcade.checks.finding import Finding
from lunarcade.checks.lacking_names import find_lacking_names
from lunarcade.checks.lua_references import LuaReferences
from lunarcade.checks.missing import find_missing
from lunarcade.checks.python_imports import changes_import_path, find_missing_imports
from lunarcade.checks.python_names import note_taken_names
from lunarcade.checks.python_outline import Outlines
from lunarcade.checks.python_references import python_references
from lunarcade.checks.scene_files import find_bad_scenes
from lunarcade.checks.sources import Source, is_framework
from lunarcade.checks.subject import Subject, open_subject
from lunarcade.checks.syntax import check_lua, find_unreturned_scene, parse_python
from lunarcade.game.game import Game


def check_game(folder: Path, entry: str | None = None) -> list[Finding]:
    """Return what every check finds, by file and line. Raise if the folder holds no game."""
    subject = open_subject(folder, entry)
    try:
        findings = sorted({*subject.findings, *_check_code(subject)})
    finally:
        for mod in subject.mods:
            mod.close()
    if not findings and subject.game == folder:
        with tempfile.TemporaryDirectory() as player:  # opening a game runs none of its code
            Game(folder, entry=entry, save_dir=player).close()
    return findings


def _check_code(subject: Subject) -> Iterator[Finding]:
    uses, scripts = list(subject.uses), []
    trees: dict[Source, ast.Module] = {}
    for source in subject.sources:
        if source.is_lua:
            if finding := check_lua(source):
                yield finding
            elif not (subject.project and is_framework(source.file)):
                scripts.append(source)
        elif isinstance(tree := parse_python(source), Finding):
            yield tree
        else:
            trees[source] = tree
            uses += ((source, reference) for reference in python_references(tree))
            note_taken_names(source.file, tree)
    lua = LuaReferences(scripts)
    uses += ((source, reference) for source in scripts for reference in lua.of(source))
    yield from find_missing(subject, lua, uses)
    yield from find_lacking_names(source for source in subject.sources if source.is_lua)
    if not subject.project:
        scenes = {reference.name for _, reference in uses if reference.kind == "scene"}
        yield from _check_loading(subject, scenes, scripts, trees)


def _check_loading(
    subject: Subject, scenes: set[str], scripts: list[Source], trees: dict[Source, ast.Module]
) -> Iterator[Finding]:
    unreturned = {source: list(find_unreturned_scene(source)) for source in scripts}
    yield from (finding for findings in unreturned.values() for finding in findings)
    if subject.game is None:
        return
    game = subject.game.resolve()
    outlines = Outlines(game)
    sound = [*trees, *(source for source in scripts if not unreturned[source])]
    yield from find_bad_scenes(game, sorted(scenes), sound, outlines)
    for source in trees:
        if folded(source.file).startswith(("scenes/", "mod_api.py")):
            outlines.of(game / source.file, source.file[:-3].replace("/", "."))
    yield from outlines.findings
    moved = {source.file for source, tree in trees.items() if changes_import_path(tree)}
    for source, tree in trees.items():
        if source.file not in moved:
            is_played = source.file in outlines.files and not moved & subject.reached
            yield from find_missing_imports(game, source.file, tree, is_played)
