import unicodedata

import PIL.Image
import pytest

from lunarcade import AssetError, Game, Image, Sprite
from lunarcade.assets.library import assets_of
from support.lua import scene_file


@pytest.fixture
def assets(tmp_path):
    (tmp_path / "Assets" / "ships").mkdir(parents=True)
    name = unicodedata.normalize("NFD", "Häst 1.png")
    PIL.Image.new("RGB", (3, 2)).save(tmp_path / "Assets" / "ships" / name, "JPEG")
    return assets_of(tmp_path)


def test_a_name_is_found_however_it_is_typed_with_one_warning(assets, caplog):
    assert assets.image("ships/Häst 1.png").size == (3, 2)
    assert caplog.messages == []
    for _ in range(2):
        assert assets.locate("Ships\\häst 1.PNG", "image").is_file()
    assert len(caplog.messages) == 1


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("ships/Hast1.png", "did you mean 'ships/H"),
        (":resources:images/items/starr.png", "did you mean ':resources:images/items/star.png'"),
        ("qqq", "no image 'qqq' in .*Assets"),
        ("ships", "no image 'ships'"),
        ("a\0b", "no image"),
        pytest.param("x" * 5000, "no image", id="long"),
    ],
)
def test_a_missing_image_suggests_the_nearest(assets, name, message):
    with pytest.raises(AssetError, match=message):
        assets.image(name)


def test_damaged_and_oversized_files_are_named(assets, tmp_path):
    (tmp_path / "bad.png").write_bytes(b"not a picture")
    (tmp_path / "bad.ttf").write_bytes(b"not a font")
    PIL.Image.effect_noise((64, 64), 50).save(tmp_path / "cut.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:200])
    PIL.Image.new("1", (40000, 1)).save(tmp_path / "wide.png")
    for name in "bad.png", "cut.png", "wide.png":
        with pytest.raises(AssetError, match=name):
            assets.image(name)
    with pytest.raises(AssetError, match=r"bad\.ttf"):
        assets.font("bad.ttf")


def test_sixteen_bit_grey_keeps_its_brightness():
    image = Image(PIL.Image.new("I;16", (1, 1), 128 * 257))
    assert image._pixels.getpixel((0, 0)) == (128, 128, 128, 255)


def test_each_game_resolves_names_against_its_own_folder(tmp_path, vm):
    games = []
    for width in 5, 9:
        folder = tmp_path / str(width)
        (folder / "scenes").mkdir(parents=True)
        (folder / "game.toml").write_text('entry = "main"')
        source = scene_file('function S:update() self:addChild(cc.Sprite:create("a.png")) end')
        (folder / "scenes" / "main.lua").write_text(source)
        PIL.Image.new("RGB", (width, 1)).save(folder / "a.png")
        games.append(Game(folder, lua=vm))
        games[-1].start()
    for game in games * 2:
        game.director.tick(0)
    assert [game.director.running_scene.children[0].content_size.width for game in games] == [5, 9]
    with pytest.raises(AssetError):
        Sprite("a.png")
    for game in games:
        game.close()


def test_a_folder_stands_for_its_images_in_every_format(assets, tmp_path):
    names = sorted(f"all/a.{suffix}" for suffix in ("png", "jpg", "webp", "bmp", "gif", "tga"))
    (tmp_path / "all").mkdir()
    for name in names:
        PIL.Image.new("RGB", (1, 1)).save(tmp_path / name)
    assert assets.media_under("all") == names
