import PIL.Image
import pytest

from lunarcade import Image, ProgressTimer

QUARTERS = (75, 75), (75, 25), (25, 25), (25, 75)


@pytest.fixture
def image():
    """Red on the left and green on the right."""
    pixels = PIL.Image.new("RGB", (100, 100), "red")
    pixels.paste("lime", (50, 0, 100, 100))
    return Image(pixels)


@pytest.mark.parametrize(
    ("settings", "percentage", "shown"),
    [
        ({}, 0, "----"),
        ({}, 25, "G---"),
        ({}, 75, "GGR-"),
        ({}, 100, "GGRR"),
        ({"reverse": True}, 25, "---R"),
        ({"midpoint": (0, 0)}, 26, "GGRR"),
        ({"bar": True, "midpoint": (0, 0), "bar_rate": (1, 0)}, 50, "--RR"),
        ({"bar": True, "midpoint": (0, 1), "bar_rate": (0, 1)}, 50, "G--R"),
        ({"bar": True, "midpoint": (1, 0)}, 50, "-G--"),
        ({"bar": True, "midpoint": (1, 0), "reverse": True}, 50, "G-RR"),
    ],
)
def test_which_quarters_show(stage, image, settings, percentage, shown):
    timer = stage.add(ProgressTimer(image, 60, position=(50, 50), **settings))
    stage.pixels()
    timer.percentage = percentage
    pixels, letters = stage.pixels(), {(255, 0, 0): "R", (0, 255, 0): "G", (0, 0, 0): "-"}
    assert "".join(letters[tuple(pixels[point])] for point in QUARTERS) == shown


def test_timers_of_every_form_are_cut_together(stage, image):
    forms = [{"bar": bar, "reverse": reverse} for bar in (False, True) for reverse in (True, False)]
    for index, form in enumerate(forms):
        place = 25 + 50 * (index % 2), 25 + 50 * (index // 2)
        stage.add(ProgressTimer(image, 75, position=place, **form)).scale = 0.4
    lit = stage.pixels().any(axis=2).reshape(2, 50, 2, 50).sum(axis=(1, 3))
    assert lit.T.ravel().tolist() == pytest.approx([1200, 1200, 700, 900], abs=2)


def test_python_sees_the_last_percentage_that_lua_set(lua):
    lua('t = cc.ProgressTimer:create(cc.Sprite:create("box.png")) scene:addChild(t)')
    lua("for step = 1, 9000 do t:setPercentage(step / 100) end")
    assert lua.scene.children[0].percentage == 90
    assert lua("print(t:setPercentage(120):getPercentage())") == "100"
    assert "cc.ProgressTimer" in lua("print(pcall(t.setPercentage, scene, 5))")
