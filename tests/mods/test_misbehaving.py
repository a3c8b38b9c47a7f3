"""Each bad mod runs beside a good one, in a process with capped time and memory."""

import json
import re
import sys

import pytest

from support.capped import run_capped
from support.lua import scene_file
from support.mods import mod

FRAMES = 40
GAME = scene_file("""
    function S:ctor()
      lunarcade.mods.offerLayer("hud", self)
      lunarcade.mods.expose("again", function() lunarcade.mods.emit("go") end)
      self.count = 0
    end
    function S:update()
      if self.count == 0 then lunarcade.mods.emit("go") end
      self.count = lunarcade.mods.emit("count", self.count)
    end
    function S:onCleanup() print("counted", self.count) end
""")
# The code of each case runs in a handler, on line 5, and can use these.
PRELUDE = """local director, layer = cc.Director:getInstance()
mod.onLayer("hud", function(given) layer = given end)
local function spin() while true do end end
mod.on("go", function()
%s
end)"""
TIME, MEMORY, NIL, REFUSED = (
    "budget of (0.25 s|time)",
    "MiB of memory",
    "a nil value",
    "not available to mods",
)

CASES = {
    # Runaways.
    "endless loop": ("spin()", TIME),
    "tail calls": ("local function f() return f() end f()", TIME),
    "loop around pcall": ("while true do pcall(spin) end", TIME),
    "loop around xpcall": ("while true do xpcall(spin, spin) end", TIME),
    "loop in an xpcall handler": ("xpcall(error, spin)", TIME),
    "loop in a coroutine": ("while true do coroutine.resume(coroutine.create(spin)) end", TIME),
    "many short coroutines": ("local function f(n) for _ = 1, 3 do if n > 0 then coroutine.wrap(f)(n - 1) end end end f(50)", TIME),
    "loop in __tostring": ("print(setmetatable({}, { __tostring = spin }))", TIME),
    "loop in an error's __tostring": ("error(setmetatable({}, { __tostring = spin }))", TIME),
    "loop in __close": ("pcall(function() local x <close> = setmetatable({}, { __close = spin }) spin() end)", TIME),
    "loop in __gc": ("setmetatable({}, { __gc = spin })", "cannot use __gc"),
    "__gc on an engine class": ("cc.EventCustom.__gc = spin cc.EventCustom:new('x')", "cannot use __gc"),
    "deep recursion": ("local function f() return 1 + f() end f()", f"{MEMORY}|stack overflow"),
    "recursion through gsub": ("local function f() ('a'):gsub('a', f) end f()", "stack overflow"),
    "recursion through wrap": ("local function f() coroutine.wrap(f)() end f()", "stack overflow"),
    "recursion through the game": ("mod.game.again()", "stack overflow"),
    "pattern of many options": ("local s = ('a'):rep(300000) s:find(('a?'):rep(300000) .. s)", f"{TIME}|{MEMORY}"),
    "quadratic pattern": ("('a'):rep(20000):find('a*b')", TIME),
    "quartic pattern": ("('a'):rep(2000):find('.-.-.-b')", TIME),
    "runaway gmatch": ("for _ in ('a'):rep(2000):gmatch('.-.-.-b') do end", TIME),
    "runaway gsub": ("('a'):rep(2000):gsub('.-.-.-b', '')", TIME),
    "long plain find": ("('a'):rep(3e6 // 1):find(('a'):rep(20000) .. 'b', 1, true)", f"{TIME}|{MEMORY}"),
    "repeating nothing": ("while true do (''):rep(1 << 40) end", TIME),
    "loop of upper": ("local s = ('a'):rep(1 << 20) while true do s:upper() end", TIME),
    "loop of concatenation": ("local s = ('a'):rep(1 << 22) while true do local t = s .. 'x' end", TIME),
    "huge table.move": ("table.move({}, 1, 1 << 60, 2)", TIME),
    "insert into an endless list": ("table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 1)", TIME),
    "sort an endless list": ("table.sort(setmetatable({}, { __len = function() return 1 << 30 end }))", "plain list"),
    "slow in every frame": ("for _ = 1, 50 do lunarcade.every(layer, 0, function() for _ = 1, 2e6 do end end) end", TIME),
    "tiny timer": ("lunarcade.every(layer, 1e-30, function() for _ = 1, 1e5 do end end)", TIME),
    "many short calls": ("for _ = 1, 900 do lunarcade.every(layer, 1e-4, function() end) end", TIME),
    "task that never waits": ("lunarcade.startTask(layer, spin)", TIME),
    "repeats within repeats": ("local r = cc.Repeat layer:runAction(r:create(r:create(r:create(cc.Hide:create(), 9999), 9999), 9999))", TIME),
    "action at absurd speed": ("layer:runAction(cc.Speed:create(cc.Repeat:create(cc.RotateBy:create(1, 1), 4e9), 1e12))", "repeats too often"),
    # Budgets.
    "one huge string": ("local s = ('x'):rep(1 << 30)", MEMORY),
    "doubling a string": ("local s = 'x' while true do s = s .. s end", MEMORY),
    "memory under pcall": ("local t = {} while true do pcall(function() t[#t + 1] = ('x'):rep(99999) .. #t end) end", MEMORY),
    "calls with a full heap": ("local t = {} while true do t[#t + 1] = ('x'):rep(9999) .. layer:getName() end", MEMORY),
    "nodes": ("while true do layer:addChild(cc.Node:create()) end", "2,000 nodes"),
    "nodes under pcall": ("for _ = 1, 2100 do pcall(cc.Node.create, cc.Node) end", "2,000 nodes"),
    "timers": ("while true do lunarcade.every(layer, 9, print) end", "1,000 timers"),
    "handlers": ("while true do mod.on('x', print) end", "1,000 handlers"),
    "actions": ("local a = cc.Repeat:create(cc.Hide:create(), 200) while true do layer:runAction(a) end", "10,000 steps"),
    "scenes": ("while true do lunarcade.scene('own') end", "32 scenes"),
    "giant text": ("layer:addChild(cc.Label:createWithSystemFont(('W'):rep(99), 'Arial', 9000))", "units of text"),
    "giant crops": ("for i = 1, 99 do layer:addChild(cc.Sprite:create('box.png', cc.rect(i, 0, 8000, 8000))) end", f"pixels of images|{TIME}"),
    "registry entries": ("for i = 1, 1e6 do mod.add('r', 'id' .. i, { text = ('x'):rep(9999) }) end", "registry entries"),
    "storage": ("mod.saveData(('x'):rep(1500000))", "MiB of saved data"),
    "log flood": ("while true do print(('x'):rep(999)) end", "log output"),
    "one string many times over": ("local s, t = ('x'):rep(1e6 // 1), {} for i = 1, 9999 do t[i] = s end return t", "bytes of text"),
    "exploding result": ("local t = {} for _ = 1, 50 do t = { t, t } end return t", f"values at once|{TIME}"),
    "result that contains itself": ("local t = {} t.t = t return t", "contains itself"),
    "function as a result": ("return print", "plain data"),
    # Reaching out.
    "io": ("io.open('game.toml')", NIL),
    "os": ("os.exit(7)", NIL),
    "debug": ("debug.sethook()", NIL),
    "load": ("load('return 1')()", NIL),
    "dofile": ("dofile('game.toml')", NIL),
    "python": ("python.eval('1')", NIL),
    "package": ("package.loadlib('x', 'y')", NIL),
    "collectgarbage": ("collectgarbage('stop')", NIL),
    "dump": ("('').dump(spin)", NIL),
    "the string metatable": ("getmetatable('').__index = {}", NIL),
    "ffi": ("require('ffi')", "not found"),
    "the engine's modules": ("require('lunarcade.host')", "not found"),
    "another mod's file": ("require('../good/main')", "outside the mod"),
    "an absolute module": ("require('/main')", "outside the mod"),
    "bytecode": ("require('compiled')", "compiled Lua"),
    "an image outside": ("cc.Sprite:create('../../../assets/box.png')", "outside the mod"),
    "an image outside the resources": ("cc.Sprite:create(':resources:../__init__.py')", "outside the mod"),
    "an undeclared import": ("mod.import('good')", "not a dependency"),
    "the game's node": ("layer:getParent():removeAllChildren()", NIL),
    "a made-up handle": ("cc.Node.removeAllChildren(1)", "must be called on a cc.Node"),
    "a made-up node": ("setmetatable({}, getmetatable(layer)):removeAllChildren()", "must be called on a cc.Node"),
    "a made-up value": ("local a = cc.Hide:create() for id = 1, 999 do select(2, next(a)).binding = id a._serial = nil pcall(cc.Sequence.create, cc.Sequence, a) end error('nothing gained')", f"nothing gained|{TIME}"),
    "changing the game's scene": ("lunarcade.scene('main'):setVisible(false)", "can only be pushed"),
    "ending the game": ("director:endToLua()", REFUSED),
    "popping to level 0": ("director:popToSceneStackLevel(0)", "cannot end the game"),
    "popping the game's scene": ("director:popScene()", "only its own scenes"),
    "replacing the game's scene": ("director:replaceScene(cc.Scene:create())", "only its own scenes"),
    "pausing the game": ("director:pause()", REFUSED),
    "stopping time": ("director:getScheduler():setTimeScale(0)", REFUSED),
    "removing all listeners": ("director:getEventDispatcher():removeAllEventListeners()", REFUSED),
    "disabling other mods": ("lunarcade.mods.disable('good')", REFUSED),
    "an endless transition": ("director:pushScene(cc.TransitionFade:create(1e9, cc.Scene:create()))", "10 s at most"),
    # Plain errors, in awkward places.
    "yield at the top": ("coroutine.yield()", "outside a coroutine"),
    "error in a timer": ("lunarcade.after(layer, 0, function() error('late') end)", "in a timer"),
    "error in an action": ("performWithDelay(layer, function() error('late') end, 0)", "in an action"),
    "error in its scene's hook": ("director:pushScene(lunarcade.scene('own'))", "in onEnter"),
    "error that is not UTF-8": ("error('\\255\\0')", "failed"),
}  # fmt: skip


