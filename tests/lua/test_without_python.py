"""What a game's Lua does by itself gives the same as the bindings, and does not reach Python."""

import random

import pytest

from lunarcade import Label, Node, ScriptError, Sprite, free_unused_images, testing
from lunarcade.lua.bridge import Bridge
from lunarcade.lua.vm import available_vms
from support.lua import scene_file
from support.project import png

needs_luajit = pytest.mark.skipif("luajit" not in available_vms(), reason="lupa has no LuaJIT here")


@pytest.fixture
def play(write_game):
    folder = write_game({"scenes/main.lua": scene_file(""), "assets/tall.png": png(4, 30)})
    return lambda vm: testing.play(folder, lua=vm)


@pytest.fixture
def crossings(monkeypatch):
    calls, dispatch = [], Bridge._dispatch
    monkeypatch.setattr(Bridge, "_dispatch", lambda *args: (calls.append(1), dispatch(*args))[1])
    return calls


SET_UP = """
camera = lunarcade.Camera:create() self:addChild(camera)
parent, sprite = cc.Node:create(), cc.Sprite:create("box.png")
camera:addChild(parent) parent:addChild(sprite, 0, "hero") camera:follow(sprite, { lag = 0.5 })
frame = cc.SpriteFrame:create("tall.png", cc.rect(0, 0, 4, 8))
cc.SpriteFrameCache:getInstance():addSpriteFrame(frame, "named")
move, bar = cc.MoveBy:create(1, cc.p(1, 1)), cc.LayerColor:create(cc.c4b(9, 9, 9, 255))
camera:addChild(bar)
"""
CALLS = {
    "state": """
        sprite:setLocalZOrder(i):setGlobalZOrder(i):setTag(i):setName("n" .. i):setFlippedX(i > 1):setFlipY(true)
        sprite:setSkewX(i):setRotationSkewY(i):setContentSize(i, i):setOpacity(300):setCascadeOpacityEnabled(true)
        local _ = sprite:getLocalZOrder(), sprite:getTag(), sprite:getName(), sprite:isFlippedX(), sprite:isRunning(),
          sprite:getSkewY(), sprite:getAnchorPointInPoints(), sprite:getBoundingBox(), sprite:getGlobalZOrder()""",
    "frames": """
        sprite:setSpriteFrame(frame):setSpriteFrame("named"):setTexture("box.png")
        sprite:setSpriteFrame(cc.SpriteFrameCache:getInstance():getSpriteFrame("named"))""",
    "parts of a file": """
        for x = 0, 2 do sprite:setTextureRect(cc.rect(x, 0, 2, 3)) end""",
    "bars and order": """
        bar:changeWidth(i):changeHeight(i):changeWidthAndHeight(i, i)
        parent:reorderChild(sprite, i)""",
    "tree": """
        assert(sprite:getParent() == parent and parent:getChildren()[1] == sprite and parent:getChildrenCount() == 1)
        assert(parent:getChildByName("hero") == sprite and not parent:getChildByTag(7) and sprite:getScene() == self)""",
    "points": """
        sprite:convertToNodeSpace(sprite:convertToWorldSpace(cc.p(i, 2)))
        camera:convertToNodeSpaceAR(self:convertToWorldSpaceAR(cc.p(i, 2)))""",
    "actions": """
        local jump = cc.Spawn:create(cc.JumpBy:create(1, cc.p(i, 0), 5, 1), cc.EaseIn:create(move, 2), cc.Blink:create(1, 2))
        local walk = cc.Animate:create(cc.Animation:createWithSpriteFrames({ frame, frame }, 0.1))
        local all = cc.Sequence:create(jump, jump:reverse(), cc.Repeat:create(walk, 2), cc.CallFunc:create(print, 1))
        cc.Speed:create(cc.RepeatForever:create(cc.Sequence:create({ all, cc.FadeTo:create(1, i) })), 2):clone()""",
}


@needs_luajit
@pytest.mark.parametrize("calls", CALLS)
def test_luajit_needs_no_python_once_it_has_learnt_the_names(play, crossings, calls):
    with play("luajit") as game:
        game.lua(SET_UP)
        counts = []
        for times in 1, 1, 50:
            crossings.clear()
            game.lua(f"for i = 1, {times} do {CALLS[calls]} end")
            counts.append(len(crossings))
        assert counts[1] == counts[2] <= 1


