"""ccui.Scale9Sprite."""

from lunarcade.assets.images import Image
from lunarcade.core.geometry import Rect, Size
from lunarcade.drawing.drawn import load_image
from lunarcade.lua.bindings.frames import frame_named
from lunarcade.lua.bindings.sprite import sprite_api
from lunarcade.lua.declare import LuaClass, bound_to, constants, script
from lunarcade.lua.host import LuaHost
from lunarcade.nodes.nine_slice import NineSlice

constants("ccui", {})
slice_api = LuaClass("ccui.Scale9Sprite", sprite_api, NineSlice)
script("cc.nine_slice")

_THIRDS = Rect(0, 0, 0, 0)


def insets_of(image: Image | None, middle: Rect) -> tuple[float, ...] | None:
    """Turn cocos2d-x's cap insets, which are the part that stretches, into four borders."""
    if image is None or not any(middle):
        return None
    (x, y, width, height), (across, down) = middle, image._design_size
    return tuple(max(side, 0) for side in (x, y, across - x - width, down - y - height))


def _make(host: LuaHost, image: Image | None, middle: Rect) -> NineSlice:
    node = NineSlice(image, insets_of(image, middle))
    node.cascade_color = node.cascade_opacity = True
    return host.own(node)


@slice_api.static("create")
def create(
    host: LuaHost, file: str | None = None, rect: Rect = _THIRDS, cap_insets: Rect = _THIRDS
) -> NineSlice:
    """Make a panel of an image or of a part of it. `cap_insets` is the part that stretches."""
    image = None if file is None else load_image(file)
    return _make(host, image._crop_in_design(rect) if image and any(rect) else image, cap_insets)


@slice_api.static("create")
def create_with_insets(host: LuaHost, cap_insets: Rect, file: str) -> NineSlice:
    return _make(host, load_image(file), cap_insets)


@slice_api.static("createWithSpriteFrame", "createWithSpriteFrameName")
def create_with_frame(host: LuaHost, frame: Image | str, cap_insets: Rect = _THIRDS) -> NineSlice:
    """Make a panel of a frame."""
    return _make(host, frame_named(host, frame) if isinstance(frame, str) else frame, cap_insets)


@slice_api.method("setSpriteFrame", "initWithSpriteFrame", "initWithSpriteFrameName")
def set_frame(
    host: LuaHost, node: NineSlice, frame: Image | str, cap_insets: Rect = _THIRDS
) -> bool:
    """Show a frame, and take its size."""
    node.content_size = 0, 0
    node.image = frame_named(host, frame) if isinstance(frame, str) else frame
    set_cap_insets(node, cap_insets)
    return True


@slice_api.method("initWithFile")
def set_file(host: LuaHost, node: NineSlice, file: str) -> bool:
    """Show an image, and take its size."""
    return set_frame(host, node, load_image(file))


@slice_api.method("setCapInsets", "setCenterRect")
def set_cap_insets(node: NineSlice, middle: Rect) -> None:
    """Set the part that stretches, from the image's top left. An empty one means the middle."""
    node.insets = insets_of(node.image, middle)


@slice_api.method("getCapInsets", "getCenterRect")
def get_cap_insets(node: NineSlice) -> Rect:
    """Return the part that stretches."""
    (left, top, right, bottom), (width, height) = node.insets, get_original_size(node)
    return Rect(left, top, width - left - right, height - top - bottom)


@slice_api.method("getOriginalSize")
def get_original_size(node: NineSlice) -> Size:
    """Return the size of the image."""
    return node._slice_source


@slice_api.method("setScale9Enabled")
def set_sliced(node: NineSlice, enabled: bool) -> None:
    """Choose between keeping the corners and stretching the whole image."""
    node._slices = enabled
    node._cut_out(node._sprite_cutout)


@slice_api.method("getSprite")
def get_sprite(node: NineSlice) -> NineSlice:
    """Return the node itself."""
    return node


def _get_inset(side: int, node: NineSlice) -> float:
    return node.insets[side]


def _set_inset(side: int, node: NineSlice, inset: float) -> None:
    node.insets = (*node.insets[:side], max(inset, 0), *node.insets[side + 1 :])


for _side, _name in enumerate(("Left", "Top", "Right", "Bottom")):
    slice_api.method(f"getInset{_name}")(bound_to(_get_inset, _side, "Return one border."))
    slice_api.method(f"setInset{_name}")(bound_to(_set_inset, _side, "Set one border."))

slice_api.attribute("isScale9Enabled", None, "_slices", bool, "whether the corners are kept")
slice_api.attribute("getPreferredSize", "setPreferredSize", "content_size", Size, "the size")
