"""What the hero meets. Each object of a map becomes the thing that its class in Tiled names."""

from typing import TYPE_CHECKING

import effects

from lunarcade import MapObject, easing, load_image, physics
from lunarcade.actions import Animate, Animation, FadeOut, MoveBy, RemoveSelf, RotateBy, ScaleBy

if TYPE_CHECKING:
    from scenes.level import Level

WAVING, PRESSED = (11, 12), (9, 8)  # frames of things.png


def animation(frames: tuple[int, ...]) -> Animate:
    sheet = load_image("things.png").grid((128, 128))
    return Animate(Animation([sheet[frame] for frame in frames], 0.2))


class Thing:
    """A tile object with a body. Its properties `dx`, `dy` and `seconds` send it to and fro."""

    def __init__(self, level: "Level", source: MapObject) -> None:
        self.level, self.source, self.sprite = level, source, source.sprite
        about = source.properties
        kind = "kinematic" if "seconds" in about else "static"
        self.body = physics.Body(self.sprite, self.shape(), kind=kind)
        level.on_touch(self.body, self.meet)
        if "seconds" in about:
            way = about.get("dx", 0), about.get("dy", 0)
            trip = MoveBy(about["seconds"], way).eased(easing.SINE_IN_OUT)
            self.sprite.run_action((trip + trip.reverse()).forever())
        self.set_up()

    def shape(self) -> physics.Shape:
        """Return its outline, in the pixels of its image."""
        return physics.Circle(44, sensor=True)

    def set_up(self) -> None:
        """The level is starting."""

    def meet(self) -> None:
        """The hero has touched it."""


class Coin(Thing):
    def set_up(self) -> None:
        if self.source.id in self.level.progress.taken:
            self.sprite.remove_from_parent()

    def meet(self) -> None:
        progress = self.level.progress
        progress.taken.append(self.source.id)
        progress.coins += 1
        effects.sound("coin1", 0.4, pitch=1 + progress.coins % 4 / 12)
        effects.stars(self.level.map, self.sprite.position)
        self.sprite.remove_from_parent()


class Bee(Thing):
    """It hurts, unless the hero comes down on it."""

    def meet(self) -> None:
        hero = self.level.hero
        if hero.body.velocity_y >= 0 or hero.y < self.sprite.y + 8:
            self.level.hurt()
            return
        hero.launch(1000, jumping=True)
        effects.sound("hit2")
        effects.stars(self.level.map, self.sprite.position)
        self.level.camera.shake(5, 0.15)
        self.body.remove()
        self.sprite.stop_actions()
        flatten = ScaleBy(0.25, (1.5, 0.2)) | MoveBy(0.25, (0, -28)) | FadeOut(0.25)
        self.sprite.run_action(flatten + RemoveSelf())


class Slime(Bee):
    def shape(self) -> physics.Shape:
        return physics.Box((80, 56), (0, -36), sensor=True)


class Saw(Thing):
    def set_up(self) -> None:
        self.sprite.run_action(RotateBy(0.7, 360).forever())

    def meet(self) -> None:
        self.level.hurt()


class Lift(Thing):
    def shape(self) -> physics.Shape:
        return physics.Box(self.sprite.content_size, one_way=True)


class Spring(Thing):
    def shape(self) -> physics.Shape:
        return physics.Box((90, 50), (0, -39), sensor=True)

    def meet(self) -> None:
        self.level.hero.launch(1560, jumping=False)
        effects.sound("phaseJump1")
        self.sprite.run_action(animation(PRESSED))


class Flag(Thing):
    def shape(self) -> physics.Shape:
        return physics.Box((60, 600), (0, 236), sensor=True)  # too tall to jump over

    def set_up(self) -> None:
        if self.level.progress.place == self.source.name:
            self.hoist()

    def hoist(self) -> None:
        self.body.remove()
        self.sprite.run_action(animation(WAVING).forever())

    def meet(self) -> None:
        self.hoist()
        effects.sound("upgrade1")
        effects.stars(self.level.map, self.sprite.position)
        self.level.progress.place = self.source.name
        self.level.progress.save()


class Star(Thing):
    def set_up(self) -> None:
        swell = ScaleBy(0.6, 1.25).eased(easing.SINE_IN_OUT)
        self.sprite.run_action((swell + swell.reverse()).forever())

    def meet(self) -> None:
        effects.stars(self.level.map, self.sprite.position, effects.SHOWER)
        self.sprite.remove_from_parent()
        self.level.win()


THINGS = {kind.__name__.lower(): kind for kind in (Coin, Bee, Slime, Saw, Lift, Spring, Flag, Star)}
