"""How an emitter behaves, and the property lists in which cocos2d-x's editors save that."""

import base64
import io
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, wraps
from itertools import repeat
from numbers import Real
from operator import attrgetter, call
from typing import Any, NamedTuple

import numpy as np
import PIL.Image

from lunarcade.assets.documents import MAX_BYTES_FOR_MODS, beside, parse_table, reading
from lunarcade.assets.images import Image, read_image
from lunarcade.assets.library import AssetName, Assets, current_assets
from lunarcade.core.accounts import as_the_game, current_account
from lunarcade.core.blending import FACTORS
from lunarcade.core.errors import AssetError, suggestion
from lunarcade.core.geometry import Pair, to_vec

MAX_PARTICLES, MAX_PARTICLES_FOR_MODS = 200_000, 5000  # of one emitter


@dataclass(slots=True, kw_only=True)
class ParticleSettings:
    """Each particle takes a value plus or minus up to its `_variance`.

    Size, colour, spin and radius go from start to end over its life. Colours have four channels
    from 0 to 255, angles are degrees anticlockwise from the right, and spins are clockwise.
    """

    count: int = 100  # the most at once
    rate: float | None = None  # per second; None keeps about `count` alive, or is one burst
    duration: float = -1  # the seconds for which it emits; 0 is one frame, and below 0 for ever
    life: float = 1
    life_variance: float = 0
    source: Pair = 0, 0
    source_variance: Pair = 0, 0
    angle: float = 90
    angle_variance: float = 180
    start_size: float = 16
    start_size_variance: float = 0
    end_size: float = -1  # below 0, it keeps its size
    end_size_variance: float = 0
    start_spin: float = 0
    start_spin_variance: float = 0
    end_spin: float = 0
    end_spin_variance: float = 0
    start_color: Pair = 255, 255, 255, 255
    start_color_variance: Pair = 0, 0, 0, 0
    end_color: Pair = 255, 255, 255, 0
    end_color_variance: Pair = 0, 0, 0, 0

    speed: float = 100
    speed_variance: float = 0
    gravity: Pair = 0, 0
    radial_acceleration: float = 0
    radial_acceleration_variance: float = 0
    tangential_acceleration: float = 0
    tangential_acceleration_variance: float = 0
    faces_motion: bool = False  # starts turned the way that it flies

    orbits: bool = False  # circles the source by the next six, in place of the eight above
    start_radius: float = 0
    start_radius_variance: float = 0
    end_radius: float = -1  # below 0, it keeps its radius
    end_radius_variance: float = 0
    orbit_speed: float = 0  # degrees per second
    orbit_speed_variance: float = 0

    def __setattr__(self, name: str, value: Any) -> None:
        if name in _NUMBERS:
            if type(value) not in _USUAL_NUMBERS and not isinstance(value, Real | np.bool_):
                if name != "rate" or value is not None:
                    raise TypeError(f"{name} must be a number, got {value!r}")
            elif name == "count" and not 0 <= value <= MAX_PARTICLES:
                raise ValueError(
                    f"count: an emitter has from 0 to {MAX_PARTICLES:,} particles, got {value!r}"
                )
        elif name in _PAIRS:
            value = to_vec(value, name)
        elif name in _COLORS and not _is_color(value):
            raise ValueError(
                f"{name}: a colour has three or four channels from 0 to 255, got {value!r}"
            )
        object.__setattr__(self, name, value)


def _is_color(value: Any) -> bool:
    if type(value) is tuple and _USUAL_NUMBERS.issuperset(map(type, value)):
        return len(value) in (3, 4)
    return np.shape(value) in ((3,), (4,)) and all(isinstance(c, Real) for c in value)


def changed(settings: ParticleSettings | None, changes: dict[str, Any]) -> ParticleSettings:
    """Return a copy of some settings, or of the defaults, checking only what changes."""
    for key in changes.keys() - _FIELDS.keys():
        raise TypeError(f"particles have no setting '{key}'{suggestion(key, list(_FIELDS))}")
    if settings is not None and type(settings) is not ParticleSettings:
        return replace(settings, **changes)
    return _fill(object.__new__(ParticleSettings), settings or _DEFAULTS, changes)


def _fill(
    new: ParticleSettings, model: ParticleSettings, changes: dict[str, Any]
) -> ParticleSettings:
    list(map(call, _writers, repeat(new), _values_of(model)))
    for key, value in changes.items():
        setattr(new, key, value)
    return new


def _with_class_defaults(initialise: Callable[..., None]) -> Callable[..., None]:
    """Have the attributes of a subclass that is no dataclass count as its defaults too."""

    @wraps(initialise)
    def construct(self: ParticleSettings, **given: Any) -> None:
        kind = type(self)
        if kind is ParticleSettings and given and given.keys() <= _FIELDS.keys():
            _fill(self, _DEFAULTS, given)
            return
        names = () if kind is ParticleSettings else ParticleSettings.__dataclass_fields__
        own = {n: value for n in names if not hasattr(value := getattr(kind, n), "__get__")}
        initialise(self, **own | given)

    return construct


