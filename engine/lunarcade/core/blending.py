"""The ways in which what is drawn meets what is behind it."""

from enum import Enum

#: OpenGL's factors for the source and for the destination.
BlendFactors = tuple[int, int]
FACTORS = {
    "ZERO": 0, "ONE": 1, "SRC_COLOR": 0x300, "ONE_MINUS_SRC_COLOR": 0x301, "SRC_ALPHA": 0x302,
    "ONE_MINUS_SRC_ALPHA": 0x303, "DST_ALPHA": 0x304, "ONE_MINUS_DST_ALPHA": 0x305,
    "DST_COLOR": 0x306, "ONE_MINUS_DST_COLOR": 0x307, "SRC_ALPHA_SATURATE": 0x308,
}  # fmt: skip


class Blend(Enum):
    """How a node's pixels meet those behind them."""

    NORMAL = "normal"
    ADD = "add"  # brightens, for fire and light
    MULTIPLY = "multiply"  # darkens, for shadows
    SCREEN = "screen"  # brightens without burning out
    ERASE = "erase"  # makes holes in a render texture


BLEND_FACTORS: dict[Blend, BlendFactors] = {
    Blend.NORMAL: (FACTORS["ONE"], FACTORS["ONE_MINUS_SRC_ALPHA"]),
    Blend.ADD: (FACTORS["ONE"], FACTORS["ONE"]),
    Blend.MULTIPLY: (FACTORS["DST_COLOR"], FACTORS["ONE_MINUS_SRC_ALPHA"]),
    Blend.SCREEN: (FACTORS["ONE"], FACTORS["ONE_MINUS_SRC_COLOR"]),
    Blend.ERASE: (FACTORS["ZERO"], FACTORS["ONE_MINUS_SRC_ALPHA"]),
}
