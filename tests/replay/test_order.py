"""What Lua shows of addresses, hash seeds and clocks while it is recorded."""

import pytest

from lunarcade.lua.key_marks import with_marked_keys
from lunarcade.lua.vm import available_vms
from support.lua import scene_file
from support.mods import HOST, mod


@pytest.fixture(params=[*available_vms(), "mod"])
def prints(request, tape):
    """Return what code prints in a recorded run of the game's own runtime, or of a mod's."""
    vm = "lua51" if request.param == "mod" else request.param

    def run(code):
        own = {"scenes/main.lua": scene_file(code)}
        tape.write(own if request.param == vm else {"scenes/main.lua": HOST, **mod("m", code)})
        assert tape.record("--lua", vm, "--strict-mods", frames=1) == 0, tape.err
        return " ".join(tape.out.split())

    return run


def test_keys_come_as_numbers_words_booleans_and_then_objects_as_first_used(prints):
    assert prints("""
        local objects = {}
        for i = 1, 40 do
          objects[i] = i % 3 == 0 and {} or i % 3 == 1 and cc.Node:create() or function() return i end
        end
        local t = { "a", "b", z = "g", y = "f", [true] = "i", [false] = "h", [7.5] = "d", [7] = "c" }
        local places = {}
        for i = 40, 1, -1 do
          if i % 2 == 0 then t[objects[i]] = "" else rawset(t, objects[i], "") end
        end
        for i, object in ipairs(objects) do places[object] = i end
        t.X = "e"
        local one, other, expected = "", "", "abcdefghi"
        for key, value in pairs(t) do one = one .. value .. (places[key] or "") end
        for key, value in next, t do other = other .. value .. (places[key] or "") end
        for i = 40, 1, -1 do expected = expected .. i end
        print(one == expected or one, other == expected or other)
    """) == "true true"  # fmt: skip


def test_every_key_is_visited_once_while_others_are_cleared_and_traversals_nest(prints):
    assert prints("""
        local t, keys, faults = {}, {}, 0
        for i = 1, 12 do keys[i] = i % 3 == 0 and {} or i % 3 == 1 and i or "k" .. i end
        local function walk(depth)
          local seen = {}
          local function visit(key)
            if seen[key] or t[key] == nil then faults = faults + 1 end
            seen[key] = true
            if math.random() < 0.2 then t[key] = nil end
            if math.random() < 0.1 then t[keys[math.random(12)]] = nil end
            if math.random() < 0.3 then next(t) end
            if depth < 2 and math.random() < 0.2 then walk(depth + 1) end
          end
          if math.random() < 0.7 then
            for key in next, t do visit(key) end
          else
            for key in pairs(t) do visit(key) end
          end
          for _, key in ipairs(keys) do
            if t[key] ~= nil and not seen[key] then faults = faults + 1 end
          end
        end
        math.randomseed(1)
        for _ = 1, 300 do
          for _ = 1, math.random(8) do
            t[keys[math.random(12)]] = math.random() < 0.8 or nil
            if math.random() < 0.3 then next(t) end
          end
          walk(1)
        end
        print(faults)
    """) == "0"  # fmt: skip


def test_asking_for_a_first_key_does_not_look_at_the_others(tape):
    code = """
        local t, steps = {}, 0
        for i = 1, 2000 do t["k" .. i] = i end
        debug.sethook(function() steps = steps + 100 end, "", 100)
        for i = 1, 2000 do t[i] = next(t) ~= nil end
        while next(t) do t[next(t)] = nil end
        debug.sethook()
        print(steps)
    """
    tape.write({"scenes/main.lua": scene_file(code)})
    assert int(tape.repeats("--lua", "lua51", frames=1)) < 10_000 * 200


def test_objects_are_named_in_order_and_equal_items_sort_alike(prints):
    assert prints("""
        local t, list = {}, {}
        print(tostring(t), print, t, setmetatable({}, { __tostring = function() return "a: 1" end }))
        for i = 1, 300 do list[i] = i * 7 % 300 end
        table.sort(list)
        for i = 1, 300 do assert(list[i] == i - 1) end
    """) == "table: 0x00000001 function: 0x00000002 table: 0x00000001 a: 1"  # fmt: skip


def test_a_wrong_argument_is_blamed_on_the_games_line(tape, vm):
    tape.write({"scenes/main.lua": scene_file("for _ in pairs(nil) do end")})
    assert tape.record("--lua", vm) == 1
    assert "scenes/main.lua:2: bad argument #1 to 'pairs' (table expected, got nil)" in tape.err


def test_python_gets_a_tables_keys_in_order(tape, vm):
    other = "import lunarcade\nclass S(lunarcade.Scene):\n def __init__(self, args): print(*args)"
    main = 'function S:ctor() lunarcade.scene("other", { e = 1, d = 1, a = 1, c = 1, b = 1 }) end'
    tape.write({"scenes/main.lua": scene_file(main), "scenes/other.py": other})
    assert tape.repeats("--lua", vm) == "a b c d e"


def test_the_clocks_and_the_time_zone_are_the_recordings(tape, vm):
    code = """
        function S:update()
          local now = require("socket").gettime()
          print(os.date("%Y-%m-%d %H:%M"), os.time(), ("%.2f %.2f"):format(os.clock(), now))
        end
    """
    tape.write({"scenes/main.lua": scene_file(code)})
    tape.repeats("--lua", vm, frames=2)
    header, *entries = tape.lines
    tape.lines = [header | {"clock": 86400, "utc_offset": 19800}, *entries]
    assert tape.replay() == 0
    assert tape.out.split() == ["1970-01-02", "05:30", "86400", "0.03", "86400.03"]


@pytest.mark.parametrize(
    "source, marked",
    [
        ("a[b[1]] = c[d] == e[f]", "a[<b[1]>] = c[d] == e[f]"),
        ('{[1]=1, [ "a" ]=2, ["a"..b.."c"]=3}', '{[1]=1, [ "a" ]=2, [<"a"..b.."c">]=3}'),
        ("a[x], b[y] --c\n= {[k]=1}", "a[<x>], b[<y>] --c\n= {[<k>]=1}"),
        ("a[ [[]=]] ] = '[\\'' .. \"]=\" --[==[ ]] x[y]= ]==] -- [", None),
    ],
)
def test_only_keys_that_may_be_stored_are_marked(source, marked):
    marked = marked or source.replace("a[ [[]=]] ]", "a[< [[]=]] >]")
    expected = marked.replace("<", '(""):_key(').replace(">", ")")
    assert with_marked_keys(source.encode()).decode() == expected
