"""Draw node trees, uploading only the buffers that changed."""

from typing import Any

import arcade
import numpy as np
import PIL.Image
from arcade.gl import Buffer, BufferDescription, Framebuffer
from numpy.typing import NDArray

from lunarcade.assets.images import Area
from lunarcade.backend import llvmpipe
from lunarcade.backend.atlas import Atlas
from lunarcade.backend.calls import Caller, Job
from lunarcade.backend.shaders import upload
from lunarcade.backend.texturing import Textured
from lunarcade.core.geometry import Rect
from lunarcade.core.node import Node
from lunarcade.drawing.batch import Batch, Changes, PixelGrid
from lunarcade.drawing.canvas import Canvas, Drawing, take_waiting
from lunarcade.drawing.runs import NORMAL, QuadRun


class _Slot:
    """The buffers for one tree. Slots are reused, so a change of scene makes no GL object."""

    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self.corners, self.uvs, self.colors, self.indices = (
            ctx.buffer(reserve=4096, usage="stream") for _ in range(4)
        )
        self.geometry = ctx.geometry(
            [
                BufferDescription(self.corners, "2f", ["in_position"]),
                BufferDescription(self.uvs, "2f", ["in_uv"]),
                BufferDescription(self.colors, "4f1", ["in_color"]),
            ],
            index_buffer=self.indices,
            index_element_size=4,
            mode=ctx.TRIANGLES,
        )
        self.empty()

    def empty(self) -> None:
        """Let go of the nodes and their textures."""
        self.batch = Batch()
        self.textured: Textured | None = None
        self.runs: list[QuadRun] = []


class TreePainter:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._ctx = ctx
        self._caller = Caller(ctx)
        self.program = self._caller.program
        self.atlas = Atlas(ctx)
        self._slots: list[_Slot] = []
        self._canvas_slot = _Slot(ctx)
        self._used = self.uploads = 0
        self._pixel_art = False
        self._may_overwrite = llvmpipe.is_driver_of(ctx)  # it reads vertices at once
        Canvas.painter = self

    @property
    def quads_drawn(self) -> int:
        return self._caller.quads_drawn

    @property
    def draw_calls(self) -> int:
        return self._caller.calls

    def begin_frame(self, pixel_art: bool = False) -> None:
        self._used = self.uploads = 0
        self._pixel_art = pixel_art
        self._caller.begin_frame()
        self.catch_up()

    def end_frame(self) -> None:
        for slot in self._slots[self._used :]:
            slot.empty()
        self.atlas.sweep()
        for slot in self._slots:  # an old table would keep its pages alive
            if slot.textured and not self.atlas.goes_by(slot.textured.table):
                slot.textured = None

    def draw(self, root: Node, view: Rect, density: float) -> None:
        """Draw a tree into the active framebuffer, whose viewport shows `view`."""
        if self._used == len(self._slots):
            self._slots.append(_Slot(self._ctx))
        slot = self._slots[self._used]
        self._used += 1
        self._draw(slot, slot.batch.refresh(root, PixelGrid(view, density)), view, self._pixel_art)

    def catch_up(self) -> None:
        """Carry out what has been drawn into canvases."""
        for canvas, step in take_waiting():
            self._ctx.blend_func = NORMAL  # a game's own Arcade code may have drawn last
            with self._ctx.enabled_only(self._ctx.BLEND), self._target(canvas).activate() as target:
                if isinstance(step, Drawing):
                    self._canvas_slot.batch = step.batch
                    self._draw(self._canvas_slot, step.arrays, canvas._grid.view, step.pixel_art)
                    self._canvas_slot.empty()
                else:
                    *color, alpha = (channel / 255 for channel in step)
                    red, green, blue = (channel * alpha for channel in color)
                    target.clear(color_normalized=(red, green, blue, alpha))

    def tidy(self) -> None:
        """Free what is no longer used, as a window's frames would."""
        self.atlas.sweep()
        self._ctx.gc()

    def read(self, canvas: Canvas, area: Area) -> PIL.Image.Image:
        self.catch_up()
        target, (left, top, right, bottom) = self._target(canvas), area
        size = right - left, bottom - top
        data = target.read(viewport=(left, target.height - bottom, *size), components=4)
        rgba = np.frombuffer(data, np.uint8).reshape(-1, 4).copy()
        rgba[:, 3] = np.maximum.reduce(list(rgba.T))  # light has no alpha, but in a file it must
        self.tidy()
        return PIL.Image.frombytes("RGBa", size, rgba.tobytes(), "raw", "RGBa", 0, -1).convert(
            "RGBA"
        )

    def _target(self, canvas: Canvas) -> Framebuffer:
        framebuffer = self.atlas.load(canvas)[0].framebuffer
        assert framebuffer is not None
        return framebuffer

    def _draw(self, slot: _Slot, changes: Changes, view: Rect, pixel_art: bool) -> None:
        batch = slot.batch
        quads = batch.quads
        slot.textured, uvs = self.atlas.texture_quads(
            batch, changes.textures, slot.textured, pixel_art
        )
        for buffer, data, span in (
            (slot.corners, quads.corners, changes.corners),
            (slot.colors, quads.colors, changes.colors),
            (slot.uvs, slot.textured.coordinates, uvs),
        ):
            if span is not None:
                self._upload(buffer, data, span)
        if changes.shown:
            self._upload(slot.indices, batch.indices(), slice(0, len(batch.shown)))
        if changes.runs or uvs is not None:
            slot.runs = batch.runs(slot.textured.materials)
        # The window's framebuffer reports its viewport in points, and only this is in pixels.
        pixels = self._ctx.active_framebuffer._viewport[2:]
        materials = slot.textured.table.materials
        self._caller.draw(Job(batch, slot.geometry, slot.runs, materials, view, pixels))

    def _upload(self, buffer: Buffer, data: NDArray[Any], rows: slice) -> None:
        upload(buffer, data, rows, self._may_overwrite)
        self.uploads += 1
