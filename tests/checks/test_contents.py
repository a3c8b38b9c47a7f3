"""Which of the files in a folder are the game."""

import gzip
import random
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from lunarcade import Game
from lunarcade.assets.files import BUILD_NOTE
from lunarcade.assets.manifest import read_manifest
from lunarcade.assets.project import read_project
from lunarcade.checks.contents import survey
from lunarcade.cli import main
from support.lua import scene_file
from support.mods import mod

RECORDING = (Path(__file__).parents[1] / "replay/format-1/run.rec").read_bytes()
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


@pytest.fixture(autouse=True)
def _no_real_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))


def contents(folder):
    return survey(folder, read_project(folder, None) or read_manifest(folder))


def git(folder, *arguments):
    command = "git", "-C", folder, *arguments
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def expect(write_game):
    """Write a game with two more lists of files, and see that only the first is shipped."""

    def run(files, shipped="", left=""):
        folder = write_game(dict.fromkeys([*shipped.split(), *left.split()], "x = 1") | files)
        found = contents(folder)
        assert set(found.files) & {*shipped.split(), *left.split()} == set(shipped.split())
        said = tuple(name for names in found.left_out.values() for name in names)
        assert all(name.startswith(said) for name in left.split())
        return found

    return run


def test_tests_dot_files_saves_and_earlier_builds_stay_behind(write_game, expect):
    game = write_game({"scenes/main.lua": scene_file('lunarcade.saves.set("best", 1)')})
    with Game(game, save_dir=game / "my-saves") as played:
        played.start()
    left = f""".git/config tests/data.png test_it.py env/pyvenv.cfg __pycache__/a.pyc a.lua~ .env
        dist/game/{BUILD_NOTE} dist/game/game my-saves/mods/own/mod.toml scenes/._main.lua"""
    found = expect(
        {}, "saves/level.json build/wall.lua dist/a.py venv/a.lua assets/tests/a.png", left
    )
    assert not [name for name in found.files if name.startswith("my-saves")]


def test_a_scene_is_shipped_whatever_it_is_called(expect):
    files = {
        "scenes/main.lua": 'lunarcade.scene(".secret")',
        "scenes/test_title.py": "def test_a(): ...",
    }
    scenes = "test_chamber.py crash_test.py conftest.py tests/one.lua build/a.py .secret.lua"
    expect(files, " ".join(f"scenes/{name}" for name in scenes.split()), "scenes/test_title.py")


@pytest.mark.parametrize(
    ("code", "shipped"),
    [
        ("import test_tubes, conftest", "test_tubes.py conftest.py"),
        ("def f():\n from tests import rules", "tests/rules.py tests/__init__.py"),
        ("import levels.one", "levels/crash_test.py"),
        ("import_module(f'tests.{name}')", "tests/rules.py tests/__init__.py"),
        ("import_module(name)", "test_tubes.py conftest.py levels/crash_test.py"),
    ],
)
def test_a_python_module_that_is_named_like_a_test_is_shipped_if_reached(expect, code, shipped):
    every = "test_tubes.py conftest.py tests/rules.py tests/__init__.py levels/crash_test.py tests/test_a.py test_b.py"  # fmt: skip
    files = {"scenes/main.py": code, "levels/one.py": "from . import crash_test"}
    files |= dict.fromkeys(["tests/test_a.py", "test_b.py"], "import pytest")
    expect(files, shipped, " ".join(set(every.split()) - set(shipped.split())))


