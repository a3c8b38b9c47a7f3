"""The less usual parts of cocos2d-x's core classes."""

import plistlib

import pytest

from lunarcade import Game, Key

LAYER = """
    _G.layer = cc.Layer:create()
    scene:addChild(layer)
"""


def click(lua, x=30, y=40):
    lua.director.input.press_button((x, y))
    lua.director.input.release_button((x, y))
    return lua.tick(times=2)


def test_a_layers_own_touch_handler_gets_a_word_and_a_place(lua):
    lua(LAYER + """
    layer:setTouchEnabled(true)
    layer:registerScriptTouchHandler(function(...) print(...) return true end)
    """)  # fmt: skip
    assert click(lua) == "began 30 40 ended 30 40"
    lua("layer:registerScriptTouchHandler(function(word, at) print(word, at[1], at[2]) end, true)")
    assert click(lua) == "began 30 40 ended 30 40"
    assert lua("layer:setTouchEnabled(false) print(layer:isTouchEnabled())") == "false"
    assert click(lua) == ""


def test_escape_is_a_layers_back_key(lua):
    lua(LAYER + "layer:setKeyboardEnabled(true) layer:registerScriptKeypadHandler(print)")
    lua.director.input.press_key(Key.ESCAPE)
    lua.director.input.release_key(Key.ESCAPE)
    assert lua.tick(times=2) == "backClicked"


def test_the_handler_manager_reaches_nodes_and_listeners(lua):
    assert lua("""
        local manager, node = ScriptHandlerMgr:getInstance(), cc.Node:create()
        manager:registerScriptHandler(node, print, cc.Handler.NODE)
        scene:addChild(node)
        manager:removeObjectAllHandlers(node)
        node:removeFromParent()
        local listener = cc.EventListenerTouchOneByOne:create()
        manager:registerScriptHandler(listener, function() print("touch") end, 40)
        dispatcher:addEventListenerWithSceneGraphPriority(listener, scene)
    """) == "enter enterTransitionFinish"  # fmt: skip
    assert click(lua) == "touch"
    lua("dispatcher:setEnabled(false)")
    assert click(lua) == ""
    lua("dispatcher:setEnabled(true) dispatcher:removeEventListenersForType(cc.EVENT_MOUSE)")
    assert click(lua) == "touch"
    lua("dispatcher:removeEventListenersForType(cc.EVENT_TOUCH_ONE_BY_ONE)")
    assert click(lua) == ""


def test_a_tilt_listener_can_be_added_and_is_never_called(lua):
    lua(LAYER + """
    layer:setAccelerometerEnabled(true)
    dispatcher:addEventListenerWithSceneGraphPriority(cc.EventListenerAcceleration:create(print), layer)
    """)  # fmt: skip
    assert click(lua) == ""


def test_a_multiplex_holds_its_layers_until_it_is_freed(lua):
    lua("""
        _G.a, _G.b = cc.Layer:create(), cc.Layer:create()
        _G.both = cc.LayerMultiplex:create(a, b)
        scene:addChild(both)
    """)
    lua.tick()
    assert lua("both:switchTo(1) print(a:isRunning(), b:isRunning())") == "false true"
    lua.tick()
    assert "no layer 2" in lua.fails("both:switchTo(2)")
    lua("both:switchTo(0) both:removeFromParent()")
    lua.tick()
    assert lua("print(tolua.isnull(a), tolua.isnull(b))") == "true true"


def test_a_normalized_position_follows_the_parent_until_the_node_is_moved(lua):
    lua(LAYER + "_G.n = cc.Node:create() n:setNormalizedPosition(cc.p(.5, .25)) layer:addChild(n)")
    assert lua("print(n:getPosition()) layer:setContentSize(40, 40)") == "100 25"
    lua.tick()
    assert lua("print(n:getPosition()) n:setPosition(1, 2) layer:setContentSize(8, 8)") == "20 10"
    lua.tick()
    assert lua("print(n:getPosition())") == "1 2"


