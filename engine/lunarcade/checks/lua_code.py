"""Read Lua as text: its code without comments and strings, and its calls."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from lunarcade.lua.wire import to_text

_NOT_CODE = r"""(?:--)?\[(=*)\[.*?(?:\]\1\]|\Z) | --[^\n]*
    | "(?:\\z\s*|\\.|[^"\\\n])*+"? | '(?:\\z\s*|\\.|[^'\\\n])*+'?"""
_FLAGS = re.VERBOSE | re.DOTALL | re.ASCII
_TOKEN = re.compile(_NOT_CODE + r" | \w+ | \.\.\.? | [=~<>]= | \S", _FLAGS)
_DEFINED = re.compile(r"\bfunction\s++(?:\w++[.:])*+(\w++)|\b(\w++)\s*+=(?!=)", re.ASCII)
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_LONGEST_NAME = 9  # in tokens


class Literal(NamedTuple):
    text: str
    line: int


#: A string; the strings in a table; or None for anything else.
Argument = Literal | list[Literal] | None


class Call(NamedTuple):
    name: str  # such as "cc.Sprite:create", or ":play" if it is called on the result of a call
    arguments: list[Argument]
    is_protected: bool  # whether it is inside a pcall, and so may be meant to fail


def _text(source: bytes) -> str:
    return re.sub(r"\r\n?", "\n", to_text(source))


def code_of(source: bytes) -> str:
    """Return a file with only the line ends of its comments, and with its strings emptied."""

    def emptied(found: re.Match[str]) -> str:
        return (" " if found[0][0] == "-" else '""') + "\n" * found[0].count("\n")

    return re.sub(_NOT_CODE, emptied, _text(source), flags=_FLAGS)


def defined_names(code: str) -> set[str]:
    """Return the last part of every name that code assigns to."""
    return {a or b for a, b in _DEFINED.findall(code)}


def _is_word(token: str) -> bool:
    return (token.isidentifier() or token.isalnum()) and token not in ("and", "or", "not")


def _is_string(token: str) -> bool:
    return token[0] in "\"'[" and len(token) > 1


def _string(token: str) -> str | None:
    """Return a string's value, unless it has escapes that no file's name needs."""
    if long := re.fullmatch(r"\[(=*)\[\n?(.*)\]\1\]", token, re.DOTALL):
        return long[2]
    if token[0] in "\"'" and not re.search(r"\\", re.sub(r"\\[\\\"']", "", token)):
        return re.sub(r"\\(.)", r"\1", token[1:-1])
    return None


