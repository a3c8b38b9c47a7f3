"""Blends, filters, large images, slices, shapes, clips and render textures, as drawn."""

import gc
import math
import random

import numpy as np
import PIL.Image
import pytest

from lunarcade import (
    Blend,
    ClippingNode,
    DrawNode,
    Image,
    LayerColor,
    LayerGradient,
    NineSlice,
    Node,
    RenderTexture,
    Scene,
    Sprite,
    transitions,
)
from support.pictures import BLACK, BLUE, GREEN, RED, WHITE, quartered, quarters_at

QUARTERS = [RED, GREEN, BLUE, WHITE]


@pytest.mark.parametrize(
    ("blend", "expected"), [(Blend.MULTIPLY, (100, 50, 0)), (Blend.SCREEN, (228, 178, 0))]
)
def test_blends_keep_their_place_in_the_order(stage, blend, expected):
    stage.add(LayerColor((200, 100, 0)))
    stage.add(LayerColor((128, 128, 0))).blend = blend
    stage.add(LayerColor(BLUE, (10, 10)))
    assert (stage.at(50, 50), stage.at(5, 5)) == (expected, BLUE)
    assert stage.renderer.trees.draw_calls == 3


def test_pixel_art_for_a_game_an_image_or_its_parts(stage):
    image = Image(quartered((2, 2)))
    stage.add(Sprite(image.crop((0, 0, 2, 1)), position=(50, 50))).scale = 50

    def shades():
        return len(np.unique(stage.pixels()[:, 50], axis=0))

    assert shades() > 20
    stage.director.pixel_art = True
    assert shades() == 2
    image.pixel_art = False
    assert shades() > 20


@pytest.mark.parametrize("largest", [None, 1024])
def test_an_image_larger_than_a_page_or_than_any_texture(stage, monkeypatch, largest):
    if largest:
        monkeypatch.setattr(stage.renderer.trees.atlas, "largest_side", largest)
    sprite = stage.add(Sprite(Image(quartered((5000, 1100))), position=(50, 50)))
    sprite.opacity = 0.5
    for sprite.scale, sprite.x in (0.1, 50), (3, 50 + 3 * (2500 - 1022)):
        assert np.isin(stage.pixels()[:, 20].max(axis=1)[np.r_[:48, 52:100]], (127, 128)).all()
    sprite.opacity, sprite.position, sprite.flip_x = 1, (50, 50), True
    assert quarters_at(stage.pixels(), 50, 50) == [GREEN, RED, WHITE, BLUE]


def test_images_that_come_and_go_reuse_the_pages(stage):
    gc.collect()  # the render textures of earlier tests have a page each
    stage.add(Sprite(Image(quartered()), position=(50, 50)))
    passing = stage.add(Sprite(position=(-1000, 0)))
    for _ in range(40):
        passing.image = Image(PIL.Image.new("RGB", (1000, 1000)))
        assert quarters_at(stage.pixels(), 50, 50) == QUARTERS
    assert stage.renderer.trees.draw_calls <= 2 and len(stage.renderer.trees.atlas.pages) <= 3


def test_a_nine_slice_keeps_its_corners_at_any_size(stage):
    pixels = PIL.Image.new("RGB", (12, 12), BLUE)
    pixels.paste(RED, (0, 0, 2, 4))
    panel = stage.add(NineSlice(Image(pixels), (2, 4, 3, 3), (80, 60), position=(50, 50)))
    stage.director.pixel_art = True

    def red_box():
        xs, ys = np.nonzero(stage.pixels()[..., 0])
        return xs.min(), ys.min(), xs.max() + 1, ys.max() + 1

    assert (stage.lit_box(), red_box()) == ((10, 20, 90, 80), (10, 76, 12, 80))
    panel.flip_x, panel.content_size = True, (40, 20)
    assert red_box() == (68, 56, 70, 60)
    panel.content_size = 2, 2
    assert stage.lit_box() == (49, 49, 51, 51)


def test_shapes(stage):
    shapes = stage.add(DrawNode()).rect((10, 10, 30, 20), RED, GREEN, 4).circle((70, 70), 20, BLUE)
    assert [stage.at(x, x) for x in (7, 8, 12, 70, 83, 86)] == [
        BLACK,
        GREEN,
        RED,
        BLUE,
        BLUE,
        BLACK,
    ]
    shapes.clear().lines([(10, 10), (50, 10), (50, 50)], (*WHITE, 128), 10)
    assert stage.lit_box() == (10, 5, 55, 50)
    assert np.unique(stage.pixels()).tolist() == [0, 128]  # the corner is not drawn twice
    with pytest.raises(ValueError, match="finite"):
        shapes.line((0, 0), (math.nan, 0))