def test_children_are_found_by_a_path(lua):
    assert lua("""
        local a, b, c = cc.Node:create(), cc.Node:create(), cc.Node:create()
        scene:addChild(a, 0, "a") a:addChild(b, 0, "b1") a:addChild(c, 0, "b2")
        scene:enumerateChildren("a/b[[:digit:]]", function(n) print(n:getName()) end)
        scene:enumerateChildren("//b.", function(n) print(n:getName()) return true end)
        print(cc.utils:findChild(scene, "b2") == c, #cc.utils:findChildren(scene, "b1"))
        a:setPosition(3, 4)
        print(b:getNodeToWorldTransform()[13], b:getWorldToNodeAffineTransform().ty)
    """) == "b1 b2 b1 true 1 3 -4"  # fmt: skip


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        ({"animations": {"walk": {"frames": ["a", "gone", "a"], "delay": 0.5}}}, "2 1 1 false"),
        (
            {
                "properties": {"format": 2},
                "animations": {
                    "walk": {
                        "frames": [{"spriteframe": "a", "delayUnits": 3}],
                        "delayPerUnit": 0.5, "loops": 2, "restoreOriginalFrame": True,
                    }
                },
            },
            "1 1.5 2 true",
        ),
    ],
)  # fmt: skip
def test_animations_load_from_a_property_list(lua, document, expected):
    lua.write("assets/moves.plist", plistlib.dumps(document))
    assert lua("""
        local frame = cc.SpriteFrame:create("box.png", cc.rect(0, 0, 4, 4))
        cc.SpriteFrameCache:getInstance():addSpriteFrame(frame, "a")
        cc.AnimationCache:getInstance():addAnimations("moves.plist")
        local walk = cc.AnimationCache:getInstance():getAnimation("walk")
        print(#walk:getFrames(), walk:getDuration(), walk:getLoops(), walk:getRestoreOriginalFrame())
    """) == expected  # fmt: skip


def test_a_frame_can_change_and_its_clone_does_not(lua):
    assert lua("""
        local frame = cc.SpriteFrame:create("box.png", cc.rect(0, 0, 4, 4))
        local copy = frame:clone()
        frame:setRect(cc.rect(2, 0, 8, 6))
        local sprite = cc.Sprite:createWithSpriteFrame(frame)
        print(sprite:getContentSize().width, copy:getRect().width)
        print(sprite:getTexture() == director:getTextureCache():addImage("box.png"))
    """) == "8 4 true"  # fmt: skip


def test_a_batch_gives_its_blend_to_its_sprites(lua):
    assert lua("""
        local batch, early, late = cc.SpriteBatchNode:create("box.png"), cc.Sprite:create(), cc.Sprite:create()
        batch:addChild(early)
        batch:setBlendFunc(cc.blendFunc(gl.ONE, gl.ONE))
        batch:addChild(late)
        print(early:getBlendFunc().dst, late:getBlendFunc().dst, late:getBatchNode() == batch)
    """) == "1 1 true"  # fmt: skip


def test_an_action_can_be_changed_before_it_runs(lua):
    lua("""
        local move = cc.MoveBy:create(1, cc.p(10, 0))
        move:setDuration(2)
        local twice = cc.Repeat:create(cc.DelayTime:create(1), 2)
        twice:setInnerAction(move)
        scene:runAction(twice)
    """)
    lua.tick()
    lua.tick(3)
    assert lua.scene.x == pytest.approx(15)
    assert "3D" in lua.fails("local turn = cc.RotateBy:create(1, { x = 90, y = 0, z = 0 })")


def test_an_animate_knows_its_frame(lua):
    lua("""
        local frame, sprite = cc.SpriteFrame:create("box.png", cc.rect(0, 0, 4, 4)), cc.Sprite:create()
        scene:addChild(sprite)
        local animation = cc.Animation:createWithSpriteFrames({ frame, frame, frame }, 1)
        _G.playing = sprite:runAction(cc.Animate:create(animation))
    """)  # fmt: skip
    lua.tick()
    lua.tick(1.5)
    assert lua("print(playing:getCurrentFrameIndex())") == "1"


