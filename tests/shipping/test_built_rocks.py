"""Build Rocks once, move it, and play it as someone without Python would."""

import json
import re
import shutil
import subprocess

import PIL.Image

from lunarcade.assets.files import bundled
from support.command import COMMAND
from support.mods import mod


def test_the_built_rocks_plays_in_an_empty_environment(tmp_path):
    rocks = shutil.copytree(bundled("games") / "rocks", tmp_path / "source" / "rocks")
    (rocks / ".secret").write_text("")
    (rocks / "note.txt").write_text("from its own folder")
    with (rocks / "mod_api.lua").open("r+") as file:
        code = file.read()
        file.seek(0)
        file.write('assert(io.open("note.txt")):close()\n' + code)
    built = subprocess.run([*COMMAND, "build", rocks], cwd=tmp_path, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    assert re.findall(r"^\[(\d)/4\]", built.stderr, re.MULTILINE) == ["1", "2", "3", "4"]
    folder = (tmp_path / "dist/rocks").rename(tmp_path / "Röcks moved")
    assert not any((tmp_path / "dist").iterdir())

    names = {path.name for path in folder.rglob("*")}
    assert {"playerShip3_orange.png", "laser2.wav", "Kenney_Future.ttf"} <= names
    unwanted = r"\.secret|card.*png|funkyrobot.mp3|earth.mp4|(lib)?(avcodec|readline).*|lua5[235]\..*|luajit20.*"
    assert not [name for name in names if re.fullmatch(unwanted, name)]
    licensed = {path.parent.name for path in folder.glob("licenses/*/*") if path.stat().st_size}
    assert licensed >= {"Python", "lunarcade", "arcade", "pyglet", "numpy", "pillow", "lupa", "art"}
    assert "Lua.org" in (folder / "licenses/lupa/LICENSE.txt").read_text()
    luajit = (folder / "licenses/LuaJIT/LICENSE.txt").read_text()
    assert "Mike Pall" in luajit and "Permission is hereby" in luajit and "Behnel" not in luajit
    assert (
        "PERMISSION & CONDITIONS" in (folder / "licenses/Liberation-fonts/LICENSE.txt").read_text()
    )

    late = mod("late", 'print("beside")') | mod("greedy", 'cc.Sprite:create(":resources:images/cards/cardJoker.png")')  # fmt: skip
    for root, files in (
        (folder, late),
        (tmp_path / "player", mod("own", 'print("in the player\'s")')),
    ):
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)

    def play(flags):
        command = [folder / "rocks", "--headless", "--save-dir", "player", *flags.split()]
        return subprocess.run(command, env={}, cwd=tmp_path, capture_output=True, text=True)

    played = play("--frames 90 --press 20:ENTER --screenshot built.png --report report.json --record run.rec")  # fmt: skip
    assert (played.returncode, played.stdout) == (0, "beside\nin the player's\n"), played.stderr
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["scenes_entered"] == {"title": 1, "play": 1}
    assert (report["mods"]["hunters"], report["mods"]["greedy"]) == ("enabled", "failed")
    assert "there is no image ':resources:images/cards/cardJoker.png'" in played.stderr
    assert len(PIL.Image.open(tmp_path / "built.png").getcolors(1 << 24)) > 1000
    assert play("--replay run.rec").returncode == 0
