"""Draw node trees: one draw call each, uploading only the buffers that changed."""

from typing import Any

import arcade
import numpy as np
from arcade.gl import Buffer, BufferDescription
from numpy.typing import NDArray

from lunarcade.backend.atlas import Atlas
from lunarcade.backend.batch import Batch, PixelGrid, Texturing
from lunarcade.core.geometry import Rect
from lunarcade.core.node import Node

VERTEX_SHADER = """#version 330
uniform vec4 view;  // the design rectangle that fills the viewport
in vec2 in_position;
in vec2 in_uv;
in vec4 in_color;
out vec2 uv;
out vec4 tint;
void main() {
    gl_Position = vec4((in_position - view.xy) / view.zw * 2.0 - 1.0, 0.0, 1.0);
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


def upload(buffer: Buffer, data: NDArray[Any]) -> None:
    """Replace a buffer's content, growing it if need be."""
    if data.size:
        buffer.orphan(size=max(buffer.size, data.nbytes))
        buffer.write(np.ascontiguousarray(data).reshape(-1).view(np.uint8).data)


class _Slot:
    """The buffers for one tree. Slots are reused, so a change of scene makes no GL object."""

    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self.batch = Batch()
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
        )
        self.texturing: Texturing | None = None
        self.atlas_version = -1
        self.index_count = 0


class TreePainter:
    def __init__(self, ctx: arcade.ArcadeContext) -> None:
        self._ctx = ctx
        self.program = ctx.program(vertex_shader=VERTEX_SHADER, fragment_shader=FRAGMENT_SHADER)
        self.atlas = Atlas(ctx)
        self._slots: list[_Slot] = []
        self._used = 0
        self.quads_drawn = self.uploads = 0

    def begin_frame(self) -> None:
        self._used = self.quads_drawn = self.uploads = 0

    def end_frame(self) -> None:
        for slot in self._slots[self._used :]:
            slot.batch = Batch()  # lets go of the nodes

    def draw(self, root: Node, view: Rect, density: float) -> None:
        """Draw a tree into the active framebuffer, whose viewport shows `view`."""
        if self._used == len(self._slots):
            self._slots.append(_Slot(self._ctx))
        slot = self._slots[self._used]
        self._used += 1
        changes = slot.batch.refresh(root, PixelGrid(view.x, view.y, density))
        for buffer, data in (
            (slot.corners, changes.corners),
            (slot.colors, changes.colors),
            (slot.indices, changes.indices),
        ):
            if data is not None:
                self._upload(buffer, data)
        if changes.indices is not None:
            slot.index_count = changes.indices.size
        if changes.texturing is not None:
            slot.texturing, slot.atlas_version = changes.texturing, -1
        if slot.texturing is not None and slot.atlas_version != self.atlas.version:
            self._upload(slot.uvs, self.atlas.coordinates(slot.texturing))
            slot.atlas_version = self.atlas.version
        if slot.index_count:
            self.program["view"] = view
            self.atlas.texture.use(0)
            slot.geometry.render(self.program, mode=self._ctx.TRIANGLES, vertices=slot.index_count)
            self.quads_drawn += slot.index_count // 6

    def _upload(self, buffer: Buffer, data: NDArray[Any]) -> None:
        upload(buffer, data)
        self.uploads += 1
