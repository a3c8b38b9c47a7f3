"""cc.Ease*."""

from collections.abc import Callable

from lunarcade.actions import Action, Ease, easing
from lunarcade.actions.easing import Easing
from lunarcade.lua.bindings.actions import interval_api
from lunarcade.lua.declare import LuaClass, bound_to

_ease_api = LuaClass("cc.ActionEase", interval_api, Ease)
_rate_api = LuaClass("cc.EaseRateAction", _ease_api)
_elastic_api = LuaClass("cc.EaseElastic", _ease_api)
_bounce_api = LuaClass("cc.EaseBounce", _ease_api)

_FAMILIES = """Sine Exponential Back Bounce QuadraticAction CubicAction QuarticAction QuinticAction
    CircleAction"""


def _fixed(curve: Easing, action: Action) -> Action:
    return Ease(action, curve)


def _by_rate(curve: Callable[[float], Easing], action: Action, rate: float) -> Action:
    return Ease(action, curve(rate))


def _by_period(curve: Callable[[float], Easing], action: Action, period: float = 0.3) -> Action:
    return Ease(action, curve(period))


def _declare(name: str, parent: LuaClass, form: Callable[..., Action], curve: str) -> None:
    create = bound_to(form, getattr(easing, curve), f"Ease an action by easing.{curve}.")
    LuaClass(f"cc.Ease{name}", parent).static("create", value=True)(create)


for _lua, _python in ("In", "in"), ("Out", "out"), ("InOut", "in_out"):
    _declare(_lua, _rate_api, _by_rate, f"power_{_python}")
    _declare(f"Elastic{_lua}", _elastic_api, _by_period, f"elastic_{_python}")
    for _family in _FAMILIES.split():
        _curve = f"{_family.removesuffix('Action')}_{_python}".upper()
        _declare(_family + _lua, _bounce_api if _family == "Bounce" else _ease_api, _fixed, _curve)


@LuaClass("cc.EaseBezierAction", _ease_api).static("create", value=True)
def create_bezier(action: Action, a: float = 0, b: float = 0, c: float = 0, d: float = 0) -> Action:
    """Ease an action by a cubic curve, whose four values setBezierParamer can also give."""
    return Ease(action, easing.bezier(a, b, c, d))
