def test_classes_inherit_from_the_engine_and_from_each_other(lua):
    assert lua("""
        local Base = class("Base", cc.Sprite)
        function Base:ctor(hp) self.hp = hp end
        function Base:setPosition(x, y) cc.Node.setPosition(self, x * 2, y) end
        local Loud = class("Loud")
        function Loud:shout() return "hey" end
        local Boss = class("Boss", Base, Loud)
        function Boss:ctor(hp) Boss.super.ctor(self, hp * 10) end
        local boss, plain = Boss:create(3), cc.Sprite:create()
        boss:setPosition(1, 1)
        print(boss.hp, boss:getPositionX(), boss:shout(), plain.hp, plain.shout, Loud.new():shout())
        print(iskindof(boss, "Loud"), iskindof(boss, "cc.Node"), iskindof(plain, "Base"), tolua.type(boss))
    """) == "30 2 hey nil nil hey true true false cc.Sprite"  # fmt: skip


def test_a_class_can_build_on_a_function_that_makes_another_classs_instance(lua):
    assert lua("""
        local Inner = class("Inner", cc.Node)
        function Inner:who() return "inner" end
        function Inner:kept() return "kept" end
        local Middle = class("Middle", function() return Inner.new() end)
        local Outer = class("Outer", function() return Middle.new() end)
        function Outer:who() return "outer" end
        local outer = Outer.new()
        print(outer:who(), outer:kept(), Inner.new():who())
    """) == "outer kept inner"  # fmt: skip


def test_a_games_own_class_function_can_work_through_the_peer(lua):
    # What bundled frameworks rely on: a fresh node is a userdata with no peer, or a peer with no
    # metatable, and what they set there is found before the engine's own methods.
    assert lua("""
        local function dress(node, methods)
          if not tolua.getpeer(node) then tolua.setpeer(node, {}) end
          assert(type(node) == "userdata" and cc.Node[".isclass"])
          assert(getmetatable(tolua.getpeer(node)) == nil)
          setmetatable(tolua.getpeer(node), { __index = methods })
          return node
        end
        local used = cc.Node:create()
        used.field = 1
        local a = dress(cc.Node:create(), { getTag = function() return "a" end })
        local b = dress(used, { onlyB = true })
        function cc.Node:helper() return "helped" end
        print(a:getTag(), b:getTag(), a.onlyB, b.onlyB, b.field, cc.Sprite:create():helper())
    """) == "a -1 nil true 1 helped"  # fmt: skip


def test_a_missing_base_is_named(lua):
    assert "class 'Oops': a base must be a class" in lua.fails('class("Oops", cc.Scnee)')
