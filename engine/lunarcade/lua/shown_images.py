"""The images whose ids Lua may write into the node table. See scripts/cc/shown.lua."""

from typing import TYPE_CHECKING

from lunarcade.assets.images import Image
from lunarcade.nodes.sprite import Sprite

if TYPE_CHECKING:
    from lunarcade.lua.bridge import Bridge

#: So that a rectangle which keeps changing cannot pile up.
_MAX_KEPT = 4096


class ShownImages:
    """Keeps each until Lua has forgotten it, since a sprite does not know that it shows one."""

    def __init__(self, bridge: "Bridge") -> None:
        self._bridge = bridge
        self._kept: dict[int, Image] = {}
        self._told = 0

    def __getitem__(self, id_: int) -> Image:
        return self._kept[id_]

    def identify(self, image: Image) -> tuple[int, float, float] | None:
        """Return an image's id and size, unless it is empty or may not be kept for long."""
        if not (image._whole or image)._is_asset or 0 in image.size:
            return None
        if self._told >= _MAX_KEPT:
            self.forget()
        self._kept[image._id], self._told = image, self._told + 1
        return image._id, *image._design_size

    def forget(self) -> None:
        """Call this when a name or a frame may have come to mean another image, or another size."""
        if self._kept:
            self._bridge.invoke(b"forget_images", ())
            for node in self._bridge.nodes.values():
                if isinstance(node, Sprite):
                    node._shown_image  # noqa: B018 (reading it makes the sprite hold the image)
            self._kept, self._told = {}, 0
