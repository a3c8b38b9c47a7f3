"""An image that lives on the graphics card and is drawn into.

Drawing is recorded as quads, and the renderer carries it out before its next frame. So a game
that draws into a canvas still needs no OpenGL until someone looks, or until much is waiting.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol
from weakref import WeakSet

import PIL.Image

from lunarcade.assets.images import Area, Cut, Image, assembled, images_by_id
from lunarcade.core.context import current_director
from lunarcade.core.errors import DisplayError
from lunarcade.core.geometry import Rect, Rgba
from lunarcade.core.node import Node
from lunarcade.core.scheduler import next_stamp
from lunarcade.drawing.batch import Batch, Changes, PixelGrid
from lunarcade.drawing.stamps import Stamp, Stamped, stamps_of

#: About how much memory a canvas's drawings may hold before they are carried out with no frame.
MAX_WAITING_BYTES = 32 << 20
_BYTES_PER_STEP, _BYTES_PER_STAMP, _BYTES_PER_QUAD = 12000, 600, 700

_behind: WeakSet["Canvas"] = WeakSet()


class Drawing(NamedTuple):
    """A node tree as it was at one moment."""

    batch: Batch
    arrays: Changes
    images: list[Image]  # keeps them alive
    pixel_art: bool


class _Stamping(NamedTuple):
    """Small drawings in a row, which are yet to be made into one."""

    stamps: list[Stamp]
    pixel_art: bool


class CanvasPainter(Protocol):
    def catch_up(self) -> None: ...

    def tidy(self) -> None: ...

    def read(self, canvas: "Canvas", area: Area) -> PIL.Image.Image: ...


class Canvas(Image):
    #: The painter of the renderer that was made last, and a way to get one if there is none.
    painter: CanvasPainter | None = None
    open_painter: Callable[[], CanvasPainter]
    _upside_down = False  # as a sprite shows it

    def __init__(self, size: tuple[int, int], density: float = 1) -> None:
        self._begin(size, "render texture")
        #: The design area that fills the canvas.
        self._grid = PixelGrid(Rect(0, 0, size[0] / density, size[1] / density), density)
        self._waiting: list[tuple[int, Drawing | _Stamping | Rgba]] = []
        self._stamping: _Stamping | None = None  # the last of those, if more may join it
        self._waiting_bytes = 0
        self._is_source = False  # of a drawing that is waiting
        self._unreadable: str | None = None  # why what was drawn could not be carried out

    @property
    def _pixels(self) -> PIL.Image.Image:
        return assembled(self.size, self._pixels_in)

    def _pixels_in(self, area: Area) -> PIL.Image.Image:
        if self._unreadable is not None:
            raise DisplayError(self._unreadable)
        inside = Cut.plain(0, 0, *map(int, self.size)).within(area)
        x, y, width, height = inside[:4]
        if not width or not height:
            return PIL.Image.new("RGBA", (inside.full_width, inside.full_height))
        pixels = _painter().read(self, (x, y, x + width, y + height))
        return inside._replace(x=0, y=0).apply(pixels)

    def _part(self, cut: Cut) -> Image:
        if cut == Cut.plain(0, 0, *map(int, self.size)):
            return self
        size = cut.full_width, cut.full_height
        return Image._drawn_by(size, partial(self._area_of_cut, cut), self.name)

    def clear(self, color: Rgba) -> None:
        if not self._is_source:
            self._forget_waiting()
        self._record(color, _BYTES_PER_QUAD)

    def draw(self, root: Node) -> None:
        director = root._stage_director or current_director.get()
        pixel_art = director is not None and director.pixel_art
        if (stamps := stamps_of(root, self._grid.density)) is not None:
            self._stamp(stamps, pixel_art)
            return
        drawing = _drawing(root, self._grid, pixel_art)
        self._use(drawing.images)
        self._record(drawing, _BYTES_PER_STEP + _BYTES_PER_QUAD * drawing.batch.quads.used)
        if drawing.batch.foreign:  # what they draw cannot be recorded
            _painter().catch_up()

    def _stamp(self, stamps: list[Stamp], pixel_art: bool) -> None:
        self._use([image for stamp in stamps for image in stamp.quads.images])
        weight = 0
        for stamp in stamps:
            run = self._stamping
            if run and run.pixel_art == pixel_art and run.stamps[0].blend == stamp.blend:
                run.stamps.append(stamp)
            else:
                self._stamping = _Stamping([stamp], pixel_art)
                self._waiting.append((next_stamp(), self._stamping))
                _behind.add(self)
                weight += _BYTES_PER_STEP
            weight += _BYTES_PER_STAMP + _BYTES_PER_QUAD * len(stamp.quads.ids)
        self._weigh(weight)

    def _use(self, images: list[Image]) -> None:
        """Keep a drawing of other canvases between what was drawn into them before and after."""
        for image in images:
            if image is self:
                raise ValueError("a render texture cannot be drawn into itself; use a second one")
            if isinstance(image, Canvas):
                if (
                    self._waiting
                    and image._waiting
                    and image._waiting[-1][0] > self._waiting[-1][0]
                ):
                    self._stamping = None
                image._is_source, image._stamping = True, None

    def _record(self, step: Drawing | Rgba, weight: int) -> None:
        self._waiting.append((next_stamp(), step))
        self._stamping = None
        _behind.add(self)
        self._weigh(weight)

    def _weigh(self, weight: int) -> None:
        self._waiting_bytes += weight
        if self._waiting_bytes > MAX_WAITING_BYTES:
            self._carry_out()

    def _carry_out(self) -> None:
        if Canvas.painter is None and current_director.get() is None:
            return  # a game may yet open its window, which a hidden one would prevent
        if Canvas.painter is None and self._unreadable is None:
            try:
                Canvas.open_painter()
            except DisplayError as error:
                self._unreadable = str(error)
        if Canvas.painter is None:  # with no OpenGL the game goes on, and nobody can ever look
            self._forget_waiting()
        else:
            Canvas.painter.catch_up()
            Canvas.painter.tidy()

    def _forget_waiting(self) -> None:
        self._waiting, self._waiting_bytes, self._stamping = [], 0, None


def _drawing(root: Node, grid: PixelGrid, pixel_art: bool) -> Drawing:
    batch = Batch()
    arrays = batch.refresh(root, grid)
    images = [images_by_id[id_] for id_ in batch.images()]
    return Drawing(batch, arrays, images, pixel_art)


def _painter() -> CanvasPainter:
    return Canvas.painter or Canvas.open_painter()


def take_waiting() -> list[tuple[Canvas, Drawing | Rgba]]:
    """Return what has yet to be done to any canvas, in the order in which it was asked for."""
    if not _behind:
        return []
    steps = []
    for canvas in _behind:
        steps += [(stamp, canvas, step) for stamp, step in canvas._waiting]
        canvas._forget_waiting()
        canvas._is_source = False
    _behind.clear()
    return [
        (canvas, _drawing(Stamped(step.stamps), canvas._grid, step.pixel_art))
        if isinstance(step, _Stamping) else (canvas, step)
        for _, canvas, step in sorted(steps, key=lambda entry: entry[0])
    ]  # fmt: skip
