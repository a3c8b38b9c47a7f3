"""Where a label's glyphs come from, and how they are drawn."""

import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from lunarcade import Align, AssetError, CharMap, Glow, Label, Outline, Overflow, Shadow
from lunarcade.assets import system_fonts
from support.fonts import BINARY_FNT, FILES, FNT, ttc, ttf

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
SQUARE = "fonts/square.ttf"


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    def write(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    for name, content in FILES.items():
        write(name, content)
    monkeypatch.chdir(tmp_path)
    return write


@pytest.fixture
def install(write, tmp_path, monkeypatch):
    """Make these the only fonts on the machine."""

    def install(files, language=""):
        for name, content in files.items():
            write(f"system/{name}", content)
        fonts = system_fonts.SystemFonts([tmp_path / "system", tmp_path / "absent"], language)
        monkeypatch.setattr(system_fonts, "system_fonts", lambda: fonts)

    return install


def width(text, font, **options):
    return pytest.approx(Label(text, 100, font, **options).content_size.width, abs=0.1)


def show(stage, *args, at=(20, 20), **options):
    label = stage.add(Label(*args, position=at, **options))
    label.anchor = 0, 0
    return label


def test_an_installed_family_is_found_by_any_spelling_and_in_its_nearest_style(install):
    faces = (
        ttf("Tall Ship", "x", 700, "Light"),
        ttf("Tall Ship", "x", 800),
        ttf("Tall Ship", "x", 900, "Bold"),
    )
    install({"junk.ttf": b"?", "deep/SHIP.TTC": ttc(*faces)})
    assert [width("x", name) for name in ("tall ship", "TallShip-Bold", "Tall Ship Light")] == [
        80,
        90,
        70,
    ]
    assert width("x", "Tall Ship", bold=True) == 90
    assert width("x", "Tall Ship", italic=True) == 80
    assert (width("x", "Absent"), width("x", "Absent Mono")) == (50, 60)


def test_each_character_comes_from_the_first_font_that_has_it(install):
    install({"a.ttf": ttf("Any", "中文é", 700), "z.ttf": ttf("Droid Sans Fallback", "中", 900)})
    assert [width(text, SQUARE) for text in "x中文é"] == [
        100,
        90,
        70,
        55.6,
    ]  # the é is Liberation's
    assert Label("中", 100, SQUARE).content_size.height == 100


@pytest.mark.parametrize(
    ("language", "expected"), [("ja_JP", 70), ("Japanese_Japan", 70), ("en_GB", 90)]
)
def test_the_players_language_chooses_between_chinese_and_japanese_shapes(
    install, language, expected
):
    install(
        {"n.ttc": ttc(ttf("Noto Sans CJK JP", "直", 700), ttf("Noto Sans CJK SC", "直", 900))},
        language,
    )
    assert width("直", SQUARE) == expected


def test_many_characters_find_their_fonts_as_a_few_do(install):
    text = "".join(map(chr, range(0x4E00, 0x4E40)))
    install({"a.ttf": ttf("A", text[::2], 500), "b.ttf": ttf("B", text, 1000)})
    assert width(text, SQUARE) == 32 * 150


def test_without_a_font_for_chinese_one_warning_says_what_to_install(install, caplog):
    install({})
    Label("你好\u3000\u200b\ufe0f", font=SQUARE).text = "こんにちは"
    (record,) = caplog.records
    assert "U+4F60" in record.message
    assert system_fonts._CJK_ADVICE[sys.platform] in record.message


def test_this_machines_font_draws_chinese_and_japanese(stage):
    if not system_fonts.system_fonts().fallback("一"):
        pytest.skip("no font for Chinese is installed")
    label = show(stage, "一", 40, "Arial")
    left, bottom, right, top = stage.lit_box()
    assert (right - left > 30, top - bottom < 10) == (True, True)  # one stroke, and not a box
    label.text = "あい"
    assert label.content_size.width == pytest.approx(80, abs=1)


def test_latin_text_in_a_usual_family_searches_for_nothing():
    code = (
        "import sys, lunarcade; from lunarcade.assets.system_fonts import system_fonts\n"
        "for font in 'Arial', 'Helvetica-Bold', 'Courier New': lunarcade.Label('Café ж', 9, font)\n"
        "print(system_fonts.cache_info().misses, 'fontTools' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-X", "utf8", "-c", code]).split() == [
        b"0",
        b"False",
    ]


