"""Draw a slate in one call, with a texture and a program that no game uses."""

import arcade
import numpy as np
import PIL.Image
from arcade.gl import BufferDescription, Framebuffer
from numpy.typing import NDArray

from lunarcade.assets.fonts import font_for_family
from lunarcade.backend.shaders import FRAGMENT_SHADER, VERTEX_SHADER, upload
from lunarcade.drawing.slate import FILLER, Slate

_ADVANCE = 0.6  # of Liberation Mono, in ems
_BASELINE = 0.74  # of a cell's height, from its top
#: Glyphs along each side of the texture. A place is two cells wide, and the first is solid.
_ACROSS = 48
_CORNERS = np.array([0, 1, 1j, 1 + 1j])
_TRIANGLES = [0, 1, 2, 2, 1, 3]


class SlatePainter:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._ctx = ctx
        self._program = ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)
        self._vertices = ctx.buffer(reserve=4096, usage="stream")
        names = ["in_position", "in_uv", "in_color"]
        self._geometry = ctx.geometry([BufferDescription(self._vertices, "2f 2f 4f", names)])
        self._side = 0
        self._places: dict[str, int] = {}

    def draw(self, slate: Slate, target: Framebuffer, pixel_ratio: float) -> None:
        side, ctx = round(2 * slate.cell * pixel_ratio), self._ctx
        if side != self._side or len(self._places) >= _ACROSS**2 - 1:
            self._start_texture(side)
        vertices = np.concatenate([self._boxes(slate), self._glyphs(slate)])[:, _TRIANGLES]
        if not len(vertices):
            return
        upload(self._vertices, vertices.astype("f4"))
        ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
        with ctx.enabled_only(ctx.BLEND), target.activate():
            target.viewport = 0, 0, slate.width, slate.height
            self._texture.use(0)
            self._program["view"] = 0, slate.height, slate.width, -slate.height
            self._geometry.render(self._program, vertices=6 * len(vertices))

    def _boxes(self, slate: Slate) -> NDArray[np.float64]:
        corners = np.array([corners for corners, _ in slate.quads], complex).reshape(-1, 4)
        solid = np.full_like(corners, (0.5 + 0.5j) / _ACROSS)
        return _quads(corners, solid, np.array([ink for _, ink in slate.quads]))

    def _glyphs(self, slate: Slate) -> NDArray[np.float64]:
        marks = [
            (
                start + column * slate.cell,
                self._places.get(character) or self._add(character),
                index,
            )
            for index, (start, text, _) in enumerate(slate.texts)
            for column, character in enumerate(text)
            if character != " " and character != FILLER
        ]
        starts, places, indices = np.array(marks, complex).reshape(-1, 3).T
        rows, columns = np.divmod(places.real, _ACROSS)
        inks = np.array([ink for _, _, ink in slate.texts])[indices.real.astype(int)]
        uvs = ((columns + rows * 1j)[:, None] + _CORNERS) / _ACROSS
        return _quads(starts[:, None] + _CORNERS * 2 * slate.cell, uvs, inks)

    def _start_texture(self, side: int) -> None:
        self._side, self._places = side, {}
        self._texture = self._ctx.texture((side * _ACROSS,) * 2, filter=(self._ctx.NEAREST,) * 2)
        self._texture.write(b"\xff" * 4 * side * side, viewport=(0, 0, side, side))

    def _add(self, character: str) -> int:
        side = self._side
        if len(self._places) >= _ACROSS**2 - 1:
            return 0
        place = self._places[character] = len(self._places) + 1
        tile = PIL.Image.new("L", (side, side))
        if mask := font_for_family("mono")._mask(character, side / 2 / _ADVANCE, 0):
            top = round(side * _BASELINE - mask.bottom) - mask.coverage.height
            tile.paste(mask.coverage, (round(mask.left), top))
        row, column = divmod(place, _ACROSS)
        pixels = PIL.Image.merge("RGBA", [tile] * 4).tobytes()
        self._texture.write(pixels, viewport=(column * side, row * side, side, side))
        return place


def _quads(
    corners: NDArray[np.complex128], uvs: NDArray[np.complex128], inks: NDArray[np.int_]
) -> NDArray[np.float64]:
    colors = inks.reshape(-1, 1, 4) / 255
    colors[..., :3] *= colors[..., 3:]
    places = np.stack([corners.real, corners.imag, uvs.real, uvs.imag], axis=-1)
    return np.concatenate([places, colors.repeat(4, axis=1)], axis=-1)
