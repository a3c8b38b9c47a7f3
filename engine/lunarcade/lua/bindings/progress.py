"""cc.ProgressTimer."""

from enum import IntEnum
from typing import Any

from lunarcade.core.geometry import Vec2
from lunarcade.lua.bindings.node import node_api
from lunarcade.lua.convert import Numbers
from lunarcade.lua.declare import LuaClass, constants, private_api, script
from lunarcade.lua.host import LuaHost
from lunarcade.nodes.progress import ProgressTimer
from lunarcade.nodes.sprite import Sprite


class ProgressType(IntEnum):
    RADIAL = 0
    BAR = 1


progress_api = LuaClass("cc.ProgressTimer", node_api, ProgressTimer)

constants("cc", ProgressType, "PROGRESS_TIMER_TYPE_")
script("cc.progress")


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


@private_api.function("setPercentages", mods=False)
def set_percentages(host: LuaHost, numbers: Numbers) -> None:
    """Take a handle and a percentage for each timer."""
    nodes: Any = host.bridge.nodes
    each = iter(numbers.tolist())
    for handle, percentage in zip(each, each, strict=True):
        nodes[handle].percentage = percentage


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
