"""Read Tiled's files, XML and JSON alike, into pytiled-parser's objects.

Its `parse_map` opens files by their exact paths and wants every attribute that a recent Tiled
writes. So its parsers are called here a tileset and a layer at a time, with each file found as any
asset is. Tile data is decoded straight into arrays, with a bound on its size.
"""

import base64
import copy
import json
import zlib
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import numpy as np
import pytiled_parser as tiled
from numpy.typing import NDArray
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import properties as json_properties
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as xml_layer
from pytiled_parser.parsers.tmx import properties as xml_properties
from pytiled_parser.parsers.tmx import tileset as xml_tileset

from lunarcade.assets.documents import beside, read_document, reading
from lunarcade.assets.library import Assets
from lunarcade.assets.tile_grid import TileGrid
from lunarcade.assets.tiles import TileKinds
from lunarcade.core.accounts import current_account
from lunarcade.core.errors import AssetError

MAX_CELLS, MAX_DEPTH = 64 << 20, 32  # in all of a map's layers; of its groups
MAX_CELLS_FOR_MODS = 1 << 20
_LAYER_TAGS = "layer", "objectgroup", "imagelayer", "group"
_OBJECT_DEFAULTS = {
    "id": 0, "x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0, "name": "", "visible": 1,
}  # fmt: skip

Grid = NDArray[np.uint32]
Raw = Element | dict[str, Any]


@dataclass
class LayerFile:
    about: tiled.Layer
    grid: Grid | None = None  # by row from the top, then column
    corner: tuple[int, int] = 0, 0  # the column and row at which the grid starts
    children: list["LayerFile"] = field(default_factory=list)


@dataclass
class MapFile:
    name: str
    settings: dict[str, Any]  # the map's own attributes, as typed
    properties: dict[str, Any]
    tilesets: dict[int, tuple[tiled.Tileset, str]]  # by first gid, with the file that holds each
    layers: list[LayerFile]


def read_map(assets: Assets, name: str) -> MapFile:
    with reading(name, "a Tiled map"):
        file = _Reader(assets, name).read()
        if current_account.get() is not None:  # so that its faults are the mod's, not the game's
            _try_out(assets, file)
        return file


def _try_out(assets: Assets, file: MapFile) -> None:
    TileGrid(file.settings)
    kinds, layers = TileKinds(assets, file, color_key=False), list(file.layers)
    for layer in layers:
        layers += layer.children
        gids = [getattr(each, "gid", 0) for each in getattr(layer.about, "tiled_objects", ())]
        for gid in {*gids, *(() if layer.grid is None else np.unique(layer.grid).tolist())} - {0}:
            kinds[gid]
        if isinstance(layer.about, tiled.ImageLayer):
            assets.image(beside(file.name, layer.about.image.as_posix()))


def _open(assets: Assets, name: str, kind: str) -> Raw:
    content = read_document(assets.locate(name, kind), name)
    with reading(name, f"a Tiled {kind}"):
        if name.lower().endswith((".tmx", ".tsx", ".tx", ".xml")):
            return fromstring(content)
        return dict(json.loads(content))


def _read_tileset(assets: Assets, name: str) -> tiled.Tileset:
    with reading(name, "a Tiled tileset"):
        return _parse_tileset(_open(assets, name, "tileset"))


def _parse_tileset(raw: Raw) -> tiled.Tileset:
    # Old versions of Tiled leave these out, and the images say them anyway.
    _with_defaults(raw, {"name": "", "tilecount": 0, "columns": 0, "spacing": 0, "margin": 0})
    if not isinstance(raw, Element):
        tiles = [{k: v for k, v in t.items() if k != "objectgroup"} for t in raw.get("tiles", ())]
        return json_tileset.parse({**raw, "tiles": tiles}, 1, "utf-8")  # type: ignore[typeddict-item]
    for image in raw.iter("image"):
        _with_defaults(image, {"width": 0, "height": 0})
    for tile in raw.findall("tile"):
        tile[:] = [part for part in tile if part.tag != "objectgroup"]  # collision shapes
    return xml_tileset.parse(raw, 1, "utf-8")


