import pytest

from lunarcade import ProjectError, ResolutionPolicy
from lunarcade.assets.manifest import Manifest, read_manifest

CLEAN = 'name = "Fjärd"\nentry = "title"\nsize = [320, 200]\npolicy = "fixed_height"\n'


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("game.toml", CLEAN),
        ("game.toml", "\ufeff" + CLEAN.replace("\n", "\r\n")),
        ("Game.TOML", "format = 1\n" + CLEAN.rstrip()),
        ("game.toml", CLEAN.replace('"title"', '" title "').replace("fixed_h", "FIXED H")),
        ("game.toml", CLEAN.replace("320", "320.0")),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, file, content):
    (tmp_path / file).write_bytes(content.encode())
    expected = Manifest("Fjärd", "title", (320, 200), policy=ResolutionPolicy.FIXED_HEIGHT)
    assert read_manifest(tmp_path) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'name = "x"', "'entry' must be a text.*it is missing"),
        (b"entry = 3", "'entry' must be a text.*got 3"),
        (b'Entry = "a"', "unknown key 'Entry'; did you mean 'entry'"),
        (b'entry = "a"\nsize = "big"', r"'size' must be two whole numbers.*\[960, 540\]"),
        (b'entry = "a"\nsize = [0, 5]', "'size' must be"),
        (b'entry = "a"\nwindow = [true, nan]', "'window' must be"),
        (b'entry = "a"\npolicy = "zoom"', "'policy' must be one of exact_fit"),
        (b'entry = "a"\nfullscreen = "yes"', "'fullscreen' must be true or false"),
        (b'format = 2\nnovelty = "a"', "'format' is 2.*upgrade"),
        (b'name = "x"\nentry = title\n', "line 2.*entry = title"),
        (b'entry = "a"\nname = "Fj\xe4rd"', r"game\.toml:2: this is not UTF-8"),
        (CLEAN.encode("utf-16"), "save it as UTF-8"),
        pytest.param(b"size = " + b"[" * 5000, "nested too deeply", id="nested"),
        pytest.param(b"#" * 2_000_000, "larger than 1 MiB", id="huge"),
    ],
)
def test_a_broken_file_says_what_is_wrong(tmp_path, content, message):
    (tmp_path / "game.toml").write_bytes(content)
    with pytest.raises(ProjectError, match=message):
        read_manifest(tmp_path)
