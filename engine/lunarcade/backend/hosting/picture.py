"""Draw a canvas that Arcade code has filled, in a node's place."""

from typing import Any, cast

import arcade
from arcade.gl import Framebuffer
from pyglet import gl

from lunarcade.backend.shaders import offscreen
from lunarcade.core.geometry import Affine
from lunarcade.drawing.drawn import ForeignPlace

_VERTEX_SHADER = """#version 330
uniform vec4 axes;  // the picture's bottom and left edges, from 0 to 1 across the viewport
uniform vec2 origin;
out vec2 uv;
void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4((origin + axes.xy * uv.x + axes.zw * uv.y) * 2.0 - 1.0, 0.0, 1.0);
}
"""
_FRAGMENT_SHADER = """#version 330
uniform sampler2D image;
uniform vec4 tint;
uniform float least_alpha;
in vec2 uv;
out vec4 color;
void main() {
    vec4 texel = texture(image, uv);
    color = vec4(texel.rgb, max(texel.a, least_alpha)) * tint;
}
"""


def new_canvas(ctx: arcade.ArcadeContext, pixels: tuple[int, int]) -> Framebuffer:
    """Return a clear framebuffer that has depth, as a window does."""
    canvas = offscreen(ctx, pixels, depth=True)
    canvas.clear()
    return canvas


def _is_close(value: float, other: float) -> bool:
    return abs(value - other) < 1e-9


def _copy(canvas: Any, target: Any) -> None:
    """Fill a viewport. A software driver copies much faster than it samples a texture.

    Arcade's `copy_framebuffer` can only write at the corner, and not between black bars.
    """
    x, y, width, height = target._viewport
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, canvas.glo)
    boxes = 0, 0, width, height, x, y, x + width, y + height
    gl.glBlitFramebuffer(*boxes, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
    target.use(force=True)


class PicturePainter:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._ctx = ctx
        self._program = ctx.program(vertex_shader=_VERTEX_SHADER, fragment_shader=_FRAGMENT_SHADER)
        self._geometry = ctx.geometry(mode=ctx.TRIANGLE_STRIP)

    def draw(
        self, canvas: Framebuffer, size: tuple[float, float], place: ForeignPlace,
        opaque: bool = False, blend: tuple[int, int] | None = None,
    ) -> None:  # fmt: skip
        """Fill `size` from the node's origin. If `opaque`, the canvas's alpha is ignored."""
        ctx, program, (x, y, width, height) = self._ctx, self._program, place.area
        to_viewport = Affine(1 / width, 0, 0, 1 / height, -x / width, -y / height)
        whole = Affine(size[0], 0, 0, size[1]).then(place.matrix).then(to_viewport)
        target: Any = ctx.active_framebuffer
        if (
            opaque
            and (place.opacity, min(place.color), blend) == (1, 255, None)
            and all(map(_is_close, whole, Affine()))
            and target._viewport[2:] == canvas.size
            and target.is_default  # whose alpha, which a copy would spoil, is never read
            and not cast(Any, ctx.window.config).sample_buffers
        ):
            _copy(canvas, target)
            return
        program["axes"], program["origin"] = whole[:4], whole[4:]
        program["tint"] = *(c / 255 * place.opacity for c in place.color[:3]), place.opacity
        program["least_alpha"] = float(opaque)
        ctx.enable_only(ctx.BLEND)
        ctx.blend_func = blend or (ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA)
        canvas.color_attachments[0].use(0)
        self._geometry.render(program, vertices=4)
