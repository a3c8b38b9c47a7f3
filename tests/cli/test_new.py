import json
import re
import shlex
import tomllib

import pytest

from lunarcade import Sprite, mods
from lunarcade.cli import main
from support.own_tests import outcome, run_pytest

ODD = 'Zoë\'s "best" \\ ]] {game} $HOME'


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("language", ["lua", "python"])
def test_a_new_game_has_its_name_as_text_and_is_ready(language, play, tmp_path, capsys):
    assert main(["new", f"games/{ODD}", "--lang", language]) == 0
    steps = [shlex.split(line) for line in capsys.readouterr().out.splitlines()[2:]]
    assert steps == [["cd", f"games/{ODD}"], ["lunarcade", "run", ".", "--watch"], ["pytest"]]
    folder = tmp_path / "games" / ODD
    assert tomllib.loads((folder / "game.toml").read_text("utf-8"))["name"] == ODD
    (library,) = json.loads((folder / ".luarc.json").read_text())["workspace.library"]
    assert (folder / library / "cc.lua").exists() and (folder / ".gitignore").exists()
    assert main(["check", str(folder)]) == 0
    game = play(folder)
    assert ODD in game.texts()
    game.click("Play")
    game.press("p")
    game.wait(2)
    assert (game.stack, game.texts(), game.find_all(kind=Sprite)[1:]) == (["play"], ["Paused"], [])
    game.press("p")
    assert game.texts() == ["Score 0    Lives 3"]
    (folder / "assets" / "title.txt").write_bytes("\ufeffNew name\r\n".encode())
    assert play(folder).find(text=re.compile("New name$")).line_count == 1


def test_a_new_mod_passes_its_tests_and_is_harmless_in_another_game(play, tmp_path):
    assert main(["new", "My Mod!", "--mod"]) == main(["check", "My Mod!"]) == 0
    assert outcome(run_pytest(tmp_path / "My Mod!")) == "2 passed"
    play("gallery", mods=["My Mod!"]).step(5)
    flags = ["--headless", "--frames", "2", "--report", "r.json", "--mod", "My Mod!"]
    assert main(["demo", "rocks", *flags]) == 0
    assert json.loads((tmp_path / "r.json").read_text())["mods"]["my-mod"] == "enabled"
    assert not (tmp_path / "player" / "mods.json").exists()


@pytest.mark.parametrize(
    ("name", "id_"),
    [("Größe 2", "grösse-2"), ("!!!", "my-mod"), ("a\n\x7fb", "a-b"), ("x" * 99, "x" * 64)],
)
def test_a_mods_id_is_valid_whatever_its_name(name, id_, play):
    assert main(["new", name, "--mod"]) == 0
    play(mods=[name])
    assert [(mod.id, mod.state) for mod in mods.installed()] == [(id_, "enabled")]


def test_an_empty_folder_is_used_and_a_missing_pytest_is_mentioned(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    assert main(["new", "."]) == 0
    assert (tmp_path / "assets" / "title.txt").read_text() == f"{tmp_path.name}\n"
    printed = capsys.readouterr().out
    assert "pip install pytest" in printed and "cd " not in printed


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["taken"], "taken is there already"),
        (["taken/notes"], "notes is there already"),
        (["absent/../taken"], "is there already"),
        (["taken/notes/game"], "cannot make"),
        (["new/" + "x" * 300], "cannot make"),
        ([" "], "NAME is empty"),
        (["m", "--mod", "--lang", "python"], "a mod is written in Lua"),
    ],
)
def test_a_refusal_touches_nothing(args, message, tmp_path, capsys):
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken" / "notes").write_text("mine")
    assert main(["new", *args]) == 2
    assert message in capsys.readouterr().err
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["notes", "taken"]