class LuaCode:
    """The tokens of a file that compiles."""

    def __init__(self, source: bytes) -> None:
        text, line, counted = _text(source), 1, 0
        self._tokens: list[str] = []
        self._lines: list[int] = []
        for found in _TOKEN.finditer(text):
            if not found[0].startswith("--"):
                line, counted = line + text.count("\n", counted, found.start()), found.start()
                self._tokens.append(found[0])
                self._lines.append(line)
        self._tokens += [";"] * 4  # so that looking a little ahead, or behind, is safe
        self._constants: dict[str, str] = {}
        self._aliases: dict[str, str] = {}
        self._read_locals()

    def _read_locals(self) -> None:
        """Note `local name = "text"` and `local name = cc.Something`, if nothing else sets them."""
        tokens = self._tokens
        sets = Counter(self._bound_names())
        for at, token in enumerate(tokens):
            if token == "local" and tokens[at + 2] == "=" and sets[name := tokens[at + 1]] == 1:
                end = at + 3
                while tokens[end + 1] == ".":
                    end += 2
                if tokens[end + 1] != ";" and not re.fullmatch(r"(?!and$|or$)\w+", tokens[end + 1]):
                    continue
                if (value := _string(tokens[end])) is not None:
                    self._constants[name] = value
                elif tokens[at + 3] in ("cc", "ccui", "ccexp", "lunarcade"):
                    self._aliases[name] = "".join(tokens[at + 3 : end + 1])

    def _bound_names(self) -> Iterator[str]:
        """Yield a name each time that it is assigned, or is a parameter or a loop's variable."""
        tokens, in_heading = self._tokens, False
        for at, token in enumerate(tokens):
            if token in ("=", "in") or (token == ")" and in_heading):
                last = at - 1 - 2 * (tokens[at - 1] == "...")
                while tokens[last].isidentifier():
                    yield tokens[last]
                    if tokens[last - 1] != ",":
                        break
                    last -= 2
            in_heading = token == "function" or (in_heading and token != ")")

    def fields(self, *names: str) -> Iterator[Literal]:
        """Yield the string of each `name = "string"` and `name["string"] =`."""
        tokens = self._tokens
        for at, token in enumerate(tokens):
            is_set = token in names and tokens[at + 1] == "=" and tokens[at + 3] != ".."
            is_key = token in names and tokens[at + 1] == "[" and tokens[at + 4] == "="
            if (is_set or is_key) and (literal := self._literal(at + 2, at + 3)):
                yield literal

    def returns(self) -> list[tuple[int, list[str]]]:
        """Return the line and the value of each `return` that is in no function."""
        found, blocks = [], []
        for at, token in enumerate(self._tokens):
            if token in ("function", "if", "do", "repeat"):
                blocks.append(token)
            elif token in ("end", "until") and blocks:
                blocks.pop()
            elif token == "return" and "function" not in blocks:
                found.append((self._lines[at], self._expression(at + 1)))
        return found

    def mentions_once(self, name: str) -> bool:
        return sum(b == name and a not in ".:" for a, b in pairwise(self._tokens)) == 1

    def only_value(self, name: str) -> list[str] | None:
        """Return what is assigned to a name, if that is done just once."""
        tokens = self._tokens
        places = [at for at, token in enumerate(tokens) if token == name]
        sets = [at for at in places if tokens[at + 1] == "=" and tokens[at - 1] not in ".,{"]
        if (count := list(self._bound_names()).count(name)) == len(sets) == 1:
            return self._expression(sets[0] + 2)
        is_function = any(tokens[at - 1 : at + 2] == ["function", name, "("] for at in places)
        return ["function"] if is_function and not count else None

    def _expression(self, start: int) -> list[str]:
        """Return the tokens up to the first that starts another statement."""
        tokens, depth, at = self._tokens, 0, start
        while at < len(tokens) - 4:
            token, before = tokens[at], tokens[at - 1]
            follows_value = at > start and (before[-1] in ")]}\"'" or _is_word(before))
            if not depth and (token in (";", ",", "end") or (follows_value and _is_word(token))):
                break
            depth += (token in _CLOSERS) - (token in _CLOSERS.values())
            at += 1
        return tokens[start:at]

    def strings(self) -> Iterator[tuple[str, str, str]]:
        """Yield each string or chain of `..`, between the name before it and the next argument.

        What is unknown is a `*`, and so is the argument of a `require` that has no string.
        """
        tokens, joined = self._tokens, set()
        ends: dict[int, int] = {}  # of brackets
        opened = []
        for at, token in enumerate(tokens):
            if token in _CLOSERS:
                opened.append(at)
            elif token in _CLOSERS.values() and opened:
                ends[opened.pop()] = at
        for at, token in enumerate(tokens[:-4]):
            before = tokens[at - 2] if tokens[at - 1] == "(" else tokens[at - 1]
            if token == "require" and tokens[at + 1] != "(" and not _is_string(tokens[at + 1]):
                yield token, "*", ""
            elif at not in joined and (_is_string(token) or token in self._constants):
                parts = ["*"] if tokens[at - 1] == ".." else []
                while True:
                    joined.add(at)
                    text = self._constants.get(tokens[at]) or _string(tokens[at])
                    parts.append("*" if text is None else text)
                    at = ends.get(at, at) + 1
                    while text is None and (at in ends or tokens[at] in (".", ":")):
                        at = min(ends.get(at, at + 1) + 1, len(tokens) - 1)
                    if tokens[at] != ".." or at + 4 >= len(tokens):
                        break
                    at += 1
                following = _string(tokens[at + 1]) if tokens[at] == "," else None
                yield before, "".join(parts), following or ""
            elif before == "require" and tokens[at - 1] == "(":
                yield before, "*", ""

    def calls(self) -> Iterator[Call]:
        tokens, protections = self._tokens, 0
        opened: list[list[int]] = []  # the positions of each bracket and of the commas in it
        tables: dict[int, list[int]] = {}
        for at, token in enumerate(tokens):
            if token in _CLOSERS:
                opened.append([at])
                protections += tokens[at - 1] == "pcall"
            elif token == "," and opened:
                opened[-1].append(at)
            elif token in _CLOSERS.values() and opened:
                marks = [*opened.pop(), at]
                protections -= tokens[marks[0] - 1] == "pcall"
                if token == "}":
                    tables[marks[0]] = marks
                if token != "]" and (name := self._name_before(marks[0])):
                    spans = pairwise(marks) if token == ")" else [(marks[0] - 1, at + 1)]
                    arguments = [self._argument(a + 1, b, tables) for a, b in spans]
                    yield Call(name, arguments, protections > 0)
            elif token[0] in "\"'[" and (name := self._name_before(at)):
                yield Call(name, [self._literal(at, at + 1)], protections > 0)

    def _name_before(self, end: int) -> str:
        tokens, start = self._tokens, end - 1
        if not tokens[start].isidentifier():
            return ""
        while tokens[start - 1] in (".", ":") and end - start < _LONGEST_NAME:
            if not tokens[start - 2].isidentifier():
                return "".join(tokens[start - 1 : end])
            start -= 2
        if tokens[start - 1] == "function":
            return ""
        return self._aliases.get(tokens[start], tokens[start]) + "".join(tokens[start + 1 : end])

    def _argument(self, start: int, end: int, tables: dict[int, list[int]]) -> Argument:
        if start in tables and tables[start][-1] == end - 1:
            items = [self._literal(a + 1, b) for a, b in pairwise(tables[start]) if b > a + 1]
            return [item for item in items if item] if all(items) else None
        return self._literal(start, end)

    def _literal(self, start: int, end: int) -> Literal | None:
        """Return the value of strings and constants that are joined by `..`."""
        parts = []
        for at in range(start, end, 2):
            part = self._constants.get(token := self._tokens[at]) or _string(token)
            if part is None or (at + 1 < end and self._tokens[at + 1] != ".."):
                return None
            parts.append(part)
        return Literal("".join(parts), self._lines[start]) if parts else None
