import json
import signal
import subprocess
import sys

import PIL.Image
import pytest

from lunarcade.cli import main
from support.command import COMMAND, environment, lunarcade
from support.lua import scene_file


@pytest.fixture
def run(write_game, vm, tmp_path, capsys):
    """Run a game headless in this process. Return the status, both outputs and the report."""

    def play(files, *flags):
        report = tmp_path / "out" / "report.json"
        arguments = ["--headless", "--lua", vm, "--report", str(report), "--frames", "30", *flags]
        status = main(["run", str(write_game(files)), *arguments])
        out, err = capsys.readouterr()
        return (
            status,
            " ".join(out.split()),
            err,
            report.exists() and json.loads(report.read_text()),
        )

    return play


def test_scripted_input_arrives_at_its_frame(run):
    source = """
        function S:ctor()
          local function on(listener, kinds, describe)
            for _, kind in ipairs(kinds) do
              listener:registerScriptHandler(function(what)
                print(cc.Director:getInstance():getTotalFrames() + 1 .. ":" .. kind, describe(what))
                return true
              end, cc.Handler["EVENT_" .. kind])
            end
            self:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, self)
          end
          on(cc.EventListenerKeyboard:create(), { "KEYBOARD_PRESSED", "KEYBOARD_RELEASED" }, tostring)
          on(cc.EventListenerTouchOneByOne:create(), { "TOUCH_BEGAN", "TOUCH_ENDED" },
            function(touch) return touch:getLocation().x .. "," .. touch:getLocation().y end)
        end
    """
    flags = "--press 0:a --press 3:A --click 10:5,6.5 --drag 20:1,1:9,9 --press 99:SPACE"
    status, out, _, report = run({"scenes/main.lua": scene_file(source)}, *flags.split())
    assert out.replace("KEYBOARD_", "").replace("TOUCH_", "") == (
        "2:PRESSED 124 3:RELEASED 124 3:PRESSED 124 6:RELEASED 124 "
        "10:BEGAN 5,6.5 13:ENDED 5,6.5 20:BEGAN 1,1 26:ENDED 9,9"
    )
    assert (status, report["frames"], report["errors"], report["retained"]) == (0, 30, [], 0)
    assert 0 < report["frame_ms"]["median"] <= report["frame_ms"]["max"]


def test_one_traceback_runs_through_both_languages_without_the_engine(run):
    status, out, err, report = run(
        {
            "scenes/main.lua": scene_file("""
                local function go() lunarcade.scene("middle") end
                function S:update() coroutine.wrap(go)() end
                function S:onCleanup() print("cleaned") end
            """),
            "scenes/middle.py": """
                import lunarcade
                class Middle(lunarcade.Scene):
                    def __init__(self):
                        lunarcade.scene("last")
            """,
            "scenes/last.lua": scene_file("function S:ctor() self.missing.field = 1 end"),
        }
    )
    places = [line.split(", in ")[0] for line in err.splitlines() if line.startswith("  File")]
    assert places == [
        '  File "scenes/main.lua", line 3',
        '  File "scenes/main.lua", line 2',
        '  File "scenes/middle.py", line 5',
        '  File "scenes/last.lua", line 2',
    ]
    assert err.splitlines()[-1].startswith("scenes/last.lua:2: attempt to index field 'missing'")
    assert (status, out, report["errors"], report["retained"]) == (1, "cleaned", [err.strip()], 0)


@pytest.mark.parametrize(
    ("source", "last_line"),
    [
        ("import lunarcade\n1 / 0", "scenes/p.py:2: ZeroDivisionError: division by zero"),
        ("\ndef", "scenes/p.py:2: SyntaxError: invalid syntax"),
        ("import lunarcade\nlunarcade.Sprite('bx.png')", "scenes/p.py:2: there is no image 'bx.png'; did you mean 'box.png'?"),
    ],
)  # fmt: skip
def test_an_error_in_python_called_from_lua_ends_with_its_own_place(run, source, last_line):
    main_scene = scene_file("function S:onEnter() lunarcade.scene('p') end")
    status, _, err, _ = run({"scenes/main.lua": main_scene, "scenes/p.py": source})
    assert (status, err.splitlines()[-1]) == (1, last_line)
    assert '"scenes/main.lua", line 2' in err


