import pytest

from lunarcade import ScriptError, transitions
from support.lua import scene_file

MAIN = "scenes/main.lua"


def test_a_live_scene_keeps_its_fields_and_gets_new_methods(editing_lua):
    play = editing_lua(scene_file("""
        function S:ctor() self.n = 0 end
        function S:update() self.n = self.n + 1 print("old", self.n, self.gone) end
        function S:gone() end
    """))  # fmt: skip
    assert play.tick().startswith("old 1 function")
    play.edit(MAIN, '"old"', "self:word()", "S:gone() end", "S:word() return 'new' end")
    assert play.tick() == "new 2 nil"


def test_hooks_come_and_go_also_on_covered_and_waiting_scenes(editing_lua):
    play = editing_lua(scene_file("function S:onExit() print('exit') end"))
    waiting = play.game.scene("main")
    play.director.push_scene(play.game.scene("main"))
    assert play.tick() == "exit"
    play.save(MAIN, scene_file("function S:onEnter() print('enter') end"))
    play.director.pop_scene()
    assert play.tick() == "enter"
    assert waiting._freed_because is None
    play.director.push_scene(waiting)
    assert play.tick() == "enter"


def test_edited_values_show_and_the_others_keep_their_state(editing_lua):
    play = editing_lua(scene_file("""
        local SPEED, count, seen, chosen = 200, 0, {}, nil
        local HALF = SPEED / 2
        local settings = { lives = 3, colour = "red", gone = 1 }
        total = 0
        function S:update()
          count, total, chosen, seen[#seen + 1] = count + 1, total + 1, chosen or count, true
          settings.lives = settings.lives - 1
          print(SPEED, HALF, count, total, chosen, #seen, settings.lives, settings.colour, settings.gone)
        end
    """))  # fmt: skip
    assert play.tick() == "200 100 1 1 0 1 2 red 1"
    play.edit(MAIN, "200", "300", '"red", gone = 1', '"blue"')
    assert play.tick() == "300 150 2 2 0 2 1 blue nil"
    play.edit(MAIN, "300, 0", "200, 10", "total = 0", "total = 20")
    assert play.tick() == "200 100 11 21 0 3 0 blue nil"


def test_old_closures_and_tasks_share_the_files_locals_with_new_methods(editing_lua):
    play = editing_lua(scene_file("""
        local STEP, count = 1, 0
        local function show() print("a" .. count) end
        function S:ctor()
          lunarcade.every(self, 0, function() count = count + STEP show() end)
          self.step = coroutine.wrap(function()
            while true do count = count + 1000 coroutine.yield() end
          end)
          self:getEventDispatcher():addCustomEventListener("director_after_draw", self.step)
        end
        function S:update() count = count + 100 end
    """))  # fmt: skip
    assert play.tick(2) == "a2201"
    play.edit(MAIN, '"a"', '"b"', "= 1, 0", "= 2, 0")
    assert play.tick(2) == "b3303 b4405"
    play.edit(MAIN, '"b"', '"c"')
    assert play.tick() == "c5507"


def test_handlers_get_the_new_code_once(editing_lua):
    play = editing_lua(scene_file("""
        local function plain() print("plain1") end
        function S:ctor()
          lunarcade.every(self, 0, handler(self, self.bound))
          lunarcade.every(self, 0, plain)
          local act = cc.Sequence:create(cc.DelayTime:create(0.04), cc.CallFunc:create(self.acted))
          self:runAction(act)
        end
        function S:bound() print("bound1") end
        function S:acted() print("acted1") end
    """))  # fmt: skip
    assert play.tick(2) == "bound1 plain1"
    for old, new in "12", "23":
        play.edit(MAIN, f'{old}")', f'{new}")')
    assert play.tick(2) == "bound3 plain3 acted3 bound3 plain3"


