"""Find faults in a game without running it."""

from collections.abc import Callable, Iterable
from pathlib import Path

from lunarcade.assets.manifest import read_manifest
from lunarcade.assets.project import read_project
from lunarcade.checks.finding import Finding
from lunarcade.checks.lacking_names import find_lacking_names
from lunarcade.checks.lua_files import lua_files

CHECKS: tuple[Callable[[Path], Iterable[Finding]], ...] = (find_lacking_names,)


def check_game(folder: Path) -> list[Finding]:
    """Return what every check finds, by file and line. Raise if the folder holds no game."""
    # Which file is a project's main one makes no difference here, so any will do.
    sources = () if (folder / "game.toml").exists() else lua_files(folder)
    if (
        read_project(folder, min((f for f in sources if f.startswith("src/")), default=None))
        is None
    ):
        read_manifest(folder)
    return sorted({finding for check in CHECKS for finding in check(folder)})