STEPS = [
    "n:setLocalZOrder({i})", "n:setLocalZOrder({f})", "n:setTag({i})", "n:setName('é' .. {i})", "n:setName(('x'):rep(40))",
    "n:setPosition({f}, {f})", "n:setRotation({f} * 30)", "n:setScale({f}, 2)", "n:setSkewY({f})", "n:setAnchorPoint({f}, 0)",
    "n:setContentSize(cc.size({f}, 3))", "n:setIgnoreAnchorPointForPosition({i} > 0)", "n:setGlobalZOrder({f})",
    "n:setFlippedX({i} > 0)", "n:setTexture('tall.png')", "n:setTexture('box.png')", "n:setOpacity({f} * 200)",
    "n:setTextureRect(cc.rect(1, 0, 2, 3 + {i}))", "n:getParent():reorderChild(n, {i})",
    "n:removeFromParent(false) self:addChild(n, {i})",
    "if n ~= m and m:getChildrenCount() == 0 then m:removeFromParent(false) n:addChild(m, {i}, {i}) end",
]  # fmt: skip
DESCRIBE = """
local n = nodes[...]
local world, back, box, children = n:convertToWorldSpace(cc.p(1, 2)), n:convertToNodeSpace(cc.p(1, 2)), n:getBoundingBox(), {}
for index, child in ipairs(n:getChildren()) do children[index] = child end
return { n:getLocalZOrder(), n:getGlobalZOrder(), n:getTag(), n:getName(), n:getParent(), children, n:getChildrenCount(),
  n:getChildByTag(1) or false, n:getChildByName("é1") or false, n:isFlippedX(), n:getTexture():getPath(),
  { world.x, world.y, back.x, back.y, box.x, box.y, box.width, box.height } }
"""


def as_python_sees(node):
    return [
        node.z_order, node.global_z_order, node.tag, node.name, node.parent, list(node.children) or {}, len(node.children),
        node.child_by_tag(1) or False, node.child_by_name("é1") or False, node.flip_x, node.image.name,
        pytest.approx([*node.to_world((1, 2)), *node.to_local((1, 2)), *node.bounding_box], nan_ok=True),
    ]  # fmt: skip


@pytest.mark.parametrize("seed", range(3))
def test_both_languages_and_both_vms_see_the_same_tree(play, seed):
    seen = []
    for vm in available_vms():
        chance = random.Random(seed)
        with play(vm) as game:
            game.lua(
                'nodes = {} for i = 1, 8 do nodes[i] = cc.Sprite:create("box.png") self:addChild(nodes[i]) end'
            )
            nodes, history = game.lua("return nodes"), []
            for _ in range(25):
                steps = (
                    f"do local n, m = nodes[{chance.randint(1, 8)}], nodes[{chance.randint(1, 8)}] "
                    + chance.choice(STEPS[: chance.choice([-2, None])]).format(
                        i=chance.randint(-2, 2), f=chance.uniform(-2, 2)
                    )
                    + " end"
                    for _ in range(chance.choice([3, 60]))
                )
                game.lua("\n".join(steps))
                if chance.random() < 0.7:
                    game.step()
                    for node in game.scene, *nodes:
                        assert [child.z_order for child in node.children] == sorted(
                            c.z_order for c in node.children
                        )
                for index, node in enumerate(nodes, 1):
                    assert game.lua(DESCRIBE, index) == as_python_sees(node)
                history.append(
                    [
                        (*map(nodes.index, n.children), n.content_size, n.opacity, n.z_order)
                        for n in (game.scene, *nodes)
                    ]
                )
            seen.append(history)
    assert seen[0] == seen[-1]


def test_a_rectangle_is_cut_from_the_file_that_the_sprite_shows_now(play, vm):
    with play(vm) as game:
        sprite = game.lua(SET_UP + "return sprite")
        for file in ["box.png", "tall.png"] * 2:
            game.lua("sprite:setTexture(...)", file)
            for height in 3, 2, 3:
                game.lua("sprite:setTextureRect(cc.rect(1, 0, 2, ...))", height)
                assert (sprite.image.name, sprite.content_size) == (file, (2, height))
                assert game.lua("return sprite:getTextureRect().x") == 1


