import inspect

import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lunarcade import AssetError, CharMap, Image, Label, Outline, Overflow, Shadow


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


#: Every character is 10 wide and 10 high.
CELLS = CharMap(Image(PIL.Image.new("RGB", (10, 10))), (10, 10))


def lines_of(label):
    return [line.text for line in label._label_lines]


@pytest.mark.parametrize(
    "lines",
    [
        "一二三四|五六",
        "一二三|四。五",  # a full stop does not start a line
        "一二|三。」四",
        "一二三|「四」",  # nor does an opening bracket end one
        "あいう|きゃく",  # a small kana stays with the one before
        "一二|word|三",
        "。。。。|。。",  # with no better place, a line is still not too wide
    ],
)
def test_chinese_and_japanese_break_between_characters(lines):
    assert lines_of(Label(lines.replace("|", ""), font=CELLS, max_width=40)) == lines.split("|")


def test_a_zero_width_space_is_a_place_to_break():
    assert lines_of(Label("ab\u200bcde", font=CELLS, max_width=40)) == ["ab", "cde"]


@given(st.text("ab 中。「\n", max_size=40), st.integers(1, 8), st.integers(-2, 5), st.booleans())
def test_wrapping_loses_only_spaces_and_no_line_is_too_wide(text, cells, spacing, anywhere):
    label = Label(
        text, font=CELLS, max_width=10 * cells, letter_spacing=spacing, break_anywhere=anywhere
    )
    assert "".join("".join(lines_of(label)).split()) == "".join(text.split())
    for line in lines_of(label):
        count = len(line.rstrip())
        assert count * 10 + (count - 1) * spacing <= 10 * cells


def test_spacing_is_between_characters_and_between_lines():
    label = Label("abc\nd", font=CELLS, letter_spacing=2, line_spacing=3)
    assert label.content_size == pytest.approx((34, 23))
    label.line_height = 20
    assert label.content_size.height == 43
    label.line_height = None
    assert label.line_height == 10


def test_a_most_width_wraps_without_fixing_the_width():
    label = Label("ab cde", font=CELLS, max_width=55)
    assert label.content_size == (30, 20)
    label.break_anywhere = True
    assert lines_of(label) == ["ab cd", "e"]
    label.wrap = False
    assert label.line_count == 1


def test_text_shrinks_to_the_largest_size_that_fits_and_grows_back():
    label = Label("abc def ghi", 30, CELLS, dimensions=(70, 25), overflow=Overflow.SHRINK)
    assert (label._label_em, label.font_size, label.content_size) == (10, 30, (70, 25))
    label.text = "ab"
    assert label._label_em == 25
    label.overflow = Overflow.RESIZE_HEIGHT
    assert label.content_size == (70, 30)


@pytest.mark.parametrize(
    ("setting", "value", "message"),
    [
        ("outline", (0, 0, 0), r"Outline\(color, \.\.\.\) or None"),
        ("outline", Outline(width=-1), "outline's width"),
        ("shadow", Shadow("black"), "a colour is"),
        ("shadow", Shadow(offset=(0, float("nan"))), "shadow's offset"),
        ("letter_spacing", "2", "letter spacing"),
    ],
)
def test_a_bad_style_is_refused_and_changes_nothing(setting, value, message):
    label = Label("a")
    with pytest.raises((TypeError, ValueError), match=message):
        setattr(label, setting, value)
    assert not getattr(label, setting)


def test_a_games_own_attributes_may_share_the_names_of_styles():
    class Score(Label):
        def __init__(self):
            super().__init__("0")
            self.shadow, self.line_count = Label("0"), 7

    score, plain = Score(), Label("0")
    plain.underline = rule = Label("_")
    assert (score.shadow.text, score.line_count, plain.underline) == ("0", 7, rule)
    assert len(score._drawn_quads(1).ids) == len(plain._drawn_quads(1).ids) == 1
    for label in plain, score:
        with pytest.raises(TypeError, match="Glow"):
            label.glow = 0.5


def test_like_labels_share_a_style_and_still_change_alone():
    first, second = Label("ab", 12), Label("ab", 12)
    assert first._label_style is second._label_style
    size = second.content_size
    first.bold, first.text_color, first.dimensions = True, (1, 2, 3), (5, 0)
    assert first.line_count == 2
    assert (second.bold, second.text_color, second.content_size) == (False, (255,) * 4, size)


def test_a_setting_that_is_left_out_reads_as_if_its_default_had_been_given():
    plain, given = Label(), Label()
    for name, parameter in inspect.signature(Label).parameters.items():
        if name not in ("font_size", "position", "name"):
            setattr(given, name, parameter.default)
            assert getattr(given, name) == getattr(plain, name), name
