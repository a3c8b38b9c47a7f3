"""Keep the images that are drawn on the graphics card: small ones share pages, others do not."""

from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet

import arcade
import numpy as np
from arcade.gl import Framebuffer, Texture2D
from numpy.typing import NDArray
from pyglet.image.atlas import Allocator, AllocatorException

from lunarcade.assets.images import Area, Image, atlases, images_by_id, strips
from lunarcade.backend.shaders import offscreen
from lunarcade.backend.texturing import Box, ImageTable, Material, Textured
from lunarcade.drawing.batch import Batch
from lunarcade.drawing.canvas import Canvas
from lunarcade.drawing.choice import Selector, around

_FIRST_PAGE, _FULL_PAGE = 1024, 4096


class TextureTile(NamedTuple):
    """A piece of an image that is too large for one texture. Both boxes are fractions of it."""

    texture: Texture2D
    shown: Box
    held: Box  # a pixel more all round, so that filtering sees across the seams


class Page:
    """One texture or, for a huge image, several tiles."""

    def __init__(self, texture: Texture2D | None, tiles: list[TextureTile] | None = None) -> None:
        self.texture, self.tiles = texture, tiles or []
        self.framebuffer: Framebuffer | None = None  # of a canvas
        self.space: Allocator | None = None  # of a page that is shared
        self.members: WeakSet[Image] = WeakSet()
        self.area_given = 0


