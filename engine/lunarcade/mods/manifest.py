"""Read and check a mod's mod.toml."""

import re
from dataclasses import dataclass
from typing import Any

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from lunarcade.assets.files import folded
from lunarcade.assets.manifest import check_keys, parse_toml
from lunarcade.core.errors import ProjectError
from lunarcade.mods.package import MANIFEST

Ranges = dict[str, SpecifierSet]

_ID = re.compile(r"\w[\w.-]{0,63}")
_MAX_RANGE = 200
_EXAMPLES = {
    "format": "1",
    "id": '"more-rocks"',
    "version": '"1.2.0"',
    "name": '"More Rocks"',
    "description": '"Twice the rocks."',
    "author": '"your name"',
    "enabled": "false",
    "game": '">=1.0"',
    "depends": '{ base-tweaks = ">=1.0,<2" }',
    "optional": '{ base-tweaks = "*" }',
    "conflicts": '["fewer-rocks"]',
}


@dataclass(frozen=True)
class ModManifest:
    id: str
    version: Version
    name: str
    description: str
    enabled: bool  # until the player says otherwise
    game: SpecifierSet
    depends: Ranges
    optional: Ranges
    conflicts: Ranges


def mod_id(text: str) -> str:
    """Return an id in its one spelling. It also names a file, so little is allowed in it."""
    if not _ID.fullmatch(folded_id := folded(text.strip())):
        raise ValueError(text)
    return folded_id


def _range(text: str) -> SpecifierSet:
    if len(text := text.strip().removeprefix("*")) > _MAX_RANGE:
        raise ValueError(text)
    return SpecifierSet(f"=={text}" if text[:1].isdigit() else text, prereleases=True)


def _ranges(value: Any) -> Ranges:
    pairs = dict.fromkeys(value, "") if isinstance(value, list) else value
    return {mod_id(name): _range(text) for name, text in pairs.items()}


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise TypeError(value)
    return value


def _words(value: str) -> str:
    return " ".join(value.split())[:200]


def parse_manifest(content: bytes) -> ModManifest:
    return manifest_from(parse_toml(content, MANIFEST))


def manifest_from(data: dict[str, Any]) -> ModManifest:
    check_keys(data, _EXAMPLES, MANIFEST)

    def read(key: str, convert: Any, default: Any = None) -> Any:
        try:
            return convert(data.get(key, default))
        except (ValueError, TypeError, AttributeError):
            got = f"got {data[key]!r:.60}" if key in data else "it is missing"
            raise ProjectError(
                f"{MANIFEST}: '{key}' must be as in {key} = {_EXAMPLES[key]}; {got}"
            ) from None

    return ModManifest(
        id=(id_ := read("id", mod_id)),
        version=read("version", lambda text: Version(text.strip())),
        name=read("name", _words, id_),
        description=read("description", _words, ""),
        enabled=read("enabled", _flag, True),
        game=read("game", _range, ""),
        depends=read("depends", _ranges, {}),
        optional=read("optional", _ranges, {}),
        conflicts=read("conflicts", _ranges, {}),
    )
