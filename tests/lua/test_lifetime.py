"""What holds a script, and when it is freed."""

import gc

import psutil
import pytest

from lunarcade import DirectorError, Node, Scene
from lunarcade.core import table
from support.lua import scene_file


def test_a_loose_node_lives_until_the_end_of_its_frame(lua):
    lua("""
        loose, removed, kept, child = cc.Node:create(), cc.Sprite:create(), cc.Node:create(), cc.Node:create()
        kept:retain()
        kept:addChild(child)
        scene:addChild(removed)
        removed.hp = 1
        removed:removeFromParent()
        removed:setPosition(removed.hp, 2)
    """)
    lua.tick()
    state = "for _, n in ipairs({ loose, removed, kept, child }) do print(tolua.isnull(n)) end"
    assert lua(state) == "true true false false"
    assert lua.fails("print(removed.hp)") == (
        "snippet.lua:1: cannot use 'hp' of a cc.Sprite that was freed because it was removed from "
        "its parent; call retain() on it to keep it, or check tolua.isnull() first"
    )
    assert "in no scene at the end of the frame" in lua.fails("scene:addChild(loose)")
    assert "was freed" in lua.fails("cc.Node.setPosition(loose, 1, 2)")
    assert "released more often" in lua.fails("kept:release() kept:release()")
    lua.tick()
    assert lua(state) == "true true true true"


def test_a_freed_node_cannot_reach_the_row_that_it_had(lua):
    lua("stale = cc.Node:create() move = stale.setPosition")
    lua.tick()
    fresh = [Node() for _ in range(5)]
    lua.fails("move(stale, 9, 9)")
    assert all(node.position == (0, 0) for node in fresh)


def test_a_retained_child_outlives_its_parent_and_can_be_added_again(lua):
    lua("child = cc.Node:create() child:retain() cc.Node:create():addChild(child)")
    lua.tick()
    assert (
        lua("print(child:getParent()) scene:addChild(child) print(child:getReferenceCount())")
        == "nil 2"
    )


def test_a_lua_node_under_a_python_node_is_freed_when_that_is_cut_off(lua):
    lua("leaf = cc.Node:create() scene:addChild(leaf)")
    (leaf,) = lua.scene.children
    leaf.remove_from_parent()
    branch = lua.scene.add_child(Node())
    branch.add_child(Node()).add_child(leaf)
    lua.tick()
    assert lua("print(tolua.isnull(leaf))") == "false"
    branch.remove_from_parent()
    lua.tick()
    assert lua("print(tolua.isnull(leaf))") == "true"
    leaf.position = 1, 2
    assert leaf.position == (1, 2)


def test_the_engine_says_what_is_held_and_by_whom(lua):
    lua.write("scenes/next.lua", scene_file())
    lua(
        'scene:addChild(cc.Node:create()) waiting = lunarcade.scene("next") cc.Node:create():retain()'
    )
    lua.tick()
    engine = lua.director.script_engine
    held = [(type(hold.target), hold.owners) for hold in engine.held()]
    assert held == [
        (Scene, (lua.director,)),
        (Node, (lua.scene,)),
        (Scene, (lua.scene,)),
        (Node, (lua.game._host,)),
    ]
    lua.director.end()
    lua.tick()
    assert engine.retained_count == 1


def test_a_scene_waits_with_its_maker_and_goes_with_it(lua):
    lua.write("scenes/next.lua", scene_file())
    lua("""
        pushed, forgotten = lunarcade.scene("next"), lunarcade.scene("next")
        fade = cc.TransitionFade:create(0, cc.Scene:create())
    """)
    lua.tick(times=3)
    lua("director:replaceScene(pushed) director:pushScene(fade)")
    lua.tick()
    assert lua("print(tolua.isnull(pushed), tolua.isnull(forgotten))") == "false true"
    assert "the scene 'main' left the stack" in lua.fails("scene:getTag()")
    assert "without pushing it" in lua.fails("director:pushScene(forgotten)")


