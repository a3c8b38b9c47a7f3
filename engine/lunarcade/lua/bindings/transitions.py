"""cc.Transition*. In Lua a transition comes with the scene that it leads to, except in a pop."""

from dataclasses import dataclass

import lunarcade.transitions as transitions
from lunarcade.core.geometry import BLACK, Color
from lunarcade.core.scene import Scene
from lunarcade.lua.declare import LuaClass, ref_api
from lunarcade.lua.host import LuaHost
from lunarcade.transitions import Transition


@dataclass(frozen=True)
class Switch:
    transition: Transition
    scene: Scene | None


transition_api = LuaClass("cc.TransitionScene", ref_api, Switch)


_classes: dict[type, LuaClass] = {}


def _lua_class(kind: type[Transition]) -> LuaClass:
    if kind not in _classes:
        name = f"Transition{kind.__name__}"
        _classes[kind] = LuaClass(f"cc.{name}", transition_api, type(name, (Switch,), {}))
    return _classes[kind]


def _switch(host: LuaHost, transition: Transition, scene: Scene | None) -> Switch:
    if scene is not None:
        host.scenes.keep_until_pushed(scene)
    kind = _lua_class(type(transition)).kind
    assert kind is not None
    switch: Switch = kind(transition, scene)
    return switch


def _declare_plain(kind: type[Transition]) -> None:
    def create(host: LuaHost, duration: float, scene: Scene | None = None) -> Switch:
        return _switch(host, kind(duration), scene)

    create.__doc__ = kind.__doc__
    _lua_class(kind).static("create", value=True)(create)


for _kind in transitions.SlideInL, transitions.SlideInR, transitions.SlideInT, transitions.SlideInB:
    _declare_plain(_kind)


@_lua_class(transitions.Fade).static("create", value=True)
def create_fade(
    host: LuaHost, duration: float, scene: Scene | None = None, color: Color = BLACK
) -> Switch:
    """A sheet of colour covers the old scene, then clears over the new."""
    return _switch(host, transitions.Fade(duration, color), scene)