@pytest.mark.parametrize(
    ("platform", "environment", "expected"),
    [
        ("linux", {}, ["home/.local/share/fonts", "/usr/share/fonts"]),
        ("linux", {"XDG_DATA_DIRS": "/a::/b"}, ["home/.fonts", "/a/fonts", "/b/fonts"]),
        ("darwin", {}, ["home/Library/Fonts", "/System/Library/Fonts"]),
        (
            "win32",
            {"WINDIR": "D:/W", "LOCALAPPDATA": "L"},
            ["D:/W/Fonts", "L/Microsoft/Windows/Fonts"],
        ),
    ],
)
def test_font_folders(platform, environment, expected):
    assert set(map(Path, expected)) <= set(
        system_fonts.font_folders(platform, environment, Path("home"))
    )


@pytest.mark.parametrize(
    "content",
    [
        FNT,
        BINARY_FNT,
        "\ufeff" + FNT.replace("\n", "\r\n").replace(" x=", "\tx="),
        FNT.replace("Two pages", "华康").encode("gbk"),
        FNT.replace('file="', 'file="C:\\art\\'),
        FNT.replace('file="page', 'file="..\\Fonts\\PAGE'),
    ],
    ids=["text", "binary", "windows", "gbk", "absolute", "relative"],
)
def test_a_bmfont_places_glyphs_from_both_pages_with_kerning(stage, write, content):
    label = show(stage, "AB", font=write("fonts/Other.FNT", content))
    assert (label.font_size, label.content_size) == (16, (25, 20))
    assert stage.lit_box() == (21, 25, 41, 38)
    assert [stage.at(*point) for point in ((30, 37), (31, 34), (31, 35))] == [RED, BLUE, BLACK]


def test_a_bmfont_scales_wraps_and_leaves_out_what_it_lacks(caplog):
    label = Label("A? B!", 32, "fonts/two.fnt", max_width=40)
    assert label.content_size == (28, 80)
    assert [record.message for record in caplog.records] == [
        "the font 'fonts/two.fnt' has no '?'; what it lacks is left out"
    ]


def test_glyphs_between_two_pixels_stay_evenly_spaced(stage):
    show(stage, "A A A", font="fonts/two.fnt", dimensions=(47, 0), align=Align.CENTER)
    lit = stage.pixels()[:, 30, 0] > 0
    assert np.diff(np.flatnonzero(lit[1:] > lit[:-1])).tolist() == [17, 17]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "needs a lineHeight"),
        ("<?xml version='1.0'?><font/>", "export it as text or binary"),
        (FNT.replace("xadvance=12", "xadvance=wide"), "line 7 has a value"),
        (FNT.replace("xadvance=12", ""), "line 7 has no xadvance"),
        (FNT.replace("page=1", "page=7"), "character 66 is on page 7"),
        (FNT.replace("page 1", "page 2"), "no image 'fonts/page 2.png'"),
        (FNT.replace("page 1", "../../page 1"), "outside the assets"),
        (FNT.replace("width=10", "width=4000"), "far larger than its pages"),
        (BINARY_FNT[:-3], "cut short"),
        (b"BMF\2", "only version 3"),
    ],
    ids=range(10),
)
def test_a_bad_bmfont_is_named_with_the_cause(write, content, message):
    with pytest.raises(AssetError, match=f"'fonts/bad.fnt'.*{message}"):
        Label("A", font=write("fonts/bad.fnt", content))


@pytest.mark.parametrize("name", ["two.fnt", "binary.fnt", "digits.plist", "square.ttf"])
def test_a_damaged_font_either_draws_or_is_named(write, name, install):
    install({})
    whole, chance = FILES.get(f"fonts/{name}", BINARY_FNT), random.Random(1)
    refused = 0
    for number in range(60):
        data = bytearray(whole[: chance.randrange(len(whole))] if number % 3 == 0 else whole)
        for _ in range(3):
            with suppress(ValueError):
                data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            Label(
                "AB x0", font=write(f"fonts/{number}{name}", data), outline=Outline()
            )._drawn_quads(1)
        except AssetError as error:
            assert f"'fonts/{number}{name}'" in str(error)
            refused += 1
    assert refused


@pytest.mark.parametrize(
    "font",
    [
        "fonts/digits.plist",
        CharMap("fonts/page 0.png", (10, 10), "0"),
        CharMap("fonts/page 0.png", (10, 10), "01"),
    ],
)
def test_a_character_map_magnifies_without_bleeding(stage, font):
    assert show(stage, "1 0", 20, font).content_size == (60, 20)
    assert [stage.at(x, 30) for x in (20, 39, 50, 60, 79)] == [GREEN, GREEN, BLACK, RED, RED]


