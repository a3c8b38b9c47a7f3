"""After a save, classes and functions give what they would after a fresh start."""

import pytest

HEAD = """from dataclasses import *
from enum import *
from typing import *
"""
MAIN = """
import rules
from lunarcade import Scene
class Main(Scene): pass
"""
DECORATORS = ["", "frozen=True", "slots=True", "kw_only=True", "frozen=True, slots=True"]
STATS = """
BASE = 10
def make(): return 20
@dataclass({})
class Stats:
    hp: int = 30
    base: int = BASE
    made: int = make()
    speed: int = field(default=40)
    bag: list = field(default_factory=lambda: [50])
    more: int = field(default_factory=make)
    def word(self, n=60): return n + 70
@dataclass({})
class Boss(Stats):
    rage: int = 80
"""


class Rules:
    def __init__(self, editing, source, main=MAIN):
        self.play = editing({"scenes/main.py": main, "rules.py": HEAD + source})
        self.names = vars(__import__("rules"))

    def edit(self, *changes):
        self.play.edit("rules.py", *changes)

    def __call__(self, code):
        return eval(code, self.names)

    def check(self, code):
        fresh = {"__name__": "rules"}
        exec((self.play.game._folder / "rules.py").read_text(), fresh)
        assert repr(self(code)) == repr(eval(code, fresh))


@pytest.mark.parametrize("options", DECORATORS)
def test_a_dataclass_keeps_its_defaults_and_takes_edited_ones(editing, options):
    rules = Rules(editing, STATS.format(options, options))
    live = rules("Boss(hp=1)")
    edits = [(str(n), str(n + 1)) for n in range(10, 90, 10)] + [("BASE =", "# note\nBASE =")]
    for edit in edits:
        rules.edit(*edit)
        rules.check(
            "Stats(), Boss(), Boss().word(), [getattr(Stats, n, 0) for n in ('hp', 'speed', 'bag')]"
        )
        assert (type(live), live.hp) == (rules("Boss"), 1)


@pytest.mark.parametrize("options", DECORATORS)
def test_fields_come_and_go(editing, options):
    rules = Rules(editing, STATS.format(options, options))
    live = rules("Boss()"), rules("Boss()")
    rules.edit("hp: int = 30", "tags: set = field(default_factory=set)")
    rules.check("Stats(), Boss()")
    if "slots" not in options:
        assert live[0] == rules("Boss()") and live[0].tags is not live[1].tags


def test_a_subclass_in_another_file_follows(editing):
    main = (
        MAIN
        + "from dataclasses import dataclass\n@dataclass\nclass Rat(rules.Stats):\n    tail: int = 1\n"
    )
    rules = Rules(editing, "@dataclass\nclass Stats:\n    hp: int = 3", main + "rules.Rat = Rat")
    rules.edit("3", "4")
    assert repr(rules("Rat()")) == "Rat(hp=4, tail=1)"


def test_a_named_tuple_with_the_same_fields_stays_its_class(editing):
    rules = Rules(editing, "class Shot(NamedTuple):\n    power: int = 1")
    live = rules("Shot()")
    rules.edit("1", "2")
    rules.check("Shot()")
    assert type(live) is rules("Shot")
    rules.edit("2", "2\n    range: int = 3")
    rules.check("Shot()")


@pytest.mark.parametrize("base", ["Enum", "IntEnum", "Flag"])
def test_live_members_still_belong_to_an_edited_enum(editing, base):
    rules = Rules(editing, f"class Mood({base}):\n    CALM = 1\n    def word(self): return 5\n")
    live = rules("Mood.CALM")
    rules.play.refused("rules.py", "CALM = 1", "CALM = 1\n    WILD = 2", "5\n", "6\n1 / 0")
    assert live is rules("Mood.CALM") and type(live) is rules("Mood")
    rules.edit("1 / 0", "")
    rules.check("list(Mood), Mood.CALM.word()")
    assert all(live is each for each in rules("Mood.CALM, Mood(1), Mood['CALM']"))
    assert (type(live), live.word()) == (rules("Mood"), 6)


@pytest.mark.parametrize(
    "source",
    [
        "def f(a=1, *, b=1): return a, b",
        "N = 1\ndef f(a=N): return a",
        "def make(): return 1\ndef f(a=make()): return a",
        "class C:\n N = 1\n def m(self, a=N): return a\nf = C().m",
        "class C:\n @staticmethod\n def m(a=1): return a\nf = C.m",
        "@dataclass\nclass C:\n a: int = 5\n def __post_init__(self, b=1): self.a += b\nf = C",
    ],
)
def test_a_functions_defaults_follow(editing, source):
    rules = Rules(editing, source)
    rules.edit("1", "2")
    rules.check("f()")


def test_a_dataclass_gains_a_post_init_and_keeps_what_it_has_counted(editing):
    rules = Rules(editing, "@dataclass\nclass C:\n    made: ClassVar[int] = 0\n    a: int = 1\n#")
    rules("C").made = 9
    rules.edit("#", "    def __post_init__(self): self.a += 1")
    assert rules("C().a, C.made") == (2, 9)


@pytest.mark.parametrize("blank_lines", range(3))
def test_another_constructors_defaults_do_not_reach_a_dataclass(editing, blank_lines):
    """The `__init__` that a dataclass writes has a line number too, of a text of its own."""
    ship = "\n" * blank_lines + "class Ship:\n    def __init__(self, speed=1): pass\n"
    stats = "from dataclasses import *\n@dataclass\nclass Stats:\n    hp: int = 5\n    mp: int = 6"
    play = editing({"scenes/main.py": MAIN, "rules.py": ship + stats})
    play.edit("rules.py", "1", "2")
    assert repr(__import__("rules").Stats()) == "Stats(hp=5, mp=6)"
