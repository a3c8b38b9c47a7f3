"""Move the particles of all emitters together, in a fixed number of array passes.

A cloud's particles are the columns of its array, and the lines are named below.
"""

import math
import struct
from collections.abc import Sequence
from itertools import accumulate
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from lunarcade.assets.particles import ParticleSettings
from lunarcade.core.geometry import Affine, Pair

Floats = NDArray[np.float64]

_AGE, _LIFE, _ANGLE, _ORBIT, _RADIAL, _TANGENTIAL = range(6)
_HOME, _PLACE, _VELOCITY = slice(6, 8), slice(8, 10), slice(10, 12)
# What goes from start to end: size, spin, radius, and the four channels of a colour.
_START, _CHANGE = slice(12, 19), slice(19, 26)
_SIZE, _SPIN, _RADIUS, _COLOR = 0, 1, 2, slice(3, 7)
_NONE: Floats = np.empty((_CHANGE.stop, 0))

#: The settings that vary, in the order in which each takes its random numbers. A recording
#: depends on that order, since the particles' lives decide when an emitter removes itself.
_WIDTHS = {
    "life": 1, "source": 2, "angle": 1, "start_size": 1, "end_size": 1, "start_spin": 1,
    "end_spin": 1, "colors": 8, "start_radius": 1, "end_radius": 1, "orbit_speed": 1, "speed": 1,
    "radial_acceleration": 1, "tangential_acceleration": 1,
}  # fmt: skip
_VARYING = sum(_WIDTHS.values())
_AT = dict(zip(_WIDTHS, accumulate(_WIDTHS.values(), initial=0), strict=False))
_FIRSTS = np.repeat(list(_AT.values()), list(_WIDTHS.values()))
_STRIDES = np.repeat(list(_WIDTHS.values()), list(_WIDTHS.values()))[:, None]
_WITHIN = (np.arange(_VARYING) - _FIRSTS)[:, None]
_COLORS = slice(_AT["colors"], _AT["start_radius"])
_ORBITING, _FLYING = slice(_AT["start_radius"], _AT["speed"]), slice(_AT["speed"], _VARYING)
_STARTS, _ENDS = (
    [*(_AT[end + name] for name in ("size", "spin", "radius")), *range(color, color + 4)]
    for end, color in (("start_", _COLORS.start), ("end_", _COLORS.start + 4))
)
_LOWEST = np.array([[0], [-math.inf], *[[0]] * 5])
_HIGHEST = np.array([*[[math.inf]] * 3, *[[1]] * 4])

_BEFORE, _AFTER = list(_WIDTHS)[2:7], list(_WIDTHS)[8:]
_before_colors, _after_colors, _variances_before, _variances_after = (
    attrgetter(*(name + ending for name in names))
    for ending in ("", "_variance")
    for names in (_BEFORE, _AFTER)
)
_pack_birth = struct.Struct(f"{2 * _VARYING + 5}d").pack
_pack_step, _pack_affine = struct.Struct("5d").pack, struct.Struct("6d").pack


def with_alpha(color: Pair, alpha: float) -> Pair:
    """Return four channels. They are not clamped, since a variance is yet to be added."""
    return color if len(color) == 4 else (*color, alpha)


class Cloud:
    """One emitter's particles, oldest first."""

    __slots__ = ("count", "particles")

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.particles, self.count = _NONE, 0

    def rest(self) -> None:
        """Let go of the array that is shared with other clouds."""
        self.particles = self.particles.copy()


class Swarm:
    """Collects what a game's emitters want in a frame, until `advance`."""

    def __init__(self) -> None:
        self._random = np.random.default_rng(0)  # the same in every run of a game
        self.clouds: list[Cloud] = []
        #: For the emitters to keep transforms in, while nothing moves.
        self.known_spaces: dict[int, Affine] = {}
        self._steps: list[bytes] = []
        self._newcomers: list[int] = []
        self._births: list[bytes] = []

    def add(
        self, cloud: Cloud, dt: float, how: ParticleSettings, y_sign: float, count: int, home: Pair
    ) -> None:
        """Have a cloud gain `count` particles at `home`, in the space where they stay, and move."""
        step = _pack_step(dt, y_sign, bool(how.orbits), *how.gravity)
        if count:
            self._births.append(_pack_birth(
                how.life, *how.source, *_before_colors(how),
                *with_alpha(how.start_color, 255), *with_alpha(how.end_color, 0),
                *_after_colors(how),
                how.life_variance, *how.source_variance, *_variances_before(how),
                *with_alpha(how.start_color_variance, 0), *with_alpha(how.end_color_variance, 0),
                *_variances_after(how),
                *home, bool(how.orbits), bool(how.faces_motion), count,
            ))  # fmt: skip
        self.clouds.append(cloud)
        self._steps.append(step)
        self._newcomers.append(count)

    def advance(self) -> None:
        clouds, steps, newcomers, births = self.clouds, self._steps, self._newcomers, self._births
        self.clouds, self._steps, self._newcomers, self._births = [], [], [], []
        self.known_spaces.clear()
        with np.errstate(all="ignore"):
            born = _born(_lines(births), self._random) if births else _NONE
            parts, counts, taken = [], [], 0
            for cloud, count in zip(clouds, newcomers, strict=True):
                parts.append(cloud.particles)
                counts.append(cloud.count + count)
                if count:
                    parts.append(born[:, taken : (taken := taken + count)])
            particles = np.concatenate(parts, axis=1) if len(parts) > 1 else parts[0]
            how, ends = _lines(steps), np.cumsum(counts)
            particles[_AGE] += how[0].repeat(counts)
            alive = (particles[_AGE] < particles[_LIFE]).nonzero()[0]
            if len(alive) < particles.shape[1]:
                particles, ends = particles.take(alive, 1), alive.searchsorted(ends)
            starts = np.concatenate([[0], ends[:-1]])
            _move(particles, how.repeat(ends - starts, 1) if len(clouds) > 1 else how)
        for cloud, start, end in zip(clouds, starts.tolist(), ends.tolist(), strict=True):
            cloud.particles = particles[:, start:end] if end > start else _NONE
            cloud.count = end - start


