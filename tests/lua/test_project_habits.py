"""What cocos2d-x projects do that our own games may not."""

import numpy as np
import PIL.Image
import pytest

from lunarcade import Game, ScriptError
from lunarcade.cli import main

SCENE = "scene = cc.Scene:create() cc.Director:getInstance():runWithScene(scene)\n"


@pytest.fixture
def project(tmp_path):
    def write(main):
        (tmp_path / "src").mkdir(exist_ok=True)
        (tmp_path / "src" / "main.lua").write_text(SCENE + main)
        PIL.Image.new("RGB", (4, 4), "red").save(tmp_path / "red.png")
        return tmp_path

    return write


def play(folder, capsys, *flags):
    assert main(["run", str(folder), "--headless", "--frames", "61", *flags]) == 0
    return capsys.readouterr().out.split()


def test_the_source_runs_when_the_config_names_compiled_lua(project, capsys):
    folder = project("print('source')")
    (folder / "built.lua").write_bytes(b"\x1bLJ\x01")
    (folder / "config.json").write_text('{"init_cfg": {"entry": "built.lua"}}')
    assert play(folder, capsys) == ["source"]


def test_an_absent_field_is_0_and_the_edge_of_a_texture_goes_on(project, vm):
    folder = project("""
        local sprite = cc.Sprite:create("red.png")
        sprite:setTextureRect(cc.size(30, 20))
        sprite:runAction(cc.Place:create({ y = 5 }))
        scene:addChild(sprite)
    """)
    with Game(folder, lua=vm) as game:
        game.start()
        game.director.tick(0)
        game.director.tick(0)
        (sprite,) = game.director.running_scene.children
        assert (game.errors, sprite.position, sprite.content_size) == ((), (0, 5), (30, 20))
        assert (np.asarray(sprite.image._pixels) == (255, 0, 0, 255)).all()


def test_an_absent_field_is_still_an_error_in_our_own_games(lua):
    with pytest.raises(ScriptError, match="got a table with y"):
        lua("scene:setPosition({ y = 5 })")


def test_the_os_clocks_count_frames_and_repeat_with_a_seed(project, capsys):
    folder = project("""
        local time, clock = os.time(), os.clock()
        math.randomseed(time)
        print(math.random(1e9), os.date("%d%H%M%S"))
        performWithDelay(scene, function() print(("%.1f"):format(os.clock() - clock)) end, 0.5)
    """)
    first, again, other = (play(folder, capsys, "--seed", seed) for seed in "112")
    assert first == again and first[0] != other[0] and first[2] == "0.5"


def test_the_collector_cannot_be_made_to_run_without_rest(project, capsys):
    folder = project('collectgarbage("setpause", 100) print(collectgarbage("setpause", 300))')
    assert play(folder, capsys) == ["200"]


def test_the_window_can_be_given_on_the_command_line(project, capsys):
    folder = project("print(cc.Director:getInstance():getWinSize().height)")
    assert play(folder, capsys, "--window", "320X567") == ["567"]
    with pytest.raises(SystemExit):
        play(folder, capsys, "--window", "320")
    assert "such as 640x960" in capsys.readouterr().err


def test_a_project_with_no_framework_has_the_older_names_from_the_start(project, capsys):
    folder = project("print(CCSprite == cc.Sprite, display)")
    assert play(folder, capsys) == ["true", "nil"]
    (folder / "src" / "cocos").mkdir()
    (folder / "src" / "cocos" / "init.lua").write_text("")
    assert play(folder, capsys) == ["false", "nil"]