@pytest.mark.parametrize(
    ("file", "code", "shipped"),
    [
        ("lua", 'cc.Sprite:create("GEN/Hero.png")', "assets/gen/hero.png"),
        ("lua", 'cc.Sprite:create("gen/tile" .. self:pick(1) .. ".png")', "assets/gen/tile1.png"),
        ("lua", 'cc.Sprite:create(("gen/tile%d.png"):format(n))', "assets/gen/tile1.png"),
        ("lua", 'local DIR = "gen/"\nload(DIR .. "tile" .. n)', "assets/gen/tile1.png assets/gen/hero.png"),
        ("lua", 'lunarcade.preload("gen")', "assets/gen/tile1.png assets/gen/hero.png"),
        ("lua", 'for _, n in ipairs{ "gen/hero" } do load(n .. ".png") end', "assets/gen/hero.png"),
        ("lua", 'require "tests.rules"', "tests/rules.lua"),
        ("lua", 'require("tests." .. name)', "tests/rules.lua"),
        ("lua", 'dofile("tests/" .. name)', "tests/rules.lua"),
        ("lua", 'pcall(require, "made")', "made.lua"),
        ("lua", 'package.path = package.path .. ";lib/?.lua"; require "hello"', "lib/hello.lua"),
        ("lua", 'dofile(".data/one.lua")', ".data/one.lua"),
        ("lua", 'lunarcade.scene("level" .. n)', "scenes/level2.lua"),
        ("lua", 'print("made", "s" .. x, "secrets", "data", "assets/" .. x) -- "secrets.toml"', "assets/gen/tile1.png assets/gen/hero.png"),
        ("py", 'Sprite(f"gen/tile{n}.png")', "assets/gen/tile1.png"),
        ("py", 'D = Path(__file__).parent / "data"\nopen(D / "words.txt")', "data/words.txt"),
        ("py", 'open(os.path.join(HERE, "data", name + ".txt"))', "data/words.txt"),
        ("py", 'for file in Path("data").glob("*.txt"): ...', "data/words.txt"),
        ("py", 'os.listdir("data")', "data/words.txt data/key.pem"),
        ("py", '"""secrets.toml"""\nimport secrets  # "secrets.toml"\nopen(f"{name}.toml")', ""),
    ],
)  # fmt: skip
def test_what_is_ignored_is_shipped_only_if_the_game_names_it(expect, file, code, shipped):
    every = """assets/gen/hero.png assets/gen/tile1.png assets/gen/art.psd tests/rules.lua made.lua
        lib/hello.lua lib/other.lua .data/one.lua scenes/level2.lua secrets.toml secrets.py
        data/words.txt data/key.pem"""
    if 'DIR .. "tile"' in code or "assets/" in code:
        every = every.replace("assets/gen/art.psd", "")
    files = {f"scenes/main.{file}": code, ".gitignore": "\n".join(every.split())}
    files |= dict.fromkeys(["tests/test_it.py", "tools/upload.py"], 'assert open("secrets.toml")')
    files["notes.txt"] = "secrets.toml"
    expect(files, shipped, " ".join(set(every.split()) - set(shipped.split())))


@pytest.mark.parametrize(
    ("file", "code", "shipped"),
    [
        ("lua", 'local key = data["token"] or lunarcade.saves.get("token")', ""),
        ("py", 'key = data["token"]', ""),
        ("lua", 'io.lines("token")', "token"),
        ("py", 'open("token")', "token"),
        ("py", 'Path("token").read_text()', "token"),
        ("py", 'read(HERE / "token")', "token"),
        ("lua", 'io.open("logs/run" .. n .. ".log", "ab")', ""),
        ("py", 'open(f"logs/run{n}.log", mode="w")', ""),
        ("py", '(HERE / "logs" / "run1.log").write_text(open("token").read())', "token"),
        ("lua", 'io.open("logs/run1.log", "w") io.open("logs/run1.log", "r")', "logs/run1.log"),
        ("py", 'open("logs/run1.log", "r+")', "logs/run1.log"),
    ],
)
def test_a_plain_word_or_a_file_that_is_only_written_brings_nothing_in(expect, file, code, shipped):
    files = {f"scenes/main.{file}": code, ".gitignore": "token\nlogs/"}
    left = {"token", "logs/run1.log", "scenes/main.lua.bak"} - {shipped}
    assert ("logs" in expect(files, shipped, " ".join(left)).folders) == ("logs" in code)


