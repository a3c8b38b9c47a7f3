import re

import PIL.Image
import pytest

from lunarcade import Key, Node
from lunarcade.cli import main
from lunarcade.debug import tree
from support.lua import scene_file
from support.mods import HOST, mod

LISTENING = """
speed = 5
function S:ctor()
  self.turns = 0
  local ship = cc.Sprite:create("box.png")
  ship:setPosition(50, 40)
  self:addChild(ship, 0, "ship")
  ship:addChild(cc.Node:create(), 0, "flame")
  local keys = cc.EventListenerKeyboard:create()
  keys:registerScriptHandler(function() print("down") end, cc.Handler.EVENT_KEYBOARD_PRESSED)
  keys:registerScriptHandler(function() print("up") end, cc.Handler.EVENT_KEYBOARD_RELEASED)
  self:getEventDispatcher():addEventListenerWithSceneGraphPriority(keys, self)
end
function S:update() self.turns = self.turns + 1 end
function S:speed() return speed end
"""
GAME = {"scenes/main.lua": scene_file(LISTENING)}


def enter(seat, code):
    """Run a line in the console, and return what is shown under it."""
    seat.devices.type_text(code)
    seat.press(Key.ENTER)
    yield
    return "".join(seat.shown().rpartition(f"> {code[:30]}")[2].split("\n> ")[0].split("\n")[1:])


def test_the_game_hears_f12_and_all_else_until_the_inspector_has_the_keys(sit):
    def script(seat):
        yield
        seat.press(Key.F12, Key.A)
        yield
        assert seat.printed() == ["down", "up"] * 2
        seat.devices.press_key(Key.LEFT)
        seat.press(Key.F4, Key.A, Key.SPACE)
        seat.devices.release_key(Key.LEFT)
        seat.press(Key.ESCAPE)
        yield
        assert seat.printed() == ["down", "up"]
        seat.press(Key.A)
        yield
        assert seat.printed() == ["down", "up"]

    sit(GAME, script)


def test_a_shipped_game_has_no_inspector(sit):
    def script(seat):
        yield
        seat.press(Key.F12, Key.F6)
        yield
        assert (seat.printed(), seat.shown()) == (["down", "up"] * 2, "")

    sit(GAME, script, debug=False)


def test_pause_holds_the_game_and_step_plays_one_frame(sit):
    def script(seat):
        yield
        seat.press(Key.F12, Key.F6)
        for label, frames in (None, 1), ("step", 2), ("step", 3), ("close", 6):
            if label:
                seat.click(label)
            yield from range(3)
            assert seat.director.frame_count == frames

    sit(GAME, script)


def test_a_frames_time_is_split_and_the_director_is_left_as_it_was(sit, monkeypatch):
    now = [0]
    monkeypatch.setattr(
        "lunarcade.debug.timing.time", type("Clock", (), {"perf_counter": lambda: now[0]})
    )

    def spend(seconds):
        return lambda *_: now.append(now.pop() + seconds)

    def script(seat):
        yield
        advance = seat.director._advance_actions = spend(0.002)
        seat.director.running_scene.on_update = spend(0.005)
        seat.press(Key.F12)
        yield
        assert re.search(r"7.0 ms.*\n.*scripts 5.00.*actions 2.00.*drawing 0.00", seat.shown())
        assert seat.director._advance_actions is advance

    sit(GAME, script)


def test_nodes_fold_and_the_selected_one_is_outlined_and_described(sit):
    def script(seat):
        yield
        seat.director.push_scene(seat.game.scene("main"))
        yield
        seat.press(Key.F12)
        seat.click("Example 'main'")
        assert "stack main > main" in seat.shown() and "turns 0" in seat.shown()
        assert "covered" in seat.shown() and "flame" not in seat.shown()
        seat.click("►")
        seat.click("Sprite 'ship'")
        assert "flame" in seat.shown() and "position (50, 40)  size (20, 10)" in seat.shown()
        corners = [corner for corners, _ in seat.slate().quads[1:5] for corner in corners]
        xs, ys = sorted(c.real for c in corners), sorted(c.imag for c in corners)
        assert (xs[0], xs[-1], ys[0], ys[-1]) == pytest.approx((191, 289, 293, 343))
        seat.press(Key.LEFT)
        assert "flame" not in seat.shown()
        seat.director.pop_scene()
        yield
        assert "position" not in seat.shown()

    sit(GAME, script)


def test_only_the_rows_that_are_shown_are_visited(sit, monkeypatch):
    named = []
    monkeypatch.setattr(tree, "name_of", lambda node: named.append(node) or node.name)

    def script(seat):
        yield
        scene = seat.director.running_scene
        for number in range(12_000):
            scene.add_child(Node(name=f"n{number}"))
        seat.press(Key.F12, Key.F1, Key.END, Key.UP)
        assert "n11999" in seat.shown() and len(named) < 40
        assert named[0].name == "n11998"
        scene.remove_all_children()
        assert "n11" not in seat.shown()
        seat.press(Key.DOWN, Key.PAGEUP, Key.RIGHT, Key.HOME)
        assert "running" in seat.shown()

    sit(GAME, script)


def test_what_is_retained_is_listed_with_its_holders(sit):
    body = """
        function S:ctor()
          local spare = cc.Node:create()
          spare:setName("spare") spare:retain() spare:retain()
          self.next = lunarcade.scene("level")
        end
    """

    def script(seat):
        yield
        seat.press(Key.F12, Key.F2)
        for text in (
            "Example 'main'\n  held by the Director",
            "Node 'spare'\n  held by Lua, 2 times",
            "Scene 'level'\n  held by Scene 'main', until it is pushed",
        ):
            assert text in seat.shown()

    sit({"scenes/main.lua": scene_file(body), "scenes/level.lua": scene_file()}, script)


