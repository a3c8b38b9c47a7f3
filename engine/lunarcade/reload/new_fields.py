"""Read from a file's text, in either language, which fields its constructors set."""

import re

_HEADING = re.compile(rb"^(?: {0,4}+\t?+def |(?:local )?function (?:\w++[.:])*+)(\w++)", re.M)
_CONSTRUCTORS = {b"__init__", b"on_enter", b"ctor", b"onEnter", b"onCreate", b"init", b"setup"}
#: The left side of a statement such as `self.a, self.b = 1, 2` or `self.a: int = 1`.
_TARGETS = re.compile(rb"self\.\w++(?: *+, *+[\w.]++){0,20}(?= *+(?::[^=\n(]*+)?=[^=])")


def new_fields(old: bytes, new: bytes) -> set[str]:
    """Return those that an edit has added, and that live objects therefore lack."""
    return _fields(new) - _fields(old)


def _fields(source: bytes) -> set[str]:
    _, *parts = _HEADING.split(source)
    functions = zip(parts[::2], parts[1::2], strict=True)
    code = b"\n".join(body for name, body in functions if name in _CONSTRUCTORS)
    targets = b" ".join(_TARGETS.findall(code))
    return {name.decode() for name in re.findall(rb"self\.(\w+)", targets)}