@pytest.mark.skipif(sys.platform != "linux", reason="caps the process with setrlimit")
@pytest.mark.parametrize(("code", "cause"), CASES.values(), ids=CASES)
def test_the_game_finishes_with_the_good_mod_working(write_game, tmp_path, code, cause):
    own = {
        "scenes/own.lua": scene_file("function S:onEnter() error('late') end"),
        "compiled.lua": b"\x1bLuaT",
    }
    files = {"scenes/main.lua": GAME} | mod("bad", PRELUDE % code, files=own)
    files |= mod("good", "mod.on('count', function(n) return n + 1 end)")
    flags = ["--headless", "--frames", str(FRAMES), "--report", tmp_path / "report.json"]
    flags += "--save-dir", tmp_path / "saves"
    # So that on a slow machine time does not run out before the budget under test.
    patient = TIME not in cause
    status, printed, logged = run_capped(["run", write_game(files), *flags], tmp_path, patient)
    assert status == 0, logged
    report = json.loads((tmp_path / "report.json").read_text())
    assert (report["frames"], report["retained"]) == (FRAMES, 0)
    assert report["mods"] == {"good": "enabled", "bad": "failed"}
    assert int(printed.split()[-1]) >= FRAMES - 2
    (error,) = report["errors"]
    assert re.search(cause, error), error
    assert "mods/bad/" in error
