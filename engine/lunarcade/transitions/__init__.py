"""Visual effects for a change of scene. Every stack call of the Director takes one."""

from lunarcade.transitions.fades import CrossFade, Fade
from lunarcade.transitions.flips import (
    FlipAngular,
    FlipX,
    FlipY,
    Orientation,
    ZoomFlipAngular,
    ZoomFlipX,
    ZoomFlipY,
)
from lunarcade.transitions.page_turn import PageTurn
from lunarcade.transitions.picture import Picture
from lunarcade.transitions.slides import (
    MoveInB,
    MoveInL,
    MoveInR,
    MoveInT,
    SlideInB,
    SlideInL,
    SlideInR,
    SlideInT,
    SplitCols,
    SplitRows,
)
from lunarcade.transitions.tiles import FadeBL, FadeDown, FadeTR, FadeUp, TurnOffTiles
from lunarcade.transitions.transition import Shader, Transition
from lunarcade.transitions.wipes import (
    ProgressHorizontal,
    ProgressInOut,
    ProgressOutIn,
    ProgressRadialCCW,
    ProgressRadialCW,
    ProgressVertical,
)
from lunarcade.transitions.zooms import JumpZoom, RotoZoom, ShrinkGrow

__all__ = [
    "BUILT_IN",
    "CrossFade", "Fade", "FadeBL", "FadeDown", "FadeTR", "FadeUp", "FlipAngular", "FlipX", "FlipY",
    "JumpZoom", "MoveInB", "MoveInL", "MoveInR", "MoveInT", "Orientation", "PageTurn", "Picture",
    "ProgressHorizontal", "ProgressInOut", "ProgressOutIn", "ProgressRadialCCW", "ProgressRadialCW",
    "ProgressVertical", "RotoZoom", "Shader", "ShrinkGrow", "SlideInB", "SlideInL", "SlideInR",
    "SlideInT", "SplitCols", "SplitRows", "Transition", "TurnOffTiles", "ZoomFlipAngular",
    "ZoomFlipX", "ZoomFlipY",
]  # fmt: skip

#: The 33 transitions of cocos2d-x.
BUILT_IN: tuple[type[Transition], ...] = tuple(
    globals()[name]
    for name in __all__
    if name not in ("BUILT_IN", "Orientation", "Picture", "Shader", "Transition")
)
