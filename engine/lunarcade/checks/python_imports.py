"""Find what a Python file imports as it loads, and neither the game nor this Python has."""

import ast
import importlib
import sys
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from lunarcade.checks.finding import Finding
from lunarcade.core.errors import suggestion


def find_missing_imports(game: Path, file: str, tree: ast.Module) -> Iterator[Finding]:
    """An import within `if`, `try` or a function may be meant to fail, and is passed over."""
    if any(
        isinstance(node, ast.Attribute) and ast.unparse(node) == "sys.path"
        for node in ast.walk(tree)
    ):
        return
    homes = game, (game / file).parent  # the second for a script that is run by itself
    of_module = partial(_of_module, homes, file.lower().startswith("scenes/"))
    for statement in tree.body:
        match statement:
            case ast.Import(aliases):
                problems = [of_module(alias.name) for alias in aliases]
            case ast.ImportFrom(str(module), aliases, 0):
                problems = [of_module(module) or _of_name(module, a.name) for a in aliases]
            case _:
                problems = []
        yield from (Finding(file, statement.lineno, problem) for problem in problems if problem)


def _of_module(homes: tuple[Path, ...], in_scene: bool, name: str) -> str | None:
    """Outside a scene only a slip counts, since a maker's tool may need what is not installed."""
    top, *inner = name.split(".")
    paths = (home.joinpath(top, *inner) for home in homes)
    if any(path.is_dir() or any(path.parent.glob(f"{path.name}.*")) for path in paths):
        return None
    if top in sys.stdlib_module_names or top in sys.modules or find_spec(top):
        return None
    files = homes[0].joinpath(*name.split(".")[:-1]).glob("*.py")
    known = [".".join(path.relative_to(homes[0]).with_suffix("").parts) for path in files]
    hint = suggestion(name, known)
    return f"there is no module '{name}'{hint}" if hint or in_scene else None


def _of_name(module: str, name: str) -> str | None:
    """Judge only the engine's modules that need no display, since others would have to be run."""
    if name == "*" or module not in ("lunarcade", "lunarcade.actions", "lunarcade.transitions"):
        return None
    engine = importlib.import_module(module)
    if name in dir(engine) or name in engine.__all__ or find_spec(f"{module}.{name}"):
        return None
    return f"{module} has no '{name}'{suggestion(name, engine.__all__)}"
