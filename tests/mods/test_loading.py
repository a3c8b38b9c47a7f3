import io
import stat
import zipfile

import pytest

from lunarcade.cli import main
from lunarcade.mods import ModError
from support.mods import HOST, mod

HELLO = "print(mod.id)"
MANIFEST = 'id = "z"\nversion = "1"'


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return {"mods/z.zip": data.getvalue()}


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def test_the_order_is_dependencies_first_and_then_natural(play):
    game = play(
        mod("a", HELLO, 'depends = { z = ">=1,<2" }\noptional = { absent = "*" }'),
        mod("b", HELLO, 'optional = ["m10"]'),
        *(mod(name, HELLO) for name in ("m10", "m9", "z")),
    )
    assert game.printed() == "m9 m10 b z a"


@pytest.mark.parametrize(
    "files",
    [
        zipped({"mod.toml": MANIFEST, "main.lua": HELLO}),
        zipped({"Z 1.0/mod.toml": MANIFEST, "Z 1.0/main.lua": HELLO, "__MACOSX/mod.toml": ""}),
        zipped(
            {"z\\Mod.TOML": MANIFEST, "z\\Main.lua": "require('lib.é')", "z\\lib\\É.lua": HELLO}
        ),
        {
            "mods/z/z/mod.toml": '\ufeffid = " Z "\r\nversion = "1"\r\n',
            "mods/z/z/main.lua": "\ufeff" + HELLO,
        },
    ],
)
def test_a_mod_loads_however_it_was_packed(play, files):
    assert play(files).printed() == "z"


def test_the_players_own_copy_wins_among_equal_versions(play, tmp_path):
    theirs = tmp_path / "saves" / "mods" / "mine"
    theirs.mkdir(parents=True)
    (theirs / "mod.toml").write_text('id = "a"\nversion = "1.0"')
    (theirs / "main.lua").write_text("print('theirs')")
    game = play(mod("a", "print('bundled')"), save_dir=tmp_path / "saves")
    assert game.printed() == "theirs"
    assert "is a duplicate of 'a'" in game.reports[0]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (mod("z", HELLO, 'depends = ["gone"]'), "needs 'gone', which is not installed"),
        (mod("z", HELLO, 'optional = { good = "2" }'), "needs 'good' ==2, and 1.0 is installed"),
        (mod("z", HELLO, 'game = ">=1"'), "needs a game version >=1, and game.toml gives none"),
        (mod("z", HELLO, 'depends = ["z"]'), "cycle of dependencies: z -> z"),
        (mod("z", HELLO, 'depends = { good = "new" }'), "'depends' must be as in"),
        (mod("z", HELLO, f'game = "{"9" * 5000}"'), "'game' must be"),
        (mod("z", HELLO, "depend = []"), "did you mean 'depends'"),
        (mod("z", HELLO, "format = 9"), "upgrade"),
        (mod("z", HELLO, version="one"), "'version' must be"),
        ({"mods/z/mod.toml": 'id = "../x"\nversion = "1"'}, "'id' must be"),
        ({"mods/z/main.lua": HELLO}, "has no mod.toml"),
        ({"mods/z.zip": b"not a zip"}, "cannot be read"),
        (zipped({"mod.toml": MANIFEST, "../evil.lua": ""}), "leads outside"),
        (zipped({"mod.toml": MANIFEST, "/evil.lua": ""}), "leads outside"),
        (zipped({"mod.toml": MANIFEST, "C:\\evil.lua": ""}), "leads outside"),
        (zipped({"mod.toml": MANIFEST, link("main.lua"): "../game.toml"}), "is a link"),
        (zipped({"mod.toml": MANIFEST, "big.bin": bytes(65 << 20)}), "64 MiB"),
        (zipped({"mod.toml": MANIFEST} | {f"{n}": "" for n in range(5001)}), "5,000 files"),
        (zipped({"mod.toml": MANIFEST}, zipfile.ZIP_BZIP2), "unusual compression"),
    ],
)
def test_a_mod_that_cannot_load_is_left_out_before_its_code_runs(play, files, cause):
    game = play(files, mod("good", HELLO))
    (report,) = game.reports
    assert (game.printed(), game.stack()) == ("good", ["main"])
    assert report.startswith("mod 'z") and cause in report


def test_a_link_in_a_folder_is_refused(play, write_game):
    folder = write_game(mod("z"))
    (folder / "mods" / "z" / "secret.lua").symlink_to(folder / "game.toml")
    assert "'secret.lua' is a link" in play().reports[0]


def test_the_root_cause_is_named_down_a_chain(play):
    game = play(*(mod(a, HELLO, f'depends = ["{b}"]') for a, b in ("ab", "bc", "cd")))
    assert (
        game.installed()[0].reason
        == "needs 'b', which needs 'c', which needs 'd', which is not installed"
    )


def test_no_mods_and_no_mods_folder_start_without_any(play, start_game, tmp_path, capsys):
    (tmp_path / "player" / "mods" / "m").mkdir(parents=True)
    (tmp_path / "player" / "mods" / "m" / "mod.toml").write_text(MANIFEST)
    assert start_game({"scenes/main.lua": HOST})._mods.installed() == []
    game = play(mod("a", HELLO), mods=False)
    assert (game.printed(), game.emit("x", 1), game.installed()) == ("", 1, [])


def test_strict_stops_the_game(play):
    with pytest.raises(ModError, match="mod 'a' failed in its loading"):
        play(mod("a", "error('no')"), strict_mods=True)
    game = play(mod("a", "mod.on('x', error)"), {"game.toml": 'entry = "main"\nstrict_mods = true'})
    game.emit("x")
    with pytest.raises(ModError, match="the event 'x'"):
        game.tick()
    assert game.director.ended


def test_the_command_lists_order_state_and_overrides_and_remembers_choices(write_game, capsys):
    files = {"scenes/main.lua": HOST}
    files |= mod(
        "a", HELLO, files={"assets/Box.png": "", "scenes/main.lua": "", "scenes/new.lua": ""}
    )
    files |= mod("b", HELLO, 'depends = ["a"]', files={"assets/box.png": ""})
    folder = str(write_game(files))

    def command(*args):
        status = main([args[0], folder, *args[1:]])
        out, err = capsys.readouterr()
        return status, [" ".join(line.split()) for line in (out + err).splitlines()]

    assert command("mods")[1][:6] == [
        "1. a 1.0 enabled",
        "overrides the scene main of the game",
        "adds the scene new",
        "overrides the asset Box.png of the game",
        "2. b 1.0 enabled",
        "overrides the asset box.png of 'a'",
    ]
    assert command("mods", "--disable", "A")[1][:-1] == [
        "a 1.0 disabled",
        "b 1.0 left out: it needs 'a', which is disabled",
    ]
    assert command("run", "--headless", "--frames", "2") == (
        0,
        ["mod 'b' is left out: it needs 'a', which is disabled"],
    )
    assert command("mods", "--enable", "aa") == (
        2,
        ["lunarcade: there is no mod 'aa'; did you mean 'a'?"],
    )


def test_an_id_is_found_however_its_accents_are_encoded(play):
    typed = "Cafe\u0301"
    game = play(
        mod("caf\u00e9", "mod.export('N', 1)"),
        mod("user", f"print(mod.import('{typed}').N)", f'depends = ["{typed}"]'),
    )
    game.disable(typed)
    assert (game.printed(), game.states()["caf\u00e9"]) == ("1", "disabled")
