"""Make the draw calls for a tree's runs, with their blending, clipping and foreign nodes."""

from collections import defaultdict
from typing import NamedTuple

import arcade
import numpy as np
from arcade.gl import BufferDescription, Framebuffer, Geometry, Texture2D

from lunarcade.backend import llvmpipe
from lunarcade.backend.atlas import TextureTile
from lunarcade.backend.shaders import CUTTING_SHADER, FRAGMENT_SHADER, VERTEX_SHADER, offscreen
from lunarcade.backend.texturing import Box, Material
from lunarcade.core.blending import FACTORS, BlendFactors
from lunarcade.core.geometry import Rect
from lunarcade.drawing.batch import Batch
from lunarcade.drawing.drawn import WHOLE, Stencil
from lunarcade.drawing.runs import NO_NODE, NORMAL, Clip, QuadRun

_ALL: Box = 0, 0, 1, 1
_UNIT = Rect(0, 0, 1, 1)
_REPLACE = FACTORS["ONE"], FACTORS["ZERO"]


class Job(NamedTuple):
    """A tree that is in the buffers, ready to be drawn."""

    batch: Batch
    geometry: Geometry
    runs: list[QuadRun]
    materials: list[Material]
    view: Rect
    pixels: tuple[int, int]  # the size of the viewport


