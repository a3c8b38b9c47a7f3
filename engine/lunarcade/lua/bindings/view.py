"""cc.GLView: the window and the design resolution."""

from lunarcade.core.geometry import Rect, Size, Vec2
from lunarcade.core.viewport import ResolutionPolicy
from lunarcade.lua.bindings.director import director_api
from lunarcade.lua.declare import LuaClass, constants, lunarcade_api, ref_api
from lunarcade.lua.host import LuaHost

view_api = LuaClass("cc.GLView", ref_api)
LuaClass("cc.GLViewImpl", view_api)

constants("cc.ResolutionPolicy", ResolutionPolicy)


@view_api.static("setDesignResolutionSize")
def set_design(host: LuaHost, width: float, height: float, policy: ResolutionPolicy) -> None:
    """Set the coordinate space of scenes, and how it fits the window."""
    host.director.viewport.set_design((width, height), policy)


@view_api.static("getDesignResolutionSize", mods=True)
def get_design(host: LuaHost) -> Size:
    """Return the design size."""
    return host.director.viewport.size


@view_api.static("getResolutionPolicy", mods=True)
def get_policy(host: LuaHost) -> ResolutionPolicy:
    """Return one of cc.ResolutionPolicy."""
    return host.director.viewport.policy


@view_api.static("setFrameSize")
def set_frame_size(host: LuaHost, width: float, height: float) -> None:
    """Resize the window."""
    host.director.viewport.window_size = width, height


@view_api.static("getFrameSize", mods=True)
def get_frame_size(host: LuaHost) -> Size:
    """Return the window's size."""
    return host.director.viewport.window_size


@view_api.static("getViewPortRect", mods=True)
def get_viewport_rect(host: LuaHost) -> Rect:
    """Return where the design lies in the window, in pixels."""
    return host.director.viewport.window_rect


@view_api.static("getScaleX", mods=True)
def get_scale_x(host: LuaHost) -> float:
    """Return the pixels per design unit, across."""
    return host.director.viewport.scale.x


@view_api.static("getScaleY", mods=True)
def get_scale_y(host: LuaHost) -> float:
    """Return the pixels per design unit, upwards."""
    return host.director.viewport.scale.y


@view_api.static("getVisibleRect", "getSafeAreaRect", mods=True)
def get_visible_rect(host: LuaHost) -> Rect:
    """Return the part of the design that the window shows."""
    return host.director.viewport.visible_rect


@view_api.static("getVisibleSize", mods=True)
@director_api.static("getVisibleSize", mods=True)
def get_visible_size(host: LuaHost) -> Size:
    """Return the size of the part of the design that the window shows."""
    return Size(*host.director.viewport.visible_rect[2:])


@view_api.static("getVisibleOrigin", mods=True)
@director_api.static("getVisibleOrigin", mods=True)
def get_visible_origin(host: LuaHost) -> Vec2:
    """Return the bottom left of the part of the design that the window shows."""
    return Vec2(*host.director.viewport.visible_rect[:2])


@lunarcade_api.function("setFullscreen")
def set_fullscreen(host: LuaHost, fullscreen: bool) -> None:
    """Fill the screen, or go back to a window."""
    host.director.viewport.fullscreen = fullscreen


@lunarcade_api.function("isFullscreen", mods=True)
def is_fullscreen(host: LuaHost) -> bool:
    """Return whether the game fills the screen."""
    return host.director.viewport.fullscreen


@view_api.static("setCursorVisible")
def set_cursor_visible(host: LuaHost, visible: bool) -> None:
    """Show or hide the mouse pointer over the window."""
    host.director.viewport._shows_cursor = visible


@view_api.static("endToLua")
def close_view(host: LuaHost) -> None:
    """End the game."""
    host.director.end()
