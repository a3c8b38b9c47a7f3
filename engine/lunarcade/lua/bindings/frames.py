"""Textures and sprite frames, and the caches that hold them by name."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from lunarcade.assets.images import PLAIN_WHITE, Cut, Image, images_by_id
from lunarcade.assets.library import current_assets, free_unused_images
from lunarcade.assets.sheets import Sheet, centred_cut, load_sheet
from lunarcade.core.accounts import charge, current_account
from lunarcade.core.context import content_scale
from lunarcade.core.errors import AssetError, suggestion
from lunarcade.core.geometry import Pair, Rect, Size, Vec2
from lunarcade.drawing.drawn import load_image
from lunarcade.lua.declare import LuaClass, constants, private_api, ref_api
from lunarcade.lua.host import LuaHost
from lunarcade.nodes.sprite import Sprite

log = logging.getLogger("lunarcade")

_NEAREST, _LINEAR = 0x2600, 0x2601
constants("gl", {"NEAREST": _NEAREST, "LINEAR": _LINEAR, "CLAMP_TO_EDGE": 0x812F, "REPEAT": 0x2901})


@dataclass(frozen=True)
class Texture:
    """A whole image. A part of one is a sprite frame, which is Python's `Image`."""

    image: Image


@dataclass
class _Named:
    """A frame in the cache. One from a sheet is cut out when it is asked for."""

    source: Sheet | Image
    receipt: object
    hides: tuple[str, ...] = ()  # the sheets that have been warned of this name


texture_api = LuaClass("cc.Texture2D", ref_api, Texture, mods=True)
cache_api = LuaClass("cc.TextureCache", ref_api, mods=True)
frame_api = LuaClass("cc.SpriteFrame", ref_api, Image, mods=True)
frames_api = LuaClass("cc.SpriteFrameCache", ref_api, mods=True)

_caches: WeakKeyDictionary[LuaHost, dict[str, _Named]] = WeakKeyDictionary()


def _cache(host: LuaHost) -> dict[str, _Named]:
    return _caches.setdefault(host, {})


def frame_named(host: LuaHost, name: str) -> Image:
    """Return a frame from the runtime's cc.SpriteFrameCache."""
    if (named := _cache(host).get(name)) is None:
        hint = suggestion(name, _cache(host)) or "; load its sheet with addSpriteFrames first"
        error = AssetError(f"there is no sprite frame '{name}'{hint}")
        return current_assets().image_instead(error)
    return named.source[name] if isinstance(named.source, Sheet) else named.source


def show_named_frame(host: LuaHost, sprite: Sprite, name: str) -> None:
    sprite.image = frame_named(host, name)
    source = named.source if (named := _cache(host).get(name)) else None
    if isinstance(source, Sheet) and name in source._layout.anchors:
        sprite.anchor = source._layout.anchors[name]


def in_points(pixels: Pair) -> list[float]:
    return [number / content_scale() for number in pixels]


def part_of(texture: Texture, rect: Rect, rotated: bool, size: Size | None = None) -> Image:
    """Return a frame, given in points."""
    scale = content_scale()
    full = size and Size(size.width * scale, size.height * scale)
    return create_frame(texture, Rect(*(n * scale for n in rect)), rotated, None, full)


def rect_of(frame: Image) -> Rect:
    return Rect(*frame._cut[:4]) if frame._cut else Rect(0, 0, *frame.size)


def recipe_of(image: Image | None) -> list[str | int] | None:
    """Return the arguments from which `private.frame` makes the same frame at any later time."""
    if image is None or image is PLAIN_WHITE:
        return None
    if image._own_pixels is not None and image._cut is not None:  # a part of a part
        return [image._id]
    whole = image._whole or image
    return [whole.name if whole._is_asset else whole._id, *map(int, image._cut or ())]


def _source(source: int | str) -> Image:
    if isinstance(source, str):
        return load_image(source)
    if current_account.get() or (image := images_by_id.get(source)) is None:
        raise AssetError("that texture has been freed; keep a node that shows it")
    return image


@private_api.function("frame", value=True)
def remake_frame(source: int | str, *cut: int) -> Image:
    image = _source(source)
    return image._part(Cut._make(cut)) if cut else image


@private_api.function("texture", value=True)
def remake_texture(source: int | str) -> Texture:
    return Texture(_source(source))


@private_api.function("imageById", value=True, mods=False)
def image_by_id(host: LuaHost, id_: int) -> Image:
    return host.shown_images[id_]


@private_api.function("frameId", mods=False)
def frame_id(host: LuaHost, frame: Image | str) -> tuple[int, float, float] | None:
    if isinstance(frame, str):
        source = named.source if (named := _cache(host).get(frame)) else None
        if source is None or (isinstance(source, Sheet) and frame in source._layout.anchors):
            return None
        frame = frame_named(host, frame)
    return host.shown_images.identify(frame)


