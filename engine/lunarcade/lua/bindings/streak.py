"""cc.MotionStreak."""

from lunarcade.core.geometry import Color
from lunarcade.drawing.drawn import load_image
from lunarcade.lua.bindings.frames import Texture
from lunarcade.lua.bindings.node import node_api
from lunarcade.lua.bindings.sprite import declare_blending
from lunarcade.lua.declare import LuaClass
from lunarcade.lua.host import LuaHost
from lunarcade.nodes.streak import MotionStreak

streak_api = LuaClass("cc.MotionStreak", node_api, MotionStreak)
declare_blending(streak_api)
streak_api.attribute("getStroke", "setStroke", "width", float, "the ribbon's width")


@streak_api.static("create")
def create_streak(
    host: LuaHost, fade: float, spacing: float, width: float, color: Color, texture: str | Texture
) -> MotionStreak:
    """Make a node that leaves a fading ribbon as it moves. A spacing of -1 suits the width."""
    streak = MotionStreak(fade, width, spacing=None if spacing < 0 else spacing)
    set_texture(streak, texture)
    streak.color = color
    return host.own(streak)


@streak_api.method("setTexture")
def set_texture(streak: MotionStreak, texture: str | Texture) -> None:
    """Set the image that is stretched over the ribbon."""
    streak.image = load_image(texture) if isinstance(texture, str) else texture.image


@streak_api.method("tintWithColor")
def tint(streak: MotionStreak, color: Color) -> None:
    """Set the colour of the whole ribbon."""
    streak.color = color


@streak_api.method("reset")
def reset(streak: MotionStreak) -> None:
    """Drop the ribbon."""
    streak.clear()
