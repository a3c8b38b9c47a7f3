"""Record in one process and replay in another, through the real command."""

import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

from lunarcade import Key
from lunarcade.replay.file import Recording, RecordingError
from support.command import COMMAND, environment, lunarcade
from support.desk import Desk, needs_a_window
from support.lua import scene_file
from support.mods import mod
from support.xvfb import xvfb


@pytest.fixture(autouse=True)
def _environment(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # a replay that is killed cannot clear up
    monkeypatch.setenv("PYTHONHASHSEED", "0")  # saves each command its second start
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")


SHUFFLE = """
local t = {}
for i = 1, 30 do t["name" .. i], t[{}], t[function() return i end] = i, -i, i * 100 end
for key, value in pairs(t) do print(key, value, math.random(1000)) end
"""


@contextmanager
def running(*args, **env):
    command = [*COMMAND, *map(str, args)]
    with subprocess.Popen(
        command, env=environment(**env), stdout=subprocess.PIPE, text=True
    ) as game:
        try:
            yield game
        finally:
            game.kill()


def wait_for_frames(path, count):
    """Return once a recording that is being made has grown by so many frames."""
    first = None
    for _ in range(1200):
        time.sleep(0.05)
        try:
            length = Recording(path).length
        except RecordingError:
            continue
        first = length if first is None else first
        if length >= first + count:
            return
    pytest.fail("the game does not go on")


@needs_a_window
def test_rocks_played_in_a_window_replays_headless_pixel_for_pixel(tmp_path):
    path, live, again = (tmp_path / name for name in ("run.rec", "live.png", "again.png"))
    with (
        xvfb("400x300") as display,
        running(
            "demo", "--window", "240x135", "--record", path, "--screenshot", live, **display
        ) as game,
    ):
        desk = Desk(display, game)
        wait_for_frames(path, 2)
        window = desk.xdotool("search --name ^Rocks$")
        desk.xdotool(f"windowsize {window} 320 200 windowfocus --sync {window} key Return")
        wait_for_frames(path, 50)
        desk.xdotool("keydown Left keydown Up keydown space")
        wait_for_frames(path, 20)
        game.send_signal(signal.SIGINT)
        assert game.wait(30) == 0
    report = tmp_path / "report.json"
    result = lunarcade("demo", "--replay", path, "--screenshot", again, "--report", report)
    assert (result.returncode, result.stderr) == (0, "")
    assert live.read_bytes() == again.read_bytes() and '"play": 1' in report.read_text()


@needs_a_window
def test_pastes_and_views_repeat_and_a_replay_in_a_window_ignores_real_input(write_game, tmp_path):
    scene = """
        import arcade, lunarcade as l
        from lunarcade.interop import ViewLayer

        class View(arcade.View):
            def on_mouse_leave(self, x, y):
                print("left", self.window.get_clipboard_text())

        class S(l.Scene):
            def on_enter(self):
                self.add_child(ViewLayer(View()))
                self.field = self.add_child(l.ui.TextField(position=(100, 50), on_change=self.say))
                print("ready")

            def say(self, *args):
                print(self.field.text or "empty")
    """
    folder, path = write_game({"scenes/main.py": scene}), tmp_path / "run.rec"
    with xvfb("800x600") as display:
        for flag in "--record", "--replay":
            with running("run", folder, flag, path, **display) as game:
                desk = Desk(display, game)
                desk.expect("ready")
                window = desk.xdotool("search --name ^game$")
                desk.xdotool(
                    f"windowfocus --sync {window} mousemove --window {window} 100 50 click 1"
                )
                desk.xdotool("key a ctrl+a ctrl+x ctrl+v" if flag == "--record" else "key z")
                desk.expect("a", "empty", "a")
                desk.xdotool(f"mousemove --window {window} 250 50")
                desk.expect("left a")
                if flag == "--record":
                    wait_for_frames(path, 10)
                    game.terminate()
                assert game.wait(30) == 0
    assert (
        lunarcade("run", folder, "--headless", "--replay", path).stdout
        == "ready\na\nempty\na\nleft a\n"
    )


@needs_a_window
def test_a_password_typed_and_pasted_in_a_window_is_not_in_a_killed_run(write_game, tmp_path):
    scene = """
        import lunarcade as l

        class S(l.Scene):
            def on_enter(self):
                self.director.input._clipboard.set_clipboard_text("pasted")
                say = lambda field: print(field.text)
                self.add_child(l.ui.TextField("", say, password=True, position=(100, 50)))
                print("ready")
    """
    folder, path = write_game({"scenes/main.py": scene}), tmp_path / "run.rec"
    with xvfb("800x600") as display, running("run", folder, "--record", path, **display) as game:
        desk = Desk(display, game)
        desk.expect("ready")
        window = desk.xdotool("search --name ^game$")
        desk.xdotool(f"windowfocus --sync {window} mousemove --window {window} 100 50 click 1")
        desk.xdotool("type Qz!7k")
        desk.xdotool("key BackSpace ctrl+v Return")
        desk.expect("Qz!7pasted")
    entries = [e for frame in Recording(path).frames() for e in frame.before + frame.during]
    keys = {entry[1] for entry in entries if entry[0] in ("key_down", "key_up")}
    assert keys == {Key.BACKSPACE, Key.LCTRL, Key.V, Key.ENTER}
    assert {entry[1] for entry in entries if entry[0] in ("text", "clipboard")} == {"x", "xxxxxx"}
    again = lunarcade("run", folder, "--headless", "--replay", path)
    assert (again.returncode, again.stdout) == (0, "ready\n" + "x" * 10 + "\n")


def test_a_killed_game_replays_with_its_order_of_tables_and_sets(write_game, tmp_path):
    killer = """
        import os, lunarcade
        print(*{str(n) for n in range(30)})

        class S(lunarcade.Scene):
            def on_update(self, dt):
                if self.director.input.is_key_down(lunarcade.Key.K):
                    os._exit(9)
    """
    push = 'function S:onEnter() cc.Director:getInstance():pushScene(lunarcade.scene("killer")) end'
    files = {"scenes/main.lua": scene_file(SHUFFLE + push), "scenes/killer.py": killer}
    run, path = ("run", write_game(files | mod("m", SHUFFLE)), "--headless"), tmp_path / "run.rec"
    first = lunarcade(*run, "--record", path, "--press", "9:K", PYTHONHASHSEED="1")
    again = lunarcade(*run, "--replay", path, PYTHONHASHSEED="2")
    assert (first.returncode, again.returncode, again.stdout) == (9, 9, first.stdout)
    assert len(first.stdout.splitlines()) == 181
    assert "was cut off; replaying the 9 frames" in again.stderr
