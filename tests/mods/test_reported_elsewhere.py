"""Faults that users have reported in other engines' mods. Each test's docstring is the report."""

import errno
import zipfile

import pytest

from lunarcade.mods import ModError
from support.mods import mod

HELLO = "print(mod.id)"


def test_reloading_a_mod_does_not_double_its_hooks(play):
    """https://github.com/Steamodded/smods/issues/190"""
    game = play(mod("a", "mod.on('n', function(n) return n + 1 end)"))
    for _ in range(3):
        game.disable("a")
        game.enable("a")
    assert game.emit("n", 0) == 1


def test_a_mod_in_an_endless_loop_is_named_and_the_game_can_quit(play):
    """https://github.com/luanti-org/luanti/issues/6299"""
    game = play(mod("a", "\nwhile true do end"))
    assert game.reports[0].endswith("mods/a/main.lua:2: over its budget of 0.25 s for one call")
    game.director.end()
    game.tick()
    assert game.director.ended


def test_an_error_is_reported_once_and_the_last_good_save_is_kept(play):
    """https://github.com/luanti-org/luanti/issues/2507"""
    game = play(mod("a", "mod.on('n', function(n) assert(n < 2) mod.saveData(n) end)"))
    for n in 1, 2, 3:
        game.emit("n", n)
    game.game.close()
    assert (len(game.reports), "Traceback" in game.reports[0]) == (1, True)
    assert play(mod("a", "print(mod.loadData())")).printed() == "1"


def test_an_optional_cycle_is_broken_and_a_hard_one_refused(play, caplog):
    """https://github.com/luanti-org/luanti/issues/9977"""
    pairs = (
        ("a", "optional", "b"),
        ("b", "optional", "a"),
        ("c", "depends", "d"),
        ("d", "depends", "c"),
    )
    game = play(*(mod(name, HELLO, f'{key} = ["{other}"]') for name, key, other in pairs))
    assert game.printed() == "a b"
    assert "cycle a -> b -> a" in caplog.text
    assert "cycle of dependencies: c -> d -> c" in game.reports[0]


def test_a_wrong_version_gives_what_was_wanted_and_found(play):
    """https://github.com/luanti-org/luanti/issues/15706"""
    game = play(mod("a", HELLO, 'depends = { b = ">=2" }'), mod("b", version="1.5"))
    assert (game.printed(), game.reports) == (
        "",
        ["mod 'a' is left out: it needs 'b' >=2, and 1.5 is installed"],
    )


def test_enabling_two_mods_that_conflict_is_refused_with_both_names(play):
    """https://github.com/luanti-org/luanti/issues/5187"""
    game = play(mod("a", "", 'conflicts = ["b"]'), mod("b", HELLO, "enabled = false"))
    with pytest.raises(ModError, match="cannot enable 'b': 'a' conflicts with 'b'"):
        game.enable("b")
    assert game.states() == {"a": "enabled", "b": "disabled"}


def test_wrong_dependency_data_does_not_keep_the_game_from_starting(play):
    """https://forums.factorio.com/viewtopic.php?p=678288"""
    game = play(mod("a", HELLO, "depends = 5"))
    assert (game.stack(), game.states()) == (["main"], {"a": "left out"})


def test_an_absent_mods_data_is_untouched_and_its_absence_is_told(play, tmp_path):
    """https://github.com/luanti-org/luanti/issues/12387"""
    saver = "print(mod.loadData()) mod.saveData(7)"
    play(mod("a", saver), mod("b", saver)).game.close()
    file = tmp_path / "player" / "mod-data" / "mod-a.json"
    before = file.read_bytes(), file.stat().st_mtime_ns
    game = play(mod("a", saver, 'depends = ["gone"]'))
    game.game.close()
    assert "mod 'a' is left out" in game.reports[0]
    assert (file.read_bytes(), file.stat().st_mtime_ns) == before
    game.printed()
    assert play(mod("a", saver)).printed() == "7 7"


def test_a_full_disk_is_reported_and_leaves_the_last_save(play, monkeypatch, caplog):
    """https://github.com/luanti-org/luanti/issues/187"""

    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    play(mod("a", "mod.saveData('good')")).game.close()
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        play(mod("a", "mod.saveData('lost')")).game.close()
    assert caplog.text.count("No space left") == 1
    assert play(mod("a", "print(mod.loadData())")).printed() == "good"


def test_a_folder_and_a_zip_follow_one_rule_for_letter_case(play, write_game):
    """https://github.com/a327ex/boipushy/issues/1"""
    main = "print(require('Input'), select(2, pcall(require, 'inpt')):match('did.*'))"
    folder = write_game(mod("a", main, files={"input.lua": "return 1"}))
    with zipfile.ZipFile(folder / "mods" / "b.zip", "w") as archive:
        for name, text in (
            ("mod.toml", 'id = "b"\nversion = "1"'),
            ("main.lua", main),
            ("input.lua", "return 1"),
        ):
            archive.writestr(name, text)
    assert play().printed() == "1 did you mean 'input'? 1 did you mean 'input'?"
