"""Report every fault in game.toml, mod.toml and config.json. The engine stops at the first."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from lunarcade.assets.manifest import parse_toml
from lunarcade.assets.project import _read_config, _window
from lunarcade.checks.finding import Finding
from lunarcade.core.errors import ProjectError

T = TypeVar("T")
Data = dict[str, Any]


def line_of(content: bytes, key: str) -> int:
    """Return the first line that sets a key, in TOML or JSON, or else 1."""
    text = content.decode("utf-8-sig", "replace")
    found = re.search(
        rf"""(?:^|[{{,])[ \t\[]*["']?{re.escape(key)}["']?[ \t]*[=:.\]]""", text, re.M
    )
    return text.count("\n", 0, found.end()) + 1 if found else 1


def _finding(file: str, error: ProjectError, line: int = 1) -> Finding:
    """Put what the engine says of a file into a finding's form."""
    name = re.escape(Path(file).name)
    message = re.sub(rf"^.*?{name}(?::(\d+))?: ", "", str(error), count=1, flags=re.I)
    place = re.search(rf"{name}:(\d+): |\(at line (\d+), column", str(error), re.I)
    return Finding(file, int(place[1] or place[2]) if place else line, message)


def read_toml(
    file: str, content: bytes, build: Callable[[Data], T], required: Data
) -> tuple[T, list[Finding]]:
    """Return a manifest of the keys that are right. `required` stands in for those it must have."""
    try:
        data = parse_toml(content, Path(file).name)
    except ProjectError as error:
        return build(required), [_finding(file, error, len(content.splitlines()) or 1)]
    good, findings = dict(required), []
    for key in {"format": None} | data | required:
        try:
            build({k: v for k, v in required.items() if k != key} | _only(data, key))
            good |= _only(data, key)
        except ProjectError as error:
            findings.append(_finding(file, error, line_of(content, key)))
            if key == "format":  # the other keys may be right in that one
                break
    return build(good), findings


def _only(data: Data, key: str) -> Data:
    return {key: data[key]} if key in data else {}


def check_config(path: Path) -> Iterator[Finding]:
    try:
        config = _read_config(path)
    except ProjectError as error:
        yield _finding(path.name, error)
        return
    for key in config:
        try:
            _window(_only(config, key), path)
        except ProjectError as error:
            yield _finding(path.name, error, line_of(path.read_bytes(), key))
