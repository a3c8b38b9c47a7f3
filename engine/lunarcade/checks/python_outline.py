"""Make a stand-in for a Python file without running it: its names, and classes with no bodies."""

import ast
import builtins
import importlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from lunarcade.checks.finding import Finding
from lunarcade.checks.python_imports import find_in_game, is_installed
from lunarcade.checks.sources import Source
from lunarcade.checks.syntax import parse_python
from lunarcade.core.errors import suggestion

#: A value that only running the code would show, and one that is no scene and makes none.
UNKNOWN, PLAIN = object(), object()
_MAKE_ANYTHING = "type", "getattr", "eval", "next", "__import__", "importlib", "types", "runpy"
_VIEWS = "View", "UIView", "DirectorView"


class View:
    """Stands for `arcade.View`, since importing that needs OpenGL."""

    __module__ = "arcade.application"


@dataclass
class _Library:
    """A dotted name in Arcade, or in `lunarcade.interop`, which imports it."""

    name: str


@dataclass
class Outline:
    module: str
    values: dict[str, object] = field(default_factory=dict)
    has_all_names: bool = False
    has_all_classes: bool = True
    exported: list[str] | None = None  # its `__all__`


class Outlines:
    def __init__(self, game: Path) -> None:
        self._game = game
        self._modules: dict[str, object] = {}
        #: What has been outlined, by name: the files that were asked for, and what they import.
        self.files: dict[str, Outline] = {}
        self.findings: list[Finding] = []

    def of(self, path: Path, module: str) -> Outline:
        file, outline = path.relative_to(self._game).as_posix(), Outline(module)
        self.files.setdefault(file, outline)
        self._modules.setdefault(module, outline)
        try:
            tree = parse_python(Source(file, path.read_bytes()))
        except OSError:
            tree = None
        if isinstance(tree, ast.Module):
            package = module if path.stem == "__init__" else module.rpartition(".")[0]
            _Reader(self, outline, file, package).read(tree)
        return outline

    def module(self, name: str) -> object:
        if name not in self._modules:
            self._modules[name] = self._import(name)
        return self._modules[name]

    def _import(self, name: str) -> object:
        top = name.partition(".")[0]
        if (top == "arcade" and ".examples" not in name) or name.startswith("lunarcade.interop"):
            return _Library(name)
        if top == "lunarcade" and name.count(".") < 2:
            try:
                return importlib.import_module(name)
            except ImportError:
                return UNKNOWN
        if top in sys.stdlib_module_names and top not in _MAKE_ANYTHING:
            return PLAIN
        if is_installed(top, self._game) or (spec := find_in_game(self._game, name)) is None:
            return UNKNOWN
        if top != name:
            self.module(name.rpartition(".")[0])
        if spec.origin is None:  # a folder with no __init__.py
            return Outline(name, has_all_names=True)
        return self.of(Path(spec.origin), name) if spec.origin.endswith(".py") else UNKNOWN

    def member(self, owner: object, name: str) -> object:
        """Return None if the owner has nothing of that name."""
        match owner:
            case Outline() if name in owner.values:
                return owner.values[name]
            case Outline() if find_in_game(self._game, f"{owner.module}.{name}"):
                return self.module(f"{owner.module}.{name}")
            case Outline():
                return None if owner.has_all_names and not name.startswith("__") else UNKNOWN
            case _Library() if name in _VIEWS:
                return View
            case _Library() if name not in ("ViewScene", "examples"):
                return _Library(f"{owner.name}.{name}")
            case ModuleType() if name == "interop":
                return self.module("lunarcade.interop")
            case ModuleType():
                value = getattr(owner, name, UNKNOWN)
                return value if isinstance(value, type | ModuleType) or value is UNKNOWN else PLAIN
        return PLAIN if owner is PLAIN else UNKNOWN


