"""A map from the Tiled editor, as a node with a child for each layer."""

import cmath
import math
from typing import TYPE_CHECKING, Any, NamedTuple

from lunarcade.assets.documents import beside, reading
from lunarcade.assets.library import AssetName, current_assets
from lunarcade.assets.tile_grid import TileGrid
from lunarcade.assets.tiles import GID_BITS, TileKinds, keyed, plain_properties
from lunarcade.core.context import content_scale
from lunarcade.core.errors import AssetError, suggestion
from lunarcade.core.geometry import Color, Pair, Rect, Size, Vec2, to_color
from lunarcade.core.node import Node
from lunarcade.nodes.parallax import Backdrop, Parallax
from lunarcade.nodes.sprite import Sprite
from lunarcade.nodes.tile_layer import TileLayer, tile_sprite

if TYPE_CHECKING:
    from lunarcade.assets.tiled_files import LayerFile


class MapObject(NamedTuple):
    """A thing in an object layer. Its places are in the layer's space, with y up."""

    id: int
    name: str
    kind: str  # its class in Tiled, or else its tile's
    shape: str  # rectangle, ellipse, point, polygon, polyline, text or tile
    position: Vec2  # what Tiled calls so: a tile's bottom left, a rectangle's top left
    size: Size
    rotation: float  # degrees clockwise about the position
    points: tuple[Vec2, ...]  # of a polygon or polyline, or else the four corners
    properties: dict[str, Any]
    gid: int
    text: str
    sprite: Sprite | None  # what shows a tile

    @property
    def rect(self) -> Rect:
        """The box around the object."""
        xs, ys = zip(*self.points, strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @property
    def center(self) -> Vec2:
        x, y, width, height = self.rect
        return Vec2(x + width / 2, y + height / 2)


class MapLayer(Node):
    """A layer of objects, an image or a group. Objects that are tiles are its children."""

    def __init__(self) -> None:
        super().__init__()
        self.properties: dict[str, Any] = {}
        self.objects: list[MapObject] = []


class TileMap(Node):
    """Loads a .tmx, .tmj or .json file. The map's bottom left is at its position.

    As in Arcade and cocos2d-x, a tileset's transparent colour is drawn, unless `color_key` is set.
    """

    def __init__(
        self,
        file: AssetName,
        *,
        color_key: bool = False,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        # pytiled-parser takes a while to import, and most games have no map.
        from pytiled_parser.util import parse_color

        from lunarcade.assets.tiled_files import read_map

        super().__init__(position=position, name=name)
        self._map_assets = current_assets()
        read = self._map_file = self._map_assets.document(file, read_map)
        self.properties = plain_properties(read.properties)
        self.cascade_color = self.cascade_opacity = True
        self._map_layers: list[tuple[LayerFile, TileLayer | MapLayer]] = []
        with reading(read.name, "a Tiled map"):
            self._map_grid = TileGrid(read.settings, content_scale())
            self._map_kinds = TileKinds(self._map_assets, read, color_key)
            self.content_size = self._map_grid.size
            backdrop = read.settings.get("backgroundcolor")
            #: What Tiled shows behind the map. The map itself does not draw it.
            self.background_color: Color | None = (
                to_color(parse_color(backdrop)) if backdrop else None
            )
            self._add_layers(self, read.layers, Vec2(1, 1))

    @property
    def tile_size(self) -> Size:
        return self._map_grid.cell

    @property
    def grid_size(self) -> tuple[int, int]:
        """How many columns and rows there are."""
        return self._map_grid.count

    @property
    def layers(self) -> list[TileLayer | MapLayer]:
        """All layers from back to front, those within groups too."""
        return self._all_layers()

    def _all_layers(self) -> list[TileLayer | MapLayer]:
        # Apart from `layers`, which a game's subclass may use as a name of its own.
        return [layer for _, layer in self._map_layers]

    def layer(self, name: str) -> TileLayer | MapLayer:
        """Return the first layer of that name."""
        return self._find_layer(name, self._all_layers(), "layer")

    def tile_layer(self, name: str) -> TileLayer:
        """Return the first layer of that name that holds tiles."""
        layers = [layer for layer in self._all_layers() if isinstance(layer, TileLayer)]
        return self._find_layer(name, layers, "tile layer")  # type: ignore[return-value]

    def objects(self, layer: str | None = None, *, kind: str | None = None) -> list[MapObject]:
        """Return the objects of one layer or of all, or just those of a class."""
        layers = self._all_layers() if layer is None else [TileMap.layer(self, layer)]
        found = (each for one in layers if isinstance(one, MapLayer) for each in one.objects)
        return [each for each in found if kind in (None, each.kind)]

    def object(self, name: str) -> MapObject:
        """Return the first object of that name."""
        for each in (objects := TileMap.objects(self)):
            if each.name == name:
                return each
        hint = suggestion(name, [each.name for each in objects])
        raise AssetError(f"'{self._map_file.name}' has no object '{name}'{hint}")

    def cell_at(self, point: Pair) -> tuple[int, int]:
        """Return the column and row at a point in the map's space. Rows count from the top."""
        return self._map_grid.cell_at(point)

    def cell_rect(self, column: int, row: int) -> Rect:
        """Return the box around a cell."""
        return self._map_grid.box(column, row)

    def _find_layer(self, name: str, layers: list[Any], what: str) -> TileLayer | MapLayer:
        for layer in layers:
            if layer.name == name:
                return layer  # type: ignore[no-any-return]
        names = [layer.name for layer in layers]
        hint = suggestion(name, names) or f"; it has {', '.join(map(repr, names)) or 'none'}"
        raise AssetError(f"'{self._map_file.name}' has no {what} '{name}'{hint}")

    def _add_layers(self, parent: Node, files: list["LayerFile"], outer: Vec2) -> None:
        for z, file in enumerate(files):
            about: Any = file.about
            layer: TileLayer | MapLayer = MapLayer()
            if file.grid is not None:
                layer = TileLayer(self._map_grid, self._map_kinds, file.grid, file.corner)
            self._map_layers.append((file, layer))
            layer.name, layer.properties = about.name, plain_properties(about.properties)
            layer.position = Vec2(about.offset[0], -about.offset[1]) * (1 / self._map_grid.density)
            layer.visible = about.visible
            *tint, alpha = about.tint_color or (255, 255, 255, 255)
            layer.color, layer.opacity = tint, about.opacity * alpha / 255
            layer.cascade_color = layer.cascade_opacity = True
            factor = Vec2(outer.x * about.parallax_factor[0], outer.y * about.parallax_factor[1])
            if hasattr(about, "layers"):
                self._add_layers(layer, file.children, factor)
            elif hasattr(about, "image"):
                self._add_picture(layer, about)
            elif isinstance(layer, MapLayer):
                layer.objects = [
                    self._make_object(layer, each, about) for each in about.tiled_objects
                ]
            if factor == (1, 1) or hasattr(about, "layers"):
                parent.add_child(layer, z, tag=z)
            else:
                x, y = (float(self._map_file.settings.get(f"parallaxorigin{a}", 0)) for a in "xy")
                scroller = Parallax(factor, origin=(x, self.content_size.height - y))
                scroller.cascade_color = scroller.cascade_opacity = True
                parent.add_child(scroller, z, tag=z).add_child(layer)

    def _add_picture(self, layer: Node, about: Any) -> None:
        image = self._map_assets.image(beside(self._map_file.name, about.image.as_posix()))
        image = keyed(image, about.transparent_color)
        corner = 0, self.content_size.height - image._design_size.height
        layer.add_child(
            Backdrop(image, repeat_x=about.repeat_x, repeat_y=about.repeat_y, position=corner)
        )

    def _make_object(self, layer: Node, raw: Any, about: Any) -> MapObject:
        shape, gid = type(raw).__name__.lower(), getattr(raw, "gid", 0)
        (x, y), (width, height) = raw.coordinates, raw.size
        position = self._map_grid.place_object(x, y)
        kind, properties, sprite = raw.class_, plain_properties(raw.properties), None
        unit = 1 / self._map_grid.density
        if gid:
            tile = self._map_kinds[gid]
            kind, properties = kind or tile.kind, {**tile.properties, **properties}
            width, height = (width, height) if width and height else tile.image.size
            anchor = _anchor(tile.alignment, self._map_grid.orientation == "isometric")
            corners = [
                Vec2((u - anchor.x) * width, (v - anchor.y) * height) * unit for u, v in _AROUND
            ]
            sprite = tile_sprite(tile, gid)
            sprite.name, sprite.visible = raw.name, raw.visible
            sprite.scale_x = width / (tile.image.size.width or 1)
            sprite.scale_y = height / (tile.image.size.height or 1)
            middle = (corners[0] + corners[2]) * 0.5 + tile.offset * unit
            sprite.position = position + _turned(middle, raw.rotation)
            sprite.rotation += raw.rotation
            by_height = about.draw_order != "index" and not math.isnan(y)  # NaN is not drawn
            layer.add_child(sprite, y - _BEHIND if by_height else 0)
        else:
            steps = getattr(raw, "points", None) or [(u * width, v * height) for u, v in _AROUND]
            corners = [self._map_grid.place_object(x + u, y + v) - position for u, v in steps]
        return MapObject(
            raw.id, raw.name, kind, shape, position, Size(width * unit, height * unit),
            raw.rotation,
            tuple(position + _turned(corner, raw.rotation) for corner in corners), properties,
            gid & GID_BITS, getattr(raw, "text", ""), sprite,
        )  # fmt: skip


_AROUND = (0, 0), (1, 0), (1, 1), (0, 1)
_BEHIND = 1e7  # keeps a layer's own sprites behind those that a game adds to it


def _anchor(alignment: str, isometric: bool) -> Vec2:
    if alignment == "unspecified":
        alignment = "bottom" if isometric else "bottomleft"
    x = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return Vec2(x, 0 if "bottom" in alignment else 1 if "top" in alignment else 0.5)


def _turned(point: Vec2, degrees: float) -> Vec2:
    turned = complex(*point) * cmath.rect(1, -math.radians(degrees))
    return Vec2(turned.real, turned.imag)