def test_the_report_counts_what_a_game_forgot_to_release(run):
    source = "function S:ctor() cc.Node:create():retain() end"
    *_, report = run({"scenes/main.lua": scene_file(source)})
    assert (report["retained"], report["retained_by"]) == (1, ["<Node> held by <Lua>"])


def test_a_seed_fixes_both_generators(run):
    files = {
        "scenes/main.lua": scene_file(
            "function S:ctor() print(math.random()) lunarcade.scene('p') end"
        ),
        "scenes/p.py": "import lunarcade, random\nprint(random.random())\nclass P(lunarcade.Scene): ...",
    }
    first, again, other = (run(files, "--seed", seed)[1].split() for seed in "112")
    assert first == again
    assert not set(first) & set(other)


def test_os_exit_cleans_up_and_sets_the_status(run):
    source = "function S:update() pcall(os.exit, 3) end function S:onCleanup() print('cleaned') end"
    assert run({"scenes/main.lua": scene_file(source)})[:3] == (3, "cleaned", "")


def test_a_missing_entry_scene_is_a_broken_project(run):
    status, _, err, _ = run({"scenes/mian.lua": scene_file()})
    assert status == 2
    assert err.endswith("game.toml: 'entry': there is no scene 'main'; did you mean 'mian'?\n")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--press 5:SPAEC", "did you mean 'SPACE'"),
        ("--click 5:1", "expected FRAME:X,Y, got '5:1'"),
        ("--drag 5:1,2", "expected FRAME:X,Y:X,Y"),
        ("--frames -1", "0 or more"),
        ("--screenshot .", "is a folder"),
    ],
)
def test_a_wrong_flag_is_explained(flags, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["run", "game", *flags.split()])
    assert message in capsys.readouterr().err


def test_the_screenshot_is_the_last_frame_also_when_the_game_ends_itself(run, renderer, tmp_path):
    source = """
        function S:ctor() self:addChild(cc.LayerColor:create(cc.c4b(255, 0, 0, 128))) end
        function S:update() cc.Director:getInstance():popScene() end
    """
    *_, report = run(
        {"scenes/main.lua": scene_file(source)}, "--screenshot", str(tmp_path / "s.png")
    )
    with PIL.Image.open(tmp_path / "s.png") as image:
        assert (image.size, image.getcolors()) == ((200, 100), [(20_000, (128, 0, 0))])
    assert report["frames"] == 2


def test_a_headless_run_never_imports_arcade(write_game):
    folder = write_game({"scenes/main.lua": scene_file("cc.Label:create('é', 'Arial', 9)")})
    result = lunarcade("run", folder, "--headless", "--frames", 2, PYTHONPROFILEIMPORTTIME="1")
    assert result.returncode == 0
    assert "pyglet" not in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_demo_plays_itself_and_says_so(renderer, tmp_path):
    result = lunarcade("demo", cwd=tmp_path)
    assert result.returncode == 0
    assert "no display" in result.stderr
    with PIL.Image.open(tmp_path / "lunarcade-demo.png") as image:
        assert image.size == (960, 540)
        assert image.getcolors(1000) is None
    assert not list(tmp_path.rglob("save-*"))


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize(
    ("loop", "status", "out", "err"),
    [
        ("", 0, "cleaned", ""),
        ("while true do end", 1, "", "stopped a game that was stuck in a loop"),
    ],
)
def test_ctrl_c_quits_even_from_an_endless_loop(write_game, loop, status, out, err):
    source = (
        f"function S:onEnter() print('up') {loop} end function S:onCleanup() print('cleaned') end"
    )
    command = [*COMMAND, "run", write_game({"scenes/main.lua": scene_file(source)}), "--headless"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment(), **pipes) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            printed, logged = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, printed.strip()) == (status, out)
    assert logged.removeprefix("lunarcade: ").strip() == err
