import json
import plistlib
import zipfile

import pytest

from lunarcade.assets.files import bundled
from lunarcade.cli import main
from lunarcade.lua.vm import available_vms
from support.mods import mod
from support.project import png

SCENE = 'return class("S", cc.Scene)'
SHEET = plistlib.dumps({"frames": {"walk1.png": {"x": 0, "y": 0, "width": 2, "height": 2}}})
MAP = """<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
<tileset firstgid="1" source="{}"/><layer width="1" height="1"><data encoding="csv">1</data></layer></map>"""
ASSETS = {
    "assets/hero.plist": SHEET, "assets/hero.png": png(2, 2), "assets/bare.plist": SHEET,
    "assets/coin.wav": b"", "assets/lost.tmx": MAP.format("none.tsx"), "assets/blank.tmx": MAP.format("a.tsx"),
    "assets/a.tsx": '<tileset tilewidth="2" tileheight="2"><image source="tiles.png"/></tileset>',
    "parts/hud.lua": "",
}  # fmt: skip


@pytest.fixture
def check(write_game, capsys):
    def run(files, within="", status=None):
        folder = write_game({"scenes/main.lua": SCENE, **ASSETS, **files})
        result = main(["check", str(folder / within)])
        lines = capsys.readouterr().out.splitlines()
        assert result == (status or (1 if lines else 0))
        return lines

    return run


def test_each_missing_thing_in_lua_is_found_on_its_line(check):
    cases = {
        'lunarcade.scene("mian")': "there is no scene 'mian'; did you mean 'main'?",
        'require "parts.hub"': "there is no module 'parts.hub'; did you mean 'parts.hud'?",
        "cc.Sprite:create('bx.png', cc.rect(0, 0, 1, 1))": "there is no image 'bx.png'; did you mean 'box.png'?",
        'local S, _ = 1, 2; local ART = "a/"; node:setTexture(ART .. [[b.png]])': "there is no image 'a/b.png'",
        'local Sprite = cc.Sprite; Sprite:create(":resources:images/items/star2.png")': "did you mean ':resources:images/items/star.png'?",
        'cc.SpriteFrameCache:getInstance():addSpriteFrames("bare.plist")': "'bare.plist': there is no image 'bare.png'",
        'cc.Sprite:createWithSpriteFrameName("walk2.png")': "no sheet has a frame 'walk2.png'; did you mean 'walk1.png'?",
        'cc.Label:createWithTTF(("%d"):format(1, 2), "big.ttf", 9)': "there is no font 'big.ttf'",
        'local config = { fontFilePath = "small.ttf" }': "there is no font 'small.ttf'",
        'cc.TMXTiledMap:create("lost.tmx")': "'lost.tmx': there is no tileset 'none.tsx'",
        'cc.TMXTiledMap:create("blank.tmx")': "'blank.tmx': there is no image 'tiles.png'",
        'lunarcade.audio.play("coin.ogg", { volume = 1 })': "there is no sound 'coin.ogg'; did you mean 'coin.wav'?",
        'cc.ParticleSystemQuad:create("fire.plist")': "'fire.plist'",
        'lunarcade.preload{ "box.png", "cards" }': "there is no file or folder 'cards'",
        'ccui.Button:create("box.png", "down.png", "")': "there is no image or frame 'down.png'",
    }  # fmt: skip
    lines = check({"scenes/main.lua": "\ufeff" + "\r\n".join([*cases, SCENE])})
    for number, (line, said) in enumerate(zip(lines, cases.values(), strict=True), 1):
        assert line.startswith(f"scenes/main.lua:{number}: ")
        assert said in line


def test_variables_misspelt_calls_and_a_forgotten_return_are_found(check):
    main = """local S = class("S", cc.Scene)
        local hero, name = nil, "x.png"
        local ship = "shp.png"
        local file = "none.png"
        cc.Sprite:create(ship); lunarcade.scen("main"); lunarcade.audio.ply("coin.wav")
        function S:add(file, ...) return cc.Sprite:create(file) end"""
    assert [line.partition(";")[0] for line in check({"scenes/main.lua": main})] == [
        "scenes/main.lua:1: the file must end with: return S",
        "scenes/main.lua:5: lunarcade.audio.ply is not defined",
        "scenes/main.lua:5: lunarcade.scen is not defined",
        "scenes/main.lua:5: there is no image 'shp.png'",
    ]


