"""Two running copies of one game keep each other's progress."""

import json
import subprocess
import sys

import pytest

from lunarcade import Game, mods, saves
from lunarcade.saves import store
from lunarcade.saves.merge import merge
from support.command import environment


def on_disk(file):
    return json.loads(file.read_bytes())["data"]


def test_each_keeps_the_others_keys(run, file):
    with run() as first, run() as second:
        first.saves["a"], second.saves["b"] = 1, 2
        first.saves.flush(), second.saves.flush()
        first.saves["c"] = 3
    assert on_disk(file) == {"a": 1, "b": 2, "c": 3}


def test_reading_shows_what_the_other_has_written_or_deleted(run):
    with run() as first, run() as second:
        first.saves.update(best=100, name="Ann")
        first.saves.flush()
        second.saves.update(best=900, name=None)
        second.saves.flush()
        first.saves["unwritten"] = 1
        assert dict(first.saves) == {"best": 900, "unwritten": 1}
        second.saves.clear(), second.saves.flush()
        assert dict(first.saves) == {"unwritten": 1}


@pytest.mark.parametrize("set_before_the_other_writes", [False, True])
def test_a_value_that_was_read_long_ago_does_not_undo_the_others(
    run, file, set_before_the_other_writes
):
    with run():
        saves.slot().update(best=100, hero={"bag": ["rope"], "stars": {"a": 1}})
    with run() as first, run() as second:
        best, hero = first.saves["best"], first.saves["hero"]
        second.saves.update(best=900, hero={"bag": ["rope", "lamp"], "stars": {"a": 3}})
        if not set_before_the_other_writes:
            second.saves.flush()
        hero["bag"].append("key")
        hero["stars"]["b"] = 2
        first.saves.update(best=max(best, 200), hero=hero)
        second.saves.flush(), first.saves.flush()
        first.saves.update(best=300, hero=hero)  # still from its own variables
    stars = {"a": 3, "b": 2}
    assert on_disk(file) == {"best": 900, "hero": {"bag": ["rope", "lamp", "key"], "stars": stars}}


@pytest.mark.parametrize("reads_again", [False, True])
def test_a_list_that_both_keep_adding_to_gets_every_item(run, file, reads_again):
    with run():
        saves.set("found", [])
    with run() as first, run() as second:
        held = [first.saves["found"], second.saves["found"]]
        for item in range(12):
            game = (first, second)[item % 2]
            if reads_again:
                held[item % 2] = game.saves["found"]
            held[item % 2].append(item)
            game.saves["found"] = held[item % 2]
            if item % 3 == 0:
                game.saves.flush()
    assert sorted(on_disk(file)["found"]) == list(range(12))


def test_a_value_that_has_been_read_since_can_be_set_to_anything(run, file):
    with run() as first, run() as second:
        second.saves["coins"] = 900
        second.saves.flush()
        first.saves["coins"] -= 700
    assert on_disk(file) == {"coins": 200}


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        (60, 55, 50, 50), (60, 50, 55, 50), (5, 3, 9, 3), (None, 200, 900, 900), (5, 5, 2, 2),
        ("a", "b", "c", "b"), (False, False, True, True), (1, None, 2, None), (1, 2, None, 2),
        ([1, 2], [3, 4], [1, 9], [3, 4]), (None, [3, 4], [1, 9], [3, 4]), ([], [1], [1, 2], [1, 2]),
        ({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1}, {"a": 2}),
        (None, {"a": None}, {"a": None, "b": 1}, {"a": None, "b": 1}),
    ],
)  # fmt: skip
def test_how_two_changes_of_one_value_are_merged(base, mine, theirs, merged):
    assert merge(base, mine, theirs) == merged


def test_a_migration_does_not_replace_what_the_other_has_saved_since_its_own(run, file):
    with run():
        saves.set("gold", 3)
    with run() as first:
        saves.use_version(2, convert := lambda data, old: {"coins": data["gold"]})
        assert first.saves["coins"] == 3
        with run():
            saves.use_version(2, convert)
            saves.set("level", 7)
    assert on_disk(file) == {"coins": 3, "level": 7}


def test_processes_that_write_at_once_lose_nothing(write_game, tmp_path):
    program = """
import sys, lunarcade
with lunarcade.Game(sys.argv[1], save_dir=sys.argv[2]) as game:
    print(flush=True), input()
    for count in range(40):
        game.saves[f"{sys.argv[3]}{count}"] = count
        game.saves.flush()
"""
    command = [sys.executable, "-c", program, write_game({"scenes/main.lua": ""}), tmp_path / "s"]
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": environment()}
    with (
        subprocess.Popen([*command, "a"], **options) as a,
        subprocess.Popen([*command, "b"], **options) as b,
    ):
        a.stdout.readline(), b.stdout.readline()
        for copy in a, b:
            copy.stdin.write(b"\n"), copy.stdin.flush()
    assert len(on_disk(tmp_path / "s" / "saves" / "save-main.json")) == 80


def test_a_copy_that_keeps_the_lock_is_reported_and_the_changes_wait(run, file, monkeypatch):
    monkeypatch.setattr(store, "_LOCK_SECONDS", 0.01)
    with run():
        saves.set("a", 1)
        with (
            store.locked(file, file.parents[1]),
            pytest.raises(saves.SaveError, match="another copy"),
        ):
            saves.flush()
    assert on_disk(file) == {"a": 1}


def test_mods_data_and_the_choice_of_mods_are_merged_too(write_game, tmp_path):
    main = """
        local data = mod.loadData(1) or {}
        mod.on("won", function(event) data[event.level] = true mod.saveData(data) end)
    """
    files = {"scenes/main.py": "import lunarcade\nclass Main(lunarcade.Scene): pass"}
    for name in "abc":
        files[f"mods/{name}/mod.toml"] = f'id = "{name}"\nversion = "1"'
    folder = write_game({**files, "mods/a/main.lua": main})
    with Game(folder) as first, Game(folder) as second:
        first.start(), second.start()
        for game, name in (first, "b"), (second, "c"):
            with game.director._as_current():
                mods.emit("won", {"level": name})
                mods.disable(name)
    assert on_disk(tmp_path / "player" / "mod-data" / "mod-a.json") == {"b": True, "c": True}
    assert on_disk(tmp_path / "player" / "mods.json") == {"b": False, "c": False}
