"""What `get` returns is the same before and after a restart, and a game can have it typed."""

import collections
import enum
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, Optional, TypedDict, TypeVar

import numpy as np
import pytest

from lunarcade import Color, Node, Rect, Vec2, from_data, saves

T = TypeVar("T")
Level = enum.IntEnum("Level", "EASY HARD")
Item = enum.Enum("Item", {"ROPE": "rope", "KEY": "key"})
Way = enum.Enum("Way", {"UP": (0, 1), "DOWN": (0, -1)})
Mood = enum.StrEnum("Mood", "CALM")
Powers = enum.Flag("Powers", "FLY SWIM")


class Name(str):
    def __str__(self):
        return "something else"


class Score(NamedTuple):
    who: str
    points: int = 0


class Options(TypedDict):
    level: Level


@dataclass(frozen=True, slots=True)
class Sword:
    edge: int


@dataclass
class Bow:
    arrows: int = 0


@dataclass
class Box(Generic[T]):
    inside: list[T]


@dataclass
class Hero:
    at: Vec2 = Vec2(0, 0)  # noqa: RUF009
    bag: dict[Item, int] = field(default_factory=dict)
    weapon: Bow | Sword | None = None
    friend: Optional["Hero"] = None
    steps: int = field(init=False, default=0)


def walked():
    hero = Hero(Vec2(3.5, 4), {Item.KEY: 2}, Sword(7), Hero(weapon=Bow(3)))
    hero.steps = 12
    return hero


@pytest.mark.parametrize(
    ("value", "kind", "plain"),
    [
        (Level.HARD, Level, 2), (Item.KEY, Item, "key"), (Way.UP, Way, [0, 1]), (Mood.CALM, Mood, "calm"),
        (Powers.FLY | Powers.SWIM, Powers, 3), (Name("Ann"), Name, "Ann"), (np.float64(0.5), None, 0.5),
        (Vec2(3.5, 4.0), Vec2, [3.5, 4.0]), (Rect(1, 2, 3, 4), Rect, [1, 2, 3, 4]), (Color(1, 2, 3), Color, [1, 2, 3]),
        ((1, "a"), tuple[int, str], [1, "a"]), ((Level.EASY,) * 3, tuple[Level, ...], [1, 1, 1]), ((), tuple, []),
        (Score("Ann", 3), Score, {"who": "Ann", "points": 3}), ({Level.HARD: "x"}, dict[Level, str], {2: "x"}),
        ({"level": Level.EASY}, Options, {"level": 1}), (Box([Item.ROPE]), Box[Item], {"inside": ["rope"]}),
        (collections.Counter(a=2), collections.Counter[str], {"a": 2}), (Item.KEY, Literal[Item.KEY], "key"),
        ({True: 1, 2.0: 2}, dict, {True: 1, 2.0: 2}), ("\ud83d\ude00", None, "\U0001f600"),
        ([Bow(2.5)], list[Bow], [{"arrows": 2.5}]),
        (walked(), Hero, {
            "at": [3.5, 4], "bag": {"key": 2}, "weapon": {"edge": 7},
            "friend": {"at": [0, 0], "bag": {}, "weapon": {"arrows": 3}, "friend": None, "steps": 0}, "steps": 12,
        }),
    ],
    ids=lambda value: None,
)  # fmt: skip
def test_a_value_is_the_same_at_once_and_after_a_restart(run, file, value, kind, plain):
    for is_first in True, False:
        with run():
            if is_first:
                saves.set("value", value)
            assert repr(saves.get("value")) == repr(plain)
            assert type(saves.get("value")) is type(plain)
            if kind is not None:
                typed = saves.get("value", type=kind)
                assert (type(typed), repr(typed)) == (type(value), repr(value))
    assert type(value).__name__ not in file.read_text()


def test_a_default_names_its_type(run):
    with run():
        assert saves.get("hero", Hero()) == Hero()
        saves.slot().update(hero=walked(), level=Level.HARD, at=(1, 2))
        assert saves.get("hero", Hero()) == walked()
        assert saves.get("level", Level.EASY) is Level.HARD
        assert (saves.get("at", Vec2(0, 0)).y, saves.get("at", (0, 0))) == (2, [1, 2])


def test_data_from_lua_or_from_an_older_class_fits():
    assert from_data(Hero, {"at": {"x": 1, "y": 2}, "bag": [], "gone": 1}) == Hero(Vec2(1, 2))
    assert from_data(Box[int], {"inside": {}}) == Box([])
    assert from_data(tuple[float, float], {"y": 2, "x": 1}) == (1, 2)
    assert from_data(dict[int, Item], ["rope"]) == {1: Item.ROPE}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"bag": {"lamp": 1}}, "a key of hero.bag is 'lamp', which does not fit Item"),
        ({"friend": {"at": [1, 2, 3]}}, r"hero.friend.at is \[1, 2, 3\], which does not fit Vec2"),
        ({"at": {"x": 1}}, "hero.at has no 'y', which Vec2 needs"),
        ({"weapon": "axe"}, "hero.weapon is 'axe', which is none of Bow, Sword"),
        ({"steps": "many"}, "hero.steps is 'many', which does not fit int"),
    ],
)
def test_data_that_does_not_fit_is_named_and_kept(run, data, message):
    with run():
        saves.set("hero", data)
        with pytest.raises(saves.SaveError, match=rf"save-main\.json: {message}"):
            saves.get("hero", type=Hero)
        assert saves.get("hero") == data


def test_what_would_come_back_incomplete_is_refused(run):
    @dataclass
    class Enemy(Node):
        hp: int = 3

    with run():
        for value in Enemy(), Hero, {Item.KEY: 1, "key": 2}, {Way.UP: 1}:
            with pytest.raises(TypeError, match="cannot save 'a'"):
                saves.set("a", value)


@dataclass
class Gear:
    weight: int = 1


@dataclass(slots=True)
class Lamp(Gear):
    oil: int = 0


@dataclass
class Torch(Lamp):
    smoke: bool = True


@dataclass
class Axe:
    edge: int


@dataclass
class Pick:
    edge: int
    kind: Literal["pick"] = "pick"


def test_a_subclass_comes_back_whole_where_its_base_is_named(run):
    with run():
        saves.set("bag", bag := [Gear(2), Lamp(oil=3), Torch(smoke=False)])
        assert saves.get("bag", type=list[Gear]) == bag
    assert from_data(Gear, {"weight": 4, "gone": 1}) == Gear(4)


def test_classes_that_the_data_cannot_tell_apart_are_not_guessed():
    with pytest.raises(TypeError, match="could be Sword or Axe; give each a field"):
        from_data(Sword | Axe, {"edge": 1})
    assert from_data(Sword | Pick, {"edge": 1}) == Sword(1)
    assert from_data(Sword | Pick, {"edge": 1, "kind": "pick"}) == Pick(1)


def test_a_member_whose_value_is_none_is_not_lost(run):
    class Hat(enum.Enum):
        NONE = None
        CAP = 1

    with run():
        saves.set("hats", [Hat.NONE, Hat.CAP])
        assert saves.get("hats", type=list[Hat]) == [Hat.NONE, Hat.CAP]
        with pytest.raises(TypeError, match="would delete it"):
            saves.set("hats", Hat.NONE)


def test_colours_with_alpha_other_tuples_and_tables_with_defaults_fit():
    class Rgba(tuple):
        __slots__ = ()

    assert from_data(Color, [1, 2, 3, 255]) == (1, 2, 3)
    assert type(from_data(Rgba, [1, 2, 3, 255])) is Rgba
    assert from_data(collections.defaultdict[str, list[int]], {"a": [1]})["b"] == []
