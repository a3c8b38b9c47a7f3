"""An image that lives on the graphics card and is drawn into.

Drawing is recorded as quads, and the renderer carries it out before its next frame. So a game
that draws into a canvas still needs no OpenGL until someone looks.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple, Protocol
from weakref import WeakSet

import PIL.Image

from lunarcade.assets.images import Cut, Image, images_by_id
from lunarcade.core import table
from lunarcade.core.context import current_director
from lunarcade.core.geometry import Rect, Rgba
from lunarcade.core.node import Node
from lunarcade.core.scheduler import next_stamp
from lunarcade.drawing.batch import Batch, Changes, PixelGrid

#: With no renderer, a canvas remembers this many drawings since it was last cleared.
MAX_WAITING = 10_000

_behind: WeakSet["Canvas"] = WeakSet()


class Drawing(NamedTuple):
    """A node tree as it was at one moment."""

    batch: Batch
    arrays: Changes
    images: list[Image]  # keeps them alive
    pixel_art: bool


class CanvasPainter(Protocol):
    def catch_up(self) -> None: ...

    def read(self, canvas: "Canvas") -> PIL.Image.Image: ...


class Canvas(Image):
    #: The painter of the renderer that was made last, and a way to get one if there is none.
    painter: CanvasPainter | None = None
    open_painter: Callable[[], CanvasPainter]
    _upside_down = False  # as a sprite shows it

    def __init__(self, size: tuple[int, int], density: float = 1) -> None:
        self._begin(size, "render texture")
        #: The design area that fills the canvas.
        self._grid = PixelGrid(Rect(0, 0, size[0] / density, size[1] / density), density)
        self._waiting: deque[tuple[int, Drawing | Rgba]] = deque()
        self._is_source = False  # of a drawing that is waiting

    @property
    def _pixels(self) -> PIL.Image.Image:
        return _painter().read(self)

    def _part(self, cut: Cut) -> Image:
        if cut == Cut.plain(0, 0, *map(int, self.size)):
            return self
        return Image(cut.apply(self._pixels), self.name)

    def clear(self, color: Rgba) -> None:
        if not self._is_source:
            self._waiting.clear()
        self._record(color)

    def draw(self, root: Node) -> None:
        batch = Batch()
        arrays = batch.refresh(root, self._grid)
        assert arrays.texturing is not None
        images = [images_by_id[id_] for id_ in set(arrays.texturing.images.tolist())]
        if self in images:
            raise ValueError("a render texture cannot be drawn into itself; use a second one")
        for image in images:
            if isinstance(image, Canvas):
                image._is_source = True
        director = root._stage_director or current_director.get()
        self._record(Drawing(batch, arrays, images, director is not None and director.pixel_art))
        if batch.follows_view:  # such nodes now go by this view, and the screen must ask again
            table.touched[table.IMAGE] = 1
        if batch.foreign:  # what they draw cannot be recorded
            _painter().catch_up()

    def _record(self, step: Drawing | Rgba) -> None:
        if len(self._waiting) >= MAX_WAITING:
            if Canvas.painter is not None:
                Canvas.painter.catch_up()
            else:
                self._waiting.popleft()
        self._waiting.append((next_stamp(), step))
        _behind.add(self)


def _painter() -> CanvasPainter:
    return Canvas.painter or Canvas.open_painter()


def take_waiting() -> list[tuple[Canvas, Drawing | Rgba]]:
    """Return what has yet to be done to any canvas, in the order in which it was asked for."""
    steps = []
    for canvas in _behind:
        steps += [(stamp, canvas, step) for stamp, step in canvas._waiting]
        canvas._waiting.clear()
        canvas._is_source = False
    _behind.clear()
    return [(canvas, step) for _, canvas, step in sorted(steps, key=lambda entry: entry[0])]
