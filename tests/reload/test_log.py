"""The log says "reloaded" only of a save that has changed the running game."""

import sys
import types

import pytest

from support.lua import scene_file
from support.mods import mod
from support.project import png

PYTHON = '''
from lunarcade import Scene, Sprite
class Main(Scene):
    """A level."""
    def __init__(self):
        super().__init__()  # first
        self.add_child(Sprite("a.png"))
        seen, other = 1, 2
        self.callback = lambda: seen
'''
LUA = scene_file("""
    local text = "-- a" --[==[ ]] first ]==]
    local data = cc.FileUtils:getInstance():getStringFromFile("data.txt")
    function S:ctor() self.text = text end -- second
""")


@pytest.fixture
def said(caplog):
    caplog.set_level("INFO", "lunarcade")

    def take():
        lines = [line.removeprefix("lunarcade: ") for line in caplog.messages]
        caplog.clear()
        return lines

    return take


def test_comments_and_layout_in_python(editing, said):
    play = editing({"scenes/main.py": PYTHON, "assets/a.png": png(2, 2)})
    for edit in (), ("# first", "# second"), ("A level", "One"), ("class", "\n\nclass"):
        play.edit("scenes/main.py", *edit)
    assert said() == []
    play.refused("scenes/main.py", "class", "klass")
    play.edit("scenes/main.py", "klass", "class")
    assert said()[1:] == ["scenes/main.py was saved; its error is gone"]


def test_a_python_callback_that_cannot_take_its_new_code(editing, said):
    play = editing({"scenes/main.py": PYTHON, "assets/a.png": png(2, 2)})
    play.edit("scenes/main.py", "lambda: seen", "lambda: other")
    assert said()[0] == "scenes/main.py:9: this callback keeps its old code until F5"


def test_comments_and_data_in_lua(editing_lua, said):
    play = editing_lua(LUA, {"assets/data.txt": "1", "unused.lua": "return 1"})
    for edit in (), ("first", "1st"), ("second", "2nd"), ("\n", "\r\n\r\n"):
        play.edit("scenes/main.lua", *edit)
    play.edit("unused.lua", "1", "2")
    play.save("assets/data.txt", "2")
    assert [line for line in said() if "reloaded" in line] == []
    play.edit("scenes/main.lua", "-- a", "-- b")
    assert said() == ["reloaded scenes/main.lua"]


def test_images(editing, said):
    play = editing({"scenes/main.py": PYTHON, "assets/a.png": png(2, 2)})
    play.save("assets/a.png", png(2, 2))
    play.save("assets/unused.png", png(2, 2))
    assert said() == []
    play.save("assets/a.png", png(2, 2, "red"))
    assert said() == ["reloaded assets/a.png"]


def test_a_file_that_is_only_read_when_asked_for(editing, said):
    main = PYTHON.replace('Sprite("a.png")', 'Label("", font="f.fnt")').replace("Sprite", "Label")
    font = 'info size=8\ncommon lineHeight=8 base=8\npage id=0 file="a.png"\n'
    font += "char id=65 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=2 page=0\n"
    play = editing({"scenes/main.py": main, "assets/a.png": png(2, 2), "assets/f.fnt": font})
    play.edit("assets/f.fnt", "xadvance=2", "xadvance=3")
    assert said() == ["assets/f.fnt was saved; it takes effect when the game next loads it"]


def test_mods(editing, said):
    play = editing({"scenes/main.lua": scene_file(), **mod("m", "local a = 1 -- one")})
    said()
    play.save("mods/m/assets/unused.png", png(2, 2))
    play.edit("mods/m/main.lua", "one", "two")
    assert said() == ["mods/m was saved; the mod has started again, with the same code"]
    play.edit("mods/m/main.lua", "1", "2")
    assert said() == ["reloaded mods/m"]


def test_a_main_files_statements(editing, said, monkeypatch):
    source = "SIZE = 1\nSPEED = 5\nif __name__:\n    print(SIZE, 'a')\n"
    play = editing({"scenes/main.lua": scene_file(), "program.py": source})
    main = types.ModuleType("__main__")
    main.__file__ = str(play.game._folder / "program.py")
    exec(source, vars(main))
    monkeypatch.setitem(sys.modules, "__main__", main)
    play.game._scenes.python_sources[main] = source.encode()
    restart = "start the game again to run the main file's other statements"
    for edit, line in {
        ("'a'", "'b'"): f"program.py was saved; {restart}",
        ("5", "6"): "reloaded program.py",
        ("1", "2"): f"reloaded program.py; {restart}",
    }.items():
        play.edit("program.py", *edit)
        assert said() == [line]
