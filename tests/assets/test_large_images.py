"""Pixels are worked on a strip at a time, which gives the same picture in little memory."""

import numpy as np
import PIL.Image
import pytest

from lunarcade import Image, RenderTexture, Sprite
from lunarcade.assets import images
from lunarcade.assets.images import Cut, read_image
from lunarcade.assets.tiles import keyed
from lunarcade.ui.looks import _grey


@pytest.fixture(autouse=True)
def _thin_strips(monkeypatch):
    monkeypatch.setattr(images, "_STRIP_PIXELS", 150)


def noise(width=40, height=30):
    return PIL.Image.fromarray(
        np.random.default_rng(1).integers(0, 256, (height, width, 4), np.uint8)
    )


@pytest.mark.parametrize("mode", ["RGBA", "RGB", "P", "L", "LA", "1", "CMYK"])
def test_every_mode_is_converted_as_a_whole_would_be(mode):
    pixels = noise().convert(mode)
    assert Image(pixels)._pixels.tobytes() == pixels.convert("RGBA").tobytes()


@pytest.mark.parametrize("rotated", [False, True])
@pytest.mark.parametrize("of_a_part", [False, True])
def test_a_trimmed_frame_is_cut_as_a_whole_would_be(rotated, of_a_part):
    sheet, cut = Image(noise()), Cut(3, 2, 17, 25, rotated, 4, 9, 30, 41)
    sheet = sheet.crop((2, 5, 22, 21)) if of_a_part else sheet
    assert sheet._part(cut)._pixels.tobytes() == cut.apply(sheet._pixels).tobytes()


def test_a_part_repeats_one_way_and_goes_on_the_other():
    image = Image(noise())
    image._repeat(True, False)
    expected = np.asarray(noise())[np.arange(-9, 51).clip(0, 29)][:, np.arange(-7, 83) % 40]
    assert np.array_equal(image.crop((-7, -9, 90, 60))._pixels, expected)


@pytest.mark.parametrize("largest", [4096, 64, 16])
def test_an_image_comes_back_from_the_graphics_card(stage, monkeypatch, largest):
    monkeypatch.setattr(stage.renderer.trees.atlas, "largest_side", largest)
    pixels, texture = noise().convert("RGB"), RenderTexture((40, 30))
    texture.draw(Sprite(Image(pixels), position=(20, 15)))
    assert texture.to_pillow().convert("RGB").tobytes() == pixels.tobytes()
    part = 30, 20, 50, 40
    assert texture.image.crop((30, 20, 20, 20))._pixels == texture.to_pillow().crop(part)


@pytest.fixture
def copies(monkeypatch):
    """The sizes of the Pillow images that have been made from others."""
    sizes, derive = [], PIL.Image.Image._new
    monkeypatch.setattr(
        PIL.Image.Image, "_new", lambda self, im: sizes.append(im.size) or derive(self, im)
    )
    return sizes


@pytest.mark.parametrize(
    ("name", "mode"), [("a.png", "RGBA"), ("a.png", "I;16"), ("a.jpg", "CMYK")]
)
def test_nothing_but_the_result_is_as_large_as_the_image(
    stage, tmp_path, monkeypatch, copies, name, mode
):
    monkeypatch.setattr(stage.renderer.trees.atlas, "largest_side", 128)
    PIL.Image.new(mode, (100, 90)).save(tmp_path / name)
    copies.clear()
    image = read_image(tmp_path / name, name)
    part = image.crop((1, 1, 98, 88))
    for each in image, part, part.crop((1, 1, 96, 86)), _grey(part), keyed(image, (0, 0, 0)):
        stage.renderer.trees.atlas.load(each)
        stage.renderer.trees.atlas.forget(each)  # other tests count its pages
    assert [size for size in copies if size[1] > 2] == [(100, 90), (96, 86), (98, 88), (100, 90)]
