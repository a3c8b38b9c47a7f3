"""ccui.Slider and ccui.LoadingBar."""

from lunarcade.core.node import Node
from lunarcade.lua.bindings.ui_forms import (
    Source,
    declare_image,
    declare_setting,
    declare_slicing,
    load,
    numbered,
)
from lunarcade.lua.bindings.ui_widget import widget_api
from lunarcade.lua.declare import LuaClass
from lunarcade.lua.host import LuaHost
from lunarcade.lua.wire import Reference
from lunarcade.ui import LoadingBar, Slider
from lunarcade.ui.looks import SKINNED_STATES, State
from lunarcade.ui.widget import TouchPhase

_DRAG_EVENTS = {TouchPhase.BEGAN: 1, TouchPhase.ENDED: 2, TouchPhase.CANCELED: 3}

slider_api = LuaClass("ccui.Slider", widget_api, Slider)
bar_api = LuaClass("ccui.LoadingBar", widget_api, LoadingBar)
numbered("ccui.SliderEventType", "percentChanged slideBallDown slideBallUp slideBallCancel")
numbered("ccui.LoadingBarDirection", "LEFT RIGHT")


@slider_api.static("create")
def create_slider(
    host: LuaHost, bar: str = "", ball: str = "", source: Source = Source.FILE
) -> Slider:
    """Make a slider from 0 to 100. Until it is given images, it has a plain look."""
    slider = Slider(step=1)
    set_max_percent(slider, 100)
    load(host, slider, slider._track, State.NORMAL, bar, source)
    load(host, slider, slider._knob, State.NORMAL, ball, source)
    return host.own(slider)


@slider_api.method("setMaxPercent")
def set_max_percent(slider: Slider, maximum: int) -> None:
    """Set the value at the right end."""
    slider.maximum, slider._key_step = maximum, max(round(maximum / 20), 1)


@slider_api.method("getPercent")
def get_percent(slider: Slider) -> int:
    """Return the value, a whole number."""
    return int(slider.value)


@slider_api.method("setPercent")
def set_percent(slider: Slider, percent: int) -> None:
    """Set the value. No listener is called."""
    slider.value = percent


@slider_api.method("loadSlidBallTextures")
def load_balls(
    host: LuaHost, slider: Slider, normal: str, pressed: str = "", disabled: str = "",
    source: Source = Source.FILE,
) -> None:  # fmt: skip
    """Set the ball's three images."""
    for state, name in zip(SKINNED_STATES, (normal, pressed, disabled), strict=True):
        load(host, slider, slider._knob, state, name, source)


@slider_api.method("addEventListener", "addEventListenerSlider")
def add_slider_listener(slider: Slider, handler: Reference) -> None:
    """Set the one function that gets the slider and a ccui.SliderEventType."""

    def on_drag(sender: Slider, phase: TouchPhase) -> None:
        if phase in _DRAG_EVENTS:
            handler(sender, _DRAG_EVENTS[phase])

    slider._observers.update(change=lambda sender: handler(sender, 0), drag=on_drag)


@slider_api.method("updateVisualSlider")
def update_slider(slider: Slider) -> None:
    """Put the ball and the bars in place."""
    slider._refresh()


declare_image(
    slider_api, "_track", State.NORMAL, loader="loadBarTexture", file="getBackFile",
    insets="CapInsetsBarRenderer",
)  # fmt: skip
# cocos2d-x spells the setter without the s.
for _insets in "CapInsetsProgressBarRenderer", "CapInsetProgressBarRenderer":
    declare_image(slider_api, "_fill", State.NORMAL, loader="", insets=_insets)
declare_image(
    slider_api, "_fill", State.NORMAL, loader="loadProgressBarTexture", file="getProgressBarFile"
)
for _state in SKINNED_STATES:
    _name = _state.name.title()
    declare_image(
        slider_api, "_knob", _state, loader=f"loadSlidBallTexture{_name}",
        renderer=f"getSlidBall{_name}Renderer", file=f"getBall{_name}File",
    )  # fmt: skip
declare_slicing(slider_api, "_track", "_fill")
declare_setting(slider_api, "getZoomScale", "setZoomScale", "_knob_zoom", float, "the ball's zoom")
slider_api.attribute("getMaxPercent", None, "maximum", int, "the value at the right end")
slider_api.attribute("getSlidBallRenderer", None, "_knob", Node, "the node of the ball")


@bar_api.static("create")
def create_bar(host: LuaHost, image: str = "", percent: float | None = None) -> LoadingBar:
    """Make a bar that is filled to a percentage. Until it has an image, it has a plain look."""
    default = 0 if image else 100
    return create_bar_from(host, image, Source.FILE, default if percent is None else percent)


@bar_api.static("create")
def create_bar_from(host: LuaHost, image: str, source: Source, percent: float) -> LoadingBar:
    bar = LoadingBar(percent)
    load(host, bar, bar._fill, State.NORMAL, image, source)
    return host.own(bar)


@bar_api.method("setDirection")
def set_direction(bar: LoadingBar, direction: int) -> None:
    """Set the side from which it fills, one of ccui.LoadingBarDirection."""
    bar.from_right = direction == 1


@bar_api.method("getDirection")
def get_direction(bar: LoadingBar) -> int:
    """Return one of ccui.LoadingBarDirection."""
    return int(bar.from_right)


declare_image(
    bar_api, "_fill", State.NORMAL, loader="loadTexture", file="getRenderFile", insets="CapInsets"
)
declare_slicing(bar_api, "_fill", insets=False)
bar_api.attribute("getPercent", "setPercent", "percent", float, "how full it is, from 0 to 100")