def test_maps_sheets_and_lists_name_files_too(expect):
    files = {
        ".gitignore": "gen/", "scenes/main.lua": 'load("gen/a.tmx", "gen/hero.plist", "list.txt")',
        "assets/gen/a.tmx": '<map><!-- <a b="old.png"/> --><tileset source="sets/b.tsx"/></map>',
        "assets/gen/sets/b.tsx": "<tileset><image source='../R&amp;D.png'/></tileset>",
        "assets/ui.json": '{"meta": {"image": "gen\\/\\u00e9.png"}}',
        "assets/gen/hero.plist": "<plist/>",
        "list.txt": "# gen/old.png\r\ngen/listed.ogg\r\n",
    }  # fmt: skip
    shipped = " ".join(
        f"assets/gen/{name}" for name in ("R&D.png", "hero.png", "é.png", "listed.ogg")
    )
    expect(files, shipped, "assets/gen/old.png")


def test_keep_names_files_folders_and_patterns(expect, tmp_path, capsys):
    files = {".gitignore": "*.bin", "scenes/main.lua": scene_file("")}
    files["game.toml"] = 'entry = "main"\nkeep = ["a.bin", "packs", "maps/*1.bin", "gone"]'
    expect(files, "a.bin assets/packs/x/b.bin maps/1.bin", "b.bin maps/2.bin assets/packs/.env")
    assert main(["check", str(tmp_path / "game")]) == 1
    assert capsys.readouterr().out == "game.toml:2: there is no file or folder 'gone'\n"


def test_a_recording_is_known_by_its_content(expect):
    files = dict.fromkeys(["bug", "assets/a.png", "data/b.dat", "demo.rec"], RECORDING)
    files |= {"cut.rec": RECORDING[:200], "level.rec": gzip.compress(b"{}")}
    files["scenes/main.py"] = 'open("demo.rec"), open("data/" + name)'
    expect(files, "demo.rec level.rec", "bug assets/a.png data/b.dat cut.rec")


def test_links_bring_in_only_the_game_and_what_it_names(write_game, tmp_path):
    game = write_game({"scenes/main.lua": 'load("art/used.png", "one.txt")', ".env": "", "a/x": "", "b/y": ""})  # fmt: skip
    (outside := tmp_path / "outside").mkdir()
    for name in "used.png", "private.png":
        (outside / name).write_text("")
    links = {
        "assets/art": outside, "one.txt": outside / "used.png", "two.txt": outside / "used.png",
        "a/b": game / "b", "b/a": game / "a", "up": tmp_path, "a/top": game, "gone": tmp_path / "no",
        "self": game / "self", "env": game / ".env", "same.png": game / "assets/box.png",
    }  # fmt: skip
    for name, target in links.items():
        (game / name).symlink_to(target)
    found = contents(game)
    assert set(found.files) == {
        "game.toml", "scenes/main.lua", "assets/box.png", "assets/art/used.png", "one.txt",
        "same.png", "a/x", "a/b/y", "b/y", "b/a/x",
    }  # fmt: skip
    assert found.left_out["links that lead outside the game"] == [
        "two.txt",
        "assets/art/private.png",
    ]


def test_a_named_file_beyond_the_games_folder_is_said_to_be_left_out(expect, tmp_path):
    (tmp_path / "ship.png").write_text("")
    found = expect({"scenes/main.lua": 'load("../ship.png", "../none.png", "../assets/box.png")'})
    assert list(found.left_out.values()) == [["../ship.png"]]


def test_a_mod_names_its_own_files_and_the_games_assets(write_game, expect, tmp_path):
    code = 'require "tests.rules"; load("gen/a.png", "gen/game.png", "secret.key")'
    files = mod("a", code) | mod("private") | {".gitignore": "gen/\n*.key\nmods/private/"}
    game = write_game(files)
    with zipfile.ZipFile(game / "mods/b.zip", "w") as archive:
        for name, content in mod("b", 'load("gen/zip.png")').items():
            archive.writestr(name.removeprefix("mods/"), content)
    (tmp_path / "elsewhere").mkdir()
    (game / "mods/linked").symlink_to(tmp_path / "elsewhere")
    shipped = (
        "mods/a/tests/rules.lua mods/a/assets/gen/a.png assets/gen/game.png assets/gen/zip.png"
    )
    left = "secret.key mods/a/my.key mods/a/tests/test_mod.py mods/private/main.lua"
    assert "mods/linked" not in expect(files, shipped, left).folders


