"""Read signatures and types from the annotations in scripts/."""

import itertools
import re
from collections.abc import Iterator
from functools import cache

from lunarcade.assets.files import bundled
from lunarcade.definitions.signature import Form, Parameter, Signature

_HEAD = re.compile(r"function\s*([\w.:]*)\s*\(([^)]*)\)")
_TYPE_BLOCK = re.compile(r"^---@(?:alias|class) ([\w.]+).*(?:\n---@field .*)*", re.MULTILINE)


@cache
def lines_of(script: str) -> list[str]:
    path = bundled("scripts") / f"{script.replace('.', '/')}.lua"
    return path.read_text(encoding="utf-8").splitlines()


def comment_above(script: str, line: int) -> list[str]:
    """Return the `---` lines just above a line, without their dashes."""
    above = map(str.strip, reversed(lines_of(script)[: line - 1]))
    return [text[3:] for text in itertools.takewhile(lambda t: t.startswith("---"), above)][::-1]


def declared_types() -> dict[str, str]:
    """Return, by name, the annotations of each alias, and of each class that has fields."""
    paths = sorted(bundled("scripts").rglob("*.lua"))
    blocks = (found for path in paths for found in _TYPE_BLOCK.finditer(path.read_text("utf-8")))
    return {found[1]: found[0] for found in blocks if "@alias" in found[0] or "\n" in found[0]}


def signature_at(script: str, line: int, in_class: bool) -> Signature:
    """Read the function that starts on a line. What is not annotated may be anything."""
    head = _HEAD.search(lines_of(script)[line - 1])
    names = re.findall(r"\w+|\.\.\.", head[2]) if head else []
    takes_object = in_class and head is not None and ":" not in head[1]
    doc, generics, overloads, about_result = [], [], [], ""
    returns: list[str] = []
    typed: dict[str, Parameter] = {}
    whole = None
    for text in (comment := comment_above(script, line)):
        tag, _, rest = text.partition(" ")
        if tag == "@param":
            name, _, rest = rest.partition(" ")
            typed[name] = Parameter(name, *_type_and_rest(rest))
        elif tag == "@return":
            returns += _results(rest)
            about_result = rest.partition(" # ")[2]
        elif tag == "@type" and rest.startswith("fun("):
            whole = _form(rest)
        elif tag == "@overload":
            overloads.append(_form(rest))
        elif tag == "@generic":
            generics.append(rest)
        elif not tag.startswith("@"):
            doc.append(text)
    if whole is None and overloads and not typed:
        whole = overloads.pop(0)
    if whole is None:
        is_named = head is not None and head[1] and " return " not in head.string
        is_annotated = is_named or any(text.startswith("@") for text in comment)
        parameters = [typed.get(name, Parameter(name, "any?")) for name in names]
        parameters += [typed[name] for name in typed if name not in names]
        whole = Form(tuple(parameters), tuple(returns) if is_annotated else ("any",))
    first = whole.parameters[0].name if whole.parameters else "..."
    if in_class and (first == "self" or (takes_object and first != "...")):
        whole = whole._replace(parameters=whole.parameters[1:])
    return Signature("\n".join(doc), (whole, *overloads), in_class, tuple(generics), about_result)


def _results(text: str) -> Iterator[str]:
    """Yield the types in `number x, number y # about`."""
    kind, rest = _type_and_rest(text)
    yield "self" if rest == "self" else kind
    if more := re.match(r"\w+, (.*)", rest):
        yield from _results(more[1])


def _outside_brackets(text: str, marks: str) -> Iterator[int]:
    depth = 0
    for index, character in enumerate(text):
        depth += (character in "({[<") - (character in ")}]>")
        if depth == 0 and character in marks:
            yield index


def _type_and_rest(text: str) -> tuple[str, str]:
    ends = (at for at in _outside_brackets(text, " ") if text[at - 1] not in ":,")
    end = next(ends, len(text))
    return text[:end], text[end + 1 :]


def _split(text: str) -> list[str]:
    edges = [-1, *_outside_brackets(text, ","), len(text)]
    return [part for a, b in itertools.pairwise(edges) if (part := text[a + 1 : b].strip())]


def _form(text: str) -> Form:
    """Parse `fun(name: type, ...): type, ...`."""
    end = next(_outside_brackets(text, ")"))
    parameters = []
    for part in _split(text[len("fun(") : end]):
        name, _, kind = part.partition(": ")
        parameters.append(Parameter(name.rstrip("?"), (kind or "any") + "?" * name.endswith("?")))
    return Form(tuple(parameters), tuple(_split(text[end + 2 :])))
