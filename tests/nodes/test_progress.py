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
