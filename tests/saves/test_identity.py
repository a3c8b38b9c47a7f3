"""Each game has a folder of its own, and finds what it has stored before."""

import json
import shutil
import sys
from pathlib import Path

import pytest

import lunarcade
from lunarcade import Game, saves
from lunarcade.cli import main
from lunarcade.saves import player_folder

LONG = "The Astonishing Adventures of Captain Cogwheel, part "


@pytest.fixture(autouse=True)
def _no_real_saves(tmp_path, monkeypatch):
    monkeypatch.setattr(player_folder, "games_folder", lambda: tmp_path / "data")


@pytest.fixture
def make(tmp_path, monkeypatch):
    """Write a game of some kind. The result saves `owner`, and returns the one that it found."""

    def make(place, kind="game", **keys):
        folder = tmp_path / place
        script = (
            folder
            / {"game": "scenes/main.lua", "project": "src/main.lua", "program": "main.py"}[kind]
        )
        if not script.exists():
            script.parent.mkdir(parents=True)
            script.write_text(f"-- {place}")
        if kind == "game":
            lines = [f'{key} = "{value}"' for key, value in {"entry": "main", **keys}.items()]
            (folder / "game.toml").write_text("\n".join(lines), "utf-8")
        elif kind == "project":
            config = {"init_cfg": {"name": "HelloLua", "id": keys.get("id")}}
            (folder / "config.json").write_text(json.dumps(config))

        def visit(owner=place):
            if kind != "program":
                return visit_folder(folder, owner)
            found = []

            def first_scene():
                found.append(saves.get("owner"))
                saves.set("owner", owner)
                return lunarcade.Scene()

            monkeypatch.setattr(sys.modules["__main__"], "__file__", str(script), False)
            lunarcade.run(first_scene, headless=True, frames=1, **keys)
            return found[0]

        return visit

    return make


def visit_folder(folder, owner):
    with Game(folder) as game:
        found, game.saves["owner"] = game.saves.get("owner"), owner
        return found


ALIKE = [
    ("game", {}, "game", {}),
    ("project", {}, "project", {}),
    ("program", {}, "program", {}),
    ("game", {}, "project", {}),
    ("game", {"name": "game"}, "game", {}),
    ("game", {}, "program", {"name": "game"}),
    ("game", {"name": LONG + "1"}, "game", {"name": LONG + "2"}),
    ("game", {"name": "\U0001f600"}, "game", {"name": "\u1f60\u0300"}),
    ("game", {"name": "Rocks"}, "game", {"name": "Rocks", "id": "Rocks"}),
    ("game", {"name": "Rocks", "id": "a"}, "program", {"name": "Rocks", "id": "A"}),
    ("game", {"id": "../.."}, "game", {"id": "/"}),
]


@pytest.mark.parametrize(("kind", "keys", "other_kind", "other_keys"), ALIKE)
def test_games_that_are_alike_do_not_share(make, tmp_path, kind, keys, other_kind, other_keys):
    first, second = make("a/game", kind, **keys), make("b/game", other_kind, **other_keys)
    assert [first(), second(), first(), second()] == [None, None, "a/game", "b/game"]
    assert len(list((tmp_path / "data").glob("*/saves/save-main.json"))) == 2


def test_names_that_the_file_system_confuses_do_not_share(make, tmp_path):
    assert make("a", name="Rocks")() is None
    (tmp_path / "data" / "ROCKS").symlink_to("Rocks")  # as on Windows and macOS
    assert [make("b", name="ROCKS")(), make("a", name="Rocks")()] == [None, "a"]


def test_new_games_of_one_name_share_neither_with_each_other_nor_with_an_old_one(tmp_path):
    store_as_format_1(tmp_path / "data" / "shooter")
    for person in "ann", "bob":
        assert main(["new", str(tmp_path / person / "shooter")]) == 0
        assert visit_folder(tmp_path / person / "shooter", person) is None
    assert visit_folder((tmp_path / "ann" / "shooter").rename(tmp_path / "moved"), "x") == "ann"


@pytest.mark.parametrize("kind", ["game", "program", "project"])
@pytest.mark.parametrize("keys", [{}, {"name": "Rocks"}, {"id": "r"}, {"name": LONG}])
def test_a_moved_game_keeps_its_saves(make, tmp_path, kind, keys):
    make("a", kind, **keys)()
    for old, new in "ab", "ba":
        (tmp_path / old).rename(tmp_path / new)
        assert make(new, kind, **keys)() == old


