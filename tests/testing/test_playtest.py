import random
import re
from pathlib import Path

import pytest

import lunarcade
from lunarcade import (
    GamepadAxis,
    GamepadButton,
    Key,
    KeyListener,
    Label,
    MouseButton,
    MouseListener,
    ProjectError,
    Scene,
    TouchListener,
    mods,
    transitions,
    ui,
)
from lunarcade.core.context import current_director
from support.lua import scene_file
from support.mods import HOST, mod
from support.project import FIRST_SCENE, Project


def fails(message):
    return pytest.raises(AssertionError, match=re.escape(message).replace(r"\.\.\.", "(?s:.*)"))


class Form(Scene):
    def __init__(self, title="Form"):
        super().__init__()
        self.heard, self.seconds = [], 0
        note = self.heard.append
        self.add_child(Label(title, position=(100, 500)), name="title")
        self.add_child(ui.Button("OK", lambda button: note("ok"), position=(300, 300)))
        self.add_child(ui.TextField(position=(300, 100), name="player"))

    def on_update(self, dt):
        self.seconds += dt


@pytest.fixture
def script(play, write_game, vm):
    """Play a game whose entry scene has this body."""
    return lambda body, **options: play(
        write_game({"scenes/main.lua": scene_file(body)}), lua=vm, **options
    )


def test_time_moves_only_when_told(play):
    game = play(Form, args={"title": "Hi"}, fps=10)
    assert (game.stack, game.texts(), game.scene.seconds) == (["Form"], ["Hi", "OK"], 0)
    game.step(3)
    game.wait(1)
    assert game.scene.seconds == pytest.approx(1.3)
    assert game.wait_until(lambda: game.scene.seconds > 1.95 and "done") == "done"
    with fails("still false after 2 s; the stack is ['Form']"):
        game.wait_until(lambda: False, timeout=2)
    assert game.scene.seconds == pytest.approx(4)


def test_keys_and_pads_go_down_and_up(play):
    game = play(Scene)
    heard, devices = [], game.director.input
    game.scene.add_listener(KeyListener(lambda e: heard.append(e.key), lambda e: heard.append(0)))
    game.press("enter", Key.A, "1")
    assert heard == [Key.ENTER, 0, Key.A, 0, Key.KEY_1, 0]
    game.hold("PAD_B", GamepadButton.A, "x", pad=1)
    game.tilt(GamepadAxis.LEFT_X, -1)
    game.step()
    assert devices.is_gamepad_down(GamepadButton.A, 1) and devices.is_gamepad_down("b", 1)
    assert (devices.is_key_down(Key.A), devices.gamepad_axis("leftx", 0)) == (False, -1)
    game.release()
    game.step()
    assert not devices.is_key_down(Key.X)
    with pytest.raises(ValueError, match="no key 'spcae'; did you mean 'SPACE'"):
        game.press("spcae")


def test_clicks_typing_and_drags_wait_for_a_transition(play):
    game = play(Scene)
    game.director.replace_scene(Form(), transitions.Fade(1))
    game.step()
    heard = game.scene.heard
    game.click("OK")
    game.click(game.find("player"))
    game.type("Zoë")
    assert (heard, game.find(text="Zoë")) == (["ok"], game.find(kind=ui.TextField))
    game.scene.add_listener(TouchListener(lambda t: True, lambda t: heard.append(t.position.x)))
    game.scene.add_listener(MouseListener(on_release=lambda event: heard.append(event.button)))
    game.drag((0, 5), (30, 5), seconds=3 / 60)
    game.click((1, 1), button=MouseButton.RIGHT)
    assert heard == ["ok", 10, 20, 30, MouseButton.LEFT, MouseButton.RIGHT]


def test_a_failed_search_says_what_is_there(play):
    game = play(Form)
    assert isinstance(game.find(text="OK"), ui.Button)
    assert game.find(text=re.compile("^O"), kind=Label) is game.find(kind="Button").label
    with fails("fits name='titel'\nits names are: 'title', 'player'; did you mean 'title'?"):
        game.find("titel")
    with fails("write text='OK'"):
        game.find("OK")
    game.find("title").text = "OK"
    with fails("2 nodes in <Form> fit text='OK': <Label 'title'> at (100, 500), <Button> at (300"):
        game.click("OK")
    game.find("title").visible = False
    with fails("it is hidden"):
        game.click(game.find("title"))
    game.find(text="OK").x = -200
    with fails("off the screen, at (-200, 300)"):
        game.click("OK")


def test_a_lua_scenes_fields_and_methods(script):
    game = script(
        """
        local Ship = class("Ship", class("Craft", function() return cc.Sprite:create("box.png") end))
        function S:ctor(args) _G.iskindof = error
          self.score, self.bag, self.ship = args.score, { "key", { gold = 2 } }, Ship.new()
          self:addChild(self.ship)
        end
        function S:add(points) self.score = self.score + points return self.score, nil, "ok" end
        """,
        args={"score": 5},
    )
    scene = game.script()
    assert (scene.score, scene.bag, scene.absent) == (5, ["key", {"gold": 2}], None)
    scene.score = 10
    assert scene.add(2) == (12, None, "ok")
    assert (
        scene.ship
        is game.find(kind="Ship")
        is game.find(kind="Craft")
        is game.find(kind="cc.Sprite")
    )
    game.script(scene.ship).setPosition(3, 4)
    assert scene.ship.position == (3, 4)
    assert game.lua("return self.score + ...", 1) == 13
    with fails("scenes/main.lua:7: attempt to perform arithmetic"):
        scene.add(None)


