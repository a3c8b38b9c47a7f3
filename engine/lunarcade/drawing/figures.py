"""Cut shapes into quads, any number of them in a fixed number of array passes.

A point is a complex number, and a quad is four of them. Shapes are written one after another as
pairs of doubles: (MARK, kind), then (colour, line width), then the pairs that the kind takes.
A colour is 0xRRGGBBAA. scripts/cc/shapes.lua writes the same.
"""

import math
from enum import IntEnum
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.complex128]
Indices = NDArray[np.intp]
Number = TypeVar("Number", bound=np.generic)

#: Starts a shape, so no point may have it.
MARK = math.inf
#: A concave polygon is cut at the height of every corner, so its cost grows with their square.
MAX_CONCAVE_CORNERS = 1000
#: A polygon of so many corners cannot cross itself too often, so cutting it cannot fail.
SAFE_CORNERS = math.isqrt(4 * MAX_CONCAVE_CORNERS)
_MITRE_LIMIT = 4
_HEAD = 2  # the pairs before a shape's own
_PAIRS_AT_ONCE = 1 << 18  # of edges that may cross
_SHIFTS = np.array([24, 16, 8, 0])


class Kind(IntEnum):
    """An arc is four pairs: centre, radii, the unit vector to its start, and (radians, steps).

    With 0 steps it has enough to look round.
    """

    BOX = 0  # two opposite corners
    QUADS = 1  # four corners each
    POLYGON = 2  # corners. Where it crosses itself, every other part is inside
    LINE = 3  # points
    LOOP = 4  # points
    DISC = 5  # arcs around something convex
    RING = 6  # arcs


class Pieces(NamedTuple):
    """Points or quads, each with the number of its shape. Those never decrease."""

    points: Points
    shapes: Indices


class Cuttings(NamedTuple):
    corners: Points  # four to a row
    tints: NDArray[np.float32]  # a row of one RGBA for each quad
    sources: Indices  # for each quad, at which pair its shape starts


def cut(shapes: bytes | bytearray) -> Cuttings:
    """Return the quads of one shape or more, in order."""
    pairs = np.frombuffer(shapes, complex)
    starts = (pairs.real == MARK).nonzero()[0]
    kinds, looks = pairs.imag[starts].astype(np.intp), pairs[starts + 1]
    sizes = np.concatenate([starts[1:], [len(pairs)]]) - starts - _HEAD
    parts = []
    with np.errstate(all="ignore"):
        for kind in np.bincount(kinds).nonzero()[0].tolist():
            chosen = (kinds == kind).nonzero()[0]
            which, within = _spread(sizes[chosen])
            owners = chosen[which]
            given = Pieces(pairs[starts[owners] + within + _HEAD], owners)
            parts += _cut_alike(kind, given, looks.imag)
    corners, owners = parts[0]
    if len(parts) > 1:
        corners, owners = map(np.concatenate, zip(*parts, strict=True))
        order = owners.argsort(kind="stable")
        corners, owners = corners.take(order, 0), owners[order]
    whole = looks.real.astype(np.int64)
    colors = (whole[:, None] >> _SHIFTS & 255).astype(float)
    colors[:, 3] += looks.real - whole  # an alpha need not be whole
    tints = (colors / 255).astype(np.float32).take(owners, 0)
    return Cuttings(corners, tints[:, None], starts[owners])


def _cut_alike(kind: int, given: Pieces, widths: NDArray[np.float64]) -> list[Pieces]:
    if kind == Kind.BOX:
        numbers = given.points.view(float).reshape(-1, 4)
        corners = numbers.take([0, 1, 2, 1, 0, 3, 2, 3], 1).view(complex)
        return [Pieces(corners, given.shapes[::2])]
    if kind == Kind.QUADS:
        return [Pieces(given.points.reshape(-1, 4), given.shapes[::4])]
    if kind == Kind.POLYGON:
        return _fill(given)
    if kind == Kind.DISC:
        return [_fans(along_arcs(given))]
    return [_stroke(along_arcs(given) if kind == Kind.RING else given, widths, kind != Kind.LINE)]


