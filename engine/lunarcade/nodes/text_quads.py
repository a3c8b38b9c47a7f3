"""Turn placed lines into quads: one per character in each layer, on whole pixels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lunarcade.assets.fonts import MAX_RASTER_SIZE, Effect, Font
from lunarcade.assets.images import PLAIN_WHITE
from lunarcade.core.geometry import Size
from lunarcade.drawing.drawn import WHOLE, Quads, rectangles
from lunarcade.nodes.text_style import Glow, Outline, Shadow

#: The bottom of each rule above the baseline, and their thickness, in ems.
UNDERLINE, STRIKETHROUGH, _RULE = -0.15, 0.25, 0.06

_WHOLES = np.broadcast_to(WHOLE, (1 << 24, 4, 2))  # a slice is quicker than a broadcast
NOTHING = Quads(_WHOLES[:0], _WHOLES[:0], np.empty(0, np.int64), [])


class Layer(NamedTuple):
    """One pass over the text. Lengths are in design units."""

    tint: tuple[float, ...]
    effect: Effect | None = None
    offset: complex = 0


class Placed(NamedTuple):
    """Characters, and where their pens are in the label's space as x + yj, in ems."""

    text: str
    pens: NDArray[np.complex128]
    rules: Sequence[tuple[complex, float]] = ()  # the bottom left and the width of each


def layers_of(
    color: Sequence[float], outline: Outline | None, shadow: Shadow | None, glow: Glow | None
) -> list[Layer]:
    """Return the passes, back to front."""
    layers, width = [], outline.width if outline else 0
    if shadow:
        effect = Effect(width, shadow.blur)
        layers.append(Layer(_tint(shadow.color), effect, complex(*shadow.offset)))
    if glow:
        layers.append(Layer(_tint(glow.color), Effect(width + glow.radius / 3, glow.radius)))
    if outline and width:
        layers.append(Layer(_tint(outline.color), Effect(width)))
    return [*layers, Layer(_tint(color))]


def _tint(color: Sequence[float]) -> tuple[float, ...]:
    return tuple(channel / 255 for channel in color)


def _in_ems(effect: Effect | None, em: float) -> tuple[float, float]:
    return (min(effect.stroke / em, 1), min(effect.blur / em, 1)) if effect else (0, 0)


def cost_of_a_character(font: Font, em: float, layers: list[Layer]) -> float:
    """Return about how many square units its glyphs take, which is what a mod is charged."""
    side = max(em, 16) * font.extent
    if len(layers) == 1:
        return side**2
    effects = (_in_ems(layer.effect, em) for layer in layers)
    return sum((side + em * (2 * stroke + 3 * blur)) ** 2 for stroke, blur in effects)


def text_quads(placed: Placed, font: Font, em: float, layers: list[Layer], density: float) -> Quads:
    """Return what shows the text at `density` pixels per design unit."""
    if len(layers) == 1:
        return _layer_quads(placed, font, em, layers[0], density)
    made = [_layer_quads(placed, font, em, layer, density) for layer in layers]
    ids = np.concatenate([quads.ids for quads in made])
    corners = np.concatenate([quads.corners for quads in made])
    tints = np.array([layer.tint for layer in layers]).repeat(len(made[0].ids), axis=0)
    images = [image for quads in made for image in quads.images]
    return Quads(corners, _WHOLES[: len(ids)], ids, images, tints[:, None], True)


def _layer_quads(placed: Placed, font: Font, em: float, layer: Layer, density: float) -> Quads:
    stroke, blur = _in_ems(layer.effect, em)
    # All layers are on one grid, unless the text is so large that a pixel does not matter.
    pixels = min(max(em * density, 1), MAX_RASTER_SIZE / (font.extent + 2 * stroke + 3 * blur))
    effect = layer.effect and Effect(stroke * pixels, blur * pixels)
    glyphs = font.glyphs(placed.text, pixels, effect)
    images, packed_ids, packed_corners = zip(*glyphs, strict=True) if glyphs else ((), (), ())
    ids = np.frombuffer(b"".join(packed_ids), np.int64)
    points = np.frombuffer(b"".join(packed_corners), complex).reshape(-1, 4)
    points = points + np.rint(placed.pens * pixels)[:, None]
    if placed.rules:
        points = np.concatenate([points, _rule_points(placed, pixels, stroke * pixels)])
        ids = np.concatenate([ids, np.full(len(placed.rules), PLAIN_WHITE._id)])
    if layer.offset:
        points += np.rint(layer.offset * pixels / em)
    corners = points.view(float).reshape(-1, 4, 2)
    corners *= em / pixels
    return Quads(corners, _WHOLES[: len(ids)], ids, list(images), layer.tint, True)


def _rule_points(placed: Placed, pixels: float, stroke: float) -> NDArray[np.complex128]:
    boxes = np.rint(
        [(at.real * pixels, at.imag * pixels, width * pixels, 0) for at, width in placed.rules]
    )
    boxes[:, 3] = max(1, round(_RULE * pixels))
    boxes += round(stroke) * np.array([-1, -1, 2, 2])
    return rectangles(boxes).view(complex)[..., 0]


def clipped(quads: Quads, area: Size) -> Quads:
    """Cut off what lies outside a label's rectangle."""
    corners = np.clip(quads.corners, 0, area)
    low, size = quads.corners[:, :1], quads.corners[:, 3:] - quads.corners[:, :1]
    parts = np.clip((corners - low) / np.where(size > 0, size, 1), 0, 1)
    return quads._replace(corners=corners, parts=parts)