def test_closures_get_their_new_code_and_keep_what_they_captured(editing_lua, caplog):
    play = editing_lua(scene_file("""
        local WORD, total = "w1", 0
        function S:ctor()
          local calls, name = 0, "n"
          lunarcade.every(self, 0, function()
            calls, total = calls + 1, total + 1
            print("a1", calls, name)
          end)
          lunarcade.every(self, 0, function() print("b1", self:total()) end)
        end
        function S:total() return total end
    """))  # fmt: skip
    assert play.tick(2) == "a1 1 n b1 1"
    play.edit(MAIN, '"a1"', '"a2", WORD', "b1", "b2", "function S:ctor", "\nfunction S:ctor")
    assert play.tick() == "a2 w1 2 n b2 2"
    play.edit(MAIN, "w1", "w2")
    assert play.tick() == "a2 w2 3 n b2 3"
    play.edit(MAIN, "b2", "b3", 'print("a2"', "print(self")
    assert play.tick() == "a2 w2 4 n b3 4"  # the first has never had `self`, so it stays as it was
    assert "main.lua:6: this callback keeps its old code" in caplog.text


def test_closures_that_share_a_local_go_on_sharing_it(editing_lua):
    play = editing_lua(scene_file("""
        function S:ctor()
          local shared = 0
          lunarcade.every(self, 0, function() shared = shared + 1 end)
          lunarcade.every(self, 0, function() print(shared) end)
        end
    """))  # fmt: skip
    play.tick(2)
    play.edit(MAIN, "function S:ctor", "\nfunction S:ctor")
    assert play.tick(2) == "2 3"


BUS = """
local Bus = { heard = {} }
function Bus.on(callback) table.insert(Bus.heard, callback) end
function Bus.emit() for _, callback in ipairs(Bus.heard) do callback() end end
return Bus
"""


def test_what_a_file_registers_as_it_loads_is_not_doubled(editing_lua):
    noisy = """
        local director = cc.Director:getInstance()
        require("bus").on(function() print("bus1") end)
        director:getEventDispatcher():addCustomEventListener("director_after_draw", function()
          print("event1")
        end)
        director:getScheduler():scheduleScriptFunc(function() print("timer1") end, 0, false)
    """
    main = scene_file('require("noisy") function S:update() require("bus").emit() end')
    play = editing_lua(main, {"noisy.lua": noisy, "bus.lua": BUS})
    play.edit("noisy.lua", '1")', '2")')
    assert "late" in play.refused("noisy.lua", '2")', '3")', "false)", "false) error('late')")
    play.tick()
    assert play.tick() == "bus2 timer2 event2"
    play.edit("noisy.lua", " error('late')", "")
    play.edit("bus.lua", "local Bus", "\nlocal Bus")
    play.edit(MAIN, "function", "\nfunction")
    play.tick()
    assert play.tick() == "bus3 timer3 event3"
    play.save("noisy.lua", "-- nothing\n")
    assert "timer" not in play.tick()


def test_holders_of_a_module_get_its_new_code(editing_lua):
    files = {
        "lib/m.lua": "local M = { calls = 0 } function M.f() M.calls = M.calls + 1 return 'f1' end "
        "return M",
        "g.lua": "return function() return 'g1' end",
    }
    main = """
        local M, g = require("lib.m"), require("g")
        local f = M.f
        function S:ctor() self.kept = { [M.f] = g } end
        function S:update() print(M.f(), f(), g(), self.kept[f](), M.calls, M == require("lib.m")) end
    """
    play = editing_lua(scene_file(main), files)
    play.tick()
    play.edit("lib/m.lua", "f1", "f2")
    play.edit("g.lua", "g1", "g2")
    assert play.tick() == "f2 f2 g2 g2 4 true"


