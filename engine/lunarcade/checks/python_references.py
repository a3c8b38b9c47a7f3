"""Find the scenes and assets that Python names in the calls that load them."""

import ast
from collections import Counter
from collections.abc import Iterator

from lunarcade.checks.reference import Kind, Reference

#: By the last part of a name that comes from `lunarcade`: the first parameters, and what they name.
_LOADERS: dict[str, dict[str, Kind | None]] = {
    "scene": {"name": "scene"},
    "preload": {"names": "media"},
    "load_sheet": {"name": "sheet", "image": "image"},
    "TileMap": {"file": "map"},
    "ParticleSystem": {"settings": "particles", "image": "image"},
    "ProgressTimer": {"sprite": "image"},
    "MotionStreak": {"fade": None, "width": None, "image": "image"},
    "Label": {"text": None, "font_size": None, "font": "font"},
    "MenuItemSprite": {"normal": "image", "selected": "image", "disabled": "image"},
    "Skin": {"normal": "image", "pressed": "image", "disabled": "image"},
    "play": {"sound": "sound"},
    "play_music": {"sound": "sound"},
    **{
        name: {"image": "image"}
        for name in ("Sprite", "NineSlice", "Backdrop", "ImageView", "CharMap", "load_image")
    },
}
#: What these keywords name, in any call of the engine's.
_KEYWORDS: dict[str, Kind | None] = {
    "font": "font", "skin": "image", "tick": "image", "track": "image", "fill": "image",
    "knob": "image",
}  # fmt: skip


def python_references(tree: ast.Module) -> Iterator[Reference]:
    return _Reader(tree).references()


class _Reader:
    def __init__(self, tree: ast.Module) -> None:
        self._tree = tree
        self._imported: set[str] = set()  # the file's names for the engine and its modules
        self._loaders: dict[str, str] = {}  # and for what it has imported from them
        bound: Counter[str] = Counter()
        values: dict[str, ast.expr] = {}
        for node in ast.walk(tree):
            match node:
                case ast.Import(names):
                    ours = (alias for alias in names if alias.name.split(".")[0] == "lunarcade")
                    self._imported.update(alias.asname or "lunarcade" for alias in ours)
                case ast.ImportFrom(str(module), names, 0) if module.split(".")[0] == "lunarcade":
                    self._loaders |= {alias.asname or alias.name: alias.name for alias in names}
                case ast.Assign([ast.Name() | ast.Attribute() as target], value):
                    values[_dotted(target)] = value
                case ast.Name(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                    bound[_dotted(node)] += 1
                case ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                    bound[name] += 1
        if "*" in self._loaders:
            self._loaders |= {name: name for name in (*_LOADERS, "audio") if not bound[name]}
        self._values = {name: value for name, value in values.items() if bound[name] == 1}

    def references(self) -> Iterator[Reference]:
        # With each node: the engine's class that it is in, and the names that hide the file's.
        waiting: list[tuple[ast.AST, str, frozenset[str]]] = [(self._tree, "", frozenset())]
        while waiting:
            node, base, hidden = waiting.pop()
            inner = list(ast.iter_child_nodes(node))
            match node:
                case ast.Try(handlers=[_, *_]):  # what it tries may be meant to fail
                    inner = inner[len(node.body) :]
                case ast.ClassDef():
                    base = self._loader(node.bases[0], hidden) if node.bases else ""
                case ast.FunctionDef() | ast.Lambda():
                    hidden |= _locals(node)
                case ast.Call():
                    is_super = _dotted(node.func) == "super().__init__"
                    yield from self._of_call(
                        node, base if is_super else self._loader(node.func, hidden)
                    )
                case ast.Subscript(ctx=ast.Load()):
                    yield from self._of_frame(node, hidden)
            waiting += [(child, base, hidden) for child in inner]

    def _loader(self, callee: ast.expr, hidden: frozenset[str]) -> str:
        """Return the last part of a name, if it is the engine's."""
        first, *rest = _dotted(callee).split(".")
        if first in hidden or (first not in self._imported and first not in self._loaders):
            return ""
        return rest[-1] if rest else self._loaders.get(first, "")

    def _of_call(self, call: ast.Call, loader: str) -> Iterator[Reference]:
        if not loader or any(isinstance(argument, ast.Starred) for argument in call.args):
            return
        kinds = _LOADERS.get(loader, {})
        given = dict(zip(kinds, call.args, strict=False))
        given |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
        for parameter, value in given.items():
            if kind := kinds.get(parameter) or _KEYWORDS.get(parameter):
                kind = "layout" if kind == "sheet" and "image" in given else kind
                for item in value.elts if isinstance(value, ast.List | ast.Tuple) else [value]:
                    if (name := self._text(item)) is not None:
                        yield Reference(kind, name, item.lineno)

    def _of_frame(self, node: ast.Subscript, hidden: frozenset[str]) -> Iterator[Reference]:
        match self._values.get(_dotted(node.value), node.value):
            case ast.Call(callee, [file, *_]) if self._loader(callee, hidden) == "load_sheet":
                if (sheet := self._text(file)) and (frame := self._text(node.slice)):
                    yield Reference("frame", frame, node.lineno, sheet)

    def _text(self, node: ast.expr) -> str | None:
        """Return the value of a string, or of a name that is only ever set to one."""
        if isinstance(node, ast.Name):
            node = self._values.get(node.id, node)
        return node.value if isinstance(node, ast.Constant) and type(node.value) is str else None


def _dotted(node: ast.expr) -> str:
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    match node:
        case ast.Name(name):
            parts.append(name)
        case ast.Call(ast.Name("super")):
            parts.append("super()")
        case _:
            parts.append("?")
    return ".".join(reversed(parts))


def _locals(function: ast.AST) -> set[str]:
    nodes = list(ast.walk(function))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}
