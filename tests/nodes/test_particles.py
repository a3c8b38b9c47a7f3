import base64
import gzip
import io
import plistlib

import numpy as np
import PIL.Image
import pytest

from lunarcade import AssetError, Blend, Camera, Image, Node, ParticleSpace, ParticleSystem
from support.pictures import BLACK, GREEN, RED, WHITE

SQUARE = Image(PIL.Image.new("RGB", (4, 4), WHITE))


def one(**settings):
    """An emitter of a single particle that lives for two seconds."""
    given = {"count": 1, "rate": 0, "life": 2, "angle": 0, "angle_variance": 0, "speed": 0}
    emitter = ParticleSystem(image=SQUARE, **{**given, **settings})
    emitter.burst()
    return emitter


def run(director, seconds, frames=100):
    director.tick(0)
    for _ in range(frames):
        director.tick(seconds / frames)


def middle(emitter):
    return pytest.approx(tuple(emitter._drawn_quads(1).corners[0].mean(axis=0)), abs=0.6)


@pytest.mark.parametrize("dt", [1 / 240, 1 / 30])
def test_an_emitter_with_no_duration_and_no_rate_is_one_burst(scene, director, dt):
    puff = scene.add_child(ParticleSystem(count=12, duration=0, life=0.5, auto_remove=True))
    director.tick(0)
    director.tick(dt)
    assert (puff.particle_count, puff.emitting) == (12, False)
    run(director, 0.6)
    assert puff.parent is None


def test_gravity_mode(scene, director):
    thrown = scene.add_child(one(speed=30, gravity=(0, -100)))
    pushed = scene.add_child(one(source=(10, 0), radial_acceleration=20))
    swirled = scene.add_child(one(source=(1000, 0), tangential_acceleration=20))
    run(director, 1)
    assert (middle(thrown), middle(pushed), middle(swirled)) == ((30, -50), (20, 0), (1000, 10))


def test_radius_mode(scene, director):
    emitter = scene.add_child(one(orbits=True, start_radius=100, end_radius=0, orbit_speed=90))
    run(director, 1)
    assert middle(emitter) == (0, -50)


def test_size_and_colour_go_from_start_to_end(stage):
    stage.add(one(start_size=10, end_size=30, start_color=RED, end_color=(*GREEN, 255),
                  position=(50, 50)))  # fmt: skip
    run(stage.director, 1)
    assert (stage.lit_box(), stage.at(50, 50)) == ((40, 40, 60, 60), (128, 128, 0))


@pytest.mark.parametrize(
    ("space", "x"),
    [(ParticleSpace.WORLD, 0), (ParticleSpace.PARENT, 10), (ParticleSpace.EMITTER, 13)],
)
def test_what_particles_move_with(scene, director, space, x):
    camera = scene.add_child(Camera())
    emitter = camera.add_child(Node()).add_child(one(space=space))
    director.tick(0)
    emitter.parent.x, emitter.x, camera.center = 10, 3, (0, 0)
    director.tick(0)
    assert camera.to_local(emitter.to_world(middle(emitter).expected)) == pytest.approx((x, 0))


def test_rate_duration_and_removal(scene, director):
    emitter = scene.add_child(
        ParticleSystem(count=500, rate=100, duration=1, life=2, auto_remove=True)
    )
    run(director, 1.5, frames=7)
    assert (emitter.particle_count, emitter.emitting) == (100, False)
    run(director, 1.8)
    assert emitter.parent is None


def test_the_count_is_a_limit_even_after_a_long_frame(scene, director):
    emitter = scene.add_child(ParticleSystem(count=20, rate=1e12, life=1e9))
    run(director, 1e6, frames=2)
    assert emitter.particle_count == 20


def test_wrong_settings_are_refused_at_once():
    with pytest.raises(TypeError, match=r"no setting 'sped'.*speed"):
        ParticleSystem(sped=3)
    with pytest.raises(ValueError, match="200,000"):
        ParticleSystem(count=10**9)
    with pytest.raises(ValueError, match="colour"):
        ParticleSystem(start_color="red")


def test_a_plist_with_its_image_inside(stage, tmp_path):
    PIL.Image.new("RGB", (4, 4), GREEN).save(picture := io.BytesIO(), "TIFF")
    (tmp_path / "p.plist").write_bytes(plistlib.dumps({
        "maxParticles": 10.0, "duration": -1, "particleLifespan": "1", "startParticleSize": 10,
        "finishParticleSize": -1, "sourcePositionx": 20, "sourcePositiony": 30,
        **{f"{end}Color{c}": 1 for end in ("start", "finish") for c in ("Green", "Alpha")},
        "blendFuncSource": 770, "blendFuncDestination": 1, "textureFileName": "absent.png",
        "textureImageData": base64.b64encode(gzip.compress(picture.getvalue())).decode(),
    }))  # fmt: skip
    emitter = stage.add(ParticleSystem(tmp_path / "p.plist"))
    assert stage.at(20, 30) == BLACK
    run(stage.director, 0.5)
    assert (emitter.particle_count, emitter.blend) == (5, Blend.ADD)
    assert (stage.lit_box(), stage.at(20, 30)) == ((15, 25, 25, 35), GREEN)


@pytest.mark.parametrize(
    "content",
    [b"<?xml", {}, {"maxParticles": 1e9}, {"maxParticles": 1, "textureFileName": "no.png"}],
)
def test_a_damaged_plist_is_named(tmp_path, content):
    (tmp_path / "p.plist").write_bytes(
        content if type(content) is bytes else plistlib.dumps(content)
    )
    with pytest.raises(AssetError, match=r"p\.plist"):
        ParticleSystem(tmp_path / "p.plist")


def test_every_preset_emits_from_lua_and_is_freed(lua):
    lua("""
        for name in ("Fire Fireworks Sun Galaxy Flower Meteor Spiral Explosion Smoke Snow Rain"):gmatch("%w+") do
          scene:addChild(cc["Particle" .. name]:create())
        end
        sun = scene:getChildren()[3]
        sun:setTexture(cc.Director:getInstance():getTextureCache():addImage("box.png"))
        sun:setStartColor(cc.c4f(1, 0.5, 0, 1)); sun:setGravity(cc.p(0, -5))
    """)  # fmt: skip
    lua.tick(0.1, 5)
    assert all(np.isfinite(each._drawn_quads(1).corners).all() for each in lua.scene.children)
    assert min(each.particle_count for each in lua.scene.children) > 0
    assert lua("""print(sun:getStartColor().g, sun:getGravity().y, sun:isBlendAdditive(),
      sun:getTexture():getPixelsWide(), sun:getEmissionRate())""") == "0.5 -5 true 20 350"  # fmt: skip
    lua("scene:removeAllChildren()")
    lua.tick()
    assert lua.game.script_engine.retained_count == 1


def test_particles_live_as_long_as_recordings_expect(scene, director):
    given = {"count": 30, "duration": 0.1, "life": 0.3, "life_variance": 0.25, "rate": 200}
    kinds = {}, {"orbits": True, "end_radius": 5}, {"end_size": 3}, {"orbits": True}
    emitters = [scene.add_child(ParticleSystem(**given, **kind)) for kind in kinds]
    run(director, 0.4, frames=8)
    assert [emitter.particle_count for emitter in emitters] == [7, 7, 6, 5]


def test_an_emitter_that_is_taken_out_keeps_its_particles_as_they_are(scene, director):
    leaving, staying = (scene.add_child(one(speed=30)) for _ in range(2))
    run(director, 0.5)
    leaving.remove_from_parent()
    run(director, 1)
    assert (middle(leaving), middle(staying)) == ((15, 0), (45, 0))
