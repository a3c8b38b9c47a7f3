import os
import sys
import textwrap

import pytest

MAIN = "scenes/main.py"


def scene_file(top="", body="pass"):
    top, body = textwrap.dedent(top), textwrap.indent(textwrap.dedent(body), "    ")
    return f"from lunarcade import Node, Scene\n{top}\nclass Main(Scene):\n{body}\n"


def test_a_live_scene_keeps_its_state_and_gets_new_methods(editing):
    top = "SPEED = 200\nHALF = SPEED // 2\ncount = 0\nprint('loading')"
    body = """
        made = 0
        def __init__(self):
            super().__init__()
            Main.made += 1
        def on_update(self, dt):
            global count
            count += 1
            print("old", SPEED, HALF, count, self.made, hasattr(self, "gone"))
        def gone(self): pass
    """
    play = editing({MAIN: scene_file(top, body)})
    assert play.tick() == "old 200 100 1 1 True"
    added = "__word(self): return super().__repr__() and 'new'"
    play.edit(MAIN, "200", "300", '"old"', "self.__word()", "gone(self): pass", added)
    assert play.tick() == "new 300 150 2 1 False"
    assert type(play.game.scene("main")) is type(play.scene)


def test_bound_methods_closures_and_lambdas_get_their_new_code_once(editing):
    body = """
        def __init__(self):
            super().__init__()
            def inner(dt): print("inner1", self.name)
            for callback in self.bound, inner, lambda dt: print("x1"), lambda dt: print("y1"):
                self.schedule(callback)
        def bound(self, dt, word="bound1"): print(word)
    """
    play = editing({MAIN: scene_file(body=body)})
    play.tick()
    play.edit(MAIN, '1"', '2"', "class Main", "\n\nclass Main")
    assert play.tick() == "bound2 inner2 main x2 y2"
    play.edit(MAIN, "print(word)", "print(word, super().is_running)", '2"', '3"')
    assert play.tick() == "bound3 True inner3 main x3 y3"
    play.edit(MAIN, ", super().is_running", "", '3"', '4"')
    assert play.tick() == "bound4 inner4 main x4 y4"


def test_importers_get_new_functions_classes_and_values(editing):
    rules = """
        from lunarcade import Node
        SPEED, heard = 1, []
        LIMIT = 1
        def on(function):
            heard.append(function)
            return function
        @on
        def f(): return "f1"
        class Thing(Node):
            @property
            def word(self): return "thing"
    """
    top = """
        import rules
        from rules import LIMIT, Thing, f
        TWICE = rules.LIMIT * 2
        class Rock(Thing): pass
    """
    body = """
        def on_enter(self): self.rock = self.add_child(Rock())
        def on_update(self, dt): print(f(), LIMIT, TWICE, self.rock.word, len(rules.heard))
    """
    play = editing({MAIN: scene_file(top, body), "rules.py": rules})
    update = '"item"\n    def on_update(self, dt): print("moves")'
    play.edit("rules.py", "f1", "f2", "LIMIT = 1", "LIMIT = 5", '"thing"', update)
    assert play.tick() == "f2 5 10 item 1 moves"


def test_a_class_can_change_its_bases_and_fields(editing, caplog):
    top = """
        import dataclasses, enum
        class A:
            def word(self): return "a"
        class B:
            def word(self): return "b"
        class Child(A):
            def word(self): return super().word()
            class Inner:
                def word(self): return "inner"
        @dataclasses.dataclass(frozen=True)
        class Point:
            x: int
        class Mood(enum.Enum):
            CALM = 1
        child, inner, point = Child(), Child.Inner(), Point(1)
    """
    body = "def on_update(self, dt): print(child.word(), inner.word(), point, Point(2), len(Mood))"
    play = editing({MAIN: scene_file(top, body)})
    play.edit(MAIN, 'def word(self): return "inner"', 'word = lambda self: "outer"')
    play.edit(
        MAIN,
        "Child(A)",
        "Child(B)",
        "x: int",
        "x: int\n    y: int = 7",
        "CALM = 1",
        "CALM = 1\n    WILD = 2",
    )
    assert play.tick() == "b outer Point(x=1, y=7) Point(x=2, y=7) 2"
    play.edit(MAIN, "CALM = 1", "TIRED = 1")
    assert caplog.text.count("keep the old class Mood") == 1


