"""Particles as the rows of one array. Points and velocities are complex numbers."""

import numpy as np
from numpy.typing import NDArray

from lunarcade.assets.particles import ParticleSettings
from lunarcade.core.geometry import Pair

_PARTICLE = np.dtype([
    ("age", "f8"), ("life", "f8"), ("home", "c16"), ("place", "c16"), ("velocity", "c16"),
    ("pull", "c16"),  # away from the source, and around it
    ("size", "f8", 2), ("spin", "f8", 2), ("radius", "f8", 2), ("color", "f4", (2, 4)),
    ("angle", "f8"), ("orbit", "f8"),
])  # fmt: skip
_SQUARE = np.array([-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j]) / 2


def with_alpha(color: Pair, alpha: float) -> NDArray[np.float64]:
    """Return four fractions. They are not clamped, since a variance is yet to be added."""
    return np.array([channel / 255 for channel in (*color, alpha)[:4]])


class Swarm:
    def __init__(self) -> None:
        self.rows = np.zeros(0, _PARTICLE)

    def emit(
        self, count: int, how: ParticleSettings, home: complex, random: np.random.Generator
    ) -> None:
        """Add particles. `home` is where the emitter is, in the space in which they stay."""

        def varied(name: str) -> NDArray[np.float64]:
            spread = getattr(how, name + "_variance")
            return np.asarray(getattr(how, name) + spread * random.uniform(-1, 1, count))

        def both_ends(name: str) -> NDArray[np.float64]:
            start = varied("start_" + name).clip(0)
            end = start if getattr(how, "end_" + name) < 0 else varied("end_" + name).clip(0)
            return np.stack([start, end], axis=1)

        new = np.zeros(count, _PARTICLE)
        new["life"], new["home"] = varied("life").clip(0), home
        places = np.add(how.source, random.uniform(-1, 1, (count, 2)) * how.source_variance)
        new["place"], new["angle"] = places.view(complex)[:, 0], np.radians(varied("angle"))
        new["size"] = both_ends("size")
        new["spin"] = np.stack([varied("start_spin"), varied("end_spin")], axis=1)
        colors = [with_alpha(how.start_color, 255), with_alpha(how.end_color, 0)]
        spreads = [with_alpha(how.start_color_variance, 0), with_alpha(how.end_color_variance, 0)]
        new["color"] = (colors + spreads * random.uniform(-1, 1, (count, 2, 4))).clip(0, 1)
        if how.orbits:
            new["radius"], new["orbit"] = both_ends("radius"), np.radians(varied("orbit_speed"))
        else:
            new["velocity"] = varied("speed") * np.exp(1j * new["angle"])
            new["pull"] = varied("radial_acceleration") + 1j * varied("tangential_acceleration")
            if how.faces_motion:
                new["spin"] += -np.degrees(np.angle(new["velocity"]))[:, None] - new["spin"][:, :1]
        self.rows = np.concatenate([self.rows, new], dtype=_PARTICLE)

    def advance(self, dt: float, how: ParticleSettings, y_sign: float) -> None:
        self.rows["age"] += dt
        if not (alive := self.rows["age"] < self.rows["life"]).all():
            self.rows = self.rows[alive]
        rows = self.rows
        if how.orbits:
            rows["angle"] += rows["orbit"] * dt
            place = -self._now("radius") * np.exp(1j * rows["angle"])
            rows["place"] = place.real + 1j * y_sign * place.imag
        else:
            distance = abs(rows["place"])
            outwards = rows["place"] / np.where(distance > 0, distance, 1)
            rows["velocity"] += (complex(*how.gravity) + rows["pull"] * outwards) * dt
            rows["place"] += rows["velocity"] * (dt * y_sign)

    def corners(self, homes: NDArray[np.complex128]) -> NDArray[np.float64]:
        """Return each particle's quad, given where its home now is in the emitter's space."""
        shape = self._now("size") * np.exp(-1j * np.radians(self._now("spin")))
        corners = (homes + self.rows["place"])[:, None] + shape[:, None] * _SQUARE
        return np.asarray(corners.view(float).reshape(-1, 4, 2))

    def colors(self) -> NDArray[np.float64]:
        return self._now("color")[:, None]

    def _now(self, column: str) -> NDArray[np.float64]:
        ends, life = self.rows[column], self.rows["life"]
        progress = self.rows["age"] / np.where(life > 0, life, 1)
        return np.asarray(ends[:, 0] + ((ends[:, 1] - ends[:, 0]).T * progress).T)
