"""The real window under Xvfb, driven by real X events."""

import json
import signal

import pytest

from support.command import COMMAND, lunarcade
from support.desk import at_a_desk, needs_a_window
from support.lua import scene_file
from support.xvfb import xvfb

pytestmark = needs_a_window

SCENE = """
function S:ctor()
  self:addChild(cc.LayerColor:create(cc.c4b(%s, 255)))
  local events, director = self:getEventDispatcher(), cc.Director:getInstance()
  local keys = cc.EventListenerKeyboard:create()
  keys:registerScriptHandler(function(key)
    print(self:getName(), "down", key)
    if key == cc.KeyCode.KEY_P then director:pushScene(lunarcade.scene("cover")) end
    if key == cc.KeyCode.KEY_O then director:popScene() end
  end, cc.Handler.EVENT_KEYBOARD_PRESSED)
  keys:registerScriptHandler(function(key)
    if key == cc.KeyCode.KEY_A then print(self:getName(), "up", key) end
  end, cc.Handler.EVENT_KEYBOARD_RELEASED)
  events:addEventListenerWithSceneGraphPriority(keys, self)
  local touch = cc.EventListenerTouchOneByOne:create()
  touch:registerScriptHandler(function(t)
    print(("touch %%.0f %%.0f"):format(t:getLocation().x, t:getLocation().y))
  end, cc.Handler.EVENT_TOUCH_BEGAN)
  events:addEventListenerWithSceneGraphPriority(touch, self)
  events:addEventListenerWithSceneGraphPriority(cc.EventListenerCustom:create(
    "director_projection_changed",
    function() print("width", director:getOpenGLView():getFrameSize().width) end), self)
end
function S:onEnter() print(self:getName(), "enter") end
function S:onCleanup() print(self:getName(), "cleanup") end
"""


def test_a_game_is_played_with_real_keys_and_clicks(write_game, tmp_path):
    folder = write_game(
        {
            "scenes/main.lua": scene_file(SCENE % "255, 0, 0"),
            "scenes/cover.lua": scene_file(SCENE % "0, 0, 255"),
        }
    )
    command = [*COMMAND, "run", folder, "--report", tmp_path / "report.json"]
    with at_a_desk(command) as desk:
        desk.expect("main enter")
        window = desk.xdotool("search --name ^game$")
        desk.xdotool(f"windowmove {window} 0 0 mousemove 50 50 windowfocus --sync {window}")
        assert desk.sees((10, 10), (255, 0, 0))

        desk.xdotool("keydown a key p")
        desk.expect("main down 124", "main down 139", "cover enter")
        assert desk.sees((10, 10), (0, 0, 255))
        desk.xdotool("keyup a key o")
        desk.expect("cover down 138", "cover cleanup", "main enter", "main up 124")

        desk.xdotool("keydown 11 keydown Shift_L keyup 11 keyup Shift_L key 11")
        desk.expect("main down 78", "main down 12", "main down 78")

        desk.xdotool(f"windowsize {window} 400 400")
        desk.expect("width 400")
        assert desk.sees((390, 200), (255, 0, 0))
        assert desk.sees((10, 10), (0, 0, 0))
        desk.xdotool("mousemove 100 260 click 1")
        desk.expect("touch 50 20")

        desk.xdotool("key F11")
        desk.expect("width 640")
        assert desk.sees((630, 240), (255, 0, 0))
        desk.xdotool("key F11")
        desk.expect("width 400")

        desk.process.send_signal(signal.SIGINT)
        desk.expect("main cleanup")
    report = json.loads((tmp_path / "report.json").read_text())
    assert (report["scenes_entered"], report["retained"]) == ({"main": 2, "cover": 1}, 0)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"DISPLAY": ""}, "there is no display"),
        ({"DISPLAY": ":not-one"}, "cannot open the display"),
        ({"MESA_GL_VERSION_OVERRIDE": "2.1"}, "OpenGL 3.3 is not available"),
    ],
)
def test_a_window_that_cannot_open_gives_one_line(write_game, changes, message):
    folder = write_game({"scenes/main.lua": scene_file()})
    with xvfb() as display:
        result = lunarcade("run", folder, "--frames", 1, **{**display, **changes})
    assert result.returncode == 2
    assert len(result.stderr.splitlines()) == 1
    assert message in result.stderr
