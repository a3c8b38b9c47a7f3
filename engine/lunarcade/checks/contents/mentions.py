"""Find the strings in code and data that may be names of files. Comments do not count.

Where a part of a string is only known in play, it has a `*`.
"""

import ast
import html
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from lunarcade.checks.lua_code import LuaCode
from lunarcade.checks.sources import Source
from lunarcade.checks.syntax import parse_python

#: What `%`, `format`, a glob or package.path fills in.
_GAP = re.compile(r"(?:%(?:\(\w+\))?[-+#\d.]*[a-z]|\$?\{[^{}]*\}|\[[^\[\]]*\]|\?|\*\*/|\*)+")
_IMPORTERS = "import_module", "__import__"
_RUNNERS = "iter_modules", "walk_packages", "run_module", "run_path", "spec_from_file_location"
#: The calls that make a path of their object and their arguments, and what each adds to it.
_PATH_CALLS = {
    **dict.fromkeys(("Path", "PurePath", "join", "joinpath", "glob", "iglob", "str", "fspath"), ""),
    **dict.fromkeys(("resolve", "absolute", "abspath", "realpath", "normpath", "as_posix"), ""),
    **dict.fromkeys(("iterdir", "listdir", "scandir", "walk"), "/*"),
}
#: The calls, in either language, whose first argument is sure to be a path.
_OPENERS = (
    "open", "Path", "lines", "dofile", "loadfile", "getStringFromFile", "getDataFromFile",
    "fullPathForFilename",
)  # fmt: skip
_WRITERS = "write_text", "write_bytes"
_WRITING_MODE = re.compile(r"[wax][bt]?")
_MAX_LENGTH = 300
_MAX_NESTING = 40


class Mention(NamedTuple):
    text: str
    #: ".lua" or ".py" if it is known to be a module's name.
    language: Literal["", ".lua", ".py"] = ""
    #: What is done with the file, if the string is known to be a path.
    use: Literal["", "read", "write"] = ""


def _opened(path: str, mode: str) -> Mention:
    return Mention(path, use="write" if _WRITING_MODE.fullmatch(mode) else "read")


def mentions_in(name: str, content: bytes) -> set[Mention]:
    if name.lower().endswith(".lua"):
        found = _with_gaps(_in_lua(content))
    elif name.lower().endswith(".py"):
        tree = parse_python(Source(name, content))
        found = _with_gaps(
            _Python(name, tree).mentions() if isinstance(tree, ast.Module) else iter(())
        )
    else:
        found = (Mention(text.strip()) for text in _in_data(content) if "*" not in text)
    return {each for each in found if 0 < len(each.text) < _MAX_LENGTH}


def _with_gaps(mentions: Iterator[Mention]) -> Iterator[Mention]:
    for mention in mentions:
        if "*" not in mention.text:
            yield mention  # a file's name may have brackets in it
        yield mention._replace(text=_GAP.sub("*", mention.text))


def _in_lua(content: bytes) -> Iterator[Mention]:
    for caller, text, mode in LuaCode(content.removeprefix(b"\xef\xbb\xbf")).strings():
        if caller == "require":
            yield Mention(text, ".lua")
        elif caller in _OPENERS:
            yield _opened(text, mode)
        elif caller == "listFiles":
            yield Mention(f"{text}/*")
        elif "?" in text and ".lua" in text:  # for package.path, which names folders to look in
            yield from (Mention(part.rpartition("/?")[0].strip("*")) for part in text.split(";"))
        else:
            yield Mention(text)


def _in_data(content: bytes) -> Iterator[str]:
    if b"\0" in content[:1024]:
        return
    text = content.decode("utf-8-sig", "replace")
    if text.lstrip().startswith("<"):
        text = re.sub(r"<!--.*?-->", "", text, flags=re.DOTALL)
        for found in re.finditer(r"""=\s*"([^"]*)"|=\s*'([^']*)'|>([^<]+)""", text):
            yield html.unescape(found[found.lastindex or 0])
        return
    for found in re.finditer(
        r"""("(?:\\.|[^"\\\n])*+")|'([^'\n]*)'|(?:\#|//).*|([^\s"'#,;=:\[\]{}][^\n\t"#,;=:\]}]*)""",
        text,
    ):
        if found[1]:
            yield found[1][1:-1]
            with suppress(ValueError):
                yield json.loads(found[1])
        elif found.lastindex:
            yield found[found.lastindex].removeprefix("- ")


