"""Wrong calls are explained, and nothing that ordinary Lua does brings the process down."""

import pytest

from lunarcade import ScriptError


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('scene:setPosition("left", 2)', 'cc.Node:setPosition: argument 1 (x or point) must be a number or a point (cc.p), got the string "left"'),
        ("scene:setPosition(1)", "cc.Node:setPosition: argument 2 (y) must be a number, got nil"),
        ("scene:addChild()", "cc.Node:addChild: argument 1 (child) must be a cc.Node, got nothing"),
        ("scene:addChild(cc.Sprite)", "cc.Node:addChild: argument 1 (child) must be a cc.Node, got a cc.Sprite class"),
        ("scene:setColor({ 1, 2, 3 })", "cc.Node:setColor: argument 1 (value) must be a colour (cc.c3b), got a list that starts with the number 1"),
        ("scene:setTag(1, 2)", "cc.Node:setTag: too many arguments; argument 2 is the number 2"),
        ("scene:setLocalZOrder(0/0)", "cc.Node:setLocalZOrder: argument 1 (value) must be a whole number, got the number nan"),
        ("scene.setPosition(1, 2)", "cc.Node:setPosition must be called on a cc.Node, got the number 1; call it with a colon, not a dot"),
        ('cc.Sprite.create("box.png")', "cc.Sprite:create must be called with a colon, not a dot"),
        ('cc.Sprite:create("bx.png")', "cc.Sprite:create: there is no image 'bx.png'; did you mean 'box.png'?"),
        ('lunarcade.scene("mian")', "lunarcade.scene: there is no scene 'mian'; did you mean 'main'?"),
        ("director:pushScene(cc.Node:create())", "cc.Director:pushScene: argument 1 (scene) must be a cc.Scene or a cc.TransitionScene, got a cc.Node"),
        ("director:pushScene(scene)", "cc.Director:pushScene: <Scene 'main'> is on the stack already; make a new scene"),
        ("cc.TransitionFade:create(-1)", "cc.TransitionFade:create: a transition's duration must be a finite number, 0 or more; got -1"),
        ('lunarcade.scene("main", { a = { print } })', "lunarcade.scene: the data.a[0] is a function; plain data is numbers, strings, booleans, and lists and tables of those"),
        ("math.random(0)", "math.random: the interval from 1 to 0 is empty"),
        ("error({ message = 'as a table' })", "as a table"),
        ("error('with no place', 0)", "with no place"),
        ("error()", "nil"),
    ],
)  # fmt: skip
def test_a_wrong_call_says_where_what_was_wanted_and_what_came(lua, code, message):
    assert lua.fails(f"local line = 1\n{code}") == f"snippet.lua:2: {message}"


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("cc.pAdd(nil, nil)", "wrong argument for pAdd()"),
        ("scene:frobnicate()", "frobnicate"),
        ("cc.Teapot:create()", "Teapot"),
        ('require("mian")', "did you mean 'main'"),
        ("local t = {} t.t = t lunarcade.scene('main', t)", "contains itself"),
        ("local t = {} for _ = 1, 999 do t = { t } end lunarcade.scene('main', t)", "64 deep"),
        ("local t = {} for _ = 1, 50 do t = { t, t } end lunarcade.scene('main', t)", "values"),
        ("local function f() return 1 + f() end f()", "stack overflow"),
        ("local function f() coroutine.wrap(f)() end f()", "stack overflow"),
        ("local function f() string.gsub('a', 'a', f) end f()", "stack overflow"),
        ("dispatcher:addCustomEventListener('x', function() dispatcher:dispatchCustomEvent('x') end)"
         " dispatcher:dispatchCustomEvent('x')", "stack overflow"),
        ("error(setmetatable({}, { __tostring = error }))", "cannot be shown"),
        ("error('\\255\\254')", "\udcff"),
        ("coroutine.wrap(function() scene:addChild({ {} }) end)()", "must be a cc.Node"),
    ],
)  # fmt: skip
def test_an_error_has_a_place_and_the_game_can_go_on(lua, code, words):
    message = lua.fails(code)
    assert message.startswith("snippet.lua:1: ")
    assert words in message
    assert lua("collectgarbage() print(scene:isRunning())") == "true"


def test_an_error_in_a_tail_call_is_blamed_on_the_function_that_made_it(lua):
    lua("local line = 1\nfunction scene:update() return self:addChild(5) end")
    with pytest.raises(ScriptError, match=r"^snippet.lua:2: cc.Node:addChild"):
        lua.tick()
    lua("scene.update = nil")


def test_an_engine_error_is_an_ordinary_lua_error_under_pcall(lua):
    assert (
        lua("local ok, err = pcall(scene.addChild, scene) print(ok, type(err))") == "false string"
    )


def test_callbacks_registered_in_dead_coroutines_still_work(lua):
    lua("""
        count = 0
        for _ = 1, 200 do
          coroutine.wrap(function()
            local node = cc.Node:create()
            node:registerScriptHandler(function() count = count + 1 end)
            node:scheduleUpdate(function() count = count + 1000 end)
            scene:addChild(node)
            coroutine.yield()
          end)()
          collectgarbage("step")
        end
        collectgarbage()
    """)
    lua.tick()
    assert lua("print(count)") == "200400"


def test_nodes_can_remove_each_other_while_they_are_visited(lua):
    lua("""
        for _ = 1, 5 do
          local node = cc.Node:create()
          node:scheduleUpdate(function() print("update") scene:removeAllChildren() end)
          node:registerScriptHandler(function(event)
            if event == "exit" then print(event) scene:removeAllChildren() end
          end)
          scene:addChild(node)
        end
    """)
    assert lua.tick(times=2) == "update" + " exit" * 5


def test_broken_utf8_survives_a_round_trip(lua):
    assert lua(r"""
        local text = ("héllo"):sub(1, 2) .. "\0\255"
        local label = cc.Label:createWithSystemFont(text, "Arial", 12)
        label:setName(text)
        print(label:getString() == text, label:getName() == text, text:sub(1, 2))
    """) == "true true h\ufffd"  # fmt: skip


def test_the_engine_works_on_when_a_game_wrecks_its_globals(lua):
    lua("""
        scene:scheduleUpdate(function() scene:setPosition(1, 2) scene:setTag(5) end)
        setmetatable(_G, { __index = function(_, key) error("no global " .. key) end })
        debug, type, pairs, select, unpack, error = nil, nil, nil, nil, nil, nil
    """)
    lua.tick()
    assert (lua.scene.position, lua.scene.tag) == ((1, 2), 5)
