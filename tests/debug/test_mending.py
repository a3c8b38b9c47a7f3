"""After an error, a saved file gets the game going again."""

import pytest

from lunarcade import Key
from support.lua import scene_file

LUA = """
function S:ctor()
  self.count = 0
  %s
end
function S:work()
  self.count = self.count + 1
  if self.count >= 3 then self:slip() end
  print(self.count)
end
function S:mended() end
"""
PYTHON = """
import lunarcade
class Main(lunarcade.Scene):
    count = 0
    def on_enter(self):
        %s
    async def loop(self, step, *, pause):
        while True:
            await lunarcade.wait(pause)
            self.work(step)
    def work(self, step):
        self.count += step
        if self.count >= 3:
            self.slip()
        print(self.count)
    def mended(self): pass
"""


def fail(seat):
    for _ in range(20):
        yield
        if "stopped on an error" in seat.shown():
            return seat.printed()
    raise AssertionError("no error screen")


def mend(seat, file="scenes/main.lua"):
    seat.replace(file, "slip", "mended")
    yield from range(12)
    assert seat.shown() == ""
    return seat.printed()


def goes_on_counting(sit, file, source, **options):
    def script(seat):
        assert (yield from fail(seat)) == ["1", "2"]
        assert (yield from mend(seat, file))[:3] == ["4", "5", "6"]

    seat = sit({file: source}, script, watch=True, **options)
    report = seat.player._report
    assert (seat.status, len(report.errors), report.retained) == (0, 1, [])


@pytest.mark.parametrize(
    "start",
    [
        "function self:update() self:work() end",
        "schedule(self, function() self:work() end, 0.02)",
        "self:getScheduler():scheduleScriptFunc(function() self:work() end, 0, false)",
        "self:getEventDispatcher():addEventListenerWithSceneGraphPriority(cc.EventListenerCustom"
        ":create('director_after_update', function() self:work() end), self)",
        "lunarcade.startTask(self, function() while true do lunarcade.wait() self:work() end end)",
    ],
)
def test_lua_that_raised_goes_on_with_its_state(sit, vm, start):
    goes_on_counting(sit, "scenes/main.lua", scene_file(LUA % start), lua=vm)


@pytest.mark.parametrize(
    "start", ["self.schedule(lambda dt: self.work(1))", "self.start_task(self.loop(1, pause=0))"]
)
def test_python_that_raised_goes_on_with_its_state(sit, start):
    goes_on_counting(sit, "scenes/main.py", PYTHON % start)


def test_every_task_that_failed_in_the_frame_begins_again(sit):
    start = """for _, name in ipairs({ "a", "b" }) do
        lunarcade.startTask(self, function() lunarcade.wait() self:say(name) end)
    end end function S:say(name) self:slip() print(name)"""

    def script(seat):
        yield from fail(seat)
        assert (yield from mend(seat)) == ["a", "b"]

    sit({"scenes/main.lua": scene_file(LUA % start)}, script, watch=True)


@pytest.mark.parametrize(
    "body",
    [
        "function S:ctor() self:slip() print('done') end",
        "function S:onEnter() self:slip() print('done') end",
        "function S:ctor() performWithDelay(self, function() end, 0) schedule(self, function()\n"
        "self:slip() self:stopAllActions() print('done') end, 0.02) end",
    ],
    ids=["the start", "a new scene's entry", "a function with no name"],
)
def test_what_new_code_alone_cannot_mend_is_made_anew(sit, vm, body):
    def script(seat):
        yield from fail(seat)
        assert (yield from mend(seat)) == ["done"]
        assert len(seat.director.scene_stack) == 1

    files = {"scenes/main.lua": scene_file(body + " function S:mended() end")}
    assert sit(files, script, watch=True, lua=vm).status == 0


def test_a_start_can_fail_again_and_again(sit):
    def script(seat):
        yield from fail(seat)
        assert "main.lua:2:" in seat.shown() and "go on anyway" not in seat.shown()
        seat.replace("scenes/main.lua", "= =", "= 1 error('second')")
        seat.press(Key.F5)
        yield from range(2)
        assert "main.lua:2: second" in seat.shown()

    assert sit({"scenes/main.lua": scene_file("x = =")}, script, watch=True).status == 1


def test_a_save_that_mends_nothing_brings_the_screen_back_and_f5_rebuilds(sit):
    def script(seat):
        yield from fail(seat)
        seat.replace("scenes/main.lua", "function S:mended() end", "function S:other() end")
        assert (yield from fail(seat)) == []
        assert "in a constructor, press F5" in seat.shown()
        seat.press(Key.F5)
        assert (yield from fail(seat)) == ["1", "2"]

    source = scene_file(LUA % "function self:update() self:work() end")
    assert sit({"scenes/main.lua": source}, script, watch=True).status == 1


def test_a_refused_save_shows_a_banner_over_the_old_code_until_it_is_mended(sit):
    def script(seat):
        yield
        seat.replace("scenes/main.lua", "'old'", "= =")
        yield
        assert seat.printed() == ["old"] and "scenes/main.lua:2: unexpected" in seat.shown()
        seat.replace("scenes/main.lua", "= =", "'new'")
        yield
        assert (seat.printed(), seat.shown()) == (["new"], "")

    files = {"scenes/main.lua": scene_file("function S:update() print('old') end")}
    assert sit(files, script, watch=True).status == 0


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("scenes/main.lua", scene_file("function S:ctor() --set\nend\nfunction S:update()\n--use\nend")),
        ("scenes/main.py", PYTHON % "pass #set\n    def on_update(self, dt):\n        pass #use"),
    ],
    ids=["lua", "python"],
)  # fmt: skip
def test_a_field_that_a_save_adds_to_a_constructor_has_the_scene_rebuilt(sit, file, source):
    mark = "--" if file.endswith("lua") else "pass #"

    def script(seat):
        yield from range(2)
        seat.replace(file, f"{mark}use", "self.fuel = self.fuel + 1; print(self.fuel)")
        yield from fail(seat)
        seat.replace(file, f"{mark}set", "self.fuel, self.shots = 6, 0")
        yield from range(4)
        assert (seat.shown(), seat.printed()[0]) == ("", "7")

    assert sit({file: source}, script, watch=True).status == 0


ONCE = "performWithDelay(self, function() %s end, 0)"
ALWAYS = "function self:update() %s end"


@pytest.mark.parametrize(
    ("when", "call", "stack"),
    [
        (ONCE, "director:replaceScene(%s)", ["over"]),
        (ONCE, "local over = %s\ndirector:pushScene(over)", ["main", "over"]),
        (ALWAYS, "director:pushScene(%s)", ["main", "over"]),
        (ONCE, "self.later = %s", ["main"]),
    ],
)
def test_a_scene_that_could_not_be_made_is_gone_to_once_when_mended(sit, when, call, stack):
    def script(seat):
        yield from fail(seat)
        seat.replace("scenes/over.lua", "slip", "slop")
        yield from fail(seat) if "over" in stack else ()
        seat.replace("scenes/over.lua", "self:slop()", "print(args.score)")
        yield from range(6)
        assert [scene.name for scene in seat.director.scene_stack] == stack
        assert (seat.shown(), seat.printed()) == ("", ["7"] * stack.count("over"))

    ask = when % call % 'lunarcade.scene("over", { score = 7 })'
    files = {
        "scenes/main.lua": scene_file(f"local director = cc.Director:getInstance()\n{LUA % ask}"),
        "scenes/over.lua": scene_file("function S:ctor(args) self:slip() end"),
    }
    seat = sit(files, script, watch=True)
    assert (seat.status, seat.player._report.retained) == (0, [])
