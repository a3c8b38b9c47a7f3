"""What a well-behaved mod can do, and what happens to it all when the mod goes."""

import gc
import io
import json

import PIL.Image
import psutil
import pytest

from lunarcade import Key, Label, Sprite, mods
from lunarcade.core import table
from lunarcade.mods import ListScene, budget
from support.lua import scene_file
from support.mods import mod

ENEMIES = {
    "mod_api.lua": """
        lunarcade.mods.declareRegistry("enemies", { speed = "number", image = "image?" }, { rock = { speed = 1 } })
    """
}
OWN_SCENE = scene_file("""
    function S:onEnter() print("enter") end
    function S:onCleanup() print("cleanup") end
""")


def png(width):
    data = io.BytesIO()
    PIL.Image.new("RGB", (width, 1)).save(data, "PNG")
    return data.getvalue()


def test_handlers_filter_in_load_order_from_lua_and_python(play, vm):
    game = play(
        mod(
            "b",
            "mod.on('n', function(d) return { n = d.n * 10 } end) mod.on('n', function(d) d.n = 0 end)",
        ),
        mod(
            "a",
            "mod.on('n', function(d) d.n = d.n + 1 return d end) mod.on('ok', function() return false end)",
        ),
        {"scenes/main.lua": scene_file("print(lunarcade.mods.emit('n', { n = 1 }).n)")},
        lua=vm,
    )
    assert (game.printed(), game.emit("n", {"n": 2}), game.emit("ok", True)) == (
        "20",
        {"n": 30},
        False,
    )


def test_a_failure_is_reported_once_and_takes_the_dependants_and_all_they_own(play):
    owner = """
        mod.onLayer("hud", function(layer)
          local node = cc.Node:create()
          node:retain()
          layer:addChild(node)
          lunarcade.every(node, 0, function() print(mod.id) end)
        end)
        cc.Director:getInstance():getScheduler():scheduleScriptFunc(function() print("free") end, 0, false)
        cc.Director:getInstance():getEventDispatcher():addCustomEventListener("director_after_draw", print)
        mod.add("enemies", mod.id, { speed = 2 })
    """
    game = play(
        ENEMIES,
        mod(
            "base",
            owner
            + "mod.on('n', function(n) return n + 1 end)\nmod.on('n', function() local t; t.x = 1 end)",
        ),
        mod("child", owner, 'depends = ["base"]'),
        mod("other", "mod.on('n', function(n) return n * 2 end)"),
    )
    assert (len(game.hud().children), len(game.registry("enemies"))) == (2, 3)
    assert [game.emit("n", 5), game.emit("n", 5)] == [10, 10]
    (report,) = game.reports
    assert report.startswith("mod 'base' failed in the event 'n' and is unloaded, with 'child':")
    assert report.splitlines()[-1].startswith("mods/base/main.lua:12: attempt to index a nil")
    game.tick()
    assert (game.tick(2), game.hud().children, list(game.registry("enemies"))) == ("", (), ["rock"])
    assert game.states() == {"base": "failed", "child": "left out", "other": "enabled"}
    assert game.game.script_engine.retained_count == 2


def test_registries_record_who_changed_what_and_forget_an_unloaded_mod(play):
    game = play(
        ENEMIES,
        mod(
            "a",
            "mod.add('enemies', 'ufo', { speed = 5 }) mod.change('enemies', 'rock', { speed = 2 })",
        ),
        mod(
            "b",
            "mod.change('enemies', 'rock', { image = 'box.png' }) print(#mod.entries('enemies'))",
        ),
    )
    enemies = game.registry("enemies")
    assert (game.printed(), enemies["rock"]) == ("2", {"speed": 2, "image": "box.png"})
    assert enemies.history("rock") == [
        ("game", "add", ["speed"]),
        ("a", "change", ["speed"]),
        ("b", "change", ["image"]),
    ]
    game.disable("a")
    assert dict(enemies) == {"rock": {"speed": 1, "image": "box.png"}}


