import sys
from pathlib import Path

import pytest

from lunarcade.cli import main
from lunarcade.shipping.art import choose_art, named_in
from lunarcade.shipping.layout import Note, read_note, read_written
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
    for out in tmp_path / "mine", tmp_path / "mine/notes.txt", game, tmp_path, game / "scenes/out":
        assert main(["build", str(game), "--out", str(out)]) == 2
    assert (tmp_path / "mine/notes.txt").read_text() == "dear"
    assert capsys.readouterr().err.count("--out") == 5


def test_a_game_with_findings_is_not_built(write_game, tmp_path, capsys):
    game = write_game({"scenes/main.lua": 'cc.Sprite:create("gone.png")'})
    assert main(["build", str(game), "--output", str(tmp_path / "out")]) == 1
    assert "gone.png" in capsys.readouterr().out
    assert not (tmp_path / "out").exists()


def test_without_pyinstaller_the_extra_is_named(game, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "PyInstaller", None)
    assert main(["build", str(game)]) == 2
    assert "lunarcade[build]" in capsys.readouterr().err


@pytest.mark.parametrize("version", [1, 2])
def test_each_format_of_the_note_is_read(version):
    build = Path(__file__).parent / f"format-{version}"
    assert read_note(build) == Note("tank", "src/title.lua", [640, 960])
    assert read_written(build) == (None if version == 1 else {"mods": "folder", "tank": "0" * 64})


def test_a_module_whose_name_is_chosen_in_play_is_collected(write_game):
    folder = write_game({"a.py": "for name in 'wave', 'no such', 'absent':\n import_module(name)"})
    assert choose_modules(folder, ["a.py"]).imported == ["wave"]
