"""cc.Label's outline, shadow, glow and styles."""

from enum import IntEnum
from typing import NamedTuple

from lunarcade.core.geometry import Pair, Size
from lunarcade.lua.bindings.label import label_api
from lunarcade.lua.convert import Color4
from lunarcade.lua.declare import bound_to, constants
from lunarcade.nodes.label import Label
from lunarcade.nodes.text_style import Glow, Outline, Shadow


class LabelEffect(IntEnum):
    NORMAL = 0
    OUTLINE = 1
    SHADOW = 2
    GLOW = 3
    ITALICS = 4
    BOLD = 5
    UNDERLINE = 6
    STRIKETHROUGH = 7
    ALL = 8


class Color4F(NamedTuple):
    """Each from 0 to 1."""

    r: float
    g: float
    b: float
    a: float


constants("cc.LabelEffect", LabelEffect)

_BLACK, _SHADOW_OFFSET = Color4(0, 0, 0), Size(2, -2)
_ATTRIBUTES = {
    LabelEffect.OUTLINE: "outline",
    LabelEffect.SHADOW: "shadow",
    LabelEffect.GLOW: "glow",
    LabelEffect.ITALICS: "italic",
    LabelEffect.BOLD: "bold",
    LabelEffect.UNDERLINE: "underline",
    LabelEffect.STRIKETHROUGH: "strikethrough",
}


def _fractions(color: Pair) -> Color4F:
    return Color4F(*(channel / 255 for channel in color))


@label_api.method("enableOutline")
def enable_outline(label: Label, color: Color4, width: float = -1) -> None:
    """Draw a border around the letters. Without a width, only its colour changes."""
    if width > 0:
        label.outline, label.glow = Outline(color, width), None
    elif label.outline:
        label.outline = Outline(color, label.outline.width)


@label_api.method("enableGlow")
def enable_glow(label: Label, color: Color4) -> None:
    """Draw a soft light around the letters, in place of an outline."""
    label.glow, label.outline = Glow(color, label.font_size / 6), None


@label_api.method("enableShadow")
def enable_shadow(
    label: Label, color: Color4 = _BLACK, offset: Size = _SHADOW_OFFSET, blur: float = 0
) -> None:
    """Draw a shadow behind the letters."""
    label.shadow = Shadow(color, offset, max(blur, 0))


def _enable(attribute: str, label: Label) -> None:
    setattr(label, attribute, True)


for _effect in (
    LabelEffect.ITALICS,
    LabelEffect.BOLD,
    LabelEffect.UNDERLINE,
    LabelEffect.STRIKETHROUGH,
):
    _form = bound_to(_enable, _ATTRIBUTES[_effect], f"Turn {_effect.name.lower()} on.")
    label_api.method(f"enable{_effect.name.title()}")(_form)


@label_api.method("disableEffect")
def disable_effect(label: Label, effect: LabelEffect = LabelEffect.ALL) -> None:
    """Turn one of cc.LabelEffect off, or all."""
    for each, attribute in _ATTRIBUTES.items():
        if effect in (each, LabelEffect.ALL):
            setattr(label, attribute, None)


@label_api.method("getLabelEffectType")
def get_effect(label: Label) -> LabelEffect:
    """Return cc.LabelEffect.OUTLINE, GLOW or NORMAL."""
    if label.outline:
        return LabelEffect.OUTLINE
    return LabelEffect.GLOW if label.glow else LabelEffect.NORMAL


@label_api.method("getEffectColor")
def get_effect_color(label: Label) -> Color4F:
    """Return the colour of the outline or the glow."""
    effect = label.outline or label.glow
    return _fractions(effect.color if effect else _BLACK)


@label_api.method("getOutlineSize")
def get_outline_width(label: Label) -> float:
    """Return the outline's width."""
    return label.outline.width if label.outline else 0


@label_api.method("isShadowEnabled")
def has_shadow(label: Label) -> bool:
    """Return whether there is a shadow."""
    return label.shadow is not None


@label_api.method("getShadowOffset")
def get_shadow_offset(label: Label) -> Size:
    """Return how far the shadow is from the letters."""
    return Size(*label.shadow.offset) if label.shadow else Size(0, 0)


@label_api.method("getShadowBlurRadius")
def get_shadow_blur(label: Label) -> float:
    """Return how far the shadow is blurred."""
    return label.shadow.blur if label.shadow else 0


@label_api.method("getShadowColor")
def get_shadow_color(label: Label) -> Color4F:
    """Return the shadow's colour."""
    return _fractions(label.shadow.color if label.shadow else _BLACK)
