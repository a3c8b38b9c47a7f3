"""The cc.* actions, as plain values."""

import inspect
import math
from collections.abc import Callable
from typing import Any, TypedDict

import lunarcade.actions as actions
from lunarcade.actions import Action
from lunarcade.actions.action import ActionError
from lunarcade.actions.instants import Instant
from lunarcade.core.geometry import Color, Rect, Size, Vec2
from lunarcade.core.node import Node
from lunarcade.lua.declare import LuaClass, bound_to, constants, private_api, ref_api
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference

action_api = LuaClass("cc.Action", ref_api, Action, mods=True)
_finite_api = LuaClass("cc.FiniteTimeAction", action_api)
interval_api = LuaClass("cc.ActionInterval", _finite_api)
_instant_api = LuaClass("cc.ActionInstant", _finite_api)

constants("cc", {"ACTION_TAG_INVALID": -1, "REPEAT_FOREVER": 0xFFFFFFFE})


_AGES = 1e9  # seconds
_Maker = Callable[..., Action]
_apis: dict[type, LuaClass] = {}


def _api(kind: type[Action]) -> LuaClass:
    if kind not in _apis:
        parent = _instant_api if issubclass(kind, Instant) else interval_api
        open_ended = kind in (actions.Speed, actions.Follow)
        _apis[kind] = LuaClass(f"cc.{kind.__name__}", action_api if open_ended else parent, kind)
    return _apis[kind]


def creates(*kinds: type[Action], name: str = "create") -> Callable[[Callable[..., Action]], None]:
    """Declare a form of `create` for each class. The function's first parameter is the class."""

    def declare(form: Callable[..., Action]) -> None:
        for kind in kinds:
            _api(kind).static(name, value=True)(_forgiving(bound_to(form, kind, kind.__doc__)))

    return declare


def _forgiving(make: _Maker) -> _Maker:
    """Let a project give the durations and counts that cocos2d-x takes without complaint."""

    def create(host: LuaHost, *args: Any) -> Action:
        try:
            return make(*args)
        except (ValueError, ActionError) as error:
            names = list(inspect.signature(make).parameters)
            mended = [_mended(names[min(i, len(names) - 1)], arg) for i, arg in enumerate(args)]
            if mended == list(args):
                raise
            host.tolerate(error)
            return make(*mended)

    vars(create)["__wrapped__"], create.__doc__ = make, make.__doc__
    create.__annotations__ = make.__annotations__ | {"host": LuaHost}
    return create


def _mended(name: str, value: Any) -> Any:
    if name == "duration":
        return min(value, _AGES) if value > 0 else 0
    if name == "times":
        return value % 2**32  # unsigned
    if name == "members" and isinstance(value, list):
        return [_mended(name, member) for member in value]
    if name in ("members", "first", "second") and value.duration == math.inf:
        return actions.DelayTime(0)  # inside another action, an endless one never plays
    return value[:3] if name == "controls" else value


@creates(actions.MoveTo, actions.MoveBy)
def _(kind: _Maker, duration: float, point: Vec2) -> Action:
    return kind(duration, point)


@creates(actions.RotateTo, actions.RotateBy, actions.ScaleTo, actions.ScaleBy)
def _(kind: _Maker, duration: float, x: float, y: float | None = None) -> Action:
    return kind(duration, (x, x if y is None else y))


@creates(actions.ScaleTo, actions.ScaleBy)
def _(kind: _Maker, duration: float, x: float, y: float, depth: float) -> Action:
    return kind(duration, (x, y))


class Turn(TypedDict):
    x: float
    y: float
    z: float


@creates(actions.RotateTo, actions.RotateBy)
def _(kind: _Maker, duration: float, degrees: Turn) -> Action:
    if degrees["x"] or degrees["y"]:
        raise ValueError("turning about x or y is not implemented: Lunarcade has no support for 3D")
    return kind(duration, degrees["z"])


@creates(actions.SkewTo, actions.SkewBy)
def _(kind: _Maker, duration: float, x: float, y: float) -> Action:
    return kind(duration, (x, y))


@creates(actions.ResizeTo, actions.ResizeBy)
def _(kind: _Maker, duration: float, size: Size) -> Action:
    return kind(duration, size)


@creates(actions.TintTo, actions.TintBy)
def _(kind: _Maker, duration: float, red: int, green: int, blue: int) -> Action:
    return kind(duration, (red, green, blue))


@creates(actions.TintTo)
def _(kind: _Maker, duration: float, color: Color) -> Action:
    return kind(duration, color)


