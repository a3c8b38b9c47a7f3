import json

from lunarcade import TileMap
from lunarcade.actions import Animate, Animation
from lunarcade.ui import looks
from support.lua import scene_file
from support.mods import mod
from support.project import png

SPRITES = """
from lunarcade import Scene, Sprite, load_sheet

class Main(Scene):
    def __init__(self):
        super().__init__()
        self.plain = self.add_child(Sprite("a.png", position=(20, 50)))
        self.stretched = self.add_child(Sprite("a.png", position=(60, 50)))
        self.stretched.content_size = 30, 30
        self.frame = self.add_child(Sprite(load_sheet("s.json")["f"], position=(120, 50)))
"""
RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def sheet(x, side):
    return json.dumps({"frames": {"f": {"frame": {"x": x, "y": 0, "w": side, "h": side}}}})


def sprites(editing, *more):
    files = {"scenes/main.py": SPRITES, "assets/s.json": sheet(0, 8)}
    files |= dict.fromkeys(["assets/a.png", "assets/s.png"], png(10, 10, "red"))
    return editing(files | dict(*more))


def test_sprites_on_screen_show_a_saved_image(editing, renderer):
    play = sprites(editing)

    def colours():
        picture = renderer.capture(play.director).convert("RGBA")
        return [picture.getpixel((x, 50)) for x in (20, 28, 60, 120)]

    black = colours()[1]
    play.save("assets/a.png", png(10, 10, "blue"))
    assert colours() == [BLUE, black, BLUE, RED]
    play.save("assets/a.png", png(20, 20, "red"))
    play.save("assets/s.png", png(10, 10, "blue"))
    assert colours() == [RED, RED, RED, BLUE]
    assert play.scene.stretched.content_size == (30, 30)


def test_a_running_animation_takes_the_size_of_a_saved_frame(editing):
    play = sprites(editing)
    sprite = play.scene.plain
    sprite.run_action(Animate(Animation([play.scene.frame.image, sprite.image], 1)))
    play.director.tick(0)
    play.save("assets/a.png", png(20, 20, "blue"))
    play.director.tick(1)
    assert sprite.content_size == (20, 20)


def test_frames_follow_a_repacked_sheet(editing):
    play = sprites(editing)
    play.write("assets/s.png", png(40, 20, "blue"))
    play.write("assets/s.json", sheet(20, 16))
    assert play.reloader.reload(["assets/s.png", "assets/s.json"])
    frame = play.scene.frame
    assert (frame.content_size, frame.image._cut.x) == ((16, 16), 20)
    assert frame.image._pixels.getpixel((15, 15)) == BLUE


def test_a_half_written_image_keeps_the_old_one(editing):
    play = sprites(editing)
    assert not play.reloader.reload([play.write("assets/a.png", png(64, 64, "blue")[:-60])])
    assert play.scene.plain.image._pixels.getpixel((0, 0)) == RED
    play.save("assets/a.png", png(64, 64, "blue"))
    assert (play.scene.plain.content_size, play.reloader.error) == ((64, 64), None)


def test_a_mods_image_comes_changes_and_goes(editing, capsys):
    play = sprites(editing, mod("skin", "print('loaded')"))
    for side in 12, 14:
        play.save("mods/skin/assets/a.png", png(side, side))
        assert play.scene.plain.content_size == (side, side)
    play.save("assets/a.png", png(8, 8))
    assert play.scene.plain.content_size == (14, 14)
    (play.game._folder / "mods/skin/assets/a.png").unlink()
    play.reloader.reload(["mods/skin/assets/a.png"])
    assert (play.scene.plain.content_size, play.tick()) == ((8, 8), "")


def test_files_that_are_not_the_games_reload_nothing(editing, tmp_path, caplog):
    saves = tmp_path / "game" / "my saves"
    play = editing({"scenes/main.lua": scene_file(), **mod("m")}, save_dir=saves)
    for name in (
        "scenes/.main.lua.swp", "scenes/main.lua~", "scenes/.#main.lua", "scenes/4913", "shot.png",
        "report.json", "my saves/saves/main.json", "my saves/files/state.lua", "mods/m/notes.txt",
        ".git/x.lua", "tests/test_game.py", "mods/readme.txt", "game.toml",
    ):  # fmt: skip
        play.save(name, "(")
    assert play.reloader.reloads == 0
    assert caplog.messages == ["lunarcade: game.toml has changed; start the game again to use it"]


def test_copies_of_an_image_follow_it(editing):
    polygon = {"frame": {"x": 0, "y": 0, "w": 10, "h": 10}, "triangles": [[0, 1, 2]]}
    polygon["verticesUV"] = [[0, 0], [9, 0], [0, 9]]
    picture = '<image source="a.png" trans="0000ff" width="10" height="10"/>'
    tiled = f"""<map version="1.10" orientation="orthogonal" renderorder="right-down" width="1" height="1"
        tilewidth="10" tileheight="10" nextlayerid="3" nextobjectid="1">
        <tileset firstgid="1" name="t" tilewidth="10" tileheight="10" tilecount="1" columns="1">{picture}</tileset>
        <layer id="1" name="L" width="1" height="1"><data encoding="csv">1</data></layer>
        <imagelayer id="2" name="sky">{picture}</imagelayer></map>"""
    files = {"assets/s.json": json.dumps({"frames": {"f": polygon}}), "assets/m.tmx": tiled}
    play = sprites(editing, files)
    with play.director._as_current():
        tiles = play.scene.add_child(TileMap("m.tmx", color_key=True))
    grey = looks._grey(play.scene.plain.image)
    keyed = tiles._map_kinds[1].image, tiles.child_by_name("sky").children[0]._backdrop_image
    play.save("assets/a.png", png(10, 10, "white"))
    assert {each._pixels.getpixel((0, 0)) for each in (grey, *keyed)} == {(255, 255, 255, 255)}
    play.save("assets/a.png", png(10, 10, "blue"))
    assert {each._pixels.getpixel((0, 0)) for each in keyed} == {(0, 0, 0, 0)}
    play.save("assets/s.png", png(10, 10, "blue"))
    pixels = play.scene.frame.image._pixels
    assert (pixels.getpixel((1, 1)), pixels.getpixel((9, 9))) == (BLUE, (0, 0, 0, 0))
