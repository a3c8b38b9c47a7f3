"""A game's relative paths start at its folder, and its caller's stay the caller's."""

import subprocess
import sys
from pathlib import Path

import pytest

from lunarcade import Game, testing
from lunarcade.cli import main
from support.command import environment, lunarcade
from support.lua import scene_file
from support.mods import mod

READER = """
    import os, lunarcade
    class Main(lunarcade.Scene):
        def on_enter(self):
            print(open("data.txt").read())
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    (folder := tmp_path / "elsewhere").mkdir()
    for name in "data.txt", "helper.py", "only_here.lua":
        (folder / name).write_text("the caller's")
    monkeypatch.chdir(folder)
    return folder


def test_luas_own_functions_start_at_the_games_folder(start_game, elsewhere, tmp_path, capsys):
    code = """
        package.path = package.path .. ";lib/?.lua;./?.lua"
        print(require "greeting", dofile "lib/greeting.lua", loadfile("LIB/Greeting.lua")())
        print(io.open("data.txt"):read(), io.lines("data.txt")(), io.input("data.txt"):read())
        print((pcall(require, "only_here")), (loadfile "only_here.lua"))
        io.output("a.txt"):write("mine"); io.close()
        assert(os.rename("a.txt", "b.txt")); assert(os.remove("data.txt"))
    """
    files = {"lib/greeting.lua": '\ufeffreturn "hi"', "data.txt": "own"}
    start_game({"scenes/main.lua": scene_file(code), **files})
    assert capsys.readouterr().out.split() == [*["hi"] * 3, *["own"] * 3, "false", "nil"]
    assert (tmp_path / "game/b.txt").read_text() == "mine"
    assert Path.cwd() == elsewhere and len(list(elsewhere.iterdir())) == 3


def test_two_games_and_their_caller_each_keep_their_own_directory(write_game, elsewhere, capsys):
    moves = (
        READER + '            os.chdir("assets")\n        def on_exit(self): print(os.listdir())'
    )
    first = write_game({"scenes/main.py": moves, "data.txt": "first"}).rename(elsewhere / "first")
    second = write_game({"scenes/main.py": READER, "data.txt": "second"})
    with Game(first.name) as game, testing.play(second):
        game.start()
        game.director.tick(0)
        assert Path.cwd() == elsewhere
    assert capsys.readouterr().out.split() == ["second", "first", "['box.png']"]
    assert Path.cwd() == elsewhere


def test_paths_on_the_command_line_are_the_callers(write_game, elsewhere, renderer, capsys):
    game = write_game({"scenes/main.py": READER, "data.txt": "own"})
    for name, text in mod("mine", 'print("modded")').items():
        (elsewhere / name).parent.mkdir(parents=True, exist_ok=True)
        (elsewhere / name).write_text(text)
    before = set(game.rglob("*"))
    common = "run ../game --headless --mod mods/mine --save-dir saves"
    assert main(f"{common} --frames 3 --screenshot a.png --report a.json --record a.rec --gif a.gif".split()) == 0  # fmt: skip
    assert main(f"{common} --replay a.rec".split()) == 0
    assert capsys.readouterr().out.split() == ["modded", "own"] * 2
    assert {path.suffix for path in elsewhere.glob("a.*")} == {".png", ".json", ".rec", ".gif"}
    assert set(game.rglob("*")) == before


def test_python_m_imports_nothing_from_the_working_directory(write_game):
    game = write_game(
        {"scenes/main.py": "    import helper" + READER, "helper.py": "", "data.txt": "own"}
    )
    assert lunarcade("run", game, "--headless", "--frames", 1).stdout == "own\n"


def test_a_program_runs_in_the_folder_of_its_main_file(write_game, elsewhere):
    code = READER + '    lunarcade.run(Main, headless=True, frames=1, record="a.rec")\n    print(open("data.txt").read())'  # fmt: skip
    write_game({"play.py": code, "data.txt": "own"})
    command = sys.executable, "../game/play.py"
    done = subprocess.run(command, capture_output=True, text=True, env=environment())
    assert done.stdout == "own\nthe caller's\n", done.stderr
    assert (elsewhere / "a.rec").is_file()
