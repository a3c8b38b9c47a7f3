"""Scenes by name."""

import sys

import pytest

from lunarcade import AssetError, LunarcadeError, ScriptError, Vec2
from support.lua import scene_file

HOOKS = """
for _, name in ipairs({ "onEnter", "onEnterTransitionFinish", "onExitTransitionStart", "onExit", "onCleanup" }) do
  S[name] = function() print(name) end
end
function S:update(dt) print(dt) end
"""


@pytest.mark.parametrize(
    "ctor", ["", "function S:ctor() self:enableNodeEvents() self:scheduleUpdate() end"]
)
def test_a_lua_scene_gets_each_hook_once_without_asking(lua, ctor):
    lua.write("scenes/hooks.lua", scene_file(HOOKS + ctor))
    lua('director:pushScene(lunarcade.scene("hooks"))')
    assert lua.tick(0.5) == "onEnter onEnterTransitionFinish"
    lua("director:popScene()")
    assert lua.tick(0.5) == "0.5 onExitTransitionStart onExit onCleanup"


def test_the_languages_mix_on_one_stack_and_pass_copies_of_plain_data(lua):
    lua.write("scenes/middle.py", """
        import lunarcade

        class Middle(lunarcade.Scene):
            def on_enter(self):
                self.args["list"].append("py")
                self.director.push_scene(lunarcade.scene("top", self.args))
    """)  # fmt: skip
    lua.write("scenes/top.lua", scene_file("""
        function S:ctor(a) print(table.concat(a.list, ","), a.text, a.no, a[10], #a.empty, a.half) end
    """))  # fmt: skip
    lua("""
        data = { list = { 1, 2 }, text = '"]]é', no = false, [10] = "ten", empty = {}, half = 0.5 }
        director:pushScene(lunarcade.scene("middle", data))
    """)
    assert lua.tick(times=2) == '1,2,py "]]é false ten 0 0.5'
    assert [scene.name for scene in lua.director.scene_stack] == ["main", "middle", "top"]
    assert lua("print(#data.list)") == "2"


def test_large_data_crosses_both_ways(lua):
    lua.write("scenes/echo.lua", scene_file("""
        function S:ctor(args) if #args > 1 then self:addChild(lunarcade.scene("echo", { args })) end end
    """))  # fmt: skip
    data = [{"n": n, "at": Vec2(n, 0.1)} for n in range(5000)]
    echoed = lua.game.scene("echo", data).children[0].args
    assert echoed == [[{"n": n, "at": {"x": n, "y": 0.1}} for n in range(5000)]]


@pytest.mark.parametrize(
    ("parameters", "args", "printed"),
    [
        ("self, args", {"n": 1}, "{'n': 1}"),
        ("self, args", None, "None"),
        ("self, args=5", None, "5"),
        ("self, data", {"n": 1}, "{'n': 1}"),
        ("self, n", {"n": 1}, "1"),
        ("self, n=0", {"n": 1}, "1"),
        ("self, **fields", {"n": 1}, "{'n': 1}"),
        ("self", {"n": 1}, ""),
    ],
)
def test_a_python_scene_takes_its_data_as_its_init_asks(lua, parameters, args, printed):
    lua.write("scenes/p.py", f"""
        from lunarcade import Scene

        class P(Scene):
            def __init__({parameters}):
                print(*[value for value in locals().values() if value is not self])
    """)  # fmt: skip
    assert lua.game.scene("p", args).args == args
    assert lua.printed() == printed


def test_a_file_has_its_own_globals_for_as_long_as_one_of_its_scenes_lives(lua):
    lua.write("tally.lua", "return { n = 0 }")
    lua.write("scenes/count.lua", scene_file("""
        local tally = require("tally")
        function S:ctor() made, tally.n = (made or 0) + 1, tally.n + 1 print(made, tally.n) end
    """))  # fmt: skip
    assert (
        lua('for _ = 1, 2 do director:pushScene(lunarcade.scene("count")) end print(made)')
        == "1 1 2 2 nil"
    )
    lua("director:popToRootScene()")
    lua.tick()
    assert lua('lunarcade.scene("count")') == "1 3"


def test_a_python_scene_can_import_the_games_modules_and_they_go_with_the_game(lua):
    lua.write("rules_of_play.py", "LIVES = 3")
    lua.write("scenes/p.py", """
        import rules_of_play
        from lunarcade import Scene

        class Base(Scene): ...
        class P(Base):
            lives = rules_of_play.LIVES
    """)  # fmt: skip
    scene = lua.game.scene("p")
    assert scene.lives == 3
    lua.game.close()
    assert not {"rules_of_play", type(scene).__module__} & set(sys.modules)


