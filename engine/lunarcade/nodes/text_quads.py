"""Turn placed lines into quads: one per character in each layer, on whole pixels."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lunarcade.assets.fonts import GLYPH_RECORD, MAX_RASTER_SIZE, Effect, Font
from lunarcade.assets.images import PLAIN_WHITE, Image
from lunarcade.core.geometry import Size
from lunarcade.drawing.drawn import WHOLE, Quads, rectangles
from lunarcade.nodes.text_style import Glow, Outline, Shadow

#: The bottom of each rule above the baseline, and their thickness, in ems.
UNDERLINE, STRIKETHROUGH, _RULE = -0.15, 0.25, 0.06

NOTHING = Quads(np.empty((0, 4, 2)), np.empty((0, 4, 2)), np.empty(0, np.int64), [])


class Coat(NamedTuple):
    """One pass over the text. Lengths are in design units."""

    effect: Effect | None = None
    offset: complex = 0


class Look(NamedTuple):
    """What shapes a text's quads. Texts that share it are placed in one go."""

    font: Font
    em: float
    layers: tuple[Coat, ...]  # back to front


#: Characters, how far along the baseline each is, and where that starts as x + yj. All in ems.
Row = tuple[str, Sequence[float], complex]
Tint = tuple[float, ...]


class Placed(NamedTuple):
    rows: Sequence[Row]
    tints: Sequence[Tint]  # one for each layer
    rules: Sequence[tuple[complex, float]] = ()  # the bottom left and the width of each


def layers_of(
    color: Sequence[float], outline: Outline | None, shadow: Shadow | None, glow: Glow | None
) -> tuple[tuple[Coat, ...], list[Tint]]:
    """Return the passes and the colour of each."""
    passes, width = [], outline.width if outline else 0
    if shadow:
        passes.append((Coat(Effect(width, shadow.blur), complex(*shadow.offset)), shadow.color))
    if glow:
        passes.append((Coat(Effect(width + glow.radius / 3, glow.radius)), glow.color))
    if outline and width:
        passes.append((Coat(Effect(width)), outline.color))
    layers, colors = zip(*passes, (Coat(), color), strict=True)
    return layers, [tuple(channel / 255 for channel in each) for each in colors]


def _in_ems(effect: Effect | None, em: float) -> tuple[float, float]:
    return (min(effect.stroke / em, 1), min(effect.blur / em, 1)) if effect else (0, 0)


def cost_of_a_character(font: Font, em: float, layers: Sequence[Coat]) -> float:
    """Return about how many square units its glyphs take, which is what a mod is charged."""
    side = max(em, 16) * font.extent
    effects = (_in_ems(layer.effect, em) for layer in layers)
    return sum((side + em * (2 * stroke + 3 * blur)) ** 2 for stroke, blur in effects)


def text_quads(texts: Sequence[Placed], look: Look, density: float) -> list[Quads]:
    """Return what shows each text at `density` pixels per design unit."""
    strings, distances, origins = zip(*[row for text in texts for row in text.rows], strict=True)
    characters = "".join(strings)
    places = np.array(origins).repeat([*map(len, strings)])
    places += np.fromiter(chain(*distances), float, len(characters))
    if " " in characters:
        places = places[np.frombuffer(characters.encode("utf-32-le"), "<u4") != ord(" ")]
        characters = characters.replace(" ", "")
    inked = [0, *accumulate([len(string) - string.count(" ") for string in strings])]
    ends = [inked[rows] for rows in accumulate([len(text.rows) for text in texts])]
    places += 1e-7 + 1e-7j  # pens that are all halfway between two pixels must round the same way
    different = "".join(dict.fromkeys(characters))

    made = []
    for layer in look.layers:
        raster = _raster(look.em, look.font.extent, layer, density)
        glyphs = look.font.glyphs(different, raster.pixels, raster.effect)
        record_of = {c: glyph.record for c, glyph in zip(different, glyphs, strict=True)}
        records = np.frombuffer(b"".join(map(record_of.__getitem__, characters)), GLYPH_RECORD)
        points = np.rint(places * raster.pixels).repeat(4).reshape(-1, 4)
        points += records["corners"]
        made.append((raster, raster.to_units(points), records["id"], [g.image for g in glyphs]))

    results = []
    for text, start, end in zip(texts, [0, *ends], ends, strict=False):
        if len(made) == 1 and not text.rules:
            # Copies, or a text that stays would keep the arrays of all the others alive.
            _, corners, ids, images = made[0]
            corners, ids = corners[start:end].copy(), ids[start:end].copy()
            results.append(Quads(corners, _wholes(end - start), ids, images, text.tints[0], True))
        else:
            results.append(_layered(text, made, slice(start, end)))
    return results


class _Raster:
    """The pixels on which one layer is drawn."""

    def __init__(self, em: float, extent: float, layer: Coat, density: float) -> None:
        stroke, blur = _in_ems(layer.effect, em)
        # All layers are on one grid, unless the text is so large that a pixel does not matter.
        most = MAX_RASTER_SIZE / (extent + 2 * stroke + 3 * blur)
        pixels = self.pixels = min(max(em * density, 1), most)  # to the em
        self.effect = layer.effect and Effect(stroke * pixels, blur * pixels)
        self._unit = em / pixels
        self._offset = np.rint(layer.offset / self._unit)

    def to_units(self, points: NDArray[np.complex128]) -> NDArray[np.float64]:
        corners: NDArray[np.float64] = (points + self._offset).view(float).reshape(-1, 4, 2)
        return corners * self._unit

    def rules(self, rules: Sequence[tuple[complex, float]]) -> NDArray[np.float64]:
        boxes = np.rint(
            np.array([(at.real, at.imag, width, _RULE) for at, width in rules]) * self.pixels
        )
        boxes[:, 3] = boxes[:, 3].clip(min=1)
        if self.effect:
            boxes += round(self.effect.stroke) * np.array([-1, -1, 2, 2])
        return self.to_units(rectangles(boxes).view(complex)[..., 0])


_raster = lru_cache(maxsize=256)(_Raster)


def _layered(
    text: Placed,
    made: list[tuple[_Raster, NDArray[np.float64], NDArray[np.int64], list[Image]]],
    share: slice,
) -> Quads:
    corners, ids, images = [], [], []
    for raster, all_corners, all_ids, all_images in made:
        corners.append(all_corners[share])
        ids.append(all_ids[share])
        images += all_images
        if text.rules:
            corners.append(raster.rules(text.rules))
            ids.append(np.full(len(text.rules), PLAIN_WHITE._id))
    count = share.stop - share.start + len(text.rules)
    tints = np.array(text.tints).repeat(count, axis=0)[:, None]
    return Quads(
        np.concatenate(corners), _wholes(len(tints)), np.concatenate(ids), images, tints, True
    )


@lru_cache(maxsize=256)
def _wholes(count: int) -> NDArray[np.float64]:
    """Return the parts of so many whole images. Short ones are kept solid, which joins faster."""
    parts = np.broadcast_to(WHOLE, (count, 4, 2))
    return parts.copy() if count < 256 else parts


def clipped(quads: Quads, area: Size) -> Quads:
    """Cut off what lies outside a label's rectangle."""
    corners = np.clip(quads.corners, 0, area)
    low, size = quads.corners[:, :1], quads.corners[:, 3:] - quads.corners[:, :1]
    parts = np.clip((corners - low) / np.where(size > 0, size, 1), 0, 1)
    return quads._replace(corners=corners, parts=parts)
