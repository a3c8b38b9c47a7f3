"""Sprite sheets: cocos2d-x's property lists, formats 0 to 3, and TexturePacker's JSON."""

import math
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import PIL.Image
import PIL.ImageDraw
from numpy.typing import NDArray

from lunarcade.assets.documents import Entries, beside, parse_table, reading
from lunarcade.assets.images import MAX_FRAMES, MAX_IMAGE_SIDE, Cut, Image
from lunarcade.assets.library import AssetName, Assets, current_assets
from lunarcade.core.accounts import charge
from lunarcade.core.errors import AssetError, suggestion
from lunarcade.core.geometry import Pair, Vec2

MAX_TRIANGLES = 1000


class MissingFrameError(AssetError, KeyError):
    __str__ = AssetError.__str__  # a KeyError would put the message in quotes


class SheetLayout(NamedTuple):
    """What a sheet's file says."""

    image: str
    cuts: dict[str, Cut]
    anchors: dict[str, Vec2]
    triangles: dict[str, NDArray[np.int32]]  # on the sheet, of the frames packed as polygons


class Sheet(Mapping[str, Image]):
    """The frames of a sprite sheet by name, each upright and at its untrimmed size."""

    def __init__(self, name: str, layout: SheetLayout, image: Image) -> None:
        self._name, self._layout, self._image = name, layout, image
        self._polygons: dict[str, Image] = {}

    def __repr__(self) -> str:
        return f"<Sheet {self._name!r} of {len(self)} frames>"

    def __getitem__(self, name: str) -> Image:
        if name not in self:
            hint = suggestion(str(name), self)
            raise MissingFrameError(f"the sheet '{self._name}' has no frame '{name}'{hint}")
        if name not in self._layout.triangles:
            return self._image._part(self._layout.cuts[name])
        if name not in self._polygons:
            self._polygons[name] = self._cut_polygon(name)
        return self._polygons[name]

    def _cut_polygon(self, name: str) -> Image:
        """Return a frame without the neighbours that have been packed into its rectangle."""
        cut = self._layout.cuts[name]
        side = max(cut.width, cut.height)
        charge("pixels", max(side * side, cut.full_width * cut.full_height))
        box = cut.x, cut.y, cut.x + side, cut.y + side
        piece, outside = self._image._pixels.crop(box), PIL.Image.new("1", (side, side), 1)
        pen = PIL.ImageDraw.Draw(outside)
        for corners in (self._layout.triangles[name] - box[:2]).reshape(-1, 6).tolist():
            pen.polygon(corners, fill=0)
        piece.paste((0, 0, 0, 0), mask=outside)
        at_corner, size = cut._replace(x=0, y=0), (cut.full_width, cut.full_height)
        frame = Image._drawn_by(
            size, lambda area: at_corner.within(area).apply(piece), self._image.name
        )
        frame._whole, frame._cut = self._image, cut
        return frame

    def __contains__(self, name: object) -> bool:
        return name in self._layout.cuts

    def __iter__(self) -> Iterator[str]:
        return iter(self._layout.cuts)

    def __len__(self) -> int:
        return len(self._layout.cuts)

    def sequence(self, prefix: str = "") -> list[Image]:
        """Return the frames whose names start with `prefix`, with walk2 before walk10."""
        names = sorted((name for name in self if name.startswith(prefix)), key=_by_number)
        if not names:
            hint = suggestion(prefix, self)
            raise AssetError(f"no frame of '{self._name}' starts with '{prefix}'{hint}")
        return [self[name] for name in names]


def load_sheet(name: AssetName, image: Image | AssetName | None = None) -> Sheet:
    """Load a .plist or .json sheet. `image` stands in for the picture that the file names."""
    assets = current_assets()
    layout = assets.document(name, _read_layout)
    if not isinstance(image, Image):
        image = assets.image(layout.image if image is None else image)
    return Sheet(str(name), layout, image)


def _by_number(name: str) -> list[tuple[int, str]]:
    parts = re.split(r"0*([0-9]+)", name)
    return [(len(part) if index % 2 else 0, part) for index, part in enumerate(parts)]


def _read_layout(assets: Assets, name: str) -> SheetLayout:
    layout = _parse_layout(assets, name)
    for cut in layout.cuts.values():
        cut.check(name)
    return layout


