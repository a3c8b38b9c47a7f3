"""Find what a Python file imports as it loads, and neither the game nor this Python has."""

import ast
import importlib
import sys
from collections.abc import Iterator
from functools import partial
from importlib import machinery
from importlib.util import find_spec
from pathlib import Path

from lunarcade.checks.finding import Finding
from lunarcade.core.errors import suggestion

_LOADERS = (
    (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
    (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
    (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
)


def find_in_game(folder: Path, name: str) -> machinery.ModuleSpec | None:
    """Have Python's own finder look for a module, with none of its packages imported."""
    finder = machinery.FileFinder(str(folder.joinpath(*name.split(".")[:-1])), *_LOADERS)
    return finder.find_spec(name)


def is_installed(top: str, game: Path) -> bool:
    """The game's folder may be on the path, as the working directory of a program."""
    try:
        spec = find_spec(top)
    except ValueError:  # it is loaded, and has no file
        return True
    if spec is None:
        return False
    places = spec.submodule_search_locations or [spec.origin or ""]
    return all(Path(place).parent != game.resolve() for place in places)


def changes_import_path(tree: ast.Module) -> bool:
    attributes = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    return any(node.attr == "path" and ast.unparse(node) == "sys.path" for node in attributes)


def find_missing_imports(
    game: Path, file: str, tree: ast.Module, is_played: bool
) -> Iterator[Finding]:
    """An import within `if`, `try` or a function may be meant to fail, and is passed over."""
    homes = (game,) if is_played else (game, (game / file).parent)  # a script is run by itself
    of_module = partial(_of_module, homes, is_played)
    for statement in tree.body:
        match statement:
            case ast.Import(aliases):
                problems = [of_module(alias.name) for alias in aliases]
            case ast.ImportFrom(str(module), aliases, 0):
                problems = [of_module(module) or _of_name(module, a.name) for a in aliases]
            case _:
                problems = []
        yield from (Finding(file, statement.lineno, problem) for problem in problems if problem)


def _of_module(homes: tuple[Path, ...], is_played: bool, name: str) -> str | None:
    """In a maker's tool only a slip counts, since it may need what is not installed."""
    top = name.partition(".")[0]
    if any(find_in_game(home, name) for home in homes):
        return None
    if top in sys.stdlib_module_names or is_installed(top, homes[0]):
        return None
    files = homes[0].joinpath(*name.split(".")[:-1]).glob("*.py")
    known = [".".join(path.relative_to(homes[0]).with_suffix("").parts) for path in files]
    hint = suggestion(name, known)
    return f"there is no module '{name}'{hint}" if hint or is_played else None


def _of_name(module: str, name: str) -> str | None:
    """Judge only the engine's modules that need no display, since others would have to be run."""
    if name == "*" or module not in ("lunarcade", "lunarcade.actions", "lunarcade.transitions"):
        return None
    engine = importlib.import_module(module)
    if name in dir(engine) or name in engine.__all__ or find_spec(f"{module}.{name}"):
        return None
    return f"{module} has no '{name}'{suggestion(name, engine.__all__)}"