def test_pythons_imports_are_judged_without_running_them(check):
    level = """
        import os.path, numpy, rules, parts.ships, winreg
        from lunarcade import Sprit, Scene, interop, actions
        from parts.shps import Ship
        import rulez
        try:
            import optional
        except ImportError:
            pass
    """
    files = {"scenes/level.py": level, "rules.py": "raise SystemExit", "parts/ships.py": ""}
    files["tools/draw.py"] = "import some_painter"
    assert [line.split(": ", 1)[1] for line in check(files)] == [
        "lunarcade has no 'Sprit'; did you mean 'Sprite'?",
        "there is no module 'parts.shps'; did you mean 'parts.ships'?",
        "there is no module 'rulez'; did you mean 'rules'?",
    ]


def test_lua_that_is_right_or_cannot_be_judged_is_passed_over(check):
    code = r"""
        -- cc.Sprite:create("no.png")
        print('cc.Sprite:create("no.png")', [[lunarcade.scene("no")]])
        cc.Sprite:create("no" .. number .. ".png"); cc.Sprite:create(("no%d.png"):format(1))
        cc.Sprite:create("BOX.PNG"); cc.Sprite:create(".\\box.png"); cc.Sprite:create("of_mod.png")
        cc.Sprite:createWithSpriteFrameName("walk1.png"); ccui.ImageView:create("walk1.png", 1)
        cache:addSpriteFrames("bare.plist", "hero.png"); cc.Label:createWithTTF("no.png", "Arial", 9)
        lunarcade.scene("extra"); require "parts/hud"; require "cocos.init"; require "string"
        pcall(function() require "optional" end); package.preload["made"] = print; require "made"
        if files:isFileExist("maybe.png") then cc.Sprite:create("maybe.png") end
        function sounds:playEffect(name) end; sounds:playEffect("jump")
        local NAME = "no.png"; NAME = "box.png"; cc.Sprite:create(NAME)
        files:addSearchPath("more"); cc.Sprite:create("far.png")
        cc.Label:createWithSystemFont("", "fonts/Arial.ttf", 9)
        os.exit(3)
    """
    extra = {"assets/of_mod.png": b"", "scenes/extra.lua": ""}
    assert (
        check({"scenes/main.lua": code + SCENE, "more/far.png": b"", **mod("m", files=extra)}) == []
    )


def test_python_is_read_through_its_imports(check):
    code = """\
        import lunarcade as la
        from lunarcade import Sprite as Picture, audio, load_sheet, scene
        from other import Label
        FONT = "big.ttf"
        class Ship(Picture):
            def __init__(self):
                super().__init__("shp.png")
                self.sheet = load_sheet("hero.plist")
                self.sheet["walk1.png"], self.sheet["walk9.png"]
                audio.play(sound="coins.wav"), la.Label("no.png", font=FONT), scene("mian")
        def fine(scene, name):
            scene("no"), Picture(f"no{name}.png"), Label("", 1, "no.ttf"), "Picture('no.png')"
            try:
                Picture("no.png")
            except la.AssetError:
                raise SystemExit(3)
    """
    lines = check({"ship.py": code, "tests/test_it.py": code})
    assert [(line.split(":")[1], line.split("'")[1]) for line in lines] == [
        ("7", "shp.png"), ("9", "hero.plist"), ("10", "big.ttf"), ("10", "mian"), ("10", "coins.wav"),
    ]  # fmt: skip


