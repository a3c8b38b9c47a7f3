"""A picture that nodes are drawn into, and that keeps what was drawn."""

import os

import PIL.Image

from lunarcade.assets.images import Image
from lunarcade.core.context import content_scale
from lunarcade.core.errors import AssetError, NodeError
from lunarcade.core.geometry import Pair
from lunarcade.core.node import Node
from lunarcade.core.viewport import MAX_SIDE
from lunarcade.drawing.canvas import Canvas
from lunarcade.nodes.shapes import rgba
from lunarcade.nodes.sprite import Sprite


class RenderTexture(Node):
    """Shows its picture, which starts clear, centred on its position."""

    def __init__(
        self, size: Pair, *, position: Pair | None = None, name: str | None = None
    ) -> None:
        super().__init__(position=position, name=name)
        width, height = (side * content_scale() for side in size)
        if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
            raise ValueError(f"a render texture's sides are from 1 to {MAX_SIDE}, got {size!r}")
        self.cascade_color = self.cascade_opacity = True
        self._texture_canvas = Canvas((int(width), int(height)), content_scale())
        self._texture_sprite = self._adopt_as_part(Sprite(self._texture_canvas))

    @property
    def image(self) -> Image:
        """The picture, for other sprites to show. It changes as more is drawn."""
        return self._texture_canvas

    @property
    def sprite(self) -> Sprite:
        """What shows the picture. Set its blend, anchor or flip."""
        return self._texture_sprite

    def clear(self, color: Pair = (0, 0, 0, 0)) -> None:
        red, green, blue, alpha = (round(channel * 255) for channel in rgba(color))
        self._texture_canvas.clear((red, green, blue, alpha))

    def draw(self, *nodes: Node) -> None:
        """Draw trees as they are now. Their positions count from the picture's bottom left."""
        for node in nodes:
            if not isinstance(node, Node):
                raise NodeError(f"only a node can be drawn into a texture, got {node!r}")
            self._texture_canvas.draw(node)

    def to_pillow(self) -> PIL.Image.Image:
        """Return a copy of the pixels. This needs OpenGL, even in a game with no window."""
        return self._texture_canvas._pixels

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to a file, in the format that its extension names."""
        pixels = self.to_pillow()
        try:
            lacks_alpha = os.fspath(path).lower().endswith((".jpg", ".jpeg"))
            (pixels.convert("RGB") if lacks_alpha else pixels).save(path)
        except (OSError, ValueError) as error:
            raise AssetError(f"cannot save the picture as '{path}': {error}") from None
