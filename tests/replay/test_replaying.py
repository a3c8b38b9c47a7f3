"""What a replay repeats, and what it notices."""

import gc
import random
import shutil
from contextlib import suppress
from functools import partial

import pytest

import lunarcade
from lunarcade import Game, GamepadButton, Key, Node, Sprite
from lunarcade.core import table
from lunarcade.mods import budget
from lunarcade.replay.recorder import Recorder
from lunarcade.replay.replayer import Replayer
from lunarcade.replay.state import StateHash
from support.lua import scene_file
from support.mods import HOST, mod
from support.project import FIRST_SCENE
from support.sounds import Speaker, level

MOVER = """
function S:ctor() self.frames, self.box = 0, cc.Sprite:create("box.png") self:addChild(self.box) end
function S:update()
  self.frames = self.frames + 1
  self.box:setPosition(math.random(200), math.random(100))
  if self.frames == 5 then %s end
end
"""
LISTENER = """
import lunarcade as l

class S(l.Scene):
    def on_enter(self):
        say = lambda event: print(event) or True
        for listener in (
            l.KeyListener(say, say), l.TextListener(say), l.MouseListener(say, say, say, say),
            l.GamepadListener(say, say),
        ):
            self.add_listener(listener)
        self.director.input.press_key(l.Key.Z)
        self.loading = l.preload(["box.png", "other.png"])

    def on_update(self, dt):
        pads, view = self.director.input.gamepads, self.director.viewport
        print(dt, pads, [p.left_stick for p in pads], view.window_size, view.fullscreen)
        print(self.loading.progress)
"""


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_all_input_repeats_and_live_input_is_ignored(write_game, tmp_path, capsys):
    folder = write_game({"scenes/main.py": LISTENER})
    shutil.copy(folder / "assets/box.png", folder / "assets/other.png")
    game = Game(folder)
    devices, view = game.director.input, game.director.viewport
    devices._poll_devices = lambda: devices.move_gamepad_axis("leftx", random.Random().random())
    game.director._services[lunarcade.assets.library.Assets].upload = lambda image: None
    steps = [
        lambda: None,
        lambda: (devices.press_key(Key.A), devices.type_text("é\n"), devices.release_key(Key.A)),
        lambda: (devices.press_button((1.5, 2)), devices.move_mouse((1 / 3, 4))),
        lambda: (devices.release_button((3, 4)), devices.scroll((5, 6), (0, -1))),
        lambda: (devices.connect_gamepad(1, "Pad"), devices.press_gamepad(GamepadButton.A, 1)),
        lambda: (setattr(view, "window_size", (300, 200)), setattr(view, "fullscreen", True)),
        devices.release_all,
        partial(devices.disconnect_gamepad, 1),
    ]
    recorder = Recorder(game, tmp_path / "run.rec")
    recorder.open(None)
    with game:
        game.start()
        for number, step in enumerate(steps):
            step()
            game.director.tick(recorder.before_frame(number / 70))
            recorder.after_frame()
    recorder.close()
    printed = capsys.readouterr().out
    assert all(word in printed for word in ("é", "'Pad'", "width=300", "True", "y=-1"))

    with Replayer(tmp_path / "run.rec", partial(Game, folder)) as replay:
        while replay.step():
            replay.game.director.input.press_key(Key.B)
            replay.game.director.viewport.window_size = 50, 50
    assert capsys.readouterr().out == printed and replay.drift is None and gc.isenabled()


def test_drift_is_named_at_its_first_frame_with_the_edited_script(tape, vm):
    tape.write({"scenes/main.lua": scene_file(MOVER % "")})
    tape.repeats("--lua", vm)
    tape.write({"scenes/main.lua": scene_file(MOVER % "self.box:setOpacity(254)")})
    assert tape.replay("--frames", 5) == 0
    assert tape.replay() == 1
    assert tape.err.count("drifts at frame") == 1 and "drifts at frame 6:" in tape.err
    assert "have changed: scenes/main.lua" in tape.err
    tape.write({"scenes/main.lua": scene_file(MOVER % "cc.Director:getInstance():endToLua()")})
    assert tape.replay() == 1 and "drifts at frame 6:" in tape.err