def test_each_mod_has_its_cost_and_a_failed_one_brings_no_error_screen(sit):
    busy = """
        kept = string.rep("x", 3000000)
        mod.onLayer("hud", function(layer)
          layer:addChild(cc.Node:create())
          layer:scheduleUpdateWithPriorityLua(function() for _ = 1, 20000 do end end, 0)
        end)
    """

    def script(seat):
        yield
        seat.press(Key.F12, Key.F3)
        yield from range(3)
        time, memory, nodes = re.search(r"busy +(\S+) +(\S+) +(\S+)", seat.shown()).groups()
        assert float(time) > 0 and int(memory.replace(",", "")) > 2900 and nodes == "2"
        assert "broken failed in its loading" in seat.shown()

    files = {"scenes/main.lua": HOST, **mod("busy", busy), **mod("broken", "error('no')")}
    assert sit(files, script, watch=True).status == 0


def test_the_console_runs_in_the_scene_and_its_errors_harm_nothing(sit, vm):
    def script(seat):
        yield
        seat.press(Key.F12, Key.F4)
        for code, answer in {
            "self.turns, nil, 'a'": '0, nil, "a"',
            "speed = speed + 1": "",
            "self:speed(), rawget(_G, 'speed')": "6, nil",
            "t = {7, b = {}} t.a = t return t": "{ 7, a = <cycle>, b = {} }",
            "print('said') -- a comment": "said",
            "1) error('x'": "console:1: unexpected symbol near '1'",
            "error({message = 'no'})": "no",
            "string.char(200)": '"\\xc8"',
            "while true do end": "stopped, since it ran too long",
        }.items():
            assert (yield from enter(seat, code)) == answer
        seat.press(*[Key.UP] * 7, Key.BACKSPACE)
        assert "> self:speed(), rawget(_G, 'speed'\n" in seat.shown()
        seat.press(*[Key.DOWN] * 7)
        seat.replace("scenes/main.lua", "return speed", "return -speed")
        assert (yield from enter(seat, "speed = 2 return self:speed()")) == "-2"

    assert sit(GAME, script, lua=vm).status == 0


def test_the_console_works_after_a_game_has_wrecked_its_globals(sit, vm):
    body = """
        function S:onEnter()
          local G, next, lock = _G, next, setmetatable
          for _, library in next, { string, table, debug, G } do
            for name in next, library do library[name] = nil end
          end
          lock(G, { __index = function() return #nil end })
        end
    """

    def script(seat):
        yield
        seat.press(Key.F12, Key.F4)
        assert (yield from enter(seat, "{ 1 + 1, self:getName() }")) == '{ 2, "main" }'

    sit({"scenes/main.lua": scene_file(body)}, script, lua=vm)


def test_the_console_reaches_a_python_scene_and_the_selected_node(sit):
    source = """
        from lunarcade import Node, Scene
        class Main(Scene):
            def on_enter(self):
                self.add_child(Node(name="dot")).lives = 3
    """

    def script(seat):
        yield
        seat.press(Key.F12, Key.F1, Key.END)
        assert "lives 3" in seat.shown()
        seat.press(Key.F4)
        assert (yield from enter(seat, "node:setPositionX(9) return #self:getChildren()")) == "1"
        assert seat.director.running_scene.children[0].x == 9

    assert sit({"scenes/main.py": source}, script).player._report.retained == []


def test_the_console_of_a_mods_scene_is_inside_its_sandbox(sit):
    def script(seat):
        yield
        seat.press(Key.F12, Key.F4)
        assert (yield from enter(seat, "mod.id, speed, io, debug, load")) == '"m", 5, nil, nil, nil'
        assert "nil value" in (yield from enter(seat, "os.exit()"))
        assert (yield from enter(seat, "self:speed()")) == "5"

    sit({"scenes/main.lua": scene_file(), **mod("m", files=GAME)}, script)


def test_the_console_warns_while_recording(sit, caplog):
    def script(seat):
        yield
        seat.records = True
        seat.press(Key.F12, Key.F4)
        yield from enter(seat, "1")
        assert "may replay differently" in seat.shown() and "replay differently" in caplog.text

    sit(GAME, script)


@pytest.mark.parametrize("window", [(1, 1), (40, 900), (900, 30), (320, 480)])
def test_every_page_stays_inside_any_window(sit, window):
    def script(seat):
        yield
        seat.press(Key.F12)
        for key in Key.F1, Key.DOWN, Key.F2, Key.F3, Key.F4:
            seat.press(key)
            slate = seat.slate()
            for start, text, _ in slate.texts:
                assert start.real + len(text) * slate.cell <= window[0]
                assert start.imag + 2 * slate.cell <= window[1]

    sit(GAME, script, window=window)


def test_a_screenshot_shows_the_inspector_beside_an_untouched_game(write_game, renderer, tmp_path):
    shots = []
    for flags in [], ["--press", "2:F12"]:
        flags += "--headless", "--frames", "4", "--window", "960x540"
        assert (
            main(["run", str(write_game(GAME)), *flags, "--screenshot", f"{tmp_path}/s.png"]) == 0
        )
        shots.append(PIL.Image.open(tmp_path / "s.png").copy())
    plain, inspected = ([shot.crop((x, 0, x + 480, 540)) for x in (0, 480)] for shot in shots)
    assert plain[0] == inspected[0]
    assert len(plain[1].getcolors()) == 1 and len(inspected[1].getcolors(10_000)) > 100
