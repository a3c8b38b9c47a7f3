"""Real processes that are killed, crash or run out of disk."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lunarcade import Game, saves
from support.command import environment, lunarcade
from support.lua import scene_file

EMPTY = {"scenes/main.py": "import lunarcade\nclass Main(lunarcade.Scene): pass"}
posix = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and resource limits")


def python(*args):
    command = [sys.executable, *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, env=environment())


def saved(folder):
    return json.loads((folder / "saves" / "save-main.json").read_bytes())["data"]


@posix
def test_saves_survive_200_kills_at_random_moments(write_game, tmp_path):
    result = python(Path(__file__).with_name("kills.py"), write_game(EMPTY), tmp_path / "s", 200)
    assert result.returncode == 0, result.stderr
    outcome = json.loads(result.stdout)
    assert outcome["kinds"] == [".json", ".tmp"]  # none damaged, and some killed in mid-write
    assert outcome["advanced"] > 0


@posix
def test_a_write_that_the_system_cuts_short_leaves_the_last_save(write_game, tmp_path):
    program = """
import resource, sys, lunarcade
with lunarcade.Game(sys.argv[1], save_dir=sys.argv[2]) as game:
    game.start()
    game.saves["diary"] = "short"
    game.saves.flush()
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
    game.saves["diary"] = "long" * 10_000
    for _ in range(100):
        game.director.tick(1 / 60)
"""
    result = python("-c", program, write_game(EMPTY), tmp_path / "s")
    assert (result.returncode, result.stderr.count("the last save is kept")) == (0, 1)
    assert saved(tmp_path / "s") == {"diary": "short"}
    assert len(list((tmp_path / "s" / "saves").iterdir())) == 1


def test_a_full_disk_keeps_the_last_save_and_the_changes_wait_for_room(write_game, tmp_path):
    def full(descriptor):
        os.ftruncate(descriptor, 10)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with Game(write_game(EMPTY), save_dir=tmp_path) as game:
        game.saves["a"] = 1
        game.saves.flush()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(os, "fsync", full)
            game.saves["b"] = 2
            with pytest.raises(saves.SaveError, match=r"save-main\.json: No space left"):
                game.saves.flush()
        assert saved(tmp_path) == {"a": 1}
        game.saves["c"] = 3
    assert saved(tmp_path) == {"a": 1, "b": 2, "c": 3}


def test_old_drafts_are_cleared_away(write_game, tmp_path):
    (tmp_path / "saves").mkdir()
    old, fresh = (tmp_path / "saves" / f".save-main.json.{pid}-1.tmp" for pid in (1, 2))
    old.touch(), fresh.touch(), os.utime(old, (0, 0))
    with Game(write_game(EMPTY), save_dir=tmp_path) as game:
        assert not game.saves
    assert (old.exists(), fresh.exists()) == (False, True)


def test_a_game_that_fails_keeps_what_it_set_in_that_frame(write_game, tmp_path):
    body = """
        function S:update()
          local defaults = cc.UserDefault:getInstance()
          defaults:setIntegerForKey("frames", defaults:getIntegerForKey("frames") + 1)
          assert(defaults:getIntegerForKey("frames") < 10, "crash")
        end
    """
    game = write_game({"scenes/main.lua": scene_file(body)})
    assert lunarcade("run", game, "--headless", "--save-dir", tmp_path / "s").returncode == 1
    assert saved(tmp_path / "s") == {"frames": 10}


def test_a_program_that_never_closes_its_game_keeps_its_data(write_game, tmp_path):
    program = "import sys, lunarcade; lunarcade.Game(sys.argv[1], save_dir=sys.argv[2]).saves['a'] = 1; 1 / 0"
    assert python("-c", program, write_game(EMPTY), tmp_path / "s").returncode == 1
    assert saved(tmp_path / "s") == {"a": 1}
