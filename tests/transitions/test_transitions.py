import gc
import itertools
import math

import numpy as np
import PIL.Image
import pytest

from lunarcade import Image, LayerColor, LunarcadeError, Scene, Sprite, transitions
from lunarcade.transitions import BUILT_IN, Orientation
from support.stage import Stage

RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)


def patterned(channel):
    """A scene that looks different wherever it is moved, turned or cut."""
    pixels = np.random.default_rng(channel).integers(0, 256, (10, 10, 3), np.uint8)
    pixels[..., channel] = 255
    scene = Scene()
    scene.add_child(Sprite(Image(PIL.Image.fromarray(pixels)), position=(50, 50))).scale = 10
    return scene


def filled(color):
    scene = Scene()
    scene.add_child(LayerColor(color))
    return scene


def begin(stage, transition, old, new):
    for scene, effect in (old, None), (new, transition):
        stage.director.replace_scene(scene, effect)
        stage.director.tick(0)


def differ(first, second):
    return (np.abs(first - second).max(axis=2) > 16).mean() > 0.01


@pytest.fixture(autouse=True)
def _without_the_collector():
    """It could free another test's textures between two counts."""
    gc.disable()
    yield
    gc.enable()


def gl_objects(renderer):
    renderer.ctx.gc()
    stats = renderer.ctx.stats
    counts = stats.texture, stats.framebuffer, stats.buffer, stats.program, stats.vertex_array
    return [made - freed for made, freed in counts]


def test_there_are_33():
    assert len(set(BUILT_IN)) == 33


@pytest.mark.parametrize("progress", [0.35, 0.6])
def test_mid_way_each_is_unlike_both_scenes_and_unlike_every_other(renderer, progress):
    frames = {}
    variants = [
        transitions.PageTurn(1, backwards=True),
        transitions.FlipX(1, Orientation.LEFT_OVER),
    ]
    for transition in *(kind(1) for kind in BUILT_IN), *variants:
        stage = Stage(renderer)
        begin(stage, transition, patterned(0), patterned(2))
        stage.director.tick(progress)
        frames[transition] = stage.pixels()
    for channel in 0, 2:
        stage = Stage(renderer)
        begin(stage, None, Scene(), patterned(channel))
        frames[f"scene {channel}"] = stage.pixels()
    pairs = itertools.combinations(frames.items(), 2)
    assert [(a, b) for (a, first), (b, second) in pairs if not differ(first, second)] == []


@pytest.mark.parametrize("call", ["push_scene", "replace_scene", "pop_scene"])
@pytest.mark.parametrize("kind", BUILT_IN)
def test_each_starts_as_the_old_scene_ends_as_the_new_and_leaves_nothing(stage, kind, call):
    old, new, director = patterned(0), patterned(2), stage.director
    begin(stage, transitions.CrossFade(1), Scene(), new)  # so that there are buffers for two trees
    stage.pixels()
    director.tick(1)
    plain = stage.pixels()
    director.push_scene(old)
    if call != "pop_scene":
        director.remove_scene(new)
    director.tick(0)
    before, objects = stage.pixels(), gl_objects(stage.renderer)

    getattr(director, call)(*[new] * (call != "pop_scene"), transition=kind(1))
    director.tick(0)
    assert not differ(stage.pixels(), before)
    director.tick(1 - 1e-7)
    assert director.in_transition
    assert not differ(stage.pixels(), plain)
    director.tick(1)
    assert (stage.pixels() == plain).all()
    assert gl_objects(stage.renderer) == objects
    for scene in old, new:
        assert (scene.position, scene.scale, scene.anchor, scene.visible) == (
            (0, 0),
            1,
            (0.5, 0.5),
            True,
        )


@pytest.mark.parametrize(
    ("name", "progress", "old_at", "new_at"),
    [
        ("MoveInL", 0.25, (55, 50), (45, 50)),
        ("MoveInT", 0.25, (50, 45), (50, 55)),
        ("ProgressHorizontal", 0.3, (35, 50), (25, 50)),
        ("ProgressVertical", 0.3, (50, 65), (50, 75)),
        ("ProgressRadialCW", 0.25, (75, 45), (75, 55)),
        ("ProgressRadialCCW", 0.25, (25, 45), (25, 55)),
        ("ProgressInOut", 0.5, (20, 50), (30, 50)),
        ("ProgressOutIn", 0.5, (30, 50), (20, 50)),
        ("FadeTR", 0.5, (95, 95), (4, 4)),
        ("FadeBL", 0.5, (4, 4), (99, 99)),
        ("FadeUp", 0.5, (50, 95), (50, 4)),
        ("FadeDown", 0.5, (50, 4), (50, 99)),
        ("ShrinkGrow", 0.25, (20, 50), (80, 50)),
        ("PageTurn", 0.3, (5, 95), (95, 5)),
    ],
)
def test_where_each_scene_shows(stage, name, progress, old_at, new_at):
    begin(stage, getattr(transitions, name)(1), filled(RED), filled(BLUE))
    stage.director.tick(progress)
    assert (stage.at(*old_at), stage.at(*new_at)) == (RED, BLUE)


