"""What a project goes on after: errors, and assets that are missing."""

import json

import pytest

from lunarcade import ScriptError
from lunarcade.cli import main
from support.project import FIRST_SCENE, png


def run(project, code):
    report = project.folder / "report.json"
    folder = project.write({"src/main.lua": FIRST_SCENE + code})
    status = main(["run", str(folder), "--headless", "--frames", "9", "--report", str(report)])
    return status, json.loads(report.read_bytes())


def test_an_error_in_every_frame_is_reported_once_and_the_status_is_1(project):
    status, report = run(project, "scene:scheduleUpdateWithPriorityLua(function() x.y = 1 end, 0)")
    assert (status, report["frames"], len(report["errors"]), report["retained"]) == (1, 9, 1, 0)


def test_exit_passes_through_protected_calls_and_is_no_error(project, capsys):
    code = "xpcall(function() pcall(os.exit, 3) print('on') end, __G__TRACKBACK__) print('on')"
    status, report = run(project, code)
    assert (status, report["errors"], capsys.readouterr().out) == (3, [], "")


def test_the_games_handler_sees_the_stack_and_the_caller_goes_on(project):
    project(
        """
        function __G__TRACKBACK__(text) print(debug.traceback():find("main.lua:4") ~= nil) end
        function add()
          local node = cc.Node:create()
          node:registerScriptHandler(function(event) if event == "enter" then error("no") end end)
          scene:addChild(node)
          print("added")
        end
        scene:runAction(cc.CallFunc:create(add))
        """
    )
    assert project.tick() == "true added"
    assert project.headlines == ["src/main.lua:4: no"]


def test_a_caught_error_counts_only_if_the_game_shows_it(project):
    code = """
    local function fail(text) return function() error(text) end end
    pcall(require, "optional")
    pcall(fail("kept quiet"))
    xpcall(fail("template"), __G__TRACKBACK__)
    print("oh", select(2, pcall(fail("printed"))))
    xpcall(fail("handled"), function(text) print(debug.traceback(text)) end)
    print(coroutine.resume(coroutine.create(fail("resumed"))))
    """
    project(code, errors=4)
    names = "template", "printed", "handled", "resumed"
    assert project.headlines == [f"src/main.lua:1: {name}" for name in names]


def test_a_missing_asset_gives_nil_or_a_stand_in_and_one_warning(project, caplog):
    code = """
    local sound = cc.SimpleAudioEngine:getInstance()
    for _ = 1, 2 do
      sound:preloadEffect("gone.wav")
      assert(sound:playEffect("gone.wav"))
      assert(cc.Sprite:create("gone.png") == nil)
      assert(director:getTextureCache():addImage("gone.png") == nil)
      assert(cc.Sprite:createWithSpriteFrameName("frame") == nil)
      assert(cc.MenuItemImage:create("box.png", "gone.png"):getContentSize().width == 20)
      assert(cc.Label:createWithTTF("Hi", "gone.ttf", 20):getContentSize().width > 0)
      assert(ccui.Button:create("gone.png"))
    end
    director:getTextureCache():addImageAsync("gone.png", print)
    """
    assert project(code, {"res/box.png": png(20, 10)}) == "nil"
    assert [text.split("'")[1] for text in caplog.messages] == [
        "gone.wav", "gone.png", "frame", "gone.ttf",
    ]  # fmt: skip


def test_our_own_games_keep_their_errors(lua):
    for call in "cc.Sprite:create", "cc.FileUtils:getInstance():getStringFromFile":
        with pytest.raises(ScriptError, match="there is no"):
            lua(f"{call}('gone.png')")
