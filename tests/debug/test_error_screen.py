import pytest

from lunarcade import Key
from support.lua import scene_file

FAILING = """
function S:update()
  self.turns = (self.turns or 0) + 1
  self:fly()
end
function S:fly()
  local speed = self.ship.speed
  print("flying", self.turns)
end
"""
GAME = {"scenes/main.lua": scene_file(FAILING)}


def test_an_error_holds_the_game_and_is_shown_with_its_source_and_traceback(sit, vm, caplog):
    def script(seat):
        yield from range(5)
        assert seat.director.frame_count == 2
        for text in (
            "scenes/main.lua:7: attempt to index field 'ship' (a nil value)",
            "  6 │ function S:fly()\n>  7 │   local speed = self.ship.speed\n   8 │",
            'File "scenes/main.lua", line 4\n    self:fly()',
        ):
            assert text in seat.shown()
        seat.press(Key.ESCAPE)
        yield from range(2)

    assert sit(GAME, script, watch=True, lua=vm, ends=True).status == 1
    assert caplog.text.count("attempt to index") == 1


def test_an_unattended_run_ends_at_once(sit):
    seat = sit(GAME, lambda seat: iter(range(9)), ends=True)
    assert (seat.status, seat.player._report.frames, seat.player._switchboard.screens) == (
        1,
        2,
        None,
    )


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("local e, G = error, _G for k in pairs(G) do G[k] = nil end e('bare')", "2: bare"),
        ("_G.debug, _G.string = nil, 5 error('odd')", "2: odd"),
        ("setmetatable(_G, { __index = error, __newindex = error }) error('strict')", "2: strict"),
        ("error(string.rep('long', 1e6))", "2: longlong"),
        ("error('caf\\233\\0\\27 日本')", "2: caf\\xe9\\x00\\x1b 日本"),
        ("error(setmetatable({}, { __tostring = error }))", "cannot be shown"),
        ("local function f() return 1 + f() end f()", "stack overflow"),
        ("cc.Director:getInstance():stopAnimation() error('still')", "2: still"),
    ],
)
def test_nothing_that_a_script_does_keeps_its_error_from_the_screen(sit, vm, code, message):
    def script(seat):
        yield from range(2)
        assert message in seat.shown() and "Esc quit" in seat.shown()
        seat.press(Key.END)
        assert 'File "scenes/main.lua", line 2' in seat.shown()

    files = {"scenes/main.lua": scene_file(f"function S:update() {code} end")}
    sit(files, script, watch=True, lua=vm, window=(320, 480))


def test_a_python_error_that_cannot_describe_itself_is_shown_from_a_windows_file(sit):
    source = (
        b"\xef\xbb\xbfimport lunarcade\r\nclass Odd(Exception):\r\n  __str__ = None\r\n"
        b"class Main(lunarcade.Scene):\r\n  def on_enter(self):\r\n    raise Odd\r\n"
    )

    def script(seat):
        yield
        assert "main.py:6: Odd: an error that cannot be shown" in seat.shown()
        assert "> 6 │     raise Odd\n" in seat.shown()

    sit({"scenes/main.py": source}, script, watch=True)


def test_going_on_anyway_leaves_a_banner_and_the_status(sit):
    def script(seat):
        yield from range(2)
        seat.click("go on anyway")
        yield from range(3)
        assert seat.director.frame_count == 5
        assert seat.shown() == "scenes/main.lua:7: attempt to index field 'ship' (a nil value)"

    assert sit(GAME, script, watch=True).status == 1


def test_a_key_that_is_let_go_on_the_error_screen_does_not_stick(sit):
    def script(seat):
        seat.devices.press_key(Key.LEFT)
        yield from range(2)
        assert seat.director.input.is_key_down(Key.LEFT)
        seat.devices.release_key(Key.LEFT)
        seat.devices.press_key(Key.F8)
        yield
        assert not seat.director.input._keys

    sit(GAME, script, watch=True)


def test_a_shipped_game_says_what_went_wrong_and_offers_only_to_quit(sit):
    def script(seat):
        yield from range(2)
        seat.press(Key.F5, Key.F8, Key.F12)
        yield
        assert seat.shown().splitlines()[1:] == [
            "scenes/main.lua:7: attempt to index field 'ship' (a nil value)",
            " Esc quit",
        ]

    assert sit(GAME, script, watch=True, debug=False).status == 1


def test_a_cocos2d_x_project_goes_on_under_a_banner(sit):
    main = """
        local scene = cc.Scene:create()
        scene:scheduleUpdateWithPriorityLua(function() error("again") end, 0)
        cc.Director:getInstance():runWithScene(scene)
    """

    def script(seat):
        yield from range(4)
        assert (seat.director.frame_count, seat.shown()) == (4, "src/main.lua:3: again")

    assert sit({"src/main.lua": main}, script, watch=True).status == 1


def test_a_call_that_repeats_is_listed_once(sit):
    def script(seat):
        yield from range(3)
        assert seat.shown().count("in on_update") == 1 and " times)" in seat.shown()

    scene = "import lunarcade\nclass S(lunarcade.Scene):\n def on_update(s, dt): s.on_update(dt)"
    assert sit({"scenes/main.py": scene}, script, watch=True).status == 1
