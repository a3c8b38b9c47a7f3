import pytest

from lunarcade import Game, LunarcadeError, Scene
from lunarcade.reload.reloader import Reloader
from support.lua import scene_file

LEVEL = """
from lunarcade import Scene

class Level(Scene):
    def __init__(self, args):
        super().__init__()
        print("made", args.pop("number"))
"""


def test_the_top_scene_is_made_again_from_its_name_and_args(editing):
    main = scene_file("function S:onResult(result) print(result) end")
    play = editing({"scenes/main.lua": main, "scenes/world/one.py": LEVEL})
    play.director.push_scene(play.game.scene("world/one", {"number": 3}))
    play.tick()
    bottom, old = play.director.scene_stack
    play.edit("scenes/world/one.py", '"made"', "1 / 0")
    assert not play.reloader.rebuild_scene()
    assert isinstance(play.reloader.error, ZeroDivisionError)
    assert play.director.scene_stack == (bottom, old)
    play.edit("scenes/world/one.py", "1 / 0", '"again"')
    assert play.reloader.rebuild_scene()
    assert play.tick() == "again 3"
    assert play.director.scene_stack[0] is bottom and play.scene is not old
    play.scene.close("done")
    assert play.tick(2) == "done"


def test_a_scene_without_a_name_is_made_from_its_class(editing):
    class Menu(Scene):
        pass

    play = editing({"scenes/main.lua": scene_file()})
    play.director.push_scene(old := Menu())
    assert play.reloader.rebuild_scene()
    assert type(new := play.director.scene_stack[1]) is Menu and new is not old
    play.director.push_scene(Scene())
    assert not play.reloader.rebuild_scene()
    assert "lunarcade.scene(name, args)" in str(play.reloader.error)


def test_a_game_that_failed_to_start_starts_once_mended(write_game, vm):
    folder = write_game({"scenes/main.lua": scene_file("require('m')"), "m.lua": "error('no')"})
    with Game(folder, lua=vm) as game:
        with pytest.raises(LunarcadeError, match="no"):
            game.start()
        reloader = Reloader(game)
        (folder / "m.lua").write_text("return 1")
        assert reloader.reload(["m.lua"]) and reloader.reloads == 1
        reloader.start_again()
        assert [scene.name for scene in game.director.scene_stack] == ["main"]