def test_values_that_other_files_took_from_a_module_follow_it(editing_lua):
    files = {
        "config.lua": "return { SPEED = 2 }",
        "derived.lua": "return { FAST = require('config').SPEED * 10 }",
        "idle.lua": "print('idle runs')",
    }
    main = """
        require("idle")
        local FAST, count = require("derived").FAST, 0
        function S:update() count = count + 1 print(FAST, count) end
    """
    play = editing_lua(scene_file(main), files)
    assert play.tick() == "20 1"
    play.edit("config.lua", "2", "3")
    assert play.tick() == "30 2"


def test_a_scene_in_a_transition_gets_the_new_code(editing_lua):
    play = editing_lua(scene_file("function S:onEnterTransitionFinish() print('old') end"))
    play.director.replace_scene(play.game.scene("main"), transitions.Fade(0.1))
    assert play.tick(2) == "" and play.director.in_transition
    play.edit(MAIN, "old", "new")
    assert play.tick(8) == "new"


def test_instances_and_subclasses_follow_a_base_class(editing_lua):
    files = {
        "thing.lua": "local T = class('T', cc.Node)\nfunction T:name() return 'thing' end\nreturn T",
        "rock.lua": "local R = class('R', require('thing'))\n"
        "function R:name() return R.super.name(self) .. '+rock' end\nreturn R",
    }
    main = """
        function S:ctor() self.rock = require("rock").new() self:addChild(self.rock) end
        function S:update()
          local fresh = require("rock"):create()
          print(self.rock:name(), fresh:name(), self.rock.extra, fresh.class == self.rock.class)
        end
    """
    play = editing_lua(scene_file(main), files)
    play.edit("thing.lua", "'thing' end", "'item' end T.extra = 7")
    play.edit("rock.lua", "+rock", "+stone")
    assert play.tick() == "item+stone item+stone 7 true"


def test_globals_and_fields_of_others_tables_keep_their_state(editing_lua):
    files = {
        "game.lua": "Game = Game or {}\nGame.level = 1\nfunction Game.lost() end\n",
        "part.lua": """
            local calls = 0
            local STEP = 1
            Game.score, Game.things = 0, {}
            Game.Hero = class("Hero")
            function Game.Hero:name() return "hero" end
            function Game.advance()
              calls, Game.score, Game.level = calls + 1, Game.score + STEP, Game.level + 1
              table.insert(Game.things, Game.Hero.new())
              print(calls, Game.score, Game.level, #Game.things, Game.things[1]:name(), not Game.lost)
            end
        """,
    }
    main = scene_file("require('game') require('part') function S:update() Game.advance() end")
    play = editing_lua(main, files)
    assert play.tick() == "1 1 2 1 hero false"
    play.edit("part.lua", "STEP = 1", "STEP = 10", '"hero"', '"heroine"')
    play.edit("game.lua", "function Game.lost() end", "")
    assert play.tick() == "2 11 3 2 heroine true"
    play.edit("part.lua", "STEP = 10", "STEP = 100")
    assert play.tick() == "3 111 4 3 heroine true"


def test_an_alias_does_not_change_what_it_stood_for(editing_lua):
    play = editing_lua(scene_file("""
        local A, B, C = { name = "a" }, { name = "b" }, { name = "c" }
        local round, order = math.floor, { A, B }
        function S:ctor() self.first = order[1] end
        function S:update()
          print(round(1.5), math.floor(1.5), order[1].name, self.first.name, A.name, B.name, C.name)
        end
    """))  # fmt: skip
    play.edit(MAIN, "= math.floor", "= math.ceil", "{ A, B }", "{ C, A, B }")
    assert play.tick() == "2 1 c a a b c"


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        ("return M M", "m.lua:4:"),
        ("Shared.word = 'half' error('half-way')", "m.lua:4: half-way"),
        ("", "no longer returns"),
    ],
)
def test_a_module_that_fails_leaves_the_old_one_whole(editing_lua, caplog, broken, message):
    module = (
        "local M = {}\nShared = Shared or { word = 'whole' }\nfunction M.f() return 1 end\nreturn M"
    )
    main = scene_file("require('m') function S:update() print(require('m').f(), Shared.word) end")
    play = editing_lua(main, {"m.lua": module})
    assert message in play.refused("m.lua", "return 1", "return 2", "return M", broken)
    play.reloader.reload(["m.lua"])
    assert play.tick() == "1 whole"
    assert caplog.text.count("m.lua was not reloaded") == 1
    play.save("m.lua", module.replace("return 1", "return 3"))
    assert (play.tick(), play.reloader.error) == ("3 whole", None)


