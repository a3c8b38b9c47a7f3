"""Play a transition: keep a picture of each scene, and draw what the effect makes of them."""

import arcade
import numpy as np
from arcade.gl import BufferDescription, Framebuffer, Program

from lunarcade.backend.quads import upload
from lunarcade.core.geometry import Size
from lunarcade.transitions.effect import Transition
from lunarcade.transitions.picture import Picture, Source


class Compositor:
    def __init__(self, ctx: arcade.ArcadeContext, program: Program) -> None:
        self._ctx, self._program = ctx, program
        self._white = ctx.texture((1, 1), components=4, data=b"\xff" * 4)
        self._vertices = ctx.buffer(reserve=4096, usage="stream")
        layout = BufferDescription(self._vertices, "2f 2f 4f", ["in_position", "in_uv", "in_color"])
        self._geometry = ctx.geometry([layout])
        self._canvases: dict[Source, Framebuffer] = {}

    def canvas(self, source: Source, pixels: tuple[int, int]) -> Framebuffer:
        """Return the framebuffer into which the old or the new scene is drawn."""
        if source not in self._canvases or self._canvases[source].size != pixels:
            self._canvases[source] = offscreen(self._ctx, pixels)
        return self._canvases[source]

    def rest(self) -> None:
        """Give up what only a transition under way needs."""
        self._canvases.clear()

    def draw(self, transition: Transition, progress: float, size: Size) -> None:
        old, new = Picture._whole(Source.OLD, size), Picture._whole(Source.NEW, size)
        self._program["view"] = 0, 0, *size
        for picture in transition.draw(progress, old, new):
            if not isinstance(picture, Picture):
                raise TypeError(f"{transition!r}.draw must return pictures, got {picture!r}")
            self._draw_picture(picture)

    def _draw_picture(self, picture: Picture) -> None:
        count = len(picture._points)
        if not count:
            return
        vertices = np.empty((count, 8), np.float32)
        vertices[:, :2], vertices[:, 2:4] = picture._points, picture._origins
        vertices[:, 4:7], vertices[:, 7] = picture._tint * picture._opacity, picture._opacity
        upload(self._vertices, vertices)
        canvas = self._canvases.get(picture._source)
        (canvas.color_attachments[0] if canvas else self._white).use(0)
        self._geometry.render(self._program, mode=self._ctx.TRIANGLES, vertices=count)


def offscreen(ctx: arcade.ArcadeContext, pixels: tuple[int, int]) -> Framebuffer:
    edge = ctx.CLAMP_TO_EDGE
    return ctx.framebuffer(
        color_attachments=[ctx.texture(pixels, components=4, wrap_x=edge, wrap_y=edge)]
    )
