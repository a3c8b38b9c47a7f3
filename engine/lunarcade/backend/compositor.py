"""Play a transition: keep a picture of each scene, and draw what the effect makes of them."""

import arcade
import numpy as np
from arcade.gl import BufferDescription, Framebuffer, Geometry, Program, ShaderException

from lunarcade.backend.shaders import VERTEX_SHADER, offscreen, upload
from lunarcade.core.errors import LunarcadeError
from lunarcade.core.geometry import Size
from lunarcade.transitions.picture import Picture, Source
from lunarcade.transitions.transition import Shader, Transition

# The game's own source goes between these two. Its lines keep their numbers in error messages.
_SHADER_HEAD = """#version 330
uniform sampler2D _old, _new;
uniform float progress, ratio;
vec4 getFromColor(vec2 at) { return texture(_old, at); }
vec4 getToColor(vec2 at) { return texture(_new, at); }
#line 1
"""
_SHADER_TAIL = """
in vec2 uv;
out vec4 _color;
void main() { _color = vec4(transition(uv).rgb, 1.0); }
"""


class Compositor:
    def __init__(self, ctx: arcade.ArcadeContext, program: Program) -> None:
        self._ctx, self._program = ctx, program
        self._white = ctx.texture((1, 1), components=4, data=b"\xff" * 4)
        self._vertices = ctx.buffer(reserve=4096, usage="stream")
        self._geometry = self._new_geometry()
        self._shader: tuple[str, Program, Geometry] | None = None
        self._canvases: dict[Source, Framebuffer] = {}

    def canvas(self, source: Source, pixels: tuple[int, int]) -> Framebuffer:
        """Return the framebuffer into which the old or the new scene is drawn."""
        if source not in self._canvases or self._canvases[source].size != pixels:
            self._canvases[source] = offscreen(self._ctx, pixels)
        return self._canvases[source]

    def rest(self) -> None:
        """Give up what only a transition under way needs."""
        self._canvases.clear()
        self._shader = None

    def draw(self, transition: Transition, progress: float, size: Size) -> None:
        old, new = Picture._whole(Source.OLD, size), Picture._whole(Source.NEW, size)
        if isinstance(transition, Shader):
            self._draw_picture(old, *self._prepare_shader(transition, progress, size))
            return
        for picture in transition.draw(progress, old, new):
            if not isinstance(picture, Picture):
                raise TypeError(f"{transition!r}.draw must return pictures, got {picture!r}")
            self._draw_picture(picture, self._program, self._geometry)

    def _new_geometry(self) -> Geometry:
        names = ["in_position", "in_uv", "in_color"]
        return self._ctx.geometry([BufferDescription(self._vertices, "2f 2f 4f", names)])

    def _prepare_shader(
        self, shader: Shader, progress: float, size: Size
    ) -> tuple[Program, Geometry]:
        if self._shader is None or self._shader[0] != shader.source:
            source = _SHADER_HEAD + shader.source + _SHADER_TAIL
            try:
                program = self._ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=source)
            except ShaderException as error:
                problem = " ".join(str(error).partition("\n----")[0].split())
                raise LunarcadeError(f"the transition's shader is wrong: {problem}") from None
            self._shader = shader.source, program, self._new_geometry()
        _, program, geometry = self._shader
        given = {"_old": 0, "_new": 1, "progress": progress, "ratio": size.width / size.height}
        for name, value in {**shader.uniforms, **given}.items():
            try:
                program.set_uniform_safe(name, value)  # the compiler drops the unused ones
            except (TypeError, IndexError):
                raise LunarcadeError(
                    f"{value!r} does not fit the shader's uniform '{name}'"
                ) from None
        self._canvases[Source.NEW].color_attachments[0].use(1)
        return program, geometry

    def _draw_picture(self, picture: Picture, program: Program, geometry: Geometry) -> None:
        count = len(picture._points)
        if not count:
            return
        vertices = np.empty((count, 8), np.float32)
        vertices[:, :2], vertices[:, 2:4] = picture._points, picture._origins
        vertices[:, 4:7], vertices[:, 7] = picture._tint * picture._opacity, picture._opacity
        upload(self._vertices, vertices)
        canvas = self._canvases.get(picture._source)
        (canvas.color_attachments[0] if canvas else self._white).use(0)
        program["view"] = 0, 0, *picture.size
        geometry.render(program, mode=self._ctx.TRIANGLES, vertices=count)
