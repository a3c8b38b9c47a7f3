"""Tell an edit of a Lua file's code from one of its comments or layout."""

import re

_TOKEN = re.compile(
    rb"""
      --\[(?P<a>=*)\[.*?\](?P=a)\] | --[^\n]*    # comments
    | (?P<code> \[(?P<b>=*)\[.*?\](?P=b)\] | "(?:\\.|[^"\\])*+" | '(?:\\.|[^'\\])*+' | \w+ | \S )
    """,
    re.DOTALL | re.VERBOSE,
)


def lua_tokens(source: bytes) -> list[bytes]:
    found = _TOKEN.finditer(b"\n".join(source.splitlines()))
    return [token["code"] for token in found if token["code"]]
