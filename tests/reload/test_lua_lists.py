"""What a file appends to another's list is there once, however often the file is saved."""

import pytest

from support.lua import scene_file

MAIN = scene_file("""
    local shop = require("shop")
    require("weapons")
    shop.add("potion")
    function S:ctor() shop.add("loot") end
    function S:update()
      for _, item in ipairs(shop.all()) do print(item.name or item) end
    end
""")
SHOP = """
    local shop, items = {}, { "bread" }
    function shop.add(item) items[#items + 1] = item end
    function shop.addOnce(item) if not shop[item] then shop[item] = true shop.add(item) end end
    function shop.all() return items end
    return shop
"""
WEAPONS = 'local shop = require("shop")\nshop.add("axe")\nshop.add({ name = "bow" })\n--'


@pytest.mark.parametrize(
    ("edit", "weapons"),
    [
        (("--", "-- a"), "axe bow"),
        (("axe", "club", "bow", "dart"), "club dart"),
        (("--", 'shop.add("club")'), "axe bow club"),
        (('shop.add("axe")', ""), "bow"),
        (('shop.add("axe")', "", 'shop.add({ name = "bow" })', ""), ""),
    ],
)
def test_appended_data_replaces_that_of_the_last_run(editing_lua, edit, weapons):
    play = editing_lua(MAIN, {"shop.lua": SHOP, "weapons.lua": WEAPONS})
    play.edit("weapons.lua", *edit)
    for name in "weapons.lua", "scenes/main.lua", "shop.lua", "weapons.lua":
        play.edit(name, "local shop", "local  unused = 1 local shop")
        assert play.tick().split() == f"bread {weapons} potion loot".split()


def test_what_a_run_skips_because_it_is_there_stays(editing_lua):
    weapons = 'local shop = require("shop")\nshop.addOnce("axe")\n--'
    play = editing_lua(MAIN, {"shop.lua": SHOP, "weapons.lua": weapons})
    play.edit("weapons.lua", "--", 'shop.addOnce("bow")')
    assert play.tick() == "bread axe potion loot bow"


def test_a_module_that_is_only_a_value_reaches_those_who_require_it(editing_lua):
    main = scene_file('local speed = require("speed") function S:update() print(speed) end')
    play = editing_lua(main, {"speed.lua": "return 1"})
    play.edit("speed.lua", "1", "2")
    assert play.tick() == "2"
