"""cc.TMXTiledMap, its layers and its object groups."""

from typing import Any

from lunarcade.assets.tiles import FLIPPED_DIAGONALLY, FLIPPED_X, FLIPPED_Y, GID_BITS
from lunarcade.core.geometry import Rect, Size, Vec2
from lunarcade.lua.bindings.node import node_api
from lunarcade.lua.bindings.sprite import declare_blending
from lunarcade.lua.declare import LuaClass, constants, private_api, ref_api, script
from lunarcade.lua.host import LuaHost
from lunarcade.nodes.sprite import Sprite
from lunarcade.nodes.tile_layer import Tile, TileLayer
from lunarcade.nodes.tile_map import MapLayer, MapObject, TileMap

map_api = LuaClass("cc.TMXTiledMap", node_api, TileMap, mods=False)
layer_api = LuaClass("cc.TMXLayer", node_api, TileLayer, mods=False)
LuaClass("cc.TMXObjectGroup", ref_api)
declare_blending(layer_api)
constants("ccexp", {})
script("cc.tile_map")

_ORIENTATIONS = {"orthogonal": 0, "hexagonal": 1, "isometric": 2, "staggered": 3}
constants("cc", {"ORTHO": 0, "HEX": 1, "ISO": 2, "STAGGERED": 3}, "TMX_ORIENTATION_")
constants("cc", {
    "HORIZONTAL_FLAG": FLIPPED_X, "VERTICAL_FLAG": FLIPPED_Y, "DIAGONAL_FLAG": FLIPPED_DIAGONALLY,
}, "TMX_TILE_")  # fmt: skip


def _cell(point: Vec2) -> tuple[int, int]:
    return int(point.x), int(point.y)


@map_api.static("create")
def create_map(host: LuaHost, file: str) -> TileMap:
    """Load a Tiled map."""
    return host.own(TileMap(file))


@map_api.method("getLayer")
def get_layer(map_: TileMap, name: str) -> TileLayer | None:
    """Return the layer of tiles that has a name."""
    layers = (layer for layer in map_.layers if isinstance(layer, TileLayer))
    return next((layer for layer in layers if layer.name == name and layer.parent), None)


@map_api.method("getLayerNum")
def count_layers(map_: TileMap) -> int:
    """Return how many layers of tiles there are."""
    return sum(isinstance(layer, TileLayer) for layer in map_.layers)


@map_api.method("getMapSize")
def get_map_size(map_: TileMap) -> Size:
    """Return how many columns and rows there are."""
    return Size(*map_.grid_size)


@map_api.method("getMapOrientation")
def get_map_orientation(map_: TileMap) -> int:
    """Return one of cc.TMX_ORIENTATION_*."""
    return _ORIENTATIONS[map_._map_grid.orientation]


@map_api.method("getProperties")
def get_map_properties(map_: TileMap) -> dict[str, Any]:
    """Return the properties that were set in Tiled."""
    return map_.properties


@map_api.method("getProperty")
def get_map_property(map_: TileMap, name: str) -> Any:
    """Return one property."""
    return map_.properties.get(name)


@map_api.method("getPropertiesForGID")
def get_tile_properties(map_: TileMap, gid: int) -> dict[str, Any] | None:
    """Return a tile's properties, if it has any."""
    return (map_._map_kinds[gid].properties or None) if gid & GID_BITS else None


@map_api.method("getCellAt")
def get_cell_at(map_: TileMap, point: Vec2) -> Vec2:
    """Return the column and row at a point in the map's space. cocos2d-x lacks this."""
    return Vec2(*map_.cell_at(point))


map_api.attribute("getTileSize", None, "_map_grid.cell_in_pixels", Size, "a cell's size in pixels")
map_api.attribute("getResourceFile", None, "_map_file.name", str, "the name of the file")


def _as_table(thing: MapObject) -> dict[str, Any]:
    """Return an object as cocos2d-x gives it: y is a whole height below where Tiled has it."""
    (x, y), (width, height) = thing.position, thing.size
    table = {
        "id": thing.id, "name": thing.name, "type": thing.kind, "x": x, "y": y - height,
        "width": width, "height": height, "rotation": thing.rotation, "gid": thing.gid or None,
    }  # fmt: skip
    if thing.shape in ("polygon", "polyline"):
        key = "points" if thing.shape == "polygon" else "polylinePoints"
        table[key] = [Vec2(point.x - x, y - point.y) for point in thing.points]
    return {**table, **thing.properties}


@private_api.function("objectGroups", mods=False)
def object_groups(map_: TileMap) -> list[dict[str, Any]]:
    return [
        {
            "_name": layer.name,
            "_properties": layer.properties,
            "_offset": layer.position,
            "_objects": [_as_table(thing) for thing in layer.objects],
        }
        for file, layer in map_._map_layers
        if isinstance(layer, MapLayer) and hasattr(file.about, "tiled_objects")
    ]


@private_api.function("tileGid", mods=False)
def tile_gid(layer: TileLayer, cell: Vec2) -> int:
    return layer._gid_with_flips(_cell(cell))


@layer_api.method("setTileGID")
def set_gid(layer: TileLayer, gid: int, cell: Vec2, flags: int = 0) -> None:
    """Put a tile in a cell, or with 0 empty it. The flags are cc.TMX_TILE_*."""
    layer[_cell(cell)] = gid | flags % (1 << 32)


@layer_api.method("removeTileAt")
def remove_tile(layer: TileLayer, cell: Vec2) -> None:
    """Empty a cell."""
    layer[_cell(cell)] = 0


@layer_api.method("getTileAt")
def get_tile(layer: TileLayer, cell: Vec2) -> Sprite | None:
    """Return a sprite that from now on stands for a cell's tile. Removing it empties the cell."""
    return layer._lift(_cell(cell)) if layer[_cell(cell)] else None


@layer_api.method("getPositionAt")
def get_position_at(layer: TileLayer, cell: Vec2) -> Vec2:
    """Return the bottom left of a cell."""
    return Vec2(*layer._tile_grid.box(*_cell(cell))[:2])


@layer_api.method("getLayerSize")
def get_layer_size(layer: TileLayer) -> Size:
    """Return how many columns and rows there are."""
    return Size(*layer._tile_gids.shape[::-1])


@layer_api.method("getLayerOrientation")
def get_layer_orientation(layer: TileLayer) -> int:
    """Return one of cc.TMX_ORIENTATION_*."""
    return _ORIENTATIONS[layer._tile_grid.orientation]


@layer_api.method("getProperties")
def get_layer_properties(layer: TileLayer) -> dict[str, Any]:
    """Return the properties that were set in Tiled."""
    return layer.properties


@layer_api.method("getProperty")
def get_layer_property(layer: TileLayer, name: str) -> Any:
    """Return one property."""
    return layer.properties.get(name)


@layer_api.method("getTilesIn")
def get_tiles_in(layer: TileLayer, area: Rect | None = None) -> list[dict[str, Any]]:
    """Return the column, row, gid, kind, properties and rect of tiles. cocos2d-x lacks this."""
    keys = [key for key in Tile._fields if key != "image"]
    return [{key: getattr(tile, key) for key in keys} for tile in layer.tiles(area)]


@layer_api.method("getSolidRects")
def get_solid_rects(layer: TileLayer) -> list[Rect]:
    """Return a few rectangles that cover the cells that are not empty. cocos2d-x lacks this."""
    return layer.rects()


layer_api.attribute("getLayerName", "setLayerName", "name", str, "the name")
layer_api.attribute("getMapTileSize", None, "_tile_grid.cell_in_pixels", Size, "a cell's pixels")
