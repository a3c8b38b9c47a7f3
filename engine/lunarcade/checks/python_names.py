"""Note the private names that a game's node classes share with the engine's."""

import ast
import inspect
import logging
from functools import cache

import lunarcade

log = logging.getLogger("lunarcade")

_NODE_CLASSES = {
    name: kind
    for name, kind in (vars(lunarcade) | vars(lunarcade.ui)).items()
    if isinstance(kind, type) and issubclass(kind, lunarcade.Node)
}


def note_taken_names(file: str, tree: ast.Module) -> None:
    """A class counts if its bases lead to one of the engine's within the file."""
    kinds: dict[str, type | None] = dict(_NODE_CLASSES)
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom(module, aliases):
                is_ours = (module or "").partition(".")[0] == "lunarcade"
                for alias in aliases:
                    ours = _NODE_CLASSES.get(alias.name) if is_ours else None
                    kinds[alias.asname or alias.name] = ours
            case ast.ClassDef(name, bases):
                names = (ast.unparse(base).removeprefix("lunarcade.") for base in bases)
                found = (kinds.get(each.removeprefix("ui.")) for each in names)
                kind = kinds[name] = next(filter(None, found), None)
                if kind is not None:
                    _note(file, node, kind)


def _note(file: str, definition: ast.ClassDef, kind: type) -> None:
    for name, line in _private_names(definition).items():
        if any(name in _taken_by(base) for base in kind.__mro__):
            log.warning(
                "%s:%d: note: the engine has its own '%s' on every %s; choose another name",
                file, line, name, kind.__name__,
            )  # fmt: skip


@cache
def _taken_by(kind: type) -> dict[str, int]:
    if not kind.__module__.startswith("lunarcade."):
        return {}
    return _private_names(ast.parse(inspect.getsource(kind)).body[0])


def _private_names(definition: ast.AST) -> dict[str, int]:
    """Return the line on which a class first sets each, for itself or for an instance."""
    found = [
        (node.lineno, node.attr)
        for node in ast.walk(definition)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if isinstance(node.value, ast.Name) and node.value.id == "self"
    ]
    for statement in ast.iter_child_nodes(definition):
        match statement:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                found.append((statement.lineno, name))
            case ast.Assign([ast.Name(name), *_]) | ast.AnnAssign(ast.Name(name)):
                found.append((statement.lineno, name))
    lines: dict[str, int] = {}
    for line, name in sorted(found):
        if name.startswith("_") and not name.startswith("__"):
            lines.setdefault(name, line)
    return lines
