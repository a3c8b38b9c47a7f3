"""No command loses a file that cannot be made again."""

import io
import json

import PIL.Image
import PIL.PngImagePlugin
import pytest

import lunarcade
from lunarcade.cli import main
from lunarcade.game import outputs
from lunarcade.play.report import REPORT
from lunarcade.replay.gif import GifExport
from lunarcade.testing import screenshots
from support.lua import scene_file

NAMES = {"--record": "a.rec", "--gif": "a.gif", "--screenshot": "a.png", "--report": "a.json"}


def art(kind="PNG"):
    PIL.Image.new("RGB", (4, 4), "red").save(file := io.BytesIO(), kind)
    return file.getvalue()


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def run(write_game, capsys):
    def run(*flags):
        if {"--gif", "--screenshot"} & set(flags):
            screenshots.renderer()
        common = "run", run.game, "--headless", "--frames", 3, "--window", "64x36"
        status = main(list(map(str, (*common, *flags))))
        run.err = capsys.readouterr().err
        return status

    run.game = write_game({"scenes/main.lua": scene_file()})
    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("flag", ["--gif", "--screenshot", "--report"])
def test_repeating_a_command_replaces_its_own_output(run, out, flag):
    for _ in range(2):
        assert (run(flag, out / NAMES[flag]), run.err) == (0, "")
    assert list(contents(out)) == [NAMES[flag]]


def test_every_earlier_recording_is_kept(run, out):
    made = []
    for seed in range(3):
        assert run("--record", out / "a.rec", "--seed", seed) == 0
        made.append((out / "a.rec").read_bytes())
    assert contents(out) == dict(zip(["a.1.rec", "a.2.rec", "a.rec"], made, strict=True))
    assert f"is kept as {out / 'a.2.rec'}" in run.err


@pytest.mark.parametrize("flag", NAMES)
def test_a_file_of_another_kind_is_refused_before_the_game_starts(run, out, flag):
    save = b'{"format": 1, "version": 1, "data": {}}'
    (out / "main.json").write_bytes(save)
    (out / "link").symlink_to("main.json")
    for name in "main.json", "link":
        assert run(flag, out / name) == 2 and "is there already, and is not a" in run.err
    assert contents(out) == {"main.json": save, "link": save}


def test_the_games_own_art_stays_in_its_place(run):
    (run.game / "assets/ship.png").write_bytes(art())
    assert run("--screenshot", run.game / "assets/ship.png") == 2 and "game's own" in run.err
    assert (run.game / "assets/ship.png").read_bytes() == art()


@pytest.mark.parametrize("flag, kind", [("--screenshot", "png"), ("--gif", "gif")])
def test_somebodys_picture_is_kept_and_a_link_to_one_is_not_followed(run, out, flag, kind):
    (picture := out / f"a.{kind}").write_bytes(art(kind))
    (link := out / f"b.{kind}").symlink_to(picture)
    assert run(flag, link) == 0 and picture.read_bytes() == art(kind) != link.read_bytes()
    assert run(flag, picture) == 0 and (out / f"a.1.{kind}").read_bytes() == art(kind)


def test_a_screenshot_that_was_painted_on_is_kept(run, out):
    run("--screenshot", out / "a.png")
    with PIL.Image.open(out / "a.png") as picture:
        notes = PIL.PngImagePlugin.PngInfo()
        notes.add(*picture.private_chunks[0])
        picture.putpixel((0, 0), (1, 2, 3))
        picture.save(out / "a.png", pnginfo=notes)
    assert run("--screenshot", out / "a.png") == 0 and set(contents(out)) == {"a.png", "a.1.png"}


def test_a_gif_of_a_run_played_by_hand_is_kept(run, out):
    screenshots.renderer()
    with lunarcade.Game(run.game) as game:
        export = GifExport(game.director, out / "a.gif", repeatable=False)
        export.open(None)
        game.start()
        game.director.tick(0)
        export.after_frame()
        export.close()
    assert run("--gif", out / "a.gif") == 0 and set(contents(out)) == {"a.gif", "a.1.gif"}


def test_a_game_that_cannot_start_loses_nothing(run, out):
    flags = "--gif", out / "a.gif", "--record", out / "a.rec"
    run(*flags)
    before = contents(out)
    (run.game / "scenes/main.lua").write_text("(")
    assert run(*flags) == 1
    assert set(before.values()) < set(contents(out).values())


def test_one_file_cannot_be_two_things(run, out):
    assert run("--screenshot", out / "a", "--report", out / "../out/a") == 2
    assert "two things" in run.err and not contents(out)
    run("--record", out / "a.rec")
    (out / "same").hardlink_to(out / "a.rec")
    assert run("--replay", out / "a.rec", "--report", out / "same") == 2 and "two things" in run.err


def test_an_empty_file_is_filled_and_a_hard_link_keeps_the_old_report(run, out):
    (out / "a.json").touch()
    assert run("--report", out / "a.json") == 0
    (out / "kept.json").hardlink_to(out / "a.json")
    outputs.write(out / "a.json", REPORT, b"new")
    assert json.loads((out / "kept.json").read_text())["frames"] == 3 and len(contents(out)) == 2


def test_a_program_is_as_careful_and_gets_its_folders_made(out):
    settings = {"headless": True, "frames": 2, "save_dir": out / "saves"}
    for _ in range(2):
        lunarcade.run(lunarcade.Scene, record=out / "new/a.rec", **settings)
    assert set(contents(out / "new")) == {"a.rec", "a.1.rec"}
    (out / "notes").write_text("notes")
    with pytest.raises(SystemExit, match="2"):
        lunarcade.run(lunarcade.Scene, screenshot=out / "notes", **settings)
    assert (out / "notes").read_text() == "notes"


def test_definitions_keep_the_users_files(run):
    (library := run.game / ".lunarcade/definitions").mkdir(parents=True)
    (library / "types.lua").write_text("-- my types")
    (library / "mine.lua").write_text("-- mine")
    for _ in range(2):
        assert main(["definitions", str(run.game)]) == 0
    own = {name: text for name, text in contents(library).items() if b"Generated by" not in text}
    assert own == {"types.1.lua": b"-- my types", "mine.lua": b"-- mine"}
    assert not (library / "cc.1.lua").exists()


def test_a_comparison_clears_away_only_its_own_pictures(out):
    red, blue = (PIL.Image.new("RGB", (4, 4), color) for color in ("red", "blue"))
    red.save(out / "a.png")
    (out / "a.diff.png").write_bytes(art())
    for _ in range(2):
        screenshots.compare(red, out / "a.png", 0, 0)
        with pytest.raises(AssertionError):
            screenshots.compare(blue, out / "a.png", 0, 0)
    screenshots.compare(red, out / "a.png", 0, 0)
    assert contents(out) == {"a.png": art(), "a.diff.1.png": art()}
