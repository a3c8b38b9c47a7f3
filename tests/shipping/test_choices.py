import sys
from pathlib import Path

import pytest

from lunarcade import Game
from lunarcade.assets.files import BUILD_NOTE
from lunarcade.cli import main
from lunarcade.shipping.art import choose_art, named_in
from lunarcade.shipping.game_files import game_files
from lunarcade.shipping.layout import Note, read_note
from lunarcade.shipping.modules import choose_modules
from support.lua import scene_file


@pytest.fixture
def game(write_game):
    return write_game({"scenes/main.lua": scene_file('lunarcade.saves.set("best", 1)')})


def art_for(text):
    return {path.name for path in choose_art(named_in(text.encode()), uses_arcade=False)}


def test_art_is_kept_by_name_by_the_start_of_a_name_and_through_maps():
    always = art_for("")
    assert art_for('Sprite(":resources:Images/items/STAR.png")') - always == {"star.png"}
    coins = {f"coin{number}.wav" for number in range(1, 6)}
    for text in '":resources:sounds/coin" .. n', 'f":resources:sounds/coin{n}.wav"', r'":resources:sounds\/coin%d.wav"':  # fmt: skip
        assert art_for(text) - always == coins
    assert {"level_1.json", "grassMid.png"} < art_for("':resources:tiled_maps/level_1.json'")
    assert not any(name.startswith("Kenney") for name in always)


def test_tests_dot_files_saves_and_earlier_builds_stay_behind(write_game, game):
    write_game(dict.fromkeys(
        [".git/config", "tests/data.png", "test_it.py", "env/pyvenv.cfg", "__pycache__/a.pyc", "a.lua~",
         f"dist/game/{BUILD_NOTE}", "dist/game/game", "my saves/mods/own/mod.toml", "saves/level.json"], "",
    ))  # fmt: skip
    with Game(game, save_dir=game / "my saves") as played:
        played.start()
    assert any((game / "my saves/saves").iterdir())
    assert game_files(game) == [
        "game.toml",
        "assets/box.png",
        "saves/level.json",
        "scenes/main.lua",
    ]


def test_a_python_games_imports_are_collected(write_game, caplog):
    code = "import helper, absent, readline, tkinter\ndef late():\n from xml.dom import minidom; import_module('wave')"  # fmt: skip
    folder = write_game({"scenes/main.py": code, "helper.py": "from . import other"})
    modules = choose_modules(folder, ["scenes/main.py", "helper.py"])
    assert modules.imported == ["tkinter", "wave", "xml.dom", "xml.dom.minidom"]
    assert {"readline", "pytest"} <= set(modules.unwanted) - {"tkinter"} == set(modules.unwanted)
    assert {"lunarcade.lua.bindings.node", "lunarcade.mods.bindings"} <= set(modules.wanted)
    assert [record.args for record in caplog.records] == [("absent",)]


def test_a_folder_that_is_no_build_is_left_alone(game, tmp_path, capsys):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/notes.txt").write_text("dear")
    for out in tmp_path / "mine", tmp_path / "mine/notes.txt", game, tmp_path:
        assert main(["build", str(game), "--out", str(out)]) == 2
    assert (tmp_path / "mine/notes.txt").read_text() == "dear"
    assert capsys.readouterr().err.count("--out") == 4


def test_a_game_with_findings_is_not_built(write_game, tmp_path, capsys):
    game = write_game({"scenes/main.lua": 'cc.Sprite:create("gone.png")'})
    assert main(["build", str(game), "--output", str(tmp_path / "out")]) == 1
    assert "gone.png" in capsys.readouterr().out
    assert not (tmp_path / "out").exists()


def test_without_pyinstaller_the_extra_is_named(game, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "PyInstaller", None)
    assert main(["build", str(game)]) == 2
    assert "lunarcade[build]" in capsys.readouterr().err


def test_the_first_format_of_the_note_is_read():
    assert read_note(Path(__file__).parent / "format-1") == Note(
        "tank", "src/title.lua", [640, 960]
    )
