"""The helpers below the framework, the older names, and json, bit and socket."""

import json
import random

import pytest

from lunarcade import Game

VALUES = {
    'table.concat(("a..b."):split("."), "|")': "a||b|",
    '"<" .. (" \\t a b\\r\\n"):trim() .. ">"': "<a b>",
    '("añ中"):utf8len(), ("word"):ucfirst()': "3 Word",
    "string.formatnumberthousands(-123456.25), string.formatnumberthousands(12)": "-123,456.25 12",
    '("a b&c"):urlencode(), ("a+b%26c"):urldecode()': "a+b%26c a b&c",
    '("<&>"):htmlspecialchars(), ("&amp;lt;"):restorehtmlspecialchars()': "&lt;&amp;&gt; &lt;",
    "table.indexof({ 4, 5, 4 }, 4, 2), table.indexof({}, 1), table.nums({ a = 1, 2 })": "3 false 2",
    "(function(t) return table.removebyvalue(t, 1), unpack(t) end)({ 1, 2, 1 })": "1 2 1",
    "(function(t) return table.removebyvalue(t, 1, true), #t end)({ 1, 2, 1 })": "2 1",
    "unpack(table.unique({ 1, 1, 2 }, true))": "1 2",
    'io.pathinfo("a.b/c.tar.gz").extname, io.pathinfo("a.b/c").dirname': ".tar.gz a.b/",
    'checkint("2.5"), checknumber(nil), checkbool(0), isset(scene, "x")': "3 0 true false",
    "(function(t) t.t = t t = clone(t) return t.t == t, t[1] == director end)({ director })": (
        "true true"
    ),
    "cc.pGetIntersectPoint(ccp(0, 0), ccp(4, 4), ccp(0, 2), ccp(2, 0)).x": "1",
    "cc.pIsSegmentIntersect(ccp(0, 0), ccp(1, 1), ccp(0, 4), ccp(4, 0))": "false",
    "CCDirector:sharedDirector() == director, CCSprite:create('box.png'):boundingBox().width": (
        "true 20"
    ),
    "kCCTextAlignmentRight, kCCPositionTypeGrouped, kTargetIpad, GL_SRC_ALPHA": "2 2 5 770",
    "CCControlEventTouchUpInside, ccui.TouchEventType.ended, cc.KeyCodeKey[125]": "32 2 KEY_A",
    "select(2, AudioEngine.setMusicVolume(0.5), AudioEngine:getMusicVolume(), bit._not(0))": (
        "0.5 4294967295"
    ),
    'class("A", undefined).new().class.__cname, type(handler(scene, nil))': "A function",
}


def test_the_older_style_has_the_helpers_and_the_older_names(lua):
    lua("""
        for name in ("Cocos2d Cocos2dConstants extern AudioEngine GuiConstants OpenglConstants"
          .. " DeprecatedEnum cocos.cocos2d.Cocos2d src/cocos/ui/GuiConstants"):gmatch("%S+") do
          require(name)
        end
    """)
    assert {code: lua(f"print({code})") for code in VALUES} == VALUES
    assert lua("print(display)") == "nil"


def test_dump_and_the_file_helpers(lua, tmp_path):
    printed = lua('require "Cocos2d" local t = { "x", k = { {} } } t.t = t dump(t, "t", 2)')
    assert printed.replace(" - ", "|") == (
        'dump from: snippet.lua:1|"t" = {|1 = "x"|"k" = {|1 = *MAX NESTING*|}|"t" = *REF*|}'
    )
    assert lua(f"""
        local path = [[{tmp_path / "note"}]]
        print(io.exists(path), io.readfile(path), io.filesize(path), io.writefile(path, "abc"))
        print(io.exists(path), io.readfile(path), io.filesize(path))
    """) == ("false nil false true true abc 3")


