"""Recordings as they arrive from players: cut off, damaged, foreign or hostile."""

import base64
import gzip
import shutil
from pathlib import Path

import pytest

from lunarcade import Game
from lunarcade.replay import beginnings, file
from lunarcade.replay.replayer import Replayer
from support.lua import scene_file
from support.project import FIRST_SCENE

SAMPLE = Path(__file__).parent / "format-1"


@pytest.fixture
def taped(tape):
    tape.write({"scenes/main.lua": scene_file("function S:update() print('frame') end")})
    assert tape.record() == 0
    return tape


def test_a_recording_of_format_1_replays(vm):
    with Replayer(SAMPLE / "run.rec", lambda **s: Game(SAMPLE, **s | {"lua": vm})) as replay:
        while replay.step():
            pass
        label = replay.game.director.running_scene.child_by_name("log")
        assert (replay.drift, replay.frame) == (None, replay.recording.length)
        assert label.text == "run 2 key click"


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
        (gzip.compress(b'{"kind": "lunarcade recording", "format": 2}'), "a newer Lunarcade"),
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
