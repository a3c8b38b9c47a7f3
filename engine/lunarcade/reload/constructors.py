"""Read from a file's text, in either language, what an edit has done to its constructors."""

import re

_HEADING = re.compile(rb"^(?: {0,4}+\t?+def |(?:local )?function (?:\w++[.:])*+)(\w++)", re.M)
_CONSTRUCTORS = {b"__init__", b"on_enter", b"ctor", b"onEnter", b"onCreate", b"init", b"setup"}
_UNINDENTED = re.compile(rb"\n(?:end\b|[A-Za-z@]\w*+ )")
#: The left side of a statement such as `self.a, self.b = 1, 2` or `self.a: int = 1`.
_TARGETS = re.compile(rb"self\.\w++(?: *+, *+[\w.]++){0,20}(?= *+(?::[^=\n(]*+)?=[^=])")


def new_fields(old: bytes, new: bytes) -> set[str]:
    """Return those that an edit has added, and that live objects therefore lack."""
    return _fields(new) - _fields(old)


def have_changed(old: bytes, new: bytes) -> bool:
    return _code(old).split() != _code(new).split()


def _code(source: bytes) -> bytes:
    _, *parts = _HEADING.split(source)
    functions = zip(parts[::2], parts[1::2], strict=True)
    bodies = (body for name, body in functions if name in _CONSTRUCTORS)
    return b"\n".join(_UNINDENTED.split(body, maxsplit=1)[0] for body in bodies)


def _fields(source: bytes) -> set[str]:
    targets = b" ".join(_TARGETS.findall(_code(source)))
    return {name.decode() for name in re.findall(rb"self\.(\w+)", targets)}