def _lines(records: list[bytes]) -> Floats:
    """Return a line for each of the numbers that all records have."""
    return np.frombuffer(b"".join(records)).reshape(len(records), -1).T


def _born(births: Floats, random: np.random.Generator) -> Floats:
    counts, orbits = births[-1].astype(np.intp), births[-3] != 0
    # Each emitter takes one run of random numbers, and each setting that it uses a run of those.
    used = np.ones((_VARYING, len(counts)), bool)
    used[_ORBITING], used[_FLYING] = orbits, ~orbits
    for end in _AT["end_size"], _AT["end_radius"]:
        used[end] &= ~(births[end] < 0)
    taken = (used * counts).T.cumsum().reshape(len(counts), -1).T
    firsts = (taken - used * counts)[_FIRSTS] + _WITHIN - _STRIDES * (counts.cumsum() - counts)
    places = firsts.repeat(counts, 1) + _STRIDES * np.arange(counts.sum())
    chances = random.uniform(-1, 1, taken[-1, -1]).take(places, mode="clip")
    drawn = np.where(used, births[_VARYING : 2 * _VARYING], 0).repeat(counts, 1) * chances
    drawn += np.where(used, births[:_VARYING], 0).repeat(counts, 1)
    drawn[_COLORS] /= 255

    new = np.empty((len(_NONE), drawn.shape[1]))
    new[_AGE], new[_LIFE] = 0, np.maximum(drawn[_AT["life"]], 0)
    new[_ANGLE] = angles = np.radians(drawn[_AT["angle"]])
    new[_ORBIT] = np.radians(drawn[_AT["orbit_speed"]])
    speeds, new[_RADIAL], new[_TANGENTIAL] = drawn[_FLYING]
    new[_HOME], new[_PLACE] = births[-5:-3].repeat(counts, 1), drawn[_AT["source"] : _AT["angle"]]
    across, up = new[_VELOCITY] = speeds * np.cos(angles), speeds * np.sin(angles)
    starts, ends = (np.minimum(np.maximum(drawn[at], _LOWEST), _HIGHEST) for at in (_STARTS, _ENDS))
    new[_START], new[_CHANGE] = starts, (ends - starts) * used[_ENDS].repeat(counts, 1)
    if (faces := (births[-2] != 0) & ~orbits).any():
        heading = -np.degrees(np.arctan2(up, across))
        np.copyto(new[_START][_SPIN], heading, where=faces.repeat(counts))
    return new


def _move(particles: Floats, how: Floats) -> None:
    dt, y_sign, orbits, gravity = how[0], how[1], how[2] != 0, how[3:]
    place, velocity = particles[_PLACE], particles[_VELOCITY]
    flying = dt * ~orbits
    if particles[_RADIAL : _TANGENTIAL + 1].any():
        distance = np.sqrt(place[0] ** 2 + place[1] ** 2)
        x, y = place / np.where(distance > 0, distance, 1)
        radial, tangential = particles[_RADIAL], particles[_TANGENTIAL]
        gravity = gravity + np.array([radial * x - tangential * y, radial * y + tangential * x])
    velocity += gravity * flying
    place += velocity * (flying * y_sign)
    if orbits.any():
        angles = particles[_ANGLE]
        angles += particles[_ORBIT] * (dt - flying)
        radii = particles[_START][_RADIUS] + particles[_CHANGE][_RADIUS] * _progress(particles)
        np.copyto(place[0], -radii * np.cos(angles), where=orbits)
        np.copyto(place[1], -radii * np.sin(angles) * y_sign, where=orbits)


def _progress(particles: Floats) -> Floats:
    return np.asarray(particles[_AGE] / particles[_LIFE])


def looks(clouds: Sequence[Cloud], spaces: Sequence[Affine]) -> tuple[Floats, NDArray[np.float32]]:
    """Return each particle's corners and colour, given the way from each emitter to its space."""
    parts = [cloud.particles for cloud in clouds]
    particles = np.concatenate(parts, axis=1) if len(parts) > 1 else parts[0]
    count = particles.shape[1]
    with np.errstate(all="ignore"):
        ways = _lines([_pack_affine(*space) for space in spaces])
        ways = np.concatenate([ways[:4] / (ways[0] * ways[3] - ways[1] * ways[2]), ways[4:]])
        if len(parts) > 1:
            ways = ways.repeat([cloud.count for cloud in clouds], 1)
        (a, b, c, d), (x, y) = ways[:4], particles[_HOME] - ways[4:]
        across, up = particles[_PLACE]
        x, y = across + d * x - c * y, up + a * y - b * x
        now = particles[_START] + particles[_CHANGE] * _progress(particles)
        # From the middle to the top right corner. Single precision is several times as fast.
        far = near = now[_SIZE] / 2
        if now[_SPIN].any():
            spins = np.radians(np.fmod(now[_SPIN], 360)).astype(np.float32)
            cosines, sines = far * np.cos(spins), far * np.sin(spins)
            far, near = cosines + sines, cosines - sines
        corners = np.empty((count, 4, 2))
        corners.reshape(count, 8).T[:] = (
            x - far, y - near, x + near, y - far, x - near, y + far, x + far, y + near,
        )  # fmt: skip
    return corners, np.ascontiguousarray(now[_COLOR].T, np.float32)[:, None]