class Atlas:
    """An image is uploaded when first drawn, and its space is reused once the image is gone."""

    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._ctx = ctx
        self.largest_side: int = ctx.info.MAX_TEXTURE_SIZE
        self._tables: dict[bool, ImageTable] = {}  # by whether pixel art is the default
        self.pages: list[Page] = []
        self._places: WeakKeyDictionary[Image, tuple[Page, Box]] = WeakKeyDictionary()
        atlases.add(self)

    def texture_quads(
        self, batch: Batch, changed: tuple[Selector, ...], known: Textured | None, pixel_art: bool
    ) -> tuple[Textured, slice | None]:
        """Bring a batch's texture coordinates up to date, and say which quads that has written.

        `pixel_art` holds for the images that do not say.
        """
        quads, table = batch.quads, self._tables.get(pixel_art)
        if known and known.table is table and len(known.materials) == len(quads.images):
            span = None
            for at in changed:
                if not known.table.write(quads, at, known):
                    break
                span = around(span, at if isinstance(at, slice) else slice(at[0], at[-1] + 1))
            else:
                return known, span
        whole, known = slice(0, quads.used), Textured(table or ImageTable(), len(quads.images))
        if not known.table.write(quads, whole, known):
            known.table = self._table_with(batch.images(), pixel_art)
            known.table.write(quads, whole, known)
        self._tables[pixel_art] = known.table
        return known, whole

    def load(self, image: Image) -> tuple[Page, Box]:
        """Upload an image, unless it is there already, and return where it is."""
        if (place := self._places.get(image)) is None:
            if isinstance(image, Canvas):
                place = self._add_canvas(image)
            elif max(image.size) + 2 > min(_FULL_PAGE, self.largest_side) // 2:
                place = self._add_alone(image)
            else:
                place = self._add_shared(image)
            self._places[image] = place
            place[0].members.add(image)
        return place

    def forget(self, image: Image) -> None:
        """Upload an image afresh when it is next drawn."""
        if place := self._places.pop(image, None):
            place[0].members.discard(image)
            self.look_again()

    def goes_by(self, table: ImageTable) -> bool:
        return table in self._tables.values()

    def look_again(self) -> None:
        self._tables.clear()

    def sweep(self) -> None:
        """Give back the pages that hold nothing any more."""
        if len(used := [page for page in self.pages if page.members]) < len(self.pages):
            self.pages = used
            self.look_again()

    def start_afresh(self) -> None:
        """Empty the shared pages, so that where an image lies no longer depends on past frames.

        Its place can change the rounding of a filtered pixel.
        """
        for page in [page for page in self.pages if page.space is not None]:
            self.pages.remove(page)
            for image in page.members:
                del self._places[image]
        self.look_again()

    def _table_with(self, ids: list[int], pixel_art: bool) -> ImageTable:
        images = [images_by_id[id_] for id_ in ids]
        for image in images:  # which may move the others
            self.load(image)
        table = self._tables.get(pixel_art)
        if table is None or len(table.ids) > 2 * len(self._places) + 256:  # mostly images now gone
            table = ImageTable()
        listed = set(table.ids.tolist())
        places = {image: self._places[image] for image in images if image._id not in listed}
        table.add(
            (image._id, Material(page, image._is_sharp(pixel_art)), box)
            for image, (page, box) in places.items()
        )
        return table

    def _new_texture(self, size: tuple[int, int]) -> Texture2D:
        edge = self._ctx.CLAMP_TO_EDGE
        return self._ctx.texture(size, components=4, wrap_x=edge, wrap_y=edge)

    def _add_canvas(self, canvas: Canvas) -> tuple[Page, Box]:
        framebuffer = offscreen(self._ctx, (int(canvas.size.width), int(canvas.size.height)))
        framebuffer.clear(color=(0, 0, 0, 0))
        self.pages.append(page := Page(framebuffer.color_attachments[0]))
        page.framebuffer = framebuffer
        return page, (0, 1, 1, 0) if canvas._upside_down else (0, 0, 1, 1)

    def _add_alone(self, image: Image) -> tuple[Page, Box]:
        width, height = _sides(image)
        if max(width, height) <= self.largest_side:
            page = Page(self._texture_of(image, (0, 0, width, height)))
        else:
            step, tiles = self.largest_side - 2, []
            for y in range(0, height, step):
                for x in range(0, width, step):
                    left, top = max(x - 1, 0), max(y - 1, 0)
                    right, bottom = min(x + step + 1, width), min(y + step + 1, height)
                    texture = self._texture_of(image, (left, top, right, bottom))
                    shown = x / width, y / height, (x + step) / width, (y + step) / height
                    held = left / width, top / height, right / width, bottom / height
                    tiles.append(TextureTile(texture, shown, held))
            page = Page(None, tiles)
        self.pages.append(page)
        return page, (0, 1, 1, 0)  # images lie top row first

    def _texture_of(self, image: Image, area: Area) -> Texture2D:
        left, top, right, bottom = area
        texture = self._new_texture((right - left, bottom - top))
        for strip in strips(area):
            viewport = 0, strip[1] - top, right - left, strip[3] - strip[1]
            texture.write(_premultiplied(image, strip).tobytes(), viewport=viewport)
        return texture

    def _add_shared(self, image: Image) -> tuple[Page, Box]:
        # The border repeats the edge, so that filtering never reaches a neighbour.
        width, height = (side + 2 for side in _sides(image))
        padded = np.empty((height, width, 4), np.uint8)
        for strip in strips((0, 0, width - 2, height - 2)):
            padded[strip[1] + 1 : strip[3] + 1, 1:-1] = _premultiplied(image, strip)
        padded[0], padded[-1] = padded[1], padded[-2]
        padded[:, 0], padded[:, -1] = padded[:, 1], padded[:, -2]
        while True:
            for page in self.pages:
                if page.space is not None and page.texture is not None:
                    try:
                        x, y = page.space.alloc(width, height)
                    except AllocatorException:
                        continue
                    page.texture.write(padded.reshape(-1).data, viewport=(x, y, width, height))
                    page.area_given += _area(image)
                    side = page.texture.width
                    right, bottom = (x + width - 1) / side, (y + height - 1) / side
                    return page, ((x + 1) / side, bottom, right, (y + 1) / side)
            self._make_room()

    def _make_room(self) -> None:
        """Repack a page that is mostly waste, or else grow a small one, or else add one."""
        full = min(_FULL_PAGE, self.largest_side)
        shared = {page: page.space.width for page in self.pages if page.space is not None}
        old = next((p for p in shared if sum(map(_area, p.members)) < p.area_given / 2), None)
        if old is not None:
            side = shared[old]
        elif old := next((page for page in shared if shared[page] < full), None):
            side = shared[old] * 2
        else:
            side = full if shared else min(_FIRST_PAGE, full)
        self.pages.append(page := Page(self._new_texture((side, side))))
        page.space = Allocator(side, side)
        if old is not None:
            self.pages.remove(old)
            self.look_again()
            members = [image for image, place in self._places.items() if place[0] is old]
            for image in sorted(members, key=lambda image: -image.size.height):
                del self._places[image]
                self.load(image)


def _area(image: Image) -> int:
    return int((image.size.width + 2) * (image.size.height + 2))


def _sides(image: Image) -> tuple[int, int]:
    """An image with no pixels is kept as a clear one."""
    return (int(image.size.width), int(image.size.height)) if min(image.size) else (1, 1)


def _premultiplied(image: Image, area: Area) -> NDArray[np.uint8]:
    # So that filtering cannot pull colour out of clear pixels.
    return np.asarray(image._pixels_in(area).convert("RGBa"))