def along_arcs(arcs: Pieces) -> Pieces:
    """Return the points on arcs. Both ends count, but once only for a full turn."""
    centres, radii, headings, sweeps = arcs.points.reshape(-1, 4).T
    turns = sweeps.real
    enough = np.ceil(6 * np.sqrt(abs(radii.real)) * turns / math.pi)
    steps = np.where(sweeps.imag > 0, sweeps.imag, np.fmin(np.fmax(enough, 4), 256))
    counts = steps.astype(np.intp) + (turns != math.tau)
    # Most arcs are alike, and sines are what takes the time.
    forms, form_of = np.unique(turns + 1j * steps, return_inverse=True)
    lengths = forms.imag.astype(np.intp) + 1
    form, step = _spread(lengths)
    units = np.exp(1j * (forms.real[form] * (step / forms.imag[form])))
    arc, step = _spread(counts)
    points = units[(lengths.cumsum() - lengths)[form_of].repeat(counts) + step]
    points *= headings.repeat(counts)
    points.view(float)[:] *= radii.repeat(counts).view(float)
    points += centres.repeat(counts)
    return Pieces(points, arcs.shapes[::4][arc])


def _stroke(path: Pieces, widths: NDArray[np.float64], closed: bool) -> Pieces:
    """Return lines of some width through the points, with mitred corners."""
    (points, shapes), firsts, lasts = _distinct(path, closed)
    nexts = _following(points, firsts, lasts)
    after = nexts - points
    after.view(float)[:] /= abs(after).repeat(2)
    before = _preceding(after, firsts, lasts)
    if not closed:
        before[firsts], after[lasts] = after[firsts], before[lasts]
    out = back = (before + after) * 0.5
    reach = out.real**2 + out.imag**2
    out *= 1 / reach
    if (sharp := reach < _MITRE_LIMIT**-2).any():  # too sharp for a mitre, so cut off square
        out, back = np.where(sharp, after, out), np.where(sharp, before, back)
    across = widths[shapes] * 0.5j
    out, back = out * across, _following(back, firsts, lasts) * across
    corners = np.empty((len(points), 4), complex)
    corners[:, 0], corners[:, 1] = points - out, nexts - back
    corners[:, 2], corners[:, 3] = points + out, nexts + back
    if closed:
        return Pieces(corners, shapes)
    leads_on = np.ones(len(points), bool)
    leads_on[lasts] = False
    return Pieces(corners.compress(leads_on, 0), shapes[leads_on])


