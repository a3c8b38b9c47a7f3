"""A wrong value raises where it is given, and a subclass may use ordinary names as its own."""

import numpy as np
import PIL.Image
import pytest

from lunarcade import (
    DrawNode,
    Image,
    LayerGradient,
    Parallax,
    ParticleSettings,
    ParticleSystem,
    TileMap,
)


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("count", -1), ("count", None), ("duration", None), ("rate", "fast"), ("life", (1, 2)),
        ("gravity", -400), ("gravity", (1, 2, 3)), ("source", "ab"), ("start_size", None),
        ("start_color", "red"), ("end_color", (1, 2)), ("end_color_variance", 20),
    ],
)  # fmt: skip
def test_a_wrong_setting_of_particles_is_refused_by_name(setting, value):
    with pytest.raises((TypeError, ValueError), match=setting):
        ParticleSystem(**{setting: value})
    emitter = ParticleSystem()
    with pytest.raises((TypeError, ValueError), match=setting):
        setattr(emitter.settings, setting, value)
    assert emitter.settings == ParticleSettings()


def test_settings_take_numpys_numbers():
    settings = ParticleSettings(count=np.int64(3), gravity=np.array([0, -9]), life=np.float32(2))
    assert ParticleSystem(settings).settings.count == 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: setattr(ParticleSystem(), "settings", {"volume": 1}), "ParticleSettings"),
        (lambda: Parallax(("a", "b")), "factor"),
        (lambda: Parallax(0.5, origin=3), "origin"),
        (lambda: setattr(Parallax(0.5), "origin", "top"), "origin"),
        (lambda: LayerGradient((0, 0, 0), (9, 9, 9), "up"), "direction"),
        (lambda: Image("ship.png"), "load_image"),
    ],
)
def test_other_wrong_values_are_refused_at_the_call(call, message):
    with pytest.raises(TypeError, match=message):
        call()


def test_particles_with_an_empty_image_draw_nothing(stage):
    empty = Image(PIL.Image.new("RGBA", (4, 4), "white")).crop((0, 0, 0, 4))
    emitter = stage.add(ParticleSystem(image=empty, position=(50, 50)))
    emitter.burst()
    stage.director.tick(0.01)
    assert emitter.particle_count and not stage.pixels().any()


def test_a_subclass_may_use_a_methods_name_as_its_own(stage):
    class Trail(DrawNode):
        clear, lines = True, ()

    class Jet(ParticleSystem):
        start = 0, 0

    class Level(TileMap):
        layers, objects = 3, ()

    stage.add(Trail()).line((10, 20), (30, 20), width=4)
    assert stage.lit_box() == (10, 18, 30, 22)
    jet = Jet()
    jet.stop()
    jet.restart()
    assert jet.emitting
    assert Level(":resources:tiled_maps/map.json").tile_layer("Platforms").name == "Platforms"
