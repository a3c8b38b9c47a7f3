import pytest

from lunarcade import AssetError, Label


def test_size_follows_the_text_and_the_font_size():
    label = Label("MMMM", 20, "Courier New")
    assert label.content_size == pytest.approx((48, 22.7), abs=0.1)  # 0.6 em each
    label.text, label.font_size = "MMMM\nM", 40
    assert label.content_size == pytest.approx((96, 90.6), abs=0.1)
    label.text = ""
    assert label.content_size == (0, 0)


def test_kerning_is_applied():
    # In Liberation Sans, A and V are 1366 units wide out of 2048, and the pair is 152 closer.
    assert Label("AV", 2048).content_size.width == pytest.approx(2 * 1366 - 152, abs=1)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one two three", ["one two", "three"]),
        ("abcdefghijklmnop", ["abcdefg", "hijklmn", "op"]),
        ("a\r\n\rb", ["a", "", "b"]),
        ("cafe\u0301 \udcff\0", ["caf\u00e9 \ufffd"]),
    ],
)
def test_lines(text, lines):
    label = Label(text, 10, "monospace", dimensions=(45, 0))
    assert [line.text for line in label._label_lines] == lines
    assert label.content_size.width == 45


def test_bad_values_are_refused_and_change_nothing():
    label = Label("a")
    with pytest.raises(TypeError, match="str"):
        label.text = 5
    with pytest.raises(ValueError, match="characters at most"):
        label.text = "x" * 100_001
    with pytest.raises(ValueError, match="font size"):
        label.font_size = float("nan")
    with pytest.raises(AssetError, match=r"no font 'missing\.ttf'"):
        label.font = "missing.ttf"
    assert label.content_size == Label("a").content_size


def test_there_is_a_caret_offset_for_each_boundary_of_the_text_as_given():
    label = Label("a\te\u0301\u200bb", 10, "monospace", dimensions=(100, 0), align=2)
    assert label._caret_offsets() == pytest.approx([58, 64, 88, 94, 94, 94, 100], abs=0.1)
    assert Label("")._caret_offsets() == [0]
