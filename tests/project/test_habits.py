"""What games have come to rely on in cocos2d-x."""

import numpy as np
import pytest

from lunarcade import Key, ScriptError
from lunarcade.reload.reloader import Reloader
from support.project import png

FILES = {"res/a.png": png(2, 2)}


def test_a_method_with_no_result_returns_its_object(project):
    code = """
    local node = cc.Node:create()
    print(node:setAnchorPoint(1, 1):setPosition(1, 2):setVisible(true):setTag(4) == node)
    print(director:resume() == director, node:getParent())
    """
    assert project(code) == "true true nil"


def test_every_engine_object_is_a_userdata_that_can_have_a_peer(project):
    code = """
    local frame, move = cc.SpriteFrame:create("a.png", cc.rect(0, 0, 1, 1)), cc.DelayTime:create(2)
    print(type(frame), tolua.type(frame), type(director), type(cc.Sprite), type(cc.p(0, 0)))
    tolua.setpeer(move, { name = "wait" })
    print(move.name, move:getDuration(), tolua.getpeer(move).name, cc.DelayTime:create(1).name)
    scene:runAction(move)
    """
    expected = "userdata cc.SpriteFrame userdata table table wait 2 wait nil"
    assert project(code, FILES) == expected


def test_a_freed_node_has_lost_its_fields_and_refuses_its_methods(project):
    code = """
    local node = cc.Node:create()
    node.alive = true
    scene:runAction(cc.CallFunc:create(function() print(node.alive) node:getTag() end))
    """
    project(code)
    assert project.tick() == "nil"
    assert "was freed" in project.headlines[0]


def test_a_callback_after_remove_self_is_still_called(project):
    code = """
    local node = cc.Node:create()
    local function say(text) return cc.CallFunc:create(function() print(text) end) end
    scene:addChild(node)
    node:runAction(cc.Sequence:create(
      cc.DelayTime:create(1), cc.RemoveSelf:create(), say("gone"), cc.DelayTime:create(1), say("late")
    ))
    """
    project(code)
    assert project.tick(5, times=3) == "gone"


def test_a_menu_item_takes_one_sprite_twice(project):
    code = """
    local sprite = cc.Sprite:create("a.png")
    print(cc.MenuItemSprite:create(sprite, sprite):getChildrenCount(), sprite:isVisible())
    """
    assert project(code, FILES) == "1 true"


def test_the_standard_library_is_as_lenient_on_both_vms(project):
    code = """
    print(math.random(0), math.random(3, 2), math.mod(7, 4), table.getn({ 1 }))
    """
    assert project(code) == "1 3 3 1"


def test_keys_do_not_work_a_projects_menus(project):
    code = """
    local item = cc.MenuItemImage:create("a.png", "a.png")
    item:registerScriptTapHandler(function() print("pressed") end)
    scene:addChild(cc.Menu:create(item))
    """
    project(code, FILES)
    for key in Key.DOWN, Key.ENTER, Key.SPACE:
        project.game.director.input.press_key(key)
        assert project.tick() == ""


def test_a_networking_module_loads_and_its_use_names_the_feature(project):
    project("local http = require('socket.http') print('loaded') http.request('')", errors=1)
    assert project.headlines[0].endswith("Lunarcade has no support for networking")


def test_a_module_finds_its_name_in_its_callers_first_local_as_the_frameworks_import_does(project):
    files = {"src/app/part.lua": "print((select(2, debug.getlocal(2, 1))))"}
    assert project('require("app.part")', files) == "app.part"
    project.write({"src/app/part.lua": files["src/app/part.lua"] + " -- saved again"})
    assert Reloader(project.game).reload(["src/app/part.lua"])
    assert project.tick() == "app.part"


def test_an_absent_field_is_0_and_the_edge_of_a_texture_goes_on(project):
    code = """
        local sprite = cc.Sprite:create("red.png")
        sprite:setTextureRect(cc.size(30, 20))
        sprite:runAction(cc.Place:create({ y = 5 }))
        scene:addChild(sprite)
    """
    project(code, {"red.png": png(4, 4, "red")})
    project.tick()
    (sprite,) = project.game.director.running_scene.children
    assert (project.game.errors, sprite.position, sprite.content_size) == ((), (0, 5), (30, 20))
    assert (np.asarray(sprite.image._pixels) == (255, 0, 0, 255)).all()


def test_an_absent_field_is_still_an_error_in_our_own_games(lua):
    with pytest.raises(ScriptError, match="got a table with y"):
        lua("scene:setPosition({ y = 5 })")


def test_the_collector_cannot_be_made_to_run_without_rest(project):
    assert (
        project('collectgarbage("setpause", 100) print(collectgarbage("setpause", 300))') == "200"
    )


def test_the_os_clocks_count_frames_and_repeat_with_a_seed(project):
    code = """
        local time, clock = os.time(), os.clock()
        math.randomseed(time)
        print(math.random(1e9), os.date("%d%H%M%S"))
        performWithDelay(scene, function() print(("%.1f"):format(os.clock() - clock)) end, 0.5)
    """
    first, again, other = (project.run(code, "--seed", seed).split() for seed in "112")
    assert first == again and first[0] != other[0] and first[2] == "0.5"


def test_json_keeps_the_habits_of_cocos2d_x(project):
    code = 'local t, after = json.decode("[1,null,2] x") print(#t, after, json.encode({ a = 1, f = print }))'
    assert project(code) == '2 11 {"a":1}'
