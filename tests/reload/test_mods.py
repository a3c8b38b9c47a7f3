import io
import shutil
import zipfile

from lunarcade import mods
from support.lua import scene_file
from support.mods import HOST, mod


def adds(word):
    return f'mod.on("e", function(text) return text .. "{word}" end)'


def emit(play):
    with play.director._as_current():
        return mods.emit("e", "")


def modded(editing, *parts, **options):
    files = {"scenes/main.lua": HOST, "mods/.keep": ""}
    for part in parts:
        files |= part
    return editing(files, **options)


def test_a_saved_mod_starts_again_with_its_dependants(editing):
    layer = 'mod.onLayer("hud", function() end) mod.export("word", "x")'
    user = 'local word = mod.import("a").word mod.on("e", function(text) return text .. word end)'
    play = modded(
        editing, mod("a", adds("a") + layer), mod("b", user, 'depends = { a = ">=1" }'),
        mod("c", adds("c") + "print('c loads')"),
    )  # fmt: skip
    play.edit("mods/a/main.lua", '"a"', '"A"', '"x"', '"X"')
    assert (emit(play), play.tick()) == ("AXc", "")
    assert len(play.scene.child_by_name("hud").children) == 1


def test_a_mod_that_cannot_be_read_keeps_running(editing):
    play = modded(editing, mod("a", adds("a")), mod("b", adds("b")))
    assert "mods/a/main.lua:1:" in play.refused("mods/a/main.lua", '"a" end', '"A"')
    assert "mod 'a' is not usable" in play.refused("mods/a/mod.toml", "id =", "id ==")
    play.edit("mods/b/main.lua", '"b"', '"B"')
    assert (emit(play), play.game._mods.reports) == ("aB", [])
    assert "main.lua:1:" in play.refused("mods/a/mod.toml", "id ==", "id =")
    play.save("mods/a/main.lua", adds("A"))
    assert (emit(play), play.reloader.error) == ("AB", None)


def test_a_failed_mod_comes_back_when_mended(editing):
    play = modded(editing, mod("a", "error('one')"), mod("b", adds("b"), 'depends = { a = ">=1" }'))
    assert "two" in play.refused("mods/a/main.lua", "one", "two")
    assert emit(play) == ""
    play.save("mods/a/main.lua", adds("a"))
    assert emit(play) == "ab"


def test_zips_and_folders_come_and_go(editing, tmp_path):
    def zipped(word):
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name, text in mod("z", adds(word)).items():
                archive.writestr(name.removeprefix("mods/"), text)
        return file.getvalue()

    play = modded(editing, mod("a", adds("a")))
    players = tmp_path / "player" / "mods" / "z.zip"
    for word in "yz":
        play.save(players, zipped(word))
        assert emit(play) == "a" + word
    assert not play.reloader.reload([play.write(players, zipped("w")[:50])])
    shutil.rmtree(play.game._folder / "mods/a")
    play.reloader.reload(["mods/a"])
    assert emit(play) == "z"
    players.unlink()
    assert play.reloader.reload([players])
    assert (emit(play), play.tick()) == ("", "")


def test_a_mod_from_elsewhere_reloads(editing, tmp_path, caplog):
    caplog.set_level("INFO", "lunarcade")
    (home := tmp_path / "mine").mkdir()
    (home / "mod.toml").write_text('id = "mine"\nversion = "1"')
    play = editing({"scenes/main.lua": HOST}, mods=[home])
    play.save(home / "main.lua", adds("m"))
    assert (emit(play), caplog.messages) == ("m", ["lunarcade: reloaded mods/mine"])


def test_a_mods_scenes_are_made_again_where_they_are(editing):
    shop = scene_file(
        "function S:ctor(args) self.n = args.n end function S:update() print('old', self.n) end"
    )
    play = modded(editing, mod("a", files={"scenes/shop.lua": shop}))
    for name in "shop", "main":
        play.director.push_scene(play.game.scene(name, {"n": 4}))
    play.tick()
    top = play.scene
    play.edit("mods/a/scenes/shop.lua", "old", "new")
    play.tick()
    assert [scene.name for scene in play.director.scene_stack] == ["main", "shop", "main"]
    assert play.scene is top
    play.director.pop_scene()
    assert play.tick(2) == "new 4"
    assert not play.game._mods._leaving