def _parse_layout(assets: Assets, name: str) -> SheetLayout:
    path = assets.locate(name, "sprite sheet")
    with reading(name, "a sprite sheet"):
        data = parse_table(path, name, Entries)
        frames = data["frames"]
        if len(frames) > MAX_FRAMES:
            raise AssetError(f"'{name}' has more than {MAX_FRAMES:,} frames; split it up")
        picture = posixpath.splitext(name)[0] + ".png"
        if name.lower().endswith(".json"):
            given = data.get("meta", {}).get("image")
            is_hash = isinstance(frames, Entries)
            pairs = frames.pairs if is_hash else [(f["filename"], f) for f in frames]
            _check_names(assets, name, ((str(key), _json_cut(frame)) for key, frame in pairs))
            layout = SheetLayout(beside(name, given) if given else picture, {}, {}, {})
            for key, frame in pairs:
                layout.cuts[str(key)] = _json_cut(frame)
                if "triangles" in frame:
                    layout.triangles[str(key)] = _triangles(frame["verticesUV"], frame["triangles"])
            return layout
        about = data.get("metadata", {})
        given, version = about.get("textureFileName"), int(about.get("format", 0))
        if version not in range(4):
            raise AssetError(f"'{name}' is in format {version}; export it as cocos2d, 0 to 3")
        layout = SheetLayout(beside(name, given) if given else picture, {}, {}, {})
        named = ((alias, frame) for key, frame in frames.pairs for alias in _names(key, frame))
        _check_names(assets, name, ((alias, _plist_cut(frame, version)) for alias, frame in named))
        for key, frame in frames.items():
            for alias in _names(key, frame):
                layout.cuts.setdefault(alias, _plist_cut(frame, version))
                if "anchor" in frame:
                    layout.anchors[alias] = Vec2(*_numbers(frame["anchor"]))
            if "triangles" in frame:
                shape = _triangles(frame["verticesUV"].split(), frame["triangles"].split())
                layout.triangles.update(dict.fromkeys((key, *frame.get("aliases", ())), shape))
        return layout


def _names(key: str, frame: dict[str, Any]) -> list[str]:
    return [key, *map(str, frame.get("aliases", ()))]


def _check_names(assets: Assets, sheet: str, frames: Iterable[tuple[str, Cut]]) -> None:
    """Refuse different frames of one name, since only one of them could be had."""
    first: dict[str, Cut] = {}
    shared = list({name: None for name, cut in frames if first.setdefault(name, cut) != cut})
    if shared:
        others = f", and {len(shared) - 1:,} more such names" if len(shared) > 1 else ""
        assets.tolerate(
            AssetError(
                f"the sheet '{sheet}' has two frames named '{shared[0]}'{others}; give each frame "
                "a name of its own, and export it again"
            )
        )


def _triangles(vertices: list[Any], indices: list[Any]) -> NDArray[np.int32]:
    if len(indices) > 3 * MAX_TRIANGLES:
        raise ValueError(f"a frame has more than {MAX_TRIANGLES} triangles")
    points = np.array(vertices, float).reshape(-1, 2).clip(0, MAX_IMAGE_SIDE).astype(np.int32)
    return points.take(np.array(indices, int).reshape(-1, 3), axis=0)


def _json_cut(frame: dict[str, Any]) -> Cut:
    x, y, width, height = (round(frame["frame"][key]) for key in "xywh")
    kept, full = frame.get("spriteSourceSize", {}), frame.get("sourceSize", {})
    return Cut(
        x, y, width, height, bool(frame.get("rotated")), round(kept.get("x", 0)),
        round(kept.get("y", 0)), round(full.get("w", width)), round(full.get("h", height)),
    )  # fmt: skip


def _plist_cut(frame: dict[str, Any], version: int) -> Cut:
    if version == 0:
        rect = [float(frame[key]) for key in ("x", "y", "width", "height")]
        offset = [float(frame.get(key, 0)) for key in ("offsetX", "offsetY")]
        size = [abs(float(frame.get(key, 0))) for key in ("originalWidth", "originalHeight")]
        return centred_cut(rect, False, offset, size)
    if version == 3:
        rect = _numbers(frame["textureRect"])[:2] + _numbers(frame["spriteSize"])
        rotated, offset_key, size_key = (
            frame.get("textureRotated"),
            "spriteOffset",
            "spriteSourceSize",
        )
    else:
        rect = _numbers(frame["frame"])
        rotated, offset_key, size_key = (
            version == 2 and frame.get("rotated"),
            "offset",
            "sourceSize",
        )
    offset, size = (_numbers(frame.get(key, "{0,0}")) for key in (offset_key, size_key))
    return centred_cut(rect, bool(rotated), offset, size)


def centred_cut(rect: Pair, rotated: bool, offset: Pair, full_size: Pair) -> Cut:
    """`offset` runs from the middle of the untrimmed frame to that of the trimmed, with y up."""
    x, y, width, height = map(round, rect)
    full_width, full_height = map(round, full_size if all(full_size) else (width, height))
    left = math.floor((full_width - width) / 2 + offset[0] + 0.5)
    top = math.floor((full_height - height) / 2 - offset[1] + 0.5)
    return Cut(x, y, width, height, rotated, left, top, full_width, full_height)


def _numbers(text: str) -> list[float]:
    return [float(part.strip("{} \t\r\n")) for part in text.split(",")]
