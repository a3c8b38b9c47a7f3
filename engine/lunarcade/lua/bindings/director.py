"""cc.Director, and scenes by name."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NotRequired, TypedDict

from lunarcade.assets.library import free_unused_images
from lunarcade.core.director import Director
from lunarcade.core.errors import DirectorError
from lunarcade.core.geometry import Rect, Size, Vec2
from lunarcade.core.node import Node
from lunarcade.core.scene import Scene
from lunarcade.lua.bindings.transitions import Switch
from lunarcade.lua.convert import NO_DATA, Data
from lunarcade.lua.declare import LuaClass, lunarcade_api, ref_api
from lunarcade.lua.host import LuaHost
from lunarcade.transitions import Transition

director_api = LuaClass("cc.Director", ref_api)


class UnitColor(TypedDict):
    r: float
    g: float
    b: float
    a: NotRequired[float]


@lunarcade_api.function("scene", mods=True)
def scene_by_name(host: LuaHost, name: str, args: Data = NO_DATA) -> Scene:
    """Make a scene from scenes/NAME.lua or scenes/NAME.py, with a copy of plain data.

    The scene that calls this holds the new one until it is pushed.
    """
    return host.scenes.make(name, args)


def arrival(
    host: LuaHost, target: Scene | Switch, leaving: Iterable[Scene] = ()
) -> tuple[Scene, Transition | None]:
    scene, transition = (
        (target, None) if isinstance(target, Scene) else (target.scene, target.transition)
    )
    if scene is None:
        raise DirectorError("this transition has no scene to lead to; use create(duration, scene)")
    host.check_switch(scene, leaving, transition)
    if transition is not None and host.bridge.account is None:
        host.director.events._enabled = True  # in cocos2d-x, a transition leaves it so
    return scene, transition


def _departure(host: LuaHost, switch: Switch | None, leaving: Iterable[Scene]) -> Transition | None:
    if switch is not None and switch.scene is not None:
        raise DirectorError("a pop leads to the scene below, so use create(duration) with no scene")
    transition = switch.transition if switch else None
    host.check_switch(None, leaving, transition)
    return transition


@director_api.static("runWithScene")
def run_with_scene(host: LuaHost, scene: Scene | Switch) -> None:
    """Start with the first scene."""
    arriving = arrival(host, scene)
    if host.is_project and host.director.scene_stack:
        host.tolerate(DirectorError("runWithScene was called again, so it acts as pushScene"))
        host.director.push_scene(*arriving)
    else:
        host.director.run_with_scene(*arriving)


@director_api.static("pushScene", mods=True, shows_scenes=True)
def push_scene(host: LuaHost, scene: Scene | Switch) -> None:
    """Cover the top scene, which keeps its state and waits."""
    host.director.push_scene(*arrival(host, scene))


@director_api.static("replaceScene", mods=True, shows_scenes=True)
def replace_scene(host: LuaHost, scene: Scene | Switch) -> None:
    """Swap the top scene for another."""
    host.director.replace_scene(*arrival(host, scene, host.director.scene_stack[-1:]))


@director_api.static("popScene", mods=True)
def pop_scene(host: LuaHost, transition: Switch | None = None) -> None:
    """Remove the top scene. If it was the last, the game ends."""
    host.director.pop_scene(_departure(host, transition, host.director.scene_stack[-1:]))


@director_api.static("popToRootScene", mods=True)
def pop_to_root_scene(host: LuaHost, transition: Switch | None = None) -> None:
    """Remove all scenes but the bottom one."""
    host.director.pop_to_root_scene(_departure(host, transition, host.director.scene_stack[1:]))


@director_api.static("popToSceneStackLevel", mods=True)
def pop_to_level(host: LuaHost, level: int, transition: Switch | None = None) -> None:
    """Keep that many scenes. Level 0 ends the game."""
    if level == 0 and host.bridge.account is not None:
        raise DirectorError("a mod cannot end the game")
    leaving = host.director.scene_stack[level:]
    host.director.pop_to_scene_stack_level(level, _departure(host, transition, leaving))


@lunarcade_api.function("removeScene", mods=True)
def remove_scene(host: LuaHost, scene: Scene, transition: Switch | None = None) -> None:
    """Take a scene from anywhere in the stack."""
    host.director.remove_scene(scene, _departure(host, transition, [scene]))


@lunarcade_api.function("close", mods=True)
def close(
    host: LuaHost, scene: Scene, result: Data = NO_DATA, transition: Switch | None = None
) -> None:
    """Take a scene off the stack, if it is on it, with plain data for the one that pushed it."""
    scene.close(result, _departure(host, transition, [scene]))


@lunarcade_api.function("setOverlay", mods=True)
def set_overlay(scene: Scene, overlay: bool = True) -> None:
    """Choose whether the scenes below this one stay drawn."""
    scene.overlay = overlay


@lunarcade_api.function("isOverlay", mods=True)
def is_overlay(scene: Scene) -> bool:
    """Return whether the scenes below this one stay drawn."""
    return scene.overlay is True


@lunarcade_api.function("setTimeScale", mods=True)
def set_time_scale(scene: Scene, scale: float) -> None:
    """Set the speed of one scene's time. At 0 it stands still."""
    scene.time_scale = scale


