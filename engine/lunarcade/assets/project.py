"""Recognise a cocos2d-x project, and read its config.json."""

import json
import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lunarcade.assets.documents import read_document
from lunarcade.assets.files import Folders, descend, read_bytes
from lunarcade.assets.manifest import Manifest
from lunarcade.core.errors import ProjectError, suggestion
from lunarcade.core.geometry import Size
from lunarcade.core.viewport import MAX_SIDE

log = logging.getLogger("lunarcade")

DEFAULT_WINDOW = Size(960, 640)
_USUAL_ENTRIES = "src/main.lua", "main.lua", "Resources/src/main.lua", "Resources/main.lua"


@dataclass(frozen=True)
class Project:
    manifest: Manifest  # its `window` is None unless config.json gives one
    root: Path  # where relative paths start
    entry: Path

    def folders(self) -> list[Path]:
        """Return where files are found when the project's own search paths do not have them."""
        usual = [descend(self.root, [name]) for name in ("src", "res")]
        return list(dict.fromkeys(filter(None, [self.root, *usual, self.entry.parent])))


def read_project(folder: Path, entry: str | None, window: Size | None = None) -> Project | None:
    """Return the project in a folder, or None if that holds another kind of game or nothing."""
    if descend(folder, ["game.toml"]) and entry is not None:
        raise ProjectError(
            f"{folder} has a game.toml, which names its first scene; "
            "an entry file is only for a cocos2d-x project"
        )
    if descend(folder, ["game.toml"]) or not folder.is_dir():
        return None
    root = folder.resolve()
    files = Folders([root])
    usual = next(filter(None, map(files.find, _USUAL_ENTRIES)), None)
    config_file = files.find("config.json")
    if not (usual or config_file or entry or descend(root, ["src"])):
        return None
    config = _read_config(config_file) if config_file else {}
    main = _choose_entry(files, entry, config.get("entry"), usual)
    if main.is_relative_to(root / "Resources"):
        root /= "Resources"
    name, window = config.get("name"), window or _window(config, config_file)
    name = name.strip() if isinstance(name, str) else ""
    # Most projects keep their template's name, so it does not tell them apart.
    title = name or folder.resolve().name
    size, id_ = window or DEFAULT_WINDOW, _id(config, config_file)
    manifest = Manifest(title, size=size, window=window, named=False, id=id_)
    return Project(manifest, root, main)


def _choose_entry(files: Folders, given: str | None, configured: Any, usual: Path | None) -> Path:
    root = files.folders[0]
    wanted = given or (configured if isinstance(configured, str) else None)
    fault = "is not there"
    for name in (wanted, f"src/{wanted}") if wanted else ():
        if path := files.find(name):
            if given or not usual or path == usual or not is_compiled(path):
                return path
            fault = "is compiled Lua"
    if usual and not given:
        if wanted:
            shown = usual.relative_to(root).as_posix()
            log.warning("config.json names '%s', which %s; running %s", wanted, fault, shown)
        return usual
    if files.find((wanted or _USUAL_ENTRIES[0]) + "c"):
        raise ProjectError(f"{root} holds compiled Lua (.luac), which cannot run; use its source")
    scripts = [name for name in files.names() if name.lower().endswith(".lua")]
    hint = suggestion(wanted, scripts) if wanted else ""
    raise ProjectError(
        f"{root} has no {wanted or 'game.toml and no src/main.lua'}"
        + (hint or "; name the main file of a cocos2d-x project with --entry")
    )


def is_compiled(path: Path) -> bool:
    return path.suffix == ".luac" or read_bytes(path, str(path)).startswith(b"\x1b")


def _read_config(path: Path) -> dict[str, Any]:
    try:
        data = json.loads(read_document(path, str(path)).decode("utf-8-sig", "replace"))
    except json.JSONDecodeError as error:
        raise ProjectError(f"{path}:{error.lineno}: this is not JSON: {error.msg}") from None
    except RecursionError:
        raise ProjectError(f"{path}: the values are nested too deeply") from None
    config = data.get("init_cfg", {}) if isinstance(data, dict) else None
    if not isinstance(config, dict):
        raise ProjectError(f'{path}: it must be an object, as in {{"init_cfg": {{"width": 960}}}}')
    return config


def _id(config: dict[str, Any], path: Path | None) -> str | None:
    if (given := config.get("id")) is None:
        return None
    if not isinstance(given, str) or not given.strip():
        raise ProjectError(
            f"{path}: 'id' must be a text, such as \"example.com/my-game\"; got {given!r:.60}"
        )
    return given.strip()


def _window(config: dict[str, Any], path: Path | None) -> Size | None:
    if not config.keys() & {"width", "height", "isLandscape"}:
        return None
    sides = []
    for key, default in DEFAULT_WINDOW._asdict().items():
        side: Any = config.get(key, default)
        if type(side) not in (int, float) or not 1 <= side <= MAX_SIDE:
            raise ProjectError(
                f"{path}: '{key}' must be a number from 1 to {MAX_SIDE}; got {side!r:.60}"
            )
        sides.append(int(side))
    if isinstance(landscape := config.get("isLandscape"), bool):
        sides.sort(reverse=landscape)
    return Size(*sides)