def test_a_scene_made_in_a_constructor_waits_with_that_scene(lua):
    lua.write("scenes/inner.lua", scene_file())
    lua.write(
        "scenes/outer.lua", scene_file('function S:ctor() _G.inner = lunarcade.scene("inner") end')
    )
    lua('director:replaceScene(lunarcade.scene("outer"))')
    lua.tick(times=2)
    assert lua("print(tolua.isnull(inner))") == "false"


def test_a_freed_scene_cannot_be_pushed_unless_python_retained_it(lua):
    lua.write("scenes/next.lua", scene_file('function S:onEnter() print("enter") end'))
    freed, kept = lua.game.scene("next"), lua.game.scene("next")
    lua.game.script_engine.retain_script_object("the test", kept)
    for scene in freed, kept:
        lua.director.push_scene(scene)
        lua.tick()
        lua.director.pop_scene()
        lua.tick()
    with pytest.raises(DirectorError, match="has been freed, because the scene 'next' left"):
        lua.director.push_scene(freed)
    lua.director.push_scene(kept)
    assert lua.tick() == "enter"


HEAVY = """
local ballast = string.rep("x", 2000) .. math.random()
function S:ctor(args)
  for i = 1, 3 do
    local sprite = cc.Sprite:create("box.png")
    sprite.owner = self
    self:addChild(sprite)
  end
  self.closure = function() return self, ballast end
  self.thread = coroutine.wrap(function() while true do self:getTag() coroutine.yield() end end)
  self.n = args.n
  lunarcade.every(self, 1, self.closure)
  self:registerScriptHandler(self.closure)
  if args.n % 5 ~= 0 then return end -- the rest takes most of the time
  self:addChild(cc.Label:createWithSystemFont("No. " .. args.n, "Arial", 12))
  local item = cc.MenuItemFont:create("Go")
  item:registerScriptTapHandler(self.closure)
  self:addChild(cc.Menu:create(item))
  self.action = schedule(self, self.closure, 1)
  lunarcade.startTask(self, function() lunarcade.waitForEvent("never") return self end)
  local keys = cc.EventListenerKeyboard:create()
  keys:registerScriptHandler(self.closure, cc.Handler.EVENT_KEYBOARD_PRESSED)
  self:getEventDispatcher():addEventListenerWithSceneGraphPriority(keys, self)
end
function S:update()
  self.thread()
  if self.done then return end
  self.done = true
  local next = lunarcade.scene("heavy", { n = self.n + 1 })
  cc.Director:getInstance():replaceScene(self.n % 50 == 0 and cc.TransitionFade:create(0.01, next) or next)
end
"""


def test_ten_thousand_replaces_leave_nothing_behind(lua, renderer):
    lua.write("scenes/heavy.lua", scene_file(HEAVY))
    director, stats = lua.director, renderer.ctx.stats
    director.replace_scene(lua.game.scene("heavy", {"n": 1}))

    def play_until(count):
        while (director.running_scene.args or {"n": 0})["n"] < count:
            director.tick(1 / 60)
            if director.frame_count % 99 == 0:
                renderer.capture(director)
        renderer.capture(director)
        renderer.ctx.gc()
        heap, references = lua.game._host.ask(b"measure")
        objects = [made - freed for made, freed in (stats.buffer, stats.texture, stats.framebuffer)]
        counts = table.rows_in_use(), lua.game.script_engine.retained_count, references, objects
        return counts, heap, psutil.Process().memory_info().rss

    while director._switcher.playing is None:
        director.tick(1 / 60)
    renderer.capture(director)  # makes the buffers for a second scene, which are then kept
    gc.collect()
    gc.disable()  # nothing may wait for the cycle collector
    try:
        counts, heap, rss = play_until(1010)
        later_counts, later_heap, later_rss = play_until(10_010)
    finally:
        gc.enable()
    assert later_counts == counts
    assert later_heap - heap < 300  # kilobytes; one scene that leaked in ten would be over 2,000
    assert later_rss - rss < 5_000_000
    director.end()
    director.tick(0)
    assert lua.game.script_engine.retained_count == 0
