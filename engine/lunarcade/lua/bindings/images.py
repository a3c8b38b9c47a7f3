"""Textures, sprite frames, animation, progress timers and loading ahead."""

from dataclasses import dataclass
from enum import IntEnum

from lunarcade.actions import Action, Animate, Animation
from lunarcade.assets.images import PLAIN_WHITE, Image
from lunarcade.assets.loading import preload
from lunarcade.core.geometry import Rect, Size, Vec2
from lunarcade.core.listeners import CustomListener, DirectorEvent
from lunarcade.drawing.drawn import load_image
from lunarcade.lua.bindings.actions import interval_api
from lunarcade.lua.bindings.node import node_api
from lunarcade.lua.bindings.sprite import sprite_api
from lunarcade.lua.declare import LuaClass, constants, private_api, ref_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference
from lunarcade.nodes.progress import ProgressTimer
from lunarcade.nodes.sprite import Sprite


@dataclass(frozen=True)
class Texture:
    """A whole image file. A part of one is a sprite frame, which is Python's `Image`."""

    image: Image


class ProgressType(IntEnum):
    RADIAL = 0
    BAR = 1


texture_api = LuaClass("cc.Texture2D", ref_api, Texture, mods=True)
cache_api = LuaClass("cc.TextureCache", ref_api, mods=True)
frame_api = LuaClass("cc.SpriteFrame", ref_api, Image, mods=True)
progress_api = LuaClass("cc.ProgressTimer", node_api, ProgressTimer)
LuaClass("cc.Animate", interval_api, Animate)
for _name in "Animation", "AnimationFrame", "AnimationCache":
    LuaClass(f"cc.{_name}", ref_api)

constants("cc", ProgressType, "PROGRESS_TIMER_TYPE_")


@cache_api.static("addImage", value=True)
def add_image(file: str) -> Texture:
    """Load an image, unless it is loaded already, and return it."""
    return Texture(load_image(file))


@texture_api.method("getContentSize", "getContentSizeInPixels")
def get_texture_size(texture: Texture) -> Size:
    """Return the size."""
    return texture.image.size


texture_api.attribute("getPixelsWide", None, "image.size.width", int, "the width")
texture_api.attribute("getPixelsHigh", None, "image.size.height", int, "the height")
texture_api.attribute("getPath", None, "image.name", str, "the name of the file")


@frame_api.static("create", value=True)
def create_frame(file: str, rect: Rect) -> Image:
    """Make a frame of a part of an image file, measured from its top left."""
    return load_image(file).crop(rect)


@frame_api.static("createWithTexture", value=True)
def create_frame_from(texture: Texture, rect: Rect) -> Image:
    """Make a frame of a part of a texture."""
    return texture.image.crop(rect)


@frame_api.method("getRect", "getRectInPixels")
def get_frame_rect(frame: Image) -> Rect:
    """Return the part of the texture."""
    return Rect(*frame._cut[:4]) if frame._cut else Rect(0, 0, *frame.size)


@frame_api.method("getTexture", value=True)
def get_frame_texture(frame: Image) -> Texture:
    """Return the whole image."""
    return Texture(frame._whole or frame)


frame_api.attribute("getOriginalSize", None, "size", Size, "the size")


@sprite_api.static("createWithSpriteFrame")
def create_with_frame(host: LuaHost, frame: Image) -> Sprite:
    """Make a sprite of a frame."""
    return host.own(Sprite(frame))


@sprite_api.static("createWithTexture")
def create_with_texture(host: LuaHost, texture: Texture, rect: Rect | None = None) -> Sprite:
    """Make a sprite of a texture, or of a part of it."""
    return host.own(Sprite(texture.image.crop(rect) if rect else texture.image))


@sprite_api.method("setSpriteFrame", "setDisplayFrame")
def set_frame(sprite: Sprite, frame: Image) -> None:
    """Show a frame, and take its size."""
    sprite.image = frame


@sprite_api.method("setTexture")
def set_texture(sprite: Sprite, texture: Texture) -> None:
    sprite.image = texture.image


@sprite_api.method("isFrameDisplayed")
def is_frame_displayed(sprite: Sprite, frame: Image) -> bool:
    """Return whether the sprite shows that frame."""
    shown = sprite.image
    return shown is not None and (shown.name, get_frame_rect(shown)) == (
        frame.name,
        get_frame_rect(frame),
    )


@private_api.function("imageFile")
def image_file(sprite: Sprite) -> str | None:
    return sprite.image.name if sprite.image and sprite.image is not PLAIN_WHITE else None


@private_api.function("animate", value=True)
def animate(
    frames: list[Image], units: list[float], delay: float, loops: int, restore: bool
) -> Action:
    return Animate(Animation(frames, delay, units=units, loops=loops, restore=restore))


@private_api.function("preload", mods=False)
def preload_images(host: LuaHost, names: list[str], on_progress: Reference) -> None:
    loading = preload(names)

    def report(event: object) -> None:
        if loading.done:
            listener.remove()
        on_progress(loading.progress, loading.done)

    listener = host.director.events.add_listener(CustomListener(DirectorEvent.BEFORE_DRAW, report))


def _free_sprite(sprite: Sprite) -> Sprite:
    """Return the sprite or, if it is in use elsewhere as cocos2d-x allows, one like it."""
    if sprite.parent is None:
        return sprite
    twin = Sprite(sprite.image)
    twin.color, twin.opacity = sprite.color, sprite.opacity
    return twin


@progress_api.static("create")
def create_progress(host: LuaHost, sprite: Sprite) -> ProgressTimer:
    """Make a node that shows a percentage of a sprite, at first like a clock face."""
    return host.own(ProgressTimer(_free_sprite(sprite)))


@progress_api.method("setSprite")
def set_progress_sprite(timer: ProgressTimer, sprite: Sprite) -> None:
    """Show another sprite."""
    if sprite is not timer.sprite:
        timer.sprite = _free_sprite(sprite)


@progress_api.method("setType")
def set_progress_type(timer: ProgressTimer, shape: ProgressType) -> None:
    """Choose between a sector and a bar."""
    timer.bar = shape is ProgressType.BAR


@progress_api.method("getType")
def get_progress_type(timer: ProgressTimer) -> ProgressType:
    """Return one of cc.PROGRESS_TIMER_TYPE_*."""
    return ProgressType(timer.bar)


progress_api.attribute("getSprite", None, "sprite", Sprite, "the sprite")
progress_api.attribute("getPercentage", "setPercentage", "percentage", float, "how much shows")
progress_api.attribute("getMidpoint", "setMidpoint", "midpoint", Vec2, "where it grows from")
progress_api.attribute("getBarChangeRate", "setBarChangeRate", "bar_rate", Vec2, "which sides grow")
progress_api.attribute(
    "isReverseDirection", "setReverseDirection", "reverse", bool, "whether it runs the other way"
)
