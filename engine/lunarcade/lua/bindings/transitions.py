"""cc.Transition*. In Lua a transition comes with the scene that it leads to, except in a pop."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

import lunarcade.transitions as transitions
from lunarcade.core.errors import ScriptError
from lunarcade.core.geometry import BLACK, WHITE, Color, Rect, Vec2
from lunarcade.core.scene import Scene
from lunarcade.lua.convert import NO_DATA, Data, MismatchError, converter_for
from lunarcade.lua.declare import LuaClass, constants, lunarcade_api, ref_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference
from lunarcade.transitions import Orientation, Picture, Transition


@dataclass(frozen=True)
class Switch:
    transition: Transition
    scene: Scene | None


transition_api = LuaClass("cc.TransitionScene", ref_api, Switch, mods=True)

constants("cc", Orientation, "TRANSITION_ORIENTATION_")


def _switch(host: LuaHost, transition: Transition, scene: Scene | None) -> Switch:
    if scene is not None:
        host.scenes.keep_until_pushed(scene)
    return Switch(transition, scene)


def _declare(kind: Any) -> None:
    def plain(host: LuaHost, duration: float, scene: Scene | None = None) -> Switch:
        return _switch(host, kind(duration), scene)

    def fade(
        host: LuaHost, duration: float, scene: Scene | None = None, color: Color = BLACK
    ) -> Switch:
        return _switch(host, kind(duration, color), scene)

    def flip(
        host: LuaHost, duration: float, scene: Scene | None = None, side: Orientation | None = None
    ) -> Switch:
        return _switch(host, kind(duration, side), scene)

    def page(
        host: LuaHost, duration: float, scene: Scene | None = None, backwards: bool = False
    ) -> Switch:
        return _switch(host, kind(duration, backwards), scene)

    extra = list(inspect.signature(kind).parameters)[-1]
    forms: dict[str, Callable[..., Switch]] = {
        "color": fade,
        "orientation": flip,
        "backwards": page,
    }
    create = forms.get(extra, plain)
    create.__doc__ = kind.__doc__
    LuaClass(f"cc.Transition{kind.__name__}", transition_api).static(
        "create", value=True, shows_scenes=True
    )(create)


for _kind in transitions.BUILT_IN:
    _declare(_kind)


class Piece(TypedDict):
    picture: str
    rect: NotRequired[Rect]
    scale: NotRequired[float]
    scaleX: NotRequired[float]
    scaleY: NotRequired[float]
    rotation: NotRequired[float]
    anchor: NotRequired[Vec2]
    x: NotRequired[float]
    y: NotRequired[float]
    opacity: NotRequired[float]
    color: NotRequired[Color]


_PIECES = converter_for(list[Piece], {})


class _Scripted(Transition):
    def __init__(self, duration: float, describe: Reference) -> None:
        super().__init__(duration)
        self._describe = describe

    def draw(self, progress: float, old: Picture, new: Picture) -> list[Picture]:
        sources = {"old": old, "new": new, "plain": old.filled(WHITE)}
        given = self._describe.ask(progress, *old.size)
        try:
            pieces = _PIECES.convert(given)
            return [_arranged(sources[piece["picture"]], piece) for piece in pieces]
        except (MismatchError, KeyError):
            raise ScriptError(
                f"the function given to lunarcade.transition must return {_PIECES.wanted}, "
                f'whose picture is "old", "new" or "plain"; got {given!r:.200}'
            ) from None


def _arranged(picture: Picture, piece: Piece) -> Picture:
    scale, anchor = piece.get("scale", 1), piece.get("anchor", (0.5, 0.5))
    return (
        (picture.cut(piece["rect"]) if "rect" in piece else picture)
        .scaled((piece.get("scaleX", scale), piece.get("scaleY", scale)), anchor)
        .rotated(piece.get("rotation", 0), anchor)
        .moved(piece.get("x", 0), piece.get("y", 0))
        .tinted(piece.get("color", WHITE))
        .faded(piece.get("opacity", 255) / 255)
    )


@lunarcade_api.function("transition", value=True)
def scripted(host: LuaHost, duration: float, scene: Scene | None, draw: Reference) -> Switch:
    """Make a transition of your own. draw(progress, width, height) returns a list of pieces."""
    return _switch(host, _Scripted(duration, draw), scene)


@lunarcade_api.function("shaderTransition", value=True)
def shader(
    host: LuaHost, duration: float, scene: Scene | None, source: str, uniforms: Data = NO_DATA
) -> Switch:
    """Make a transition from GLSL that defines vec4 transition(vec2 uv)."""
    if not isinstance(uniforms, dict | None):
        raise TypeError("the uniforms must be a table of numbers, or lists of them, by name")
    return _switch(host, transitions.Shader(duration, source, uniforms), scene)
