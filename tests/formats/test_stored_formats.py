"""What version 1 of each small format holds still opens.

Saves, recordings and a build's note have their fixtures beside their own tests.
"""

import json
import shutil
from pathlib import Path

from lunarcade import Game, mods
from lunarcade.cli import main
from support.lua import scene_file

FIRST = Path(__file__).with_name("1")


def test_manifests_a_players_folder_and_a_report_of_version_1(write_game, tmp_path, capsys):
    folder = write_game({
        "game.toml": (FIRST / "game.toml").read_bytes(),
        "scenes/title.lua": scene_file(""),
        "mods/tally/mod.toml": (FIRST / "mod.toml").read_bytes(),
        "mods/tally/main.lua": "print(mod.loadData(1).count)",
        "mods/off/mod.toml": 'id = "off"\nversion = "1.0.0"',
    })  # fmt: skip
    shutil.copytree(FIRST.parents[1] / "saves" / "player-folder-1", tmp_path / "player")
    with Game(folder) as game, game.director._as_current():
        game.start()
        assert {mod.id: mod.state for mod in mods.installed()} == {
            "tally": "enabled",
            "off": "disabled",
        }
        assert (capsys.readouterr().out, game.saves["owner"]) == ("3\n", "stored")

    report = Path(shutil.copy(FIRST / "report.json", tmp_path))
    assert main(["run", str(folder), "--headless", "--frames", "2", "--report", str(report)]) == 0
    new, old = (json.loads(path.read_bytes()) for path in (report, FIRST / "report.json"))
    assert (new.keys(), new["format"], new["frames"]) == (old.keys(), 1, 2)
