import unittest

import PIL.Image
import pytest

from lunarcade import LayerColor, Scene
from lunarcade.core.errors import DisplayError


@pytest.fixture
def game(play, monkeypatch):
    monkeypatch.delenv("LUNARCADE_UPDATE_SCREENSHOTS", raising=False)
    game = play(Scene, size=(20, 10))
    game.scene.add_child(LayerColor((0, 200, 0), (2, 1)), name="box")
    return game


def test_a_picture_is_stored_only_when_asked_and_then_compared(
    game, renderer, tmp_path, monkeypatch
):
    def files():
        return sorted(path.name for path in stored.parent.iterdir())

    stored = tmp_path / "shots" / "box.png"
    with pytest.raises(AssertionError, match="no such picture yet"):
        game.assert_screenshot(stored)
    assert files() == ["box.actual.png"]
    with monkeypatch.context() as patch:
        patch.setenv("LUNARCADE_UPDATE_SCREENSHOTS", "1")
        game.assert_screenshot(stored)
    game.find("box").color = 0, 190, 0
    game.assert_screenshot(stored)
    assert files() == ["box.png"]

    with pytest.raises(AssertionError, match=r"2 pixels differ \(1.000%\)"):
        game.assert_screenshot(stored, color_tolerance=9)
    assert files() == ["box.actual.png", "box.diff.png", "box.png"]
    with PIL.Image.open(stored.with_name("box.diff.png")) as marked:
        assert [marked.getpixel((x, 9)) for x in (1, 2)] == [(255, 0, 0), (0, 0, 0)]
    game.assert_screenshot(stored, color_tolerance=9, tolerance=0.01)

    PIL.Image.new("RGB", (4, 4)).save(stored)
    with pytest.raises(AssertionError, match="it is 4x4 and the frame is 20x10"):
        game.assert_screenshot(stored)
    stored.write_text("not a picture")
    with pytest.raises(AssertionError, match="cannot be read"):
        game.assert_screenshot(stored)


def test_with_no_opengl_the_test_is_skipped(game, monkeypatch, tmp_path):
    def refuse():
        raise DisplayError("OpenGL 3.3 is not available")

    monkeypatch.setattr("lunarcade.testing.screenshots.hidden_renderer", refuse)
    with pytest.raises(unittest.SkipTest, match="OpenGL"):
        game.assert_screenshot(tmp_path / "box.png")