class Caller:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._ctx = ctx
        self.program = ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)
        self._cutting = ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=CUTTING_SHADER)
        self._cutting["mask"] = 1
        self._white = ctx.texture((1, 1), components=4, data=b"\xff" * 4)
        cover = ctx.buffer(data=np.hstack([WHOLE, WHOLE, np.ones((4, 4))]).astype("f4").tobytes())
        self._cover = ctx.geometry(
            [BufferDescription(cover, "2f 2f 4f", ["in_position", "in_uv", "in_color"])],
            mode=ctx.TRIANGLE_STRIP,
        )
        self._scratch: dict[tuple[str, tuple[int, int]], Framebuffer] = {}
        self._spare: dict[tuple[str, tuple[int, int]], Framebuffer] = {}
        self._on_llvmpipe = llvmpipe.is_driver_of(ctx)
        self._band = llvmpipe.GuardBand(ctx, self.program)
        self.calls = self.quads_drawn = 0

    def begin_frame(self) -> None:
        """Start counting, and give up the framebuffers that the last frame did not need."""
        self._scratch, self._spare = {}, self._scratch
        self.calls = self.quads_drawn = 0

    def draw(self, job: Job) -> None:
        target = self._ctx.active_framebuffer
        stencils: defaultdict[int, list[QuadRun]] = defaultdict(list)
        for run in job.runs:
            stencils[run.stencil_of].append(run)
        clips: tuple[Clip, ...] = ()
        masked_by: list[Clip] = []
        mask: Texture2D | None = None
        try:
            for run in stencils[NO_NODE]:
                if run.clips != clips:
                    self._band.off()
                    clips = run.clips
                    if (shaped := [clip for clip in clips if clip.stencil]) != masked_by:
                        masked_by, mask = shaped, self._make_mask(job, shaped, stencils)
                    target.scissor = _scissor(job, clips, target.viewport)
                if run.foreign != NO_NODE:
                    self._band.off()
                    self._draw_foreign(job, run.foreign, mask)
                else:
                    self._blend_by(run.blend)
                    self._draw_run(job, run, mask)
                    self.quads_drawn += run.length
        finally:
            self._band.off()
            self._blend_by(NORMAL)
            if clips:
                target.scissor = None

    def _blend_by(self, factors: BlendFactors) -> None:
        if factors != self._ctx.blend_func:
            self._ctx.blend_func = factors

    def _draw_run(
        self, job: Job, run: QuadRun, mask: Texture2D | None, ink: float = -1, threshold: float = -1
    ) -> None:
        page, sharp, repeated = job.materials[run.material]
        sampling = (self._ctx.NEAREST if sharp else self._ctx.LINEAR,) * 2
        for tile in [TextureTile(page.texture, _ALL, _ALL)] if page.texture else page.tiles:
            program = self.program
            if mask or page.tiles or repeated or ink >= 0:
                self._band.off()
                program = self._cut(tile, mask, ink, threshold, repeated)
            elif self._on_llvmpipe:
                self._band.on(self._ctx.active_framebuffer)
            if tile.texture.filter != sampling:
                tile.texture.filter = sampling
            tile.texture.use(0)
            program["view"] = job.view
            if self._on_llvmpipe:
                llvmpipe.draw_quads(job.geometry, program, run.start, run.length)
            else:
                job.geometry.render(program, first=run.start * 6, vertices=run.length * 6)
            self.calls += 1

    def _cut(
        self, tile: TextureTile, mask: Texture2D | None, ink: float, threshold: float,
        repeated: Box | None = None,
    ) -> arcade.gl.Program:  # fmt: skip
        program = self._cutting
        program["repeated"] = repeated or (0, 0, 0, 0)
        program["shown"], program["held"] = tile.shown, tile.held
        program["ink"], program["threshold"] = ink, threshold
        (mask or self._white).use(1)
        return program

    def _make_mask(
        self, job: Job, clips: list[Clip], stencils: dict[int, list[QuadRun]],
        mask: Texture2D | None = None, level: int = 0,
    ) -> Texture2D | None:  # fmt: skip
        """Return a texture that is white where `mask` and all of the stencils let things show.

        `level` counts the stencils that these clips are themselves a part of.
        """
        for depth, (node, stencil) in enumerate(clips):
            assert stencil is not None
            with self._framebuffer(f"mask {level} {depth % 2}", job.pixels).activate() as canvas:
                canvas.clear(color=(0, 0, 0, 0))
                self._ctx.blend_func = _REPLACE
                if stencil.inverted:
                    self._cover_with(self._white, mask)
                try:
                    for run in stencils[node]:
                        inner = run.clips[run.clips.index(Clip(node, stencil)) + 1 :]
                        shaped = [clip for clip in inner if clip.stencil]
                        within = self._make_mask(job, shaped, stencils, mask, level + 1)
                        canvas.scissor = _scissor(job, inner, canvas.viewport)
                        self._ink_run(job, run, within, stencil)
                finally:
                    canvas.scissor = None
            mask = canvas.color_attachments[0]
        return mask

    def _ink_run(self, job: Job, run: QuadRun, mask: Texture2D | None, stencil: Stencil) -> None:
        ink, threshold = not stencil.inverted, stencil.threshold
        if run.foreign == NO_NODE:
            self._draw_run(job, run, mask, ink, threshold)
        else:
            drawing = self._foreign_picture(job, run.foreign)
            self._ctx.blend_func = _REPLACE
            self._cover_with(drawing, mask, ink, max(threshold, 0))

    def _cover_with(
        self, texture: Texture2D, mask: Texture2D | None, ink: float = -1, threshold: float = -1
    ) -> None:
        program = self._cut(TextureTile(texture, _ALL, _ALL), mask, ink, threshold)
        program["view"] = _UNIT
        texture.use(0)
        self._cover.render(program)

    def _foreign_picture(self, job: Job, node: int) -> Texture2D:
        with self._framebuffer("foreign", job.pixels).activate() as canvas:
            canvas.clear(color=(0, 0, 0, 0))
            self._draw_foreign(job, node, None)
        return canvas.color_attachments[0]

    def _draw_foreign(self, job: Job, node: int, mask: Texture2D | None) -> None:
        ctx = self._ctx
        if mask is not None:
            self._cover_with(self._foreign_picture(job, node), mask)
            return
        target = ctx.active_framebuffer
        viewport, scissor = target.viewport, target.scissor
        ctx.blend_func = NORMAL
        try:
            job.batch.draw_foreign(node, job.view)
        finally:
            target.use(force=True)
            target.viewport, target.scissor = viewport, scissor
            ctx.enable_only(ctx.BLEND)
            ctx.blend_func = NORMAL

    def _framebuffer(self, use: str, pixels: tuple[int, int]) -> Framebuffer:
        key = use, pixels
        if key not in self._scratch:
            spare = self._spare.get(key)
            self._scratch[key] = spare or offscreen(self._ctx, pixels)
        return self._scratch[key]


def _scissor(
    job: Job, clips: tuple[Clip, ...], viewport: tuple[int, int, int, int]
) -> tuple[int, int, int, int] | None:
    """Return what the boxes among the clips have in common, in the viewport's pixels."""
    boxes = np.array([job.batch.box_of(clip.node) for clip in clips if not clip.stencil])
    if not len(boxes):
        return None
    edges = np.array([boxes[:, :2].max(axis=0), (boxes[:, :2] + boxes[:, 2:]).min(axis=0)])
    fractions = np.nan_to_num((edges - job.view[:2]) / job.view[2:]).clip(0, 1)
    (left, bottom), (right, top) = np.rint(fractions * viewport[2:] + viewport[:2]).astype(int)
    return int(left), int(bottom), int(max(right - left, 0)), int(max(top - bottom, 0))