@pytest.mark.parametrize("early", [True, False])
@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("add('enemies', 'x', { speed = 'fast' })", "enemies.x.speed must be a number, got 'fast'"),
        ("add('enemies', 'x', { speed = 1, image = 'bx.png' })", "did you mean 'box.png'"),
        ("change('enemies', 'rock', { sped = 1 })", "did you mean 'speed'"),
        ("change('enemies', 'rok', {})", "did you mean 'rock'"),
    ],
)
def test_wrong_content_fails_the_mod_whenever_the_game_declares_the_registry(
    play, early, code, message
):
    game = play(ENEMIES if early else {}, mod("a", f"\nmod.{code}"))
    if not early:
        game.declare_registry(
            "enemies", {"speed": "number", "image": "image?"}, {"rock": {"speed": 1}}
        )
    assert "mods/a/main.lua:2: " in game.reports[0] and message in game.reports[0]
    assert dict(game.registry("enemies")) == {"rock": {"speed": 1}}


def test_a_result_of_the_wrong_shape_never_reaches_the_game(play):
    game = play(mod("a", "\nmod.on('n', function() return 'many' end)"))
    game.declare_event("n", "number")
    assert game.emit("n", 1) == 1
    assert game.reports[0].endswith("mods/a/main.lua:2: the result must be a number, got 'many'")


def test_assets_are_overridden_in_order_and_a_damaged_one_costs_only_its_mod(play):
    star = ":resources:images/items/star.png"
    game = play(
        mod(
            "a",
            "print(cc.Sprite:create('box.png'):getContentSize().width)",
            files={"assets/box.png": png(1), "assets/own.png": png(4)},
        ),
        mod(
            "b", files={"assets/box.png": png(2), "assets/resources/images/items/star.png": png(3)}
        ),
        mod("c", files={"assets/box.png": b"damaged"}),
    )

    def widths(*names):
        with game.director._as_current():
            return [Sprite(name).content_size.width for name in names]

    assert (game.printed(), widths("box.png", star), game.states()["c"]) == (
        "1.0",
        [2, 3],
        "failed",
    )
    game.disable("b")
    game.disable("a")
    assert widths("box.png", star, "own.png") == [20, 128, 4]


def test_a_mods_scene_is_released_like_any_other_and_its_runtime_goes_last(play):
    game = play(mod("a", files={"scenes/main.lua": OWN_SCENE}))
    (running,) = game.game._mods.loaded()
    assert (game.printed(), game.director.running_scene._mod_account) == ("enter", running)
    game.disable("a")
    assert running.host is not None
    assert (game.tick(), game.stack(), running.host) == ("cleanup", ["main"], None)
    assert game.hud() is not None


def test_a_replacement_scene_that_fails_gives_way_to_the_games_own(play):
    game = play(
        mod("a", files={"scenes/main.lua": scene_file("function S:ctor() error('no') end")})
    )
    assert game.hud() is not None
    assert "mods/a/scenes/main.lua:2: no" in game.reports[0]


def test_the_game_can_still_push_a_scene_whose_mod_has_gone(play):
    game = play(mod("a", files={"scenes/extra.lua": OWN_SCENE}))
    made_before = game.game.scene("extra")
    game.disable("a")
    game.tick()
    for scene in made_before, game.game.scene("extra"):
        game.director.push_scene(scene)
    assert (game.tick(), game.stack()) == ("", ["main"])


def test_a_mod_pushes_asks_and_pops_and_cannot_end_the_game_that_way(play):
    dialog = scene_file("function S:onEnter() lunarcade.close(self, 'yes') end")
    game = play(
        {"scenes/dialog.lua": dialog},
        mod("a", files={"scenes/mode.lua": scene_file("""
            function S:ctor()
              lunarcade.startTask(self, function()
                print(lunarcade.ask(lunarcade.scene("dialog")))
                cc.Director:getInstance():popScene()
              end)
            end
        """)}),
    )  # fmt: skip
    game.director.replace_scene(game.game.scene("mode"))
    assert (game.tick(5), game.stack(), game.director.ended) == ("yes", ["main"], False)


def test_a_mod_sees_only_the_nodes_that_are_its_own(play):
    game = play(
        mod("a", """
            mod.onLayer("hud", function(layer)
              layer:addChild(cc.Label:createWithSystemFont("mine", "Arial", 12))
              print(layer:getParent(), layer:getScene(), cc.Director:getInstance():getRunningScene(),
                #lunarcade.sceneStack(), #layer:getChildren())
            end)
        """)
    )  # fmt: skip
    assert game.printed() == "nil nil nil 0 1"
    assert game.hud().children[0].children[0].text == "mine"