@_api(actions.FadeTo).static("create", value=True)
@_forgiving
def create_fade(duration: float, opacity: int) -> Action:
    """Change the opacity to a value from 0 to 255."""
    return actions.FadeTo(duration, opacity / 255)


@creates(actions.FadeIn, actions.FadeOut, actions.DelayTime)
def _(kind: _Maker, duration: float) -> Action:
    return kind(duration)


@creates(actions.Blink)
def _(kind: _Maker, duration: float, times: int) -> Action:
    return kind(duration, times)


@creates(actions.JumpTo, actions.JumpBy)
def _(kind: _Maker, duration: float, point: Vec2, height: float, jumps: int) -> Action:
    return kind(duration, point, height, jumps)


@creates(actions.BezierTo, actions.BezierBy)
def _(kind: _Maker, duration: float, controls: list[Vec2]) -> Action:
    if len(controls) != 3:
        raise ValueError(f"give two control points and the end, got {len(controls)} points")
    return kind(duration, *controls)


@creates(actions.CardinalSplineTo, actions.CardinalSplineBy)
def _(kind: _Maker, duration: float, points: list[Vec2], tension: float) -> Action:
    return kind(duration, points, tension)


@creates(actions.CatmullRomTo, actions.CatmullRomBy)
def _(kind: _Maker, duration: float, points: list[Vec2]) -> Action:
    return kind(duration, points)


@creates(actions.ProgressTo)
def _(kind: _Maker, duration: float, percentage: float) -> Action:
    return kind(duration, percentage)


@creates(actions.ProgressFromTo)
def _(kind: _Maker, duration: float, start: float, end: float) -> Action:
    return kind(duration, start, end)


@creates(actions.ActionFloat)
def _(kind: _Maker, duration: float, start: float, end: float, callback: Reference) -> Action:
    return kind(duration, start, end, callback)


class _DelegatedTween(actions.ActionTween):
    host: LuaHost

    def _write(self, node: Node, value: float) -> None:
        self.host.call_method(node, "updateTweenAction", value, self._attribute)


@_api(actions.ActionTween).static("create", value=True)
def create_tween(host: LuaHost, duration: float, key: str, start: float, end: float) -> Action:
    """Call the node's updateTweenAction(value, key) every frame."""
    tween = _DelegatedTween(duration, key, start, end)
    tween.host = host
    return tween


@creates(actions.Show, actions.Hide, actions.ToggleVisibility)
def _(kind: _Maker) -> Action:
    return kind()


@creates(actions.RemoveSelf)
def _(kind: _Maker, cleanup: bool = True) -> Action:
    return kind(cleanup)


@creates(actions.FlipX, actions.FlipY)
def _(kind: _Maker, flipped: bool) -> Action:
    return kind(flipped)


@creates(actions.Place)
def _(kind: _Maker, position: Vec2) -> Action:
    return kind(position)


@creates(actions.CallFunc, actions.CallFuncN)
def _(kind: _Maker, callback: Reference) -> Action:
    return actions.CallFuncN(callback)  # in Lua both give the node


@creates(actions.Sequence, actions.Spawn)
def _(kind: _Maker, *members: Action) -> Action:
    return kind(*members)


@creates(actions.Sequence, actions.Spawn)
def _(kind: _Maker, members: list[Action]) -> Action:
    return kind(*members)


@creates(actions.Sequence, actions.Spawn, name="createWithTwoActions")
def _(kind: _Maker, first: Action, second: Action) -> Action:
    return kind(first, second)


@creates(actions.Repeat)
def _(kind: _Maker, action: Action, times: int) -> Action:
    return kind(action, times)


@creates(actions.RepeatForever, actions.ReverseTime)
def _(kind: _Maker, action: Action) -> Action:
    return kind(action)


@creates(actions.Speed)
def _(kind: _Maker, action: Action, speed: float) -> Action:
    return kind(action, speed)


@creates(actions.TargetedAction)
def _(kind: _Maker, target: Node, action: Action) -> Action:
    return kind(target, action)


@creates(actions.Follow)
def _(kind: _Maker, followed: Node, bounds: Rect | None = None) -> Action:
    return kind(followed, bounds)


@creates(actions.Follow, name="createWithOffset")
def _(kind: _Maker, followed: Node, x: float, y: float, bounds: Rect | None = None) -> Action:
    return kind(followed, bounds, (x, y))


@private_api.function("reverse", value=True)
def reverse(action: Action) -> Action:
    return action.reverse()


@action_api.method("getDuration")
def get_duration(action: Action) -> float:
    """Return the seconds that the action takes."""
    return action.duration
