import json
import math
import shutil
from pathlib import Path

import pytest

from lunarcade import LunarcadeError, Node, saves
from lunarcade.saves import store
from lunarcade.saves.mapping import FRAMES_BETWEEN_WRITES

FORMAT_1 = Path(__file__).with_name("format-1.json")


def frames(game, count):
    for _ in range(count):
        game.director.tick(1 / 60)
        if game.saves._writer is not None:
            game.saves._writer.join()


def on_disk(file):
    return json.loads(file.read_bytes())["data"]


def test_plain_data_comes_back_in_the_next_run(run):
    values = {
        "": True, "big": 2**70, "naïve 名前": "\0\r\n\udcff", "far": math.inf, "tenth": 0.1,
        "$pairs": [], "deep": {1: {"a": [1, None, {}]}, 2.5: False, "$pairs": 0},
    }  # fmt: skip
    with run():
        for key, value in values.items():
            saves.set(key, value)
    with run():
        assert dict(saves.slot()) == values


def test_a_file_of_format_1_opens(run, file):
    shutil.copy(FORMAT_1, file)
    with run():
        assert dict(saves.slot()) == {
            "best": 1200, "volume": 0.5, "name": "Zoë", "tutorial_done": True,
            "bag": ["rope", "key"], "stars": {1: 3, 4: 2},
        }  # fmt: skip


def test_values_are_copied_in_and_out(run):
    with run():
        saves.set("bag", bag := ["rope"])
        bag.append("key")
        saves.get("bag").append("lamp")
        assert saves.get("bag") == ["rope"]


def test_delete_clear_and_a_change_of_type_are_saved(run, file):
    with run():
        saves.slot().update(a=1, b=2, c=3)
        saves.flush()
        saves.delete("a"), saves.delete("unknown"), saves.set("b", None), saves.set("c", 3.0)
    with run():
        assert (saves.keys(), repr(saves.get("c")), saves.get("a", 7)) == (["c"], "3.0", 7)
        saves.clear()
    assert not file.exists()


def test_a_change_is_written_after_its_frame_and_a_stream_of_them_seldom(run, file, monkeypatch):
    writes, write = [], store.write
    monkeypatch.setattr(store, "write", lambda *args: (writes.append(1), write(*args)))
    with run() as game:
        for frame in range(2 * FRAMES_BETWEEN_WRITES):
            saves.set("frame", frame)
            frames(game, 1)
        assert (len(writes), on_disk(file)) == (2, {"frame": FRAMES_BETWEEN_WRITES})
        for _ in range(3 * FRAMES_BETWEEN_WRITES):
            saves.set("frame", frame)
            frames(game, 1)
        assert (len(writes), on_disk(file)) == (3, {"frame": frame})


def test_a_game_that_only_reads_makes_no_file(run, tmp_path):
    with run():
        assert saves.get("best", 0) == 0
    assert not (tmp_path / "player").exists()


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({"bag": [1, Node()]}, r"hero\.bag\[1\] is <Node>"),
        ({1, 2}, r"hero is \{1, 2\}"),
        ({(1, 2): 3}, r"hero is a table with \(1, 2\) as a key"),
        ([10**5000], "it holds a number above"),
    ],
    ids=range(4),
)
def test_what_cannot_be_saved_is_refused_by_its_key(run, value, message):
    with run():
        saves.set("hero", "as before")
        with pytest.raises(TypeError, match=f"cannot save 'hero': {message}"):
            saves.set("hero", value)
        assert saves.get("hero") == "as before"


@pytest.mark.parametrize(
    "damage",
    [
        b"", b"\0" * 64, FORMAT_1.read_bytes()[:60], b"[]", b"[" * 100_000,
        b'{"format": 1, "version": 1, "data": [1]}',
        b'{"format": 1, "version": 1, "data": {"$pairs": [[1, 2]]}}',
    ],
    ids=range(7),
)  # fmt: skip
def test_a_damaged_file_is_kept_aside_and_reported(run, file, caplog, damage):
    for number in 1, 2:
        file.write_bytes(damage)
        with run():
            saves.set("best", saves.get("best", 5))
            message = f"{file} is damaged; it has been kept as {file.name}.damaged-{number}"
            assert saves.problems() == [message] == caplog.messages[-1:]
        assert on_disk(file) == {"best": 5}
    assert [path.read_bytes() for path in file.parent.glob("*.damaged-*")] == [damage] * 2


def test_a_file_that_is_damaged_while_the_game_runs_is_kept_aside_too(run, file):
    with run():
        saves.set("a", 1)
        saves.flush()
        file.write_bytes(b"damaged")
        saves.set("b", 2)
    assert on_disk(file) == {"a": 1, "b": 2}
    assert file.with_suffix(".json.damaged-1").read_bytes() == b"damaged"


def test_a_file_that_an_editor_has_saved_opens(run, file):
    file.write_bytes(b"\xef\xbb\xbf" + FORMAT_1.read_bytes().replace(b"\n", b"\r\n"))
    with run():
        assert saves.get("name") == "Zoë"


@pytest.mark.parametrize(
    ("newer", "message"),
    [
        (b'{"format": 2, "other": "shape"}', "newer Lunarcade"),
        (b'{"format": 1, "version": 2, "data": {"a": 1}}', "holds version 2"),
    ],
)
def test_a_newer_file_is_never_overwritten(run, file, caplog, newer, message):
    with run():
        saves.set("early", 1)
        file.write_bytes(newer)
    assert message in caplog.text
    with run():
        for call in saves.keys, saves.clear, lambda: saves.set("a", 2):
            with pytest.raises(saves.SaveError, match=message):
                call()
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], newer)


def test_older_data_is_migrated_once_and_a_failed_migration_loses_nothing(run, file):
    with run():
        saves.set("gold", 3)
    before = file.read_bytes()
    for migrate in None, lambda data, old: data.clear(), lambda data, old: saves.get("gold"):
        with run():
            saves.use_version(2, migrate)
            with pytest.raises(saves.SaveError, match="holds version 1"):
                saves.get("gold")
        assert file.read_bytes() == before
    for _ in range(2):
        with run():
            saves.use_version(2, lambda data, old: {"coins": data["gold"] * 10, "from": old})
            assert dict(saves.slot()) == {"coins": 30, "from": 1}
            assert dict(saves.slot("new")) == {}


def test_slots_are_separate_files_with_plain_names(run):
    with run():
        saves.slot("one")["level"], saves.slot("two")["level"] = 1, 2
        assert (saves.get("level"), saves.slots()) == (None, ["one", "two"])
        for name in "../up", "One", "", "one\n":
            with pytest.raises(ValueError, match="a slot's name"):
                saves.slot(name)
    with run():
        saves.slot("one").clear()
        assert (saves.slots(), saves.slot("two")["level"]) == (["two"], 2)


def test_a_folder_that_cannot_be_made_is_reported_once_and_tried_again(run, tmp_path, caplog):
    (blocker := tmp_path / "player").write_text("")
    with run() as game:
        saves.set("best", 9)
        frames(game, 3 * FRAMES_BETWEEN_WRITES)
        assert saves.problems() == caplog.messages
        assert ["cannot write" in message for message in caplog.messages] == [True]
        blocker.unlink()
        frames(game, FRAMES_BETWEEN_WRITES)
        assert (saves.problems(), on_disk(game.saves.path)) == ([], {"best": 9})


def test_outside_a_game_the_error_says_what_to_do():
    with pytest.raises(LunarcadeError, match="needs a running game"):
        saves.get("best")
