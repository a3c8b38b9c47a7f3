"""Curves that bend an action's time, with cocos2d-x's formulas. Each takes a number or an array."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lunarcade.actions.format_1 import replays_format_1

__all__ = [
    "BACK_IN", "BACK_IN_OUT", "BACK_OUT", "BOUNCE_IN", "BOUNCE_IN_OUT", "BOUNCE_OUT", "CIRCLE_IN",
    "CIRCLE_IN_OUT", "CIRCLE_OUT", "CUBIC_IN", "CUBIC_IN_OUT", "CUBIC_OUT", "EXPONENTIAL_IN",
    "EXPONENTIAL_IN_OUT", "EXPONENTIAL_OUT", "LINEAR", "QUADRATIC_IN", "QUADRATIC_IN_OUT",
    "QUADRATIC_OUT", "QUARTIC_IN", "QUARTIC_IN_OUT", "QUARTIC_OUT", "QUINTIC_IN", "QUINTIC_IN_OUT",
    "QUINTIC_OUT", "SINE_IN", "SINE_IN_OUT", "SINE_OUT", "Easing", "bezier", "elastic_in",
    "elastic_in_out", "elastic_out", "power_in", "power_in_out", "power_out",
]  # fmt: skip

_Formula = Callable[..., Any]

#: By id: a function of the time and of the curve's parameters, and how many of those there are.
_FORMULAS: list[tuple[_Formula, int]] = []
_MIRRORS: dict[int, int] = {}  # the curves that trade places when an action is reversed


@dataclass(frozen=True)
class Easing:
    """A curve from (0, 0) to (1, 1). Call it with a time to get the eased time."""

    _curve: int
    _parameters: tuple[float, ...] = ()

    @np.errstate(all="ignore")
    def __call__(self, t: Any) -> Any:
        eased = _FORMULAS[self._curve][0](np.float64(t), *self._parameters)
        return eased if np.ndim(eased) else float(eased)

    def _reversed(self) -> "Easing":
        if self._curve in (_POWER_IN, _POWER_OUT, _POWER_IN_OUT):
            return replace(self, _parameters=(1 / self._parameters[0],))
        return replace(self, _curve=_MIRRORS.get(self._curve, self._curve))


def _curve(formula: _Formula, parameters: int = 0) -> int:
    _FORMULAS.append((formula, parameters))
    return len(_FORMULAS) - 1


def _out(ease_in: _Formula) -> _Formula:
    return lambda t, *parameters: 1 - ease_in(1 - t, *parameters)


def _in_out(ease_in: _Formula) -> _Formula:
    def formula(t: Any, *parameters: Any) -> Any:
        half = ease_in(1 - np.abs(2 * t - 1), *parameters) / 2
        return np.where(t < 0.5, half, 1 - half)

    return formula


def _family(
    ease_in: _Formula, both: _Formula | None = None, *, mirrored: bool, parameters: int = 0
) -> tuple[int, int, int]:
    first, second = _curve(ease_in, parameters), _curve(_out(ease_in), parameters)
    if mirrored:
        _MIRRORS.update({first: second, second: first})
    return first, second, _curve(_in_out(both or ease_in), parameters)


def _power(t: Any, rate: Any) -> Any:
    return np.sign(t) * np.abs(t) ** rate  # an outer curve may overshoot below 0


def _exponential(t: Any) -> Any:
    return np.where(t == 0, 0, np.exp2(10 * (t - 1)))


def _exponential_in(t: Any) -> Any:
    """cocos2d-x lowers this one alone, and so misses the goal."""
    return _exponential(t) - 0.001 * ((t != 0) & ((t != 1) | replays_format_1()))


def _back(overshoot: float) -> _Formula:
    return lambda t: t * t * (t + overshoot * (t - 1))


def _elastic(t: Any, period: Any) -> Any:
    swing = -np.exp2(10 * (t - 1)) * np.sin(2 * np.pi * (t - 1 - period / 4) / period)
    return np.where((t == 0) | (t == 1), t, swing)


def _bounce(t: Any) -> Any:
    x = 2.75 * (1 - t)
    hop = np.digitize(x, (1, 2, 2.5))
    return 1 - (x - np.take((0, 1.5, 2.25, 2.625), hop)) ** 2 - np.take(_BOUNCE_FLOORS, hop)


def _bezier(t: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    u = 1 - t
    return u * u * (u * a + 3 * t * b) + t * t * (3 * u * c + t * d)


_BOUNCE_FLOORS = 0, 0.75, 0.9375, 0.984375

LINEAR = Easing(_curve(lambda t: t))
SINE_IN, SINE_OUT, SINE_IN_OUT = map(
    Easing, _family(lambda t: 1 - np.sin((1 - t) * (np.pi / 2)), mirrored=True)
)
QUADRATIC_IN, QUADRATIC_OUT, QUADRATIC_IN_OUT = map(
    Easing, _family(lambda t: t * t, mirrored=False)
)
CUBIC_IN, CUBIC_OUT, CUBIC_IN_OUT = map(Easing, _family(lambda t: t * t * t, mirrored=False))
QUARTIC_IN, QUARTIC_OUT, QUARTIC_IN_OUT = map(
    Easing, _family(lambda t: (t * t) ** 2, mirrored=False)
)
QUINTIC_IN, QUINTIC_OUT, QUINTIC_IN_OUT = map(
    Easing, _family(lambda t: (t * t) ** 2 * t, mirrored=False)
)
CIRCLE_IN, CIRCLE_OUT, CIRCLE_IN_OUT = map(
    Easing, _family(lambda t: 1 - np.sqrt(np.maximum(1 - t * t, 0)), mirrored=False)
)
BACK_IN, BACK_OUT, BACK_IN_OUT = map(
    Easing, _family(_back(1.70158), _back(1.70158 * 1.525), mirrored=True)
)
BOUNCE_IN, BOUNCE_OUT, BOUNCE_IN_OUT = map(Easing, _family(_bounce, mirrored=True))
EXPONENTIAL_IN, EXPONENTIAL_OUT, EXPONENTIAL_IN_OUT = map(
    Easing, _family(_exponential, mirrored=True)
)
_FORMULAS[EXPONENTIAL_IN._curve] = _exponential_in, 0

_ELASTIC_IN, _ELASTIC_OUT, _ELASTIC_IN_OUT = _family(_elastic, mirrored=True, parameters=1)
_POWER_IN, _POWER_IN_OUT = _curve(_power, 1), _curve(_in_out(_power), 1)
_POWER_OUT = _curve(lambda t, rate: _power(t, 1 / rate), 1)
_BEZIER = _curve(_bezier, 4)


def _with(curve: int, value: float, what: str) -> Easing:
    if not 0 < value < math.inf:
        raise ValueError(f"an easing's {what} must be a finite number above 0, got {value!r}")
    return Easing(curve, (float(value),))


def power_in(rate: float) -> Easing:
    """t to the power of `rate`."""
    return _with(_POWER_IN, rate, "rate")


def power_out(rate: float) -> Easing:
    """t to the power of 1 / `rate`."""
    return _with(_POWER_OUT, rate, "rate")


def power_in_out(rate: float) -> Easing:
    return _with(_POWER_IN_OUT, rate, "rate")


def elastic_in(period: float = 0.3) -> Easing:
    return _with(_ELASTIC_IN, period, "period")


def elastic_out(period: float = 0.3) -> Easing:
    return _with(_ELASTIC_OUT, period, "period")


def elastic_in_out(period: float = 0.3) -> Easing:
    """A period of 0 stands for 0.45."""
    return _with(_ELASTIC_IN_OUT, period or 0.45, "period")


def bezier(a: float, b: float, c: float, d: float) -> Easing:
    """The cubic Bézier curve that starts at `a`, is pulled to `b` and `c`, and ends at `d`."""
    return Easing(_BEZIER, (float(a), float(b), float(c), float(d)))
