"""Edit a game while the real command plays it."""

import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

from lunarcade import Game, Key, cli
from lunarcade.play.player import Options, Player
from lunarcade.reload.reloader import Reloader
from support.command import COMMAND, environment, lunarcade
from support.lua import scene_file
from support.mods import mod

MAIN = scene_file("""
    local words = require("words")
    function S:ctor() self.made = (self.made or 0) + 1 print("made") end
    function S:update()
      local text = "one " .. words[1] .. lunarcade.mods.emit("e", "")
      if text ~= self.text then print(text, self.text and "kept") end
      self.text = text
    end
""")
PROGRAM = """
import lunarcade

WORD = "one"

class Main(lunarcade.Scene):
    said = None

    def on_update(self, dt):
        if self.said != WORD:
            print("says", WORD, self.said, flush=True)
        self.said = WORD

lunarcade.run(Main, name=WORD, headless=True, watch=True)
"""


@contextmanager
def playing(*command):
    """Yield a function that reads the output up to the line that has a text."""
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=environment(),
    ) as process:
        (limit := threading.Timer(60, process.kill)).start()
        lines = []

        def until(text):
            for line in process.stdout:
                lines.append(line := " ".join(line.split()))
                if text in line:
                    return lines
            raise AssertionError(f"no {text!r} in {lines}")

        try:
            yield until
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate()
            limit.cancel()
    assert process.returncode == 0


def test_run_edit_break_and_mend(write_game, tmp_path):
    folder = write_game({"scenes/main.lua": MAIN, "words.lua": "return { 'a' }", "mods/.keep": ""})
    (link := tmp_path / "a link").symlink_to(folder)
    main, saves = folder / "scenes/main.lua", tmp_path / "saves"
    with playing(*COMMAND, "run", link, "--watch", "--headless", "--save-dir", saves) as until:
        until("one a nil")
        main.write_text(MAIN.replace("one", "two"))
        until("two a kept")
        (folder / "words.new").write_text("return { 'b' }")
        (folder / "words.new").replace(folder / "words.lua")
        until("two b kept")
        main.write_text(MAIN.replace("local text", "local local"))
        until("scenes/main.lua:5:")
        main.unlink()
        main.write_text(MAIN.replace("one", "three"))
        until("three b kept")
        for name, text in mod("m", "mod.on('e', function() return '!' end)").items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        saves.mkdir(exist_ok=True)
        (tmp_path / "mods").rename(saves / "mods")
        lines = until("three b! kept")
    assert lines.count("made") == 1
    assert lines.count("lunarcade: reloaded scenes/main.lua") == 2


def test_a_programs_main_file_reloads_without_starting_again(tmp_path):
    (main := tmp_path / "program.py").write_text(PROGRAM)
    with playing(sys.executable, main) as until:
        until("says one None")
        main.write_text(PROGRAM.replace('"one"', '"two"'))
        until("says two one")


def test_f5_rebuilds_without_a_window(write_game):
    folder = write_game({"scenes/main.lua": scene_file("function S:ctor() print('made') end")})
    result = lunarcade("run", folder, "--watch", "--headless", "--frames", 12, "--press", "3:F5")
    assert (result.stdout, result.returncode) == ("made\nmade\n", 0)


def test_watching_is_refused_with_a_recording(write_game, tmp_path, capsys):
    folder, file = write_game({"scenes/main.lua": scene_file()}), tmp_path / "run"
    assert cli.main(["run", str(folder), "--watch", "--headless", "--record", str(file)]) == 2
    assert "--watch cannot go with --record" in capsys.readouterr().err
    assert not file.exists()


def test_a_tap_of_f5_that_is_over_within_a_frame_rebuilds_once(write_game, capsys):
    game = Game(write_game({"scenes/main.lua": scene_file("function S:ctor() print('made') end")}))
    options = Options(headless=True, frames=8, aids=[Reloader(game)])
    options.script._add(3, Key.F5, lambda keys: (keys.press_key(Key.F5), keys.release_key(Key.F5)))
    assert Player(game, options).play() == 0
    assert capsys.readouterr().out.split() == ["made", "made"]
