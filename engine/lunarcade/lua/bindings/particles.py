"""cc.ParticleSystem and cc.ParticleSystemQuad."""

import math
from typing import Any

from lunarcade.assets.images import Image
from lunarcade.core.blending import Blend
from lunarcade.core.geometry import Rect, Vec2
from lunarcade.lua.bindings.frames import Texture, recipe_of
from lunarcade.lua.bindings.node import node_api
from lunarcade.lua.bindings.shapes import Color4F
from lunarcade.lua.bindings.sprite import declare_blending
from lunarcade.lua.declare import LuaClass, bound_to, constants, private_api, script
from lunarcade.lua.host import LuaHost
from lunarcade.nodes.particles import ParticleSpace, ParticleSystem
from lunarcade.nodes.swarm import with_alpha

system_api = LuaClass("cc.ParticleSystem", node_api, ParticleSystem)
LuaClass("cc.ParticleSystemQuad", system_api, ParticleSystem)
declare_blending(system_api)
script("cc.particles")

constants("cc", {"FREE": 0, "RELATIVE": 1, "GROUPED": 2}, "POSITION_TYPE_")
constants("cc", {
    "DURATION_INFINITY": -1, "START_SIZE_EQUAL_TO_END_SIZE": -1, "MODE_GRAVITY": 0,
    "START_RADIUS_EQUAL_TO_END_RADIUS": -1, "MODE_RADIUS": 1,
}, "PARTICLE_")  # fmt: skip

_NO_COLOR = 0, 0, 0, 0


@system_api.static("create", "createWithTotalParticles")
def create(host: LuaHost, source: int | str = 150) -> ParticleSystem:
    """Make an emitter from a .plist file, or one of so many particles with all else at 0."""
    if isinstance(source, str):
        emitter = ParticleSystem(source)
        emitter.settings.rate = emitter._rate()  # so it stays as it is when the life is changed
        return host.own(emitter)
    return host.own(ParticleSystem(
        count=source, rate=0, duration=0, life=0, angle=0, angle_variance=0, start_size=0,
        end_size=0, end_radius=0, speed=0, start_color=_NO_COLOR, end_color=_NO_COLOR,
    ))  # fmt: skip


def _declare_setting(name: str, field: str, kind: Any) -> None:
    def read(emitter: ParticleSystem) -> Any:
        value = getattr(emitter.settings, field)
        return Vec2(*value) if kind is Vec2 else value

    def write(emitter: ParticleSystem, value: Any) -> None:
        if not all(map(math.isfinite, value if kind is Vec2 else [value])):
            raise ValueError(f"{value!r} is not a finite number")
        setattr(emitter.settings, field, value)

    about = f"the particles' {field.replace('_', ' ')}."
    read.__doc__, write.__doc__ = f"Return {about}", f"Set {about}"
    read.__annotations__["return"] = write.__annotations__["value"] = kind
    system_api.method(f"get{name}")(read)
    system_api.method(f"set{name}")(write)


for _name, _field in {
    "Life": "life", "Angle": "angle", "StartSize": "start_size", "EndSize": "end_size",
    "StartSpin": "start_spin", "EndSpin": "end_spin", "Speed": "speed",
    "RadialAccel": "radial_acceleration", "TangentialAccel": "tangential_acceleration",
    "StartRadius": "start_radius", "EndRadius": "end_radius", "RotatePerSecond": "orbit_speed",
}.items():  # fmt: skip
    _declare_setting(_name, _field, float)
    _declare_setting(f"{_name}Var", f"{_field}_variance", float)
_declare_setting("Duration", "duration", float)
_declare_setting("Gravity", "gravity", Vec2)
_declare_setting("SourcePosition", "source", Vec2)
_declare_setting("PosVar", "source_variance", Vec2)
_declare_setting("RotationIsDir", "faces_motion", bool)


def _get_color(field: str, emitter: ParticleSystem) -> Color4F:
    red, green, blue, alpha = (c / 255 for c in with_alpha(getattr(emitter.settings, field), 255))
    return Color4F(r=red, g=green, b=blue, a=alpha)


def _set_color(field: str, emitter: ParticleSystem, color: Color4F) -> None:
    channels = color["r"], color["g"], color["b"], color.get("a", 1)
    setattr(emitter.settings, field, tuple(255 * channel for channel in channels))


