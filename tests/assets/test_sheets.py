import gc
import json
import plistlib
import weakref

import numpy as np
import PIL.Image
import pytest

from lunarcade import AssetError, Image, Sprite, free_unused_images, load_image, load_sheet
from lunarcade.assets.files import Folders
from lunarcade.assets.forgiving import ForgivingAssets
from lunarcade.assets.library import Assets
from lunarcade.cli import main
from support.pictures import BLACK, GREEN, RED, quartered

# A frame of 20x16 whose opaque part is 8x4 and lies 2 from the left and 3 from the top.
UPRIGHT = PIL.Image.new("RGBA", (20, 16))
UPRIGHT.paste(quartered((8, 4)), (2, 3))
PLAIN, TURNED = "{{1, 1},{8,4}}", "{{10,1},{8,4}}"
TRIM = {"offset": "{-4,3}", "sourceSize": "{20,16}"}
FRAMES = {
    0: {"x": 1, "y": 1, "width": 8, "height": 4, "offsetX": -4.0, "offsetY": 3.0,
        "originalWidth": -20, "originalHeight": 16},
    1: {"frame": PLAIN, **TRIM},
    2: {"frame": TURNED, "rotated": True, **TRIM},
    3: {"textureRect": TURNED, "textureRotated": True, "spriteSize": "{8,4}", "aliases": ["other"],
        "spriteOffset": "{-4,3}", "spriteSourceSize": "{20,16}", "anchor": "{0.25,0}"},
}  # fmt: skip
JSON_FRAME = {
    "frame": {"x": 10, "y": 1, "w": 8, "h": 4}, "rotated": True, "sourceSize": {"w": 20, "h": 16},
    "spriteSourceSize": {"x": 2, "y": 3, "w": 8, "h": 4},
}  # fmt: skip


def write_sheet(folder, version, names=("f",)):
    folder.mkdir(exist_ok=True)
    sheet = PIL.Image.new("RGBA", (16, 10), "magenta")
    sheet.paste(quartered((8, 4)), (1, 1))
    sheet.paste(quartered((8, 4)).transpose(PIL.Image.Transpose.ROTATE_270), (10, 1))
    sheet.save(folder / "s.png")
    data = {"frames": dict.fromkeys(names, FRAMES[version]), "metadata": {"format": version}}
    (folder / "s.plist").write_bytes(b"\xef\xbb\xbf" + plistlib.dumps(data).replace(b"\n", b"\r\n"))
    return folder / "s.plist"


@pytest.mark.parametrize("version", FRAMES)
def test_each_plist_format_gives_the_frame_upright_and_untrimmed(tmp_path, version):
    assert load_sheet(write_sheet(tmp_path, version))["f"]._pixels.tobytes() == UPRIGHT.tobytes()


@pytest.mark.parametrize("frames", [{"f": JSON_FRAME}, [{"filename": "f", **JSON_FRAME}]])
def test_texture_packers_hash_and_array(tmp_path, frames):
    write_sheet(tmp_path / "art", 0)
    text = json.dumps({"frames": frames, "meta": {"image": "art\\S.png"}})
    (tmp_path / "s.json").write_text(text, encoding="utf-8-sig")
    assert load_sheet(tmp_path / "s.json")["f"]._pixels.tobytes() == UPRIGHT.tobytes()


def test_a_frame_packed_as_a_polygon_leaves_its_neighbours_behind(tmp_path):
    write_sheet(tmp_path, 0)
    frame = {"frame": {"x": 0, "y": 0, "w": 10, "h": 8}, "triangles": [[0, 1, 2]]}
    frame["verticesUV"] = [[0, 0], [9, 0], [0, 7]]
    (tmp_path / "s.json").write_text(json.dumps({"frames": {"f": frame}}))
    pixels = load_sheet(tmp_path / "s.json")["f"]._pixels
    assert (pixels.getpixel((1, 1)), pixels.getpixel((8, 6))) == ((*RED, 255), (0, 0, 0, 0))


