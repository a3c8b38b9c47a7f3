"""Read and check a game's game.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lunarcade.assets.files import descend, folded, read_bytes
from lunarcade.core.errors import AssetError, ProjectError, suggestion
from lunarcade.core.geometry import Size
from lunarcade.core.viewport import DEFAULT_SIZE, MAX_SIDE, ResolutionPolicy

FORMAT = 1
MAX_BYTES = 1 << 20

_KEYS = {
    "format": "format = 1",
    "name": 'name = "My Game"',
    "entry": 'entry = "title"',
    "size": "size = [960, 540]",
    "window": "window = [1280, 720]",
    "policy": 'policy = "show_all"',
    "fullscreen": "fullscreen = true",
}


@dataclass(frozen=True)
class Manifest:
    name: str
    entry: str = ""
    size: Size = DEFAULT_SIZE
    window: Size | None = None
    policy: ResolutionPolicy = ResolutionPolicy.SHOW_ALL
    fullscreen: bool = False


def read_toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ProjectError(f"{path}: the file is larger than {MAX_BYTES >> 20} MiB")
        return tomllib.loads(read_bytes(path, str(path)).decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ProjectError(f"{path}:{line}: this is not UTF-8 text; save it as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        raise ProjectError(f"{path}: {error}{_quote_line(path, str(error))}") from None
    except RecursionError:
        raise ProjectError(f"{path}: the values are nested too deeply") from None
    except (AssetError, OSError) as error:
        raise ProjectError(str(error)) from None


def _quote_line(path: Path, message: str) -> str:
    """Show the line that a syntax error is on, since that names the key."""
    lines = path.read_text(encoding="utf-8-sig").rstrip().split("\n")
    _, found, rest = message.partition("(at line ")
    number = min(int(rest.partition(",")[0]), len(lines)) if found else len(lines)
    return f": {lines[number - 1].strip()[:100]}"


def read_manifest(folder: Path) -> Manifest:
    if not folder.is_dir():
        raise ProjectError(f"{folder} is not a folder; give the folder that holds game.toml")
    path = descend(folder, ["game.toml"])
    if path is None:
        raise ProjectError(
            f"{folder} has no game.toml; add one with the line {_KEYS['entry']}, "
            "naming the first scene in scenes/"
        )
    data = read_toml(path)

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

    version = data.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise wrong("format", "a whole number")
    if version > FORMAT:
        raise ProjectError(
            f"{path}: 'format' is {version}, and this Lunarcade reads up to {FORMAT}; upgrade it"
        )
    for key in data:
        if key not in _KEYS:
            hint = suggestion(key, _KEYS) or f"; the keys are {', '.join(_KEYS)}"
            raise ProjectError(f"{path}: unknown key '{key}'{hint}")
    policies = {folded(policy.name): policy for policy in ResolutionPolicy}
    policy = policies.get(folded(text("policy", "show_all")).replace("-", "_").replace(" ", "_"))
    if policy is None:
        raise wrong("policy", f"one of {', '.join(policies)}")
    if not isinstance(fullscreen := data.get("fullscreen", False), bool):
        raise wrong("fullscreen", "true or false")
    return Manifest(
        name=text("name", folder.resolve().name or "Lunarcade"),
        entry=text("entry"),
        size=size("size") or DEFAULT_SIZE,
        window=size("window"),
        policy=policy,
        fullscreen=fullscreen,
    )


def _is_side(value: object) -> bool:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return is_number and value in range(1, MAX_SIDE + 1)
