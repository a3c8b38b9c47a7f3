import numpy as np
import pytest

from lunarcade import Backdrop, Camera, Image, LayerColor, Node, Parallax, Scene, actions
from support.pictures import BLUE, GREEN, RED, WHITE, quartered, quarters_at


@pytest.fixture
def camera(scene):
    scene.director.viewport.set_design((100, 100))
    scene.director.viewport.window_size = 100, 100
    return scene.add_child(Camera())


def test_it_follows_in_the_frame_in_which_the_target_moves(camera, director):
    hero = camera.add_child(Node(position=(100, 0))).add_child(Node(position=(200, 70)))
    camera.follow(hero, offset=(0, 10))
    assert camera.center == (300, 80)
    hero.run_action(actions.MoveBy(1, (60, 0)))
    for _ in range(4):
        director.tick(0.25)
        assert hero.to_world((0, 0)) == pytest.approx((50, 40))
    hero.remove_from_parent()
    director.tick(0.25)
    assert camera.center == (345, 80)


def test_slack_and_lag_do_not_depend_on_the_frame_rate(camera, director):
    hero, ends = camera.add_child(Node()), []
    for frames in 10, 100:
        hero.position = 0, 0
        camera.follow(hero, lag=1, slack=(20, 20))
        director.tick(0)
        hero.position = 120, 15
        for _ in range(frames):
            director.tick(1 / frames)
        ends.append(camera.center)
    assert ends == [pytest.approx((95.02, 0), abs=0.01)] * 2


def test_bounds_hold_at_any_zoom_and_a_small_world_is_centred(camera):
    camera.bounds = 0, 0, 1000, 80
    camera.center = -500, 0
    assert camera.view == (0, -10, 100, 100)
    camera.zoom = 2
    camera.center = 5000, 5000
    assert camera.view == (950, 30, 50, 50)
    assert camera.to_local((100, 100)) == (1000, 80)
    with pytest.raises(ValueError, match="zoom"):
        camera.zoom = 0


def test_a_shake_dies_away_and_waits_while_the_scene_is_covered(camera, director, scene):
    camera.center = 50, 50
    camera.shake(10, 1)
    offsets = []
    for _ in range(20):
        director.tick(0.02)
        offsets.append(max(map(abs, camera.position)))
    assert 5 < max(offsets) <= 10 and camera.center == (50, 50)
    director.push_scene(Scene())
    director.tick(0)
    director.tick(5)
    director.pop_scene()
    director.tick(0)
    assert camera.position != (0, 0)
    director.tick(0.7)
    assert camera.position == (0, 0)


def test_a_hud_stays_put_and_parallax_lags(stage):
    camera = stage.add(Camera())
    camera.add_child(LayerColor(RED, (10, 10), position=(60, 0)))
    camera.add_child(Parallax(0.25)).add_child(LayerColor(GREEN, (10, 10), position=(60, 20)))
    stage.add(LayerColor(BLUE, (10, 10), position=(60, 40)))
    camera.center = 90, 50
    stage.director.tick(0)
    assert (stage.at(21, 5), stage.at(51, 25), stage.at(61, 45)) == (RED, GREEN, BLUE)


def test_a_backdrop_fills_the_view_wherever_that_is(stage):
    camera = stage.add(Camera())
    camera.add_child(Backdrop(Image(quartered())))
    for x in 50, -10_030:
        camera.center = x, 7010
        assert quarters_at(stage.pixels(), 90, 10) == [RED, GREEN, BLUE, WHITE]
        assert np.all(stage.pixels().max(axis=2) > 200)


def test_from_lua(lua):
    lua("""
        camera, hero, far = lunarcade.Camera:create(cc.rect(0, 0, 900, 100)), cc.Node:create(), cc.Node:create()
        local parallax = cc.ParallaxNode:create()
        parallax:addChild(far, 0, cc.p(0.5, 1), cc.p(7, 0))
        scene:addChild(camera); camera:addChild(hero); camera:addChild(parallax)
        camera:addChild(lunarcade.Parallax:create(0.5))
        camera:follow(hero, { slack = cc.p(0, 5) }); hero:setPosition(300, 0)
    """)  # fmt: skip
    lua.tick()
    assert lua("print(camera:getView().x, far:convertToWorldSpace(cc.p(0, 0)).x)") == "200 -93"


@pytest.mark.parametrize("zoom", [1, 0.5])
def test_a_backdrop_of_very_many_copies_looks_like_one_of_few(stage, zoom):
    stage.director.viewport.set_design((700, 600))
    stage.director.viewport.window_size = 700, 600
    side = round(2 / zoom)
    camera = stage.add(Camera(zoom=zoom))
    camera.add_child(Backdrop(image := Image(quartered((side, side)))))
    image.pixel_art, camera.center = True, (-5000, 9000)
    assert np.array_equal(stage.pixels(), np.tile([[BLUE, RED], [WHITE, GREEN]], (350, 300, 1)))
    assert stage.renderer.trees.quads_drawn == 1
