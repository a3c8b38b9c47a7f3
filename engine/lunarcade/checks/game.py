"""Run every check on a game, a cocos2d-x project or a mod."""

from collections.abc import Iterator
from pathlib import Path

from lunarcade.checks.finding import Finding
from lunarcade.checks.lacking_names import find_lacking_names
from lunarcade.checks.lua_references import LuaReferences
from lunarcade.checks.missing import find_missing
from lunarcade.checks.python_imports import find_missing_imports
from lunarcade.checks.python_names import note_taken_names
from lunarcade.checks.python_references import python_references
from lunarcade.checks.sources import is_framework, is_test
from lunarcade.checks.subject import Subject, open_subject
from lunarcade.checks.syntax import check_lua, find_unreturned_scene, parse_python


def check_game(folder: Path) -> list[Finding]:
    """Return what every check finds, by file and line. Raise if the folder holds no game."""
    subject = open_subject(folder)
    try:
        return sorted({*subject.findings, *_check_code(subject)})
    finally:
        for mod in subject.mods:
            mod.close()


def _check_code(subject: Subject) -> Iterator[Finding]:
    uses, scripts = list(subject.uses), []
    for source in subject.sources:
        if source.is_lua:
            if finding := check_lua(source):
                yield finding
            elif not (subject.project and is_framework(source.file)):
                scripts.append(source)
                yield from () if subject.project else find_unreturned_scene(source)
        elif isinstance(tree := parse_python(source), Finding):
            yield tree
        elif not is_test(source.file):
            uses += ((source, reference) for reference in python_references(tree))
            note_taken_names(source.file, tree)
            if subject.game is not None and not subject.project:
                yield from find_missing_imports(subject.game, source.file, tree)
    lua = LuaReferences(scripts)
    uses += ((source, reference) for source in scripts for reference in lua.of(source))
    yield from find_missing(subject, lua, uses)
    yield from find_lacking_names(source for source in subject.sources if source.is_lua)