def test_a_sheet_is_a_mapping_that_suggests_and_sorts_by_number(tmp_path):
    sheet = load_sheet(write_sheet(tmp_path, 1, ["walk10", "walk2", "idle"]))
    assert (sheet.get("run"), len(sheet.sequence("walk"))) == (None, 2)
    sheet._layout.cuts["walk2"] = sheet._layout.cuts["walk2"]._replace(full_width=2)
    assert [frame.size.width for frame in sheet.sequence("walk")] == [2, 20]
    with pytest.raises(AssetError, match=r"no frame 'idel'.*idle"):
        sheet["idel"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("s.plist", b"", "Invalid file"),
        ("s.plist", b"<?xml version='1.0'?>\n<plist><dict>", "line 2"),
        ("s.plist", plistlib.dumps({"frames": {"f": {}}}), "'x' is missing"),
        ("s.plist", plistlib.dumps({"frames": {}, "metadata": {"format": 7}}), "format 7"),
        ("s.json", b"{\n,}", "line 2"),
        ("s.json", b"[" * 100_000, "nested too deeply"),
    ],
    ids=range(6),
)
def test_a_damaged_sheet_is_named(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(AssetError, match=f"{name}.*{cause}"):
        load_sheet(tmp_path / name)


def test_a_grid_goes_row_by_row_and_its_frames_do_not_bleed(stage):
    pixels = PIL.Image.new("RGB", (11, 11), RED)
    pixels.paste(GREEN, (6, 1, 10, 5))
    frames = Image(pixels).grid((4, 4), margin=1, spacing=1)
    assert len(frames) == 4
    sprite = stage.add(Sprite(frames[1], position=(50.3, 50.7)))
    sprite.scale, sprite.rotation = 13.7, 17
    assert {tuple(pixel) for pixel in stage.pixels().reshape(-1, 3)} == {BLACK, GREEN}
    with pytest.raises(AssetError, match="0 frames of 12x4"):
        Image(pixels).grid((12, 4))


def test_only_images_that_nothing_uses_are_freed(stage, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "kept", "part", "gone":
        PIL.Image.new("RGB", (2100, 4), GREEN).save(f"{name}.png")
    kept, part = load_image("kept.png"), load_image("part.png").crop((0, 0, 2, 2))
    sprite = stage.add(Sprite("gone.png"))
    sprite.image.crop((0, 0, 1, 1))
    assert np.any(stage.pixels())
    page, gone = (
        weakref.ref(stage.renderer.trees.atlas.load(sprite.image)[0]),
        weakref.ref(sprite.image),
    )
    sprite.image = None
    assert free_unused_images() == 1
    stage.pixels()
    gc.collect()
    assert (gone(), page()) == (None, None)
    assert (load_image("kept.png"), load_image("part.png").crop((0, 0, 2, 2))) == (kept, part)
    assert load_image("gone.png").size == (2100, 4)


def test_the_frame_cache_from_lua(lua):
    write_sheet(lua.game._folder / "assets", 3)
    assert lua("""
        local cache = cc.SpriteFrameCache:getInstance()
        cache:addSpriteFrames("s.plist")
        local frame, sprite = cache:getSpriteFrame("other"), cc.Sprite:createWithSpriteFrameName("f")
        print(sprite:getAnchorPoint().x, sprite:getContentSize().width, cache:getSpriteFrame("none"))
        cache:removeSpriteFramesFromFile("s.plist")
        director:getTextureCache():removeUnusedTextures()
        print(frame:getRect().width, frame:isRotated(), frame:getOffset().x, frame:getOffset().y)
        scene:addChild(cc.Sprite:createWithSpriteFrame(sprite:getSpriteFrame()))
    """) == "0.25 20 nil 8 true -4 3"  # fmt: skip
    assert lua.scene.children[0].image._pixels.tobytes() == UPRIGHT.tobytes()
    assert "no sprite frame 'f'" in lua.fails('cc.Sprite:createWithSpriteFrameName("f")')


def write_twins(folder, form, second_x=10):
    """Write a sheet with two frames called "f"."""
    write_sheet(folder, 1)
    places = 1, second_x
    if form in ("hash", "array"):
        frames = [{"filename": "f", "frame": {"x": x, "y": 1, "w": 4, "h": 4}} for x in places]
        pairs = ", ".join(f'"f": {json.dumps(frame)}' for frame in frames)
        listed = json.dumps(frames) if form == "array" else f"{{{pairs}}}"
        (folder / "s.json").write_text(f'{{"frames": {listed}}}', encoding="utf-8")
        return folder / "s.json"
    first, second = ({"frame": f"{{{{{x},1}},{{4,4}}}}"} for x in places)
    second["aliases"] = ["f"] if form == "alias" else []
    content = plistlib.dumps({"frames": {"f": first, "g": second}, "metadata": {"format": 1}})
    (folder / "s.plist").write_bytes(
        content if form == "alias" else content.replace(b">g<", b">f<")
    )
    return folder / "s.plist"


@pytest.mark.parametrize("form", ["hash", "array", "plist", "alias"])
def test_two_frames_of_one_name_are_refused_unless_they_are_the_same(tmp_path, form):
    with pytest.raises(AssetError, match="two frames named 'f'"):
        load_sheet(write_twins(tmp_path / "different", form))
    assert load_sheet(write_twins(tmp_path / "same", form, 1))["f"].size == (4, 4)


def test_a_cocos2d_x_project_is_warned_of_them_and_goes_on(tmp_path, director, caplog):
    director._services[Assets] = ForgivingAssets(Folders([tmp_path]))
    write_twins(tmp_path, "plist")
    with director._as_current():
        assert list(load_sheet("s.plist")) == ["f"]
    assert "'s.plist' has two frames named 'f'" in caplog.text


def test_check_finds_them(write_game, capsys):
    folder = write_game(
        {
            "scenes/main.py": "import lunarcade\nlunarcade.load_sheet('s.json')\nclass Main(lunarcade.Scene): ...\n"
        }
    )
    write_twins(folder / "assets", "array")
    assert main(["check", str(folder)]) == 1
    assert "two frames named 'f'" in "".join(capsys.readouterr())


def test_the_frame_cache_warns_once_of_a_name_in_two_sheets(lua, tmp_path, caplog):
    for name in "a", "b":
        write_sheet(tmp_path / "game" / "assets" / name, 1)
    lua("cache = cc.SpriteFrameCache:getInstance()")
    lua('for _ = 1, 2 do cache:addSpriteFrames("a/s.plist") end')
    assert not caplog.messages
    lua('for _ = 1, 2 do cache:addSpriteFrames("b/s.plist") end')
    (message,) = caplog.messages
    assert "'a/s.plist' and 'b/s.plist' both have a frame named 'f'" in message
