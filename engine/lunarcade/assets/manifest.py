"""Read and check a game's game.toml."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from packaging.version import InvalidVersion, Version

from lunarcade.assets.files import descend, read_bytes
from lunarcade.core.errors import AssetError, ProjectError, suggestion
from lunarcade.core.geometry import Size
from lunarcade.core.viewport import DEFAULT_SIZE, MAX_SIDE, ResolutionPolicy

FORMAT = 1
MAX_BYTES = 1 << 20

_KEYS = {
    "format": "format = 1",
    "id": 'id = "example.com/my-game"',
    "inherit_saves": "inherit_saves = false",
    "name": 'name = "My Game"',
    "entry": 'entry = "title"',
    "size": "size = [960, 540]",
    "window": "window = [1280, 720]",
    "policy": 'policy = "show_all"',
    "fullscreen": "fullscreen = true",
    "pixel_art": "pixel_art = true",
    "version": 'version = "1.0.0"',
    "strict_mods": "strict_mods = true",
    "keep": 'keep = [":resources:images/cards", "levels"]',
}


@dataclass(frozen=True)
class Manifest:
    name: str
    entry: str = ""
    size: Size = DEFAULT_SIZE
    window: Size | None = None
    policy: ResolutionPolicy = ResolutionPolicy.SHOW_ALL
    fullscreen: bool = False
    version: Version | None = None
    strict_mods: bool = False
    pixel_art: bool = False
    keep: tuple[str, ...] = ()  # files and folders that a build must include
    id: str | None = None
    named: bool = True  # if not, `name` is only a title, which other games may well have too
    inherit_saves: bool = True  # whether the game may have stored something before it had its id


def parse_toml(content: bytes, shown_as: object) -> dict[str, Any]:
    if len(content) > MAX_BYTES:
        raise ProjectError(f"{shown_as}: the file is larger than {MAX_BYTES >> 20} MiB")
    try:
        text = content.decode("utf-8-sig")
        return tomllib.loads(text)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ProjectError(f"{shown_as}:{line}: this is not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:
        raise ProjectError(f"{shown_as}: {error}{_quote_line(text, str(error))}") from None
    except RecursionError:
        raise ProjectError(f"{shown_as}: the values are nested too deeply") from None


def _quote_line(text: str, message: str) -> str:
    """Show the line that a syntax error is on, since that names the key."""
    lines = text.rstrip().split("\n")
    found = re.search(r"\(at line (\d+), column \d+\)$", message)
    return f": {lines[min(int(found[1]), len(lines)) - 1 if found else -1].strip()[:100]}"


def check_keys(data: dict[str, Any], known: Collection[str], shown_as: object) -> None:
    """Refuse a newer format, and then any key that this one lacks."""
    version = data.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise ProjectError(f"{shown_as}: 'format' must be a whole number, as in format = 1")
    if version > FORMAT:
        raise ProjectError(
            f"{shown_as}: 'format' is {version}, and this Lunarcade reads {FORMAT}; upgrade it"
        )
    for key in data:
        if key not in known:
            hint = suggestion(key, known) or f"; the keys are {', '.join(known)}"
            raise ProjectError(f"{shown_as}: unknown key '{key}'{hint}")


def read_manifest(folder: Path) -> Manifest:
    if not folder.is_dir():
        raise ProjectError(f"{folder} is not a folder; give the folder that holds game.toml")
    path = descend(folder, ["game.toml"])
    if path is None:
        raise ProjectError(
            f"{folder} has no game.toml; add one with the line {_KEYS['entry']}, "
            "naming the first scene in scenes/"
        )
    try:
        data = parse_toml(read_bytes(path, str(path)), path)
    except AssetError as error:
        raise ProjectError(str(error)) from None
    return manifest_from(data, path)


def manifest_from(data: dict[str, Any], path: Path) -> Manifest:
    check_keys(data, _KEYS, path)

    def wrong(key: str, wanted: str) -> ProjectError:
        got = f"got {data[key]!r:.60}" if key in data else "it is missing"
        return ProjectError(f"{path}: '{key}' must be {wanted}, as in {_KEYS[key]}; {got}")

    def text(key: str, default: str = "") -> str:
        value = data.get(key, default)
        if not isinstance(value, str) or not value.strip():
            raise wrong(key, "a text")
        return value.strip()

    def size(key: str) -> Size | None:
        match data.get(key):
            case None:
                return None
            case [width, height] if all(map(_is_side, (width, height))):
                return Size(int(width), int(height))
        raise wrong(key, f"two whole numbers from 1 to {MAX_SIDE}")

    def flag(key: str, default: bool = False) -> bool:
        if not isinstance(value := data.get(key, default), bool):
            raise wrong(key, "true or false")
        return value

    try:
        version = Version(text("version")) if "version" in data else None
    except InvalidVersion:
        raise wrong("version", "a version") from None
    try:
        policy = ResolutionPolicy(cast(int, text("policy", "show_all")))
    except ValueError:
        raise wrong("policy", f"one of {', '.join(ResolutionPolicy.__members__).lower()}") from None
    keep = data.get("keep", [])
    if not isinstance(keep, list) or not all(isinstance(n, str) and n.strip() for n in keep):
        raise wrong("keep", "a list of files or folders")
    return Manifest(
        name=text("name", path.parent.resolve().name or "Lunarcade"),
        entry=text("entry"),
        size=size("size") or DEFAULT_SIZE,
        window=size("window"),
        policy=policy,
        fullscreen=flag("fullscreen"),
        version=version,
        strict_mods=flag("strict_mods"),
        pixel_art=flag("pixel_art"),
        keep=tuple(keep),
        id=text("id") if "id" in data else None,
        named="name" in data,
        inherit_saves=flag("inherit_saves", True),
    )


def _is_side(value: object) -> bool:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return is_number and value in range(1, MAX_SIDE + 1)
