"""Build twice to one place. PyInstaller is left out: a file stands for what it makes."""

import json
import shutil
from pathlib import Path

import pytest

from lunarcade.assets.files import BUILD_NOTE
from lunarcade.assets.manifest import read_manifest
from lunarcade.cli import main
from lunarcade.core.errors import LunarcadeError
from lunarcade.saves.identity import Identity
from lunarcade.shipping.freezing import Frozen
from support.lua import scene_file
from support.mods import mod


@pytest.fixture
def out(tmp_path):
    return tmp_path / "game/dist/quest"


@pytest.fixture
def build(write_game, out, monkeypatch, capsys):
    def freeze(name, modules, work):
        write(work / "made", {name: "program", "_internal/library.so": "library"})
        return Frozen(work / "made", {}, [])

    monkeypatch.setattr("lunarcade.shipping.build.freeze", freeze)
    monkeypatch.setattr("lunarcade.shipping.build.choose_art", lambda *_: set())
    monkeypatch.setattr("lunarcade.shipping.build.write_licences", lambda to, *_: write(to, {"README.txt": "terms"}))  # fmt: skip

    def run(files=(), status=0):
        game = write_game({"scenes/main.lua": scene_file(""), **mod("own"), **dict(files)})
        assert main(["build", str(game), "--no-check", "--out", str(out)]) == status
        return capsys.readouterr().err

    return run


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def held(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != BUILD_NOTE)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


ADDED = {
    "mods/extra/main.lua": "a", "licenses/art.txt": "b", "_internal/game/game/score.txt": "c",
    "_internal/plugin.so": "d", ".itch.toml": "e",
}  # fmt: skip


def test_a_build_says_what_it_leaves_out_and_what_it_ships_for_a_name(build, out):
    said = build({".gitignore": "*.key\n*.txt", "upload.key": "", "level.txt": "", "scenes/b.lua": 'io.open("level.txt")'})  # fmt: skip
    assert "Left out (ignored by git):\n        upload.key\n" in said
    assert "level.txt (named in scenes/b.lua)" in said
    assert set(held(out / "_internal/game/game")) == {
        ".lunarcade-origin", "game.toml", "level.txt", "assets/box.png", "scenes/main.lua", "scenes/b.lua",
    }  # fmt: skip


def test_a_build_is_the_same_game_as_its_source(build, out):
    build()
    source, built = (
        Identity(read_manifest(f), f) for f in (out.parents[1], out / "_internal/game/game")
    )
    assert built.key == source.key


def test_only_what_the_last_build_wrote_is_deleted(build, out):
    build({"old/level.txt": ""})
    shutil.rmtree(out.parents[1] / "old")
    write(out, ADDED)
    (out / "screenshots").mkdir()
    (out / "art").symlink_to(out.parents[1] / "assets")
    for _ in range(2):
        said = build()
        assert all(
            (out / name).read_text() == text and name in said for name, text in ADDED.items()
        )
    assert (out / "screenshots").is_dir() and (out / "art").is_symlink()
    assert (out / "art/box.png").is_file()
    assert not (out / "_internal/game/game/old").exists()
    assert list(out.parent.iterdir()) == [out]


def test_an_edited_file_or_one_in_the_way_is_moved_aside(build, out):
    build()
    for number in 1, 2:
        mine = {"licenses/README.txt": "edited", f"mods/new{number}/main.lua": "mine"}
        write(out, mine)
        said = build(mod(f"new{number}", "-- the game's"))
        aside = out.with_name(f"quest-earlier-{number}")
        assert held(aside) == {name: text.encode() for name, text in mine.items()}
        assert str(aside) in said and "licenses/README.txt" in said
        assert (out / "licenses/README.txt").read_text() == "terms"
    assert not (out / "_internal/game/game/dist/quest-earlier-1").exists()


def test_nothing_is_lost_from_a_build_that_lists_no_files(build, out):
    build({"secret.txt": "shipped once", **mod("private")})
    shutil.copy(Path(__file__).parent / "format-1" / BUILD_NOTE, out)
    write(out, ADDED)
    before = held(out)
    build({".gitignore": "secret.txt\nmods/private"})
    assert held(out) | held(out.with_name("quest-earlier-1")) == before
    assert {"mods/extra/main.lua", "licenses/art.txt"} < set(held(out))
    assert not [name for name in held(out) if "secret" in name or "private" in name]
    assert "licenses/art.txt" not in json.loads((out / BUILD_NOTE).read_text())["files"]


def test_a_build_that_fails_changes_nothing(build, out, monkeypatch):
    def fail(*_):
        raise LunarcadeError("no")

    build()
    write(out, ADDED)
    before = held(out.parent)
    monkeypatch.setattr("lunarcade.shipping.build.write_licences", fail)
    build(status=2)
    assert held(out.parent) == before