@pytest.mark.parametrize("code", [MOVER % "error(math.random(1e6))", "error(math.random(1e6))"])
def test_a_crash_repeats(tape, code):
    tape.write({"scenes/main.lua": scene_file(code)})
    assert tape.record() == 1
    error = tape.err
    assert (tape.replay(), tape.err) == (1, error) and "scenes/main.lua" in error


def test_a_replay_goes_on_after_an_error_if_the_player_did(tape):
    tape.write({"scenes/main.lua": scene_file(MOVER % "error('once') else print(self.frames)")})
    with Game(tape.folder) as game:
        recorder = Recorder(game, tape.path)
        recorder.open(None)
        game.start()
        for _ in range(8):
            with suppress(lunarcade.ScriptError):
                try:
                    game.director.tick(recorder.before_frame(0))
                finally:
                    recorder.after_frame()
    recorder.close()
    assert tape.replay() == 1 and "once" in tape.err and "drifts" not in tape.err
    assert tape.out.split() == 2 * list("123467")


def test_a_replay_has_the_starting_saves_and_the_players_mods_and_changes_nothing(tape):
    count = "local n = (%s or 0) + 1 %s print(n)"
    main = count % ('lunarcade.saves.get("n")', 'lunarcade.saves.set("n", n)')
    tape.write({"scenes/main.lua": scene_file(main), **mod("off", "print('off')")})
    tape.write(mod("own", count % ("mod.loadData()", "mod.saveData(n)")))
    (tape.saves / "mods").mkdir(parents=True)
    shutil.move(tape.folder / "mods/own", tape.saves / "mods")
    (choices := tape.saves / "mods.json").write_text(
        '{"format":1,"version":1,"data":{"off":false}}'
    )
    tape.run("--frames", 1)
    assert tape.repeats() == "2 2"

    choices.write_text("damaged")
    tape.write(mod("later", "print('later')"))
    before = contents(tape.saves)
    assert (tape.replay(), tape.out.split(), contents(tape.saves)) == (0, ["2", "2"], before)
    elsewhere = shutil.move(tape.saves / "mods/own", tape.saves)
    assert tape.replay() == 2 and "the mod 'own' 1.0, which is not installed" in tape.err
    assert (tape.replay("--mod", elsewhere), tape.out.split()) == (0, ["2", "2"])


def test_a_project_repeats_with_its_files_entry_and_window(tape):
    tape.folder = tape.folder.with_name("project")
    (tape.folder / "src").mkdir(parents=True)
    code = """
        local path, defaults = files:getWritablePath() .. "log", cc.UserDefault:getInstance()
        local file = io.open(path, "a") file:write("x") file:close()
        defaults:setIntegerForKey("n", defaults:getIntegerForKey("n") + 1)
        print(io.open(path):read("*a"), defaults:getIntegerForKey("n"), director:getWinSize().width)
        math.randomseed(os.time()) print(math.random(1e9))
    """
    (tape.folder / "src/other.lua").write_text(FIRST_SCENE + code)
    flags = "--entry", "src/other.lua", "--window", "300x200"
    tape.run("--frames", 1, *flags)
    assert tape.repeats(*flags).startswith("xx 2 300 ")
    assert (tape.saves / "files/log").read_text() == "xx"


@pytest.mark.parametrize("work", ["", "node:setPositionX(n)"])
def test_a_mod_overruns_where_it_did_whatever_the_clock_says(tape, monkeypatch, work):
    code = f"""
        mod.onLayer("hud", function(node)
          lunarcade.after(node, 0.05, function() for n = 1, 1e12 do {work} end end)
        end)
    """
    tape.write({"scenes/main.lua": HOST, **mod("slow", code)})
    monkeypatch.setattr(budget, "SECONDS_PER_CALL", 0.1)
    assert tape.record() == 0 and "over its budget" in tape.err
    monkeypatch.setattr(budget, "SECONDS_PER_CALL", 0)
    assert tape.replay() == 0 and "over its budget of 0.1 s" in tape.err


