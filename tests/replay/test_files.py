"""Recordings as they arrive from players: cut off, damaged, foreign or hostile."""

import base64
import gzip
import shutil
from pathlib import Path

import pytest

from lunarcade import Game
from lunarcade.cli import main
from lunarcade.replay import beginnings, file
from lunarcade.replay.replayer import Replayer
from lunarcade.saves.player_folder import PlayerFolder
from support.lua import scene_file
from support.mods import mod
from support.project import FIRST_SCENE

HERE = Path(__file__).parent


@pytest.fixture
def taped(tape):
    tape.write({"scenes/main.lua": scene_file("function S:update() print('frame') end")})
    assert tape.record() == 0
    return tape


@pytest.mark.parametrize("version", [1, 2])
def test_a_recording_of_each_format_replays(vm, version):
    sample = HERE / "format-1"
    path = sample / "run.rec" if version == 1 else HERE / "format-2/run.rec"
    assert file.Recording(path).header.format == version
    with Replayer(path, lambda **s: Game(sample, **s | {"lua": vm})) as replay:
        while replay.step():
            pass
        label = replay.game.director.running_scene.child_by_name("log")
        assert (replay.drift, replay.frame) == (None, replay.recording.length)
        assert label.text == "run 2 key click"


def test_format_1_keeps_its_passwords_and_its_order_of_input(capsys):
    sample = HERE / "format-1-login"
    with Replayer(sample / "run.rec", lambda **settings: Game(sample, **settings)) as replay:
        while replay.step():
            pass
    assert replay.drift is None and capsys.readouterr().out == "Wim\nlogin hears a key\n"


def test_format_1_keeps_the_results_of_its_actions(vm):
    sample = HERE / "format-1-actions"
    with Replayer(sample / "run.rec", lambda **s: Game(sample, **s | {"lua": vm})) as replay:
        while replay.step():
            pass
    assert (replay.drift, replay.frame) == (None, 100)


def test_a_file_that_is_cut_anywhere_replays_up_to_the_cut(taped):
    whole, lengths = taped.path.read_bytes(), []
    for size in range(len(whole)):
        taped.path.write_bytes(whole[:size])
        try:
            lengths.append(file.Recording(taped.path).length)
        except file.RecordingError:
            assert not lengths
    assert lengths == sorted(lengths) and len(set(lengths)) > 2 and lengths[-1] == 10
    taped.path.write_bytes(whole[:-8])
    assert taped.replay() == 0 and "was cut off" in taped.err and "frame" in taped.out


def test_no_changed_byte_passes_for_another_game(taped):
    whole, text = taped.path.read_bytes(), gzip.decompress(taped.path.read_bytes())
    for place in range(len(whole)):
        taped.path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        try:
            recording = file.Recording(taped.path)
        except file.RecordingError:
            continue
        assert recording.is_cut or recording._text == text


@pytest.mark.parametrize(
    "content, message",
    [
        (b"", "is not a recording"),
        (b"\x89PNG", "is not a recording"),
        (gzip.compress(b"[" * 100_000), "is not a recording"),
        (gzip.compress(b"hello")[:10] + b"\xff" * 9, "is damaged"),
        (gzip.compress(b"\n" * (file.MAX_LINES + 1)), "larger than a recording can be"),
        (gzip.compress(b'{"kind": "lunarcade recording", "format": 3}'), "a newer Lunarcade"),
        (None, "cannot read"),
    ],
    ids=range(7),
)
def test_other_files_are_refused(taped, content, message):
    taped.path.unlink() if content is None else taped.path.write_bytes(content)
    assert taped.replay() == 2 and message in taped.err and not taped.out


@pytest.mark.parametrize(
    "entry",
    [
        *(["file", name, ""] for name in ("../x", "/x", "saves/../../x", "saves\\..\\x", "C:x")),
        *(["file", name, ""] for name in ("mods/m/main.lua", "saves/.. /x", "files/NUL", "saves/\0")),
        ["file", "saves/x", "?"], ["frame", float("nan")], ["frame", "1"], ["frame"], [], 7, [[]],
        ["view", "on_draw"], ["button_down", 0, 0, 99], ["pad_in", 99, ""], ["__init__"],
    ],
    ids=str,
)  # fmt: skip
def test_a_wrong_entry_is_refused_before_the_game_starts(taped, entry):
    taped.lines = [*taped.lines, entry]
    assert taped.replay() == 2 and "is damaged" in taped.err and not taped.out


@pytest.mark.parametrize("change", [{"entry": "../x.lua"}, {"seed": None}, {"window": [0, 0]}])
def test_a_wrong_header_is_refused(taped, change):
    header, *entries = taped.lines
    taped.lines = [header | change, *entries]
    assert taped.replay() == 2 and f"its '{next(iter(change))}' is missing or wrong" in taped.err


