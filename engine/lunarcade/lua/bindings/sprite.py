"""cc.Sprite, cc.SpriteBatchNode and cc.LayerColor."""

from typing import TypedDict

from lunarcade.assets.images import PLAIN_WHITE, Image
from lunarcade.assets.library import current_assets
from lunarcade.core import lifecycle, table
from lunarcade.core.blending import FACTORS
from lunarcade.core.geometry import Rect, Size
from lunarcade.core.node import Node
from lunarcade.drawing.drawn import Drawn, load_image
from lunarcade.lua.bindings.frames import (
    Texture,
    in_points,
    part_of,
    recipe_of,
    rect_of,
    show_named_frame,
)
from lunarcade.lua.bindings.node import layer_api, node_api
from lunarcade.lua.convert import Color4
from lunarcade.lua.declare import Cell, LuaClass, constants, private_api
from lunarcade.lua.host import LuaHost
from lunarcade.nodes.sprite import LayerColor, Sprite


class SpriteBatch(Node):
    image: Image
    _blend_factors = Drawn._blend_factors

    def _blend_by(self, source: int, destination: int) -> None:
        (model := Sprite())._blend_by(source, destination)
        self._blend_factors = model._blend_factors
        for child in self.children:
            self._pass_blend_to(child)

    def _check_adoption(self, child: Node) -> None:
        super()._check_adoption(child)
        if self._blend_factors != Drawn._blend_factors:
            self._pass_blend_to(child)

    def _pass_blend_to(self, child: Node) -> None:
        for node in lifecycle.parents_first(child):
            if isinstance(node, Sprite):
                node._blend_by(*self._blend_factors)


batch_api = LuaClass("cc.SpriteBatchNode", node_api, SpriteBatch)
sprite_api = LuaClass("cc.Sprite", node_api, Sprite)
layer_color_api = LuaClass("cc.LayerColor", layer_api, LayerColor)

constants("gl", FACTORS)

_CLEAR = Color4(0, 0, 0, 0)


class BlendFunc(TypedDict):
    src: int
    dst: int


@sprite_api.static("create")
def create_sprite(host: LuaHost, file: str | None = None, rect: Rect | None = None) -> Sprite:
    """Make a sprite of an image, or of a part of it measured from its top left."""
    if file is None:
        return host.own(Sprite())
    image = current_assets().image(file)
    return host.own(Sprite._of(image._crop_in_design(rect) if rect else image))


@sprite_api.static("createWithSpriteFrame", "createWithSpriteFrameName")
def create_with_frame(host: LuaHost, frame: Image | str) -> Sprite:
    """Make a sprite of a frame, or of one that cc.SpriteFrameCache has by that name."""
    set_frame(host, sprite := Sprite(), frame)
    return host.own(sprite)


@sprite_api.static("createWithTexture")
def create_with_texture(
    host: LuaHost, texture: Texture, rect: Rect | None = None, rotated: bool = False
) -> Sprite:
    """Make a sprite of a texture, or of a part of it."""
    return host.own(Sprite(part_of(texture, rect, rotated) if rect else texture.image))


@sprite_api.method("setSpriteFrame", "setDisplayFrame")
def set_frame(host: LuaHost, sprite: Sprite, frame: Image | str) -> None:
    """Show a frame, and take its size."""
    if isinstance(frame, str):
        show_named_frame(host, sprite, frame)
    else:
        sprite.image = frame


@sprite_api.method("initWithSpriteFrame", "initWithSpriteFrameName")
def init_with_frame(host: LuaHost, sprite: Sprite, frame: Image | str) -> bool:
    """As setSpriteFrame, and return true."""
    set_frame(host, sprite, frame)
    return True


@sprite_api.method("initWithFile", "initWithTexture")
def init_with_texture(sprite: Sprite, texture: str | Texture, rect: Rect | None = None) -> bool:
    """Show an image or a part of it, and return true."""
    set_texture(sprite, texture)
    if rect:
        set_texture_rect(sprite, rect)
    return True


@sprite_api.method("setTexture")
def set_texture(sprite: Sprite, texture: str | Texture) -> None:
    """Show another image, and take its size."""
    sprite.image = texture if isinstance(texture, str) else texture.image


@sprite_api.method("setTexture")
def clear_texture(sprite: Sprite) -> None:
    sprite.image, sprite.content_size = PLAIN_WHITE, sprite.content_size


