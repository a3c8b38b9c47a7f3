"""An emitter of particles."""

import dataclasses
from enum import IntEnum
from typing import Any

import numpy as np

from lunarcade.assets.images import Image
from lunarcade.assets.library import AssetName
from lunarcade.assets.particles import ParticleSettings, load_particles, soft_dot
from lunarcade.core import table
from lunarcade.core.accounts import charge
from lunarcade.core.attachments import LateRank
from lunarcade.core.blending import Blend
from lunarcade.core.errors import suggestion
from lunarcade.core.geometry import Affine, Pair, clamp
from lunarcade.drawing.drawn import WHOLE, Drawn, Quads, load_image
from lunarcade.nodes.swarm import Swarm

_FIELDS = [field.name for field in dataclasses.fields(ParticleSettings)]


class ParticleSpace(IntEnum):
    """What particles move with once they are out. Numbered as in cocos2d-x."""

    WORLD = 0  # the camera's world, or else the scene
    PARENT = 1
    EMITTER = 2


class ParticleSystem(Drawn):
    """Emits from its position while it runs.

    `settings` is a `ParticleSettings` or the name of a .plist file, and any field of it can also
    be given by keyword. With `auto_remove` the node removes itself once all is over.
    """

    _late_rank = LateRank.EFFECTS
    _particle_y_sign = 1.0

    def __init__(
        self,
        settings: ParticleSettings | AssetName | None = None,
        *,
        image: Image | AssetName | None = None,
        blend: Blend | None = None,
        space: ParticleSpace = ParticleSpace.WORLD,
        auto_remove: bool = False,
        position: Pair | None = None,
        name: str | None = None,
        **changes: Any,
    ) -> None:
        super().__init__(name=name)
        self._particle_image = soft_dot()
        if settings is not None and not isinstance(settings, ParticleSettings):
            settings = self._load_particles(settings)
        for key in changes.keys() - _FIELDS:
            raise TypeError(f"particles have no setting '{key}'{suggestion(key, _FIELDS)}")
        self.settings = dataclasses.replace(settings or ParticleSettings(), **changes)
        self.space, self.auto_remove = ParticleSpace(space), auto_remove
        if image is not None:
            self.image = image
        if blend is not None:
            self.blend = blend
        if position is not None:
            self.position = position
        self._swarm, self._particle_room, self._particle_receipt = Swarm(), 0, None
        self._make_room()
        ParticleSystem.restart(self)  # a game's subclass may use the name as its own

    @property
    def settings(self) -> ParticleSettings:
        """This emitter's own copy. A change holds for the particles that come out after it."""
        return self._particle_settings

    @settings.setter
    def settings(self, settings: ParticleSettings) -> None:
        if not isinstance(settings, ParticleSettings):
            raise TypeError(f"an emitter's `settings` are a ParticleSettings, got {settings!r}")
        self._particle_settings = settings

    @property
    def image(self) -> Image:
        """What each particle shows. Assign an image or an asset's name."""
        return self._particle_image

    @image.setter
    def image(self, image: Image | AssetName) -> None:
        self._particle_image = load_image(image)
        self._store_image_id(table.MANY_QUADS)

    @property
    def particle_count(self) -> int:
        """How many are alive."""
        return len(self._swarm.rows)

    @property
    def emitting(self) -> bool:
        """False once the duration is over, or after `stop`."""
        return self._is_emitting

    def stop(self) -> None:
        """Emit no more. The particles that are out live on."""
        self._is_emitting = False

    def start(self) -> None:
        """Emit again, for the whole duration."""
        self._is_emitting, self._emitted_for, self._particles_owed = True, 0.0, 0.0

    def restart(self) -> None:
        """Remove every particle, and start."""
        self._swarm.rows, self._burst_owed, self._emission_paused = self._swarm.rows[:0], 0, False
        self._store_image_id(table.MANY_QUADS)
        ParticleSystem.start(self)

    def burst(self, count: int | None = None) -> None:
        """Emit so many in this frame, or else as many as there is room for."""
        self._burst_owed += max(0, int(self.settings.count if count is None else count))

    def _load_particles(self, name: AssetName) -> ParticleSettings:
        file, self._particle_image = load_particles(name)
        self.position, self._particle_y_sign = file.position, file.y_sign
        self._blend_by(*file.blend)
        return file.settings

    def _make_room(self) -> int:
        if (count := int(self.settings.count)) > self._particle_room:
            self._particle_receipt = None
            self._particle_receipt, self._particle_room = charge("quads", count), count  # type: ignore[assignment]
        return count - self.particle_count

    def _rate(self) -> float:
        how = self.settings
        if how.rate is not None:
            return how.rate
        return how.count / how.life if how.life > 0 else np.inf

    def _to_space(self) -> Affine:
        """Return the transform from this node to the space in which its particles stay."""
        transform = Affine()
        for node in self._lineage() if self.space is not ParticleSpace.EMITTER else ():
            if node._is_world_space or (node is self.parent and self.space is ParticleSpace.PARENT):
                break
            transform = transform.then(node._affine_to_parent())
        return transform

    def _take_late_step(self, dt: float) -> None:
        how, had_any, room = self.settings, self.particle_count > 0, self._make_room()
        if self._is_emitting and dt > 0 and not self._emission_paused:
            left = dt if how.duration < 0 else min(dt, how.duration - self._emitted_for)
            # An emitter whose duration is 0 still has its one frame.
            seconds = dt if how.duration == 0 else max(left, 0)
            rate = np.inf if how.duration == 0 and how.rate is None else self._rate()
            self._particles_owed += clamp(rate * seconds, 0, how.count)
            self._emitted_for += dt
            self._is_emitting = not 0 <= how.duration <= self._emitted_for
        due, self._particles_owed = divmod(self._particles_owed + 1e-9, 1)
        count, self._burst_owed = min(int(due) + self._burst_owed, room), 0
        with np.errstate(all="ignore"):
            if count > 0:
                services = self.director._services
                if np.random.Generator not in services:  # the same in every run of a game
                    services[np.random.Generator] = np.random.default_rng(0)
                home = complex(*self._to_space()[4:])
                self._swarm.emit(count, how, home, services[np.random.Generator])
            if had_any or count > 0:
                self._swarm.advance(dt, how, self._particle_y_sign)
                self._store_image_id(table.MANY_QUADS)
        if self.auto_remove and not (self._is_emitting or self.particle_count):
            self.remove_from_parent()

    def _drawn_quads(self, density: float) -> Quads:
        a, b, c, d, x, y = self._to_space().inverse()
        homes = self._swarm.rows["home"]
        homes = homes.real * complex(a, b) + homes.imag * complex(c, d) + complex(x, y)
        corners, image = self._swarm.corners(homes), self._particle_image
        ids = np.full(len(corners), image._id, np.int64)
        parts = np.broadcast_to(WHOLE, corners.shape)
        return Quads(corners, parts, ids, [image], self._swarm.colors())