def test_timers_of_every_frame_keep_their_order_and_their_rules_in_one_loop(play, vm, monkeypatch):
    with play(vm) as game:
        game.lua("""
            local scheduler, ids = cc.Director:getInstance():getScheduler(), {}
            heard = ""
            for _, name in ipairs({ "f", "e", "d", "c", "b", "a" }) do
              ids[name] = scheduler:scheduleScriptFunc(function(dt)
                heard = heard .. name .. math.floor(dt * 60 + 0.5)
                if name == by then scheduler:unscheduleScriptEntry(ids[stops]) end
                if name == fails then error("boom") end
              end, name == "e" and 2 / 60 or 0, false)
            end""")
        entries, invoke = [], Bridge.invoke
        monkeypatch.setattr(
            Bridge, "invoke", lambda *a, **k: (entries.append(a[1]), invoke(*a, **k))[1]
        )

        def heard(before=""):
            game.lua('heard = "" ' + before)
            entries.clear()
            game.step()
            return game.lua("return heard")

        assert [heard(), heard()] == ["", "a1b1c1d1f1"]
        assert entries.count(b"run_updates") == 1
        assert heard('by, stops = "a", "c"') == "a1b1d1e2f1"
        assert heard('by, stops = "b", "b"') == "a1b1d1f1"
        assert heard('by, stops = "e", "f"') == "a1d1e2"
        game.lua('heard, fails = "", "a"')
        with pytest.raises(ScriptError, match="boom"):
            game.director.tick(1 / 60)
        assert game.lua("return heard") == "a1d1"


def test_a_layer_changes_one_side_or_both(play, vm):
    with play(vm) as game:
        bar = game.lua(SET_UP + "return bar:changeWidthAndHeight(1, 2)")
        assert bar.content_size == (1, 2)
        assert game.lua("return bar:changeWidth(3)").content_size == (3, 2)
        assert game.lua("return bar:changeHeight('4')").content_size == (3, 4)
        assert game.lua("return bar:changeHeight(5)").content_size == (3, 5)


def test_a_class_with_its_own_way_is_asked(play, vm):
    class Odd(Sprite):
        @property
        def z_order(self):
            return 7

        @z_order.setter
        def z_order(self, z):
            self.asked_for = z

    with play(vm) as game:
        odd, plain = game.scene.add_child(Odd()), game.scene.add_child(Node())
        plain.tag, plain.name = 2**70, "a" * 50
        game.scene.add_child(Label("parts")).letter(0)
        assert (
            game.lua("local odd = ... odd:setLocalZOrder(3) return odd:getLocalZOrder()", odd) == 7
        )
        assert odd.asked_for == 3
        assert game.lua("return self:getChildByName(('a'):rep(50)):getTag()") == 2**70 == plain.tag
        assert (
            game.lua(
                "return self:getChildren()[3]:getChildrenCount() + #self:getChildren()[3]:getChildren()"
            )
            == 0
        )


def test_a_point_under_a_camera_follows_its_target_within_a_frame(play, vm):
    with play(vm) as game:
        game.lua(SET_UP + """
            seen = {}
            self:scheduleUpdate(function()
              for step = 1, 3 do
                sprite:setPositionX(sprite:getPositionX() + 40)
                if step == 3 then camera:setZoom(camera:getZoom() * 1.1) end
                seen = parent:convertToWorldSpace(cc.p(0, 0))
              end
            end)""")  # fmt: skip
        for _ in range(4):
            game.step()
            drawn = game.lua("return parent")._affine_to_world().apply((0, 0))
            assert game.lua("return { seen.x, seen.y }") == pytest.approx(drawn)