def test_a_game_with_no_name_does_not_get_the_saves_of_a_deleted_one(make, tmp_path):
    make("a/game")()
    shutil.rmtree(tmp_path / "a")
    assert make("b/game")() is None


@pytest.mark.parametrize("kind", ["game", "program", "project"])
@pytest.mark.parametrize("keys", [{}, {"name": "Rocks"}])
def test_a_game_that_gets_an_id_keeps_its_saves_and_can_then_be_renamed(make, kind, keys):
    make("a", kind, **keys)("before")
    assert make("a", kind, id="r", **keys)("with an id") == "before"
    assert make("b", kind, id="r", name="Rocks II")() == "with an id"


def test_a_release_with_an_id_finds_the_saves_of_the_one_beside_it(make, tmp_path):
    make("1.0", name="Rocks")("before")
    shutil.copytree(tmp_path / "1.0", tmp_path / "1.1")
    (tmp_path / "1.1/scenes/more.lua").write_text("")
    assert make("1.1", name="Rocks", id="r")("after") == "before"
    assert make("1.0", name="Rocks")() == "before"


@pytest.mark.parametrize("name", ["game", "Rocks"])
@pytest.mark.parametrize("was_stored", [False, True])
def test_a_game_that_gets_a_name_keeps_its_saves(make, tmp_path, name, was_stored):
    if was_stored:
        store_as_format_1(tmp_path / "data" / "game")
    make("game")("before")
    assert make("game", name=name)("named") == "before"
    assert make("elsewhere", name=name)() == "named"


def test_a_game_that_only_reads_makes_nothing(make, tmp_path):
    make("a")
    with Game(tmp_path / "a") as game:
        assert not game.saves
    assert not (tmp_path / "data").exists()


STORED = Path(__file__).with_name("player-folder-1")


def store_as_format_1(folder):
    return shutil.copytree(STORED, folder)


def files_in(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize(
    ("folder", "games"),
    [
        ("game", [("game", {"name": "game"}), ("game", {}), ("project", {}), ("game", {"id": "x"})]),
        ("game", [("project", {}), ("program", {"name": "game"}), ("game", {"name": "game", "id": "x"})]),
        (LONG[:40], [("game", {"name": LONG + "1"}), ("game", {"name": LONG + "2"})]),
        ("Zoë%3A 2%2E0", [("game", {"name": "Zoë: 2.0"})]),
    ],
)  # fmt: skip
def test_each_game_that_shared_a_folder_finds_all_of_it_and_then_goes_its_own_way(
    make, tmp_path, folder, games
):
    store_as_format_1(tmp_path / "data" / folder)
    visits = [make(f"{number}/game", kind, **keys) for number, (kind, keys) in enumerate(games)]
    assert [visit() for visit in visits] == ["stored"] * len(games)
    assert [visit() for visit in visits] == [f"{number}/game" for number in range(len(games))]
    stored = files_in(STORED)
    del stored[Path("saves/save-main.json")]
    owners = list((tmp_path / "data").glob("*/game.json"))
    assert len(owners) == len(games)
    assert all(files_in(owner.parent).items() >= stored.items() for owner in owners)


def test_a_program_with_no_name_finds_what_it_stored_among_the_others(make, tmp_path):
    shared = store_as_format_1(tmp_path / "data" / "Lunarcade")
    (shared / "saves").rename(shared / "own")
    (shared / "saves").mkdir()
    (shared / "own").rename(shared / "saves" / "src-main")
    assert [make("a/src", "program")(), make("other", "program")()] == ["stored", None]


def test_saves_that_cannot_be_copied_are_used_where_they_are(make, tmp_path, monkeypatch, caplog):
    store_as_format_1(tmp_path / "data" / "game")
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copy2", lambda *args: open(tmp_path / "no" / "room"))  # noqa: PTH123, SIM115
        assert make("game")("meanwhile") == "stored"
    assert "cannot copy the saves" in caplog.text
    assert make("game")() == "meanwhile"


def test_an_id_must_be_a_text(make):
    with pytest.raises(ValueError, match="id must be a text"):
        make("a", "program", id=7)()
    with pytest.raises(lunarcade.ProjectError, match="'id' must be a text"):
        make("b", id=" ")()
    with pytest.raises(lunarcade.ProjectError, match=r"config\.json: 'id' must be a text"):
        make("c", "project", id=7)()