@pytest.mark.parametrize("seed", range(20))
def test_any_simple_polygon_is_filled_exactly(seed):
    chance = random.Random(seed)
    corners = chance.randint(3, 30)
    radii = [chance.uniform(10 if seed % 2 else 50, 50) for _ in range(corners)]
    points = radii * np.exp(1j * np.linspace(0, math.tau, corners, endpoint=False))

    def area(ring):
        return abs((ring.conj() * np.roll(ring, 1)).imag.sum()) / 2

    quads = DrawNode().polygon(points.view(float).reshape(-1, 2))._drawn_quads(1).corners
    triangles = quads.view(complex)[:, [0, 1, 2, 2, 1, 3]].reshape(-1, 3)
    assert sum(map(area, triangles)) == pytest.approx(area(points))


def test_a_polygon_that_crosses_itself(stage):
    stage.add(DrawNode()).polygon([(0, 0), (100, 100), (0, 100), (100, 0)])
    assert [stage.at(*p) for p in ((50, 20), (50, 80), (20, 50))] == [WHITE, WHITE, BLACK]


def test_a_gradient(stage):
    stage.add(LayerGradient(RED, BLUE, size=(100, 100)))
    assert (stage.at(5, 99), stage.at(90, 50), stage.at(5, 0)) == (RED, (128, 0, 127), BLUE)


def test_clips_nest_invert_and_follow_their_stencil(stage):
    outer = stage.add(ClippingNode(DrawNode().rect((0, 0, 60, 60)), position=(10, 10)))
    inner = outer.add_child(ClippingNode(DrawNode().rect((20, 20, 80, 80))))
    inner.add_child(LayerColor(RED, (500, 500), position=(-200, -200)))
    assert (stage.lit_box(), outer.children) == ((30, 30, 70, 70), (inner,))
    inner.inverted = True
    assert (stage.lit_box(), stage.at(50, 50)) == ((10, 10, 70, 70), BLACK)
    outer.stencil.x = 20
    stage.add(LayerColor(BLUE, (5, 5)))
    assert (stage.at(85, 15), stage.at(15, 15), stage.at(2, 2)) == (RED, BLACK, BLUE)
    outer.stencil = None
    assert stage.lit_box() == (0, 0, 5, 5)


def test_a_stencils_alpha_counts_below_a_threshold_of_one(stage):
    pixels = PIL.Image.new("RGBA", (40, 40))
    pixels.paste((0, 0, 0, 255), (0, 0, 20, 40))
    clip = stage.add(ClippingNode(Sprite(Image(pixels), position=(50, 50))))
    clip.add_child(LayerColor(RED))
    assert stage.lit_box() == (30, 30, 50, 70)
    clip.alpha_threshold = 1
    assert stage.lit_box() == (30, 30, 70, 70)


def test_clips_hold_in_a_letterboxed_window_and_in_a_transition(stage):
    box = stage.add(Node(position=(10, 20)))
    box.content_size, box._clips_to_box = (30, 30), True
    box.add_child(ClippingNode(DrawNode().rect((-9, 10, 90, 90)))).add_child(LayerColor(RED))
    stage.director.viewport.window_size = 300, 200
    assert stage.lit_box() == (70, 60, 130, 100)
    stage.director.push_scene(Scene(), transition=transitions.Fade(10))
    stage.director.tick(0)
    assert stage.lit_box() == (70, 60, 130, 100)


def test_a_render_texture_keeps_each_drawing_as_it_was(stage):
    texture = stage.add(RenderTexture((100, 100), position=(50, 50)))
    brush = Sprite(Image(quartered()))
    for brush.position in (20, 20), (70, 70):
        texture.draw(brush)
    del brush
    assert quarters_at(stage.pixels(), 20, 20) == quarters_at(stage.pixels(), 70, 70) == QUARTERS
    eraser = LayerColor(WHITE, (50, 50))
    eraser.blend = Blend.ERASE
    texture.draw(eraser)
    assert stage.lit_box() == (60, 60, 80, 80)
    picture = texture.to_pillow()
    assert (picture.getpixel((65, 25)), picture.getpixel((15, 75))) == ((*RED, 255), (0, 0, 0, 0))
    with pytest.raises(ValueError, match="into itself"):
        texture.draw(stage.scene)


def test_one_render_texture_is_drawn_into_another_as_it_was_then(stage):
    first, second = RenderTexture((20, 20)), stage.add(RenderTexture((40, 40)))
    first.clear(GREEN)
    second.draw(Sprite(first.image, position=(30, 30)))
    first.clear((*RED, 128))
    stage.add(Sprite(first.image, position=(50, 50)))
    assert (stage.at(10, 10), stage.at(50, 50)) == (GREEN, (128, 0, 0))