@private_api.function("textureId", mods=False)
def texture_id(host: LuaHost, texture: Texture | str) -> tuple[int, float, float] | None:
    if isinstance(texture, str) and not is_loaded(texture):
        return None
    image = load_image(texture) if isinstance(texture, str) else texture.image
    return host.shown_images.identify(image)


@private_api.function("shownId", mods=False)
def shown_id(host: LuaHost, sprite: Sprite) -> tuple[int, int, float, float] | None:
    """Return the id of the file that a sprite shows a part of, and then that of the part."""
    image = sprite.image
    if image is None or image._whole is None or not (known := host.shown_images.identify(image)):
        return None
    return image._whole._id, *known


@private_api.function("shownFrame")
def shown_frame(sprite: Sprite) -> list[str | int] | None:
    return recipe_of(sprite.image)


@private_api.function("namedFrame")
def named_frame(host: LuaHost, name: str) -> list[str | int] | None:
    return recipe_of(frame_named(host, name)) if name in _cache(host) else None


@private_api.function("isLoaded")
def is_loaded(file: str) -> bool:
    assets = current_assets()
    return assets.image_key(file) in assets._images


@cache_api.static("addImage", value=True)
def add_image(file: str) -> Texture:
    """Load an image, unless it is loaded already, and return it."""
    return Texture(load_image(file))


@cache_api.static("removeUnusedTextures", "removeAllTextures", mods=False)
def remove_unused() -> None:
    """Free the images that nothing shows. They are loaded again if they are needed."""
    free_unused_images()


@cache_api.static("removeTextureForKey", "removeTexture", mods=False)
def remove_texture(texture: str | Texture | None) -> None:
    """Free one image, once nothing shows it."""
    if texture is not None:
        current_assets().let_go(texture if isinstance(texture, str) else texture.image.name)


@cache_api.static("getCachedTextureInfo", "getDescription", mods=False)
def describe_textures() -> str:
    """Return a line for each image that is loaded."""
    return "".join(f"{image!r}\n" for image in current_assets()._images.values())


@texture_api.method("setAliasTexParameters")
def make_sharp(texture: Texture) -> None:
    """Keep the pixels sharp when the image is scaled."""
    texture.image.pixel_art = True


@texture_api.method("setAntiAliasTexParameters")
def make_smooth(texture: Texture) -> None:
    """Smooth the image when it is scaled."""
    texture.image.pixel_art = False


@texture_api.method("setTexParameters", mods=False)
def set_sampling(
    host: LuaHost, texture: Texture, minify: int, magnify: int, wrap_x: int, wrap_y: int
) -> None:
    """Choose gl.NEAREST or gl.LINEAR. With gl.REPEAT, a rectangle past the edge repeats it."""
    texture.image.pixel_art = magnify == _NEAREST
    host.shown_images.forget()
    texture.image._repeat(wrap_x == 0x2901, wrap_y == 0x2901)


@texture_api.method("hasPremultipliedAlpha")
def is_premultiplied(texture: Texture) -> bool:
    """Return true, as every image is blended so."""
    return True


texture_api.attribute("getContentSize", None, "image._design_size", Size, "the size in points")
texture_api.attribute("getContentSizeInPixels", None, "image.size", Size, "the size in pixels")
texture_api.attribute("getPixelsWide", None, "image.size.width", int, "the width")
texture_api.attribute("getPixelsHigh", None, "image.size.height", int, "the height")
texture_api.attribute("getPath", None, "image.name", str, "the name of the file")


@frame_api.static("create", "createWithTexture", value=True)
def create_frame_in_points(texture: str | Texture, rect: Rect) -> Image:
    """Make a frame of a part of an image, from its top left. The longer form takes pixels."""
    image = load_image(texture) if isinstance(texture, str) else texture.image
    return image._crop_in_design(rect)


@frame_api.static("create", "createWithTexture", value=True)
def create_frame(
    texture: str | Texture, rect: Rect, rotated: bool = False, offset: Vec2 | None = None,
    size: Size | None = None,
) -> Image:  # fmt: skip
    image = load_image(texture) if isinstance(texture, str) else texture.image
    if not rotated and offset is None and size is None:
        return image._clamped().crop(rect)
    return image._part(centred_cut(rect, rotated, offset or (0, 0), size or (0, 0)))


@frame_api.method("getRect")
def get_rect_in_points(frame: Image) -> Rect:
    """Return the part of the texture, in points."""
    return Rect(*in_points(rect_of(frame)))


@frame_api.method("getRectInPixels")
def get_frame_rect(frame: Image) -> Rect:
    """Return the part of the texture."""
    return rect_of(frame)


@frame_api.method("getTexture", value=True)
def get_frame_texture(frame: Image) -> Texture:
    """Return the whole image."""
    return Texture(frame._whole or frame)