def test_exports_and_exposed_functions(play):
    game = play(
        {"mod_api.py": "import lunarcade\nlunarcade.mods.expose('add', lambda a, b: a + b, ['number'] * 2)"},
        mod("lib", "secret = 1 mod.export('double', function(n) return mod.game.add(n, n) end) mod.export('LIMIT', { 3 })"),
        mod("user", """
            local lib = mod.import("lib")
            print(lib.double(4), lib.LIMIT[1], secret, mod.import("extra"), (pcall(lib.double, "x")), (pcall(mod.import, "user")))
        """, 'depends = ["lib"]\noptional = ["extra"]'),
    )  # fmt: skip
    assert (game.printed(), game.reports) == ("8 3 nil nil false false", [])


def test_saved_data_is_kept_migrated_and_never_taken_back_a_version(play, tmp_path):
    file = tmp_path / "player" / "mod-data" / "mod-a.json"
    play(mod("a", "mod.saveData({ score = 5, [2] = 'two\\255' })")).game.close()
    assert json.loads(file.read_text())["format"] == 1
    migrating = """
        local data = mod.loadData(2, function(old, version) return { best = old.score, was = version, two = old[2] } end)
        print(data.best, data.was, #data.two)
        mod.saveData(data)
    """
    for _ in range(2):
        game = play(mod("a", migrating))
        assert game.printed() == "5 1 4"
        game.game.close()
    before = file.read_bytes()
    game = play(mod("a", "mod.saveData({})"))
    game.game.close()
    assert "from a newer release" in game.reports[0]
    assert file.read_bytes() == before


def test_data_in_the_first_format_keeps_opening_and_damaged_data_is_kept_aside(
    play, tmp_path, caplog
):
    folder = tmp_path / "player" / "mod-data"
    folder.mkdir(parents=True)
    (folder / "mod-a.json").write_text(
        '{"format": 1, "version": 1, "data": {"$pairs": [[7, [true]]]}}'
    )
    (folder / "mod-b.json").write_text('{"format": 1, "ver')
    (tmp_path / "player" / "mods.json").write_text(
        '{"format": 1, "version": 1, "data": {"c": false}}'
    )
    game = play(
        mod("a", "print(mod.loadData()[7][1])"),
        mod("b", "print(mod.loadData())"),
        mod("c", "print(3)"),
    )
    assert game.printed() == "true nil"
    assert (folder / "mod-b.json.damaged-1").read_text() == '{"format": 1, "ver'
    assert "is damaged" in caplog.text


def test_the_list_scene_toggles_mods_while_the_game_runs(play):
    game = play(
        mod("a", "mod.onLayer('hud', function() print('up') end)"),
        mod("b", "", "enabled = false\nconflicts = ['a']"),
    )
    with game.director._as_current():
        game.director.push_scene(scene := ListScene())
    game.tick()

    def press(*keys):
        for key in keys:
            game.director.input.press_key(key)
            game.director.input.release_key(key)
        return game.tick()

    press(Key.DOWN, Key.ENTER)
    assert "conflicts with 'a'" in scene._message
    press(Key.UP, Key.SPACE)
    assert (game.states()["a"], game.hud().children) == ("disabled", ())
    assert (press(Key.ENTER, Key.ESCAPE), game.stack()) == ("up", ["main"])


def test_a_thousand_loads_and_unloads_leave_memory_flat(play, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda file: None)
    code = """
        local ballast = ("x"):rep(100000)
        mod.on("n", function() return #ballast end)
        mod.add("enemies", "x", { speed = 1 })
        mod.onLayer("hud", function(layer)
          local sprite = cc.Sprite:create("box.png")
          layer:addChild(sprite)
          schedule(sprite, function() return layer end, 1)
        end)
    """
    game = play(ENEMIES, mod("a", code))

    def cycle(times):
        for _ in range(times):
            game.disable("a")
            game.tick()
            game.enable("a")
            game.tick()
        assert game.emit("n") == 100_000
        gc.collect()
        return table.rows_in_use(), psutil.Process().memory_info().rss

    rows, rss = cycle(100)
    later_rows, later_rss = cycle(900)
    assert later_rows == rows
    assert later_rss - rss < 5_000_000  # a leaked runtime is over 300,000


