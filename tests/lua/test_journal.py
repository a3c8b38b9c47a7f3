"""LuaJIT puts off making, adopting and removing sprites. No game may be able to tell."""

import gc

import pytest

from lunarcade import Node, Sprite
from lunarcade.core import table
from lunarcade.core.lifecycle import parents_first
from lunarcade.lua.journal import Journal
from lunarcade.lua.vm import available_vms
from support.project import Project, png

# Calls that are put off, with now and then one that is not, or that is wrong.
SHUFFLE = """
math.randomseed(%d)
local random, all, last = math.random, { scene }, scene
local function any() return random() < 0.5 and last or all[random(#all)] end
local function keep(node) all[#all + 1], last = node, node return node end
local function maybe(...) return (select(random(select("#", ...)), ...)) end
local function sprite() return keep(cc.Sprite:create(maybe("wide.png", "tall.png"))) end
local function parent() return random() < 0.6 and scene or any() end
cc.SpriteFrameCache:getInstance():addSpriteFrame(cc.SpriteFrame:create("wide.png", cc.rect(0, 0, 3, 2)), "cut")
for _, class in ipairs({ ccui.Layout, ccui.ScrollView, ccui.ListView, cc.Node, cc.ClippingNode }) do
  scene:addChild(keep(class:create()))
end

local usual = {
  sprite,
  function() parent():addChild(sprite()) end,
  function() parent():addChild(sprite(), maybe(nil, 0, -1, 2), maybe(nil, -1, 0, 7)) end,
  function() parent():addChild(keep(cc.Sprite:createWithSpriteFrameName("cut"))) end,
  function() any():setAnchorPoint(random(), 0) any():setPosition(random(99), 1) end,
  function() local node = any() if node ~= scene then node:removeFromParent(maybe(nil, true, false)) end end,
  function() parent():removeChild(any(), maybe(nil, true, false)) end,
}
local rare = {
  function() any():addChild(any()) end,
  function() sprite():addChild(last) end,
  function() any():setLocalZOrder(random(-1, 1)) end,
  function() parent():addChild(sprite(), maybe(1.5, "1", 2 ^ 40, 0 / 0)) end,
  function() parent():addChild(sprite(), 0, maybe("name", true, 0.5)) end,
  function() any():removeFromParentAndCleanup(maybe(1, "no", false)) end,
  function() any():retain() end,
  function() any():runAction(cc.MoveBy:create(1, cc.p(5, 0))) end,
  function() local at = #all any():registerScriptHandler(function(event) print(at, event) end) end,
  function() print(any():getChildrenCount(), any():isRunning(), any():getParent() == scene) end,
  function() cc.Sprite:create(maybe("missing.png", 5)) end,
}
director:getScheduler():scheduleScriptFunc(function()
  local alive = {}
  for _, node in ipairs(all) do
    if not tolua.isnull(node) then alive[#alive + 1] = node end
  end
  all, last = alive, scene
  print(#all)
  local often = maybe(0.02, 0.05, 0.3)
  for _ = 1, 150 do
    local choices = random() < often and rare or usual
    local ok, problem = pcall(choices[random(#choices)])
    if not ok then print((problem:gsub("^.-:%%d+: ", ""))) end
  end
end, 0, false)
"""


def described(node):
    return (
        type(node), len(node.children), node.z_order, node.tag, node.name, node.is_running,
        node._life_phase, node._cleaned_up, node.position, node.anchor, node.content_size,
        getattr(node, "image", None) and node.image.size, table.images[node._table_row] > 0,
    )  # fmt: skip


@pytest.mark.skipif("luajit" not in available_vms(), reason="lupa has no LuaJIT here")
@pytest.mark.parametrize("seed", range(6))
def test_a_random_game_goes_as_it_does_on_the_vm_with_no_journal(tmp_path, capsys, seed):
    def play(vm):
        project = Project(tmp_path / vm, vm, capsys)
        seen = [project(SHUFFLE % seed, {"res/wide.png": png(8, 2), "res/tall.png": png(2, 6)})]
        for _ in range(8):
            seen.append(project.tick(0.1))
            seen.append([described(hold.target) for hold in project.game.script_engine.held()])
            seen.append(list(map(described, parents_first(project.game.director.running_scene))))
        project.close()
        return [capsys.readouterr().out, *seen]

    put_off, at_once = play("luajit"), play("lua51")
    assert put_off == at_once
    assert len(put_off[-1]) > 50