def _fill(outlines: Pieces) -> list[Pieces]:
    outlines, firsts, lasts = _distinct(outlines, closed=True)
    points, shapes = outlines
    ways = _following(points, firsts, lasts) - points
    turns = abs(np.angle(ways * _preceding(ways, firsts, lasts).conj()))
    convex = (np.bincount(shapes, turns) < math.tau + 1e-6)[shapes]
    if convex.all():
        return [_fans(outlines)]
    parts = [_fans(Pieces(points[convex], shapes[convex]))]
    points, shapes = points[~convex], shapes[~convex]
    firsts, lasts = _ends(shapes)
    counts = lasts - firsts + 1
    if (most := counts.max()) > MAX_CONCAVE_CORNERS:
        raise ValueError(
            f"a concave polygon has {MAX_CONCAVE_CORNERS:,} corners at most, got {most:,}"
        )
    edges = [*firsts[_ends((counts**2).cumsum() // _PAIRS_AT_ONCE)[0]], len(points)]
    for some in map(slice, edges, edges[1:]):
        parts.append(_trapezoids(Pieces(points[some], shapes[some])))
    return parts


def _fans(outlines: Pieces) -> Pieces:
    """Fill convex outlines, with two triangles to a quad."""
    firsts, lasts = _ends(outlines.shapes)
    fan, step = _spread((lasts - firsts) >> 1)
    corners = np.empty((len(fan), 4), np.intp)
    corners[:, 1] = hubs = firsts[fan]
    corners[:, 0] = second = hubs + 2 * step + 1
    corners[:, 2], corners[:, 3] = second + 1, np.minimum(second + 2, lasts[fan])
    return Pieces(outlines.points.take(corners), outlines.shapes[hubs])


def _trapezoids(outlines: Pieces) -> Pieces:
    starts, shapes = outlines
    firsts, lasts = _ends(shapes)
    ends = _following(starts, firsts, lasts)
    ways = ends - starts
    # A level is a shape and a height in one number, which sorts by the shape first.
    corners = _complex(shapes, starts.imag)
    crossings = _crossings(starts, ways, lasts.repeat(lasts - firsts + 1), shapes)
    levels = np.sort(np.concatenate([corners, crossings]))
    levels = levels[np.concatenate([[True], levels[1:] != levels[:-1]])]
    if np.bincount(levels.real.astype(np.intp)).max() > 2 * MAX_CONCAVE_CORNERS:
        raise ValueError("the polygon crosses itself too often to be filled")
    from_level = levels.searchsorted(corners)
    to_level = _following(from_level, firsts, lasts)
    edge, step = _spread(abs(to_level - from_level))
    band, start = np.minimum(from_level, to_level)[edge] + step, starts[edge]
    slopes = (ways.real / ways.imag)[edge]
    below, above = (
        _complex(start.real + (y - start.imag) * slopes, y)
        for y in (levels.imag[band], levels.imag[band + 1])
    )
    order = _complex(band, below.real + above.real).argsort(kind="stable")
    left, right = order[::2], order[1::2]
    quads = np.stack([below[left], below[right], above[left], above[right]], axis=1)
    return Pieces(quads, shapes[edge[left]])


def _crossings(starts: Points, ways: Points, lasts: Indices, shapes: Indices) -> Points:
    """Return the levels at which two edges of one shape cross."""
    first, step = _spread(np.maximum(lasts - np.arange(len(starts)) - 1, 0))
    second = first + step + 2
    one, other, apart = ways[first], ways[second], (starts[second] - starts[first]).conj()
    slant = (one.conj() * other).imag
    along, along_other = (apart * other).imag / slant, (apart * one).imag / slant
    met = ((abs(along - 0.5) < 0.5 - 1e-9) & (abs(along_other - 0.5) < 0.5 - 1e-9)).nonzero()[0]
    return _complex(shapes[first[met]], starts.imag[first[met]] + one.imag[met] * along[met])


def _distinct(path: Pieces, closed: bool) -> tuple[Pieces, Indices, Indices]:
    """Drop each point that repeats the one before. Return the rest, and their `_ends`."""
    firsts, lasts = _ends(path.shapes)
    keep = path.points != _preceding(path.points, firsts, lasts)
    if not closed:
        keep[firsts] = True
    if keep.all():
        return path, firsts, lasts
    path = Pieces(path.points[keep], path.shapes[keep])
    return path, *_ends(path.shapes)


def _ends(shapes: Indices) -> tuple[Indices, Indices]:
    """Return where each run of equal numbers starts, and where its last one is."""
    breaks = np.ones(len(shapes) + 1, bool)
    np.not_equal(shapes[1:], shapes[:-1], out=breaks[1:-1])
    places = breaks.nonzero()[0]
    return places[:-1], places[1:] - 1


def _following(values: NDArray[Number], firsts: Indices, lasts: Indices) -> NDArray[Number]:
    moved = np.empty_like(values)
    moved[:-1], moved[lasts] = values[1:], values[firsts]
    return moved


def _preceding(values: Points, firsts: Indices, lasts: Indices) -> Points:
    moved = np.empty_like(values)
    moved[1:], moved[firsts] = values[:-1], values[lasts]
    return moved


def _spread(counts: Indices) -> tuple[Indices, Indices]:
    """For groups of so many, return each member's group and its place in that."""
    groups = np.arange(len(counts)).repeat(counts)
    return groups, np.arange(len(groups)) - (counts.cumsum() - counts).repeat(counts)


def _complex(real: ArrayLike, imag: NDArray[np.float64]) -> Points:
    numbers = np.empty(len(imag), complex)
    numbers.real, numbers.imag = real, imag
    return numbers