def test_a_frame_that_lua_has_shown_lasts_and_a_name_can_come_to_mean_another(play, vm):
    with play(vm) as game:
        sprite = game.lua(
            SET_UP + "for _ = 1, 2 do sprite:setSpriteFrame('named') end return sprite"
        )
        game.lua("cc.SpriteFrameCache:getInstance():removeSpriteFrames()")
        free_unused_images()
        assert (sprite.image.name, sprite.content_size) == ("tall.png", (4, 8))
        game.lua("""
            cc.SpriteFrameCache:getInstance():addSpriteFrame(cc.SpriteFrame:create("box.png", cc.rect(0, 0, 3, 3)), "named")
            sprite:setSpriteFrame("named")""")
        assert (sprite.image.name, sprite.content_size) == ("box.png", (3, 3))
        game.lua("sprite:setTexture('box.png')")
        assert free_unused_images() == 1


@pytest.mark.parametrize(
    "fold", ["cc.Sequence:create(path, step)", "cc.Sequence:create(step, path)"]
)
def test_a_sequence_can_be_folded_either_way(play, vm, fold):
    with play(vm) as game:
        game.lua(f"""
            local step = cc.MoveBy:create(0.0001, cc.p(1, 0))
            local path = step
            for _ = 2, 3000 do path = {fold} end
            self:runAction(path)""")
        game.wait(0.4)
        assert game.scene.x == pytest.approx(3000)


def test_lua_updates_keep_their_order_among_pythons_and_survive_what_they_do(play, vm):
    order = []
    with play(vm) as game:
        game.lua("""
            nodes, calls = {}, ""
            function add(name, also)
              local node = cc.Node:create()
              self:addChild(node)
              nodes[name] = node:scheduleUpdate(function(dt) calls = calls .. name .. (dt > 0 and "" or "0") if also then also() end end)
            end
            add("a", function() if nodes.c:isRunning() then nodes.c:removeFromParent() nodes.b:pause() nodes.b:resume() add("z") end end)
            add("b") add("c") nodes.c:retain() add("d", function() nodes.f:pause() end)""")
        game.scene.add_child(Node())._choose_own_update(
            lambda dt: order.append(game.lua("return calls"))
        )
        game.lua('add("e", function() lunarcade.setTimeScale(self, 0) end) add("f") add("g")')
        game.step()
        assert (order, game.lua("nodes.c:release() return calls")) == (["abd"], "abdeg0")


def test_an_error_in_one_update_does_not_skip_the_next(lua):
    lua("""
        count = 0
        for index = 1, 5 do
          local node = cc.Node:create()
          scene:addChild(node)
          node:scheduleUpdate(function() count = count + 1 assert(index % 2 == 1, "even " .. index) end)
        end""")
    with pytest.raises(Exception, match="even 2") as raised:
        lua.tick()
    assert "even 4" in raised.value.__notes__[0]
    assert lua("print(count)") == "5"


@pytest.mark.parametrize(
    "value",
    [
        [], {}, {1: "sword", 2: "shield"}, {1: []}, [None], [1, None, 3, None], {"a": None, "b": 2.0}, [2.0, 2, 0.5],
        {2: None, 1: 1.0}, [[], {}, [[]]], 2**53, 2**70,
    ],
    ids=str,
)  # fmt: skip
def test_data_that_lua_hands_back_is_what_it_was(play, vm, value):
    with play(vm) as game:
        game.saves["in"] = {"value": value}
        game.lua('lunarcade.saves.set("out", { value = lunarcade.saves.get("in").value })')
        back = game.saves["out"]["value"]
        assert back == value and (
            isinstance(value, int) or sorted(repr(back)) == sorted(repr(value))
        )


def test_data_that_lua_has_changed_keeps_its_kind_and_a_long_number_is_refused(play, vm):
    with play(vm) as game:
        game.saves.update(
            data={"bag": ["rope"], "slots": {1: "a"}, "gaps": [1, None]}, seed=2**53 + 1
        )
        game.lua("""
            local data = lunarcade.saves.get("data")
            table.remove(data.bag) data.slots[2] = "b" data.gaps[2] = 2
            lunarcade.saves.set("data", data)""")
        assert game.saves["data"] == {"bag": [], "slots": {1: "a", 2: "b"}, "gaps": [1, 2]}
        assert "more digits than Lua can hold" in game.lua(
            'return select(2, pcall(lunarcade.saves.get, "seed"))'
        )