@pytest.mark.parametrize(
    ("name", "progress", "lit", "dark"),
    [
        ("SplitCols", 0.4, [(10, 5), (50, 95), (90, 5)], [(10, 95), (50, 5)]),
        ("SplitRows", 0.4, [(5, 10), (95, 50), (5, 90)], [(95, 10), (5, 50)]),
        ("FlipX", 0.4, [(50, 5), (60, 50)], [(5, 50), (95, 50)]),
        ("FlipY", 0.4, [(5, 50), (50, 60)], [(50, 5), (50, 95)]),
        ("ZoomFlipX", 0.4, [(50, 50)], [(50, 5)]),
        ("JumpZoom", 0.25, [(30, 30), (70, 70)], [(20, 50), (50, 80)]),
        ("JumpZoom", 0.3125, [(5, 95)], [(55, 70), (25, 45)]),
        ("RotoZoom", 0.25, [(30, 30), (70, 70)], [(20, 50)]),
    ],
)
def test_where_the_old_scene_has_gone(stage, name, progress, lit, dark):
    begin(stage, getattr(transitions, name)(1), filled(RED), filled(BLUE))
    stage.director.tick(progress)
    assert [stage.at(*point) for point in lit + dark] == [RED] * len(lit) + [BLACK] * len(dark)


def test_both_scenes_stay_live_and_translucency_survives_the_picture(stage):
    old, new = filled(BLUE), filled(BLUE)
    veils = [scene.add_child(LayerColor((255, 0, 0, 128))) for scene in (old, new)]
    begin(stage, transitions.CrossFade(1), old, new)
    stage.director.tick(0.5)
    assert stage.at(50, 50) == (128, 0, 127)
    for veil in veils:
        veil.color = 0, 255, 0
    assert stage.at(50, 50) == (0, 128, 127)


def overlay(color):
    scene = filled(color)
    scene.overlay = True
    return scene


def test_overlays_stack_over_the_nearest_opaque_scene(stage):
    stage.add(LayerColor((0, 255, 0)))
    for scene in Scene(), overlay(BLUE), overlay((255, 0, 0, 128)):
        stage.director.push_scene(scene)
    stage.director.tick(0)
    assert stage.at(50, 50) == (128, 0, 127)
    stage.director.remove_scene(stage.director.scene_stack[2])
    stage.director.tick(0)
    assert stage.at(50, 50) == (128, 0, 0)


def test_an_overlay_slides_in_alone_and_keeps_its_alpha(stage):
    stage.add(LayerColor(BLUE, (100, 90)))
    stage.director.push_scene(overlay((255, 0, 0, 128)), transitions.SlideInT(1))
    stage.director.tick(0)
    stage.director.tick(0.25)
    assert [stage.at(50, y) for y in (45, 85, 95)] == [BLUE, (128, 0, 127), (128, 0, 0)]


def test_a_game_can_define_a_transition_as_a_class(stage):
    class Drop(transitions.Transition):
        def draw(self, progress, old, new):
            yield new
            yield old.moved(0, -progress * old.size.height).tinted((128, 255, 255))

    begin(stage, Drop(1), filled(RED), filled(BLUE))
    stage.director.tick(0.5)
    assert (stage.at(50, 45), stage.at(50, 55)) == ((128, 0, 0), BLUE)


def test_a_game_can_define_a_transition_as_a_shader(stage):
    source = """
        uniform vec3 tint;
        vec4 transition(vec2 uv) {
            return uv.y < progress ? getToColor(uv) + vec4(tint, 0.0) : getFromColor(uv);
        }"""
    begin(stage, transitions.CrossFade(1), Scene(), filled(RED))
    stage.pixels()
    stage.director.tick(1)
    stage.pixels()
    objects = gl_objects(stage.renderer)
    stage.director.push_scene(filled(BLUE), transitions.Shader(1, source, {"tint": (0, 1, 0)}))
    stage.director.tick(0)
    stage.director.tick(0.3)
    assert (stage.at(50, 25), stage.at(50, 35)) == ((0, 255, 255), RED)
    stage.director.tick(1)
    assert stage.at(50, 25) == BLUE
    assert gl_objects(stage.renderer) == objects


def test_a_wrong_shader_names_its_line(stage):
    begin(
        stage,
        transitions.Shader(1, "vec4 transition(vec2 uv) {\n  return nope;\n}"),
        Scene(),
        Scene(),
    )
    with pytest.raises(LunarcadeError, match=r"shader is wrong.*2.*nope"):
        stage.pixels()


@pytest.mark.parametrize("kind", BUILT_IN)
def test_zero_is_a_plain_switch_and_less_is_an_error(director, log, kind):
    log.stack(director, "A")
    director.replace_scene(log.scene("B"), kind(0))
    director.tick(0)
    assert log.take() == "B retain, A xstart, A exit, A cleanup, A release, B enter, B finish"
    for duration in -0.1, math.nan, math.inf:
        with pytest.raises(ValueError, match="duration"):
            kind(duration)


@pytest.mark.parametrize("call", ["pop_scene", "pop_to_root_scene", "pop_to_scene_stack_level"])
def test_every_kind_of_pop_plays_a_transition(director, log, call):
    log.stack(director, "RA")
    getattr(director, call)(*[1] * call.endswith("level"), transition=transitions.FlipX(1))
    director.tick(0)
    assert log.take() == "A xstart, R enter"
    director.tick(1)
    assert log.take() == "A exit, R finish, A cleanup, A release"
