"""What each tile number of a map stands for."""

import bisect
import itertools
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import PIL.Image

from lunarcade.assets.documents import beside
from lunarcade.assets.images import Area, Image
from lunarcade.assets.library import Assets
from lunarcade.core.errors import AssetError
from lunarcade.core.geometry import Pair, Vec2

if TYPE_CHECKING:
    from lunarcade.assets.tiled_files import MapFile

#: The high bits of a gid. A tile is mirrored about its diagonal first.
FLIPPED_X, FLIPPED_Y, FLIPPED_DIAGONALLY = 1 << 31, 1 << 30, 1 << 29
GID_BITS = (1 << 28) - 1


class TileKind(NamedTuple):
    image: Image
    offset: Vec2
    kind: str
    properties: dict[str, Any]
    frames: tuple[Image, ...]  # of its animation
    ends: tuple[float, ...]  # the second at which each frame is over
    alignment: str  # of an object that shows it

    def image_at(self, seconds: float) -> Image:
        if not self.frames or self.ends[-1] <= 0:
            return self.image
        return self.frames[bisect.bisect_right(self.ends, seconds % self.ends[-1])]


def plain_properties(properties: Mapping[str, Any] | None) -> dict[str, Any]:
    """Return Tiled's properties with a file as its name, and a colour as four numbers."""
    return {
        key: value.as_posix() if isinstance(value, Path) else
        tuple(value) if isinstance(value, tuple) else value
        for key, value in (properties or {}).items()
    }  # fmt: skip


def keyed(image: Image, clear: Pair | None) -> Image:
    """Return an image in which one colour has been made transparent."""
    if clear is None:
        return image

    def draw(area: Area) -> PIL.Image.Image:
        pixels = np.array(image._pixels_in(area))
        pixels[(pixels[..., :3] == clear[:3]).all(axis=2)] = 0
        return PIL.Image.fromarray(pixels)

    result = Image._drawn_by(image.size, draw, image.name)
    result.pixel_art = image.pixel_art
    return result


class TileKinds:
    """A tile's image is loaded when its number is first asked for."""

    def __init__(self, assets: Assets, file: "MapFile", color_key: bool) -> None:
        self._assets, self._file, self._firsts = assets, file, sorted(file.tilesets)
        self._color_key = color_key
        self._kinds: dict[int, TileKind] = {}
        self._sheets: dict[int, Image] = {}
        self.reach = 0.0  # the furthest that any tile so far extends from its cell's corner

    def __getitem__(self, gid: int) -> TileKind:
        if (kind := self._kinds.get(gid := gid & GID_BITS)) is None:
            kind = self._kinds[gid] = self._make(gid)
            sides = (side for image in (kind.image, *kind.frames) for side in image.size)
            self.reach = max(self.reach, max(sides) + max(map(abs, kind.offset)))
        return kind

    def _make(self, gid: int) -> TileKind:
        if not (index := bisect.bisect_right(self._firsts, gid)):
            raise self._unknown(gid)
        first = self._firsts[index - 1]
        tileset = self._file.tilesets[first][0]
        tile = (tileset.tiles or {}).get(gid - first)
        frames = (tile.animation if tile else None) or ()
        x, y = tileset.tile_offset or (0, 0)
        return TileKind(
            self._image(first, gid - first),
            Vec2(x, -y),
            (tile.class_ if tile else None) or "",
            plain_properties(tile.properties if tile else None),
            tuple(self._image(first, frame.tile_id) for frame in frames),
            tuple(itertools.accumulate(max(frame.duration, 0) / 1000 for frame in frames)),
            tileset.alignment or "unspecified",
        )

    def _image(self, first: int, number: int) -> Image:
        tileset, home = self._file.tilesets[first]
        if tileset.image is None:
            tile = (tileset.tiles or {}).get(number)
            if tile is None or tile.image is None:
                raise self._unknown(first + number)
            image = self._assets.image(beside(home, tile.image.as_posix()))
            part = tile.x, tile.y, tile.width, tile.height
            is_whole = part == (0, 0, tile.image_width, tile.image_height)
            return image if is_whole else self._cut(image, part, tileset.name)
        if first not in self._sheets:
            image = self._assets.image(beside(home, tileset.image.as_posix()))
            self._sheets[first] = (
                keyed(image, tileset.transparent_color) if self._color_key else image
            )
        sheet, margin, spacing = self._sheets[first], tileset.margin, tileset.spacing
        width, height = tileset.tile_width, tileset.tile_height
        fitting = (sheet.size.width - margin + spacing) // max(width + spacing, 1)
        row, column = divmod(number, int(max(tileset.columns or fitting, 1)))
        x, y = margin + column * (width + spacing), margin + row * (height + spacing)
        if y >= sheet.size.height:
            raise self._unknown(first + number)
        return self._cut(sheet, (x, y, width, height), tileset.name)

    def _cut(self, image: Image, part: Pair, tileset: str) -> Image:
        if min(part[2:]) < 0:
            raise AssetError(
                f"'{self._file.name}' has tiles of {part[2]}x{part[3]} in its tileset '{tileset}'; "
                "correct their size in Tiled"
            )
        return image.crop(part)

    def _unknown(self, gid: int) -> AssetError:
        return AssetError(
            f"'{self._file.name}' has no tile {gid} in its tilesets; open it in Tiled and save it"
        )
