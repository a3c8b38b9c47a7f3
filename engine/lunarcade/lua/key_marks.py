"""Have Lua source tell scripts/std/order.lua of each key that it stores.

Tables and functions have no order but that of their addresses, and no VM says when one is made or
becomes a key. So `t[k] = v` is compiled as `t[(""):_key(k)] = v`. That keeps the lines, needs no
variable and works in any environment.
"""

import re

_TOKEN = re.compile(
    rb"""
    (?:--)? \[(=*)\[ .*? \]\1\]  |  --[^\r\n]*
    | "(?:[^"\\]|\\.)*+"  |  '(?:[^'\\]|\\.)*+'
    | (?P<open>\[)
    | (?P<store>\]) (?= (?:\s|--\[\[.*?\]\]|--[^\r\n]*)*+ (?:=(?!=)|,) )
    | (?P<read>\])
    """,
    re.VERBOSE | re.DOTALL,
)
#: Left alone, or a large table of data would pass LuaJIT's limit of constants.
_LITERAL = re.compile(rb"""\s*(?:-?[\d.]+|0x[\da-fA-F]+|"[^"]*"|'[^']*')\s*""")


def with_marked_keys(source: bytes) -> bytes:
    """The source must be known to compile."""
    opened: list[int] = []
    insertions: list[tuple[int, bytes]] = []
    for token in _TOKEN.finditer(source):
        if token.lastgroup == "open":
            opened.append(token.end())
        elif token.lastgroup == "store":
            start, end = opened.pop(), token.start()
            if not _LITERAL.fullmatch(source, start, end):
                insertions += (start, b'(""):_key('), (end, b")")
        elif token.lastgroup == "read":
            opened.pop()
    pieces: list[bytes] = []
    copied = 0
    for place, text in sorted(insertions):
        pieces += source[copied:place], text
        copied = place
    return b"".join([*pieces, source[copied:]])
