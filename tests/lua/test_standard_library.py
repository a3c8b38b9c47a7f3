"""Where the VMs differ by themselves, they must not differ here."""

import pytest


def test_a_seed_gives_one_sequence_on_every_vm(lua):
    code = "math.randomseed(42) for _ = 1, 1e5 do math.random() end print(math.random(1e9))"
    assert lua(code) == lua(code) == "139121112"
    assert lua(code.replace("42", "43")) != "139121112"


def test_random_numbers_cover_their_range_evenly(lua):
    printed = lua("""
        local counts = { [-1] = 0, [0] = 0, 0 }
        for _ = 1, 30000 do local n = math.random(-1, 1) counts[n] = counts[n] + 1 end
        print(counts[-1], counts[0], counts[1])
    """)
    assert list(map(int, printed.split())) == pytest.approx([10_000] * 3, rel=0.03)


def test_a_coroutine_can_yield_across_pcall(lua):
    assert lua("""
        local outer
        outer = coroutine.create(function()
          print(pcall(function(a) return coroutine.running() == outer, coroutine.yield(a) end, 1))
          print(xpcall(function(a) coroutine.yield() error(a, 0) end, string.upper, "late"))
        end)
        print(coroutine.resume(outer))
        coroutine.resume(outer, 2)
        coroutine.resume(outer)
        print(xpcall(math.max, print, 3, 4))
    """) == "true 1 true true 2 false LATE true 4"  # fmt: skip


def test_lua_holds_no_python_object(lua):
    assert lua("print(python, (pcall(require, 'python')))") == "nil false"


@pytest.mark.parametrize(
    "source",
    [
        b"\xef\xbb\xbfreturn 'ok'",
        b"#!/usr/bin/lua\r\nreturn 'ok'\r\n",
        "-- 注释\nreturn 'ok'".encode("gbk"),
    ],
)
def test_a_module_loads_however_it_was_saved(lua, source):
    lua.write("lib/Thïng one.lua", source)
    assert lua("print(require('lib.thïng one'))") == "ok"


def test_utf16_and_bytecode_are_named(lua):
    lua.write("wide.lua", "return 1".encode("utf-16"))
    lua.write("built.lua", b"\x1bLua")
    assert "wide.lua:1: this is UTF-16" in lua.fails("require('wide')")
    assert "built.lua:1: this is compiled Lua" in lua.fails("require('built')")
