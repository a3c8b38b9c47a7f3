import pytest

from lunarcade import Label
from support.fonts import FILES, FNT
from support.mods import mod

ASSETS = {f"assets/{name}": content for name, content in FILES.items()}


def test_a_mod_uses_its_own_fonts_and_installed_ones(play):
    code = """
        local label = cc.Label:createWithBMFont("fonts/two.fnt", "AB")
        label:enableOutline(cc.c4b(0, 0, 0, 255), 2)
        label:getLetter(0):setScale(2)
        assert(label:getContentSize().width == 25)
        cc.Label:createWithSystemFont("你好", "Some Absent Family", 20)
    """
    assert play(mod("m", code, files=ASSETS)).states() == {"m": "enabled"}


def test_effects_are_charged_to_the_mod(play, caplog):
    code = "label = cc.Label:createWithSystemFont(('W'):rep(99), 'Arial', 100) label:retain()"
    outlined = code + " label:enableOutline(cc.c4b(0, 0, 0, 255), 100)"
    assert play(mod("plain", code), mod("outlined", outlined)).states() == {
        "plain": "enabled",
        "outlined": "failed",
    }
    assert "units of text" in caplog.text


@pytest.mark.parametrize(
    "damage", [{"assets/fonts/page 1.png": b"?"}, {"assets/fonts/two.fnt": FNT[:99].encode()}]
)
def test_a_damaged_bitmap_font_costs_the_mod_that_brought_it(play, damage):
    game = play(mod("junk", files=ASSETS | damage))
    with game.director._as_current():
        assert Label("AB", font="fonts/two.fnt").content_size.width > 0
    assert game.states() == {"junk": "failed"}