for _name, _field in {
    "StartColor": "start_color", "StartColorVar": "start_color_variance",
    "EndColor": "end_color", "EndColorVar": "end_color_variance",
}.items():  # fmt: skip
    system_api.method(f"get{_name}")(bound_to(_get_color, _field, "Return it as a cc.c4f."))
    system_api.method(f"set{_name}")(bound_to(_set_color, _field, "Set it to a cc.c4f."))


@system_api.method("getEmissionRate")
def get_rate(emitter: ParticleSystem) -> float:
    """Return how many particles come out in a second."""
    return emitter._rate()


@system_api.method("setEmissionRate")
def set_rate(emitter: ParticleSystem, rate: float) -> None:
    """Set how many particles come out in a second."""
    emitter.settings.rate = rate


@system_api.method("setTotalParticles")
def set_total(emitter: ParticleSystem, count: int) -> None:
    """Set the most particles at once, and with it the rate, and start again."""
    before, emitter.settings.count = emitter.settings.count, count
    try:
        emitter._make_room()
    except ValueError:
        emitter.settings.count = before
        raise
    if emitter.settings.life > 0:
        emitter.settings.rate = count / emitter.settings.life
    emitter.restart()


@system_api.method("getEmitterMode")
def get_mode(emitter: ParticleSystem) -> int:
    """Return one of cc.PARTICLE_MODE_*."""
    return int(emitter.settings.orbits)


@system_api.method("setEmitterMode")
def set_mode(emitter: ParticleSystem, mode: int) -> None:
    """Choose one of cc.PARTICLE_MODE_*."""
    emitter.settings.orbits = mode == 1


@system_api.method("setTexture", "setTextureWithRect")
def set_texture(emitter: ParticleSystem, texture: Texture, rect: Rect | None = None) -> None:
    """Choose what each particle shows."""
    emitter.image = texture.image._crop_in_design(rect) if rect else texture.image


@system_api.method("setDisplayFrame")
def set_frame(emitter: ParticleSystem, frame: Image) -> None:
    """Choose what each particle shows."""
    emitter.image = frame


@private_api.function("particleFrame", mods=False)
def particle_frame(emitter: ParticleSystem) -> list[str | int] | None:
    return recipe_of(emitter.image)


@system_api.method("setBlendAdditive")
def set_additive(emitter: ParticleSystem, additive: bool) -> None:
    """Choose between adding light and blending normally."""
    emitter.blend = Blend.ADD if additive else Blend.NORMAL


@system_api.method("stopSystem", "stop")
def stop(emitter: ParticleSystem) -> None:
    """Emit no more. The particles that are out live on."""
    emitter.stop()


@system_api.method("resetSystem", "start")
def restart(emitter: ParticleSystem) -> None:
    """Remove every particle, and emit for the whole duration."""
    emitter.restart()


@system_api.method("addParticles")
def burst(emitter: ParticleSystem, count: int) -> None:
    """Emit so many in this frame."""
    emitter.burst(count)


@system_api.method("isFull")
def is_full(emitter: ParticleSystem) -> bool:
    """Return whether there is no room for another particle."""
    return emitter.particle_count >= emitter.settings.count


def _pause(paused: bool, emitter: ParticleSystem) -> None:
    emitter._emission_paused = paused


system_api.method("pauseEmissions")(bound_to(_pause, True, "Hold back new particles."))
system_api.method("resumeEmissions")(bound_to(_pause, False, "Let new particles out again."))
for _getter, _setter, _attribute, _kind, _about in (
    ("getTotalParticles", None, "settings.count", int, "the most particles at once"),
    ("getParticleCount", None, "particle_count", int, "how many particles are alive"),
    ("isActive", None, "emitting", bool, "whether it still emits"),
    ("isPaused", None, "_emission_paused", bool, "whether new particles are held back"),
    ("isBlendAdditive", None, "_adds_light", bool, "whether the particles add light"),
    ("getPositionType", "setPositionType", "space", ParticleSpace, "what particles move with"),
    ("isAutoRemoveOnFinish", "setAutoRemoveOnFinish", "auto_remove", bool, "whether it then goes"),
):
    system_api.attribute(_getter, _setter, _attribute, _kind, _about)