def test_a_renamed_game_replays_and_another_does_not(taped):
    taped.folder = shutil.copytree(taped.folder, taped.folder.with_name("über game"))
    main = taped.folder / "scenes/main.lua"
    main.write_bytes(b"\xef\xbb\xbf" + main.read_bytes().replace(b"\n", b"\r\n"))
    assert taped.replay() == 0
    main.write_text(scene_file())
    assert taped.replay() == 2 and "a recording of another game, 'game'" in taped.err


def test_ids_say_which_game_it_is(taped):
    def become(toml, scene=""):
        taped.write({"scenes/main.lua": scene_file(scene)})
        (taped.folder / "game.toml").write_text(f'entry = "main"\n{toml}')

    become('id = "one"\nname = "A"')
    taped.record()
    become('id = "two"\nname = "A"')
    assert taped.replay() == 2 and "another game, 'A' with the id 'one'" in taped.err
    become('id = "one"\nname = "B"', "-- edited")
    assert taped.replay() == 0


def test_the_players_own_folder_gives_mods_and_saves_and_nothing_else(tape, monkeypatch):
    monkeypatch.setattr("lunarcade.game.game.PlayerFolder", PlayerFolder)
    tape.write({"scenes/main.lua": scene_file("lunarcade.saves.set('a', 1)"), "mods/.keep": ""})
    (tape.folder / "game.toml").write_text('entry = "main"\nid = "one"')
    run = "run", str(tape.folder), "--headless", "--frames", "3"
    assert main(run) == 0
    with Game(tape.folder) as game:
        folder = game._mods.player_folder
    assert {".lock", "game.json"} & {path.name for path in folder.iterdir()}
    for name, text in mod("m", "").items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    assert main([*run, "--record", str(tape.path)]) == 0
    recording = file.Recording(tape.path)
    assert set(recording.files) == {"saves/", "saves/save-main.json"}
    assert recording.header.mods_run == ["m"] and main([*run, "--replay", str(tape.path)]) == 0


@pytest.mark.parametrize(
    "language, change",
    [
        ("lua", "local f = io.open('own/best', 'w'); f:write('0'); f:close()"),
        ("lua", "os.remove('own/best')"),
        ("lua", "os.rename('own/best', 'other')"),
        ("py", "f = open('own/best', 'a'); f.write('0'); f.flush()"),
        ("py", "open('draft', 'w').close(); os.replace('draft', 'own/best')"),
        ("py", "shutil.rmtree('own')"),
    ],
)
def test_a_replay_puts_back_the_files_that_the_game_changes(tape, monkeypatch, language, change):
    python = f"import os, shutil, lunarcade\n{change}\nclass S(lunarcade.Scene): pass"
    tape.write({f"scenes/main.{language}": python if language == "py" else scene_file(change)})
    monkeypatch.chdir(tape.folder)
    for play in tape.record, tape.replay:
        Path("own").mkdir(exist_ok=True)
        Path("own/best").write_text("900")
        assert play() == 0, tape.err
    assert Path("own/best").read_text() == "900" and "is put back" in tape.err


def test_a_replay_is_not_overwritten_by_its_own_output(taped):
    assert taped.replay("--gif", taped.path) == 2
    assert taped.replay() == 0


def test_a_run_goes_on_when_its_recording_is_full(taped, monkeypatch):
    monkeypatch.setattr(file, "MAX_LINES", 10)
    assert taped.record() == 0 and taped.out.count("frame") == 9 and "not recorded" in taped.err
    assert taped.replay() == 0 and taped.out.count("frame") == 3


def test_the_largest_saves_are_left_out_with_a_warning(taped, monkeypatch):
    monkeypatch.setattr(beginnings, "MAX_SAVED_BYTES", 1 << 21)
    (taped.saves / "files").mkdir(parents=True)
    (taped.saves / "files/big").write_bytes(bytes(1 << 21))
    (taped.saves / "files/long").write_bytes(long := bytes(range(256)) * 5000)
    assert taped.record() == 0 and "such as files/big" in taped.err
    assert file.Recording(taped.path).files == {"files/": b"", "files/long": long}


@pytest.mark.parametrize(
    "source, runs",
    [
        ("-- saved\nreturn { best = -1.5e3, ['a\\'('] = true; nil }", True),
        ("print('ran')", False),
        ("x = print 'ran'", False),
        ('return [["]] and print "ran" --"', False),
        ("--[[\n'--]] print 'ran' --'", False),
        ("return 1 ---[[\nand print 'ran'", False),
    ],
)
def test_a_script_in_a_recording_runs_only_if_it_is_data(tape, source, runs):
    tape.folder = tape.folder.with_name("project")
    (tape.folder / "src").mkdir(parents=True)
    (tape.folder / "src/main.lua").write_text(FIRST_SCENE + "require('part')")
    (tape.folder / "src/part.lua").write_text("print('own')")
    assert tape.record() == 0
    planted = ["file", "changed/src/part.lua", base64.b64encode(source.encode()).decode()]
    tape.lines = [*tape.lines, planted]
    assert (tape.replay() == 0, "more than data" not in tape.err, tape.out) == (runs, runs, "")
