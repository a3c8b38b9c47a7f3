"""500 reloads leave as much in memory as the first few."""

import gc

import pytest

from lunarcade.lua.vm import choose_vm
from support.lua import scene_file

LUA = scene_file("""
    local words, count, big = require("words"), 0, string.rep("v0", 500)
    local settings = { text = big }
    cc.Director:getInstance():getScheduler():scheduleScriptFunc(function() words.say() end, 0, false)
    function S:ctor()
      lunarcade.every(self, 0, handler(self, self.step))
      lunarcade.every(self, 0, function() count = count + 1 end)
    end
    function S:step() self:setName(settings.text:sub(1, 4) .. words.say() .. count) end
""")
PYTHON = """
from lunarcade import Scene

BIG = "v0" * 500

class Main(Scene):
    def __init__(self):
        super().__init__()
        self.schedule(lambda dt: self.step())

    def step(self):
        self.name = BIG[:4] + "v0"

    def only_in_v0(self):
        return super().name
"""


@pytest.fixture
def count_objects(caplog):
    """Objects that are older than the test are set aside, which makes each search of them quick."""
    caplog.set_level("WARNING", "lunarcade")  # pytest keeps each record, and a command lowers this
    gc.collect()
    gc.freeze()
    yield lambda: (gc.collect(), len(gc.get_objects()))[1]
    gc.unfreeze()


def reload_often(play, files, versions):
    for version in versions:
        name = list(files)[version % len(files)]
        play.save(name, files[name].replace("v0", f"v{version:03}"))
        play.tick()


def test_lua(count_objects, editing_lua, vm):
    reloads = 500 if vm == choose_vm(None) else 120  # the second VM is held to the same rate
    files = {"words.lua": "return { say = function() return 'v0' end }", "scenes/main.lua": LUA}
    play = editing_lua(LUA, files)
    reload_often(play, files, range(10))
    (kilobytes, references), objects = play.game._host.ask(b"measure"), count_objects()
    reload_often(play, files, range(10, 10 + reloads))
    after = play.game._host.ask(b"measure")
    assert play.scene.name == f"v{reloads + 9}v{reloads + 8}{reloads + 8}"
    assert after[0] - kilobytes < reloads / 10 and after[1] == references
    assert count_objects() - objects < reloads / 5


def test_python(count_objects, editing):
    files = {"scenes/main.py": PYTHON}
    play = editing(files)
    reload_often(play, files, range(10))
    objects = count_objects()
    reload_often(play, files, range(10, 510))
    assert play.scene.name == "v509v509"
    assert count_objects() - objects < 100
