"""How many pixels of an image make one point of the design."""

from lunarcade.core.geometry import Size
from lunarcade.lua.bindings.director import director_api
from lunarcade.lua.host import LuaHost


@director_api.static("setContentScaleFactor")
def set_content_scale(host: LuaHost, factor: float) -> None:
    """Set the pixels per point of the images, fonts and maps that are used from now on."""
    if not 1 / 64 <= factor <= 64:
        raise ValueError(f"a content scale is from 1/64 to 64, got {factor:.14g}")
    host.director.viewport.content_scale = factor
    host.shown_images.forget()


@director_api.static("getContentScaleFactor", mods=True)
def get_content_scale(host: LuaHost) -> float:
    """Return the pixels of an image per point."""
    return host.director.viewport.content_scale


@director_api.static("getWinSizeInPixels", mods=True)
def get_size_in_pixels(host: LuaHost) -> Size:
    """Return the design size times the content scale."""
    viewport = host.director.viewport
    return Size(*(side * viewport.content_scale for side in viewport.size))