@lunarcade_api.function("getTimeScale", mods=True)
def get_time_scale(scene: Scene) -> float:
    """Return the speed of one scene's time."""
    return scene.time_scale


@lunarcade_api.function("sceneStack", mods=True)
def scene_stack(host: LuaHost) -> list[Scene]:
    """Return the stack, bottom first."""
    return list(host.director.scene_stack)


@director_api.static("getRunningScene", mods=True)
def get_running_scene(host: LuaHost) -> Scene | None:
    """Return the scene that entered last."""
    return host.director.running_scene


def _declare_command(name: str, method: str) -> None:
    def command(host: LuaHost) -> None:
        getattr(host.director, method)()

    command.__doc__ = getattr(Director, method).__doc__
    director_api.static(name)(command)


for _name, _method in {
    "endToLua": "end",
    "restart": "restart",
    "pause": "pause",
    "resume": "resume",
    "stopAnimation": "stop_animation",
    "startAnimation": "start_animation",
}.items():
    _declare_command(_name, _method)


def _declare_reading(name: str, path: str, kind: object, about: str) -> None:
    def read(host: LuaHost) -> object:
        return attrgetter(path)(host.director)

    read.__doc__, read.__annotations__["return"] = f"Return {about}.", kind
    director_api.static(name, mods=True)(read)


_declare_reading("isPaused", "paused", bool, "whether game time is stopped")
_declare_reading("getTotalFrames", "frame_count", int, "how many frames have been completed")
_declare_reading("getDeltaTime", "_delta_time", float, "this frame's unscaled seconds")
_declare_reading("getSecondsPerFrame", "_delta_time", float, "this frame's unscaled seconds")
_declare_reading("isNextDeltaTimeZero", "_zero_next_dt", bool, "whether the next frame takes 0 s")
_declare_reading("getAnimationInterval", "frame_interval", float, "the least seconds per frame")
_declare_reading("getNotificationNode", "notification_node", Node | None, "the topmost node")
_declare_reading("getWinSize", "viewport.size", Size, "the design size")
_declare_reading("getSafeAreaRect", "viewport.visible_rect", Rect, "what the window shows")


@director_api.static("setAnimationInterval")
def set_animation_interval(host: LuaHost, seconds: float) -> None:
    """Set the least seconds per frame in a window."""
    host.director.frame_interval = seconds


@director_api.static("getFrameRate", mods=True)
def get_frame_rate(host: LuaHost) -> float:
    """Return the frames per second, going by this frame."""
    return 1 / (host.director._delta_time or host.director.frame_interval or 1 / 60)


@director_api.static("setNextDeltaTimeZero")
def set_next_delta_zero(host: LuaHost, zero: bool) -> None:
    """Let no time pass in the next frame, as after a long load."""
    host.director._zero_next_dt = zero


@director_api.static("purgeCachedData")
def purge_cached_data() -> None:
    """Free the images that nothing shows."""
    free_unused_images()


@director_api.static("setNotificationNode")
def set_notification_node(host: LuaHost, node: Node | None) -> None:
    """Set the node that runs and is drawn above all scenes."""
    host.director.notification_node = node


@director_api.static("setClearColor")
def set_clear_color(host: LuaHost, color: UnitColor) -> None:
    """Set the colour behind all scenes, with channels from 0 to 1 (cc.c4f)."""
    host.director.clear_color = [255 * c + 0.5 for c in (color["r"], color["g"], color["b"])]


@director_api.static("getClearColor", mods=True)
def get_clear_color(host: LuaHost) -> UnitColor:
    """Return the colour behind all scenes."""
    red, green, blue = (channel / 255 for channel in host.director.clear_color)
    return UnitColor(r=red, g=green, b=blue, a=1)


@director_api.static("convertToGL", "convertToUI", mods=True)
def flip_point(host: LuaHost, point: Vec2) -> Vec2:
    """Convert between measuring y from the top and from the bottom."""
    return Vec2(point.x, host.director.viewport.size.height - point.y)
