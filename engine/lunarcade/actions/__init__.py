"""What changes a node over time. The names are cocos2d-x's; a duration always comes first."""

from lunarcade.actions.action import Action, ActionError
from lunarcade.actions.composites import (
    Ease,
    Repeat,
    RepeatForever,
    ReverseTime,
    Sequence,
    Spawn,
    Speed,
    TargetedAction,
)
from lunarcade.actions.frames import Animate, Animation
from lunarcade.actions.instants import (
    CallFunc,
    CallFuncN,
    FlipX,
    FlipY,
    Hide,
    Place,
    RemoveSelf,
    Show,
    ToggleVisibility,
)
from lunarcade.actions.paths import (
    BezierBy,
    BezierTo,
    CardinalSplineBy,
    CardinalSplineTo,
    CatmullRomBy,
    CatmullRomTo,
    Follow,
    JumpBy,
    JumpTo,
)
from lunarcade.actions.runs import Run
from lunarcade.actions.timed import (
    ActionFloat,
    ActionTween,
    Blink,
    DelayTime,
    ProgressFromTo,
    ProgressTo,
)
from lunarcade.actions.tweens import (
    FadeIn,
    FadeOut,
    FadeTo,
    MoveBy,
    MoveTo,
    ResizeBy,
    ResizeTo,
    RotateBy,
    RotateTo,
    ScaleBy,
    ScaleTo,
    SkewBy,
    SkewTo,
    TintBy,
    TintTo,
)

__all__ = [
    "Action", "ActionError", "ActionFloat", "ActionTween", "Animate", "Animation", "BezierBy",
    "BezierTo", "Blink", "CallFunc", "CallFuncN", "CardinalSplineBy", "CardinalSplineTo",
    "CatmullRomBy", "CatmullRomTo", "DelayTime", "Ease", "FadeIn", "FadeOut", "FadeTo", "FlipX",
    "FlipY", "Follow", "Hide", "JumpBy", "JumpTo", "MoveBy", "MoveTo", "Place", "ProgressFromTo",
    "ProgressTo", "RemoveSelf", "Repeat", "RepeatForever", "ResizeBy", "ResizeTo", "ReverseTime",
    "RotateBy", "RotateTo", "Run", "ScaleBy", "ScaleTo", "Sequence", "Show", "SkewBy", "SkewTo",
    "Spawn", "Speed", "TargetedAction", "TintBy", "TintTo", "ToggleVisibility",
]  # fmt: skip