ParticleSettings.__init__ = _with_class_defaults(ParticleSettings.__init__)  # type: ignore[method-assign]


class ParticleFile(NamedTuple):
    settings: ParticleSettings
    position: tuple[float, float]
    blend: tuple[int, int]
    y_sign: float
    image_name: str
    image_data: bytes


_VARYING = {
    "life": "particleLifespan", "angle": "angle", "start_size": "startParticleSize",
    "end_size": "finishParticleSize", "start_spin": "rotationStart", "end_spin": "rotationEnd",
    "speed": "speed", "start_radius": "maxRadius", "end_radius": "minRadius",
    "orbit_speed": "rotatePerSecond",
}  # fmt: skip
_PLAIN = {
    "duration": "duration", "radial_acceleration": "radialAcceleration",
    "radial_acceleration_variance": "radialAccelVariance",
    "tangential_acceleration": "tangentialAcceleration",
    "tangential_acceleration_variance": "tangentialAccelVariance",
    **_VARYING, **{f"{name}_variance": f"{key}Variance" for name, key in _VARYING.items()},
}  # fmt: skip
_COLORS = {
    "start_color": "startColor", "start_color_variance": "startColorVariance",
    "end_color": "finishColor", "end_color_variance": "finishColorVariance",
}  # fmt: skip
_FIELDS = ParticleSettings.__dataclass_fields__
_PAIRS = {"source", "source_variance", "gravity"}
_NUMBERS = _FIELDS.keys() - _PAIRS - _COLORS.keys()
_USUAL_NUMBERS = {int, float, bool}
_DEFAULTS = ParticleSettings()
_values_of = attrgetter(*_FIELDS)
_writers = [vars(ParticleSettings)[name].__set__ for name in _FIELDS]


def load_particles(name: AssetName) -> tuple[ParticleFile, Image]:
    assets = current_assets()
    file = assets.document(name, _read_file)
    problem = None
    for candidate in (
        (beside(str(name), file.image_name), file.image_name) if file.image_name else ()
    ):
        try:
            assets.locate(candidate, "image")
        except AssetError as error:
            problem = problem or error
        else:
            return file, assets.image(candidate)
    if not file.image_data:
        if problem is not None:
            raise AssetError(f"the particles '{name}' need their image: {problem}")
        return file, soft_dot()
    if (key := f"{name} (its image)") not in assets._images:
        assets._images[key] = read_image(io.BytesIO(file.image_data), key, embedded=True)
    return file, assets._images[key]


def _read_file(assets: Assets, name: str) -> ParticleFile:
    path = assets.locate(name, "particle file")
    with reading(name, "a particle file"):
        data = parse_table(path, name)

        def number(key: str, default: float = 0) -> float:
            if not np.isfinite(value := float(data.get(key, default) or 0)):
                raise ValueError(f"{key} is {value}")
            return value

        def pair(key: str) -> tuple[float, float]:
            return number(key + "x"), number(key + "y")

        values: dict[str, Any] = {field: number(key) for field, key in _PLAIN.items()}
        for field, key in _COLORS.items():
            values[field] = tuple(255 * number(key + c) for c in ("Red", "Green", "Blue", "Alpha"))
        count = int(float(data["maxParticles"]))
        limit = MAX_PARTICLES_FOR_MODS if current_account.get() else MAX_PARTICLES
        if not 0 <= count <= limit:
            raise AssetError(f"'{name}' has {count:,} particles; use up to {limit:,}")
        settings = ParticleSettings(
            count=count, orbits=number("emitterType") == 1,
            gravity=pair("gravity"), source_variance=pair("sourcePositionVariance"),
            faces_motion=data.get("rotationIsDir") in (True, "1", "true"), **values,
        )  # fmt: skip
        packed = base64.b64decode(data.get("textureImageData", ""))
        if packed[:1] in (b"\x1f", b"\x78"):  # gzip or zlib, as most editors write it
            packed = zlib.decompressobj(wbits=47).decompress(packed, 16 * MAX_BYTES_FOR_MODS)
        blend = int(number("blendFuncSource", 1)), int(number("blendFuncDestination", 0x303))
        if not set(blend) <= set(FACTORS.values()):
            raise ValueError(f"{blend} are not two of OpenGL's blend factors")
        return ParticleFile(
            settings, pair("sourcePosition"), blend, number("yCoordFlipped", 1) or 1,
            str(data.get("textureFileName", "")), packed,
        )  # fmt: skip


@cache
def soft_dot() -> Image:
    """Return the image of particles that are given none."""
    reach = np.hypot(*(np.mgrid[:32, :32] - 15.5)) / 16
    pixels = np.full((32, 32, 4), 255, np.uint8)
    pixels[..., 3] = 255 * (1 - reach.clip(0, 1) ** 2) ** 2
    with as_the_game():
        image = Image(PIL.Image.fromarray(pixels), "soft dot")
    image.pixel_art = False
    return image
