"""The shaders that draw quads, and two small helpers for the buffers that they use."""

from typing import Any

import arcade
from arcade.gl import Buffer, Framebuffer
from numpy.typing import NDArray

_LARGE = 1 << 18  # bytes

VERTEX_SHADER = """#version 330
uniform vec4 view;  // the design rectangle that fills the viewport
uniform float margin;  // 0, unless that is only the middle 1 / (1 + margin) of the viewport
in vec2 in_position;
in vec2 in_uv;
in vec4 in_color;
out vec2 uv;
out vec2 on_screen;
out vec4 tint;
void main() {
    on_screen = (in_position - view.xy) / view.zw;
    gl_Position = vec4((on_screen * 2.0 - 1.0) / (1.0 + margin), 0.0, 1.0);
    uv = in_uv;
    tint = in_color;
}
"""

FRAGMENT_SHADER = """#version 330
uniform sampler2D image;
in vec2 uv;
in vec4 tint;
out vec4 color;
void main() {
    color = texture(image, uv) * tint;
}
"""

#: For the rare quad that is masked, makes a mask, repeats its image, or shows a tiled one.
CUTTING_SHADER = """#version 330
uniform sampler2D image, mask;
uniform vec4 shown, held;  // of a tile, in the coordinates of the whole image
uniform vec4 repeated;  // where the image lies, if it starts again past its edges
uniform float threshold;
uniform float ink;  // what to write into a mask; below 0, the quad's own colour is drawn
in vec2 uv;
in vec2 on_screen;
in vec4 tint;
out vec4 color;
void main() {
    vec2 span = repeated.zw - repeated.xy;
    vec2 place = span.x == 0.0 ? uv : repeated.xy + fract((uv - repeated.xy) / span) * span;
    vec2 at = clamp(place, 0.0, 0.9999999);
    if (any(lessThan(at, shown.xy)) || any(greaterThanEqual(at, shown.zw))) discard;
    color = texture(image, (place - held.xy) / (held.zw - held.xy)) * tint;
    float cover = max(max(color.r, color.g), max(color.b, color.a));  // light has no alpha
    if (cover <= threshold || texture(mask, on_screen).r < 0.5) discard;
    if (ink >= 0.0) color = vec4(ink);
}
"""


def upload(
    buffer: Buffer, data: NDArray[Any], rows: slice | None = None, overwrite: bool = False
) -> None:
    """Make a buffer hold `data`, of which only some rows may be new to it.

    Writing into a buffer can wait for the frame that is still being drawn from it. So unless told
    to `overwrite`, this takes new storage for all but a small part of a large buffer.
    """
    if not data.size:
        return
    step, (start, stop, _) = data.strides[0], (rows or slice(None)).indices(len(data))
    is_patch = data.nbytes > max(_LARGE, 4 * step * (stop - start))
    if data.nbytes > buffer.size or not (overwrite or is_patch):
        grown = data.nbytes + data.nbytes // 4
        buffer.orphan(size=buffer.size if data.nbytes <= buffer.size else grown)
        start, stop = 0, len(data)
    buffer.write(data[start:stop].tobytes(), start * step)


def offscreen(
    ctx: arcade.ArcadeContext, pixels: tuple[int, int], depth: bool = False
) -> Framebuffer:
    edge = ctx.CLAMP_TO_EDGE
    return ctx.framebuffer(
        color_attachments=[ctx.texture(pixels, components=4, wrap_x=edge, wrap_y=edge)],
        depth_attachment=ctx.depth_texture(pixels) if depth else None,
    )
