"""An emitter of particles."""

import math
from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from lunarcade.assets.images import Image
from lunarcade.assets.library import AssetName
from lunarcade.assets.particles import ParticleSettings, changed, load_particles, soft_dot
from lunarcade.core import table
from lunarcade.core.accounts import charge
from lunarcade.core.attachments import LateRank
from lunarcade.core.blending import Blend
from lunarcade.core.geometry import Affine, Pair, clamp
from lunarcade.drawing.drawn import Drawn, load_image, whole_images
from lunarcade.nodes.swarm import Cloud, Swarm, looks

_SAME = Affine()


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
        self.settings = changed(settings, changes)
        self.space, self.auto_remove = ParticleSpace(space), auto_remove
        if image is not None:
            self.image = image
        if blend is not None:
            self.blend = blend
        if position is not None:
            self.position = position
        self._particle_cloud, self._particle_room, self._particle_receipt = Cloud(), 0, None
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
        return self._particle_cloud.count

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
        self._particle_cloud.clear()
        self._burst_owed, self._emission_paused = 0, False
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
        if (count := int(self._particle_settings.count)) > self._particle_room:
            self._particle_receipt = None
            self._particle_receipt, self._particle_room = charge("quads", count), count  # type: ignore[assignment]
        return count - self._particle_cloud.count

    def _rate(self) -> float:
        how = self.settings
        if how.rate is not None:
            return how.rate
        return how.count / how.life if how.life > 0 else math.inf

    def _to_space(self, known: dict[int, Affine]) -> Affine:
        """Return the transform to that space. `known` keeps it for parents, by row."""
        parent, space = self._tree_parent, self.space
        if space is ParticleSpace.EMITTER:
            return _SAME
        own = self._affine_to_parent()
        if space is ParticleSpace.PARENT or parent is None:
            return own
        if (outer := known.get(parent._table_row)) is None:
            outer = _SAME
            for node in parent._lineage():
                if node._is_world_space:
                    break
                outer = outer.then(node._affine_to_parent())
            known[parent._table_row] = outer
        return own if outer == _SAME else own.then(outer)

    def _go_off_stage(self) -> None:
        self._particle_cloud.rest()
        super()._go_off_stage()

    def _take_late_step(self, dt: float) -> None:
        director, cloud, how = self._stage_director, self._particle_cloud, self.settings
        assert director is not None
        room = self._make_room()
        if self._is_emitting and dt > 0 and not self._emission_paused:
            left = dt if how.duration < 0 else min(dt, how.duration - self._emitted_for)
            # An emitter whose duration is 0 still has its one frame.
            seconds = dt if how.duration == 0 else max(left, 0)
            rate = math.inf if how.duration == 0 and how.rate is None else self._rate()
            self._particles_owed += clamp(rate * seconds, 0, how.count)
            self._emitted_for += dt
            self._is_emitting = not 0 <= how.duration <= self._emitted_for
        due, self._particles_owed = divmod(self._particles_owed + 1e-9, 1)
        count, self._burst_owed = int(due) + self._burst_owed, 0
        if count > room:
            count = max(room, 0)
        if count or cloud.count:
            swarm = director._services.get(Swarm) or director._services.setdefault(Swarm, Swarm())
            home = self._to_space(swarm.known_spaces)[4:] if count else ()
            swarm.add(cloud, dt, how, self._particle_y_sign, count, home)
            if len(swarm.clouds) == 1:
                director._late_step.afterwards(swarm.advance)
            self._store_image_id(table.MANY_QUADS)
        if self.auto_remove and not self._is_emitting:
            director._late_step.afterwards(self._remove_if_over, self)

    def _remove_if_over(self) -> None:
        if not (self._particle_cloud.count or self._is_emitting):
            self.remove_from_parent()

    @classmethod
    def _prepare_quads(cls, nodes: Sequence["ParticleSystem"], density: float) -> None:
        known: dict[int, Affine] = {}
        clouds = [node._particle_cloud for node in nodes]
        corners, tints = looks(clouds, [node._to_space(known) for node in nodes])
        end = 0
        for node, cloud in zip(nodes, clouds, strict=True):
            own = slice(end, end := end + cloud.count)
            node._prepared_quads = whole_images(corners[own], node._particle_image, tints[own])
