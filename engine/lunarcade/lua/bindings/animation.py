"""Python's side of cc.Animate. The objects that a game sees are in scripts/cc/animation.lua."""

from lunarcade.actions import Action, Animate, Animation
from lunarcade.assets.animations import Described, load_animations
from lunarcade.assets.images import Image
from lunarcade.lua.bindings.actions import interval_api
from lunarcade.lua.declare import LuaClass, private_api, ref_api

LuaClass("cc.Animate", interval_api, Animate)
for _name in "Animation", "AnimationFrame", "AnimationCache":
    LuaClass(f"cc.{_name}", ref_api)


@private_api.function("animate", value=True)
def animate(
    frames: list[Image], units: list[float], delay: float, loops: int, restore: bool
) -> Action:
    return Animate(Animation(frames, delay, units=units, loops=loops, restore=restore))


@private_api.function("readAnimations", mods=False)
def read_animations(file: str) -> tuple[list[str], list[Described]]:
    return load_animations(file)