def test_from_lua(lua, renderer, tmp_path):
    lua("""
        local pen = cc.DrawNode:create()
        pen:drawSolidRect(cc.p(0, 0), cc.p(10, 10), cc.c4f(1, 0, 0, 1))
        local texture = cc.RenderTexture:create(20, 20)
        texture:beginWithClear(0, 0, 1, 1); pen:visit(); texture:endToLua()
        texture:saveToFile("shot.png", cc.IMAGE_FORMAT_PNG)
        local copy = cc.Sprite:createWithTexture(texture:getSprite():getTexture())
        copy:setFlippedY(true); copy:setPosition(10, 10); scene:addChild(copy)
        local disc = cc.DrawNode:create()
        disc:drawDot(cc.p(100, 50), 20, cc.c4f(1, 1, 1, 1))
        local clip, panel = cc.ClippingNode:create(disc), cc.Scale9Sprite:create("box.png")
        panel:setContentSize(cc.size(200, 100)); panel:setAnchorPoint(cc.p(0, 0))
        panel:setBlendFunc(cc.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_COLOR))
        clip:addChild(panel); scene:addChild(clip)
    """)
    lua.tick()
    shot = renderer.capture(lua.director)
    places = (5, 95), (15, 85), (100, 50), (125, 50)
    assert [shot.getpixel(place) for place in places] == [RED, BLUE, WHITE, BLACK]
    assert PIL.Image.open(tmp_path / "player" / "saves" / "shot.png").getpixel((5, 15)) == (
        *RED,
        255,
    )
    lua("scene:removeAllChildren()")
    lua.tick()
    assert lua.game.script_engine.retained_count == 1


@pytest.mark.parametrize(
    ("call", "box"),
    [
        ("drawLine(a, cc.p(60, 20), white)", (20, 19, 60, 21)),
        ("drawSegment(a, cc.p(60, 20), 5, white)", (15, 15, 65, 25)),
        ("drawRect(a, b, white)", (19, 19, 61, 61)),
        ("drawPoints({ a, b }, 2, 4, white)", (18, 18, 62, 62)),
        ("drawPolygon({ a, cc.p(60, 20), b, cc.p(20, 60) }, 4, white, 2, white)", (18, 18, 62, 62)),
        ("drawSolidCircle(b, 10, 0, 40, 2, 1, white)", (40, 50, 80, 70)),
        ("drawCircle(b, 10, 0, 40, false, white)", (49, 49, 71, 71)),
        ("drawQuadBezier(a, cc.p(40, 60), cc.p(60, 20), 20, white)", (19, 20, 61, 41)),
        ("drawCatmullRom({ a, cc.p(40, 40), cc.p(60, 20) }, 20, white)", (19, 20, 61, 41)),
    ],
)
def test_cocos_shapes(lua, renderer, call, box):
    lua(f"""local pen, a, b, white = cc.DrawNode:create(), cc.p(20, 20), cc.p(60, 60), cc.c4f(1, 1, 1, 1)
            pen:{call}; scene:addChild(pen)""")
    shot = renderer.capture(lua.director).transpose(PIL.Image.Transpose.FLIP_TOP_BOTTOM)
    assert shot.getbbox() == pytest.approx(box, abs=1)


def test_shapes_that_are_cut_together_are_as_each_alone():
    def draw(pen, seed):
        chance = random.Random(seed)
        points = [(chance.randint(0, 5), chance.randint(0, 5)) for _ in range(seed % 8)]
        pen.polygon(points, RED, GREEN).lines(points, BLUE).circle((1, 2), seed, RED, BLUE)
        return pen.rect((0, 0, seed, 9), (*RED, 0.5), radius=seed % 3)

    pens = [draw(DrawNode(), seed) for seed in range(20)]
    DrawNode._prepare_quads(pens, 1)
    DrawNode._prepare_quads([draw(pen, 27) for pen in pens], 1)
    for seed, pen in enumerate(pens):
        alone = [draw(DrawNode(), each)._drawn_quads(1) for each in (seed, 27)]
        assert np.allclose(pen._drawn_quads(1).corners, np.vstack([q.corners for q in alone]))
        assert np.array_equal(pen._drawn_quads(1).tint, np.vstack([q.tint for q in alone]))


def test_a_polygon_that_cannot_be_filled_is_refused_as_it_is_drawn():
    with pytest.raises(ValueError, match="1,000 corners"):
        DrawNode().polygon([(x, x % 2 + x * x / 1e4) for x in range(1001)])