@pytest.mark.parametrize("broken", ["def (", "raise ValueError('late')", "class Two(Scene): pass"])
def test_a_file_that_fails_leaves_the_old_one_whole(editing, broken):
    body = "size = 1\ndef on_update(self, dt): print(1, WORD, self.size)"
    play = editing({MAIN: scene_file("WORD = 1", body) + "pass\n"})
    play.refused(MAIN, "1", "2", "pass\n", broken + "\n")
    assert play.tick() == "1 1 1"
    play.edit(MAIN, broken, "")
    assert (play.tick(), play.reloader.error) == ("2 2 2", None)


def test_cached_bytecode_does_not_hide_a_save(editing, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    body = "def on_update(self, dt):\n    import late\n    print(late.WORD)"
    play = editing({MAIN: scene_file(body=body), "late.py": "WORD = 1 // 0\n"})
    with pytest.raises(ZeroDivisionError):
        play.tick()
    then = (play.game._folder / "late.py").stat().st_mtime_ns
    os.utime(play.write("late.py", "WORD = 1 // 1\n"), ns=(then, then))
    play.reloader.reload(["late.py"])
    assert play.tick() == "1"
    play.save("late.py", b"\xef\xbb\xbfWORD = 2\r\n")
    assert play.tick() == "2"


@pytest.mark.parametrize(
    ("rules", "edit", "shown"),
    [
        ("def make(): return 1\nVALUE = make()", ("1", "2"), "2"),
        ("from functools import cache\n@cache\ndef f(): return 1\nVALUE = f()", ("1", "2"), "2"),
        ("class C:\n A = 1\n B = A * 2\nVALUE = C.B * 3", ("1", "2"), "12"),
        (
            "from dataclasses import *\n@dataclass\nclass C:\n a: int = 1\nVALUE = C().a",
            ("1", "2"),
            "2",
        ),
        ("N = 2\nVALUE = []\nfor n in range(N): VALUE.append(n)", ("2", "3"), "[0, 1, 2]"),
        ("VALUE = [0]\nVALUE.append(1)\nVALUE.append(5)", ("1", "2"), "[0, 2, 5]"),
        ("VALUE = [0]\nVALUE.append(1)\nVALUE.append(5)", ("VALUE.append(1)", ""), "[0, 5]"),
        ("VALUE = [[]]\nVALUE[0] = [5]\nVALUE.append(1)", ("1", "2"), "[[5], 2]"),
        ("VALUE = []\ndef f(): VALUE.append(5)\nf()\n#", ("#", "VALUE.append(1)"), "[5, 1]"),
        ("VALUE = []\ndef f(): return VALUE.append(5) or 1 and f\nTIMER = f()", ("1", "2"), "[5]"),
        ("VALUE = 5\nVALUE += 1", ("1", "2"), "7"),
    ],
)
def test_what_a_file_builds_is_what_a_fresh_start_would_build(editing, rules, edit, shown):
    main = scene_file("from rules import VALUE", "def on_update(self, dt): print(VALUE)")
    play = editing({MAIN: main, "rules.py": rules})
    play.edit("rules.py", *edit)
    assert play.tick() == shown


def test_what_is_made_from_another_files_function_or_class_follows_it(editing):
    top = (
        "import rules\nfrom rules import make as new, Ship\nA, B, C = new(), rules.make(), Ship.HP"
    )
    main = scene_file(top, "def on_update(self, dt): print(A, B, C)")
    play = editing({MAIN: main, "rules.py": "def make(): return 1\nclass Ship: HP = 1"})
    play.edit("rules.py", "1", "2")
    assert play.tick() == "2 2 2"


def test_an_edit_leaves_the_other_names_of_its_line_alone_and_follows_a_renamed_class(editing):
    body = """
        def on_enter(self): self.schedule(self.step)
        def step(self, dt):
            global count
            count += STEP
            print(type(self).__name__, count)
    """
    play = editing({MAIN: scene_file("count, STEP = 0, 1", body)})
    assert play.tick(2) == "Main 1"
    play.edit(MAIN, "0, 1", "0, 10")
    assert play.tick() == "Main 11"
    play.edit(MAIN, "Main", "Level", "count)", "-count)")
    assert play.tick() == "Level -21"


def test_the_log_says_when_an_edit_needs_f5(editing, caplog):
    caplog.set_level("INFO", "lunarcade")
    body = "def __init__(self):\n    super().__init__(name='a')\ndef other(self): return 1"
    play = editing({MAIN: scene_file(body=body)})
    play.edit(MAIN, "return 1", "return 2")
    play.edit(MAIN, "'a'", "'b'")
    said = f"lunarcade: reloaded {MAIN}"
    assert caplog.messages == [said, f"{said}; F5 runs its edited constructor"]
