"""`check` and `run` agree on what is a valid game."""

import os

import pytest

from lunarcade.cli import main
from support.mods import mod

LUA = 'local S = class("S", cc.Scene)\nreturn S'
PATH = 'package.path = package.path .. ";lib/?/main.lua" require "hi" '
HEAD = "import lunarcade\n"
HALL, CELLAR = (f"class {name}(lunarcade.Scene): ...\n" for name in ("Hall", "Cellar"))
VIEWS = "import arcade\nclass A(arcade.View): ...\nclass B(arcade.View): ...\n"


def py(code, **others):
    return {"scenes/main.py": code, **{f"{name}.py": text for name, text in others.items()}}


def lua(code, **others):
    return {"scenes/main.lua": code, **{f"{name}.lua": text for name, text in others.items()}}


VALID = [
    py("from rooms import Hall", rooms=HEAD + HALL + CELLAR),
    py("from rooms import *", rooms=HEAD + HALL),
    py("import rooms\nMain = rooms.Hall", rooms=HEAD + HALL),
    py("from rooms import Hall\nclass Own(Hall): ...", rooms=HEAD + HALL),
    py(HEAD + HALL + "class Own(Hall): ..."),
    py(HEAD + HALL + CELLAR + "del Hall"),
    py(HEAD + HALL + "if __name__ == '__main__':\n " + CELLAR),
    py(HEAD + "if True:\n " + HALL),
    py(HEAD + "def make():\n " + HALL + " return Hall\nMain = make()"),
    py(HEAD + "Main = type('Main', (lunarcade.Scene,), {'__module__': __name__})"),
    py("from lunarcade import *\nimport enum\nclass E(enum.Enum): A = 1\nclass M(Scene): ..."),
    py("\ufeff" + (HEAD + HALL).replace("\n", "\r\n")),
    py("from scenes.parts import Hall") | {"scenes/parts.py": HEAD + HALL + CELLAR},
    {"Scenes/MAIN.PY": HEAD + HALL},
    lua("\ufeff" + LUA),
    lua('return require "rooms"', rooms=LUA),
    lua('local Base = require("rooms")\nlocal S = class("S", Base)\nreturn S', rooms=LUA),
    lua('return class("S", function() return cc.Scene:create() end)'),
    lua("return { new = function() return cc.Scene:create() end }"),
    lua('local S = class("S")\nfunction S.new() return cc.Scene:create() end\nreturn S'),
    lua('local S = {}\nS = class("S", cc.Scene)\nreturn S'),
    lua('local S = nil or class("S", cc.Scene)\nif S then return S end'),
    lua("return cc.Scene"),
    lua(PATH + LUA) | {"lib/hi/main.lua": ""},
    lua('local d = ("lib"):lower() package.path = d .. "/?.lua" require "hi" ' + LUA)
    | {"lib/hi.lua": ""},
    lua(LUA) | {"scenes/helper.lua": "return 1"},
    lua(LUA) | {".gitignore": "scratch/", "scratch/a.py": "(", "tests/data.lua": "("},
]
INVALID = [
    py(""),
    py(HEAD + "import math\nSPEED = math.sqrt(2)\nclass Ship(lunarcade.Sprite): ..."),
    py(HEAD + HALL + CELLAR),
    py("from rooms import Hall, Cellar", rooms=HEAD + HALL + CELLAR),
    py("import rooms", rooms=HEAD + HALL),
    py("from rooms import Hal", rooms=HEAD + HALL),
    py("from Rooms import Hall", rooms=HEAD + HALL),
    py("from rooms import Hall", rooms="import not_installed\n" + HEAD + HALL),
    py("class Main(Scene): ..."),
    py("from parts import Hall") | {"scenes/parts.py": HEAD + HALL},
    py("from .parts import Hall") | {"scenes/parts.py": HEAD + HALL},
    py("import rooms\n" + HEAD + HALL) | {"rooms.lua": ""},
    py(HEAD + HALL, mod_api="import not_installed"),
    py("import test_tubes\n" + HEAD + HALL, test_tubes="("),
    py(HEAD + HALL) | lua(LUA),
    lua(""),
    lua("return 42"),
    lua(PATH + LUA) | {"other/hi.lua": ""},
    lua('return "main"'),
    lua("return function() end"),
    lua("local M = {}\nfunction M.go() return 1 end\nreturn M"),
    lua('local S = class("S", cc.Layer)\nreturn S'),
    lua('return class("S")'),
    lua("return cc.Scene:create()"),
    lua(LUA + ".new()"),
    lua(LUA + "cene"),
    lua('return require "rooms"', rooms="return {}"),
    lua(LUA, mod_api="("),
    lua('lunarcade.scene("next")\n' + LUA) | {"scenes/next.py": ""},
    lua(LUA) | {"game.toml": 'entry = "../main"'},
    mod("m", files={"scenes/main.lua": LUA}),
]


def statuses(folder, *flags):
    game = os.path.relpath(folder)
    checked = main(["check", game, *flags])
    return checked, main(["run", game, "--headless", "--frames", "2", *flags])


@pytest.mark.parametrize("files", VALID)
def test_both_accept(write_game, files):
    assert statuses(write_game(files)) == (0, 0)


@pytest.mark.parametrize("files", INVALID)
def test_both_refuse(write_game, files):
    assert 0 not in statuses(write_game(files))


@pytest.mark.parametrize(
    ("files", "is_valid"),
    [
        (py("from views import A", views=VIEWS), True),
        (py(VIEWS), False),
        (py("from arcade import View, Window\nclass Main(Window): ..."), False),
    ],
)
def test_both_judge_arcades_views(write_game, renderer, files, is_valid):
    assert {status == 0 for status in statuses(write_game(files))} == {is_valid}


def test_both_need_a_projects_main_file(tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "src/hello.lua").write_text(
        "cc.Director:getInstance():runWithScene(cc.Scene:create())"
    )
    assert statuses(tmp_path) == statuses(tmp_path, "--entry", "gone.lua") == (2, 2)
    assert statuses(tmp_path, "--entry", "src/hello.lua") == (0, 0)


def test_check_says_what_run_says_and_runs_nothing(write_game, tmp_path, capsys):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')\n" + HEAD + HALL + CELLAR
    game = write_game(py(code))
    main(["check", str(game)])
    assert not (tmp_path / "ran").exists()
    said = capsys.readouterr().out.removeprefix("scenes/main.py:1: ")
    main(["run", str(game), "--headless", "--frames", "1"])
    assert said.endswith("it has Cellar, Hall\n") and said in capsys.readouterr().err
