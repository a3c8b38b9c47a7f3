"""A game's subclass checks and follows its properties as the engine's class does."""

import inspect
from dataclasses import dataclass, field

import PIL.Image
import pytest

import lunarcade
from lunarcade import Align, Image, Label, Node, ParticleSettings, ParticleSystem, Sprite, ui

IMAGE = Image(PIL.Image.new("RGBA", (12, 12), "white"))
ARGUMENTS = {
    "image": IMAGE, "size": (20, 20), "factor": 0.5, "count": 2, "fade": 1, "width": 4,
    "start": (0, 0, 0), "end": (9, 9, 9), "text": "a", "normal": IMAGE,
}  # fmt: skip


def needed(kind):
    parameters = inspect.signature(kind.__init__).parameters.values()
    return [
        p.name for p in parameters if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD
    ][1:]


KINDS = [
    kind
    for module in (lunarcade, ui)
    for kind in (getattr(module, name) for name in module.__all__)
    if isinstance(kind, type) and issubclass(kind, Node) and set(needed(kind)) <= ARGUMENTS.keys()
]


def outcome(make, name):
    try:
        return repr(getattr(make(), name))
    except Exception as error:
        return type(error)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_every_property_does_the_same_in_a_subclass(kind):
    arguments = {name: ARGUMENTS[name] for name in needed(kind)}
    members = {name: inspect.getattr_static(kind, name) for name in dir(kind) if name[0] != "_"}
    names = [name for name, member in members.items() if getattr(member, "fset", None)]
    for name in set(names) - arguments.keys():
        for value in "centre", 2, (3, 4):

            def assigned(kind, name=name, value=value):
                setattr(node := kind(**arguments), name, value)
                return node

            plain, preset = type("Plain", (kind,), {}), type("Preset", (kind,), {name: value})
            for each in plain, preset:
                each.__module__ = "game"
            expected = outcome(lambda: assigned(kind), name)
            assert outcome(lambda plain=plain: assigned(plain), name) == expected, (name, value)
            assert outcome(lambda preset=preset: preset(**arguments), name) == expected, (
                name,
                value,
            )


def test_a_class_attribute_is_a_default_that_arguments_and_assignments_overrule():
    class Large:
        font_size = 40

    class Title(Large, Label):
        align, color, shadow = Align.CENTER, (255, 0, 0), None

    class Small(Title):
        def __init__(self):
            super().__init__("Hi", self.font_size / 4)
            self.align = Align.RIGHT

    title, small = Title("Hi"), Small()
    assert (title.align, title.displayed_color, Title.font_size) == (Align.CENTER, (255, 0, 0), 40)
    assert title.content_size == Label("Hi", 40).content_size
    assert (small.align, small.content_size) == (Align.RIGHT, Label("Hi", 10).content_size)
    assert Title("Hi", align=Align.LEFT).align is Align.LEFT
    with pytest.raises(ValueError, match="centre"):
        title.align = "centre"
    Title.align = Align.RIGHT
    assert Title("Hi").align is Align.RIGHT


def test_a_dataclass_field_reaches_the_property():
    @dataclass(eq=False)
    class Caption(Label):
        text: str
        align: Align = field(default=Align.CENTER)
        scale: float = 2

        def __post_init__(self):
            super().__init__()

    caption = Caption("Hi", scale=3)
    assert (caption.align, caption.scale_y) == (Align.CENTER, 3)
    caption.text = "Hello"
    assert caption.content_size == Label("Hello").content_size
    with pytest.raises(ValueError, match="centre"):
        Caption("Hi", "centre")


def test_a_dataclass_that_calls_no_constructor_is_still_placed():
    @dataclass(eq=False)
    class Spot(Node):
        x: float = 5

    assert (Spot().position, Spot(7).position) == ((5, 0), (7, 0))


def test_a_subclass_follows_a_later_change_of_its_bases_attribute():
    class Enemy(Node):
        scale = 2

    class Boss(Enemy):
        pass

    assert (Enemy().scale_x, Boss().scale_x) == (2, 2)
    Enemy.scale = 3
    assert (Boss.scale, Boss().scale_x, Enemy().scale_x) == (3, 3, 3)


def test_a_subclass_keeps_a_property_of_its_own():
    class Coin(Sprite):
        image = IMAGE

        @property
        def scale(self):
            return "own"

    assert (Coin().scale, Coin().content_size) == ("own", (12, 12))


def test_particle_settings_check_the_defaults_of_a_subclass():
    class Few(ParticleSettings):
        count = 5

    @dataclass(kw_only=True)
    class Named(Few):
        title: str = "sparks"
        life: float = 2

    assert (ParticleSystem(Few()).settings.count, Few(count=6).count) == (5, 6)
    assert ParticleSystem(Named()).settings.title == "sparks"
    with pytest.raises(TypeError, match="life"):
        Named(life="long")
    with pytest.raises(ValueError, match="count"):
        type("Bad", (Few,), {"count": -1})()