def test_a_run_is_seeded_and_its_saves_are_scratch(script, tmp_path):
    def roll(**options):
        game = script("", **options)
        return game.lua("return math.random(1e9)"), random.random()

    assert roll() == roll() != roll(seed=1)
    with script("", saves={"best": 7}) as game:
        assert game.lua("return lunarcade.saves.get('best')") == lunarcade.saves.get("best") == 7
        game.saves.flush()
    assert not game.saves.path.exists() and not (tmp_path / "player").exists()


def test_pairs_and_the_clock_are_the_same_in_every_run(script):
    game = script("")
    keys = (
        "local s = '' for key in pairs({ e = 1, b = 1, d = 1, a = 1, c = 1 }) do s = s .. key end"
    )
    assert game.lua(f"{keys} return s, os.time()") == ("abcde", 1_700_000_000)


def test_the_vm_is_chosen(script, vm):
    assert script("").lua("return jit ~= nil") == (vm == "luajit")


def test_an_error_fails_with_its_lua_traceback(script):
    with fails('File "scenes/main.lua", line 2...error("no fuel") end\nscenes/main.lua:2: no fuel'):
        script('function S:ctor() error("no fuel") end')
    assert current_director.get() is None
    game = script("function S:update() self.ship:fly() end")
    with fails("scenes/main.lua:2: attempt to index"):
        game.step()
    with fails("scenes/main.lua:2: late"):
        script('function S:onCleanup() error("late") end').close()


def test_an_exit_ends_the_game(script):
    game = script("function S:update() os.exit(0) end")
    with fails("the game ended before"):
        game.wait_until(lambda: False)
    with fails("takes no input"):
        game.press("a")
    with fails("the game exited with 3"):
        script("function S:update() os.exit(3) end").step()


def test_a_leak_fails_and_is_named_with_its_holder(script):
    body = """function S:ctor()
      local ship = class("Ship", function() return cc.Sprite:create("box.png") end).new()
      ship:retain()
      ship:addChild(cc.Node:create())
    end"""
    game = script(body)
    game._game.script_engine.retain_script_object("the cache", game.scene)
    with fails("<Ship 'box.png'> is held by retain() in Lua, with 1 below it") as caught:
        game.close()
    assert "<Example 'main'> is held by 'the cache'" in str(caught.value)
    script(body, allow_leaks=True).close()


def test_a_cocos2d_x_projects_errors_fail_though_it_goes_on(play, tmp_path, vm):
    code = "scene:scheduleUpdateWithPriorityLua(function() error('oops') end, 0)"
    late = f"cc.Director:getInstance():getScheduler():scheduleScriptFunc(function() if not scene then {FIRST_SCENE} {code} end end, 0.1, false)"
    game = play(Project(tmp_path, vm, None).write({"src/main.lua": late}), lua=vm)
    assert game.stack == ["Scene"]
    with fails("src/main.lua:1: oops"):
        game.step(2)


def test_a_mod_plays_alone_or_in_a_game_and_its_failure_fails(play, write_game, tmp_path):
    main = """mod.on("score", function(n) return n * 2 end)
    mod.onLayer("hud", function(layer) layer:addChild(cc.Label:createWithSystemFont("x2", "", 9)) end)"""
    files = {"scenes/extra.lua": scene_file("function S:ctor(args) self.level = args end")}
    folder = write_game({"scenes/main.lua": HOST, **mod("m", main, "enabled = false", files=files)})
    assert play(folder).texts() == []
    assert play(folder, mods=["m"]).texts() == ["x2"]
    outside = (folder / "mods" / "m").rename(tmp_path / "elsewhere")
    assert play(folder, mods=[outside]).texts() == ["x2"]

    game = play(mods=[outside], scene="extra", args=3)
    assert (mods.emit("score", 4), game.script().level) == (8, 3)
    assert game.lua("return mod.id, io") == ("m", None)
    mods.emit("score", "many")
    with fails("mod 'm' failed in the event 'score'...main.lua:1: attempt to"):
        game.step()


def test_a_mod_that_is_left_out_fails(play, write_game):
    folder = write_game({"scenes/main.lua": HOST, **mod("m", manifest='depends = ["absent"]')})
    with fails("mod 'm' is left out"):
        play(folder)
    assert play(folder, mods=False).stack == ["main"]


@pytest.mark.parametrize(
    ("game", "options", "error", "message"),
    [
        (None, {}, TypeError, "nothing to play"),
        (Path("absent"), {}, ProjectError, "absent is not a folder"),
        ("rocks", {"mods": "neon"}, TypeError, "mods is a list"),
        ("rocks", {"mods": ["noen"]}, AssertionError, "no mod 'noen'; did you mean 'neon'"),
        ("rocks", {"scene": "ply"}, AssertionError, "no scene 'ply'; did you mean 'play'"),
        ("rocks", {"lua": "lua9"}, ProjectError, "no Lua VM 'lua9'"),
    ],
)
def test_a_wrong_call_says_why(play, game, options, error, message):
    with pytest.raises(error, match=message):
        play(game, **options)