@pytest.fixture
def crossings(lua, vm, monkeypatch):
    """Run a snippet, and return how often it had Python make a sprite or settle the journal."""
    if vm != "luajit":
        pytest.skip("only LuaJIT has a journal")
    calls = []
    for owner, name in (Journal, "settle"), (Sprite, "_of"):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args, real=real: calls.append(0) or real(*args))

    def count(code):
        calls.clear()
        lua(code)
        return len(calls)

    return count


def test_thousands_of_sprites_come_and_go_in_a_few_crossings(lua, crossings):
    code = """
        for index = 1, 3000 do
          local sprite = cc.Sprite:create("box.png")
          scene:addChild(sprite, 0, index)
          if index % 3 == 1 then sprite:removeFromParent() end
          if index % 3 == 2 then scene:removeChild(sprite) end
        end"""
    assert 0 < crossings(code) < 100
    assert [child.tag for child in lua.scene.children] == [*range(3, 3001, 3)]


def test_the_journal_rests_while_each_sprite_needs_python_anyway(crossings):
    loop = 'for _ = 1, 2000 do local s = cc.Sprite:create("box.png") scene:addChild(s) %s end'
    assert 2000 <= crossings(loop % "s:setName('one')") < 2100
    assert crossings(loop % "") < 300


def test_what_was_done_before_an_error_stays_done(lua):
    lua.fails('for _ = 1, 5 do scene:addChild(cc.Sprite:create("box.png")) end error("stop")')
    assert [child.is_running for child in lua.scene.children] == [True] * 5


def test_a_name_that_is_given_another_frame_means_that_one_at_once(lua):
    code = """
        for width = 1, 3 do
          local frame = cc.SpriteFrame:create("box.png", cc.rect(0, 0, width, 1))
          cc.SpriteFrameCache:getInstance():addSpriteFrame(frame, "cut")
          for _ = 1, 2 do print(cc.Sprite:createWithSpriteFrameName("cut"):getContentSize().width) end
        end"""
    assert lua(code) == "1 1 2 2 3 3"


def test_a_python_parent_with_its_own_ways_hears_of_each_child_at_once(lua):
    class Box(Node):
        pass

    class Counting:
        def add_child(self, child, *args, **options):
            print("in")
            return Node.add_child(self, child, *args, **options)

        def remove_child(self, child, cleanup=True):
            print("out")
            Node.remove_child(self, child, cleanup)

    lua.scene.add_child(Box(name="box"))
    Box.add_child, Box.remove_child = Counting.add_child, Counting.remove_child  # as a reload does
    code = """
        local box = scene:getChildByName("box")
        local a, b = cc.Sprite:create("box.png"), cc.Sprite:create("box.png")
        box:addChild(a) box:addChild(b) print("both") a:removeFromParent() box:removeChild(b)"""
    assert lua(code) == "in in both out out"


def test_a_spy_on_one_of_the_engines_own_nodes_sees_every_child(lua):
    seen, add_child = [], lua.scene.add_child
    lua.scene.add_child = lambda child, z: seen.append(add_child(child, z))
    lua('for _ = 1, 3 do scene:addChild(cc.Sprite:create("box.png")) end')
    assert len(seen) == 3


def test_a_hook_that_python_gives_to_a_sprite_is_called_at_its_removal(lua):
    lua('for _ = 1, 2 do sprite = cc.Sprite:create("box.png") scene:addChild(sprite) end')
    lua.scene.children[1].on_exit = lambda: print("exit")
    assert lua('sprite:removeFromParent() print("after")') == "exit after"


def test_rows_that_are_lent_and_not_used_come_back(lua):
    gc.collect()
    before = table.rows_in_use()
    for count in 2, 700, 3:
        lua(f'for _ = 1, {count} do cc.Sprite:create("box.png") end')
        assert table.rows_in_use() == before + count
        lua.tick()
    assert table.rows_in_use() == before


def test_a_full_table_refuses_the_sprite_that_does_not_fit(lua, monkeypatch):
    spare = table.lend(3)
    while len(spare) < 3:
        spare += table.lend(1)
    monkeypatch.setattr(table, "MAX_NODES", 0)
    monkeypatch.setattr(table, "_ready", spare)
    monkeypatch.setattr(table, "_spent", [])
    problem = lua.fails('for _ = 1, 9 do scene:addChild(cc.Sprite:create("box.png")) end')
    assert "nodes at once" in problem
    assert [type(child) for child in lua.scene.children] == [Sprite] * 3