def test_syntax_is_judged_by_the_vm_that_would_run_the_file(check, caplog):
    lines = check({
        "a.lua": "\nx = 7 // 2", "b.py": "\n\nreturn 1", "c.lua": "goto on ::on::", ".hidden/d.lua": "(",
        **mod("new", "x = 7 // 2"), **mod("bad", "\nif x then"),
    })  # fmt: skip
    places = [line.split(": ")[0] for line in lines if not line.startswith("c.lua")]
    assert places == ["a.lua:2", "b.py:3", "mods/bad/main.lua:2"]
    assert ("c.lua:1: note: only LuaJIT" in caplog.text) == ("luajit" in available_vms())


def test_every_fault_of_every_manifest_comes_in_one_run(check):
    files = {"game.toml": 'entry = "mian"\nsize = 3\npixelart = true', "mods/empty/a.txt": ""}
    files |= mod("a", manifest='depends = ["gone"]') | mod("b", manifest="enabled = 1\nnme = 2")
    files |= mod("c", manifest="name = ")
    assert [line[:58] for line in check(files, status=2)] == [
        "game.toml:1: there is no scene 'mian'; did you mean 'main'",
        "game.toml:2: 'size' must be two whole numbers from 1 to 81",
        "game.toml:3: unknown key 'pixelart'; did you mean 'pixel_a",
        "mods/a/mod.toml:3: the mod needs 'gone', which is not inst",
        "mods/b/mod.toml:3: 'enabled' must be as in enabled = false",
        "mods/b/mod.toml:4: unknown key 'nme'; did you mean 'name'?",
        "mods/c/mod.toml:3: Invalid value (at end of document): nam",
        "mods/empty:1: not a mod: it has no mod.toml; one must be a",
    ]


def test_a_broken_config_does_not_hide_the_rest(tmp_path, capsys):
    (tmp_path / "config.json").write_text(json.dumps({"init_cfg": {"width": 0, "height": ""}}, indent=1))  # fmt: skip
    (tmp_path / "main.lua").write_text('require "gone"; require "socket.http"')
    assert main(["check", str(tmp_path)]) == 2
    places = [line.split(": ")[0] for line in capsys.readouterr().out.splitlines()]
    assert places == ["config.json:3", "config.json:4", "main.lua:1"]


def test_a_mod_is_checked_against_its_game_if_it_is_in_one(check, tmp_path, capsys, caplog):
    code = 'cc.Sprite:create("box.png")\ncc.Sprite:create("no.png")\nrequire "parts.hud"'
    lines = check(mod("m", code) | mod("other", "("), within="mods/m")
    assert [line.split(": ")[0] for line in lines] == ["main.lua:2", "main.lua:3"]

    with zipfile.ZipFile(tmp_path / "m.zip", "w") as archive:
        for name, content in mod("m", code).items():
            archive.writestr(name.removeprefix("mods/"), content)
    assert main(["check", str(tmp_path / "m.zip")]) == 1
    assert capsys.readouterr().out == "main.lua:3: there is no module 'parts.hud'\n"
    assert "main.lua:2: note: the game must have 'no.png'" in caplog.text


@pytest.mark.parametrize("game", sorted(bundled("games").iterdir()), ids=lambda path: path.name)
def test_the_sample_games_have_no_findings(game):
    assert main(["check", str(game)]) == 0


def test_a_private_name_that_the_engine_has_gets_a_note(check, caplog):
    code = """
        import lunarcade
        from elsewhere import Label
        from lunarcade import Sprite as Picture

        class Dial(lunarcade.ui.Slider):
            def __init__(self):
                self._knob = self._mine = other._range = 1
        class Knob(Dial):
            def _refresh(self): ...
        class Ship(Picture):
            _tree_parent = _start = None
        class Words(Label):
            _tree_parent = None
        """
    assert check({"parts/ui.py": code}) == []
    assert [message.split("; ")[0] for message in caplog.messages if ": note:" in message] == [
        "parts/ui.py:8: note: the engine has its own '_knob' on every Slider",
        "parts/ui.py:10: note: the engine has its own '_refresh' on every Slider",
        "parts/ui.py:12: note: the engine has its own '_tree_parent' on every Sprite",
    ]