class _Python:
    def __init__(self, name: str, tree: ast.Module) -> None:
        self._tree, self._package = tree, name.split("/")[:-1]
        bound: Counter[str] = Counter()
        values: dict[str, ast.expr] = {}
        for node in ast.walk(tree):
            match node:
                case ast.Assign([ast.Name(id_)], value) | ast.AnnAssign(
                    ast.Name(id_), _, ast.expr() as value
                ):
                    values[id_] = value
                case ast.Name(id_, ast.Store()) | ast.arg(id_):
                    bound[id_] += 1
        self._values = {name: value for name, value in values.items() if bound[name] == 1}
        self._known = {"__package__": ".".join(self._package)}
        self._known["__name__"] = name[:-3].replace("/", ".").removesuffix(".__init__")

    def mentions(self) -> Iterator[Mention]:
        waiting: list[ast.AST] = [self._tree]
        while waiting:
            match node := waiting.pop():
                case ast.Expr(ast.Constant()):  # a docstring
                    pass
                case ast.Import(aliases):
                    yield from (Mention(alias.name, ".py") for alias in aliases)
                case ast.ImportFrom(module, aliases, level):
                    start = self._package[: len(self._package) - level + 1] if level else []
                    start += [module] if module else []
                    for name in "", *(alias.name for alias in aliases):
                        yield Mention(".".join([*start, name]).strip("."), ".py")
                case ast.Call(callee, [first, *_]) if _last_name(callee) in _IMPORTERS:
                    yield Mention(self._text(first, waiting), ".py")
                case ast.Call(ast.Attribute(owner, name)) if name in _WRITERS:
                    yield _opened(self._text(owner, waiting), "w")
                    waiting += *node.args, *node.keywords
                case ast.Call(ast.Name(name), [first, *rest], keywords) if name in _OPENERS:
                    modes = [*rest, *(each.value for each in keywords if each.arg == "mode")]
                    mode = self._text(modes[0], []) if modes and name == "open" else ""
                    yield _opened(self._text(node if name == "Path" else first, waiting), mode)
                    waiting += [*rest, *keywords] if name != "Path" else []
                case ast.Name() | ast.Attribute() if _last_name(node) in _IMPORTERS + _RUNNERS:
                    yield Mention("*", ".py")
                case ast.Constant() | ast.JoinedStr() | ast.BinOp() | ast.Call():
                    yield Mention(self._text(node, waiting))
                case _:
                    waiting += ast.iter_child_nodes(node)

    def _text(self, node: ast.expr, unread: list[ast.AST], depth: int = 0) -> str:
        """Return what is known of a string or a path. The parts that are not go to `unread`."""

        def text(part: ast.expr) -> str:
            return self._text(part, unread, depth + 1)

        match node:
            case _ if depth > _MAX_NESTING:
                unread.append(node)
                return "*"
            case ast.Constant(str(value)):
                return value
            case ast.Name(name) if name in self._values and name not in self._known:
                self._known[name] = "*"  # in case that it is made of itself
                self._known[name] = self._text(self._values[name], [], depth + 1)[:_MAX_LENGTH]
                return self._known[name]
            case ast.Name(name):
                return self._known.get(name, "*")
            case ast.JoinedStr(parts):
                return "".join(map(text, parts))
            case ast.FormattedValue(value):
                return text(value)
            case ast.BinOp(left, ast.Add() | ast.Div() as sign, right):
                return text(left) + "/" * isinstance(sign, ast.Div) + text(right)
            case ast.BinOp(left, ast.Mod(), right):
                unread.append(right)
                return text(left)
            case ast.Call(ast.Attribute(owner, "format"), arguments, keywords):
                unread += [*arguments, *keywords]
                return text(owner)
            case ast.Call(ast.Attribute(owner, "rglob"), [pattern]):
                return f"{text(owner)}/*{text(pattern)}"
            case ast.Call(callee, arguments) if _last_name(callee) in _PATH_CALLS:
                owners = [callee.value] if isinstance(callee, ast.Attribute) else []
                return "/".join(map(text, [*owners, *arguments])) + _PATH_CALLS[_last_name(callee)]
        unread += [node] if depth else ast.iter_child_nodes(node)
        return "*"


def _last_name(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def is_really_a_test(content: bytes) -> bool:
    """Return whether a Python file that is named like a test is also written like one."""
    if re.search(rb"^class \w+\((?![^)]*TestCase)[^)]", content, re.MULTILINE):
        return False  # it may be a scene
    signs = (
        rb"^((async )?def test|class Test\w*:|assert |(import|from) .*(pytest|unittest|testing))"
    )
    return not content.strip() or re.search(signs, content, re.MULTILINE) is not None