@sprite_api.method("setTextureRect")
def set_texture_rect(
    sprite: Sprite, rect: Rect, rotated: bool = False, size: Size | None = None
) -> None:
    """Show a part of the image file. A sprite without one becomes a rectangle of its colour."""
    if sprite.image is None or sprite.image is PLAIN_WHITE:
        sprite.image, sprite.content_size = PLAIN_WHITE, rect[2:]
    else:
        whole = Texture(sprite.image._whole or sprite.image)
        sprite.image = part_of(whole, rect, rotated, size)


@sprite_api.method("getTextureRect")
def get_texture_rect(sprite: Sprite) -> Rect:
    """Return the part of the image file that is shown."""
    if sprite.image is None or sprite.image is PLAIN_WHITE:
        return Rect(0, 0, *sprite.content_size)
    return Rect(*in_points(rect_of(sprite.image)))


@sprite_api.method("isFrameDisplayed")
def is_frame_displayed(sprite: Sprite, frame: Image) -> bool:
    """Return whether the sprite shows that frame."""
    shown = sprite.image
    return shown is not None and (shown.name, rect_of(shown)) == (frame.name, rect_of(frame))


@batch_api.static("create", "createWithTexture")
def create_batch(host: LuaHost, texture: str | Texture, capacity: int = 0) -> SpriteBatch:
    """Make a plain node, since all sprites are batched anyway."""
    batch = SpriteBatch()
    batch.image = load_image(texture) if isinstance(texture, str) else texture.image
    return host.own(batch)


@batch_api.method("setTexture")
def set_batch_texture(batch: SpriteBatch, texture: Texture) -> None:
    """Have every sprite below show the same part of another image."""
    batch.image = texture.image
    for sprite in get_descendants(batch):
        cut = sprite.image and sprite.image._cut
        sprite.image = texture.image._part(cut) if cut else texture.image


@batch_api.method("getDescendants")
def get_descendants(batch: SpriteBatch) -> list[Sprite]:
    """Return all the sprites below."""
    return [node for node in lifecycle.parents_first(batch) if isinstance(node, Sprite)]


@batch_api.method("removeChildAtIndex")
def remove_child_at(batch: SpriteBatch, index: int, cleanup: bool = True) -> None:
    """Remove a child by its place, from 0."""
    if index not in range(len(children := batch.children)):
        raise ValueError(f"there are {len(children)} children, counted from 0; got {index}")
    batch.remove_child(children[index], cleanup)


@private_api.function("batchFrame")
def batch_frame(batch: SpriteBatch) -> list[str | int] | None:
    return recipe_of(batch.image)


for _axis, _bit in ("X", table.FLIP_X), ("Y", table.FLIP_Y):
    for _name in f"Flip{_axis}", f"Flipped{_axis}":
        sprite_api.attribute(
            f"is{_name}", f"set{_name}", f"flip_{_axis.lower()}", bool,
            f"whether {_axis.lower()} is mirrored",
            Cell(table.FLAGS, _bit, table.PLAIN_SPRITE, table.PLAIN_SPRITE),
        )  # fmt: skip


def declare_blending(api: LuaClass) -> None:
    def set_blend(node: Drawn, blend: BlendFunc) -> None:
        """Blend by two of the gl.* factors."""
        node._blend_by(blend["src"], blend["dst"])

    def set_blend_apart(node: Drawn, src: int, dst: int) -> None:
        set_blend(node, BlendFunc(src=src, dst=dst))

    def get_blend(node: Drawn) -> BlendFunc:
        """Return the blend function."""
        return BlendFunc(src=node._blend_factors[0], dst=node._blend_factors[1])

    for name, function in (
        ("setBlendFunc", set_blend),
        ("setBlendFunc", set_blend_apart),
        ("getBlendFunc", get_blend),
    ):
        function.__annotations__["node"] = api.kind
        api.method(name)(function)


declare_blending(sprite_api)
declare_blending(batch_api)
declare_blending(layer_color_api)


@layer_color_api.static("create")
def create_layer_color(host: LuaHost, color: Color4 = _CLEAR) -> LayerColor:
    """Make a rectangle of one colour, the size of the screen or of the size given."""
    return host.own(LayerColor(color))


@layer_color_api.static("create")
def create_sized_layer(host: LuaHost, color: Color4, width: float, height: float) -> LayerColor:
    return host.own(LayerColor(color, (width, height)))


@layer_color_api.method("changeWidthAndHeight")
def change_size(layer: LayerColor, width: float, height: float) -> None:
    """Set the size."""
    layer.content_size = width, height


@layer_color_api.method("changeWidth")
def change_width(layer: LayerColor, width: float) -> None:
    """Set the width."""
    layer.content_size = width, layer.content_size.height


@layer_color_api.method("changeHeight")
def change_height(layer: LayerColor, height: float) -> None:
    """Set the height."""
    layer.content_size = layer.content_size.width, height
