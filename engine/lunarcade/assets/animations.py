"""Read cocos2d's property lists of animations, in formats 1 and 2."""

from typing import Any, NamedTuple

from lunarcade.assets.documents import beside, parse_table, reading
from lunarcade.assets.library import Assets, current_assets
from lunarcade.core.errors import AssetError


class Described(NamedTuple):
    """An animation whose frames are names in some sheet."""

    name: str
    frames: list[str]
    units: list[float]
    delay: float
    loops: int
    restore: bool


def load_animations(name: str) -> tuple[list[str], list[Described]]:
    """Return the sheets that a file names, and its animations."""
    return current_assets().document(name, _read)


def _read(assets: Assets, name: str) -> tuple[list[str], list[Described]]:
    path = assets.locate(name, "animation file")
    with reading(name, "a list of animations"):
        data = parse_table(path, name)
        about = data.get("properties", {})
        if (version := int(about.get("format", 1))) not in (1, 2):
            raise AssetError(f"'{name}' is in format {version}; save it in format 1 or 2")
        describe = _first_format if version == 1 else _second_format
        sheets = [beside(name, sheet) for sheet in about.get("spritesheets", ())]
        return sheets, [describe(key, entry) for key, entry in data["animations"].items()]


def _first_format(name: str, entry: dict[str, Any]) -> Described:
    frames = [str(frame) for frame in entry["frames"]]
    return Described(name, frames, [1] * len(frames), float(entry["delay"]), 1, False)


def _second_format(name: str, entry: dict[str, Any]) -> Described:
    return Described(
        name,
        [str(frame["spriteframe"]) for frame in entry["frames"]],
        [float(frame.get("delayUnits", 0)) for frame in entry["frames"]],
        float(entry.get("delayPerUnit", 0)),
        int(entry.get("loops", 1)),
        bool(entry.get("restoreOriginalFrame")),
    )