def test_a_recorded_sound_ends_by_the_frames_and_is_still_heard_out(write_game, tmp_path):
    scene = "import lunarcade\nclass S(lunarcade.Scene): pass"
    with Game(write_game({"scenes/main.py": scene, "assets/a.wav": level(0.5)})) as game:
        Recorder(game, tmp_path / "run.rec")
        speaker = Speaker(game)
        game.start()
        with game.director._as_current():
            sound = lunarcade.audio.play("a.wav")
        speaker.hear(0.4)
        game.director.tick(0.25)
        assert sound.position == 0.25
        game.director.tick(0.25)
        assert sound.done and speaker.level() == (0.25, 0.25)


def test_physics_repeats_whichever_rows_its_nodes_get(tape):
    scene = """
        import random
        from lunarcade import LayerColor, Scene, physics

        class S(Scene):
            def on_enter(self):
                physics.World(self, gravity=(0, -900))
                physics.terrain(self, [(0, 0, 200, 5)])

            def on_update(self, dt):
                box = self.add_child(LayerColor(size=(9, 9), position=(random.uniform(0, 30), 20)))
                physics.Body(box, on_separate=lambda contact: print(box.position))
                if len(self.children) > 12:
                    self.children[3].remove_from_parent()
    """
    tape.write({"scenes/main.py": scene})
    assert tape.record(frames=40) == 0
    printed = tape.out
    table.line_up(1000)
    random.Random(1).shuffle(table._ready)
    assert (tape.replay(), tape.out) == (0, printed) and len(printed.splitlines()) > 20


def test_a_python_program_is_recorded(tmp_path, capsys):
    class Dice(lunarcade.Scene):
        def on_update(self, dt):
            lunarcade.saves.set("sum", lunarcade.saves.get("sum", 0) + random.random())
            print(lunarcade.saves.get("sum"))

    lunarcade.run(Dice, headless=True, frames=2)
    capsys.readouterr()
    lunarcade.run(Dice, headless=True, frames=3, record=tmp_path / "run.rec")
    printed = capsys.readouterr().out
    lunarcade.run(Dice, headless=True, replay=tmp_path / "run.rec")
    assert capsys.readouterr().out == printed and len(printed.split()) == 2


def test_the_state_covers_what_is_seen_and_not_where_it_is_stored(lua):
    def build():
        lua.scene.remove_all_children()
        with lua.director._as_current():
            kinds = partial(Sprite, "box.png"), partial(lunarcade.Label, "a"), lunarcade.DrawNode
            return [lua.scene.add_child(kind()) for kind in (*kinds, lunarcade.ui.CheckBox)]

    state = StateHash(lua.director)
    _, seen = build(), [state()]
    table._ready.reverse()
    sprite, label, drawing, box = build()
    assert state() == seen[0]
    changes = {
        "x": 0.01, "scale_y": 2, "rotation": 1, "skew": (1, 0), "anchor": (0, 0), "opacity": 0.5,
        "color": (255, 255, 254), "flip_x": True, "z_order": 1, "visible": False, "y": float("nan"),
        "image": sprite.image.crop((1, 0, 20, 10)),
    }  # fmt: skip
    for change in (
        *(partial(setattr, sprite, *item) for item in changes.items()),
        partial(setattr, label, "text", "b"),
        partial(setattr, box, "checked", True),
        partial(drawing.rect, (0, 0, 5, 5)),
        lambda: drawing.clear().rect((1, 0, 5, 5)),
        partial(label.add_child, Node()),
        partial(lua.director.push_scene, lunarcade.Scene()),
    ):
        change()
        assert state() not in seen, change
        seen.append(state())
