"""The stoppable matcher must agree with Lua's own."""

import random

import lupa.lua54

from support.mods import mod

RUN = """
local function pack(ok, ...)
  local parts = table.pack(...)
  for i = 1, parts.n do parts[i] = tostring(parts[i]) end
  return ok and table.concat(parts, ",") or "error"
end
local function all(text, pattern)
  local found = {}
  for a, b in text:gmatch(pattern) do found[#found + 1] = tostring(a) .. tostring(b) end
  return table.concat(found, ";")
end
function run(text, pattern)
  return table.concat({
    pack(pcall(string.find, text, pattern)), pack(pcall(string.match, text, pattern, -4)),
    pack(pcall(all, text, pattern)), pack(pcall(string.gsub, text, pattern, "<%1%0>", 3)),
    pack(pcall(string.gsub, text, pattern, { a = 1 })), pack(pcall(string.find, text, pattern, 2, true)),
  }, "|")
end
"""
ATOMS = ["a", "b", ".", "%a", "%d", "%S", "[ab]", "[^a-c]", "[]%]]", "%(", "%.", " "]


def pattern(chance):
    parts = []
    for _ in range(chance.randint(0, 3)):
        part = chance.choice(ATOMS) + chance.choice(["", "", "*", "+", "-", "?"])
        parts.append(
            chance.choice([part] * 4 + [f"({part})", f"({part})%1", "()", "%b()", "%f[%w]"])
        )
    return chance.choice(["", "", "^"]) + "".join(parts) + chance.choice(["", "", "$"])


def test_random_patterns(play):
    game = play(mod("a", RUN + "mod.on('run', function(case) return run(case[1], case[2]) end)"))
    (running,) = game.game._mods.loaded()
    runtime = running.host.bridge._entries.limit_memory.__self__
    runtime.execute(b'package.loaded["lunarcade.sandbox.patterns"].max_steps = -1')
    real, chance = lupa.lua54.LuaRuntime(), random.Random(1)
    real.execute(RUN)
    for _ in range(1500):
        case = ["".join(chance.choices("aab1 ().]", k=chance.randint(0, 8))), pattern(chance)]
        running.budget.top_up()
        assert game.emit("run", case) == real.globals().run(*case), case


def test_ordinary_work_on_a_long_text(play, monkeypatch):
    monkeypatch.setattr("lunarcade.mods.budget.SECONDS_PER_CALL", 15)
    monkeypatch.setattr("lunarcade.mods.budget.SECONDS_IN_RESERVE", 15)
    game = play(
        mod("a", """
            local text, count = ("key = some value\\n"):rep(1000), 0
            for key, value in text:gmatch("(%w+)%s*=%s*([^\\n]*)") do count = count + #key + #value end
            local list = { 3, 1, 2 }
            table.sort(list) table.insert(list, 1, 0) table.insert(list, 9) table.remove(list, 2)
            print(count, #text:match("^%s*(.-)%s*$"), select(2, text:gsub("%s+", "")), table.concat(list))
        """)
    )  # fmt: skip
    assert game.printed() == "13000 16999 4000 0239"
