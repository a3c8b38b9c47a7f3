import json

import pytest


@pytest.fixture(autouse=True)
def _names(lua):
    lua("saves, defaults = lunarcade.saves, cc.UserDefault:getInstance()")


def test_python_lua_and_user_default_see_the_same_data(lua):
    lua.game.saves["hero"] = {"bag": ["rope"], "stars": {4: 2}}
    assert lua('local hero = saves.get("hero") print(hero.bag[1], hero.stars[4])') == "rope 2"
    lua(r"""
        saves.set("hero", nil) saves.set("done", false) saves.set("list", { 1, { x = 0.5 } })
        defaults:setIntegerForKey("best", 12.9) defaults:setStringForKey("raw", "\255\0é")
        defaults:flush()
    """)
    saved = {"done": False, "list": [1, {"x": 0.5}], "best": 12, "raw": "\udcff\0é"}
    assert json.loads(lua.game.saves.path.read_bytes())["data"] == saved == dict(lua.game.saves)
    code = r'print(saves.get("done", true), saves.get("none", 3), saves.get("raw") == "\255\0é")'
    assert lua(f"{code} print(unpack(saves.keys()))") == "false 3 true best done list raw"


@pytest.mark.parametrize(
    ("setting", "read"),
    [
        ("", "7 7.5 true [other] 0 false []"),
        ('defaults:setStringForKey("k", "12")', "12 12 false [12] 12 false [12]"),
        ('defaults:setStringForKey("k", "word")', "0 0 false [word] 0 false [word]"),
        ('defaults:setFloatForKey("k", -2.5)', "-2 -2.5 false [-2.5] -2 false [-2.5]"),
        ('defaults:setBoolForKey("k", true)', "1 1 true [true] 1 true [true]"),
        ('saves.set("k", 1) defaults:deleteValueForKey("k")', "7 7.5 true [other] 0 false []"),
    ],
)
def test_user_default_converts_and_has_defaults(lua, setting, read):
    code = """
        print(defaults:getIntegerForKey("k", 7), defaults:getDoubleForKey("k", 7.5),
          defaults:getBoolForKey("k", true), "[" .. defaults:getStringForKey("k", "other") .. "]")
        print(defaults:getIntegerForKey("k"), defaults:getBoolForKey("k"), "[" .. defaults:getStringForKey("k") .. "]")
    """
    assert lua(setting + code) == read


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("{ weapon = { fire = print } }", "hero.weapon.fire is a function"),
        ("scene", "hero is <"),
        ("cc.MoveBy:create(1, cc.p(0, 0))", "hero is an engine object"),
        (
            "(function() local t = {} t.me = t return t end)()",
            "hero.me is a table that contains itself",
        ),
    ],
)
def test_what_cannot_be_saved_is_refused_by_its_key(lua, value, message):
    error = lua.fails(f'saves.set("hero", 1)\nsaves.set("hero", {value})\nprint()')
    assert error.startswith("snippet.lua:2:")
    assert message in error
    assert lua('print(saves.get("hero"))') == "1"


def test_slots_and_migration(lua):
    lua('slot = saves.slot("two") slot:set("gold", 3)')
    lua("saves.useVersion(2, function(data, old) return { coins = data.gold * 10 + old } end)")
    assert (
        lua('print(slot:get("coins"), slot:get("gold"), saves.get("coins"), saves.slots()[1])')
        == "31 nil nil two"
    )
    assert "colon" in lua.fails('slot.set("gold", 3)')
    assert lua("slot:clear() print(#slot:keys(), #saves.slots(), #saves.problems())") == "0 0 0"