@pytest.mark.parametrize(
    ("file", "source", "error", "message"),
    [
        ("x.lua", "local S = class('S', cc.Scene)", ScriptError, "x.lua: .* returns nothing"),
        ("x.lua", "return class('S', cc.Layer)", ScriptError, "x.lua: .* derive from cc.Scene"),
        ("x.lua", "\nreturn return", ScriptError, "^scenes/x.lua:2: "),
        ("x.py", "from lunarcade import Scene", LunarcadeError, "x.py: .* it has none"),
        ("y/x.lua", "", AssetError, "did you mean 'y/x'"),
    ],
)
def test_a_file_that_is_no_scene_says_so(lua, file, source, error, message):
    lua.write(f"scenes/{file}", source)
    with pytest.raises(error, match=message):
        lua.game.scene("x")


def test_names_stay_within_the_scenes_folder_and_must_be_unambiguous(lua):
    lua.write("outside.lua", scene_file())
    with pytest.raises(AssetError, match="there is no scene"):
        lua.game.scene("../outside")
    lua.write("scenes/main.py", "")
    with pytest.raises(AssetError, match="keep one"):
        lua.game.scene("main")


def test_a_restart_starts_the_entry_scene_again(lua):
    lua("director:restart()")
    lua.tick()
    assert lua.director.running_scene not in (None, lua.scene)
    assert lua("print(scene:isRunning())") == "true"


def test_what_the_entry_scene_pushes_while_it_is_built_goes_above_it(start_game):
    source = "function S:ctor() cc.Director:getInstance():pushScene(lunarcade.scene('intro')) end"
    game = start_game({"scenes/main.lua": scene_file(source), "scenes/intro.lua": scene_file()})
    assert [scene.name for scene in game.director.scene_stack] == ["main", "intro"]


def test_an_entry_scene_can_replace_itself_while_it_is_built(start_game):
    source = "function S:ctor() cc.Director:getInstance():replaceScene(lunarcade.scene('next')) end"
    game = start_game({"scenes/main.lua": scene_file(source), "scenes/next.lua": scene_file()})
    assert [scene.name for scene in game.director.scene_stack] == ["next"]


TYPED = """
    from __future__ import annotations
    import enum, lunarcade
    from dataclasses import dataclass
    from lunarcade import Vec2

    Level = enum.Enum("Level", "EASY HARD")

    @dataclass
    class Hero:
        at: Vec2
        level: Level
"""


def test_a_python_scene_gets_arguments_and_results_as_its_annotations_say(start_game, capsys):
    game = start_game({
        "things.py": TYPED,
        "scenes/main.py": """
            from things import *
            class Main(lunarcade.Scene):
                def on_enter(self):
                    self.on_enter = lambda: None
                    args = {"hero": Hero(Vec2(1, 2), Level.HARD), "size": (3, 4), "at": Vec2(5, 6), "n": "x"}
                    self.director.push_scene(lunarcade.scene("fields", args))
                def on_result(self, hero: Hero | None):
                    print(hero)
        """,
        "scenes/fields.py": """
            from things import *
            class Fields(lunarcade.Scene):
                def __init__(self, hero: "Hero", size: tuple[int, int], at, n: int):
                    super().__init__()
                    print(hero, size, at, n)
                    self.hero = hero
                def on_enter(self):
                    self.director.replace_scene(lunarcade.scene("whole", self.hero))
        """,
        "scenes/whole.py": """
            from things import *
            class Whole(lunarcade.Scene):
                def __init__(self, hero: Hero):
                    super().__init__()
                    print(hero)
                def on_enter(self):
                    self.director.replace_scene(lunarcade.scene("in_lua", self.args))
        """,
        "scenes/in_lua.lua": """
            local S = class("S", cc.Scene)
            function S:ctor(hero) self.hero = { at = cc.p(hero.at.y, hero.at.x), level = hero.level - 1 } end
            function S:onEnter() lunarcade.close(self, self.hero) end
            return S
        """,
    })  # fmt: skip
    for _ in range(6):
        game.director.tick(0)
    hero = "Hero(at=Vec2(x=1, y=2), level=<Level.HARD: 2>)"
    assert capsys.readouterr().out.splitlines() == [
        f"{hero} (3, 4) Vec2(x=5, y=6) x", hero, "Hero(at=Vec2(x=2, y=1), level=<Level.EASY: 1>)",
    ]  # fmt: skip


def test_a_tuple_of_another_length_than_its_annotation_still_arrives(start_game):
    game = start_game({"scenes/main.py": """
        import lunarcade
        class Main(lunarcade.Scene):
            def __init__(self, tint: tuple[int, int, int] = (0, 0, 0)):
                super().__init__()
                self.tint = tint
    """})  # fmt: skip
    assert game.scene("main", {"tint": (1, 2, 3, 255)}).tint == [1, 2, 3, 255]