@frame_api.method("isRotated")
def is_rotated(frame: Image) -> bool:
    """Return whether the frame lies on its side in the texture."""
    return frame._cut is not None and bool(frame._cut.rotated)


@frame_api.method("getOffset")
def get_offset_in_points(frame: Image) -> Vec2:
    """Return how far trimming has moved the frame's middle, in points."""
    return Vec2(*in_points(get_offset(frame)))


@frame_api.method("getOffsetInPixels")
def get_offset(frame: Image) -> Vec2:
    """Return how far trimming has moved the frame's middle."""
    cut = frame._cut or Cut.plain(0, 0, 0, 0)
    return Vec2(
        cut.left - (cut.full_width - cut.width) / 2, (cut.full_height - cut.height) / 2 - cut.top
    )


frame_api.attribute("getOriginalSize", None, "_design_size", Size, "the points before trimming")
frame_api.attribute("getOriginalSizeInPixels", None, "size", Size, "the pixels before trimming")


def _remember(host: LuaHost, name: str, source: Sheet | Image) -> None:
    if name in _cache(host):
        host.shown_images.forget()
    _cache(host)[name] = _Named(source, charge("content", len(name) + 32))


@frames_api.static("addSpriteFrames", "addSpriteFramesWithFile")
def add_frames(host: LuaHost, file: str, texture: str | Texture | None = None) -> None:
    """Load a sheet's frames. A name that is taken keeps its frame, with a warning."""
    sheet = load_sheet(file, texture.image if isinstance(texture, Texture) else texture)
    hidden = []
    for name in sheet:
        if (named := _cache(host).get(name)) is None:
            _remember(host, name, sheet)
        elif not _is_from(named.source, sheet, name) and file not in named.hides:
            named.hides += (file,)
            hidden.append((name, named.source))
    if hidden:
        name, source = hidden[0]
        log.warning(
            "the sheets '%s' and '%s' both have a frame named '%s'%s, and the first stays; rename "
            "one, or call removeSpriteFramesFromFile first",
            source._name if isinstance(source, Sheet) else source.name, file, name,
            f" (and share {len(hidden) - 1:,} more names)" if len(hidden) > 1 else "",
        )  # fmt: skip


def _is_from(source: Sheet | Image, sheet: Sheet, name: str) -> bool:
    if not isinstance(source, Sheet):
        return source._whole is sheet._image and source._cut == sheet._layout.cuts[name]
    return source._image is sheet._image and source._layout.cuts[name] == sheet._layout.cuts[name]


@frames_api.static("addSpriteFrame")
def add_frame(host: LuaHost, frame: Image, name: str) -> None:
    """Keep a frame under a name."""
    _remember(host, name, frame)


def _forget(host: LuaHost, names: Iterable[str]) -> None:
    for name in list(names):
        if _cache(host).pop(name, None):
            host.shown_images.forget()


def _from_file(host: LuaHost, file: str) -> list[str]:
    pairs = _cache(host).items()
    return [
        n for n, named in pairs if isinstance(named.source, Sheet) and named.source._name == file
    ]


@frames_api.static("isSpriteFramesWithFileLoaded")
def is_sheet_loaded(host: LuaHost, file: str) -> bool:
    """Return whether any of a sheet's frames are in the cache."""
    return bool(_from_file(host, file))


@frames_api.static("removeSpriteFramesFromFile")
def remove_sheet(host: LuaHost, file: str) -> None:
    """Forget a sheet's frames. Sprites keep what they show."""
    _forget(host, _from_file(host, file))


@frames_api.static("removeSpriteFramesFromTexture")
def remove_frames_of(host: LuaHost, texture: Texture) -> None:
    """Forget the frames that are parts of a texture."""
    for name, named in list(_cache(host).items()):
        image = named.source._image if isinstance(named.source, Sheet) else named.source
        if (image._whole or image) is texture.image:
            _forget(host, [name])


@frames_api.static("removeSpriteFrameByName")
def remove_frame(host: LuaHost, name: str) -> None:
    """Forget one frame."""
    _forget(host, [name])


@frames_api.static("removeSpriteFrames", "destroyInstance")
def remove_all_frames(host: LuaHost) -> None:
    """Forget every frame."""
    _forget(host, _cache(host))


@frames_api.static("removeUnusedSpriteFrames", mods=False)
def remove_unused_frames(host: LuaHost) -> None:
    """Forget the frames that no sprite shows."""
    nodes = (link.node for link in host.scripts._links)
    shown = {node.image for node in nodes if isinstance(node, Sprite)}
    _forget(host, (name for name in _cache(host) if frame_named(host, name) not in shown))


@private_api.function("sameTexture", mods=False)
def same_texture(first: Texture, second: Texture) -> bool:
    return first.image is second.image


@private_api.function("frameRecipe", mods=False)
def frame_recipe(frame: Image) -> list[str | int] | None:
    return recipe_of(frame)