def test_a_project_reaches_what_it_requires_and_names(tmp_path):
    files = {
        ".gitignore": "res/\nsrc/made.lua\n*.keystore", "a.keystore": "", "frameworks/a.cpp": "",
        "src/main.lua": 'files:addSearchPath("res/ui"); files:addSearchResolutionsOrder("hd"); require "tests.a"; require "runtime.b"; require "made"',
        "tests/a.lua": "", "tests/other.lua": "", "runtime/b.lua": "", "runtime/game.exe": "",
        "src/made.lua": 'load("ok.png", "x/b.png")', "res/ui/ok.png": "", "res/x/hd/b.png": "", "res/no.png": "",
    }  # fmt: skip
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert set(files) - set(contents(tmp_path).files) == {
        ".gitignore", "a.keystore", "frameworks/a.cpp", "tests/other.lua", "runtime/game.exe", "res/no.png",
    }  # fmt: skip


def test_a_folder_that_the_game_writes_into_is_there_without_its_files(expect):
    files = {".gitignore": "logs/", "scenes/main.py": 'open("logs/today.txt", "w")'}
    assert "logs" in expect(files, left="logs/old.txt").folders


def test_a_gitignore_counts_with_no_git(expect, monkeypatch):
    monkeypatch.setenv("PATH", "")
    expect({".gitignore": "\ufeff*.key\r\n!open.key\r\n"}, "open.key", "a.key sub/b.key")


@needs_git
def test_every_source_of_gits_rules_counts(write_game, expect, tmp_path):
    game = write_game({"tracked.key": "", "out/tracked": "", "lib/own.key": ""})
    git(tmp_path, "init")
    git(game / "lib", "init")
    git(game, "add", "tracked.key", "out/tracked")
    git(game / "lib", "add", "own.key")
    git(game, "config", "--global", "core.excludesFile", tmp_path / "mine")
    (tmp_path / "mine").write_text("global")
    (tmp_path / ".gitignore").write_text("*.key\n/game/out\n/top")
    (tmp_path / ".git/info").mkdir(exist_ok=True)
    (tmp_path / ".git/info/exclude").write_text("excluded")
    expect({}, "tracked.key out/tracked top lib/own.key", "a.key out/new global excluded")


@needs_git
@pytest.mark.parametrize("rule", ["game/", "*", "game/**", "/*"])
def test_a_game_in_an_ignored_folder_is_whole(expect, tmp_path, rule):
    git(tmp_path, "init")
    (tmp_path / ".gitignore").write_text(f"{rule}\n*.key")
    expect({".gitignore": "own"}, "assets/a.png lib/a.lua", "own a.key")


@needs_git
def test_random_rules_are_read_as_git_reads_them(write_game):
    names = [
        f"{a}{b}{c}" for a in ("", "a/", "b/") for b in ("", "a/", "b/") for c in ("x.c", "y", "#z")
    ]
    game = write_game(dict.fromkeys(names, ""))
    git(game, "init")
    parts, dice = ["a", "b", "*", "**", "*.c", "y", "[ab]", "?", "\\#z"], random.Random(1)
    for _ in range(40):
        for folder in game, game / "a":
            rules = (
                dice.choice(["", "", "!", "/", "!/"]) + "/".join(dice.sample(parts, dice.choice([1, 1, 2, 3]))) + dice.choice(["", "", "/", " "])
                for _ in range(3)
            )  # fmt: skip
            (folder / ".gitignore").write_text("\n".join([*rules, "!game.toml"]))
        seen = git(game, "ls-files", "--others", "--exclude-standard").split()
        assert set(contents(game).files) & set(names) == set(seen) & set(names), [
            (f / ".gitignore").read_text() for f in (game, game / "a")
        ]