def test_a_refused_file_is_taken_once_another_has_what_it_needs(editing_lua):
    play = editing_lua(scene_file("function S:update() print(1) end"))
    assert "no file 'new.lua'" in play.refused(
        MAIN, "function", "local n = require('new') function", "(1)", "(n)"
    )
    play.save("new.lua", "return 2")
    assert (play.tick(), play.reloader.error) == ("2", None)


def test_a_module_that_failed_when_first_required_can_be_mended(editing_lua):
    main = scene_file("function S:update() print(require('late')) end")
    play = editing_lua(main, {"late.lua": "error('no')"})
    with pytest.raises(ScriptError, match="no"):
        play.tick()
    play.save("late.lua", "return 'yes'")
    assert play.tick() == "yes"


def test_the_old_script_is_released(editing_lua):
    play = editing_lua(scene_file("""
        _G.runs = _G.runs or setmetatable({}, { __mode = "v" })
        function S:update()
          collectgarbage() collectgarbage()
          local count = 0
          for _ in pairs(runs) do count = count + 1 end
          print(count, "v1")
        end
        runs["update v1"], runs["chunk v1"] = S.update, debug.getinfo(1, "f").func
    """))  # fmt: skip
    for old, new in "12", "23":
        play.edit(MAIN, f"v{old}", f"v{new}")
    assert play.tick() == "1 v3"


def test_a_file_as_editors_save_it(editing_lua):
    play = editing_lua(
        scene_file("function S:update() print(require('größe')[1]) end"),
        {"größe.lua": "return { 1 }"},
    )
    play.tick()
    play.save("größe.lua", b"")
    play.save("größe.lua", b"\xef\xbb\xbf-- \xc3\xa4\r\nreturn { 2 }\r\n")
    assert play.tick() == "2"
    (play.game._folder / "größe.lua").unlink()
    assert play.reloader.reload(["größe.lua"])
    assert play.tick() == "2"


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_closures_are_found_whatever_ends_a_line(editing_lua, ending):
    main = scene_file("function S:ctor()\nlunarcade.every(self, 0, function() print(1) end)\nend")
    play = editing_lua(main)
    play.save(MAIN, main.replace("(1)", "(2)").replace("\n", ending).encode())
    assert play.tick(2) == "2"


def test_a_projects_modules_reload_and_f5_starts_it_again(editing, vm, caplog):
    view = """
        local View = class("View", cc.Node)
        local words = import(".words")
        function View:ctor() self.n = 0 self:scheduleUpdate(handler(self, self.step)) end
        function View:step() self.n = self.n + 1 print("old", words[1], self.n) end
        return View
    """
    main = """
        require("cocos.init")
        local scene = cc.Scene:create()
        scene:addChild(require("app.View").new())
        cc.Director:getInstance():runWithScene(scene)
    """
    files = {"src/main.lua": main, "src/app/View.lua": view, "src/app/words.lua": "return { 'a' }"}
    play = editing(files, lua=vm)
    play.tick()
    play.edit("src/app/words.lua", "'a'", "'b'")
    assert "View.lua:5:" in play.refused("src/app/View.lua", '"old"', '"new" ..')
    play.edit("src/app/View.lua", " ..", "")
    play.edit("src/main.lua", "local scene", "print('again') local scene")
    assert (play.tick(), play.game.errors) == ("new b 2", ())
    assert "F5 starts again" in caplog.text
    play.reloader.rebuild_scene()
    assert play.tick(2) == "new b 3 again new b 1"