def test_json_agrees_with_pythons(lua):
    data = {
        "text": "é中😀\"'\\/\n\x01",
        "list": [1, -2.5e-7, 0.1, 2**53, True, False],
        "in": {"a": []},
    }
    for ascii_only in True, False:
        text = json.dumps(data, ensure_ascii=ascii_only, indent=1)
        assert json.loads(lua(f"print(json.encode(json.decode([==[\ufeff{text}]==])))")) == data
    assert lua("""
        print(json.encode(json.decode("/* c */ {'a': [1, null, 2,], 'b': null}")))
        print(require("json").encode({ 1, nil, json.null }), json.encode({ [1e9] = 1 }))
        local cjson = require "cjson"
        print(cjson.encode(cjson.decode("[null, {}]")), (require("cjson.safe").decode("1 2")))
    """) == ('{"a":[1,null,2]} [1,null,null] {"1000000000":1} [null,{}] nil')


def test_json_gives_one_value_and_loses_no_digits(lua):
    assert lua('local t = {} table.insert(t, json.decode("7")) print(#t, t[1])') == "1 7"
    assert lua('print(json.decode("[76561198012345679]")[1])') == "76561198012345679"
    assert lua("print(json.encode({ 1e15, 1 / 3, { [2 ^ 53] = 1 } }))") == (
        '[1000000000000000,0.3333333333333333,{"9007199254740992":1}]'
    )


def test_json_says_what_is_wrong(lua):
    for code, message in {
        'json.decode("[1,\\n oops]")': "snippet.lua:1: json.decode: expected a value on line 2",
        'json.decode("[1")': "got the end of the text",
        "json.decode('\"a\\\\')": "a string that ends",
        'json.decode(("["):rep(1e6))': "at most 200 levels",
        'json.decode("{} {}")': "expected the end of the text",
        "json.encode({ hit = print })": "cannot hold the function at 'hit'",
        "json.encode({ scene })": "cannot hold the userdata at '1'",
        "json.encode({ [{}] = 1 })": "cannot hold a table as a key",
        "json.encode({ 1, ['1'] = 2 })": 'both be written as "1"',
        "json.decode(nil)": "must be a string",
        "local t = {} t[1] = t json.encode(t)": "contains itself",
        "json.encode({ 1 / 0 })": "cannot hold inf",
    }.items():
        assert message in lua.fails(code)


def test_bit_is_the_same_on_every_vm(lua):
    def signed(value):
        return (value + 2**31) % 2**32 - 2**31

    rng = random.Random(1)
    for _ in range(30):
        a, b, n = rng.randrange(-(2**33), 2**33), rng.randrange(2**32), rng.randrange(40)
        u, s = a % 2**32, n % 32
        wanted = [a & b, a | b | n, a ^ b, ~a, a << s, u >> s, signed(a) >> s]
        wanted += [u << s | u >> 32 - s, u >> s | u << 32 - s]
        wanted += [int.from_bytes(u.to_bytes(4, "big"), "little")]
        assert lua(f"""
            local a, b, n, bit = {a}, {b}, {n}, require "bit"
            print(bit.band(a, b), bit.bor(a, b, n), bit.bxor(a, b), bit.bnot(a), bit.lshift(a, n))
            print(bit.rshift(a, n), bit.arshift(a, n), bit.rol(a, n), bit.ror(a, n), bit.bswap(a))
            print(bit.tohex(a), _G.bit.tohex(a, -2))
        """).split() == [*(str(signed(value)) for value in wanted), f"{u:08x}", f"{u % 256:02X}"]


def test_without_a_window_the_clock_counts_frames_and_repeats(lua, write_game, vm, capsys):
    read = 'print(("%.4f"):format(require("socket").gettime()))'
    first = float(lua(read))
    lua.director.pause()
    lua.tick(0.25, times=2)
    assert float(lua(read)) - first == pytest.approx(0.5, abs=1e-3)
    lua("local stop = socket.gettime() + 0.001 while socket.gettime() < stop do end")
    assert "socket.tcp: networking is not supported" in lua.fails("socket.tcp()")

    folder = write_game({"scenes/main.lua": f'{read} return class("S", cc.Scene)'})
    for seed in 1, 2:
        game = Game(folder, lua=vm, seed=seed)
        game.start()
        game.close()
        assert (float(capsys.readouterr().out) == first) == (seed == 1)
