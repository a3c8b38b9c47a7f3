"""Plays the level at which the saved progress stands."""

from collections.abc import Callable

import controls
import effects
from hero import POSE, Hero
from progress import Progress
from things import THINGS

import lunarcade
import ui
from lunarcade import Camera, Scene, TileMap, physics, saves, transitions
from lunarcade.actions import DelayTime, FadeOut, JumpBy, RemoveSelf


class Level(Scene):
    def __init__(self) -> None:
        super().__init__()
        self.progress, self.won = Progress.load(), False
        physics.World(self, gravity=(0, -2600))
        self.map = TileMap(self.progress.level)
        self.camera = self.add_child(Camera(bounds=self.map.bounding_box))
        self.camera.add_child(self.map)
        self.hero = self.camera.add_child(Hero(self.map.object(self.progress.place).center))
        self.camera.follow(self.hero, lag=0.4, slack=(30, 70), offset=(130, -50))
        self.add_terrain()
        for each in self.map.objects("things"):
            if each.kind == "hint":
                self.map.add_child(ui.text(each.text, 22, *each.center), 100)
            elif each.kind:
                THINGS[each.kind](self, each)

        self.add_child(ui.Hud(self.progress), name="hud")
        banner = self.add_child(ui.text(self.map.properties["title"], 56, 640, 580, ui.GOLD))
        banner.run_action(DelayTime(2) + FadeOut(0.5) + RemoveSelf())
        controls.on_press(self, controls.PAUSE, self.open_pause)

    def add_terrain(self) -> None:
        width, height = self.map.content_size
        walls = [(x, 0, 64, 2 * height) for x in (-64, width)]
        physics.terrain(self.map, self.map.tile_layer("ground").rects() + walls)
        physics.terrain(self.map, self.map.tile_layer("ledges").rects(), one_way=True)
        # Hazards are smaller than their cells, so that a near miss is a miss.
        cells = self.map.tile_layer("hazards").rects()
        cores = [(x + 14, y + 20, across - 28, up - 40) for x, y, across, up in cells]
        self.on_touch(physics.terrain(self.map, cores, sensor=True), self.hurt)

    def on_touch(self, body: physics.Body, act: Callable[[], object]) -> None:
        body.on_contact = lambda contact: contact.other is self.hero.body and act()

    def on_update(self, dt: float) -> None:
        self.progress.seconds += dt

    def open_pause(self) -> None:
        if ui.is_on_top(self) and not self.won:
            self.director.push_scene(lunarcade.scene("pause"), transitions.CrossFade(0.15))

    def on_result(self, choice: str | None) -> None:
        if choice == "title":
            ui.go_to(self, "title")

    def hurt(self) -> None:
        self.hero.body.enabled = self.hero.visible = False
        self.progress.falls += 1
        effects.sound("hurt3")
        effects.stars(self.map, self.hero.position, effects.SHOWER)
        self.camera.shake(14, 0.4)
        for pad in self.director.input.gamepads:
            pad.rumble(0.8, 0.3)
        self.start_task(self.come_back())

    async def come_back(self) -> None:
        await lunarcade.wait(0.8)
        hero = self.hero
        hero.position = self.map.object(self.progress.place).center
        hero.body.velocity, hero.body.walk_speed = (0, 0), 0
        hero.body.enabled = hero.visible = True
        effects.stars(self.map, hero.position)

    def win(self) -> None:
        self.won, self.hero.body.enabled = True, False
        self.hero.sprite.image = POSE.format("jump")
        effects.sound("secret4")
        self.start_task(self.move_on())

    async def move_on(self) -> None:
        done, following = self.progress, self.map.properties.get("next")
        if following:
            Progress(following, coins=done.coins, falls=done.falls, seconds=done.seconds).save()
        else:
            saves.delete("progress")
            saves.set("best", max(done.coins, saves.get("best", 0)))
        await self.hero.run_action(JumpBy(1.2, (0, 0), 50, 2))
        if following:
            ui.go_to(self, "level")
        else:
            ui.go_to(
                self, "ending", {"coins": done.coins, "falls": done.falls, "seconds": done.seconds}
            )