def test_a_mod_finds_the_whole_cc_table_although_it_is_built_on_demand(play):
    game = play(
        mod("a", """
            print(cc.KeyCode.KEY_A, cc.Nonsense, tolua.type(cc.MoveBy:create(1, cc.p(1, 1)):reverse()))
            local transitions = 0
            for name, class in pairs(cc) do
              if name:find("^Transition") and class.create then transitions = transitions + 1 end
            end
            print(transitions)
        """)
    )  # fmt: skip
    assert game.printed() == "124 nil cc.MoveBy 33"


def test_data_that_passes_through_a_mod_comes_back_as_the_game_sent_it(play):
    game = play(mod("a", "mod.on('e', function(d) d.name = d.name:sub(1, 4) return d end)"))
    game.declare_event(
        "e", {"items": ["string"], "who": "string?", "name": "string", "seed": "number"}
    )
    sent = {"items": [], "who": None, "seed": 2**53 + 1}
    assert game.emit("e", sent | {"name": "café"}) == sent | {"name": "caf?"}


def test_entries_can_be_read_changed_and_given_back(play, caplog):
    code = "for _, e in ipairs(mod.entries('enemies')) do e.speed = 9 mod.change('enemies', e.id, e) end"
    game = play(ENEMIES, mod("a", code + " mod.add('enemys', 'x', { speed = 1 })"))
    assert dict(game.registry("enemies")) == {"rock": {"speed": 9}}
    game.game.close()
    assert "no registry 'enemys'; did you mean 'enemies'" in caplog.text


def test_bad_files_that_the_game_loads_cost_the_mod_and_get_a_stand_in(play, monkeypatch):
    monkeypatch.setitem(budget.LIMITS, "pixels", budget.Limit(100, "pixels"))
    game = play(
        mod("big", files={"assets/box.png": png(200)}),
        mod("junk", files={"assets/x.png": b"?", "assets/x.ttf": b"?"}),
    )
    with game.director._as_current():
        assert [Sprite(name).content_size.width for name in ("box.png", "x.png")] == [20, 1]
        assert Label("a", font="x.ttf").content_size == Label("a").content_size
    assert game.states() == {"big": "failed", "junk": "failed"}


def test_a_scene_that_a_mod_pushes_gives_the_game_no_result(play):
    scene = scene_file("function S:onEnter() lunarcade.close(self, 7) end")
    game = play(
        mod(
            "a",
            "mod.on('e', function() cc.Director:getInstance():pushScene(lunarcade.scene('s')) end)",
            files={"scenes/s.lua": scene},
        )
    )
    game.director.running_scene.on_result = print
    game.emit("e")
    assert (game.tick(3), game.stack(), game.reports) == ("", ["main"], [])


def test_a_migration_that_returns_nothing_leaves_the_save_alone(play):
    play(mod("a", "mod.saveData({ x = 1 })")).game.close()
    game = play(mod("a", "mod.saveData(mod.loadData(2, function() end) or {})"))
    game.game.close()
    assert "must return the data" in game.reports[0]
    assert play(mod("a", "print(mod.loadData().x)")).printed() == "1"


def test_a_mod_that_is_turned_off_and_on_at_once_reads_its_last_save(play):
    scene = scene_file("function S:onExit() mod.saveData(99) end")
    game = play(mod("a", "print(mod.loadData())", files={"scenes/s.lua": scene}))
    game.director.push_scene(game.game.scene("s"))
    game.tick()
    game.disable("a")
    game.enable("a")
    assert (game.tick(), game.states()) == ("99", {"a": "enabled"})


def test_one_mods_runaway_is_not_held_against_another_that_set_it_off(play):
    game = play(
        mod("a", "mod.on('go', function() mod.game.hit() return 1 end)"),
        mod("b", "mod.on('hit', function() while true do end end)"),
    )
    game.expose("hit", lambda: mods.emit("hit"))
    assert (game.emit("go"), game.states()) == (1, {"a": "enabled", "b": "failed"})


def test_a_restart_loads_the_mods_afresh(play):
    game = play(
        mod(
            "a",
            "cc.Director:getInstance():getScheduler():scheduleScriptFunc(function() print('t') end, 0, false)",
        )
    )
    game.director.restart()
    game.tick(2)
    assert game.tick() == "t"


def test_a_standard_function_complains_under_its_own_name(play):
    assert (
        play(mod("a", "print(('%d'):format(1.5))"))
        .reports[0]
        .endswith(
            "mods/a/main.lua:1: bad argument #2 to 'format' (number has no integer representation)"
        )
    )