class _Reader:
    def __init__(self, outlines: Outlines, outline: Outline, file: str, package: str) -> None:
        self._outlines, self._outline, self._values = outlines, outline, outline.values
        self._file, self._package = file, package
        self._knows_names = True

    def read(self, tree: ast.Module) -> None:
        for node in ast.walk(tree):
            match node:
                case (
                    ast.Name("globals" | "vars" | "locals" | "exec") | ast.Attribute(attr="modules")
                ):
                    self._knows_names = self._outline.has_all_classes = False
                case ast.Global(names):
                    self._values |= dict.fromkeys(names, UNKNOWN)
        for statement in tree.body:
            self._follow(statement)
        self._outline.has_all_names = self._knows_names and "__getattr__" not in self._values

    def _report(self, node: ast.stmt | ast.expr, message: str) -> None:
        self._outlines.findings.append(Finding(self._file, node.lineno, message))

    def _follow(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Import(aliases):
                for alias in aliases:
                    whole, top = self._outlines.module(alias.name), alias.name.partition(".")[0]
                    module = whole if alias.asname else self._outlines.module(top)
                    self._values[alias.asname or top] = module
            case ast.ImportFrom():
                self._import_from(statement)
            case ast.ClassDef(name):
                self._values[name] = self._class(statement)
                self._outline.has_all_classes &= self._values[name] is not UNKNOWN
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                self._values[name] = UNKNOWN if _may_make_a_class(statement) else PLAIN
            case ast.Assign([ast.Name("__all__")], ast.List(items) | ast.Tuple(items)):
                self._outline.exported = [str(getattr(item, "value", "")) for item in items]
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                ast.Name(name), _, ast.expr() as value
            ):
                self._values[name] = self._value(value)
            case ast.Delete(targets):
                for target in targets:
                    self._values.pop(getattr(target, "id", ""), None)
            case ast.If(test, _, []) if ast.unparse(test) == "__name__ == '__main__'":
                pass
            case _:
                for node in ast.walk(statement):
                    self._values |= dict.fromkeys(_bound_by(node), UNKNOWN)
                    self._outline.has_all_classes &= not isinstance(node, ast.ClassDef | ast.Delete)
                self._knows_names &= "*" not in self._values

    def _import_from(self, statement: ast.ImportFrom) -> None:
        above = self._package.split(".") if self._package else []
        if statement.level > len(above):
            self._report(
                statement,
                "a relative import fails here; start at the game's folder, "
                "as in: from scenes.parts import Ship",
            )
            self._knows_names = self._outline.has_all_classes = False
            return
        start = above[: len(above) - statement.level + 1] if statement.level else []
        name = ".".join(filter(None, [*start, statement.module]))
        module = self._outlines.module(name)
        for alias in statement.names:
            for each in self._everything_in(module) if alias.name == "*" else [alias.name]:
                if (value := self._outlines.member(module, each)) is None:
                    assert isinstance(module, Outline)
                    self._report(
                        statement, f"{name} has no '{each}'{suggestion(each, module.values)}"
                    )
                self._values[alias.asname or each] = UNKNOWN if value is None else value

    def _everything_in(self, module: object) -> list[str]:
        if isinstance(module, ModuleType) and hasattr(module, "__all__"):
            return list(module.__all__)
        if isinstance(module, Outline) and module.has_all_names:
            public = [name for name in module.values if not name.startswith("_")]
            return public if module.exported is None else list(filter(None, module.exported))
        self._knows_names = False
        return []

    def _class(self, definition: ast.ClassDef) -> object:
        bases = [self._value(base) for base in definition.bases]
        decorators = [self._value(decorator) for decorator in definition.decorator_list]
        if UNKNOWN in (*bases, *decorators):
            return UNKNOWN
        known = tuple(base for base in bases if isinstance(base, type))
        try:
            return type(definition.name, known, {"__module__": self._outline.module})
        except (TypeError, AttributeError):  # such a base, as an enum, wants a body
            return UNKNOWN

    def _value(self, node: ast.expr) -> object:
        match node:
            case ast.Name(name) if name in self._values:
                return self._values[name]
            case ast.Name(name) if hasattr(builtins, name) or name.startswith("__"):
                return UNKNOWN if name in _MAKE_ANYTHING else PLAIN
            case ast.Name(name) if self._knows_names:
                self._report(node, f"'{name}' is not defined{suggestion(name, self._values)}")
            case ast.Attribute(owner, name):
                value = self._outlines.member(self._value(owner), name)
                return UNKNOWN if value is None else value
            case ast.Call(callee, arguments):
                values = [self._value(each) for each in (callee, *arguments)]
                passes_a_class = any(isinstance(value, type) for value in values[1:])
                return UNKNOWN if UNKNOWN in values or passes_a_class else PLAIN
            case ast.Constant() | ast.BinOp() | ast.UnaryOp() | ast.JoinedStr() | ast.Compare():
                return PLAIN
            case ast.List(items) | ast.Tuple(items) if all(
                isinstance(i, ast.Constant) for i in items
            ):
                return PLAIN
        return UNKNOWN


def _may_make_a_class(function: ast.AST) -> bool:
    gives = (node.value for node in ast.walk(function) if isinstance(node, ast.Return))
    return any(value and not isinstance(value, ast.Constant | ast.BinOp) for value in gives)


def _bound_by(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Name(name, ast.Store()):
            yield name
        case ast.alias(name, other):
            yield other or name.partition(".")[0]
        case _ if isinstance(defined := getattr(node, "name", None), str):
            yield defined
