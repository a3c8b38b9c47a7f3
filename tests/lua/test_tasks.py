"""Tasks, results and transitions, from Lua."""

import pytest

from lunarcade import ScriptError
from support.lua import scene_file


def test_a_task_waits_for_time_an_action_and_an_event(lua):
    assert lua("""
        lunarcade.startTask(scene, function(node)
          print("start")
          pcall(lunarcade.wait, 1)
          print(lunarcade.waitForAction(node:runAction(cc.DelayTime:create(1))))
          print(lunarcade.waitForEvent("lua") == scene, lunarcade.waitForEvent("python").n)
          coroutine.yield("anything")
          print("next frame")
        end)
    """) == "start"  # fmt: skip
    assert lua.tick(1, times=3) == ""
    assert lua.tick(1) == "true"
    lua('dispatcher:dispatchCustomEvent("lua", scene)')
    lua.director.events.emit("python", {"n": 4})
    assert lua.printed() == "true 4"
    assert lua.tick() == "next frame"


def test_a_lua_task_asks_a_python_scene(lua):
    lua.write("scenes/dialog.py", """
        from lunarcade import Scene
        class Dialog(Scene):
            def on_update(self, dt):
                self.close({"sure": True})
    """)  # fmt: skip
    lua("""
        lunarcade.startTask(scene, function()
          print(lunarcade.ask(lunarcade.scene("dialog")).sure, scene:isRunning())
        end)
    """)
    assert lua.tick(times=2) == "true true"


def test_on_result_hears_a_scene_that_closes_twice_once(lua):
    lua.write("scenes/dialog.lua", scene_file("""
        function S:onEnter() lunarcade.close(self, 1, cc.TransitionFade:create(1)) lunarcade.close(self, 2) end
    """))  # fmt: skip
    lua(
        'function scene:onResult(result) print(result) end director:pushScene(lunarcade.scene("dialog"))'
    )
    assert lua.tick(1, times=2) == ""
    assert lua.tick(1, times=2) == "1"


def test_a_task_ends_with_its_node_or_when_cancelled(lua):
    lua("""
        local function forever() while true do lunarcade.wait() print("on") end end
        local node = cc.Node:create()
        scene:addChild(node)
        lunarcade.startTask(node, forever)
        node:removeFromParent()
        lunarcade.cancel(lunarcade.startTask(scene, forever))
    """)
    assert lua.tick(times=2) == ""
    assert lua.game._host.ask(b"measure")[1] == 1  # only the main scene's class is referred to


def test_an_error_in_a_task_has_its_line(lua):
    lua("lunarcade.startTask(scene, function()\nlunarcade.wait()\nlunarcade.ask(scene)\nend)")
    with pytest.raises(
        ScriptError, match=r"^snippet.lua:3: lunarcade.ask: .* on the stack already"
    ):
        lua.tick()
    assert "can only wait inside" in lua.fails("lunarcade.wait(1)")
    assert "can only wait inside" in lua.fails(
        "lunarcade.startTask(scene, function() coroutine.wrap(lunarcade.wait)() end)"
    )


def test_a_scene_that_shows_through_stays_whole_until_the_transition_ends(lua, renderer):
    lua("""
        local level, menu = cc.Scene:create(), cc.Scene:create()
        floor = cc.LayerColor:create(cc.c4b(255, 0, 0, 255))
        level:addChild(floor)
        lunarcade.setOverlay(menu)
        director:pushScene(level)
        director:pushScene(menu)
    """)
    lua.tick()
    lua("director:popToRootScene(cc.TransitionFade:create(1))")
    lua.tick(times=2)
    assert renderer.capture(lua.director).getpixel((9, 9)) == (255, 0, 0)
    lua.tick(1)
    assert lua("print(tolua.isnull(floor))") == "true"


def test_a_transition_written_in_lua(lua, renderer):
    lua("""
        director:pushScene(lunarcade.transition(1, cc.Scene:create(), function(progress, width, height)
          return { { picture = "plain", color = cc.c3b(0, 255, 0), rect = cc.rect(0, 0, width * progress, height) } }
        end))
    """)
    lua.tick(0.25, times=2)
    frame = renderer.capture(lua.director)
    assert (frame.getpixel((45, 9)), frame.getpixel((55, 9))) == ((0, 255, 0), (0, 0, 0))


def test_an_action_that_was_stopped_earlier_gives_false(lua):
    assert lua("""
        local action = scene:runAction(cc.DelayTime:create(1))
        scene:stopAction(action)
        lunarcade.startTask(scene, function() print(lunarcade.waitForAction(action)) end)
    """) == "false"  # fmt: skip