def _settings(raw: Raw) -> dict[str, Any]:
    return raw.attrib if isinstance(raw, Element) else raw


def _members(raw: Raw, key: str, *tags: str) -> list[Any]:
    return [e for e in raw if e.tag in tags] if isinstance(raw, Element) else raw.get(key) or []


def _with_defaults(raw: Raw, defaults: dict[str, Any]) -> None:
    for key, value in defaults.items():
        _settings(raw).setdefault(key, str(value) if isinstance(raw, Element) else value)


class _Reader:
    def __init__(self, assets: Assets, name: str) -> None:
        self._assets, self._name, self._cells = assets, name, 0
        self._tilesets: dict[int, tuple[tiled.Tileset, str]] = {}
        self._templates: dict[str, Raw] = {}

    def read(self) -> MapFile:
        raw = _open(self._assets, self._name, "map")
        kind = raw.tag if isinstance(raw, Element) else "map" if "layers" in raw else "other"
        if kind != "map":
            raise AssetError(f"'{self._name}' is not a Tiled map; if it is a tileset, load the map")
        for entry in _members(raw, "tilesets", "tileset"):
            self._add_tileset(entry)
        layers = self._layers(raw, 0)
        properties: dict[str, Any] = {}
        if not isinstance(raw, Element):
            properties = json_properties.parse(raw.get("properties", []))
        elif (listed := raw.find("properties")) is not None:
            properties = xml_properties.parse(listed)
        plain = {k: v for k, v in _settings(raw).items() if not isinstance(v, list | dict)}
        return MapFile(self._name, plain, properties, self._tilesets, layers)

    def _add_tileset(self, raw: Raw) -> None:
        first = int(_settings(raw).get("firstgid", 1))
        if source := _settings(raw).get("source"):
            home = beside(self._name, source)
            self._tilesets[first] = self._assets.document(home, _read_tileset), home
        else:
            self._tilesets[first] = _parse_tileset(raw), self._name

    def _layers(self, holder: Raw, depth: int) -> list[LayerFile]:
        if depth > MAX_DEPTH:
            raise AssetError(f"'{self._name}' has groups within groups over {MAX_DEPTH} deep")
        layers = (self._layer(raw, depth) for raw in _members(holder, "layers", *_LAYER_TAGS))
        return [layer for layer in layers if layer is not None]

    def _layer(self, raw: Raw, depth: int) -> LayerFile | None:
        children, (grid, corner) = self._layers(raw, depth + 1), self._grid(raw)
        objects = [self._object(each) for each in _members(raw, "objects", "object")]
        _with_defaults(raw, {"name": "", "opacity": 1, "visible": 1, "draworder": "topdown"})
        if isinstance(raw, Element):
            images = [image for image in raw.findall("image") if image.get("source")]
            if raw.tag == "imagelayer" and not images:
                return None
            raw[:] = [*raw.findall("properties"), *images, *objects]  # type: ignore[list-item]
            for axis in ("offsetx", "offsety") if {"offsetx", "offsety"} & {*raw.attrib} else ():
                raw.attrib.setdefault(axis, "0")
            return LayerFile(xml_layer.parse(raw, "utf-8"), grid, corner, children)
        if raw["type"] == "imagelayer" and not raw.get("image"):
            return None
        bare: Any = {"offsetx": 0, "offsety": 0, **raw, "data": None, "chunks": None}
        bare.update(layers=[], objects=objects)
        return LayerFile(json_layer.parse(bare, "utf-8"), grid, corner, children)

    def _object(self, raw: Raw) -> Raw:
        if source := _settings(raw).pop("template", None):
            raw = self._from_template(raw, beside(self._name, source))
        _with_defaults(raw, _OBJECT_DEFAULTS)
        return raw

    def _from_template(self, raw: Raw, name: str) -> Raw:
        if name not in self._templates:
            self._templates[name] = _open(self._assets, name, "template")
        template = self._templates[name]
        if isinstance(template, Element) and isinstance(raw, Element):
            tileset, base = template.find("tileset"), template.findall("object")[0]
            merged: Raw = copy.deepcopy(raw)
            assert isinstance(merged, Element)
            merged.attrib = {**base.attrib, **raw.attrib}
            listed = Element("properties")
            listed.extend([*base.findall("properties/*"), *raw.findall("properties/*")])
            merged[:] = [listed, *(part for part in (*raw, *base) if part.tag != "properties")]
        elif isinstance(template, dict) and isinstance(raw, dict):
            tileset, shared = template.get("tileset"), template["object"]
            properties = [*shared.get("properties", ()), *raw.get("properties", ())]
            merged = {**shared, **raw, "properties": properties}
        else:
            raise AssetError(f"the template '{name}' and its map are in different formats")
        settings = _settings(merged)
        settings.pop("template", None)
        if tileset is not None and "gid" in settings and "gid" not in _settings(raw):
            home = beside(name, _settings(tileset)["source"])
            firsts = [first for first, (_, file) in self._tilesets.items() if file == home]
            if not firsts:
                raise AssetError(f"'{name}' needs the tileset '{home}'; add it to '{self._name}'")
            gid = int(settings["gid"]) - int(_settings(tileset)["firstgid"]) + firsts[0]
            settings["gid"] = str(gid) if isinstance(merged, Element) else gid
        return merged

    def _grid(self, raw: Raw) -> tuple[Grid | None, tuple[int, int]]:
        if (raw.tag != "layer") if isinstance(raw, Element) else (raw["type"] != "tilelayer"):
            return None, (0, 0)
        data = raw.find("data") if isinstance(raw, Element) else raw
        data = Element("data") if data is None else data
        chunks = _members(data, "chunks", "chunk")
        keys = "x", "y", "width", "height"
        boxes = np.array([[int(_settings(chunk)[key]) for key in keys] for chunk in chunks])
        if not chunks:
            chunks = [data]
            boxes = np.array([[0, 0, *(int(_settings(raw)[key]) for key in keys[2:])]])
        (left, top), ends = boxes[:, :2].min(axis=0), boxes[:, :2] + boxes[:, 2:]
        width, height = (ends.max(axis=0) - (left, top)).tolist()
        self._cells += max(width * height, int(abs(boxes[:, 2:].prod(axis=1, dtype=float)).sum()))
        if self._cells > (limit := MAX_CELLS_FOR_MODS if current_account.get() else MAX_CELLS):
            raise AssetError(f"'{self._name}' has over {limit:,} cells in all; split it up")
        grid = np.zeros((height, width), np.uint32)
        for chunk, (x, y, across, down) in zip(
            chunks, (boxes - (left, top, 0, 0)).tolist(), strict=True
        ):
            gids = _decode(chunk, _settings(data), across * down)
            if len(gids) not in (0, across * down):
                raise ValueError(
                    f"the layer '{_settings(raw).get('name')}' does not have {across}x{down} tiles"
                )
            if len(gids):
                grid[y : y + down, x : x + across] = gids.reshape(down, across)
        return grid, (int(left), int(top))


def _decode(chunk: Raw, how: dict[str, Any], count: int) -> Grid:
    data = (chunk.text or "").strip() if isinstance(chunk, Element) else chunk.get("data", [])
    if how.get("encoding") == "base64":
        packed = base64.b64decode(data)
        if how.get("compression") in ("zlib", "gzip"):
            packed = zlib.decompressobj(wbits=47).decompress(packed, 4 * count + 4)  # either header
        elif how.get("compression"):
            raise ValueError(f"{how['compression']} is not supported, so choose zlib or CSV")
        return np.frombuffer(packed, "<u4")
    if isinstance(chunk, Element):
        data = data.split(",") if data else [tile.get("gid", 0) for tile in chunk.findall("tile")]
    return np.fromiter(map(int, data), np.uint32, len(data))
