import pytest

from lunarcade import Game, ProjectError
from support.project import config

SIZES = """
local view = director:getOpenGLView()
local frame, design = view:getFrameSize(), director:getWinSize()
print(frame.width, frame.height, design.width, design.height)
"""


@pytest.mark.parametrize(
    ("values", "code", "expected"),
    [
        (None, "", "960 640 960 640"),
        ({"width": 960, "height": 540, "isLandscape": False}, "", "540 960 540 960"),
        (None, "CC_DESIGN_RESOLUTION = {width = 320, height = 200}", "320 200 320 200"),
        (None, "director:getOpenGLView():setDesignResolutionSize(320, 480, 2)", "640 960 320 480"),
        ({"width": 800}, "CC_DESIGN_RESOLUTION = {width = 320, height = 200}", "800 640 800 640"),
    ],
)
def test_the_window_comes_from_the_config_or_else_the_design(project, values, code, expected):
    files = {"config.json": b"\xef\xbb\xbf" + config(**values).encode()} if values else {}
    assert project(code + SIZES, files) == expected


def test_the_entry_is_the_flags_then_the_configs_then_main(project, caplog):
    files = {f"src/{name}.lua": f"print('{name}')" for name in ("main", "first", "other")}
    assert project.start({**files, "config.json": config(entry="src/first.lua")}) == "first"
    assert project.start({}, entry="src/other.lua") == "other"
    assert project.start({"config.json": config(entry="gone/main.lua")}) == "main"
    assert "config.json names 'gone/main.lua'" in caplog.text


@pytest.mark.parametrize(
    ("files", "entry", "message"),
    [
        ({"src/main.lua": "", "config.json": "{\n,"}, None, r"config.json:2: this is not JSON"),
        ({"src/main.lua": "", "config.json": config(width="wide")}, None, "'width' must be a"),
        ({"src/main.lua": ""}, "src/mian.lua", "did you mean 'src/main.lua'"),
        ({"src/start.lua": ""}, None, "--entry"),
        ({"src/main.luac": ""}, None, "compiled Lua"),
        ({"game.toml": "", "src/main.lua": ""}, "src/main.lua", "only for a cocos2d-x project"),
    ],
)
def test_a_broken_project_says_what_is_wrong(project, files, entry, message):
    with pytest.raises(ProjectError, match=message):
        Game(project.write(files), entry=entry)


def test_a_timer_may_bring_the_first_scene_and_without_one_the_game_ends(project):
    main = """
    local director, timer = cc.Director:getInstance()
    timer = director:getScheduler():scheduleScriptFunc(function()
      director:getScheduler():unscheduleScriptEntry(timer)
      director:runWithScene(cc.Scene:create())
    end, 1, false)
    """
    project.start({"src/main.lua": main})
    project.tick(0.5, times=4)
    assert project.game.director.running_scene is not None
    project.start({"src/main.lua": ""})
    assert project.game.director.ended


def test_a_second_first_scene_is_pushed(project):
    project("director:runWithScene(cc.Scene:create())")
    assert len(project.game.director.scene_stack) == 2


def test_a_restart_runs_the_games_modules_again(project):
    assert project("require 'app'", {"src/app.lua": "print('app')"}) == "app"
    project.game.director.restart()
    assert project.tick() == "app"


def test_the_application_describes_a_desktop(project):
    code = """
    local app = cc.Application:getInstance()
    print(app:getTargetPlatform() <= cc.PLATFORM_OS_MAC, #app:getCurrentLanguageCode())
    print(app:openURL("https://example.com"), cc.LANGUAGE_JAPANESE)
    """
    assert project(code) == "true 2 false 9"


def test_the_source_runs_when_the_config_names_compiled_lua(project):
    files = {"built.lua": b"\x1bLJ\x01", "config.json": config(entry="built.lua")}
    assert project("print('source')", files) == "source"


def test_the_window_can_be_given_on_the_command_line(project, capsys):
    assert project.run("print(director:getWinSize().height)", "--window", "320X567") == "567"
    with pytest.raises(SystemExit):
        project.run("", "--window", "320")
    assert "such as 640x960" in capsys.readouterr().err


def test_a_project_with_no_framework_has_the_older_names_from_the_start(project):
    code = "print(CCSprite == cc.Sprite, display)"
    assert project(code) == "true nil"
    assert project(code, {"src/cocos/init.lua": ""}) == "false nil"
