"""Fireworks over the last peak, and how it went."""

import random

import effects
from hero import POSE

import ui
from lunarcade import Camera, Scene, Sprite, TileMap, Vec2
from lunarcade.actions import JumpBy


class Ending(Scene):
    def __init__(self, coins: int, falls: int, seconds: float) -> None:
        super().__init__()
        scenery = TileMap("peaks.tmj")
        scenery.layer("things").visible = False
        scenery.layer("stars").position += (-740, -210)  # the moon makes room for the text
        camera = self.add_child(Camera(bounds=scenery.bounding_box))
        camera.add_child(scenery)
        camera.center = scenery.content_size
        hero = self.add_child(Sprite(POSE.format("jump"), position=(1080, 336)))
        hero.run_action(JumpBy(0.6, (0, 0), 60, 1).forever())

        self.add_child(ui.text("You caught the stars!", 64, 640, 590, ui.GOLD), 1)
        tally = f"Coins {coins}      Falls {falls}      Time {ui.clock(seconds)}"
        self.add_child(ui.text(tally, 28, 640, 490), 1)
        entries = {"Play again": lambda: ui.go_to(self, "level")}
        ui.add_menu(self, 140, entries | {"Title": lambda: ui.go_to(self, "title")})
        self.schedule(self.firework, 0.5)

    def firework(self, dt: float) -> None:
        at = Vec2(random.uniform(100, 1180), random.uniform(400, 680))
        effects.stars(self, at, effects.SHOWER)
        effects.sound("explosion2", 0.08, pitch=random.uniform(1.2, 2))