def test_making_a_view_sizes_the_one_window(lua):
    lua('director:setOpenGLView(cc.GLViewImpl:createWithRect("Game", cc.rect(0, 0, 320, 240)))')
    assert lua.director.viewport.window_size == (320, 240)


def test_lines_cross_where_bundled_frameworks_expect(lua):
    code = "print(vec2_isLineIntersect(cc.p(0, 0), cc.p(4, 0), cc.p(1, -1), cc.p(1, 1)))"
    assert lua(code) == "true 0.25 0.5"


def test_a_streak_fades_away_behind_its_node(lua):
    lua('_G.s = cc.MotionStreak:create(1, -1, 10, cc.c3b(9, 9, 9), "box.png") scene:addChild(s)')
    for x in 20, 40, 60:
        lua(f"s:setPosition({x}, 50)")
        lua.tick(0.25)
    (streak,) = lua.scene.children
    quads = streak._drawn_quads(1)
    assert quads.corners.min(axis=(0, 1)) == pytest.approx((-40, -5))
    assert quads.corners.max(axis=(0, 1)) == pytest.approx((0, 5))
    assert sorted(set(quads.tint[..., 3].flat)) == [0.5, 0.75, 1]
    lua.tick(1)
    assert len(streak._drawn_quads(1).ids) == 0


def test_in_a_project_new_makes_a_node_that_outlives_its_frame(tmp_path, vm, capsys):
    (tmp_path / "main.lua").write_text("""
        local director, sprite = cc.Director:getInstance(), cc.Sprite:new()
        director:runWithScene(cc.Scene:create())
        director:getScheduler():scheduleScriptFunc(function() print(tolua.type(sprite)) end, 0)
    """)
    with Game(tmp_path, lua=vm) as game:
        game.start()
        for _ in range(3):
            game.director.tick(0.1)
    assert capsys.readouterr().out.split()[-1] == "cc.Sprite"


def test_a_project_goes_on_after_what_cocos2d_x_lets_pass(tmp_path, vm, lua):
    mistakes = [
        "node:runAction(cc.MoveBy:create(-1, cc.p(5, 0)))",
        "node:runAction(cc.Spawn:create(rise, cc.RepeatForever:create(rise)))",
        "node:runAction(cc.Repeat:create(cc.RotateBy:create(1, 10), -1))",
        "cc.EventListenerKeyboard:create():registerScriptHandler(print, 40)",
    ]
    start = "local node, rise = cc.Scene:create(), cc.MoveBy:create(1, cc.p(0, 7))\n"
    for mistake in mistakes:
        assert lua.fails(start + mistake).startswith("snippet.lua:2: cc.")
    (project := tmp_path / "project").mkdir()
    end = "\ncc.Director:getInstance():runWithScene(node)"
    (project / "main.lua").write_text(start + "\n".join(mistakes) + end)
    with Game(project, lua=vm) as game:
        game.start()
        for dt in 0, 0, 1, 1, 1:
            game.director.tick(dt)
        scene = game.director.running_scene
        assert (*scene.position, scene.rotation) == pytest.approx((5, 7, 30))
        assert not game.errors


def test_a_radial_gradient_shades_outwards(lua, renderer):
    lua("""
        local red, blue = cc.c4b(255, 0, 0, 255), cc.c4b(0, 0, 255, 255)
        _G.glow = cc.LayerRadialGradient:create(red, blue, 10, cc.p(100, 50), 0.5)
        glow:setRadius(40)
        scene:addChild(glow)
    """)
    lua.tick()
    frame = renderer.capture(lua.director).convert("RGB").resize((200, 100))
    assert [frame.getpixel((x, 50)) for x in (110, 160)] == [(255, 0, 0), (0, 0, 255)]