def test_a_character_map_needs_room_for_a_cell():
    with pytest.raises(AssetError, match=r"page 0\.png.*cells of 0x10"):
        Label(font=CharMap("fonts/page 0.png", (0, 10)))


def test_shadow_outline_and_letters_have_their_own_colours(stage):
    # The square is from (20, 30) to (40, 50).
    style = {"text_color": GREEN, "outline": Outline(RED, 3), "shadow": Shadow(BLUE, (10, -10))}
    label = show(stage, "x", 40, SQUARE, **style)
    assert stage.lit_box() == (17, 17, 53, 53)
    assert [stage.at(x, 35) for x in (18, 21, 41, 51)] == [RED, GREEN, RED, BLUE]
    label.outline = label.shadow = None
    assert stage.lit_box() == (20, 30, 40, 50)


def test_an_outline_is_as_wide_and_as_sharp_in_a_larger_window(stage):
    show(stage, "x", 40, SQUARE, outline=Outline(RED, 3))
    stage.director.viewport.window_size = 400, 400
    assert [stage.at(x, 160) for x in (67, 68, 79, 80)] == [BLACK, RED, RED, WHITE]


def test_an_outline_never_covers_the_letter_before(stage):
    show(stage, "xx", 40, SQUARE, letter_spacing=-19, outline=Outline(RED, 5))
    assert [stage.at(x, 40) for x in (38, 40, 42)] == [WHITE, RED, WHITE]


def test_a_bitmap_font_takes_an_outline_and_a_shadow(stage):
    show(stage, "A", font="fonts/two.fnt", outline=Outline(GREEN, 2), shadow=Shadow(BLUE, (20, 0)))
    assert stage.lit_box() == (19, 26, 53, 40)
    assert [stage.at(x, 33) for x in (19, 21, 45)] == [GREEN, RED, BLUE]


@pytest.mark.parametrize("effect", [{"glow": Glow(RED, 8)}, {"shadow": Shadow(RED, (0, 0), 8)}])
def test_a_glow_and_a_blur_fade_outwards(stage, effect):
    show(stage, "x", 40, SQUARE, **effect)
    near, middle, far = stage.pixels()[[41, 45, 58], 40, 0]
    assert near > middle > far == 0


def test_a_font_file_is_made_bold_and_slanted(stage):
    label = show(stage, "x", 100, SQUARE, at=(20, 0), bold=True)
    assert stage.lit_box() == (20, 23, 74, 77)
    label.bold, label.italic = False, True
    assert [stage.at(*point) for point in ((22, 26), (27, 73), (77, 73))] == [WHITE, BLACK, WHITE]


def test_rules_run_the_length_of_the_line(stage):
    label = show(stage, "x", 50, SQUARE, at=(20, 20.5), underline=True)
    assert stage.lit_box()[:3] == (20, 26, 70)
    label.underline, label.strikethrough = False, True
    assert (stage.at(65, 47), stage.at(65, 27)) == (WHITE, BLACK)


def test_clamped_text_is_cut_at_the_box(stage):
    show(
        stage, "AAA", font="fonts/two.fnt", dimensions=(18, 8), wrap=False, overflow=Overflow.CLAMP
    )
    assert stage.lit_box() == (21, 20, 38, 26)


def test_a_letter_takes_its_glyphs_place_and_follows_the_text(stage):
    label = show(stage, "A B", font="fonts/two.fnt")
    before = stage.pixels()
    letter = label.letter(2)
    assert (label.letter(2), label.letter(1), label.letter(3), label.children) == (
        letter,
        None,
        None,
        (),
    )
    assert (stage.pixels() == before).all()
    letter.y += 30
    assert (stage.at(40, 30), stage.at(40, 60)) == (BLACK, BLUE)
    label.text = "AAA"
    assert (stage.at(50, 30), stage.at(40, 60)) == (RED, BLACK)
    label.text = "A"
    assert stage.lit_box() == (21, 28, 31, 38)


def test_labels_that_are_placed_together_look_as_each_does_alone(stage):
    texts = "a b", "", "cd\ne", "  ", "f"
    labels = [
        show(
            stage,
            text,
            12,
            at=(20 * index, 40),
            underline=index == 2,
            text_color=(255, 50 * index, 0),
        )
        for index, text in enumerate(texts)
    ]
    together = stage.pixels()
    for label, text in zip(labels, texts, strict=True):
        label.text = "?"
        label.text = text
        assert (stage.pixels() == together).all()
    assert together.any()
