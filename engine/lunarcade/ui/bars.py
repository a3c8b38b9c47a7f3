"""The widgets that show an amount."""

import math

from lunarcade.core.geometry import Pair, Rect, Vec2, clamp
from lunarcade.core.listeners import TouchEvent
from lunarcade.ui.looks import DEFAULT_THEME, Face, SkinLike, State, Theme
from lunarcade.ui.widget import Callback, TouchPhase, Widget, checked_callback, setting

_KEY_STEPS = 20
_ROUND = 1000  # a radius that makes any plate a pill


def _match(plain: Face, skinned: Face) -> None:
    """Hide a piece that has no art beside one that has, since the two would not go together."""
    plain.visible = plain.plate is None or skinned.plate is not None


class LoadingBar(Widget):
    """A bar that is filled up to `percent`."""

    percent: float = setting("_filled", lambda value: clamp(value, 0, 100), "From 0 to 100.")
    from_right: bool = setting("_from_right", bool, "Whether it fills towards the left.")

    _COPIED = ("_filled", "_from_right")

    _filled = 0.0
    _from_right = False

    def __init__(
        self,
        percent: float = 0,
        *,
        skin: SkinLike = None,
        track: SkinLike = None,
        size: Pair | None = None,
        theme: Theme = DEFAULT_THEME,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(size=size, theme=theme, position=position, name=name)
        self._fill = self._add_piece(Face(skin, theme.accent, _ROUND))
        self._track = self._body._adopt_as_part(Face(track, theme.surface, _ROUND))
        self.percent = percent

    def _natural_size(self) -> Pair:
        em = self._theme.font_size
        return self._fill.image_size or self._track.image_size or (10 * em, 0.6 * em)

    def _lay_out(self, box: Rect) -> None:
        look, share = State.NORMAL if self._bright else State.DISABLED, self._filled / 100
        _match(self._track, self._fill)
        self._track.show(look, box)
        self._fill.show(look, box, (1 - share, 1) if self._from_right else (0, share))


class Slider(Widget):
    """Picks a number in a range, and calls `on_change(slider)` whenever the player changes it.

    With a `step`, the value is always so many steps above the minimum, or else the maximum.
    """

    on_change: Callback = None

    _COPIED = ("_range", "_step", "_key_step", "_amount", "_knob_zoom", "on_change")

    _passes_touches_up = False
    _knob_zoom = 0.15
    _key_step: float | None = None
    _dragged = False

    def __init__(
        self,
        value: float = 0,
        on_change: Callback = None,
        *,
        minimum: float = 0,
        maximum: float = 1,
        step: float = 0,
        track: SkinLike = None,
        fill: SkinLike = None,
        knob: SkinLike = None,
        size: Pair | None = None,
        theme: Theme = DEFAULT_THEME,
        position: Pair | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(size=size, theme=theme, position=position, name=name)
        if not 0 <= step < math.inf:
            raise ValueError(f"a slider's step is 0 or more, got {step!r}")
        if on_change is not None:
            self.on_change = checked_callback(on_change, "on_change")
        self._track = self._add_piece(Face(track, theme.surface, _ROUND))
        self._fill = self._add_piece(Face(fill, theme.accent, _ROUND))
        self._knob = self._add_piece(Face(knob, theme.text, _ROUND))
        self._step, self._amount, self.interactive = step, value, True
        self._set_range(minimum, maximum)

    @property
    def value(self) -> float:
        """Assigning it does not call `on_change`."""
        return self._amount

    @value.setter
    def value(self, value: float) -> None:
        low, high = self._range
        value = clamp(value, low, high)
        if self._step and value < high:
            # The outer rounding keeps three steps of 0.1 from being 0.30000000000000004.
            value = min(round(low + round((value - low) / self._step) * self._step, 12), high)
        self._amount = value
        self._refresh()

    @property
    def minimum(self) -> float:
        return self._range[0]

    @minimum.setter
    def minimum(self, minimum: float) -> None:
        self._set_range(minimum, self.maximum)

    @property
    def maximum(self) -> float:
        return self._range[1]

    @maximum.setter
    def maximum(self, maximum: float) -> None:
        self._set_range(self.minimum, maximum)

    def _set_range(self, low: float, high: float) -> None:
        if not 0 <= high - low < math.inf:
            raise ValueError(f"a slider goes from a minimum up to a maximum, got {low} and {high}")
        self._range = low, high
        self.value = self._amount

    def _natural_size(self) -> Pair:
        em = self._theme.font_size
        return self._track.image_size or (10 * em, em)

    def _inset(self) -> float:
        """Return how far from the ends the knob's middle stops. Art is drawn for 0."""
        return 0 if self._track.plate is None else self.content_size.height / 2

    def _knob_box(self) -> Rect:
        (low, high), (length, thickness), inset = self._range, self.content_size, self._inset()
        x = inset + (length - 2 * inset) * (
            (self._amount - low) / (high - low) if high > low else 0
        )
        width, height = self._knob.image_size or (thickness, thickness)
        return Rect(x - width / 2, (thickness - height) / 2, width, height)

    def _lay_out(self, box: Rect) -> None:
        look, knob = State.NORMAL if self._bright else State.DISABLED, self._knob_box()
        thin = box._replace(y=box.height / 3, height=box.height / 3)
        bar = box if self._track.plate is None else thin
        _match(self._fill, self._track)
        self._track.show(look, bar)
        if (fill := self._fill.image_size) and (track := self._track.image_size):
            height = bar.height * fill.height / (track.height or 1)
            bar = bar._replace(y=(box.height - height) / 2, height=height)
        self._fill.show(look, bar, (0, (knob.x + knob.width / 2) / (box.width or 1)))
        own_image = State.PRESSED in self._knob.images
        self._knob.show(State.PRESSED if self._dragged and own_image else look, knob)
        self._knob.scale = 1 + self._knob_zoom * (self._dragged and not own_image)

    def _is_hit(self, point: Pair) -> bool:
        return super()._is_hit(point) or self._knob_box().contains(self.to_local(point))

    def _is_control(self) -> bool:
        return True

    def _on_touch(self, phase: TouchPhase, touch: TouchEvent) -> None:
        self._dragged = phase <= TouchPhase.MOVED and self._is_usable()
        if self._dragged:
            (low, high), inset = self._range, self._inset()
            travel = self.content_size.width - 2 * inset or 1
            self._slide_to(low + (high - low) * (self.to_local(touch.position).x - inset) / travel)
        self._refresh()
        self._tell("drag", phase)

    def _slide_to(self, value: float) -> None:
        before, self.value = self._amount, value
        if self._amount != before:
            self._tell("change")
            if self.on_change is not None:
                self.on_change(self)

    def _steer(self, direction: Vec2) -> bool:
        if direction.x:
            stride = self._key_step or self._step or (self.maximum - self.minimum) / _KEY_STEPS
            self._tell("drag", TouchPhase.BEGAN)
            self._slide_to(round(self._amount + stride * direction.x, 12))
            self._tell("drag", TouchPhase.ENDED)
        return direction.x != 0

    def _confirm(self) -> None:
        pass

    def _calm_down(self) -> bool:
        dragged, self._dragged = self._dragged, False
        return super()._calm_down() or dragged
